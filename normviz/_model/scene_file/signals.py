"""A signal or a picture, to its parts in a file and back."""

import msgspec
import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.degradation import Degradation
from normviz._data.signals import SIGNALS, Signal, SignalSample
from normviz._model.scene_file import schema
from normviz._model.subject import SignalSubject


def signal_part(place: int, signal: Signal) -> schema.SignalPart:
    """A file's path stays out of it, and so does the rest of a table."""
    return schema.SignalPart(
        title=signal.title,
        sample=signal.source.id if isinstance(signal.source, SignalSample) else None,
        shape=signal.values.shape,
        levels=signal.levels,
        values=f"signals/{place}.f8",
        notices=signal.notices,
    )


def signal_from(part: schema.SignalPart, numbers: Floats) -> Signal:
    values = numbers.reshape(part.shape).astype(float)
    if part.sample is None:
        return Signal(values, part.title, part.levels, part.notices)
    return Signal(values, SIGNALS[part.sample], part.levels, part.notices, SIGNALS[part.sample].read().credit)


def subject_part(subject: SignalSubject, signal: int) -> schema.SignalSubjectPart:
    degradation = schema.DegradationPart(**vars(subject.degradation))
    return schema.SignalSubjectPart(signal=signal, degradation=degradation, erased=subject.erased)


def subject_from(part: schema.SignalSubjectPart, signal: Signal) -> SignalSubject:
    if len(part.erased) not in (0, np.ceil(signal.cells / 8)):
        raise NormvizError(tr("The field “erased” must hold a bit for each sample."))
    return SignalSubject(signal, Degradation(**msgspec.structs.asdict(part.degradation)), part.erased)

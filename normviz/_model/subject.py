"""What a scene's models are about: a table, or a signal or a picture.

Both kinds have a `source`, an `origin`, a `picked` feature and `has_data_of`. Code that needs more asks the
scene for its `table` or its `signal`, and is refused with `WrongSubject` if it has the other.
"""

from dataclasses import dataclass, field, replace
from typing import ClassVar

import numpy as np

from normviz._base.arrays import Indices, Mask
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.dataset import Selection
from normviz._data.degradation import Degradation
from normviz._data.signals import SIGNALS, ColumnSignal, Signal, SignalSource
from normviz._data.table import Source, Table
from normviz._engine.losses import Loss


@dataclass(frozen=True, eq=False)
class StoredSplits:
    """The test rows and folds that were drawn for `subject`. A file keeps them, so they never change."""

    subject: "TableSubject"
    loss: Loss | None  # of the model that the folds were drawn for, since two classes are stratified
    test_rows: Indices
    fold_labels: Indices | None


@dataclass(frozen=True)
class TableSubject:
    """A table, and how it is cut up. Features are held by name, so that they outlive a change of columns."""

    source: Source
    selection: Selection = field(default_factory=Selection)
    folds: int = 10
    fold_seed: int = 0
    pair: tuple[str, str] | None = None  # the plane of the two-feature views; None: the two leading features
    picked: str | None = None
    splits: StoredSplits | None = None
    metric: str | None = None  # of validation. A loss goes by its own where this is None or does not suit it

    @property
    def origin(self) -> Source:
        """The sample, file or generator behind the table."""
        return self.source.source if isinstance(self.source, Table) else self.source

    def has_data_of(self, other: "Subject") -> bool:
        return isinstance(other, TableSubject) and (self.source, self.selection) == (
            other.source,
            other.selection,
        )

    @property
    def stored_test_rows(self) -> StoredSplits | None:
        """`splits`, for as long as its test rows apply."""
        return self.splits if self.splits and self.has_data_of(self.splits.subject) else None

    def stored_folds(self, loss: Loss | None) -> StoredSplits | None:
        """`splits`, for as long as its folds apply."""
        if (splits := self.stored_test_rows) is None:
            return None
        drawn_for = splits.subject.folds, splits.subject.fold_seed, splits.loss
        return splits if drawn_for == (self.folds, self.fold_seed, loss) else None


@dataclass(frozen=True)
class SignalSubject:
    """A signal or a picture, and how the data are made from it."""

    picked: ClassVar[None] = None  # it has no features

    source: SignalSource
    degradation: Degradation = field(default_factory=Degradation)
    erased: bytes = field(default=b"", repr=False)  # a bit for each sample, or none at all

    @staticmethod
    def of(source: SignalSource) -> "SignalSubject":
        """Degraded so as to show it off. A column is somebody's measurements already."""
        if isinstance(source, ColumnSignal):
            return SignalSubject(source, Degradation(blur="none", already=True))
        own: dict[SignalSource, Degradation] = {
            SIGNALS["steps"]: Degradation(noise=0.04),
            SIGNALS["spikes"]: Degradation(width=3.0, noise=0.003),
        }
        return SignalSubject(source, own.get(source, Degradation()))

    @property
    def origin(self) -> SignalSource:
        return self.source.source if isinstance(self.source, Signal) else self.source

    def has_data_of(self, other: "Subject") -> bool:
        return self == other

    def with_erased(self, more: Mask) -> "SignalSubject":
        before = unpacked(self.erased, more.shape)
        erased = more if before is None else more | before
        return replace(self, erased=np.packbits(erased).tobytes() if erased.any() else b"")


def unpacked(erased: bytes, shape: tuple[int, ...]) -> Mask | None:
    if not erased:
        return None
    return np.unpackbits(np.frombuffer(erased, np.uint8), count=int(np.prod(shape))).reshape(shape) > 0


Subject = TableSubject | SignalSubject


class WrongSubject(NormvizError):
    def __init__(self, wanted: type[Subject]) -> None:
        super().__init__(
            tr("This needs a table, but the scene is about a signal or a picture.")
            if wanted is TableSubject
            else tr("This needs a signal or a picture, but the scene is about a table.")
        )
        self.wanted = wanted

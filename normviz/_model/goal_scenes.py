"""The scene in which a student reached a goal, kept as changes to the step's own.

Changes cannot name a file or another sample, and those that the step has no control for are refused.
So a goal is always judged on the step's own data, with its own models.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any

import msgspec
import numpy as np
from msgspec import Meta, Struct

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.dataset import Selection
from normviz._data.samples import Sample, sample_id
from normviz._data.sandbox import Sandbox
from normviz._data.signals import Signal
from normviz._data.table import Table
from normviz._model.instances import view_of
from normviz._model.scene import Scene
from normviz._model.scene_file import models, schema, signals
from normviz._model.slides import Slide, views_in
from normviz._model.subject import SignalSubject, TableSubject

_MOST_MOVED = 5000  # values in a column or a signal that is changed by hand
_MOST_MADE = 2_000_000  # cells of a table that is generated with other settings

Numbers = Annotated[list[float | None], Meta(max_length=_MOST_MOVED)]


class _Part(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TableChanges(_Part, kw_only=True, tag_field="kind", tag="table"):
    """None, in the last three, is for what is as the step set it."""

    folds: Annotated[int, Meta(ge=0, le=1000)]
    fold_seed: Annotated[int, Meta(ge=0, lt=2**32)]
    pair: tuple[str, str] | None = None
    picked: str | None = None
    metric: str | None = None
    selection: schema.SelectionPart | None = None
    made: dict[str, Any] | None = None  # the settings of the step's generator
    moved: dict[str, Numbers] | None = None  # the columns whose points were dragged


class SignalChanges(_Part, kw_only=True, tag_field="kind", tag="signal"):
    degradation: schema.DegradationPart
    erased: bytes = b""
    drawn: Numbers | None = None


class Changes(_Part, kw_only=True):
    subject: TableChanges | SignalChanges
    models: list[schema.ModelPart]
    current: int = 0
    leader: int | None = None
    options: dict[str, dict[str, Any]] = {}


def changes_to(own: Table | Signal, slide: Slide, scene: Scene) -> Changes:
    """What makes the resolved `scene` of the slide's, whose data are `own`."""
    subject: TableChanges | SignalChanges
    match own, scene.subject.source.read():
        case Table(), Table() as table:
            subject = _table_changes(own, table, slide.scene.table, scene.table)
        case Signal(), Signal() as signal if signal.origin == own.origin:
            part = signals.subject_part(scene.signal, 0)
            drawn = None if _same(signal.values, own.values) else _listed(signal.values)
            subject = SignalChanges(degradation=part.degradation, erased=part.erased, drawn=drawn)
        case _:
            raise _other_data()
    return Changes(
        subject=subject,
        models=list(map(models.model_part, scene.models)),
        current=scene.current,
        leader=scene.leader,
        options=models.options_part(scene),
    )


def changed(own: Table | Signal, slide: Slide, changes: Changes) -> Scene:
    """Refuses data and models that the step gives no way to make."""
    subject: TableSubject | SignalSubject
    match own, changes.subject:
        case Table(), TableChanges() as part:
            subject = _table_subject(own, slide, part)
        case Signal(), SignalChanges() as part:
            subject = _signal_subject(own, slide, part)
        case _:
            raise _other_data()
    scene = Scene(
        subject,
        tuple(models.model_from(each, is_signal=isinstance(own, Signal)) for each in changes.models),
        changes.current,
        models.options_from(changes.options),
        changes.leader,
        slide.scene.figure,
    )
    if not _may_have_models(slide, scene):
        message = tr("The goal must be reached with the step’s own model. Reset the step, and try again.")
        raise NormvizError(message)
    return scene


def _may_have_models(slide: Slide, scene: Scene) -> bool:
    """Further models, to compare with, do no harm. A view's own buttons may choose another penalty."""
    own, views = slide.scene.models, views_in(slide.views)
    if not _offers(slide, "models") and not scene.current < len(own) <= len(scene.models):
        return False
    return all(
        (new.penalty == old.penalty or _offers(slide, "penalty", "parameters", "models", *views))
        and (new.loss == old.loss or _offers(slide, "loss", "parameters", "models", "data", *views))
        and (new.standardize == old.standardize or _offers(slide, "models", "data"))
        for new, old in zip(scene.models, own, strict=False)
    )


def _table_changes(own: Table, table: Table, before: TableSubject, after: TableSubject) -> TableChanges:
    made = None
    if table.origin != own.origin:
        if not _is_generated(own) or type(table.origin) is not type(own.origin):
            raise _other_data()
        made, own = vars(table.origin), table.source.read()
    if table.names != own.names:
        raise _other_data()
    columns = zip(table.columns, own.columns, strict=True)
    moved = {new.name: _listed(new.values) for new, old in columns if not _same(new.values, old.values)}
    return TableChanges(
        folds=after.folds,
        fold_seed=after.fold_seed,
        pair=after.pair,
        picked=after.picked,
        metric=after.metric,
        selection=None
        if after.selection == before.selection
        else schema.SelectionPart(**vars(after.selection)),
        made=made,
        moved=moved or None,
    )


def _table_subject(own: Table, slide: Slide, part: TableChanges) -> TableSubject:
    before, table = slide.scene.table, own
    selection = before.selection
    if (part.folds, part.fold_seed, part.metric) != (before.folds, before.fold_seed, before.metric):
        _require(_offers(slide, "data", "loss", *views_in(slide.views)))
    if part.selection is not None:
        selection = Selection(**msgspec.structs.asdict(part.selection))
        # A view's own buttons narrow the model to two features, and widen it again.
        only_narrowed = replace(selection, keep=before.selection.keep) == before.selection
        _require(_offers(slide, "data") or (only_narrowed and _offers(slide, *views_in(slide.views))))
    if part.made is not None:
        _require(_is_generated(own) and (_offers(slide, "data") or isinstance(own.origin, Sandbox)))
        table = msgspec.convert(part.made, type(own.source)).read()
        if table.cells > max(own.cells, _MOST_MADE):
            raise NormvizError(tr("This table is too large for a goal to be checked on it."))
    if part.moved is not None:
        _require(_shows(slide, "fit") and set(part.moved) <= set(table.names))
        columns = tuple(
            replace(each, values=np.array(part.moved[each.name], float)) if each.name in part.moved else each
            for each in table.columns
        )
        _require(len({len(each.values) for each in columns}) == 1)
        table = replace(table, columns=columns, lines=None)
    return TableSubject(
        table, selection, part.folds, part.fold_seed, part.pair, part.picked, before.splits, part.metric
    )


def _signal_subject(own: Signal, slide: Slide, part: SignalChanges) -> SignalSubject:
    signal, before = own, slide.scene.signal
    if part.drawn is not None:
        _require(own.values.shape == (len(part.drawn),))
        signal = replace(own, values=np.array(part.drawn, float))
    subject = signals.subject_from(
        schema.SignalSubjectPart(signal=0, degradation=part.degradation, erased=part.erased), signal
    )
    _require(subject.degradation == before.degradation or _offers(slide, "data"))
    _require((signal is own and subject.erased == before.erased) or _shows(slide, "restore"))
    return subject


def _is_generated(table: Table) -> bool:
    return sample_id(table.source) is not None and not isinstance(table.source, Sample)


def _offers(slide: Slide, *controls: str) -> bool:
    return slide.controls is None or any(each.partition(".")[0] in controls for each in slide.controls)


def _shows(slide: Slide, view: str) -> bool:
    return view in map(view_of, views_in(slide.views))


def _same(first: Floats, second: Floats) -> bool:
    return first is second or np.array_equal(first, second, equal_nan=True)


def _listed(values: Floats) -> list[float | None]:
    _require(values.ndim == 1 and len(values) <= _MOST_MOVED)
    numbers: Iterable[float] = values.tolist()
    return [None if math.isnan(each) else each for each in numbers]


def _require(allowed: bool) -> None:
    if not allowed:
        raise _other_data()


def _other_data() -> NormvizError:
    return NormvizError(
        tr("The goal must be reached with the step’s own data. Reset the step, and try again.")
    )

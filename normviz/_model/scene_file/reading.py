"""A file, to a document. Nothing in it is run, and every size is checked before it is unpacked."""

import json
import math
import re
import zipfile
import zlib
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from normviz._base.arrays import Floats, Indices, read_only
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.dataset import Selection
from normviz._data.limits import MAX_DEGREE, check_range, check_size
from normviz._data.samples import SAMPLES, Sample
from normviz._data.signals import MOST_SAMPLES, Signal
from normviz._data.table import Column, Table
from normviz._engine.metrics import METRICS
from normviz._model.allowed import OneOf
from normviz._model.exercises import Exercise, GiveNumber, ReachGoal
from normviz._model.figure_options import FigureOptions
from normviz._model.instances import view_of
from normviz._model.scene import Model, Scene
from normviz._model.scene_file import schema, signals
from normviz._model.scene_file.fingerprint import fingerprint
from normviz._model.scene_file.migration import migrated
from normviz._model.scene_file.models import from_json, model_from, options_from
from normviz._model.slides import PANEL_CONTROLS, Arrangement, Document, Slide, views_in
from normviz._model.subject import StoredSplits, Subject, TableSubject
from normviz._model.view_options import VIEW_OPTIONS, check_view

_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError),  # from the archive
    *(msgspec.ValidationError, ValueError, LookupError, TypeError, OverflowError),  # from what is in it
)


def read_document(file: Path) -> Document:
    try:
        with zipfile.ZipFile(file) as archive:
            contents = _contents(archive)
            tables = [_table(archive, part) for part in contents.tables]
            read = [
                signals.signal_from(part, _numbers(archive, part.values, schema.NUMBERS, MOST_SAMPLES))
                for part in contents.signals
            ]
            shown, talk = _slide(archive, contents.shown, tables, read), list[Slide]()
            for number, part in enumerate(contents.talk, start=1):
                try:
                    talk.append(_slide(archive, part, tables, read))
                except NormvizError as error:
                    raise NormvizError(
                        tr("Slide {number}: {cause}").format(number=number, cause=error)
                    ) from error
    except NormvizError as error:
        cause = str(error)
    except OSError as error:
        cause = f"{error.strerror or error}."
    except _DAMAGE as error:
        cause = tr("It is damaged, or is not a normviz scene ({detail}).").format(detail=str(error)[:200])
    else:
        return Document(shown, tuple(talk), fingerprint(archive.infolist()), contents.title)
    raise NormvizError(tr("Cannot open the scene “{file}”: {cause}").format(file=file, cause=cause))


def _contents(archive: zipfile.ZipFile) -> schema.Contents:
    size = archive.getinfo(schema.CONTENTS).file_size
    _check_bytes(size, schema.MOST_CONTENTS_BYTES)
    if any(
        member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in archive.filelist
    ):
        raise ValueError("unknown compression")  # the others unpack without a bound
    with archive.open(schema.CONTENTS) as member:
        plain = json.loads(member.read(size))
    if plain["format"] != schema.FORMAT or plain["version"] < 1:
        raise ValueError("unknown format")
    if plain["version"] > schema.VERSION:
        message = tr(
            "It is from a newer normviz (format {found}; this one reads up to {known}). Update normviz."
        )
        raise NormvizError(message.format(found=plain["version"], known=schema.VERSION))
    contents = msgspec.convert(migrated(plain), schema.Contents)
    _check_bytes(8 * sum(each.rows * len(each.columns) for each in contents.tables), schema.MOST_NUMBER_BYTES)
    return contents


def _check_bytes(size: int, most: int) -> None:
    if size > most:
        message = tr("It is larger than a scene may be: {size:,} bytes, where the limit is {most:,}.")
        raise NormvizError(message.format(size=size, most=most))


def _numbers(archive: zipfile.ZipFile, name: str, kind: str, most: int) -> NDArray[Any]:
    size, block = archive.getinfo(name).file_size, 2**19
    if size > most * np.dtype(kind).itemsize:
        raise ValueError(f"{name} is too long")
    content = bytearray()
    with archive.open(name) as member:
        while part := member.read(block):
            checkpoint(len(content) / size)
            content += part
    return np.frombuffer(content, kind)


def _table(archive: zipfile.ZipFile, part: schema.TablePart) -> Table:
    check_size(part.rows, len(part.columns))
    check_range("degree", part.degree, 1, MAX_DEGREE)
    shape = len(part.columns), part.rows
    values = _numbers(archive, part.values, schema.NUMBERS, shape[0] * shape[1]).reshape(shape)
    columns = tuple(map(_column, part.columns, values))
    if len({column.name for column in columns}) < len(columns):
        raise ValueError("two columns have one name")
    table = Table(columns, part.title, tuple(part.notices), target=part.target, degree=part.degree)
    table = replace(table, left_out=tuple(part.left_out), offset=part.offset, loss=part.loss)
    if part.origin is None:
        return table
    origin = SAMPLES[part.origin.sample]
    if not isinstance(origin, Sample):
        origin = msgspec.convert(part.origin.settings, type(origin))
    # The values are the file's own. Only the credit and the truth, which is a function, are made again.
    made = origin.read()
    return replace(table, origin=origin, credit=made.credit, truth=made.truth)


def _column(part: schema.ColumnPart, values: Floats) -> Column:
    if part.levels or part.kind == "category":
        places = values[~np.isnan(values)]
        if not ((places >= 0) & (places < len(part.levels)) & (places == np.floor(places))).all():
            raise ValueError(f"{part.name} has a level that is not listed")
    return Column(part.name, part.kind, values.astype(float, copy=False), tuple(part.levels), part.fault)


def _slide(
    archive: zipfile.ZipFile, part: schema.SlidePart, tables: list[Table], read: list[Signal]
) -> Slide:
    subject: Subject
    if isinstance(part.subject, schema.SignalSubjectPart):
        subject = signals.subject_from(part.subject, read[part.subject.signal])
        models = tuple(model_from(each, is_signal=True) for each in part.models)
    else:
        models = tuple(model_from(each, is_signal=False) for each in part.models)
        subject = _with_splits(archive, part.subject, tables[part.subject.table], models)
    scene = Scene(subject, models, part.current, options_from(part.options), part.leader, _figure(part))
    return Slide(scene, _views(part), part.caption, part.title, _exercise(part), _controls(part))


def _with_splits(
    archive: zipfile.ZipFile, part: schema.TableSubjectPart, table: Table, models: tuple[Model, ...]
) -> TableSubject:
    def drawn(name: str) -> Indices:
        return read_only(_numbers(archive, name, schema.WHOLE_NUMBERS, table.rows).astype(np.intp))

    subject, folds = _subject(part, table), None if part.fold_labels is None else drawn(part.fold_labels)
    loss = models[0].loss if models else None  # a scene refuses to have none
    return replace(subject, splits=StoredSplits(subject, loss, drawn(part.test_rows), folds))


def _subject(part: schema.TableSubjectPart, table: Table) -> TableSubject:
    if part.pair is not None and part.pair[0] == part.pair[1]:
        raise NormvizError(tr("The field “pair” must name two different features."))
    if part.metric not in (metrics := OneOf(tuple(each.id for each in METRICS))):
        raise NormvizError(tr("The field “metric” must be {allowed}.").format(allowed=metrics))
    selection = Selection(**msgspec.structs.asdict(part.selection))
    return TableSubject(
        table, selection, part.folds, part.fold_seed, part.pair, part.picked, metric=part.metric
    )


def _views(part: schema.SlidePart) -> Arrangement:
    listed = views_in(part.views)
    for instance in listed:
        check_view(view_of(instance))
    if not listed or len(set(listed)) < len(listed):
        message = tr("The field “views” must name at least one view, and none twice: a second is “path#2”.")
        raise NormvizError(message)
    return tuple(column for column in part.views if column)


def _exercise(part: schema.SlidePart) -> Exercise | None:
    """Python reads NaN and Infinity in JSON, though a file with them could not be written again."""
    numbers: list[float | str | None] = []
    match part.exercise:
        case GiveNumber(answer=answer, tolerance=tolerance):
            numbers = [answer, tolerance]
        case ReachGoal(conditions=conditions):
            numbers = [limit for each in conditions for limit in (each.least, each.most)]
    if any(isinstance(each, float) and not math.isfinite(each) for each in numbers):
        raise NormvizError(tr("The numbers in the field “exercise” must be finite."))
    return part.exercise


def _controls(part: schema.SlidePart) -> tuple[str, ...] | None:
    for control in part.controls or ():
        of_view = re.fullmatch(r"([^.]+)(\.[a-z][\w-]*)?", control)
        if control not in PANEL_CONTROLS and not (of_view and view_of(of_view[1]) in VIEW_OPTIONS):
            raise NormvizError(
                tr("The field “controls” names “{name}”, which is no control.").format(name=control)
            )
    return part.controls


def _figure(part: schema.SlidePart) -> FigureOptions:
    figure = FigureOptions().changed(part.figure)
    for instance, axes in part.axes.items():
        check_view(view_of(instance))
        figure = figure.changed({name: from_json(value) for name, value in axes.items()}, [instance])
    return figure

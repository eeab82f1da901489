"""A document, to a file."""

import json
import math
import zipfile
from collections.abc import Sequence
from pathlib import Path
from typing import IO, BinaryIO

import msgspec
import numpy as np

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.files import write_files
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.samples import Sample, sample_id
from normviz._data.table import Table
from normviz._engine.parameters import Parametrised
from normviz._model.figure_options import not_default
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Model, Scene
from normviz._model.scene_file import schema
from normviz._model.scene_file.fingerprint import Fingerprint, fingerprint, fingerprint_of
from normviz._model.slides import Document, Slide
from normviz._model.subject import StoredSplits

_BLOCK = 50_000  # numbers compressed between checkpoints


class ChangedElsewhere(NormvizError):
    """The file is no longer as it was when it was opened or last saved."""


def write_document(document: Document, file: Path, expected: Fingerprint | None = None) -> Fingerprint:
    """Write a document of resolved scenes. With `expected`, replace only a file that is still that one."""
    slides = document.shown, *document.talk
    splits = [_drawn(slide.scene) for slide in slides]
    tables = list(dict.fromkeys(slide.scene.subject.source.read() for slide in slides))
    parts = [_slide_part(place, slide, tables, splits[place]) for place, slide in enumerate(slides)]
    contents = schema.Contents(
        format=schema.FORMAT,
        version=schema.VERSION,
        tables=[_table_part(place, table) for place, table in enumerate(tables)],
        shown=parts[0],
        talk=parts[1:],
    )
    text = json.dumps(msgspec.to_builtins(contents), indent=1, allow_nan=False)
    cells = sum(table.rows * len(table.columns) for table in tables)
    too_many = len(document.talk) > schema.MOST_SLIDES or 8 * cells > schema.MOST_NUMBER_BYTES
    if too_many or len(text) > schema.MOST_CONTENTS_BYTES:
        raise NormvizError(tr("This is more than a scene file can hold. Use smaller tables or fewer scenes."))

    members: list[zipfile.ZipInfo] = []

    def write(stream: BinaryIO) -> None:
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as out:
            with out.open(schema.CONTENTS, "w") as member:
                member.write(text.encode("ascii"))
            for table, table_part in zip(tables, contents.tables, strict=True):
                with out.open(table_part.values, "w") as member:
                    _write_columns(member, table)
            for drawn, part in zip(splits, parts, strict=True):
                for name, values in (
                    (part.subject.test_rows, drawn.test_rows),
                    (part.subject.fold_labels, drawn.fold_labels),
                ):
                    if name is not None and values is not None:
                        with out.open(name, "w") as member:
                            member.write(values.astype(schema.WHOLE_NUMBERS).tobytes())
            members.extend(out.infolist())

    def check_unchanged() -> None:
        if expected is not None and file.exists() and fingerprint_of(file) != expected:
            message = tr("“{name}” has been changed by another window or program since it was read here.")
            raise ChangedElsewhere(message.format(name=file.name))

    write_files({file: write}, check_unchanged)
    return fingerprint(members)


def _drawn(scene: Scene) -> StoredSplits:
    evaluate, queries = Evaluator(), Queries(scene)
    test_rows = evaluate(queries.data).table_rows_test
    try:
        labels: Indices | None = evaluate(queries.fold_labels)
    except NormvizError:  # too few rows for the folds, which only the validation view minds
        labels = None
    return StoredSplits(scene.subject, scene.models[0].loss, test_rows, labels)


def _write_columns(member: IO[bytes], table: Table) -> None:
    for place, column in enumerate(table.columns):
        for start in range(0, table.rows, _BLOCK):
            checkpoint(place / len(table.columns))
            member.write(np.asarray(column.values[start : start + _BLOCK], schema.NUMBERS).tobytes())


def _table_part(place: int, table: Table) -> schema.TablePart:
    """A file's path stays out of it: the scene may be handed to a class."""
    origin = None
    if (sample := sample_id(table.source)) is not None:
        settings = {} if isinstance(table.source, Sample) else vars(table.source)
        origin = schema.OriginPart(sample=sample, settings=settings)
    return schema.TablePart(
        title=table.title,
        origin=origin,
        rows=table.rows,
        columns=[
            schema.ColumnPart(name=each.name, kind=each.kind, levels=list(each.levels), fault=each.fault)
            for each in table.columns
        ],
        values=f"tables/{place}.f8",
        notices=list(map(str, table.notices)),
        target=table.target,
        left_out=list(table.left_out),
        degree=table.degree,
        offset=table.offset,
        loss=table.loss,
    )


def _slide_part(place: int, slide: Slide, tables: Sequence[Table], drawn: StoredSplits) -> schema.SlidePart:
    scene, subject = slide.scene, slide.scene.subject
    options: dict[str, dict[str, object]] = {}
    for instance, name, value in sorted(scene.options, key=lambda option: option[:2]):
        options.setdefault(instance, {})[name] = _as_json(value)
    return schema.SlidePart(
        caption=slide.caption,
        subject=schema.TableSubjectPart(
            kind="table",
            table=tables.index(subject.source.read()),
            selection=schema.SelectionPart(**vars(subject.selection)),
            folds=subject.folds,
            fold_seed=subject.fold_seed,
            pair=subject.pair,
            picked=subject.picked,
            metric=subject.metric,
            test_rows=f"scenes/{place}/test_rows.i4",
            fold_labels=None if drawn.fold_labels is None else f"scenes/{place}/fold_labels.i4",
        ),
        models=[_model_part(model) for model in scene.models],
        current=scene.current,
        leader=scene.leader,
        views=slide.views,
        options=options,
        figure=not_default(scene.figure),
        axes={instance: not_default(axes) for instance, axes in sorted(scene.figure.axes)},
    )


def _model_part(model: Model) -> schema.ModelPart:
    assert isinstance(model.alpha, float)
    return schema.ModelPart(
        loss=None if model.loss is None else _term_part(model.loss),
        standardize=model.standardize,
        penalty=_term_part(model.penalty),
        alpha=model.alpha,
    )


def _term_part(term: Parametrised) -> schema.TermPart:
    return schema.TermPart(id=term.id, parameters=term.parameters)


def _as_json(value: object) -> object:
    if isinstance(value, tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": str(value)}  # JSON has no infinity
    return value.item() if isinstance(value, np.generic) else value

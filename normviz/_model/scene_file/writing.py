"""A document, to a file."""

import json
import zipfile
from collections.abc import Sequence
from contextlib import suppress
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
from normviz._model.figure_options import not_default
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Scene
from normviz._model.scene_file import schema, signals
from normviz._model.scene_file.fingerprint import Fingerprint, fingerprint, fingerprint_of
from normviz._model.scene_file.models import model_part, options_part
from normviz._model.slides import Document, Slide

_BLOCK = 50_000  # numbers compressed between checkpoints


class ChangedElsewhere(NormvizError):
    """The file is no longer as it was when it was opened or last saved."""


def write_document(document: Document, file: Path, expected: Fingerprint | None = None) -> Fingerprint:
    """Write a document of resolved scenes. With `expected`, replace only a file that is still that one."""
    slides = document.shown, *document.talk
    scenes = [slide.scene for slide in slides]
    tables = list(dict.fromkeys(scene.table.source.read() for scene in scenes if not scene.is_signal))
    read = list(dict.fromkeys(scene.signal.source.read() for scene in scenes if scene.is_signal))
    splits: dict[str, Indices] = {}
    parts = [
        _slide_part(
            slide,
            signals.subject_part(scene.signal, read.index(scene.signal.source.read()))
            if scene.is_signal
            else _table_subject_part(place, scene, tables, splits),
        )
        for place, (slide, scene) in enumerate(zip(slides, scenes, strict=True))
    ]
    contents = schema.Contents(
        format=schema.FORMAT,
        version=schema.VERSION,
        tables=[_table_part(place, table) for place, table in enumerate(tables)],
        shown=parts[0],
        talk=parts[1:],
        signals=[signals.signal_part(place, signal) for place, signal in enumerate(read)],
        title=document.title,
    )
    text = json.dumps(msgspec.to_builtins(contents), indent=1, allow_nan=False)
    cells = sum(table.cells for table in tables)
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
            for signal, signal_part in zip(read, contents.signals, strict=True):
                with out.open(signal_part.values, "w") as member:
                    member.write(signal.values.astype(schema.NUMBERS).tobytes())
            for name, values in splits.items():
                with out.open(name, "w") as member:
                    member.write(values.astype(schema.WHOLE_NUMBERS).tobytes())
            members.extend(out.infolist())

    def check_unchanged() -> None:
        if expected is not None and file.exists() and fingerprint_of(file) != expected:
            message = tr("“{name}” has been changed by another window or program since it was read here.")
            raise ChangedElsewhere(message.format(name=file.name))

    write_files({file: write}, check_unchanged)
    return fingerprint(members)


def _table_subject_part(
    place: int, scene: Scene, tables: Sequence[Table], splits: dict[str, Indices]
) -> schema.TableSubjectPart:
    """Adds its test rows and folds to `splits`, under the names of their members."""
    evaluate, queries, subject = Evaluator(), Queries(scene), scene.table
    test_rows, fold_labels = f"scenes/{place}/test_rows.i4", f"scenes/{place}/fold_labels.i4"
    splits[test_rows] = evaluate(queries.data).table_rows_test
    with suppress(NormvizError):  # too few rows for the folds, which only the validation view minds
        splits[fold_labels] = evaluate(queries.fold_labels)
    return schema.TableSubjectPart(
        table=tables.index(subject.source.read()),
        selection=schema.SelectionPart(**vars(subject.selection)),
        folds=subject.folds,
        fold_seed=subject.fold_seed,
        pair=subject.pair,
        picked=subject.picked,
        metric=subject.metric,
        test_rows=test_rows,
        fold_labels=fold_labels if fold_labels in splits else None,
    )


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


def _slide_part(
    slide: Slide, subject: schema.TableSubjectPart | schema.SignalSubjectPart
) -> schema.SlidePart:
    scene = slide.scene
    return schema.SlidePart(
        caption=slide.caption,
        subject=subject,
        models=[model_part(model) for model in scene.models],
        current=scene.current,
        leader=scene.leader,
        views=slide.views,
        options=options_part(scene),
        figure=not_default(scene.figure),
        axes={instance: not_default(axes) for instance, axes in sorted(scene.figure.axes)},
        title=slide.title,
        exercise=slide.exercise,
        controls=slide.controls,
    )

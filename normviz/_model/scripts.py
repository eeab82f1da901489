"""Writes a script that repeats a fit with scikit-learn or glmnet, and its data beside it."""

import contextlib
import hashlib
import os
import re
from itertools import count
from typing import BinaryIO

import numpy as np

from normviz._base.files import is_protected, write_files
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.spreadsheet import delimited
from normviz._engine.batches import batches
from normviz._engine.path import Path
from normviz._model.destination import Destination
from normviz._model.model_names import only_current_notices
from normviz._model.queries import Queries
from normviz._model.scene import Scene
from normviz._model.script_text.fit import Fit, row_columns
from normviz._model.script_text.glmnet import glmnet_script
from normviz._model.script_text.scikit_learn import scikit_learn_script
from normviz._model.task import Task, computed, done_aside

SUFFIXES = (".py", ".r")
# A script's last line, by which a later export knows that the data beside it are this script's, unchanged.
_RECORD = "# normviz wrote *{ending} for this script: {digest}\n"
_RECORDED = re.compile(rb"normviz wrote \*(-data(?:-\d+)?\.csv) for this script: ([0-9a-f]{64})")


def save_script(scene: Scene, script: Destination) -> Task[list[str]]:
    script.check()
    data, path = (yield from computed(Queries(scene).data)), (yield from computed(Queries(scene).path))
    return (yield from done_aside(_write, scene, data, path, script))


def _write(scene: Scene, data: Prepared, path: Path, script: Destination) -> list[str]:
    assert isinstance(scene.alpha, float)
    ending, digest = _earlier_ending(script) or _free_ending(script), _hash_for(script)
    beside = _data_of(script, ending).file
    fit = Fit(path.problem, path.penalty, scene.alpha, beside.name)
    text = scikit_learn_script(fit) if script.kind == ".py" else glmnet_script(fit)
    columns = row_columns(path.problem)
    headings = {role: name for name, role in data.roles.items()} | {"y": data.target}

    def write_data(stream: BinaryIO) -> None:
        def put(rows: list[list[object]]) -> None:
            stream.write(content := delimited(rows).encode())
            digest.update(content)

        put([[" ".join(name.split()) for name in (*data.names, *(headings[each] for each in columns))]])
        for rows in batches(len(data.y), 100 * len(data.names)):
            put(np.column_stack([data.X[rows], *(values[rows] for values in columns.values())]).tolist())

    def write_script(stream: BinaryIO) -> None:
        stream.write(f"{text}\n{_RECORD.format(ending=ending, digest=digest.hexdigest())}".encode())

    write_files({beside: write_data, script.file: write_script})
    return [
        tr("The script reads its data from “{name}”.").format(name=beside.name),
        *only_current_notices(scene),
    ]


def _hash_for(script: Destination) -> "hashlib._Hash":
    """It covers the script's name, so that a copy of the script has no claim on the data."""
    return hashlib.sha256(os.fsencode(script.file.name))


def _data_of(script: Destination, ending: str) -> Destination:
    return script.beside(script.file.stem + ending)


def _earlier_ending(script: Destination) -> str | None:
    """That of the data of the script being replaced, if they may be replaced too."""
    with contextlib.suppress(OSError):
        if recorded := _RECORDED.search(script.file.read_bytes()):
            ending, digest = (part.decode() for part in recorded.groups())
            earlier = _data_of(script, ending)
            with earlier.file.open("rb") as stream:
                unchanged = hashlib.file_digest(stream, lambda: _hash_for(script)).hexdigest() == digest
            if unchanged and not (earlier.is_input or is_protected(earlier.file)):
                return ending
    return None


def _free_ending(script: Destination) -> str:
    endings = ("-data.csv" if number == 1 else f"-data-{number}.csv" for number in count(1))
    return next(ending for ending in endings if not os.path.lexists(_data_of(script, ending).file))

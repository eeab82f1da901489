"""Scripts that repeat a fit with scikit-learn or glmnet."""

from pathlib import Path

import numpy as np

from normviz._base.files import replacing, write_atomically
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.spreadsheet import delimited
from normviz._engine.batches import batches
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._model.ask import Ask
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.script_text import script_text

SUFFIXES = (".py", ".r")


def saving_script(scene: Scene, file: Path) -> Request[list[str]]:
    ask = Ask(scene)
    return request(
        _write, object(), ask.data, ask.problem, scene.penalty, scene.alpha, file, priority=Priority.SETUP
    )


def _write(
    _: object, data: Prepared, problem: Problem, penalty: Penalty, alpha: float, file: Path
) -> list[str]:
    beside = file.with_name(f"{file.stem}-data.csv")
    script = script_text(problem, penalty, alpha, beside.name, python=file.suffix.lower() == ".py")
    with replacing(beside) as stream:
        stream.write(delimited([[" ".join(name.split()) for name in (*data.names, data.target)]]).encode())
        for rows in batches(problem.rows, 100 * problem.columns):
            stream.write(delimited(np.column_stack([data.X[rows], problem.y[rows]]).tolist()).encode())
    write_atomically(file, script.encode())
    return [tr("The script reads its data from “{name}”.").format(name=beside.name)]

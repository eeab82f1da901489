"""The current model's predictions for the rows of a second table."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.files import write_files
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.encoding import NewRows
from normviz._data.spreadsheet import as_file, delimited
from normviz._data.table import Source, distinct
from normviz._engine.problem import Problem
from normviz._engine.scores import linear_predictor
from normviz._engine.solution import Solution
from normviz._model.destination import Destination
from normviz._model.model_names import only_current_notices
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.task import Task, computed, done_aside

_HEADING = "prediction"
_BLOCK = 2000  # rows written between checkpoints


@dataclass(frozen=True, eq=False)
class Predictions:
    new: NewRows
    values: Floats  # for every row of the table, and NaN where there is none
    meaning: str  # of the values, where they are not plainly the target's

    @property
    def count(self) -> int:
        return len(self.values) - len(self.new.causes)

    def notices(self, most_named: int) -> list[str]:
        table = self.new.table
        notices = [
            tr("In “{title}”: {notice}").format(title=table.title, notice=each) for each in table.notices
        ]
        if self.new.causes:
            message = tr("No prediction for {count:,} of the {total:,} rows of “{title}”.")
            notices.append(message.format(count=len(self.new.causes), total=table.rows, title=table.title))
            notices += self.new.faults(most_named)
        return [*notices, self.meaning] if self.meaning else notices

    def as_csv(self) -> str:
        """A line that the reader skipped stays as an empty one, so that this lines up with the table."""
        table, labels, values = self.new.table, self.new.labels, self.values.tolist()
        places = np.searchsorted(() if table.lines is None else table.lines, table.skipped)
        order = np.insert(np.arange(table.rows), places, -1).tolist()

        def cells(row: int) -> list[object]:
            if row < 0:
                return [None] * (len(labels) + 1)
            return [*(column.cell(row) for column in labels), values[row]]

        ours, *theirs = distinct([_HEADING, *(column.name for column in labels)])
        parts = [delimited([[*theirs, ours]])]
        for start in range(0, len(order), _BLOCK):
            checkpoint(start / len(order))
            parts.append(delimited(map(cells, order[start : start + _BLOCK])))
        return "".join(parts)


def new_rows(queries: Queries, source: Source) -> Request[NewRows]:
    """It needs no fit, so a table that will not do is refused before any wait."""
    return request(_new_rows, queries.data, source, priority=Priority.SETUP)


def predictions(queries: Queries, source: Source) -> Request[Predictions]:
    needs = queries.data, queries.problem, queries.fit, new_rows(queries, source)
    return request(_predictions, *needs, priority=Priority.SETUP)


def write_predictions(found: Predictions, to: Destination) -> None:
    to.check()
    write_files({to.file: as_file(found.as_csv())})


def save_predictions(source: Source, scene: Scene, to: Destination) -> Task[list[str]]:
    found = yield from computed(predictions(Queries(scene), source))
    yield from done_aside(write_predictions, found, to)
    saved = tr("Predictions saved in “{name}”: {count:,}.").format(name=to.file.name, count=found.count)
    return [saved, *found.notices(most_named=6), *only_current_notices(scene)]


def _new_rows(data: Prepared, source: Source) -> NewRows:
    return data.encoding.apply(source)


def _predictions(data: Prepared, problem: Problem, fit: Solution, new: NewRows) -> Predictions:
    meaning = ""
    with np.errstate(over="ignore", invalid="ignore"):
        means = problem.loss.mean(linear_predictor(problem, fit.weights, fit.intercept, new.X, new.offset))
        if problem.loss.binary:
            message = tr("Each prediction is the probability that “{target}” is “{level}”.")
            meaning = message.format(target=data.target_column, level=problem.names.classes[1])
        elif new.target_is_logged:
            means = np.exp(means)
            message = tr("Each prediction is turned back with exp: a typical “{target}”, less than its mean.")
            meaning = message.format(target=data.target_column)
    values, is_finite = np.full(new.table.rows, np.nan), np.isfinite(means)
    values[new.rows[is_finite]] = means[is_finite]
    too_large = dict.fromkeys(new.rows[~is_finite].tolist(), tr("Its prediction is too large to hold."))
    return Predictions(replace(new, causes=dict(sorted((new.causes | too_large).items()))), values, meaning)

"""Each method's fits of every size and their errors, which do not depend on α."""

import time
from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, publish, stage
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.learning.model_size import LARGEST, METHODS, Fits, Method
from normviz._engine.problem import Problem
from normviz._model.features import true_weights
from normviz._model.new_rows import generated_rows
from normviz._model.scoring import HeldOut, held_out
from normviz._model.view_options import ComplexityOptions
from normviz._views.data_plane import DataPlane
from normviz._views.view import Inapplicable

MOST_COLUMNS = 5000
# Under squared loss, and under any other.
_MOST_CELLS, _MOST_ROWS = (2_000_000, 200_000), (20_000, 2000)
_LEAST_SAMPLE = 200
_TRAINING, _TEST = range(2)


@dataclass(frozen=True, eq=False)
class Setting:
    """`problem` is on the `rows` in use, and `whole` on all."""

    data: Prepared
    whole: Problem
    problem: Problem
    rows: Mask
    labels: Indices
    test: HeldOut | None
    test_title: str
    plane: DataPlane | None
    probes: Floats  # the plane's, as rows of Z
    truth: list[Floats]
    true_weights: Floats | None
    notice: str


@dataclass(frozen=True, eq=False)
class Errors:
    """One method's. A fold may reach fewer sizes than the whole, and `by_fold` ends with the shortest."""

    method: Method
    fits: Fits
    training: Floats
    test: Floats | None
    by_fold: Floats
    mean: Floats
    se: Floats

    @property
    def sizes(self) -> Floats:
        return self.fits.sizes[: len(self.mean)]

    @property
    def best(self) -> int:
        """The smallest of those that tie."""
        return int(np.argmax(self.mean <= self.mean.min() + 1e-12 * abs(self.mean.min())))

    def with_fold(self, errors: Floats, floor: float) -> "Errors":
        """`floor` is the part of the errors that no fit changes, and so is no part of their spread."""
        count = min(len(errors), self.by_fold.shape[1])
        by_fold = np.vstack([self.by_fold[:, :count], errors[:count] - floor])
        folds = len(by_fold)
        mean = (
            errors[:count] if folds == 1 else self.mean[:count] + (errors[:count] - self.mean[:count]) / folds
        )
        se = by_fold.std(axis=0, ddof=min(folds - 1, 1)) / np.sqrt(folds)
        return replace(self, by_fold=by_fold, mean=mean, se=se)


@dataclass(frozen=True, eq=False)
class Study:
    setting: Setting
    curves: tuple[Errors, ...]
    notes: tuple[str, ...]
    folds: int


def set_up(table: Table, data: Prepared, whole: Problem, labels: Indices) -> Setting:
    if not len(whole.varying):
        raise Inapplicable(tr("Every column is constant, so there is only one model."))
    if whole.columns > MOST_COLUMNS:
        message = tr("Model sizes are compared on up to {most:,} columns, and this table has {count:,}.")
        raise Inapplicable(message.format(most=MOST_COLUMNS, count=whole.columns))
    kind, rows, problem, notice = not whole.loss.quadratic, whole.shares > 0, whole, ""
    most = max(min(_MOST_CELLS[kind] // whole.columns, _MOST_ROWS[kind]), _LEAST_SAMPLE)
    if (count := np.count_nonzero(rows)) > most:
        rows[_stream(_TRAINING).permutation(np.flatnonzero(rows))[most:]] = False
        problem = whole.on_rows(data.X, rows)
        notice = tr("This uses a random {most:,} of the {count:,} rows.").format(most=most, count=count)
    plane = DataPlane.of(data, whole.loss) if DataPlane.suits(data) else None
    probes = (data.expand(plane.probes) - problem.means) / problem.scales if plane else np.empty(0)
    shown = plane, probes, plane.truth() if plane else [], true_weights(table, data, problem)
    test, title = _test_rows(table, data, whole)
    return Setting(data, whole, problem, rows, labels, test, title, *shown, notice)


def _stream(quantity: int) -> np.random.RandomState:
    return np.random.RandomState(np.random.PCG64([quantity, 0, 0, 2]))


def _test_rows(table: Table, data: Prepared, problem: Problem) -> tuple[HeldOut | None, str]:
    if (held := held_out(data, problem.loss)) is not None:
        rows = np.sort(_stream(_TEST).permutation(np.flatnonzero(held.counts))[: _MOST_ROWS[0]])
        offset = None if held.offset is None else held.offset[rows]
        scored = HeldOut(held.X[rows], held.y[rows], held.counts[rows], offset)
        return scored, tr("Test error, on {count:,} held-out rows").format(count=len(rows))
    if (new := generated_rows(table, data)) is None:
        return None, ""
    return new, tr("Test error, on {count:,} new rows").format(count=len(new.y))


def _of_rows(whole: Problem, X: Floats, rows: Mask) -> HeldOut:
    offset = None if whole.offset is None else whole.offset[rows]
    return HeldOut(X[rows], whole.y[rows], whole.shares[rows], offset)


def _objection(method: Method, problem: Problem) -> str:
    if not (limit := method.limit(problem)):
        return tr("{method} needs squared loss.").format(method=method.title())
    if len(problem.varying) > limit:
        return tr("{method} is left out past {most} columns.").format(method=method.title(), most=limit)
    return ""


def run_study(setting: Setting, ids: tuple[str, ...]) -> Study:
    """Fold by fold, so that all the curves appear early and then settle."""
    data, whole, problem = setting.data, setting.whole, setting.problem
    wanted = [method for method in METHODS if method.id in ids]
    notes = [setting.notice, *(_objection(method, problem) for method in wanted)]
    methods = [method for method in wanted if not _objection(method, problem)]
    if not methods:
        raise Inapplicable(
            " ".join([tr("No method is left to compare."), *filter(None, notes)]),
            tr("Compare every method"),
            lambda scene: scene.with_options(ComplexityOptions, methods=ComplexityOptions.methods),
        )
    if min(problem.rows, len(problem.varying)) > LARGEST:
        notes.append(tr("Sizes stop at {most}.").format(most=LARGEST))
    curves: dict[str, Errors] = {}

    def so_far() -> Study:
        found = tuple(curves[method.id] for method in methods if method.id in curves)
        return Study(setting, found, tuple(filter(None, notes)), len(folds))

    folds, published = np.unique(setting.labels[setting.rows]), 0.0
    for turn, fold in enumerate(folds):
        held = setting.rows & (setting.labels == fold)
        X = data.X if data.relearnt is None else data.relearnt(setting.labels != fold)
        try:
            part, scored = whole.on_rows(X, setting.rows & ~held), _of_rows(whole, X, held)
            floor = float(whole.loss.least(scored.y) @ scored.counts / scored.counts.sum())
            for step, method in enumerate(methods[::-1], turn * len(methods)):  # the searches come last
                with stage(*(each / len(folds) / len(methods) for each in (step, step + 1))):
                    checkpoint(0)
                    curve = curves.get(method.id) or _begun(setting, method)
                    errors = method.fits(part, curve.fits).errors(part, *scored)
                curves[method.id] = curve.with_fold(errors, floor)
                if time.perf_counter() > published + 0.1:
                    publish(so_far())
                    published = time.perf_counter()
        except NormvizError as refusal:  # it may not be true of the whole table
            raise Inapplicable(tr("With one of the folds held out: {cause}").format(cause=refusal)) from None
    return so_far()


def _begun(setting: Setting, method: Method) -> Errors:
    problem = setting.problem
    fits = method.fits(problem, None)
    training = fits.errors(problem, *_of_rows(setting.whole, setting.data.X, setting.rows))
    test = None if setting.test is None else fits.errors(problem, *setting.test)
    return Errors(method, fits, training, test, np.empty((0, len(training))), np.empty(0), np.empty(0))

"""The numbers by which models are set side by side, in the window's table and by `normviz fit`."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Indices
from normviz._data.dataset import Prepared
from normviz._data.degradation import Observed
from normviz._engine.inverse.restoration import Restored
from normviz._engine.inverse.sweep import relative_error
from normviz._engine.metrics import Metric
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.scores import linear_predictor
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve, validate
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scoring import held_out


@dataclass(frozen=True)
class Standing:
    alpha: float
    size: int | None  # the number of non-zero coefficients; None for a restoration
    test_error: float | None  # None where no rows are held out. For a restoration, against its truth if any
    title: str  # of the metric that this and the validation error are in
    measure: Hashable  # the same where two models' errors compare


def standing(queries: Queries) -> Request[Standing]:
    if queries.scene.is_signal:
        return request(_signal_standing, queries.observed, queries.restoration)
    return request(_standing, queries.data, queries.problem, queries.metric, queries.fit)


def validation_error(queries: Queries) -> Request[float]:
    """At the model's own α. A draft reads it off the curve, between the grid's points."""
    if queries.draft:
        return request(_read_off, queries.validation, queries.scene.alpha)
    needs = queries.validation, queries.data, queries.path, queries.fold_labels
    return request(_validated, *needs, queries.scene.alpha, priority=Priority.BACKGROUND)


def _standing(data: Prepared, problem: Problem, metric: Metric, fit: Solution) -> Standing:
    size, loss = int(np.count_nonzero(fit.weights)), problem.loss
    score = _test_score(data, problem, metric, fit)
    return Standing(fit.alpha, size, score, metric.title(loss), metric.measure(loss))


def _signal_standing(observed: Observed, found: Restored) -> Standing:
    error = None if observed.truth is None else relative_error(found.x, observed.truth)
    return Standing(found.alpha, None, error, "", "relative error")


def _test_score(data: Prepared, problem: Problem, metric: Metric, fit: Solution) -> float | None:
    if (test := held_out(data, problem.loss)) is None:
        return None
    eta = linear_predictor(problem, fit.weights, fit.intercept, test.X, test.offset)
    score = float(metric.score(problem.loss, test.y, eta[None], test.counts / test.counts.sum())[0])
    return None if np.isnan(score) else score


def _read_off(curve: Curve, alpha: float) -> float:
    at = np.log(max(alpha, curve.alphas[-1]))
    return float(np.interp(at, np.log(curve.alphas[::-1]), curve.mean[::-1]))


def _validated(curve: Curve, data: Prepared, path: Path, labels: Indices, alpha: float) -> float:
    if alpha not in curve.alphas:
        alone = Path(path.problem, path.penalty, [alpha])
        curve = validate(data.X, alone, labels, curve.metric, data.relearnt)
    return float(curve.mean[curve.alphas == alpha][0])

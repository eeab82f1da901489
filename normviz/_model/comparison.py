"""The numbers by which models are set side by side, in the window's table and by `normviz fit`."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Indices
from normviz._data.dataset import Prepared
from normviz._engine.losses import Loss
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve, validate
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request


@dataclass(frozen=True)
class Standing:
    alpha: float
    size: int  # the number of non-zero coefficients
    test_error: float | None  # None where no rows are held out
    loss: Loss  # whose own error this and the validation error are


def standing(queries: Queries) -> Request[Standing]:
    return request(_standing, queries.data, queries.problem, queries.fit)


def validation_error(queries: Queries) -> Request[float]:
    """At the model's own α. A draft reads it off the curve, between the grid's points."""
    if queries.draft:
        return request(_read_off, queries.validation, queries.scene.alpha)
    needs = queries.validation, queries.data, queries.path, queries.fold_labels
    return request(_validated, *needs, queries.scene.alpha, priority=Priority.BACKGROUND)


def _standing(data: Prepared, problem: Problem, fit: Solution) -> Standing:
    size = int(np.count_nonzero(fit.weights))
    return Standing(fit.alpha, size, _test_error(data, problem, fit), problem.loss)


def _test_error(data: Prepared, problem: Problem, fit: Solution) -> float | None:
    counts = np.ones(len(data.y_test)) if data.sample_weight_test is None else data.sample_weight_test
    if not counts.any():
        return None
    coef, intercept = problem.in_data_units(fit.weights, fit.intercept)
    eta = data.X_test @ coef + intercept + (0.0 if data.offset_test is None else data.offset_test)
    y = 1.0 * (data.y_test == data.y.max()) if problem.loss.binary else data.y_test
    return float(np.average(problem.loss.error(y, eta), weights=counts))


def _read_off(curve: Curve, alpha: float) -> float:
    at = np.log(max(alpha, curve.alphas[-1]))
    return float(np.interp(at, np.log(curve.alphas[::-1]), curve.mean[::-1]))


def _validated(curve: Curve, data: Prepared, path: Path, labels: Indices, alpha: float) -> float:
    if alpha not in curve.alphas:
        curve = validate(data.X, Path(path.problem, path.penalty, [alpha]), labels)
    return float(curve.mean[curve.alphas == alpha][0])

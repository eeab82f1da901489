"""Six ways to make linear models of every size, from the mean alone to the full fit.

Unpenalised columns are in every model, and count towards its size. Other penalty factors act only on ridge
and the lasso, since the rest have no penalty.
"""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.response import Estimate, irls
from normviz._engine.metrics import LOSS
from normviz._engine.path import Path
from normviz._engine.penalties import L0, Lasso, Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._engine.quadratic import root_of
from normviz._engine.reduction import Reduction
from normviz._engine.solvers.choice import solver_for
from normviz._engine.solvers.exact.subsets.tableau import Tableau

LARGEST = 200
_RIDGE_SIZES = 100
_INDEPENDENT = 1e-9  # the share of its length that a new direction must have outside the earlier ones


@dataclass(frozen=True, eq=False)
class Fits:
    """Weights of a problem's Z and intercepts, at rising `sizes`. `alphas` are those of a penalty's fits."""

    sizes: Floats
    weights: Floats
    intercepts: Floats
    alphas: Floats | None = None

    def errors(self, problem: Problem, X: Floats, y: Floats, counts: Floats, offset: Floats | None) -> Floats:
        """Of each fit to `problem`, on other rows."""
        eta = (self.weights / problem.scales) @ (X - problem.means).T + self.intercepts[:, None]
        return LOSS.score(problem.loss, y, eta if offset is None else eta + offset, counts / counts.sum())


@dataclass(frozen=True)
class Method:
    """`fits` takes a problem and, where that is part of a larger one, the larger one's fits to match."""

    id: str
    title: Callable[[], str]
    size_title: Callable[[], str]
    fits: Callable[[Problem, Fits | None], Fits]
    most_columns: tuple[float, float] = (math.inf, math.inf)  # under squared loss, and under any other

    def limit(self, problem: Problem) -> float:
        return self.most_columns[not problem.loss.quadratic]


def _unpenalised(grown: Callable[[Datafit], Iterator[Floats]], problem: Problem, _: Fits | None) -> Fits:
    """`grown` gives the weights of size 1, 2, 3…, for as long as they exist."""
    factors = () if problem.penalty_factor is None else tuple(1.0 * (problem.penalty_factor > 0))
    reduction = Reduction(problem, Ridge(factors=factors))
    datafit = reduction.datafit
    fits = np.array(
        [np.zeros(datafit.columns), *(islice(grown(datafit), LARGEST) if datafit.columns else ())]
    )
    sizes = np.arange(float(len(fits))) + (datafit.unpenalised - 1)
    return Fits(sizes, reduction.weights(fits), reduction.intercepts(fits))


def _best_subsets(datafit: Datafit) -> Iterator[Floats]:
    if (found := solver_for(datafit, L0()).subsets()) is not None:
        weights, proved = found
        yield from weights[1:][proved[1:]]


class _Nested:
    """A fit under any loss, on a growing set of directions among the weights."""

    def __init__(self, datafit: Datafit) -> None:
        self._datafit = datafit
        self._directions = np.empty((0, datafit.columns))
        self._scores = datafit.U  # orthonormal: U, and then Z along each direction
        self._coefficients = datafit.intercepts(np.zeros(datafit.columns))

    def tried(self, direction: Floats) -> tuple[Estimate, Floats, Floats] | None:
        """The fit with one more direction, unless the others span it."""
        datafit, scores, shares = self._datafit, self._scores, self._datafit.response.shares
        score = datafit.Z @ direction
        whole = math.sqrt(score**2 @ shares)
        for _ in range(2):  # the second pass takes out the rounding error of the first
            along = (score * shares) @ scores
            score, direction = (
                score - scores @ along,
                direction - along[datafit.unpenalised :] @ self._directions,
            )
        if (length := math.sqrt(score**2 @ shares)) <= _INDEPENDENT * whole:
            return None
        scores = np.column_stack([scores, score / length])
        return irls(datafit.response, scores, np.append(self._coefficients, 0)), scores, direction / length

    def grown(self, candidates: Floats) -> Floats | None:
        """The weights with the best of some directions added. None where the loss then falls for ever."""
        best = min(filter(None, map(self.tried, candidates)), key=lambda each: each[0].value, default=None)
        if best is None or not best[0].attained:
            return None
        estimate, self._scores, direction = best
        self._coefficients, self._directions = estimate.coefficients, np.vstack([self._directions, direction])
        return self._coefficients[self._datafit.unpenalised :] @ self._directions


def _forward_stepwise(datafit: Datafit) -> Iterator[Floats]:
    """Each step adds the column that lowers the loss most, once all are refitted."""
    if not datafit.quadratic:
        nested = _Nested(datafit)
        while (weights := nested.grown(np.eye(datafit.columns))) is not None:
            yield weights
        return
    model = datafit.about(np.zeros(datafit.columns))
    tableau, residual = Tableau(model.factor, np.arange(0)), model.target
    for _ in range(model.rank):
        checkpoint()
        gains = tableau.additions(residual @ tableau.rest)[0]
        if gains.max() == -np.inf:
            return
        tableau.add(int(gains.argmax()))
        weights, residual = np.zeros(datafit.columns), model.target
        for _ in range(2):  # the second pass takes out the error that the tableau has gathered
            weights[tableau.active] += tableau.duals @ residual
            residual = model.target - model.factor @ weights
        yield weights


def _principal_components(datafit: Datafit) -> Iterator[Floats]:
    """The fit on the leading eigenvectors of the columns' covariance."""
    if datafit.quadratic:
        _, axes, parts = datafit.about(np.zeros(datafit.columns)).spectrum
        yield from np.cumsum(parts[:LARGEST, None] * axes[:LARGEST], axis=0)
        return
    nested = _Nested(datafit)
    for axis in root_of(datafit.Z, datafit.response.shares, datafit.relative_means).spectrum[1]:
        if (weights := nested.grown(axis[None])) is None:
            return
        yield weights


def _partial_least_squares(datafit: Datafit) -> Iterator[Floats]:
    """Each new direction is the columns' covariance with the residual. The work is in H's eigenbasis."""
    eigenvalues, axes, parts = datafit.about(np.zeros(datafit.columns)).spectrum
    singular = np.sqrt(eigenvalues)
    residual, fitted, scores = singular * parts, np.zeros(len(parts)), np.empty((0, len(parts)))
    for _ in range(len(parts)):
        checkpoint()
        score = eigenvalues * residual
        for _ in range(2):
            score -= (scores @ score) @ scores
        # Once the full fit is reached, as at the first step on uncorrelated columns, more add nothing.
        if (length := np.linalg.norm(score)) > 1e-100 * np.abs(eigenvalues * fitted).max():
            scores = np.vstack([scores, score / length])
            step = (residual @ scores[-1]) * scores[-1]
            fitted, residual = fitted + step, residual - step
        yield (fitted / singular) @ axes


def _penalised(
    penalty: Penalty, chosen: Callable[[Path], tuple[Floats, Floats]], problem: Problem, whole: Fits | None
) -> Fits:
    """A part of the rows is fitted at the whole's αs, as cross-validation does."""
    if whole is None or whole.alphas is None:
        sizes, alphas = chosen(Path(problem, penalty))
    else:
        sizes, alphas = whole.sizes, whole.alphas
    falling, places = np.unique(-alphas, return_inverse=True)
    path = Path(problem, penalty, -falling)
    return Fits(sizes, path.weights[places], path.intercepts[places], alphas)


def _by_degrees_of_freedom(path: Path) -> tuple[Floats, Floats]:
    """The two ends of the path, and round sizes between them."""
    trace = path.trace()
    known, logs = np.maximum.accumulate(trace.degrees_of_freedom), np.log(trace.alphas)
    low, high = known[0], min(known[-1], LARGEST)
    step = 2.0 ** math.ceil(math.log2(max(high - low, 1) / _RIDGE_SIZES))
    wanted = np.unique(np.clip(np.arange(low // step, high // step + 2) * step, low, high))

    def reached(at: Floats) -> Floats:
        grid = Path(path.problem, path.penalty, np.exp(at))
        return np.array([grid.degrees_of_freedom(grid.at(alpha)) for alpha in grid.alphas])

    first = np.interp(wanted, known, logs)
    # One correction takes the interpolation's error to its square.
    better = 2 * first - np.interp(reached(first), known, logs)
    better = np.unique(np.append(better[1:-1], first[[0, -1]]))[::-1]
    return reached(better).round(3), np.exp(better)


def _by_count(path: Path) -> tuple[Floats, Floats]:
    """Of the fits with each number of non-zeros, the least penalised."""
    trace = path.trace()
    sizes, last = np.unique(trace.degrees_of_freedom[::-1].round(), return_index=True)
    return sizes[sizes <= LARGEST], trace.alphas[::-1][last][sizes <= LARGEST]


def _features() -> str:
    return tr("features")


def _components() -> str:
    return tr("components")


METHODS = (
    Method("subset", lambda: tr("Best subset"), _features, partial(_unpenalised, _best_subsets), (25, 12)),
    Method(
        "forward",
        lambda: tr("Forward stepwise"),
        _features,
        partial(_unpenalised, _forward_stepwise),
        (math.inf, 30),
    ),
    Method(
        "pcr",
        lambda: tr("Principal components regression"),
        _components,
        partial(_unpenalised, _principal_components),
    ),
    Method(
        "pls",
        lambda: tr("Partial least squares"),
        _components,
        partial(_unpenalised, _partial_least_squares),
        (math.inf, 0),
    ),
    Method(
        "ridge",
        Ridge.title,
        lambda: tr("degrees of freedom"),
        partial(_penalised, Ridge(), _by_degrees_of_freedom),
    ),
    Method("lasso", Lasso.title, _features, partial(_penalised, Lasso(), _by_count)),
)

"""The best subsets under any loss, where each column has a cost.

A subset whose loss falls for ever has no best fit, but its loss has an infimum, and is ranked by that.
"""

from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint, stage
from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.response import irls
from normviz._engine.solvers.exact.subsets.tableau import Tableau

EXACT_COLUMNS = 15
# A loss below this share of that with no columns is rounding error.
_FLOOR = 1e-12
# How many of the moves that the second-order model likes best are tried for real.
_TRIED = 3


class SubsetFit(NamedTuple):
    columns: Indices
    value: float
    weights: Floats
    fitted: Floats  # η less the offset
    importance: Floats  # roughly how much each column would be missed


def subset_fit(datafit: Datafit, columns: Indices, near: Floats | None = None) -> SubsetFit:
    """From the `fitted` values of a fit that is `near`, unless no columns at all do better."""
    response, free = datafit.response, datafit.U.shape[1]
    design = np.column_stack([datafit.U, datafit.Z[:, columns] / datafit.deviations[columns]])
    basis, singular, directions = np.linalg.svd(design, full_matrices=False)
    kept = singular > 1e-11 * singular.max(initial=0.0)
    basis, back = basis[:, kept], directions[kept].T[free:] / singular[kept]
    starts = np.array([datafit.null_fit, datafit.null_fit if near is None else near]) @ basis
    estimate = irls(response, basis, starts[response.value(response.offset + starts @ basis.T).argmin()])
    slopes, weights = back @ estimate.coefficients, np.zeros(datafit.columns)
    weights[columns] = slopes / datafit.deviations[columns]
    importance = slopes**2 / np.abs(np.vecdot(back @ estimate.covariance, back))
    return SubsetFit(columns, estimate.value, weights, estimate.eta - response.offset, importance)


class _Front:
    """For each cost, the best subset yet seen."""

    def __init__(self, costs: Floats, null: SubsetFit) -> None:
        self._costs, self._floor = costs, _FLOOR * null.value
        self.best = {0.0: null}

    def cost(self, columns: Indices) -> float:
        return float(np.sort(self._costs[columns]).sum())

    def offer(self, fit: SubsetFit) -> None:
        if (cost := self.cost(fit.columns)) not in self.best or fit.value < self.best[cost].value:
            self.best[cost] = fit

    def to_beat(self, fixed: Indices) -> float:
        """What a subset that has the `fixed` columns must get below to be better than those as cheap."""
        cost = max(self.cost(fixed), float(self._costs.min()))
        return min(fit.value for each, fit in self.best.items() if each <= cost) * (1 - 1e-11) - self._floor


def best_subsets(datafit: Datafit, costs: Floats) -> tuple[dict[float, SubsetFit], bool]:
    """The best subset found at each cost, and whether the search was exhaustive."""
    exact = datafit.columns <= EXACT_COLUMNS
    with stage(0, 0.1 if exact else 1):
        null, *found = stepwise(datafit, costs)
    front = _Front(costs, null)
    for fit in found:
        front.offer(fit)
    if exact:
        with stage(0.1, 1):
            _branch(datafit, subset_fit(datafit, np.arange(datafit.columns)), 0, front)
    largest = datafit.rows - datafit.unpenalised
    return {cost: fit for cost, fit in sorted(front.best.items()) if len(fit.columns) <= largest}, exact


def _branch(datafit: Datafit, node: SubsetFit, fixed: int, front: _Front) -> None:
    """Search the subsets of the node's columns that hold the first `fixed`. None beats the node."""
    front.offer(node)
    order = fixed + np.argsort(-node.importance[fixed:], kind="stable")
    columns = np.concatenate([node.columns[:fixed], node.columns[order]])
    places = range(min(len(columns) - 1, datafit.rows - datafit.unpenalised), fixed - 1, -1)
    for turn, place in enumerate(places):
        if len(columns) > 1 and node.value < front.to_beat(columns[:place]):
            with stage(turn / len(places), (turn + 1) / len(places)):
                checkpoint(0.0)
                _branch(datafit, subset_fit(datafit, np.delete(columns, place), node.fitted), place, front)


def stepwise(datafit: Datafit, costs: Floats) -> list[SubsetFit]:
    """Good fits with 0, 1, 2… columns, up to the first that leaves no loss."""
    found = [fit := subset_fit(datafit, np.arange(0))]
    largest, floor = min(datafit.columns, datafit.rows - datafit.unpenalised), _FLOOR * fit.value
    while len(found) <= largest and fit.value > floor:
        checkpoint(len(found) / largest)
        larger = _best_neighbour(datafit, costs, fit, swap=False)
        if larger is None:
            break
        fit = larger
        while fit.value > floor and (other := _best_neighbour(datafit, costs, fit, swap=True)):
            if other.value >= fit.value * (1 - 1e-9):
                break
            fit = other
        found.append(fit)
    return found


def _best_neighbour(datafit: Datafit, costs: Floats, fit: SubsetFit, swap: bool) -> SubsetFit | None:
    """The addition that gains most for its cost, or the best swap for a column that costs no more."""
    tableau = Tableau(datafit.factors(fit.weights[None])[0], fit.columns)
    correlations = -datafit.gradient(fit.weights)
    if swap:
        gains = np.where(
            costs <= costs[fit.columns, None], tableau.swaps(fit.weights, correlations)[0], -np.inf
        )
    else:
        gains = tableau.additions(correlations)[0] / costs
    # The model is rough far from the fit, so a swap that it finds a little worse may yet be better.
    hopeful = [move for move in np.argsort(-gains.ravel())[:_TRIED] if gains.flat[move] > -0.01 * fit.value]
    trials = []
    for move in hopeful:
        place, column = divmod(int(move), datafit.columns)
        kept = np.delete(fit.columns, place) if swap else fit.columns
        trials.append(subset_fit(datafit, np.append(kept, column), fit.fitted))
    price = np.ones(datafit.columns) if swap else costs
    return min(trials, key=lambda trial: (trial.value - fit.value) / price[trial.columns[-1]], default=None)

"""The best subsets under logistic loss.

A subset that separates the classes has no best fit, but its loss has an infimum, and is ranked by that.
"""

from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint, stage
from normviz._engine.losses import LogisticLoss, sigmoid, softplus
from normviz._engine.solvers.subsets.records import Records
from normviz._engine.solvers.subsets.tableau import Tableau

EXACT_COLUMNS = 15
_FLOOR = 1e-12
# How many of the moves that the second-order model likes best are tried for real.
_TRIED = 3


class _Fit(NamedTuple):
    columns: Indices
    value: float
    # The margins at the best fit, and roughly how much each column would be missed.
    margins: Floats
    importance: Floats
    weights: Floats


def _fit(loss: LogisticLoss, columns: Indices, near: Floats) -> _Fit:
    """Newton's method, from the margins `near` or from nothing, on an orthonormal basis of the columns."""
    design = np.column_stack([np.ones(loss.rows), loss.Z[:, columns] / loss.spreads[columns]])
    basis, singular, directions = np.linalg.svd(design * loss.signs[:, None], full_matrices=False)
    kept = singular > 1e-11 * singular[0]
    basis, back = basis[:, kept], directions[kept].T / singular[kept]
    margins = basis @ (near @ basis)
    value = softplus(-margins).mean()
    if value > np.log(2):
        margins, value = np.zeros(loss.rows), np.log(2)
    for _ in range(100):
        checkpoint()
        errors = sigmoid(-margins)
        hessian = basis.T @ (basis * (errors * sigmoid(margins))[:, None])
        inverse = np.linalg.inv(hessian + (1e-14 * hessian.trace() + 1e-200) * np.eye(len(hessian)))
        change = basis @ (inverse @ (errors @ basis))
        if errors @ change / loss.rows <= 1e-14 or margins.min() > 0:
            break
        while (trial := softplus(-margins - change).mean()) > value * (1 + 1e-13):
            change /= 2
        margins, value = margins + change, trial
    slopes = (back @ (margins @ basis))[1:]
    importance = slopes**2 / np.abs(np.vecdot(back @ inverse, back)[1:])
    weights = np.zeros(loss.columns)
    weights[columns] = slopes / loss.spreads[columns]
    return _Fit(columns, 0.0 if margins.min() > 0 else float(value), margins, importance, weights)


def best_subsets(loss: LogisticLoss) -> tuple[Records, int]:
    """The best columns found of each count, and how many of those subsets are proved best."""
    exact = loss.columns <= EXACT_COLUMNS
    with stage(0, 0.1 if exact else 1):
        found = stepwise(loss)
    records = Records(min(loss.columns, loss.rows - 1), found[0][0], _FLOOR)
    for value, weights in found[1:]:
        records.offer(value, np.flatnonzero(weights))
    if exact:
        with stage(0.1, 1):
            _branch(loss, _fit(loss, np.arange(loss.columns), np.zeros(loss.rows)), 0, records)
    return records, len(records.misfits) if exact else 0


def _branch(loss: LogisticLoss, node: _Fit, fixed: int, records: Records) -> None:
    """Search the subsets of the node's columns that hold the first `fixed`. None beats the node."""
    records.offer(node.value, node.columns)
    order = fixed + np.argsort(-node.importance[fixed:], kind="stable")
    columns = np.concatenate([node.columns[:fixed], node.columns[order]])
    places = range(min(len(columns), len(records.misfits)) - 1, fixed - 1, -1)
    for turn, place in enumerate(places):
        if node.value < records.to_beat()[max(place, 1)] and len(columns) > 1:
            with stage(turn / len(places), (turn + 1) / len(places)):
                checkpoint(0.0)
                _branch(loss, _fit(loss, np.delete(columns, place), node.margins), place, records)


def stepwise(loss: LogisticLoss) -> list[tuple[float, Floats]]:
    """The loss and weights of good fits with 0, 1, 2… columns, up to the first that separates the classes."""
    fit = _fit(loss, np.arange(0), np.zeros(loss.rows))
    found = [(fit.value, fit.weights)]
    largest = min(loss.columns, loss.rows - 1)
    while len(found) <= largest and fit.value > _FLOOR:
        checkpoint(len(found) / largest)
        larger = _best_neighbour(loss, fit, swap=False)
        if larger is None:
            break
        fit = larger
        while fit.value > _FLOOR and (other := _best_neighbour(loss, fit, swap=True)):
            if other.value >= fit.value * (1 - 1e-9):
                break
            fit = other
        found.append((fit.value, fit.weights))
    return found


def _best_neighbour(loss: LogisticLoss, fit: _Fit, swap: bool) -> _Fit | None:
    tableau, force = Tableau(loss.factors(fit.weights[None])[0][0], fit.columns), loss.force(fit.weights)
    gains = (tableau.swaps(fit.weights, force) if swap else tableau.additions(force))[0].ravel()
    # The model is rough far from the fit, so a swap that it finds a little worse may yet be better.
    hopeful = [move for move in np.argsort(-gains)[:_TRIED] if gains[move] > -0.01 * fit.value]
    trials = []
    for move in hopeful:
        place, column = divmod(int(move), loss.columns)
        kept = np.delete(fit.columns, place) if swap else fit.columns
        trials.append(_fit(loss, np.append(kept, column), fit.margins))
    return min(trials, key=lambda trial: trial.value, default=None)

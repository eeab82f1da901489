"""The lasso's knots, quickly, from the Gram matrix.

Between knots the weights move in a straight line, along G_A⁻¹·signs for the active columns A. The
walk keeps a basis of those columns that is orthonormal under G, so a column enters or leaves for
one matrix-vector product. It squares the condition number, so every knot is checked. At the
first that fails the walk starts afresh, a few times at most.
"""

import math

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.certify import TOLERANCE
from normviz._engine.datafits.least_squares import LeastSquares
from normviz._engine.solvers.active_set import TIE

# Knots in a run: falling αs, the columns that the run used, and their weights at each α.
Run = tuple[Floats, Indices, Floats]

_KNOTS_BETWEEN_CHECKS = 48
_SPARE_COLUMNS = 160
_MOST_RESTARTS = 6  # where the digits have run out, each would gain only a hair
_SIZE, _ABOVE, _BELOW = range(3)  # the kinds of slack


def lasso_knots(datafit: LeastSquares, lowest: float) -> list[Run]:
    """Checked knots from the largest α down to `lowest` or past it, or as far as they go."""
    correlations = datafit.correlations
    alpha = top = float(np.abs(correlations).max())
    weights = np.zeros(datafit.columns)
    everything = np.arange(datafit.columns)
    runs: list[Run] = [(np.array([alpha]), everything[:0], np.zeros((1, 0)))]
    screening = datafit.wide and datafit.columns > 2 * _SPARE_COLUMNS
    missed, restarts = everything[:0], 0
    while alpha > lowest:
        checkpoint(min(1.0, math.log(top / alpha) / math.log(top / max(lowest, 1e-4 * top) + 1)))
        if screening:
            # Most columns of wide data never come near entering: walk among the likeliest, then check all.
            urgency = np.abs(correlations)
            urgency[missed] = urgency[weights != 0] = np.inf
            count = min(int(np.count_nonzero(weights)) + len(missed) + _SPARE_COLUMNS, datafit.columns)
            columns = np.sort(np.argpartition(-urgency, count - 1)[:count])
            gram, limit = datafit.hessian(weights, columns), _KNOTS_BETWEEN_CHECKS
        else:
            columns, gram, limit = everything, datafit.gram, 20 * datafit.columns
        alphas, walked = _walk(
            gram, correlations[columns], weights[columns], alpha, lowest, limit, datafit.rows - 1
        )
        if lowest > 0 and len(alphas) > 1 and alphas[-1] == 0:
            # No check relative to α can pass at 0, and nobody asked for it: stop part of the way there.
            walked[-1] += (walked[-2] - walked[-1]) * (lowest / alphas[-2])
            alphas[-1] = lowest
        if screening:
            at_knots = (datafit.y - walked @ datafit.Z[:, columns].T) / datafit.rows @ datafit.Z
        else:
            at_knots = -datafit.gradient(walked)
        bound = alphas[:, None]
        off_bound = np.abs(at_knots[:, columns] - bound * np.sign(walked)) * (walked != 0)
        passed = (off_bound.max(axis=1) <= TOLERANCE / 2 * alphas) & (
            np.maximum(at_knots.max(axis=1), -at_knots.min(axis=1)) <= (1 + TOLERANCE / 2) * alphas
        )
        good = len(alphas) if passed.all() else int(np.argmin(passed))
        if good:
            runs.append((alphas[:good], columns, walked[:good]))
            alpha, correlations, missed = float(alphas[good - 1]), at_knots[good - 1], missed[:0]
            weights = np.zeros(datafit.columns)
            weights[columns] = walked[good - 1]
        if good < len(alphas) and screening and alphas[good] > 0:
            overdue = np.abs(at_knots[good])
            overdue[columns] = 0.0
            late = np.flatnonzero(overdue > alphas[good])
            if late.size:
                missed = np.union1d(missed, late[np.argsort(-overdue[late])[:_SPARE_COLUMNS]])
                continue
        restarts += not screening or good < len(alphas)
        if not good or restarts > _MOST_RESTARTS:
            break
    return runs


class _ActiveSet:
    """The active columns, every column's `slacks`, and the `rates` at which they shrink as α falls.

    A column has three slacks that must stay positive: its weight's size (times G_jj, to make it a
    correlation), α − correlation and α + correlation. Each vector of `basis` is kept in the units of the
    first, beside its product with G.
    """

    def __init__(self, gram: Floats, correlations: Floats, weights: Floats, alpha: float, rank: int) -> None:
        size, active = len(weights), np.flatnonzero(weights)
        self.gram, self.count = gram, len(active)
        self.units = np.sign(weights) / gram.diagonal()  # of a weight, for each unit of its first slack
        self.slacks = np.array(
            [np.abs(weights) * gram.diagonal(), alpha - correlations, alpha + correlations]
        )
        self.rates = np.repeat([[0.0], [1.0], [1.0]], size, axis=1)
        self.basis = np.empty((min(size, rank), 2 * size))
        if active.size:
            inverse = np.linalg.inv(np.linalg.cholesky(gram.take(active, 0).take(active, 1)).T).T
            self.basis[: self.count, :size] = 0.0
            self.basis[: self.count, active] = inverse / self.units[active]
            self.basis[: self.count, size:] = inverse @ gram[active]
            self._turn(inverse @ np.sign(weights[active]) @ self.basis[: self.count])
            # One step of refinement takes out the error that an earlier walk had gathered.
            error = correlations[active] - alpha * np.sign(weights[active])
            self.slacks[:2] += (inverse @ error @ self.basis[: self.count]).reshape(2, size)
            self.slacks[_BELOW] = 2 * alpha - self.slacks[_ABOVE]
            self.slacks[_ABOVE:, active] = np.inf

    def _turn(self, change: Floats) -> None:
        """The last two slacks add up to 2α, so the `change` in the first two rates settles the third."""
        rates = self.rates
        rates.ravel()[: len(change)] -= change
        np.subtract(2.0, rates[_ABOVE], out=rates[_BELOW])

    def remove(self, column: int) -> None:
        """A reflection turns the one basis vector that needs this column into the last, which goes."""
        basis = self.basis[: self.count]
        share = basis[:, column] / math.sqrt(basis[:, column] @ basis[:, column])
        leaving = share @ basis
        self._turn(leaving * (self.rates[_SIZE, column] / leaving[column]))
        mirror = (leaving + math.copysign(1.0, share[-1]) * basis[-1]) / (1 + abs(share[-1]))
        first = int((share != 0).argmax())
        basis[first:-1] -= share[first:-1, None] * mirror
        basis[:, column] = self.rates[_SIZE, column] = self.units[column] = 0.0
        self.count -= 1

    def add(self, column: int, side: int) -> None:
        """Gram–Schmidt: the new column, less its parts along the basis. A dependent one stays out."""
        size, basis = len(self.units), self.basis[: self.count]
        sign, length = 1.0 if side == _ABOVE else -1.0, self.gram.item(column, column)
        entering = basis[:, size + column].dot(basis)
        entering[size:] -= self.gram[column]
        pivot = -entering.item(size + column)
        if pivot > 1e-11 * length and self.count < len(self.basis):
            entering[column] = -sign * length
            entering *= -sign / math.sqrt(pivot)
            self._turn(entering * (self.rates.item(side, column) / math.sqrt(pivot)))
            self.basis[self.count], self.units[column] = entering, sign / length
            self.count += 1


def _walk(
    gram: Floats, correlations: Floats, weights: Floats, alpha: float, lowest: float, limit: int, rank: int
) -> tuple[Floats, Floats]:
    """Up to `limit` knots below the solution `weights` at `alpha`, unchecked. At each, a slack runs out."""
    size = len(weights)
    try:
        active = _ActiveSet(gram, correlations, weights, alpha, rank)
    except np.linalg.LinAlgError:
        return np.empty(0), np.empty((0, size))
    slacks = active.slacks
    alphas: list[float] = []
    knots: list[Floats] = []
    for turn in range(limit + 4 * size):
        if turn % 32 == 31:
            checkpoint()
        np.maximum(slacks, 1e-13 * alpha, out=slacks)
        urgency = active.rates / slacks
        side, column = divmod(int(urgency.argmax()), size)
        speed = urgency.item(side, column)
        last = speed * alpha <= 1 + 1e-9
        step = alpha if last else 1 / speed
        if step > TIE * alpha:
            if alpha <= lowest or len(knots) == limit:
                break
            alpha -= step
            slacks -= step * active.rates
            alphas.append(alpha)
            knots.append(slacks[_SIZE] * active.units)
            if last:
                break
        if side == _SIZE:
            if knots:
                knots[-1][column] = 0.0
            slacks[_ABOVE:, column] = (0, 2 * alpha) if active.units[column] > 0 else (2 * alpha, 0)
            active.remove(column)
        else:
            slacks[_SIZE, column], slacks[_ABOVE, column], slacks[_BELOW, column] = 0.0, np.inf, np.inf
            active.add(column, side)
    walked = np.array(knots).reshape(len(knots), size)
    # A column that ties may be active and yet never move: its weight is exactly zero.
    moved = np.abs(walked) * gram.diagonal() > 1e-12 * np.array([*alphas[:1], *alphas[:-1]])[:, None]
    return np.array(alphas), np.where(moved, walked, 0.0)

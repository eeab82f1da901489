"""The lasso's knots, quickly, from the Gram matrix.

Between knots the weights move in a straight line, along G_A⁻¹·signs for the active columns A. The
walk keeps a basis of those columns that is orthonormal under G, so a column enters or leaves for
one matrix-vector product. It squares the condition number, so every knot is checked, and the
knots that are returned stop short at the first that fails.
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


def lasso_knots(datafit: LeastSquares, lowest: float) -> list[Run]:
    """Checked knots from the largest α down to `lowest` or past it, or as far as they go."""
    correlations = datafit.correlations
    alpha = top = float(np.abs(correlations).max())
    weights = np.zeros(datafit.columns)
    everything = np.arange(datafit.columns)
    runs: list[Run] = [(np.array([alpha]), everything[:0], np.zeros((1, 0)))]
    screening = datafit.wide and datafit.columns > 2 * _SPARE_COLUMNS
    missed = everything[:0]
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
        if not screening or not good or good < len(alphas):
            break
    return runs


def _walk(
    gram: Floats, correlations: Floats, weights: Floats, alpha: float, lowest: float, limit: int, rank: int
) -> tuple[Floats, Floats]:
    """Up to `limit` knots below the solution `weights` at `alpha`, unchecked.

    Three slacks a column must stay positive: its weight's size (times G_jj, to make it a correlation),
    α − correlation and α + correlation. `rate` is how fast each shrinks as α falls. A row of `basis` holds a
    basis vector in the same units as the first slack, then its product with G.
    """
    size = len(correlations)
    diagonal = gram.diagonal()
    units = np.sign(weights) / diagonal
    slack = np.concatenate([np.abs(weights) * diagonal, alpha - correlations, alpha + correlations])
    rate = np.ones(3 * size)
    rate[:size] = 0.0
    basis = np.empty((min(size, rank), 2 * size))
    active = np.flatnonzero(weights)
    count = len(active)
    if count:
        try:
            inverse = _inverse_cholesky(gram.take(active, 0).take(active, 1))
        except np.linalg.LinAlgError:
            return np.empty(0), np.empty((0, size))
        basis[:count, :size] = 0.0
        basis[:count, active] = inverse / units[active]
        np.matmul(inverse, gram[active], out=basis[:count, size:])
        rate[: 2 * size] -= inverse @ np.sign(weights[active]) @ basis[:count]
        slack[size + active] = slack[2 * size + active] = np.inf
    sizes, leading, rising, falling = slack[:size], rate[: 2 * size], rate[size : 2 * size], rate[2 * size :]
    alphas: list[float] = []
    knots: list[Floats] = []
    for turn in range(limit + 4 * size):
        if turn % 32 == 31:
            checkpoint()
        np.subtract(2.0, rising, out=falling)
        np.maximum(slack, 1e-13 * alpha, out=slack)
        urgency = rate / slack
        event = int(urgency.argmax())
        speed = urgency.item(event)
        last = speed * alpha <= 1 + 1e-9
        step = alpha if last else 1 / speed
        kind, column = divmod(event, size)
        if step > TIE * alpha:
            if alpha <= lowest or len(knots) == limit:
                break
            alpha -= step
            slack -= step * rate
            alphas.append(alpha)
            knots.append(sizes * units)
            if last:
                break
        if kind == 0:
            if knots:
                knots[-1][column] = 0.0
            # A reflection turns the one basis vector that needs this column into the last, which goes.
            share = basis[:count, column] / math.sqrt(basis[:count, column] @ basis[:count, column])
            leaving = share @ basis[:count]
            leading -= leaving * (rate[column] / leaving[column])
            count -= 1
            mirror = (leaving + math.copysign(1.0, share[count]) * basis[count]) / (1 + abs(share[count]))
            first = int((share != 0).argmax())
            basis[first:count] -= share[first:count, None] * mirror
            basis[:count, column] = rate[column] = 0.0
            slack[size + column], slack[2 * size + column] = (
                (0, 2 * alpha) if units[column] > 0 else (2 * alpha, 0)
            )
            units[column] = 0.0
            continue
        slack[size + column] = slack[2 * size + column] = np.inf
        if count == len(basis):
            continue
        # Gram–Schmidt: the new column, less its parts along the basis.
        sign, length = 3.0 - 2 * kind, diagonal.item(column)
        entering = basis[count]
        np.dot(basis[:count, size + column], basis[:count], out=entering)
        entering[size:] -= gram[column]
        pivot = -entering.item(size + column)
        if pivot > 1e-11 * length:
            entering[column] = -sign * length
            entering *= -sign / math.sqrt(pivot)
            leading -= entering * (rate.item(event) / math.sqrt(pivot))
            units[column], slack[column] = sign / length, 0.0
            count += 1
    walked = np.array(knots).reshape(len(knots), size)
    # A column that ties may be active and yet never move: its weight is exactly zero.
    moved = np.abs(walked) * diagonal > 1e-12 * np.array([*alphas[:1], *alphas[:-1]])[:, None]
    return np.array(alphas), np.where(moved, walked, 0.0)


def _inverse_cholesky(gram: Floats) -> Floats:
    return np.linalg.inv(np.linalg.cholesky(gram).T).T

"""Local minima under a separable penalty that is concave in each |w|, for a batch of fits at once.

A step stays within one orthant: a weight that would change sign stops at zero, and a zero sets out only if
its gradient beats the penalty's slope there. Newton's step is taken where it helps. Elsewhere the penalty is
replaced by its tangent, which lies above it, so that step always leads downhill (Zou and Li, 2008).
"""

from collections.abc import Iterator

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.batches import batches
from normviz._engine.certify import TOLERANCE
from normviz._engine.cholesky import solve_among
from normviz._engine.datafits.base import Datafit, Expansion, Iterates
from normviz._engine.datafits.response import next_damping
from normviz._engine.penalties import Penalty
from normviz._engine.quadratic import EPSILON

_MOST_ENTERING = 8
# Shares of the penalty's curvature that a step allows for: Newton's takes all, and the tangent none.
_TRUST = (1.0, 0.7, 0.3, 0.0)


def local_minima(datafit: Datafit, penalty: Penalty, alphas: Floats, starts: Floats) -> tuple[Floats, Floats]:
    """The local minimum below each start, and the objective there."""
    fits = np.empty(starts.shape)
    used = min(datafit.columns, int(np.count_nonzero(starts.any(axis=0))) + _MOST_ENTERING)
    for part in batches(
        len(alphas), max(used * (used if datafit.quadratic else datafit.rows), 8 * datafit.columns)
    ):
        fits[part] = _descend(datafit, penalty, alphas[part], starts[part])
    return fits, datafit.value(fits) + penalty.value(fits, alphas)


def best_of(
    datafit: Datafit, penalty: Penalty, alphas: Floats, starts: list[Floats]
) -> tuple[Floats, Floats]:
    """For each α, the lowest minimum below its starts, and its objective. The earliest wins a tie."""
    fits, values = local_minima(datafit, penalty, np.tile(alphas, len(starts)), np.concatenate(starts))
    table = values.reshape(len(starts), -1)
    best = np.argmax(table <= table.min(axis=0) * (1 + 1e-12), axis=0) * len(alphas) + np.arange(len(alphas))
    return fits[best], values[best]


# A wild trial may overflow. It is turned down like any other that is no better.
@np.errstate(all="ignore")
def _descend(datafit: Datafit, penalty: Penalty, alphas: Floats, starts: Floats) -> Floats:
    fits, rows, idle = starts.copy(), np.arange(len(alphas)), np.zeros(len(alphas))
    iterates = datafit.iterates(starts)
    for _ in range(200 + min(datafit.rows, datafit.columns)):
        checkpoint()
        model, fits[rows] = datafit.expand(iterates), iterates.weights
        subgradient = penalty.nearest_subgradient(iterates.weights, alphas[rows], -model.gradient)
        slope = model.gradient + subgradient  # of the objective, along each weight's steepest way down
        at_rest = np.abs(slope).max(axis=1) <= TOLERANCE / 20 * np.abs(subgradient).max(axis=1)
        going = ~(at_rest & model.centred) & (idle < (3 if not iterates.damping.any() else 8))
        if not going.any():
            break
        if not going.all():
            rows, idle, iterates, slope = rows[going], idle[going], iterates.only(going), slope[going]
            model = datafit.expand(iterates)
        idle = np.where(_advance(datafit, penalty, model, iterates, alphas[rows], slope), 0, idle + 1)
    return fits + 0.0


def _advance(
    datafit: Datafit, penalty: Penalty, model: Expansion, iterates: Iterates, alphas: Floats, slope: Floats
) -> Mask:
    """Move `iterates` by the first harmless one of `_steps`. Says which gained more than rounding error."""
    weights, intercepts, damping = (
        iterates.weights.copy(),
        iterates.intercepts.copy(),
        iterates.damping.copy(),
    )
    signs = np.sign(weights) - np.sign(slope) * _entering(np.abs(slope) / datafit.deviations * (weights == 0))
    before = iterates.values + penalty.value(weights, alphas)
    noise = model.value_noise + 64 * EPSILON * before
    waiting, gained = np.ones(len(alphas), dtype=bool), np.zeros(len(alphas), dtype=bool)
    curvature = np.where(weights == 0, 0.0, penalty.curvature(weights, alphas))
    # Where the slope at zero is infinite a weight never comes back, so only the safest step may drop one.
    cautious = np.isinf(penalty.subdifferential(np.zeros(datafit.columns))[1]).any()
    for step, share in _steps(datafit, model, weights, signs, slope, curvature, waiting, bool(cautious)):
        rows = np.flatnonzero(waiting & np.isfinite(step).all(axis=1))
        if not rows.size:
            continue
        moved = weights + step
        moved[moved * signs <= 1e-12 * np.abs(weights)] = 0.0
        shifted = intercepts + model.intercept_step(moved - weights, share)
        trial = datafit.evaluate(moved[rows], shifted[rows], next_damping(damping, share[:, None] >= 1)[rows])
        gain = before[rows] - trial.values - penalty.value(trial.weights, alphas[rows])
        taken = gain >= -noise[rows]
        iterates.put(rows[taken], trial.only(taken))
        waiting[rows[taken]], gained[rows] = False, gain > noise[rows]
        if not waiting.any():
            break
    return gained


def _entering(urgency: Floats) -> Mask:
    """The most urgent few. Many at once would overshoot together, and could outnumber the rows."""
    if (np.count_nonzero(urgency, axis=1) <= _MOST_ENTERING).all():
        return urgency > 0
    return np.asarray(
        urgency > np.partition(urgency, -_MOST_ENTERING, axis=1)[:, -_MOST_ENTERING, None] * (1 - 1e-9)
    )


def _steps(
    datafit: Datafit,
    model: Expansion,
    weights: Floats,
    signs: Floats,
    slope: Floats,
    curvature: Floats,
    waiting: Mask,
    cautious: bool,
) -> Iterator[tuple[Floats, Floats]]:
    """Steps from bold to safe for the fits still `waiting`, each with its share of a whole one.

    A row of NaN is not worth trying.
    """
    free = np.flatnonzero(signs.any(axis=0))
    hessians, used, whole = model.hessian(free), signs[:, free] != 0, np.ones(len(weights))
    # A trace of ridge lets dependent columns through.
    trace = 1e-13 * model.curvature * datafit.deviations[free] ** 2
    for trust in (1.0, 0.0) if cautious else _TRUST:
        rows, step = np.flatnonzero(waiting), np.zeros(weights.shape)
        diagonals = (trace + trust * curvature[:, free])[rows]
        own = hessians if len(hessians) == 1 else hessians[rows]
        step[np.ix_(rows, free)] = solve_among(
            own, diagonals, -slope[:, free][rows], used[rows], not cautious
        )
        share = np.where(weights * step < 0, -weights / step, 1.0).min(axis=1, initial=1.0)
        if cautious and trust:
            # Uphill, or out of the orthant, it is heading for a ridge and not for a minimum.
            yield np.where(((share < 1) | (np.vecdot(step, slope) > 0))[:, None], np.nan, step), whole
        else:
            yield step, whole
            yield np.where(share[:, None] < 1, step * share[:, None], np.nan), share
    for _ in range(20):
        share = share / 4
        yield step * share[:, None], share

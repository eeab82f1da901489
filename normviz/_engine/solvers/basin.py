"""Local minima under Σ|wᵢ|ᵖ with p < 1, for a stack of fits at once.

Every zero is a local minimum along its own axis, so weights only ever leave. Newton's step is taken
where it helps. Elsewhere the penalty is replaced by its tangent, which lies above it, so that step
always leads downhill.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.batches import batches
from normviz._engine.losses import Loss, SquaredLoss
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.certificate import TOLERANCE
from normviz._engine.solvers.stacks import Points, Stack, stack_for


def sink(loss: Loss, p: float, alphas: Floats, starts: Floats) -> tuple[Floats, Floats]:
    """The local minimum below each start, and the objective there."""
    if isinstance(loss, SquaredLoss) and loss.columns == 2:
        starts = _approach(loss, p, alphas, starts)
    fits = np.empty(starts.shape)
    for part in batches(len(alphas), loss.factor_size):
        fits[part] = _sink(loss, p, alphas[part], starts[part])
    return fits, loss.value(fits) + alphas * power_sum(fits, p)


def power_sum(weights: Floats, p: float) -> Floats:
    sizes = np.abs(weights)
    return np.asarray(np.power(sizes, p, out=sizes, where=sizes > 0).sum(axis=-1))


@np.errstate(all="ignore")
def _approach(loss: SquaredLoss, p: float, alphas: Floats, starts: Floats) -> Floats:
    """The same steps written out for two columns, where p is dragged. `_sink` then has only to check them."""
    hessian, weights = loss.gram, starts.T.copy()
    diagonal, cross, moment = hessian.diagonal()[:, None], hessian[0, 1], loss.moment[:, None]
    if cross**2 > (1 - 1e-6) * diagonal.prod():
        return starts
    for _ in range(16):
        used = weights != 0
        stiffness = np.where(used, p * alphas * np.abs(weights) ** (p - 2), 0.0)
        surplus = (moment - hessian @ weights - stiffness * weights) * used
        coupling = cross * used[0] * used[1]
        # Newton's step, and the one under the penalty's tangent.
        curvatures = np.array([diagonal - (1 - p) * stiffness, diagonal + 0 * stiffness])
        determinants = curvatures[:, 0] * curvatures[:, 1] - coupling**2
        bold, safe = (
            weights + (curvatures[:, ::-1] * surplus - coupling * surplus[::-1]) / determinants[:, None]
        )
        sound = (curvatures[0, 0] > 0) & (determinants[0] > 0) & (bold * weights >= 0).all(axis=0)
        before, weights = weights, np.where(sound, bold, safe * (safe * weights > 0))
        if (np.abs(weights - before) <= 1e-7 * np.abs(before)).all():
            break
    return np.where(np.isfinite(weights).all(axis=0), weights, starts.T).T


# A wild trial may overflow. It is turned down like any other that is no better.
@np.errstate(all="ignore")
def _sink(loss: Loss, p: float, alphas: Floats, starts: Floats) -> Floats:
    kind = stack_for(loss)
    fits, rows, idle = starts.copy(), np.arange(len(alphas)), np.zeros(len(alphas))
    points = kind.evaluate(loss, starts.copy(), loss.intercept(starts))
    for _ in range(60 + min(loss.rows, loss.columns)):
        checkpoint()
        stack, weights = kind(loss, points), points.weights
        fits[rows], used = weights, weights != 0
        pull = np.zeros(weights.shape)
        pull[used] = p * np.sign(weights[used]) * np.abs(weights[used]) ** (p - 1)
        pull *= alphas[rows, None]
        missed = (np.abs(stack.force - pull) * used).max(axis=1)
        going = ((missed > TOLERANCE / 20 * np.abs(pull).max(axis=1)) | ~np.asarray(stack.centred)) & (
            idle < 3
        )
        if not going.any():
            break
        if not going.all():
            rows, idle, points, pull = rows[going], idle[going], points.only(going), pull[going]
            stack = kind(loss, points)
        idle = np.where(_advance(stack, points, p, alphas[rows], pull), 0, idle + 1)
    return fits + 0.0


def _advance(stack: Stack[Any], points: Points, p: float, alphas: Floats, pull: Floats) -> Mask:
    """Move `points` by the first harmless one of `_steps`. Says which gained more than rounding error."""
    weights = points.weights.copy()
    before = points.values + alphas * power_sum(weights, p)
    noise = stack.value_noise + 64 * EPSILON * before
    waiting, gained = np.ones(len(alphas), dtype=bool), np.zeros(len(alphas), dtype=bool)
    for step, share in _steps(stack, weights, p, pull):
        rows = np.flatnonzero(waiting & np.isfinite(step).all(axis=1))
        if not rows.size:
            continue
        moved = weights[rows] + step[rows]
        moved[moved * weights[rows] <= 1e-12 * weights[rows] ** 2] = 0.0
        trial = stack.evaluate(stack.loss, moved, (points.intercepts + stack.shift(step, share))[rows])
        gain = before[rows] - trial.values - alphas[rows] * power_sum(moved, p)
        taken = gain >= -noise[rows]
        for whole, part in zip(points, trial, strict=True):
            whole[rows[taken]] = part[taken]
        waiting[rows[taken]], gained[rows] = False, gain > noise[rows]
        if not waiting.any():
            break
    return gained


def _steps(
    stack: Stack[Any], weights: Floats, p: float, pull: Floats
) -> Iterator[tuple[Floats, Floats | float]]:
    """Steps from bold to safe, each with its share of a whole one. A row of NaN is not worth trying."""
    free = np.flatnonzero(weights.any(axis=0))
    used = weights[:, free] != 0
    hessian = stack.hessian(free) * used[:, None] * used[..., None]
    # A trace of ridge lets dependent columns through.
    np.einsum("kii->ki", hessian)[...] += ~used + 1e-14 * stack.curvature * stack.loss.spreads[free] ** 2
    surplus = (stack.force - pull)[:, free] * used

    def solved(system: Floats) -> Floats:
        step = np.zeros(weights.shape)
        try:
            step[:, free] = np.linalg.solve(system, surplus[..., None])[..., 0]
        except np.linalg.LinAlgError:
            step[:] = np.nan
        return step

    bent = hessian.copy()
    np.einsum("kii->ki", bent)[...] -= np.where(used, (1 - p) * pull[:, free] / weights[:, free], 0.0)
    newton = solved(bent)
    # Uphill, or out of the orthant, it is heading for a ridge and not for a minimum.
    astray = (np.vecdot(newton[:, free], surplus) < 0) | ((weights + newton) * weights < 0).any(axis=1)
    yield np.where(astray[:, None], np.nan, newton), 1.0
    step = solved(hessian)
    yield step, 1.0
    share = np.where(weights * step < 0, -weights / step, 1.0).min(axis=1, initial=1.0)
    for _ in range(20):
        yield step * share[:, None], share
        share = share / 4

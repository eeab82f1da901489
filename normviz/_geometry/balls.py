"""The points of a plane that cost no more than a budget, for any penalty, from its values."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats
from normviz._geometry.penalty_slice import PenaltySlice

_ROUNDING = 1e-12
# Extra angles about a point of interest, so that a close look shows a curve there and no polygon.
NEARBY = np.concatenate([-(side := np.geomspace(2e-4, 0.03, 8)), [0], side])

Form = Literal["bounded", "strip", "arms", "axes", "point", "plane"]


@dataclass(frozen=True, eq=False)
class Ball:
    """A "strip" leaves one weight free, and "arms" run out along the axes. The "axes" have no area.

    `points` go round it, closely spaced, and the `outline` is those at which it bends.
    """

    form: Form
    points: Floats
    outline: Floats


NO_BALL = Ball("point", np.empty((0, 2)), np.empty((0, 2)))


def norms(points: Floats, p: float) -> Floats:
    """‖x‖ₚ over the last axis, for 0 < p ≤ ∞. Scaled first, so that no power overflows."""
    largest = np.abs(points).max(axis=-1, keepdims=True)
    scaled = np.divide(points, largest, out=np.zeros(points.shape), where=largest > 0)
    return np.asarray(largest[..., 0] * np.linalg.norm(scaled, ord=p, axis=-1))


def ball_through(term: PenaltySlice, point: Floats, far: float) -> Ball:
    """One that has no end is cut off at `far`."""
    return ball_within(term, float(term.value(point)), far, point)


def ball_within(term: PenaltySlice, budget: float, far: float, focus: Floats | None = None) -> Ball:
    """The outline is finest near `focus`."""
    focus = term.point if focus is None else focus
    form, points = (_by_shares if term.is_sum else _by_rays)(term, budget, far, focus)
    return NO_BALL if form == "point" else Ball(form, points, _bends(points))


def along_rays(
    term: PenaltySlice, directions: Floats, budgets: float | Floats, far: float, origin: Floats | None = None
) -> Floats:
    """From `origin`, the last point along each direction that is within its budget, or else one `far` off."""
    ends = far * directions / np.abs(directions).max(axis=-1, keepdims=True)
    if origin is None and (degree := term.degree):
        costs = term.value(ends)
        shares = np.divide(budgets, costs, out=np.ones(costs.shape), where=costs > budgets)
        return np.asarray(ends * shares[..., None] ** (1 / degree))
    # Bisection on the logarithm of the distance.
    start, logs = 0.0 if origin is None else origin, np.full((*ends.shape[:-1], 1), -64.0)
    for step in 2.0 ** np.arange(5, -45, -1):
        logs[term.value(start + ends * np.exp(logs + step)) <= budgets] += step
    return np.asarray(start + ends * np.where(logs > -64, np.exp(logs), 0.0))


def _by_shares(term: PenaltySlice, budget: float, far: float, focus: Floats) -> tuple[Form, Floats]:
    """Under a sum of two terms, the outline is all the ways to share the budget between them."""
    caps = term.value(far * np.eye(2))
    if caps.sum() <= budget * (1 + _ROUNDING):
        return "plane", _mirrored(far * np.array([[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]))
    least = np.maximum(budget - caps[::-1], 0.0)
    shared = max(budget - least.sum(), 0.0)
    angle = math.atan2(*np.sqrt(np.maximum(term.value(np.diag(focus)) - least, 0.0))[::-1])
    evenly = np.linspace(0, math.pi / 2, 65 if term.penalty.convex else 129)
    angles = np.union1d(evenly, np.clip(angle + NEARBY, 0, math.pi / 2))
    # Both as sines, since cos(π/2) is not exactly 0.
    costs = np.minimum(least + shared * np.sin(np.column_stack([math.pi / 2 - angles, angles])) ** 2, caps)
    axes = np.broadcast_to(np.eye(2), (len(costs), 2, 2))
    # A hair less, so that a term which levels off is left where it first does.
    quarter = along_rays(term, axes, costs * (1 - 4e-15), far).sum(axis=1) * (costs > 0)
    endless, sizes = caps <= budget * (1 + _ROUNDING), quarter.max(axis=0)
    if endless[0]:
        quarter = np.vstack([(far, 0), (far, quarter[0, 1]), quarter])
    if endless[1]:
        quarter = np.vstack([quarter, (quarter[-1, 0], far), (0, far)])
    form: Form = "arms" if caps.all() else "strip"
    if not endless.any():
        form = "bounded" if sizes.any() else "point"
    elif not sizes.any():
        form = "axes"
    return form, _mirrored(quarter)


def _by_rays(term: PenaltySlice, budget: float, far: float, focus: Floats) -> tuple[Form, Floats]:
    """Any other ball is seen whole from its cheapest point."""
    centre, budget = _cheapest(term), budget * (1 + 1e-14)
    start = np.zeros(2) if centre is None else centre
    tips = along_rays(term, np.vstack([np.eye(2), -np.eye(2)]), budget, far, centre)
    widths = np.abs(tips - start).max(axis=0)
    if not widths.all():
        return ("axes" if widths.any() else "point"), tips[[0, 1, 2, 3, 0]]
    # Stretched to the ball's own proportions, the rays meet a box at its corners.
    angle = math.atan2(*((focus - start) / widths)[::-1])
    angles = np.union1d(np.linspace(0, 2 * math.pi, 257), (angle + NEARBY) % (2 * math.pi))
    directions = np.column_stack([np.cos(angles), np.sin(angles)]).round(15) * widths
    forms: tuple[Form, ...] = "bounded", "strip", "plane"
    return forms[np.count_nonzero(widths > 0.999 * far)], along_rays(term, directions, budget, far, centre)


def _cheapest(term: PenaltySlice) -> Floats | None:
    """About where the term is least, by ever finer grids. None where that is the origin."""
    low, high = term.subdifferential(np.zeros(2))
    if not len(term.held) or ((low <= 0) & (high >= 0)).all():
        return None
    best, reach = term.point, 2 * float(np.abs([*term.point, *term.held]).max())
    for _ in range(8):
        # 0 is always tried, so that rays along an axis find the corners on it.
        sides = (np.append(0.0, at + reach * np.linspace(-1, 1, 13)) for at in best)
        trials = np.stack(np.meshgrid(*sides), axis=-1).reshape(-1, 2)
        best, reach = trials[term.value(trials).argmin()], reach / 3
    return np.asarray(best)


def _mirrored(quarter: Floats) -> Floats:
    half = np.vstack([quarter, quarter[-2::-1] * [-1, 1]])
    return np.asarray(np.vstack([half, -half[1:]]) + 0.0)


def _bends(closed: Floats) -> Floats:
    """Without the points along a straight side, which are slow to paint."""
    points = closed[:, 0] + 1j * closed[:, 1]
    points = points[1:][np.abs(np.diff(points)) > _ROUNDING * np.abs(points[1:])]
    sides = np.diff(np.concatenate([points[-1:], points, points[:1]]))
    kept = points[np.abs(np.angle(sides[1:] / sides[:-1])) > 1e-7]
    return np.append(kept, kept[:1]).view(np.float64).reshape(-1, 2)

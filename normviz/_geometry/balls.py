"""Outlines of the penalties' balls in a plane."""

import math
from dataclasses import dataclass
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.penalties import Penalty

_QUARTER_TURN = np.linspace(0, math.pi / 2, 65)
# Slopes in equal ratios follow a star both into its cusps and round its waist.
_CUSP_RAYS = np.array([(1, 0), *((math.exp(-at), math.exp(at)) for at in np.linspace(-4, 4, 97)), (0, 1)])


@dataclass(frozen=True, eq=False)
class Ball:
    """The points of a plane whose penalty is no more than the solution's.

    Only a "region" has an outline. Under L0 the ball is the two "axes" or the whole "plane", and
    any ball may shrink to the origin, a "point".
    """

    form: Literal["region", "point", "axes", "plane"]
    outline: Floats


def norms(points: Floats, p: float) -> Floats:
    """‖x‖ₚ over the last axis, for 0 < p ≤ ∞. Scaled first, so that no power overflows."""
    largest = np.abs(points).max(axis=-1, keepdims=True)
    scaled = np.divide(points, largest, out=np.zeros(points.shape), where=largest > 0)
    return np.asarray(largest[..., 0] * np.linalg.norm(scaled, ord=p, axis=-1))


def unit_outline(p: float) -> Floats:
    """The closed curve ‖x‖ₚ = 1, for 0 < p ≤ ∞, with a vertex on each corner."""
    if p == 1:
        return _mirrored(np.array([[1.0, 0.0], [0.0, 1.0]]))
    if p == math.inf:
        return _mirrored(np.array([[1.0, 0.0], [1.0, 1.0], [0.0, 1.0]]))
    directions = _CUSP_RAYS if p < 1 else _directions()
    return _mirrored(directions / norms(directions, p)[:, None])


def ball_through(penalty: Penalty, weights: Floats, pair: tuple[int, int]) -> Ball:
    """The slice through `weights`, along the columns `pair`, of the ball Ω(w) ≤ Ω(weights)."""
    point, p = weights[list(pair)], penalty.exponent
    # A sum over the weights splits, so the others cancel. A maximum does not: they may set the size.
    largest = float(np.abs(weights if p == math.inf else point).max())
    if largest == 0:
        return Ball("point", np.empty((0, 2)))
    if p == 0:
        return Ball("plane" if point.all() else "axes", np.empty((0, 2)))
    if p is None:
        return Ball("region", outline_for(penalty, float(penalty.value(point))))
    size = largest if p == math.inf else float(norms(point, p))
    return Ball("region", size * unit_outline(p))


def outline_for(penalty: Penalty, budget: float) -> Floats:
    """The closed curve Ω(w) = `budget`, for any penalty but L0."""
    if penalty.exponent is None:
        return _mirrored(onto_ball(penalty, _directions(), budget))
    return np.asarray(onto_ball(penalty, np.array([1.0, 0.0]), budget)[0] * unit_outline(penalty.exponent))


def onto_ball(penalty: Penalty, points: Floats, budget: float) -> Floats:
    """`points`, each moved along its ray from the origin to where Ω is `budget`."""
    if penalty.exponent is not None:
        degree = 1 if penalty.exponent == math.inf else penalty.exponent
        return np.asarray(points * (budget / penalty.value(points)[..., None]) ** (1 / degree))
    if budget == 0:
        return 0 * points
    # Newton's method on log Ω against log distance, which is nearly a straight line.
    for _ in range(30):
        values = penalty.value(points)
        degrees = np.vecdot(penalty.subdifferential(points)[0], points) / values
        points = points * ((budget / values) ** (1 / degrees))[..., None]
        if np.abs(values / budget - 1).max() < 1e-9:
            break
    return points


def _directions() -> Floats:
    sines = np.sin(_QUARTER_TURN)
    return np.column_stack([sines[::-1], sines])  # exactly on the axes at both ends, as cos(π/2) is not


def _mirrored(quarter: Floats) -> Floats:
    half = np.vstack([quarter, quarter[-2::-1] * [-1, 1]])
    return np.vstack([half, -half[1:]])

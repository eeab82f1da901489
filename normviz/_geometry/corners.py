"""Which positions of the unpenalised optimum give an exact zero, for two columns and a quadratic loss."""

import math

import numpy as np

from normviz._base.arrays import Floats
from normviz._geometry.balls import along_rays
from normviz._geometry.penalty_slice import PenaltySlice, for_optima

_DISC_POINTS = 3000


def zero_margins(hessian: Floats, term: PenaltySlice, factors: Floats | None, optima: Floats) -> Floats:
    """For each optimum w*, a number that is negative just when argmin ½(w − w*)ᵀH(w − w*) + αΩ has a zero.

    `factors` are the user's own, without any that the penalty learnt from the data.
    """
    correlations = optima @ hessian
    if not term.is_sum:
        # The two leave together, once the loss falls no faster than the penalty rises along any ray.
        angles = np.linspace(0, math.pi, 90, endpoint=False)
        rays = along_rays(term, np.column_stack([np.cos(angles), np.sin(angles)]), 1.0, 1e30)
        return np.asarray(np.abs(correlations @ rays.T).max(axis=1) - 1)

    each = None if factors is None else np.tile(factors, len(optima))
    penalty, alpha = for_optima(term.penalty.simplest(), optima.ravel(), each), term.alpha

    def slopes(points: Floats) -> Floats:
        return penalty.subdifferential(points.ravel(), alpha)[1].reshape(-1, 2)

    def objective(points: Floats) -> Floats:
        return np.asarray(np.vecdot(points, points @ hessian / 2 - correlations) + term.value(points))

    # With one coefficient at its best alone, the other stays at zero if its corner can cancel the gradient.
    steps = np.tile(1 / hessian.diagonal(), len(optima))
    alone = penalty.prox(correlations.ravel() * steps, alpha, steps).reshape(-1, 2)
    unmet = np.abs(correlations - hessian[0, 1] * alone[:, ::-1]) - slopes(0 * optima)
    if penalty.convex:
        return np.asarray(unmet.min(axis=1))

    # Otherwise that is only a local minimum, and one off the axes may be lower.
    on_axes = np.column_stack([objective(alone * axis) for axis in np.eye(2)])
    inside, inverse = optima, np.linalg.pinv(hessian)
    for _ in range(25):
        moved = optima - slopes(np.where(inside == 0, 1e-200, inside)) @ inverse
        same_side = moved * optima > 0
        stays = same_side[:, 0] & same_side[:, 1]
        inside = np.where(stays[:, None], moved, inside)
    on_axis = on_axes.min(axis=1)
    gain = on_axis - objective(inside) - 1e-12 * np.abs(on_axis) - 1e-300
    escape = np.where(on_axes[:, 0] < on_axes[:, 1], unmet[:, 1], unmet[:, 0])
    # As a slope too, so that the border between two nodes of a map falls where it should.
    rival = np.maximum(gain / (np.hypot(*optima.T) + 1e-100), escape)
    return np.asarray(np.where(stays | (gain > 0) | np.isinf(escape), rival, escape))


def zero_share(hessian: Floats, term: PenaltySlice, factors: Floats | None, radius: float) -> float:
    """The share of a disc about the origin from which an optimum gives a zero."""
    places = np.arange(_DISC_POINTS) + 0.5
    # A sunflower's spiral covers a disc evenly.
    spiral = radius * np.sqrt(places / _DISC_POINTS) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * places)
    optima = np.column_stack([spiral.real, spiral.imag])
    return float((zero_margins(hessian, term, factors, optima) < 0).mean())

"""Which positions of the unpenalised optimum give an exact zero, for two columns and a quadratic loss."""

import math

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.penalties import Penalty

_DISC_POINTS = 3000


def zero_margins(hessian: Floats, penalty: Penalty, alpha: float, optima: Floats) -> Floats:
    """For each optimum w*, a number that is negative just when argmin ½(w − w*)ᵀH(w − w*) + αΩ has a zero."""
    forces, curvatures = optima @ hessian, hessian.diagonal()
    alone = np.stack(
        [penalty.prox(forces[:, [i]] / curvatures[i], alpha / curvatures[i])[:, 0] for i in (0, 1)], axis=1
    )
    if penalty.convex:
        # With one coefficient at its best alone, the other stays at zero if its corner can bear the force.
        corner = penalty.subdifferential(np.zeros(1))[1][0]
        return np.asarray(np.minimum(*np.abs(forces - hessian[0, 1] * alone[:, ::-1]).T) - alpha * corner)
    on_axis = (alone * (curvatures * alone / 2 - forces) + alpha * penalty.value(alone[..., None])).min(
        axis=1
    )
    inside, inverse = optima, np.linalg.pinv(hessian)
    for _ in range(25 if penalty.exponent else 0):
        slopes = penalty.subdifferential(np.where(inside == 0, 1e-300, inside))[0]
        moved = optima - alpha * slopes @ inverse
        same_side = moved * optima > 0
        inside = np.where(same_side[:, :1] & same_side[:, 1:], moved, inside)
    off_axis = np.vecdot(inside, inside @ hessian / 2 - forces) + alpha * penalty.value(inside)
    return np.asarray(on_axis - off_axis - 1e-12 * np.abs(on_axis) - 1e-300)


def zero_share(hessian: Floats, penalty: Penalty, alpha: float, radius: float) -> float:
    """The share of a disc about the origin from which an optimum gives a zero."""
    places = np.arange(_DISC_POINTS) + 0.5
    # A sunflower's spiral covers a disc evenly.
    spiral = radius * np.sqrt(places / _DISC_POINTS) * np.exp(1j * math.pi * (3 - math.sqrt(5)) * places)
    return float(
        (zero_margins(hessian, penalty, alpha, np.column_stack([spiral.real, spiral.imag])) < 0).mean()
    )

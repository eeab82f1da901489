"""The check that a fit solves a convex problem: the loss's force and the penalty's pull must cancel."""

from typing import TYPE_CHECKING

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._engine.losses import Loss

if TYPE_CHECKING:
    from normviz._engine.penalties.base import Penalty

TOLERANCE = 1e-8


def excess(penalty: "Penalty", alphas: Floats, weights: Floats, forces: Floats) -> Floats:
    """By how much each entry of −∇L misses α·∂Ω, beyond TOLERANCE times the penalty's largest pull."""
    pulls = penalty.pull(alphas[:, None], weights, forces)
    return np.asarray(np.abs(forces - pulls) - TOLERANCE * np.abs(pulls).max(axis=1, keepdims=True))


def balanced(loss: Loss, penalty: "Penalty", alphas: Floats, weights: Floats) -> Mask:
    """The strict test, which a shortcut through ZᵀZ must pass."""
    return np.asarray((excess(penalty, alphas, weights, loss.force(weights)) <= 0).all(axis=1))


def certified(loss: Loss, penalty: "Penalty", alphas: Floats, weights: Floats) -> Mask:
    """The same, allowing for the rounding error in ∇L, which outweighs the pull when α is tiny."""
    missed = excess(penalty, alphas, weights, loss.force(weights))
    passed = np.asarray((missed <= 0).all(axis=1))
    if not passed.all():
        doubtful = ~passed
        passed[doubtful] = (missed[doubtful] <= loss.rounding(weights[doubtful])).all(axis=1)
    return passed

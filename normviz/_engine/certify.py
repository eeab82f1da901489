"""What may be claimed of a fit. Nothing else calls one "global"."""

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._engine.datafits.base import Datafit
from normviz._engine.penalties import Penalty
from normviz._engine.solution import Optimality

TOLERANCE = 1e-8
GAP_TOLERANCE = 1e-5


def excess(penalty: Penalty, alphas: Floats, weights: Floats, gradients: Floats) -> Floats:
    """By how much each entry of −∇L misses the subdifferential, beyond a share of the largest subgradient."""
    subgradients = penalty.nearest_subgradient(weights, alphas, -gradients)
    share = TOLERANCE if penalty.convex else 100 * TOLERANCE
    allowed = share * np.abs(subgradients).max(axis=1, keepdims=True)
    return np.asarray(np.abs(gradients + subgradients) - allowed)


def stationary(datafit: Datafit, penalty: Penalty, alphas: Floats, weights: Floats) -> Mask:
    """The KKT conditions, allowing for ∇L's rounding error, which outweighs the penalty when α is tiny."""
    if not datafit.columns:
        return np.ones(len(alphas), dtype=bool)
    missed = excess(penalty, alphas, weights, datafit.gradient(weights))
    if not penalty.convex:  # it may have no slope at all to measure by
        missed -= 1e-12 * np.sqrt(datafit.variance) * datafit.deviations
    passed = np.asarray((missed <= 0).all(axis=1))
    if not passed.all():
        doubtful = ~passed
        passed[doubtful] = (missed[doubtful] <= datafit.rounding(weights[doubtful])).all(axis=1)
    return passed


def optimality(
    datafit: Datafit, penalty: Penalty, alphas: Floats, weights: Floats, exhaustive: Mask | None = None
) -> list[Optimality]:
    """A stationary point is global if the objective is convex, or if an `exhaustive` search found it."""
    proved = penalty.convex | (alphas == 0) if exhaustive is None else exhaustive
    return [
        "unconverged" if not at_rest else "global" if is_proved else "local"
        for at_rest, is_proved in zip(stationary(datafit, penalty, alphas, weights), proved, strict=True)
    ]


def optimality_by_gap(objective: float, gap: float, rounding: float) -> Optimality:
    """Of a convex objective that cannot be negative, and is at most `gap` above its least."""
    gap = min(gap, objective)
    return "global" if gap <= GAP_TOLERANCE * (objective - gap) + rounding else "unconverged"

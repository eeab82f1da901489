"""The duality gap of ½‖M(Kx − b)‖² + αΣᵢ‖(Lx)ᵢ‖.

Take any u that is 0 off the mask, and any field p with Ku + Lᵀp = 0 and every ‖pᵢ‖ ≤ α. With r = M(Kx − b),
the objective at x is above its least by at most

    ½‖r − u‖² + αΣᵢ‖(Lx)ᵢ‖ − ⟨p, Lx⟩.
"""

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._engine.inverse.operators import Operator, dot, from_cosines, lengths, reciprocal, to_cosines
from normviz._engine.inverse.problem import InverseProblem


def gap_at(
    problem: InverseProblem, operator: Operator, alpha: float, x: Floats, u: Floats, p: Floats
) -> float:
    """For any u and p. They are first made to meet the equation, and then scaled to meet the bound."""
    roughness, u = operator.spectrum(problem.shape), problem.masked(u)
    if not roughness.flat[0]:
        u = problem.centred(u)
    missed = problem.spectrum * to_cosines(u) + to_cosines(operator.transposed(p))
    p = p - operator(from_cosines(missed * reciprocal(roughness)))
    with np.errstate(over="ignore"):
        share = 1 / max(float(lengths(p / alpha).max()), 1.0)
    apart, field = problem.residuals(x) - share * u, operator(x)
    return dot(apart, apart) / 2 + alpha * float(lengths(field).sum()) - share * dot(p, field)


def nearly_feasible(
    problem: InverseProblem, operator: Operator, alpha: float, u: Floats, p: Floats, weight: float, steps: int
) -> tuple[Floats, Floats]:
    """Project in turn on the equation and on the bounds, with momentum. p gives way `weight` times as much.

    Scaling alone makes all of p pay for its one worst entry, which takes twice the steps to come right.
    """
    spectrum, mask = problem.spectrum, problem.mask
    inverse = reciprocal(spectrum**2 + weight * operator.spectrum(problem.shape))
    parts, ahead, last_parts, last = to_cosines(u), p, to_cosines(u), p
    for step in range(steps):
        checkpoint()
        missed = (spectrum * parts + to_cosines(operator.transposed(ahead))) * inverse
        p = ahead - operator(from_cosines(weight * missed))
        met = parts - spectrum * missed
        ahead = p * (alpha / np.maximum(lengths(p), alpha))
        momentum = step / (step + 3)
        ahead, last = ahead + momentum * (ahead - last), ahead
        if mask is not None:
            parts = to_cosines(mask * from_cosines(met))
            parts, last_parts = parts + momentum * (parts - last_parts), parts
    return from_cosines(met), p

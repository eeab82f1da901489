"""One restoration: certified, or as a draft."""

import math
from dataclasses import dataclass, replace
from weakref import WeakValueDictionary

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._base.progress import publish
from normviz._engine.certify import GAP_TOLERANCE, optimality_by_gap
from normviz._engine.inverse.admm import Admm
from normviz._engine.inverse.linear import ConjugateGradients, Landweber
from normviz._engine.inverse.operators import dot
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import Regulariser, SumOfLengths, Tikhonov
from normviz._engine.inverse.solver import SMALL, Solver
from normviz._engine.solution import Optimality

_DRAFT_SAMPLES = 12 * 256**2  # the steps of a draft, times the samples
_MOST_SAMPLES = 6000 * 256**2


@dataclass(frozen=True, eq=False)
class Restored:
    alpha: float
    x: Floats
    misfit: float
    penalty: float  # Ω(x)
    objective: float
    optimality: Optimality | None  # None for a draft, and where nothing is minimised


_in_use: WeakValueDictionary[tuple[InverseProblem, Regulariser, float], Restored] = WeakValueDictionary()


def solver_for(problem: InverseProblem, regulariser: Regulariser, alpha: float) -> Solver:
    """The one table that asks which regulariser it has."""
    if alpha == 0:
        return ConjugateGradients(problem, Tikhonov(), alpha)
    if isinstance(regulariser, SumOfLengths):
        return Admm(problem, regulariser, alpha)
    return (Landweber if regulariser.counts_steps else ConjugateGradients)(problem, regulariser, alpha)


def measured(problem: InverseProblem, regulariser: Regulariser, alpha: float, x: Floats) -> Restored:
    residuals = problem.residuals(x)
    misfit, penalty = dot(residuals, residuals) / 2, regulariser.value(x)
    objective = misfit + alpha * penalty if regulariser.is_penalty else misfit
    return Restored(alpha, read_only(x), misfit, penalty, objective, None)


def drafted(problem: InverseProblem, regulariser: Regulariser, alpha: float) -> Restored:
    """What there is time for in one frame of a drag, unless the answer is at hand."""
    if (known := _in_use.get((problem, regulariser, alpha))) is not None:
        return known
    solver = solver_for(problem, regulariser, alpha)
    steps = _DRAFT_SAMPLES // problem.data.size // (1 if problem.mask is None else 2)
    solver.advance(min(max(steps, 3), 100))
    return measured(problem, regulariser, alpha, solver.estimate())


def restored(problem: InverseProblem, regulariser: Regulariser, alpha: float) -> Restored:
    found = _in_use[problem, regulariser, alpha] = _certified(problem, regulariser, alpha)
    return found


def _certified(problem: InverseProblem, regulariser: Regulariser, alpha: float) -> Restored:
    """Steps until the gap certifies it, and publishes the way there. A small problem is taken further."""
    solver, size = solver_for(problem, regulariser, alpha), problem.data.size
    steps, most = 0, max(_MOST_SAMPLES // max(size, SMALL), 3000)
    published = math.inf
    while True:
        solver.advance(block := max(50, steps // 6))
        steps += block
        found = measured(problem, regulariser, alpha, solver.estimate())
        is_last = solver.is_finished or steps >= most
        if not is_last and found.objective < (1 - 1e-4) * published:  # any less would not be seen
            published = found.objective
            publish(found)
        wanted = GAP_TOLERANCE * (1e-3 if size <= SMALL and steps < 2000 else 1) * found.objective
        # What rounding alone leaves of a misfit that should be 0.
        rounding = (100 * np.finfo(float).eps * problem.gain) ** 2 * dot(found.x, found.x)
        if (gap := solver.gap(found.x, math.inf if is_last else wanted)) is None:
            if solver.is_finished:
                return found
        elif is_last or min(gap, found.objective) <= 0.999 * wanted + rounding:
            return replace(found, optimality=optimality_by_gap(found.objective, gap, rounding))

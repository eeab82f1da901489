"""The fit at α = 0, where there is one."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import read_only
from normviz._engine.certify import optimality
from normviz._engine.penalties import Ridge
from normviz._engine.problem import Problem
from normviz._engine.separation import Separation, separation
from normviz._engine.solution import Solution
from normviz._engine.solvers.optimum import optimum


@dataclass(frozen=True)
class Unpenalised:
    """`solution` is None where no minimiser exists, and the one of least norm where there are many.

    A constant column has weight 0 by definition, so it does not count against `unique`.
    """

    solution: Solution | None
    unique: bool
    separation: Separation | None = None  # why there is no solution


def unpenalised(problem: Problem) -> Unpenalised:
    best = optimum(problem.datafit)
    if best is None:
        return Unpenalised(None, unique=False, separation=separation(problem))
    weights = read_only(problem.widened(best.weights))
    loss = problem.loss_at(weights)
    (verdict,) = optimality(problem.datafit, Ridge(), np.zeros(1), best.weights[None])
    solution = Solution(0.0, weights, problem.intercept_at(weights), loss, 0.0, loss, verdict)
    return Unpenalised(solution, best.unique)

"""The fit at α = 0, where there is one."""

from dataclasses import dataclass

from normviz._base.arrays import read_only
from normviz._engine.problem import Problem
from normviz._engine.separation import Separation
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
    best = optimum(problem.surface)
    if best is None:
        return Unpenalised(None, unique=False, separation=problem.separation)
    weights = read_only(problem.widened(best.weights))
    loss = problem.loss_at(weights)
    solution = Solution(0.0, weights, problem.intercept_at(weights), loss, 0.0, loss, best.optimality)
    return Unpenalised(solution, best.unique)

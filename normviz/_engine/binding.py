"""Telling a penalty about the columns of a problem."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.penalties import Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._engine.quadratic import root_of
from normviz._engine.solvers.choice import solver_for
from normviz._engine.solvers.optimum import optimum


def bound(penalty: Penalty, problem: Problem) -> Penalty:
    """Whatever it was bound to before is forgotten."""
    return penalty.bound_to(_Columns(problem, problem.penalty_factor, problem.groups, problem.standardize))


@dataclass(frozen=True)
class _Columns:
    problem: Problem
    factors: Floats | None
    groups: Indices | None
    standardised: bool

    def name(self, column: int) -> str:
        return self.problem.names.column(column)

    def root(self, columns: Indices) -> Floats:
        problem, live = self.problem, ~self.problem.constant[columns]
        if not live.any():
            return np.zeros((1, len(columns)))
        means = problem.relative_means[np.searchsorted(problem.varying, columns[live])]
        factor = root_of(problem.Z[:, columns[live]][problem.counted], problem.response.shares, means).factor
        root = np.zeros((len(factor), len(columns)))
        root[:, live] = factor
        return root

    def pilot(self) -> Floats:
        datafit = self.problem.datafit
        best = None if datafit.wide else optimum(datafit)
        if best is not None and best.unique:
            return self.problem.widened(best.weights)
        return self.problem.widened(solver_for(datafit, Ridge()).solve(np.ones(1))[0])

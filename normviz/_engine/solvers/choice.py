"""The one table of which solver takes which problem. A penalty that it does not name gets a general one."""

import numpy as np

from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.least_squares import LeastSquares
from normviz._engine.penalties import L0, ElasticNet, Lasso, LInf, Lp, Penalty, Ridge
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.active_set import Cube, Diamond
from normviz._engine.solvers.base import Flat, Solver
from normviz._engine.solvers.branches import Branches
from normviz._engine.solvers.exact.piecewise import Piecewise
from normviz._engine.solvers.exact.ridge import Spectral
from normviz._engine.solvers.exact.subsets.solver import BestSubset
from normviz._engine.solvers.newton import Newton
from normviz._engine.solvers.pathwise import Pathwise
from normviz._engine.solvers.proximal_newton import Pivoting, ProximalNewton


def solver_for(datafit: Datafit, penalty: Penalty) -> Solver:
    """`penalty` is in its standard form."""
    if (np.abs(datafit.correlations) <= 4 * EPSILON * np.sqrt(datafit.variance) * datafit.deviations).all():
        return Flat(datafit, penalty, by_size=isinstance(penalty, L0))
    match datafit, penalty:
        case LeastSquares(), Ridge():
            return Spectral(datafit, penalty)
        case LeastSquares(), Lasso():
            return Piecewise(datafit, penalty, Diamond())
        case LeastSquares(), LInf():
            return Piecewise(datafit, penalty, Cube())
        case _, Lasso():
            return Pivoting(datafit, penalty, 1.0)
        case _, ElasticNet(l1_ratio=ratio):
            return Pivoting(datafit, penalty, ratio)
        case _, LInf():
            return ProximalNewton(datafit, penalty, Cube())
        case _, L0():
            return BestSubset(datafit, penalty)
        case _, Lp(convex=False, p=p):
            return Branches(datafit, penalty, p, solver_for(datafit, Lasso()))
        case _ if penalty.convex:
            return Newton(datafit, penalty)
        case _:
            return Pathwise(datafit, penalty, Newton(datafit, Lasso(factors=penalty.factors)))

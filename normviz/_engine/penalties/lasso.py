"""‖w‖₁."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses import Loss, SquaredLoss
from normviz._engine.penalties.base import Penalty
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.face_newton import DiamondNewton
from normviz._engine.solvers.faces import Diamond
from normviz._engine.solvers.piecewise import Piecewise


@dataclass(frozen=True)
class Lasso(Penalty):
    id = "lasso"
    formula = r"\|w\|_1"
    exponent = 1.0

    @classmethod
    def title(cls) -> str:
        return tr("Lasso (L1)")

    def value(self, weights: Floats) -> Floats:
        return np.asarray(np.abs(weights).sum(axis=-1))

    def prox(self, z: Floats, step: float) -> Floats:
        return z - np.clip(z, -step, step)

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        return 2.0 * (weights > 0) - 1, 1 - 2.0 * (weights < 0)

    def silencing_alpha(self, force: Floats, size: float) -> float:
        return float(np.abs(force).max())

    def _solver(self, loss: Loss) -> Solver:
        if isinstance(loss, SquaredLoss):
            return Piecewise(loss, self, Diamond())
        return DiamondNewton(loss, self, 1.0)

"""½‖w‖₂²."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses import Loss, SquaredLoss
from normviz._engine.penalties.base import Penalty
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.freedom import shrunken_freedom
from normviz._engine.solvers.power_newton import PowerNewton
from normviz._engine.solvers.spectral import Spectral


@dataclass(frozen=True)
class Ridge(Penalty):
    id = "ridge"
    formula = r"\frac{1}{2}\|w\|_2^2"
    exponent = 2.0

    @classmethod
    def title(cls) -> str:
        return tr("Ridge (L2)")

    def value(self, weights: Floats) -> Floats:
        return np.asarray(np.square(weights).sum(axis=-1) / 2)

    def prox(self, z: Floats, step: float) -> Floats:
        return z / (1 + step)

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        return weights, weights

    def silencing_alpha(self, force: Floats, size: float) -> float:
        return float(np.abs(force).max() / size)

    def degrees_of_freedom(self, loss: Loss, alphas: Floats, weights: Floats) -> Floats:
        return shrunken_freedom(loss, weights, np.broadcast_to(alphas[:, None], weights.shape))

    def _solver(self, loss: Loss) -> Solver:
        return Spectral(loss, self) if isinstance(loss, SquaredLoss) else PowerNewton(loss, self)

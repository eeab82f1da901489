"""The number of non-zero weights."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses import Loss
from normviz._engine.penalties.base import Penalty
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.subsets.solver import BestSubset


@dataclass(frozen=True)
class L0(Penalty):
    id = "l0"
    formula = r"\|w\|_0"
    exponent = 0.0

    @classmethod
    def title(cls) -> str:
        return tr("Best subset (L0)")

    def value(self, weights: Floats) -> Floats:
        return np.asarray(np.count_nonzero(weights, axis=-1), dtype=np.float64)

    def prox(self, z: Floats, step: float) -> Floats:
        return np.where(np.abs(z) > np.sqrt(2 * step), z, 0.0)

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        return np.where(weights == 0, -np.inf, 0.0), np.where(weights == 0, np.inf, 0.0)

    def silencing_alpha(self, force: Floats, size: float) -> float:
        return float(np.abs(force).max() * size)

    def _solver(self, loss: Loss) -> Solver:
        return BestSubset(loss, self)

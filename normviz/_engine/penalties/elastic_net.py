"""r‖w‖₁ + (1 − r)/2·‖w‖₂²."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_number
from normviz._engine.losses import Loss
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.ridge import Ridge
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.face_newton import DiamondNewton
from normviz._engine.solvers.freedom import shrunken_freedom


@dataclass(frozen=True)
class ElasticNet(Penalty):
    id = "elastic-net"
    formula = r"r\|w\|_1+\frac{1-r}{2}\|w\|_2^2"

    l1_ratio: float = 0.5

    def __post_init__(self) -> None:
        if not 0 <= as_number(self.l1_ratio, "l1_ratio") <= 1:
            raise NormvizError(
                tr("l1_ratio must be from 0 to 1, but it is {value}.").format(value=self.l1_ratio)
            )
        object.__setattr__(self, "l1_ratio", float(self.l1_ratio))

    @classmethod
    def title(cls) -> str:
        return tr("Elastic net")

    @property
    def exponent(self) -> float | None:
        return {0.0: 2.0, 1.0: 1.0}.get(self.l1_ratio)

    def value(self, weights: Floats) -> Floats:
        return self.l1_ratio * Lasso().value(weights) + (1 - self.l1_ratio) * Ridge().value(weights)

    def prox(self, z: Floats, step: float) -> Floats:
        return Ridge().prox(Lasso().prox(z, step * self.l1_ratio), step * (1 - self.l1_ratio))

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        low, high = Lasso().subgradient(weights)
        smooth = (1 - self.l1_ratio) * weights
        return self.l1_ratio * low + smooth, self.l1_ratio * high + smooth

    def silencing_alpha(self, force: Floats, size: float) -> float:
        # With only a trace of L1 the weights are practically zero long before they are exactly so.
        return float(np.abs(force).max() / max(self.l1_ratio, min(size / 100, 1e-3)))

    def degrees_of_freedom(self, loss: Loss, alphas: Floats, weights: Floats) -> Floats:
        stiffness = np.where(weights == 0, np.inf, (1 - self.l1_ratio) * alphas[:, None])
        return shrunken_freedom(loss, weights, stiffness)

    def _solver(self, loss: Loss) -> Solver:
        if self.exponent is None:
            return DiamondNewton(loss, self, self.l1_ratio)
        return (Lasso() if self.exponent == 1 else Ridge()).solver(loss)

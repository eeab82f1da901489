"""r‖w‖₁ + (1 − r)/2·‖w‖₂²."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.parameters import Parameter
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.ridge import Ridge
from normviz._engine.penalties.separable import Separable, soft_threshold


@dataclass(frozen=True)
class ElasticNet(Separable):
    id = "elastic-net"
    formula = r"r\|w\|_1+\frac{1-r}{2}\|w\|_2^2"

    l1_ratio: float = Parameter("r", lambda: tr("the share of L1"), 0, 1).field(0.5)

    @classmethod
    def title(cls) -> str:
        return tr("Elastic net")

    @property
    def sparse(self) -> bool:
        return self.l1_ratio > 0

    @property
    def exponent(self) -> float | None:
        return {0.0: 2.0, 1.0: 1.0}.get(self.l1_ratio)

    degree = exponent

    @property
    def l1_share(self) -> float:
        return self.l1_ratio

    def term(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * size * (self.l1_ratio + (1 - self.l1_ratio) / 2 * size)

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * (self.l1_ratio + (1 - self.l1_ratio) * size)

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * (1 - self.l1_ratio)

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        return soft_threshold(size, step * alpha * self.l1_ratio) / (1 + step * alpha * (1 - self.l1_ratio))

    def alpha_max(self, correlations: Floats, size: float) -> float:
        # With only a trace of L1 the weights are practically zero long before they are exactly so.
        return float((np.abs(correlations) / self._factors).max() / max(self.l1_ratio, min(size / 100, 1e-3)))

    def simplest(self) -> Penalty:
        return self if self.exponent is None else (Lasso if self.sparse else Ridge)(factors=self.factors)

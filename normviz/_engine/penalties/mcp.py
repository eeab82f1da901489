"""The minimax concave penalty: the lasso's slope α at 0, falling evenly to none at |w| = γα (Zhang, 2010)."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.parameters import Parameter
from normviz._engine.penalties.separable import Separable


@dataclass(frozen=True)
class MCP(Separable):
    id = "mcp"
    formula = r"\sum_j \int_0^{|w_j|} (\alpha - t/\gamma)_+ \, dt"
    convex = False
    proportional = False
    sparse = True

    gamma: float = Parameter("γ", lambda: tr("weights past γα are not shrunk"), 1).field(3.0)

    @classmethod
    def title(cls) -> str:
        return tr("MCP")

    def term(self, size: Floats, alpha: Floats) -> Floats:
        capped = np.minimum(size, self.gamma * alpha)
        return capped * (alpha - capped / (2 * self.gamma))

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return np.maximum(alpha - size / self.gamma, 0.0)

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return (size < self.gamma * alpha) / -self.gamma

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        """Firm thresholding. From a step of γ on there is no middle piece, and it is hard."""
        firm = np.clip((size - step * alpha) / np.maximum(1 - step / self.gamma, 1e-16), 0.0, size)
        return np.where(step < self.gamma, firm, size * (size > alpha * np.sqrt(step * self.gamma)))

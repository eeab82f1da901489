"""The smoothly clipped absolute deviation (Fan and Li, 2001).

It is the lasso up to |w| = α. Then its slope falls evenly, to none at γα.
"""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.parameters import Parameter
from normviz._engine.penalties.separable import Separable


@dataclass(frozen=True)
class SCAD(Separable):
    id = "scad"
    formula = r"\sum_j \int_0^{|w_j|} \min(\alpha, \frac{(\gamma\alpha - t)_+}{\gamma - 1}) \, dt"
    convex = False
    proportional = False
    sparse = True

    gamma: float = Parameter("γ", lambda: tr("weights past γα are not shrunk"), 2).field(3.7)

    @classmethod
    def title(cls) -> str:
        return tr("SCAD")

    def term(self, size: Floats, alpha: Floats) -> Floats:
        capped = np.minimum(size, self.gamma * alpha)
        return np.asarray(alpha * capped - np.maximum(capped - alpha, 0.0) ** 2 / (2 * (self.gamma - 1)))

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return np.minimum(alpha, np.maximum(self.gamma * alpha - size, 0.0) / (self.gamma - 1))

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return ((alpha < size) & (size < self.gamma * alpha)) / (1 - self.gamma)

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        """The best of the three pieces' own minima. A concave middle piece has its at an end."""
        end, room = self.gamma * alpha, np.maximum(self.gamma - 1 - step, 1e-16)
        lasso = np.clip(size - step * alpha, 0.0, alpha)
        middle = np.clip(((self.gamma - 1) * size - step * end) / room, alpha, end)
        minima = np.stack(np.broadcast_arrays(lasso, middle, np.maximum(size, end)))
        costs = (minima - size) ** 2 / 2 + step * self.term(minima, alpha)
        return np.asarray(np.take_along_axis(minima, costs.argmin(axis=0)[None], axis=0)[0])

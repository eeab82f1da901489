"""The number of non-zero weights."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.penalties.separable import Separable


@dataclass(frozen=True)
class L0(Separable):
    id = "l0"
    formula = r"\|w\|_0"
    convex = False
    degree = exponent = 0.0

    @classmethod
    def title(cls) -> str:
        return tr("Best subset (L0)")

    def term(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * (size > 0)

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return np.where((size == 0) & (alpha > 0), np.inf, 0.0)

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return 0 * alpha

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        return np.where(size > np.sqrt(2 * step * alpha), size, 0.0)

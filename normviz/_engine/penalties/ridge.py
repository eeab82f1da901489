"""½‖w‖₂²."""

from dataclasses import dataclass

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.penalties.separable import Separable


@dataclass(frozen=True)
class Ridge(Separable):
    id = "ridge"
    formula = r"\frac{1}{2}\|w\|_2^2"
    sparse = False
    degree = exponent = 2.0

    @classmethod
    def title(cls) -> str:
        return tr("Ridge (L2)")

    def term(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * size**2 / 2

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * size

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return alpha

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        return size / (1 + step * alpha)

"""‖w‖₁."""

from dataclasses import dataclass

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.penalties.separable import Separable, soft_threshold


@dataclass(frozen=True)
class Lasso(Separable):
    id = "lasso"
    formula = r"\|w\|_1"
    sparse = True
    degree = exponent = 1.0

    @classmethod
    def title(cls) -> str:
        return tr("Lasso (L1)")

    def term(self, size: Floats, alpha: Floats) -> Floats:
        return alpha * size

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return alpha

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return 0 * alpha

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        return soft_threshold(size, step * alpha)

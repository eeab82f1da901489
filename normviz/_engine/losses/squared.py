"""(y − η)²/2."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses.base import Loss


@dataclass(frozen=True)
class Squared(Loss):
    id = "squared"
    formula = r"\frac{1}{2n} \| y - b - Zw \|_2^2"
    row_formula = r"(y_i - \eta_i)^2 / 2"
    quadratic = True
    greatest_curvature = 1.0

    @classmethod
    def title(cls) -> str:
        return tr("squared")

    @classmethod
    def error_title(cls) -> str:
        return tr("mean squared error")

    def value(self, y: Floats, eta: Floats) -> Floats:
        return (y - eta) ** 2 / 2

    def residuals(self, y: Floats, eta: Floats) -> Floats:
        return y - eta

    def curvatures(self, y: Floats, eta: Floats, residuals: Floats, damping: float | Floats) -> Floats:
        return np.ones(residuals.shape)

    def error(self, y: Floats, eta: Floats) -> Floats:
        return (y - eta) ** 2

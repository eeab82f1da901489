"""exp(η) − yη: the negative log-likelihood of counts with mean exp(η)."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import number, tr
from normviz._engine.losses.base import Loss
from normviz._engine.names import Names


@dataclass(frozen=True)
class Poisson(Loss):
    id = "poisson"
    formula = r"\frac{1}{n} \sum\nolimits_i (e^{b + z_i w} - y_i (b + z_i w))"
    row_formula = r"(e^{\eta_i} - y_i \eta_i)"
    identity_link = False
    likelihood = True
    ratio = "rate_ratio"

    @classmethod
    def title(cls) -> str:
        return tr("Poisson")

    @classmethod
    def error_title(cls) -> str:
        return tr("Poisson loss")

    @classmethod
    def ratio_title(cls) -> str:
        return tr("rate ratio")

    def value(self, y: Floats, eta: Floats) -> Floats:
        return np.asarray(np.maximum(self.mean(eta) - y * eta - self.least(y), 0.0))

    def least(self, y: Floats) -> Floats:
        return np.asarray(y * (1 - np.log(np.where(y > 0, y, 1.0))))

    def residuals(self, y: Floats, eta: Floats) -> Floats:
        return y - self.mean(eta)

    def curvatures(self, y: Floats, eta: Floats, residuals: Floats, damping: float | Floats) -> Floats:
        return np.maximum(y - residuals, 1e-13 * y + 1e-300)

    def mean(self, eta: Floats) -> Floats:
        return np.exp(np.minimum(eta, 320.0))  # whose square is still a float

    def link(self, mean: float) -> float:
        return math.log(mean)

    def recession(self, y: Floats) -> Floats:
        return np.where(y == 0, -1.0, 0.0)

    def target(self, y: NDArray[Any], counts: Floats, names: Names) -> tuple[Floats, tuple[object, ...]]:
        target = super().target(y, counts, names)[0]
        if (negative := np.flatnonzero(target < 0)).size:
            message = tr(
                "Poisson loss needs counts, which cannot be negative, but the target is {value} in {row}."
            )
            row = int(negative[0])
            raise NormvizError(message.format(value=number(target[row], 6), row=names.row(row)))
        if not target[counts > 0].any():
            raise NormvizError(tr("Every count is 0, so Poisson loss has no minimiser."))
        return target, ()

"""r²/2 up to |r| = δ, then δ|r| − δ²/2, with r = y − η. No row's slope is more than δ."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses.base import Loss
from normviz._engine.parameters import Parameter


@dataclass(frozen=True)
class Huber(Loss):
    id = "huber"
    formula = r"\frac{1}{n} \sum\nolimits_i \mathrm{huber}_\delta (y_i - b - z_i w)"
    row_formula = r"\mathrm{huber}_\delta (y_i - \eta_i)"
    strictly_convex = False
    greatest_curvature = 1.0

    delta: float = Parameter(
        "δ", lambda: tr("the residual, in the target’s units, past which the loss is straight"), 0
    ).field(None)

    @classmethod
    def title(cls) -> str:
        return tr("Huber")

    @classmethod
    def error_title(cls) -> str:
        return tr("Huber loss")

    def value(self, y: Floats, eta: Floats) -> Floats:
        clipped = self.residuals(y, eta)
        return clipped * (y - eta - clipped / 2)

    def residuals(self, y: Floats, eta: Floats) -> Floats:
        return np.minimum(np.maximum(y - eta, -self.delta), self.delta)

    def curvatures(self, y: Floats, eta: Floats, residuals: Floats, damping: float | Floats) -> Floats:
        secants = self.delta / np.maximum(np.abs(y - eta), self.delta)
        return np.where(secants == 1, 1.0, np.maximum(damping, 1e-8) * secants)

    def bound_to(self, y: Floats, counts: Floats) -> Self:
        """δ is a tenth of the interquartile range; where that is 0, of the whole range."""
        if self.delta is not None:
            return self
        least, lower, upper, most = _quantiles(
            y[counts > 0], counts[counts > 0], np.array([0, 0.25, 0.75, 1])
        )
        return replace(self, delta=((upper - lower) or (most - least) or 1.0) / 10)


def _quantiles(y: Floats, counts: Floats, shares: Floats) -> Floats:
    """NumPy's, with each row repeated `counts` times. The lightest row counts at least once."""
    order = np.argsort(y)
    repeats = counts[order] / min(counts.min(), 1.0)
    last = np.cumsum(repeats) - 1
    places = np.column_stack([last - (repeats - 1), last]).ravel()
    return np.asarray(np.interp(shares * last[-1], places, np.repeat(y[order], 2)))

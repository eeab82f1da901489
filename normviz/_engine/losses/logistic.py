"""log(1 + exp(−margin)), where the margin is η for y = 1 and −η for y = 0."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_levels
from normviz._engine.losses.base import Loss
from normviz._engine.names import Names


def softplus(x: Floats) -> Floats:
    """log(1 + eˣ). `np.logaddexp` is not vectorised, and takes five times as long."""
    return np.maximum(np.log1p(np.exp(np.minimum(x, 700.0))), x)


def sigmoid(x: Floats) -> Floats:
    """1/(1 + e⁻ˣ), to full relative accuracy in the lower tail."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(x, -700.0))))


@dataclass(frozen=True)
class Logistic(Loss):
    id = "logistic"
    formula = r"\frac{1}{n} \sum\nolimits_i \log (1 + e^{-y_i (b + z_i w)})"
    row_formula = r"\log (1 + e^{-y_i \eta_i})"
    greatest_curvature = 0.25
    identity_link = False
    likelihood = True
    binary = True
    ratio = "odds_ratio"

    @classmethod
    def title(cls) -> str:
        return tr("logistic")

    @classmethod
    def error_title(cls) -> str:
        return tr("log-loss")

    @classmethod
    def ratio_title(cls) -> str:
        return tr("odds ratio")

    def value(self, y: Floats, eta: Floats) -> Floats:
        return softplus((1 - 2 * y) * eta)

    def residuals(self, y: Floats, eta: Floats) -> Floats:
        """y − σ(η), as ±1/(1 + exp(margin)), which keeps its digits where it is tiny."""
        signs = 2 * y - 1
        odds = signs * eta
        np.exp(np.minimum(odds, 700.0, out=odds), out=odds)
        odds += 1
        return np.divide(signs, odds, out=odds)

    def curvatures(self, y: Floats, eta: Floats, residuals: Floats, damping: float | Floats) -> Floats:
        errors = np.abs(residuals)
        return errors * (1 + 1e-13 - errors)

    def mean(self, eta: Floats) -> Floats:
        return sigmoid(eta)

    def link(self, mean: float) -> float:
        return math.log(mean / max(1 - mean, 1e-17))

    def recession(self, y: Floats) -> Floats:
        return 2 * y - 1

    def target(self, y: NDArray[Any], counts: Floats, names: Names) -> tuple[Floats, tuple[object, ...]]:
        levels, places = as_levels(y, "y")
        if len(levels) > 2:
            shown = ", ".join(map(str, levels[:6])) + (", …" if len(levels) > 6 else "")
            message = tr("Logistic loss needs a target with two classes, but this one has {count}: {levels}.")
            raise NormvizError(message.format(count=len(levels), levels=shown))
        if not np.ptp(counted := places[counts > 0]):
            message = tr("The target has only one class ({name}), so logistic loss has no minimiser.")
            raise NormvizError(message.format(name=levels[counted[0]]))
        return places.astype(np.float64), tuple(levels.tolist())

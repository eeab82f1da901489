"""Σ|wᵢ|ᵖ / max(p, 1)."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_number
from normviz._engine.losses import Loss
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.ridge import Ridge
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.concave import Concave
from normviz._engine.solvers.freedom import shrunken_freedom
from normviz._engine.solvers.power_newton import PowerNewton
from normviz._engine.solvers.power_prox import concave_prox, convex_prox

SMALLEST_P, LARGEST_P = 0.1, 10.0


@dataclass(frozen=True)
class Lp(Penalty):
    id = "lp"

    p: float

    def __post_init__(self) -> None:
        if not SMALLEST_P <= as_number(self.p, "p") <= LARGEST_P:
            raise NormvizError(
                tr(
                    "p must be from {low} to {high}, but it is {value}. The penalties l0 and linf lie beyond."
                ).format(low=f"{SMALLEST_P:g}", high=f"{LARGEST_P:g}", value=self.p)
            )
        object.__setattr__(self, "p", float(self.p))

    @classmethod
    def title(cls) -> str:
        return tr("Lp")

    @property
    def formula(self) -> str:
        return r"\frac{1}{p}\sum_i |w_i|^p" if self.p > 1 else r"\sum_i |w_i|^p"

    @property
    def exponent(self) -> float:
        return self.p

    def value(self, weights: Floats) -> Floats:
        return np.asarray((np.abs(weights) ** self.p).sum(axis=-1) / max(self.p, 1))

    def prox(self, z: Floats, step: float) -> Floats:
        if self.p == 1 or step == 0:
            return Lasso().prox(z, step)
        return (convex_prox if self.p > 1 else concave_prox)(np.asarray(z, dtype=np.float64), step, self.p)

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        zero = weights == 0
        slope = np.sign(weights) * min(self.p, 1) * np.where(zero, 1.0, np.abs(weights)) ** (self.p - 1)
        corner = np.inf if self.p < 1 else float(self.p == 1)
        return np.where(zero, -corner, slope), np.where(zero, corner, slope)

    def pull(self, alpha: Floats, weights: Floats, force: Floats) -> Floats:
        if self.p <= 1:
            return super().pull(alpha, weights, force)
        # Just above p = 1 the slope climbs almost to 1 among weights too small for a float.
        smallest = 1e-290
        low, high = self.subgradient(weights - smallest)[0], self.subgradient(weights + smallest)[1]
        return np.minimum(np.maximum(force, alpha * low), alpha * high)

    def silencing_alpha(self, force: Floats, size: float) -> float:
        return float(np.abs(force).max() * np.exp(np.clip((1 - self.p) * np.log(size), -400, 400)))

    def degrees_of_freedom(self, loss: Loss, alphas: Floats, weights: Floats) -> Floats:
        if self.p <= 1:
            return super().degrees_of_freedom(loss, alphas, weights)
        curvature = (self.p - 1) * np.maximum(np.abs(weights), 1e-200) ** (self.p - 2)
        return shrunken_freedom(loss, weights, alphas[:, None] * curvature)

    def _solver(self, loss: Loss) -> Solver:
        if self.p in (1, 2):
            return (Lasso() if self.p == 1 else Ridge()).solver(loss)
        if self.p > 1:
            return PowerNewton(loss, self)
        return Concave(loss, self, Lasso().solver(loss))

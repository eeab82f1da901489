"""Σ|wᵢ|ᵖ / max(p, 1)."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.parameters import Parameter
from normviz._engine.penalties.base import Penalty
from normviz._engine.penalties.lasso import Lasso
from normviz._engine.penalties.ridge import Ridge
from normviz._engine.penalties.separable import Separable, soft_threshold

SMALLEST_P, LARGEST_P = 0.1, 10.0


@dataclass(frozen=True)
class Lp(Separable):
    id = "lp"

    p: float = Parameter(
        "p",
        lambda: tr("the exponent"),
        SMALLEST_P,
        LARGEST_P,
        first=1.5,
        hint=lambda: tr("The penalties l0 and linf lie beyond."),
    ).field()

    @classmethod
    def title(cls) -> str:
        return tr("Lp")

    @property
    def name(self) -> str:
        return f"L{self.p:g}"

    @property
    def formula(self) -> str:
        return r"\frac{1}{p}\sum_i |w_i|^p" if self.p > 1 else r"\sum_i |w_i|^p"

    @property
    def convex(self) -> bool:
        return self.p >= 1

    @property
    def sparse(self) -> bool:
        return self.p <= 1

    @property
    def exponent(self) -> float:
        return self.p

    degree = exponent

    def term(self, size: Floats, alpha: Floats) -> Floats:
        return alpha / max(self.p, 1) * _power(size, self.p)

    def slope(self, size: Floats, alpha: Floats) -> Floats:
        return _times(alpha * min(self.p, 1), _power(size, self.p - 1))

    def bend(self, size: Floats, alpha: Floats) -> Floats:
        return _times(alpha * min(self.p, 1) * (self.p - 1), _power(size, self.p - 2))

    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        strength = step * alpha
        if self.p == 1:
            return soft_threshold(size, strength)
        root = _convex_root if self.p > 1 else _concave_root
        return np.where(strength > 0, root(size, np.where(strength > 0, strength, 1.0), self.p), size)

    def alpha_max(self, correlations: Floats, size: float) -> float:
        reach = np.exp(np.clip((1 - self.p) * np.log(size), -400, 400))
        return float((np.abs(correlations) / self._factors).max() * reach)

    def simplest(self) -> Penalty:
        return self if self.p not in (1, 2) else (Lasso if self.sparse else Ridge)(factors=self.factors)


@np.errstate(over="ignore")
def _power(size: Floats, exponent: float) -> Floats:
    """Powers are slow, and most weights of a sparse fit need none."""
    at_zero = np.inf if exponent < 0 else float(exponent == 0)
    return np.asarray(np.power(size, exponent, out=np.full(size.shape, at_zero), where=size > 0))


def _times(factor: Floats, power: Floats) -> Floats:
    """With 0·∞ = 0."""
    return factor * (power if factor.all() else np.where(factor == 0, 0.0, power))


def _convex_root(size: Floats, strength: Floats, p: float) -> Floats:
    """The t with t + strength·tᵖ⁻¹ = size.

    The left side is convex in log t, so Newton's method falls to the root from above.
    """
    ratio = np.log(strength) + (p - 2) * np.log(np.maximum(size, 1e-300))
    log = np.minimum(0.0, -ratio / (p - 1))  # of t/size
    for _ in range(100):
        own, slope = np.exp(log), np.exp(ratio + (p - 1) * log)
        surplus = own + slope - 1
        log -= surplus / (own + (p - 1) * slope)
        if not (surplus > 1e-9 * min(p - 1, 1) + 1e-15).any():
            break
    return np.asarray(size * np.exp(log))


def _concave_root(size: Floats, strength: Floats, p: float) -> Floats:
    """The larger t with t + strength·p·tᵖ⁻¹ = size, or 0 where that is better."""
    jump = (2 - p) / (2 - 2 * p) * (2 * strength * (1 - p)) ** (1 / (2 - p))
    root = goal = np.maximum(size, jump)
    for _ in range(60):
        slope = strength * p * root ** (p - 1)
        surplus = root + slope - goal
        root = root - surplus / (1 - (1 - p) * slope / root)
        if (surplus <= 1e-12 * goal).all():
            break
    return np.where(size > jump, root, 0.0)

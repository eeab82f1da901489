"""Penalties that are a sum of one function of each weight's size, t = |w|."""

from abc import abstractmethod
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.penalties.base import Alpha, Penalty


def soft_threshold(size: Floats, threshold: Floats) -> Floats:
    # A column that only ties for entry must not get a weight of mere rounding error.
    return np.where(size > threshold * (1 + 1e-10), size - threshold, 0.0)


@dataclass(frozen=True)
class Separable(Penalty):
    """A subclass gives four functions of t ≥ 0. Their α has each column's factor in it, and may be 0."""

    separable = True

    @abstractmethod
    def term(self, size: Floats, alpha: Floats) -> Floats: ...

    @abstractmethod
    def slope(self, size: Floats, alpha: Floats) -> Floats:
        """The first derivative; at 0, from the right."""

    @abstractmethod
    def bend(self, size: Floats, alpha: Floats) -> Floats:
        """The second derivative."""

    @abstractmethod
    def threshold(self, size: Floats, alpha: Floats, step: float | Floats) -> Floats:
        """argmin over t ≥ 0 of (t − size)²/2·step + term(t)."""

    @property
    def sparse(self) -> bool:
        return bool(self.slope(np.zeros(1), np.ones(1))[0] > 0)

    def value(self, weights: Floats, alpha: Alpha = 1.0) -> Floats:
        return np.asarray(self.term(np.abs(weights), self.alphas(alpha)).sum(axis=-1))

    def prox(self, z: Floats, alpha: Alpha, step: float | Floats = 1.0) -> Floats:
        return np.copysign(self.threshold(np.abs(z), self.alphas(alpha), step), z) + 0.0

    def subdifferential(self, weights: Floats, alpha: Alpha = 1.0) -> tuple[Floats, Floats]:
        slope = self.slope(np.abs(weights), self.alphas(alpha))
        return np.where(weights > 0, slope, -slope), np.where(weights < 0, -slope, slope)

    def nearest_subgradient(self, weights: Floats, alpha: Alpha, target: Floats) -> Floats:
        # Under p just above 1, the slope climbs almost to α among weights too small for a float.
        sizes = np.abs(weights)
        slope = self.slope(np.maximum(sizes, 1e-290 * self.convex), self.alphas(alpha))
        return np.where(
            sizes > 1e-290, np.copysign(slope, weights), np.minimum(np.maximum(target, -slope), slope)
        )

    def curvature(self, weights: Floats, alpha: Alpha) -> Floats:
        bend = self.bend(np.abs(weights), self.alphas(alpha))
        return np.where(weights == 0, np.inf if self.sparse else bend, bend)

    def alpha_max(self, correlations: Floats, size: float) -> float:
        slope = self.slope(np.array([0.0 if self.sparse else size]), np.ones(1))[0]
        return float((np.abs(correlations) / self._factors).max() / slope)

    def free_parameters(self, weights: Floats) -> Floats | None:
        if self.convex and self.degree != 1:
            return None
        return np.asarray(np.count_nonzero(weights, axis=-1), dtype=np.float64)

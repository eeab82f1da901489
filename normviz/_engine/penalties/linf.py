"""max |wᵢ|, each times its factor."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.text import tr
from normviz._engine.penalties.base import Alpha, Penalty


@dataclass(frozen=True)
class LInf(Penalty):
    """The weights that tie for largest move as one, and share the slope α in any proportion."""

    id = "linf"
    formula = r"\max_i |w_i|"
    sparse = False
    degree = 1.0
    exponent = math.inf

    @classmethod
    def title(cls) -> str:
        return tr("Maximum (L∞)")

    def value(self, weights: Floats, alpha: Alpha = 1.0) -> Floats:
        return np.asarray(alpha * np.abs(weights * self._factors).max(axis=-1, initial=0.0))

    def prox(self, z: Floats, alpha: Alpha, step: float | Floats = 1.0) -> Floats:
        """Clip z at the level that cuts off step·α in all."""
        widths = np.broadcast_to(self._widths, z.shape)
        order = np.argsort(-np.abs(z * self._factors), axis=-1)
        sizes, squares = (np.take_along_axis(each * widths, order, -1) for each in (np.abs(z), widths))
        cut = np.cumsum(sizes, axis=-1) - step * np.asarray(alpha)[..., None]
        level = (cut / np.maximum(np.cumsum(squares, axis=-1), 1e-100)).max(
            axis=-1, keepdims=True, initial=0.0
        )
        return np.where(widths > 0, np.clip(z, -level * widths, level * widths), z) + 0.0

    def subdifferential(self, weights: Floats, alpha: Alpha = 1.0) -> tuple[Floats, Floats]:
        largest, slope = self._largest(weights), self.alphas(alpha)
        alone = largest & (largest.sum(axis=-1, keepdims=True) == 1)
        low = np.where(weights > 0, slope * alone, -slope * largest)
        return low + 0.0, np.where(weights < 0, -slope * alone, slope * largest) + 0.0

    def nearest_subgradient(self, weights: Floats, alpha: Alpha, target: Floats) -> Floats:
        at_zero, whole = self.value(weights)[..., None] == 0, np.asarray(alpha)[..., None]
        signs = np.where(at_zero, np.sign(target), np.sign(weights) * self._largest(weights))
        shares = np.maximum(signs * target * self._widths, 0.0)
        shares = np.where(shares.any(axis=-1, keepdims=True), shares, np.abs(signs) * ~at_zero)
        total = np.maximum(shares.sum(axis=-1, keepdims=True), 1e-300)
        used = np.where(at_zero, np.minimum(whole, total), whole)
        return np.asarray(signs * shares / total * used * self._factors)

    def curvature(self, weights: Floats, alpha: Alpha) -> Floats:
        return np.where(self._largest(weights), np.inf, 0.0)

    def alpha_max(self, correlations: Floats, size: float) -> float:
        return float(np.abs(correlations * self._widths).sum())

    def blocks(self, columns: int) -> Indices:
        return np.zeros(columns, dtype=np.intp)

    def coupled(self, weights: Floats, columns: Indices) -> Indices:
        """Only the largest of them counts."""
        others = super().coupled(weights, columns)
        return others[np.argsort(np.abs(weights * self._factors)[others])[-1:]]

    def flat_directions(self, weights: Floats) -> Floats:
        along = weights * self._largest(weights)
        return np.asarray(along / np.maximum(np.linalg.norm(along, axis=-1, keepdims=True), 1e-300))

    def first_corner(self, weights: Floats, step: Floats) -> Floats:
        """Where another weight catches up with the largest."""
        weights, step = weights * self._factors, step * self._factors
        top = np.abs(weights).argmax(axis=1)[:, None]
        largest = np.take_along_axis(weights, top, axis=1)
        bound, rate = np.abs(largest), np.take_along_axis(step, top, axis=1) * np.sign(largest)
        room, closing = bound - np.hstack([weights, -weights]), np.hstack([step, -step]) - rate
        return np.asarray(np.where((room > 0) & (closing > 0), room / closing, np.inf).min(axis=1))

    def free_parameters(self, weights: Floats) -> Floats:
        """One for each weight below the bound, and one for the bound."""
        return np.asarray((~self._largest(weights)).sum(axis=-1) + 1.0 * weights.any(axis=-1))

    @property
    def _widths(self) -> Floats:
        """The half-widths of the unit ball, with 0 for an unpenalised column."""
        return np.asarray((self._factors > 0) / np.where(self._factors > 0, self._factors, 1.0))

    def _largest(self, weights: Floats) -> Mask:
        sizes = np.abs(weights * self._factors)
        return np.asarray(sizes >= (1 - 1e-14) * sizes.max(axis=-1, keepdims=True))

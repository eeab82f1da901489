"""max |wᵢ|."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.text import tr
from normviz._engine.losses import Loss, SquaredLoss
from normviz._engine.penalties.base import Penalty
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.face_newton import CubeNewton
from normviz._engine.solvers.faces import Cube
from normviz._engine.solvers.piecewise import Piecewise


@dataclass(frozen=True)
class LInf(Penalty):
    id = "linf"
    formula = r"\max_i |w_i|"
    exponent = math.inf

    @classmethod
    def title(cls) -> str:
        return tr("Maximum (L∞)")

    def value(self, weights: Floats) -> Floats:
        return np.asarray(np.abs(weights).max(axis=-1))

    def prox(self, z: Floats, step: float) -> Floats:
        """Clip z at the level that cuts off `step` in all."""
        sizes = -np.sort(-np.abs(z), axis=-1)
        levels = (np.cumsum(sizes, axis=-1) - step) / np.arange(1, sizes.shape[-1] + 1)
        level = np.maximum(levels.max(axis=-1, keepdims=True), 0.0)
        return np.asarray(np.clip(z, -level, level) + 0.0)

    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        """The weights that tie for largest share one unit of slope, in any proportion."""
        largest = _largest(weights)
        alone = largest & (largest.sum(axis=-1, keepdims=True) == 1)
        low = np.where(weights > 0, 1.0 * alone, -1.0 * largest)
        return low + 0.0, np.where(weights < 0, -1.0 * alone, 1.0 * largest) + 0.0

    def pull(self, alpha: Floats, weights: Floats, force: Floats) -> Floats:
        at_zero = ~weights.any(axis=-1, keepdims=True)
        signs = np.where(at_zero, np.sign(force), np.sign(weights) * _largest(weights))
        shares = np.maximum(signs * force, 0.0)
        shares = np.where(shares.any(axis=-1, keepdims=True), shares, np.abs(signs))
        total = np.maximum(shares.sum(axis=-1, keepdims=True), 1e-300)
        return np.asarray(signs * shares / total * np.where(at_zero, np.minimum(alpha, total), alpha))

    def silencing_alpha(self, force: Floats, size: float) -> float:
        return float(np.abs(force).sum())

    def degrees_of_freedom(self, loss: Loss, alphas: Floats, weights: Floats) -> Floats:
        """One for each free weight, and one for the bound that the others share."""
        return np.asarray((~_largest(weights)).sum(axis=-1) + 1.0 * weights.any(axis=-1))

    def _solver(self, loss: Loss) -> Solver:
        return Piecewise(loss, self, Cube()) if isinstance(loss, SquaredLoss) else CubeNewton(loss, self)


def _largest(weights: Floats) -> Mask:
    sizes = np.abs(weights)
    return np.asarray(sizes >= (1 - 1e-14) * sizes.max(axis=-1, keepdims=True))

"""Σ|wᵢ|ᵖ/p for p > 1, under either loss."""

from typing import TYPE_CHECKING

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.losses import Loss
from normviz._engine.solvers.faces import Diamond, descend
from normviz._engine.solvers.newton import Newton
from normviz._engine.solvers.power_prox import convex_prox

if TYPE_CHECKING:
    from normviz._engine.penalties.base import Penalty


class PowerNewton(Newton):
    def __init__(self, loss: Loss, penalty: "Penalty") -> None:
        super().__init__(loss, penalty)
        assert penalty.exponent is not None
        self._p = penalty.exponent
        # Where the penalty rules, the weights go as α^(−1/(p − 1)).
        self._stride **= max(1.0, self._p / 2)

    def _prox(self, z: Floats, steps: Floats) -> Floats:
        return z / (1 + steps) if self._p == 2 else convex_prox(z, steps, self._p)

    def _curvature(self, weights: Floats) -> Floats:
        return np.asarray((self._p - 1) * np.abs(weights) ** (self._p - 2))

    def _pull(self, alphas: Floats, weights: Floats, force: Floats) -> Floats:
        # Just above p = 1 the slope climbs almost to 1 among weights too small for a float.
        sizes = np.abs(weights)
        slope = alphas * np.maximum(sizes, 1e-290) ** (self._p - 1)
        return np.where(sizes > 1e-290, np.copysign(slope, weights), np.clip(force, -slope, slope))

    def _insist(self, alpha: float, start: Floats) -> Floats:
        alphas = np.array([alpha])
        fits, done = self._iterate(alphas, start[None], 300)
        if not done[0] and self._p < 1.2:
            # The graph of the slope is then almost the lasso's, whose solver cannot be led astray.
            slope = float(np.median(np.abs(fits[fits != 0]))) ** (self._p - 1) if fits.any() else 1.0
            fits = descend(self.loss.expansion(fits[0]), Diamond(), alpha * slope, np.zeros(len(start)))[None]
        return np.asarray(fits[0] if done[0] else self._iterate(alphas, fits, 700)[0][0])

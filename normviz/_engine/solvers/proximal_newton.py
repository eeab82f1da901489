"""Penalties with flat faces, on the paths that are not straight between knots.

The quick methods are not sure to converge. Where they fail, proximal Newton's method takes over: it
minimises one second-order model of the loss after another, each exactly, by the active-set method.
"""

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._engine.certify import excess
from normviz._engine.datafits.base import Datafit, Iterates
from normviz._engine.datafits.response import next_damping
from normviz._engine.penalties import Penalty
from normviz._engine.quadratic import EPSILON, Quadratic
from normviz._engine.solvers.active_set import Ball, Diamond, descend
from normviz._engine.solvers.newton import Newton
from normviz._engine.solvers.pivoting import pivoted_path


class ProximalNewton(Newton):
    """The penalty is `l1_ratio` times the norm of `ball`, and ridge for the rest."""

    def __init__(self, datafit: Datafit, penalty: Penalty, ball: Ball, l1_ratio: float = 1.0) -> None:
        super().__init__(datafit, penalty)
        self._ball, self._l1_ratio = ball, l1_ratio
        self._factors = np.ones(datafit.columns) * penalty.alphas(1.0)

    def _try_batch(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        # With dependent columns, the weights below L∞'s bound have nothing to hold them.
        if not self.penalty.separable and self.datafit.conditioning < 1e-10:
            return starts, np.zeros(len(alphas), dtype=bool)
        return super()._try_batch(alphas, starts)

    def _minimise(self, model: Quadratic, alpha: float, start: Floats) -> Floats:
        """The weights times their factors all have the same α."""
        factors, ratio = self._factors, self._l1_ratio
        scaled = Quadratic(model.factor / factors, model.target, model.deviations / factors)
        ridge = alpha * (1 - ratio) / factors if ratio < 1 else None
        return descend(scaled, self._ball, alpha * ratio, start * factors, ridge) / factors

    def _solve_one(self, alpha: float, start: Floats) -> Floats:
        datafit, weights = self.datafit, start
        if datafit.quadratic:
            return self._minimise(datafit.about(weights), alpha, weights)

        def assessed(weights: Floats) -> tuple[float, Iterates]:
            iterates = datafit.iterates(weights[None])
            return float(iterates.values[0] + self.penalty.value(weights, alpha)), iterates

        (value, iterates), idle, damping = assessed(weights), 0, np.array(datafit.response.first_damping)
        model = datafit.expand(iterates)
        for _ in range(200):
            trial = self._minimise(datafit.about(weights, float(damping)), alpha, weights)
            noise, halvings = 64 * EPSILON * value + model.value_noise[0], 0
            while (found := assessed(trial))[0] > value + noise and halvings < 60:
                trial, halvings = (weights + trial) / 2, halvings + 1
            if halvings == 60:
                break
            weights, value, idle = trial, found[0], 0 if found[0] < value - noise else idle + 1
            model, damping = datafit.expand(found[1]), next_damping(damping, np.array(not halvings))
            missed = excess(self.penalty, np.array([alpha]), weights[None], model.gradient)
            if (missed <= 0).all() or (idle >= 3 and damping < 1e-8) or idle == 10:
                break
        return weights


class Pivoting(ProximalNewton):
    """The lasso and the elastic net, with a quicker way down a fine grid of αs."""

    def __init__(self, datafit: Datafit, penalty: Penalty, l1_ratio: float) -> None:
        super().__init__(datafit, penalty, Diamond(), l1_ratio)

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        datafit, fine = self.datafit, (np.append(self.alpha_max, alphas[:-1]) / alphas).max() < 1.5
        smooth = datafit.quadratic or datafit.response.loss.strictly_convex
        if (
            starts is None
            and fine
            and smooth
            and datafit.columns > (12 if datafit.quadratic else 3)
            and self._l1_ratio >= 0.01
            and not self.penalty.factors
        ):
            return pivoted_path(datafit, self._l1_ratio, alphas, super().solve)
        return super().solve(alphas, starts)

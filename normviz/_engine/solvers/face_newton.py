"""Newton's method under penalties with flat faces, for the paths that are not straight between knots."""

from typing import TYPE_CHECKING, Any

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._engine.losses import Loss
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.certificate import TOLERANCE, balanced
from normviz._engine.solvers.faces import Ball, Cube, Diamond, descend
from normviz._engine.solvers.newton import Newton
from normviz._engine.solvers.pivoting import pivoted_path
from normviz._engine.solvers.stacks import Stack

if TYPE_CHECKING:
    from normviz._engine.penalties.base import Penalty


class FaceNewton(Newton):
    """Ω is `ratio` times the norm of `ball`, and ridge for the rest."""

    def __init__(self, loss: Loss, penalty: "Penalty", ball: Ball, ratio: float) -> None:
        super().__init__(loss, penalty)
        self._ball, self._ratio = ball, ratio

    def _insist(self, alpha: float, start: Floats) -> Floats:
        """Minimise one second-order model of the loss after another, each exactly, face by face."""
        loss, weights = self.loss, start
        norm, ridge = alpha * self._ratio, alpha * (1 - self._ratio)
        if loss.quadratic_everywhere:
            return descend(loss.expansion(weights), self._ball, norm, weights, ridge)

        def objective(weights: Floats) -> float:
            return float(loss.value(weights) + alpha * self.penalty.value(weights))

        value, idle = objective(weights), 0
        for _ in range(200):
            trial = descend(loss.expansion(weights), self._ball, norm, weights, ridge)
            noise = 64 * EPSILON * value * (1 + np.abs(weights) @ loss.spreads)
            for _ in range(60):
                if (lower := objective(trial)) <= value + noise:
                    break
                trial = (weights + trial) / 2
            else:
                break
            weights, value, idle = trial, lower, 0 if lower < value - noise else idle + 1
            if idle == 3 or (idle and balanced(loss, self.penalty, np.array([alpha]), weights[None])[0]):
                break
        return weights


class DiamondNewton(FaceNewton):
    """The elastic net, and the lasso."""

    def __init__(self, loss: Loss, penalty: "Penalty", l1_ratio: float) -> None:
        super().__init__(loss, penalty, Diamond(), l1_ratio)

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        falls = np.append(self.highest, alphas[:-1]) / alphas
        if starts is None and self.loss.columns > 12 and self._ratio >= 0.01 and falls.max() < 1.5:
            return pivoted_path(self.loss, self._ratio, alphas, super().solve)
        return super().solve(alphas, starts)

    def _prox(self, z: Floats, steps: Floats) -> Floats:
        # A column that only ties for entry must not get a weight of mere rounding error.
        threshold = steps * self._ratio
        shrunk = (z - np.copysign(threshold, z)) / (1 + steps * (1 - self._ratio))
        return np.where(np.abs(z) > threshold * (1 + TOLERANCE / 100), shrunk, 0.0)

    def _curvature(self, weights: Floats) -> Floats:
        return np.where(weights == 0, np.inf, 1 - self._ratio)


class CubeNewton(FaceNewton):
    """L∞. The weights that tie for largest move as one."""

    def __init__(self, loss: Loss, penalty: "Penalty") -> None:
        super().__init__(loss, penalty, Cube(), 1.0)

    def _attempt(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        if self.loss.conditioning < 1e-10:
            return starts, np.zeros(len(alphas), dtype=bool)
        return super()._attempt(alphas, starts)

    def _prox(self, z: Floats, steps: Floats) -> Floats:
        return self.penalty.prox(z, steps)  # type: ignore[arg-type]

    def _diagonal(self, stack: Stack[Any]) -> Floats:
        return stack.curvature * float(np.mean(self.loss.spreads**2))

    def _step(self, stack: Stack[Any], alphas: Floats, weights: Floats, pull: Floats) -> Floats:
        held = np.abs(weights) == np.abs(weights).max(axis=1, keepdims=True)
        signs = np.sign(weights) * held
        # The face's directions, as columns: each free weight's own, and the bound's in a held one's place.
        basis = np.eye(self.loss.columns) * ~held[:, None]
        basis[np.arange(len(weights)), :, held.argmax(axis=1)] = signs
        system = basis.mT @ stack.hessian(np.arange(self.loss.columns)) @ basis
        np.einsum("kii->ki", system)[...] += ~basis.any(axis=1)
        return np.asarray(basis @ np.linalg.solve(system, basis.mT @ (stack.force - pull)[..., None]))[..., 0]

    def _first_corner(self, weights: Floats, step: Floats) -> Floats:
        top = np.abs(weights).argmax(axis=1)[:, None]
        largest = np.take_along_axis(weights, top, axis=1)
        bound, rate = np.abs(largest), np.take_along_axis(step, top, axis=1) * np.sign(largest)
        room, closing = bound - np.hstack([weights, -weights]), np.hstack([step, -step]) - rate
        return np.asarray(np.where((room > 0) & (closing > 0), room / closing, np.inf).min(axis=1))

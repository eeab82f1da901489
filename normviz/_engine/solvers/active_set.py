"""The active-set method for least squares under a norm whose ball has flat faces: L1 and L∞.

An active set is a vector of signs, which names a face of the ball. On it the norm is linear, so the best
weights are linear in α, and they are the solution for as long as two kinds of slack stay non-negative: the
primal kind keeps the weights on the face, the dual kind says that no neighbouring face is better. The
correlations are −∇L. Every active set is solved afresh by QR. That is slow beside updating a factor, but
ties, copies and ill-conditioning cannot upset it.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.quadratic import EPSILON, Quadratic, lengths

_SIDES = np.array([[1.0], [-1.0]])
_NOISE = 32 * EPSILON
# Events this close together, relative to α, happen at one knot.
TIE = 1e-11


class Ball(ABC):
    """Slacks are 2 × columns: where [side, j] runs out, sign j becomes 0, or from 0 that side's sign."""

    @abstractmethod
    def signs_at(self, weights: Floats, correlations: Floats) -> Floats: ...

    @abstractmethod
    def design(self, factor: Floats, signs: Floats) -> tuple[Floats, Floats]:
        """The columns for the face's own coordinates, and the norm's slope along each."""

    @abstractmethod
    def weights(self, coordinates: Floats, signs: Floats) -> Floats: ...

    @abstractmethod
    def is_primal(self, signs: Floats) -> Mask:
        """Which columns have a primal slack. The rest have a dual one."""

    @abstractmethod
    def primal(self, weights: Floats, signs: Floats) -> Floats: ...

    @abstractmethod
    def dual(self, correlations: Floats, alpha: float, signs: Floats) -> Floats: ...

    @abstractmethod
    def project(self, weights: Floats, signs: Floats) -> Floats:
        """`weights` put exactly on the face."""

    @abstractmethod
    def resolution(self, weights: Floats, deviations: Floats) -> Floats:
        """The primal slack of each column that is no more than rounding error."""


class Diamond(Ball):
    """L1. A sign of 0 holds a weight at zero."""

    def signs_at(self, weights: Floats, correlations: Floats) -> Floats:
        return np.sign(weights)

    def design(self, factor: Floats, signs: Floats) -> tuple[Floats, Floats]:
        return factor[:, signs != 0], signs[signs != 0]

    def weights(self, coordinates: Floats, signs: Floats) -> Floats:
        weights = np.zeros(len(signs))
        weights[signs != 0] = coordinates
        return weights

    def is_primal(self, signs: Floats) -> Mask:
        return np.asarray(signs != 0)

    def primal(self, weights: Floats, signs: Floats) -> Floats:
        return np.broadcast_to(signs * weights, (2, len(signs)))

    def dual(self, correlations: Floats, alpha: float, signs: Floats) -> Floats:
        return np.asarray(alpha - _SIDES * correlations)

    def project(self, weights: Floats, signs: Floats) -> Floats:
        return np.where(signs * weights > 0, weights, 0.0)

    def resolution(self, weights: Floats, deviations: Floats) -> Floats:
        return np.asarray(_NOISE * np.abs(weights * deviations).max() / deviations)


class Cube(Ball):
    """L∞. A sign of ±1 holds a weight at ± the common bound, and 0 leaves it free."""

    def signs_at(self, weights: Floats, correlations: Floats) -> Floats:
        if not weights.any():
            return np.where(correlations < 0, -1.0, 1.0)
        return np.where(np.abs(weights) >= np.abs(weights).max(), np.sign(weights), 0.0)

    def design(self, factor: Floats, signs: Floats) -> tuple[Floats, Floats]:
        design = np.column_stack([factor[:, signs == 0], factor @ signs])
        slopes = np.zeros(design.shape[1])
        slopes[-1] = 1.0
        return design, slopes

    def weights(self, coordinates: Floats, signs: Floats) -> Floats:
        weights: Floats = signs * coordinates[-1]
        weights[signs == 0] = coordinates[:-1]
        return weights

    def is_primal(self, signs: Floats) -> Mask:
        return np.asarray(signs == 0)

    def _bound(self, weights: Floats, signs: Floats) -> float:
        held = np.argmax(signs != 0)
        return float(weights[held] * signs[held])

    def primal(self, weights: Floats, signs: Floats) -> Floats:
        return np.asarray(self._bound(weights, signs) - _SIDES * weights)

    def dual(self, correlations: Floats, alpha: float, signs: Floats) -> Floats:
        return np.broadcast_to(signs * correlations, (2, len(signs)))

    def project(self, weights: Floats, signs: Floats) -> Floats:
        bound = max(float((weights * signs).max()), 0.0)
        return np.where(signs == 0, np.clip(weights, -bound, bound), signs * bound) + 0.0

    def resolution(self, weights: Floats, deviations: Floats) -> Floats:
        return np.full(len(deviations), _NOISE * np.abs(weights).max())


@dataclass(frozen=True)
class _Line:
    """On one face, weights = origin + α·velocity and correlations = rest + α·growth."""

    origin: Floats
    velocity: Floats
    rest: Floats
    growth: Floats
    # The length of the residual's rate of change with α, which bounds the rounding error in `growth`.
    pace: float


def _solve_active(
    quadratic: Quadratic, ball: Ball, signs: Floats, ridge: Floats | None = None
) -> _Line | Floats:
    """The face's line; or, for dependent columns, a direction that keeps the fit and lowers the norm."""
    factor, target = quadratic.factor, quadratic.target
    design, slopes = ball.design(factor, signs)
    count = len(slopes)
    if ridge is not None:
        design = np.vstack([design, np.diag(np.sqrt(ridge[signs != 0]))])
        target = np.concatenate([target, np.zeros(count)])
    basis, triangle = np.linalg.qr(design)
    pivots = np.zeros(count)
    pivots[: len(triangle)] = np.abs(np.diag(triangle))
    dependent = np.flatnonzero(pivots <= 8 * _NOISE * lengths(design))
    if dependent.size and ridge is None:
        first = dependent[0]
        null = np.zeros(count)
        null[first] = 1.0
        null[:first] = -np.linalg.solve(triangle[:first, :first], triangle[:first, first])
        return ball.weights(-null if slopes @ null > 0 else null, signs)
    fitted, shrinkage = target @ basis, np.linalg.solve(triangle.T, slopes)
    origin, velocity = np.linalg.solve(triangle, np.column_stack([fitted, -shrinkage])).T
    # The residual comes from the projection, not from the weights, which may be huge.
    residual = target - basis @ fitted
    residual -= basis @ (residual @ basis)
    rest, growth = np.array([residual, basis @ shrinkage])[:, : len(factor)] @ factor
    pace = float(np.linalg.norm(shrinkage))
    return _Line(ball.weights(origin, signs), ball.weights(velocity, signs), rest, growth, pace)


def _flipped(signs: Floats, event: int) -> Floats:
    side, column = divmod(event, len(signs))
    signs = signs.copy()
    signs[column] = 0.0 if signs[column] else _SIDES[side, 0]
    return signs


def descend(
    quadratic: Quadratic, ball: Ball, alpha: float, start: Floats, ridge: Floats | None = None
) -> Floats:
    """Minimise quadratic + α‖w‖ + ½Σ ridgeⱼ·wⱼ² by moving from face to face, always downhill."""
    correlations = quadratic.target @ quadratic.factor
    if isinstance(ball, Cube) and np.abs(correlations).sum() <= alpha * (1 + TIE):
        return np.zeros_like(start)
    weights, signs = start, ball.signs_at(start, correlations)
    visited: set[bytes] = set()
    for _ in range(50 * len(start) + 100):
        checkpoint()
        line = _solve_active(quadratic, ball, signs, ridge)
        move = line.origin + alpha * line.velocity - weights if isinstance(line, _Line) else line
        closing = np.where(ball.is_primal(signs), -ball.primal(move, signs), 0.0)
        room = np.maximum(ball.primal(weights, signs), 0.0)
        reach = np.divide(room, closing, out=np.full(room.shape, np.inf), where=closing > 0)
        event = int(np.argmin(reach))
        if not isinstance(line, _Line) or reach.flat[event] < 1:
            if np.isinf(reach.flat[event]):
                break
            signs = _flipped(signs, event)
            weights = ball.project(weights + reach.flat[event] * move, signs)
        else:
            weights = ball.project(line.origin + alpha * line.velocity, signs)
            slack = ball.dual(line.rest + alpha * line.growth, alpha, signs) / quadratic.deviations
            slack = np.where(ball.is_primal(signs), np.inf, slack)
            event = int(np.argmin(slack))
            noise = _NOISE * (alpha * line.pace + np.abs(line.rest / quadratic.deviations).max())
            # Coming back to a face means that only rounding error is left to chase.
            if slack.flat[event] >= -noise or signs.tobytes() in visited:
                break
            visited.add(signs.tobytes())
            signs = _flipped(signs, event)
        if isinstance(ball, Cube) and not weights.any():
            signs = ball.signs_at(weights, correlations)
    return _tidied(ball, weights, signs, quadratic.deviations)


def _tidied(ball: Ball, weights: Floats, signs: Floats, deviations: Floats) -> Floats:
    """`weights` with every primal slack that is mere rounding error closed, so that a zero is exact."""
    closed = ball.is_primal(signs) & (ball.primal(weights, signs) <= ball.resolution(weights, deviations))
    for event in np.flatnonzero(closed & ((signs == 0) | (_SIDES > 0))).tolist():
        signs = _flipped(signs, event)
    return ball.project(weights, signs)


def follow(
    quadratic: Quadratic, ball: Ball, alpha: float, weights: Floats, lowest: float
) -> list[tuple[float, Floats]]:
    """The knots below the solution `weights` at `alpha`, down to the first at or below `lowest`."""
    deviations = quadratic.deviations
    signs = ball.signs_at(weights, quadratic.target @ quadratic.factor)
    size = float(np.linalg.norm(quadratic.target))
    knots: list[tuple[float, Floats]] = []
    tried: set[bytes] = set()
    while alpha > lowest:
        checkpoint()
        line = _solve_active(quadratic, ball, signs)
        if not isinstance(line, _Line) or signs.tobytes() in tried:
            # The tie at this knot is too tangled to undo one column at a time, so step over it.
            alpha *= 1 - 1e-6 if len(knots) < 100 * len(signs) else 0.5
            weights = descend(quadratic, ball, alpha, weights)
            signs = ball.signs_at(weights, weights)
            knots.append((alpha, weights))
            tried.clear()
            continue
        tried.add(signs.tobytes())
        # Each slack is final + α·rate, and runs out on the way only if it would end below zero.
        primal = ball.is_primal(signs)
        final = np.where(primal, ball.primal(line.origin, signs), ball.dual(line.rest, 0.0, signs))
        rate = np.where(primal, ball.primal(line.velocity, signs), ball.dual(line.growth, 1.0, signs))
        noise = np.where(primal, ball.resolution(line.origin, deviations), _NOISE * size * deviations)
        crossings = np.divide(
            -final, np.maximum(rate, -final / alpha), out=np.zeros(final.shape), where=final < -noise
        )
        crossing = float(crossings.max())
        # Taking tied columns in their order cannot cycle (Murty's rule).
        tied = crossings >= crossing * (1 - TIE)
        column = int(np.argmax(tied.any(axis=0)))
        following = _flipped(signs, int(np.argmax(tied[:, column])) * len(signs) + column)
        if crossing < alpha * (1 - TIE):
            alpha = crossing
            landing = following if crossing and primal[column] else signs
            weights = _tidied(ball, line.origin + alpha * line.velocity, landing, deviations)
            knots.append((alpha, weights))
            tried.clear()
        signs = following
    return knots

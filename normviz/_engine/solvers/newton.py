"""Newton's method on a whole stack of fits at once, for penalties with corners or steep walls.

At the optimum each weight and the force on it lie on the graph of α·∂Ω. A step solves the problem
with that graph replaced by its tangent, and the proximal map then carries weight and force together
back onto the graph. So a weight that crosses a corner stays there, and where the graph is nearly
vertical (small weights when p is near 1) it is the force that moves. A line search keeps J falling.
"""

from abc import abstractmethod
from typing import Any

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.certificate import TOLERANCE
from normviz._engine.solvers.continuation import Continuation
from normviz._engine.solvers.stacks import Points, Stack, stack_for
from normviz._engine.solvers.steps import newton_step

_AIM = TOLERANCE / 20
_MOST_RETREATS = 25


class Newton(Continuation):
    @abstractmethod
    def _prox(self, z: Floats, steps: Floats) -> Floats:
        """The penalty's proximal map, with a step for each weight."""

    def _curvature(self, weights: Floats) -> Floats:
        """The penalty's second derivative along each weight: infinite at a corner."""
        return np.zeros(weights.shape)

    def _pull(self, alphas: Floats, weights: Floats, force: Floats) -> Floats:
        return self.penalty.pull(alphas, weights, force)

    def _diagonal(self, stack: Stack[Any]) -> Floats:
        """The exchange rate between a weight and a force."""
        return stack.curvature * self.loss.spreads**2

    def _step(self, stack: Stack[Any], alphas: Floats, weights: Floats, pull: Floats) -> Floats:
        spreads = self.loss.spreads
        # A trace of stiffness lets dependent columns through. It shortens steps but moves no optimum.
        typical = np.abs(pull / spreads).max(axis=1) / np.abs(weights * spreads).max(axis=1)
        least = np.maximum(1e-10 * np.fmin(typical[:, None], stack.curvature), 1e-32 * stack.curvature)
        stiffness = np.maximum(alphas * self._curvature(weights), least * spreads**2)
        return newton_step(stack, pull, stiffness, self._diagonal(stack))

    def _attempt(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        return self._iterate(alphas, starts, 40)

    def _insist(self, alpha: float, start: Floats) -> Floats:
        return np.asarray(self._iterate(np.array([alpha]), start[None], 1000)[0][0])

    @property
    def _kind(self) -> type[Stack[Any]]:
        return stack_for(self.loss)

    # A wild trial may overflow. The line search turns it down like any other that is no better.
    @np.errstate(all="ignore")
    def _iterate(self, alphas: Floats, starts: Floats, limit: int) -> tuple[Floats, Mask]:
        loss = self.loss
        fits, done = starts.copy(), np.zeros(len(alphas), dtype=bool)
        rows, idle = np.arange(len(alphas)), np.zeros(len(alphas))
        points = self._kind.evaluate(loss, starts, loss.intercept(starts))
        for _ in range(limit):
            checkpoint()
            stack = self._kind(loss, points)
            pull = self._pull(alphas[rows, None], points.weights, stack.force)
            missed = np.abs(stack.force - pull)
            over = missed - _AIM * np.abs(pull).max(axis=1, keepdims=True)
            # When α is tiny, rounding error outweighs the pull. Then only an idle objective shows the end.
            allowed = np.where(idle >= 2, 4 * stack.force_noise, 0.0)
            finished = ((over / loss.spreads).max(axis=1) <= allowed) & stack.centred
            fits[rows], done[rows] = points.weights, finished
            going = ~finished & (idle < 8)
            if not going.any():
                break
            if not going.all():
                rows, idle, points, pull = rows[going], idle[going], points.only(going), pull[going]
                stack = self._kind(loss, points)
            try:
                step = self._step(stack, alphas[rows, None], points.weights, pull)
            except np.linalg.LinAlgError:
                break
            points, gained = self._search(stack, alphas[rows], points, pull, step)
            idle = np.where(gained, 0, idle + 1)
        return fits + 0.0, done

    def _search(
        self, stack: Stack[Any], alphas: Floats, points: Points, pull: Floats, step: Floats
    ) -> tuple[Points, Mask]:
        """Go along `step` as far as pays. Also says which fits gained more than rounding error."""
        weights, diagonal = points.weights, self._diagonal(stack)
        force, shift = stack.after(step)
        origin, heading = weights + pull / diagonal, step + (force - pull) / diagonal
        steps = alphas[:, None] / diagonal
        before = points.values + alphas * self.penalty.value(weights)
        noise = stack.value_noise + 64 * EPSILON * before

        def trial(rows: Any, length: Floats) -> tuple[Points, Floats]:
            moved = self._prox(origin[rows] + length[:, None] * heading[rows], steps[rows])
            found = self._kind.evaluate(self.loss, moved, points.intercepts[rows] + length * shift[rows])
            return found, before[rows] - found.values - alphas[rows] * self.penalty.value(moved)

        length = np.ones(len(alphas))
        best, gain = trial(slice(None), length)
        for _ in range(_MOST_RETREATS):
            rows = np.flatnonzero(~(gain >= -noise))
            if not rows.size:
                return best, gain > noise
            checkpoint()
            corner = self._first_corner(weights[rows], step[rows])
            shorter = length[rows] / 4
            length[rows] = np.where(corner < length[rows], np.maximum(corner, shorter), shorter)
            found, gain[rows] = trial(rows, length[rows])
            for whole, part in zip(best, found, strict=True):
                whole[rows] = part
        stuck = ~(gain >= -noise)
        for whole, old in zip(best, points, strict=True):
            whole[stuck] = old[stuck]
        return best, gain > noise

    def _first_corner(self, weights: Floats, step: Floats) -> Floats:
        """How far along `step` a weight first reaches a sharp bend of the penalty."""
        return np.asarray(np.where(weights * step < 0, -weights / step, np.inf).min(axis=1))

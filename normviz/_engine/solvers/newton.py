"""Semismooth Newton's method on a batch of fits, for any convex loss and convex penalty.

At the optimum the pair (w, −∇L) lies on the graph of the penalty's subdifferential. A step solves the
problem with that graph replaced by its tangent, and the proximal map then carries the pair back onto the
graph. So a weight that crosses a corner stays there, and where the graph is nearly vertical (small weights
when p is near 1) it is the subgradient that moves. A line search keeps the objective falling.
"""

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.certify import TOLERANCE
from normviz._engine.datafits.base import Expansion, Iterates
from normviz._engine.datafits.response import next_damping
from normviz._engine.lazy import lazy
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.active_set import Diamond, descend
from normviz._engine.solvers.continuation import Continuation
from normviz._engine.solvers.steps import penalised_step

_AIM = TOLERANCE / 20
_MOST_BACKTRACKS = 25


class Newton(Continuation):
    @lazy
    def _blocks(self) -> Indices:
        return self.penalty.blocks(self.datafit.columns)

    @lazy
    def _variances(self) -> Floats:
        """The columns', evened out within each block, which the proximal map can give only one step."""
        return np.asarray(
            (np.bincount(self._blocks, self.datafit.deviations**2) / np.bincount(self._blocks))[self._blocks]
        )

    def _try_batch(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        return self._iterate(alphas, starts, 40)

    def _solve_one(self, alpha: float, start: Floats) -> Floats:
        alphas, degree = np.array([alpha]), self.penalty.degree or 1
        fits, done = self._iterate(alphas, start[None], 300)
        if not done[0] and 1 < degree < 1.2:
            # The penalty is then almost the lasso, whose solver cannot be led astray.
            slope = float(np.median(np.abs(fits[fits != 0]))) ** (degree - 1) if fits.any() else 1.0
            fits = descend(self.datafit.about(fits[0]), Diamond(), alpha * slope, np.zeros(len(start)))[None]
        return np.asarray(fits[0] if done[0] else self._iterate(alphas, fits, 700)[0][0])

    # A wild trial may overflow. The line search turns it down like any other that is no better.
    @np.errstate(all="ignore")
    def _iterate(self, alphas: Floats, starts: Floats, limit: int) -> tuple[Floats, Mask]:
        datafit = self.datafit
        fits, done = starts.copy(), np.zeros(len(alphas), dtype=bool)
        rows, idle = np.arange(len(alphas)), np.zeros(len(alphas))
        iterates = datafit.iterates(starts)
        for _ in range(limit):
            checkpoint()
            model = datafit.expand(iterates)
            subgradient = self.penalty.nearest_subgradient(iterates.weights, alphas[rows], -model.gradient)
            over = np.abs(model.gradient + subgradient) - _AIM * np.abs(subgradient).max(
                axis=1, keepdims=True
            )
            # When α is tiny, rounding error outweighs the penalty. Then only an idle objective shows the end.
            allowed = np.where(idle >= 2, 4 * model.gradient_noise, 0.0)
            finished = ((over / datafit.deviations).max(axis=1) <= allowed) & model.centred
            fits[rows], done[rows] = iterates.weights, finished
            going = ~finished & (idle < 8)
            if not going.any():
                break
            if not going.all():
                rows, idle, subgradient = rows[going], idle[going], subgradient[going]
                iterates = iterates.only(going)
                model = datafit.expand(iterates)
            try:
                step = self._step(model, alphas[rows], iterates.weights, subgradient)
            except np.linalg.LinAlgError:
                break
            iterates, gained = self._search(model, alphas[rows], iterates, subgradient, step)
            idle = np.where(gained, 0, idle + 1)
        return fits + 0.0, done

    def _step(self, model: Expansion, alphas: Floats, weights: Floats, subgradient: Floats) -> Floats:
        deviations = self.datafit.deviations
        # A trace of curvature lets dependent columns through. It shortens steps but moves no optimum.
        typical = np.abs(subgradient / deviations).max(axis=1) / np.abs(weights * deviations).max(axis=1)
        least = np.maximum(1e-10 * np.fmin(typical[:, None], model.curvature), 1e-32 * model.curvature)
        curvature = np.maximum(self.penalty.curvature(weights, alphas), least * deviations**2)
        flat = self.penalty.flat_directions(weights)
        diagonal = model.curvature * self._variances
        return penalised_step(self.datafit, model, subgradient, curvature, diagonal, flat, self._blocks)

    def _search(
        self, model: Expansion, alphas: Floats, start: Iterates, subgradient: Floats, step: Floats
    ) -> tuple[Iterates, Mask]:
        """Go along `step` as far as pays. Also says which fits gained more than rounding error."""
        penalty, weights = self.penalty, start.weights
        rate = 1 / (model.curvature * self._variances)  # at which a gradient is exchanged for a weight
        origin, heading = (
            weights + rate * subgradient,
            step - rate * (model.gradient_after(step) + subgradient),
        )
        shift = model.intercept_step(step)
        before = start.values + penalty.value(weights, alphas)
        noise = model.value_noise + 64 * EPSILON * before

        def trial(rows: Indices | slice, length: Floats) -> tuple[Iterates, Floats]:
            moved = penalty.prox(origin[rows] + length[:, None] * heading[rows], alphas[rows], rate[rows])
            damping = next_damping(start.damping[rows], length[:, None] == 1)
            found = self.datafit.evaluate(
                moved, start.intercepts[rows] + length[:, None] * shift[rows], damping
            )
            return found, before[rows] - found.values - penalty.value(moved, alphas[rows])

        length = np.ones(len(alphas))
        best, gain = trial(slice(None), length)
        for _ in range(_MOST_BACKTRACKS):
            rows = np.flatnonzero(~(gain >= -noise))
            if not rows.size:
                return best, gain > noise
            checkpoint()
            corner, shorter = penalty.first_corner(weights[rows], step[rows]), length[rows] / 4
            length[rows] = np.where(corner < length[rows], np.maximum(corner, shorter), shorter)
            found, gain[rows] = trial(rows, length[rows])
            best.put(rows, found)
        stuck = ~(gain >= -noise)
        best.put(stuck, start._replace(damping=best.damping).only(stuck))
        return best, gain > noise

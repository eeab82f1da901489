"""Where an iterative solver starts from: its own answers at the αs near by."""

import math
from abc import abstractmethod

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint, stage
from normviz._engine.batches import batches
from normviz._engine.solvers.base import Solver, interpolated

_MOST_GRID_POINTS = 48
_MOST_BATCHED = 100_000  # numbers in hand for one fit


class Continuation(Solver):
    """Solves on a coarse warm-start grid of αs, from the top down, and then at those wanted."""

    @property
    def _stride(self) -> float:
        """From one α of the grid to the next. Where the penalty rules, w goes as α^(−1/(degree − 1))."""
        return float(2.5 ** max(1.0, (self.penalty.degree or 1) / 2))

    @abstractmethod
    def _try_batch(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        """A quick try at a batch of fits, and which of them it finished."""

    @abstractmethod
    def _solve_one(self, alpha: float, start: Floats) -> Floats:
        """One fit, however long it takes."""

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        if starts is not None:
            return self._from(alphas, starts)
        if self._work > _MOST_BATCHED and len(alphas) > 1 and (alphas[:-1] / alphas[1:]).max() < 1.5:
            return self._in_turn(alphas)
        starts = np.zeros((len(alphas), self.datafit.columns))
        below = alphas * self._stride < self.alpha_max
        if below.any():
            with stage(0, 0.3):
                starts[below] = interpolated(*self._warm_starts(float(alphas[-1])), alphas[below])
        with stage(0.3, 1):
            return self._from(alphas, starts)

    def _in_turn(self, alphas: Floats) -> Floats:
        """Fits too large to go in batches gain more from starting at their neighbours."""
        fits = np.empty((len(alphas), self.datafit.columns))
        with stage(0, 1 / len(alphas)):
            fits[:1] = self.solve(alphas[:1])
        for row in range(1, len(alphas)):
            with stage(row / len(alphas), (row + 1) / len(alphas)):
                start = self._extrapolated(fits[max(row - 2, 0)], fits[row - 1])
                fits[row] = self._from(alphas[row, None], start[None])[0]
        return fits

    def _extrapolated(self, before: Floats, latest: Floats) -> Floats:
        """The next fit along, on the same face of the ball as the latest."""
        if not (self.penalty.sparse or self.penalty.separable) and latest.any():
            return np.asarray(latest * (2 - self.penalty.value(before) / self.penalty.value(latest)))
        guess = 2 * latest - before
        return np.where(guess * latest > 0, guess, 0.0)

    def _warm_starts(self, lowest: float) -> tuple[Floats, Floats]:
        count = math.ceil((math.log(self.alpha_max) - math.log(lowest)) / math.log(self._stride))
        grid = np.geomspace(self.alpha_max, lowest, min(count, _MOST_GRID_POINTS) + 1)
        fits, done = np.zeros((len(grid), self.datafit.columns)), np.zeros(len(grid), dtype=bool)
        if self.datafit.columns <= 12 and self._work <= 20_000:
            # A whole batch of fits this small takes hardly longer than one.
            fits, done = self._try_batch(grid, fits)
        for point in np.flatnonzero(~done).tolist():
            with stage(point / len(grid), (point + 1) / len(grid)):
                fits[point] = self._from(grid[point, None], fits[max(point - 1, 0), None])[0]
        return grid, fits

    def _from(self, alphas: Floats, starts: Floats) -> Floats:
        fits = np.empty(starts.shape)
        # Several arrays are as large as a batch's work, and together they should not dwarf X.
        for part in batches(len(alphas), self._work * (5 if self.datafit.columns > 50 else 1)):
            checkpoint(part.start / len(alphas))
            fits[part], done = self._try_batch(alphas[part], starts[part])
            for row in part.start + np.flatnonzero(~done):
                fits[row] = self._solve_one(float(alphas[row]), starts[row])
        return fits

    @property
    def _work(self) -> int:
        """About how many numbers one fit keeps in hand."""
        return self.datafit.factor_size

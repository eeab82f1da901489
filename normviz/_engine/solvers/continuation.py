"""Where an iterative solver starts from: its own answers at the αs near by."""

import math
from abc import abstractmethod

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint, stage
from normviz._engine.batches import batches
from normviz._engine.solvers.base import Solver, interpolated

_MOST_RUNGS = 48


class Continuation(Solver):
    """Solves on a coarse ladder of αs, from the top down, then at those wanted, from between its rungs."""

    # The ratio of one rung's α to the next.
    _stride = 2.5

    @abstractmethod
    def _attempt(self, alphas: Floats, starts: Floats) -> tuple[Floats, Mask]:
        """A quick try at a stack of fits, and which of them it finished."""

    @abstractmethod
    def _insist(self, alpha: float, start: Floats) -> Floats:
        """One fit, however long it takes."""

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        if starts is not None:
            return self._from(alphas, starts)
        starts = np.zeros((len(alphas), self.loss.columns))
        below = alphas * self._stride < self.highest
        if below.any():
            with stage(0, 0.3):
                starts[below] = interpolated(*self._ladder(float(alphas[-1])), alphas[below])
        with stage(0.3, 1):
            return self._from(alphas, starts)

    def _ladder(self, lowest: float) -> tuple[Floats, Floats]:
        count = math.ceil((math.log(self.highest) - math.log(lowest)) / math.log(self._stride))
        rungs = np.geomspace(self.highest, lowest, min(count, _MOST_RUNGS) + 1)
        fits, done = np.zeros((len(rungs), self.loss.columns)), np.zeros(len(rungs), dtype=bool)
        if self.loss.columns <= 12 and self._work <= 20_000:
            # A whole stack of fits this small takes hardly longer than one.
            fits, done = self._attempt(rungs, fits)
        for rung in np.flatnonzero(~done).tolist():
            with stage(rung / len(rungs), (rung + 1) / len(rungs)):
                fits[rung] = self._from(rungs[rung, None], fits[max(rung - 1, 0), None])[0]
        return rungs, fits

    def _from(self, alphas: Floats, starts: Floats) -> Floats:
        fits = np.empty(starts.shape)
        for part in batches(len(alphas), self._work):
            checkpoint(part.start / len(alphas))
            fits[part], done = self._attempt(alphas[part], starts[part])
            for row in part.start + np.flatnonzero(~done):
                fits[row] = self._insist(float(alphas[row]), starts[row])
        return fits

    @property
    def _work(self) -> int:
        """About how many numbers one fit keeps in hand."""
        return self.loss.factor_size

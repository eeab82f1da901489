"""The L0 path: at each α, the size whose best subset has the least loss + α·size."""

from dataclasses import dataclass, field

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.lazy import lazy
from normviz._engine.losses import LogisticLoss, SquaredLoss
from normviz._engine.solution import Optimality
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.optimum import optimum
from normviz._engine.solvers.subsets import logistic, squared


@dataclass(frozen=True)
class _BySize:
    """Row k is the best subset of k columns. One that separates the classes is not `attained`."""

    weights: Floats
    losses: Floats
    attained: Mask
    # How many rows, from the first, are proved best.
    proved: int
    separating: dict[int, Indices] = field(default_factory=dict)  # the columns of those not attained


class BestSubset(Solver):
    instant = True

    @lazy
    def _best(self) -> _BySize:
        loss = self.loss
        if isinstance(loss, SquaredLoss):
            weights, proved = squared.best_subsets(loss.quadratic, loss.wide)
            return _BySize(weights, loss.value(weights), np.ones(len(weights), dtype=bool), proved)
        assert isinstance(loss, LogisticLoss)
        records, proved = logistic.best_subsets(loss)
        count = int(np.isfinite(records.misfits).cumprod().sum())
        weights, attained = np.zeros((count, loss.columns)), np.ones(count, dtype=bool)
        for size, columns in enumerate(records.columns[1:count], start=1):
            if best := optimum(loss.restricted(columns)):
                weights[size, columns] = best.weights
            attained[size] = best is not None
        separating = {size: records.columns[size] for size in np.flatnonzero(~attained).tolist()}
        return _BySize(weights, records.misfits[:count], attained, proved, separating)

    @lazy
    def _hull(self) -> tuple[Indices, Floats]:
        """The sizes that some α reaches, and the falling αs at which each gives way to the next."""
        losses = self._best.losses
        noise = 1e-13 * losses + (1e-26 if self.loss.quadratic_everywhere else 1e-12) * losses[0]
        sizes, jumps = [0], []
        while (size := sizes[-1]) < len(losses) - 1:
            gains = losses[size] - losses[size + 1 :]
            rates = np.where(gains > noise[size], gains, 0.0) / np.arange(1, len(gains) + 1)
            if rates.max() <= 0:
                break
            sizes.append(size + 1 + int(np.flatnonzero(rates >= rates.max() * (1 - 1e-12))[-1]))
            jumps.append(rates.max())
        return np.array(sizes), np.array(jumps)

    def _sizes(self, alphas: Floats) -> Indices:
        sizes, jumps = self._hull
        return sizes[np.searchsorted(-jumps, -alphas)]

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        return self._best.weights[self._sizes(alphas)]

    def has_minimiser(self, alphas: Floats) -> Mask:
        return self._best.attained[self._sizes(alphas)]

    def end(self) -> float:
        sizes, jumps = self._hull
        return float(jumps[~self._best.attained[sizes[1:]]].max(initial=0.0))

    def separating_columns(self, alpha: float) -> Indices:
        return self._best.separating[int(self._sizes(np.array([alpha]))[0])]

    def jumps(self) -> Floats:
        return self._hull[1][self._hull[1] > self.end()]

    def optimality(self, alphas: Floats, weights: Floats) -> list[Optimality]:
        best, sizes = self._best, self._sizes(alphas)
        # No subset fits better than the largest, so one too large to be proved may still cost too much.
        safe = best.losses[sizes] + alphas * sizes <= best.losses.min() + alphas * best.proved
        proved = (alphas == 0) | (best.proved >= len(best.losses)) | (safe & (best.proved > 0))
        return ["global" if each else "local" for each in proved]

    def subsets(self) -> tuple[Floats, list[Optimality]]:
        best = self._best
        count = int(best.attained.cumprod().sum())
        return best.weights[:count], ["global" if size < best.proved else "local" for size in range(count)]

    def span(self) -> tuple[float, float]:
        jumps = self._hull[1]
        if not jumps.size:
            return 1e-3, 1.0
        if self.end():
            return self.end() * (1 + 1e-6), max(1.5 * float(jumps[0]), 10 * self.end())
        return float(min(jumps[-1] / 2, jumps[0] / 50)), 1.5 * float(jumps[0])

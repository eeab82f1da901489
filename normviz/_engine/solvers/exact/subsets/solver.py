"""The L0 path: at each α, the subset with the least loss + α·cost. The cost is the sum of its factors."""

from dataclasses import dataclass, field

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.lazy import lazy
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.exact.subsets import general, least_squares
from normviz._engine.solvers.optimum import optimum


@dataclass(frozen=True)
class _ByCost:
    """The best subsets, at rising costs."""

    costs: Floats
    weights: Floats
    losses: Floats
    # How many, from the first, are proved best.
    proved: int
    # The columns of those whose loss falls for ever.
    separating: dict[int, Indices] = field(default_factory=dict)

    @property
    def attained(self) -> Mask:
        return ~np.isin(np.arange(len(self.costs)), list(self.separating))


class BestSubset(Solver):
    instant = piecewise_constant = True

    @lazy
    def _factors(self) -> Floats:
        return np.ones(self.datafit.columns) * self.penalty.alphas(1.0)

    @lazy
    def _best(self) -> _ByCost:
        datafit = self.datafit
        if datafit.quadratic and not np.ptp(self._factors):
            weights, proved = least_squares.best_subsets(datafit.about(self._factors), datafit.wide)
            return _ByCost(
                np.arange(len(weights)) * self._factors[0], weights, datafit.value(weights), proved
            )
        found, exact = general.best_subsets(datafit, self._factors)
        weights, separating = np.zeros((len(found), datafit.columns)), {}
        for row, fit in enumerate(found.values()):
            columns = np.sort(fit.columns)
            if best := optimum(datafit.restricted(columns)):
                weights[row, columns] = best.weights
            else:
                separating[row] = columns
        losses = np.array([fit.value for fit in found.values()])
        return _ByCost(np.array(list(found)), weights, losses, len(found) if exact else 0, separating)

    @lazy
    def _hull(self) -> tuple[Indices, Floats]:
        """The subsets that some α reaches, and the falling αs at which each gives way to the next."""
        costs, losses = self._best.costs, self._best.losses
        noise = 1e-13 * losses + (1e-26 if self.datafit.quadratic else 1e-12) * losses[0]
        rows, jumps = [0], []
        while (row := rows[-1]) < len(losses) - 1:
            gains = losses[row] - losses[row + 1 :]
            rates = np.where(gains > noise[row], gains, 0.0) / (costs[row + 1 :] - costs[row])
            if rates.max() <= 0:
                break
            rows.append(row + 1 + int(np.flatnonzero(rates >= rates.max() * (1 - 1e-12))[-1]))
            jumps.append(rates.max())
        return np.array(rows), np.array(jumps)

    def _rows(self, alphas: Floats) -> Indices:
        rows, jumps = self._hull
        return rows[np.searchsorted(-jumps, -alphas)]

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        return self._best.weights[self._rows(alphas)]

    def has_minimiser(self, alphas: Floats) -> Mask:
        return self._best.attained[self._rows(alphas)]

    def end(self) -> float:
        rows, jumps = self._hull
        return float(jumps[~self._best.attained[rows[1:]]].max(initial=0.0))

    def separating_columns(self, alpha: float) -> Indices:
        return self._best.separating[int(self._rows(np.array([alpha]))[0])]

    def jumps(self) -> Floats:
        return self._hull[1][self._hull[1] > self.end()]

    def exhaustive(self, alphas: Floats) -> Mask:
        best, rows = self._best, self._rows(alphas)
        if best.proved >= len(best.costs):
            return np.ones(len(alphas), dtype=bool)
        # No subset fits better than the largest, so one too large to be proved may still cost too much.
        safe = (
            best.losses[rows] + alphas * best.costs[rows]
            <= best.losses.min() + alphas * best.costs[best.proved]
        )
        return np.asarray((alphas == 0) | (safe & (best.proved > 0)))

    def subsets(self) -> tuple[Floats, Mask] | None:
        if np.ptp(self._factors):
            return None
        best = self._best
        sizes = np.round(best.costs / self._factors[0])
        count = int((best.attained & (sizes == np.arange(len(sizes)))).cumprod().sum())
        return best.weights[:count], np.arange(count) < best.proved

    def span(self) -> tuple[float, float]:
        jumps = self._hull[1]
        if not jumps.size:
            return 1e-3, 1.0
        if self.end():
            return self.end() * (1 + 1e-6), max(1.5 * float(jumps[0]), 10 * self.end())
        return float(min(jumps[-1] / 2, jumps[0] / 50)), 1.5 * float(jumps[0])

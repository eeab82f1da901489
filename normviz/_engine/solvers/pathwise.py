"""Paths under a concave penalty with a finite slope at zero, such as MCP and SCAD.

Each fit descends from the one at the next larger α (Breheny and Huang, 2011). Those αs depend on the data
alone, so a fit is the same however it is asked for. A few columns are also searched from every subset's fit.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.batches import batches
from normviz._engine.datafits.base import Datafit
from normviz._engine.lazy import lazy
from normviz._engine.penalties import Penalty
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.exact.subsets.general import subset_fit
from normviz._engine.solvers.local_descent import best_of
from normviz._engine.solvers.optimum import optimum

_STRIDE = 1.2
_MOST_GRID_POINTS = 200
_ALL_SUBSETS = 3  # up to this many columns
_ALL_JUMPS = 40  # up to this rank


@dataclass(frozen=True)
class _Grid:
    """Fits at falling αs. If the path ends at the last, the `separating` columns run off below it."""

    alphas: tuple[float, ...]
    fits: tuple[Floats, ...]
    separating: Indices | None = None


class Pathwise(Solver):
    def __init__(self, datafit: Datafit, penalty: Penalty, lasso: Solver) -> None:
        super().__init__(datafit, penalty)
        self._lasso = lasso
        self._found: _Grid | None = None

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        grid = self._down_to(float(alphas[-1]))
        above = np.maximum(np.searchsorted(-np.array(grid.alphas), -alphas, side="right") - 1, 0)
        fits = np.array([grid.fits[place] for place in above])
        for part in batches(len(alphas), 24 * self.datafit.columns):
            fits[part] = self._best(alphas[part], fits[part])
        return fits

    def _best(self, alphas: Floats, starts: Floats) -> Floats:
        others = [np.tile(start, (len(alphas), 1)) for start in self._subset_starts]
        return best_of(self.datafit, self.penalty, alphas, [starts, *others])[0]

    @lazy
    def _subset_starts(self) -> list[Floats]:
        count = self.datafit.columns
        sizes = range(1, count + 1 if count <= _ALL_SUBSETS else 0)
        subsets = (np.array(each) for size in sizes for each in itertools.combinations(range(count), size))
        fits = [subset_fit(self.datafit, columns).weights for columns in subsets]
        return [np.zeros(count), *fits, *(0.3 * fit for fit in fits)] if fits else []

    @lazy
    def _top(self) -> float:
        """An α at which zero is not only stationary, but the best fit found."""
        top, zero = self.alpha_max, np.zeros((1, self.datafit.columns))
        while self._best(np.array([top]), zero).any():
            top *= _STRIDE
        return top

    def _down_to(self, lowest: float) -> _Grid:
        # A longer grid passes through the same fits, so it makes no odds which one is kept.
        grid = self._found or _Grid((self._top,), (np.zeros(self.datafit.columns),))
        while grid.separating is None and grid.alphas[-1] > lowest and len(grid.alphas) < _MOST_GRID_POINTS:
            checkpoint(np.log(self._top / grid.alphas[-1]) / np.log(self._top / lowest))
            grid = self._extended(grid, grid.alphas[-1] / _STRIDE)
            if (separating := grid.separating) is not None:
                for power in 0.5 ** np.arange(1, 9):  # find the end by bisection
                    grid = self._extended(grid, grid.alphas[-1] / _STRIDE**power)
                    separating = separating if grid.separating is None else grid.separating
                grid = _Grid(grid.alphas, grid.fits, separating)
            self._found = grid
        return grid

    def _extended(self, grid: _Grid, alpha: float) -> _Grid:
        """Weights on the penalty's plateau cost nothing more as they grow, so they may do so for ever."""
        datafit, fit = self.datafit, self._best(np.array([alpha]), grid.fits[-1][None])[0]
        if not datafit.quadratic and datafit.response.recession.any() and np.ptp(datafit.predictor(fit)) > 10:
            plateau = np.flatnonzero((fit != 0) & (self.penalty.subdifferential(fit, alpha)[1] == 0))
            if optimum(datafit.restricted(plateau)) is None:
                return _Grid(grid.alphas, grid.fits, plateau)
        return _Grid((*grid.alphas, alpha), (*grid.fits, fit))

    def has_minimiser(self, alphas: Floats) -> Mask:
        grid = self._down_to(float(alphas[-1]))
        return (alphas >= grid.alphas[-1]) | (grid.separating is None)

    def end(self) -> float:
        grid = self._found
        return grid.alphas[-1] if grid is not None and grid.separating is not None else 0.0

    def separating_columns(self, alpha: float) -> Indices:
        separating = self._down_to(alpha).separating
        assert separating is not None
        return separating

    def span(self) -> tuple[float, float]:
        # Wide data is fitted exactly long before the lasso would be.
        low = self.alpha_max / 100 if self.datafit.wide else self._lasso.span()[0]
        if not self.has_minimiser(np.array([low]))[0]:
            low = self.end() * (1 + 1e-6)
        return low, max(self._top, 3 * low)

    def jumps(self) -> Floats:
        return self._jumps

    @lazy
    def _jumps(self) -> Floats:
        """Halve each stretch of the path, and follow the half that holds nearly all of its change."""
        if min(self.datafit.rows, self.datafit.columns) > _ALL_JUMPS:
            return np.empty(0)
        low, high = self.span()
        alphas = np.geomspace(high * _STRIDE, low, 150)
        fits = self.solve(alphas) * self.datafit.deviations
        upper, lower, above, below = alphas[:-1], alphas[1:], fits[:-1], fits[1:]
        least = 2e-3 * np.abs(fits).max()
        while (live := np.abs(above - below).max(axis=1, initial=0.0) > least).any():
            upper, lower, above, below = upper[live], lower[live], above[live], below[live]
            middle = np.sqrt(upper) * np.sqrt(lower)
            if upper[0] < lower[0] * (1 + 1e-7):
                return np.asarray(middle)
            between = self.solve(middle) * self.datafit.deviations
            first, second = (np.abs(between - end).max(axis=1) for end in (above, below))
            high_half, low_half = first > 1.5 * second, second > 1.5 * first
            upper, above = np.where(high_half, upper, middle), np.where(high_half[:, None], above, between)
            lower, below = np.where(low_half, lower, middle), np.where(low_half[:, None], below, between)
        return np.empty(0)

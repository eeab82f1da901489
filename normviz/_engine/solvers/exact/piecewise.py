"""Paths that are straight between knots: squared loss under L1 or L∞."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices, read_only
from normviz._engine.datafits.least_squares import LeastSquares
from normviz._engine.lazy import lazy
from normviz._engine.penalties import Penalty
from normviz._engine.solvers.active_set import Ball, Diamond, follow
from normviz._engine.solvers.base import PRACTICALLY, Solver
from normviz._engine.solvers.exact.homotopy import Run, lasso_knots
from normviz._engine.solvers.optimum import optimum

_MOST_FOLLOWED = 200  # active columns
_EARLY_END = 1e-3  # of α_max


@dataclass(frozen=True)
class _Knots:
    """Falling αs, and at each the weights of the only columns that are ever non-zero."""

    alphas: Floats
    columns: Indices
    weights: Floats

    def between(self, alphas: Floats, width: int) -> Floats:
        place = np.interp(-alphas, -self.alphas, np.arange(len(self.alphas)))
        above = np.minimum(place.astype(np.intp), len(self.alphas) - 2)
        upper, lower = self.alphas[above], self.alphas[above + 1]
        # An α within rounding error of a knot is that knot, where a zero is still exact.
        alphas = np.where(
            alphas >= upper * (1 - 1e-14), upper, np.where(alphas <= lower * (1 + 1e-14), lower, alphas)
        )
        mixed = self.weights[above] * ((alphas - lower) / (upper - lower))[:, None]
        mixed += self.weights[above + 1] * ((upper - alphas) / (upper - lower))[:, None]
        if len(self.columns) == width:
            return np.asarray(mixed)
        weights = np.zeros((len(alphas), width))
        weights[:, self.columns] = mixed
        return weights


class Piecewise(Solver):
    """Finds the knots once; any α is then an interpolation. It goes no lower than it is asked to."""

    instant = True
    datafit: LeastSquares

    def __init__(self, datafit: LeastSquares, penalty: Penalty, ball: Ball) -> None:
        super().__init__(datafit, penalty)
        self._ball = ball
        self._found: _Knots | None = None

    def _down_to(self, lowest: float) -> _Knots:
        # A longer walk passes through the same knots, so it makes no odds which one is kept.
        found = self._found
        if found is None or found.alphas[-1] > lowest:
            found = self._found = self._walk(min(lowest, self.alpha_max / 2))
        return found

    def _walk(self, lowest: float, patient: bool = True) -> _Knots:
        datafit = self.datafit
        runs: list[Run] = [(np.array([self.alpha_max]), np.arange(0), np.zeros((1, 0)))]
        if isinstance(self._ball, Diamond):
            runs = lasso_knots(datafit, lowest)
        alphas, columns, weights = runs[-1]
        active = np.count_nonzero(weights[-1])
        if not patient and datafit.wide and _MOST_FOLLOWED < active < 0.9 * datafit.reduced.rank:
            lowest = _EARLY_END * self.alpha_max
        if alphas[-1] > lowest:
            start = np.zeros(datafit.columns)
            start[columns] = weights[-1]
            for alpha, knot in follow(datafit.reduced, self._ball, float(alphas[-1]), start, lowest):
                runs.append((np.array([alpha]), np.flatnonzero(knot), knot[None, knot != 0]))
        used = np.zeros(datafit.columns, dtype=bool)
        for _, columns, weights in runs:
            used[columns] |= weights.any(axis=0)
        places = np.cumsum(used) - 1
        alphas = np.concatenate([run[0] for run in runs])
        table = np.zeros((len(alphas), places[-1] + 1))
        row = 0
        for _, columns, weights in runs:
            kept = used[columns]
            table[row : row + len(weights), places[columns[kept]]] = weights[:, kept]
            row += len(weights)
        return _Knots(read_only(alphas), np.flatnonzero(used), table)

    @lazy
    def _whole(self) -> _Knots:
        """The knots down to 0, unless the quick walk gives up where the sure one would take minutes."""
        whole = self._walk(0.0, patient=False)
        if self._found is None or self._found.alphas[-1] > whole.alphas[-1]:
            self._found = whole
        return whole

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        return self._down_to(float(alphas[-1])).between(alphas, self.datafit.columns)

    def unpenalised(self) -> Floats | None:
        """Where there are many, the one that the path leads to."""
        best = optimum(self.datafit)
        return best.weights if best is not None and best.unique else self.solve(np.zeros(1))[0]

    def knots(self) -> Floats:
        return self._whole.alphas

    def span(self) -> tuple[float, float]:
        alphas, weights = self._whole.alphas, self._whole.weights
        if alphas[-1] > 0:
            return _EARLY_END * self.alpha_max, self.alpha_max
        still_to_go = np.abs(weights[-1] - weights[-2]).max() / np.abs(weights[-1]).max()
        low = alphas[-2] * PRACTICALLY / max(still_to_go, 2 * PRACTICALLY)
        return float(min(low, self.alpha_max / 100)), self.alpha_max

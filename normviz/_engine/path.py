"""The solutions of one problem under one penalty, at every α."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import number, tr
from normviz._engine.binding import bound
from normviz._engine.certify import optimality
from normviz._engine.inputs import as_alpha, as_alphas
from normviz._engine.lazy import lazy
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.reduction import Reduction
from normviz._engine.separation import separation
from normviz._engine.solution import Solution
from normviz._engine.solvers.base import interpolated
from normviz._engine.solvers.choice import solver_for

_GRID_POINTS = 100
_MOST_KNOTS_DRAWN = 300
# The two sides of a jump are drawn this far from it, relative to α.
_HAIR = 1e-7


@dataclass(frozen=True, eq=False)
class Trace:
    """A path made fit for drawing: straight segments between its rows look exact on a log-α axis.

    `jumps[i]` says that the solution is discontinuous between rows i and i + 1, which then stand
    at nearly the same α. It has one entry fewer than there are rows.
    """

    alphas: Floats
    weights: Floats
    losses: Floats
    degrees_of_freedom: Floats
    jumps: Mask


class Path:
    """Fits on a falling grid of αs, and the means to get any other. Nothing in it ever changes.

    Given `alphas`, it stops at the last of them for which a minimiser exists. Its `penalty` is bound to the
    problem's columns.
    """

    def __init__(self, problem: Problem, penalty: Penalty, alphas: ArrayLike | None = None) -> None:
        self.problem = problem
        self.penalty = bound(penalty, problem)
        self._reduction = reduction = Reduction(problem, self.penalty)
        self._solver = solver = solver_for(reduction.datafit, reduction.penalty)
        if alphas is None:
            low, high = self._span
            grid = np.geomspace(high, low, _GRID_POINTS)
        else:
            grid = as_alphas(alphas)
        positive = grid[grid > 0]
        if positive.size:
            positive = positive[np.logical_and.accumulate(solver.has_minimiser(positive))]
        fits = solver.solve(positive) if positive.size else np.empty((0, solver.datafit.columns))
        if not grid[len(fits) :].any() and grid[-1] == 0 and (last := solver.unpenalised()) is not None:
            fits = np.vstack([fits, np.tile(last, (len(grid) - len(fits), 1))])
        if not len(fits):
            raise self._no_minimiser(grid[0])
        self._fits = fits
        self.alphas = read_only(grid[: len(fits)])
        self.weights = read_only(reduction.weights(fits))

    @lazy
    def _span(self) -> tuple[float, float]:
        return self._solver.span()

    @property
    def alpha_range(self) -> tuple[float, float]:
        """From practically unpenalised, or where the path ends, to a little past practically zero."""
        low, high = self._span
        return low, 1.25 * high

    @property
    def knots(self) -> Floats:
        """The falling αs at which a piecewise linear path bends, then 0. Empty for other paths."""
        return self._solver.knots()

    @lazy
    def intercepts(self) -> Floats:
        return read_only(self._reduction.intercepts(self._fits))

    def at(self, alpha: float) -> Solution:
        """The exact solution, checked."""
        alphas = np.array([as_alpha(alpha)])
        if (same := np.flatnonzero(self.alphas == alpha)).size:
            fits = self._fits[same[:1]]
        elif alpha > 0 and self._solver.has_minimiser(alphas)[0]:
            fits = self._solve(alphas)
        elif alpha == 0 and (last := self._solver.unpenalised()) is not None:
            fits = last[None]
        else:
            raise self._no_minimiser(alpha)
        return self._described(alphas, fits)[0]

    def nearest(self, alpha: float) -> Solution:
        """A fit at or near `alpha` that costs next to nothing, once `trace` has been called."""
        datafit = self._solver.datafit
        small = datafit.columns * min(datafit.rows, datafit.columns) <= 300_000
        if self._solver.instant and datafit.quadratic and small and alpha >= self.alphas[-1]:
            return self.at(alpha)
        distances = np.abs(np.log(np.maximum(self.alphas, 1e-300)) - math.log(max(alpha, 1e-300)))
        return self._solutions[int(np.argmin(distances))]

    def alpha_for_loss(self, loss: float) -> float:
        """The α in `alpha_range` whose training loss is nearest to `loss`."""
        trace = self.trace()
        alphas, losses = trace.alphas, np.minimum.accumulate(trace.losses)
        below = int(np.searchsorted(-losses, -loss))
        if 0 < below < len(alphas) and not trace.jumps[below - 1] and not self._solver.piecewise_constant:
            share = (losses[below - 1] - loss) / (losses[below - 1] - losses[below])
            return float(alphas[below - 1] * (alphas[below] / alphas[below - 1]) ** share)
        # Where a stretch of the path has one loss, its middle is safely clear of the jumps at its ends.
        nearest = losses[np.argmin(np.abs(losses - loss))]
        stretch = alphas[np.abs(losses - nearest) <= 1e-13 * abs(nearest)]
        return float(np.clip(math.sqrt(stretch[0]) * math.sqrt(stretch[-1]), stretch[-1], stretch[0]))

    def degrees_of_freedom(self, solution: Solution) -> float:
        """How many parameters the fit has in effect, not counting the intercept."""
        fits = self._reduction.coordinates(solution.weights)[None]
        return float(self._degrees_of_freedom(np.array([solution.alpha]), fits)[0])

    def subsets(self) -> tuple[Solution, ...] | None:
        """Under `l0`, the best model of each size from 0, as a fit at α = 0. No α reaches some of them."""
        found = self._solver.subsets()
        return None if found is None else self._described(np.zeros(len(found[0])), *found)

    def trace(self) -> Trace:
        return self._trace

    @lazy
    def _trace(self) -> Trace:
        datafit, solver = self._solver.datafit, self._solver
        low, high = self.alpha_range
        cheap = solver.instant or datafit.columns * min(datafit.rows, datafit.columns) <= 2500
        if not datafit.quadratic:
            cheap = cheap and datafit.rows * datafit.columns <= 20_000
        # Every other point of the finer grid is on the path's own, and so already solved.
        grid = np.geomspace(self._span[1], low, _GRID_POINTS)
        between = np.sqrt(grid[1:]) * np.sqrt(grid[:-1]) if cheap else np.empty(0)
        knots, jumps = solver.knots(), solver.jumps()
        knots = knots[:: len(knots) // _MOST_KNOTS_DRAWN + 1]
        smooth = np.concatenate([[high], grid, between, knots])
        clear = (np.abs(smooth[:, None] - jumps) > _HAIR * jumps).all(axis=1)
        alphas = np.unique(np.concatenate([smooth[clear], jumps * (1 + _HAIR), jumps * (1 - _HAIR)]))[::-1]
        alphas = alphas[(low <= alphas) & (alphas <= high)]

        places = np.minimum(np.searchsorted(-self.alphas, -alphas), len(self.alphas) - 1)
        fits, new = self._fits[places], self.alphas[places] != alphas
        if new.any():
            fits[new] = self._solve(alphas[new])
        # `nearest` is called where there is no time to compute these.
        self._solutions  # noqa: B018
        return Trace(
            read_only(alphas),
            read_only(self._reduction.weights(fits)),
            read_only(self._losses(fits)),
            read_only(self._degrees_of_freedom(alphas, fits)),
            read_only(np.diff(np.searchsorted(-jumps, -alphas)) > 0),
        )

    @lazy
    def _solutions(self) -> tuple[Solution, ...]:
        return self._described(self.alphas, self._fits)

    def _solve(self, alphas: Floats) -> Floats:
        """Solve at falling, positive αs, from the grid's fits where it has any near by."""
        grid = self.alphas[self.alphas > 0]
        near = len(grid) > 1 and grid[-1] / 2 <= alphas[-1] and alphas[0] <= 2 * grid[0]
        if self._solver.instant or not near:
            return self._solver.solve(alphas)
        return self._solver.solve(alphas, interpolated(grid, self._fits, alphas))

    def _described(
        self, alphas: Floats, fits: Floats, exhaustive: Mask | None = None
    ) -> tuple[Solution, ...]:
        solver = self._solver
        exhaustive = solver.exhaustive(alphas) if exhaustive is None else exhaustive
        verdicts = optimality(solver.datafit, solver.penalty, alphas, fits, exhaustive)
        losses = self._losses(fits)
        if not fits.size:
            sizes = np.zeros(len(fits))
        elif solver.penalty.proportional:
            sizes = solver.penalty.value(fits)
        else:
            sizes = solver.penalty.value(fits, alphas) / np.where(alphas > 0, alphas, 1.0)
        numbers = self._reduction.intercepts(fits), losses, sizes, losses + alphas * sizes
        weights = read_only(self._reduction.weights(fits))
        return tuple(map(Solution, alphas.tolist(), weights, *(each.tolist() for each in numbers), verdicts))

    def _losses(self, fits: Floats) -> Floats:
        return self._solver.datafit.value(fits) + self.problem.least_loss

    def _degrees_of_freedom(self, alphas: Floats, fits: Floats) -> Floats:
        return self._solver.degrees_of_freedom(alphas, fits) + (self._solver.datafit.unpenalised - 1)

    def _no_minimiser(self, alpha: float) -> NormvizError:
        if alpha == 0:
            found = separation(self.problem)
            message = tr(
                "{cause}, so there is no finite fit at α = 0: "
                "the loss keeps falling as the coefficients grow. Use a larger α."
            ).format(cause=found.extent)
        else:
            found = separation(self.problem, self._reduction.columns(self._solver.separating_columns(alpha)))
            message = tr(
                "{cause} by the best columns at α = {alpha}, so there is no finite fit: "
                "the loss keeps falling as their coefficients grow. Use an α above {end}."
            ).format(cause=found.extent, alpha=number(alpha), end=number(self._solver.end()))
        return NormvizError(found.explaining(message))

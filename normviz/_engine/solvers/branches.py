"""The path under Σ|wᵢ|ᵖ with p < 1: branches of local minima, and the jumps between them.

The search runs on a grid of αs that depends on the data alone, and any other α follows the branch
found for its stretch. So a fit is the same however it is asked for.
"""

import itertools
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint, stage
from normviz._engine.datafits.base import Datafit
from normviz._engine.lazy import lazy
from normviz._engine.penalties import Penalty
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.base import PRACTICALLY, Solver
from normviz._engine.solvers.exact.subsets import general
from normviz._engine.solvers.exact.subsets.tableau import Tableau, stepwise
from normviz._engine.solvers.local_descent import best_of, local_minima

_GRID_POINTS = 48
# Up to this many columns, every point starts from every pattern of signs and zeros.
_ALL_SIGNS = 2
# Up to this rank every jump is found and placed. Larger problems have hundreds.
_ALL_JUMPS = 40
# Among more non-zero weights than this, a change of one column gains little and costs much.
_MOST_MOVED = 150


@dataclass(frozen=True)
class _Grid:
    """Fits at falling αs. Between points i and i + 1, the upper one's branch holds down to `borders[i]`."""

    alphas: Floats
    fits: Floats
    borders: Floats


def _differ(first: Floats, second: Floats) -> Mask:
    return np.asarray((np.sign(first) != np.sign(second)).any(axis=-1))


class Branches(Solver):
    def __init__(self, datafit: Datafit, penalty: Penalty, p: float, lasso: Solver) -> None:
        super().__init__(datafit, penalty)
        self._p, self._lasso = p, lasso
        self._factors = np.ones(datafit.columns) * penalty.alphas(1.0)

    def _minima(self, alphas: Floats, starts: Floats) -> tuple[Floats, Floats]:
        return local_minima(self.datafit, self.penalty, alphas, starts)

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        grid = self._grid
        branches = grid.fits[np.searchsorted(-grid.borders, -alphas)]
        fits = self._minima(alphas, branches)[0]
        # Below the grid each α is searched by itself.
        for row in np.flatnonzero(alphas < grid.alphas[-1] * (1 - 1e-9)):
            alone = alphas[row, None]
            found = best_of(
                self.datafit,
                self.penalty,
                alone,
                [fits[row, None], *self._seeds(alone), *self._sign_starts(1)],
            )
            fits[row] = self._improved(alone, *found)[0]
        return fits

    def unpenalised(self) -> Floats | None:
        return self._lasso.unpenalised()

    def jumps(self) -> Floats:
        grid = self._grid
        return grid.borders[_differ(grid.fits[:-1], grid.fits[1:])]

    def span(self) -> tuple[float, float]:
        low, first = float(self._grid.alphas[-1]), float(self.jumps().max(initial=self._grid.alphas[1]))
        return low, 1.2 * first

    @lazy
    def _families(self) -> list[tuple[Floats, Floats, Floats]]:
        """The lasso's path and stepwise selection's: the fits of each, with their losses and penalties."""
        datafit, (low, high) = self.datafit, self._lasso.span()
        with stage(0, 0.05):
            shrunken = self._lasso.solve(np.geomspace(0.98 * high, low, 32))
        with stage(0.05, 0.1):
            if datafit.quadratic:
                whole = datafit.about(shrunken[0])
                selected = [np.zeros(datafit.columns), *stepwise(whole.factor, whole.target)]
            else:
                selected = [fit.weights for fit in general.stepwise(datafit, self._factors)]
        return [
            (fits, datafit.value(fits), self.penalty.value(fits)) for fits in (shrunken, np.array(selected))
        ]

    def _seeds(self, alphas: Floats) -> list[Floats]:
        """Each family's best member for each α."""
        return [
            fits[np.argmin(losses + alphas[:, None] * penalties, axis=1)]
            for fits, losses, penalties in self._families
        ]

    @lazy
    def _sign_patterns(self) -> list[Floats]:
        if self.datafit.columns > _ALL_SIGNS:
            return []
        size = (
            max(np.abs(fits * self.datafit.deviations).max() for fits, _, _ in self._families)
            / self.datafit.deviations
        )
        return [
            np.array(signs) * size for signs in itertools.product((0, 1, -1), repeat=self.datafit.columns)
        ]

    def _sign_starts(self, count: int) -> list[Floats]:
        return [np.tile(corner, (count, 1)) for corner in self._sign_patterns]

    def _moves(self, alpha: float, weights: Floats) -> list[Floats]:
        """Starts one column away: the most hopeful addition, removal and swap."""
        datafit, p = self.datafit, self._p
        if np.count_nonzero(weights) > _MOST_MOVED:
            return []
        tableau = Tableau(datafit.factors(weights[None])[0], np.flatnonzero(weights))
        correlations = -datafit.gradient(weights)
        gains, sizes = tableau.additions(correlations)
        column = int(np.argmax(gains / np.maximum(self._factors * np.abs(sizes) ** p, 1e-300)))
        moves = [tableau.moved(weights, None, column, sizes[column])] if sizes[column] else []
        if tableau.active.size:
            # What leaving saves, beyond the tangent that the tableau's refit allows for.
            saved = alpha * (1 - p) * self._factors[tableau.active] * np.abs(weights[tableau.active]) ** p
            moves.append(tableau.moved(weights, int(np.argmin(tableau.removals(weights) / saved)), None))
            gains, sizes = tableau.swaps(weights, correlations)
            gains += saved[:, None] - alpha * (1 - p / 2) * self._factors * np.abs(sizes) ** p
            place, column = divmod(int(gains.argmax()), datafit.columns)
            if sizes[place, column]:
                moves.append(tableau.moved(weights, place, column, sizes[place, column]))
        return moves

    def _improved(self, alphas: Floats, fits: Floats, values: Floats) -> Floats:
        """Let each fit try the moves and its neighbours' branches, until none gains."""
        changed = np.full(len(alphas), not self._sign_patterns)
        for turn in range(30):
            checkpoint(1 - 0.7**turn)
            border = np.concatenate([[True], _differ(fits[:-1], fits[1:]), [True]])
            trials: list[tuple[int, Floats]] = []
            for row in np.flatnonzero(changed).tolist():
                checkpoint()
                # Within a stretch of one branch, a better one would show at its ends first.
                if border[row] or border[row + 1]:
                    trials += [(row, move) for move in self._moves(alphas[row], fits[row])]
                for other, between in ((row - 1, row), (row + 1, row + 1)):
                    if 0 <= other < len(alphas) and border[between]:
                        trials.append((other, fits[row]))
                        trials += [(row, fits[other])] if turn and not changed[other] else []
            if not trials:
                break
            rows = np.array([row for row, _ in trials])
            found, lower = self._minima(alphas[rows], np.array([start for _, start in trials]))
            changed[:] = False
            for row, fit, value in zip(rows, found, lower, strict=True):
                if value < values[row] * (1 - 1e-10):
                    fits[row], values[row], changed[row] = fit, value, True
        return fits

    @lazy
    def _grid(self) -> _Grid:
        null = float(self.datafit.value(np.zeros(self.datafit.columns)))
        # What barely correlated columns gain may be lost in rounding.
        top = 2 * max(
            (np.maximum(null - losses[sums > 0], EPSILON * null) / sums[sums > 0]).max(initial=0.0)
            for _, losses, sums in self._families
        )
        # As low as the lasso goes, for a weight as small as those that it still holds back there.
        smallest = PRACTICALLY * np.abs(self._families[0][0][-1]).max()
        low = min(self._lasso.span()[0] * smallest ** (1 - self._p) / self._factors.max(), top / 200)
        alphas = np.geomspace(top, low, _GRID_POINTS)
        with stage(0.1, 0.6):
            fits = self._improved(
                alphas,
                *best_of(
                    self.datafit, self.penalty, alphas, self._seeds(alphas) + self._sign_starts(_GRID_POINTS)
                ),
            )
        fits[0] = 0.0
        with stage(0.6, 0.85):
            grid = self._with_jumps(alphas, fits)
        if not self._places_all_jumps:
            return grid
        # The new points stand where branches give way, which is where one that was missed shows best.
        with stage(0.85, 1):
            for _ in range(3):
                alphas, fits = grid.alphas, grid.fits.copy()
                values = self.datafit.value(fits) + alphas * self.penalty.value(fits)
                if not _differ(self._improved(alphas, fits, values), grid.fits).any():
                    break
                grid = self._with_jumps(alphas, fits)
        return grid

    @property
    def _places_all_jumps(self) -> bool:
        return min(self.datafit.rows, self.datafit.columns) <= _ALL_JUMPS

    def _crossing(self, upper: Floats, lower: Floats) -> Floats:
        """The α at which two fits, held as they are, have the same objective: Newton's step to their jump."""
        with np.errstate(all="ignore"):
            saving = self.penalty.value(lower) - self.penalty.value(upper)
            return (self.datafit.value(upper) - self.datafit.value(lower)) / saving

    def _with_jumps(self, alphas: Floats, fits: Floats) -> _Grid:
        """Add points where the branch changes, until each change is pinned down."""
        borders = _within(self._crossing(fits[:-1], fits[1:]), alphas[:-1], alphas[1:])
        if self._sign_patterns:  # a new point is then dear, so first bring the guesses close without any
            borders = self._nearer(borders, alphas, fits)
        pinned = np.zeros(len(borders), dtype=bool)
        met: set[bytes] = set()
        for turn in range(60 if self._places_all_jumps else 1):
            checkpoint(1 - 0.8**turn)
            gaps = np.flatnonzero(
                _differ(fits[:-1], fits[1:]) & ~pinned & (alphas[:-1] > alphas[1:] * (1 + 1e-8))
            )
            if not gaps.size:
                break
            guesses, upper, lower = borders[gaps], fits[gaps], fits[gaps + 1]
            found, values = self._minima(np.tile(guesses, 2), np.concatenate([upper, lower]))
            (above, below), (first, second) = np.split(found, 2), np.split(values, 2)
            middle, value = np.where((first <= second)[:, None], above, below), np.minimum(first, second)
            self._look_between(guesses, upper, lower, middle, value, met)
            # Where both branches reach the guess and no third beats them, their crossing is the next guess.
            paired = ~_differ(above, upper) & ~_differ(below, lower) & (value == np.minimum(first, second))
            closer = np.where(paired, self._crossing(above, below), np.nan)
            done = paired & (
                (np.abs(closer - guesses) <= 1e-9 * guesses) | (np.abs(first - second) <= 1e-14 * value)
            )
            pinned[gaps[done]] = True
            gaps, guesses, closer = gaps[~done], guesses[~done], closer[~done]
            borders[gaps] = _within(closer, alphas[gaps], guesses)
            borders = np.insert(borders, gaps + 1, _within(closer, guesses, alphas[gaps + 1]))
            pinned = np.insert(pinned, gaps + 1, False)
            alphas, fits = (
                np.insert(alphas, gaps + 1, guesses),
                np.insert(fits, gaps + 1, middle[~done], axis=0),
            )
        return _Grid(alphas, fits, borders)

    def _nearer(self, borders: Floats, alphas: Floats, fits: Floats) -> Floats:
        """`borders`, moved towards where the branches on their two sides cross."""
        gaps, borders = np.flatnonzero(_differ(fits[:-1], fits[1:])), borders.copy()
        ends = np.concatenate([fits[gaps], fits[gaps + 1]])
        for _ in range(3 if gaps.size else 0):
            found = self._minima(np.tile(borders[gaps], 2), ends)[0]
            ends = np.where(_differ(found, ends)[:, None], ends, found)
            borders[gaps] = _within(self._crossing(*np.split(ends, 2)), alphas[gaps], alphas[gaps + 1])
        return borders

    def _look_between(
        self, alphas: Floats, upper: Floats, lower: Floats, fits: Floats, values: Floats, met: set[bytes]
    ) -> None:
        """Improve `fits` by any third branch that lies between two that meet for the first time."""
        rows: list[int] = []
        starts: list[Floats] = []
        for row, alpha in enumerate(alphas):
            checkpoint()
            ends = upper[row], lower[row]
            pair = np.sign(ends).astype(np.int8).tobytes()
            if self._sign_patterns:
                starts += self._sign_patterns
            elif pair not in met and np.count_nonzero(np.sign(ends[0]) != np.sign(ends[1])) > 1:
                starts += [move for end in ends for move in self._moves(alpha, end)]
            met.add(pair)
            rows += [row] * (len(starts) - len(rows))
        if rows:
            owners: Indices = np.array(rows)
            for row, fit, value in zip(rows, *self._minima(alphas[owners], np.array(starts)), strict=True):
                if value < values[row] * (1 - 1e-10):
                    fits[row], values[row] = fit, value


def _within(guesses: Floats, upper: Floats, lower: Floats) -> Floats:
    return np.where((lower < guesses) & (guesses < upper), guesses, np.sqrt(upper) * np.sqrt(lower))

"""What a path asks of the algorithm behind it."""

from abc import ABC, abstractmethod

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.datafits.base import Datafit
from normviz._engine.lazy import lazy
from normviz._engine.penalties import Penalty
from normviz._engine.solvers.degrees_of_freedom import degrees_of_freedom
from normviz._engine.solvers.optimum import optimum

# The ends of a path are "practically zero" and "practically unpenalised" to within this share.
PRACTICALLY = 0.005


def interpolated(grid: Floats, fits: Floats, alphas: Floats) -> Floats:
    """Guesses at `alphas` from the `fits` on a falling `grid` of two or more, linear in log α."""
    place = np.interp(-np.log(alphas), -np.log(grid), np.arange(len(grid)))
    above = np.minimum(place.astype(np.intp), len(grid) - 2)
    share = (place - above)[:, None]
    return np.asarray((1 - share) * fits[above] + share * fits[above + 1])


class Solver(ABC):
    """Minimises one datafit plus one penalty, at any α. Its answers never depend on earlier calls."""

    # Whether any α costs next to nothing, with no need of a nearby fit to start from.
    instant = False
    # Whether the fit stays as it is from one jump to the next.
    piecewise_constant = False

    def __init__(self, datafit: Datafit, penalty: Penalty) -> None:
        self.datafit = datafit
        self.penalty = penalty

    @abstractmethod
    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        """The weights at each of the falling, positive `alphas`. `starts` are guesses at them."""

    def unpenalised(self) -> Floats | None:
        """The weights at α = 0, if there are any."""
        best = optimum(self.datafit)
        return None if best is None else best.weights

    def exhaustive(self, alphas: Floats) -> Mask | None:
        """Where a search has ruled out every other fit, if that is how this solver works."""
        return None

    def degrees_of_freedom(self, alphas: Floats, weights: Floats) -> Floats:
        return degrees_of_freedom(self.datafit, self.penalty, alphas, weights)

    def has_minimiser(self, alphas: Floats) -> Mask:
        """At each of the positive `alphas`."""
        return np.ones(len(alphas), dtype=bool)

    def end(self) -> float:
        """The α down to which a minimiser always exists."""
        return 0.0

    def separating_columns(self, alpha: float) -> Indices:
        """The columns whose weights grow for ever, at a positive α that has no minimiser."""
        return np.arange(self.datafit.columns)

    def knots(self) -> Floats:
        """The falling αs at which the path is known to bend."""
        return np.empty(0)

    def jumps(self) -> Floats:
        """The falling αs at which the path is discontinuous."""
        return np.empty(0)

    def subsets(self) -> tuple[Floats, Mask] | None:
        """The best weights with 0, 1, 2… columns and which are proved best, if that is what this finds."""
        return None

    @lazy
    def alpha_max(self) -> float:
        """The α at which the weights are zero, or practically so beside those of one-column fits."""
        fit = self.datafit
        alone = np.abs(fit.correlations) / (fit.null_curvature * fit.deviations**2)
        strongest = np.argmax(np.abs(fit.correlations) / fit.deviations)
        return self.penalty.alpha_max(fit.correlations, PRACTICALLY * float(alone[strongest]))

    def span(self) -> tuple[float, float]:
        """The lowest and highest α between which everything happens."""
        datafit, best = self.datafit, optimum(self.datafit)
        if best is None:
            # The weights grow for ever. Stop where they are large and the gradient has all but gone.
            low = 1e-4 * self.penalty.alpha_max(
                datafit.correlations, 10 / float(np.median(datafit.deviations))
            )
        else:
            # To first order the weights have moved by α·H⁻¹·∂Ω from the optimum.
            curvatures, axes, _ = datafit.about(best.weights, datafit.response.first_damping).spectrum
            slope = self.penalty.nearest_subgradient(best.weights, 1.0, np.sign(best.weights))
            drift = (axes @ slope / curvatures) @ axes
            low = PRACTICALLY * np.abs(best.weights).max() / np.abs(drift).max()
        return float(np.clip(low, 1e-60 * self.alpha_max, 1e-2 * self.alpha_max)), self.alpha_max


class Flat(Solver):
    """For a loss that no column can lower: every weight is zero at every α."""

    instant = True

    def __init__(self, datafit: Datafit, penalty: Penalty, by_size: bool) -> None:
        super().__init__(datafit, penalty)
        self.piecewise_constant = by_size

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        return np.zeros((len(alphas), self.datafit.columns))

    def unpenalised(self) -> Floats:
        return np.zeros(self.datafit.columns)

    def exhaustive(self, alphas: Floats) -> Mask:
        return np.ones(len(alphas), dtype=bool)

    def degrees_of_freedom(self, alphas: Floats, weights: Floats) -> Floats:
        return np.zeros(len(alphas))

    def subsets(self) -> tuple[Floats, Mask] | None:
        return (self.unpenalised()[None], np.ones(1, dtype=bool)) if self.piecewise_constant else None

    def span(self) -> tuple[float, float]:
        return 1e-3, 1.0

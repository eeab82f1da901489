"""What a path asks of the algorithm behind it."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.lazy import lazy
from normviz._engine.losses import Loss
from normviz._engine.solution import Optimality
from normviz._engine.solvers.certificate import certified
from normviz._engine.solvers.optimum import optimum

if TYPE_CHECKING:
    from normviz._engine.penalties.base import Penalty

# The ends of a path are "practically zero" and "practically unpenalised" to within this share.
PRACTICALLY = 0.005


def interpolated(grid: Floats, fits: Floats, alphas: Floats) -> Floats:
    """Guesses at `alphas` from the `fits` on a falling `grid` of two or more, linear in log α."""
    place = np.interp(-np.log(alphas), -np.log(grid), np.arange(len(grid)))
    above = np.minimum(place.astype(np.intp), len(grid) - 2)
    share = (place - above)[:, None]
    return np.asarray((1 - share) * fits[above] + share * fits[above + 1])


class Solver(ABC):
    """Minimises L + αΩ for one loss and one penalty. Its answers never depend on earlier calls."""

    # Whether any α costs next to nothing, with no need of a nearby fit to start from.
    instant = False

    def __init__(self, loss: Loss, penalty: "Penalty") -> None:
        self.loss = loss
        self.penalty = penalty

    @abstractmethod
    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        """The weights at each of the falling, positive `alphas`. `starts` are guesses at them."""

    def unpenalised(self) -> Floats | None:
        """The weights at α = 0, if there are any."""
        best = optimum(self.loss)
        return None if best is None else best.weights

    def optimality(self, alphas: Floats, weights: Floats) -> list[Optimality]:
        passed = certified(self.loss, self.penalty, alphas, weights)
        return ["global" if fit else "unconverged" for fit in passed]

    def degrees_of_freedom(self, alphas: Floats, weights: Floats) -> Floats:
        return self.penalty.degrees_of_freedom(self.loss, alphas, weights)

    def has_minimiser(self, alphas: Floats) -> Mask:
        """At each of the positive `alphas`."""
        return np.ones(len(alphas), dtype=bool)

    def end(self) -> float:
        """The α down to which a minimiser always exists."""
        return 0.0

    def separating_columns(self, alpha: float) -> Indices:
        """The columns whose weights grow for ever, at a positive α that has no minimiser."""
        return np.arange(self.loss.columns)

    def knots(self) -> Floats:
        """The falling αs at which the path is known to bend."""
        return np.empty(0)

    def jumps(self) -> Floats:
        """The falling αs at which the path is discontinuous."""
        return np.empty(0)

    def subsets(self) -> tuple[Floats, list[Optimality]] | None:
        """The best weights with 0, 1, 2… columns, if that is what this solver finds."""
        return None

    @lazy
    def highest(self) -> float:
        """The α at which the weights are zero, or practically so beside those of one-column fits."""
        loss = self.loss
        curvature = 1.0 if loss.quadratic_everywhere else loss.variance
        alone = np.abs(loss.moment) / (curvature * loss.spreads**2)
        strongest = np.argmax(np.abs(loss.moment) / loss.spreads)
        return self.penalty.silencing_alpha(loss.moment, PRACTICALLY * float(alone[strongest]))

    def span(self) -> tuple[float, float]:
        """The lowest and highest α between which everything happens."""
        loss, best = self.loss, optimum(self.loss)
        if best is None:
            # The weights grow for ever. Stop where they are large and the force has all but gone.
            size = 10 / float(np.median(loss.spreads))
            low = 1e-4 * self.penalty.silencing_alpha(loss.moment, size)
        else:
            # To first order the weights have moved by α·H⁻¹·∂Ω from the optimum.
            curvatures, axes, _ = loss.expansion(best.weights).spectrum
            slope = self.penalty.pull(np.ones(1), best.weights, np.sign(best.weights))
            drift = (axes @ slope / curvatures) @ axes
            low = PRACTICALLY * np.abs(best.weights).max() / np.abs(drift).max()
        return float(np.clip(low, 1e-60 * self.highest, 1e-2 * self.highest)), self.highest


class Flat(Solver):
    """For a loss that no column can lower: every weight is zero at every α."""

    instant = True

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        return np.zeros((len(alphas), self.loss.columns))

    def unpenalised(self) -> Floats:
        return np.zeros(self.loss.columns)

    def optimality(self, alphas: Floats, weights: Floats) -> list[Optimality]:
        return ["global"] * len(alphas)

    def degrees_of_freedom(self, alphas: Floats, weights: Floats) -> Floats:
        return np.zeros(len(alphas))

    def subsets(self) -> tuple[Floats, list[Optimality]] | None:
        return (np.zeros((1, self.loss.columns)), ["global"]) if self.penalty.exponent == 0 else None

    def span(self) -> tuple[float, float]:
        return 1e-3, 1.0

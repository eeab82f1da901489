"""What every penalty provides."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats
from normviz._engine.losses import Loss
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.quadratic import EPSILON
from normviz._engine.solvers.base import Flat, Solver


@dataclass(frozen=True)
class Penalty(ABC):
    """Ω. Weights run along the last axis, so each method also works on a stack of them."""

    id: ClassVar[str]

    @classmethod
    @abstractmethod
    def title(cls) -> str: ...

    @property
    @abstractmethod
    def formula(self) -> str:
        """Ω in LaTeX."""

    @property
    @abstractmethod
    def exponent(self) -> float | None:
        """The p of the ball's shape, from 0 to ∞, or None if it is no Lp ball."""

    @property
    def convex(self) -> bool:
        return self.exponent is None or self.exponent >= 1

    @property
    def sparse(self) -> bool:
        """Whether it can give exact zeros."""
        return self.exponent is None or self.exponent <= 1

    @abstractmethod
    def value(self, weights: Floats) -> Floats: ...

    @abstractmethod
    def prox(self, z: Floats, step: float) -> Floats:
        """argmin over w of ½‖w − z‖² + step·Ω(w)."""

    @abstractmethod
    def subgradient(self, weights: Floats) -> tuple[Floats, Floats]:
        """The least and the greatest slope of Ω along each coordinate. They differ at a corner."""

    def pull(self, alpha: Floats, weights: Floats, force: Floats) -> Floats:
        """A member of α·∂Ω(weights) that is as near to `force` as can be."""
        low, high = self.subgradient(weights)
        with np.errstate(invalid="ignore"):  # no α times an endless slope
            low, high = (np.where(alpha > 0, alpha * slope, 0.0) for slope in (low, high))
        return np.minimum(np.maximum(force, low), high)

    @abstractmethod
    def silencing_alpha(self, force: Floats, size: float) -> float:
        """The α at which weights no larger than `size` withstand `force`."""

    def degrees_of_freedom(self, loss: Loss, alphas: Floats, weights: Floats) -> Floats:
        """The effective number of parameters of each fit: by default, its non-zero weights."""
        return np.asarray(np.count_nonzero(weights, axis=-1), dtype=np.float64)

    def path(self, problem: Problem, alphas: ArrayLike | None = None) -> Path:
        return Path(problem, self, alphas)

    def solver(self, loss: Loss) -> Solver:
        if (np.abs(loss.moment) <= 4 * EPSILON * np.sqrt(loss.variance) * loss.spreads).all():
            return Flat(loss, self)
        return self._solver(loss)

    @abstractmethod
    def _solver(self, loss: Loss) -> Solver: ...

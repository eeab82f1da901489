"""What ridge, truncation and early stopping do along the eigenvectors of the Hessian."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.problem import Problem


@dataclass(frozen=True, eq=False)
class Spectrum:
    """H's non-zero `eigenvalues`, falling; their `directions`, as rows; and w* along each, made positive."""

    eigenvalues: Floats
    directions: Floats
    parts: Floats
    flat: int  # how many more eigenvalues are zero

    @classmethod
    def about(cls, problem: Problem, weights: Floats) -> "Spectrum":
        """Of the loss's second-order expansion about `weights`, which for squared loss is the loss."""
        eigenvalues, directions, parts = problem.datafit.about(problem.narrowed(weights)).spectrum
        directions = problem.widened(directions * np.where(parts < 0, -1, 1)[:, None])
        return cls(eigenvalues, directions, np.abs(parts), len(problem.varying) - len(eigenvalues))

    def factors(self, alpha: float) -> Floats:
        return self.eigenvalues / (self.eigenvalues + alpha)

    def truncation(self, alpha: float) -> Floats:
        """Principal components regression keeps whole the directions of which ridge keeps half or more."""
        return np.where(self.eigenvalues >= alpha, 1.0, 0.0)

    @property
    def learning_rate(self) -> float:
        return 0.1 / float(self.eigenvalues[0])

    def steps(self, alpha: float) -> float:
        """The t with α = 1/εt, to the nearest whole number."""
        return float(np.round(1 / self.learning_rate / alpha)) if alpha else math.inf

    def early_stopping(self, alpha: float) -> Floats:
        """What those steps of gradient descent from 0 keep: 1 − (1 − ελᵢ)ᵗ."""
        with np.errstate(over="ignore"):
            return -np.expm1(self.steps(alpha) * np.log1p(-self.learning_rate * self.eigenvalues))

    def condition(self, alpha: float) -> float:
        """Of H + αI."""
        least = alpha + (0.0 if self.flat else float(self.eigenvalues[-1]))
        return (float(self.eigenvalues[0]) + alpha) / least if least else math.inf

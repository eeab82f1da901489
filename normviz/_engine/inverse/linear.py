"""Restorations that are linear in the data. Each is one filter, unless samples are missing."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._engine.inverse.operators import dot, from_cosines, reciprocal, to_cosines
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import Regulariser, steps_at
from normviz._engine.inverse.solver import Solver

_MOST_MASKED_STEPS = 20_000


class _Linear(Solver):
    """It works on x's cosines, and starts from the filtered data."""

    def __init__(self, problem: InverseProblem, regulariser: Regulariser, alpha: float) -> None:
        self._problem, self._regulariser, self._alpha = problem, regulariser, alpha
        factors = regulariser.filter(problem, alpha)
        assert factors is not None
        self._kept = factors > 0
        self._parts = factors * problem.components * reciprocal(problem.spectrum)
        self.is_finished = problem.mask is None

    def estimate(self) -> Floats:
        return from_cosines(self._parts)

    def _through_mask(self, parts: Floats, less: Floats | float = 0.0) -> Floats:
        """The cosines of M(y − `less`), from those of y."""
        return to_cosines(self._problem.masked(from_cosines(parts) - less))


class ConjugateGradients(_Linear):
    """Solves (KMK + αLᵀL)x = KMb, preconditioned by the same without the mask.

    Where α is 0 or the regulariser is no penalty, that is least squares among the cosines that it keeps.
    """

    def __init__(self, problem: InverseProblem, regulariser: Regulariser, alpha: float) -> None:
        super().__init__(problem, regulariser, alpha)
        self._is_penalised = regulariser.is_penalty and alpha > 0
        weight = min(alpha, 1e150) if self._is_penalised else 0.0
        self._curvature = weight * regulariser.operator.spectrum(problem.shape)
        self._direction, self._size = np.zeros(problem.shape), np.inf
        if not self.is_finished:
            spectrum = problem.spectrum
            self._inverse = reciprocal(problem.count / spectrum.size * spectrum**2 + self._curvature)
            self._inverse *= self._is_penalised | self._kept
            self._descent = -spectrum * self._through_mask(spectrum * self._parts, problem.data)
            self._descent -= self._curvature * self._parts
            self._negligible = 1e-32 * dot(problem.data, problem.data)

    def advance(self, steps: int) -> None:
        spectrum = self._problem.spectrum
        for _ in range(0 if self.is_finished else steps):
            checkpoint()
            scaled = self._inverse * self._descent
            size, before = dot(scaled, self._descent), self._size
            if size <= self._negligible:
                self.is_finished = True
                return
            self._size, self._direction = size, scaled + size / before * self._direction
            bent = (
                spectrum * self._through_mask(spectrum * self._direction) + self._curvature * self._direction
            )
            if (curvature := dot(bent, self._direction)) <= 1e-14 * size:  # along which only rounding leads
                self.is_finished = True
                return
            self._parts += size / curvature * self._direction
            self._descent -= size / curvature * bent

    def gap(self, x: Floats, wanted: float) -> float:
        """½gᵀH⁻¹g for the gradient g, exactly so without a mask. With one, H is at least αLᵀL."""
        problem, operator = self._problem, self._regulariser.operator
        residuals = problem.residuals(x)
        if not self._is_penalised:
            # With a mask this is a KKT residual, and no bound. So it must be a million times smaller.
            within_reach = self._kept * to_cosines(residuals)
            gap = dot(within_reach, within_reach) / 2 * (1 if problem.mask is None else 1e12)
            return min(gap, dot(residuals, residuals) / 2)
        dual, hessian = residuals, self._curvature
        if problem.mask is None:
            hessian = hessian + problem.spectrum**2
        elif not hessian.flat[0]:
            dual = problem.centred(residuals)
        slope = min(self._alpha, 1e150) * to_cosines(operator.transposed(operator(x)))
        gradient = problem.spectrum * to_cosines(dual) + slope
        return (dot(gradient, gradient * reciprocal(hessian)) + dot(residuals - dual, residuals - dual)) / 2


class Landweber(_Linear):
    """Gradient descent on the misfit. Until its last step, the filter of the filled data stands in for it."""

    def __init__(self, problem: InverseProblem, regulariser: Regulariser, alpha: float) -> None:
        super().__init__(problem, regulariser, alpha)
        self._left, self._reached = steps_at(alpha), np.zeros(problem.shape)
        if not self.is_finished and self._left > _MOST_MASKED_STEPS:
            message = tr(
                "With samples missing, early stopping takes at most {most:,} steps. Raise α to {alpha:g}."
            )
            raise NormvizError(message.format(most=_MOST_MASKED_STEPS, alpha=1 / _MOST_MASKED_STEPS))

    def advance(self, steps: int) -> None:
        if self.is_finished:
            return
        problem = self._problem
        for _ in range(int(min(steps, self._left))):
            checkpoint()
            residuals = self._through_mask(problem.spectrum * self._reached, problem.data)
            self._reached -= problem.spectrum / problem.gain**2 * residuals
        self._left -= steps
        if self._left <= 0:
            self._parts, self.is_finished = self._reached, True

    def gap(self, x: Floats, wanted: float) -> None:
        return None

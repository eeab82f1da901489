"""The loss and its second-order model at a stack of fits, as Newton's method wants them.

The intercept is a variable here, which saves minimising it out at every trial. The model does
minimise it out, so forces and Hessians mean what they do in `Loss`.
"""

from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.losses import LogisticLoss, Loss, SquaredLoss
from normviz._engine.quadratic import EPSILON

_Loss = TypeVar("_Loss", bound=Loss)


class Points(NamedTuple):
    """One fit a row. `values` may leave out a constant; `misfits` is what the model is built from."""

    weights: Floats
    intercepts: Floats
    values: Floats
    misfits: Floats

    def only(self, rows: Mask | Indices) -> "Points":
        return Points(*(each[rows] for each in self))


class Stack(ABC, Generic[_Loss]):
    # −∇L, and the factor that turns a column's variance into about its entry on the Hessian's diagonal.
    force: Floats
    curvature: Floats
    # The rounding error in the force on a standardised column, and in the loss.
    force_noise: Floats
    value_noise: Floats
    # Whether the intercept is at its best.
    centred: Mask | bool = True

    def __init__(self, loss: _Loss, points: Points) -> None:
        self.loss = loss

    @staticmethod
    @abstractmethod
    def evaluate(loss: _Loss, weights: Floats, intercepts: Floats) -> Points: ...

    @abstractmethod
    def hessian(self, columns: Indices) -> Floats:
        """Among `columns`. Like the design below, it broadcasts against the stack."""

    @abstractmethod
    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        """The design and residual with which the model is ½‖residual − design·step‖²."""

    @abstractmethod
    def after(self, step: Floats) -> tuple[Floats, Floats]:
        """The model's force after `step`, and the intercept's move."""

    def shift(self, step: Floats, share: Floats | float) -> Floats:
        """The intercept's move alone, when `step` is that `share` of a whole one."""
        return np.zeros(len(step))


class SquaredStack(Stack[SquaredLoss]):
    def __init__(self, loss: SquaredLoss, points: Points) -> None:
        super().__init__(loss, points)
        self._factor, self._residuals = loss.quadratic.factor, points.misfits
        self.force = self._residuals @ self._factor
        self.curvature = np.ones((len(self.force), 1))
        self.force_noise = 16 * EPSILON * (loss.variance**0.5 + np.abs(points.weights) @ loss.spreads)
        self.value_noise = self.force_noise * (self.force_noise + np.sqrt(2 * points.values))

    @staticmethod
    def evaluate(loss: SquaredLoss, weights: Floats, intercepts: Floats) -> Points:
        residuals = loss.quadratic.target - weights @ loss.quadratic.factor.T
        return Points(weights, intercepts, np.vecdot(residuals, residuals) / 2, residuals)

    def hessian(self, columns: Indices) -> Floats:
        return self.loss.hessian(self.force, columns)[None]

    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        return self._factor.take(columns, 1)[None], self._residuals

    def after(self, step: Floats) -> tuple[Floats, Floats]:
        return (self._residuals - step @ self._factor.T) @ self._factor, np.zeros(len(step))


class LogisticStack(Stack[LogisticLoss]):
    """Its misfits are the odds against each row's true class."""

    def __init__(self, loss: LogisticLoss, points: Points) -> None:
        super().__init__(loss, points)
        right = 1 / (1 + points.misfits)
        errors = points.misfits * right
        # A floor under the curvature of rows that are badly wrong keeps their residuals in range.
        self._variances = errors * np.maximum(right, 1e-13, out=right)
        self._residuals = np.multiply(errors, loss.signs, out=errors)
        total = self._variances.sum(axis=1)
        self._centres = self._variances @ loss.Z / total[:, None]
        surplus = self._residuals.sum(axis=1)
        self._shift = surplus / total
        self.force = (self._residuals @ loss.Z - self._centres * surplus[:, None]) / loss.rows
        self.curvature = total[:, None] / loss.rows
        error = self._residuals @ loss.signs / loss.rows
        self.force_noise = 16 * EPSILON * error * (1 + np.abs(points.weights) @ loss.spreads)
        self.value_noise = self.force_noise
        self.centred = np.abs(self._shift) <= 1e-7

    @staticmethod
    def evaluate(loss: LogisticLoss, weights: Floats, intercepts: Floats) -> Points:
        against = loss.predictor(weights)
        against += intercepts[:, None]
        against *= -loss.signs
        odds = np.exp(np.clip(against, -700.0, 700.0))
        return Points(weights, intercepts, np.maximum(np.log1p(odds), against).sum(axis=1) / loss.rows, odds)

    def hessian(self, columns: Indices) -> Floats:
        return self.loss.covariance(self._variances, columns)

    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        roots = np.sqrt(self._variances / self.loss.rows)
        design = self.loss.Z.take(columns, 1) - self._centres[:, None, columns]
        design *= roots[..., None]
        return design, self._residuals / self.loss.rows / roots - self._shift[:, None] * roots

    def after(self, step: Floats) -> tuple[Floats, Floats]:
        drift = np.vecdot(step, self._centres)
        change = self.loss.predictor(step)
        change -= drift[:, None]
        change *= self._variances
        return self.force - change @ self.loss.Z / self.loss.rows, self._shift - drift

    def shift(self, step: Floats, share: Floats | float) -> Floats:
        return np.asarray(share * self._shift - np.vecdot(step, self._centres))


def stack_for(loss: Loss) -> type[Stack[Any]]:
    return SquaredStack if loss.quadratic_everywhere else LogisticStack

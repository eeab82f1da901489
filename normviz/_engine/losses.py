"""The losses as functions of the weights alone, with the intercept minimised out.

Weights run along the last axis, so one call serves a stack of fits. No column here is constant.
"""

from abc import ABC, abstractmethod
from typing import Self

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.batches import batches
from normviz._engine.lazy import lazy
from normviz._engine.quadratic import EPSILON, Quadratic, cross_product, from_gram, from_rows, from_wide

LOSSES = ("squared", "logistic")


class Loss(ABC):
    quadratic_everywhere = False

    def __init__(self, Z: Floats, y: Floats, spreads: Floats, offsets: Floats) -> None:
        """`spreads` are the columns' standard deviations, and `offsets` their former means in those units."""
        self.Z = Z
        self.y = y
        self.spreads = spreads
        self.offsets = offsets
        self.rows, self.columns = int(Z.shape[0]), int(Z.shape[1])

    @property
    def wide(self) -> bool:
        return self.columns >= self.rows

    @lazy
    def centre(self) -> float:
        rough = self.y.sum() / self.rows
        return float(rough + (self.y - rough).sum() / self.rows)

    @lazy
    def response(self) -> Floats:
        """y, centred. The second pass takes out what rounding left of a large mean."""
        centred = self.y - self.centre
        return centred - float(centred.sum() / self.rows)

    @lazy
    def variance(self) -> float:
        return float(self.response @ self.response / self.rows)

    @lazy
    def moment(self) -> Floats:
        """Zᵀy/n: the force on each weight, −∇L, at w = 0."""
        return self.response @ self.Z / self.rows

    @lazy
    def gram(self) -> Floats:
        return cross_product(self.Z) / self.rows

    @lazy
    def conditioning(self) -> float:
        """The least eigenvalue of the columns' correlations: about 0 if they are dependent."""
        if self.wide:
            return 0.0
        return float(np.linalg.eigvalsh(self.gram / self.spreads / self.spreads[:, None])[0])

    def predictor(self, weights: Floats) -> Floats:
        """Zw, without reading the columns of a wide Z that no weight uses."""
        if self.wide and self.columns > 256:
            used = np.flatnonzero(weights.reshape(-1, self.columns).any(axis=0))
            if 4 * len(used) < self.columns:
                return weights[..., used] @ self.Z[:, used].T
        return weights @ self.Z.T

    def restricted(self, columns: Indices) -> "Loss":
        """The same loss with every other weight held at zero."""
        return self._on(self.Z[:, columns], columns)

    def _on(self, Z: Floats, columns: Indices) -> Self:
        return type(self)(Z, self.y, self.spreads[columns], self.offsets[columns])

    @abstractmethod
    def value(self, weights: Floats) -> Floats: ...

    @abstractmethod
    def intercept(self, weights: Floats) -> Floats: ...

    @abstractmethod
    def force(self, weights: Floats) -> Floats:
        """−∇L."""

    @abstractmethod
    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        """∇²L among `columns`. The result broadcasts against a stack of weights."""

    @abstractmethod
    def expansion(self, weights: Floats) -> Quadratic:
        """The second-order expansion of L about one fit."""

    @abstractmethod
    def factors(self, weights: Floats) -> tuple[Floats, Floats]:
        """A quick, rougher `expansion` about each of a stack of fits: factors and targets that broadcast."""

    @property
    def factor_size(self) -> int:
        """About how many numbers it takes to work with one of `factors`."""
        return self.columns * (min(self.rows, self.columns) if self.quadratic_everywhere else self.rows)

    @abstractmethod
    def rounding(self, weights: Floats) -> Floats:
        """How far rounding error alone may move each entry of the force."""


class SquaredLoss(Loss):
    """‖y − b − Zw‖²/2n. On tall data all of it but the last resorts runs on ZᵀZ/n."""

    quadratic_everywhere = True

    @lazy
    def quadratic(self) -> Quadratic:
        quick = None
        # Small problems can always afford singular values.
        if self.rows * self.columns * min(self.rows, self.columns) > 1e6:
            quick = (
                from_wide(self.Z, self.response, 1e6) if self.wide else from_gram(self.gram, self.moment, 1e6)
            )
        return quick or from_rows(self.Z, self.response, self.offsets)

    @lazy
    def least(self) -> float:
        """The smallest value that the loss takes."""
        target = self.quadratic.target
        unexplained = self.variance - float(target @ target)
        if unexplained > 1e-3 * self.variance:
            return unexplained / 2
        residual = self.response - self.Z @ self.quadratic.solve(target)
        return float(residual @ residual / (2 * self.rows))

    def value(self, weights: Floats) -> Floats:
        if self.wide:
            residual = self.response - self.predictor(weights)
            return np.asarray(np.vecdot(residual, residual) / (2 * self.rows))
        value = np.asarray(self.variance + np.vecdot(weights @ self.gram - 2 * self.moment, weights)) / 2
        if (value >= 1e-5 * (self.variance + (np.abs(weights) @ self.spreads) ** 2)).all():
            return np.asarray(value)
        # The fit is so close, or the weights so large, that the sum above cancelled its digits away.
        residual = self.quadratic.target - weights @ self.quadratic.factor.T
        return np.asarray(self.least + np.vecdot(residual, residual) / 2)

    def intercept(self, weights: Floats) -> Floats:
        return np.full(weights.shape[:-1], self.centre)

    def force(self, weights: Floats) -> Floats:
        if self.wide:
            return (self.response - self.predictor(weights)) / self.rows @ self.Z
        return self.moment - weights @ self.gram

    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        if columns is None:
            return self.gram
        if self.wide:
            return cross_product(self.Z[:, columns]) / self.rows
        return self.gram.take(columns, 0).take(columns, 1)

    def expansion(self, weights: Floats) -> Quadratic:
        return self.quadratic

    def factors(self, weights: Floats) -> tuple[Floats, Floats]:
        return self.quadratic.factor[None], self.quadratic.target[None]

    def rounding(self, weights: Floats) -> Floats:
        size = np.sqrt(self.variance) + np.abs(weights) @ self.spreads
        return np.asarray(
            np.multiply.outer((256 * EPSILON + 2 * self.quadratic.discarded) * size, self.spreads)
        )


def softplus(x: Floats) -> Floats:
    """log(1 + eˣ). `np.logaddexp` is not vectorised, and takes five times as long."""
    return np.maximum(x, 0) + np.log1p(np.exp(-np.abs(x)))


def sigmoid(x: Floats) -> Floats:
    """1/(1 + e⁻ˣ), to full relative accuracy in the lower tail."""
    return np.asarray(1 / (1 + np.exp(-np.maximum(x, -700.0))))


class LogisticLoss(Loss):
    """The mean of log(1 + exp(−margin)), where margin = ±(b + Zw) with the sign of the class."""

    @lazy
    def signs(self) -> Floats:
        return 2 * self.y - 1

    @lazy
    def log_odds(self) -> float:
        return float(np.log(self.centre / (1 - self.centre)))

    def _settled(self, weights: Floats) -> tuple[Floats, Floats]:
        """The best intercept for each of a stack of fits, and the margins there.

        The chances of error in the two classes must have equal sums. Newton's method runs on the
        logarithm of their ratio, which stays nearly linear in b even where the classes are far apart.
        """
        predictor = self.predictor(weights)
        intercept = np.full(len(predictor), self.log_odds)
        low, high = intercept - predictor.max(axis=1), intercept - predictor.min(axis=1)
        classes = np.column_stack([self.y, 1 - self.y])
        for _ in range(100):
            errors = sigmoid((predictor + intercept[:, None]) * -self.signs)
            sums = errors @ classes
            excess = np.log(sums[:, 0] / sums[:, 1])
            slope = ((errors - errors * errors) @ classes / sums).sum(axis=1)
            step = excess / np.maximum(slope, 1e-8)
            if np.abs(step).max() <= 1e-8:
                intercept += step
                break
            low, high = np.where(excess > 0, intercept, low), np.where(excess < 0, intercept, high)
            moved = intercept + step
            inside = ((low < moved) & (moved < high)) | (np.abs(step) <= 1e-8)
            intercept = np.where(inside, moved, (low + high) / 2)
        return intercept, (predictor + intercept[:, None]) * self.signs

    def _stack(self, weights: Floats) -> Floats:
        return weights.reshape(int(np.prod(weights.shape[:-1])), self.columns)

    def value(self, weights: Floats) -> Floats:
        stack = self._stack(weights)
        values = np.empty(len(stack))
        for part in batches(len(stack), 8 * self.rows):
            values[part] = softplus(-self._settled(stack[part])[1]).mean(axis=1)
        return values.reshape(weights.shape[:-1])

    def intercept(self, weights: Floats) -> Floats:
        stack = self._stack(weights)
        intercepts = np.empty(len(stack))
        for part in batches(len(stack), 8 * self.rows, at_least=min(self.columns // 4, 16) + 1):
            intercepts[part] = self._settled(stack[part])[0]
        return intercepts.reshape(weights.shape[:-1])

    def margins(self, weights: Floats) -> Floats:
        return self._settled(self._stack(weights))[1].reshape(*weights.shape[:-1], self.rows)

    def force(self, weights: Floats) -> Floats:
        stack = self._stack(weights)
        forces = np.empty_like(stack)
        for part in batches(len(stack), 8 * self.rows, at_least=min(self.columns // 4, 16) + 1):
            forces[part] = (sigmoid(-self._settled(stack[part])[1]) * (self.signs / self.rows)) @ self.Z
        return forces.reshape(weights.shape)

    @lazy
    def _products(self) -> Floats:
        return (self.Z[:, :, None] * self.Z[:, None]).reshape(self.rows, -1)

    def covariance(self, variances: Floats, columns: Indices) -> Floats:
        """A quick Hessian among `columns`, for each of a stack of the rows' variances."""
        totals = variances.sum(axis=1)[:, None, None]
        sums = (variances @ self.Z)[:, None, columns]
        if self.rows * self.columns**2 <= 600_000 and not self.wide:
            # One matrix product serves the whole stack.
            squares = (variances @ self._products).reshape(-1, self.columns, self.columns)
            if len(columns) < self.columns:
                squares = squares.take(columns, 1).take(columns, 2)
        else:
            squares = np.zeros((len(variances), len(columns), len(columns)))
            for part in batches(self.rows, 4 * len(columns) * len(variances), at_least=256):
                design = self.Z[part].take(columns, 1) * np.sqrt(variances[:, part, None])
                squares += design.mT @ design
        return np.asarray((squares - sums.mT * (sums / totals)) / self.rows)

    def weighted(self, margins: Floats, columns: Indices | None = None) -> tuple[Floats, Floats]:
        """The design and residual of the least-squares problem that matches L to second order."""
        Z = self.Z if columns is None else self.Z[:, columns]
        # A floor under the curvature of rows that are badly wrong keeps their residuals in range.
        variances = sigmoid(-margins) * sigmoid(np.maximum(margins, -30.0))
        centres = variances @ Z / variances.sum(axis=-1, keepdims=True)
        roots = np.sqrt(variances)
        design = Z - centres[..., None, :]
        design *= roots[..., None]
        return design, sigmoid(-margins) * self.signs / roots

    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        design = self.weighted(self.margins(weights), columns)[0]
        return (cross_product(design) if design.ndim == 2 else design.mT @ design) / self.rows

    def expansion(self, weights: Floats) -> Quadratic:
        design, residual = self.weighted(self.margins(weights))
        # Newton's method corrects its own errors, so it can live with a worse condition.
        if self.wide:
            about = from_wide(design, residual, 1e9)
        else:
            about = from_gram(cross_product(design) / self.rows, residual @ design / self.rows, 1e9)
        about = about or from_rows(design, residual, self.offsets)
        return Quadratic(about.factor, about.target + about.factor @ weights, about.spreads, about.discarded)

    def factors(self, weights: Floats) -> tuple[Floats, Floats]:
        design, residual = self.weighted(self.margins(weights))
        if self.wide:
            factor, target = design, residual
        else:
            hessian = design.mT @ design
            # A trace of ridge lets dependent columns through. It shortens steps but moves no optimum.
            lower: Floats = np.asarray(
                np.linalg.cholesky(hessian * (1 + 1e-12 * np.eye(self.columns))), float
            )
            factor = lower.mT
            target = np.asarray(np.linalg.solve(lower, design.mT @ residual[..., None]), float)[..., 0]
        root = np.sqrt(self.rows)
        return factor / root, (target + (factor @ weights[..., None])[..., 0]) / root

    def rounding(self, weights: Floats) -> Floats:
        errors = np.sqrt((sigmoid(-self.margins(weights)) ** 2).mean(axis=-1))
        size = errors * (1 + np.abs(weights) @ self.spreads)
        return np.asarray(
            np.multiply.outer(EPSILON * size, self.spreads * (256 + np.minimum(4 * self.offsets, 1e7)))
        )

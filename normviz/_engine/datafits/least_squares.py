"""‖y − Zw‖²/2n, where U has been projected out of y, and each row scaled by the root of its weight."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.datafits.base import Datafit, Expansion, Iterates
from normviz._engine.datafits.response import Response
from normviz._engine.lazy import lazy
from normviz._engine.losses import Squared
from normviz._engine.quadratic import EPSILON, Quadratic, cross_product, from_gram, from_rows, from_wide


class Moments(NamedTuple):
    """ZᵀZ/n, Zᵀy/n and yᵀy/n."""

    gram: Floats
    correlations: Floats
    variance: float


class LeastSquares(Datafit):
    """On tall data all of it but the last resorts runs on the `Moments`, so rows are fetched on demand."""

    quadratic = True
    null_curvature = 1.0

    def __init__(
        self,
        fetch: Callable[[], tuple[Floats, Floats]],
        rows: int,
        best_intercepts: Floats,
        deviations: Floats,
        relative_means: Floats,
        moments: Moments | None = None,
    ) -> None:
        """`fetch` gives Z and y."""
        super().__init__(rows, len(best_intercepts), deviations, relative_means)
        self._fetch, self._intercepts, self._moments = fetch, best_intercepts, moments
        self.correlations = moments.correlations if moments else self.y @ self.Z / rows
        self.variance = moments.variance if moments else float(self.y @ self.y / rows)
        self.U, self.null_fit = np.empty((rows, 0)), np.zeros(rows)

    @lazy
    def _rows(self) -> tuple[Floats, Floats]:
        return self._fetch()

    @lazy
    def Z(self) -> Floats:
        return self._rows[0]

    @lazy
    def y(self) -> Floats:
        return self._rows[1]

    @lazy
    def response(self) -> Response:
        return Response(Squared(), self.y, np.full(self.rows, 1 / self.rows), self.null_fit)

    @lazy
    def gram(self) -> Floats:
        return self._moments.gram if self._moments else cross_product(self.Z) / self.rows

    @lazy
    def reduced(self) -> Quadratic:
        quick = None
        # Small problems can always afford singular values.
        if self.rows * self.columns * min(self.rows, self.columns) > 1e6:
            quick = (
                from_wide(self.Z, self.y, 1e6) if self.wide else from_gram(self.gram, self.correlations, 1e6)
            )
        return quick or from_rows(self.Z, self.y, self.relative_means)

    @lazy
    def least(self) -> float:
        """The smallest value that the loss takes."""
        target = self.reduced.target
        unexplained = self.variance - float(target @ target)
        if unexplained > 1e-3 * self.variance:
            return unexplained / 2
        residual = self.y - self.Z @ self.reduced.solve(target)
        return float(residual @ residual / (2 * self.rows))

    def restricted(self, columns: Indices) -> Datafit:
        sizes = self.deviations[columns], self.relative_means[columns]
        return LeastSquares(lambda: (self.Z[:, columns], self.y), self.rows, self._intercepts, *sizes)

    def value(self, weights: Floats) -> Floats:
        if self.wide:
            residual = self.y - self.predictor(weights)
            return np.asarray(np.vecdot(residual, residual) / (2 * self.rows))
        value = (
            np.asarray(self.variance + np.vecdot(weights @ self.gram - 2 * self.correlations, weights)) / 2
        )
        if (value >= 1e-5 * (self.variance + (np.abs(weights) @ self.deviations) ** 2)).all():
            return np.asarray(value)
        # The fit is so close, or the weights so large, that the sum above cancelled its digits away.
        residual = self.reduced.target - weights @ self.reduced.factor.T
        return np.asarray(self.least + np.vecdot(residual, residual) / 2)

    def intercepts(self, weights: Floats) -> Floats:
        return np.zeros((*weights.shape[:-1], 1)) + self._intercepts

    def gradient(self, weights: Floats) -> Floats:
        if self.wide:
            return (self.predictor(weights) - self.y) / self.rows @ self.Z
        return weights @ self.gram - self.correlations

    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        if columns is None:
            return self.gram
        if self.wide:
            return cross_product(self.Z[:, columns]) / self.rows
        return self.gram.take(columns, 0).take(columns, 1)

    def about(self, weights: Floats, damping: float = 0.0) -> Quadratic:
        return self.reduced

    def factors(self, weights: Floats) -> Floats:
        return self.reduced.factor[None]

    def rounding(self, weights: Floats) -> Floats:
        size = np.sqrt(self.variance) + np.abs(weights) @ self.deviations
        return np.outer((256 * EPSILON + 2 * self.reduced.discarded) * size, self.deviations)

    def iterates(self, weights: Floats) -> Iterates:
        return self.evaluate(weights.copy(), *np.zeros((2, len(weights), 1)))

    def evaluate(self, weights: Floats, intercepts: Floats, damping: Floats) -> Iterates:
        residuals = self.reduced.target - self._combined(self.reduced.factor, weights)
        return Iterates(weights, intercepts, np.vecdot(residuals, residuals) / 2, residuals, damping)

    def expand(self, iterates: Iterates) -> Expansion:
        return _Exact(self, iterates)


class _Exact(Expansion):
    def __init__(self, datafit: LeastSquares, iterates: Iterates) -> None:
        self._datafit, self._factor, self._residuals = datafit, datafit.reduced.factor, iterates.state
        self.gradient = -self._residuals @ self._factor
        self.curvature = np.ones((len(self.gradient), 1))
        size = datafit.variance**0.5 + np.abs(iterates.weights) @ datafit.deviations
        self.gradient_noise = 16 * EPSILON * size
        self.value_noise = self.gradient_noise * (self.gradient_noise + np.sqrt(2 * iterates.values))

    def hessian(self, columns: Indices) -> Floats:
        return self._datafit.hessian(self.gradient, columns)[None]

    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        return self._factor.take(columns, 1)[None], self._residuals

    def gradient_after(self, step: Floats) -> Floats:
        return (step @ self._factor.T - self._residuals) @ self._factor

    def intercept_step(self, step: Floats, share: Floats | float = 1.0) -> Floats:
        return np.zeros((len(step), 1))

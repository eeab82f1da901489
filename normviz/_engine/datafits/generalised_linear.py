"""Any convex loss of the linear predictor.

With r = −∂L/∂η and V = diag(∂²L/∂η²), the second-order model is weighted least squares. Minimising β out
of it takes from each column its V-weighted regression on U, which for the intercept alone is its mean:

    C = (UᵀVU)⁻¹UᵀVZ,    ∇L = −(Z − UC)ᵀr,    H = (Z − UC)ᵀV(Z − UC).
"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.batches import batches
from normviz._engine.datafits.base import Datafit, Expansion, Iterates
from normviz._engine.datafits.response import Response, newton_step
from normviz._engine.lazy import lazy
from normviz._engine.quadratic import EPSILON, Quadratic, cross_product, from_gram, from_rows, from_wide


class GeneralisedLinear(Datafit):
    def __init__(
        self, Z: Floats, U: Floats, response: Response, deviations: Floats, relative_means: Floats
    ) -> None:
        super().__init__(len(Z), U.shape[1], deviations, relative_means)
        self.Z, self.U, self.response = Z, U, response
        (intercepts,), (eta,) = self._best(np.zeros((1, self.columns)))
        residuals, curvatures = response.derivatives(eta, 1.0)
        self.null_fit, self.correlations = U @ intercepts, residuals @ Z
        self.variance = float(residuals @ (residuals / response.shares))
        self.null_curvature = float(curvatures.sum())
        self._offset_size = float(np.abs(response.offset) @ response.shares) + (
            not response.loss.identity_link
        )

    def _best(self, weights: Floats) -> tuple[Floats, Floats]:
        """β and η for a batch of fits."""
        eta = self.predictor(weights) + self.response.offset
        intercepts = np.zeros((len(eta), self.unpenalised))
        intercepts[:, 0] = self.response.intercepts(eta)
        if self.unpenalised > 1:
            intercepts = self.response.refined(eta, self.U, intercepts)
        eta += np.dot(intercepts, self.U.T)
        return intercepts, eta

    def _for_each(self, weights: Floats, result: Callable[[Floats, Floats], Floats]) -> Floats:
        """`result` of β and η for any shape of weights, a few megabytes at a time."""
        fits = weights.reshape(int(np.prod(weights.shape[:-1])), self.columns)
        parts = batches(len(fits), 8 * self.rows, at_least=min(self.columns // 4, 16) + 1)
        results = np.concatenate([result(*self._best(fits[part])) for part in parts])
        return results.reshape(weights.shape[:-1] + results.shape[1:])

    def restricted(self, columns: Indices) -> Datafit:
        sizes = self.deviations[columns], self.relative_means[columns]
        return GeneralisedLinear(self.Z[:, columns], self.U, self.response, *sizes)

    def value(self, weights: Floats) -> Floats:
        return self._for_each(weights, lambda _, eta: self.response.value(eta))

    def intercepts(self, weights: Floats) -> Floats:
        return self._for_each(weights, lambda intercepts, _: intercepts)

    def gradient(self, weights: Floats) -> Floats:
        loss, y, shares = self.response.loss, self.response.y, self.response.shares
        return self._for_each(weights, lambda _, eta: (loss.residuals(y, eta) * -shares) @ self.Z)

    def _weighted(
        self, weights: Floats, columns: Indices | None = None, damping: float = 0
    ) -> tuple[Floats, Floats]:
        model = self.expand(self.iterates(weights)._replace(damping=np.array(damping)))
        return model.least_squares(np.arange(self.columns) if columns is None else columns)

    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        return cross_product(self._weighted(weights[None], columns)[0][0])

    def about(self, weights: Floats, damping: float = 0.0) -> Quadratic:
        (design,), (residual,) = self._weighted(weights[None], damping=damping)
        design *= np.sqrt(self.rows)
        residual *= np.sqrt(self.rows)
        # Newton's method corrects its own errors, so it can live with a worse condition.
        if self.wide:
            model = from_wide(design, residual, 1e9)
        else:
            model = from_gram(cross_product(design) / self.rows, residual @ design / self.rows, 1e9)
        model = model or from_rows(design, residual, self.relative_means)
        return replace(model, target=model.target + model.factor @ weights)

    def factors(self, weights: Floats) -> Floats:
        design = self._weighted(weights)[0]
        if self.wide:
            return design
        # A trace of ridge lets dependent columns through.
        return np.asarray(np.linalg.cholesky(design.mT @ design * (1 + 1e-12 * np.eye(self.columns)))).mT

    def rounding(self, weights: Floats) -> Floats:
        iterates, shares = self.iterates(weights), self.response.shares
        residual, curvature = np.sqrt(np.square(self.response.derivatives(iterates.state) / shares) @ shares)
        size = EPSILON * (residual + curvature * self.size_of_eta(iterates))
        return np.outer(size, self.deviations * (256 + np.minimum(4 * self.relative_means, 1e7)))

    def size_of_eta(self, iterates: Iterates) -> Floats:
        """That of the terms which it sums, since they set its rounding error."""
        own = np.abs(iterates.weights) @ self.deviations + np.abs(iterates.intercepts).sum(axis=1)
        return np.asarray(own + self._offset_size)

    def iterates(self, weights: Floats) -> Iterates:
        intercepts, eta = self._best(weights)
        damping = np.full((len(eta), 1), self.response.first_damping)
        return Iterates(weights.copy(), intercepts, self.response.value(eta), eta, damping)

    def evaluate(self, weights: Floats, intercepts: Floats, damping: Floats) -> Iterates:
        eta = self.predictor(weights)
        eta += np.dot(intercepts, self.U.T)
        eta += self.response.offset
        return Iterates(weights, intercepts, self.response.value(eta), eta, damping)

    def expand(self, iterates: Iterates) -> Expansion:
        return _Weighted(self, iterates)

    @lazy
    def products(self) -> Floats | None:
        """Of every pair of columns, where they are few: one matrix product then gives a batch's Hessians."""
        if self.rows * self.columns**2 > 600_000 or self.wide:
            return None
        return (self.Z[:, :, None] * self.Z[:, None]).reshape(self.rows, -1)


class _Weighted(Expansion):
    def __init__(self, datafit: GeneralisedLinear, iterates: Iterates) -> None:
        self._datafit, Z, U, response = datafit, datafit.Z, datafit.U, datafit.response
        self._residuals, self._curvatures = r, V = response.derivatives(iterates.state, iterates.damping)
        self._step, inverse, _ = newton_step(U, r, V)  # of β alone
        self._cross = ((V[:, None] * U.T).reshape(-1, len(U)) @ Z).reshape(len(V), U.shape[1], -1)  # UᵀVZ
        self._centres = inverse @ self._cross  # C
        self.gradient = (self._step[:, None] @ self._cross)[:, 0] - r @ Z
        self.curvature = V.sum(axis=1, keepdims=True)

        residual, curvature, size = np.abs(r).sum(axis=1), self.curvature[:, 0], datafit.size_of_eta(iterates)
        self.gradient_noise = 16 * EPSILON * (residual + curvature * size)
        self.value_noise = response.noise(residual, curvature, size)
        if response.loss.strictly_convex and not response.loss.identity_link:
            self.centred = np.abs(self._step).max(axis=1) <= 1e-7
        else:
            self.centred = np.abs(r @ U).max(axis=1) <= 1e-12 * residual + self.gradient_noise

    def hessian(self, columns: Indices) -> Floats:
        datafit, V = self._datafit, self._curvatures
        if datafit.products is not None:
            squares = (V @ datafit.products).reshape(-1, datafit.columns, datafit.columns)
            if len(columns) < datafit.columns:
                squares = squares.take(columns, 1).take(columns, 2)
        else:
            squares = np.zeros((len(V), len(columns), len(columns)))
            for part in batches(datafit.rows, 4 * len(columns) * len(V), at_least=256):
                design = datafit.Z[part].take(columns, 1) * np.sqrt(V[:, part, None])
                squares += design.mT @ design
        return np.asarray(
            squares - np.einsum("kqi,kqj->kij", self._cross[..., columns], self._centres[..., columns])
        )

    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        roots, U = np.sqrt(self._curvatures), self._datafit.U
        design = np.einsum("nq,kqj->knj", U, -self._centres[..., columns])
        design += self._datafit.Z.take(columns, 1)
        design *= roots[..., None]
        return design, self._residuals / roots - np.dot(self._step, U.T) * roots

    def gradient_after(self, step: Floats) -> Floats:
        change = self._datafit.predictor(step)
        change -= np.dot(np.vecdot(self._centres, step[:, None]), self._datafit.U.T)
        change *= self._curvatures
        return np.asarray(self.gradient + change @ self._datafit.Z)

    def intercept_step(self, step: Floats, share: Floats | float = 1.0) -> Floats:
        return np.asarray(np.asarray(share)[..., None] * self._step - np.vecdot(self._centres, step[:, None]))

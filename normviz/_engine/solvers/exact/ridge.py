"""Ridge with squared loss, from one decomposition."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._engine.certify import stationary
from normviz._engine.datafits.least_squares import LeastSquares
from normviz._engine.quadratic import Quadratic, lengths, triangle_of
from normviz._engine.solvers.base import PRACTICALLY, Solver


class Spectral(Solver):
    """Scales the part of the optimum along each eigenvector of H by λ/(λ + α)."""

    instant = True
    datafit: LeastSquares

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        curvatures, axes, optimum = self.datafit.reduced.spectrum
        weights = (optimum * (curvatures / (curvatures + alphas[:, None]))) @ axes
        for row in np.flatnonzero(~stationary(self.datafit, self.penalty, alphas, weights)):
            checkpoint()
            weights[row] = damped(self.datafit.reduced, np.full(self.datafit.columns, alphas[row]))
        return weights

    def degrees_of_freedom(self, alphas: Floats, weights: Floats) -> Floats:
        curvatures = self.datafit.reduced.spectrum[0]
        return np.asarray((curvatures / (curvatures + alphas[:, None])).sum(axis=1))

    def span(self) -> tuple[float, float]:
        curvatures = self.datafit.reduced.spectrum[0]
        return float(curvatures[-1] * PRACTICALLY), float(curvatures[0] / PRACTICALLY)


def damped(quadratic: Quadratic, ridge: Floats) -> Floats:
    """argmin ½‖target − factor·w‖² + ½Σ ridge·w², whatever the sizes of the columns."""
    factor, target = quadratic.factor, quadratic.target
    rank, columns = factor.shape
    if columns <= max(2 * rank, 200):
        stacked = np.block([[factor, target[:, None]], [np.diag(np.sqrt(ridge)), np.zeros((columns, 1))]])
        # Householder's method keeps the digits of small rows if they come last.
        order = np.argsort(-np.abs(stacked[:, :-1] / lengths(stacked[:, :-1])).max(axis=1), kind="stable")
        triangle = triangle_of(stacked[order])
        return np.asarray(np.linalg.solve(triangle[:columns, :-1], triangle[:columns, -1]), float)
    # The scaled weights and the residual together are the shortest solution of [factor·D^-½, I]·x = target.
    roots = ridge**-0.5
    stacked = np.vstack([(factor * roots).T, np.eye(rank)])
    order = np.argsort(-lengths(stacked.T), kind="stable")
    basis, triangle = np.linalg.qr(stacked[order])
    return np.asarray((basis @ np.linalg.solve(triangle.T, target))[np.argsort(order)][:columns] * roots)

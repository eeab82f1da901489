"""Cross-validation of least squares on tall data from sums of products, so that no fold copies X."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.batches import batches
from normviz._engine.datafits.least_squares import LeastSquares, Moments
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.solvers.choice import solver_for

# A difference of sums is trusted while it keeps this share of their size.
_KEPT = 1e-4


def held_out_error(problem: Problem, penalty: Penalty, alphas: Floats, held: Indices) -> Floats | None:
    """The mean squared error on the `held` rows at each α, or None where sums will not do.

    They will not where they would lose digits, or where the penalty is bound to anything in the data.
    """
    whole, rows = problem.datafit, problem.rows - len(held)
    if not isinstance(whole, LeastSquares) or not 0 < 2 * whole.columns < rows or alphas[-1] == 0:
        return None
    if problem.sample_weight is not None or not penalty.is_plain:
        return None
    if whole.conditioning < 1e-6:
        return None
    # Of the columns, with y as the last.
    sums, products = np.zeros(whole.columns + 1), np.zeros((whole.columns + 1, whole.columns + 1))
    for part in batches(len(held), whole.columns, at_least=256):
        Z, y = whole.Z.take(held[part], axis=0), whole.y[held[part]]
        border = np.array([y, np.ones(len(y))]) @ Z
        sums += np.append(border[1], y.sum())
        products += np.block([[Z.T @ Z, border[0, :, None]], [border[0], y @ y]])
    edge = np.append(whole.correlations, whole.variance)
    total = np.block([[whole.gram, edge[:-1, None]], [edge]]) * whole.rows
    means = -sums / rows
    covariance = (total - products) / rows - np.outer(means, means)
    if not (covariance.diagonal() * whole.rows > _KEPT * total.diagonal()).all():
        return None
    deviations = np.sqrt(covariance.diagonal()[:-1])
    if (np.abs(covariance[-1, :-1]) < _KEPT**2 * deviations * np.sqrt(covariance[-1, -1])).all():
        return None  # rounding would pass for a correlation
    scales = deviations if problem.standardize else np.ones(whole.columns)

    def training_rows() -> tuple[Floats, Floats]:
        Z = np.delete(whole.Z, held, axis=0)
        Z -= means[:-1]
        Z /= scales
        return Z, np.delete(whole.y, held) - means[-1]

    gram = covariance[:-1, :-1] / scales / scales[:, None]
    moments = Moments(gram, covariance[-1, :-1] / scales, float(covariance[-1, -1]))
    training = LeastSquares(
        training_rows, rows, means[-1:], deviations / scales, whole.relative_means, moments
    )
    # A held-out residual is (row − training means)·(−coefficients, 1).
    weights = solver_for(training, penalty.simplest()).solve(alphas)
    mixes = np.column_stack([-weights / scales, np.ones(len(alphas))])
    centres = mixes @ means
    errors = np.vecdot(mixes @ products, mixes) - centres * (2 * mixes @ sums - len(held) * centres)
    if (errors < _KEPT**1.5 * (np.abs(mixes) @ np.sqrt(products.diagonal())) ** 2).any():
        return None
    return np.asarray(errors / len(held))

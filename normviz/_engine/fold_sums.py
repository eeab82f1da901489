"""Cross-validation of squared loss on tall data from sums of products, so that no fold copies X."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.batches import batches
from normviz._engine.lazy import lazy
from normviz._engine.losses import SquaredLoss
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

# A difference of sums is trusted while it keeps this share of their size.
_KEPT = 1e-4


class _TrainingLoss(SquaredLoss):
    """The loss without the `held` rows. Its own rows are copied out only if a solver needs them."""

    def __init__(
        self, whole: SquaredLoss, held: Indices, sums: Floats, products: Floats, scale: bool
    ) -> None:
        self._whole, self._held = whole, held
        self.rows, self.columns = whole.rows - len(held), whole.columns
        border = np.append(whole.moment, whole.variance)
        total = np.block([[whole.gram, border[:-1, None]], [border]]) * whole.rows
        self.means = -sums / self.rows
        covariance = (total - products) / self.rows - np.outer(self.means, self.means)
        self.sound = bool((covariance.diagonal() * whole.rows > _KEPT * total.diagonal()).all())
        if self.sound:
            deviations = np.sqrt(covariance.diagonal()[:-1])
            self.scales = deviations if scale else np.ones(self.columns)
            self.spreads, self.offsets = deviations / self.scales, whole.offsets
            vars(self).update(
                gram=covariance[:-1, :-1] / self.scales / self.scales[:, None],
                moment=covariance[-1, :-1] / self.scales,
                variance=float(covariance[-1, -1]),
            )

    @lazy
    def Z(self) -> Floats:
        Z = np.delete(self._whole.Z, self._held, axis=0)
        Z -= self.means[:-1]
        Z /= self.scales
        return Z

    @lazy
    def y(self) -> Floats:
        return np.delete(self._whole.response, self._held)


def held_out_error(problem: Problem, penalty: Penalty, alphas: Floats, held: Indices) -> Floats | None:
    """The mean squared error on the `held` rows at each α, or None where sums would lose digits."""
    whole = problem.surface
    if not isinstance(whole, SquaredLoss) or not 0 < 2 * whole.columns < whole.rows - len(held):
        return None
    if whole.conditioning < 1e-6 or alphas[-1] == 0:
        return None
    sums, products = np.zeros(whole.columns + 1), np.zeros((whole.columns + 1, whole.columns + 1))
    for part in batches(len(held), whole.columns, at_least=256):
        Z, y = whole.Z.take(held[part], axis=0), whole.response[held[part]]
        border = np.array([y, np.ones(len(y))]) @ Z
        sums += np.append(border[1], y.sum())
        products += np.block([[Z.T @ Z, border[0, :, None]], [border[0], y @ y]])
    loss = _TrainingLoss(whole, held, sums, products, problem.standardize)
    if not loss.sound:
        return None
    # A held-out residual is (row − training means)·(−coefficients, 1).
    mixes = np.column_stack([-penalty.solver(loss).solve(alphas) / loss.scales, np.ones(len(alphas))])
    offsets = mixes @ loss.means
    errors = np.vecdot(mixes @ products, mixes) - offsets * (2 * mixes @ sums - len(held) * offsets)
    if (errors < _KEPT**1.5 * (np.abs(mixes) @ np.sqrt(products.diagonal())) ** 2).any():
        return None
    return np.asarray(errors / len(held))

"""What adding, dropping or swapping one column would do to a least-squares fit."""

from collections.abc import Iterator

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.cholesky import cholesky
from normviz._engine.solvers.exact.subsets.records import INDEPENDENT

_LARGEST_SWAPPED = 100


def _pseudo_inverse(columns: Floats) -> Floats:
    """Of columns of length 1. Singular values take six times as long, so they are kept for doubtful cases."""
    gram = columns.T @ columns
    if len(gram) > 30 and cholesky(gram - 1e-4 * np.eye(len(gram))) is not None:
        return np.asarray(np.linalg.inv(gram) @ columns.T, float)
    return np.asarray(np.linalg.pinv(columns), float)


class Tableau:
    """Every column of `factor`, split into its `shares` of the `active` ones and a `rest` across them.

    `duals` is the pseudo-inverse of the active columns.
    """

    def __init__(self, factor: Floats, active: Indices) -> None:
        self.active = active
        self._least = (100 * INDEPENDENT) ** 2 * np.einsum("ij,ij->j", factor, factor)
        sizes = np.linalg.norm(factor[:, active], axis=0)
        self.duals = _pseudo_inverse(factor[:, active] / sizes) / sizes[:, None]
        self.shares = self.duals @ factor
        self.rest = factor - factor[:, active] @ self.shares

    def add(self, column: int) -> None:
        own, shares = self.rest[:, column].copy(), self.shares[:, column, None]
        dual = own / (own @ own)
        along = dual @ self.rest
        self.rest -= own[:, None] * along
        self.duals = np.vstack([self.duals - shares * dual, dual])
        self.shares = np.vstack([self.shares - shares * along, along])
        self.active = np.append(self.active, column)

    def drop(self, place: int) -> None:
        dual = self.duals[place]
        own = dual / (dual @ dual)
        overlap = (self.duals @ own)[:, None]
        self.rest += own[:, None] * self.shares[place]
        self.duals = np.delete(self.duals - overlap * dual, place, axis=0)
        self.shares = np.delete(self.shares - overlap * self.shares[place], place, axis=0)
        self.active = np.delete(self.active, place)

    def additions(self, correlations: Floats) -> tuple[Floats, Floats]:
        """For each column, the fall in loss if it joined, and its weight. `correlations` are −∇L."""
        return self._joining(correlations, np.einsum("ij,ij->j", self.rest, self.rest))

    def removals(self, weights: Floats) -> Floats:
        """For each active column, the rise in loss if it left."""
        return np.asarray(weights[self.active] ** 2 / (2 * np.vecdot(self.duals, self.duals)))

    def swaps(self, weights: Floats, correlations: Floats) -> tuple[Floats, Floats]:
        """As `additions`, with a row for each active column that leaves first."""
        freed = self.shares / np.vecdot(self.duals, self.duals)[:, None]
        curvature = np.einsum("ij,ij->j", self.rest, self.rest) + freed * self.shares
        gains, joining = self._joining(correlations + freed * weights[self.active, None], curvature)
        return gains - self.removals(weights)[:, None], joining

    def _joining(self, correlations: Floats, curvature: Floats) -> tuple[Floats, Floats]:
        usable = curvature > self._least
        usable[..., self.active] = False
        joining = np.divide(correlations, curvature, out=np.zeros(curvature.shape), where=usable)
        return np.where(usable, correlations * joining / 2, -np.inf), joining

    def moved(self, weights: Floats, leaving: int | None, joining: int | None, size: float = 0.0) -> Floats:
        """`weights` refitted with column `joining` at `size`, and without the active one at `leaving`."""
        weights = weights.copy()
        if joining is not None:
            weights[joining] = size
            weights[self.active] -= size * self.shares[:, joining]
        if leaving is not None:
            overlap = self.duals @ self.duals[leaving]
            weights[self.active] -= weights[self.active[leaving]] * overlap / overlap[leaving]
            weights[self.active[leaving]] = 0.0
        return weights


def stepwise(factor: Floats, target: Floats) -> Iterator[Floats]:
    """Good weights with 1, 2, 3… columns: add the best, then swap while that helps. Ends at an exact fit."""
    tableau = Tableau(factor, np.arange(0))
    floor = 1e-28 * float(target @ target)

    def fitted() -> tuple[Floats, Floats, float]:
        weights = np.zeros(factor.shape[1])
        # The second pass takes out the error that the tableau has gathered.
        for _ in range(2):
            weights[tableau.active] += tableau.duals @ (target - factor @ weights)
        residual = target - factor @ weights
        return weights, residual @ tableau.rest, float(residual @ residual / 2)

    weights, correlations, loss = fitted()
    largest = min(factor.shape)
    for size in range(1, largest + 1):
        checkpoint(size / largest)
        gains = tableau.additions(correlations)[0]
        if loss <= floor or gains.max() == -np.inf:
            return
        tableau.add(int(gains.argmax()))
        weights, correlations, loss = fitted()
        for _ in range(10 if 1 < size <= _LARGEST_SWAPPED else 0):
            checkpoint()
            gains = tableau.swaps(weights, correlations)[0]
            if gains.max() <= 1e-9 * loss + floor:
                break
            place, column = divmod(int(gains.argmax()), factor.shape[1])
            tableau.drop(place)
            tableau.add(column)
            weights, correlations, loss = fitted()
        yield weights

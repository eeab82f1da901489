"""A least-squares problem boiled down to as many rows as its rank."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._engine.batches import batches
from normviz._engine.lazy import lazy

EPSILON = float(np.finfo(np.float64).eps)


def cross_product(matrix: Floats, weights: Floats | None = None) -> Floats:
    """matrixᵀ·diag(weights)·matrix."""
    total: Floats | None = None
    for block in batches(len(matrix), matrix.shape[1], at_least=1024):
        part = matrix[block] if weights is None else matrix[block] * np.sqrt(weights[block])[:, None]
        total = part.T @ part if total is None else np.add(total, part.T @ part, out=total)
    assert total is not None
    return total


def lengths(matrix: Floats) -> Floats:
    """The Euclidean length of each column."""
    squares: Floats = np.einsum("ij,ij->j", matrix, matrix)
    return np.sqrt(squares)


def triangle_of(matrix: Floats) -> Floats:
    """The R of a QR decomposition, of each matrix in a batch."""
    return np.asarray(np.linalg.qr(matrix, mode="r"))


@dataclass(frozen=True, eq=False)
class Quadratic:
    """½‖target − factor·w‖², up to a constant. `factor` has full row rank, and H = factorᵀ·factor.

    Solvers that work on `factor` lose half as many digits as those that work on H.
    """

    factor: Floats
    target: Floats
    # The columns' lengths. Divided by them, `factor` has orthogonal rows.
    deviations: Floats
    # The largest singular value that was taken for rounding error, in those units.
    discarded: float = 0.0

    @property
    def rank(self) -> int:
        return len(self.target)

    @lazy
    def spectrum(self) -> tuple[Floats, Floats, Floats]:
        """The non-zero eigenvalues of H, falling; its eigenvectors, as rows; and the minimiser along each."""
        if np.ptp(self.deviations) <= 64 * EPSILON * self.deviations.max():
            singular = lengths(self.factor.T)
            return singular**2, self.factor / singular[:, None], self.target / singular
        # Longest columns first: the small singular values then keep their digits.
        order = np.argsort(-self.deviations, kind="stable")
        right, singular, left = np.linalg.svd(self.factor.T[order], full_matrices=False)
        singular = np.maximum(singular, EPSILON * self.deviations.min())
        return singular**2, right[np.argsort(order)].T, left @ self.target / singular

    @property
    def inverse(self) -> Floats:
        """A B with factor·B = I."""
        rows = self.factor / self.deviations
        return np.asarray((rows / lengths(rows.T)[:, None] ** 2 / self.deviations).T)

    def solve(self, target: Floats) -> Floats:
        """The w of least norm with factor·w = target."""
        if (
            self.rank < len(self.deviations)
            and np.ptp(self.deviations) > 64 * EPSILON * self.deviations.max()
        ):
            order = np.argsort(-self.deviations, kind="stable")
            basis, triangle = np.linalg.qr(self.factor.T[order])
            if np.abs(np.diag(triangle)).min() > 0:
                weights = (basis @ np.linalg.solve(triangle.T, target))[np.argsort(order)]
                # With columns of wildly different lengths the least norm is out of reach; the fit is not.
                if np.abs(self.factor @ weights - target).max() <= 1e-10 * np.abs(target).max():
                    return np.asarray(weights)
        return self.inverse @ target


def from_gram(gram: Floats, correlations: Floats, condition: float) -> Quadratic | None:
    """½wᵀ·gram·w − momentᵀw, or None if the scaled `gram` is worse conditioned than `condition`."""
    deviations = np.sqrt(np.diag(gram))
    values, vectors = np.linalg.eigh(gram / deviations / deviations[:, None])
    if not values[0] * condition > values[-1]:
        return None
    singular, directions = np.sqrt(values[::-1]), vectors.T[::-1]
    return Quadratic(
        singular[:, None] * directions * deviations,
        directions @ (correlations / deviations) / singular,
        deviations,
    )


def from_wide(design: Floats, response: Floats, condition: float) -> Quadratic | None:
    """‖response − design·w‖²/2n from the rows' inner products, or None if they are ill-conditioned.

    The columns are centred, so one direction among the rows is empty.
    """
    root = np.sqrt(len(design))
    deviations = lengths(design) / root
    values, vectors = np.linalg.eigh(cross_product((design / deviations).T))
    if not values[1] * condition > values[-1]:
        return None
    checkpoint()
    basis = vectors.T[:0:-1] / root
    return Quadratic(basis @ design, basis @ response, deviations)


def from_rows(design: Floats, response: Floats, relative_means: Floats) -> Quadratic:
    """‖response − design·w‖²/2n by singular values, to full accuracy.

    `relative_means` are the columns' means in standard deviations before they were centred. A column
    that sat far from zero kept fewer digits, so it may be a copy of another to fewer digits too.
    """
    rows, columns = design.shape
    root = np.sqrt(rows)
    deviations = lengths(design) / root
    if rows > 2 * columns:
        triangle = np.empty((0, columns + 1))
        for block in batches(rows, columns, at_least=4 * columns):
            triangle = triangle_of(np.vstack([triangle, np.column_stack([design[block], response[block]])]))
        design, response = triangle[:, :-1], triangle[:, -1]
    checkpoint()
    left, singular, right = np.linalg.svd(design / (deviations * root), full_matrices=False)
    noise = EPSILON * (4 * np.sqrt(max(rows, columns)) * singular[0] + np.sqrt(right**2 @ relative_means**2))
    kept = singular > noise
    kept[0] = True
    right = right[kept]
    right *= singular[kept, None]
    right *= deviations
    return Quadratic(right, response @ left[:, kept] / root, deviations, singular[~kept].max(initial=0.0))


def root_of(design: Floats, shares: Floats, relative_means: Floats) -> Quadratic:
    """Its factor R has ‖Rw‖² = Σ sharesᵢ·(design·w)ᵢ², and as many rows as the design's rank."""
    return from_rows(design * np.sqrt(shares * len(shares))[:, None], np.zeros(len(shares)), relative_means)


def orthonormalising(design: Floats, shares: Floats, relative_means: Floats) -> Floats:
    """The B for which design·B is an orthonormal basis of the columns, under the rows' `shares`."""
    return root_of(design, shares, relative_means).inverse if design.size else np.empty((0, 0))

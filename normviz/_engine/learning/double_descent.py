"""Ridge on more and more features of a few rows, in a form that gives its errors at any α at once."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.quadratic import EPSILON, triangle_of

ORDER, DIRECTIONS, DIVISORS, PHASES, COLUMNS = range(5)


def stream(seed: int, trial: int, quantity: int) -> np.random.RandomState:
    # The data's generators use Mersenne Twisters, so equal seeds cannot repeat their numbers here.
    return np.random.RandomState(np.random.PCG64([seed, trial, quantity, 1]))


@dataclass(frozen=True, eq=False)
class Rows:
    """Inputs, the target less any offset, and positive weights."""

    inputs: Floats
    y: Floats
    counts: Floats

    def __len__(self) -> int:
        return len(self.y)

    def __getitem__(self, rows: Indices | slice) -> Self:
        return type(self)(self.inputs[rows], self.y[rows], self.counts[rows])

    def __add__(self, more: Self) -> Self:
        return type(self)(*map(np.concatenate, zip(vars(self).values(), vars(more).values(), strict=True)))

    @property
    def shares(self) -> Floats:
        return np.asarray(self.counts / self.counts.sum())


def kernel_width(inputs: Floats) -> float:
    """About the median distance from a row to its nearest that differs.

    With few inputs it is less. Smoother features would depend on one another to within rounding error, and
    that would put off interpolation.
    """
    distances = np.array([np.linalg.norm(inputs - row, axis=1) for row in inputs])
    nearest = np.where(distances > 0, distances, np.inf).min(axis=1)
    spacing = float(np.median(nearest)) if np.isfinite(nearest).all() else 1.0
    return spacing * min(0.6 * math.sqrt(inputs.shape[1]), 1.5)


def fourier_features(inputs: Floats, count: int, width: float, seed: int, trial: int) -> Floats:
    """√2·cos(a·x + c), with a from Student's t₃ and uniform c. More only add to the earlier ones.

    Their mean product is Matérn's kernel (1 + r)e⁻ʳ at r = √3·distance/width, which interpolates as calmly
    as a spline. Normal frequencies would swing like a polynomial.
    """
    frequencies = stream(seed, trial, DIRECTIONS).standard_normal((count, inputs.shape[1]))
    frequencies /= width * np.sqrt(stream(seed, trial, DIVISORS).chisquare(3, (count, 1)) / 3)
    phases = stream(seed, trial, PHASES).uniform(0, 2 * np.pi, count)
    return np.asarray(math.sqrt(2) * np.cos(inputs @ frequencies.T + phases))


@dataclass(frozen=True, eq=False)
class Family:
    """The ridge fits of one training set, with an intercept, along the eigenvectors of H.

    Any leading axes are a batch of them. A direction that the rows do not span has an infinite eigenvalue
    and no part.
    """

    eigenvalues: Floats
    parts: Floats  # of the least-norm fit
    least: Floats  # its mean squared error on the training rows
    test: Floats  # R, where ‖R·(parts, −1)‖² is its mean squared error on the test rows

    def kept(self, alpha: float) -> Floats:
        return np.asarray(self.parts / (1 + alpha / self.eigenvalues))

    def measured(self, alpha: float) -> Floats:
        """The training error, the test error and ‖w‖₂, along a new last axis."""
        kept = self.kept(alpha)
        lost = alpha * kept / np.sqrt(self.eigenvalues)
        residuals = (self.test[..., :-1] @ kept[..., None])[..., 0] - self.test[..., -1]
        squares = self.least + np.vecdot(lost, lost), np.vecdot(residuals, residuals)
        return np.stack([*squares, np.sqrt(np.vecdot(kept, kept))], axis=-1)

    def first(self, count: int) -> "Family":
        return Family(*(each[:count] for each in vars(self).values()))


@dataclass(frozen=True, eq=False)
class Predictor:
    """At some rows, a `Family` predicts `scores`·kept + `mean`."""

    scores: Floats
    mean: float


def ridge_family(training: Rows, test: Rows, probes: Floats) -> tuple[Family, Predictor]:
    """The rows' inputs are the features. The predictor is at `probes`."""
    shares = training.shares
    centre, mean, roots = shares @ training.inputs, float(shares @ training.y), np.sqrt(shares)
    design, target = (training.inputs - centre) * roots[:, None], (training.y - mean) * roots
    right, singular, left = np.linalg.svd(design.T, full_matrices=False)
    spanned = singular > 4 * EPSILON * math.sqrt(max(design.shape)) * np.linalg.norm(
        training.inputs.T * roots
    )
    singular, along = np.where(spanned, singular, np.inf), left @ target * spanned
    residual = target - along @ left
    system = np.column_stack([test.inputs @ right - centre @ right, test.y - mean])
    system *= np.sqrt(test.shares)[:, None]
    triangle = triangle_of(system)
    family = Family(singular**2, along / singular, np.asarray(residual @ residual), triangle)
    return family, Predictor(probes @ right - centre @ right, mean)


def least_norm_risk(ratio: Floats, signal: Floats | float, noise: Floats | float) -> Floats:
    """The test error of the least-norm fit on many independent unit columns, `ratio` times as many as rows.

    `signal` is ‖w‖² of their true weights, and `noise` the variance that they leave. NaN at the ratio 1.
    """
    gap = np.where(ratio == 1, np.nan, np.abs(1 - ratio))
    excess = np.where(ratio < 1, noise * ratio / gap, signal * (1 - 1 / ratio) + noise / gap)
    return np.asarray(noise + excess)

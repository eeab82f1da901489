"""Dropout and input noise, and a linear model trained under them.

Each replaces z by a z̃ with mean z, whose entries vary independently. If column j gains the variance vⱼ, then
E (y − z̃w)²/2 = (y − zw)²/2 + Σ vⱼwⱼ²/2 over the rows, which is ridge with α = vⱼ. Noise of variance s² has
v = s². Dropout at the rate q has v = q/(1 − q) times the column's own variance.
"""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.problem import Problem

BATCH = 32
_ROWS, _MASKS, _NOISE = range(3)
_CHUNK = 100  # steps whose rows are corrupted at once


def dropout_mask(uniform: Floats, rate: float | Floats) -> Floats:
    """0 for a share `rate`, and for the rest what keeps the mean at 1."""
    return np.asarray((uniform >= rate) / (1 - rate))


def dropout_rates(problem: Problem, variances: Floats) -> Floats:
    """The q for each column that adds these `variances`."""
    added = problem.narrowed(variances)
    return problem.widened(np.minimum(added / (added + problem.deviations**2), 1 - 1e-12))


def _shuffled(shares: Floats, count: int, random: np.random.RandomState) -> Indices:
    """Epoch after epoch, in each of which a row comes up as nearly as can be in proportion to its share."""
    epochs, rows = -(-count // len(shares)), len(shares)
    places = (np.argsort(random.random_sample((epochs, rows))) + random.random_sample((epochs, 1))) / rows
    edges = np.cumsum(shares)
    return np.asarray(np.searchsorted(edges, edges[-1] * places.ravel()[:count]))


@dataclass(frozen=True, eq=False)
class NoisyTraining:
    """Stochastic gradient descent on squared loss with no penalty. Its draws serve every level of noise."""

    problem: Problem
    dropout: bool
    target: Floats  # centred, since neither kind of noise moves the best intercept
    rows: Indices  # steps × BATCH
    draws: Floats  # steps × BATCH × columns: uniform for dropout, and otherwise normal
    curvature: float  # the loss's greatest
    longest: float  # the greatest ‖z‖²
    peaks: Floats  # each column's greatest z²

    @classmethod
    def seeded(cls, problem: Problem, dropout: bool, steps: int, seed: int) -> "NoisyTraining":
        rows = _shuffled(problem.shares, steps * BATCH, np.random.RandomState([seed, _ROWS])).reshape(
            steps, BATCH
        )
        random = np.random.RandomState([seed, _MASKS if dropout else _NOISE])
        draws = np.empty((steps, BATCH, problem.columns), dtype=np.float32)
        for batch in draws:
            checkpoint()
            batch[:] = (random.random_sample if dropout else random.standard_normal)(batch.shape)
        y, squares = (
            problem.y - (0 if problem.offset is None else problem.offset),
            problem.Z[np.unique(rows)] ** 2,
        )
        curvature = np.linalg.eigvalsh(problem.hessian(np.zeros(problem.columns)))[-1]
        sizes = float(curvature), float(squares.sum(axis=1).max()), squares.max(axis=0)
        return cls(problem, dropout, y - y @ problem.shares, rows, draws, *sizes)  # type: ignore[arg-type]

    def corrupted(self, Z: Floats, draws: Floats, variances: Floats) -> Floats:
        if self.dropout:
            return Z * dropout_mask(draws, dropout_rates(self.problem, variances))
        return Z + np.sqrt(variances) * draws

    def rate(self, variances: Floats) -> float:
        """An ε at which the steps' variance stays bounded: 1/2ε exceeds the curvature plus ‖z̃‖²/BATCH."""
        if self.dropout:
            scales = 1 / (1 - dropout_rates(self.problem, variances))
            length = scales.max() * self.longest + (scales * (scales - 1) * self.peaks).max()
        else:
            length = self.longest + variances.sum() + 2 * variances.max()
        return float(0.5 / (self.curvature + variances.max() + length / BATCH or 1.0))

    def run(self, variances: Floats, steps: int) -> Floats:
        """The weights, from zero, after each step."""
        points, rate = np.zeros((steps + 1, self.problem.columns)), self.rate(variances) / BATCH
        weights = points[0]
        for first in range(0, steps, _CHUNK):
            checkpoint()
            part = slice(first, min(first + _CHUNK, steps))
            batches = self.corrupted(self.problem.Z[self.rows[part]], self.draws[part], variances)
            for step, (Z, y) in enumerate(zip(batches, self.target[self.rows[part]], strict=True), first + 1):
                points[step] = weights = weights + rate * ((y - Z @ weights) @ Z)
        return points


def tail_averages(points: Floats) -> Floats:
    """At each step, the mean of the later half of the points so far, which soon forgets the start."""
    sums, ends = np.cumsum(np.vstack([0 * points[0], points]), axis=0), np.arange(1, len(points) + 1)
    return np.asarray((sums[ends] - sums[ends // 2]) / (ends - ends // 2)[:, None])

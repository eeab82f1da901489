"""The same model, fitted to data that might have been."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, stage
from normviz._engine.path import Path
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

_MOST_PROBES = 400


@dataclass(frozen=True, eq=False)
class DataGeneratingProcess:
    """Where samples come from. With a true `mean` for each row, y is drawn afresh; otherwise the rows are.

    Fresh y has normal `noise`, or is a class if that is None.
    """

    X: Floats
    problem: Problem
    mean: Floats | None
    noise: float | None

    def sample(self, seed: int, number: int) -> Problem:
        # All else draws from Mersenne Twisters. With one here, equal seeds could repeat a column of X.
        random, whole = np.random.RandomState(np.random.PCG64([seed, number])), self.problem
        if self.mean is None:
            return whole.on_rows(self.X, np.asarray(random.randint(whole.rows, size=whole.rows)))
        if self.noise is None:
            y = np.where(random.random_sample(whole.rows) < self.mean, 1.0, 0.0)
        else:
            y = self.mean + self.noise * random.standard_normal(whole.rows)
        return whole.on_rows(self.X, slice(None), y)


def refits(
    process: DataGeneratingProcess, penalty: Penalty, alphas: Floats, count: int, seed: int
) -> Iterator[Floats]:
    """For each sample, αs × (weights, intercept) on the whole problem's Z. NaN where it has no fit."""
    whole = process.problem
    for number in range(count):
        checkpoint(number / count)
        fits = np.full((len(alphas), whole.columns + 1), np.nan)
        try:
            with stage(number / count, (number + 1) / count):
                path = Path(process.sample(seed, number), penalty, alphas)
        except NormvizError:  # the sample has one class, or separable ones
            pass
        else:
            coefs = path.weights / path.problem.scales
            intercepts = path.intercepts + coefs @ (whole.means - path.problem.means)
            fits[: len(coefs)] = np.column_stack([coefs * whole.scales, intercepts])
        yield fits


class Errors:
    """Running bias² and variance of the predictions at each α, averaged over the training rows."""

    def __init__(self, process: DataGeneratingProcess, alphas: int) -> None:
        stride = -(-process.problem.rows // _MOST_PROBES)
        self._Z, self._loss = process.problem.Z[::stride], process.problem.loss
        self._truth = None if process.mean is None else process.mean[::stride]
        self._counts = np.zeros(alphas)
        self._means, self._squares = np.zeros((2, alphas, len(self._Z)))

    def add(self, fits: Floats) -> None:
        found = ~np.isnan(fits[:, -1])
        predictions = fits[found, :-1] @ self._Z.T + fits[found, -1:]
        predictions = self._loss.mean(predictions)
        # Welford's update keeps the digits that a sum of squares would cancel.
        self._counts += found
        surprise = predictions - self._means[found]
        self._means[found] += surprise / self._counts[found, None]
        self._squares[found] += surprise * (predictions - self._means[found])

    @property
    def variance(self) -> Floats:
        return np.asarray(self._squares.mean(axis=1) / np.where(self._counts > 1, self._counts - 1, np.nan))

    @property
    def squared_bias(self) -> Floats | None:
        """Less the part of it that is only the noise in a mean of so few samples."""
        if self._truth is None:
            return None
        rough = ((self._means - self._truth) ** 2).mean(axis=1)
        return np.asarray(np.maximum(rough - self.variance / np.maximum(self._counts, 1), 0.0))

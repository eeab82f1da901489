"""The same model, fitted to data that might have been."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, stage
from normviz._engine.path import Path
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

_MOST_PROBES = 1000


@dataclass(frozen=True, eq=False)
class DataGeneratingProcess:
    """Where samples come from. With a true `mean` for each row, `draw` gives a new y; otherwise the rows are
    drawn, each with its weight and offset.
    """

    X: Floats
    problem: Problem
    mean: Floats | None = None
    draw: Callable[[np.random.RandomState], Floats] | None = None

    def sample(self, seed: int, number: int) -> Problem:
        if self.draw is None:
            return self.problem.on_rows(self.X, self.bootstrap_rows(seed, number))
        return self.problem.on_rows(self.X, slice(None), self.draw(_stream(seed, number)))

    def bootstrap_rows(self, seed: int, number: int) -> Indices:
        rows = np.flatnonzero(self.problem.shares)
        return np.asarray(rows[_stream(seed, number).randint(len(rows), size=len(rows))])


def _stream(seed: int, number: int) -> np.random.RandomState:
    # All else draws from Mersenne Twisters. With one here, equal seeds could repeat a column of X.
    return np.random.RandomState(np.random.PCG64([seed, number]))


@dataclass(frozen=True, eq=False)
class Probes:
    """The rows at which predictions are judged, on the whole problem's Z, with their true `mean` if known."""

    Z: Floats
    offset: Floats | None
    shares: Floats
    mean: Floats | None
    rows: Indices | None = None  # where they are among the training rows

    @classmethod
    def training(cls, process: DataGeneratingProcess) -> "Probes":
        problem, rows = process.problem, np.flatnonzero(process.problem.shares)
        rows = rows[:: -(-len(rows) // _MOST_PROBES)]
        offset, mean = (None if each is None else each[rows] for each in (problem.offset, process.mean))
        return cls(problem.Z[rows], offset, problem.shares[rows] / problem.shares[rows].sum(), mean, rows)


def refits(
    process: DataGeneratingProcess, penalty: Penalty, alphas: Floats, count: int, seed: int
) -> Iterator[Floats]:
    """For each sample, αs × (weights, intercept) on the whole problem's Z. NaN where it has no fit.

    Whatever the penalty learns from the data, it learns again from each sample.
    """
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
    """Running bias² and variance of the predictions at each α, averaged over the probes."""

    def __init__(self, problem: Problem, probes: Probes, alphas: int) -> None:
        self._problem, self._probes = problem, probes
        self._counts, self._left_out_errors, self._left_out_shares = np.zeros((3, alphas))
        self._means, self._squares = np.zeros((2, alphas, len(probes.Z)))

    def add(self, fits: Floats, bootstrap_rows: Indices | None = None) -> None:
        probes, found = self._probes, ~np.isnan(fits[:, -1])
        eta = fits[found, :-1] @ probes.Z.T + fits[found, -1:]
        # A wild count must not overflow a sum of squares.
        predictions = np.clip(
            self._problem.loss.mean(eta if probes.offset is None else eta + probes.offset), -1e150, 1e150
        )
        # Welford's update keeps the digits that a sum of squares would cancel.
        self._counts += found
        surprise = predictions - self._means[found]
        self._means[found] += surprise / self._counts[found, None]
        self._squares[found] += surprise * (predictions - self._means[found])
        if bootstrap_rows is not None and probes.rows is not None:
            shares = probes.shares * ~np.isin(probes.rows, bootstrap_rows)
            self._left_out_errors[found] += (predictions - self._problem.y[probes.rows]) ** 2 @ shares
            self._left_out_shares[found] += shares.sum()

    @property
    def variance(self) -> Floats:
        squares = self._squares @ self._probes.shares
        return np.asarray(squares / np.where(self._counts > 1, self._counts - 1, np.nan))

    @property
    def squared_bias(self) -> Floats | None:
        """Less the part of it that is only the noise in a mean of so few samples."""
        if self._probes.mean is None:
            return None
        rough = (self._means - self._probes.mean) ** 2 @ self._probes.shares
        return np.asarray(np.maximum(rough - self.variance / np.maximum(self._counts, 1), 0.0))

    @property
    def out_of_bag(self) -> Floats:
        """The mean squared error on the rows that each bootstrap sample left out."""
        shares = self._left_out_shares
        return np.asarray(self._left_out_errors / np.where(shares > 0, shares, np.nan))

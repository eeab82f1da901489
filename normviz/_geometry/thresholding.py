"""What a penalty does to one coefficient, whose loss is a parabola: argmin c(w − z)²/2 + αΩ(w)."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._geometry.penalty_slice import for_optima

_TINY = 1e-140  # its square must not underflow, or a group’s norm takes it for zero
_BEYOND = 50  # the curves go this many times past their axis, for whoever zooms out


def marginal_fits(problem: Problem) -> tuple[Floats, Floats]:
    """Each column's coefficient by itself, after one Newton step from zero; and the curvature along it."""
    datafit = problem.datafit
    curvatures = (datafit.null_curvature or 1.0) * datafit.deviations**2
    return problem.widened(datafit.correlations / curvatures), problem.widened(curvatures)


@dataclass(frozen=True, eq=False)
class Thresholding:
    """The other weights are zero. `penalty` is bound to the columns of `problem`."""

    problem: Problem
    penalty: Penalty
    column: int
    alpha: float
    curvature: float

    def penalty_for(self, inputs: Floats) -> Penalty:
        """On a column for each of these unpenalised values or, where it is not separable, on just one."""
        if not self.penalty.separable:
            return self.penalty.restricted(np.array([self.column]))
        factors = self.problem.penalty_factor
        each = None if factors is None else np.full(len(inputs), factors[self.column])
        return for_optima(self.penalty, inputs, each)

    def __call__(self, inputs: Floats) -> Floats:
        columns = inputs if self.penalty.separable else inputs[:, None]
        return self.penalty_for(inputs).prox(columns, self.alpha, 1 / self.curvature).ravel()

    def ends(self, reach: float) -> tuple[float, float]:
        """The greatest input that becomes zero, and the least that is not shrunk, which may be infinite."""
        far = _BEYOND * reach
        zeroed = _last(lambda z: self(z) == 0, far) if self.penalty.sparse else 0.0
        levels_off = self(np.array([far]))[0] == far and not self.penalty.convex
        return zeroed, _last(lambda z: self(z) <= z * (1 - 1e-13), far) if levels_off else np.inf


@dataclass(frozen=True, eq=False)
class Curves:
    """Rows of (x, y), broken by NaN at each jump: αΩ(w), αΩ′(w), and what each input becomes."""

    cost: Floats
    slope: Floats
    output: Floats


def curves(rule: Thresholding, given: float, reach: float, bends: tuple[float, ...]) -> Curves:
    """The cost and the slope are those that the input `given` meets."""
    penalty, alpha, steep = rule.penalty_for(np.array([given])), rule.alpha, rule.curvature * reach
    x = reach * np.concatenate([np.linspace(0, 1, 65)[1:] ** 2, np.geomspace(1.02, _BEYOND, 40)])
    x = np.union1d(x, [_TINY, *(at for at in bends if _TINY < at < x[-1])])
    cost = _graph(lambda w: penalty.value(w[:, None], alpha), x, steep * reach)
    slope = _graph(
        lambda w: np.minimum(penalty.subdifferential(w[:, None], alpha)[0][:, 0], 1e3 * steep), x, steep
    )
    continuous = cost[0, 1] <= 1e-9 * cost[-1, 1]
    corner = penalty.subdifferential(np.zeros(1), alpha)[1][0]
    return Curves(
        _mirrored(cost, 1, joined=continuous),
        _mirrored(slope, -1, joined=bool(np.isfinite(corner))),
        _mirrored(_graph(rule, x, reach), -1, joined=True),
    )


def _last(holds: Callable[[Floats], Mask], high: float) -> float:
    """Where, from 0 to `high`, something ceases to hold."""
    low = 0.0
    for _ in range(7):
        trials = np.linspace(low, high, 65)
        count = int(np.count_nonzero(holds(trials)))
        low, high = trials[max(count - 1, 0)], trials[min(count, 64)]
    return float(low)


def _graph(function: Callable[[Floats], Floats], x: Floats, height: float) -> Floats:
    """More points go wherever the chord misses the curve. Where that never ends, the curve jumps."""
    for _ in range(6):
        y, middles = np.split(function(np.concatenate([x, (x[1:] + x[:-1]) / 2])), [len(x)])
        points = np.column_stack([x, y])
        rough = np.abs(middles - (y[1:] + y[:-1]) / 2) > 2e-4 * height + 1e-3 * np.abs(middles)
        if not rough.any():
            return points
        x = np.union1d(x, np.linspace(x[:-1][rough], x[1:][rough], 9)[1:-1])
    # Next to zero it is only steep.
    jumps = rough & (points[1:, 0] < 1.001 * points[:-1, 0])
    return np.insert(points, np.flatnonzero(jumps) + 1, np.nan, axis=0)


def _mirrored(half: Floats, sign: int, *, joined: bool) -> Floats:
    return np.vstack([half[::-1] * [-1, sign], np.full((1 - joined, 2), np.nan), half])

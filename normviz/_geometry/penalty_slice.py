"""A penalty along one or two coefficients, with the others held."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.penalties import Penalty

# A penalty that α does more than scale has no one shape. A picture with no data shows the one at this α.
SHAPE_ALPHA = 0.4
PILOT = np.array([1.0, 0.4, 0.7])


class PenaltySlice:
    """The term that α adds to the loss, less a constant. Points hold the free weights."""

    def __init__(self, penalty: Penalty, alpha: float, weights: Floats, columns: Sequence[int]) -> None:
        """`penalty` is bound to the columns of `weights`."""
        free = np.array(columns)
        coupled = penalty.coupled(weights, free)
        self.penalty = penalty.restricted(np.concatenate([free, coupled]))
        self.alpha, self.point, self.held = alpha, weights[free], weights[coupled]
        self._multipliers = np.zeros(len(coupled))

    @classmethod
    def without_data(cls, penalty: Penalty, dimensions: int) -> "PenaltySlice":
        """On made-up columns, of which the first two are a group, and a first fit found `PILOT`."""
        columns = _Uncorrelated(PILOT[:dimensions], groups=np.array([0, 0, 1][:dimensions]))
        alpha = 1.0 if penalty.proportional else SHAPE_ALPHA
        return cls(penalty.bound_to(columns), alpha, np.eye(dimensions)[0], range(dimensions))

    @property
    def factors(self) -> Floats:
        return np.array(self.penalty.factors[: len(self.point)] or np.ones(len(self.point)))

    @property
    def degree(self) -> float | None:
        """The d with value(cx) = cᵈ·value(x), if there is one."""
        return None if len(self.held) else self.penalty.degree

    @property
    def is_sum(self) -> bool:
        """Whether each free weight has a term to itself."""
        return not len(self.held) and len(set(self.penalty.blocks(len(self.point)))) == len(self.point)

    def value(self, points: Floats) -> Floats:
        return self.penalty.value(self._with_held(points), self.alpha)

    def subdifferential(self, points: Floats) -> tuple[Floats, Floats]:
        low, high = self.penalty.subdifferential(self._with_held(points), self.alpha)
        return low[..., : len(self.point)], high[..., : len(self.point)]

    def nearest_subgradient(self, point: Floats, targets: Floats) -> Floats:
        padded = np.concatenate([targets, np.zeros((*targets.shape[:-1], len(self.held)))], axis=-1)
        weights = np.broadcast_to(self._with_held(point), padded.shape)
        return self.penalty.nearest_subgradient(weights, self.alpha, padded)[..., : len(self.point)]

    def prox(self, point: Floats, step: float) -> Floats:
        """Multipliers push on the held weights until the whole prox leaves them where they are.

        That is dual ascent, with Nesterov's momentum. It starts from where the last call ended.
        """
        free, tolerance = len(point), 1e-10 * np.abs(self.held).max(initial=0.0)
        last = ahead = self._multipliers
        for count in range(200):
            checkpoint()
            shrunk = self.penalty.prox(np.concatenate([point, self.held + ahead]), self.alpha, step)
            miss = self.held - shrunk[free:]
            self._multipliers = ahead + miss
            if np.abs(miss).max(initial=0.0) <= tolerance:
                break
            change, last = self._multipliers - last, self._multipliers
            ahead = last + (change @ miss > 0) * count / (count + 3) * change
        return shrunk[:free]

    def _with_held(self, points: Floats) -> Floats:
        if not len(self.held):
            return points
        held = np.broadcast_to(self.held, (*points.shape[:-1], len(self.held)))
        return np.concatenate([points, held], axis=-1)


def for_optima(penalty: Penalty, optima: Floats, factors: Floats | None) -> Penalty:
    """A separable penalty, bound to a column for each of these unpenalised values.

    One that learns from a first fit, as the adaptive lasso does, then treats each as it would in the data.
    """
    return penalty.bound_to(_Uncorrelated(optima, factors))


@dataclass(frozen=True)
class _Uncorrelated:
    optimum: Floats
    factors: Floats | None = None
    groups: Indices | None = None
    standardised: bool = True

    def name(self, column: int) -> str:
        return f"x{column + 1}"

    def root(self, columns: Indices) -> Floats:
        return np.eye(len(columns))

    def pilot(self) -> Floats:
        return self.optimum

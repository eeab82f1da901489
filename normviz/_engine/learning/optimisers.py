"""First-order optimisers on two coefficients, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._engine.penalties import Penalty

Method = Literal["gradient", "proximal", "adam", "adamw", "unpenalised"]


@dataclass(frozen=True)
class Course:
    """What to minimise: L + αΩ, where `held` is the size of other weights that Ω also sees."""

    gradient: Callable[[Floats], Floats]
    penalty: Penalty
    alpha: float
    held: float
    # The size of the picture, which sets Adam's step and how far counts as lost.
    size: float

    def cost(self, points: Floats) -> Floats:
        return self.alpha * self.penalty.value(np.column_stack([points, np.full(len(points), self.held)]))

    def pull(self, point: Floats) -> Floats:
        """α times the subgradient that the textbooks use: 0 at a corner."""
        return self.penalty.nearest_subgradient(np.append(point, self.held), self.alpha, np.zeros(3))[:2]

    def prox(self, point: Floats, rate: float) -> Floats:
        shrunk = self.penalty.prox(point, rate * self.alpha)
        return np.where(np.abs(shrunk) < self.held, np.clip(point, -self.held, self.held), shrunk)


@dataclass(frozen=True, eq=False)
class Run:
    """Step k goes from `points[k]` by way of `turns[k]` to `points[k + 1]`. One that diverges ends early."""

    method: Method
    points: Floats
    turns: Floats
    diverged: bool


class Adam:
    """Kingma and Ba's moment estimates, with their usual constants."""

    def __init__(self) -> None:
        self._mean: Floats | float = 0.0
        self._square: Floats | float = 0.0
        self._steps = 0

    def update(self, gradient: Floats) -> tuple[Floats, Floats]:
        """The smoothed gradient, and the size to divide it by."""
        self._steps += 1
        self._mean = mean = 0.9 * self._mean + 0.1 * gradient
        self._square = square = 0.999 * self._square + 0.001 * gradient**2
        return mean / (1 - 0.9**self._steps), np.sqrt(square / (1 - 0.999**self._steps)) + 1e-8


def descend(course: Course, method: Method, start: Floats, rate: float, stride: float, steps: int) -> Run:
    """`rate` is ε. `stride` is Adam's step size, which is in the weights' units as ε is not."""
    points, turns, adam = [start], [], Adam()
    for _ in range(steps):
        checkpoint()
        point = points[-1]
        gradient = course.gradient(point)
        if method == "proximal":
            turn = point - rate * gradient
            following = course.prox(turn, rate)
        elif method in ("adam", "adamw"):
            turn = point - rate * course.pull(point) * (method == "adamw")
            mean, size = adam.update(gradient + course.pull(point) * (method == "adam"))
            following = turn - stride * mean / size
        else:
            turn = point - rate * course.pull(point) * (method == "gradient")
            following = turn - rate * gradient
        points.append(following)
        turns.append(turn)
        if not (distance := np.abs(following).max() / course.size) < 1e3:
            # Far out of sight either way, but near enough for its objective to fit in a float.
            points[-1] = following * min(1.0, 1e4 / distance)
            return Run(method, np.array(points), np.array(turns), diverged=True)
    return Run(method, np.array(points), np.array(turns), diverged=False)

"""First-order optimisers on two coefficients, step by step."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint

Method = Literal["gradient", "proximal", "coordinate", "adam", "adamw", "unpenalised"]


@dataclass(frozen=True)
class Objective:
    """L + αΩ, as an optimiser meets it."""

    gradient: Callable[[Floats], Floats]  # of L
    subgradient: Callable[[Floats], Floats]  # of αΩ
    prox: Callable[[Floats, float], Floats]  # of αΩ, with a step
    size: float  # of the picture, which sets how far counts as lost
    curvatures: Floats  # of L along each axis, or bounds on them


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


def descend(
    objective: Objective, method: Method, start: Floats, rate: float, adam_step: float, steps: int
) -> Run:
    """`rate` is ε. `adam_step` is Adam's step size, which is in the weights' units as ε is not."""
    points, turns, adam = [start], [], Adam()
    for step in range(steps):
        checkpoint()
        point = points[-1]
        gradient = objective.gradient(point)
        if method == "proximal":
            turn = point - rate * gradient
            following = objective.prox(turn, rate)
        elif method == "coordinate":
            # A proximal step along one axis, which at this length is exact if L is quadratic.
            moving = np.arange(2) == step % 2
            length = 1 / (objective.curvatures[step % 2] or 1.0)
            turn = point - length * gradient * moving
            following = np.where(moving, objective.prox(turn, length), point)
        elif method in ("adam", "adamw"):
            decay = objective.subgradient(point)
            turn = point - rate * decay * (method == "adamw")
            mean, size = adam.update(gradient + decay * (method == "adam"))
            following = turn - adam_step * mean / size
        else:
            turn = point - rate * objective.subgradient(point) * (method == "gradient")
            following = turn - rate * gradient
        points.append(following)
        turns.append(turn)
        if not (distance := np.abs(following).max() / objective.size) < 1e3:
            # Far out of sight either way, but near enough for its objective to fit in a float.
            points[-1] = following * min(1.0, 1e4 / distance)
            return Run(method, np.array(points), np.array(turns), diverged=True)
    return Run(method, np.array(points), np.array(turns), diverged=False)


def kept_shares(eigenvalues: Floats, rate: float, steps: Floats) -> Floats:
    """1 − (1 − ελ)ᵗ: how much of its way gradient descent has gone along each eigenvector, steps × λs."""
    with np.errstate(over="ignore"):
        return np.asarray(1 - np.clip((1 - rate * eigenvalues) ** steps[:, None], -1e50, 1e50))

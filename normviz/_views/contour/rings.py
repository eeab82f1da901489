"""The loss's contours behind a picture. With two columns they serve every α, and so are computed once."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._geometry.contours import Contours, contours_of
from normviz._model.request import Priority, Request, request
from normviz._views.contour.stage import Frame, Stage
from normviz._views.kit.areas import mesh_points

# The contours stand at equal steps in √(L − least L), which spaces ellipses evenly.
_STEPS = np.arange(1, 8) / 7
_NEAR_STEPS = np.arange(1, 5) / 14


@dataclass(frozen=True, eq=False)
class Rings:
    contours: Contours
    levels: Floats
    lines: list[Floats]


def rings_for(
    stage: Stage, frame: Frame, fit: Solution, draft: bool, near: bool = False
) -> Rings | Request[Rings]:
    """`near` keeps to a few, close about the minimiser."""
    problem = stage.problem
    if stage.is_slice:
        return _rings(contours_of(problem, fit.weights, stage.pair, frame.reach, draft), frame, near)
    quick = problem.loss.quadratic
    priority = Priority.FRAME if quick else Priority.SETUP
    contours = request(_about_zero, problem, stage.pair, frame.reach, draft and not quick, priority=priority)
    return request(_rings, contours, frame, near)


def _about_zero(problem: Problem, pair: tuple[int, int], reach: float, draft: bool) -> Contours:
    return contours_of(problem, np.zeros(2), pair, reach, draft)


def _rings(contours: Contours, frame: Frame, near: bool) -> Rings:
    """About the minimiser, out to the frame's size. With none in sight, they share the frame evenly."""
    centre = contours.minimiser
    if centre is None or not frame.holds(centre):
        grid = mesh_points(np.linspace(*frame.x, 25), np.linspace(*frame.y, 25))
        levels = np.quantile(contours.loss(grid), _STEPS - _STEPS[0] / 2)
    else:
        around = centre + 0.55 * frame.size * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
        least = float(contours.loss(centre[None])[0])
        # The root mean, since an exponential loss is enormous on one side.
        rise = np.sqrt(np.maximum(contours.loss(around) - least, 0)).mean() ** 2
        levels = least + rise * (_NEAR_STEPS if near else _STEPS) ** 2
    return Rings(contours, levels, contours.at(levels))

"""The numbers that the contour view draws at one α."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.balls import Ball, ball_through
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.slices import LogisticSurface, QuadraticSurface, Surface
from normviz._engine.solution import Solution
from normviz._model.ask import Ask
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Options
from normviz._views.contour.stage import Frame, Stage, set_stage

# The contours stand at equal steps in √(L − least L), which spaces ellipses evenly.
_RINGS = np.arange(1, 8)


@dataclass(frozen=True)
class ContourOptions(Options):
    view = "contour"

    close_up: bool = False


@dataclass(frozen=True, eq=False)
class ContourPicture:
    stage: Stage
    fit: Solution
    frame: Frame
    point: Floats  # the solution's two coefficients
    ball: Ball
    touching: list[Floats]
    contours: list[Floats]
    centre: Floats | None  # a slice's best point with the others held
    can_widen: bool  # the model was cut down to these two columns
    sentence: str


def contour_request(ask: Ask) -> Request[ContourPicture]:
    scene = ask.scene
    kept = scene.selection.keep is not None
    stage = request(
        set_stage,
        ask.problem,
        ask.trace,
        ask.unpenalised,
        ask.features,
        scene.pair,
        kept,
        priority=Priority.SETUP,
    )
    options = scene.options_of(ContourOptions)
    frame = request(_close_up, stage, ask.fit) if options.close_up else request(_whole, stage)
    surface = request(_surface, stage, frame, ask.fit, ask.draft)
    return request(_picture, stage, frame, surface, scene.penalty, ask.fit, kept)


def _whole(stage: Stage) -> Frame:
    return stage.frame


def _close_up(stage: Stage, fit: Solution) -> Frame:
    """A frame that fits the ball. It changes by factors of two, so the axes mostly hold still."""
    size = float(np.abs(fit.weights[list(stage.pair)]).sum())
    if size == 0:
        return stage.frame
    half = 1.15 * 2.0 ** math.ceil(math.log2(size))
    return Frame((-half, half), (-half, half))


def _surface(stage: Stage, frame: Frame, fit: Solution, draft: bool) -> Surface | Request[Surface]:
    problem = stage.problem
    if problem.loss == "squared":
        return QuadraticSurface.around(problem, fit.weights if stage.is_slice else np.zeros(2), stage.pair)
    if stage.is_slice:
        return LogisticSurface(problem, fit.weights, stage.pair, frame.reach, draft)
    return request(_whole_logistic_surface, problem, stage.pair, frame.reach, draft, priority=Priority.SETUP)


def _whole_logistic_surface(problem: Problem, pair: tuple[int, int], reach: float, draft: bool) -> Surface:
    """A request of its own, since with two columns it serves every α."""
    return LogisticSurface(problem, np.zeros(2), pair, reach, draft)


def _picture(
    stage: Stage, frame: Frame, surface: Surface, penalty: Penalty, fit: Solution, kept: bool
) -> ContourPicture:
    point = fit.weights[list(stage.pair)]
    ball = ball_through(penalty, fit.weights, stage.pair)
    return ContourPicture(
        stage,
        fit,
        frame,
        point,
        ball,
        touching=surface.contour_through(point),
        contours=surface.contours(_levels(surface, frame)),
        centre=surface.lowest if stage.is_slice else None,
        can_widen=kept,
        sentence=_sentence(stage, penalty, fit, point, ball),
    )


def _levels(surface: Surface, frame: Frame) -> Floats:
    """Levels whose outermost contour is about as large as the frame."""
    low, high = np.transpose([frame.x, frame.y])
    middle = (low + high) / 2
    centre = middle if surface.lowest is None else np.clip(surface.lowest, low, high)
    around = centre + 0.55 * frame.size * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
    least = float(surface.loss(centre[None])[0]) if surface.lowest is not None else surface.floor
    return np.asarray(least + (surface.loss(around).mean() - least) * (_RINGS / _RINGS[-1]) ** 2)


def _sentence(stage: Stage, penalty: Penalty, fit: Solution, point: Floats, ball: Ball) -> str:
    first, second = stage.names
    words = {"first": first, "second": second, "x": number(point[0]), "y": number(point[1])}
    words["zero"], words["other"] = (first, second) if point[0] == 0 else (second, first)
    if fit.alpha == 0:
        now = tr("At α = 0 nothing is penalised: the solution is the unpenalised optimum.")
    elif ball.form == "point":
        now = tr("The ball has shrunk to a point: {first} and {second} are both exactly zero.")
    elif ball.form == "axes":
        now = tr(
            "The ball is just the two axes. The best point on them keeps {other} and sets {zero} to zero."
        )
    elif ball.form == "plane":
        now = tr("Both coefficients are paid for, so the ball is the whole plane and neither is shrunk.")
    elif penalty.exponent == math.inf and np.abs(point).max() < np.abs(fit.weights).max() * (1 - 1e-9):
        now = tr("Other coefficients set the ball’s size. These two lie inside it, so nothing pulls on them.")
    elif penalty.exponent == math.inf and math.isclose(abs(point[0]), abs(point[1]), rel_tol=1e-9):
        now = tr("The contour touches the ball at a corner, so {first} and {second} are equal in size.")
    elif point.all() or not penalty.sparse:
        now = tr("The contour touches the ball at {first} = {x}, {second} = {y}.")
    else:
        now = tr("The contour touches the ball at a corner, so {zero} is exactly zero.")
    sentences = [now.format(**words)]
    if stage.is_slice:
        held = tr(
            "This is a slice of the {count:,}-column model, with the other coefficients held as fitted."
        )
        sentences.append(held.format(count=stage.problem.columns))
    elif stage.optimum is None:
        sentences.append(tr("The classes can be separated, so there is no unpenalised optimum."))
    return " ".join(sentences)

"""The numbers that the contour view draws at one α."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.sandbox import Sandbox
from normviz._engine.penalties import Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._engine.separation import separation
from normviz._engine.solution import Solution
from normviz._geometry.balls import Ball, ball_through, outline_for
from normviz._geometry.slices import LogisticSurface, QuadraticSurface, Surface
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import ContourOptions
from normviz._views.contour import layers
from normviz._views.contour.stage import Frame, Stage, stage_request
from normviz._views.p_dial import penalty_of_shape

# The contours stand at equal steps in √(L − least L), which spaces ellipses evenly.
_RINGS = np.arange(1, 8)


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
    penalty: Penalty
    budget: float | None  # where the ball's edge can be dragged
    sandbox: Sandbox | None
    layers: dict[str, object]

    def constrained(self, budget: float) -> tuple[float, float]:
        """The α whose solution most nearly spends `budget`, and the slack if not all of it is needed."""
        trace, optimum = self.stage.trace, self.stage.optimum
        spent, alphas = np.maximum.accumulate(self.penalty.value(trace.weights)), trace.alphas
        if optimum is not None and budget > spent[-1] and (most := float(self.penalty.value(optimum))):
            return float(np.interp(budget, [spent[-1], most], [alphas[-1], 0])), max(budget / most, 1.0)
        after = min(max(int(np.searchsorted(spent, budget)), 1), len(spent) - 1)
        if trace.jumps[after - 1]:
            return float(alphas[after - (budget - spent[after - 1] < spent[after] - budget)]), 1.0
        return float(np.interp(budget, spent[after - 1 : after + 1], alphas[after - 1 : after + 1])), 1.0


def contour_request(queries: Queries) -> Request[ContourPicture]:
    scene, stage = queries.scene, stage_request(queries)
    options = scene.options_of(ContourOptions)
    frame = request(_close_up, stage, queries.fit) if options.close_up else request(_whole, stage)
    surface = request(surface_for, stage, frame, queries.fit, queries.draft)
    sandbox = scene.subject.origin if isinstance(scene.subject.origin, Sandbox) else None
    kept, penalty = scene.subject.selection.keep is not None, scene.penalty
    levels, other = request(levels_for, surface, frame), penalty_of_shape(options.compare_p)
    wanted: dict[str, Callable[[], Request[object]]] = {
        "objective": lambda: request(layers.objective, stage, frame, surface, penalty, queries.fit),
        "forces": lambda: request(layers.forces, stage, frame, penalty, queries.fit),
        "quadratic": lambda: request(layers.quadratic, stage, queries.fit, levels),
        "compare": lambda: request(
            layers.comparison, stage, other, queries.trace_of(other), queries.fit_under(other)
        ),
        "corners": lambda: request(layers.corners, stage, penalty, queries.fit, queries.draft),
        "eigen": lambda: request(layers.eigen_axes, stage, penalty, queries.fit_under(Ridge())),
    }
    extras: list[Request[Any]] = [
        request(_layer, stage, name, (wanted[name](),)) for name in options.layers if name in wanted
    ]
    return request(
        _picture, stage, frame, surface, levels, penalty, queries.fit, kept, sandbox, options, *extras
    )


def _layer(stage: Stage, name: str, wanted: tuple[Request[object]]) -> Request[Any]:
    """`wanted` is wrapped so that it is computed only where it applies."""
    return request(_named, name, None if stage.is_slice and name in layers.NEED_TWO_COLUMNS else wanted[0])


def _named(name: str, layer: object) -> tuple[str, object]:
    return name, layer


def _whole(stage: Stage) -> Frame:
    return stage.frame


def _close_up(stage: Stage, fit: Solution) -> Frame:
    """A frame that fits the ball. It changes by factors of two, so the axes mostly hold still."""
    size = float(np.abs(fit.weights[list(stage.pair)]).sum())
    if size == 0:
        return stage.frame
    half = 1.15 * 2.0 ** math.ceil(math.log2(size))
    return Frame((-half, half), (-half, half))


def surface_for(stage: Stage, frame: Frame, fit: Solution, draft: bool) -> Surface | Request[Surface]:
    problem = stage.problem
    if problem.loss.quadratic:
        return QuadraticSurface.around(problem, fit.weights if stage.is_slice else np.zeros(2), stage.pair)
    if stage.is_slice:
        return LogisticSurface(problem, fit.weights, stage.pair, frame.reach, draft)
    return request(_whole_logistic_surface, problem, stage.pair, frame.reach, draft, priority=Priority.SETUP)


def _whole_logistic_surface(problem: Problem, pair: tuple[int, int], reach: float, draft: bool) -> Surface:
    """A request of its own, since with two columns it serves every α."""
    return LogisticSurface(problem, np.zeros(2), pair, reach, draft)


def _picture(
    stage: Stage,
    frame: Frame,
    surface: Surface,
    levels: Floats,
    penalty: Penalty,
    fit: Solution,
    kept: bool,
    sandbox: Sandbox | None,
    options: ContourOptions,
    *extras: tuple[str, Any],
) -> ContourPicture:
    point = fit.weights[list(stage.pair)]
    ball, budget = ball_through(penalty, fit.weights, stage.pair), float(penalty.value(point))
    has_budget = not stage.is_slice and penalty.exponent != 0
    sentences = [_sentence(stage, penalty, fit, point, ball)]
    if has_budget and fit.alpha == 0 and options.slack > 1 and budget:
        budget *= options.slack
        ball = Ball("region", outline_for(penalty, budget))
        sentences = [tr("The optimum is inside the ball, so the constraint costs nothing and α is 0.")]
    shown = {name: layer for name, layer in extras if layer is not None}
    # A layer's own sentence takes the place of the usual one.
    sentences = [layer.sentence for layer in shown.values()] or sentences
    if len(shown) < len(extras):
        sentences.append(tr("A chosen layer needs a model of just two columns."))
    if stage.is_slice:
        held = tr(
            "This is a slice of the {count:,}-column model, with the other coefficients held as fitted."
        )
        sentences.append(held.format(count=stage.problem.columns))
    elif stage.optimum is None:
        sentences.append(
            tr("{cause}, so there is no unpenalised optimum.").format(cause=separation(stage.problem).cause)
        )
    return ContourPicture(
        stage,
        fit,
        frame,
        point,
        ball,
        touching=surface.contour_through(point),
        contours=surface.contours(levels),
        centre=surface.lowest if stage.is_slice else None,
        can_widen=kept,
        sentence=" ".join(sentences),
        penalty=penalty,
        budget=budget if has_budget else None,
        sandbox=sandbox if sandbox and stage.names == ("x1", "x2") and not stage.is_slice else None,
        layers=shown,
    )


def levels_for(surface: Surface, frame: Frame) -> Floats:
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
    return now.format(**words)

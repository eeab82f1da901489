"""The numbers that the contour view draws: a `Tangency` for each model, at its α."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.sandbox import Sandbox
from normviz._engine.penalties import Ridge
from normviz._engine.solution import Solution
from normviz._geometry.balls import Ball, ball_through, ball_within
from normviz._geometry.penalty_slice import PenaltySlice
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import ContourOptions
from normviz._views.contour import layers, words
from normviz._views.contour.rings import Rings, rings_for
from normviz._views.contour.stage import Frame, Stage, stage_request
from normviz._views.side_by_side import Lineup, SideBySide, in_same_units

_FAR = 40  # frames away, a ball with no end is cut off


@dataclass(frozen=True, eq=False)
class Tangency:
    """Where a contour of one model's loss touches its penalty's ball."""

    stage: Stage
    fit: Solution
    frame: Frame
    point: Floats  # the solution's two coefficients
    ball: Ball
    touching: list[Floats]
    contours: list[Floats]
    centre: Floats | None  # a slice's best point with the others held
    budget: float | None  # the ball's Ω, where its edge can be dragged
    grip: Floats | None  # a point of that edge
    layers: dict[str, Any]
    obstacles: list[str]  # why any that were chosen are missing
    sentence: str

    def constrained(self, budget: float) -> tuple[float, float]:
        """The α whose solution most nearly spends `budget`, and the slack if not all of it is needed."""
        trace, penalty = self.stage.trace, self.stage.penalty
        spent, alphas = np.maximum.accumulate(penalty.value(trace.weights)), trace.alphas
        if budget > spent[-1] and (most := float(penalty.value(self.stage.whole_optimum))):
            return float(np.interp(budget, [spent[-1], most], [alphas[-1], 0])), max(budget / most, 1.0)
        return self._crossing(spent - budget), 1.0

    def with_edge_at(self, point: Floats) -> tuple[float, float]:
        """The α and slack whose ball passes through `point`."""
        trace, penalty, weights = self.stage.trace, self.stage.penalty, point[np.argsort(self.stage.pair)]
        if penalty.proportional:
            return self.constrained(float(penalty.value(weights)))
        spent = penalty.value(trace.weights, trace.alphas)
        allowed = penalty.value(np.broadcast_to(weights, trace.weights.shape), trace.alphas)
        return self._crossing(np.maximum.accumulate(spent - allowed * (1 - 1e-12))), 1.0

    def _crossing(self, excess: Floats) -> float:
        """The α at which something that rises along the trace reaches 0, or the nearer side of a jump."""
        trace = self.stage.trace
        after = min(max(int(np.searchsorted(excess, 0)), 1), len(excess) - 1)
        if trace.jumps[after - 1]:
            return float(trace.alphas[after - (-excess[after - 1] < excess[after])])
        return float(np.interp(0, excess[after - 1 : after + 1], trace.alphas[after - 1 : after + 1]))


@dataclass(frozen=True, eq=False)
class ContourPicture(SideBySide[Tangency]):
    can_widen: bool  # the model was cut down to these two columns
    sandbox: Sandbox | None
    parts: tuple[str, ...]


def contour_request(queries: Queries) -> Request[ContourPicture]:
    subject, options = queries.scene.table, queries.scene.options_of(ContourOptions)
    models = queries.of_every_model
    stages = [stage_request(each) for each in models]
    own = [
        request(_own_frame, stage, each.fit, options.close_up)
        for stage, each in zip(stages, models, strict=True)
    ]
    panels = (
        _tangency_request(each, stages[place], request(_shared_frame, place, *own), options)
        for place, each in enumerate(models)
    )
    sandbox = subject.origin if isinstance(subject.origin, Sandbox) else None
    kept = subject.selection.keep is not None
    return request(_picture, Lineup.of(queries), kept, sandbox, options.parts, *panels)


def _tangency_request(
    queries: Queries, stage: Request[Stage], frame: Request[Frame], options: ContourOptions
) -> Request[Tangency]:
    fit = queries.fit
    # With no solution on show, these layers are about the shape of the loss at its optimum.
    near = "solution" not in options.parts and bool({"quadratic", "eigen"} & set(options.layers))
    rings = request(rings_for, stage, frame, fit, queries.draft, near)
    wanted: dict[str, Callable[[], Request[object]]] = {
        "objective": lambda: request(layers.objective, stage, frame, rings, fit),
        "gradients": lambda: request(layers.gradients, stage, frame, fit),
        "quadratic": lambda: request(layers.quadratic, stage, frame, rings, fit),
        "corners": lambda: request(layers.corners, stage, frame, fit, queries.draft),
        "eigen": lambda: request(layers.eigen_axes, stage, queries.fit_under(Ridge())),
    }
    extras: list[Request[Any]] = [request(_layer, stage, name, (wanted[name](),)) for name in options.layers]
    return request(_tangency, stage, frame, rings, fit, options.slack, *extras)


def _layer(stage: Stage, name: str, wanted: tuple[Request[object]]) -> Request[Any]:
    """`wanted` is wrapped so that it is computed only where it applies."""
    return request(_named, name, None if layers.obstacle(name, stage) else wanted[0])


def _named(name: str, layer: object) -> tuple[str, object]:
    return name, layer


def _own_frame(stage: Stage, fit: Solution, close_up: bool) -> tuple[Stage, Frame]:
    """A close-up fits the ball. It changes by factors of two, so the axes mostly hold still."""
    size = float(np.abs(fit.weights[list(stage.pair)]).sum())
    if not (close_up and size):
        return stage, stage.frame(fit)
    half = 1.15 * 2.0 ** math.ceil(math.log2(size))
    return stage, Frame((-half, half), (-half, half))


def _shared_frame(place: int, *own: tuple[Stage, Frame]) -> Frame:
    stages, frames = zip(*own, strict=True)
    return Frame.joined(frames) if in_same_units(stage.problem for stage in stages) else own[place][1]


def _tangency(
    stage: Stage, frame: Frame, rings: Rings, fit: Solution, slack: float, *extras: tuple[str, Any]
) -> Tangency:
    # Where α only scales the penalty it has no say in the ball's shape, even at 0.
    scale = 1.0 if stage.penalty.proportional else fit.alpha
    term, far = PenaltySlice(stage.penalty, scale, fit.weights, stage.pair), _FAR * frame.size
    point, spent = term.point, float(term.value(term.point))
    budget = spent / scale if scale and not stage.is_slice and stage.penalty.degree != 0 else None
    if budget and fit.alpha == 0 and slack > 1:
        budget *= slack
        ball = ball_within(term, budget, far)
        sentence = tr(
            "The optimum is inside the constraint region, so the constraint is inactive and α is 0."
        )
    else:
        ball = ball_through(term, point, far)
        sentence = words.of_tangency(stage.names, term, fit.alpha, ball, frame)
    return Tangency(
        stage,
        fit,
        frame,
        point,
        ball,
        touching=rings.contours.through(point),
        contours=rings.lines,
        centre=rings.contours.minimiser if stage.is_slice else None,
        budget=budget,
        grip=None if budget is None else _grip(ball, point, frame),
        layers={name: layer for name, layer in extras if layer is not None},
        obstacles=list(dict.fromkeys(layers.obstacle(name, stage) for name, _ in extras)),
        sentence=sentence,
    )


def _grip(ball: Ball, solution: Floats, frame: Frame) -> Floats | None:
    """A point of the ball's edge that is in sight, and far from the solution."""
    if ball.form == "point":
        return np.zeros(2)
    low, high = 0.95 * frame.corners
    points = ball.points[((low < ball.points) & (ball.points < high)).all(axis=1)]
    # It is best on an axis, and there below or above, where its label has room.
    merits = np.select([points[:, 0] == 0, points[:, 1] == 0], [1.5, 1], 0.01) * (
        1 + 0.01 * (points[:, 1] < 0)
    )
    return points[np.argmax(merits * np.hypot(*(points - solution).T))] if len(points) else None


def _picture(
    lineup: Lineup, kept: bool, sandbox: Sandbox | None, parts: tuple[str, ...], *panels: Tangency
) -> ContourPicture:
    current = panels[lineup.current]
    stage = current.stage
    # A layer's own sentence takes the place of the usual one.
    sentences = [layer.sentence for layer in current.layers.values()]
    if sentences:
        sentences = [lineup.about_current(" ".join(sentences))]
    elif len(panels) > 1:
        sentences = [
            words.in_brief(name, stage.names, each.point, each.ball, each.frame)
            for name, each in zip(lineup.names, panels, strict=True)
        ]
    if "solution" not in parts and "eigen" in current.layers:
        sentences = [tr("The eigenvectors of H are the axes of the contours.")]
    elif "solution" not in parts and "quadratic" not in current.layers:
        sentences = [tr("Each contour joins the coefficients that have the same loss.")]
    elif "region" not in parts and not sentences:
        sentences = [words.of_solution(stage.names, current.point, current.fit.alpha, current.frame)]
        if "path" in parts and stage.jumps:
            sentences.append(tr("As α grows, the solution jumps."))
    sentences = [*(sentences or [current.sentence]), *current.obstacles, words.of_stage(stage, current.frame)]
    movable = sandbox if stage.names == ("x1", "x2") and not stage.is_slice else None
    return ContourPicture(lineup, panels, " ".join(filter(None, sentences)), kept, movable, parts)

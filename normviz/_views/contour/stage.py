"""The part of one model's contour picture that stays put while α moves, and the frame around it."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.sandbox import REACH, Sandbox
from normviz._engine.path import Path, Trace
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.contours import Ellipses
from normviz._geometry.penalty_slice import PenaltySlice
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Edit
from normviz._views.jumps import continuous_parts, jump_segments
from normviz._views.kit.plot import Range
from normviz._views.scale import Scale, usual_size
from normviz._views.view import Inapplicable, with_all_columns


@dataclass(frozen=True)
class Frame:
    x: Range
    y: Range

    @classmethod
    def between(cls, low: Floats, high: Floats) -> "Frame":
        return cls((float(low[0]), float(high[0])), (float(low[1]), float(high[1])))

    @classmethod
    def around(cls, points: Floats) -> "Frame":
        """Room for `points`, for a ball of half their reach, and for some contours beyond them."""
        reach = float(np.abs(points).max()) or 1.0
        low = np.minimum(points.min(axis=0) - 0.42 * reach, -0.6 * reach)
        return cls.between(low, np.maximum(points.max(axis=0) + 0.42 * reach, 0.6 * reach))

    @classmethod
    def joined(cls, frames: Iterable["Frame"]) -> "Frame":
        corners = np.vstack([frame.corners for frame in frames])
        return cls.between(corners.min(axis=0), corners.max(axis=0))

    @property
    def corners(self) -> Floats:
        """The lower left and the upper right."""
        return np.transpose([self.x, self.y])

    def holds(self, points: Floats, margin: float = 0.0) -> bool:
        """Whether `points` are inside, by that share of its size."""
        low, high = self.corners
        return bool(((low + margin * self.size < points) & (points < high - margin * self.size)).all())

    @property
    def size(self) -> float:
        return max(self.x[1] - self.x[0], self.y[1] - self.y[0])

    @property
    def reach(self) -> float:
        """How far contours must go to fill a wide dock: a power of two, so that similar frames share them."""
        return float(2.0 ** math.ceil(math.log2(2.5 * self.size)))


@dataclass(frozen=True, eq=False)
class Stage:
    problem: Problem
    penalty: Penalty  # bound to its columns
    features: Features
    pair: tuple[int, int]
    trace: Trace
    trail: Floats
    jumps: list[Floats]
    optimum: Floats | None  # the unpenalised optimum's two coefficients, if there is one
    optimum_is_unique: bool
    whole_optimum: Floats  # all its coefficients, or zeros
    landmarks: Floats  # what the frame should hold
    scale: Scale
    whole_frame: Frame
    in_sandbox: bool

    @property
    def is_slice(self) -> bool:
        return len(self.features.names) > 2

    @property
    def names(self) -> tuple[str, str]:
        return self.features.names[self.pair[0]], self.features.names[self.pair[1]]

    def term(self, fit: Solution) -> PenaltySlice:
        return PenaltySlice(self.penalty, fit.alpha, fit.weights, self.pair)

    def frame(self, fit: Solution) -> Frame:
        """The whole trail's, unless that would leave the solution a speck."""
        low, high = self.scale.holding(fit.weights[list(self.pair)])
        if self.in_sandbox or (low, high) == (self.scale.low, self.scale.high):
            return self.whole_frame
        # Each landmark that is too far gives way to the point at the limit in its direction.
        sizes, limit = np.abs(self.landmarks).max(axis=1, keepdims=True), max(-low, high)
        near = self.landmarks[: int(np.argmax(sizes > limit)) + 1]
        shown = np.vstack(
            [near * (limit / np.maximum(sizes[: len(near)], limit)), fit.weights[list(self.pair)]]
        )
        return Frame.around(shown)


def set_stage(
    path: Path,
    trace: Trace,
    best: Unpenalised,
    features: Features,
    chosen: tuple[str, str] | None,
    kept: bool,
    sandbox: bool,
) -> Stage:
    problem = path.problem
    if problem.columns < 2:
        reason = tr("Contours need two features, and this model has one.")
        if kept:
            raise Inapplicable(reason, tr("Use all columns"), with_all_columns)
        raise Inapplicable(reason, tr("Add its square"), lambda scene: scene.with_selection(degree=2))
    pair = features.pair(chosen)
    trail = trace.weights[:, list(pair)]
    optimum = None if best.solution is None else best.solution.weights[list(pair)]
    landmarks = trail if optimum is None else np.vstack([trail, optimum])
    if problem.columns > 2 and problem.loss.quadratic:
        # The slice's centre wanders as the others move. Keep it in sight, unless it strays very far.
        some = trace.weights[:: max(1, len(trail) // 12)]
        centres = np.array([Ellipses(problem, weights, pair, 1.0).minimiser for weights in some])
        limit = 2.5 * np.abs(landmarks).max() or np.inf
        landmarks = np.vstack([landmarks, np.clip(centres, -limit, limit)])
    if np.ptp(trace.losses) <= 1e-14 * abs(trace.losses[0]):
        landmarks = 0 * landmarks  # nothing is explained, so they are rounding error
    frame = Frame.around(landmarks)
    if sandbox:
        frame = Frame((-REACH, REACH), (-REACH, REACH))
    elif optimum is not None and (steady := Frame.around(landmarks[[len(trail)]])).holds(landmarks, 0.06):
        frame = steady  # the optimum's: the same for every penalty, so the axes hold still while p is dragged
    return Stage(
        problem,
        path.penalty,
        features,
        pair,
        trace,
        continuous_parts(trail, trace.jumps),
        jump_segments(trail, trace.jumps),
        optimum,
        best.unique,
        np.zeros(problem.columns) if best.solution is None else best.solution.weights,
        landmarks,
        Scale.of(landmarks, 2 * usual_size_of(path, pair)),
        frame,
        sandbox,
    )


def usual_size_of(path: Path, columns: Iterable[int]) -> float:
    """In the units of the narrowest of these columns, which has the largest coefficient for its effect."""
    deviations = path.problem.widened(path.problem.deviations)
    own = [deviations[column] for column in columns if deviations[column]]
    return usual_size(path, deviations / min(own, default=1.0))


def stage_request(queries: Queries) -> Request[Stage]:
    subject = queries.scene.table
    return request(
        set_stage,
        queries.path,
        queries.trace,
        queries.unpenalised,
        queries.features,
        subject.pair,
        subject.selection.keep is not None,
        isinstance(subject.origin, Sandbox),
        priority=Priority.SETUP,
    )


def keeping(pair: tuple[str, str]) -> Edit:
    return lambda scene: scene.with_subject(pair=pair).with_selection(keep=pair)

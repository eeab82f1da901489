"""The part of the contour picture that stays put while α moves."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.sandbox import REACH, Sandbox
from normviz._engine.path import Trace
from normviz._engine.problem import Problem
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.slices import QuadraticSurface
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Edit
from normviz._views.jumps import continuous_parts, jump_segments
from normviz._views.kit.plot import Range
from normviz._views.view import Inapplicable, with_all_columns


@dataclass(frozen=True)
class Frame:
    x: Range
    y: Range

    @classmethod
    def around(cls, points: Floats) -> "Frame":
        """Room for `points`, for a ball of half their reach, and for some contours beyond them."""
        reach = float(np.abs(points).max()) or 1.0
        low = np.minimum(points.min(axis=0) - 0.42 * reach, -0.6 * reach)
        high = np.maximum(points.max(axis=0) + 0.42 * reach, 0.6 * reach)
        return cls((float(low[0]), float(high[0])), (float(low[1]), float(high[1])))

    def holds(self, points: Floats) -> bool:
        """Whether `points` are inside, with a little room to spare."""
        low, high = np.transpose([self.x, self.y])
        return bool(((low + 0.06 * self.size < points) & (points < high - 0.06 * self.size)).all())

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
    features: Features
    pair: tuple[int, int]
    frame: Frame
    trail: Floats
    jumps: list[Floats]
    optimum: Floats | None  # the unpenalised optimum's two coefficients, if there is one
    optimum_is_unique: bool
    whole_optimum: Floats  # all its coefficients, or zeros
    trace: Trace
    disc_radius: float

    @property
    def is_slice(self) -> bool:
        return len(self.features.names) > 2

    @property
    def names(self) -> tuple[str, str]:
        return self.features.names[self.pair[0]], self.features.names[self.pair[1]]


def set_stage(
    problem: Problem,
    trace: Trace,
    best: Unpenalised,
    features: Features,
    chosen: tuple[str, str] | None,
    kept: bool,
    sandbox: bool,
) -> Stage:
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
        centres = np.array([QuadraticSurface.around(problem, weights, pair).lowest for weights in some])
        limit = 2.5 * np.abs(landmarks).max() or np.inf
        landmarks = np.vstack([landmarks, np.clip(centres, -limit, limit)])
    frame = Frame.around(landmarks)
    if sandbox:
        frame = Frame((-REACH, REACH), (-REACH, REACH))
    elif optimum is not None and (steady := Frame.around(optimum[None])).holds(landmarks):
        frame = steady  # the same for every penalty, so the axes hold still while p is dragged
    return Stage(
        problem,
        features,
        pair,
        frame,
        continuous_parts(trail, trace.jumps),
        jump_segments(trail, trace.jumps),
        optimum,
        best.unique,
        np.zeros(problem.columns) if best.solution is None else best.solution.weights,
        trace,
        3.0 if sandbox else float(np.linalg.norm(landmarks, axis=1).max()) or 1.0,
    )


def stage_request(queries: Queries) -> Request[Stage]:
    scene = queries.scene
    facts = (
        scene.subject.pair,
        scene.subject.selection.keep is not None,
        isinstance(scene.subject.origin, Sandbox),
    )
    return request(
        set_stage,
        queries.problem,
        queries.trace,
        queries.unpenalised,
        queries.features,
        *facts,
        priority=Priority.SETUP,
    )


def keeping(pair: tuple[str, str]) -> Edit:
    return lambda scene: scene.with_subject(pair=pair).with_selection(keep=pair)

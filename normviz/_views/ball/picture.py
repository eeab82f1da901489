"""The numbers that the ball view draws. It needs no data, so each penalty is bound to made-up columns."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._geometry.balls import along_rays, ball_through, ball_within, norms
from normviz._geometry.penalty_slice import PILOT, SHAPE_ALPHA, PenaltySlice
from normviz._geometry.solids import normals, rotation, unit_mesh
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import BallOptions
from normviz._views.ball.ellipsoid import Ellipsoid, ellipsoid
from normviz._views.p_dial import penalty_of_shape
from normviz._views.side_by_side import Lineup, SideBySide

ROW = (0, 0.5, 1, 2, 4, math.inf)
AXIS_LENGTH = 1.62  # in space
_FAR = 200.0
_LIGHT = np.array([-0.45, 0.6, 0.66])
_NO_POINTS, _NO_FACES = np.empty((0, 2)), np.empty((0, 3, 3))


@dataclass(frozen=True, eq=False)
class Solid:
    mesh: Floats
    normals: Floats
    spikes: Floats  # the ends of any that are thinner than a pixel


@dataclass(frozen=True, eq=False)
class Shape:
    """One ball as it is seen: an outline, or lit faces and spikes."""

    term: PenaltySlice
    outline: Floats
    others: list[Floats]  # balls of other sizes, where they add something
    mesh: Floats
    faces: Floats
    light: Floats
    spikes: Floats

    @property
    def p(self) -> float | None:
        """If it is an Lp ball."""
        return None if self.term.penalty.factors else self.term.penalty.exponent

    @property
    def grouped(self) -> bool:
        return self.p is None and self.term.penalty.proportional and not self.term.is_sum

    def told(self, point: Floats, name: str) -> str:
        """Its size, as a label."""
        size = number(self.size_of(point))
        if self.p is None:
            return tr("size {size}").format(size=size)
        order = {0: "₀", 1: "₁", 2: "₂", math.inf: "∞"}.get(self.p, "ₚ")
        return f"‖{name}‖{order} = {size}"

    def size_of(self, point: Floats) -> float:
        """Its norm or, if there is none, its cost against that of the unit ball."""
        if self.p:
            return float(norms(point, self.p))
        return float(self.term.value(point) / self.term.value(self.term.point))


@dataclass(frozen=True, eq=False)
class BallPicture(SideBySide[Shape]):
    """The panels are the models' or, with `options.row`, those of `ROW`."""

    options: BallOptions
    axes: Floats  # the ends of the unit vectors, as they are seen
    distance: float | None  # from A to B, under the ball's norm
    manhattan: float
    squares: float
    midpoint: float | None  # the norm of the point halfway between two corners
    around_a: Floats
    contour: Ellipsoid | None

    @property
    def may_have_contour(self) -> bool:
        return _is_octahedron(self.options, self.panels)


def _is_octahedron(options: BallOptions, shapes: Sequence[Shape]) -> bool:
    return options.solid and len(shapes) == 1 and shapes[0].p == 1


def ball_request(queries: Queries) -> Request[BallPicture]:
    options, models = queries.scene.options_of(BallOptions), queries.scene.models
    penalties = [penalty_of_shape(p) for p in ROW] if options.row else [model.penalty for model in models]
    shapes = []
    for place, penalty in enumerate(penalties):
        term = request(PenaltySlice.without_data, penalty, 3 if options.solid else 2)
        # A row begins with the limit as p falls to 0, which ends at ±1. L0's own ball has no end.
        limit = options.row and ROW[place] == 0
        if options.solid:
            solid = request(_solid, term, 9 if options.row else 15, 1.0 if limit else AXIS_LENGTH)
            shapes.append(request(_turned, term, solid, options.turn, options.tilt))
        else:
            measures = len(models) > 1 and not options.row and options.part != "ball"
            shapes.append(request(_flat, term, options.point if measures else None, 1.0 if limit else _FAR))
    return request(_picture, Lineup.of(queries), options, *shapes)


def _flat(term: PenaltySlice, point: tuple[float, float] | None, far: float) -> Shape:
    budget = float(term.value(term.point))
    if point is not None:
        others = [ball_through(term, np.array(point), _FAR)]
    else:
        others = [
            ball_within(term, share * budget, _FAR) for share in (0.5, 1.25) if not term.penalty.proportional
        ]
    outline = ball_within(term, budget, far).outline
    return Shape(
        term,
        outline,
        [each.outline for each in others],
        _NO_FACES,
        _NO_FACES[..., :2],
        np.empty(0),
        _NO_POINTS,
    )


def _solid(term: PenaltySlice, fineness: int, far: float) -> Solid:
    mesh, directions = unit_mesh(term, fineness, far), np.vstack([np.eye(3), -np.eye(3)])
    tips = along_rays(term, directions, float(term.value(term.point)), far)
    return Solid(mesh, normals(mesh), tips[:0] if term.penalty.convex else tips)


def _turned(term: PenaltySlice, solid: Solid, turn: float, tilt: float) -> Shape:
    to_view = rotation(turn, tilt)
    facing = solid.normals @ to_view
    front = facing[:, 2] > 0
    seen, light = solid.mesh[front] @ to_view, np.clip(0.25 + 0.75 * facing[front] @ _LIGHT, 0, 1)
    # No face of a convex ball hides another, and faces of one shade are quicker to paint together.
    order = np.argsort(light if term.penalty.convex else seen[..., 2].mean(axis=1))
    spikes = (solid.spikes @ to_view)[:, :2]
    return Shape(term, _NO_POINTS, [], solid.mesh, seen[order, :, :2], light[order], spikes)


def _picture(lineup: Lineup, options: BallOptions, *shapes: Shape) -> BallPicture:
    shape, gap = shapes[lineup.current], np.subtract(options.b, options.a)
    distance = midpoint = None
    around, manhattan = _NO_POINTS, float(np.abs(gap).sum())
    if shape.p is not None and len(shapes) == 1 and not options.solid:
        distance, midpoint = shape.size_of(gap), shape.size_of(np.full(2, 0.5))
        around = options.a + distance * shape.outline if shape.p else around
    axes = rotation(options.turn, options.tilt) if options.solid else np.eye(2, 3)
    contour = ellipsoid(axes) if options.contour and _is_octahedron(options, shapes) else None
    if contour is not None:
        sentence = tr("A contour of the loss touches the L1 ball on an edge, where w₁ is exactly zero.")
    elif options.row and not options.solid:
        sentence = tr(
            "As p rises the ball swells from the axes, through a star, a diamond and a disc, to a square."
        )
    elif options.row:
        sentence = tr(
            "As p rises the ball swells from the axes, through a star, an octahedron and a sphere, to a cube."
        )
    elif shape.p is None:
        sentence = _of_another_shape(shape.term)
    elif len(shapes) > 1 and options.solid:
        sentence = tr(
            "Each ball holds the points that cost no more than a single weight of 1. Drag to turn them."
        )
    elif len(shapes) > 1:
        sentence = tr("The same point x has a different size in each.")
    elif shape.p == 0:
        sentence = tr("L0 counts the non-zeros, so its unit ball is just the axes. It is not a norm.")
    elif options.solid:
        sentence = tr("The points with ‖x‖ₚ ≤ 1 for p = {p}. Drag to turn the ball.")
    elif options.part == "ball" and shape.p >= 1:
        sentence = tr("At p = {p} the ball is convex.")
    elif options.part == "distance" and shape.p >= 1:
        sentence = tr("Two ways to measure the distance from A to B.")
    elif shape.p < 1 and gap.all() and options.part != "ball":
        sentence = tr(
            "At p = {p} the ball is not convex, and the triangle inequality fails: "
            "A to B is {distance} directly, but only {detour} by way of C."
        )
    elif shape.p < 1:
        sentence = tr("At p = {p} the ball is not convex.")
    else:
        sentence = tr("At p = {p} the ball is convex, and the Lp distance from A to B is {distance}.")
    sentence = sentence.format(
        p=number(shape.p or 0), distance=number(distance or 0), detour=number(manhattan)
    )
    measures = distance, manhattan, float(gap @ gap), midpoint
    return BallPicture(lineup, shapes, sentence, options, axes, *measures, around, contour)


def _of_another_shape(term: PenaltySlice) -> str:
    penalty, dimensions = term.penalty, len(term.point)
    if not penalty.proportional:
        sentence = tr(
            "{name} at α = {alpha}. A small ball is the lasso’s diamond and a larger one a star, "
            "until its arms run on for ever."
        )
        if penalty.convex or not penalty.sparse:
            sentence = tr("{name} at α = {alpha}. The ball’s shape changes with α and with its size.")
    elif not term.is_sum and dimensions == 3:
        sentence = tr(
            "w₁ and w₂ are one group, and w₃ another. The ball is round within a group and has corners "
            "between groups, so whole groups reach zero together."
        )
    elif not term.is_sum:
        sentence = tr(
            "w₁ and w₂ are one group, so the ball is round. In 3-D, see its corners between groups."
        )
    elif penalty.factors:
        sentence = tr(
            "{name} stretches its ball along the weights that a first fit found large: here ({values})."
        )
    elif penalty.sparse and term.value(np.full(dimensions, 1 / dimensions)) < 0.999 * term.value(term.point):
        sentence = tr("{name} has the lasso’s corners and ridge’s bulging sides. It is no Lp ball.")
    else:
        sentence = tr("The points that cost as much as a single weight of 1.")
    values = ", ".join(map(number, PILOT[:dimensions]))
    return sentence.format(name=penalty.name, alpha=number(SHAPE_ALPHA), values=values)

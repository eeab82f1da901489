"""The unit ball, in the plane and in space, and the distance that it measures."""

import math
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.penalties import ElasticNet, Penalty
from normviz._geometry.balls import norms, outline_for, unit_outline
from normviz._geometry.solids import normals, rotation, unit_mesh
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import BallOptions
from normviz._views.kit.areas import Facets
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import Theme, faded
from normviz._views.p_dial import penalty_of_shape
from normviz._views.view import View

ROW = (0, 0.5, 1, 2, 4, math.inf)
_LIGHT = np.array([-0.45, 0.6, 0.66])


@dataclass(frozen=True, eq=False)
class Shape:
    """One ball as it is seen: an outline or lit faces, or else, for L0, only its axes."""

    p: float | None
    outline: Floats
    faces: Floats
    light: Floats


@dataclass(frozen=True, eq=False)
class BallPicture:
    options: BallOptions
    shapes: list[Shape]
    current: float | None
    axes: Floats  # the ends of the unit vectors, as they are seen
    distance: float | None  # from A to B, under the ball's norm
    manhattan: float
    squares: float
    midpoint: float | None  # the norm of the point halfway between two corners
    around_a: Floats
    sentence: str


def _request(queries: Queries) -> Request[BallPicture]:
    options, penalty = queries.scene.options_of(BallOptions), queries.scene.penalty
    penalties = [penalty_of_shape(p) for p in ROW] if options.row else [penalty]
    shapes = (
        request(_shape, each, request(_mesh, each, options.row) if options.solid else None, options)
        for each in penalties
    )
    return request(_picture, penalty, options, *shapes)


def _mesh(penalty: Penalty, small: bool) -> Floats:
    return np.empty((0, 3, 3)) if penalty.exponent == 0 else unit_mesh(penalty, 9 if small else 15)


def _shape(penalty: Penalty, mesh: Floats | None, options: BallOptions) -> Shape:
    if mesh is None or not len(mesh):
        flat = mesh is None and penalty.exponent != 0
        outline = outline_for(penalty, float(penalty.value(np.ones(1)))) if flat else np.empty((0, 2))
        return Shape(penalty.exponent, outline, np.empty((0, 3, 2)), np.empty(0))
    seen = mesh @ rotation(options.turn, options.tilt)
    facing = normals(seen)
    front = facing[:, 2] > 0
    seen, light = seen[front], np.clip(0.25 + 0.75 * facing[front] @ _LIGHT, 0, 1)
    # No face of a convex ball hides another, and faces of one shade are quicker to paint together.
    order = np.argsort(light if penalty.convex else seen[..., 2].mean(axis=1))
    return Shape(penalty.exponent, np.empty((0, 2)), seen[order, :, :2], light[order])


def _picture(penalty: Penalty, options: BallOptions, *shapes: Shape) -> BallPicture:
    p, gap = penalty.exponent, np.subtract(options.b, options.a)
    distance = midpoint = None
    around = np.empty((0, 2))
    if p == 0:
        distance, midpoint = float(np.count_nonzero(gap)), 2.0
    elif p is not None:
        distance, midpoint = float(norms(gap, p)), float(norms(np.full(2, 0.5), p))
        around = options.a + distance * unit_outline(p)
    manhattan = float(np.abs(gap).sum())
    if options.row:
        sentence = tr(
            "As p rises the ball swells from the axes, through a star, a diamond and a sphere, to a cube."
        )
    elif p is None and isinstance(penalty, ElasticNet):
        sentence = tr(
            "The elastic net’s ball has the lasso’s corners and ridge’s bulging sides. It is no Lp ball."
        )
    elif p is None:
        sentence = tr("The points that cost as much as a single weight of 1.")
    elif p == 0:
        sentence = tr("L0 counts the non-zeros, so its unit ball is just the axes. It is not a norm.")
    elif options.solid:
        sentence = tr("The points with ‖x‖ₚ = 1 for p = {p}. Drag to turn the ball.")
    elif p < 1 and gap.all():
        sentence = tr(
            "At p = {p} the ball is not convex, and the triangle inequality fails: "
            "A to B is {distance} directly, but only {detour} by way of C."
        )
    elif p < 1:
        sentence = tr("At p = {p} the ball is not convex.")
    else:
        sentence = tr(
            "At p = {p} the ball is convex. A to B is {distance} directly, and {detour} by way of C."
        )
    sentence = sentence.format(p=number(p or 0), distance=number(distance or 0), detour=number(manhattan))
    axes = rotation(options.turn, options.tilt) if options.solid else np.eye(2, 3)
    return BallPicture(
        options, list(shapes), p, axes, distance, manhattan, float(gap @ gap), midpoint, around, sentence
    )


class _Stand:
    """A plot that shows one ball."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.far_axes = Lines(plot, theme.muted, 1)
        self.outline = Lines(plot, theme.penalty, 2.5, fill=faded(theme.penalty, 0.14))
        self.spikes = Lines(plot, theme.penalty, 2)  # at small p they are thinner than a pixel
        self.facets = Facets(plot, theme.penalty)
        self.near_axes = Lines(plot, theme.muted, 1)
        self.bare_axes = Lines(plot, theme.penalty, 3)
        self.labels = Labels(plot, 12, backed=False)

    def draw(self, shape: Shape, picture: BallPicture) -> None:
        solid = picture.options.solid
        reach, ends = 1.8 if solid else 1.35, np.vstack([picture.axes, -picture.axes])
        self.plot.frame((-reach, reach), (-reach, reach))
        self.outline.set([shape.outline])
        self.spikes.set([[0, 0], end[:2]] for end in ends if solid and 0 < (shape.p or 0) < 1)
        self.facets.set(shape.faces, shape.light)
        self.far_axes.set([[0, 0], 0.9 * reach * end[:2]] for end in ends)
        self.near_axes.set([end[:2], 0.9 * reach * end[:2]] for end in ends if end[2] > 0)
        self.bare_axes.set([[0, 0], 0.9 * reach * end[:2]] for end in ends if shape.p == 0)
        names = () if picture.options.row else ("x₁", "x₂", "x₃")
        colour = self.plot.theme.ink if solid else self.plot.theme.muted
        self.labels.set(
            Label.at(name, (0.9 * reach + 0.1) * end, colour=colour, sides="on")
            for name, end in zip(names, picture.axes, strict=False)
            if end[2] >= 0 or np.hypot(*end[:2]) > 0.75
        )


class BallView(View[BallPicture]):
    id = "ball"
    request = staticmethod(_request)
    needs_data = False

    @staticmethod
    def title() -> str:
        return tr("Unit ball")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.stands = [_Stand(self.figure.add_plot(square=True, axes=False)) for _ in ROW]
        first = self.stands[0].plot
        self.chord = Lines(first, theme.ink, 1.4, dash="dashed")
        self.chord_points = Markers(first, theme.ink, 7)
        self.chord_label = Labels(first, 12)
        for stand in self.stands:
            stand.plot.swept.connect(self._turn)

        self.plane = plane = self.figure.add_plot(square=True)
        plane.frame((-1.5, 4.5), (-1.5, 4))
        Rules(plane, theme.faint).set(x=[0], y=[0])
        self.around = Lines(plane, theme.penalty, 1.6, fill=faded(theme.penalty, 0.08))
        self.manhattan = Lines(plane, theme.second, 2.5, dash="dashed")
        self.euclidean = Lines(plane, theme.loss, 2.5)
        self.ends = Handles(plane, theme.ink)
        self.names = Labels(plane, avoid=[self.manhattan, self.euclidean])
        self.ends.moved.connect(
            lambda end, point: self.set_options(BallOptions, **{"ab"[end]: tuple(point.round(1).tolist())})
        )

        self.controls.choice(
            "", [(False, tr("2-D")), (True, tr("3-D"))], option(BallOptions, "solid")
        ).setAccessibleName(tr("Dimensions"))
        self.controls.toggle(tr("Several p"), option(BallOptions, "row"))
        self.turn_dial = self.controls.number(tr("Turn"), option(BallOptions, "turn"))
        self.tilt_dial = self.controls.number(tr("Tilt"), option(BallOptions, "tilt"))

    def draw(self, picture: BallPicture) -> None:
        options, figure = picture.options, self.figure
        for dial in (self.turn_dial, self.tilt_dial):
            self.controls.offer(dial, options.solid)
        for stand, shape in zip(self.stands, picture.shapes, strict=False):
            stand.draw(shape, picture)
            stand.plot.mouse_shape = (
                Qt.CursorShape.OpenHandCursor if options.solid else Qt.CursorShape.ArrowCursor
            )
            stand.plot.set_heading("" if shape.p is None else f"p = {number(shape.p)}")
        measuring = not options.solid and not options.row
        for layer in (self.chord, self.chord_points, self.chord_label):
            layer.setVisible(measuring and picture.midpoint is not None)
        figure.sentence.set(picture.sentence)
        figure.key.set(self._draw_distances(picture) if measuring else [])
        plots = [stand.plot for stand in self.stands[: len(picture.shapes)]]
        if options.row:
            room = figure.room()
            across = max((2, 3, 6), key=lambda count: min(room.width() / count, room.height() * count / 6))
            figure.tile(plots, across)
        else:
            figure.line_up([*plots, self.plane] if measuring else plots)

    def _draw_distances(self, picture: BallPicture) -> list[tuple[Layer, str]]:
        a, b = np.array([picture.options.a, picture.options.b])
        corner = np.array([b[0], a[1]])
        self.chord.set([[(1, 0), (0, 1)]])
        self.chord_points.set([(1, 0), (0.5, 0.5), (0, 1)])
        text = tr("size {size}").format(size=number(picture.midpoint or 0))
        self.chord_label.set([Label(text, 0.5, 0.5, sides="ne" if (picture.midpoint or 0) >= 1 else "sw")])
        self.around.set([picture.around_a])
        self.manhattan.set([[a, corner, b]])
        self.euclidean.set([[a, b]])
        self.ends.set([a, b])
        self.names.set(
            Label.at(name, at, bold=True, gap=gap)
            for name, at, gap in (("A", a, 13), ("B", b, 13), ("C", corner, 5))
        )
        across, up = (number(each) for each in np.abs(b - a))
        manhattan = tr("Manhattan: {across} + {up} = {sum}").format(
            across=across, up=up, sum=number(picture.manhattan)
        )
        euclidean = tr("Euclidean: √({across}² + {up}²) = √{sum} = {root}").format(
            across=across, up=up, sum=number(picture.squares), root=number(picture.squares**0.5)
        )
        key: list[tuple[Layer, str]] = [(self.manhattan, manhattan), (self.euclidean, euclidean)]
        if picture.distance is not None:
            key.insert(0, (self.chord, tr("chord, with its midpoint")))
            key.append(
                (self.around, tr("Lp distance from A: {distance}").format(distance=number(picture.distance)))
            )
        return key

    def _turn(self, before: Floats, after: Floats) -> None:
        right, up = 50 * (after - before)

        def turned(scene: Scene) -> Scene:
            now = scene.options_of(BallOptions)
            angles = {"turn": float(now.turn - right) % 360, "tilt": float(np.clip(now.tilt - up, -90, 90))}
            return scene.with_options(BallOptions, **angles) if now.solid else scene

        self.edited.emit(turned)

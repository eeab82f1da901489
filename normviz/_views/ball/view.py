"""Draws the ball picture."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.scene import Scene
from normviz._model.view_options import BallOptions
from normviz._views.ball.cone import ConeMarks
from normviz._views.ball.distances import Distances
from normviz._views.ball.ellipsoid import SOLUTION, Ellipsoid
from normviz._views.ball.picture import AXIS_LENGTH, ROW, BallPicture, Shape, ball_request
from normviz._views.kit.areas import Facets
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import Theme, faded
from normviz._views.overlay import rows_by_model
from normviz._views.side_by_side import curve_rows, in_model
from normviz._views.view import View

_FLAT_AXIS_LENGTH = 1.22
_AXIS_NAMES = "x₁", "x₂", "x₃"
_WEIGHT_NAMES = "w₁", "w₂", "w₃"  # beside a loss, or in groups


class _Panel:
    """A plot that shows one ball."""

    def __init__(self, plot: Plot, colour: str) -> None:
        self.plot, theme = plot, plot.theme
        plot.set_axis("bottom", _AXIS_NAMES[0], visible=False)
        plot.set_axis("left", _AXIS_NAMES[1], visible=False)
        self.far_axes = Lines(plot, theme.muted, 1)
        self.others = Lines(plot, faded(colour, 0.6), 1)
        self.outline = Lines(plot, colour, 2.5, fill=faded(colour, 0.14)).named(tr("unit ball"))
        self.spikes = Lines(plot, colour, 2.5)
        self.facets = Facets(plot, colour)
        self.near_axes = Lines(plot, theme.muted, 1)
        for layer in (self.far_axes, self.spikes, self.near_axes):
            layer.decorative = True  # in space, a place on the screen is no one point
        self.cone = ConeMarks(plot)
        self.dot = Markers(plot, theme.ink, 8).named("x")
        self.handle = Handles(plot, theme.ink)
        self.names = Labels(plot, backed=False)
        self.ticks = Labels(plot, 12, backed=False)
        self.size = Labels(plot, 14, avoid=[self.outline, self.others, self.far_axes])

    def draw(self, shape: Shape, picture: BallPicture) -> None:
        options, theme = picture.options, self.plot.theme
        measures = len(picture.panels) > 1 and not (options.solid or options.row)
        length = AXIS_LENGTH if options.solid else 1.55 if shape.others else _FLAT_AXIS_LENGTH
        ends = np.vstack([picture.axes, -picture.axes])
        edge = length / (0.9 if options.solid or options.row else 0.85)  # with room for the axes’ names
        shift = np.zeros(2) if picture.contour is None else 0.3 * picture.contour.optimum
        edge *= 1 if picture.contour is None else 0.86
        self.plot.frame((shift[0] - edge, shift[0] + edge), (shift[1] - edge, shift[1] + edge))
        self.plot.sweeps = options.solid
        self.plot.mouse_shape = Qt.CursorShape.OpenHandCursor if options.solid else Qt.CursorShape.ArrowCursor
        self.outline.set([shape.outline])
        self.others.named(tr("ball through x") if measures else tr("another budget")).set(shape.others)
        self.spikes.set([[0, 0], end] for end in shape.spikes)
        self.facets.set(shape.faces, shape.light)
        self.cone.draw(shape, picture.axes)
        # The far half of the first axis would show through a touching contour.
        self.far_axes.set(
            [[0, 0], length * end[:2]] for end in (ends if picture.contour is None else np.delete(ends, 3, 0))
        )
        # Where each axis leaves the solid.
        reach = (
            np.tile(np.abs(shape.mesh).max(axis=(0, 1), initial=0.0), 2) if len(shape.mesh) else [length] * 6
        )
        self.near_axes.set(
            np.outer([at, length], end[:2]) for at, end in zip(reach, ends, strict=False) if end[2] > 0
        )
        weights = picture.contour is not None or any(each.grouped for each in picture.panels)
        names = () if options.row else _WEIGHT_NAMES if weights else _AXIS_NAMES
        self.names.set(
            Label.at(
                name,
                (length + 0.1 if options.solid else 1.09 * length) * end,
                colour=theme.ink if options.solid else theme.muted,
                sides="on",
            )
            for name, end in zip(names, picture.axes, strict=False)
            if end[2] >= 0 or np.hypot(*end[:2]) > 0.75
        )
        ticks = Label("1", 1, 0, theme.muted, "se", gap=4), Label("1", 0, 1, theme.muted, "nw", gap=4)
        self.ticks.set(() if options.solid else ticks)
        points = np.array([options.point][:measures])
        self.dot.set(points)
        self.handle.set(points)
        self.size.set(Label.at(shape.told(at, "x"), at, bold=True, gap=13) for at in points)


class _Contour:
    """Draws the contour that touches the L1 ball in space."""

    def __init__(self, plot: Plot) -> None:
        self._theme = theme = plot.theme
        self.outline = Lines(plot, theme.loss, 2.5, fill=faded(theme.loss, 0.14))
        self.rings = Lines(plot, faded(theme.loss, 0.45), 1)
        self.edge = Lines(plot, theme.ink, 3)
        self.optimum = Markers(plot, theme.unpenalised, 11, shape="cross")
        self.solution = Markers(plot, theme.solution, 12)
        self.labels = Labels(plot, 14, backed=False)
        for layer in (self.outline, self.rings, self.edge, self.optimum, self.solution):
            layer.decorative = True

    def draw(self, shown: Ellipsoid | None) -> list[tuple[Layer, str]]:
        """Returns the entries for the key."""
        for layer in (self.outline, self.rings, self.edge, self.optimum, self.solution, self.labels):
            layer.setVisible(shown is not None)
        if shown is None:
            return []
        self.outline.set([shown.outline])
        self.rings.set(shown.rings)
        self.edge.set([shown.edge])
        self.optimum.set(shown.optimum)
        self.solution.set(shown.solution)
        self.labels.set(
            [
                Label.at("w*", shown.optimum, colour=self._theme.unpenalised, sides="ne", bold=True, gap=9),
                Label.at(tr("solution"), shown.solution, sides="w", bold=True, gap=18),
            ]
        )
        return [
            (self.outline, tr("contour of the loss")),
            (self.edge, tr("edge on which w₁ = 0")),
            (self.solution, tr("solution ({values})").format(values=", ".join(map(number, SOLUTION)))),
        ]


def _headings(picture: BallPicture) -> list[str]:
    if picture.options.row:
        return [f"p = {number(p)}" if p else "p → 0" for p in ROW]
    if len(picture.lineup.names) > 1:
        return list(picture.lineup.names)
    return [
        shape.term.penalty.name if shape.p is None else f"p = {number(shape.p)}" for shape in picture.panels
    ]


class BallView(View[BallPicture]):
    id = "ball"
    request = staticmethod(ball_request)
    needs_data = False

    @staticmethod
    def title() -> str:
        return tr("Unit ball")

    @staticmethod
    def as_rows(picture: BallPicture) -> Iterable[Iterable[object]]:
        """An outline's points, or each face's corners."""
        options, shapes, names = picture.options, picture.panels, _headings(picture)
        if options.solid:
            corners = [
                [[face, *at] for face, points in enumerate(each.mesh.tolist(), 1) for at in points]
                for each in shapes
            ]
            return rows_by_model(["face", "x1", "x2", "x3"], names, corners)
        curves = [{"ball": [each.outline], "other ball": each.others} for each in shapes]
        if picture.distance is not None:
            curves[0] |= {
                "A": [np.array(options.a)],
                "B": [np.array(options.b)],
                "around A": [picture.around_a],
            }
        return rows_by_model(["curve", "piece", "x1", "x2"], names, [*map(curve_rows, curves)])

    @staticmethod
    def named_values(picture: BallPicture) -> Mapping[str, float]:
        point, values = np.array(picture.options.point), {}
        if picture.distance is not None and picture.midpoint is not None:
            values = {"distance": picture.distance, "midpoint": picture.midpoint}
        if not (picture.options.solid or picture.options.row):
            values |= {f"norm[{at}]": shape.size_of(point) for at, shape in enumerate(picture.panels, 1)}
        return values | {"manhattan": picture.manhattan, "euclidean": picture.squares**0.5}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        plots = self.figure.add_panels(square=True, axes=False)
        self.panels = [_Panel(plot, theme.model(place)) for place, plot in enumerate(plots)]
        self.row = [_Panel(self.figure.add_plot(square=True, axes=False), theme.penalty) for _ in ROW]
        self.figure.share_axes([panel.plot for panel in self.row])
        self.chord = Lines(plots[0], theme.ink, 1.4, dash="dashed")
        self.chord_points = Markers(plots[0], theme.ink, 7).named(tr("chord, with its midpoint M"))
        self.chord_label = Labels(plots[0], 14)
        self.contour = _Contour(plots[0])
        for panel in (*self.panels, *self.row):
            panel.plot.swept.connect(self._turn)
        for place, panel in enumerate(self.panels):
            panel.plot.clicked.connect(lambda _, place=place: self.edited.emit(in_model(place)))
            panel.handle.moved.connect(partial(self._move_point, place))

        self.distances = Distances(self.figure.add_plot(square=True))
        self.distances.ends.moved.connect(
            lambda end, point: self.set_options(BallOptions, **{"ab"[end]: tuple(point.round(1).tolist())})
        )

        self.controls.choice(
            "", [(False, tr("2-D")), (True, tr("3-D"))], option(BallOptions, "solid")
        ).setAccessibleName(tr("Dimensions"))
        self.controls.toggle(tr("Several p"), option(BallOptions, "row"))
        parts = ("both", tr("ball and distance")), ("ball", tr("the ball")), ("distance", tr("the distance"))
        self.part_box = self.controls.choice(tr("Show"), parts, option(BallOptions, "part"))
        self.contour_box = self.controls.toggle(tr("A touching contour"), option(BallOptions, "contour"))
        self.turn_dial = self.controls.number(tr("Turn"), option(BallOptions, "turn"))
        self.tilt_dial = self.controls.number(tr("Tilt"), option(BallOptions, "tilt"))

    def draw(self, picture: BallPicture) -> None:
        options, figure, headings = picture.options, self.figure, _headings(picture)
        for dial in (self.turn_dial, self.tilt_dial):
            self.controls.offer(dial, options.solid)
        panels = (self.row if options.row else self.panels)[: len(picture.panels)]
        for panel, shape in zip(panels, picture.panels, strict=True):
            panel.draw(shape, picture)
        plots, measuring = [panel.plot for panel in panels], picture.distance is not None
        self.controls.offer(self.part_box, measuring)
        self.controls.offer(self.contour_box, picture.may_have_contour)
        figure.sentence.set(picture.sentence)
        key = self._draw_chord(picture) + self.contour.draw(picture.contour)
        if measuring and options.part != "ball":
            key += self.distances.draw(picture)
        if picture.panels[0].others:
            key = [(panels[0].outline, tr("unit ball")), (panels[0].others, panels[0].others.name), *key]
        figure.key.set(key)
        if len(plots) > 1 and not options.row:
            figure.show_panels(plots, headings, picture.lineup.current)
            return
        for plot, heading in zip(plots, headings, strict=True):
            plot.set_heading(heading if picture.contour is None else "")
        if options.row:
            room = figure.room()
            across = max((2, 3, 6), key=lambda count: min(room.width() / count, room.height() * count / 6))
            figure.tile(plots, across)
        else:
            plane = [self.distances.plot] * measuring
            figure.line_up({"ball": plots, "distance": plane or plots}.get(options.part, plots + plane))

    def _draw_chord(self, picture: BallPicture) -> list[tuple[Layer, str]]:
        shown = picture.midpoint is not None and picture.options.part != "distance"
        for layer in (self.chord, self.chord_points, self.chord_label):
            layer.setVisible(shown)
        if not shown:
            return []
        middle = np.full(2, 0.5)
        self.chord.set([[(1, 0), (0, 1)]])
        self.chord_points.set(np.vstack([(1, 0), middle, (0, 1)]))
        side = "ne" if (picture.midpoint or 0) >= 1 else "sw"
        self.chord_label.set([Label.at(picture.current.told(middle, "M"), middle, sides=side, bold=True)])
        return [(self.chord, self.chord_points.name)]

    def _turn(self, before: Floats, after: Floats) -> None:
        right, up = 50 * (after - before)

        def turned(scene: Scene) -> Scene:
            now = scene.options_of(BallOptions)
            angles = {"turn": float(now.turn - right) % 360, "tilt": float(np.clip(now.tilt - up, -90, 90))}
            return scene.with_options(BallOptions, **angles) if now.solid else scene

        self.edited.emit(turned)

    def _move_point(self, place: int, _: int, point: Floats) -> None:
        at = tuple(np.clip(point, -1.6, 1.6).round(2).tolist())
        self.edited.emit(in_model(place, lambda scene: scene.with_options(BallOptions, point=at)))

"""Draws the ball picture."""

from collections.abc import Iterable
from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.scene import Scene
from normviz._model.view_options import BallOptions
from normviz._views.ball.picture import AXIS_LENGTH, ROW, BallPicture, Shape, ball_request
from normviz._views.kit.areas import Facets
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import Theme, faded
from normviz._views.overlay import rows_by_model
from normviz._views.side_by_side import curve_rows, in_model
from normviz._views.view import View

_FLAT_AXIS_LENGTH = 1.22
_AXIS_NAMES = "x₁", "x₂", "x₃"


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
        self.dot = Markers(plot, theme.ink, 8).named("x")
        self.handle = Handles(plot, theme.ink)
        self.names = Labels(plot, 12, backed=False)
        self.size = Labels(plot, avoid=[self.outline, self.others, self.far_axes])

    def draw(self, shape: Shape, picture: BallPicture) -> None:
        options, theme = picture.options, self.plot.theme
        measures = len(picture.panels) > 1 and not (options.solid or options.row)
        length = AXIS_LENGTH if options.solid else 1.55 if shape.others else _FLAT_AXIS_LENGTH
        ends = np.vstack([picture.axes, -picture.axes])
        edge = length / (0.9 if options.solid or options.row else 0.85)  # with room for the axes’ names
        self.plot.frame((-edge, edge), (-edge, edge))
        self.plot.sweeps = options.solid
        self.plot.mouse_shape = Qt.CursorShape.OpenHandCursor if options.solid else Qt.CursorShape.ArrowCursor
        self.outline.set([shape.outline])
        self.others.named(tr("ball through x") if measures else tr("another budget")).set(shape.others)
        self.spikes.set([[0, 0], end] for end in shape.spikes)
        self.facets.set(shape.faces, shape.light)
        self.far_axes.set([[0, 0], length * end[:2]] for end in ends)
        # Where each axis leaves the solid.
        reach = (
            np.tile(np.abs(shape.mesh).max(axis=(0, 1), initial=0.0), 2) if len(shape.mesh) else [length] * 6
        )
        self.near_axes.set(
            np.outer([at, length], end[:2]) for at, end in zip(reach, ends, strict=False) if end[2] > 0
        )
        self.names.set(
            Label.at(
                name,
                (length + 0.1 if options.solid else 1.09 * length) * end,
                colour=theme.ink if options.solid else theme.muted,
                sides="on",
            )
            for name, end in zip(() if options.row else _AXIS_NAMES, picture.axes, strict=False)
            if end[2] >= 0 or np.hypot(*end[:2]) > 0.75
        )
        points = np.array([options.point][:measures])
        self.dot.set(points)
        self.handle.set(points)
        self.size.set(
            Label.at(tr("size {size}").format(size=number(shape.size_of(at))), at, bold=True, gap=13)
            for at in points
        )


def _headings(picture: BallPicture) -> list[str]:
    if len(picture.lineup.names) > 1 and not picture.options.row:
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

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        plots = self.figure.add_panels(square=True, axes=False)
        self.panels = [_Panel(plot, theme.model(place)) for place, plot in enumerate(plots)]
        self.row = [_Panel(self.figure.add_plot(square=True, axes=False), theme.penalty) for _ in ROW]
        self.figure.share_axes([panel.plot for panel in self.row])
        self.chord = Lines(plots[0], theme.ink, 1.4, dash="dashed")
        self.chord_points = Markers(plots[0], theme.ink, 7).named(tr("chord, with its midpoint"))
        self.chord_label = Labels(plots[0], 12)
        for panel in (*self.panels, *self.row):
            panel.plot.swept.connect(self._turn)
        for place, panel in enumerate(self.panels):
            panel.plot.clicked.connect(lambda _, place=place: self.edited.emit(in_model(place)))
            panel.handle.moved.connect(partial(self._move_point, place))

        self.plane = plane = self.figure.add_plot(square=True)
        plane.frame((-1.5, 4.5), (-1.5, 4))
        plane.set_axis("bottom", _AXIS_NAMES[0])
        plane.set_axis("left", _AXIS_NAMES[1])
        Rules(plane, theme.faint).set(x=[0], y=[0])
        self.around = Lines(plane, theme.penalty, 1.6, fill=faded(theme.penalty, 0.08))
        self.manhattan = Lines(plane, theme.second, 2.5, dash="dashed")
        self.euclidean = Lines(plane, theme.loss, 2.5)
        self.end_dots = Markers(plane, theme.ink, 8)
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
        options, figure, headings = picture.options, self.figure, _headings(picture)
        for dial in (self.turn_dial, self.tilt_dial):
            self.controls.offer(dial, options.solid)
        panels = (self.row if options.row else self.panels)[: len(picture.panels)]
        for panel, shape in zip(panels, picture.panels, strict=True):
            panel.draw(shape, picture)
        plots, measuring = [panel.plot for panel in panels], picture.distance is not None
        for layer in (self.chord, self.chord_points, self.chord_label):
            layer.setVisible(measuring)
        figure.sentence.set(picture.sentence)
        key = self._draw_distances(picture) if measuring else []
        if picture.panels[0].others:
            key = [(panels[0].outline, tr("unit ball")), (panels[0].others, panels[0].others.name), *key]
        figure.key.set(key)
        if len(plots) > 1 and not options.row:
            figure.show_panels(plots, headings, picture.lineup.current)
            return
        for plot, heading in zip(plots, headings, strict=True):
            plot.set_heading(heading)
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
        self.end_dots.set([a, b], names=("A", "B"))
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
        around = tr("Lp distance from A: {distance}").format(distance=number(picture.distance or 0))
        chord = tr("chord, with its midpoint")
        return [
            (self.chord, chord),
            (self.manhattan, manhattan),
            (self.euclidean, euclidean),
            (self.around, around),
        ]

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

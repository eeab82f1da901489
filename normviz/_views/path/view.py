"""Draws the coefficient paths."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QPointF

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.features import LEADERS
from normviz._model.view_options import PathOptions
from normviz._views.jumps import continuous_parts, jump_segments
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import EndLabels, Label, Labels, shortened
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme, faded
from normviz._views.path.picture import Curves, PathPicture, path_request
from normviz._views.view import View, coefficient_title


class PathView(View[PathPicture]):
    id = "path"
    request = staticmethod(path_request)

    @staticmethod
    def title() -> str:
        return tr("Coefficient paths")

    @staticmethod
    def as_rows(picture: PathPicture) -> Iterable[Iterable[object]]:
        """In the data's units, as `normviz path` prints them."""
        path = picture.curves.path
        coefs = path.weights / path.problem.scales
        table = np.column_stack([path.alphas, path.intercepts - coefs @ path.problem.means, coefs])
        return [["alpha", "intercept", *picture.curves.features.names], *table.tolist()]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        self.figure.sentence.least_lines = 1
        with plot.backdrop():
            Rules(plot, theme.faint).set(y=[0])
            self.grey = Lines(plot, theme.muted, 1)
            self.jumps = Lines(plot, theme.muted, 1, dash="dotted")
            self.leaders = [Lines(plot, theme.ink, 2) for _ in range(LEADERS)]
            self.subsets = Markers(plot, theme.ink, 6)
            self.names = EndLabels(plot)
        self.halo = Lines(plot, theme.paper, 8)
        self.lit = Lines(plot, theme.ink, 4)
        self.lit_name = Labels(plot, avoid=[self.lit])
        self.cursor = Cursor(plot)
        self.dots = Markers(plot, theme.ink, 8)
        self._drawn: tuple[Curves, int] | None = None

        self.cursor.moved.connect(lambda _, point: self._move_cursor(point))
        plot.swept.connect(lambda _, point: self._move_cursor(point))
        plot.pointed.connect(lambda point: self.pointed.emit(self._feature_at(point)))
        plot.clicked.connect(self._click)
        self._axes = [("alpha", tr("log α")), ("norm", tr("the norm")), ("freedom", tr("degrees of freedom"))]
        self.against_box = self.controls.choice(tr("Against"), self._axes, option(PathOptions, "against"))
        self.controls.toggle(tr("Data’s units"), option(PathOptions, "data_units"))

    def draw(self, picture: PathPicture) -> None:
        curves = picture.curves
        if self._drawn != (curves, self.figure.width()):
            self._drawn = curves, self.figure.width()
            self._draw_curves(curves)
        self.cursor.set(picture.x, f"α = {number(picture.fit.alpha)}", curves.x_range)
        self.plot.axes["top"].pin(self.cursor.value, f"{np.count_nonzero(picture.fit.weights):,}")
        leaders = curves.features.leaders
        self.dots.set(
            [(self.cursor.value, picture.heights[column]) for column in reversed(leaders)],
            [self.theme.feature(place) for place in reversed(leaders.values())],
        )
        self._draw_highlight(picture)
        self.figure.sentence.set(picture.sentence)

    def _draw_curves(self, curves: Curves) -> None:
        theme, features = self.theme, curves.features
        colours = {column: theme.feature(place) for column, place in features.leaders.items()}
        for lines in self.leaders[len(colours) :]:
            lines.set([])
        for lines, (column, colour) in zip(self.leaders, reversed(colours.items()), strict=False):
            lines.set([continuous_parts(curves.curve(column), curves.jumps)])
            lines.set_colour(colour)
        self.jumps.set(
            jump for column in colours for jump in jump_segments(curves.curve(column), curves.jumps)
        )
        self.grey.set([curves.grey])
        self.grey.set_colour(faded(theme.muted, 0.5 if len(curves.grey) < 30_000 else 0.16))
        dotted = colours if curves.against == "size" else {}
        self.subsets.set(
            [curves.curve(column) for column in dotted],
            [colour for colour in dotted.values() for _ in curves.x],
        )

        # Names go at the least penalised end, where the curves are furthest apart.
        side = "w" if curves.against == "alpha" else "e"
        widest = 0.24 * self.figure.width()
        self.names.set(
            Label.at(
                shortened(theme, features.names[column], widest),
                curves.curve(column)[-1],
                colour=colour,
                sides=side,
            )
            for column, colour in colours.items()
        )
        gutters = (self.names.room(), 6.0) if side == "w" else (6.0, self.names.room())
        self.plot.frame(curves.x_range, curves.y_range, gutters)
        self.plot.set_axis("bottom", curves.x_title, log=side == "w", whole=curves.against == "size")
        self.plot.set_axis(
            "top", tr("non-zero coefficients"), ticks=curves.counts, visible=bool(curves.counts)
        )
        self.plot.set_axis("left", coefficient_title(standardised=curves.standardised))

        key: list[tuple[Layer, str]] = [(self.jumps, tr("jump"))] if curves.jumps.any() else []
        if curves.grey_left_out:
            key.append(
                (
                    self.grey,
                    tr("other features, less the {count:,} smallest").format(count=curves.grey_left_out),
                )
            )
        self.figure.key.set(key)
        self.against_box.offer(self._axes + ([("size", tr("subset size"))] if curves.has_subsets else []))
        self.against_box.show_value(curves.against)

    def _draw_highlight(self, picture: PathPicture) -> None:
        curves = picture.curves
        column = curves.features.column(self.highlighted)
        lines, labels = [], []
        if column is not None:
            place = curves.features.leaders.get(column)
            colour = self.theme.ink if place is None else self.theme.feature(place)
            self.lit.set_colour(colour)
            lines = [continuous_parts(curves.curve(column), curves.jumps)]
            name = shortened(self.theme, curves.features.names[column], 0.3 * self.figure.width())
            height = picture.heights[column]
            labels = [
                Label(f"{name} = {number(height)}", self.cursor.value, height, colour, bold=True, gap=10)
            ]
        self.halo.set(lines)
        self.lit.set(lines)
        self.lit_name.set(labels)

    def _feature_at(self, point: Floats | None) -> str | None:
        if point is None or self.picture is None:
            return None
        curves, pixel = self.picture.curves, self.plot.to_pixels(point)
        named = dict(zip(self.names.labels, curves.features.leaders, strict=True))
        for label, place in self.names.placed():
            if place.contains(QPointF(*pixel)):
                return curves.features.names[named[label]]
        if not curves.x_range[0] <= point[0] <= curves.x_range[1]:
            return None
        before, after = curves.x[:-1], curves.x[1:]
        row = int(np.argmin(np.abs(before - point[0]) + np.abs(after - point[0]) - np.abs(after - before)))
        share = (point[0] - before[row]) / ((after[row] - before[row]) or 1)
        heights = (1 - share) * curves.heights[row] + share * curves.heights[row + 1]
        # Many curves share the zero line, so none is picked out there.
        column = int(np.argmin(np.where(heights == 0, np.inf, np.abs(heights - point[1]))))
        near = heights[column] != 0 and abs(self.plot.to_pixels((0, heights[column]))[1] - pixel[1]) < 8
        return curves.features.names[column] if near else None

    def _click(self, point: Floats) -> None:
        feature = self._feature_at(point)
        if feature is None:
            self._move_cursor(point)
        else:
            self.pick(feature)

    def _move_cursor(self, point: Floats) -> None:
        if self.picture is not None:
            alpha = self.picture.curves.alpha_at(point[0])
            self.read_off.emit(lambda scene: scene.with_model(alpha=alpha))

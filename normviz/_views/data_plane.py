"""Data with one input, or two inputs and two classes, and a model drawn over it.

With an offset the model is drawn at the offset 0, and each row's y is brought there too.
"""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.losses import Loss
from normviz._engine.problem import Problem
from normviz._views.kit.areas import Region, level_lines, mesh_points, region_below
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Layer, Plot, Range, padded
from normviz._views.kit.theme import faded

MOST_POINTS = 1500


@dataclass(frozen=True, eq=False)
class Traced:
    """A curve, or a decision boundary with the side of the later class."""

    lines: list[Floats]
    region: list[Floats]


def row_names(data: Prepared, stride: int) -> list[str]:
    rows = range(0, len(data.y), stride)
    if data.sample_weight is None:
        return [data.row_name(row) for row in rows]
    text = tr("{row}, of weight {weight}")
    return [text.format(row=data.row_name(row), weight=number(data.sample_weight[row])) for row in rows]


def row_areas(data: Prepared, stride: int) -> Floats | None:
    """Of the rows' markers, as multiples of the usual: in proportion to their weights, up to 16."""
    weights = data.sample_weight
    if weights is None:
        return None
    return np.asarray(weights[::stride] / max(weights[weights > 0].mean(), weights.max() / 16))


@dataclass(frozen=True, eq=False)
class DataPlane:
    """`points` are every `stride`-th row.

    A model is evaluated at `probes`, and `traced` turns that into lines.
    """

    data: Prepared
    loss: Loss  # whose link says how an offset acts
    stride: int
    points: Floats
    point_names: list[str]
    areas: Floats | None
    test_points: Floats
    x_range: Range
    y_range: Range
    axes: tuple[Floats, ...]

    @staticmethod
    def suits(data: Prepared) -> bool:
        return len(data.input_names) == 1 or (len(data.input_names) == 2 and data.classes is not None)

    @classmethod
    def of(cls, data: Prepared, loss: Loss) -> "DataPlane":
        stride, curve = -(-len(data.y) // MOST_POINTS), len(data.input_names) == 1
        points, test = (
            np.column_stack([inputs, y if offset is None or data.classes else _moved(loss, y, offset, 0)])[
                :, :2
            ]
            for inputs, y, offset in (
                (data.inputs, data.y, data.offset),
                (data.inputs_test, data.y_test, data.offset_test),
            )
        )
        x, y = np.vstack([points, test]).T
        # A curve may swing beyond the points, and they may be dragged there.
        x_range, y_range = padded(x), padded(y, 0.08)
        if curve and data.classes is None:
            low, high = padded(y, 0.4 if data.degree > 1 else 0.2)
            y_range = max(low, min(y_range[0], _least_mean(loss))), high
        axes = (
            (np.linspace(*x_range, 300),) if curve else (np.linspace(*x_range, 70), np.linspace(*y_range, 70))
        )
        marks = points[::stride], row_names(data, stride), row_areas(data, stride)
        return cls(
            data, loss, stride, *marks, test[:: -(-len(test) // MOST_POINTS) or 1], x_range, y_range, axes
        )

    @property
    def is_curve(self) -> bool:
        return len(self.axes) == 1

    @property
    def probes(self) -> Floats:
        return self.axes[0][:, None] if self.is_curve else mesh_points(*self.axes)

    @property
    def titles(self) -> tuple[str, str]:
        data = self.data
        if not self.is_curve:
            return data.input_names[0], data.input_names[1]
        moved = data.offset is not None and data.classes is None
        return data.input_names[0], tr("{target} (at offset 0)").format(
            target=data.target
        ) if moved else data.target

    def heights(self, problem: Problem, eta: Floats) -> Floats:
        """The predictions, in the units of the plot."""
        means, y = problem.loss.mean(eta), self.data.y
        return y.min() + np.ptp(y) * means if problem.loss.binary else means

    def traced(self, problem: Problem, eta: Floats) -> Traced:
        """The boundary is where the prediction is half way between the two classes."""
        if self.is_curve:
            return self._trace(self.heights(problem, eta), 0)
        return self._trace(eta, problem.loss.link((problem.y.min() + problem.y.max()) / 2))

    def truth(self) -> list[Floats]:
        return [] if self.data.truth is None else self._trace(self.data.truth.mean(self.probes), 0.5).lines

    def target_at(self, height: float, part: int | None) -> float:
        """The y that puts one of the `points`, or a new row, at this height or as near as a count can be."""
        data, y = self.data, np.array(height)
        if data.offset is not None and part is not None:
            y = _moved(self.loss, y, 0, data.offset[:: self.stride][part])
        are_counts = not self.loss.identity_link and (data.y == data.y.round()).all()
        return max(float(y.round() if are_counts else y), _least_mean(self.loss)) + 0.0

    def _trace(self, values: Floats, border: float) -> Traced:
        if self.is_curve:
            return Traced([np.column_stack([self.axes[0], values])], [])
        x, y = self.axes
        heights = border - values.reshape(len(y), len(x))
        return Traced(level_lines(x, y, heights, [0]), region_below(x, y, heights, 0))


def _moved(loss: Loss, y: Floats, old: Floats | float, new: Floats | float) -> Floats:
    """y at another offset, which adds to it or, through a link, multiplies it."""
    before, after = loss.mean(np.asarray(old)), loss.mean(np.asarray(new))
    return y + (after - before) if loss.identity_link else y * after / np.maximum(before, 1e-100)


def _least_mean(loss: Loss) -> float:
    return float(loss.mean(np.array(-np.inf)))


class RowMarkers(Markers):
    """Each with an area in proportion to its row's weight. A row of no weight is a small cross."""

    areas: Floats | None = None

    def weigh(self, areas: Floats | None) -> None:
        if not np.array_equal(-1 if areas is None else areas, -1 if self.areas is None else self.areas):
            self.areas = areas
            self.update()

    def draw(self, painter: QPainter) -> None:
        if self.areas is None:
            super().draw(painter)
            return
        arm, plain = 2.5 * self.theme.scale, painter.transform()
        for (x, y), area in zip(self.plot.to_pixels(self.points).tolist(), self.areas.tolist(), strict=True):
            painter.translate(x, y)
            if area:
                self._use(painter, self._colour)
                painter.scale(size := max(area**0.5, 0.25), size)
                painter.drawPath(self._outline)
            else:
                painter.setPen(self.theme.pen(self.theme.muted))
                painter.drawLines([QLineF(-arm, -arm, arm, arm), QLineF(-arm, arm, arm, -arm)])
            painter.setTransform(plain)


class DataLayers:
    """The points lie on top of the model, and those on top of what it is compared with."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.region = Region(plot, faded(theme.second, 0.1))
        with plot.backdrop():
            self.unpenalised = Lines(plot, theme.unpenalised, 2, dash="dotted")
            self.truth = Lines(plot, theme.truth, 2, dash="dashed")
        self.model = Lines(plot, theme.solution, 2.5)
        with plot.backdrop():
            self.test = Markers(plot, theme.muted, 6, hollow=True)
            self.first = RowMarkers(plot, faded(theme.loss, 0.85), 7)
            self.second = RowMarkers(plot, faded(theme.second, 0.85), 7, shape="triangle")
        self._plane: DataPlane | None = None

    def draw(
        self, plane: DataPlane, truth: list[Floats], model: Traced, hold: bool = False
    ) -> list[tuple[Layer, str]]:
        """Returns entries for the key. `hold` leaves the axes as they are."""
        data = plane.data
        if not hold:
            self.plot.frame(plane.x_range, plane.y_range)
        if plane is not self._plane:
            self._plane = plane
            self._draw_data(plane)
        self.truth.set(truth)
        self.model.set(model.lines)
        self.region.set(model.region)
        name = tr("class {level}") if data.target == "class" else "{target} = {level}"
        names = [name.format(target=data.target, level=each) for each in data.classes or ()] or [tr("data")]
        if plane.areas is not None:
            names[-1] = tr("{name} (area shows weight)").format(name=names[-1])
        key: list[tuple[Layer, str]] = list(zip((self.first, self.second), names, strict=False))
        key += [(self.test, tr("test data"))] if len(plane.test_points) else []
        key += [(self.model, tr("fitted model"))] if model.lines or model.region else []
        return key + [(self.truth, tr("true function") if plane.is_curve else tr("true boundary"))] * bool(
            truth
        )

    def _draw_data(self, plane: DataPlane) -> None:
        data = plane.data
        for side, title in zip(("bottom", "left"), plane.titles, strict=True):
            self.plot.set_axis(side, title)
        later = (data.y[:: plane.stride] == data.y.max()) & (data.classes is not None)
        for markers, which in ((self.first, ~later), (self.second, later)):
            markers.set(plane.points[which], names=[plane.point_names[at] for at in np.flatnonzero(which)])
            markers.weigh(None if plane.areas is None else plane.areas[which])
            markers.set_size(11 if len(later) <= 20 else 7)  # a curve through a few points would hide them
        self.test.set(plane.test_points)

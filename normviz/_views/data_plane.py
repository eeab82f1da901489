"""Data with one input, or two inputs and two classes, and a model drawn over it."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._views.kit.areas import Region, level_lines, mesh_points, region_below
from normviz._views.kit.marks import Lines, Markers
from normviz._views.kit.plot import Layer, Plot, Range, padded
from normviz._views.kit.theme import faded

MOST_POINTS = 1500


@dataclass(frozen=True, eq=False)
class Traced:
    """A curve, or a decision boundary with the side of the later class."""

    lines: list[Floats]
    region: list[Floats]


@dataclass(frozen=True, eq=False)
class DataPlane:
    """`points` are every `stride`-th row.

    A model is evaluated at `probes`, and `trace` turns that into lines.
    """

    data: Prepared
    stride: int
    points: Floats
    test_points: Floats
    x_range: Range
    y_range: Range
    axes: tuple[Floats, ...]

    @staticmethod
    def suits(data: Prepared) -> bool:
        return len(data.input_names) == 1 or (len(data.input_names) == 2 and data.classes is not None)

    @classmethod
    def of(cls, data: Prepared) -> "DataPlane":
        stride, curve = -(-len(data.y) // MOST_POINTS), len(data.input_names) == 1
        points, test = (
            np.column_stack([inputs, y])[:, :2]
            for inputs, y in ((data.inputs, data.y), (data.inputs_test, data.y_test))
        )
        x, y = np.vstack([points, test]).T
        x_range, y_range = padded(x), padded(y, 0.4 if curve and data.classes is None else 0.08)
        axes = (
            (np.linspace(*x_range, 300),) if curve else (np.linspace(*x_range, 70), np.linspace(*y_range, 70))
        )
        return cls(
            data, stride, points[::stride], test[:: -(-len(test) // MOST_POINTS) or 1], x_range, y_range, axes
        )

    @property
    def is_curve(self) -> bool:
        return len(self.axes) == 1

    @property
    def probes(self) -> Floats:
        return self.axes[0][:, None] if self.is_curve else mesh_points(*self.axes)

    def trace(self, values: Floats, border: float) -> Traced:
        """`border` is the value between the two classes."""
        if self.is_curve:
            return Traced([np.column_stack([self.axes[0], values])], [])
        x, y = self.axes
        heights = border - values.reshape(len(y), len(x))
        return Traced(level_lines(x, y, heights, [0]), region_below(x, y, heights, 0))

    def truth(self) -> list[Floats]:
        return [] if self.data.truth is None else self.trace(self.data.truth.mean(self.probes), 0.5).lines


class DataLayers:
    """The points lie on top of the model, and those on top of what it is compared with."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.region = Region(plot, faded(theme.second, 0.1))
        with plot.backdrop():
            self.unpenalised = Lines(plot, theme.unpenalised, 1.2, dash="dotted")
            self.truth = Lines(plot, theme.truth, 2, dash="dashed")
        self.model = Lines(plot, theme.solution, 2.5)
        with plot.backdrop():
            self.test = Markers(plot, theme.muted, 6, hollow=True)
            self.first = Markers(plot, faded(theme.loss, 0.85), 7)
            self.second = Markers(plot, faded(theme.second, 0.85), 7, shape="triangle")

    def draw(
        self, plane: DataPlane, truth: list[Floats], model: Traced, hold: bool = False
    ) -> list[tuple[Layer, str]]:
        """Returns entries for the key. `hold` leaves the axes as they are."""
        data = plane.data
        if not hold:
            self.plot.frame(plane.x_range, plane.y_range)
        self.plot.set_axis("bottom", data.input_names[0])
        self.plot.set_axis("left", data.target if plane.is_curve else data.input_names[1])
        later = (data.y[:: plane.stride] == data.y.max()) & (data.classes is not None)
        for markers, which in ((self.first, ~later), (self.second, later)):
            markers.set(plane.points[which])
            markers.set_size(11 if len(later) <= 40 else 7)  # a curve through a few points would hide them
        self.test.set(plane.test_points)
        self.truth.set(truth)
        self.model.set(model.lines)
        self.region.set(model.region)
        names = [f"{data.target} = {each}" for each in data.classes] if data.classes else [tr("data")]
        key: list[tuple[Layer, str]] = list(zip((self.first, self.second), names, strict=False))
        key += [(self.test, tr("held out"))] if len(plane.test_points) else []
        return [*key, (self.model, tr("model")), *([(self.truth, tr("truth"))] if truth else [])]

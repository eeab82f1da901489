"""What the views share that lay several models over one another."""

from collections.abc import Callable, Iterable, Mapping, Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from normviz._base.arrays import Floats
from normviz._base.text import number
from normviz._engine.solution import Solution
from normviz._model.scene import MOST_MODELS, Edit
from normviz._views.kit.handles import Cursor, Handles
from normviz._views.kit.plot import Layer, Plot, Range
from normviz._views.kit.theme import Theme, faded
from normviz._views.path_axis import PathAxis

MODEL_SHAPES = ("circle", "triangle", "square")
Row = Iterable[object]


def model_fill(theme: Theme, place: int) -> QColor:
    """A bar has no dashes, so each model's is paler than the one before: that also tells in greys."""
    return faded(theme.model(place), (1.0, 0.7, 0.45)[place])


def rows_by_model(headings: Row, names: Sequence[str], tables: Sequence[Iterable[Row]]) -> list[Row]:
    """One table beneath another. Several are told apart by a first column, `model`."""
    if len(tables) == 1:
        return [headings, *tables[0]]
    rows = ([name, *row] for name, table in zip(names, tables, strict=True) for row in table)
    return [["model", *headings], *rows]


def series_rows(series: Mapping[str, Iterable[Floats]]) -> list[list[object]]:
    """A row of name, x and y for each point of each named set of lines."""
    return [[name, *point] for name, lines in series.items() for line in lines for point in line.tolist()]


class Remark(Layer):
    """Only an entry of the key, for a sign that is set in text."""

    def __init__(self, plot: Plot, sign: str) -> None:
        super().__init__(plot)
        self._sign = sign

    def is_empty(self) -> bool:
        return True

    def draw(self, painter: QPainter) -> None:
        pass

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        painter.setFont(self.theme.font(12))
        painter.setPen(QColor(self.theme.ink))
        align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        painter.drawText(area.adjusted(0, -area.height(), 0, area.height()), align, self._sign)


class AlphaGrips:
    """A cursor for the current model's α, which also follows a click on the plot; and with several models,
    a handle on each one's curve.
    """

    def __init__(self, plot: Plot, edit: Callable[[Edit], None]) -> None:
        self.cursor = Cursor(plot)
        self.handles = [Handles(plot, plot.theme.model(place)) for place in range(MOST_MODELS)]
        self._axes: dict[int, PathAxis] = {}
        self._lead = 0

        def move(place: int, point: Floats) -> None:
            if place in self._axes:
                edit(self._axes[place].move_to(point[0], place))

        self.cursor.moved.connect(lambda _, point: move(self._lead, point))
        plot.swept.connect(lambda _, point: move(self._lead, point))
        plot.clicked.connect(lambda point: move(self._lead, point))
        for place, handle in enumerate(self.handles):
            handle.moved.connect(lambda _, point, place=place: move(place, point))

    def set(
        self, fits: dict[int, tuple[PathAxis, Solution]], current: int, span: Range, points: dict[int, Floats]
    ) -> None:
        """Each goes by the places of the models in this plot. `points` are where their handles stand."""
        self._axes = {place: axis for place, (axis, _) in fits.items()}
        self._lead = current if current in fits else min(fits)
        axis, fit = fits[self._lead]
        self.cursor.set(axis.x_of(fit), f"α = {number(fit.alpha)}", span)
        for place, handle in enumerate(self.handles):
            handle.set(points[place] if len(fits) > 1 and place in points else [])


def point_at(alpha: float, alphas: Floats, line: Floats) -> Floats:
    """On a `line` with a row for each of the falling `alphas`, or at its nearer end."""
    known = np.isfinite(line).all(axis=1)
    if not known.any():
        return np.empty(0)
    at, logs = -np.log(max(alpha, 1e-300)), -np.log(np.maximum(alphas[known], 1e-300))
    return np.array([np.interp(at, logs, values) for values in line[known].T])

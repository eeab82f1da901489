"""A line that may be all noise, as a restoration at too small an α is."""

import numpy as np
from PySide6.QtCore import QLineF, Qt
from PySide6.QtGui import QPaintEngine, QPainter, QPen

from normviz._base.arrays import Floats
from normviz._views.kit.lines import Lines


class JaggedLines(Lines):
    """Its x rises. Qt takes a tenth of a second over a wide line that keeps turning back on itself.

    So in pixels such a line is drawn as separate strokes, and with no dashes, which would be lost in it.
    """

    def draw(self, painter: QPainter) -> None:
        if self.is_empty():
            return
        (run,), area = self.pixels(), self.plot.area
        travel = np.nansum(np.abs(np.diff(np.clip(run[:, 1], 0, area.height()))))
        is_calm = travel < 6 * area.height() and len(run) < 4 * area.width()
        if is_calm or painter.paintEngine().type() != QPaintEngine.Type.Raster:
            super().draw(painter)
            return
        pen = QPen(self._pen)
        pen.setStyle(Qt.PenStyle.SolidLine)
        pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        painter.setPen(pen)
        painter.drawLines([QLineF(*stroke) for stroke in _strokes(run, area.width(), area.height()).tolist()])


def _strokes(run: Floats, width: float, height: float) -> Floats:
    """Rows of (x₀, y₀, x₁, y₁). Where they crowd, each column of pixels gets one upright."""
    strokes = np.hstack([run[:-1], run[1:]])
    strokes = strokes[(strokes[:, 2] >= 0) & (strokes[:, 0] <= width) & ~np.isnan(strokes).any(axis=1)]
    if len(strokes) <= 2 * width:
        return np.asarray(strokes)
    columns, starts = np.unique(np.floor(strokes[:, 0]), return_index=True)
    heights = np.clip(strokes[:, 1::2], -5, height + 5)
    tops, bottoms = (
        np.minimum.reduceat(heights.min(axis=1), starts),
        np.maximum.reduceat(heights.max(axis=1), starts),
    )
    return np.column_stack([columns + 0.5, tops, columns + 0.5, bottoms + 0.01])

"""Polylines, and the ways to have Qt paint them quickly."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPaintEngine, QPainter, QPainterPath, QPainterPathStroker, QPen

from normviz._base.arrays import Floats
from normviz._views.kit.marks import Colour, as_points, identical, polygon
from normviz._views.kit.plot import Hit, Layer, Plot

_FARTHEST_DASH = 20_000  # pixels; a line that runs further has too many dashes to cut them all
_BREAK = np.full((1, 2), np.nan)


class Lines(Layer):
    """Polylines in one style, perhaps filled. A NaN breaks a line. A width of 0 draws only the fill."""

    def __init__(
        self,
        plot: Plot,
        colour: Colour,
        width: float = 2.0,
        *,
        dash: str = "solid",
        fill: Colour | None = None,
    ) -> None:
        super().__init__(plot)
        self.polylines: list[Floats] = []
        self._pen = self.theme.pen(colour, width, dash)
        self._fill = fill
        self._pixels: Floats | None = None
        self._dashes: QPainterPath | None = None  # of a lone dashed line, kept until it moves

    def set(self, polylines: Iterable[ArrayLike], *, names: Sequence[str] = ()) -> None:
        """Each polyline is an array of (x, y) rows. `names` name them, or the equal parts of just one."""
        self.names = names
        new = [as_points(line) for line in polylines]
        if len(new) != len(self.polylines) or not all(map(identical, new, self.polylines)):
            self.polylines = new
            self.refresh()

    def set_xy(self, x: ArrayLike, y: ArrayLike) -> None:
        self.set([np.column_stack([np.asarray(x), np.asarray(y)])])

    def set_colour(self, colour: Colour) -> None:
        if QColor(colour) != self._pen.color():
            self._pen.setColor(QColor(colour))
            self.update()

    def is_empty(self) -> bool:
        return not any(map(len, self.polylines))

    def refresh(self) -> None:
        self._pixels = self._dashes = None
        self.update()

    def pixels(self) -> Sequence[Floats]:
        if self._pixels is None:
            joined = np.vstack([_BREAK, *(part for line in self.polylines for part in (line, _BREAK))])
            self._pixels = self.plot.to_pixels(joined)
        return [self._pixels]

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        if self.is_empty() or not self._pen.widthF():
            return None
        (run,) = self.pixels()
        x = run[:, 0] - pixel[0]
        near = np.flatnonzero((np.minimum(x[:-1], x[1:]) <= reach) & (np.maximum(x[:-1], x[1:]) >= -reach))
        starts, sides = run[near], run[near + 1] - run[near]
        along = np.clip(np.vecdot(pixel - starts, sides) / np.maximum(np.vecdot(sides, sides), 1e-12), 0, 1)
        gaps = np.nan_to_num(np.hypot(*(starts + along[:, None] * sides - pixel).T), nan=np.inf)
        if not gaps.min(initial=np.inf) <= reach:
            return None
        best = int(gaps.argmin())
        firsts = np.cumsum([1, *(len(line) + 1 for line in self.polylines)])  # each follows a break
        line = int(np.searchsorted(firsts, near[best], "right")) - 1
        points, row = self.polylines[line], int(near[best] - firsts[line])
        # Between whole steps, or close to a point that was computed, that point is the truer reading.
        snaps = self.plot.axes["bottom"].whole or np.hypot(*sides[best]) < reach
        share = round(along[best]) if snaps else along[best]
        part = (row, len(points)) if len(self.polylines) == 1 else (line, len(self.polylines))
        return Hit(gaps[best], (1 - share) * points[row] + share * points[row + 1], self.name_of(*part))

    def draw(self, painter: QPainter) -> None:
        if self.is_empty():
            return
        in_pixels = painter.paintEngine().type() == QPaintEngine.Type.Raster
        rasterised, solid = self._pen.widthF() > 1 and in_pixels, self._pen.style() == Qt.PenStyle.SolidLine
        if in_pixels and self._dashes is not None:
            painter.fillPath(self._dashes, self._pen.brush())
            return
        runs = self._runs(thin=rasterised)
        if self._fill is not None:
            painter.save()
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(self._fill))
            if rasterised and self._pen.widthF() >= 2 and solid:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # the outline hides the edge
            for run in runs:
                painter.drawPolygon(polygon(run))
            painter.restore()
        if not self._pen.widthF():
            return
        painter.setPen(self._pen)
        if rasterised and self._fill is not None and len(runs) == 1 and _has_four_sides(runs[0]):
            _draw_sides(painter, runs[0])
            return
        # In a cloud of hairlines no shift shows, and Qt's own dashes are four times as fast.
        is_cloud = not rasterised and len(runs) > 10
        for run in runs:
            if in_pixels and not (solid or is_cloud) and np.abs(run).max() <= _FARTHEST_DASH:
                dashes = _cut_into_dashes(run, self._pen)
                painter.fillPath(dashes, self._pen.brush())
                self._dashes = dashes if len(runs) == 1 and self._fill is None else None
            else:
                painter.drawPolyline(polygon(run))

    def _runs(self, *, thin: bool) -> list[Floats]:
        """The unbroken stretches, in pixels."""
        (pixels,) = self.pixels()
        if self._fill is None and self._pen.style() != Qt.PenStyle.SolidLine:
            pixels = _broken_outside(pixels, self.plot.area)
        breaks = np.flatnonzero(np.isnan(pixels).any(axis=1)).tolist()
        runs = [pixels[start + 1 : end] for start, end in pairwise(breaks) if end - start > 2]
        return list(map(_thinned, runs)) if thin else runs

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        painter.setPen(self._pen if self._pen.widthF() else Qt.PenStyle.NoPen)
        if self._fill is None:
            painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))
        else:
            painter.setBrush(QColor(self._fill))
            painter.drawRect(area.adjusted(2, 0, -2, 0))


def _broken_outside(pixels: Floats, area: QRectF) -> Floats:
    """Without the segments that are wholly to one side of the area, whose dashes would be cut in vain."""
    beyond = np.hstack([pixels < 0, pixels > (area.width(), area.height())])
    hidden = (beyond[:-1] & beyond[1:]).any(axis=1)
    return np.insert(pixels, np.flatnonzero(hidden) + 1, np.nan, axis=0) if hidden.any() else pixels


def _cut_into_dashes(run: Floats, pen: QPen) -> QPainterPath:
    """A painter loses count of the dashes outside the region that it repaints, so its own would shift."""
    line = QPainterPath()
    line.addPolygon(polygon(run))
    return QPainterPathStroker(pen).createStroke(line)


def _has_four_sides(run: Floats) -> bool:
    return len(run) == 5 and bool((run[0] == run[-1]).all())


def _draw_sides(painter: QPainter, corners: Floats) -> None:
    """Qt strokes a diamond many times faster as four lines, whose square ends make its corners."""
    pen = painter.pen()
    pen.setCapStyle(Qt.PenCapStyle.SquareCap)
    painter.setPen(pen)
    painter.drawLines([QLineF(*start, *end) for start, end in pairwise(corners.tolist())])


def _thinned(run: Floats) -> Floats:
    """Without points that move the line by under a tenth of a pixel. A wide pen pays for each."""
    points = run[:, 0] + 1j * run[:, 1]
    for _ in range(3):
        if len(points) < 80:
            break
        start, middle, end = points[:-2:2], points[1:-1:2], points[2::2]
        bend = (middle - start) * (end - middle).conj()
        kept = np.ones(len(points), dtype=bool)
        kept[1:-1:2] = (np.abs(bend.imag) > 0.033 * np.abs(end - start)) | (bend.real < 0)
        if 10 * np.count_nonzero(kept) > 9 * len(points):
            break
        points = points[kept]
    return points.view(np.float64).reshape(-1, 2)

"""Rules, markers, boxes and arrows. Each keeps the numbers that it draws, for tests to read."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPolygonF
from shiboken6 import VoidPtr

from normviz._base.arrays import Floats
from normviz._views.kit.plot import Hit, Layer, Plot
from normviz._views.kit.theme import Theme, faded

Colour = str | QColor


def as_points(points: ArrayLike) -> Floats:
    return np.asarray(points, dtype=float).reshape(-1, 2)


def polygon(pixels: Floats) -> QPolygonF:
    """Filled through its memory: a Python call for each point would cost more than painting it."""
    result = QPolygonF()
    result.resize(len(pixels))
    if len(pixels):
        memory: Any = VoidPtr(result.data(), 16 * len(pixels), True)  # type: ignore[arg-type, call-arg]
        np.frombuffer(memory).reshape(-1, 2)[:] = pixels
    return result


def identical(first: Floats, second: Floats) -> bool:
    return first.shape == second.shape and first.tobytes() == second.tobytes()


class Rules(Layer):
    """Straight lines right across the plot, at given x and y."""

    def __init__(self, plot: Plot, colour: Colour, width: float = 1.0, *, dash: str = "solid") -> None:
        super().__init__(plot)
        self.at_x: tuple[float, ...] = ()
        self.at_y: tuple[float, ...] = ()
        self._pen = self.theme.pen(colour, width, dash)

    def set(self, x: Iterable[float] = (), y: Iterable[float] = ()) -> None:
        wanted = tuple(x), tuple(y)
        if wanted != (self.at_x, self.at_y):
            self.at_x, self.at_y = wanted
            self.update()

    def is_empty(self) -> bool:
        return not (self.at_x or self.at_y)

    def draw(self, painter: QPainter) -> None:
        painter.setPen(self._pen)
        area = self.plot.area
        pixels = self.plot.to_pixels(as_points([(at, at) for at in self.at_x + self.at_y])).tolist()
        for x, _ in pixels[: len(self.at_x)]:
            painter.drawLine(QLineF(x, 0, x, area.height()))
        for _, y in pixels[len(self.at_x) :]:
            painter.drawLine(QLineF(0, y, area.width(), y))

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        painter.setPen(self._pen)
        painter.drawLine(QLineF(area.left(), area.center().y(), area.right(), area.center().y()))


_SHAPES: dict[str, list[list[tuple[float, float]]]] = {
    "square": [[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85), (-0.85, -0.85)]],
    "diamond": [[(0, -1.2), (1.2, 0), (0, 1.2), (-1.2, 0), (0, -1.2)]],
    "triangle": [[(0, -1.15), (1.1, 0.85), (-1.1, 0.85), (0, -1.15)]],
    "cross": [[(-0.85, -0.85), (0.85, 0.85)], [(-0.85, 0.85), (0.85, -0.85)]],
    "plus": [[(-1.1, 0), (1.1, 0)], [(0, -1.1), (0, 1.1)]],
}


class Markers(Layer):
    """Points, as a "circle", "square", "diamond", "triangle", "cross" or "plus" of `size` pixels."""

    def __init__(
        self,
        plot: Plot,
        colour: Colour,
        size: float = 9.0,
        *,
        shape: str = "circle",
        hollow: bool = False,
    ) -> None:
        super().__init__(plot)
        self.points = as_points([])
        self._colour = colour
        self._colours: Sequence[Colour] | None = None
        self._stroked = hollow or shape in ("cross", "plus")
        self._stroke = min(2.0, size / 5)
        self._shape, self._size = shape, 0.0
        self.set_size(size)

    def set_size(self, size: float) -> None:
        if size == self._size:
            return
        self._size, self._outline = size, QPainterPath()
        radius = size * self.theme.scale / 2
        if self._shape == "circle":
            self._outline.addEllipse(QPointF(), radius, radius)
        else:
            for corners in _SHAPES[self._shape]:
                self._outline.addPolygon(polygon(radius * as_points(corners)))
        if not self.is_empty():
            self.update()

    def set(
        self, points: ArrayLike, colours: Sequence[Colour] | None = None, *, names: Sequence[str] = ()
    ) -> None:
        new, self.names = as_points(points), names
        if colours != self._colours or not identical(new, self.points):
            self.points, self._colours = new, colours
            self.update()

    def is_empty(self) -> bool:
        return not len(self.points)

    def pixels(self) -> Sequence[Floats]:
        return list(self.plot.to_pixels(self.points[:200])[:, None])

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        gaps = np.nan_to_num(np.hypot(*(self.plot.to_pixels(self.points) - pixel).T), nan=np.inf)
        if not gaps.min(initial=np.inf) <= reach:
            return None
        best = int(gaps.argmin())
        # From its rim, so that it comes before a line that runs through it.
        from_rim = gaps[best] - self._size * self.theme.scale / 2
        return Hit(from_rim, self.points[best], self.name_of(best, len(gaps)))

    def draw(self, painter: QPainter) -> None:
        if self.is_empty():
            return
        self._use(painter, self._colour)
        area = self.plot.area.adjusted(-20, -20, 20, 20)
        for index, (x, y) in enumerate(self.plot.to_pixels(self.points).tolist()):
            if area.left() < x < area.right() and area.top() < y < area.bottom():
                if self._colours is not None:
                    self._use(painter, self._colours[index])
                painter.drawPath(self._outline.translated(x, y))

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        self._use(painter, self._colour)
        painter.drawPath(self._outline.translated(area.center()))

    def _use(self, painter: QPainter, colour: Colour) -> None:
        painter.setPen(self.theme.pen(colour, self._stroke) if self._stroked else Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.theme.paper if self._stroked else colour))


class Boxes(Layer):
    """Rectangles, given as rows of (x₀, y₀, x₁, y₁): bars, bands and histograms."""

    def __init__(self, plot: Plot, colour: Colour, *, hollow: bool = False) -> None:
        super().__init__(plot)
        self.corners = np.empty((0, 4))
        self._colour = colour
        self._colours: Sequence[Colour] | None = None
        self._hollow = hollow

    def set(
        self, corners: ArrayLike, colours: Sequence[Colour] | None = None, *, names: Sequence[str] = ()
    ) -> None:
        """A bar runs from x₀ or y₀ to its value, x₁ or y₁."""
        self.names = names
        new = np.asarray(corners, dtype=float).reshape(-1, 4)
        if colours != self._colours or not identical(new, self.corners):
            self.corners, self._colours = new, colours
            self.update()

    def is_empty(self) -> bool:
        return not len(self.corners)

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        ends = self.plot.to_pixels(self.corners.reshape(-1, 2, 2))
        outside = np.maximum(np.maximum(ends.min(axis=1) - pixel, pixel - ends.max(axis=1)), 0)
        is_band = ~(np.abs(self.corners) < 1e50).all(axis=1)
        gaps = np.where(is_band, np.inf, np.hypot(*outside.T))
        if not gaps.min(initial=np.inf) <= reach / 2:
            return None
        best = int(gaps.argmin())
        x0, y0, x1, y1 = self.corners[best]
        lies_flat = not self.corners[:, 0].any() and y0 != 0
        point = np.array([x1, (y0 + y1) / 2] if lies_flat else [(x0 + x1) / 2, y1])
        return Hit(gaps[best], point, self.name_of(best, len(gaps)))

    def draw(self, painter: QPainter) -> None:
        self._use(painter, self._colour)
        pixels = self.plot.to_pixels(self.corners.reshape(-1, 2)).reshape(-1, 4)
        for index, (x0, y0, x1, y1) in enumerate(pixels.tolist()):
            if self._colours is not None:
                self._use(painter, self._colours[index])
            painter.drawRect(QRectF(x0, y0, x1 - x0, y1 - y0).normalized())

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        self._use(painter, self._colour)
        painter.drawRect(area.adjusted(2, 1, -2, -1))

    def _use(self, painter: QPainter, colour: Colour) -> None:
        painter.setPen(self.theme.pen(colour) if self._hollow else Qt.PenStyle.NoPen)
        painter.setBrush(QBrush(faded(colour, 0.12) if self._hollow else QColor(colour)))


class Arrows(Layer):
    def __init__(self, plot: Plot, colour: Colour, width: float = 2.0) -> None:
        super().__init__(plot)
        self.tails = self.heads = as_points([])
        self._colour, self._width = colour, width

    def set(self, tails: ArrayLike, heads: ArrayLike) -> None:
        self.tails, self.heads = np.broadcast_arrays(as_points(tails), as_points(heads))
        self.update()

    def pixels(self) -> Sequence[Floats]:
        return list(self.plot.to_pixels(np.stack([self.tails, self.heads], axis=1)))

    def draw(self, painter: QPainter) -> None:
        for tail, head in self.pixels():
            draw_arrow(painter, self.theme, tail, head, self._colour, self._width)

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        tail, head = as_points([(area.left(), area.center().y()), (area.right(), area.center().y())])
        draw_arrow(painter, self.theme, tail, head, self._colour, self._width)


def draw_arrow(
    painter: QPainter, theme: Theme, tail: Floats, head: Floats, colour: Colour, width: float
) -> None:
    length = float(np.hypot(*(head - tail)))
    if not length > 1:
        return
    barb = (head - tail) / length * min(length, (5 + 2.5 * width) * theme.scale)
    across = 0.4 * barb[::-1] * [1, -1]
    painter.setPen(theme.pen(colour, width))
    painter.drawLine(QLineF(*tail, *(head - 0.9 * barb)))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    painter.drawPolygon(polygon(np.array([head, head - barb + across, head - barb - across])))

"""Things to drag. The figure routes the mouse to them, and the keyboard: Space picks one, arrows move it."""

import math

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter

from normviz._base.arrays import Floats, Mask
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import as_points
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded, text_width


class Grip(Layer):
    """A layer with one or more parts to drag. It only reports: the view moves it when it next draws."""

    moved = Signal(int, object)  # which part, and where to, in data coordinates
    mouse_shape = Qt.CursorShape.OpenHandCursor
    on_bare = False

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.points = as_points([])
        self.lit: int | None = None  # the part under the mouse, or chosen by the keyboard

    def light(self, part: int | None) -> None:
        if part != self.lit:
            self.lit = part
            self.update()

    def distances(self, pixel: Floats) -> Floats:
        return np.asarray(np.hypot(*(self.plot.to_pixels(self.points) - pixel).T))

    def grab_offset(self, part: int, pixel: Floats) -> Floats:
        """From where the mouse took hold to the part itself, so that it does not jump."""
        return self.plot.to_pixels(self.points[part]) - pixel


class Handles(Grip):
    """Points in a ring, which says "drag me". Unringed, the ring shows only under the mouse."""

    def __init__(self, plot: Plot, colour: str, size: float = 8.0, *, ringed: bool = True) -> None:
        super().__init__(plot)
        self._colour, self._radius, self._ringed = colour, size * self.theme.scale / 2, ringed

    def set(self, points: ArrayLike) -> None:
        self.points = as_points(points)
        self.update()

    def is_empty(self) -> bool:
        return not len(self.points)

    def draw(self, painter: QPainter) -> None:
        parts = range(len(self.points)) if self._ringed else [] if self.lit is None else [self.lit]
        for part in parts:
            if part < len(self.points):
                self._draw_one(painter, QPointF(*self.plot.to_pixels(self.points[part])), part == self.lit)

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        self._draw_one(painter, area.center(), False)

    def _draw_one(self, painter: QPainter, centre: QPointF, lit: bool) -> None:
        ring = self._radius + (7 if lit else 4.5) * self.theme.scale
        painter.setPen(self.theme.pen(self._colour))
        painter.setBrush(faded(self._colour, 0.3 if lit else 0.15))
        if not self.plot.inert:
            painter.drawEllipse(centre, ring, ring)
        if self._ringed:
            painter.setBrush(QColor(self._colour))
            painter.drawEllipse(centre, self._radius, self._radius)


class Edge(Handles):
    """One handle on an outline, all of which can be dragged."""

    def __init__(self, outline: Lines, colour: str) -> None:
        super().__init__(outline.plot, colour, 7)
        self._outline = outline

    def draw(self, painter: QPainter) -> None:
        if not self.plot.inert:
            super().draw(painter)

    def distances(self, pixel: Floats) -> Floats:
        (run,) = self._outline.pixels()
        starts, sides = run[:-1], np.diff(run, axis=0)
        along = np.clip(np.vecdot(pixel - starts, sides) / np.maximum(np.vecdot(sides, sides), 1e-12), 0, 1)
        gaps = np.hypot(*(starts + along[:, None] * sides - pixel).T)
        # A little further than it is, so that a handle on the outline comes first.
        return np.asarray(np.fmin(super().distances(pixel), np.fmin.reduce(gaps, initial=np.inf) + 4))

    def grab_offset(self, part: int, pixel: Floats) -> Floats:
        return np.zeros(2)


class Cursor(Grip):
    """An upright line with a tag at its top. Past an end of `limits` or of a zoom, it waits, dashed."""

    mouse_shape = Qt.CursorShape.SizeHorCursor
    in_gutters = True

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.text = ""
        self._beyond = False

    def set(self, x: float, text: str, limits: tuple[float, float] = (-math.inf, math.inf)) -> None:
        within = min(max(x, limits[0]), limits[1])
        self._beyond = not math.isclose(within, x, rel_tol=1e-6, abs_tol=1e-9)
        self.points, self.text = as_points([within, 0]), text
        self.update()

    @property
    def value(self) -> float:
        return float(self.points[0, 0])

    def distances(self, pixel: Floats) -> Floats:
        if len(self.points) and self._tag().contains(*pixel):
            return np.zeros(1)
        return np.array([abs(self._x() - pixel[0])] if len(self.points) else [])

    def grab_offset(self, part: int, pixel: Floats) -> Floats:
        return np.array([self._x() - pixel[0], 0])

    def tag_covers(self, heights: Floats) -> Mask:
        """Whether marks on the line at these heights would lie on the tag."""
        return heights > float(self.plot.to_data((0, 21 * self.theme.scale))[1])

    def _x(self) -> float:
        low, high = self.plot.window[0]
        return float(self.plot.to_pixels((min(max(self.value, low), high), 0))[0])

    def _tag(self) -> QRectF:
        width = text_width(self.theme, self.text, 12) + 26 * self.theme.scale
        left = self._x() - width / 2
        return QRectF(max(min(left, self.plot.area.width() - width), 0), 1, width, 18 * self.theme.scale)

    def draw(self, painter: QPainter) -> None:
        if not len(self.points):
            return
        theme, tag = self.theme, self._tag()
        x, (low, high) = self._x(), self.plot.window[0]
        waits = self._beyond or (self.plot.is_cropped and not low <= self.value <= high)
        width = 1.5 if self.lit is None else 3
        painter.setPen(theme.pen(theme.solution, width, "dashed" if waits else "solid"))
        painter.drawLine(QLineF(x, tag.bottom(), x, self.plot.area.height()))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.solution))
        painter.drawRoundedRect(tag, 4, 4)
        painter.setPen(QColor(theme.paper))
        painter.setFont(theme.font(12))
        text = self.text if self.plot.inert else f"‹ {self.text} ›"
        painter.drawText(tag, Qt.AlignmentFlag.AlignCenter, theme.spelt(text))

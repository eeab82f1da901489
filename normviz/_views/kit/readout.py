"""Names and reads off the curve, bar or point under the mouse."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from normviz._base.arrays import Floats
from normviz._views.kit.guard import guarded
from normviz._views.kit.labels import shortened
from normviz._views.kit.plot import Hit, Layer, Plot
from normviz._views.kit.theme import Theme, faded, text_width

_REACH_PIXELS = 8
_NAMELESS_PIXELS = 2  # by which a mark with no name must be the nearer


def nearest_mark(plot: Plot, pixel: Floats, keyed: Callable[[Layer], str]) -> tuple[Hit, str] | None:
    """With its name. `keyed` gives what the figure's key calls a layer. Of equals, the one on top wins."""
    reach, found, least = _REACH_PIXELS * plot.theme.scale, None, float("inf")
    for layer in plot.layers:
        if layer.decorative or not layer.isVisible() or (hit := layer.hit(pixel, reach)) is None:
            continue
        name = hit.name or layer.name or keyed(layer)
        if (distance := hit.distance + (0 if name else _NAMELESS_PIXELS)) <= least:
            found, least = (hit, name), distance
    return found


def reading(plot: Plot, point: Floats, name: str) -> list[str]:
    """The name, and a line for each axis."""
    lines = [name] if name else []
    stand_ins = (
        "x",
        plot.heading if plot.heading and len(plot.twins) == 1 else "y",
    )  # for an axis with no title
    for side, value, letter in zip(("bottom", "left"), point.tolist(), stand_ins, strict=True):
        axis = plot.axes[side]
        text, title = axis.read(value), axis.title
        if not title and any(text == label for _, label in axis.fixed_ticks or ()) and text[:1].isalpha():
            lines = lines if name else [text, *lines]  # the row of a bar, which is its name
        else:
            lines.append(f"{title or letter} = {text}")
    return lines


class Readout(pg.GraphicsObject):
    """A ring on the point, and a tag beside it."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.lines: list[str] = []
        self._theme, self._line = theme, 16 * theme.scale
        self._point, self._tag = QPointF(), QRectF()
        self.setZValue(1)
        self.hide()

    def set(self, lines: list[str], point: QPointF, within: QRectF) -> None:
        theme, gap = self._theme, 12 * self._theme.scale
        lines = [shortened(theme, line, within.width() - 2 * gap, 12) for line in lines]
        if (lines, point) == (self.lines, self._point):
            return
        self.prepareGeometryChange()
        width = max(text_width(theme, line, 12) for line in lines) + gap
        height = len(lines) * self._line + gap / 2
        left = point.x() + gap if point.x() + gap + width < within.right() else point.x() - gap - width
        top = point.y() - gap - height if point.y() - gap - height > within.top() else point.y() + 2 * gap
        self.lines, self._point, self._tag = lines, point, QRectF(max(left, 1), top, width, height)
        self.show()
        self.update()

    def clear(self) -> None:
        self.lines = []
        self.hide()

    def boundingRect(self) -> QRectF:
        spare = 8 * self._theme.scale
        return self._tag.united(QRectF(self._point, self._point).adjusted(-1, -1, 1, 1)).adjusted(
            -spare, -spare, spare, spare
        )

    @guarded
    def paint(self, painter: QPainter) -> None:
        theme = self._theme
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(theme.pen(theme.ink, 1.5))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(self._point, 5 * theme.scale, 5 * theme.scale)
        painter.setPen(theme.pen(theme.muted))
        painter.setBrush(faded(theme.paper, 0.94))
        painter.drawRoundedRect(self._tag, 4, 4)
        painter.setFont(theme.font(12))
        painter.setPen(QColor(theme.ink))
        for place, line in enumerate(self.lines):
            corner = QPointF(6 * theme.scale, (place + 0.94) * self._line)
            painter.drawText(self._tag.topLeft() + corner, line)

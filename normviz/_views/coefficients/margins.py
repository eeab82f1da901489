"""What stands beside a plot of bars, whatever its range: groups' brackets, and columns of values."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPolygonF

from normviz._base.arrays import Floats
from normviz._views.kit.labels import Label
from normviz._views.kit.marks import as_points
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import text_width


@dataclass(frozen=True)
class Bracket:
    top: float  # the first row's y; the others follow it downwards
    levels: tuple[str, ...]
    colour: str


class Margins(Layer):
    """Leave `gutters` for it. A label's x is the number of its column, from 0, and its y that of its row."""

    in_gutters = True

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.labels: Sequence[Label] = ()
        self.brackets: Sequence[Bracket] = ()
        self.points = as_points([])  # the ends of bars that may run off the scale
        self.gutters = 0.0, 0.0
        self._column = 0.0

    def set(
        self, labels: Sequence[Label], widest: str, columns: int, brackets: Sequence[Bracket], ends: Floats
    ) -> None:
        theme = self.theme
        self._column = text_width(theme, widest, 12) + 8 * theme.scale
        levels = [text_width(theme, level, 11) for bracket in brackets for level in bracket.levels]
        self.gutters = max(levels) + 14 * theme.scale if levels else 0.0, columns * self._column
        self.labels, self.brackets, self.points = labels, brackets, ends
        self.update()

    def draw(self, painter: QPainter) -> None:
        theme, area = self.theme, self.plot.area
        left, right = self.gutters[0], area.width() - self.gutters[1]
        painter.fillRect(QRectF(0, 0, left, area.height()), QColor(theme.paper))
        painter.fillRect(QRectF(right, 0, area.width() - right + 1, area.height()), QColor(theme.paper))
        self._draw_overruns(painter, left, right)

        (_, zero), (_, one) = self.plot.to_pixels([(0, 0), (0, -1)]).tolist()
        row = one - zero
        fonts = {bold: theme.font(min(12, 0.9 * row / theme.scale), bold) for bold in (False, True)}
        align = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        to_right = align | Qt.AlignmentFlag.AlignRight
        for label in self.labels:
            painter.setFont(fonts[label.bold])
            painter.setPen(QColor(label.colour or theme.ink))
            place = QRectF(
                right + label.x * self._column, zero - (label.y + 0.5) * row, self._column - 2, row
            )
            painter.drawText(place, to_right, label.text)

        painter.setFont(theme.font(11))
        inset = 3 * theme.scale
        for bracket in self.brackets:
            top = zero - (bracket.top + 0.5) * row
            upper, lower = top + 0.15 * row, top + (len(bracket.levels) - 0.15) * row
            corners = (2.5 * inset, upper), (inset, upper), (inset, lower), (2.5 * inset, lower)
            painter.setPen(theme.pen(bracket.colour, 1.5))
            painter.drawPolyline(QPolygonF([QPointF(*corner) for corner in corners]))
            painter.setPen(QColor(theme.muted))
            for at, level in enumerate(bracket.levels):
                painter.drawText(QRectF(3 * inset, top + at * row, left, row), align, level)

    def _draw_overruns(self, painter: QPainter, left: float, right: float) -> None:
        for x, y in self.plot.to_pixels(self.points).tolist():
            if not left <= x <= right:
                self._draw_arrowhead(painter, QPointF(min(max(x, left), right), y), 1 if x > right else -1)

    def _draw_arrowhead(self, painter: QPainter, tip: QPointF, way: int) -> None:
        back, half = -7 * way * self.theme.scale, 3.5 * self.theme.scale
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.theme.unpenalised))
        painter.drawPolygon(QPolygonF([tip, tip + QPointF(back, half), tip + QPointF(back, -half)]))

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        self._draw_arrowhead(painter, QPointF(area.right() - 2, area.center().y()), 1)

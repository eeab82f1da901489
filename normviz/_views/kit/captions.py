"""The words around a figure's plots: its live sentence above, and its key below."""

from collections.abc import Iterable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from normviz._views.kit.cached import CachedWidget
from normviz._views.kit.formula import Formula
from normviz._views.kit.guard import guarded
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme, faded, text_width


class Paragraph(pg.GraphicsWidget):
    """Plain wrapped text."""

    def __init__(self, theme: Theme, align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft) -> None:
        super().__init__()
        self.text = ""
        self._theme = theme
        self._font, self._colour = theme.font(14), QColor(theme.ink)
        self._flags = align.value | Qt.TextFlag.TextWordWrap.value
        self.least_lines = 2
        self._tallest = (0.0, 0.0)
        self._measured: str | None = None

    def set(self, text: str) -> None:
        if text != self.text:
            self.text = text
            self.update()

    def height_at(self, width: float) -> float:
        """Never less than before at this width, so that the axes hold still."""
        if (self.text, width) != (self._measured, self._tallest[0]):
            metrics = QFontMetricsF(self._font)
            text = self._theme.spelt(self.text)
            height = metrics.boundingRect(QRectF(0, 0, width, 1e4), self._flags, text).height()
            before = self._tallest[1] if self._tallest[0] == width else self.least_lines * metrics.height()
            self._measured, self._tallest = self.text, (width, max(height, before))
        return self._tallest[1] + 2

    @guarded
    def paint(self, painter: QPainter) -> None:
        painter.setFont(self._font)
        painter.setPen(self._colour)
        painter.drawText(self.rect(), self._flags, self._theme.spelt(self.text))


class Hint(pg.GraphicsWidget):
    """Small print in the corner of a plot."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.text, self._theme = "", theme
        self.setZValue(1)

    def set(self, text: str, box: QRectF) -> None:
        width, height = text_width(self._theme, text, 11) + 8, 16 * self._theme.scale
        self.setGeometry(QRectF(max(box.right() - width, 0), box.bottom() - height - 2, width, height))
        if text != self.text:
            self.text = text
            self.update()

    @guarded
    def paint(self, painter: QPainter) -> None:
        painter.fillRect(self.rect(), faded(self._theme.paper, 0.85))
        painter.setFont(self._theme.font(11))
        painter.setPen(QColor(self._theme.muted))
        painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text)


class Formulas(CachedWidget):
    """Typeset rules, side by side, each after its name if it has one."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.formulas: list[Formula] = []
        self.names: list[str] = []
        self._theme = theme

    def set(self, typeset: Sequence[str], names: Sequence[str] = ()) -> None:
        if list(typeset) != [formula.svg for formula in self.formulas] or list(names) != self.names:
            self.names = list(names)
            self.formulas = [Formula(svg, self._theme) for svg in typeset]
            self.update()

    def height_needed(self) -> float:
        return 30 * self._theme.scale if self.formulas else 0

    @guarded
    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        font, height = self._theme.font(14), self.size().height() - 4
        painter.setFont(font)
        painter.setPen(QColor(self._theme.ink))
        for place, formula in enumerate(self.formulas):
            name, room = "".join(self.names[place : place + 1]), self.size().width() / len(self.formulas)
            indent = QFontMetricsF(font).horizontalAdvance(name + "  ") if name else 0
            width = indent + formula.size.width()
            shrink = min(1.0, (room - 16) / width, height / formula.size.height())
            painter.save()
            painter.translate((place + 0.5) * room, height / 2)
            painter.scale(shrink, shrink)
            corner = QPointF(indent - width / 2, -formula.size.height() / 2)
            painter.drawText(corner + QPointF(-indent, formula.ascent), name)
            formula.draw(painter, QRectF(corner, formula.size))
            painter.restore()


class Key(CachedWidget):
    """What each kind of mark means, in centred rows."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.entries: list[tuple[Layer, str]] = []
        self.tallest: float | None = None  # once set, it never gives room back
        self._theme = theme
        self._line, self._sample = 19 * theme.scale, 20 * theme.scale
        self._measured: object = None
        self._height = 0.0

    def set(self, entries: Iterable[tuple[Layer, str]]) -> None:
        new = list(entries)
        if new != self.entries:
            self.entries = new
            self.update()

    def height_at(self, width: float) -> float:
        if (measured := (self.shown, width)) != self._measured:
            self._measured, self._height = measured, len(self._rows(width)) * self._line
        height = self._height
        if self.tallest is not None:
            height = self.tallest = max(self.tallest, height)
        return height

    @property
    def shown(self) -> list[tuple[Layer, str]]:
        return [entry for entry in self.entries if entry[0].belongs_in_key()]

    def _width(self, text: str) -> float:
        return self._sample + text_width(self._theme, text, 12) + 18 * self._theme.scale

    def _rows(self, width: float) -> list[list[tuple[Layer, str]]]:
        rows: list[list[tuple[Layer, str]]] = []
        for entry in self.shown:
            if not rows or sum(self._width(text) for _, text in [*rows[-1], entry]) > width:
                rows.append([])
            rows[-1].append(entry)
        return rows

    @guarded
    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        scale, width = self._theme.scale, self.size().width()
        for index, row in enumerate(self._rows(width)):
            x, middle = (
                (width - sum(self._width(text) for _, text in row)) / 2 + 6,
                (index + 0.5) * self._line,
            )
            for layer, text in row:
                painter.save()
                layer.draw_sample(painter, QRectF(x, middle - 5 * scale, self._sample, 10 * scale))
                painter.restore()
                painter.setFont(self._theme.font(12))
                painter.setPen(QColor(self._theme.muted))
                painter.drawText(
                    QPointF(x + self._sample + 5 * scale, middle + 4.3 * scale), self._theme.spelt(text)
                )
                x += self._width(text)

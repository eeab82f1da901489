"""An axis with a textbook's ticks, and a title that is never read as HTML."""

import math
from collections.abc import Sequence

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from normviz._base.text import number, superscript
from normviz._views.kit.guard import guarded
from normviz._views.kit.theme import Theme

Ticks = Sequence[tuple[float, str]]
_TICK_LENGTH = 4


def round_ticks(low: float, high: float, most: float, whole: bool = False) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten."""
    least_step = max((high - low) / max(most, 2.5), 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step * (1 - 1e-9))
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    digits = max(3, len(str(max(abs(multiples.start), abs(multiples.stop)) * 5)))
    return [(multiple * step, number(multiple * step, digits)) for multiple in multiples]


def decade_ticks(low: float, high: float, most: float) -> Ticks:
    """Ticks for a range of log₁₀ values. Those between the labelled ones have no text."""
    if high - low < 1:
        return [
            (math.log10(value), text) for value, text in round_ticks(10**low, 10**high, most / 1.5) if value
        ]
    stride = math.ceil((high - low) / max(most, 2))
    labelled = (1, 2, 5) if (high - low) * 4 < most else (1,)
    ticks = []
    for exponent in range(math.floor(low), math.ceil(high) + 1):
        for factor in range(1, 10 if stride == 1 else 2):
            text = ""
            if factor in labelled and exponent % stride == 0:
                plain = factor > 1 or (low > -4 and high < 5)
                text = number(factor * 10.0**exponent) if plain else "10" + superscript(exponent)
            ticks.append((exponent + math.log10(factor), text))
    return [(value, text) for value, text in ticks if low <= value <= high]


class Axis(pg.AxisItem):
    """Its plot gives it its place and range. On a `log` axis, plot log₁₀ of the values."""

    def __init__(self, side: str, theme: Theme, parent: QGraphicsItem) -> None:
        super().__init__(side, pen=theme.pen(theme.muted), textPen=theme.pen(theme.muted), parent=parent)
        self._theme = theme
        self._metrics = QFontMetricsF(theme.font(12))
        self._upright = side in ("left", "right")
        self.title = ""
        self.colour = theme.ink
        self.log = False
        self.whole = False
        self.fixed_ticks: Ticks | None = None
        self.ticks: Ticks = []
        self.setStyle(
            tickFont=theme.font(12),
            tickLength=_TICK_LENGTH,
            tickTextOffset=3,
            hideOverlappingLabels=60,
            autoExpandTextSpace=False,
            autoReduceTextSpace=False,
            tickAlpha=255,
        )
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def thickness(self, low: float, high: float, length: float) -> float:
        """The room that this axis needs across, to show that range over that many pixels."""
        text = self._metrics.height()
        if self._upright:
            widths = [
                self._metrics.horizontalAdvance(text) for _, text in self._choose_ticks(low, high, length)
            ]
            text = max([*widths, self._metrics.horizontalAdvance("−0.0")])
        return (
            _TICK_LENGTH
            + 4
            + text
            + ((1.35 if self._upright else 1.05) * self._metrics.height() if self.title else 0)
        )

    def span(self, place: QRectF, shown: tuple[float, float], ticked: tuple[float, float]) -> None:
        self.setWidth(place.width()) if self._upright else self.setHeight(place.height())
        self.setGeometry(place)
        self.setRange(*shown)
        length = place.height() if self._upright else place.width()
        pixels_per_unit = length / (shown[1] - shown[0])
        ticks = self._choose_ticks(*ticked, pixels_per_unit * (ticked[1] - ticked[0]))
        self.ticks = self._uncrowded(ticks, pixels_per_unit)
        minor = [tick for tick in ticks if not tick[1]]
        self.setTicks([list(self.ticks), minor])

    def _choose_ticks(self, low: float, high: float, length: float) -> Ticks:
        if self.fixed_ticks is not None:
            return self.fixed_ticks
        most = length / (self._metrics.height() * (2.5 if self._upright else 3.4))
        return decade_ticks(low, high, most) if self.log else round_ticks(low, high, most, self.whole)

    def _uncrowded(self, ticks: Ticks, pixels_per_unit: float) -> Ticks:
        """The labelled ticks, less any whose text would touch that of one before it."""
        kept: list[tuple[float, str]] = []
        places, halves = np.empty(0), np.empty(0)
        for value, text in ticks:
            half = (
                self._metrics.height() * 0.4
                if self._upright
                else self._metrics.horizontalAdvance(text) / 2 + 4
            )
            if text and (np.abs(places - value * pixels_per_unit) >= halves + half).all():
                kept.append((value, text))
                places, halves = np.append(places, value * pixels_per_unit), np.append(halves, half)
        return kept

    @guarded
    def paint(self, painter: QPainter) -> None:
        # Straight to the painter: pyqtgraph's own recording is made at the screen's resolution.
        painter.save()
        painter.setFont(self._theme.font(12))
        if (specs := self.generateDrawSpecs(painter)) is not None:
            self.drawPicture(painter, *specs)
        painter.restore()
        area = self.rect()
        painter.save()
        if self._upright:
            painter.rotate(-90)
            area = QRectF(-area.height(), 0, area.height(), area.width())
        outer = (
            Qt.AlignmentFlag.AlignTop if self.orientation in ("left", "top") else Qt.AlignmentFlag.AlignBottom
        )
        painter.setFont(self._theme.font())
        painter.setPen(QColor(self.colour))
        metrics, title = QFontMetricsF(self._theme.font()), self.title
        if metrics.horizontalAdvance(title) > area.width():  # a closing remark in brackets goes first
            title = metrics.elidedText(
                title.rpartition(" (")[0] or title, Qt.TextElideMode.ElideMiddle, area.width()
            )
        painter.drawText(area, outer | Qt.AlignmentFlag.AlignHCenter, title)
        painter.restore()

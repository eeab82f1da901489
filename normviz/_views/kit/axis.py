"""An axis with a textbook's ticks, and a title that is never read as HTML."""

import math
from collections.abc import Sequence
from functools import lru_cache
from unicodedata import east_asian_width

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from normviz._base.text import number, superscript
from normviz._views.kit.cached import CachedWidget
from normviz._views.kit.guard import guarded
from normviz._views.kit.theme import Theme, fitting_size, text_width

Ticks = Sequence[tuple[float, str]]
_TICK_LENGTH = _GAP = 4
_label = lru_cache(maxsize=1024)(number)  # a moving axis writes the same few on every frame


def round_ticks(low: float, high: float, most: float, whole: bool = False) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten. Two at least, since one alone gives no scale."""
    least_step = max((high - low) / max(most, 2.5), 1 if whole else 0)
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least_step * (1 - 1e-9))
    multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    if len(multiples) < 2 and step > whole:
        return round_ticks(low, high, 1.5 * max(most, 2.5), whole)
    digits = max(3, len(str(max(abs(multiples.start), abs(multiples.stop)) * 5)))
    return [(multiple * step, _label(multiple * step, digits)) for multiple in multiples]


def decade_ticks(low: float, high: float, most: float) -> Ticks:
    """Ticks for a range of log₁₀ values. Those between the labelled ones have no text."""
    if high - low < 1:
        return [
            (math.log10(value), text) for value, text in round_ticks(10**low, 10**high, most / 1.5) if value
        ]
    stride = math.ceil((high - low) / max(most, 2))
    while (count := math.floor(high / stride) - math.ceil(low / stride) + 1) < 2 and stride > 1:
        stride -= 1
    labelled = (1, 2, 5) if (high - low) * 4 < most else (1,) if count > 1 else (1, 3)
    ticks = []
    for exponent in range(math.floor(low), math.ceil(high) + 1):
        for factor in range(1, 10 if stride == 1 else 2):
            text = ""
            if factor in labelled and exponent % stride == 0:
                plain = len(labelled) > 1 or (low > -4 and high < 5)
                text = _label(factor * 10.0**exponent) if plain else "10" + superscript(exponent)
            ticks.append((exponent + math.log10(factor), text))
    return [(value, text) for value, text in ticks if low <= value <= high]


class Axis(CachedWidget):
    """Its plot gives it its place and range. On a `log` axis, plot log₁₀ of the values.

    With the ticks chosen here, `pg.AxisItem` would add only cost, on every frame in which a range moves.
    """

    def __init__(self, side: str, theme: Theme, parent: QGraphicsItem) -> None:
        super().__init__(parent)
        self._side, self._theme = side, theme
        self._line = QFontMetricsF(theme.font(12)).height()
        self._upright = side == "left"
        self.title = ""
        self.given_title: str | None = None  # the user's, which stands in for the view's
        self.title_room = 1e4  # about its length, which is not yet known when it is asked its thickness
        self.labelled = True  # not where a neighbour labels the same scale
        self.colour = theme.ink
        self.log = False
        self.whole = False
        self.fixed_ticks: Ticks | None = None
        self.ticks: Ticks = []
        self._marks: list[tuple[float, str]] = []  # pixels along the axis, and the label if any
        self.pinned: tuple[float, str] | None = None
        self.shows_pin = True
        self._start, self._pixels_per_unit, self._ticked = 0.0, 1.0, (0.0, 1.0)

    @property
    def shown_title(self) -> str:
        return self.title if self.given_title is None else self.given_title

    def read(self, value: float) -> str:
        """What a place along the axis stands for."""
        for at, text in self.fixed_ticks or ():
            if text and abs(at - value) < 1e-9:
                return text
        return number(10 ** min(value, 308) if self.log else value, 4)

    def thickness(self, low: float, high: float, length: float) -> float:
        """The room that this axis needs across, to show that range over that many pixels."""
        if not self.labelled:
            return _TICK_LENGTH + _GAP
        across = self._line
        if self._upright:
            labels = (text for _, text in self._choose_ticks(low, high, length))
            across = max(text_width(self._theme, text, 12) for text in ("−0.0", *labels))
        lines = len(self._title_lines(self.title_room))
        # Chinese characters fill their line, where Latin letters leave some of it clear.
        is_tall = any(east_asian_width(each) == "W" for each in self.shown_title)
        clear = (0.35 if self._upright else 0.05) + 0.2 * is_tall
        title = (lines + clear) * self._line if lines else 0
        return _TICK_LENGTH + _GAP + across + title

    def _title_lines(self, length: float) -> list[str]:
        """On one line if it can be, at the cost of a closing remark in brackets; or else on two."""
        title = " ".join(self.shown_title.split())
        shorter = title.rpartition(" (")[0] if self.given_title is None else ""
        for line in (title, shorter or title):
            if text_width(self._theme, line, 11) <= length:
                return [line] if line else []
        middle = len(line) // 2
        breaks = [at + 1 for at, each in enumerate(line) if each in " _-" and abs(at - middle) < middle / 2]
        cut = min(breaks, key=lambda at: abs(at - middle), default=middle)
        return [line[:cut].rstrip(), line[cut:]]

    def span(self, place: QRectF, shown: tuple[float, float], ticked: tuple[float, float]) -> None:
        self.setGeometry(place)
        length = place.height() if self._upright else place.width()
        pixels_per_unit = length / (shown[1] - shown[0])
        self._start, self._pixels_per_unit = shown[0], pixels_per_unit
        ticks = self._choose_ticks(*ticked, pixels_per_unit * (ticked[1] - ticked[0]))
        self.ticks = self._uncrowded(ticks, pixels_per_unit)
        marks = (
            ((value - shown[0]) * pixels_per_unit, text)
            for value, text in (*self.ticks, *(tick for tick in ticks if not tick[1]))
        )
        self._marks = [(at, text) for at, text in marks if -0.01 <= at <= length + 0.01]
        self._ticked = ticked
        self.update()

    def pin(self, value: float, text: str) -> None:
        """A tick in bold that follows a cursor. Labels near it make way, lest they seem the cursor's."""
        if (value, text) != self.pinned:
            self.pinned = value, text
            self.update()

    def boundingRect(self) -> QRectF:
        spill = self._line * (0.6 if self._upright else 4)  # of the labels at the ends
        across, down = (1, spill) if self._upright else (spill, 1)
        return QRectF(self.rect().adjusted(-across, -down, across, down))

    def _choose_ticks(self, low: float, high: float, length: float) -> Ticks:
        if self.fixed_ticks is not None:
            spare = 1e-6 * (high - low)
            return [tick for tick in self.fixed_ticks if low - spare <= tick[0] <= high + spare]
        most = length / (self._line * (2.5 if self._upright else 3.4))
        return decade_ticks(low, high, most) if self.log else round_ticks(low, high, most, self.whole)

    def _uncrowded(self, ticks: Ticks, pixels_per_unit: float) -> Ticks:
        """The labelled ticks, less any whose text would touch that of one before it."""
        kept: list[tuple[float, str]] = []
        taken: list[tuple[float, float]] = []
        for value, text in ticks:
            if text:
                half = 0.4 * self._line if self._upright else text_width(self._theme, text, 12) / 2 + 4
                place = value * pixels_per_unit
                if all(abs(place - other) >= half + its_half for other, its_half in taken):
                    kept.append((value, text))
                    taken.append((place, half))
        return kept

    @guarded
    def paint(self, painter: QPainter) -> None:
        self._draw_scale(painter)
        if self.shown_title and self.labelled:
            self._draw_title(painter)

    def _draw_scale(self, painter: QPainter) -> None:
        width, height = self.size().width(), self.size().height()

        def point(along: float, out: float) -> QPointF:
            if self._upright:
                return QPointF(width - 1 - out, height - along)
            return QPointF(along, out if self._side == "bottom" else height - 1 - out)

        def draw(marks: list[tuple[float, str]], lines: list[QLineF], colour: str, bold: bool) -> None:
            painter.setPen(self._theme.pen(colour))
            painter.setFont(self._theme.font(12, bold=bold))
            for at, text in marks:
                lines.append(QLineF(point(at, 0), point(at, _TICK_LENGTH if text else _TICK_LENGTH / 2)))
                if text and self.labelled:
                    size, clear = text_width(self._theme, text, 12), _TICK_LENGTH + _GAP - 1
                    middle = point(at, clear + (size if self._upright else self._line) / 2)
                    painter.drawText(middle + QPointF(-size / 2, 0.29 * self._line), self._theme.spelt(text))
            painter.drawLines(lines)

        spine = QLineF(point(0 if self._upright else -1, 0), point(height if self._upright else width, 0))
        marks, pinned = self._marks, []
        low, high = self._ticked
        if self.pinned is not None and self.shows_pin and low - 1e-9 <= self.pinned[0] <= high + 1e-9:
            pinned = [((self.pinned[0] - self._start) * self._pixels_per_unit, self.pinned[1])]
            reach = text_width(self._theme, self.pinned[1], 12) + self._line
            marks = [
                (at, text) for at, text in marks if abs(at - pinned[0][0]) > reach and text != pinned[0][1]
            ]
        draw(marks, [spine], self._theme.muted, bold=False)
        if pinned:
            draw(pinned, [], self._theme.solution, bold=True)

    def _draw_title(self, painter: QPainter) -> None:
        area, theme = self.rect(), self._theme
        painter.save()
        if self._upright:
            painter.rotate(-90)
            area = QRectF(-area.height(), 0, area.height(), area.width())
        lines = self._title_lines(self.title_room)
        font = theme.font(min((fitting_size(theme, line, area.width()) for line in lines), default=13))
        metrics = QFontMetricsF(font)
        text = "\n".join(
            metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, area.width()) for line in lines
        )
        painter.setFont(font)
        painter.setPen(QColor(self.colour))
        outer = Qt.AlignmentFlag.AlignBottom if self._side == "bottom" else Qt.AlignmentFlag.AlignTop
        painter.drawText(area, outer | Qt.AlignmentFlag.AlignHCenter, theme.spelt(text))
        painter.restore()

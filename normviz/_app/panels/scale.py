"""A slider with a labelled scale beneath it."""

from collections.abc import Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSlider, QStyle, QWidget


class Scale(QWidget):
    def __init__(self, slider: QSlider) -> None:
        super().__init__()
        self._slider = slider
        self.ticks: Sequence[tuple[float, str]] = ()
        self.setFixedHeight(self.fontMetrics().height() + 4)

    def set_ticks(self, ticks: Sequence[tuple[float, str]]) -> None:
        """Each is a share of the slider's travel and a label, which may be empty."""
        if ticks != self.ticks:
            self.ticks = ticks
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        handle = self.style().pixelMetric(QStyle.PixelMetric.PM_SliderLength, None, self._slider)
        with QPainter(self) as painter:
            painter.setPen(self.palette().placeholderText().color())
            travel, dirty = self._slider.width() - handle, event.rect()
            for share, text in self.ticks:
                x = round(handle / 2 + share * travel)
                painter.drawLine(x, 0, x, 4 if text else 1)
                if text and dirty.bottom() >= 4:  # the slider's own repaints reach a little way in
                    width = self.fontMetrics().horizontalAdvance(text) + 2
                    left = min(max(x - width // 2, 0), self.width() - width)
                    painter.drawText(
                        QRect(left, 4, width, self.height() - 4), Qt.AlignmentFlag.AlignCenter, text
                    )

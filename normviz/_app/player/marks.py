"""A mark for each step, which says how far it is done and goes there when clicked."""

from typing import Literal

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from normviz._base.text import tr
from normviz._model.answers import Record
from normviz._model.lessons import Lesson
from normviz._views.kit.theme import Theme

State = Literal["unseen", "seen", "open", "right"]  # the last two are of exercises


class StepMarks(QWidget):
    """A disc for a step and a square for an exercise. Each is hollow until it is done."""

    chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(accessibleName=tr("Steps"))
        self.setToolTip(
            tr("The steps; a square is an exercise. Each fills when it is done. Click one to go there.")
        )
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.states: list[State] = []
        self._current = 0
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.setFixedHeight(round(20 * theme.scale))
        self.update()

    def show_progress(self, lesson: Lesson, record: Record, current: int) -> None:
        self._current, self.states = current, []
        for step, slide in enumerate(lesson.slides, start=1):
            if slide.exercise:
                self.states.append("right" if record.is_right(step) else "open")
            else:
                self.states.append("seen" if step in record.seen else "unseen")
        self.update()

    def centre(self, place: int) -> QPointF:
        return QPointF((place + 0.5) * self._pitch, self.height() / 2)

    @property
    def _pitch(self) -> float:
        return min(22 * self._theme.scale, self.width() / max(len(self.states), 1))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = int(event.position().x() // self._pitch)
        if event.button() == Qt.MouseButton.LeftButton and 0 <= place < len(self.states):
            self.chosen.emit(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = self._theme
        radius = min(4.5 * theme.scale, 0.3 * self._pitch)
        colours = {"unseen": theme.muted, "seen": theme.loss, "open": theme.muted, "right": theme.truth}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)

            def draw(place: int, reach: float, colour: str, filled: bool) -> None:
                painter.setPen(theme.pen(colour, 1.3))
                painter.setBrush(QColor(colour) if filled else Qt.BrushStyle.NoBrush)
                box = QRectF(-reach, -reach, 2 * reach, 2 * reach).translated(self.centre(place))
                corner = reach / 4 if self.states[place] in ("open", "right") else reach
                painter.drawRoundedRect(box, corner, corner)

            for place, state in enumerate(self.states):
                draw(place, radius, colours[state], state in ("seen", "right"))
                if place == self._current:
                    draw(place, radius + 3.5 * theme.scale, theme.loss, False)

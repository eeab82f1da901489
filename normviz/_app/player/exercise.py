"""An exercise: its question, the means to answer it, and what is said of the answer."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QFrame,
    QHBoxLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QVBoxLayout,
)

from normviz._app.player.passage import PassageLabel
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.alpha_text import parse_number
from normviz._model.answers import Given
from normviz._model.exercises import Choose, Exercise, GiveNumber, ReachGoal, Verdict
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.theme import Theme, faded
from normviz._views.narration import Narration

_SIZE = 14


class ChoiceButton(QAbstractButton):
    """Its words wrap and may hold formulas. Once chosen, a tick or a cross takes the place of its letter."""

    def __init__(self, letter: str, theme: Theme) -> None:
        super().__init__()
        self.right: bool | None = None
        self._letter, self._theme = letter, theme
        self.label = PassageLabel(theme, _SIZE)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        row, pad = QHBoxLayout(self), round(5 * theme.scale)
        row.setContentsMargins(round(32 * theme.scale), pad, pad, pad)
        row.addWidget(self.label)
        self.setMinimumHeight(round(27 * theme.scale))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)

    def show_mark(self, right: bool | None) -> None:
        self.right = right
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, scale = self._theme, self._theme.scale
        lit = self.underMouse() or self.hasFocus()
        colour = {None: theme.loss if lit else theme.muted, True: theme.truth, False: theme.penalty}[
            self.right
        ]
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.pen(colour if lit or self.right is not None else theme.faint))
            painter.setBrush(QColor(theme.paper) if self.right is None else faded(colour, 0.1))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)
            painter.setPen(QColor(colour))
            painter.setFont(theme.font(_SIZE, bold=True))
            mark = {None: self._letter, True: "✓", False: "✗"}[self.right]
            painter.drawText(QPointF(10 * scale, self.label.y() + painter.fontMetrics().ascent()), mark)


class _NumberBox(QLineEdit):
    def event(self, event: QEvent) -> bool:
        """Until something is typed, the arrows are still a presenter's clicker's."""
        is_arrow = isinstance(event, QKeyEvent) and event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right)
        if is_arrow and event.type() == QEvent.Type.ShortcutOverride and not self.isModified():
            return False
        return super().event(event)


class ExerciseCard(QFrame):
    answered = Signal(object)  # the place of a choice or a number; None for a goal

    def __init__(self, exercise: Exercise, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("exercise")
        self._exercise, self._theme = exercise, theme
        self._told: Narration | None = None
        self._said = ""  # the reason or hint on show
        self.question = PassageLabel(theme, underlines=True)
        self.choices: list[ChoiceButton] = []
        self.box = configured(_NumberBox(self), visible=False, accessibleName=tr("Your answer"))
        self.box.setPlaceholderText(tr("Your answer"))
        self.box.returnPressed.connect(self._check)
        self.check_button = configured(QPushButton(tr("Check"), self), visible=False)
        self.check_button.clicked.connect(self._check)
        self.outcome = configured(plain_label(wrap=True), visible=False)
        self.feedback = PassageLabel(theme, _SIZE, underlines=True)
        heading = plain_label(tr("Goal") if isinstance(exercise, ReachGoal) else tr("Exercise"))
        heading.setObjectName("player_heading")
        heading.setFont(theme.font(12, bold=True))
        self.outcome.setFont(theme.font(_SIZE, bold=True))
        for control in (self.box, self.check_button):
            control.setFont(theme.font(_SIZE))

        column, pad = QVBoxLayout(self), round(9 * theme.scale)
        column.setContentsMargins(pad, pad - 2, pad, pad - 2)
        column.setSpacing(round(5 * theme.scale))
        column.addWidget(heading)
        column.addWidget(self.question)
        if isinstance(exercise, Choose):
            for place in range(len(exercise.choices)):
                self.choices.append(button := ChoiceButton(chr(ord("A") + place), theme))
                button.clicked.connect(lambda _=False, place=place: self.answered.emit(place))
                column.addWidget(button)
        else:
            row = QHBoxLayout()
            column.addLayout(row)
            row.addWidget(self.box, 1)
            row.addWidget(self.check_button)
            self.box.setVisible(isinstance(exercise, GiveNumber))
            self.check_button.show()
            if isinstance(exercise, ReachGoal):
                self.check_button.setText(tr("Check this scene"))
                row.addStretch(1)
        column.addWidget(self.outcome)
        column.addWidget(self.feedback)
        self.feedback.hide()

    def show_words(self, told: Narration, *, steady: bool = False) -> None:
        self._told = told
        self.question.show_passage(told.passages[self._exercise.question], steady=steady)
        if isinstance(self._exercise, Choose):
            for button, choice in zip(self.choices, self._exercise.choices, strict=True):
                button.label.show_passage(told.passages[choice.text], steady=steady)
                button.setAccessibleName(button.label.text())
        self.feedback.show_passage(told.passages.get(self._said, ()), steady=steady)
        self.feedback.setVisible(bool(self._said))

    def show_verdict(self, given: Given, verdict: Verdict) -> None:
        for place, button in enumerate(self.choices):
            button.show_mark(verdict.right if place == given else None)
        if isinstance(self._exercise, GiveNumber) and not self.box.text():
            self.box.setText(f"{given:.12g}")
        if isinstance(self._exercise, ReachGoal):
            words = tr("Goal reached.") if verdict.right else tr("Not there yet.")
        else:
            words = tr("Right.") if verdict.right else tr("Not quite. Try again.")
        colour, mark = (self._theme.truth, "✓ ") if verdict.right else (self._theme.penalty, "✗ ")
        self._say(mark + words, colour, verdict.feedback)

    def show_reached_before(self) -> None:
        self._say("✓ " + tr("You have reached this goal before."), self._theme.truth)

    def show_waiting(self) -> None:
        self._say(tr("Checking…"), self._theme.muted)

    def show_refusal(self, message: str) -> None:
        """Of what is no answer at all, and so is not counted as a try."""
        self._say(message, self._theme.penalty)

    def _say(self, words: str, colour: str, feedback: str = "") -> None:
        configured(self.outcome, text=words, styleSheet=f"color: {colour}", visible=True)
        self._said = feedback
        if self._told is not None:
            self.show_words(self._told)

    def _check(self) -> None:
        if not isinstance(self._exercise, GiveNumber):
            self.answered.emit(None)
            return
        try:
            given = parse_number(self.box.text())
        except NormvizError as refusal:
            self.show_refusal(str(refusal))
        else:
            self.box.setModified(False)
            self.box.selectAll()  # so that another try replaces it
            self.answered.emit(given)

"""Notices that have a remedy, each with a button for it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QPushButton, QSizePolicy, QToolButton, QVBoxLayout, QWidget

from normviz._base.notices import Remedy
from normviz._base.text import tr
from normviz._views.kit.controls import configured, plain_label, plain_tip
from normviz._views.kit.flow import FlowLayout

Advice = tuple[str, Sequence[Remedy]]
_LONGEST_TITLE = 36


def button_text(remedy: Remedy) -> str:
    """It may hold a user's words, in which Qt would take & for a shortcut."""
    title = remedy.title
    return (title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 8]}…{title[-7:]}").replace(
        "&", "&&"
    )


class RemedyButtons(QWidget):
    chosen = Signal(object)  # a Remedy

    def __init__(self) -> None:
        super().__init__()
        self._row = FlowLayout(self)
        self.buttons: list[QPushButton] = []

    def offer(self, remedies: Sequence[Remedy]) -> None:
        while self.buttons:
            self.buttons[-1].hide()
            self.buttons.pop().deleteLater()
        for remedy in remedies:
            button = configured(QPushButton(button_text(remedy)), objectName="remedy", autoDefault=False)
            button.setToolTip(plain_tip(tr("On the command line: {flag}").format(flag=remedy.flag[:200])))
            button.clicked.connect(partial(self._choose, remedy))
            self._row.addWidget(button)
            self.buttons.append(button)
        self.setHidden(not remedies)

    def _choose(self, remedy: Remedy, _checked: bool = False) -> None:
        self.chosen.emit(remedy)


class AdviceList(QWidget):
    chosen = Signal(object)  # a Remedy
    dismissed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Advice] = []
        self._cards: list[QFrame] = []
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(4)
        self.hide()

    def show_advice(self, advice: list[Advice]) -> None:
        if advice == self.shown:
            return
        self.shown = advice
        while self._cards:
            self._cards[-1].hide()
            self._cards.pop().deleteLater()
        for words, remedies in advice:
            self._cards.append(self._card(words, remedies))
            self._column.addWidget(self._cards[-1])
        self.setHidden(not advice)

    def _card(self, words: str, remedies: Sequence[Remedy]) -> QFrame:
        card = configured(QFrame(), objectName="advice")
        label = plain_label(words, wrap=True)
        label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        close = configured(QToolButton(), text="×", autoRaise=True, toolTip=tr("Leave it as it is"))
        close.setAccessibleName(close.toolTip())
        close.setFixedSize(self.fontMetrics().height(), self.fontMetrics().height())
        close.clicked.connect(lambda: self.dismissed.emit(words))
        buttons = RemedyButtons()
        buttons.chosen.connect(self.chosen)
        grid = QGridLayout(card)
        grid.setContentsMargins(2, 2, 0, 0)
        grid.setSpacing(0)
        grid.addWidget(label, 0, 0)
        grid.addWidget(close, 0, 1, Qt.AlignmentFlag.AlignTop)
        grid.addWidget(buttons, 1, 0, 1, 2)
        buttons.offer(remedies)
        return card

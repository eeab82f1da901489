"""The editor's boxes for text. They have no undo of their own: the talk's covers all that is done to it."""

import math
from collections.abc import Callable
from itertools import takewhile
from operator import eq

from PySide6.QtCore import QEvent, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QTextCursor
from PySide6.QtWidgets import QLineEdit, QPushButton, QSizePolicy, QTextEdit

from normviz._views.kit.controls import configured


def button(text: str, act: Callable[[], object] | None, tip: str = "") -> QPushButton:
    """Return in a box never presses it."""
    made = configured(QPushButton(text), autoDefault=False, toolTip=tip)
    if len(text) == 1:
        made.setAccessibleName(tip)
    if act is not None:
        made.clicked.connect(lambda: act())
    return made


def _claims_undo(event: QEvent) -> bool:
    keys = QKeySequence.StandardKey
    is_claim = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
    return (
        is_claim and isinstance(event, QKeyEvent) and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )


def _shared(one: str, other: str) -> int:
    """How many characters both begin with."""
    return sum(takewhile(bool, map(eq, one, other)))


def _end_of_change(old: str, new: str) -> int:
    """Its place in `new`."""
    start = _shared(old, new)
    return len(new) - _shared(old[start:][::-1], new[start:][::-1])


def _goes_on_typing(old: str, new: str) -> bool:
    """Whether one more letter of a word was typed."""
    end = _end_of_change(old, new)
    return end > 0 and new[: end - 1] + new[end:] == old and not new[end - 1].isspace()


class LineBox(QLineEdit):
    edited = Signal(bool)  # whether it joins the last step of undo

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        configured(self, accessibleName=name, placeholderText=placeholder)
        self._before, self._typing = "", False
        self.textEdited.connect(self._note_edit)

    def show_text(self, text: str) -> None:
        self._before, self._typing = text, False
        if text != self.text():
            self.setText(text)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self._typing = False
        return not _claims_undo(event) and super().event(event)

    def _note_edit(self, text: str) -> None:
        joining = self._typing and _goes_on_typing(self._before, text)
        self._before, self._typing = text, len(text) > len(self._before)
        self.edited.emit(joining)


class MarkupBox(QTextEdit):
    """As tall as its text, unless it is given more room."""

    edited = Signal(bool)  # whether it joins the last step of undo
    entered = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__()
        configured(self, accessibleName=name, placeholderText=placeholder, tabChangesFocus=True)
        configured(self, acceptRichText=False, undoRedoEnabled=False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(3)
        self._before, self._typing = "", False
        self.textChanged.connect(self._note_edit)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def text(self) -> str:
        """`toPlainText` would turn no-break spaces into plain ones."""
        return self.document().toRawText().replace("\u2029", "\n").replace("\u2028", "\n")

    def show_text(self, text: str) -> None:
        """The cursor goes to what has changed, so that typing can go on after an undo."""
        old, self._before, self._typing = self.text(), text, False
        if text != old:
            with QSignalBlocker(self):
                self.setPlainText(text)
            if self.hasFocus():
                cursor, head = self.textCursor(), text[: _end_of_change(old, text)]
                cursor.setPosition(len(head.encode("utf-16-le", "surrogatepass")) // 2)
                self.setTextCursor(cursor)

    def surround(self, mark: str, example: str) -> None:
        """The selection, or else an example, which is then selected to be typed over."""
        cursor = self.textCursor()
        chosen = cursor.selectedText() or example
        # A double click may take a space along, and no formula begins or ends with one.
        before, inner, after = chosen.partition(chosen.strip() or chosen)
        start = cursor.selectionStart() + len(before + mark)
        cursor.insertText(before + mark + inner + mark + after)
        end = cursor.position() - len(mark + after)
        cursor.setPosition(start)
        cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        self.setTextCursor(cursor)

    def sizeHint(self) -> QSize:
        lines = max(self.document().size().height(), self.fontMetrics().height() + 6)
        return QSize(100, math.ceil(lines) + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def event(self, event: QEvent) -> bool:
        return not _claims_undo(event) and super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._typing = False
        self.entered.emit()

    def _note_edit(self) -> None:
        if (text := self.text()) != self._before:  # an input method also reports what it has yet to commit
            joining = self._typing and _goes_on_typing(self._before, text)
            self._before, self._typing = text, len(text) > len(self._before)
            self.edited.emit(joining)

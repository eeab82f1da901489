"""Buttons that write a caption's markup into whichever of some boxes was last in use."""

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QHBoxLayout, QWidget

from normviz._app.editor.boxes import MarkupBox, button
from normviz._app.editor.values import OfferedValues, ValuePicker
from normviz._base.text import tr


class MarkupBar(QWidget):
    def __init__(self, values: OfferedValues, first: MarkupBox) -> None:
        super().__init__()
        self._first = self._last = first
        self.serve(first)
        self.value_button = button(
            tr("Insert a value…"), lambda: ValuePicker(self.value_button, values, self._insert, live=True)
        )
        self.formula_button = button(tr("Formula"), lambda: self._box().surround("$", r"\alpha \|w\|_1"))
        self.bold_button = button(tr("Bold"), lambda: self._box().surround("**", tr("bold")))
        self.bullet_button = button(tr("Bullet"), self._bullet)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (self.value_button, self.formula_button, self.bold_button, self.bullet_button):
            row.addWidget(each)
        row.addStretch(1)

    def serve(self, box: MarkupBox) -> MarkupBox:
        box.entered.connect(lambda: setattr(self, "_last", box))
        return box

    def _box(self) -> MarkupBox:
        box = self._last if self._last.isVisible() else self._first
        box.setFocus()
        return box

    def _insert(self, name: str) -> None:
        self._box().insertPlainText(f"{{{name}}}")

    def _bullet(self) -> None:
        cursor = self._box().textCursor()
        cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock)
        if cursor.block().text().startswith("- "):
            cursor.movePosition(QTextCursor.MoveOperation.Right, QTextCursor.MoveMode.KeepAnchor, 2)
            cursor.removeSelectedText()
        else:
            cursor.insertText("- ")

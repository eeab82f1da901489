"""The soak's turns in the talk editor."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox

from normviz._app.editor.boxes import LineBox, MarkupBox
from normviz._app.editor.values import ValuePicker
from normviz._model.lessons import lesson_files
from tests.app.driver import LEFT

MARKUP = [
    "{alpha} and {now.selected:.0%}",
    "{now.validation_error} {2.zeros} {path#2.nothing}",
    "- **$\\frac{1}{2}$**\n$$\\sum_j w_j$$",
    "$\\frac{1$ <b>岭 \U0001f600",
    "",
]
LINES = ["selected", "coef[x]", "3", "-0.5", "1e999", "nan", " "]
_MOST_SLIDES = 20


class Lecturer:
    def __init__(self, app, random):
        self._app, self._random = app, random

    @property
    def _editor(self):
        return self._app.window.editor.dialog

    def write(self):
        """Several actions, since the editor is soon closed again."""
        editing = self._app.window.editor.editing
        while len(self._app.document.talk) > _MOST_SLIDES:
            editing.delete()
        if self._random.random() < 0.1:
            editing.copy_lesson(self._random.choice(list(lesson_files())))
        self._app.window.editor.show() if self._app.document.talk else editing.add()
        for _ in range(12):
            self._random.choice([self._button, self._type] * 2 + [self._turn, self._kind, self._slide])()
            QApplication.processEvents()

    def _one(self, *kinds):
        found = (each for kind in kinds for each in self._editor.findChildren(kind))
        usable = [each for each in found if each.isVisible() and each.isEnabled()]
        return self._random.choice(usable) if usable else None

    def _button(self):
        """Those of the forms and the preview too. One with a menu would wait for the menu to close."""
        button = self._one(QAbstractButton)
        if button and button is not self._editor.buttons["copy"] and not QApplication.activeModalWidget():
            button.click()
        if isinstance(picker := QApplication.activePopupWidget(), ValuePicker):
            QTest.mouseClick(picker.list.viewport(), LEFT, pos=QPoint(8, self._random.randrange(4, 200)))
            picker.close()

    def _type(self):
        if box := self._one(MarkupBox, LineBox):
            box.setFocus()
            box.selectAll()
            if isinstance(box, MarkupBox):
                box.insertPlainText(self._random.choice(MARKUP))
            else:
                QTest.keyClicks(box, self._random.choice(LINES))

    def _turn(self):
        self._editor.form.setCurrentIndex(self._random.choice([0, 1, 1, 2]))

    def _kind(self):
        self._editor.form.setCurrentWidget(self._editor.form.exercise)
        if box := self._one(QComboBox):
            box.setCurrentIndex(place := self._random.randrange(box.count()))
            box.activated.emit(place)

    def _slide(self):
        slides = self._editor.slides
        if slides.isVisible():
            QTest.mouseClick(slides.viewport(), LEFT, pos=QPoint(8, self._random.randrange(4, 300)))

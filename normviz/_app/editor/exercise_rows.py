"""The parts of the exercise's form: a choice, a goal's condition, and the boxes for numbers and names."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QRadioButton, QWidget

from normviz._app.editor.boxes import LineBox, MarkupBox, button
from normviz._app.editor.markup_bar import MarkupBar
from normviz._app.editor.values import OfferedValues, ValuePicker
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.alpha_text import parse_number
from normviz._model.exercises import Choice, Condition
from normviz._views.kit.controls import plain_label


def as_typed(value: float | str | None) -> str:
    return "" if value is None else value if isinstance(value, str) else repr(value).removesuffix(".0")


class NumberBox(LineBox):
    """While its text is no number, `fault` says why and `value` is the last that was."""

    def __init__(self, name: str, placeholder: str, *, signed: bool = True) -> None:
        super().__init__(name, placeholder)
        self.value: float | None = None
        self.fault, self._signed = "", signed
        self.edited.connect(self._read)

    def show_value(self, value: float | None) -> None:
        self.value, self.fault = value, ""
        self.show_text(as_typed(value))

    def _read(self) -> None:
        try:
            value = parse_number(self.text()) if self.text().strip() else None
        except NormvizError as refusal:
            self.fault = str(refusal)
        else:
            self.value, self.fault = value if self._signed or value is None else abs(value), ""


class NameBox(QWidget):
    """A named value, typed or picked."""

    def __init__(self, values: OfferedValues, name: str, placeholder: str) -> None:
        super().__init__()
        self.box = LineBox(name, placeholder)
        self.button = button(tr("Pick…"), lambda: ValuePicker(self.button, values, self._take, live=False))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.box, 1)
        row.addWidget(self.button)

    def text(self) -> str:
        """With or without a caption's braces."""
        return self.box.text().strip().removeprefix("{").removesuffix("}")

    def _take(self, name: str) -> None:
        self.box.show_text(name)
        self.box.edited.emit(False)


class Row(QWidget):
    edited = Signal(bool)  # whether it joins the last step of undo

    def __init__(self) -> None:
        super().__init__()
        self.remove_button: QPushButton = button("×", None, tr("Remove"))
        self.remove_button.setFixedWidth(round(1.6 * self.fontMetrics().height()))
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 4, 0, 4)
        self._grid.setVerticalSpacing(3)


class ChoiceRow(Row):
    def __init__(self, letter: str, bar: MarkupBar) -> None:
        super().__init__()
        self.right = QRadioButton(letter)
        self.right.setToolTip(tr("This is the right choice"))
        self.right.setFixedWidth(round(2.4 * self.fontMetrics().height()))
        name = tr("Choice {letter}").format(letter=letter)
        self.text = bar.serve(MarkupBox(name, name))
        self.reason = bar.serve(MarkupBox(tr("Why it is right or wrong"), tr("Why it is right or wrong")))
        for part, row, column in (
            (self.right, 0, 0),
            (self.text, 0, 1),
            (self.reason, 1, 1),
            (self.remove_button, 0, 2),
        ):
            self._grid.addWidget(part, row, column)
        self.text.edited.connect(self.edited)
        self.reason.edited.connect(self.edited)

    @property
    def part(self) -> Choice:
        return Choice(text=self.text.text(), reason=self.reason.text(), right=self.right.isChecked())

    def show_part(self, choice: Choice) -> None:
        self.text.show_text(choice.text)
        self.reason.show_text(choice.reason)
        self.right.setChecked(choice.right)


class ConditionRow(Row):
    def __init__(self, values: OfferedValues) -> None:
        super().__init__()
        self.name = NameBox(values, tr("A named value"), tr("A named value"))
        self.least, self.most = NumberBox(tr("at least"), tr("any")), NumberBox(tr("at most"), tr("any"))
        limits = QHBoxLayout()
        limits.setSpacing(8)
        for box in (self.least, self.most):
            limits.addWidget(plain_label(box.accessibleName()))
            limits.addWidget(box)
        self._grid.addWidget(self.name, 0, 0)
        self._grid.addLayout(limits, 1, 0)
        self._grid.addWidget(self.remove_button, 0, 1)
        for each in (self.name.box, self.least, self.most):
            each.edited.connect(self.edited)

    @property
    def part(self) -> Condition:
        return Condition(name=self.name.text(), least=self.least.value, most=self.most.value)

    def show_part(self, condition: Condition) -> None:
        self.name.box.show_text(condition.name)
        self.least.show_value(condition.least)
        self.most.show_value(condition.most)

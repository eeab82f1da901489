"""The form for a slide's exercise, which says what the exercise still lacks."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from string import ascii_uppercase
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QHBoxLayout, QVBoxLayout, QWidget

from normviz._app.editor.boxes import MarkupBox, button
from normviz._app.editor.exercise_rows import ChoiceRow, ConditionRow, NameBox, NumberBox, as_typed
from normviz._app.editor.markup_bar import MarkupBar
from normviz._app.editor.values import OfferedValues
from normviz._base.errors import NormvizError
from normviz._base.text import number, tr
from normviz._model.alpha_text import parse_number
from normviz._model.exercises import (
    MOST_CHOICES,
    MOST_CONDITIONS,
    Choice,
    Choose,
    Condition,
    Exercise,
    GiveNumber,
    ReachGoal,
)
from normviz._views.kit import controls
from normviz._views.kit.controls import configured, plain_label, scrolling


class RowList(QWidget):
    """Choices or conditions. Rows beyond the count wait, hidden."""

    edited = Signal(bool)  # whether it joins the last step of undo

    def __init__(self, rows: Sequence[ChoiceRow | ConditionRow], blank: Any, about: str, add: str) -> None:
        super().__init__()
        self.rows, self._count = rows, 0
        self.add_button = button(add, lambda: self._change([*self.parts, blank]))
        column, last = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(2)
        column.addWidget(plain_label(about, wrap=True))
        for place, row in enumerate(rows):
            column.addWidget(row)
            row.edited.connect(self.edited)
            row.remove_button.clicked.connect(partial(self._remove, place))
        last.addWidget(self.add_button)
        last.addStretch(1)
        column.addLayout(last)

    @property
    def parts(self) -> tuple[Any, ...]:
        return tuple(row.part for row in self.rows[: self._count])

    def show_parts(self, parts: Sequence[Any]) -> None:
        self._count = len(parts)
        for place, row in enumerate(self.rows):
            row.setVisible(place < len(parts))
            if place < len(parts):
                row.show_part(parts[place])
        self.add_button.setEnabled(len(parts) < len(self.rows))

    def _remove(self, place: int) -> None:
        self._change([*self.parts[:place], *self.parts[place + 1 :]])

    def _change(self, parts: Sequence[Any]) -> None:
        self.show_parts(parts)
        self.edited.emit(False)


class ExerciseForm(QWidget):
    """The boxes of the other kinds keep their text, so trying another kind loses nothing."""

    edited = Signal(object, bool)  # the exercise or None, and whether it joins the last step of undo

    def __init__(self, values: OfferedValues) -> None:
        super().__init__()
        self._values = values
        self.kind = configured(controls.Choice(), accessibleName=tr("Kind of exercise"))
        self.kind.offer(
            {
                None: tr("No exercise"),
                Choose: tr("Choose an answer"),
                GiveNumber: tr("Give a number"),
                ReachGoal: tr("Reach a goal in the scene"),
            }.items()
        )
        self.question = MarkupBox(tr("Question"))
        self.bar = bar = MarkupBar(values, self.question)
        self._choice_rows = [ChoiceRow(letter, bar) for letter in ascii_uppercase[:MOST_CHOICES]]
        self._condition_rows = [ConditionRow(values) for _ in range(MOST_CONDITIONS)]
        self.choices = RowList(
            self._choice_rows,
            Choice(text=""),
            tr("The choices, with a dot at the right one:"),
            tr("Add a choice"),
        )
        self.conditions = RowList(
            self._condition_rows,
            Condition(name=""),
            tr("The goal is reached when all of these hold:"),
            tr("Add a condition"),
        )
        self.answer = NameBox(values, tr("Answer"), tr("A number, or a named value"))
        self.tolerance = NumberBox(tr("Tolerance, ±"), "0", signed=False)
        self.hint = bar.serve(MarkupBox(tr("Hint"), tr("Shown after a wrong answer")))
        self.reason = bar.serve(MarkupBox(tr("Explanation"), tr("Shown after a right answer")))
        self.advice = configured(plain_label(wrap=True), objectName="player_notice")

        self._form = form = QFormLayout(fields := QWidget())
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        form.addRow(tr("Question"), self.question)
        form.addRow(self.choices)
        form.addRow(self.conditions)
        form.addRow(tr("Answer"), self.answer)
        for box in (self.tolerance, self.hint, self.reason):
            form.addRow(box.accessibleName(), box)
        column = QVBoxLayout(self)
        column.addWidget(self.kind)
        column.addWidget(bar)
        column.addWidget(scrolling(fields), 1)
        column.addWidget(self.advice)

        self.kind.currentIndexChanged.connect(lambda _: self._report(False))
        for part in (
            self.question,
            self.choices,
            self.conditions,
            self.answer.box,
            self.tolerance,
            self.hint,
            self.reason,
        ):
            part.edited.connect(self._report)
        for row in self._choice_rows:
            row.right.clicked.connect(partial(self._mark_right, row))
        values.changed.connect(self._advise)
        self.show_exercise(None)

    @property
    def exercise(self) -> Exercise | None:
        kind, question = self.kind.values[self.kind.currentIndex()], self.question.text()
        words = {"question": question, "hint": self.hint.text(), "reason": self.reason.text()}
        if kind is Choose:
            return Choose(question=question, choices=self.choices.parts)
        if kind is ReachGoal:
            return ReachGoal(conditions=self.conditions.parts, **words)
        if kind is GiveNumber:
            answer: float | str = self.answer.text()
            with suppress(NormvizError):
                answer = parse_number(self.answer.text())
            return GiveNumber(answer=answer, tolerance=self.tolerance.value or 0.0, **words)
        return None

    def show_exercise(self, exercise: Exercise | None) -> None:
        self.kind.show_value(exercise and type(exercise))
        for box, name in ((self.question, "question"), (self.hint, "hint"), (self.reason, "reason")):
            box.show_text(getattr(exercise, name, ""))
        self.choices.show_parts(getattr(exercise, "choices", [Choice(text="")] * 2))
        self.conditions.show_parts(getattr(exercise, "conditions", [Condition(name="")]))
        self.answer.box.show_text(as_typed(getattr(exercise, "answer", None)))
        self.tolerance.show_value(getattr(exercise, "tolerance", 0) or None)
        self._show_kind()

    def _mark_right(self, chosen: ChoiceRow) -> None:
        for row in self._choice_rows:
            row.right.setChecked(row is chosen)
        self._report(False)

    def _report(self, joining: bool) -> None:
        self._show_kind()
        self.edited.emit(self.exercise, joining)

    def _show_kind(self) -> None:
        exercise = self.exercise
        self.bar.setVisible(exercise is not None)
        for part, field in (
            *((self.question, "question"), (self.choices, "choices"), (self.conditions, "conditions")),
            *(
                (self.answer, "answer"),
                (self.tolerance, "tolerance"),
                (self.hint, "hint"),
                (self.reason, "reason"),
            ),
        ):
            if self._form.isRowVisible(part) != hasattr(exercise, field):
                self._form.setRowVisible(part, hasattr(exercise, field))
        self._advise()

    def _advise(self) -> None:
        boxes = self.tolerance, *(box for row in self._condition_rows for box in (row.least, row.most))
        faults = [box.fault for box in boxes if box.fault and box.isVisibleTo(self)]
        known = {name: value for name, value in self._values.found.items() if value is not None}
        advice = faults[0] if faults else _lack(self.exercise, known)
        configured(self.advice, text=advice, visible=bool(advice))


def _lack(exercise: Exercise | None, values: Mapping[str, float]) -> str:
    """The first thing that would keep a student from answering it. `values` are the slide's own."""
    match exercise:
        case Choose(choices=choices) if not any(each.right for each in choices):
            return tr("No choice is marked as right yet.")
        case GiveNumber(answer=str(name), tolerance=0) if not float(values.get(name, 0)).is_integer():
            message = tr("The answer is about {value}. Give a tolerance, or nobody can type it exactly.")
            return message.format(value=number(values[name]))
        case ReachGoal(conditions=conditions):
            if not conditions or any(not c.name or (c.least is None and c.most is None) for c in conditions):
                return tr("Each condition needs a named value, and a limit.")
            if any(c.least is not None and c.most is not None and c.least > c.most for c in conditions):
                return tr("No value can meet a lower limit that is above the upper one.")
            if exercise.judge(values).right:
                return tr("The slide’s scene meets this goal already.")
    return ""

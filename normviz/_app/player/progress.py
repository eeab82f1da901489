"""The student's progress, which is kept in the settings, and the saving of their answers."""

from contextlib import suppress
from pathlib import Path

import msgspec
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from normviz._app.dialogs import ask, ask_where_to_save, warn
from normviz._app.document import OpenDocument
from normviz._app.settings import Settings
from normviz._app.writer import Writer
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._model.answers import LONGEST_NAME, Given, Record, record_key, write_answers
from normviz._model.lessons import Lesson, lesson_files
from normviz._views.kit.controls import configured, plain_label

_RECORDS, _PLACE, _NAME = "progress", "lesson_place", "student"


class StudentProgress(QObject):
    """Each lesson has its own setting, so two windows lose nothing of each other's. Steps count from 1."""

    changed = Signal()
    cleared = Signal()
    noticed = Signal(str)

    def __init__(self, window: QWidget, document: OpenDocument, settings: Settings, saves: Writer) -> None:
        super().__init__(window)
        self._window, self._document, self._settings, self._saves = window, document, settings, saves

    def record(self, lesson: Lesson) -> Record:
        return self._stored(record_key(lesson))

    @property
    def place(self) -> tuple[str, int] | None:
        """The lesson and step that were last on show."""
        lesson, _, step = self._settings.text(_PLACE).partition(" ")
        return (lesson, int(step)) if lesson in lesson_files() and step.isdecimal() else None

    def note_seen(self, lesson: Lesson, step: int) -> None:
        if lesson.part is not None:
            self._settings.put(_PLACE, f"{lesson.id} {step}")
        self._store(lesson, self.record(lesson).with_seen(step))

    def note_answer(self, lesson: Lesson, step: int, given: Given, right: bool) -> None:
        self._store(lesson, self.record(lesson).with_answer(step, given, right))

    def ask_to_clear(self) -> None:
        question = tr(
            "Forget every step that you have seen, and all your answers? Saved files are not touched."
        )
        ask(self._window, question, {tr("Clear my progress"): self._clear})

    def ask_to_save(self) -> None:
        if not any(record.answers for record in self._records().values()):
            self.noticed.emit(tr("You have not answered any exercise yet."))
            return
        dialog = configured(QDialog(self._window), windowTitle=tr("Save my answers"), minimumWidth=440)
        name = configured(QLineEdit(), objectName="student_name", maxLength=LONGEST_NAME)
        about = tr(
            "The file holds your name and your answers to every lesson and talk, for your teacher to mark. "
            "This is for practice, not for examinations."
        )
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Save | standard.Cancel)
        buttons.accepted.connect(dialog.accept)
        buttons.rejected.connect(dialog.reject)
        buttons.button(standard.Save).setEnabled(False)
        name.textChanged.connect(lambda text: buttons.button(standard.Save).setEnabled(bool(text.strip())))
        name.setText(self._settings.text(_NAME))
        form = QFormLayout(dialog)
        form.addRow(plain_label(about, wrap=True))
        form.addRow(tr("Your name"), name)
        form.addRow(buttons)
        dialog.accepted.connect(lambda: self._ask_for_file(name.text().strip()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _ask_for_file(self, name: str) -> None:
        self._settings.put(_NAME, name)
        # A class's files go in one folder, so each is offered a name of its own.
        own = "-".join("".join(each if each.isalnum() else " " for each in name[:40]).split())
        kinds = {".json": tr("Answers")}
        suggested = Path(f"answers-{own}".rstrip("-"))
        ask_where_to_save(
            self._window, tr("Save my answers"), suggested, kinds, lambda file: self._save(name, file)
        )

    def _save(self, name: str, file: Path) -> None:
        records, to = self._records(), self._document.destination(file)
        saved = tr("Answers saved in “{name}”: {count:,}.").format(
            name=file.name, count=sum(len(record.answers) for record in records.values())
        )
        self._saves.start(
            lambda: write_answers(name, records, to),
            lambda _: self.noticed.emit(saved),
            lambda error: warn(
                self._window, tr("Your answers were not saved. {cause}").format(cause=describe(error))
            ),
        )

    def _clear(self) -> None:
        for key in (_RECORDS, _PLACE, _NAME):
            self._settings.remove(key)
        self.cleared.emit()

    def _records(self) -> dict[str, Record]:
        return {key: self._stored(key) for key in self._settings.keys_in(_RECORDS)}

    def _stored(self, key: str) -> Record:
        with suppress(msgspec.MsgspecError, ValueError):
            return msgspec.json.decode(self._settings.text(f"{_RECORDS}/{key}"), type=Record)
        return Record()

    def _store(self, lesson: Lesson, record: Record) -> None:
        record = msgspec.structs.replace(record, title=lesson.title)
        if record != self.record(lesson):
            self._settings.put(f"{_RECORDS}/{record_key(lesson)}", msgspec.json.encode(record).decode())
            self.changed.emit()

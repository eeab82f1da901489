"""Opening and saving scene files, and asking before work is lost."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QMessageBox

from normviz._app.dialogs import ask_where_to_save
from normviz._base.text import tr
from normviz._model.scene_file import SUFFIX
from normviz._model.settle import settle
from normviz._model.slides import Document, Slide
from normviz._model.task import Task, computed, done_aside

if TYPE_CHECKING:
    from normviz._app.window import MainWindow

Button = QMessageBox.StandardButton


class Documents(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window, self._work, self._session = window, window.work, window.session

    @property
    def document(self) -> Document | None:
        scene = self._session.scene
        return None if scene is None else Document(Slide(scene, self._window.arrangement), self._work.talk)

    def open(self, file: Path, *, recovered: bool = False, then: Callable[[], object] = lambda: None) -> None:
        def show(document: Document) -> None:
            work = self._work
            self._window.guide.leave()
            work.file, work.talk = None if recovered else file, document.talk
            if not recovered:
                work.kept_scene, work.kept_talk = document.shown.scene, document.talk
                self._window.settings.add_recent_file(file)
            self._window.show_slide(document.shown)
            self._window.talk_window.show_talk()
            then()

        self.unless_work_is_lost(lambda: self._session.tasks.start(_opening(file), show))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        self.save_as(then) if self._work.file is None else self._write(self._work.file, then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        kinds = {SUFFIX: tr("Scene, with a copy of your table in it")}
        title = tr("Save the scene. The file will hold your whole table.")
        ask_where_to_save(
            self._window, title, self._work.file or Path("scene"), kinds, lambda file: self._write(file, then)
        )

    def unless_work_is_lost(self, go_on: Callable[[], object]) -> None:
        if not self._work.is_unsaved(self._session.scene):
            go_on()
            return
        box = QMessageBox(
            QMessageBox.Icon.Question,
            "normviz",
            tr("This scene has changes that are not saved."),
            parent=self._window,
        )
        box.setStandardButtons(Button.Save | Button.Discard | Button.Cancel)
        box.button(Button.Save).clicked.connect(lambda: self.save(go_on))
        box.button(Button.Discard).clicked.connect(lambda: go_on())
        box.finished.connect(box.deleteLater)
        box.open()

    def _write(self, file: Path, then: Callable[[], object]) -> None:
        from normviz._model.scene_file.writing import saving  # brings msgspec, which a start can do without

        if (document := self.document) is None:
            return

        def saved(_: None) -> None:
            self._work.file, self._work.kept_scene, self._work.kept_talk = (
                file,
                document.shown.scene,
                document.talk,
            )
            self._window.settings.add_recent_file(file)
            self._window.show_title()
            then()

        self._session.tasks.start(computed(saving(document, file)), saved)


def _opening(file: Path) -> Task[Document]:
    """The scene is tried before it replaces anything."""
    from normviz._model.scene_file.reading import read_document

    document = yield from done_aside(read_document, file)
    yield from computed(settle(document.shown.scene))
    return document

"""Opening and saving the document, and asking before any of it is lost."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from normviz._app.dialogs import Button, ask, ask_where_to_save, warn
from normviz._app.dock_layout import DockLayout
from normviz._app.document import OpenDocument
from normviz._app.session import Session
from normviz._app.settings import Settings
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._data.table import listing
from normviz._model.resolve import resolve
from normviz._model.scene_file import SUFFIX
from normviz._model.slides import Document
from normviz._model.task import Task, computed, done_aside

Then = Callable[[], object]


def _nothing() -> None:
    pass


class SceneFiles(QObject):
    noticed = Signal(str)

    def __init__(
        self,
        window: QWidget,
        document: OpenDocument,
        session: Session,
        layout: DockLayout,
        settings: Settings,
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._session = window, document, session
        self._layout, self._settings = layout, settings

    def open(self, file: Path, *, recovered: bool = False, then: Then = _nothing) -> None:
        def work() -> object:
            return self._document.scene, self._document.talk, self._document.talk_title

        def read() -> None:
            agreed = work()

            def arrived(opened: Document) -> None:
                if work() == agreed:
                    self._session.saves.when_done(lambda: show(opened))
                else:  # the user worked on while it was being read
                    self.unless_work_is_lost(lambda: show(opened))

            self._session.opening.cancel_all()
            self._session.opening.start(_opening(file), arrived, tr("Opening {name}").format(name=file.name))

        def show(opened: Document) -> None:
            self._document.open(opened, None if recovered else file)
            self._session.switch_to(self._document.history, self._document.scene)
            self._layout.show_views(opened.shown.views)
            if not recovered:
                self._settings.add_recent_file(file)
            then()

        self.unless_work_is_lost(read)

    def unless_work_is_lost(self, go_on: Then) -> None:
        def decide() -> None:
            if not self._document.is_unsaved:
                go_on()
                return
            question = (
                tr("Your own work has changes that are not saved.")
                if self._document.visit
                else tr("This scene has changes that are not saved.")
            )
            # Looked at again after the save, during which more may have been changed.
            ask(self._window, question, {Button.Save: lambda: self.save(decide), Button.Discard: go_on})

        self._session.saves.when_done(decide)

    def save(self, then: Then = _nothing) -> None:
        self._session.saves.when_done(lambda: self._save(then))

    def save_as(self, then: Then = _nothing) -> None:
        kinds = {SUFFIX: tr("Scene, with a copy of your table in it")}
        title = tr("Save the scene. The file will hold your whole table.")
        suggested = self._document.file or Path("scene")
        ask_where_to_save(self._window, title, suggested, kinds, lambda file: self._write(file, then))

    def _save(self, then: Then) -> None:
        file, contents = self._document.file, self._document.contents(self._layout.arrangement)
        if file is None or contents is None:
            self.save_as(then)
        elif lost := self._document.tables_lost_by(contents):
            question = tr("“{name}” holds the table {tables}, which this scene no longer uses.")
            self._ask_to_replace(
                question.format(name=file.name, tables=listing(lost)), lambda: self._write(file, then), then
            )
        else:
            self._write(file, then)

    def _ask_to_replace(self, reason: str, write: Then, then: Then) -> None:
        answers = {tr("Save under another name…"): lambda: self.save_as(then), tr("Replace it"): write}
        ask(self._window, reason, answers)

    def _write(self, file: Path, then: Then, *, regardless: bool = False) -> None:
        from normviz._model.scene_file.writing import ChangedElsewhere, write_document  # brings msgspec

        document = self._document
        if document.visit and document.is_blank:  # then only the scene on show can be meant
            document.end_visit(keeping=self._session.scene)
            self._session.switch_to(document.history, document.scene)
        if (contents := document.contents(self._layout.arrangement)) is None:
            warn(self._window, tr("There is no scene to save yet."))
            return
        is_own = document.file is not None and document.file.resolve() == file.resolve()
        expected = document.saved.fingerprint if document.saved and is_own and not regardless else None
        destination = document.destination(file)

        def write() -> Document:
            if not is_own:
                destination.check()
            return replace(contents, fingerprint=write_document(contents, file, expected))

        def written(saved: Document) -> None:
            document.mark_saved(saved, file)
            self._settings.add_recent_file(file)
            if document.visit:
                self.noticed.emit(tr("Your own work was saved. The scene on show is only being visited."))
            then()

        def failed(error: Exception) -> None:
            if isinstance(error, ChangedElsewhere):
                self._ask_to_replace(str(error), lambda: self._write(file, then, regardless=True), then)
            else:
                warn(self._window, tr("The scene was not saved. {cause}").format(cause=describe(error)))

        self._session.saves.start(write, written, failed)


def _opening(file: Path) -> Task[Document]:
    """The scene is tried before it replaces anything."""
    from normviz._model.scene_file.reading import read_document

    document = yield from done_aside(read_document, file)
    yield from computed(resolve(document.shown.scene))
    return document

"""Starts the window's exports, and asks before one is dropped.

What draws is imported late: it brings Pillow, which a start can do without.
"""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from normviz._app.dialogs import ask, ask_what_to_open, ask_where_to_save
from normviz._app.dock_layout import DockLayout
from normviz._app.document import TALK, OpenDocument
from normviz._app.session import Session
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.sources import File
from normviz._model.destination import Destination
from normviz._model.lessons import Lesson, lessons
from normviz._model.predictions import new_rows, save_predictions
from normviz._model.queries import Queries
from normviz._model.scene import Scene
from normviz._model.scripts import save_script
from normviz._model.series import earlier_frames, frame
from normviz._model.subject import TableSubject, WrongSubject
from normviz._model.task import Task, computed
from normviz._model.topics import lesson_or_example

if TYPE_CHECKING:
    from normviz._app.export_dialog import ExportDialog
    from normviz._views.export.page import Page

Export = Callable[[Scene, Destination], Task[list[str]]]


class Exports(QObject):
    noticed = Signal(str)
    succeeded = Signal(str)

    def __init__(self, window: QWidget, document: OpenDocument, session: Session, layout: DockLayout) -> None:
        super().__init__(window)
        self._window, self._document, self._session, self._layout = window, document, session, layout

    @cached_property
    def dialog(self) -> "ExportDialog":
        from normviz._app.export_dialog import ExportDialog

        return ExportDialog(self._window, self._session, self._layout, self.start, self.copy)

    def copy(self, views: Sequence[str], page: "Page | None" = None) -> None:
        from normviz._views.export.page import preset
        from normviz._views.export.tasks import figure_image

        if (scene := self._session.scene) is not None:
            drawing = figure_image(scene, views, page or preset("standard", len(views)))
            self._session.exports.start(drawing, self._copied, tr("Copying"))

    def _copied(self, drawn: tuple[QImage, list[str]]) -> None:
        QGuiApplication.clipboard().setImage(drawn[0])
        self._tell(tr("Copied to the clipboard."), drawn[1])

    def numbers(self, view: str) -> None:
        from normviz._views.export.tasks import save_numbers

        self._ask_where(view, {".csv": "CSV"}, lambda scene, to: save_numbers(scene, view, to))

    def code(self, suffix: str, name: str) -> None:
        self._ask_where("refit", {suffix: name}, save_script)

    def hand_out(self) -> None:
        """What is being played is offered first."""
        document, offers = self._document, dict[str, Callable[[], object]]()
        if document.visit is not None and document.visit.lesson != TALK:
            played = lesson_or_example(document.visit.lesson)
            offers[tr("This lesson")] = partial(self._hand_out, played.id, [played])
        if document.talk:
            offers[tr("Your talk")] = self.hand_out_talk
        offers[tr("The whole course")] = lambda: self._hand_out("course", list(lessons().values()))
        question = tr("A handout is a PDF, or a web page that works offline. What should it hold?")
        if document.visit is None:
            question += "\n\n" + tr("To hand out one lesson, start it first.")
        ask(self._window, question, offers)

    def hand_out_talk(self) -> None:
        document = self._document
        name = "talk" if document.file is None else document.file.stem
        title = document.talk_title or (tr("Your talk") if document.file is None else name)
        self._hand_out(name, [Lesson(TALK, title, document.talk)])

    def _hand_out(self, name: str, chosen: Sequence[Lesson]) -> None:
        from normviz._views.export.handout.saving import save_handout

        kinds = {".pdf": "PDF", ".html": tr("Web page")}
        self._ask_where(f"{name}.pdf", kinds, lambda _, to: save_handout(chosen, to))

    def predictions(self) -> None:
        if self._session.intended.is_signal:
            self.noticed.emit(str(WrongSubject(TableSubject)))
            return
        origin = self._session.intended.subject.origin
        folder = str(origin.path.parent) if isinstance(origin, File) else ""
        ask_what_to_open(self._window, tr("Open the table to predict for"), folder, "", self._predict_for)

    def _predict_for(self, file: Path) -> None:
        """The table is read first, so that nobody names a file for nothing."""
        self._document.note_input(file)
        new, suggested = File(file), file.with_name(f"{file.stem}-predictions.csv")

        def ask_where(_: object) -> None:
            save = partial(self.start, partial(save_predictions, new))
            ask_where_to_save(self._window, tr("Save the predictions"), suggested, {".csv": "CSV"}, save)

        if (scene := self._session.scene) is not None and not scene.is_signal:
            self._session.exports.start(computed(new_rows(Queries(scene), new)), ask_where, tr("Reading"))

    def start(self, export: Export, file: Path, numbered: bool = False) -> None:
        """The destination is checked at once, though the export may have to wait its turn."""
        to, scene = self._document.destination(file), self._session.scene
        if scene is None:
            return
        try:
            earlier = earlier_frames(to) if numbered else []
            if not numbered:
                to.check()
        except NormvizError as error:
            self.noticed.emit(str(error))
            return

        def begin() -> None:
            title = tr("Exporting {name}").format(name=file.name)
            saved = tr("Saved the frames of “{name}”.") if numbered else tr("Saved “{name}”.")
            tell = partial(self._tell, saved.format(name=file.name))
            self._session.exports.start(export(scene, to), tell, title)

        if earlier:  # the file dialog knew nothing of them
            question = tr("There is a film of that name already: “{name}” and {more:,} more frames.")
            question = question.format(name=frame(to, 1).file.name, more=len(earlier) - 1)
            ask(self._window, question, {tr("Replace it"): begin})
        else:
            begin()

    def unless_one_is_lost(self, go_on: Callable[[], object]) -> None:
        exports = self._session.exports
        if not exports.busy:
            go_on()
            return
        answers = {tr("Finish it first"): lambda: exports.when_done(go_on), tr("Stop it"): go_on}
        ask(self._window, tr("An export is still running."), answers)

    def _ask_where(self, name: str, kinds: dict[str, str], export: Export) -> None:
        ask_where_to_save(
            self._window, tr("Export"), Path(name), kinds, lambda file: self.start(export, file)
        )

    def _tell(self, success: str, notices: list[str]) -> None:
        self.succeeded.emit(success)
        if notices:
            self.noticed.emit("\n".join(notices))

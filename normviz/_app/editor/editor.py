"""The ways from the main window to the talk's editor, and back."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from normviz._app.appearance import Appearance
from normviz._app.document import TALK, OpenDocument
from normviz._app.editor.editing import Editing
from normviz._app.editor.window import EditorWindow
from normviz._app.player.guide import Guide
from normviz._app.player.stage import Stage
from normviz._app.session import Session
from normviz._app.status import Strip
from normviz._base.text import tr


class TalkEditor(QObject):
    def __init__(
        self,
        window: QMainWindow,
        document: OpenDocument,
        session: Session,
        guide: Guide,
        stage: Stage,
        appearance: Appearance,
        *,
        save: Callable[[], object],
        hand_out: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._window, self._document, self._session, self._guide = window, document, session, guide
        self._stage, self._appearance, self._save, self._hand_out = stage, appearance, save, hand_out
        self.editing = Editing(self, document, session, guide)
        self._dialog: EditorWindow | None = None
        self.banner = Strip(window)
        self.copy_action = QAction(tr("C&opy this lesson into your talk"), self)
        self.copy_action.triggered.connect(self._copy_lesson)
        self.editing.added.connect(self._open)
        document.changed.connect(self._note_visit)
        document.replaced.connect(self.banner.hide)
        self._note_visit()

    @property
    def dialog(self) -> EditorWindow:
        """Made when it is first wanted, since most runs never open it."""
        if self._dialog is None:
            self._dialog = made = EditorWindow(self._window, self.editing, self._session, self._appearance)
            made.save_wanted.connect(lambda: self._save())
            made.handout_wanted.connect(lambda: self._hand_out())
            made.play_wanted.connect(lambda: self.play(self.editing.place))
            made.scene_wanted.connect(self._change_scene)
        return self._dialog

    def show(self) -> None:
        """At the slide that is being played, if one is."""
        if (visit := self._document.visit) is not None and visit.lesson == TALK:
            self.editing.turn_to(visit.step)
        self._open()

    def close(self) -> None:
        self.banner.hide()
        if self._dialog is not None:
            self._dialog.close()

    def play(self, place: int = 0) -> None:
        if self._document.talk:
            self.close()
            self._guide.start(TALK, place)
            self._window.activateWindow()  # where a clicker's keys then go
        else:
            self._open()

    def _open(self) -> None:
        self.banner.hide()
        self.dialog.show()
        self.dialog.activateWindow()

    def _copy_lesson(self) -> None:
        if (visit := self._document.visit) is not None:
            self.editing.copy_lesson(visit.lesson)

    def _change_scene(self) -> None:
        def go_back() -> None:
            self._guide.leave()
            self._open()

        def keep() -> None:
            self.editing.take_scene()
            go_back()

        self.play(self.editing.place)
        self._stage.show_all(True)
        self.banner.say(
            tr("Set the scene as slide {number} should show it.").format(number=self.editing.place + 1),
            {tr("Update the slide"): keep, tr("Cancel"): go_back},
        )

    def _note_visit(self) -> None:
        visit = self._document.visit
        self.copy_action.setEnabled(visit is not None and visit.lesson != TALK)
        # The banner outlasts the visit, which ends when a table is opened for the slide.
        if visit is not None and (visit.lesson, visit.step) != (TALK, self.editing.place):
            self.banner.hide()

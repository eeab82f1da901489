"""The editor's window: the slides, the forms for the one in hand, and its preview."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QMenu,
    QPushButton,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from normviz._app.appearance import Appearance
from normviz._app.editor.boxes import LineBox, button
from normviz._app.editor.editing import Editing
from normviz._app.editor.preview import Preview
from normviz._app.editor.slide_form import SlideForm
from normviz._app.editor.slide_list import SlideList
from normviz._app.editor.thumbnails import Thumbnails
from normviz._app.editor.values import OfferedValues
from normviz._app.session import Session
from normviz._base.text import tr
from normviz._model.lessons import lessons, part_titles
from normviz._views.kit.controls import configured, plain_label

_SIZE = QSize(1180, 650)


class EditorWindow(QDialog):
    save_wanted = Signal()
    handout_wanted = Signal()
    play_wanted = Signal()
    scene_wanted = Signal()  # to change that of the slide in hand

    def __init__(self, window: QWidget, editing: Editing, session: Session, appearance: Appearance) -> None:
        super().__init__(window)
        self._editing, self._document, self._appearance = editing, editing.document, appearance
        self.thumbnails = Thumbnails(session.worker, appearance.theme)
        self.values = OfferedValues(session.worker)
        self.title = LineBox(tr("The talk’s title"))
        self.slides = SlideList(self.thumbnails)
        self.form = SlideForm(self.values)
        self.preview = Preview(session, self.thumbnails, appearance.theme)
        self.buttons: dict[str, QPushButton] = {}
        self._lay_out()

        self.title.edited.connect(lambda joining: editing.set_title(self.title.text(), joining=joining))
        self.slides.chosen.connect(editing.turn_to)
        self.slides.dropped.connect(editing.move_to, Qt.ConnectionType.QueuedConnection)
        self.form.edited.connect(editing.amend)
        self.form.change_button.clicked.connect(self.scene_wanted)
        self.form.replace_button.clicked.connect(editing.take_scene)
        self.form.currentChanged.connect(lambda _: self.preview.keep_to_exercise(self.form.shows_exercise))
        editing.turned.connect(self._fill_forms)
        editing.added.connect(self.form.begin)
        self._document.changed.connect(self._show_talk)
        appearance.theme_changed.connect(self._restyle)
        for keys, name in (
            ("Ctrl+Z", "undo"),
            ("Ctrl+Y", "redo"),
            ("Ctrl+Shift+Z", "redo"),
            ("Ctrl+S", "save"),
            ("Ctrl+M", "add"),
        ):
            QShortcut(QKeySequence(keys), self, self.buttons[name].click)
        QShortcut(QKeySequence("Del"), self.slides, editing.delete, context=Qt.ShortcutContext.WidgetShortcut)
        room = window.screen().availableGeometry().adjusted(8, 32, -8, -8)  # for the frame
        place = QRect(QPoint(), (_SIZE * appearance.theme.scale).boundedTo(room.size()))
        place.moveCenter(room.center())
        self.setGeometry(place)
        self._fill_forms()
        self.form.begin()

    def _lay_out(self) -> None:
        editing = self._editing

        def made(name: str, text: str, act: Callable[[], object] | None, tip: str = "") -> QPushButton:
            self.buttons[name] = button(text, act, tip)
            return self.buttons[name]

        def row(*parts: QWidget | None) -> QHBoxLayout:
            line = QHBoxLayout()
            for part in parts:
                line.addStretch(1) if part is None else line.addWidget(part)
            return line

        left = QVBoxLayout()
        left.addWidget(made("add", tr("Add the scene on show"), editing.add))
        left.addWidget(made("copy", tr("Copy a lesson"), None))
        self.course_menu = QMenu(self)
        self.course_menu.aboutToShow.connect(self._list_lessons)
        self.buttons["copy"].setMenu(self.course_menu)
        left.addWidget(self.slides, 1)
        left.addLayout(
            row(
                made("up", "↑", lambda: editing.move_to(editing.place - 1), tr("Move up")),
                made("down", "↓", lambda: editing.move_to(editing.place + 1), tr("Move down")),
                made("duplicate", tr("Make a copy"), editing.duplicate),
                made("delete", tr("Delete"), editing.delete),
            )
        )
        for name in ("up", "down"):
            self.buttons[name].setFixedWidth(2 * self.fontMetrics().height())

        advice = tr(
            "A talk is a lesson of your own: each slide is a live scene, with your text and an exercise.\n\n"
            "Set up a scene in the main window and add it (Ctrl+M there), or copy a lesson and change it."
        )
        slide, self._pages = QWidget(), QStackedWidget()
        sides = QHBoxLayout(slide)
        sides.setContentsMargins(0, 0, 0, 0)
        sides.addWidget(self.form, 1)
        sides.addWidget(self.preview)
        self._pages.addWidget(
            configured(plain_label(advice, wrap=True), alignment=Qt.AlignmentFlag.AlignCenter)
        )
        self._pages.addWidget(slide)
        middle = QHBoxLayout()
        middle.addLayout(left)
        middle.addWidget(self._pages, 1)

        whole = QVBoxLayout(self)
        undo, redo = made("undo", tr("Undo"), editing.undo), made("redo", tr("Redo"), editing.redo)
        whole.addLayout(row(plain_label(self.title.accessibleName()), self.title, undo, redo))
        whole.addLayout(middle, 1)
        whole.addLayout(
            row(
                configured(
                    plain_label(tr("The talk is saved with the scene, in one file.")), objectName="note"
                ),
                None,
                made("play", tr("Play from here"), self.play_wanted.emit),
                made("hand_out", tr("Hand out…"), self._hand_out),
                made("save", tr("Save"), self.save_wanted.emit),
                made("close", tr("Back to the scene"), self.close, tr("Your changes stay")),
            )
        )

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_talk()

    def hideEvent(self, event: QHideEvent) -> None:
        """A closed editor takes no time from the scene."""
        self.thumbnails.want([])
        self.values.look_at(None)
        self.preview.show_slide(None)

    def _hand_out(self) -> None:
        self.close()  # it would cover the export's progress and notices
        self.handout_wanted.emit()

    def _list_lessons(self) -> None:
        if self.course_menu.isEmpty():
            parts = {part: self.course_menu.addMenu(title) for part, title in part_titles().items()}
            for number, each in enumerate(lessons().values(), start=1):
                entry = parts[each.part or ""].addAction(f"{number}.  {each.title.replace('&', '&&')}")
                entry.triggered.connect(partial(self._copy, each.id))

    def _copy(self, id: str) -> None:
        self._editing.copy_lesson(id)

    def _restyle(self) -> None:
        self.thumbnails.set_theme(self._appearance.theme)
        self.preview.set_theme(self._appearance.theme)
        self._show_talk()

    def _fill_forms(self) -> None:
        self.title.show_text(self._document.talk_title)
        if (slide := self._editing.slide) is not None:
            self.form.show_slide(slide)
        self._show_talk()

    def _show_talk(self) -> None:
        document, place, slide = self._document, self._editing.place, self._editing.slide
        self._pages.setCurrentIndex(slide is not None)
        if not self.isVisible():
            return
        self.setWindowTitle(tr("Your talk") + " *" * document.is_unsaved)
        talk, history = document.talk, document.talk_history
        enabled = dict.fromkeys(("duplicate", "delete", "play", "hand_out"), bool(talk))
        enabled |= {"up": place > 0, "down": place < len(talk) - 1}
        for name, able in (enabled | {"undo": history.can_undo, "redo": history.can_redo}).items():
            self.buttons[name].setEnabled(able)
        self.slides.show_talk(talk, place)
        self.thumbnails.want([*talk[place:], *talk[:place]])
        self.values.look_at(slide)
        self.preview.show_slide(slide)

"""The strip that leads through a lesson or a talk."""

from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QToolBar, QWidget

from normviz._app.worker import Feed
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._model.lessons import Step, lessons
from normviz._model.scene import Scene
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.formula import Formula
from normviz._views.kit.theme import Theme
from normviz._views.narration import narration

if TYPE_CHECKING:
    from normviz._app.window import MainWindow

TALK = ""


class _FormulaLabel(QWidget):
    formula: Formula | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.formula is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.formula.draw(painter, QRectF(self.rect()))


class Guide(QToolBar):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(tr("Lesson"), window)
        configured(self, objectName="guide", movable=False, visible=False)
        self.toggleViewAction().setVisible(False)
        self._window, self._work, self._theme = window, window.work, window.theme
        self._svg, self._arriving = "", False
        self._home: Scene | None = None
        self._feed: Feed[tuple[str, str]] = Feed(window.session.worker)
        self._feed.delivered.connect(lambda words: self._show_words(*words))
        self._feed.failed.connect(lambda error: self._show_words(describe(error), ""))
        window.session.changed.connect(self._note_scene)

        self.heading, self.text, self._formula = (
            configured(plain_label(), objectName="guide_heading"),
            plain_label(wrap=True),
            _FormulaLabel(),
        )
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.heading, self.text):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.back_action, self.next_action = (
            QAction(tr("Previous step"), window),
            QAction(tr("Next step"), window),
        )
        buttons = QHBoxLayout()
        self.return_button, self.back_button, self.next_button, self.leave_button = (
            QPushButton(text) for text in (tr("Return to this step"), tr("‹ Back"), tr("Next ›"), tr("Leave"))
        )
        for button, act in (
            (self.return_button, lambda: self.move_by(0)),
            (self.back_button, self.back_action.trigger),
            (self.next_button, self.next_action.trigger),
            (self.leave_button, self.leave),
        ):
            button.clicked.connect(act)
            buttons.addWidget(button)
        for action, key, by in ((self.back_action, "PgUp", -1), (self.next_action, "PgDown", 1)):
            action.setShortcut(key)
            action.setEnabled(False)
            action.triggered.connect(lambda _=False, by=by: self.move_by(by))

        self._body = QWidget()
        self._body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        grid = QGridLayout(self._body)
        grid.setContentsMargins(12, 2, 8, 2)
        grid.setVerticalSpacing(0)
        grid.addWidget(self.heading, 0, 0)
        grid.addLayout(buttons, 0, 1, Qt.AlignmentFlag.AlignRight)
        grid.addWidget(self.text, 1, 0)
        grid.addWidget(self._formula, 1, 1)
        grid.setColumnStretch(0, 7)
        grid.setColumnStretch(1, 3)
        self.addWidget(self._body)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.heading.setFont(theme.font(14, bold=True))
        self.text.setFont(theme.font(15))
        self._show_words(self.text.text(), self._svg)

    def start(self, lesson: str, step: int = 0) -> None:
        """Undo brings back the scene that was on show before."""
        self._work.place = lesson, step
        self.move_by(0)

    def move_by(self, steps: int) -> None:
        if self._work.place is None or not self._steps:
            self.leave()
            return
        lesson, step = self._work.place
        if not 0 <= step + steps < len(self._steps) and steps:
            if (other := self._neighbour(steps)) is not None:
                self.start(other, 0 if steps > 0 else len(lessons()[other].steps) - 1)
            return
        self._work.place = lesson, min(max(step + steps, 0), len(self._steps) - 1)
        self._arriving = True
        self._window.show_slide(self._steps[self._work.place[1]].slide)
        self._note_scene()
        self.resume()

    def resume(self) -> None:
        """Show the words of the step that the work is at, and leave the scene alone."""
        if self._work.place is None:
            return
        (lesson, place), steps = self._work.place, self._steps
        step, last = steps[place], place == len(steps) - 1
        title = tr("Your talk") if lesson == TALK else tr(lessons()[lesson].title)
        self.heading.setText(f"{title}   {place + 1} / {len(steps)}")
        self.next_button.setText(
            tr("Reveal ›")
            if step.question
            else tr("Next lesson ›")
            if last and self._neighbour(1)
            else tr("Next ›")
        )
        self.next_button.setEnabled(not last or self._neighbour(1) is not None)
        self.back_button.setEnabled(place > 0 or self._neighbour(-1) is not None)
        self._set_active(True)
        self._show_words(step.slide.caption if lesson == TALK else "…", "")
        self._feed.fetch(None if lesson == TALK else narration(step))
        self._window.session.worker.submit()

    def leave(self) -> None:
        self._work.place = None
        self._feed.fetch(None)
        self._set_active(False)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    @property
    def _steps(self) -> tuple[Step, ...]:
        lesson = self._work.place[0] if self._work.place else TALK
        return tuple(map(Step, self._work.talk)) if lesson == TALK else lessons()[lesson].steps

    def _neighbour(self, way: int) -> str | None:
        """The lesson after this one or, for a negative `way`, before it."""
        ids = list(lessons())[:: 1 if way > 0 else -1]
        return dict(pairwise(ids)).get(self._work.place[0] if self._work.place else TALK)

    def _set_active(self, active: bool) -> None:
        self.setVisible(active)
        for action in (self.back_action, self.next_action):
            action.setEnabled(active)

    def _note_scene(self) -> None:
        session = self._window.session
        if self._arriving and session.scene is session.intended:
            self._arriving, self._home = False, session.scene
            if (
                self._work.file is None or (self._work.place or (None,))[0] == TALK
            ):  # a step is nobody's unsaved work
                self._work.kept_scene = session.scene
                self._window.show_title()
        self.return_button.setVisible(not self._arriving and session.scene != self._home)

    def _show_words(self, text: str, svg: str) -> None:
        self.text.setText(text)
        self._svg, self._formula.formula = svg, Formula(svg, self._theme) if svg else None
        self._formula.update()
        self._fit_text()

    def _fit_text(self) -> None:
        # Three lines at least for a lesson, so that the views below hold still from step to step.
        least = (
            1 if self._work.place and self._work.place[0] == TALK else 3
        ) * self.text.fontMetrics().lineSpacing()
        needed = self.text.heightForWidth(max(int(0.66 * self._window.width()), 200))
        self._body.setFixedHeight(
            min(max(least, needed), self._window.height() // 3)
            + max(self.heading.sizeHint().height(), self.next_button.sizeHint().height())
            + 8
        )

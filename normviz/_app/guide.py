"""The strip that leads through a lesson or a talk."""

from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QPushButton, QSizePolicy, QToolBar, QWidget

from normviz._app.dock_layout import DockLayout
from normviz._app.document import TALK, OpenDocument
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._model.lessons import lessons
from normviz._model.scene import Scene
from normviz._model.slides import Slide
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.formula import Formula
from normviz._views.kit.theme import Theme
from normviz._views.narration import Narration, narration, plain_text


class _FormulaLabel(QWidget):
    formula: Formula | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.formula is not None:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.formula.draw(painter, QRectF(self.rect()))


class Guide(QToolBar):
    def __init__(
        self, window: QWidget, document: OpenDocument, session: Session, layout: DockLayout, theme: Theme
    ) -> None:
        super().__init__(tr("Lesson"), window)
        configured(self, objectName="guide", movable=False, visible=False)
        self.toggleViewAction().setVisible(False)
        self._document, self._session, self._layout, self._theme = document, session, layout, theme
        self._svg, self._arriving = "", False
        self._home: Scene | None = None
        self._subscription: Subscription[Narration] = Subscription(session.worker)
        self._subscription.delivered.connect(
            lambda told: self._show_words(plain_text(next(iter(told.passages.values()))), "")
        )
        self._subscription.failed.connect(lambda error: self._show_words(describe(error), ""))
        session.changed.connect(self._note_scene)
        document.changed.connect(self.show_place)

        self.heading, self.text, self._formula = (
            configured(plain_label(), objectName="guide_heading"),
            plain_label(wrap=True),
            _FormulaLabel(),
        )
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        for label in (self.heading, self.text):
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.keep_action = QAction(tr("&Leave, and keep this scene as your own"), self)
        self.keep_action.triggered.connect(lambda: self.leave(keeping=True))
        buttons = QHBoxLayout()
        self.return_button, self.back_button, self.next_button, self.leave_button = (
            QPushButton(text) for text in (tr("Return to this step"), tr("‹ Back"), tr("Next ›"), tr("Leave"))
        )
        for button, act in (
            (self.return_button, lambda: self.move_by(0)),
            (self.back_button, lambda: self.move_by(-1)),
            (self.next_button, lambda: self.move_by(1)),
            (self.leave_button, lambda: self.leave()),
        ):
            button.clicked.connect(act)
            buttons.addWidget(button)
        self.leave_button.setToolTip(tr("Go back to your own work"))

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
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.heading.setFont(theme.font(14, bold=True))
        self.text.setFont(theme.font(15))
        self._show_words(self.text.text(), self._svg)

    @property
    def slide_on_show(self) -> Slide | None:
        return None if self._session.scene is None else Slide(self._session.scene, self._layout.arrangement)

    def start(self, lesson: str, step: int = 0) -> None:
        slide = self._steps(lesson)[step]
        self._document.go_to(lesson, step, self._layout.arrangement)
        self._arriving = True
        self._session.go_to(slide.scene, self._document.history)
        self._layout.ensure_views(slide.views)
        self._note_scene()

    def move_by(self, steps: int) -> None:
        if (visit := self._document.visit) is None:
            return
        if 0 <= visit.step + steps < len(self._steps(visit.lesson)):
            self.start(visit.lesson, visit.step + steps)
        elif (other := _neighbour(visit.lesson, steps)) is not None:
            self.start(other, 0 if steps > 0 else len(self._steps(other)) - 1)

    def leave(self, *, keeping: bool = False) -> None:
        """Bring the user's own work back or, `keeping`, make the scene on show a step in it."""
        if (visit := self._document.visit) is not None:
            self._document.end_visit(keeping=self._session.scene if keeping else None)
            self._session.switch_to(self._document.history, self._document.scene)
            if not keeping:
                self._layout.ensure_views(visit.own_views)

    def show_place(self) -> None:
        """Show the words of the step that the visit is at, and leave the scene alone."""
        visit = self._document.visit
        self.setVisible(visit is not None)
        self.keep_action.setEnabled(visit is not None)
        if visit is None:
            self._subscription.fetch(None)
            return
        lesson, place, steps = visit.lesson, visit.step, self._steps(visit.lesson)
        step, last, goes_on = steps[place], place == len(steps) - 1, _neighbour(lesson, 1) is not None
        title = tr("Your talk") if lesson == TALK else lessons()[lesson].title
        self.heading.setText(f"{title}   {place + 1} / {len(steps)}")
        self.next_button.setText(tr("Next lesson ›") if last and goes_on else tr("Next ›"))
        self.next_button.setEnabled(not last or goes_on)
        self.back_button.setEnabled(place > 0 or _neighbour(lesson, -1) is not None)
        self._show_words(step.caption if lesson == TALK else "…", "")
        self._subscription.fetch(None if lesson == TALK else narration(step))
        self._session.worker.submit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_text()

    def _steps(self, lesson: str) -> tuple[Slide, ...]:
        return self._document.talk if lesson == TALK else lessons()[lesson].slides

    def _note_scene(self) -> None:
        session = self._session
        if self._arriving and session.scene is session.intended:
            self._arriving, self._home = False, session.scene
        self.return_button.setVisible(not self._arriving and session.scene != self._home)

    def _show_words(self, text: str, svg: str) -> None:
        self.text.setText(text)
        self._svg, self._formula.formula = svg, Formula(svg, self._theme) if svg else None
        self._formula.update()
        self._fit_text()

    def _fit_text(self) -> None:
        # Three lines at least for a lesson, so that the views below hold still from step to step.
        visit = self._document.visit
        least = (1 if visit and visit.lesson == TALK else 3) * self.text.fontMetrics().lineSpacing()
        needed = self.text.heightForWidth(max(int(0.66 * self.window().width()), 200))
        self._body.setFixedHeight(
            min(max(least, needed), self.window().height() // 3)
            + max(self.heading.sizeHint().height(), self.next_button.sizeHint().height())
            + 8
        )


def _neighbour(lesson: str, way: int) -> str | None:
    """The lesson after this one or, for a negative `way`, before it. A talk has none."""
    return dict(pairwise(list(lessons())[:: 1 if way > 0 else -1])).get(lesson)

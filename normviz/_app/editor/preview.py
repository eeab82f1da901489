"""The slide in hand as a student will see it. Its exercise can be tried, and no answer is recorded."""

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QLabel, QScrollArea, QVBoxLayout, QWidget

from normviz._app.editor.thumbnails import ASPECT, Thumbnails
from normviz._app.player.narrator import Narrator
from normviz._app.player.page import Page
from normviz._app.session import Session
from normviz._app.tasks import Tasks
from normviz._base.text import tr
from normviz._model.exercises import Verdict
from normviz._model.slides import Slide
from normviz._model.task import computed
from normviz._views.kit.controls import configured
from normviz._views.kit.theme import Theme
from normviz._views.narration import verdict

_WIDTH = 380  # as the player's column
_MOST_OF_THE_SCREEN = 0.29
_PATIENCE_MS = 300  # after which a page is shown without its numbers


class Preview(QScrollArea):
    """A new page is filled out of sight, so that typing does not make the old one flicker."""

    def __init__(self, session: Session, thumbnails: Thumbnails, theme: Theme) -> None:
        super().__init__()
        configured(self, widgetResizable=True, objectName="player_scroller", accessibleName=tr("Preview"))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._worker, self._thumbnails, self._theme = session.worker, thumbnails, theme
        self._narrator, self._judging = Narrator(session), Tasks(session.worker)
        self._slide: Slide | None = None
        self._to_exercise = False
        self.page: Page | None = None
        self._next: Page | None = None
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self.figure = configured(QLabel(), alignment=Qt.AlignmentFlag.AlignCenter, objectName="note")
        width = min(
            round(_WIDTH * theme.scale), round(_MOST_OF_THE_SCREEN * self.screen().availableSize().width())
        )
        self.figure.setFixedSize(QSize(width, round(width / ASPECT)))
        self.setFixedWidth(width + self.verticalScrollBar().sizeHint().width() + 2 * self.frameWidth())
        body = configured(QWidget(), objectName="player_page")
        self._column = QVBoxLayout(body)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addWidget(self.figure)
        self._column.addStretch(1)
        self.setWidget(body)
        self._patience.timeout.connect(self._turn_page)
        self._narrator.told.connect(self._turn_page)
        self._judging.failed.connect(self._show_refusal)
        self.verticalScrollBar().rangeChanged.connect(self._scroll)
        thumbnails.drawn.connect(self._show_figure)

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self.show_slide(None)

    def show_slide(self, slide: Slide | None) -> None:
        if slide != self._slide:
            self._slide = slide
            self._judging.cancel_all()
            if self._next is not None:
                self._next.deleteLater()
            self._next = None if slide is None else Page(slide, self._theme)
            self._narrator.tell(self._next)
            self._worker.submit()
            self._patience.start()
        self._show_figure()

    def keep_to_exercise(self, kept: bool) -> None:
        self._to_exercise = kept
        self.verticalScrollBar().setValue(0)
        self._scroll()

    def _scroll(self) -> None:
        if self._to_exercise:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())

    def _show_figure(self) -> None:
        picture = None if self._slide is None else self._thumbnails.of(self._slide)
        if picture is None or picture.isNull():
            self.figure.setText(tr("Computing…") if picture is None else tr("This scene cannot be drawn."))
            return
        ratio, smoothly = self.devicePixelRatio(), Qt.TransformationMode.SmoothTransformation
        scaled = picture.scaledToWidth(round(self.figure.width() * ratio), smoothly)
        scaled.setDevicePixelRatio(ratio)
        self.figure.setPixmap(scaled)

    def _turn_page(self) -> None:
        if self._next is None:
            return
        old, self.page, self._next = self.page, self._next, None
        if old is not None:
            old.hide()
            old.deleteLater()
        self._column.insertWidget(1, self.page)
        self.page.show()
        if self.page.card is not None:
            self.page.card.answered.connect(self._judge)

    def _judge(self, given: float | None) -> None:
        """A goal is tried on the slide's own scene."""
        if (page := self.page) is not None and (card := page.card) is not None and self._next is None:

            def show(found: Verdict) -> None:
                card.show_verdict(given or 0, found)

            self._judging.start(
                computed(verdict(page.slide, page.slide.scene if given is None else given)), show
            )

    def _show_refusal(self, message: str) -> None:
        if self.page is not None and self.page.card is not None:
            self.page.card.show_refusal(message)

"""The front door: a picture and a question for each topic, the course, and the user's files."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from normviz._app.loading import Loader
from normviz._app.player.course_menu import CourseMenu
from normviz._app.settings import Settings
from normviz._app.workspaces import Workspaces
from normviz._base.resources import resource
from normviz._base.text import language, tr
from normviz._model.topics import Topic, topics
from normviz._views.kit.controls import configured, plain_label, plain_tip

PICTURE = QSize(192, 132)
_ACROSS = 5
_RECENT_FILES = 5


class Gallery(QDialog):
    """Made afresh each time, since the files and the student's progress change."""

    def __init__(
        self, window: QWidget, workspaces: Workspaces, course: CourseMenu, loader: Loader, settings: Settings
    ) -> None:
        super().__init__(window)
        configured(self, windowTitle=tr("Gallery"), objectName="gallery")
        self.finished.connect(self.deleteLater)
        self._side_width = 32 * self.fontMetrics().averageCharWidth()
        page = configured(QWidget(), objectName="gallery_page")
        self._side, grid, row = QVBoxLayout(), QGridLayout(), QHBoxLayout(page)
        self._side.setSpacing(0)
        grid.setSpacing(6)
        row.setContentsMargins(14, 12, 12, 12)
        row.setSpacing(14)
        row.addLayout(self._side)
        row.addLayout(grid, 1)

        self._add_heading(tr("Your data"))
        self.open_button = self._add_button(tr("Open your table…"), loader.browse, "gallery_main")
        self.recent_buttons = []
        for file in settings.recent_files()[:_RECENT_FILES]:
            self.recent_buttons.append(self._add_button(file.name, partial(loader.open, file)))
            self.recent_buttons[-1].setToolTip(plain_tip(str(file)))
        self._side.addSpacing(20)
        self._add_heading(tr("The course"))
        course.show_progress()
        go_on = course.continue_action
        self.course_button = self._add_button(
            tr("Continue the course") if course.is_begun else tr("Begin the course"),
            go_on.trigger,
            "gallery_main",
        )
        self.course_button.setToolTip(plain_tip(go_on.iconText()))
        for menu in course.parts.values():
            self._add_button(menu.title().replace("\t", "   "), None).setMenu(menu)
            menu.triggered.connect(self.accept)
        self._side.addStretch()

        self.cards = {id: _card(topic) for id, topic in topics().items()}
        for place, (id, card) in enumerate(self.cards.items()):
            card.clicked.connect(partial(self._choose, partial(workspaces.show_example, topics()[id])))
            grid.addWidget(card, *divmod(place, _ACROSS))

        scroller = configured(QScrollArea(), widgetResizable=True, focusPolicy=Qt.FocusPolicy.NoFocus)
        scroller.setFrameShape(QFrame.Shape.NoFrame)
        scroller.setWidget(page)
        QVBoxLayout(self).addWidget(scroller)
        self.layout().setContentsMargins(0, 0, 0, 0)  # type: ignore[union-attr]
        self.resize(page.sizeHint().boundedTo(self.screen().availableSize() - QSize(20, 50)))

    def _add_heading(self, text: str) -> None:
        self._side.addWidget(configured(plain_label(text), objectName="gallery_heading"))

    def _add_button(
        self, text: str, act: Callable[[], object] | None, name: str = "gallery_link"
    ) -> QPushButton:
        text = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, self._side_width - 16)
        button = configured(QPushButton(text.replace("&", "&&")), objectName=name, autoDefault=False)
        button.setFixedWidth(self._side_width)
        if act is not None:
            button.clicked.connect(partial(self._choose, act))
        self._side.addWidget(button)
        return button

    def _choose(self, act: Callable[[], object]) -> None:
        self.accept()
        act()


def _card(topic: Topic) -> QToolButton:
    """A tool button's own text does not wrap, so labels lie on it."""
    question = topic.example.title
    card = configured(QToolButton(), objectName="gallery_card", accessibleName=question)
    card.setToolTip(f"<p>{topic.example.caption}</p>")
    card.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
    picture = plain_label()
    picture.setPixmap(QIcon(str(resource(f"gallery/{topic.id}.{language()}.png"))).pixmap(PICTURE))
    column = QVBoxLayout(card)
    column.setContentsMargins(4, 4, 4, 4)
    column.setSpacing(1)
    column.addWidget(picture, 0, Qt.AlignmentFlag.AlignCenter)
    column.addWidget(configured(plain_label(topic.name), objectName="note"))
    words = configured(plain_label(question, wrap=True), objectName="gallery_question")
    words.setAlignment(Qt.AlignmentFlag.AlignTop)
    words.setMinimumHeight(2 * words.fontMetrics().height())
    column.addWidget(words, 1)
    card.setMinimumSize(column.totalMinimumSize())
    return card

"""The column beside the figure: where the student is, the step's page, and the buttons that move on."""

from dataclasses import replace

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolBar,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from normviz._app.player.marks import StepMarks
from normviz._app.player.page import MARGIN, Page
from normviz._base.text import tr
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.theme import Theme

_WIDTH, _LEAST, _MOST_OF_THE_WINDOW = 380, 260, 0.34


class Column(QToolBar):
    """A tool bar, so that it stands outside the docks and no layout of the user's can move it."""

    def __init__(self, window: QWidget, shelf: QWidget, theme: Theme) -> None:
        super().__init__(tr("Lesson"), window)
        configured(self, objectName="player", movable=False, visible=False)
        self.toggleViewAction().setVisible(False)
        self.heading = configured(plain_label(), objectName="player_heading")
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.heading.setWordWrap(True)
        self.marks = StepMarks(theme)
        self.count = configured(plain_label(), objectName="player_count")
        self.leave_button = configured(QToolButton(), text=tr("Leave"), autoRaise=True)
        self.leave_button.setToolTip(tr("Go back to your own work"))
        self.scroller = configured(QScrollArea(), widgetResizable=True, objectName="player_scroller")
        self.scroller.setFrameShape(QFrame.Shape.NoFrame)
        self.scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.all_box = QCheckBox(tr("Show all controls"))
        self.reset_button = configured(QToolButton(), text=tr("Reset this step"), autoRaise=True)
        self.back_button = QPushButton(tr("‹ Back"))
        self.next_button = configured(QPushButton(tr("Next ›")), objectName="player_next")

        body = QWidget()
        body.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        column = QVBoxLayout(body)
        column.setContentsMargins(0, 6, 0, 8)
        column.setSpacing(4)

        def add_row(*parts: tuple[QWidget | None, int], indent: int = MARGIN) -> None:
            row = QHBoxLayout()
            row.setContentsMargins(indent, 0, MARGIN - 4, 0)
            row.setSpacing(8)
            for part, stretch in parts:
                row.addStretch(stretch) if part is None else row.addWidget(part, stretch)
            column.addLayout(row)

        add_row((self.heading, 1), (self.leave_button, 0))
        add_row((self.marks, 1), (self.count, 0), indent=MARGIN - 3)
        column.addWidget(self.scroller, 1)
        column.addWidget(shelf)
        add_row((self.all_box, 0), (None, 1), (self.reset_button, 0))
        add_row((self.back_button, 1), (self.next_button, 2))
        self.addWidget(body)
        self.set_theme(theme)

    def set_theme(self, theme: Theme) -> None:
        self.theme = theme
        small = replace(theme, scale=min(theme.scale, 1.5))  # what only the presenter need read
        self.heading.setFont(theme.font(13, bold=True))
        self.count.setFont(theme.font(13))
        for control in (self.leave_button, self.all_box, self.reset_button):
            control.setFont(small.font(12))
        for button in (self.back_button, self.next_button):
            button.setFont(small.font(14))
            button.setFixedHeight(round(30 * small.scale))
        self.marks.set_theme(theme)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        most = max(_MOST_OF_THE_WINDOW * self.window().width(), _LEAST)
        return QSize(round(min(_WIDTH * self.theme.scale, most)), super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        """Not its present width, or the window could not shrink to a small projector."""
        return QSize(_LEAST, super().minimumSizeHint().height())

    def show_page(self, page: Page) -> None:
        if (old := self.scroller.takeWidget()) is not None:
            old.setParent(self)  # hidden, and deleted only once any click on it is over
            old.deleteLater()
        self.scroller.setWidget(page)

    def scroll_on(self) -> bool:
        """False if the page's end is in sight already."""
        bar = self.scroller.verticalScrollBar()
        if bar.maximum() - bar.value() < MARGIN:
            return False
        bar.setValue(bar.value() + round(0.8 * bar.pageStep()))
        return True

    def reveal(self, widget: QWidget) -> None:
        """Scroll to its end, once it has been laid out."""

        def scroll() -> None:
            if (page := self.scroller.widget()) is not None and page.isAncestorOf(widget):
                self.scroller.ensureVisible(0, widget.mapTo(page, widget.rect().bottomLeft()).y(), 0, 6)

        QTimer.singleShot(30, widget, scroll)

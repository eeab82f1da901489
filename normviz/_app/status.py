"""What the window says of its own state: a message, and the progress of a long job."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QMainWindow, QProgressBar, QPushButton, QStatusBar, QWidget

from normviz._app.session import Session
from normviz._base.text import tr
from normviz._views.kit.controls import configured, plain_label

_NOTICEABLE_SECONDS = 0.3
_LOOK_MS = 100
_TOAST_MS = 4000
_BAR_WIDTHS = 32, 110  # the least and the most


class Banner(QFrame):
    """Floats over the window. It is not a dialog, so it never stops a lecture."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        configured(self, objectName="banner", visible=False)
        self._window = window
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.buttons: list[QPushButton] = []
        self._row = QHBoxLayout(self)
        self._row.addWidget(self.label, 1)

    def say(self, message: str, answers: Mapping[str, Callable[[], object]] | None = None) -> None:
        self.label.setText(message)
        while self.buttons:
            self.buttons[-1].hide()
            self.buttons.pop().deleteLater()
        for text, act in (answers or {tr("Dismiss"): self.hide}).items():
            self.buttons.append(button := QPushButton(text))
            button.clicked.connect(self.hide)
            button.clicked.connect(lambda _=False, act=act: act())
            self._row.addWidget(button)
            button.show()
        self.show()
        self.raise_()
        place_banners(self._window)


class Strip(Banner):
    """For a message that stays while the user works. It has a row of its own, so it covers nothing."""

    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window)
        self._row.setContentsMargins(9, 3, 4, 3)
        self.label.setWordWrap(False)
        configured(window.statusBar(), sizeGripEnabled=False).addPermanentWidget(self, 1)
        self.hide()

    def setVisible(self, visible: bool) -> None:
        super().setVisible(visible)
        if isinstance(row := self.parentWidget(), QStatusBar):
            row.setVisible(visible)


class Toast(Banner):
    """For news that needs no answer. It goes by itself, and clicks pass through it."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.setObjectName("toast")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.timer = QTimer(self, singleShot=True, interval=_TOAST_MS)
        self.timer.timeout.connect(self.hide)

    def flash(self, message: str) -> None:
        self.label.setText(message)
        self.show()
        self.raise_()
        place_banners(self._window)
        self.timer.start()


def place_banners(window: QWidget) -> None:
    """One above another, over the views' keys. At the top they would hide controls."""
    sides = (window.findChild(QWidget, name) for name in ("player", "panel_penalty"))
    edges = (each.geometry().right() for each in sides if each and each.isVisible() and not each.isWindow())
    left = max((edge for edge in edges if edge < 0.6 * window.width()), default=0)
    width = min(760, window.width() - left - 40)
    bottom = window.height() - round(3.4 * window.fontMetrics().height())  # clear of the α slider
    bottom -= sum(row.height() for row in window.findChildren(QStatusBar) if row.isVisible())
    for banner in window.findChildren(Banner, options=Qt.FindChildOption.FindDirectChildrenOnly):
        if not banner.isHidden():
            height = banner.heightForWidth(width)
            banner.setGeometry((left + window.width() - width) // 2, max(bottom - height, 0), width, height)
            bottom -= height + 8


class Progress(QFrame):
    """Appears, with a button to cancel, once a job has run long enough to be noticed."""

    def __init__(self, window: QMainWindow, session: Session) -> None:
        super().__init__(window)
        configured(self, objectName="progress", visible=False)
        self._window, self._session = window, session
        self._looks_at_save = 0
        self.bar = configured(QProgressBar(textVisible=False), accessibleName=tr("Progress"))
        self.title = plain_label()
        self.bar.setFixedHeight(12)
        self.cancel_button = QPushButton(tr("Cancel"))
        self.cancel_button.clicked.connect(session.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(6, 1, 2, 1)
        row.addWidget(self.title)
        row.addWidget(self.bar)
        row.addWidget(self.cancel_button)
        timer = QTimer(self, interval=_LOOK_MS)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        session, tasks = self._session, self._session.running
        self._looks_at_save = self._looks_at_save + 1 if session.saves.busy else 0
        age, fraction = session.worker.scheduler.progress() or (0.0, None)
        title, saving = (
            tasks.title if tasks else "",
            self._looks_at_save * _LOOK_MS > 1000 * _NOTICEABLE_SECONDS,
        )
        if saving:
            age, fraction, title = 1.0, None, tr("Saving")
        elif tasks is not None and tasks.fraction is not None:
            age, fraction = 1.0, tasks.fraction
        # Once up, it stays through the gaps between the jobs of one task.
        busy = not session.idle and (age > _NOTICEABLE_SECONDS or self.isVisible())
        if busy:
            self.title.setText(self.fontMetrics().elidedText(title, Qt.TextElideMode.ElideMiddle, 160))
            self.cancel_button.setEnabled(not saving)
            self.bar.setMaximum(0 if fraction is None else 1000)
            self.bar.setValue(round(1000 * (fraction or 0)))
            self.title.setVisible(bool(title))
            self._take_place()
            self.raise_()
        self.setVisible(busy)

    def _take_place(self) -> None:
        """Between the menus and the workspaces if it fits, or else beneath; without menus, in the corner."""
        (least, most), menus = _BAR_WIDTHS, self._window.menuBar()
        self.bar.setFixedWidth(most)
        self.adjustSize()
        if not menus.isVisible():
            self.move(self._window.width() - self.width(), 0)
            return
        left = menus.actionGeometry(menus.actions()[-1]).right() + 2
        room = most + menus.cornerWidget().x() - left - self.width()
        self.bar.setFixedWidth(min(max(room, least), most))
        self.adjustSize()
        self.move(left, 0 if room >= least else menus.height())

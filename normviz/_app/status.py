"""What the window says of its own state: a refusal, and the progress of a long job."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtWidgets import QFrame, QHBoxLayout, QProgressBar, QPushButton, QWidget

from normviz._app.session import Session
from normviz._base.text import tr
from normviz._views.kit.controls import configured, plain_label

_NOTICEABLE_SECONDS = 0.3


class Refusal(QFrame):
    """Floats over the window. It is not a dialog, so it never stops a lecture."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        configured(self, objectName="refusal", visible=False)
        self._window = window
        self.label = plain_label(wrap=True)
        self.label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        dismiss = QPushButton(tr("Dismiss"))
        dismiss.clicked.connect(self.hide)
        row = QHBoxLayout(self)
        row.addWidget(self.label, 1)
        row.addWidget(dismiss)
        window.installEventFilter(self)

    def say(self, message: str) -> None:
        self.label.setText(message)
        self._place()
        self.show()
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False

    def _place(self) -> None:
        width = min(760, self._window.width() - 40)
        self.setGeometry((self._window.width() - width) // 2, 40, width, self.heightForWidth(width))


class Progress(QWidget):
    """Appears, with a button to cancel, once a job has run long enough to be noticed."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.bar = configured(QProgressBar(textVisible=False), visible=False, accessibleName=tr("Progress"))
        self.bar.setFixedSize(150, 12)
        self.cancel_button = configured(QPushButton(tr("Cancel")), visible=False)
        self.cancel_button.clicked.connect(session.cancel)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 6, 0)
        row.addWidget(self.bar)
        row.addWidget(self.cancel_button)
        self.setFixedSize(170 + self.cancel_button.sizeHint().width(), self.cancel_button.sizeHint().height())
        timer = QTimer(self, interval=100)
        timer.timeout.connect(self._look)
        timer.start()

    def _look(self) -> None:
        age, fraction = self._session.worker.scheduler.progress() or (0.0, None)
        # Once up, it stays through the gaps between the jobs of one task.
        busy = not self._session.idle and (age > _NOTICEABLE_SECONDS or self.bar.isVisible())
        self.bar.setVisible(busy)
        self.cancel_button.setVisible(busy)
        if busy:
            self.bar.setMaximum(0 if fraction is None else 1000)
            self.bar.setValue(round(1000 * (fraction or 0)))

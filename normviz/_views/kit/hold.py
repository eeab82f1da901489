"""Axes that followed a dragged point would run away with it, so they wait until it is let go."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication


class Hold(QTimer):
    """Active from `start` until the mouse is up. It looks, since a dialog can swallow the release."""

    def __init__(self, parent: QObject, let_go: Callable[[], None]) -> None:
        super().__init__(parent, interval=100)
        self._let_go = let_go
        self.timeout.connect(self._look)

    def _look(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self.stop()
            self._let_go()

"""A button that runs one of a view's numbers up to its end."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QPushButton

from normviz._base.text import tr
from normviz._model.scene import Scene
from normviz._views.kit.controls import Binding


class Player(QPushButton):
    edited = Signal(object)
    played = Signal(object)

    def __init__(self, text: str, binding: Binding, step: float, end: float, interval_ms: int) -> None:
        super().__init__(text)
        self.setCheckable(True)
        self.option = binding.name
        self._text, self._binding, self._step, self._end = text, binding, step, end
        self._timer = QTimer(self, interval=interval_ms)
        self._timer.timeout.connect(lambda: self.played.emit(self._advanced))
        self.toggled.connect(self._play)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setChecked(False)

    def _play(self, playing: bool) -> None:
        self.setText(tr("■ Stop") if playing else self._text)
        if playing:
            self._timer.start()
            self.edited.emit(self._begun)
        else:
            self._timer.stop()

    def _begun(self, scene: Scene) -> Scene:
        finished = self._binding.read(scene) >= self._end
        return self._binding.write(scene, 0 * self._step) if finished else self._advanced(scene)

    def _advanced(self, scene: Scene) -> Scene:
        value = min(round(self._binding.read(scene) + self._step, 6), self._end)
        if value == self._end:
            self.setChecked(False)
        return self._binding.write(scene, value)

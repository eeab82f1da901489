"""A cursor and a player for one of a view's options that counts steps, on a logarithmic axis."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from normviz._base.arrays import Floats, Indices
from normviz._base.text import tr
from normviz._model.scene import Edit, Scene
from normviz._views.kit.controls import Binding
from normviz._views.kit.handles import Cursor
from normviz._views.kit.player import Player
from normviz._views.kit.plot import Plot


def stop_at(stops: Indices, step: int) -> int:
    """The place of the last of the rising `stops` that is not past `step`."""
    return int(np.searchsorted(stops, step, "right")) - 1


class Timeline:
    """`stops` are the steps that it rests at, from 0. Make it after the plot's other layers."""

    def __init__(self, plot: Plot, step: Binding, stops: Indices, edit: Callable[[Edit], None]) -> None:
        self.cursor = Cursor(plot)
        self.span = 0.0, float(np.log10(stops[-1]))
        self._step, self._stops, self._edit = step, stops, edit
        self._place = Binding(
            lambda scene: stop_at(stops, step.read(scene)),
            lambda scene, at: step.write(scene, int(stops[at])),
            name=step.name,
        )
        self.cursor.moved.connect(lambda _, point: self._move_cursor(point))
        plot.swept.connect(lambda _, point: self._move(point))
        plot.clicked.connect(self._move)

    def player(self) -> Player:
        return Player(tr("▶ Run"), self._place, 1, len(self._stops) - 1, 70)

    def stepping(self, by: int, *, wraps: bool = False) -> Edit:
        def edit(scene: Scene) -> Scene:
            place, count = self._place.read(scene) + by, len(self._stops)
            return self._place.write(scene, place % count if wraps else min(max(place, 0), count - 1))

        return edit

    def set(self, step: int, tag: str, *, is_still: bool) -> None:
        """A still figure of the whole run has no use for the cursor."""
        self.cursor.set(np.log10(max(step, 0.5)), tag, self.span)
        self.cursor.setVisible(bool(step < self._stops[-1]) or not is_still)

    def _move(self, point: Floats) -> None:
        place = int(np.abs(np.log10(np.maximum(self._stops, 0.8)) - point[0]).argmin())
        self._edit(lambda scene: self._place.write(scene, place))

    def _move_cursor(self, point: Floats) -> None:
        """An arrow key goes to the next stop, however far that is."""
        if QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton:
            self._move(point)
        elif abs(change := point[0] - self.cursor.value) > 1e-9:
            self._edit(self.stepping(1 if change > 0 else -1))


def film(scene: Scene, step: Binding, stops: Indices) -> Sequence[Scene]:
    """About fifty frames, ending at the last stop."""
    return [step.write(scene, int(each)) for each in stops[:: -max(len(stops) // 45, 1)][::-1]]

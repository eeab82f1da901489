"""Routes a figure's mouse and keys to its handles and plots."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import SIGNAL, QEvent, QObject, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QGraphicsView

from normviz._base.arrays import Floats
from normviz._views.kit.handles import Grip
from normviz._views.kit.plot import Plot

_REACH_PIXELS = 11
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
Part = tuple[Grip, int]


class Pointer(QObject):
    """Used in place of pyqtgraph's dispatch, which drops events above 100 Hz and starts a drag late."""

    def __init__(self, figure: QGraphicsView, plots: Sequence[Plot]) -> None:
        super().__init__(figure)
        self._viewport = figure.viewport()
        self._plots = plots
        self._hovered: Plot | None = None
        self._lit: Part | None = None
        self._pressed: Plot | None = None
        self._last = QPointF()
        self._sweeping = False
        self._grab_offset = np.zeros(2)
        figure.installEventFilter(self)
        self._viewport.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if kind == QEvent.Type.MouseMove:
                self._drag(self._pressed, event.position()) if self._pressed else self._hover(
                    event.position()
                )
            elif event.button() == Qt.MouseButton.LeftButton:
                (self._release if kind == QEvent.Type.MouseButtonRelease else self._press)(event.position())
            return True
        if kind == QEvent.Type.Leave and self._pressed is None:
            self._hover(QPointF(-1, -1))
        elif kind == QEvent.Type.FocusOut and self._pressed is None:
            self._light(None)
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            return self._key(event)
        elif isinstance(event, QContextMenuEvent) and watched is self._viewport:
            return self._right_click(QPointF(event.pos()))
        return False

    def _hover(self, position: QPointF) -> None:
        plot = self._plot_at(position)
        if self._hovered is not None and self._hovered is not plot:
            self._hovered.pointed.emit(None)
        self._hovered = plot
        self._light(None if plot is None else _part_near(plot, _pixel(plot, position)))
        if plot is None:
            self._viewport.unsetCursor()
        else:
            self._viewport.setCursor(self._lit[0].mouse_shape if self._lit else plot.mouse_shape)
            plot.pointed.emit(None if self._lit else plot.to_data(_pixel(plot, position)))

    def _press(self, position: QPointF) -> None:
        self._hover(position)
        self._pressed, self._last, self._sweeping = self._hovered, position, False
        if self._lit is not None:
            grip, part = self._lit
            self._grab_offset = grip.grab_offset(part, _pixel(grip.plot, position))

    def _drag(self, plot: Plot, position: QPointF) -> None:
        if self._lit is not None:
            _move(*self._lit, _pixel(plot, position) + self._grab_offset)
        elif (
            self._sweeping
            or (position - self._last).manhattanLength() >= QApplication.startDragDistance() / 2
        ):
            plot.swept.emit(plot.to_data(_pixel(plot, self._last)), plot.to_data(_pixel(plot, position)))
            self._last, self._sweeping = position, True

    def _release(self, position: QPointF) -> None:
        plot, self._pressed = self._pressed, None
        if plot is not None and self._lit is None and not self._sweeping:
            plot.clicked.emit(plot.to_data(_pixel(plot, position)))

    def _right_click(self, position: QPointF) -> bool:
        plot = self._plot_at(position)
        if plot is None or not plot.receivers(SIGNAL("right_clicked(PyObject)")):
            return False
        plot.right_clicked.emit(plot.to_data(_pixel(plot, position)))
        return True

    def _key(self, event: QKeyEvent) -> bool:
        parts = [
            (grip, part) for plot in self._plots for grip in _grips(plot) for part in range(len(grip.points))
        ]
        if not parts or (event.key() != Qt.Key.Key_Space and event.key() not in _ARROWS):
            return False
        index = parts.index(self._lit) if self._lit in parts else None
        if event.key() == Qt.Key.Key_Space:
            self._light(parts[0 if index is None else (index + 1) % len(parts)])
        else:
            grip, part = parts[index or 0]
            self._light((grip, part))
            stride = 20 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 4
            _move(
                grip, part, grip.plot.to_pixels(grip.points[part]) + stride * np.array(_ARROWS[event.key()])
            )
        return True

    def _plot_at(self, position: QPointF) -> Plot | None:
        shown = (plot for plot in self._plots if plot.isVisible())
        return next((plot for plot in shown if plot.area.contains(*_pixel(plot, position))), None)

    def _light(self, part: Part | None) -> None:
        if self._lit is not None and self._lit != part:
            self._lit[0].light(None)
        self._lit = part
        if part is not None:
            part[0].light(part[1])


def _pixel(plot: Plot, position: QPointF) -> Floats:
    inside = plot.box.mapFromScene(position)
    return np.array([inside.x(), inside.y()])


def _grips(plot: Plot) -> list[Grip]:
    return [
        layer for layer in plot.layers if isinstance(layer, Grip) and layer.isVisible() and len(layer.points)
    ]


def _part_near(plot: Plot, pixel: Floats) -> Part | None:
    nearest, least = None, _REACH_PIXELS * plot.theme.scale
    for grip in _grips(plot):
        distances = np.nan_to_num(grip.distances(pixel), nan=np.inf)
        if distances.min() <= least:
            nearest, least = (grip, int(distances.argmin())), distances.min()
    return nearest


def _move(grip: Grip, part: int, pixel: Floats) -> None:
    """Handles stay inside their plot, where they can be picked up again."""
    area = grip.plot.area
    grip.moved.emit(part, grip.plot.to_data(np.clip(pixel, 0, [area.width(), area.height()])))

"""Routes a figure's mouse and keys to its handles and plots, and zooms and pans with what they leave."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import SIGNAL, QEvent, QObject, QPointF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QGraphicsView

from normviz._base.arrays import Floats
from normviz._views.kit.framing import SIDES
from normviz._views.kit.handles import Grip
from normviz._views.kit.plot import Plot, Range

_REACH_PIXELS = 11
_ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, -1),
    Qt.Key.Key_Down: (0, 1),
}
_NOTCH = 0.8  # of what is on show, after one notch of the wheel
_ZOOM_KEYS: dict[int, float] = {
    Qt.Key.Key_Plus: _NOTCH,
    Qt.Key.Key_Equal: _NOTCH,
    Qt.Key.Key_Minus: 1 / _NOTCH,
}
Part = tuple[Grip, int]


class Pointer(QObject):
    """Used in place of pyqtgraph's dispatch, which drops events above 100 Hz and starts a drag late."""

    zoomed = Signal()
    rested = Signal()  # `resting` has changed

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
        self._panning = ""  # the axes that the drag in hand moves
        self.resting: QPointF | None = None  # where the mouse is, while no button is down
        # A click on a zoomed plot waits, lest the first half of a double click move α or add a point.
        self._click: tuple[Plot, Floats, list[Range]] | None = None
        self._wait = QTimer(self, singleShot=True)
        self._wait.timeout.connect(self._deliver_click)
        figure.installEventFilter(self)
        self._viewport.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QMouseEvent):
            if kind == QEvent.Type.MouseMove:
                self._drag(self._pressed, event.position()) if self._pressed else self._hover(
                    event.position()
                )
            elif event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
                self._release(event) if kind == QEvent.Type.MouseButtonRelease else self._press(event)
            return True
        if isinstance(event, QWheelEvent) and watched is self._viewport:
            self._wheel(event)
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
        self._rest(position)

    def _rest(self, position: QPointF | None) -> None:
        self.resting = position
        self.rested.emit()

    def mark_under(self) -> tuple[Plot, Floats] | None:
        """The plot that the mouse rests on, and where in its pixels."""
        if self.resting is None or (plot := self._plot_at(self.resting)) is None:
            return None
        pixel = _pixel(plot, self.resting)
        return None if plot.is_cropped and not plot.inner.contains(*pixel) else (plot, pixel)

    def _wheel(self, event: QWheelEvent) -> None:
        plot, axis = self._plot_or_axis_at(event.position())
        if plot is not None and self._pressed is None and (notches := event.angleDelta().y() / 120):
            about = plot.to_data(_pixel(plot, event.position()))
            plot.zoom(about, _NOTCH ** min(max(notches, -10), 10), axis or plot.wheel_axes)
            self.zoomed.emit()

    def _press(self, event: QMouseEvent) -> None:
        position = event.position()
        plot, axis = self._plot_or_axis_at(position)
        if event.type() == QEvent.Type.MouseButtonDblClick and plot is not None and any(plot.zoomed):
            self._click = self._pressed = None
            plot.reset_zoom()
            self.zoomed.emit()
            return
        self._deliver_click()
        self._hover(position)
        self._pressed, self._last, self._sweeping = plot, position, False
        insists = (
            event.button() == Qt.MouseButton.MiddleButton
            or Qt.KeyboardModifier.ShiftModifier in event.modifiers()
        )
        if insists:
            self._light(None)
        is_free = plot is not None and self._lit is None and (insists or not plot.takes_drags)
        self._panning = axis or (plot.wheel_axes if plot is not None and is_free else "")
        if self._lit is not None:
            grip, part = self._lit
            self._grab_offset = grip.grab_offset(part, _pixel(grip.plot, position))

    def _drag(self, plot: Plot, position: QPointF) -> None:
        self._rest(None)
        if not plot.isVisible():
            return
        if self._lit is not None:
            _move(*self._lit, _pixel(plot, position) + self._grab_offset)
        elif (
            self._sweeping
            or (position - self._last).manhattanLength() >= QApplication.startDragDistance() / 2
        ):
            before, after = _pixel(plot, self._last), _pixel(plot, position)
            self._last, self._sweeping = position, True
            if self._panning:
                self._viewport.setCursor(Qt.CursorShape.ClosedHandCursor)
                plot.pan(after - before, self._panning)
                self.zoomed.emit()
            else:
                plot.swept.emit(plot.to_data(before), plot.to_data(after))

    def _release(self, event: QMouseEvent) -> None:
        plot, self._pressed = self._pressed, None
        if plot is None or self._lit is not None:
            return
        if self._sweeping:
            self._viewport.setCursor(plot.mouse_shape)
        elif plot is self._hovered and event.button() == Qt.MouseButton.LeftButton:
            self._click = plot, plot.to_data(_pixel(plot, event.position())), list(plot.window)
            self._wait.start(QApplication.doubleClickInterval()) if any(
                plot.zoomed
            ) else self._deliver_click()

    def _deliver_click(self) -> None:
        click, self._click = self._click, None
        if click is not None:
            plot, point, window = click
            # While it waited, what was clicked may have given way to another picture.
            if self._viewport.isVisible() and plot.isVisible() and list(plot.window) == window:
                plot.clicked.emit(point)

    def _right_click(self, position: QPointF) -> bool:
        plot = self._plot_at(position)
        if plot is None or not plot.receivers(SIGNAL("right_clicked(PyObject)")):
            return False
        plot.right_clicked.emit(plot.to_data(_pixel(plot, position)))
        return True

    def _zoom_by_key(self, event: QKeyEvent) -> bool:
        """The plot under the mouse, or else the first."""
        plot = self._hovered or next((plot for plot in self._plots if plot.isVisible()), None)
        if plot is None:
            return False
        if event.key() in _ZOOM_KEYS:
            plot.zoom(np.mean(plot.window, axis=1), _ZOOM_KEYS[event.key()], plot.wheel_axes)
        elif event.key() == Qt.Key.Key_0:
            plot.reset_zoom()
        elif event.key() in _ARROWS and Qt.KeyboardModifier.ControlModifier in event.modifiers():
            plot.pan(-40.0 * np.array(_ARROWS[event.key()]))
        else:
            return False
        self.zoomed.emit()
        return True

    def _key(self, event: QKeyEvent) -> bool:
        if self._zoom_by_key(event):
            return True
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

    def _plot_or_axis_at(self, position: QPointF) -> tuple[Plot | None, str]:
        """With "x" or "y" if the mouse is on that axis."""
        if (plot := self._plot_at(position)) is not None:
            return plot, ""
        for plot in self._plots:
            for side, letter in zip(SIDES, "xy", strict=True):
                axis = plot.axes[side]
                if axis.isVisible() and axis.rect().contains(axis.mapFromScene(position)):
                    return plot, letter
        return None, ""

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

"""One pair of axes, and the base of everything drawn between them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from normviz._base.arrays import Floats
from normviz._views.kit.axis import Axis, Ticks
from normviz._views.kit.cached import discard_bitmap
from normviz._views.kit.guard import guarded
from normviz._views.kit.theme import Theme

Range = tuple[float, float]
_FARTHEST_PIXEL = 1e7
_NO_CONTENTS = QGraphicsItem.GraphicsItemFlag.ItemHasNoContents


def padded(values: ArrayLike, share: float = 0.06) -> Range:
    """The range of the finite `values`, widened by `share` at each end, and never empty."""
    flat = np.asarray(values, dtype=float).ravel()
    finite = flat[np.isfinite(flat)]
    low, high = (float(finite.min()), float(finite.max())) if finite.size else (0.0, 0.0)
    margin = share * (high - low) if high - low > 1e-12 * abs(high) else abs(high) / 2 or 1.0
    return low - margin, high + margin


class Plot(pg.GraphicsWidget):
    """Axes around a `pg.ViewBox`. Every setter does nothing when nothing changes, so call them on each frame.

    The signals carry points in data coordinates, as arrays, for the mouse where it is on no handle.
    """

    pointed = Signal(object)  # None when the mouse leaves
    clicked = Signal(object)
    right_clicked = Signal(object)  # while anything is connected, the plot has no context menu
    swept = Signal(object, object)  # a drag's previous point and its present one

    def __init__(self, theme: Theme, *, square: bool = False, axes: bool = True) -> None:
        """`square` keeps one unit the same length both ways, by showing more than was asked along one."""
        super().__init__()
        self.theme = theme
        self.layers: list[Layer] = []
        self.sheet: _Sheet | None = None
        self.mouse_shape = Qt.CursorShape.ArrowCursor
        self.box = pg.ViewBox(self, enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.x_range: Range = (0.0, 1.0)  # as shown, which may be more than was asked for
        self.y_range: Range = (0.0, 1.0)
        self.area = QRectF(0, 0, 1, 1)  # the box, in its own pixels
        self.axes = {side: Axis(side, theme, self) for side in ("bottom", "left", "top")}
        for side, axis in self.axes.items():
            axis.setVisible(axes and side != "top")
        self._square = square
        self._heading = ""
        self._asked: tuple[Range, Range, Range] = ((0.0, 1.0), (0.0, 1.0), (0.0, 0.0))
        self._framed: list[tuple[Range, Range, Range]] | None = None
        self._stale = True
        self._offset, self._zoom = np.zeros(2), np.ones(2)

    @contextmanager
    def backdrop(self) -> Iterator[None]:
        """The layers made inside stay put while α moves, so they are painted once into one cached sheet."""
        self.sheet = _Sheet(self)
        yield
        self.sheet = None

    def hold_still(self) -> None:
        self._framed = []

    def frame(self, x: Range, y: Range, gutters: Range = (0.0, 0.0)) -> None:
        """Show these ranges, with `gutters` pixels to spare on the left and right, for labels."""
        if self._framed is not None:
            for old_x, old_y, old_gutters in self._framed:
                x, y = padded([*x, *old_x], 0), padded([*y, *old_y], 0)
                gutters = max(gutters[0], old_gutters[0]), max(gutters[1], old_gutters[1])
            self._framed = [(x, y, gutters)]
        self._stale |= (x, y, gutters) != self._asked
        self._asked = x, y, gutters

    def set_axis(
        self,
        side: str,
        title: str = "",
        *,
        log: bool = False,
        whole: bool = False,
        ticks: Ticks | None = None,
        colour: str | None = None,
        visible: bool = True,
    ) -> None:
        """`whole` keeps to whole numbers. Where `ticks` crowd each other, the earlier ones win."""
        axis = self.axes[side]
        wanted = title, log, whole, ticks, colour or self.theme.ink
        if wanted != (axis.title, axis.log, axis.whole, axis.fixed_ticks, axis.colour):
            axis.title, axis.log, axis.whole, axis.fixed_ticks, axis.colour = wanted
            self._stale = True
        if visible != axis.isVisibleTo(self):
            axis.setVisible(visible)
            self._stale = True

    def set_heading(self, heading: str) -> None:
        """A short title above the plot, for figures that have several."""
        if heading != self._heading:
            self._stale |= not (heading and self._heading)
            self._heading = heading
            self.update()

    def occupy(self, place: QRectF) -> None:
        """Take this part of the figure and bring the axes up to date."""
        if self._stale or place != self.geometry():
            self.setGeometry(place)
            self._stale = False
            self._lay_out()

    def to_pixels(self, points: ArrayLike) -> Floats:
        pixels = (np.minimum(np.maximum(points, -1e150), 1e150) - self._offset) * self._zoom
        return np.asarray(np.minimum(np.maximum(pixels, -_FARTHEST_PIXEL), _FARTHEST_PIXEL))

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(np.divide(pixels, self._zoom) + self._offset)

    def to_figure(self, point: ArrayLike) -> QPointF:
        return QPointF(self.box.mapToScene(QPointF(*self.to_pixels(point))))

    def _lay_out(self) -> None:
        x, y, (left_gutter, right_gutter) = self._asked
        size, scale = self.size(), self.theme.scale

        def room(side: str, span: Range, length: float) -> float:
            axis = self.axes[side]
            return axis.thickness(*span, length) if axis.isVisibleTo(self) else 0.0

        above, below = room("top", x, size.width()), room("bottom", x, size.width())
        top = max(above + (27 * scale if self._heading else 0), 7 * scale)
        height = max(round(size.height() - top - below), 10)
        left = room("left", y, height)
        width = max(round(size.width() - left - 10 * scale), 10)
        place = QRectF(round(left), round(top), width, height)

        per_pixel = np.array(
            [(x[1] - x[0]) / max(width - left_gutter - right_gutter, 5), (y[1] - y[0]) / height]
        )
        if self._square:
            half_x, half_y = per_pixel.max() * np.array([width, height]) / 2
            x, y = (sum(x) / 2 - half_x, sum(x) / 2 + half_x), (sum(y) / 2 - half_y, sum(y) / 2 + half_y)
        self.x_range = x[0] - left_gutter * per_pixel[0], x[1] + right_gutter * per_pixel[0]
        self.y_range = y
        self._offset = np.array([self.x_range[0], y[1]])
        self._zoom = np.array([width / (self.x_range[1] - self.x_range[0]), -height / (y[1] - y[0])])

        for layer in self.layers:
            layer.prepareGeometryChange()
        self.area = QRectF(0, 0, width, height)
        self.box.setGeometry(place)
        self.box.setRange(xRange=self.x_range, yRange=y)
        self.axes["left"].span(QRectF(place.left() - left, place.top(), left, height), y, y)
        self.axes["bottom"].span(QRectF(place.left(), place.bottom(), width, below), self.x_range, x)
        self.axes["top"].span(QRectF(place.left(), place.top() - above, width, above), self.x_range, x)
        for layer in self.layers:
            layer.refresh()
        self.update()

    @guarded
    def paint(self, painter: QPainter) -> None:
        if self._heading:
            font, box = self.theme.font(bold=True), self.box.geometry()
            painter.setFont(font)
            painter.setPen(QColor(self.theme.ink))
            text = QFontMetricsF(font).elidedText(self._heading, Qt.TextElideMode.ElideRight, box.width())
            painter.drawText(
                QRectF(box.left(), 6 * self.theme.scale, box.width(), box.top()),
                Qt.AlignmentFlag.AlignHCenter,
                text,
            )


class Layer(pg.GraphicsObject):
    """Something drawn in a plot, over the layers made before it.

    A layer holds data coordinates but paints in pixels with real pens. pyqtgraph's own items scale
    the painter and use cosmetic pens, which come out at the wrong width in every kind of export.
    """

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.theme = plot.theme
        super().__init__()
        self.setParentItem(plot.box)
        self.setZValue(len(plot.layers))
        plot.layers.append(self)
        self._sheet = plot.sheet
        if self._sheet is not None:
            self._sheet.members.append(self)
            self.setFlag(_NO_CONTENTS)
            self.visibleChanged.connect(self.update)

    def update(self) -> None:
        if self._sheet is not None:
            self._sheet.update()
        elif self.is_empty() == (_NO_CONTENTS in self.flags()):
            super().update()
        else:
            # Many layers are empty at any one time, and Qt then need not call into Python for them.
            self.setFlag(_NO_CONTENTS, self.is_empty())
            self.scene().update(self.sceneBoundingRect())

    def is_empty(self) -> bool:
        return False

    def boundingRect(self) -> QRectF:
        return self.plot.area

    def refresh(self) -> None:
        """Called when the data or the plot's mapping has changed."""
        self.update()

    @guarded
    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.draw(painter)

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        """Draw what stands for this layer in the figure's key."""

    def pixels(self) -> Sequence[Floats]:
        """Runs of points, in pixels, that labels should keep clear of."""
        return ()


class _Sheet(Layer):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.members: list[Layer] = []
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def update(self) -> None:
        discard_bitmap(self)
        super().update()

    def draw(self, painter: QPainter) -> None:
        for layer in self.members:
            if layer.isVisible():
                painter.save()
                layer.draw(painter)
                painter.restore()

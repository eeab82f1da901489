"""One pair of axes, and the base of everything drawn between them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple, Self

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import SIGNAL, QLineF, QMarginsF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QFontMetricsF, QPainter
from PySide6.QtWidgets import QGraphicsItem

from normviz._base.arrays import Floats
from normviz._views.kit import zoom
from normviz._views.kit.axis import Ticks
from normviz._views.kit.cached import discard_bitmap
from normviz._views.kit.framing import Framed
from normviz._views.kit.guard import guarded
from normviz._views.kit.theme import Theme, fitting_size, text_width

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


class Plot(Framed):
    """Axes around a `pg.ViewBox`. Every setter does nothing when nothing changes, so call them on each frame.

    The signals carry points in data coordinates, as arrays, for the mouse where it is on no handle.
    """

    pointed = Signal(object)  # None when the mouse leaves
    clicked = Signal(object)
    right_clicked = Signal(object)  # while anything is connected, the plot has no context menu
    swept = Signal(object, object)  # a drag's previous point and its present one

    def __init__(self, theme: Theme, *, square: bool = False, axes: bool = True) -> None:
        """`square` keeps one unit the same length both ways, by showing more than was asked along one."""
        super().__init__(theme, square=square, axes=axes)
        self.theme = theme
        self.layers: list[Layer] = []
        self.sheet: _Sheet | None = None
        self.mouse_shape = Qt.CursorShape.ArrowCursor
        self.box = pg.ViewBox(self, enableMouse=False, enableMenu=False, defaultPadding=0)
        self.box.disableAutoRange()
        self.inner = self.area  # less the gutters
        self.twins: Sequence[Plot] = (self,)  # its like for each model
        self.bare = self.inert = False
        self.wheel_axes = "xy"  # those that the wheel zooms within the box. On an axis it zooms that one.
        self.sweeps = True  # False leaves a drag free to pan, although `swept` is connected
        self._heading_colour, self._underlined, self._heading_top = theme.ink, False, 0.0
        self._heading = ""

    @contextmanager
    def backdrop(self) -> Iterator[None]:
        """The layers made inside stay put while α moves, so they are painted once into one cached sheet."""
        self.sheet = _Sheet(self)
        yield
        self.sheet = None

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

    def set_heading(self, heading: str, colour: str | None = None, *, underlined: bool = False) -> None:
        """A short title above the plot, for figures that have several."""
        wanted = heading, colour or self.theme.ink, underlined
        if wanted != (self._heading, self._heading_colour, self._underlined):
            self._stale |= bool(heading) != bool(self._heading)
            self._heading, self._heading_colour, self._underlined = wanted
            self.update()

    def reword_heading(self, heading: str) -> None:
        """Until the view next draws."""
        self.set_heading(heading, self._heading_colour, underlined=self._underlined)

    @property
    def heading(self) -> str:
        return self._heading

    @property
    def takes_drags(self) -> bool:
        return self.sweeps and bool(self.receivers(SIGNAL("swept(PyObject,PyObject)")))

    def is_stale(self, cell: QRectF) -> bool:
        return cell != self.cell or any(plot._stale and plot.placed for peers in self.peers for plot in peers)

    def margins(self) -> QMarginsF:
        """The room that the axes and the heading need around the box."""
        (x, y), size, scale = self._wanted(), self.cell.size(), self.theme.scale

        def room(side: str, span: Range, length: float) -> float:
            axis = self.axes[side]
            axis.title_room = length - (0 if side == "left" else 65 * scale)
            return axis.thickness(*span, length) if axis.isVisibleTo(self) else 0.0

        above, below = room("top", x, size.width()), room("bottom", x, size.width())
        top = max(above + (27 * scale if self._heading else 0), 7 * scale)
        return QMarginsF(room("left", y, max(size.height() - top - below, 10)), top, 10 * scale, below)

    def occupy(self, place: QRectF, margins: QMarginsF) -> None:
        """Take this part of the figure and bring the axes up to date."""
        self.setGeometry(place)
        self._stale = False
        left, top, below = round(margins.left()), round(margins.top()), margins.bottom()
        width = max(round(place.width() - left - margins.right()), 10)
        height = max(round(place.height() - round(margins.top() + below)), 10)
        (x, y), gutters = self._wanted(), self._gutters()
        if self.square and all(self.limits):  # the box gives way, so that both limits hold
            unit = max(zoom.length(x) / width, zoom.length(y) / height)
            spare = (
                width - max(round(zoom.length(x) / unit), 10),
                height - max(round(zoom.length(y) / unit), 10),
            )
            left, top, width, height = (
                left + spare[0] // 2,
                top + spare[1] // 2,
                width - spare[0],
                height - spare[1],
            )
        per_pixel = zoom.length(x) / max(width - sum(gutters), 5)
        x, y = self.window = self._squared([x, y], width, height)
        self.x_range = x[0] - gutters[0] * per_pixel, x[1] + gutters[1] * per_pixel
        self.y_range = y
        self._offset = np.array([self.x_range[0], y[1]])
        self._zoom = np.array([width / zoom.length(self.x_range), -height / zoom.length(y)])

        for layer in self.layers:
            layer.prepareGeometryChange()
        self.area, box = QRectF(0, 0, width, height), QRectF(left, top, width, height)
        self._heading_top = top - margins.top() + 6 * self.theme.scale
        self.inner = self.area.adjusted(gutters[0], 0, -gutters[1], 0)
        self.box.setGeometry(box)
        self.box.setRange(xRange=self.x_range, yRange=y)
        beside, above = margins.left(), self.axes["top"].thickness(*x, width)
        self.axes["left"].span(QRectF(left - beside, top, beside, height), y, y)
        self.axes["bottom"].span(QRectF(left, box.bottom(), width, below), self.x_range, x)
        self.axes["top"].span(QRectF(left, top - above, width, above), self.x_range, x)
        for layer in self.layers:
            layer.refresh()
        self.update()

    def to_pixels(self, points: ArrayLike) -> Floats:
        pixels = (np.minimum(np.maximum(points, -1e150), 1e150) - self._offset) * self._zoom
        return np.asarray(np.minimum(np.maximum(pixels, -_FARTHEST_PIXEL), _FARTHEST_PIXEL))

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(np.divide(pixels, self._zoom) + self._offset)

    def to_figure(self, point: ArrayLike) -> QPointF:
        return QPointF(self.box.mapToScene(QPointF(*self.to_pixels(point))))

    @guarded
    def paint(self, painter: QPainter) -> None:
        if not self._heading:
            return
        theme, box = self.theme, self.box.geometry()
        # Over the box or, if it is too long for that, over the axis too.
        over = box if text_width(theme, self._heading, bold=True) <= box.width() else self.rect()
        size = fitting_size(theme, self._heading, over.width(), bold=True)
        font = theme.font(size, bold=True)
        text = QFontMetricsF(font).elidedText(self._heading, Qt.TextElideMode.ElideRight, over.width())
        top = self._heading_top
        painter.setFont(font)
        painter.setPen(QColor(self._heading_colour))
        painter.drawText(
            QRectF(over.left(), top, over.width(), box.top()),
            Qt.AlignmentFlag.AlignHCenter,
            theme.spelt(text),
        )
        if self._underlined and not (self.bare or self.inert):
            half, y = text_width(theme, text, size, bold=True) / 2, top + 18 * theme.scale
            painter.setPen(theme.pen(self._heading_colour, 2))
            painter.drawLine(QLineF(over.center().x() - half, y, over.center().x() + half, y))


class Hit(NamedTuple):
    """A mark near the mouse: how near in pixels, the point to read off, and any name of its own."""

    distance: float
    point: Floats
    name: str = ""
    words: str = ""  # its reading, where the axes cannot give that


class Layer(pg.GraphicsObject):
    """Something drawn in a plot, over the layers made before it.

    A layer holds data coordinates but paints in pixels with real pens. pyqtgraph's own items scale
    the painter and use cosmetic pens, which come out at the wrong width in every kind of export.
    """

    decorative = False  # hovering passes it by
    on_bare = True  # False for handles, and for what makes no sense without them
    in_gutters = False  # whether it may be drawn there once the plot is zoomed

    def __init__(self, plot: Plot) -> None:
        self.name = ""
        self.names: Sequence[str] = ()  # of its lines, points or bars, if each has its own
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

    def named(self, name: str) -> Self:
        """What hovering calls it, in place of its entry in the key."""
        self.name = name
        return self

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        """Its nearest mark within `reach` pixels."""
        return None

    def name_of(self, part: int, parts: int) -> str:
        """`names` divide the parts evenly among them."""
        return self.names[part * len(self.names) // parts] if len(self.names) else ""

    def belongs_in_key(self) -> bool:
        left_out = self.plot.placed and not any(plot.isVisible() for plot in self.plot.twins)
        return not left_out and (self.on_bare or not self.plot.bare)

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
        self.draw_if_due(painter)

    def draw_if_due(self, painter: QPainter) -> None:
        if self.on_bare or not self.plot.bare:
            painter.save()
            if self.plot.is_cropped and not self.in_gutters:
                painter.setClipRect(self.plot.inner, Qt.ClipOperation.IntersectClip)
            try:
                self.draw(painter)
            finally:
                painter.restore()

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        """Draw what stands for this layer in the figure's key."""

    def pixels(self) -> Sequence[Floats]:
        """Runs of points, in pixels, that labels should keep clear of."""
        return ()


class _Sheet(Layer):
    in_gutters = True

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
                layer.draw_if_due(painter)

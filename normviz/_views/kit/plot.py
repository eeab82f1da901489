"""One pair of axes, and the base of everything drawn between them."""

import math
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
from normviz._views.kit.axis import Axis, Ticks
from normviz._views.kit.cached import discard_bitmap
from normviz._views.kit.guard import guarded
from normviz._views.kit.theme import Theme, fitting_size, text_width

Range = tuple[float, float]
SIDES = ("bottom", "left")  # of the axes 0 and 1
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
        self.window: list[Range] = [self.x_range, self.y_range]  # as shown, less the gutters
        self.inner = self.area  # likewise
        self.cell = QRectF()  # its part of the figure
        self.peers: list[Sequence[Plot]] = [(self,), (self,)]  # the plots that share its x, and its y
        self.twins: Sequence[Plot] = (self,)  # its like for each model
        self.placed = False  # by the view, even if a figure of one panel leaves it out
        self.bare = False
        self.limits: list[Range | None] = [None, None]  # the user's; true values, on a log axis too
        self.zoomed: list[Range | None] = [None, None]
        self.wheel_axes = "xy"  # those that the wheel zooms within the box. On an axis it zooms that one.
        self.sweeps = True  # False leaves a drag free to pan, although `swept` is connected
        self._meant = [("", False), ("", False)]
        self._heading_colour, self._underlined, self._heading_top = theme.ink, False, 0.0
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

    def set_heading(self, heading: str, colour: str | None = None, *, underlined: bool = False) -> None:
        """A short title above the plot, for figures that have several."""
        wanted = heading, colour or self.theme.ink, underlined
        if wanted != (self._heading, self._heading_colour, self._underlined):
            self._stale |= bool(heading) != bool(self._heading)
            self._heading, self._heading_colour, self._underlined = wanted
            self.update()

    @property
    def heading(self) -> str:
        return self._heading

    @property
    def takes_drags(self) -> bool:
        return self.sweeps and bool(self.receivers(SIGNAL("swept(PyObject,PyObject)")))

    @property
    def is_cropped(self) -> bool:
        return any(self.zoomed) or any(self.limits)

    def zoom(self, about: ArrayLike, factor: float, axes: str = "xy") -> None:
        """Show `factor` times as much, around a point that stays where it is."""
        homes, centre = self._homes(), np.asarray(about).tolist()
        windows = {
            axis: zoom.scaled(self.window[axis], homes[axis], centre[axis], factor)
            for axis in self._moving(axes)
        }
        at_home = self._square and None in windows.values()
        for axis, window in windows.items():
            self.set_zoom(axis, None if at_home else window)

    def pan(self, pixels: Floats, axes: str = "xy") -> None:
        homes, distances = self._homes(), (-pixels / self._zoom).tolist()
        for axis in self._moving(axes):
            self.set_zoom(axis, zoom.shifted(self.window[axis], homes[axis], distances[axis]))

    def set_zoom(self, axis: int, window: Range | None) -> None:
        for plot in self.peers[axis]:
            plot._stale |= window != plot.zoomed[axis]
            plot.zoomed[axis] = window

    def reset_zoom(self) -> None:
        for plot in {*self.peers[0], *self.peers[1]}:
            for axis in (0, 1):
                plot.set_zoom(axis, None)

    def drop_senseless_zoom(self) -> None:
        """That is, once an axis stands for something else, or the picture has left the window."""
        before, self._meant = self._meant, [self.meaning(axis)[:2] for axis in (0, 1)]
        if any(self.zoomed):
            windows = zip(self.zoomed, self._homes(), strict=True)
            suits = all(window is None or zoom.still_suits(window, home) for window, home in windows)
            if not suits or (before != self._meant and not self.cell.isNull()):
                self.reset_zoom()

    def meaning(self, axis: int) -> tuple[str, bool, tuple[tuple[float, str], ...]]:
        scale = self.axes[SIDES[axis]]
        return scale.title, scale.log, tuple(scale.fixed_ticks or ())

    def is_stale(self, cell: QRectF) -> bool:
        return cell != self.cell or any(plot._stale and plot.placed for peers in self.peers for plot in peers)

    def mark_stale(self) -> None:
        self._stale = True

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
        if self._square and all(self.limits):  # the box gives way, so that both limits hold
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

    def held_to_edge(self, x: float) -> float:
        """What the view put at an end of its frame, beside a gutter, stays at that end of the window."""
        asked, _, gutters = self._asked
        return self.window[0][asked.index(x)] if x in asked and gutters[asked.index(x)] else x

    def to_pixels(self, points: ArrayLike) -> Floats:
        pixels = (np.minimum(np.maximum(points, -1e150), 1e150) - self._offset) * self._zoom
        return np.asarray(np.minimum(np.maximum(pixels, -_FARTHEST_PIXEL), _FARTHEST_PIXEL))

    def to_data(self, pixels: ArrayLike) -> Floats:
        return np.asarray(np.divide(pixels, self._zoom) + self._offset)

    def to_figure(self, point: ArrayLike) -> QPointF:
        return QPointF(self.box.mapToScene(QPointF(*self.to_pixels(point))))

    def _moving(self, axes: str) -> list[int]:
        return [axis for axis, letter in enumerate("xy") if self._square or letter in axes]

    def _sharing(self, axis: int) -> list["Plot"]:
        return [plot for plot in self.peers[axis] if plot.placed or plot is self]

    def _gutters(self) -> Range:
        lefts, rights = zip(*(plot._asked[2] for plot in self._sharing(0)), strict=True)
        return max(lefts), max(rights)

    def _home(self, axis: int) -> Range:
        if (limits := self.limits[axis]) is not None:
            if not self.axes[SIDES[axis]].log:
                return limits
            if limits[0] > 0:
                return math.log10(limits[0]), math.log10(limits[1])
        lows, highs = zip(*(plot._asked[axis] for plot in self._sharing(axis)), strict=True)
        return min(lows), max(highs)

    def _homes(self) -> list[Range]:
        return self._squared([self._home(0), self._home(1)], self.area.width(), self.area.height())

    def _wanted(self) -> list[Range]:
        return [self.zoomed[axis] or self._home(axis) for axis in (0, 1)]

    def _squared(self, spans: list[Range], *sides: float) -> list[Range]:
        if not self._square:
            return spans
        units = [zoom.length(span) / side for span, side in zip(spans, sides, strict=True)]
        unit = max(
            each for each, limits in zip(units, self.limits, strict=True) if limits or not any(self.limits)
        )
        return [
            ((sum(span) - unit * side) / 2, (sum(span) + unit * side) / 2)
            for span, side in zip(spans, sides, strict=True)
        ]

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
        if self._underlined and not self.bare:
            half, y = text_width(theme, text, size, bold=True) / 2, top + 18 * theme.scale
            painter.setPen(theme.pen(self._heading_colour, 2))
            painter.drawLine(QLineF(over.center().x() - half, y, over.center().x() + half, y))


class Hit(NamedTuple):
    """A mark near the mouse: how near in pixels, the point to read off, and any name of its own."""

    distance: float
    point: Floats
    name: str = ""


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

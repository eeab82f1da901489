"""Which ranges a plot shows: the user's zoom, or else the user's limits, or else its view's frame."""

import math
from collections.abc import Sequence
from typing import Self

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from normviz._base.arrays import Floats
from normviz._views.kit import zoom
from normviz._views.kit.axis import Axis
from normviz._views.kit.theme import Theme
from normviz._views.kit.zoom import Range

SIDES = ("bottom", "left")  # of the axes 0 and 1


class Framed(pg.GraphicsWidget):
    """The base of `Plot`, which lays the ranges out in pixels."""

    def __init__(self, theme: Theme, *, square: bool, axes: bool) -> None:
        super().__init__()
        self.axes = {side: Axis(side, theme, self) for side in (*SIDES, "top")}
        for side, axis in self.axes.items():
            axis.setVisible(axes and side != "top")
        self.x_range: Range = (0.0, 1.0)  # as shown, which may be more than was asked for
        self.y_range: Range = (0.0, 1.0)
        self.window: list[Range] = [self.x_range, self.y_range]  # as shown, less the gutters
        self.area = QRectF(0, 0, 1, 1)  # the box, in its own pixels
        self.cell = QRectF()  # its part of the figure
        self.peers: list[Sequence[Self]] = [(self,), (self,)]  # the plots that share its x, and its y
        self.placed = False  # by the view, even if a figure of one panel leaves it out
        self.limits: list[Range | None] = [None, None]  # true values, on a log axis too
        self.zoomed: list[Range | None] = [None, None]
        self._meant = [("", False), ("", False)]
        self.square = square
        self._asked: tuple[Range, Range, Range] = ((0.0, 1.0), (0.0, 1.0), (0.0, 0.0))
        self._framed: list[tuple[Range, Range, Range]] | None = None
        self._stale = True
        self._offset, self._zoom = np.zeros(2), np.ones(2)

    def set_square(self, square: bool) -> None:
        self._stale |= square != self.square
        self.square = square

    def hold_still(self) -> None:
        self._framed = []

    @property
    def is_held_still(self) -> bool:
        return self._framed is not None

    def frame(self, x: Range, y: Range, gutters: Range = (0.0, 0.0)) -> None:
        """Show these ranges, with `gutters` pixels to spare on the left and right, for labels."""
        if self._framed is not None:
            for old_x, old_y, old_gutters in self._framed:
                x, y = zoom.union([x, old_x]), zoom.union([y, old_y])
                gutters = max(gutters[0], old_gutters[0]), max(gutters[1], old_gutters[1])
            self._framed = [(x, y, gutters)]
        self._stale |= (x, y, gutters) != self._asked
        self._asked = x, y, gutters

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
        at_home = self.square and None in windows.values()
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

    def drop_options(self) -> None:
        """The user's limits, titles and zoom."""
        self.limits, self.zoomed, self._stale = [None, None], [None, None], True
        for side in SIDES:
            self.axes[side].given_title = None

    def mark_stale(self) -> None:
        self._stale = True

    def _moving(self, axes: str) -> list[int]:
        return [axis for axis, letter in enumerate("xy") if self.square or letter in axes]

    def _sharing(self, axis: int) -> list[Self]:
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
        return zoom.union([plot._asked[axis] for plot in self._sharing(axis)])

    def _homes(self) -> list[Range]:
        return self._squared([self._home(0), self._home(1)], self.area.width(), self.area.height())

    def _wanted(self) -> list[Range]:
        return [self.zoomed[axis] or self._home(axis) for axis in (0, 1)]

    def _squared(self, spans: list[Range], *sides: float) -> list[Range]:
        if not self.square:
            return spans
        units = [zoom.length(span) / side for span, side in zip(spans, sides, strict=True)]
        unit = max(
            each for each, limits in zip(units, self.limits, strict=True) if limits or not any(self.limits)
        )
        return [
            ((sum(span) - unit * side) / 2, (sum(span) + unit * side) / 2)
            for span, side in zip(spans, sides, strict=True)
        ]

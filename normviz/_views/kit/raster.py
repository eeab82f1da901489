"""A grey picture. It fills (0, 0) to (columns, rows), with its first row at the top."""

import math

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPaintEngine, QPainter, QTransform

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._views.kit.plot import Hit, Layer, Plot, Range

_VECTOR_SIDE = 1500  # readers of PDF and SVG blur what they enlarge, so we enlarge it first
_Bytes = NDArray[np.uint8]


class Raster(Layer):
    """Its pixels stay square and sharp at any zoom. A NaN is left as paper. Make its plot `square`."""

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.values: Floats = np.empty((0, 0))
        self.levels: Range = (0.0, 1.0)
        self._first, self._corner, self._side = (0, 0), (0.0, 0.0), 1.0
        self._shades: _Bytes = np.empty((0, 0), np.uint8)  # 0 is a NaN, 1 is black and 255 white

    def set(self, values: Floats, levels: Range = (0.0, 1.0)) -> None:
        """`levels` are the values of black and of white. `values` must not be changed afterwards."""
        if values is not self.values or levels != self.levels:
            self.values, self.levels = values, levels
            share = np.clip((values - levels[0]) / (levels[1] - levels[0]), 0, 1)
            self._shades = np.where(np.isnan(share), 0, 1.5 + 254 * share).astype(np.uint8)
            self.update()

    def magnify(self, first: tuple[int, int], corner: tuple[float, float], side: float) -> None:
        """Make it an inset: the part of a picture from the row and column `first`, with pixels of this side.

        `corner` is its lower left.
        """
        if (first, corner, side) != (self._first, self._corner, self._side):
            self._first, self._corner, self._side = first, corner, side
            self.update()

    def frame(self) -> None:
        """Have the plot show all of it."""
        self.plot.frame((0, self.values.shape[1]), (0, self.values.shape[0]))

    def pixel_at(self, point: Floats) -> tuple[int, int] | None:
        """The row and the column under a point."""
        rows, columns = self.values.shape
        x, y = (point - self._corner) / self._side
        row, column = math.floor(rows - y), math.floor(x)
        return (row, column) if 0 <= row < rows and 0 <= column < columns else None

    def is_empty(self) -> bool:
        return not self.values.size

    def hit(self, pixel: Floats, reach: float) -> Hit | None:
        if (at := self.pixel_at(self.plot.to_data(pixel))) is None:
            return None
        value = tr("missing") if np.isnan(self.values[at]) else number(self.values[at])
        row, column = np.add(at, self._first) + 1
        words = tr("row {row}, column {column}: {value}").format(row=row, column=column, value=value)
        middle = self._side * np.array([at[1] + 0.5, len(self.values) - at[0] - 0.5]) + self._corner
        return Hit(reach, middle, words=words)  # as far off as may be, so that any mark over it comes first

    def draw(self, painter: QPainter) -> None:
        rows, columns = self.values.shape
        corners = self.plot.to_pixels(self._side * np.array([(0, rows), (columns, 0)]) + self._corner)
        whole = QRectF(QPointF(*corners[0]), QPointF(*corners[1]))
        seen = whole.intersected(self.plot.area)
        if seen.isEmpty():
            return
        if painter.paintEngine().type() == QPaintEngine.Type.Raster:
            self._draw_in_pixels(painter, whole, seen)
        else:
            self._draw_enlarged(painter, whole, seen)

    def _draw_in_pixels(self, painter: QPainter, whole: QRectF, seen: QRectF) -> None:
        """Sampled here for each pixel of the device: Qt's own scaling shifts with the part repainted."""
        to_device, ratio = painter.deviceTransform(), painter.device().devicePixelRatioF()
        whole, place = to_device.mapRect(whole), to_device.mapRect(seen).toRect()
        if place.isEmpty():
            return
        rows, columns = self.values.shape
        finer = 1 if whole.width() >= 2 * columns else 3  # or pixels would come out uneven, or be skipped

        def under(first: int, count: int, start: float, length: float, size: int) -> NDArray[np.intp]:
            centres = first + (np.arange(finer * count) + 0.5) / finer
            return np.asarray(np.clip((centres - start) * size / length, 0, size - 1), np.intp)

        down = under(place.top(), place.height(), whole.top(), whole.height(), rows)
        across = under(place.left(), place.width(), whole.left(), whole.width(), columns)
        if finer == 1 or not self._shades.all():
            step = slice(finer // 2, None, finer)
            shades = self._shades.take(across[step], axis=1).take(down[step], axis=0)
        else:
            wide = sum(self._shades.take(across[at::finer], axis=1).astype(np.uint16) for at in range(finer))
            total = sum(np.take(wide, down[at::finer], axis=0) for at in range(finer))
            shades = (np.add(total, finer**2 // 2) // finer**2).astype(np.uint8)
        image = _image(shades)
        image.setDevicePixelRatio(ratio)
        painter.setWorldTransform(QTransform())
        painter.drawImage(painter.deviceTransform().inverted()[0].map(QPointF(place.topLeft())), image)

    def _draw_enlarged(self, painter: QPainter, whole: QRectF, seen: QRectF) -> None:
        side, within = whole.width() / self.values.shape[1], seen.translated(-whole.topLeft())
        top, left = int(within.top() / side), int(within.left() / side)
        part = self._shades[top : math.ceil(within.bottom() / side), left : math.ceil(within.right() / side)]
        times = math.ceil(_VECTOR_SIDE / max(part.shape))
        place = QRectF(left * side, top * side, part.shape[1] * side, part.shape[0] * side)
        painter.setClipRect(seen, Qt.ClipOperation.IntersectClip)
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)  # a PDF would hold a JPEG
        painter.drawImage(place.translated(whole.topLeft()), _image(part.repeat(times, 0).repeat(times, 1)))


_COLOURS = [0, *(0xFF000000 + 0x010101 * round(shade * 255 / 254) for shade in range(255))]


def _image(shades: _Bytes) -> QImage:
    height, width = shades.shape
    memory = shades.tobytes()
    image = QImage(memory, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable(_COLOURS)
    return image.convertToFormat(QImage.Format.Format_RGB32 if shades.all() else QImage.Format.Format_ARGB32)

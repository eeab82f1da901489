"""Shaded regions and solids, as vector shapes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from normviz._base.arrays import Floats
from normviz._views.kit.marks import Colour, as_points, polygon
from normviz._views.kit.plot import Layer, Plot


def level_lines(x: Floats, y: Floats, heights: Floats, levels: Iterable[float]) -> list[Floats]:
    """`heights` has a row for each y."""
    from contourpy import contour_generator  # slow to import

    tracer = contour_generator(x, y, heights, line_type="Separate")
    return [np.asarray(line) for level in levels for line in tracer.lines(level)]


def region_below(x: Floats, y: Floats, heights: Floats, level: float) -> list[Floats]:
    """The closed outlines, holes included, of where `heights` is under `level`."""
    from contourpy import contour_generator

    parts, offsets = contour_generator(x, y, heights, fill_type="OuterOffset").filled(-np.inf, level)[:2]
    return [
        ring
        for part, at in zip(parts, offsets, strict=True)
        for ring in np.split(np.asarray(part), np.asarray(at)[1:-1])
    ]


def mesh_points(x: Floats, y: Floats) -> Floats:
    return np.stack(np.meshgrid(x, y), axis=-1).reshape(-1, 2)


class Region(Layer):
    """What lies within an odd number of closed outlines."""

    def __init__(self, plot: Plot, colour: Colour) -> None:
        super().__init__(plot)
        self.outlines: list[Floats] = []
        self._colour = QColor(colour)

    def set(self, outlines: Iterable[ArrayLike]) -> None:
        new = [as_points(outline) for outline in outlines]
        if new or self.outlines:
            self.outlines = new
            self.update()

    def draw(self, painter: QPainter) -> None:
        path = QPainterPath()
        for outline in self.outlines:
            path.addPolygon(polygon(self.plot.to_pixels(outline)))
        painter.fillPath(path, self._colour)

    def draw_sample(self, painter: QPainter, area: QRectF) -> None:
        painter.fillRect(area.adjusted(2, 0, -2, 0), self._colour)


class Facets(Layer):
    """Faces painted in order, each as bright as its `light`, from 0 to 1."""

    def __init__(self, plot: Plot, colour: str) -> None:
        super().__init__(plot)
        self.faces, self._light = np.empty((0, 3, 2)), np.empty(0)
        red, green, blue = QColor(colour).redF(), QColor(colour).greenF(), QColor(colour).blueF()
        stops = np.array(
            [
                0.42 * np.array([red, green, blue]),
                [red, green, blue],
                0.62 + 0.38 * np.array([red, green, blue]),
            ]
        )
        shades = np.array([np.interp(np.arange(128), [0, 70, 127], channel) for channel in stops.T]).T
        self._shades = [QColor.fromRgbF(*shade) for shade in shades]
        # An outline in the face's own colour hides the seams.
        self._pens = [QPen(shade, 1, j=Qt.PenJoinStyle.BevelJoin) for shade in self._shades]

    def set(self, faces: Floats, light: Floats) -> None:
        self.faces, self._light = faces, light
        self.update()

    def draw(self, painter: QPainter) -> None:
        corners = self.faces.shape[1]
        points = polygon(self.plot.to_pixels(self.faces.reshape(-1, 2)))
        in_hand = None
        for face, shade in enumerate((127 * self._light).astype(int).tolist()):
            if shade != in_hand:
                in_hand = shade
                painter.setPen(self._pens[shade])
                painter.setBrush(self._shades[shade])
            painter.drawConvexPolygon(points.mid(face * corners, corners))

"""A grey picture, on screen and in vector files."""

import base64
import io
import re

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QBuffer, QRectF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator

from normviz._views.export.outlining import Outlining
from normviz._views.kit.figure import Figure
from normviz._views.kit.jagged import JaggedLines
from normviz._views.kit.raster import Raster
from normviz._views.kit.theme import LIGHT
from tests.views.test_kit import hovered

VALUES = np.array([[0.0, 0.25, 2.0], [0.5, np.nan, -1.0]])


@pytest.fixture
def raster(qapp):
    figure = Figure(LIGHT)
    figure.resize(500, 400)
    figure.show()
    made = Raster(figure.add_plot(square=True, axes=False))
    made.set(VALUES)
    made.frame()
    figure.lay_out()
    yield figure, made
    figure.deleteLater()


@pytest.mark.parametrize("zoom", [1, 0.4])
def test_pixels_are_flat_up_to_their_edges(raster, zoom):
    figure, layer = raster
    layer.plot.zoom((1, 1), zoom)
    figure.lay_out()
    image = figure.grab().toImage()
    for point, grey in {(0.97, 1.03): 0, (1.03, 1.03): 64, (0.97, 0.97): 128, (1.03, 0.97): 255}.items():
        assert image.pixelColor(layer.plot.to_figure(point).toPoint()).red() == pytest.approx(grey, abs=1)


def test_hovering_reads_a_pixel(raster):
    figure, layer = raster
    assert hovered(figure, layer.plot, (2.3, 1.8)) == ["row 1, column 3: 2"]


def test_an_svg_holds_the_picture_enlarged_without_blur(raster):
    figure, _ = raster
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setSize(figure.size())
    with QPainter(generator) as target:
        device = Outlining(target)
        with QPainter(device) as painter:
            figure.paint_on(painter, QRectF(figure.rect()))
    (encoded,) = re.findall(rb'base64,([^"]+)"', bytes(buffer.data().data()))
    held = np.array(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("LA"))
    assert held.shape[:2] == (1000, 1500)
    assert set(held[..., 0][held[..., 1] > 0].tolist()) == {0, 64, 128, 255}


@pytest.mark.parametrize("count", [200, 20_000])
def test_a_jagged_line_reaches_its_peak_and_no_further(qapp, count):
    figure = Figure(LIGHT)
    figure.resize(500, 400)
    plot = figure.add_plot(axes=False)
    plot.frame((0, 1), (-2, 4))
    x, y = np.linspace(0, 1, count), np.resize([-1.0, 1.0], count)
    y[count // 2] = 3
    JaggedLines(plot, "#000000", 2).set_xy(x, y)
    figure.grab()
    figure.lay_out()
    image = figure.grab().toImage()
    for point, is_inked in (
        ((x[count // 2], 2.9), True),
        ((0.25, 1.3), False),
        ((x[count // 2], 3.2), False),
    ):
        assert (image.pixelColor(plot.to_figure(point).toPoint()).red() < 200) == is_inked
    figure.deleteLater()

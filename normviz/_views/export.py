"""Figures as files. A figure is built afresh at the size wanted, so a file never depends on the window."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from PySide6.QtCore import QBuffer, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from normviz._base.files import write_atomically
from normviz._views.kit.theme import Theme
from normviz._views.view import Inapplicable, View

PANEL_SIZE = QSize(720, 560)
_PIXELS_PER_POINT = 2.5
_SCREEN_DOTS_PER_METRE = 96 / 0.0254


@dataclass(frozen=True)
class Panel:
    """A view's picture, or its reason for having none."""

    kind: type[View[Any]]
    content: object
    highlighted: str | None = None


def render_png(panels: Sequence[Panel], theme: Theme, size: QSize = PANEL_SIZE) -> bytes:
    """The panels in rows of up to three, each of `size`."""
    across = 2 if len(panels) == 4 else min(len(panels), 3)
    whole = QSize(size.width() * across, size.height() * -(-len(panels) // across))
    image = QImage(whole * _PIXELS_PER_POINT, QImage.Format.Format_RGB32)
    image.fill(QColor(theme.paper))
    with QPainter(image) as painter:
        painter.scale(_PIXELS_PER_POINT, _PIXELS_PER_POINT)
        for index, panel in enumerate(panels):
            row, column = divmod(index, across)
            place = QRectF(column * size.width(), row * size.height(), size.width(), size.height())
            _paint_panel(painter, panel, theme, place)
    image.setDotsPerMeterX(round(_PIXELS_PER_POINT * _SCREEN_DOTS_PER_METRE))
    image.setDotsPerMeterY(image.dotsPerMeterX())
    buffer = QBuffer()
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stub asks for bytes, which PySide refuses
    return bytes(buffer.data().data())


def save_png(file: Path, panels: Sequence[Panel], theme: Theme, size: QSize = PANEL_SIZE) -> None:
    write_atomically(file, render_png(panels, theme, size))


def _paint_panel(painter: QPainter, panel: Panel, theme: Theme, place: QRectF) -> None:
    view = panel.kind(theme)
    figure = view.figure
    figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    figure.resize(place.size().toSize())
    figure.show()
    view.highlight(panel.highlighted)
    if isinstance(panel.content, Inapplicable):
        view.explain(str(panel.content))
    else:
        view.present(panel.content)
    figure.paint_on(painter, place)
    view.dispose()

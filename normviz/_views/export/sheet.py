"""Views laid out on a page, and that page as pixels, SVG or PDF."""

from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any

from PIL import Image
from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from normviz._base.errors import NormvizError
from normviz._views.export.outlining import Outlining
from normviz._views.export.page import UNITS_PER_INCH, Page
from normviz._views.view import View

_LETTER_ROOM = 22


def _letter(index: int) -> str:
    """a to z, then aa, bb and so on."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] * (rounds + 1)


class Sheet:
    """Use it in a `with` block, which disposes of its views."""

    def __init__(self, kinds: Sequence[type[View[Any]]], page: Page) -> None:
        self.page = page
        self.views = [kind(page.theme) for kind in kinds]
        self._across, down, self._zoom = page.grid(len(kinds))
        self._size = QSizeF(page.width, page.height) * UNITS_PER_INCH
        self._cell = QSizeF(self._size.width() / self._across, self._size.height() / down) / self._zoom
        self._top = _LETTER_ROOM if len(kinds) > 1 else 0
        for view in self.views:
            view.figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.figure.resize(int(self._cell.width()), int(self._cell.height()) - self._top)
            view.figure.show()

    def __enter__(self) -> "Sheet":
        return self

    def __exit__(self, *_: object) -> None:
        for view in self.views:
            view.dispose()
            for part in (view.figure, view.controls, view):  # the command line has no event loop to do it
                QCoreApplication.sendPostedEvents(part, QEvent.Type.DeferredDelete)

    def show(self, pictures: Sequence[object], highlighted: str | None) -> None:
        """In place of a picture there may be the reason for having none."""
        for view, picture in zip(self.views, pictures, strict=True):
            view.highlighted = highlighted
            view.explain(str(picture)) if isinstance(picture, NormvizError) else view.present(picture)

    def image(self) -> QImage:
        image = QImage(QSize(*self.page.pixels), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent if self.page.transparent else QColor(self.page.theme.paper))
        with QPainter(image) as painter:
            painter.scale(image.width() / self._size.width(), image.height() / self._size.height())
            self._paint(painter)
        return image

    def pixels(self) -> Image.Image:
        image = self.image().convertToFormat(QImage.Format.Format_RGBA8888)
        pixels = Image.frombytes("RGBA", (image.width(), image.height()), bytes(image.constBits()))
        return pixels if self.page.transparent else pixels.convert("RGB")

    def svg(self) -> bytes:
        buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)  # 1.2 Tiny cannot clip
        generator.setOutputDevice(buffer)
        generator.setResolution(UNITS_PER_INCH)
        generator.setSize(self._size.toSize())
        generator.setViewBox(QRectF(0, 0, self._size.width(), self._size.height()))
        generator.setTitle(", ".join(view.title() for view in self.views))
        generator.setDescription(
            " ".join(filter(str.isprintable, self.views[0].figure.sentence.text.split()))
        )
        with QPainter(generator) as target:
            device = Outlining(target)
            with QPainter(device) as painter:
                self._paint(painter)
        return bytes(buffer.data().data())

    def pdf(self) -> bytes:
        buffer = QBuffer()
        buffer.open(QBuffer.OpenModeFlag.WriteOnly)
        writer = QPdfWriter(buffer)
        writer.setCreator("normviz")
        writer.setResolution(UNITS_PER_INCH)
        inches = QSizeF(self.page.width, self.page.height)
        writer.setPageSize(QPageSize(inches, QPageSize.Unit.Inch, "", QPageSize.SizeMatchPolicy.ExactMatch))
        writer.setPageMargins(QMarginsF())
        with QPainter(writer) as painter:
            self._paint(painter)
        return bytes(buffer.data().data())

    def _paint(self, painter: QPainter) -> None:
        theme, cell = self.page.theme, self._cell
        if not self.page.transparent:
            painter.fillRect(
                QRectF(0, 0, self._size.width() + 1, self._size.height() + 1), QColor(theme.paper)
            )
        painter.scale(self._zoom, self._zoom)
        for index, view in enumerate(self.views):
            row, column = divmod(index, self._across)
            left, top = column * cell.width(), row * cell.height()
            if self._top:
                painter.setFont(theme.font(14, bold=True))
                painter.setPen(QColor(theme.ink))
                painter.drawText(
                    QRectF(left + 8, top + 4, cell.width(), self._top),
                    f"({_letter(index)}) {view.title()}",
                )
            view.figure.paint_on(
                painter, QRectF(left, top + self._top, view.figure.width(), view.figure.height())
            )

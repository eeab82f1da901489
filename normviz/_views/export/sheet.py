"""Views laid out on a page, and that page as pixels, SVG or PDF."""

from collections.abc import Sequence
from dataclasses import replace
from string import ascii_lowercase

from PIL import Image
from PySide6.QtCore import QBuffer, QCoreApplication, QEvent, QMarginsF, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPageSize, QPainter, QPdfWriter
from PySide6.QtSvg import QSvgGenerator

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.scene import Scene
from normviz._views.catalogue import kind_of
from normviz._views.export.outlining import Outlining
from normviz._views.export.page import UNITS_PER_INCH, Page
from normviz._views.export.words import models_shown, without_font, words_of
from normviz._views.kit.framing import SIDES
from normviz._views.kit.notation import as_written
from normviz._views.kit.theme import text_width

_LETTER_ROOM = 22
_MARGIN = 8
_CENTRED = Qt.AlignmentFlag.AlignHCenter.value | Qt.TextFlag.TextWordWrap.value


def _letter(index: int) -> str:
    """a to z, then aa, bb and so on."""
    rounds, place = divmod(index, len(ascii_lowercase))
    return ascii_lowercase[place] * (rounds + 1)


def _printable(text: str) -> str:
    return " ".join(filter(str.isprintable, text.split()))


class Sheet:
    """Use it in a `with` block, which disposes of its views."""

    def __init__(self, scene: Scene, views: Sequence[str], page: Page) -> None:
        """`views` are the keys of view instances."""
        self.page, options = page, scene.figure
        self._theme = theme = replace(page.theme, notation=options.notation)
        self._keys, self.views = views, [kind_of(view)(theme) for view in views]
        self._across, self._down, self._zoom = page.grid(len(views))
        self._size = QSizeF(page.width, page.height) * UNITS_PER_INCH
        self._top = _LETTER_ROOM if len(views) > 1 else 0
        self._title, self._models = theme.verbatim(options.title or ""), ""
        self._head = 0
        self.lacking: set[str] = set()  # the characters shown so far that no font has
        self._cell = QSizeF()
        for key, view in zip(views, self.views, strict=True):
            view.figure.options, view.figure.is_still = options.axes_of(key), True
            if page.for_paper if options.bare is None else options.bare:
                view.figure.make_bare()
            if page.for_handout:
                view.figure.make_inert()
            view.figure.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
            view.figure.show()

    def __enter__(self) -> "Sheet":
        return self

    def __exit__(self, *_: object) -> None:
        for view in self.views:
            view.dispose()
            for part in (view.figure, view.controls, view):  # the command line has no event loop to do it
                QCoreApplication.sendPostedEvents(part, QEvent.Type.DeferredDelete)

    def show(self, pictures: Sequence[object], scene: Scene) -> None:
        """In place of a picture there may be the reason for having none."""
        self._make_room()
        for view, picture in zip(self.views, pictures, strict=True):
            view.highlighted = scene.subject.picked
            view.explain(str(picture)) if isinstance(picture, NormvizError) else view.present(picture)
        self._check_options()
        if self.page.for_paper:
            self._name_models(models_shown(scene, self.views))
        words = (word for view in self.views for word in words_of(view.figure))
        self.lacking |= without_font([self._title, *words], self._theme)

    @property
    def caption(self) -> str:
        """The views' sentences, which a handout sets as text."""
        said = [
            view.figure.sentence.text * (view.picture is not None and not view.figure.bare)
            for view in self.views
        ]
        lettered = [f"({_letter(index)}) {text}" for index, text in enumerate(said) if text]
        return self._theme.spelt(" ".join(lettered if self._top else said))

    def _name_models(self, described: dict[str, str]) -> None:
        """In the headings of their own panels if they have those, with room; or else above the figure."""
        plots = [plot for view in self.views for plot in view.figure.placed if plot.isVisible()]
        headed = [plot for plot in plots if plot.heading in described]
        has_room = all(
            text_width(self._theme, described[plot.heading], 11, True) < plot.area.width() for plot in headed
        )
        if has_room and not self._models and {plot.heading for plot in headed} == described.keys():
            for plot in headed:
                plot.reword_heading(described[plot.heading])
        else:
            self._models = "; ".join(described.values())
            self._make_room()

    def _check_options(self) -> None:
        drawn = {
            key: view.figure
            for key, view in zip(self._keys, self.views, strict=True)
            if view.picture is not None
        }
        # Of several views, one with too few panels is shown whole.
        panels = {
            key: (figure.options.panel, len(figure.placed))
            for key, figure in drawn.items()
            if figure.options.panel
        }
        if panels and all(wanted > count for wanted, count in panels.values()):
            key, (wanted, count) = max(panels.items(), key=lambda each: each[1][1])
            message = tr("There is no panel {wanted}: the view “{view}” has {count}.")
            raise NormvizError(message.format(wanted=wanted, view=key, count=count))
        for key, figure in drawn.items():
            for plot in figure.plots:
                for name, side, limits in zip(("xlim", "ylim"), SIDES, plot.limits, strict=True):
                    if plot.isVisible() and limits and plot.axes[side].log and limits[0] <= 0:
                        message = tr("That axis of “{view}” is logarithmic, so {name} must be above 0.")
                        raise NormvizError(message.format(view=key, name=name))

    def _heads(self) -> list[tuple[str, QFont, QRectF]]:
        """The title and the models' names, each with its type and its place."""
        heads, top, width = [], 4.0, self._size.width() / self._zoom - 2 * _MARGIN
        for text, font in (
            (self._title, self._theme.font(16, bold=True)),
            (self._models, self._theme.font()),
        ):
            if text := self._theme.spelt(text):
                metrics = QFontMetricsF(font)
                height = metrics.boundingRect(QRectF(0, 0, width, 1e4), _CENTRED, text).height()
                heads.append((text, font, QRectF(_MARGIN, top, width, height)))
                top += height + 2
        return heads

    def _make_room(self) -> None:
        """The heads never give room back, so that a film's axes hold still."""
        self._head = max([self._head, *(round(place.bottom()) for _, _, place in self._heads())])
        whole = self._size / self._zoom
        if self._head > whole.height() / 2:
            raise NormvizError(
                tr("The title leaves no room for the figure. Shorten it, or enlarge the page.")
            )
        self._cell = QSizeF(whole.width() / self._across, (whole.height() - self._head) / self._down)
        spare = self._across * self._down - len(self.views) if self.page.for_handout else 0
        for view in self.views:
            cells = 1 + spare * (view is self.views[-1])
            view.figure.resize(int(cells * self._cell.width()), int(self._cell.height()) - self._top)

    def image(self) -> QImage:
        image = QImage(QSize(*self.page.pixels), QImage.Format.Format_ARGB32_Premultiplied)
        image.fill(Qt.GlobalColor.transparent if self.page.transparent else QColor(self.page.theme.paper))
        with QPainter(image) as painter:
            painter.scale(image.width() / self._size.width(), image.height() / self._size.height())
            self.paint(painter)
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
        figure = self.views[0].figure
        title = as_written(self._title) or ", ".join(view.title() for view in self.views)
        generator.setTitle(_printable(title))
        generator.setDescription(
            _printable(self._theme.spelt(self._models if figure.bare else figure.sentence.text))
        )
        with QPainter(generator) as target:
            device = Outlining(target)
            with QPainter(device) as painter:
                self.paint(painter)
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
            self.paint(painter)
        return bytes(buffer.data().data())

    def paint(self, painter: QPainter) -> None:
        theme, cell = self._theme, self._cell
        if not self.page.transparent:
            painter.fillRect(
                QRectF(0, 0, self._size.width() + 1, self._size.height() + 1), QColor(theme.paper)
            )
        painter.scale(self._zoom, self._zoom)
        painter.setPen(QColor(theme.ink))
        for text, font, place in self._heads():
            painter.setFont(font)
            painter.drawText(place, _CENTRED, text)
        for index, view in enumerate(self.views):
            row, column = divmod(index, self._across)
            left, top = column * cell.width(), self._head + row * cell.height()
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

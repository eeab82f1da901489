"""What a view draws on, and all that is exported of it: a sentence, plots and a key."""

from collections.abc import Mapping, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QResizeEvent

from normviz._base.text import tr
from normviz._model.figure_options import AxesOptions
from normviz._model.scene import MOST_MODELS
from normviz._views.kit.captions import Formulas, Hint, Key, Paragraph
from normviz._views.kit.framing import SIDES
from normviz._views.kit.layout import arrange
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.pointer import Pointer
from normviz._views.kit.readout import Readout, nearest_mark, reading
from normviz._views.kit.theme import Theme

# Left, top, right and bottom, as shares of the room for plots.
Place = tuple[float, float, float, float]


class Figure(pg.GraphicsView):
    resized = Signal()
    zoomed = Signal()
    paint_failed = Signal(object)  # the exception

    def __init__(self, theme: Theme) -> None:
        self._ready = False  # the base class resizes itself while it is being made
        super().__init__(background=theme.paper)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # The paper covers all, so Qt need not fill the widget first.
        self.viewport().setAutoFillBackground(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.setAcceptDrops(False)  # a dropped file is the window's business
        self.setMinimumSize(200, 140)
        self.theme = theme
        self.plots: list[Plot] = []
        self.sentence = Paragraph(theme)
        self.formulas = Formulas(theme)
        self.key = Key(theme)
        self.message = Paragraph(theme, Qt.AlignmentFlag.AlignCenter)
        self.readout, self.hint = Readout(theme), Hint(theme)
        self.bare, self._shows_sentence = False, True
        self.is_still = False  # one exported picture, whose layout need suit no other α
        self.options = AxesOptions()  # the user's, for an export
        for item in (self.sentence, self.formulas, self.key, self.message, self.hint, self.readout):
            self.addItem(item)
        self._places: Mapping[Plot, Place] = {}
        self._pointer = Pointer(self, self.plots)
        self._pointer.zoomed.connect(self.zoomed)
        self._pointer.rested.connect(self._read_off)
        self._ready = True

    def add_plot(self, *, square: bool = False, axes: bool = True) -> Plot:
        """The first plot fills the figure until `place` or `line_up` says otherwise."""
        plot = Plot(self.theme, square=square, axes=axes)
        self.addItem(plot)
        self.plots.append(plot)
        self._places = self._places or {plot: (0, 0, 1, 1)}
        return plot

    def add_panels(self, *, square: bool = False, axes: bool = True, shared: str = "xy") -> list[Plot]:
        """A plot for each model that a scene may hold. Give each the same layers, in the same order."""
        panels = [self.add_plot(square=square, axes=axes) for _ in range(MOST_MODELS)]
        for panel in panels:
            panel.twins = panels
        self.share_axes(panels, shared)
        return panels

    def share_axes(self, plots: Sequence[Plot], axes: str = "xy") -> None:
        """Along these axes, and no others, the plots zoom together and show the union of their frames."""
        for plot in plots:
            peers: list[Sequence[Plot]] = [tuple(plots) if letter in axes else (plot,) for letter in "xy"]
            if peers != plot.peers:
                plot.reset_zoom()
                plot.peers = peers
                plot.mark_stale()

    def show_panels(self, panels: Sequence[Plot], names: Sequence[str], current: int) -> None:
        """Show a panel for each name. Where there are several, each is headed in its model's colour."""
        self.head_panels(panels, names, current)
        shown = panels[: len(names)]
        if len(shown) > 2 and shown[0].square and self._suits_two_rows(shown):
            self.tile(shown, 2)
        else:
            self.line_up(shown, aspect=1.0)

    def _suits_two_rows(self, panels: Sequence[Plot]) -> bool:
        """Whether squares come out clearly larger so than in a line, where they share one axis's labels."""
        room, count, scale = self.room(), len(panels), self.theme.scale
        beside, beneath = (
            (65 * scale, 40 * scale) if panels[0].axes["left"].isVisibleTo(panels[0]) else (0, 0)
        )
        width, height, heading = room.width(), room.height(), 27 * scale
        in_line = max((width - beside) / count - 15 * scale, (height - beneath) / count - heading)
        return min(width / 2 - beside - 10 * scale, height / 2 - beneath - heading) > 1.1 * in_line

    def head_panels(self, panels: Sequence[Plot], names: Sequence[str], current: int) -> None:
        """For a view that places them itself."""
        for place, (panel, name) in enumerate(zip(panels, names, strict=False)):
            panel.set_heading(
                name if len(names) > 1 else "", self.theme.model(place), underlined=place == current
            )

    @property
    def placed(self) -> list[Plot]:
        return list(self._places)

    def make_bare(self) -> None:
        """No sentence, cursor or handles."""
        self.bare, self._shows_sentence = True, False
        for plot in self.plots:
            plot.bare = True
            for axis in plot.axes.values():
                axis.shows_pin = False

    def make_inert(self) -> None:
        """No sentence. Cursors and handles stay as plain marks, since a lesson's text may speak of them."""
        self._shows_sentence = False
        for plot in self.plots:
            plot.inert = True

    def reset_zoom(self) -> None:
        for plot in self.plots:
            plot.reset_zoom()

    def place(self, places: Mapping[Plot, Place]) -> None:
        """Show just these plots."""
        self._places = places

    def line_up(self, plots: Sequence[Plot], shares: Sequence[float] = (), aspect: float = 1.2) -> None:
        """Show just these plots, in a row or in a column: whichever gives them nearer to `aspect`."""
        shares = shares or [1.0] * len(plots)
        edges = [sum(shares[:index]) / sum(shares) for index in range(len(plots) + 1)]
        room = self.room()
        in_row = room.width() >= aspect * room.height()
        self.place(
            {
                plot: (start, 0, end, 1) if in_row else (0, start, 1, end)
                for plot, start, end in zip(plots, edges, edges[1:], strict=False)
            }
        )

    def tile(self, plots: Sequence[Plot], across: int) -> None:
        down = -(-len(plots) // across)
        cells = (divmod(index, across) for index in range(len(plots)))
        self.place(
            {
                plot: (column / across, row / down, (column + 1) / across, (row + 1) / down)
                for plot, (row, column) in zip(plots, cells, strict=True)
            }
        )

    def feature(self, main: Plot, others: Sequence[Plot]) -> None:
        """One large plot, with the others beside it or beneath it; in a very wide figure, all in a row."""
        room, count = self.room(), len(others)
        if room.width() > (1 + 0.7 * count) * room.height() or count < 2:
            self.line_up([main, *others])
        elif room.width() > 1.15 * room.height():
            self.place(
                {main: (0, 0, 0.56, 1)}
                | {plot: (0.56, at / count, 1, (at + 1) / count) for at, plot in enumerate(others)}
            )
        else:
            self.place(
                {main: (0, 0, 1, 0.58)}
                | {plot: (at / count, 0.58, (at + 1) / count, 1) for at, plot in enumerate(others)}
            )

    def hold_still(self) -> None:
        """From now on ranges and captions only ever grow, so a second pass through a film has fixed axes."""
        self.is_still, self.key.tallest = False, 0.0
        for plot in self.plots:
            plot.hold_still()

    def room(self) -> QRectF:
        """What the sentence and the key leave to the plots."""
        page = self._page()
        top = self._shows_sentence * self.sentence.height_at(page.width()) + self.formulas.height_needed()
        return page.adjusted(0, top, 0, -self.key.height_at(page.width()))

    def lay_out(self) -> None:
        """Give everything its place. A view calls this itself only if it needs pixels while it draws."""
        explaining, places = bool(self.message.text), self._places
        if (panel := self.options.panel) is not None and panel <= len(places):
            places = {self.placed[panel - 1]: (0, 0, 1, 1)}
        if places and self.options != AxesOptions():
            self._apply_options(next(iter(places)))
        for plot in self.plots:
            plot.setVisible(plot in places and not explaining)
            plot.placed = plot in self._places
        page, room = self._page(), self.room()
        self.message.setGeometry(page)
        between = round(room.top() - self.formulas.height_needed())  # a cached bitmap moves by whole pixels
        self.sentence.setGeometry(QRectF(page.left(), page.top(), page.width(), between - page.top()))
        self.formulas.setGeometry(QRectF(page.left(), between, page.width(), room.top() - between))
        self.key.setGeometry(QRectF(page.left(), room.bottom(), page.width(), page.bottom() - room.bottom()))
        self.message.setVisible(explaining)
        self.sentence.setVisible(not explaining and self._shows_sentence)
        for item in (self.formulas, self.key):
            item.setVisible(not explaining)
        cells = {}
        for plot, (left, top, right, bottom) in places.items():
            x, y = room.left() + left * room.width(), room.top() + top * room.height()
            width, height = (right - left) * room.width(), (bottom - top) * room.height()
            cells[plot] = QRectF(round(x), round(y), round(width), round(height - 3))
        arrange(cells)
        self._show_hint([plot for plot in places if plot.isVisible() and any(plot.zoomed)])
        self._read_off()

    def _apply_options(self, first: Plot) -> None:
        given = (self.options.xlabel, self.options.xlim), (self.options.ylabel, self.options.ylim)
        for axis, (label, limits) in enumerate(given):
            for plot in self.plots:
                applies = plot in first.peers[axis] or plot in first.twins
                plot.limits[axis] = limits if applies else None
                plot.axes[SIDES[axis]].given_title = label and self.theme.verbatim(label) if applies else None
                plot.mark_stale()

    def _show_hint(self, zoomed: Sequence[Plot]) -> None:
        self.hint.setVisible(bool(zoomed))
        if zoomed:
            text = (
                tr("Shift-drag to pan, double-click to reset")
                if zoomed[-1].takes_drags
                else tr("Drag to pan, double-click to reset")
            )
            self.hint.set(text, zoomed[-1].box.sceneBoundingRect())

    def _read_off(self) -> None:
        under = self._pointer.mark_under()
        if under is None or (found := nearest_mark(*under, self._name_in_key)) is None:
            self.readout.clear()
            return
        (plot, pixel), (hit, name) = under, found
        in_sight = plot.area.adjusted(-1, -1, 1, 1).contains(
            *plot.to_pixels(hit.point)
        )  # a bar's end may not be
        ring = plot.to_figure(hit.point if in_sight else plot.to_data(pixel))
        lines = [*filter(None, [name]), hit.words] if hit.words else reading(plot, hit.point, name)
        self.readout.set(lines, ring, QRectF(self.rect()))

    def _name_in_key(self, layer: Layer) -> str:
        depth = layer.plot.layers.index(layer)
        alike = [layer, *(twin.layers[depth] for twin in layer.plot.twins if depth < len(twin.layers))]
        return next((text for each in alike for entry, text in self.key.entries if entry is each), "")

    def paint_on(self, painter: QPainter, place: QRectF) -> None:
        """Paint for an export, at the painter's own resolution. The figure is slow on screen afterwards."""
        for item in self.scene().items():
            item.setCacheMode(item.CacheMode.NoCache)  # a cached item would come out as a bitmap
        self.scene().render(painter, place, QRectF(self.rect()))

    def _page(self) -> QRectF:
        margin = round(8 * self.theme.scale)
        return QRectF(self.rect()).adjusted(margin, margin // 2, -margin, -margin // 2)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        if self._ready:
            self.resized.emit()

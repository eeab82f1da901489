"""One model's coefficient paths."""

import numpy as np
from PySide6.QtCore import QPointF

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.features import LEADERS
from normviz._views.jumps import jump_segments
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import EndLabels, Label, Labels, names_room, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Plot, Range
from normviz._views.kit.theme import faded, text_width
from normviz._views.path.picture import Curves, ModelPath

_MOST_ALWAYS_NAMED = 12
_MOST_SELECTED_NAMED = 30


class Panel:
    """A few features are all named, at their curves' ends. Of many, the selected are, in the margin.

    A feature is a column, or a whole group where the penalty selects those. It goes by its first column.
    """

    def __init__(self, plot: Plot) -> None:
        self.plot, self.theme = plot, (theme := plot.theme)
        with plot.backdrop():
            self.zero = Lines(plot, theme.faint, 1)
            self.grey = Lines(plot, theme.muted, 1)
            self.jumps = Lines(plot, theme.muted, 1, dash="dotted")
            # A palette of greys goes round twice.
            self.leaders = [
                Lines(
                    plot, theme.feature(place), 2, dash="solid" if place < len(theme.features) else "dashed"
                )
                for place in range(LEADERS)
            ]
            self.subsets = Markers(plot, theme.ink, 6)
            self.truth = Markers(plot, theme.truth, 8, shape="diamond", hollow=True)
            self.end_names = EndLabels(plot)
            self.exit_names = Labels(plot, avoid=self.leaders)
        self.halo = Lines(plot, theme.paper, 8)
        self.lit = Lines(plot, theme.ink, 4)
        self.guides = Lines(plot, faded(theme.muted, 0.6), 1, dash="dotted")
        self.cursor_names = EndLabels(plot, backed=True)
        self.cursor_names.headroom = 20 * theme.scale
        self.lit_name = Labels(plot, avoid=[self.lit])
        self.cursor = Cursor(plot)
        self.dots = Markers(plot, theme.ink, 8)
        self.dots.on_bare, self.halo.decorative, self.lit.decorative = False, True, True
        self.zero.decorative = self.guides.decorative = True
        self.model: ModelPath | None = None
        self._curves: Curves | None = None
        self._at_cursor = self._inline = self._by_relevance = False
        self._margin = 0.0  # pixels, past the more penalised end, for the names of the selected
        self._end_texts: dict[int, str] = {}
        self.keyed: dict[int, str] = {}  # the names of curves that are too close together to carry them
        self._named: object = None

    def frame(
        self, model: ModelPath, y_range: Range, width: float, alone: bool, *, by_relevance: bool
    ) -> None:
        """All that does not depend on what a zoom leaves in sight."""
        self.model, curves = model, model.curves
        if curves is not self._curves or by_relevance != self._by_relevance:
            self._curves, self._by_relevance = curves, by_relevance
            self._draw_curves(curves)
        theme, sparse, foremost = self.theme, curves.path.penalty.sparse, curves.foremost
        counted = tr("non-zero coefficients")
        if text_width(theme, counted, 11) > width - 80 * theme.scale:
            counted = tr("non-zeros")
        # A count that never changes is worth its room only beside one that does, or in a film.
        idle = self.plot.bare or (alone and not sparse and not self.plot.is_held_still)
        visible = len(curves.counts) > idle
        self.plot.set_axis("top", counted, ticks=curves.counts, visible=visible)
        many = len(foremost) > _MOST_ALWAYS_NAMED
        if many:
            foremost = [head for head in curves.features.leaders if curves.heads[head] == head]
        texts = {head: self._text(curves, head, (0.4 if alone else 0.7) * width) for head in foremost}
        # Beside other panels, or in print, a margin of long names would leave too little to the curves.
        most = 0.25 if not alone else 0.3 if self.plot.bare else 1.0
        self._inline = names_room(theme, texts.values()) > max(most * width, 70 * theme.scale)
        self._at_cursor = sparse and (many or self._inline) and not (self.plot.bare or by_relevance)
        room = names_room(theme, texts.values()) + 10 * theme.scale
        self._margin = room if self._at_cursor and room < 0.25 * width else 0.0
        if self._at_cursor or by_relevance:
            texts = {}
        elif sparse and many and len(selected := _selected(model)) <= _MOST_ALWAYS_NAMED:
            texts = {head: self._text(curves, head, 0.4 * width) for head in selected} | texts
        crowded = _crowded(curves, list(texts), y_range) if self._inline else []
        self.keyed = {head: texts.pop(head) for head in crowded}
        self._end_texts, room = texts, 6.0 if self._inline else names_room(theme, texts.values())
        gutters = room, self._margin or 6.0
        self.plot.frame(curves.axis.span, y_range, gutters if curves.axis.is_alpha else gutters[::-1])

    def draw(self, model: ModelPath, lit: int | None) -> None:
        """Once the plot is laid out."""
        curves, window = model.curves, tuple(self.plot.window)
        if self._named != (curves, window, self._inline, list(self._end_texts.items())):
            self._named = curves, window, self._inline, list(self._end_texts.items())
            self._name_ends(curves)
        self.cursor.set(model.x, f"α = {number(model.fit.alpha)}", curves.axis.span)
        self.plot.axes["top"].pin(self.cursor.value, f"{np.count_nonzero(model.fit.weights):,}")
        named = _selected(model) if self._at_cursor else [*self._end_texts, *self.keyed]
        is_named = np.zeros(len(curves.heads), dtype=bool)
        is_named[named] = True
        dotted = np.flatnonzero(is_named[curves.heads] & ~self.cursor.tag_covers(model.heights)).tolist()
        self.dots.set_size(6 if self._at_cursor else 8)
        self.dots.set(
            [(self.cursor.value, model.heights[column]) for column in dotted],
            [self._colour(curves, column) for column in dotted],
            names=[curves.features.names[column] for column in dotted],
        )
        self._name_at_cursor(model, named if self._at_cursor else [], lit)
        self._draw_highlight(
            model, lit, labelled=not self._margin and lit in self.cursor_names.columns.values()
        )

    def _colour(self, curves: Curves, column: int) -> str:
        place = curves.features.leaders.get(column)
        return self.theme.truth if self._by_relevance and place is not None else self.theme.feature(place)

    def _text(self, curves: Curves, head: int, widest: float) -> str:
        return shortened(self.theme, curves.features.label(head, of_group=curves.grouped), widest)

    def _draw_curves(self, curves: Curves) -> None:
        axis, leaders, names = curves.axis, curves.features.leaders, curves.features.names
        for place, lines in enumerate(self.leaders):
            columns = [column for column in leaders if leaders[column] % LEADERS == place]
            lines.set(map(curves.line, columns), names=[names[column] for column in columns])
            lines.set_colour(self.theme.truth if self._by_relevance else self.theme.feature(place))
        self.zero.set_xy(axis.span, (0, 0))
        self.jumps.set(jump for column in leaders for jump in jump_segments(curves.curve(column), axis.jumps))
        self.grey.set([curves.grey], names=[names[column] for column in curves.grey_columns])
        self.grey.set_colour(faded(self.theme.muted, 0.5 if len(curves.grey) < 30_000 else 0.16))
        dotted = leaders if axis.against == "size" else {}
        self.subsets.set(
            [curves.curve(column) for column in dotted],
            [self._colour(curves, column) for column in dotted for _ in axis.x],
            names=[names[column] for column in dotted],
        )
        truth = np.zeros(0) if curves.truth is None else curves.truth
        true = np.flatnonzero(truth).tolist()
        self.truth.set(
            [(axis.x[-1], truth[column]) for column in true],
            [self._colour(curves, column) for column in true],
            names=[f"{names[column]}, {tr('true value')}" for column in true],
        )
        self.plot.set_axis("bottom", axis.title, log=axis.is_alpha, whole=axis.against == "size")

    def _name_ends(self, curves: Curves) -> None:
        """At the least penalised end in sight, where the curves are furthest apart, or where they leave."""
        (left, right), (bottom, top) = self.plot.window
        x, side = curves.axis.x, "w" if curves.axis.is_alpha else "e"
        edge = float(np.clip(x[-1], left, right))
        at_edge = curves.heights[-1] if edge == x[-1] else curves.heights_at(edge)
        ends, exits = [], []
        for head, text in self._end_texts.items() if x.min() <= edge <= x.max() else ():
            members, colour = curves.heads == head, self._colour(curves, head)
            if len(tied := at_edge[members & (bottom <= at_edge) & (at_edge <= top)]):
                if self._inline:
                    height = float(tied[np.abs(tied).argmax()])
                    sides = "ne nw se sw" if height > 0 else "se sw ne nw"
                    exits.append(Label(text, edge, height, colour, sides, gap=3))
                elif len(at_edge) <= _MOST_ALWAYS_NAMED:  # the braces of groups would cross one another
                    ends += [(head, Label(text, edge, y, colour, side), np.array([y])) for y in tied.tolist()]
                else:
                    ends.append((head, Label(text, edge, float(tied.mean()), colour, side), tied))
                continue
            heights = curves.heights[:, head]
            inside = (bottom <= heights) & (heights <= top)
            leaving = np.flatnonzero(inside[:-1] & ~inside[1:] & (left <= x[1:]) & (x[1:] <= right))
            if len(leaving):
                row = leaving[-1]
                height = top if heights[row + 1] > top else bottom
                share = (height - heights[row]) / (heights[row + 1] - heights[row])
                at = x[row] + share * (x[row + 1] - x[row])
                exits.append(Label(text, at, height, colour, "se sw s" if height == top else "ne nw n"))
        self.end_names.tie(ends)
        self.exit_names.set(exits)

    def _name_at_cursor(self, model: ModelPath, heads: list[int], lit: int | None) -> None:
        """In the margin, clear of the curves. Without one, on the side where the curves close in."""
        curves, ((left, right), (bottom, top)) = model.curves, self.plot.window
        x = float(np.clip(self.cursor.value, left, right))  # past the edge of a zoom the cursor waits there
        waits = x != self.cursor.value
        heights = curves.heights_at(x) if waits else model.heights
        share, named = (x - left) / (right - left), []
        side = "e" if share < (0.75 if curves.axis.is_alpha else 0.25) else "w"
        widest = self.plot.area.width() * (1 - share if side == "e" else share) - 20 * self.theme.scale
        at = x
        if self._margin:
            at, side = (right, "e") if curves.axis.is_alpha else (left, "w")
            widest = self._margin - 20 * self.theme.scale
        in_sight = (
            (bottom <= heights)
            & (heights <= top)
            & (not waits or curves.axis.x.min() <= x <= curves.axis.x.max())
        )
        among = bool(heads) and not (waits or self._margin)  # the highlighted one too, to cover none
        if among and lit is not None and in_sight[lit]:
            height = model.heights[lit]
            value = f" = {number(height)}"
            name = shortened(
                self.theme, curves.features.label(lit), 0.9 * widest - text_width(self.theme, value)
            )
            label = Label(name + value, x, height, self._lit_colour(curves, lit), side, bold=True)
            if not name.startswith("…") and name:
                named.append((lit, label, model.heights[[lit]]))
        for head in heads:
            if (not among or head != lit) and len(tied := heights[(curves.heads == head) & in_sight]):
                text, colour = self._text(curves, head, widest), self._colour(curves, head)
                named.append((head, Label(text, at, float(tied.mean()), colour, side), tied))
        self.cursor_names.tie(named)
        self.guides.set([(x, y), (at, y)] for _, _, tied in named for y in tied if at != x)

    def _lit_colour(self, curves: Curves, column: int) -> str:
        return self._colour(curves, column) if column in curves.features.leaders else self.theme.ink

    def _draw_highlight(self, model: ModelPath, column: int | None, *, labelled: bool) -> None:
        curves, lines, labels = model.curves, [], []
        if column is not None:
            colour = self._lit_colour(curves, column)
            self.lit.set_colour(colour)
            lines = list(map(curves.line, np.flatnonzero(curves.heads == curves.heads[column]).tolist()))
            name = shortened(self.theme, curves.features.label(column), 0.6 * self.plot.area.width())
            height = model.heights[column]
            if not self.plot.bare:
                name = f"{name} = {number(height)}"
            if not (labelled or (self.plot.bare and curves.heads[column] in self._end_texts)):
                labels = [Label(name, self.cursor.value, height, colour, bold=True, gap=10)]
        self.halo.set(lines)
        self.lit.set(lines)
        self.lit_name.set(labels)

    def line_of(self, column: int) -> Lines:
        place = None if self._curves is None else self._curves.features.leaders.get(column)
        return self.grey if place is None else self.leaders[place % LEADERS]

    def feature_at(self, point: Floats | None) -> str | None:
        if point is None or self.model is None:
            return None
        curves, pixel = self.model.curves, self.plot.to_pixels(point)
        for names in (self.end_names, self.cursor_names):
            for label, place in names.placed():
                if place.contains(QPointF(*pixel)):
                    return curves.features.names[names.columns[label]]
        if not curves.axis.x.min() <= point[0] <= curves.axis.x.max():
            return None
        heights = curves.heights_at(point[0])
        # Many curves share the zero line, so none is picked out there.
        column = int(np.argmin(np.where(heights == 0, np.inf, np.abs(heights - point[1]))))
        near = heights[column] != 0 and abs(self.plot.to_pixels((0, heights[column]))[1] - pixel[1]) < 8
        return curves.features.names[column] if near else None


def _crowded(curves: Curves, heads: list[int], y_range: Range) -> list[int]:
    """Those that end with no room for a name either above or below."""
    ends, line = curves.heights[-1], 0.07 * (y_range[1] - y_range[0])
    gaps = {
        head: ends[(curves.heads != head) & (np.abs(ends - ends[head]) < line)] - ends[head] for head in heads
    }
    return [head for head, near in gaps.items() if len(near) > 1 or (near == 0).any()]


def _selected(model: ModelPath) -> list[int]:
    """The largest first."""
    used = np.flatnonzero(model.heights)
    heads = model.curves.heads[used[np.argsort(-np.abs(model.heights[used]), kind="stable")]]
    return list(dict.fromkeys(heads.tolist()))[:_MOST_SELECTED_NAMED]

"""The coefficients as named bars, one row each; or as stems, where they are too many for that."""

from itertools import groupby

import numpy as np
from PySide6.QtGui import QColor

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.text import number, tr
from normviz._model.scene import MOST_MODELS
from normviz._views.coefficients.margins import Bracket, Margins
from normviz._views.coefficients.picture import CoefficientPicture
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Colour, Markers, Rules
from normviz._views.kit.plot import Plot
from normviz._views.kit.theme import Theme, faded, text_width
from normviz._views.overlay import model_fill

MOST_MARKED_ZEROS = 200  # beyond that the rings merge into a line
_MOST_NAMED_STEMS = 30


class Chart:
    """`columns` stand at `places` along one axis, and their values go along the other."""

    zero_size = 8.0

    def __init__(self, plot: Plot) -> None:
        self.plot, self.theme = plot, (theme := plot.theme)
        self.lit = Boxes(plot, faded(theme.ink, 0.08))
        with plot.backdrop():
            self.unpenalised_bars = Boxes(plot, theme.unpenalised, hollow=True)
            self.unpenalised_dots = Markers(plot, faded(theme.unpenalised, 0.6), 5, shape="cross")
            self.zero_line = Rules(plot, theme.muted)
        self.stems = [Lines(plot, theme.muted, 1) for _ in range(MOST_MODELS)]
        self.bars = Boxes(plot, theme.muted)
        self.zeros = Markers(plot, theme.ink, self.zero_size, hollow=True)
        self.halos = Markers(plot, theme.paper, 12, shape="diamond")  # for a diamond on a bar
        self.halos.decorative = True
        self.found = Markers(plot, theme.truth, 8, shape="diamond")
        self.missed = Markers(plot, theme.truth, 9, shape="diamond", hollow=True)
        self.false = Markers(plot, theme.penalty, 8, shape="triangle")
        self.columns: Indices = np.zeros(0, dtype=np.intp)

    def points(self, places: Floats, values: Floats) -> Floats:
        raise NotImplementedError

    def column_at(self, point: Floats) -> int | None:
        raise NotImplementedError

    def _boxes(self, places: Floats, values: Floats, half: float) -> Floats:
        return np.hstack([self.points(places - half, 0 * values), self.points(places + half, values)])

    def _draw_marks(self, picture: CoefficientPicture, places: Floats, lanes: Floats, zeros: bool) -> None:
        """Zeros in each model's lane. Found, missed and false are said of one model alone."""
        values = np.array([each.now.shown[self.columns] for each in picture.models])
        model, at = np.nonzero((values == 0) & zeros)
        alone = len(values) == 1
        self.zeros.set_size(self.zero_size if alone else min(self.zero_size, 5))
        self.zeros.set(
            self.points(places[at] + lanes[model], np.zeros(len(at))),
            None if alone else [self.theme.model(place) for place in model.tolist()],
            names=[picture.features.names[column] for column in self.columns[at].tolist()],
        )
        if picture.truth is None:
            for markers in (self.halos, self.found, self.missed, self.false):
                markers.set([])
            return
        truth = picture.truth[self.columns]
        used, known = values[0] != 0, picture.marks_false_positives
        self.halos.set(self.points(places, truth)[(truth != 0) & (not picture.by_relevance)])
        for markers, heights, which, remark in (
            (self.found, truth, (truth != 0) & (used | (not alone)), tr("true value")),
            (self.missed, truth, (truth != 0) & ~used & alone, tr("true value, missed")),
            (self.false, values[0], (truth == 0) & used & known & alone, tr("false positive")),
        ):
            markers.set(self.points(places, heights)[which], names=self._called(picture, remark, which))

    def _called(self, picture: CoefficientPicture, remark: str, which: Mask | None = None) -> list[str]:
        columns = self.columns if which is None else self.columns[which]
        return [f"{picture.features.names[column]}, {remark}" for column in columns.tolist()]


def _names(picture: CoefficientPicture, place: int, columns: Indices) -> list[str]:
    model = f", {picture.names[place]}" if len(picture.names) > 1 else ""
    return [picture.features.names[column] + model for column in columns.tolist()]


def _lanes(count: int, half: float) -> Floats:
    """The middles of `count` equal strips from −`half` to `half`."""
    return half * np.linspace(-1, 1, 2 * count + 1)[1::2]


def relevance_fill(theme: Theme, relevant: bool) -> Colour:
    """Pale enough for a diamond to show on it."""
    return faded(theme.truth, 0.55) if relevant else theme.muted


def _colour(theme: Theme, picture: CoefficientPicture, place: int, column: int) -> Colour:
    if picture.by_relevance and picture.features.matters is not None:
        return relevance_fill(theme, bool(picture.features.matters[column]))
    if len(picture.models) > 1 or picture.options.colours == "model":
        return model_fill(theme, place)
    return theme.feature(picture.features.leaders.get(column))


class Rows(Chart):
    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.margins = Margins(plot)
        plot.wheel_axes = "x"

    def points(self, places: Floats, values: Floats) -> Floats:
        return np.column_stack([values, -places])

    def draw(
        self,
        picture: CoefficientPicture,
        columns: Indices,
        size: tuple[float, float, int],
        lit: int | None,
        still: bool,
    ) -> None:
        """`size` is the width and the height to fill, and the number of rows that it is divided into."""
        self.columns, (width, height, count) = columns, size
        theme, models, places = self.theme, picture.models, np.arange(len(columns), dtype=float)
        # A few bars keep a modest thickness rather than fill the dock.
        half = min(0.42, (12 + 6 * len(models)) * theme.scale * count / height)
        filled = 0.62 * half if len(models) == 1 else 0.84 * half
        lanes, listed = _lanes(len(models), filled), columns.tolist()
        self.bars.set(
            [
                self._boxes(places + lane, each.now.shown[columns], filled / len(models))
                for lane, each in zip(lanes, models, strict=True)
            ],
            [_colour(theme, picture, place, column) for place in range(len(models)) for column in listed],
            names=[name for place in range(len(models)) for name in _names(picture, place, columns)],
        )
        outlined = models[:1] if picture.share_a_problem else models
        outlines = [
            self._boxes(places + lane, best.shown[columns], half / len(outlined))
            for lane, each in zip(_lanes(len(outlined), half), outlined, strict=True)
            if (best := each.reference.unpenalised) is not None and picture.options.unpenalised
        ]
        self.unpenalised_bars.set(outlines, names=self._called(picture, tr("unpenalised")) * len(outlines))
        self._draw_marks(picture, places, lanes, zeros=True)
        row = listed.index(lit) if lit in listed else None
        self.lit.set([] if row is None else [-1e99, -row - 0.5, 1e99, -row + 0.5])
        self.zero_line.set(x=[0])

        values = [
            Label(number(value), place, -row, self._ink(picture, place, value), bold=column == lit)
            for place, each in enumerate(models)
            for row, (column, value) in enumerate(zip(listed, each.now.shown[columns].tolist(), strict=True))
        ]
        low, high = picture.limits
        small = models[0].reference.data_units or max(-low, high) < 1
        usual = "" if still else "−0.00×10⁻⁰" if small else "−0.00000"
        widest = max([usual, *(each.text for each in values)], key=lambda text: text_width(theme, text, 12))
        corners = self.unpenalised_bars.corners
        ends = np.column_stack([corners[:, 2], (corners[:, 1] + corners[:, 3]) / 2])
        # In print a whole name counts for more than a long bar.
        for_bars = 45 * theme.scale if still else 0.4 * width
        room = max(width - for_bars - len(models) * (text_width(theme, widest, 12) + 8), 0.25 * width)
        self.margins.set(values, widest, len(models), self._name_rows(picture, room), ends)
        self.plot.frame(picture.limits, (0.4 - count, 0.6), self.margins.gutters)

    def _ink(self, picture: CoefficientPicture, place: int, value: float) -> str:
        if not value:
            return self.theme.muted
        return self.theme.ink if len(picture.models) == 1 else self.theme.model(place)

    def _name_rows(self, picture: CoefficientPicture, room: float) -> list[Bracket]:
        """A group has one name, and a bracket round its levels."""
        theme, features, ticks, brackets, row = self.theme, picture.features, [], [], 0
        for head, run in groupby(self.columns.tolist(), key=features.heads.item):
            members = list(run)
            name = shortened(theme, features.label(head, of_group=True), room, 12)
            ticks.append((-row - (len(members) - 1) / 2, name))
            if head in features.group_names:
                start = len(features.group_names[head]) + 1
                levels = (shortened(theme, features.names[each][start:], room / 2, 11) for each in members)
                colour = (
                    theme.feature(features.leaders.get(head)) if len(picture.models) == 1 else theme.muted
                )
                brackets.append(Bracket(-row, tuple(levels), colour))
            row += len(members)
        self.plot.set_axis("left", ticks=ticks)
        return brackets

    def column_at(self, point: Floats) -> int | None:
        return int(self.columns[row]) if 0 <= (row := round(-point[1])) < len(self.columns) else None


class Stems(Chart):
    zero_size = 4.0

    def __init__(self, plot: Plot) -> None:
        super().__init__(plot)
        self.names = Labels(plot, 12)
        self._sizes = np.zeros(0)
        plot.wheel_axes = "x"

    def points(self, places: Floats, values: Floats) -> Floats:
        return np.column_stack([places, values])

    def frame(self, picture: CoefficientPicture) -> None:
        count, by_size = len(picture.order), picture.options.order == "size"
        self.plot.frame((0.5 - count / 100, count * 1.01 + 0.5), picture.limits)
        self.plot.set_axis("bottom", tr("rank by size") if by_size else tr("feature number"), whole=True)

    def draw(self, picture: CoefficientPicture, lit: int | None) -> None:
        """Once the plot is laid out."""
        self.columns = columns = picture.order
        theme, models, count = self.theme, picture.models, len(columns)
        places, place_of = np.arange(1.0, count + 1), np.argsort(columns)
        values = np.array([each.now.shown[columns] for each in models])
        self._sizes = np.abs(values).max(axis=0)
        self.zero_line.set(y=[0])
        if (best := picture.unpenalised) is None or not (picture.share_a_problem and picture.outlined):
            self.unpenalised_dots.set([])
        else:
            names = self._called(picture, tr("unpenalised"))
            self.unpenalised_dots.set(self.points(places, best.shown[columns]), names=names)

        # The sparsest model has the fewest to name, and the most to say by them.
        (left, right), width = self.plot.window[0], self.plot.area.width()
        sparsest, in_sight = (
            int(np.count_nonzero(values, axis=1).argmin()),
            (left < places) & (places < right),
        )
        sizes = np.abs(values[sparsest]) * in_sight
        most = _MOST_NAMED_STEMS if np.count_nonzero(sizes) <= 2 * _MOST_NAMED_STEMS else 10
        named = np.argsort(-sizes, kind="stable")[: min(np.count_nonzero(sizes), most)]
        thin, half = (right - left) * len(models) > width / 4, max(0.32, 1.6 * (right - left) / width)
        lanes, boxes, colours, names = _lanes(len(models), 0.4 if thin else half), [], [], []
        for place, (lane, each) in enumerate(zip(lanes, values, strict=True)):
            used = np.flatnonzero(each * in_sight)
            thick = used if not thin else named if place == sparsest else used[:0]
            boxes.append(self._boxes(places[thick] + lane, each[thick], half / (1 if thin else len(models))))
            colours += [_colour(theme, picture, place, column) for column in columns[thick].tolist()]
            names += _names(picture, place, columns[thick])
            stems, used = self.stems[place], used if thin else used[:0]
            stems.set([_stems(places[used] + lane, each[used])], names=_names(picture, place, columns[used]))
            stems.set_colour(theme.muted if len(models) == 1 else model_fill(theme, place))
        for stems in self.stems[len(models) :]:
            stems.set([])
        self.bars.set(np.vstack(boxes), colours, names=names)
        self._draw_marks(
            picture, places, lanes, count <= MOST_MARKED_ZEROS and not picture.options.hide_zeros
        )
        self.lit.set(
            [] if lit is None else [place_of[lit] + 1 - 2 * half, -1e99, place_of[lit] + 1 + 2 * half, 1e99]
        )

        def label(at: int, text: str) -> Label:
            column, value = int(columns[at]), values[sparsest, at]
            colour = QColor(_colour(theme, picture, sparsest, column)).name()
            sides = "n ne nw e w" if value >= 0 else "s se sw e w"
            end = values[:, at].max() if value >= 0 else values[:, at].min()  # clear of every model’s bar
            return Label(text, at + 1, end, colour, sides, column == lit, gap=4)

        def name(at: int) -> str:
            return shortened(theme, picture.features.label(int(columns[at])), 0.3 * width, 12)

        labels = [
            label(at, name(at)) for at in named.tolist() if columns[at] != lit and not picture.options.stems
        ]
        if lit is not None:
            at = int(place_of[lit])
            labels.insert(0, label(at, f"{name(at)} = {', '.join(map(number, values[:, at]))}"))
        self.names.set(labels)

    def column_at(self, point: Floats) -> int | None:
        """Where columns are closer than a pixel, the user means the tallest stem nearby."""
        low, high = self.plot.x_range
        at, reach = round(point[0]) - 1, int(3 * (high - low) / self.plot.area.width())
        start = max(at - reach, 0)
        nearby = self._sizes[start : max(at + reach + 1, 0)]
        at = start + int(nearby.argmax()) if nearby.any() else at
        return int(self.columns[at]) if 0 <= at < len(self.columns) else None


def _stems(places: Floats, heights: Floats) -> Floats:
    """One line that goes out along each stem and back: Qt draws that far faster than many lines."""
    return np.column_stack([np.repeat(places, 3), np.outer(heights, [0, 1, 0]).ravel()])

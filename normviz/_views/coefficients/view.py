"""Draws the coefficients: a named bar each where they fit, and otherwise a stem each, by column."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.view_options import CoefficientOptions
from normviz._views.coefficients.picture import CoefficientPicture, coefficients_request
from normviz._views.coefficients.table import CoefficientTable, coefficient_columns, copy_coefficients
from normviz._views.kit.controls import option
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.marks import Boxes, Lines, Markers, Rules
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme, faded, text_width
from normviz._views.view import View, coefficient_title

_LEAST_ROW_PIXELS = 12.5
_MOST_MARKED_ZEROS = 200  # beyond that the rings merge into a line


class CoefficientsView(View[CoefficientPicture]):
    id = "coefficients"
    request = staticmethod(coefficients_request)

    @staticmethod
    def title() -> str:
        return tr("Coefficients")

    @staticmethod
    def as_rows(picture: CoefficientPicture) -> Iterable[Iterable[object]]:
        columns = coefficient_columns(picture)
        return [list(columns), *zip(*columns.values(), strict=True)]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        self.lit = Boxes(plot, faded(theme.ink, 0.08))
        with plot.backdrop():
            self.unpenalised_bars = Boxes(plot, theme.unpenalised, hollow=True)
            self.unpenalised_dots = Markers(plot, faded(theme.unpenalised, 0.6), 5, shape="cross")
            self.zero_line = Rules(plot, theme.muted)
        self.stems = Lines(plot, theme.muted, 1)
        self.bars = Boxes(plot, theme.muted)
        self.zeros = Markers(plot, theme.ink, 8, hollow=True)
        self.small_zeros = Markers(plot, theme.ink, 4, hollow=True)
        self.found = Markers(plot, theme.truth, 8, shape="diamond")
        self.missed = Markers(plot, theme.truth, 9, shape="diamond", hollow=True)
        self.false = Markers(plot, theme.penalty, 6, shape="triangle")
        self.values = Labels(plot, 12, backed=False)
        self.in_rows = True
        plot.pointed.connect(lambda point: self.pointed.emit(self._feature_at(point)))
        plot.clicked.connect(lambda point: self.pick(self._feature_at(point)))

        self.table: CoefficientTable | None = None
        self.figure.sentence.least_lines = 1

        forms = [(False, tr("bars")), (True, tr("a table"))]
        self.controls.choice(tr("Show"), forms, option(CoefficientOptions, "table"))
        self.units_box = self.controls.toggle(tr("Data’s units"), option(CoefficientOptions, "data_units"))
        self.copy_button = self.controls.add("", QPushButton(tr("Copy table")))
        self.copy_button.clicked.connect(lambda: copy_coefficients(self.picture) if self.picture else None)

    def make_widget(self) -> QWidget:
        self.table = CoefficientTable(self.theme)
        self.table.pointed.connect(self.pointed)
        self.table.picked.connect(self.pick)
        self._pages = QStackedWidget()
        self._pages.addWidget(self.figure)
        self._pages.addWidget(self.table)
        return self._pages

    def explain(self, message: str) -> None:
        if self.table is not None:
            self._pages.setCurrentWidget(self.figure)
        super().explain(message)

    def draw(self, picture: CoefficientPicture) -> None:
        lit = picture.features.column(self.highlighted)
        self.controls.offer(self.units_box, not picture.options.table)
        if self.table is not None:
            self._pages.setCurrentWidget(self.table if picture.options.table else self.figure)
            if picture.options.table:
                self.table.show_picture(picture, lit)
                return

        self.figure.sentence.set(picture.sentence)
        count = len(picture.features.names)
        scale = self.theme.scale
        self.in_rows = count * _LEAST_ROW_PIXELS * scale <= self.figure.height() - 100 * scale
        title = coefficient_title(standardised=picture.standardised and not picture.options.data_units)
        (self._draw_rows if self.in_rows else self._draw_stems)(picture, title, lit)
        for layer in (self.unpenalised_bars, self.zeros):
            layer.setVisible(self.in_rows)
        for layer in (self.unpenalised_dots, self.small_zeros, self.stems):
            layer.setVisible(not self.in_rows)

        key: list[tuple[Layer, str]] = [(self.bars, tr("now"))]
        if picture.unpenalised is not None:
            name = (
                tr("unpenalised") if picture.unpenalised_is_unique else tr("unpenalised (least norm of many)")
            )
            key.append((self.unpenalised_bars if self.in_rows else self.unpenalised_dots, name))
        if count <= _MOST_MARKED_ZEROS:
            key.append((self.zeros if self.in_rows else self.small_zeros, tr("exactly zero")))
        self.figure.key.set(key + self._draw_truth(picture))

    def _draw_truth(self, picture: CoefficientPicture) -> list[tuple[Layer, str]]:
        values, known = picture.shown(picture.now), picture.truth is not None
        truth, columns = picture.shown(picture.truth) if picture.truth else 0 * values, np.arange(len(values))
        marks = (
            (self.found, truth, (truth != 0) & (values != 0), tr("truth, found")),
            (self.missed, truth, (truth != 0) & (values == 0), tr("truth, missed")),
            (self.false, values, (truth == 0) & (values != 0) & known, tr("false")),
        )
        for markers, heights, which, _ in marks:
            markers.set(
                np.column_stack([heights, -columns] if self.in_rows else [columns + 1, heights])[which]
            )
        return [(markers, name) for markers, _, _, name in marks if known]

    def _draw_rows(self, picture: CoefficientPicture, title: str, lit: int | None) -> None:
        theme, features, values = self.theme, picture.features, picture.shown(picture.now)
        rows = -np.arange(len(values), dtype=float)
        # A few bars keep a modest thickness rather than fill the dock.
        half = min(0.42, 20 * theme.scale * len(rows) / self.figure.height())
        low, high = picture.limits
        widest_value = "−0.00×10⁻⁰" if picture.options.data_units or max(-low, high) < 1 else "−0.00000"
        self.plot.frame(picture.limits, (rows[-1] - 0.6, 0.6), (0, text_width(theme, widest_value, 12) + 8))
        names = [shortened(theme, name, 0.28 * self.figure.width(), 12) for name in features.names]
        self.plot.set_axis("left", ticks=list(zip(rows.tolist(), names, strict=True)))
        self.plot.set_axis("bottom", title)
        self.zero_line.set(x=[0])

        def bars(lengths: Floats, half: float) -> Floats:
            return np.column_stack([0 * rows, rows - half, lengths, rows + half])

        colours = [theme.feature(features.leaders.get(column)) for column in range(len(values))]
        self.bars.set(bars(values, 0.62 * half), colours)
        self.unpenalised_bars.set(
            bars(picture.shown(picture.unpenalised), half) if picture.unpenalised else []
        )
        self.zeros.set(np.column_stack([values, rows])[values == 0])
        self.lit.set([] if lit is None else [-1e99, -lit - 0.5, 1e99, -lit + 0.5])
        self.values.set(
            Label(number(value), high, row, theme.ink if value else theme.muted, "e", column == lit, gap=2)
            for column, (value, row) in enumerate(zip(values.tolist(), rows.tolist(), strict=True))
        )

    def _draw_stems(self, picture: CoefficientPicture, title: str, lit: int | None) -> None:
        theme, features, values = self.theme, picture.features, picture.shown(picture.now)
        count = len(values)
        places = np.arange(1.0, count + 1)
        self.plot.frame((0.5 - count / 100, count * 1.01 + 0.5), picture.limits)
        self.plot.set_axis("left", title)
        self.plot.set_axis("bottom", tr("column"), whole=True)
        self.zero_line.set(y=[0])
        best = picture.unpenalised
        self.unpenalised_dots.set([] if best is None else np.column_stack([places, picture.shown(best)]))

        thin = count > self.figure.width() / 4
        thick = [column for column in (features.leaders if thin else range(count)) if values[column]]
        half = max(0.32, 1.6 * count / self.figure.width())
        self.bars.set(
            [(column + 1 - half, 0, column + 1 + half, values[column]) for column in thick],
            [theme.feature(features.leaders.get(column)) for column in thick],
        )
        self.stems.set([_stems(places[values != 0], values[values != 0])] if thin else [])
        self.small_zeros.set(
            np.column_stack([places, values])[values == 0] if count <= _MOST_MARKED_ZEROS else []
        )
        self.lit.set([] if lit is None else [lit + 1 - 2 * half, -1e99, lit + 1 + 2 * half, 1e99])

        def label(column: int, text: str) -> Label:
            colour = theme.feature(features.leaders.get(column))
            sides = "n ne nw e w" if values[column] >= 0 else "s se sw e w"
            return Label(text, column + 1, values[column], colour, sides, column == lit, gap=2)

        names = {column: shortened(theme, features.names[column], 110, 12) for column in features.leaders}
        labels = [label(column, name) for column, name in names.items() if values[column] and column != lit]
        if lit is not None:
            labels.insert(
                0, label(lit, f"{shortened(theme, features.names[lit], 200)} = {number(values[lit])}")
            )
        self.values.set(labels)

    def _feature_at(self, point: Floats | None) -> str | None:
        if point is None or self.picture is None:
            return None
        names = self.picture.features.names
        column = round(-point[1]) if self.in_rows else round(point[0]) - 1
        if not self.in_rows:
            # Where columns are closer than a pixel, the user means the tallest stem nearby.
            reach = int(3 * len(names) / self.plot.area.width())
            start = max(column - reach, 0)
            nearby = np.abs(self.picture.shown(self.picture.now)[start : max(column + reach + 1, 0)])
            column = start + int(nearby.argmax()) if nearby.any() else column
        return names[column] if 0 <= column < len(names) else None


def _stems(places: Floats, heights: Floats) -> Floats:
    """One line that goes out along each stem and back: Qt draws that far faster than many lines."""
    return np.column_stack([np.repeat(places, 3), np.outer(heights, [0, 1, 0]).ravel()])

"""Draws the coefficients: a named bar each where they fit, and otherwise a stem each."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from normviz._base.arrays import Floats, Indices
from normviz._base.text import tr
from normviz._model.features import UNPENALISED_MARK
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import CoefficientOptions
from normviz._views.coefficients.charts import MOST_MARKED_ZEROS, Chart, Rows, Stems, relevance_fill
from normviz._views.coefficients.picture import CoefficientPicture, coefficients_request
from normviz._views.coefficients.table import CoefficientTable, coefficient_columns, copy_table
from normviz._views.kit.controls import Binding, option
from normviz._views.kit.marks import Boxes
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme
from normviz._views.overlay import Remark, model_fill
from normviz._views.view import View, coefficient_title

_LEAST_ROW_PIXELS = 12.5
_MOST_PANELS = 3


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

    @staticmethod
    def least_height(picture: CoefficientPicture) -> float:
        """A row for each selected value. Two panels in a column's width would leave little to the bars."""
        return 160 + _LEAST_ROW_PIXELS * np.count_nonzero(picture.notable)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.figure.sentence.least_lines = 1
        self.panels = [Rows(self.figure.add_plot()) for _ in range(_MOST_PANELS)]
        self.figure.share_axes([panel.plot for panel in self.panels], "x")
        self.stems = Stems(self.figure.add_plot())
        self.chart: Chart = self.panels[0]  # the first on show
        first = self.panels[0].plot
        self.swatches = [Boxes(first, model_fill(theme, place)) for place in range(MOST_MODELS)]
        self.relevant, self.irrelevant = (Boxes(first, relevance_fill(theme, each)) for each in (True, False))
        self.dagger, self.blank = Remark(first, UNPENALISED_MARK), Remark(first, "")
        for chart in (*self.panels, self.stems):
            self._connect(chart)
        self.table: CoefficientTable | None = None

        forms = [(False, tr("bars")), (True, tr("a table"))]
        self.controls.choice(tr("Show"), forms, option(CoefficientOptions, "table"))
        by_size = Binding(
            lambda scene: scene.options_of(CoefficientOptions).order == "size",
            lambda scene, on: scene.with_options(CoefficientOptions, order="size" if on else "columns"),
            name="order",
        )
        self.size_box = self.controls.toggle(tr("By size"), by_size)
        self.copy_button = self.controls.add("", QPushButton(tr("Copy table")))
        self.copy_button.clicked.connect(self._copy)
        self.controls.fold(tr("More"))
        self.zeros_box = self.controls.toggle(tr("Hide zeros"), option(CoefficientOptions, "hide_zeros"))
        self.units_box = self.controls.toggle(tr("Data’s units"), option(CoefficientOptions, "data_units"))
        self.controls.toggle(tr("Unpenalised"), option(CoefficientOptions, "unpenalised"))

    def _connect(self, chart: Chart) -> None:
        def feature_at(point: Floats | None) -> str | None:
            if point is None or self.picture is None or (column := chart.column_at(point)) is None:
                return None
            return self.picture.features.names[column]

        chart.plot.pointed.connect(lambda point: self.pointed.emit(feature_at(point)))
        chart.plot.clicked.connect(lambda point: self.pick(feature_at(point)))

    def _copy(self) -> None:
        if self.table is not None and self.table.isVisible():
            self.table.copy(whole=True)
        elif self.picture is not None:
            copy_table(self.as_rows(self.picture))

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
                self.table.show_picture(picture, self.highlighted)
                return

        picture = picture.snug() if self.figure.is_still else picture
        self.figure.sentence.set(picture.sentence)
        reference, room, scale = picture.models[0].reference, self.figure.room(), self.theme.scale
        title = coefficient_title(standardised=reference.problem.standardize and not reference.data_units)
        # With room for the axis, and for a key of two lines whatever it has now.
        height = room.height() + self.figure.key.height_at(room.width()) - 88 * scale
        most_rows = max(int(height / (_LEAST_ROW_PIXELS * scale)), 1)
        most_panels = int(np.clip(room.width() / ((140 + 50 * len(picture.models)) * scale), 1, _MOST_PANELS))
        columns = self._in_rows(picture, most_rows, most_panels, lit)
        if columns is None:
            self.chart = self.stems
            self.stems.frame(picture)
            self.stems.plot.set_axis("left", title)
            self.figure.line_up([self.stems.plot])
            self.figure.key.set(self._key(picture, None))
            self.figure.lay_out()
            self.stems.draw(picture, lit)
        else:
            self.chart = self.panels[0]
            parts = np.array_split(columns, max(-(-len(columns) // most_rows), 1))
            size = room.width() / len(parts), max(height, 1.0), max(len(parts[0]), 1)
            for panel, part in zip(self.panels, parts, strict=False):
                panel.draw(picture, part, size, lit, self.figure.is_still)
                panel.plot.set_axis("bottom", title if len(parts) == 1 else "")
            self.figure.tile([panel.plot for panel in self.panels[: len(parts)]], len(parts))
            # Narrow panels have no room for a title each.
            self.figure.key.set([(self.blank, title)] * (len(parts) > 1) + self._key(picture, columns))

    def _in_rows(
        self, picture: CoefficientPicture, most_rows: int, most_panels: int, lit: int | None
    ) -> Indices | None:
        """The columns to name, if they fit. For print, the zeros give way to the selected values."""
        order = picture.order
        if picture.options.stems:
            return None
        if len(order) <= most_rows and not picture.options.hide_zeros:
            return order
        if not (self.figure.is_still or picture.options.hide_zeros):
            return None
        notable = picture.notable
        if picture.options.hide_zeros:
            choices = [picture.columns]
        else:
            if lit is not None:
                notable[lit] = True
            few = order[notable[order]]
            choices = [few, order] if len(few) <= most_rows and 2 * len(few) < len(order) else [order, few]
        return next((each for each in choices if len(each) <= most_rows * most_panels), None)

    def _key(self, picture: CoefficientPicture, columns: Indices | None) -> list[tuple[Layer, str]]:
        chart, features, alone = self.chart, picture.features, len(picture.models) == 1
        key: list[tuple[Layer, str]] = [] if alone else list(zip(self.swatches, picture.names, strict=False))
        outlines = chart.unpenalised_dots if columns is None else chart.unpenalised_bars
        if picture.by_relevance:
            key += [(self.relevant, tr("relevant feature")), (self.irrelevant, tr("irrelevant feature"))]
        bars = self.swatches[0] if picture.options.colours == "model" else chart.bars
        if (bests := picture.outlined) and (columns is not None or picture.share_a_problem):
            unique = all(each.reference.best.unique for each in picture.models)
            key += [(bars, tr("penalised"))] * alone
            name = tr("unpenalised") if unique else tr("unpenalised (least norm of many)")
            low, high = picture.limits
            cropped = any(best.min() < low or best.max() > high for best in bests)
            key.append((outlines, name))
            if cropped and columns is None:
                key.append((self.blank, tr("some are off the scale")))
            elif cropped:
                key.append((self.panels[0].margins, tr("off the scale")))
        elif alone and picture.truth is not None and not picture.by_relevance and picture.used.any():
            key.append((bars, tr("fitted coefficient")))
        drawn = picture.order if columns is None else columns
        has_zeros = not all(each.fit.weights[drawn].all() for each in picture.models)
        if len(drawn) <= MOST_MARKED_ZEROS and has_zeros:
            key.append((chart.zeros, tr("exactly zero")))
        if picture.truth is not None and alone:
            used, relevant = picture.fit.weights != 0, picture.truth != 0
            marks = [
                (chart.found, tr("true value"), used & relevant),
                (chart.missed, tr("true value, missed"), ~used & relevant),
            ] + [(chart.false, tr("false positive"), used & ~relevant)] * picture.marks_false_positives
            key += [(mark, name) for mark, name, which in marks if which[drawn].any()]
        elif picture.truth is not None:
            key.append((chart.found, tr("true value")))
        if features.unpenalised.any():
            key.append((self.dagger, tr("no penalty")))
        if columns is not None and (hidden := len(features.names) - len(columns)):
            key.append((self.blank, tr("zeros not shown: {count:,}").format(count=hidden)))
        return key

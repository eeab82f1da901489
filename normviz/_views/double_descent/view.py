"""Draws the errors and the norm against size, and the first trial's fit at the cursor."""

from collections.abc import Iterable, Mapping

import numpy as np
from PySide6.QtGui import QGuiApplication

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.generators import Sparse
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from normviz._model.view_options import DoubleDescentOptions
from normviz._views.double_descent.picture import DoubleDescentPicture, double_descent_request
from normviz._views.double_descent.study import Study
from normviz._views.kit.chosen import chosen, set_key
from normviz._views.kit.controls import Binding, option
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers, Rules
from normviz._views.kit.plot import Layer, Plot, padded
from normviz._views.kit.theme import Theme, faded, text_width
from normviz._views.view import View

Key = list[tuple[Layer, str]]
_TALLEST_PEAK = 1.3  # in decades above the rest of the curve


def _on_independent_columns(scene: Scene) -> Scene:
    data = Sparse(rows=200, columns=120, relevant=120, correlation=0.0, noise=3.0)
    scene = scene.with_data(data).with_model(penalty=Ridge(), alpha=0.0)
    return scene.with_options(DoubleDescentOptions, features="columns")


def _logs(values: Floats) -> Floats:
    return np.asarray(np.log10(np.maximum(values, 1e-300)))


class _Fit:
    """The curve for one input, and otherwise predicted against actual."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.truth = Lines(plot, theme.truth, 2, dash="dashed")
        self.curve = Lines(plot, theme.solution, 2.5)
        self.test = Markers(plot, faded(theme.penalty, 0.6), 4)
        self.training = Markers(plot, theme.loss, 6)

    def draw(self, picture: DoubleDescentPicture) -> Key:
        study, setting, plot = picture.study, picture.study.setting, self.plot
        rows, features = setting.rows[picture.place], setting.features[picture.place]
        plot.set_heading(tr("{features} features, {rows} rows").format(features=features, rows=rows))
        if (plane := setting.plane) is not None:
            x = study.training.inputs[:rows, 0] * setting.unit[1][0] + setting.unit[0][0]
            self.training.set(np.column_stack([x, study.training.y[:rows]]))
            self.test.set([])
            self.curve.set_xy(plane.axes[0], picture.predictions)
            self.truth.set(truth := plane.truth())
            plot.frame(plane.x_range, padded(study.training.y, 0.5))
            titles, key = (
                plane.titles,
                [(self.curve, tr("fitted model")), *[(self.truth, tr("true function"))] * bool(truth)],
            )
            self.training.set_size(11 if rows <= 20 else 6)
        else:
            actual = np.append(study.training.y, study.test.y)
            points, span = np.column_stack([actual, picture.predictions]), padded(actual)
            self.training.set(points[:rows])
            self.test.set(points[len(study.training) :][:100])
            self.curve.set([])
            self.truth.set([np.column_stack([span, span])])
            plot.frame(span, padded(actual, 0.4))
            titles, key = (tr("actual"), tr("predicted")), [(self.test, tr("test rows"))]
            self.training.set_size(6)
        plot.set_axis("bottom", titles[0])
        plot.set_axis("left", titles[1])
        return [(self.training, tr("training rows")), *key]


class DoubleDescentView(View[DoubleDescentPicture]):
    id = "double-descent"
    shows_fit = False
    request = staticmethod(double_descent_request)

    @staticmethod
    def title() -> str:
        return tr("Double descent")

    @staticmethod
    def as_rows(picture: DoubleDescentPicture) -> Iterable[Iterable[object]]:
        study, setting = picture.study, picture.study.setting
        columns = {"size": setting.sizes, "train": picture.train, "test": picture.test, "norm": picture.norm}
        columns |= {
            "least_norm_test": study.least_norm[:, 1],
            "rows": setting.rows,
            "features": setting.features,
        }
        listed: dict[str, list[object]] = {name: values.tolist() for name, values in columns.items()}
        if setting.formula is not None:
            listed["closed_form"] = [None if np.isnan(each) else each for each in setting.formula.tolist()]
        return [list(listed), *zip(*listed.values(), strict=True)]

    @staticmethod
    def named_values(picture: DoubleDescentPicture) -> Mapping[str, float]:
        setting, place = picture.study.setting, picture.place
        return {
            "size": setting.sizes[place],
            "threshold": setting.threshold,
            "training_error": picture.train[place],
            "test_error": picture.test[place],
            "l2_norm": picture.norm[place],
            "fit_test_error": picture.own[1],
            "threshold_error": picture.test[np.abs(setting.sizes - setting.threshold).argmin()],
        }

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.errors, self.norms = errors, norms = self.figure.add_plot(), self.figure.add_plot()
        self.fit = _Fit(self.figure.add_plot())
        self.figure.share_axes([errors, norms], "x")
        self.shades, self.thresholds, self.least_norm = [], [], []
        self.regimes: list[Labels] = []
        for plot in (errors, norms):
            with plot.backdrop():
                self.shades.append(Boxes(plot, faded(theme.muted, 0.07)))
                self.thresholds.append(Rules(plot, theme.muted, 1, dash="dotted"))
                self.least_norm.append(Lines(plot, theme.unpenalised, 1.5, dash="dashed").named("α = 0"))
                if plot is errors:
                    self.formula = Lines(plot, theme.truth, 2)
                self.regimes.append(Labels(plot, avoid=self.least_norm[-1:], backed=False))
        self.train = Lines(errors, theme.loss, 2)
        self.test = Lines(errors, theme.penalty, 2.5)
        self.norm = Lines(norms, theme.solution, 2).named("‖w‖₂")
        self.dots = Markers(errors, theme.solution, 8), Markers(norms, theme.solution, 8)
        self.cursor = Cursor(errors)
        self.cursor.moved.connect(
            lambda _, point: self._move_to(point, by_key=not QGuiApplication.mouseButtons())
        )
        for plot in (errors, norms):
            plot.swept.connect(lambda _, point: self._move_to(point))
            plot.clicked.connect(self._move_to)
        self._drawn: Study | None = None

        controls = self.controls
        kinds = [("random", tr("random")), ("columns", tr("the columns"))]
        controls.choice(tr("Features"), kinds, option(DoubleDescentOptions, "features"))
        against = option(DoubleDescentOptions, "against")
        by_rows = Binding(
            lambda scene: against.read(scene) == "rows",
            lambda scene, on: against.write(scene, "rows" if on else "features"),
            name=against.name,
        )
        self.rows_switch = controls.toggle(tr("Rows on the axis"), by_rows)
        held = option(DoubleDescentOptions, "held")
        self.held_boxes = (
            controls.number(tr("Rows per trial"), held),
            controls.number(tr("Features per trial"), held),
        )
        controls.offer(self.held_boxes[1], False)
        controls.number(tr("Trials"), option(DoubleDescentOptions, "trials"))
        controls.number(tr("Seed"), option(DoubleDescentOptions, "seed"))
        self.formula_button = controls.button(tr("Data with a closed form"), _on_independent_columns)
        controls.offer(self.formula_button, False)
        panels = {"errors": tr("Errors"), "norm": tr("Norm of the weights"), "fit": tr("One fit")}
        controls.menu(tr("Panels"), panels.items(), option(DoubleDescentOptions, "panels"))

    def _move_to(self, point: Floats, *, by_key: bool = False) -> None:
        if self.picture is None:
            return
        setting, now = self.picture.study.setting, self.picture.place
        x = np.log10(setting.sizes)
        place = int(np.abs(x - point[0]).argmin())
        if place == now and by_key:
            place = int(np.clip(now + np.sign(point[0] - x[now]), 0, len(x) - 1))  # a key moves it too little
        self.set_options(DoubleDescentOptions, ratio=float(setting.sizes[place] / setting.threshold))

    def draw(self, picture: DoubleDescentPicture) -> None:
        study, setting, place = picture.study, picture.study.setting, picture.place
        for box, applies in zip(self.held_boxes, (not setting.by_rows, setting.by_rows), strict=True):
            self.controls.offer(box, applies)
        self.controls.offer(
            self.formula_button, setting.options.features == "columns" and setting.formula is None
        )
        if study is not self._drawn:
            self._drawn = study
            self._draw_least_norm(study)
        x = np.log10(setting.sizes)
        for line, values in (
            (self.train, picture.train),
            (self.test, picture.test),
            (self.norm, picture.norm),
        ):
            line.set_xy(x, _logs(values))
        for dot, values in zip(self.dots, (picture.test, picture.norm), strict=True):
            dot.set([x[place], _logs(values)[place]])
        tag = tr("{size:,} rows") if setting.by_rows else tr("{size:,} features")
        self.cursor.set(x[place], tag.format(size=setting.sizes[place]))
        # At the end of a still figure's axis, with no fit beside it, it would point at nothing.
        is_idle = self.figure.is_still and place == len(x) - 1 and "fit" not in picture.panels
        for layer in (self.cursor, *self.dots):
            layer.setVisible(not is_idle)

        average = tr("median of {count} trials") if setting.formula is None else tr("mean of {count} trials")
        self.errors.set_heading(tr("Error, {average}").format(average=average.format(count=study.trials)))
        test = tr("test error, ridge at α = {alpha}") if picture.alpha else tr("test error")
        key: Key = [(self.train, tr("training error")), (self.test, test.format(alpha=number(picture.alpha)))]
        unpenalised = tr("no penalty") if picture.panels == ("norm",) else tr("test error, no penalty")
        key += [(lines, unpenalised) for lines in self.least_norm if picture.alpha]
        key += [(self.formula, tr("closed form at α = 0"))] * (setting.formula is not None)
        main, *others = chosen(
            {"errors": self.errors, "norm": self.norms, "fit": self.fit.plot}, picture.panels
        )
        self.figure.feature(main, others)
        set_key(self.figure, key + self.fit.draw(picture))
        self.figure.sentence.set(picture.sentence)
        self.figure.lay_out()
        for labels in self.regimes:
            labels.set(self._regime_names(study, main) if labels.plot is main else [])

    def _draw_least_norm(self, study: Study) -> None:
        """The frames are those of α = 0, so that they hold still."""
        setting = study.setting
        x, border = np.log10(setting.sizes), float(np.log10(setting.threshold))
        title = tr("number of training rows") if setting.by_rows else tr("number of random features")
        if not setting.by_rows and setting.options.features == "columns":
            title = tr("columns used")
        _, test, norm = _logs(study.least_norm).T
        y, shares = study.training.y, study.training.shares
        null = float(_logs(shares @ (y - shares @ y) ** 2))
        # There is room beneath for the training error, and for ridge to do better. A tall peak is cut off.
        low, high = min(test.min(), null) - 0.7, min(test.max(), max(test[0], test[-1]) + _TALLEST_PEAK)
        errors = max(low, null - 6), max(high, null) + 0.35
        high = min(norm.max(), max(norm[0], norm[-1]) + 2 * _TALLEST_PEAK)
        norms = padded([max(norm.min(), high - 14) - 0.3, high + 0.3])
        for plot, span, name in (
            (self.errors, errors, tr("mean squared error")),
            (self.norms, norms, tr("L2 norm")),
        ):
            plot.frame(padded(x, 0.02), span)
            plot.set_axis("bottom", title, log=True)
            plot.set_axis("left", name, log=True)
        self.norms.set_heading(tr("Norm of the weights"))
        for line, rule, shade, values in zip(
            self.least_norm, self.thresholds, self.shades, (test, norm), strict=True
        ):
            line.set_xy(x, values)
            rule.set(x=[border])
            shade.set([border, -1e100, -1e100 if setting.by_rows else 1e100, 1e100])
        self.formula.set([] if setting.formula is None else [np.column_stack([x, _logs(setting.formula)])])

    def _regime_names(self, study: Study, plot: Plot) -> list[Label]:
        """The longest names that fit. That of the threshold is on the side with no training error."""
        setting = study.setting
        border, ((left, right), (bottom, _)) = float(np.log10(setting.threshold)), plot.window
        first, last = np.log10(setting.sizes[[0, -1]]).tolist()
        across, top = plot.to_pixels([border, 0])[0], float(plot.to_data([0, 20 * self.theme.scale])[1])
        sides = [
            (max(left, first), across, "se", "nw"),
            (min(right, last), plot.area.width() - across, "sw", "ne"),
        ]
        under, over = sides[::-1] if setting.by_rows else sides
        long_names = tr("over-parameterised"), tr("interpolation threshold")
        # In one row, if there is room. At the foot, ridge's training error may cross it.
        in_row = sum(text_width(self.theme, name) + 30 for name in long_names) < over[1]
        height, side = (top, "s" + over[3][1]) if in_row else (bottom, over[3])
        wanted = [
            ((tr("under-parameterised"), tr("classical")), under[0], top, under[1], under[2]),
            ((long_names[0], tr("modern")), over[0], top, over[1], over[2]),
            ((long_names[1], tr("threshold")), border, height, over[1], side),
        ]
        labels = []
        for names, x, y, room, side in wanted:
            fitting = [name for name in names if text_width(self.theme, name) + 20 < room]
            labels += [Label(name, x, y, self.theme.muted, side) for name in fitting[:1]]
        return labels

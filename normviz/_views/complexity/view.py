"""Draws each method's errors against its size, and the fit at the chosen size."""

from collections.abc import Iterable, Iterator

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.learning.model_size import METHODS
from normviz._model.view_options import ComplexityOptions
from normviz._views.complexity.picture import ComplexityPicture, complexity_request, complexity_values
from normviz._views.complexity.study import Errors, Setting, Study
from normviz._views.data_plane import DataLayers
from normviz._views.kit.controls import option
from normviz._views.kit.curve_names import CurveNames
from normviz._views.kit.figure import Place
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers, Rules
from normviz._views.kit.plot import Layer, Plot, Range, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import View, coefficient_title

Key = list[tuple[Layer, str]]
_MOST_NAMED, _MOST_DOTS = 20, 90


def _style(theme: Theme, id: str) -> tuple[str, str]:
    """Each pair of kindred methods has a solid line and a broken one."""
    return {
        "subset": (theme.third, "solid"),
        "forward": (theme.loss, "dotted"),
        "pcr": (theme.feature(4), "solid"),
        "pls": (theme.feature(7), "dashed"),
        "ridge": (theme.second, "dashed"),
        "lasso": (theme.penalty, "solid"),
    }[id]


class _Curves:
    """Every method's error of one kind."""

    def __init__(self, plot: Plot, kind: str, colour: str) -> None:
        self.plot, theme, self._colour = plot, plot.theme, colour
        with plot.backdrop():
            self.band = Lines(plot, theme.muted, 0, fill=faded(theme.muted, 0.14))
            self.training = Lines(plot, theme.muted, 1.5).named(tr("training error"))
            self.only = Lines(plot, colour, 2).named(kind)
            self.lines = {}
            for method in METHODS[::-1]:
                own, dash = _style(theme, method.id)
                self.lines[method.id] = Lines(plot, own, 2, dash=dash).named(method.title())
            self.dots = Markers(plot, theme.ink, 5.5)
            self.dots.decorative = True
            self.best = Markers(plot, theme.ink, 11, hollow=True)
            self.names = CurveNames(plot, avoid=[self.best])
        self.chosen = Markers(plot, theme.solution, 9)

    def draw(self, lines: dict[Errors, Floats], training: list[Floats], *, minima: bool) -> None:
        theme = self.plot.theme
        by_id = {errors.method.id: line for errors, line in lines.items()}
        # Alone, a method has the colours of `validation`.
        alone = len(lines) == 1
        colours = {id: self._colour if alone else _style(theme, id)[0] for id in by_id}
        for id, layer in self.lines.items():
            layer.set([by_id[id]] if id in by_id and not alone else [])
        self.only.set(list(by_id.values()) * alone)
        self.training.set_colour(trained := theme.loss if alone else theme.muted)
        self.best.set(
            [line[line[:, 1].argmin()] for line in lines.values() if minima],
            list(colours.values()),
            names=[errors.method.title() for errors in lines],
        )
        # Few enough whole sizes are marked, since nothing lies between them.
        whole = {id: line for id, line in by_id.items() if not (line[:, 0] % 1).any()}
        dots = [(point, colours[id]) for id, line in whole.items() for point in line]
        dots *= len(lines) <= 3 and len(dots) <= _MOST_DOTS
        self.dots.set([point for point, _ in dots], [colour for _, colour in dots])
        self.training.set(training)
        named = [(self.lines[id], colour) for id, colour in colours.items()]
        named += [(self.only, self._colour), (self.training, trained)]
        self.names.name_curves((layer, layer.name, colour) for layer, colour in named)


class _Coefficients:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        plot.wheel_axes = "x"
        with plot.backdrop():
            self.zero = Rules(plot, theme.faint)
            self.bars = Boxes(plot, theme.solution)
            self.truth = Markers(plot, theme.truth, 6, shape="diamond")

    def draw(self, picture: ComplexityPicture) -> Key:
        setting, weights, plot = picture.study.setting, picture.weights, self.plot
        names, truth = setting.data.names, setting.true_weights
        places, used = np.arange(1.0, len(names) + 1), np.flatnonzero(weights)
        # The scale is that of the method's best fit, and grows only when this one needs it.
        best = picture.chosen.fits.weights[picture.chosen.best]
        span = padded(np.concatenate([[0], weights, best, [] if truth is None else truth]))
        title, half = coefficient_title(standardised=setting.problem.standardize), max(0.36, len(names) / 500)
        corners = np.column_stack([places - half, 0 * places, places + half, weights])[used]
        matters = np.flatnonzero([] if truth is None else truth)
        points = np.column_stack([places[matters], [] if truth is None else truth[matters]])
        if len(names) <= _MOST_NAMED:
            order = np.argsort(-np.abs(weights), kind="stable")
            ticks = [(-places[at], shortened(plot.theme, names[at], 110 * plot.theme.scale)) for at in order]
            plot.frame(span, (-len(names) - 0.6, -0.4))
            plot.set_axis("left", ticks=ticks)
            plot.set_axis("bottom", title)
            corners, points = corners[:, [1, 0, 3, 2]] * [1, -1, 1, -1], points[:, ::-1] * [1, -1]
            self.zero.set(x=[0])
        else:
            plot.frame(padded(places, 0.02), span)
            plot.set_axis("left", tr("coefficient"))
            plot.set_axis("bottom", tr("column"), whole=True)
            self.zero.set(y=[0])
        self.bars.set(corners, names=[names[at] for at in used])
        self.truth.set(points, names=[names[at] for at in matters])
        return [(self.truth, tr("true coefficients"))] * bool(len(matters))


def _rows(errors: Errors) -> Iterator[list[object]]:
    fits = errors.fits
    for place, size in enumerate(errors.sizes.tolist()):
        extras = (None if each is None else each[place] for each in (errors.test, fits.alphas))
        size = int(size) if size.is_integer() else size
        yield [errors.method.id, size, errors.mean[place], errors.se[place], errors.training[place], *extras]


class ComplexityView(View[ComplexityPicture]):
    id = "complexity"
    request = staticmethod(complexity_request)
    named_values = staticmethod(complexity_values)

    @staticmethod
    def title() -> str:
        return tr("Model size")

    @staticmethod
    def as_rows(picture: ComplexityPicture) -> Iterable[Iterable[object]]:
        rows = (row for errors in picture.study.curves for row in _rows(errors))
        return [["method", "size", "error", "se", "training", "test", "alpha"], *rows]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.validated = _Curves(self.figure.add_plot(), tr("cross-validation error"), theme.penalty)
        self.tested = _Curves(self.figure.add_plot(), tr("test error"), theme.truth)
        self.data = DataLayers(self.figure.add_plot())
        self.coefficients = _Coefficients(self.figure.add_plot())
        plot = self.validated.plot
        self.figure.share_axes([plot, self.tested.plot])
        self.model = Rules(plot, theme.muted, 1, dash="dotted")
        self.model_label = Labels(plot, 12)
        self.model.on_bare = self.model_label.on_bare = False
        self.cursor, self.test_cursor = Cursor(plot), Cursor(self.tested.plot)
        self.validated.names.cursor, self.tested.names.cursor = self.cursor, self.test_cursor
        for cursor in (self.cursor, self.test_cursor):
            cursor.moved.connect(lambda _, point: self._move_to(point))
            cursor.plot.swept.connect(lambda _, point: self._move_to(point))
            cursor.plot.clicked.connect(self._move_to)
        self._drawn: object = None
        self._fit: tuple[Errors, int] | None = None
        self._fit_key: Key = []
        self._floor: float | None = None  # of a log axis

        controls, methods = self.controls, [(method.id, method.title()) for method in METHODS]
        controls.menu(tr("Methods"), methods, option(ComplexityOptions, "methods"))
        controls.choice(tr("Fit"), [("auto", tr("the best")), *methods], option(ComplexityOptions, "method"))
        size = option(ComplexityOptions, "size")
        self.size_box = controls.count(tr("Size"), size.allowed.low, size.allowed.high, size)
        self.size_box.setSpecialValueText(tr("best"))
        panels = [
            ("all", tr("all")),
            ("validation", tr("cross-validation")),
            ("test", tr("test")),
            ("fit", tr("fit")),
        ]
        controls.choice(tr("Panel"), panels, option(ComplexityOptions, "panel"))
        layers = [
            ("training", tr("Training error")),
            ("band", tr("± 1 standard error")),
            ("model", tr("The scene’s own model")),
            ("cursor", tr("Cursor")),
            ("minimum", tr("Each curve’s minimum")),
        ]
        controls.menu(tr("Layers"), layers, option(ComplexityOptions, "layers"))

    def _move_to(self, point: Floats) -> None:
        if self.picture is not None:
            sizes = self.picture.chosen.sizes
            self.set_options(ComplexityOptions, size=round(float(np.clip(point[0], sizes[0], sizes[-1]))))

    def _line(self, errors: Errors, values: Floats) -> Floats:
        values = values[: len(errors.sizes)]
        heights = values if self._floor is None else np.log10(np.maximum(values, self._floor))
        return np.column_stack([errors.sizes, heights])

    def draw(self, picture: ComplexityPicture) -> None:
        study, chosen, setting = picture.study, picture.chosen, picture.study.setting
        if (wanted := (study, chosen, picture.panel, picture.layers)) != self._drawn:
            self._drawn = wanted
            self._draw_errors(*wanted)
        self.validated.chosen.set(self._line(chosen, chosen.mean)[picture.place])
        self.tested.chosen.set([] if chosen.test is None else self._line(chosen, chosen.test)[picture.place])
        for cursor, curves in ((self.cursor, self.validated), (self.test_cursor, self.tested)):
            cursor.set(picture.size, number(picture.size))
            for layer in (cursor, curves.chosen):
                layer.setVisible("cursor" in picture.layers)

        fit = self.coefficients.plot if setting.plane is None else self.data.plot
        if (chosen, picture.place) != self._fit:
            self._fit = chosen, picture.place
            if setting.plane is None or picture.traced is None:
                self._fit_key = self.coefficients.draw(picture)
            else:
                self._fit_key = self.data.draw(setting.plane, setting.truth, picture.traced)
        heading = tr("{method}, size {size}").format(method=chosen.method.title(), size=number(picture.size))
        fit.set_heading(heading, _style(self.theme, chosen.method.id)[0])

        self.figure.sentence.set(picture.sentence)
        self.figure.key.set(self._key(study, picture.panel))
        alone = {"validation": self.validated.plot, "test": self.tested.plot, "fit": fit}
        if picture.panel in alone:
            self.figure.line_up([alone[picture.panel]])
        else:
            self._arrange(fit, setting)
        self.figure.lay_out()
        sizes, low = [picture.model_size] * ("model" in picture.layers), self.validated.plot.window[1][0]
        self.model.set(x=sizes)
        self.model_label.set(Label(picture.model_name, x, low, self.theme.muted, "ne nw") for x in sizes)

    def _key(self, study: Study, panel: str) -> Key:
        if panel == "fit":
            return self._fit_key
        curves = self.tested if panel == "test" else self.validated
        key: Key = [(curves.lines[each.method.id], each.method.title()) for each in study.curves]
        if len(key) == 1:
            kinds = (self.validated.only, self.tested.only) if panel == "all" else (curves.only,)
            key = [(layer, layer.name) for layer in kinds if not layer.is_empty()]
        key += [(curves.best, tr("minimum"))] * (not curves.best.is_empty())
        extras = (curves.band, tr("± 1 standard error")), (curves.training, curves.training.name)
        return key + [each for each in extras if not each[0].is_empty()] + self._fit_key * (panel == "all")

    def _arrange(self, fit: Plot, setting: Setting) -> None:
        """A list of names, like a boundary, needs height."""
        room, errors = self.figure.room(), [self.validated.plot, self.tested.plot]
        tall = not setting.plane.is_curve if setting.plane else len(setting.data.names) <= _MOST_NAMED
        if setting.test is None:
            self.figure.line_up([errors[0], fit], [1.6, 1])
        elif room.width() > 2 * room.height():
            self.figure.line_up([*errors, fit], [1.15, 1, 1])
        else:
            places: list[Place] = [(0, 0, 0.55, 0.6), (0.55, 0, 1, 0.6), (0, 0.6, 1, 1)]
            if tall:
                places = [(0, 0, 0.6, 0.52), (0, 0.52, 0.6, 1), (0.6, 0, 1, 1)]
            self.figure.place(dict(zip([*errors, fit], places, strict=True)))

    def _draw_errors(self, study: Study, chosen: Errors, panel: str, layers: tuple[str, ...]) -> None:
        curves, setting = study.curves, study.setting
        span = self._choose_scale(curves, chosen, panel, layers)
        training = [self._line(chosen, chosen.training)] * ("training" in layers)
        means = {each: self._line(each, each.mean) for each in curves}
        tests = {each: self._line(each, each.test) for each in curves if each.test is not None}
        self.validated.draw(means, training, minima="minimum" in layers)
        self.tested.draw(tests, training * (panel == "test"), minima="minimum" in layers)
        below, above = (self._line(chosen, chosen.mean + sign * chosen.se) for sign in (-1, 1))
        self.validated.band.set([np.vstack([below, above[::-1]])] * ("band" in layers))
        across = padded(np.concatenate([each.sizes for each in curves]), 0.03)
        units = list(dict.fromkeys(each.method.size_title() for each in curves))
        size = (
            tr("model size ({units})").format(units=" / ".join(units)) if len(units) < 3 else tr("model size")
        )
        headings = {self.validated.plot: tr("Cross-validation error"), self.tested.plot: setting.test_title}
        for plot, heading in headings.items():
            plot.frame(across, span)
            plot.set_heading(
                heading if panel == "all" or not training else chosen.method.title() * (len(curves) == 1)
            )
            plot.set_axis("bottom", size, whole=True)
            plot.set_axis("left", setting.problem.loss.error_title(), log=self._floor is not None)

    def _choose_scale(
        self, curves: tuple[Errors, ...], chosen: Errors, panel: str, layers: tuple[str, ...]
    ) -> Range:
        """From the least errors to the null model's. A wild end would flatten all the rest."""
        every = [each.mean for each in curves if panel != "test"]
        every += [
            each.test[: len(each.mean)] for each in curves if each.test is not None and panel != "validation"
        ]
        least, null = min(map(np.min, every)), max(each[0] for each in every)
        self._floor = 1e-6 * least if 0 < 5 * least < null else None
        # Where size only hurts, that rise is the point.
        top = min(
            max(map(np.max, every)),
            max(null + (null - least) * (2 if self._floor else 0.3), least + abs(least)),
        )
        bottom = least
        if "band" in layers and panel != "test":
            bottom = max(min(least, (chosen.mean - chosen.se).min()), least - abs(least) / 2)
        if "training" in layers and panel != "all":
            bottom = min(bottom, max(chosen.training.min(), least / 10))
        low, high = padded([bottom, top] if self._floor is None else np.log10([bottom, top]), 0.05)
        return low - 0.12 * (high - low) * ("model" in layers), high

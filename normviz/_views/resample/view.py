"""Draws the resample picture."""

from collections.abc import Iterable, Iterator

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.model_names import with_alphas
from normviz._model.view_options import ResampleOptions
from normviz._views.kit.controls import option
from normviz._views.kit.plot import Plot
from normviz._views.kit.theme import Theme
from normviz._views.overlay import rows_by_model
from normviz._views.path_axis import against_option, axis_choices
from normviz._views.resample.panels import ErrorCurves, Fits, Frequencies, Key, TrueSets
from normviz._views.resample.picture import ResamplePicture, Spread, resample_request, resample_values
from normviz._views.view import View


def _rows(picture: ResamplePicture, model: Spread) -> Iterator[list[object]]:
    study, alpha, alphas = model.study, model.fit.alpha, model.study.setting.alphas
    found = None if study.true_set is None else study.true_set.mean(axis=0)
    curves = {"variance": study.variance, "squared_bias": study.squared_bias, "error": study.error}
    curves |= {"noise": None if study.noise is None else 0 * alphas + study.noise, "true_set": found}
    for name, values in curves.items():
        if values is not None:
            x = alphas if model.axis.is_alpha else model.x
            yield from ([name, each, None, *point] for each, *point in zip(alphas, x, values, strict=True))
    if study.setting.path.penalty.sparse:
        shares = zip(picture.features.names, model.selected, strict=True)
        yield from (["selected", alpha, name, None, share] for name, share in shares)
    for sample, points in enumerate(model.curves or model.cloud[:, None], 1):
        yield from (["fit", alpha, sample, *point] for point in points.tolist())


class ResampleView(View[ResamplePicture]):
    id = "resample"
    request = staticmethod(resample_request)
    named_values = staticmethod(resample_values)

    @staticmethod
    def title() -> str:
        return tr("Resampling")

    @staticmethod
    def as_rows(picture: ResamplePicture) -> Iterable[Iterable[object]]:
        tables = [_rows(picture, model) for model in picture.models]
        return rows_by_model(["quantity", "alpha", "item", "x", "y"], picture.names, tables)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.fits = Fits(self.figure.add_plot())
        self.errors = ErrorCurves(self.figure.add_plot(), self.read_off.emit)
        self.frequencies = Frequencies(self.figure.add_plot())
        self.true_sets = TrueSets(self.figure.add_plot(), self.read_off.emit)
        self.frequencies.plot.pointed.connect(lambda point: self.pointed.emit(self._feature_at(point)))
        self.frequencies.plot.clicked.connect(lambda point: self.pick(self._feature_at(point)))
        controls = self.controls
        panels = (
            ("all", tr("all")),
            ("fits", tr("fits")),
            ("errors", tr("errors")),
            ("selection", tr("selection")),
        )
        controls.choice(tr("Panel"), panels, option(ResampleOptions, "panel"))
        controls.number(tr("Samples"), option(ResampleOptions, "samples"))
        controls.number(tr("Seed"), option(ResampleOptions, "seed"))
        self.against_box = controls.choice(tr("Against"), axis_choices(), against_option(ResampleOptions))
        self.new_rows_box = controls.toggle(tr("Test error"), option(ResampleOptions, "new_rows"))
        self.true_set_box = controls.toggle(tr("The true set"), option(ResampleOptions, "true_set"))

    def draw(self, picture: ResamplePicture) -> None:
        has_true_set = any(each.true_set is not None for each in picture.models)
        self.controls.offer(self.true_set_box, has_true_set)
        self.figure.sentence.set(picture.sentence)
        panel = picture.options.panel
        if panel == "selection" and not picture.selecting:
            panel = "all"
        plots, key = list[Plot](), Key()
        for name, part in (("fits", self.fits), ("errors", self.errors)):
            if panel in ("all", name):
                plots.append(part.plot)
                key += part.draw(picture)
        selects = panel in ("all", "selection")
        if selects and has_true_set and picture.options.true_set:
            self.true_sets.draw(picture)
            plots.append(self.true_sets.plot)
        elif selects and picture.selecting:
            plots.append(self.frequencies.plot)
            key += self.frequencies.key(picture)
        self.figure.key.set(self._models_in(picture, plots) + key)
        self._arrange(plots)
        if self.frequencies.plot in plots:
            self.figure.lay_out()
            self.frequencies.draw(picture, picture.features.column(self.highlighted))

    def _models_in(self, picture: ResamplePicture, plots: list[Plot]) -> Key:
        """The errors' entries name the models for the whole figure. A panel shown alone needs its own."""
        panel = self.figure.options.panel
        shown = plots[panel - 1 : panel] if panel and panel <= len(plots) else plots
        if len(picture.models) == 1 or self.errors.plot in shown:
            return []
        if self.fits.plot in shown:
            layers = self.fits.curves if picture.study.setting.plane else self.fits.clouds
            names = with_alphas(picture.names, [each.fit.alpha for each in picture.models])
            return list(zip(layers, names, strict=False))
        marks = self.true_sets.curves if self.true_sets.plot in plots else self.frequencies.swatches
        return [(marks[place], picture.names[place]) for place in picture.selecting]

    def _arrange(self, plots: list[Plot]) -> None:
        """A list of names needs height, so the third panel has a column of its own where there is room."""
        room = self.figure.room()
        if len(plots) <= 2:
            self.figure.line_up(plots)
        elif room.width() > 1.9 * room.height():
            self.figure.line_up(plots, [1, 1.15, 0.8 if self.frequencies.plot in plots else 1])
        elif self.frequencies.plot in plots and room.width() > room.height():
            self.figure.place(
                dict(zip(plots, [(0, 0, 0.64, 0.5), (0, 0.5, 0.64, 1), (0.64, 0, 1, 1)], strict=True))
            )
        else:
            self.figure.feature(plots[0], plots[1:])

    def _feature_at(self, point: Floats | None) -> str | None:
        column = self.frequencies.column_at(point)
        return None if column is None or self.picture is None else self.picture.features.names[column]

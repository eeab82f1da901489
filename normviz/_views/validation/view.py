"""Draws the validation curves: models whose scores compare share a panel."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import QRectF

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.criteria import Estimates
from normviz._engine.losses import Squared
from normviz._engine.metrics import METRICS, metric_or_own, metrics_for
from normviz._model.scene import MOST_MODELS, AlphaRule, Edit, Scene
from normviz._model.view_options import MOST_EARLIER_SHUFFLES, VALIDATION_LAYERS, ValidationOptions
from normviz._views.kit.controls import Binding, option
from normviz._views.kit.curve_names import CurveNames
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Plot, Range, padded
from normviz._views.kit.theme import MODEL_DASHES, Theme, faded
from normviz._views.overlay import MODEL_SHAPES, AlphaGrips, point_at, rows_by_model
from normviz._views.path_axis import (
    against_option,
    axis_choices,
    shared_title,
)
from normviz._views.validation.criteria import CriterionLayers, add_criteria_menu
from normviz._views.validation.picture import Errors, ValidationPicture, validation_request, validation_values
from normviz._views.validation.scale import is_logarithmic, scores_in_sight, scores_without_folds
from normviz._views.view import View


class _Marks:
    """One model's, among others."""

    def __init__(self, plot: Plot, place: int) -> None:
        colour, dash = plot.theme.model(place), MODEL_DASHES[place]
        self.band = Lines(plot, colour, 0, fill=faded(colour, 0.12))
        self.test = Lines(plot, colour, 1, dash=dash)
        self.mean = Lines(plot, colour, 2.5, dash=dash)
        self.best = Markers(plot, colour, 9, shape=MODEL_SHAPES[place])


class _Regimes(Labels):
    """Names the two ends of the axis, in the top corners."""

    def placed(self) -> list[tuple[Label, QRectF]]:
        inset = 8 * self.theme.scale
        corners = (inset, "se"), (self.plot.area.width() - inset, "sw")
        return [
            (label, self._beside(label, x, 0, side))
            for label, (x, side) in zip(self.labels, corners, strict=False)
        ]

    def name_ends(self, errors: Errors | None) -> None:
        ends = [] if errors is None else [tr("overfitting"), tr("underfitting")]
        ends = ends if errors is None or errors.x[0] > errors.x[-1] else ends[::-1]
        self.set(
            Label(form.format(end), 0, 0, self.theme.muted, bold=True)
            for form, end in zip(("← {}", "{} →"), ends, strict=False)
        )


class Panel:
    def __init__(self, plot: Plot, edit: Callable[[Edit], None]) -> None:
        self.plot, theme = plot, plot.theme
        with plot.backdrop():
            self.earlier = Lines(plot, faded(theme.penalty, 0.45), 1).named(tr("earlier shuffles"))
            self.bars = Lines(plot, faded(theme.penalty, 0.6), 1)
            self.best_bar = Lines(plot, theme.penalty, 3.5)  # which sets the threshold
            self.training = Lines(plot, theme.loss, 2)
            self.test = Lines(plot, theme.truth, 2, dash="dashed")
            self.marks = [_Marks(plot, place) for place in range(MOST_MODELS)]
            self.criteria = CriterionLayers(plot)
            self.choices = Rules(plot, theme.muted, 1, dash="dotted")
            self.threshold = Lines(plot, theme.ink, 1, dash="dashed").named(
                tr("1 standard error from the best")
            )
            self.earlier_choices = Markers(plot, theme.penalty, 9, hollow=True)
            self.best = Markers(plot, theme.ink, 8)
            self.least_test = Markers(plot, theme.truth, 12, hollow=True)
            means = [marks.mean for marks in self.marks]
            curves = [*means, self.training, self.test, self.threshold, *self.criteria.lines.values()]
            self.labels = CurveNames(plot, avoid=[*curves, self.bars, self.earlier, self.criteria.choices])
            self.regimes = _Regimes(plot)
            self.thin = Lines(plot, theme.muted, 1)
            self.band = Lines(plot, theme.muted, 0, fill=faded(theme.muted, 0.18))
        self.bars.decorative = self.best_bar.decorative = True
        self.grips = AlphaGrips(plot, edit)
        self.labels.cursor = self.grips.cursor
        self._drawn: object = None
        self._floor: float | None = None  # of a log axis
        self._span: Range = (0.0, 1.0)

    def draw(self, picture: ValidationPicture, models: dict[int, Errors]) -> None:
        alone = len(picture.models) == 1
        criteria = picture.criteria if picture.current in models else ()
        if (wanted := (models, picture.names, criteria, picture.layers)) != self._drawn:
            self._drawn = wanted
            self._draw_errors(*wanted)
            named = self.criteria.draw(picture.errors, criteria, self._up)
            tests = self.test.polylines if criteria and picture.errors.curve.metric.id is None else []
            self.least_test.set([line[line[:, 1].argmin()] for line in tests])  # what the criteria aim at
            self._name_curves(picture.errors if alone else None, criteria)
            self.labels.set([*self.labels.labels, *named])
        points = {
            place: point_at(picture.fits[place].alpha, each.curve.alphas, self._line(each, each.curve.mean))
            for place, each in models.items()
        }
        fits = {place: (each.axis, picture.fits[place]) for place, each in models.items()}
        self.grips.set(fits, picture.current, self._span, points)
        self.grips.cursor.setVisible(picture.cursor)
        if alone:
            self.plot.axes["top"].pin(
                self.grips.cursor.value if picture.cursor else np.inf,
                f"{np.count_nonzero(picture.fits[0].weights):,}",
            )

    def _up(self, values: Floats) -> Floats:
        return values if self._floor is None else np.log10(np.maximum(values, self._floor))

    def _line(self, errors: Errors, values: Floats) -> Floats:
        return np.column_stack([errors.x, self._up(values)])

    def _draw_errors(
        self,
        models: dict[int, Errors],
        names: tuple[str, ...],
        criteria: tuple[Estimates, ...],
        layers: frozenset[str],
    ) -> None:
        every, alone = list(models.values()), len(names) == 1
        first = every[0]
        curves = [each.curve for each in every]
        others = [each.test for each in every if each.test is not None] + [first.training] * (
            "training" in layers
        )
        least = [each.least for each in criteria if not each.objection and first.curve.metric.id is None]
        plain, others = others, others + [np.array([each]) for each in least]
        by_folds = "validation" in layers or not plain or first.curve.metric.needs_classes
        log = by_folds and is_logarithmic(curves, others)
        self._floor = 1e-6 * min(float(each.mean.min()) for each in curves) if log else None
        for place, marks in enumerate(self.marks):
            self._draw_model(marks, models.get(place) if "validation" in layers else None, alone)
        for marks, name in zip(self.marks, names, strict=False):
            marks.test.named(f"{name}, {tr('test error')}")
            marks.best.named(f"{name}, α min")
        self._draw_details(first if alone else None, layers)
        if criteria and "choices" not in layers:  # they would hide a criterion that runs close by
            self.bars.set([])
        self.regimes.name_ends(first if alone and "regimes" in layers else None)

        in_sight = scores_in_sight(curves, others, log) if by_folds else scores_without_folds(plain, least)
        bounds = self._up(np.array(in_sight))
        across = np.concatenate([each.x for each in every])
        self._span = padded(across, 0)
        self.plot.frame(padded(across, 0.01 if alone else 0.025), padded(bounds, 0.09))
        self.plot.set_axis("bottom", shared_title([each.axis for each in every]), log=first.axis.is_alpha)
        self.plot.set_axis("left", first.title, log=log)
        counts = first.known.counts if alone else []
        self.plot.set_axis(
            "top", tr("non-zero coefficients"), ticks=counts, visible=len(counts) > self.plot.bare
        )

    def _draw_model(self, marks: _Marks, errors: Errors | None, alone: bool) -> None:
        mean, band, test, best = [], [], [], []
        if errors is not None:
            curve = errors.curve
            mean = [self._line(errors, curve.mean)]
            if not alone:
                low, high = (self._line(errors, curve.mean + sign * curve.se) for sign in (-1, 1))
                band, best = [np.vstack([low, high[::-1]])], [mean[0][curve.best]]
                test = [] if errors.test is None else [self._line(errors, errors.test)]
        marks.mean.set(mean)
        marks.band.set(band)
        marks.test.set(test)
        marks.best.set(best)

    def _draw_details(self, errors: Errors | None, layers: frozenset[str]) -> None:
        """What there is room for with one model."""
        for layer in (self.bars, self.training, self.test, self.earlier, self.threshold, self.labels):
            layer.set([])
        for markers in (self.earlier_choices, self.best):
            markers.set([])
        self.best_bar.set([])
        self.choices.set()
        if errors is None:
            return
        self.training.set([self._line(errors, errors.training)] * ("training" in layers))
        self.test.set([] if errors.test is None else [self._line(errors, errors.test)])
        if "validation" in layers:
            self._draw_folds(errors)
        if layers >= {"validation", "choices"}:
            self._draw_choices(errors)

    def _name_curves(self, errors: Errors | None, criteria: tuple[Estimates, ...]) -> None:
        """A criterion that chooses an α is named there instead."""
        theme, named = self.plot.theme, self.criteria.undecided(criteria)
        if errors is not None:
            validated = self.marks[0].mean if self.bars.is_empty() else self.bars
            curves, colours = (self.training, validated, self.test), (theme.loss, theme.penalty, theme.truth)
            named += zip(curves, _curve_names(errors), colours, strict=True)
        self.labels.name_curves(named)

    def _draw_folds(self, errors: Errors) -> None:
        curve = errors.curve
        low, high = (self._line(errors, curve.mean + sign * curve.se) for sign in (-1, 1))
        # One is at the best α, since the one-standard-error rule starts from it.
        self.bars.set([] if errors.earlier else np.stack([low, high], axis=1)[curve.best % 2 :: 2])
        earlier = [
            np.column_stack([errors.axis.x_at(each.alphas), self._up(each.mean)]) for each in errors.earlier
        ]
        self.earlier.set(earlier)
        own = [self._line(errors, curve.mean)[curve.best]] * bool(earlier)
        self.earlier_choices.set(
            [*(line[each.best] for line, each in zip(earlier, errors.earlier, strict=True)), *own]
        )

    def _draw_choices(self, errors: Errors) -> None:
        curve = errors.curve
        points = self._line(errors, curve.mean)[[curve.best, int(np.argmax(curve.alphas == curve.alpha_1se))]]
        self.best.set(points, names=["α min", "α 1se"])
        self.choices.set(x=points[:, 0].tolist())
        allowance = curve.se[curve.best] * (-1 if curve.metric.larger_is_better else 1)
        level = float(self._up(curve.mean[curve.best] + allowance))
        ends = self._up(curve.mean[curve.best] + np.array([-allowance, allowance]))
        self.best_bar.set([[(points[0, 0], end) for end in ends]])
        self.threshold.set([[(x, level) for x in padded(errors.x, 0)]])
        self.labels.set(
            Label.at(name, point, sides="sw se nw ne", bold=True, gap=9)
            for name, point in zip(("αₘᵢₙ", "α₁ₛₑ"), points, strict=True)
        )


def _curve_names(errors: Errors) -> tuple[str, str, str]:
    if errors.curve.metric.larger_is_better:
        return tr("training"), tr("cross-validation"), tr("test")
    return tr("training error"), tr("cross-validation error"), tr("test error")


def _reshuffled(scene: Scene, seed: int) -> Scene:
    seeds = [
        each
        for each in (*scene.options_of(ValidationOptions).earlier_seeds, scene.table.fold_seed)
        if each != seed
    ]
    return scene.with_subject(fold_seed=seed).with_options(
        ValidationOptions, earlier_seeds=tuple(seeds[-MOST_EARLIER_SHUFFLES:])
    )


class ValidationView(View[ValidationPicture]):
    id = "validation"
    request = staticmethod(validation_request)
    named_values = staticmethod(validation_values)
    has_scores = True

    @staticmethod
    def title() -> str:
        return tr("Validation")

    @staticmethod
    def as_rows(picture: ValidationPicture) -> Iterable[Iterable[object]]:
        def columns(errors: Errors) -> dict[str, Iterable[object]]:
            curve, axis = errors.curve, errors.axis
            found: dict[str, Iterable[object]]
            found = {"alpha": curve.alphas, "training": errors.training, "mean": curve.mean, "se": curve.se}
            found |= {} if errors.test is None else {"test": errors.test}
            for each in picture.criteria:  # blank for another model, and near interpolation
                known = dict(zip(each.alphas, each.values, strict=True)) if errors is picture.errors else {}
                found[each.id] = [known.get(alpha) for alpha in curve.alphas]
            return found | ({} if axis.is_alpha else {axis.heading: errors.x})

        tables = [zip(*columns(each).values(), strict=True) for each in picture.models]
        return rows_by_model(list(columns(picture.errors)), picture.names, tables)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.panels = [Panel(plot, self.read_off.emit) for plot in self.figure.add_panels(shared="")]

        controls = self.controls
        # By rule and not by the curve on show, which may still be the last model's.
        self.min_button = controls.button(
            tr("Go to α min"), lambda scene: scene.with_model(alpha=AlphaRule.MIN)
        )
        self.one_se_button = controls.button(
            tr("Go to α 1se"), lambda scene: scene.with_model(alpha=AlphaRule.ONE_SE)
        )
        controls.fold(tr("More"), lambda scene: scene.table.metric is not None)
        self.criteria_menu = add_criteria_menu(controls)
        layers = (
            tr("Training error"),
            tr("Cross-validation error"),
            tr("α min and α 1se"),
            tr("Test error, on held-out rows"),
            tr("Test error, on newly generated rows"),
            tr("Overfitting and underfitting"),
        )
        controls.menu(
            tr("Layers"), zip(VALIDATION_LAYERS, layers, strict=True), option(ValidationOptions, "layers")
        )
        self.shuffle_button = controls.button(
            tr("Reshuffle"), lambda scene: _reshuffled(scene, (scene.table.fold_seed + 1) % 10_000)
        )
        folds = Binding(
            lambda scene: scene.table.folds,
            lambda scene, count: scene.with_subject(folds=count).with_options(
                ValidationOptions, earlier_seeds=()
            ),
        )
        seed = Binding(lambda scene: scene.table.fold_seed, _reshuffled)
        for control in (
            self.shuffle_button,
            controls.count(tr("Folds"), 2, 1000, folds),
            controls.count(tr("Seed"), 0, 9999, seed),
        ):
            controls.offer_where(control, lambda scene: scene.table.selection.folds is None)
        self.against_box = controls.choice(tr("Against"), axis_choices(), against_option(ValidationOptions))
        self._metric: str | None = None  # the scene's, which may be ahead of the picture's
        metric = Binding(self._offered_metric, lambda scene, id: scene.with_subject(metric=id))
        # All are offered until a picture tells which suit the loss.
        known = [(each.id, each.title(Squared()) if each.id else tr("the loss’s own")) for each in METRICS]
        self.metric_box = controls.choice(tr("Metric"), known, metric)
        self.scores_box = controls.toggle(tr("Scores"), option(ValidationOptions, "scores"))

    def _offered_metric(self, scene: Scene) -> str | None:
        self._metric = scene.table.metric
        return self._metric if self._metric in self.metric_box.values else None

    def draw(self, picture: ValidationPicture) -> None:
        sets, loss = picture.by_measure(), picture.errors.loss
        self.metric_box.offer((metric.id, metric.title(loss)) for metric in metrics_for(loss))
        self.metric_box.show_value(metric_or_own(self._metric, loss).id)
        self.figure.sentence.set(picture.sentence)
        lines = self.panels[0].criteria.lines
        drawn = [
            each for each in picture.criteria if len(each.alphas) and picture.errors.curve.metric.id is None
        ]
        self.figure.line_up([panel.plot for panel in self.panels[: len(sets)]], aspect=0.8)
        for panel, models in zip(self.panels, sets, strict=False):
            panel.draw(picture, models)
        self.figure.key.set(self._key(picture) + [(lines[each.id], each.name) for each in drawn])

    def _key(self, picture: ValidationPicture) -> list[tuple[Layer, str]]:
        panel, errors = self.panels[0], picture.errors
        training, validated, tested = _curve_names(errors)
        if len(picture.models) > 1 or not panel.bars.is_empty():
            validated = tr("{name} ± 1 standard error").format(name=validated)
        key: list[tuple[Layer, str]]
        if len(picture.models) > 1:
            key = [(marks.mean, name) for marks, name in zip(panel.marks, picture.names, strict=False)]
            return [*key, (panel.band, validated), *[(panel.thin, tested)] * (errors.test is not None)]
        key = [(panel.training, training), (panel.marks[0].mean, validated), (panel.test, tested)]
        key += [
            (panel.least_test, tr("least test error")),
            (panel.threshold, panel.threshold.name),
            (panel.earlier_choices, tr("best α of each shuffle")),
        ]
        return [entry for entry in key if not entry[0].is_empty()]

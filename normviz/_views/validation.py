"""Training, cross-validated and test error against α."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve, prediction_error
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import AlphaRule, Scene
from normviz._model.view_options import MOST_EARLIER_SHUFFLES, ValidationOptions
from normviz._views.kit.alpha_cursor import AlphaCursor
from normviz._views.kit.axis import Ticks
from normviz._views.kit.controls import Binding
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.path.picture import count_ticks
from normviz._views.view import View


@dataclass(frozen=True, eq=False)
class Errors:
    """`training` and `test` are at the curve's αs."""

    curve: Curve
    earlier: tuple[Curve, ...]
    training: Floats
    test: Floats | None
    counts: Ticks
    logistic: bool
    sentence: str


@dataclass(frozen=True, eq=False)
class ValidationPicture:
    errors: Errors
    fit: Solution


def _request(queries: Queries) -> Request[ValidationPicture]:
    scene = queries.scene
    seeds = scene.options_of(ValidationOptions).earlier_seeds
    earlier = (Queries(scene.with_subject(fold_seed=seed)).validation for seed in seeds)
    errors = request(
        _errors, queries.data, queries.path, queries.validation, *earlier, priority=Priority.SETUP
    )
    return request(ValidationPicture, errors, queries.fit)


def _errors(data: Prepared, path: Path, curve: Curve, *earlier: Curve) -> Errors:
    logistic, count = path.problem.loss.binary, len(curve.alphas)
    training = path.problem.losses_at(path.weights[:count]) * (1 if logistic else 2)
    y = 1.0 * (data.y_test == data.y.max()) if logistic else data.y_test
    test = prediction_error(path, data.X_test, y)[:count] if len(y) else None
    sentence = tr(
        "The cross-validated error is least at α = {best}. The largest α "
        "within one standard error of that is {simple}."
    ).format(best=number(curve.alpha_min), simple=number(curve.alpha_1se))
    if earlier:
        choices = [each.alpha_min for each in (curve, *earlier)]
        more = tr("Over {count} shuffles the best α ran from {low} to {high}.")
        sentence += " " + more.format(count=len(choices), low=number(min(choices)), high=number(max(choices)))
    counts = count_ticks(np.log10(curve.alphas), path.weights[:count]) if count > 1 else []
    return Errors(curve, earlier, training, test, counts, logistic, sentence)


def _reshuffled(scene: Scene, seed: int) -> Scene:
    seeds = [
        each
        for each in (*scene.options_of(ValidationOptions).earlier_seeds, scene.subject.fold_seed)
        if each != seed
    ]
    return scene.with_subject(fold_seed=seed).with_options(
        ValidationOptions, earlier_seeds=tuple(seeds[-MOST_EARLIER_SHUFFLES:])
    )


class ValidationView(View[ValidationPicture]):
    id = "validation"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Validation")

    @staticmethod
    def as_rows(picture: ValidationPicture) -> Iterable[Iterable[object]]:
        errors, curve = picture.errors, picture.errors.curve
        columns = {"alpha": curve.alphas, "training": errors.training, "mean": curve.mean, "se": curve.se}
        columns |= {} if errors.test is None else {"test": errors.test}
        return [list(columns), *zip(*columns.values(), strict=True)]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        with plot.backdrop():
            self.earlier = Lines(plot, faded(theme.penalty, 0.3), 1)
            self.bars = Lines(plot, faded(theme.penalty, 0.6), 1)
            self.training = Lines(plot, theme.loss, 2)
            self.test = Lines(plot, theme.truth, 2, dash="dashed")
            self.mean = Lines(plot, theme.penalty, 2.5)
            self.choices = Rules(plot, theme.muted, 1, dash="dotted")
            self.earlier_choices = Markers(plot, faded(theme.penalty, 0.6), 7, hollow=True)
            self.best = Markers(plot, theme.ink, 8)
            self.labels = Labels(plot, avoid=[self.mean, self.training, self.test])
        self.cursor = AlphaCursor(plot, self.set_alpha)
        self._drawn: Errors | None = None

        controls = self.controls
        # By rule and not by the curve on show, which may still be the last model's.
        self.min_button = controls.button(
            tr("Go to α min"), lambda scene: scene.with_model(alpha=AlphaRule.MIN)
        )
        self.one_se_button = controls.button(
            tr("Go to α 1se"), lambda scene: scene.with_model(alpha=AlphaRule.ONE_SE)
        )
        self.shuffle_button = controls.button(
            tr("Reshuffle"), lambda scene: _reshuffled(scene, (scene.subject.fold_seed + 1) % 10_000)
        )
        folds = Binding(
            lambda scene: scene.subject.folds,
            lambda scene, count: scene.with_subject(folds=count).with_options(
                ValidationOptions, earlier_seeds=()
            ),
        )
        controls.count(tr("Folds"), 2, 1000, folds)
        controls.count(tr("Seed"), 0, 9999, Binding(lambda scene: scene.subject.fold_seed, _reshuffled))

    def draw(self, picture: ValidationPicture) -> None:
        if picture.errors is not self._drawn:
            self._drawn = picture.errors
            self._draw_errors(picture.errors)
        self.cursor.show_alpha(picture.fit.alpha, padded(np.log10(picture.errors.curve.alphas), 0))
        self.plot.axes["top"].pin(self.cursor.value, f"{np.count_nonzero(picture.fit.weights):,}")

    def _draw_errors(self, errors: Errors) -> None:
        curve, x = errors.curve, np.log10(errors.curve.alphas)
        least = max(float(curve.mean.min()), 1e-300)
        log = bool(curve.mean.max() > 20 * least)

        def up(values: Floats) -> Floats:
            return np.log10(np.maximum(values, 1e-6 * least)) if log else values

        def lowest(each: Curve) -> tuple[float, float]:
            return float(np.log10(each.alpha_min)), float(up(each.mean).min())

        low, high = up(curve.mean - curve.se), up(curve.mean + curve.se)
        self.mean.set_xy(x, up(curve.mean))
        self.bars.set(np.stack([np.column_stack([x, low]), np.column_stack([x, high])], axis=1)[::2])
        self.training.set_xy(x, up(errors.training))
        self.test.set([] if errors.test is None else [np.column_stack([x, up(errors.test)])])
        self.earlier.set(np.column_stack([np.log10(each.alphas), up(each.mean)]) for each in errors.earlier)
        self.earlier_choices.set([lowest(each) for each in errors.earlier])
        simple = int(np.argmax(curve.alphas == curve.alpha_1se))
        points = [lowest(curve), (x[simple], up(curve.mean)[simple])]
        self.best.set(points)
        self.choices.set(x=[point[0] for point in points])
        self.labels.set(
            Label(name, *point, sides="sw se nw ne s n", bold=True, gap=9)
            for name, point in zip(("α min", "α 1se"), points, strict=True)
        )
        shown = np.concatenate(
            [high, up(errors.training), up(curve.mean if errors.test is None else errors.test)]
        )
        # On a log axis a wild end would flatten all the rest.
        bounds = np.clip(shown, np.log10(least) - 2.5, np.log10(least) + 3) if log else shown
        self.plot.frame(padded(x, 0.01), padded(bounds, 0.09))
        self.plot.set_axis("bottom", "α", log=True)
        self.plot.set_axis(
            "left", tr("mean log-loss") if errors.logistic else tr("mean squared error"), log=log
        )
        self.plot.set_axis("top", tr("non-zero coefficients"), ticks=errors.counts)
        key: list[tuple[Layer, str]] = [
            (self.training, tr("training")),
            (self.mean, tr("cross-validated, ± 1 standard error")),
        ]
        key += [] if errors.test is None else [(self.test, tr("held out"))]
        self.figure.key.set(
            key + ([(self.earlier_choices, tr("earlier shuffles"))] if errors.earlier else [])
        )
        self.figure.sentence.set(errors.sentence)

"""The numbers that the validation view draws."""

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.criteria import CRITERIA, Estimates
from normviz._engine.losses import Loss
from normviz._engine.metrics import Metric
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve, prediction_error
from normviz._model.model_names import model_names
from normviz._model.new_rows import generated_rows
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, gathered, request
from normviz._model.scoring import held_out
from normviz._model.view_options import ValidationOptions
from normviz._views.kit.axis import Ticks
from normviz._views.path_axis import PathAxis, axis_request, count_ticks


@dataclass(frozen=True, eq=False)
class _Known:
    """What needs no folds, at the path's αs."""

    loss: Loss
    axis: PathAxis
    x: Floats
    training: Floats
    test: Floats | None
    test_rows: int
    counts: Ticks


@dataclass(frozen=True)
class Errors:
    """One model's. The arrays end where the curve does."""

    known: _Known
    curve: Curve
    earlier: tuple[Curve, ...]

    @property
    def loss(self) -> Loss:
        return self.known.loss

    @property
    def title(self) -> str:
        return self.curve.metric.title(self.loss)

    @property
    def measure(self) -> Hashable:
        return self.curve.metric.measure(self.loss)

    @property
    def axis(self) -> PathAxis:
        return self.known.axis

    @property
    def x(self) -> Floats:
        return self.known.x[: len(self.curve.alphas)]

    @property
    def training(self) -> Floats:
        return self.known.training[: len(self.curve.alphas)]

    @property
    def test(self) -> Floats | None:
        return None if self.known.test is None else self.known.test[: len(self.curve.alphas)]


@dataclass(frozen=True, eq=False)
class ValidationPicture:
    models: tuple[Errors, ...]
    fits: tuple[Solution, ...]
    names: tuple[str, ...]
    current: int
    criteria: tuple[Estimates, ...]  # of the current model
    layers: frozenset[str]
    cursor: bool
    sentence: str

    @property
    def errors(self) -> Errors:
        return self.models[self.current]

    def by_measure(self) -> list[dict[int, Errors]]:
        """The models by their places, in sets whose errors compare."""
        sets: dict[Hashable, dict[int, Errors]] = {}
        for place, errors in enumerate(self.models):
            sets.setdefault(errors.measure, {})[place] = errors
        return list(sets.values())


def validation_request(queries: Queries) -> Request[ValidationPicture]:
    scene, options = queries.scene, queries.scene.options_of(ValidationOptions)
    known = (
        request(
            _known,
            queries.table,
            queries.data,
            frozenset({"test", "new"}.intersection(options.layers)),
            each.path,
            each.metric,
            axis_request(each, options.against),
            priority=Priority.SETUP,
        )
        for each in queries.of_every_model
    )
    fits = (each.fit for each in queries.of_every_model)
    # The curves are needs of the picture itself, so that it is drawn as the folds come in.
    curves = [each.validation for each in queries.of_every_model]
    if len(scene.models) == 1:  # beside another model's, those of earlier shuffles would be too many
        curves += [Queries(scene.with_subject(fold_seed=seed)).validation for seed in options.earlier_seeds]
    criteria = (queries.criterion(id) for id in CRITERIA if id in options.criteria)
    parts = gathered(*known), gathered(*fits), gathered(*criteria)
    # Several models are told apart by their validation curves alone.
    layers = frozenset(options.layers if len(scene.models) == 1 else ("validation", "choices"))
    return request(
        _picture, model_names(scene.models), scene.current, layers, options.cursor, *parts, *curves
    )


def _known(
    table: Table, data: Prepared, tests: frozenset[str], path: Path, metric: Metric, axis: PathAxis
) -> _Known:
    problem = path.problem
    if problem.loss.quadratic and metric.id is None:  # whose loss is known without a pass over the rows
        training = 2 * problem.losses_at(path.weights)
    else:
        training = prediction_error(path, data.X, problem.y, problem.shares, problem.offset, metric)
    rows = held_out(data, problem.loss) if tests else None
    if rows is None and "new" in tests:
        rows = generated_rows(table, data)
    test = None if rows is None else prediction_error(path, *rows, metric)
    if test is not None and np.isnan(test).any():  # the AUC of one class
        test = None
    x = axis.x_at(path.alphas)
    counted = len(x) > 1 and axis.against != "freedom" and path.penalty.sparse
    counts = count_ticks(x, path.weights) if counted else []
    return _Known(problem.loss, axis, x, training, test, 0 if rows is None else len(rows.y), counts)


def _picture(
    names: tuple[str, ...],
    current: int,
    layers: frozenset[str],
    cursor: bool,
    known: tuple[_Known, ...],
    fits: tuple[Solution, ...],
    criteria: tuple[Estimates, ...],
    *curves: Curve,
) -> ValidationPicture:
    models = tuple(
        Errors(each, curve, curves[len(known) :]) for each, curve in zip(known, curves, strict=False)
    )
    sentence = (
        _sentence(models[0], layers, bool(criteria)) if len(models) == 1 else _comparison(names, models)
    )
    if so_far := next((each.curve.so_far for each in models if each.curve.so_far), None):
        sentence = tr("So far, {done} of {total} folds are scored.").format(done=so_far[0], total=so_far[1])
    verdicts = _verdicts(criteria, names[current] if len(names) > 1 else "")
    return ValidationPicture(
        models, fits, names, current, criteria, layers, cursor, " ".join([sentence, *verdicts]).strip()
    )


def _verdicts(criteria: tuple[Estimates, ...], model: str) -> list[str]:
    choices = [
        tr("{name} picks α = {alpha} ({size} degrees of freedom).").format(
            name=each.name, alpha=number(each.alpha), size=number(each.degrees_of_freedom)
        )
        for each in criteria
        if not each.objection
    ]
    verdicts = choices + [each.objection for each in criteria if each.objection]
    return [tr("For {model}:").format(model=model)] * bool(model and verdicts) + list(dict.fromkeys(verdicts))


def validation_values(picture: ValidationPicture) -> dict[str, float]:
    errors, curve = picture.errors, picture.errors.curve
    choices = [each.alpha_min for each in (curve, *errors.earlier)]
    values = {
        "alpha_min": curve.alpha_min,
        "alpha_1se": curve.alpha_1se,
        "best_error": curve.mean[curve.best],
        "standard_error": curve.se[curve.best],
        "lowest_alpha_min": min(choices),
        "highest_alpha_min": max(choices),
    }
    if errors.test is not None:
        best = errors.test.argmax() if curve.metric.larger_is_better else errors.test.argmin()
        values |= {"alpha_test": curve.alphas[best], "best_test_error": errors.test[best]}
    for each in picture.criteria:
        if not each.objection:
            values |= {f"alpha_{each.id}": each.alpha, f"df_{each.id}": each.degrees_of_freedom}
    return values


def _sentence(errors: Errors, layers: frozenset[str], brief: bool) -> str:
    curve = errors.curve
    sentences = []
    if layers >= {"validation", "choices"}:
        sentences.append(_choices(errors))
    elif errors.test is not None and not brief:
        text = tr("The test error is measured on {count:,} data points that no fit has seen.")
        sentences.append(text.format(count=errors.known.test_rows))
    if errors.earlier and "validation" in layers:
        choices = [each.alpha_min for each in (curve, *errors.earlier)]
        text = tr("Over {count} shuffles the best α ran from {low} to {high}.")
        sentences.append(
            text.format(count=len(choices), low=number(min(choices), 2), high=number(max(choices), 2))
        )
    return " ".join(sentences)


def _choices(errors: Errors) -> str:
    curve = errors.curve
    if curve.metric.larger_is_better:
        sentence = tr(
            "The cross-validated {metric} is greatest at α = {best}. The largest α "
            "whose score is within one standard error of the greatest is {simple}."
        )
    else:
        sentence = tr(
            "The cross-validation error is least at α = {best}. The largest α "
            "whose error is within one standard error of the least is {simple}."
        )
    return sentence.format(metric=errors.title, best=number(curve.alpha_min), simple=number(curve.alpha_1se))


def _comparison(names: tuple[str, ...], models: tuple[Errors, ...]) -> str:
    least = tr("{model}: least error {error} ± {se}, at α = {alpha}.")
    greatest = tr("{model}: greatest {metric} {error} ± {se}, at α = {alpha}.")
    sentences = [
        (greatest if each.curve.metric.larger_is_better else least).format(
            model=name,
            metric=each.title,
            error=number(each.curve.mean[each.curve.best], 4),
            se=number(each.curve.se[each.curve.best], 2),
            alpha=number(each.curve.alpha_min),
        )
        for name, each in zip(names, models, strict=True)
    ]
    if len({each.measure for each in models}) > 1:
        sentences.append(tr("Errors under different losses do not compare."))
    return " ".join(sentences)

"""The numbers that the validation view draws."""

from dataclasses import dataclass

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.losses import Loss
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._engine.validation import Curve, prediction_error
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, gathered, request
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
    sentence: str

    @property
    def errors(self) -> Errors:
        return self.models[self.current]

    def by_loss(self) -> list[dict[int, Errors]]:
        """The models by their places, in sets whose errors compare."""
        sets: dict[Loss, dict[int, Errors]] = {}
        for place, errors in enumerate(self.models):
            sets.setdefault(errors.loss, {})[place] = errors
        return list(sets.values())


def validation_request(queries: Queries) -> Request[ValidationPicture]:
    scene, options = queries.scene, queries.scene.options_of(ValidationOptions)
    known = (
        request(_known, queries.data, each.path, axis_request(each, options.against), priority=Priority.SETUP)
        for each in queries.of_every_model
    )
    fits = (each.fit for each in queries.of_every_model)
    # The curves are needs of the picture itself, so that it is drawn as the folds come in.
    curves = [each.validation for each in queries.of_every_model]
    if len(scene.models) == 1:  # beside another model's, those of earlier shuffles would be too many
        curves += [Queries(scene.with_subject(fold_seed=seed)).validation for seed in options.earlier_seeds]
    return request(
        _picture, model_names(scene.models), scene.current, gathered(*known), gathered(*fits), *curves
    )


def _known(data: Prepared, path: Path, axis: PathAxis) -> _Known:
    problem = path.problem
    if problem.loss.quadratic:  # whose loss is known without a pass over the rows
        training = 2 * problem.losses_at(path.weights)
    else:
        training = prediction_error(path, data.X, problem.y, problem.shares, problem.offset)
    test = None
    if len(data.y_test) and (data.sample_weight_test is None or data.sample_weight_test.any()):
        y = 1.0 * (data.y_test == data.y.max()) if problem.loss.binary else data.y_test
        test = prediction_error(path, data.X_test, y, data.sample_weight_test, data.offset_test)
    x = axis.x_at(path.alphas)
    counts = count_ticks(x, path.weights) if len(x) > 1 and axis.against != "freedom" else []
    return _Known(problem.loss, axis, x, training, test, counts)


def _picture(
    names: tuple[str, ...],
    current: int,
    known: tuple[_Known, ...],
    fits: tuple[Solution, ...],
    *curves: Curve,
) -> ValidationPicture:
    models = tuple(
        Errors(each, curve, curves[len(known) :]) for each, curve in zip(known, curves, strict=False)
    )
    sentence = _sentence(models[0]) if len(models) == 1 else _comparison(names, models)
    return ValidationPicture(models, fits, names, current, sentence)


def _sentence(errors: Errors) -> str:
    curve = errors.curve
    sentence = tr(
        "The cross-validated error is least at α = {best}. The largest α "
        "within one standard error of that is {simple}."
    ).format(best=number(curve.alpha_min), simple=number(curve.alpha_1se))
    if errors.earlier:
        choices = [each.alpha_min for each in (curve, *errors.earlier)]
        more = tr("Over {count} shuffles the best α ran from {low} to {high}.")
        sentence += " " + more.format(count=len(choices), low=number(min(choices)), high=number(max(choices)))
    return sentence


def _comparison(names: tuple[str, ...], models: tuple[Errors, ...]) -> str:
    sentences = [
        tr("{model}: least error {error} ± {se}, at α = {alpha}.").format(
            model=name,
            error=number(curve.mean.min(), 4),
            se=number(curve.se[curve.mean.argmin()], 2),
            alpha=number(curve.alpha_min),
        )
        for name, curve in zip(names, (each.curve for each in models), strict=True)
    ]
    if len({each.loss for each in models}) > 1:
        sentences.append(tr("Errors under different losses do not compare."))
    return " ".join(sentences)

"""The numbers that the fit view draws."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.losses import Loss, Squared
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._model.model_names import model_names, with_alphas
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import FitOptions
from normviz._views.data_plane import MOST_POINTS, DataPlane, Traced, row_areas, row_names
from normviz._views.kit.plot import Range, padded

_NOTHING = np.empty((0, 2))


@dataclass(frozen=True, eq=False)
class Ground:
    """All of one model's that stays put while α moves. Without a plane every `stride`-th row is drawn."""

    table: Table
    data: Prepared
    problem: Problem
    plane: DataPlane | None
    probes: Floats  # the plane's, as rows of Z
    test: Floats  # likewise, the held-out rows
    stride: int
    point_names: list[str]
    areas: Floats | None
    truth: list[Floats]
    unpenalised: list[Floats]


@dataclass(frozen=True, eq=False)
class ModelFit:
    ground: Ground
    fit: Solution
    traced: Traced
    # Without a plane: actual and predicted, for training rows and for held-out ones.
    points: Floats
    test_points: Floats
    # The log-loss and the share classed rightly, or else the two root mean square errors.
    training_error: float
    test_score: float | None
    beyond: int  # how many rows lie where the loss is straight
    gap: float | None  # from the true curve


@dataclass(frozen=True, eq=False)
class FitPicture:
    models: tuple[ModelFit, ...]
    names: tuple[str, ...]
    current: int
    squared: ModelFit | None  # what a robust loss is compared with
    options: FitOptions
    can_add: bool
    sentence: str

    @property
    def ground(self) -> Ground:
        return self.models[self.current].ground

    @property
    def model(self) -> Traced:
        return self.models[self.current].traced

    @property
    def has_residuals(self) -> bool:
        """Whether they can be drawn, as gaps from one curve."""
        plane = self.ground.plane
        return len(self.models) == 1 and plane is not None and plane.is_curve and not self.of_chances

    @property
    def of_chances(self) -> bool:
        return all(each.ground.problem.loss.binary for each in self.models)

    @property
    def span(self) -> Range:
        """Of predicted against actual."""
        y = self.ground.data.y
        return (-0.3, 1.3) if self.of_chances else padded([y.min(), y.max()], 0.1)


def greatest_residual(loss: Loss) -> float | None:
    """The distance from the fit past which the loss is linear, where the loss has one."""
    slope = float(loss.residuals(np.array([1e300]), np.zeros(1))[0]) if loss.identity_link else 1e300
    return slope if slope < 1e299 else None


def fit_request(queries: Queries) -> Request[FitPicture]:
    scene, options = queries.scene, queries.scene.options_of(FitOptions)
    plane = request(_plane, queries.data, queries.of_every_model[0].problem, priority=Priority.SETUP)
    squared = request(_under_squared_loss, plane, queries.problem, scene, queries.draft)
    models = (_model_request(each, plane) for each in queries.of_every_model)
    can_add = scene.table.selection.keep is None
    return request(_picture, model_names(scene.models), scene.current, options, can_add, squared, *models)


def _model_request(queries: Queries, plane: Request[DataPlane | None] | DataPlane) -> Request[ModelFit]:
    parts = (
        queries.table,
        queries.data,
        queries.problem,
        plane,
        queries.unpenalised,
        len(queries.scene.models),
    )
    return request(_at_fit, request(_ground, *parts, priority=Priority.SETUP), queries.fit)


def _plane(data: Prepared, problem: Problem) -> DataPlane | None:
    return DataPlane.of(data, problem.loss) if DataPlane.suits(data) else None


def _under_squared_loss(
    plane: DataPlane | None, problem: Problem, scene: Scene, draft: bool
) -> Request[ModelFit] | ModelFit | None:
    """With the same penalty and α, since a robust loss is the squared one near the fit."""
    wanted = scene.options_of(FitOptions).beside_squared and len(scene.models) == 1
    if plane is None or not wanted or greatest_residual(problem.loss) is None:
        return None
    return _model_request(Queries(scene.with_model(loss=Squared()), draft), plane)


def _ground(
    table: Table, data: Prepared, problem: Problem, plane: DataPlane | None, best: Unpenalised, models: int
) -> Ground:
    test = (data.X_test - problem.means) / problem.scales
    if plane is None:
        stride = -(-problem.rows * models // MOST_POINTS)
        marks = stride, row_names(data, stride), row_areas(data, stride)
        return Ground(table, data, problem, None, test[:0], test, *marks, [], [])
    probes, fit = (data.expand(plane.probes) - problem.means) / problem.scales, best.solution
    unpenalised = [] if fit is None else plane.traced(problem, probes @ fit.weights + fit.intercept).lines
    return Ground(
        table, data, problem, plane, probes, test, plane.stride, [], None, plane.truth(), unpenalised
    )


def _at_fit(ground: Ground, fit: Solution) -> ModelFit:
    problem, data, plane, loss = ground.problem, ground.data, ground.plane, ground.problem.loss

    def predicted(Z: Floats, offset: Floats | None, stride: int = 1) -> Floats:
        eta = Z[::stride] @ fit.weights + fit.intercept
        return loss.mean(eta if offset is None else eta + offset[::stride])

    beyond, error = 0, fit.loss if loss.binary else float(np.sqrt(2 * abs(fit.loss)))
    if not (loss.binary or loss.quadratic):  # theirs needs no pass over the rows
        residuals = problem.y - predicted(problem.Z, problem.offset)
        error = float(np.sqrt(problem.shares @ residuals**2))
        beyond = int((np.abs(residuals[problem.counted]) > (greatest_residual(loss) or np.inf)).sum())

    error *= loss.binary or error > 1e-7 * np.ptp(problem.y)  # less is only the root of a rounding error
    test, score = predicted(ground.test, data.offset_test), None
    actual = 1.0 * (data.y_test == data.y.max()) if loss.binary else data.y_test
    counts = np.ones(len(test)) if data.sample_weight_test is None else data.sample_weight_test
    if counts.any():
        scores = (test > 0.5) == actual if loss.binary else (test - actual) ** 2
        score = float(np.average(scores, weights=counts)) ** (1 if loss.binary else 0.5)

    if plane is not None:
        traced, gap = plane.traced(problem, ground.probes @ fit.weights + fit.intercept), None
        if plane.is_curve and ground.truth:
            gap = float(
                np.sqrt(np.mean((traced.lines[0] - ground.truth[0])[16:-16, 1] ** 2))
            )  # within the data
        return ModelFit(ground, fit, traced, _NOTHING, _NOTHING, error, score, beyond, gap)

    def scatter(actual: Floats, predicted: Floats) -> Floats:
        # Spread sideways, or each class would be one line of points.
        spread = 0.3 * (np.arange(len(actual)) * 0.618034 % 1 - 0.5) if loss.binary else 0
        return np.column_stack([actual + spread, predicted])

    points = scatter(problem.y[:: ground.stride], predicted(problem.Z, problem.offset, ground.stride))
    test_points = scatter(actual, test)[:: -(-len(test) // MOST_POINTS) or 1]
    return ModelFit(ground, fit, Traced([], []), points, test_points, error, score, beyond, None)


def _picture(
    names: tuple[str, ...],
    current: int,
    options: FitOptions,
    can_add: bool,
    squared: ModelFit | None,
    *models: ModelFit,
) -> FitPicture:
    ground = models[0].ground
    if len(models) == 1:
        sentences = _sentences(models[0], squared)
    else:
        text, told = tr("{model}: {remark}."), with_alphas(names, [each.fit.alpha for each in models])
        sentences = [
            text.format(model=name, remark=_remark(each)) for name, each in zip(told, models, strict=True)
        ]
    if ground.plane is not None and ground.data.offset is not None and ground.data.classes:
        sentences.append(tr("The model is drawn at the offset 0."))
    if ground.stride > 1:
        sentences.append(tr("One row in {stride:,} is drawn.").format(stride=ground.stride))
    if options.losses and (delta := greatest_residual(models[current].ground.problem.loss)):
        text = tr("The Huber loss is quadratic up to δ = {delta}, and linear beyond.")
        sentences = [text.format(delta=number(delta))]
    return FitPicture(models, names, current, squared, options, can_add, " ".join(sentences))


def fit_values(picture: FitPicture) -> dict[str, float]:
    model, squared = picture.models[picture.current], picture.squared
    squared_gap = None if squared is None else squared.gap
    values = {"true_rmse": model.gap, "squared_true_rmse": squared_gap, "beyond": model.beyond}
    return {name: value for name, value in values.items() if value is not None}


def _sentences(model: ModelFit, squared: ModelFit | None) -> list[str]:
    problem = model.ground.problem
    error = number(model.training_error)
    if problem.loss.binary:
        sentences = [tr("The training log-loss is {loss}.").format(loss=error)]
        if model.test_score is not None:
            text = tr("The test accuracy is {share:.0%}.")
            sentences.append(text.format(share=model.test_score))
    else:
        # Beside the squared loss's fit, outliers would make this one look the worse.
        sentences = [tr("The training RMSE is {error}.").format(error=error)] * (squared is None)
        if model.test_score is not None:
            sentences.append(tr("The test RMSE is {error}.").format(error=number(model.test_score)))
    if (delta := greatest_residual(problem.loss)) is not None:
        text = tr("{count:,} of {total:,} residuals are beyond δ = {delta}.")
        sentences.insert(
            0, text.format(delta=number(delta), count=model.beyond, total=len(problem.response.y))
        )
    if model.gap is not None and squared is not None and squared.gap is not None:
        text = tr("RMSE against the true function: Huber fit {gap}, least-squares fit {other}.")
        sentences.append(text.format(gap=number(model.gap), other=number(squared.gap)))
    elif model.gap is not None:
        sentences.append(tr("The RMSE against the true function is {gap}.").format(gap=number(model.gap)))
    return sentences


def _remark(model: ModelFit) -> str:
    binary = model.ground.problem.loss.binary
    text = tr("training log-loss {error}") if binary else tr("training RMSE {error}")
    remarks = [text.format(error=number(model.training_error))]
    if model.test_score is not None and binary:
        remarks.append(tr("test accuracy {share:.0%}").format(share=model.test_score))
    elif model.test_score is not None:
        remarks.append(tr("test RMSE {error}").format(error=number(model.test_score)))
    if model.gap is not None:
        remarks.append(tr("{gap} against the true function").format(gap=number(model.gap)))
    return ", ".join(remarks)

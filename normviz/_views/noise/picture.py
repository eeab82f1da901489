"""The numbers that the noise view draws."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.learning.noise import NoisyTraining, dropout_rates, tail_averages
from normviz._engine.path import Path
from normviz._engine.penalties import Ridge
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._model.features import LEADERS, Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import NOISE_STEPS, NoiseOptions
from normviz._views.kit.formula import typeset
from normviz._views.view import Inapplicable

MOST_COLUMNS = 200
STOPS = np.unique(np.r_[0, np.geomspace(1, NOISE_STEPS, 130).round()]).astype(int)
_DRAFT_STEPS = 200
_SETTLED = 0.1  # of the ridge solution's norm


@dataclass(frozen=True, eq=False)
class Setting:
    """All that stays put while α moves."""

    path: Path  # ridge's, under squared loss
    has_own_loss: bool
    features: Features
    columns: list[int]  # those that are drawn
    pair: list[int]  # empty with one column
    # The frames hold every ridge fit down to this α. Below it, collinear columns' weights can be enormous.
    framed_alpha: float


@dataclass(frozen=True, eq=False)
class NoisyRun:
    setting: Setting
    dropout: bool
    ridge: Solution
    levels: Floats  # the least and the greatest of the columns' q, or of their s
    points: Floats  # steps × columns
    averages: Floats
    # Steps × 2: how far the point and the average are from ridge's, as shares of its norm.
    distances: Floats

    def framed(self, columns: list[int]) -> Floats:
        """The weights that a plot of these columns must hold."""
        trace = self.setting.path.trace()
        fits = trace.weights[trace.alphas >= min(self.setting.framed_alpha, self.ridge.alpha)]
        return np.vstack([fits[:, columns], self.ridge.weights[columns], np.zeros(len(columns))])


@dataclass(frozen=True, eq=False)
class NoisePicture:
    run: NoisyRun
    step: int
    panels: tuple[str, ...]
    formula: str
    heading: str  # for a figure with no sentence
    sentence: str


def noise_request(queries: Queries) -> Request[NoisePicture]:
    scene, options = queries.scene, queries.scene.options_of(NoiseOptions)
    dropout, is_ridge = options.method == "dropout", scene.penalty == Ridge()
    data = request(_within_limit, queries.data, queries.features, priority=Priority.SETUP)
    # By way of `data`, so that no ridge path is solved for a table that is refused.
    path = request(_ridge_path, data, queries.problem, priority=Priority.SETUP)
    setting = request(_setting, data, path, queries.features, scene.table.pair, priority=Priority.SETUP)
    training = request(_training, setting, dropout, options.seed, priority=Priority.SETUP)
    alpha = scene.alpha if is_ridge else request(_alpha_of_same_loss, path, queries.fit)
    if queries.draft:
        run = request(_run, setting, training, alpha, _DRAFT_STEPS)
    else:
        run = request(_run, setting, training, alpha, NOISE_STEPS, priority=Priority.BACKGROUND)
    formula = request(_formula, dropout, priority=Priority.SETUP)
    return request(_picture, run, options, formula, is_ridge)


def _keeping(names: tuple[str, ...], scene: Scene) -> Scene:
    return scene.with_selection(keep=names)


def _within_limit(data: Prepared, features: Features) -> Prepared:
    if len(data.names) > MOST_COLUMNS:
        reason = tr("This view trains on up to {most} columns, and the model has {count:,}.")
        leading = tuple(data.names[column] for column in sorted(features.ranking[:LEADERS]))
        raise Inapplicable(
            reason.format(most=MOST_COLUMNS, count=len(data.names)),
            tr("Keep the leading {count}").format(count=LEADERS),
            partial(_keeping, leading),
        )
    return data


def _ridge_path(_: Prepared, problem: Problem) -> Path:
    return Path(problem, Ridge())


def _alpha_of_same_loss(path: Path, fit: Solution) -> float:
    return path.alpha_for_loss(fit.loss) if fit.alpha else 0.0


def _setting(data: Prepared, path: Path, features: Features, chosen: tuple[str, str] | None) -> Setting:
    own = path.problem
    path.trace()  # which `_alpha_of_same_loss` then finds ready
    if not own.loss.quadratic:
        problem = Problem(
            data.X,
            own.y,
            standardize=own.standardize,
            penalty_factor=own.penalty_factor,
            sample_weight=own.sample_weight,
            offset=own.offset if own.loss.identity_link else None,
        )
        path = Path(problem, Ridge())
    pair = list(features.pair(chosen)) if own.columns > 1 else []
    columns = list(dict.fromkeys([*pair, *features.leaders]))[:LEADERS]
    path.trace()
    framed_alpha = 0.03 * float(np.min(own.deviations**2, initial=1.0))
    return Setting(path, own.loss.quadratic, features, columns, pair, framed_alpha)


def _training(setting: Setting, dropout: bool, seed: int) -> NoisyTraining:
    return NoisyTraining.seeded(setting.path.problem, dropout, NOISE_STEPS, seed)


def _run(setting: Setting, training: NoisyTraining, alpha: float, steps: int) -> NoisyRun:
    problem, ridge = training.problem, setting.path.at(alpha)
    variances = problem.widened(
        problem.narrowed(setting.path.penalty.alphas(alpha) * np.ones(problem.columns))
    )
    levels = problem.narrowed(dropout_rates(problem, variances) if training.dropout else np.sqrt(variances))
    points = training.run(variances, steps)
    averages = tail_averages(points)
    gaps = np.column_stack([np.linalg.norm(each - ridge.weights, axis=1) for each in (points, averages)])
    ends = np.array([levels.min(), levels.max()]) if len(levels) else np.zeros(2)
    distances = gaps / (np.linalg.norm(ridge.weights) or 1.0)
    return NoisyRun(setting, training.dropout, ridge, ends, points, averages, distances)


def _formula(dropout: bool) -> str:
    size = r"q\,/\,(1 - q)" if dropout else r"s^2"
    return typeset(r"\mathrm{E}\,\tilde{L}(w) = L(w) + \alpha\,\|w\|_2^2\,/\,2, \quad \alpha = " + size)


def _picture(run: NoisyRun, options: NoiseOptions, formula: str, is_ridge: bool) -> NoisePicture:
    step, (low, high) = min(options.step, len(run.points) - 1), map(number, run.levels)
    problem = run.setting.path.problem
    is_plain = problem.penalty_factor is None and (problem.standardize or not run.dropout)
    text = (
        tr("Dropout at the rate q = {level} is ridge with α = {alpha}, on average.")
        if run.dropout
        else tr("Input noise with s = {level} is ridge with α = {alpha}, on average.")
    )
    level = low if low == high else tr("{low} to {high}, by column,").format(low=low, high=high)
    sentences = [
        text.format(level=level, alpha=number(run.ridge.alpha)),
        tr("At step {step:,} the averaged weights are {distance}% from ridge’s.").format(
            step=step, distance=number(100 * run.distances[step, 1], 2 + (run.distances[step, 1] > 0.99))
        ),
    ]
    if step == NOISE_STEPS and run.distances[step, 1] > _SETTLED:
        sentences.append(tr("At this α they need more steps to settle."))
    if not run.setting.has_own_loss:
        sentences.append(tr("This holds for squared loss, so that is used here."))
    elif not is_ridge:
        sentences.append(tr("That ridge has your model’s training loss."))
    noise = tr("Dropout, q = {rate}") if run.dropout else tr("Input noise, s = {size}")
    span = low if low == high else f"{low}–{high}"
    heading = f"{noise.format(rate=span, size=span)} (α = {number(run.ridge.alpha)})"
    return NoisePicture(run, step, options.panels, formula if is_plain else "", heading, " ".join(sentences))

"""The numbers that the resample view draws."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.learning.resampling import Errors
from normviz._engine.solution import Solution
from normviz._model.features import Features
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, gathered, request
from normviz._model.view_options import ResampleOptions
from normviz._views.kit.plot import Range, padded
from normviz._views.path_axis import PathAxis, axis_request
from normviz._views.resample.study import Study, exact_fits, has_true_set, run_studies, set_up
from normviz._views.scale import Scale

_MOST_CURVES = 40
_AtAlpha = tuple[PathAxis, Solution, Floats | None]


@dataclass(frozen=True, eq=False)
class Spread:
    """One model's refits at its α. `x` goes with the study's αs."""

    study: Study
    axis: PathAxis
    x: Floats
    fit: Solution
    refits: Floats  # samples × (weights, intercept)
    curves: list[Floats]
    average: list[Floats]  # of all the samples' curves, though only some are drawn
    cloud: Floats
    selected: Floats  # how often each feature is non-zero
    true_set: float | None  # how often just those that matter are
    failed: int  # how many samples have no fit


@dataclass(frozen=True, eq=False)
class ResamplePicture:
    models: tuple[Spread, ...]
    names: tuple[str, ...]
    current: int
    features: Features
    options: ResampleOptions
    pair: tuple[int, int]
    cloud_ranges: tuple[Range, Range]
    true_point: Floats
    sentence: str

    @property
    def study(self) -> Study:
        return self.models[self.current].study

    @property
    def cloud(self) -> Floats:
        return self.models[self.current].cloud

    @property
    def selected(self) -> Floats:
        return self.models[self.current].selected

    @property
    def selecting(self) -> dict[int, Spread]:
        """The models that give zeros, by their places."""
        return {at: each for at, each in enumerate(self.models) if each.study.setting.path.penalty.sparse}


def resample_request(queries: Queries) -> Request[ResamplePicture]:
    scene, options = queries.scene, queries.scene.options_of(ResampleOptions)
    draws, settings, models = (options.samples, options.seed), [], []
    for each in queries.of_every_model:
        settings.append(request(set_up, queries.table, queries.data, each.path, priority=Priority.SETUP))
        exact = None
        if not queries.draft:
            exact = request(exact_fits, settings[-1], *draws, each.scene.alpha, priority=Priority.BACKGROUND)
        models.append(gathered(axis_request(each, options.against), each.fit, exact))
    studies = request(run_studies, *draws, options.new_rows, *settings, priority=Priority.BACKGROUND)
    about = model_names(scene.models), scene.current, options, scene.table.pair
    return request(_picture, studies, queries.features, *about, *models)


def _picture(
    studies: tuple[Study, ...],
    features: Features,
    names: tuple[str, ...],
    current: int,
    options: ResampleOptions,
    chosen: tuple[str, str] | None,
    *at_alphas: _AtAlpha,
) -> ResamplePicture:
    first = studies[0].setting
    pair = list(features.pair(chosen)) if len(features.names) > 1 else [0, 0]
    # All the clouds are in the first model's units.
    units = [first.path.problem.scales[pair] / each.setting.path.problem.scales[pair] for each in studies]
    models = tuple(
        _spread(study, *at_alpha, pair, unit, _MOST_CURVES // len(studies))
        for study, at_alpha, unit in zip(studies, at_alphas, units, strict=True)
    )
    truth = np.empty((0, 2)) if first.true_weights is None else first.true_weights[None, pair]
    every = np.vstack(
        [
            truth,
            *(each.fits[..., pair].reshape(-1, 2) * unit for each, unit in zip(studies, units, strict=True)),
        ]
    )
    now = np.vstack([truth, *(each.cloud for each in models)])
    across, up = (padded(Scale.of(every[:, at], first.usual_size).holding(now[:, at])) for at in (0, 1))
    sentence = _sentence(models, names, options)
    return ResamplePicture(
        models, names, current, features, options, (pair[0], pair[1]), (across, up), truth, sentence
    )


def _spread(
    study: Study,
    axis: PathAxis,
    fit: Solution,
    exact: Floats | None,
    pair: list[int],
    unit: Floats,
    most: int,
) -> Spread:
    setting, plane = study.setting, study.setting.plane
    nearest = int(np.argmin(np.abs(np.log(setting.alphas) - np.log(max(fit.alpha, 1e-300)))))
    every = study.fits[:, nearest] if exact is None else exact
    fits, curves, average = every[~np.isnan(every[:, -1])], [], []
    if plane is not None and len(fits):
        heights = plane.heights(setting.path.problem, fits[:, :-1] @ setting.probes.T + fits[:, -1:])
        curves = list(np.stack(np.broadcast_arrays(plane.axes[0], heights[:most]), axis=-1))
        average = [np.column_stack([plane.axes[0], heights.mean(axis=0)])]
    found = None if study.true_set is None else has_true_set(setting.data, every[:, :-1])
    return Spread(
        study,
        axis,
        axis.x_at(setting.alphas),
        fit,
        fits,
        curves,
        average,
        fits[:, pair] * unit,
        (fits[:, :-1] != 0).sum(axis=0) / max(len(fits), 1),
        None if found is None else float(found.mean()),
        len(every) - len(fits),
    )


def resample_values(picture: ResamplePicture) -> dict[str, float]:
    """Each model's at its very α, not at the nearest of the study's."""
    values: dict[str, float] = {}
    for place, model in enumerate(picture.models):
        study = model.study
        errors = Errors(study.setting.path.problem, study.probes, 1)
        for fit in model.refits:
            errors.add(fit[None])
        own = {"variance": float(errors.variance[0])}
        if errors.squared_bias is not None:
            own["squared_bias"] = float(errors.squared_bias[0])
            own["error"] = own["squared_bias"] + own["variance"] + (study.noise or 0.0)
        if study.noise is not None:
            own["noise"] = study.noise
        if study.true_set is not None and model.true_set is not None:
            own |= {"true_set_now": model.true_set, "true_set_ever": float(study.true_set.any(axis=1).mean())}
        values |= {f"{name}[{place + 1}]": value for name, value in own.items()}
        values |= own if place == picture.current else {}
    return values


def _sentence(models: tuple[Spread, ...], names: tuple[str, ...], options: ResampleOptions) -> str:
    first, alone = models[0], len(models) == 1
    bootstrap = first.study.setting.process.draw is None
    text = tr("Fits to {count} bootstrap samples.") if bootstrap else tr("Fits to {count} training sets.")
    sentences = [text.format(count=min(len(each.cloud) for each in models))]
    if options.panel == "fits" and 0 < len(first.curves) < len(first.cloud):
        sentences.append(tr("The first {count} are drawn.").format(count=len(first.curves)))
    if failed := max(each.failed for each in models):
        sentences.append(tr("{count} more samples have no fit at this α.").format(count=failed))
    about_sets = options.true_set and any(each.true_set is not None for each in models)
    about_sets &= options.panel != "errors"
    if options.panel == "fits" or (options.panel == "selection" and not about_sets):
        return " ".join(sentences)
    if first.study.error is None:
        sentences.append(tr("The truth is unknown, so there is no bias to show."))
    for name, model in zip(names, models, strict=True):
        study = model.study
        if about_sets and study.true_set is not None:
            shares = {"now": model.true_set, "ever": study.true_set.any(axis=1).mean(), "model": name}
            text = (
                tr("The true set is found in {now:.0%} at this α, and in {ever:.0%} at some α on the axis.")
                if alone
                else tr("{model}: the true set in {now:.0%} now, and in {ever:.0%} at some α.")
            )
            sentences.append(text.format(**shares))
        elif not about_sets and study.error is not None and not np.isnan(study.error).all():
            best = np.nanargmin(study.error)
            if not alone:
                text = tr("{model}: least error {error}, near α = {alpha}.")
            elif options.new_rows:
                text = tr("The test error is least near α = {alpha}, where it is {error}.")
            else:
                text = tr("Bias² + variance is least near α = {alpha}.")
            alpha = number(study.setting.alphas[best], 2)
            sentences.append(text.format(model=name, error=number(study.error[best]), alpha=alpha))
    return " ".join(sentences)

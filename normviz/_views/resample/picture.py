"""The numbers that the resample view draws."""

import time
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import publish
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._engine.learning.resampling import DataGeneratingProcess, Errors, refits
from normviz._engine.path import Path
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import ResampleOptions
from normviz._views.data_plane import DataPlane
from normviz._views.fit import traced
from normviz._views.kit.plot import Range, padded
from normviz._views.view import Inapplicable

_MOST_CURVES = 40


@dataclass(frozen=True, eq=False)
class Setting:
    process: DataGeneratingProcess
    path: Path
    data: Prepared
    features: Features
    alphas: Floats
    # With one input the fits are curves, through these rows of Z.
    plane: DataPlane | None
    probes: Floats
    truth: list[Floats]


@dataclass(frozen=True, eq=False)
class Study:
    """The refits so far: `fits` is samples × αs × (weights, intercept)."""

    setting: Setting
    fits: Floats
    squared_bias: Floats | None
    variance: Floats


@dataclass(frozen=True, eq=False)
class ResamplePicture:
    study: Study
    alpha: float
    curves: list[Floats]
    pair: tuple[int, int]
    cloud: Floats
    cloud_ranges: tuple[Range, Range]
    true_point: Floats
    selected: Floats  # how often each feature is non-zero
    sentence: str


def resample_request(queries: Queries) -> Request[ResamplePicture]:
    scene, options = queries.scene, queries.scene.options_of(ResampleOptions)
    setting = request(_setting, queries.data, queries.path, queries.features, priority=Priority.SETUP)
    study = request(_study, setting, options, priority=Priority.BACKGROUND)
    exact = (
        None
        if queries.draft
        else request(_exact, setting, options, scene.alpha, priority=Priority.BACKGROUND)
    )
    return request(_picture, study, exact, scene.alpha, scene.subject.pair)


def _setting(data: Prepared, path: Path, features: Features) -> Setting:
    problem, truth = path.problem, data.truth
    process = DataGeneratingProcess(
        data.X, problem, None if truth is None else truth.mean(data.inputs), truth.noise if truth else None
    )
    plane = DataPlane.of(data) if len(data.input_names) == 1 else None
    probes = (data.expand(plane.probes) - problem.means) / problem.scales if plane else np.empty(0)
    return Setting(
        process, path, data, features, path.alphas[::3], plane, probes, plane.truth() if plane else []
    )


def _study(setting: Setting, options: ResampleOptions) -> Study:
    shape = options.samples, len(setting.alphas), setting.path.problem.columns + 1
    if np.prod(shape) > 4e7:
        raise Inapplicable(
            tr("That is too many samples for so many columns."),
            tr("Use 50 samples"),
            lambda scene: scene.with_options(ResampleOptions, samples=50),
        )
    # These only serve drafts and the axes' ranges, so wide data can spare the digits.
    fits: Floats = np.empty(shape, np.float64 if shape[2] < 200 else np.float32)
    errors, published = Errors(setting.process, len(setting.alphas)), 0.0
    for place, each in enumerate(
        refits(setting.process, setting.path.penalty, setting.alphas, options.samples, options.seed)
    ):
        fits[place] = each
        errors.add(each)
        if place and time.perf_counter() > published + 0.1:
            publish(Study(setting, fits[: place + 1], errors.squared_bias, errors.variance))
            published = time.perf_counter()
    return Study(setting, fits, errors.squared_bias, errors.variance)


def _exact(setting: Setting, options: ResampleOptions, alpha: float) -> Floats:
    return np.concatenate(
        list(refits(setting.process, setting.path.penalty, np.array([alpha]), options.samples, options.seed))
    )


def _picture(
    study: Study, exact: Floats | None, alpha: float, chosen: tuple[str, str] | None
) -> ResamplePicture:
    setting, problem = study.setting, study.setting.path.problem
    nearest = int(np.argmin(np.abs(np.log(setting.alphas) - np.log(max(alpha, 1e-300)))))
    every = study.fits[:, nearest] if exact is None else exact
    fits = every[~np.isnan(every[:, -1])]
    curves, plane = [], setting.plane
    if plane is not None:
        curves = [
            traced(plane, problem, setting.probes @ fit[:-1] + fit[-1]).lines[0][::3]
            for fit in fits[:_MOST_CURVES]
        ]
    pair = setting.features.pair(chosen) if problem.columns > 1 else (0, 0)
    across, up = (padded(np.append(study.fits[..., column], 0)) for column in pair)
    truth = setting.data.true_coefficients
    sentences = [
        (
            tr("{count} refits on bootstrap samples.")
            if setting.process.mean is None
            else tr("{count} refits on fresh noise.")
        ).format(count=len(fits))
    ]
    if len(fits) < len(every):
        sentences.append(
            tr("{count} more samples have no fit at this α.").format(count=len(every) - len(fits))
        )
    if study.squared_bias is None:
        sentences.append(tr("The truth is unknown, so there is no bias to show."))
    elif not np.isnan(total := study.squared_bias + study.variance).all():
        sentences.append(
            tr("Bias² + variance is least near α = {alpha}.").format(
                alpha=number(setting.alphas[np.nanargmin(total)], 2)
            )
        )
    return ResamplePicture(
        study,
        alpha,
        curves,
        pair,
        fits[:, list(pair)],
        (across, up),
        np.empty(0) if truth is None else (truth * problem.scales)[list(pair)],
        (fits[:, :-1] != 0).sum(axis=0) / max(len(fits), 1),
        " ".join(sentences),
    )

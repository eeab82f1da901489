"""The refits behind the resample view, which do not depend on α."""

import time
from dataclasses import dataclass
from functools import partial

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import publish
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.learning.resampling import DataGeneratingProcess, Errors, Probes, refits
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._model.features import true_weights
from normviz._model.new_rows import NEW_ROWS, new_rows
from normviz._model.view_options import ResampleOptions
from normviz._views.data_plane import DataPlane
from normviz._views.scale import usual_size
from normviz._views.view import Inapplicable


@dataclass(frozen=True, eq=False)
class Setting:
    table: Table
    data: Prepared
    path: Path
    process: DataGeneratingProcess
    alphas: Floats
    true_weights: Floats | None
    usual_size: float
    # With one input the fits are curves, through these rows of Z.
    plane: DataPlane | None
    probes: Floats
    truth: list[Floats]


@dataclass(frozen=True, eq=False)
class Study:
    """One model's refits so far: `fits` is samples × αs × (weights, intercept). The curves go by α."""

    setting: Setting
    fits: Floats
    squared_bias: Floats | None
    variance: Floats
    noise: float | None  # the least error that any model can have on new rows
    # Bias² + variance, with the noise on new rows. Without a truth, on the rows left out, if asked for.
    error: Floats | None
    true_set: Mask | None  # samples × αs: whether just the features that matter are selected
    probes: Probes  # where the errors are measured


def set_up(table: Table, data: Prepared, path: Path) -> Setting:
    problem, truth = path.problem, data.truth
    process = DataGeneratingProcess(data.X, problem)
    if truth is not None:
        mean = truth.mean_at(data.inputs, data.offset)
        process = DataGeneratingProcess(data.X, problem, mean, partial(truth.draw, data.inputs, mean))
    plane = DataPlane.of(data, problem.loss) if len(data.input_names) == 1 else None
    probes = _on_z(problem, data.expand(plane.probes)) if plane else np.empty(0)
    sizes = true_weights(table, data, problem), usual_size(path)
    # Ridge's whole path comes from one decomposition, so a small model can afford smooth curves.
    quick = path.penalty.id == "ridge" and problem.loss.quadratic and problem.columns < 20
    return Setting(
        table,
        data,
        path,
        process,
        path.alphas[:: 1 if quick else 3],
        *sizes,
        plane,
        probes,
        plane.truth() if plane else [],
    )


def _on_z(problem: Problem, X: Floats) -> Floats:
    return np.asarray((X - problem.means) / problem.scales)


def _new_rows(setting: Setting) -> Probes | None:
    data = setting.data
    if data.truth is None or (new := new_rows(setting.table, data, NEW_ROWS)) is None:
        return None
    Z = _on_z(setting.path.problem, data.expand(new.inputs))
    return Probes(Z, new.offset, np.full(len(Z), 1 / len(Z)), data.truth.mean_at(new.inputs, new.offset))


def has_true_set(data: Prepared, weights: Floats) -> Mask | None:
    """For each of a batch of fits. An unpenalised column is in whether it matters or not."""
    if data.true_coefficients is None:
        return None
    wrong = (weights != 0) != (data.true_coefficients != 0)
    wrong &= True if data.penalty_factor is None else data.penalty_factor > 0
    return np.asarray(~wrong.any(axis=-1) & ~np.isnan(weights[..., 0]))


class _Run:
    def __init__(self, setting: Setting, samples: int, seed: int, new_rows: bool) -> None:
        self._setting, self._seed, self._new_rows, self._count = setting, seed, new_rows, 0
        problem, alphas, truth = setting.path.problem, setting.alphas, setting.data.truth
        # These only serve drafts and the axes' ranges, so wide data can spare the digits.
        shape = samples, len(alphas), problem.columns + 1
        self._fits: Floats = np.empty(shape, np.float64 if shape[2] < 200 else np.float32)
        self._found = np.zeros(shape[:2], dtype=bool)
        probes = (_new_rows(setting) if new_rows else None) or Probes.training(setting.process)
        self._probes, self._noise = probes, None
        if new_rows and truth is not None and probes.mean is not None:
            self._noise = float(truth.variance(probes.mean) @ probes.shares)
        self._errors = Errors(problem, probes, len(alphas))
        self._refits = refits(setting.process, setting.path.penalty, alphas, samples, seed)

    def step(self) -> None:
        fits, process = next(self._refits), self._setting.process
        left_out = self._new_rows and process.draw is None
        self._errors.add(fits, process.bootstrap_rows(self._seed, self._count) if left_out else None)
        self._fits[self._count] = fits
        if (found := has_true_set(self._setting.data, fits[:, :-1])) is not None:
            self._found[self._count] = found
        self._count += 1

    def so_far(self) -> Study:
        setting, bias, variance = self._setting, self._errors.squared_bias, self._errors.variance
        error = self._errors.out_of_bag if self._new_rows else None
        if bias is not None:
            error = bias + variance + (self._noise or 0)
        selects = setting.data.true_coefficients is not None and setting.path.penalty.sparse
        found = self._found[: self._count] if selects else None
        return Study(
            setting, self._fits[: self._count], bias, variance, self._noise, error, found, self._probes
        )


def run_studies(samples: int, seed: int, new_rows: bool, *settings: Setting) -> tuple[Study, ...]:
    """The models are fitted to the same samples, one sample at a time, so that they fill in together."""
    if samples * len(settings[0].alphas) * (settings[0].path.problem.columns + 1) > 4e7:
        raise Inapplicable(
            tr("That is too many samples for so many columns."),
            tr("Use 50 samples"),
            lambda scene: scene.with_options(ResampleOptions, samples=50),
        )
    runs, published = [_Run(setting, samples, seed, new_rows) for setting in settings], 0.0
    for sample in range(samples):
        for run in runs:
            run.step()
        if sample and time.perf_counter() > published + 0.1:
            publish(tuple(run.so_far() for run in runs))
            published = time.perf_counter()
    return tuple(run.so_far() for run in runs)


def exact_fits(setting: Setting, samples: int, seed: int, alpha: float) -> Floats:
    return np.concatenate(
        list(refits(setting.process, setting.path.penalty, np.array([alpha]), samples, seed))
    )

"""The trials behind the double-descent view, which do not depend on α."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint, publish
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.generators import Sparse
from normviz._data.table import Table
from normviz._engine.learning.double_descent import (
    COLUMNS,
    ORDER,
    Family,
    Predictor,
    Rows,
    fourier_features,
    kernel_width,
    least_norm_risk,
    ridge_family,
    stream,
)
from normviz._engine.losses import Squared
from normviz._engine.problem import Problem
from normviz._model.new_rows import new_rows
from normviz._model.scene import AlphaRule
from normviz._model.view_options import DoubleDescentOptions
from normviz._views.data_plane import DataPlane
from normviz._views.view import Inapplicable

MOST_INPUTS = 5000
_LEAST_ROWS = 4
_TEST_ROWS = 200
_MOST_POOLED = 2000
_FEATURES_A_ROW, _ROWS_A_FEATURE = 20, 5  # how far the axis runs


@dataclass(frozen=True, eq=False)
class Setting:
    """Each trial shuffles `own`, the table's rows, and trains on the first of them and then on `spare`.

    It is scored on `test` or, where there are no such rows, on the last of the shuffle.
    """

    data: Prepared
    own: Rows
    spare: Rows
    test: Rows | None
    options: DoubleDescentOptions
    rows: Indices  # at each point of the axis
    features: Indices
    width: float
    plane: DataPlane | None  # with one input, the fits are curves
    probes: Floats
    unit: tuple[Floats, Floats]  # the inputs' means and scales
    formula: Floats | None  # the least-norm fit's expected test error, where that is known
    notes: tuple[str, ...]

    @property
    def by_rows(self) -> bool:
        return self.options.against == "rows"

    @property
    def sizes(self) -> Indices:
        return self.rows if self.by_rows else self.features

    @property
    def threshold(self) -> int:
        """The size at which the features and the intercept are as many as the rows."""
        return int(self.features[0] + 1 if self.by_rows else self.rows[0] - 1)

    def drawn(self, trial: int) -> tuple[Rows, Rows]:
        """That trial's training rows, of which each size takes the first, and its test rows."""
        order, count = stream(self.options.seed, trial, ORDER).permutation(len(self.own)), self.rows[-1]
        training = self.own[order[:count]] + self.spare[: max(count - len(order), 0)]
        return training, self.own[order[count:][:_TEST_ROWS]] if self.test is None else self.test


@dataclass(frozen=True, eq=False)
class Study:
    """For each size, the `families` of the trials so far, and what the first trial predicts."""

    setting: Setting
    families: tuple[Family, ...]
    predictors: tuple[Predictor, ...]
    training: Rows
    test: Rows
    least_norm: Floats

    @property
    def trials(self) -> int:
        return len(self.families[0].least)


def averaged(setting: Setting, families: tuple[Family, ...], alpha: float) -> Floats:
    """Sizes × (training error, test error, norm).

    Near the threshold one trial can outweigh all the rest, so this is the median, unless it is to be set
    beside a formula for the mean.
    """
    measured = np.array([family.measured(alpha) for family in families])
    return np.asarray((np.median if setting.formula is None else np.mean)(measured, axis=1))


def set_up(table: Table, data: Prepared, problem: Problem, options: DoubleDescentOptions) -> Setting:
    _check(data, problem, options)
    of_columns, by_rows = options.features == "columns", options.against == "rows"
    own, spare, test = _pools(table, data, of_columns)
    varying = np.ptp(own.inputs, axis=0) > 0
    centre = own.shares @ own.inputs
    scales = np.sqrt(own.shares @ (own.inputs - centre) ** 2)
    unit = centre, np.where(varying & (scales > 0), scales, np.inf)
    own, spare = (replace(each, inputs=(each.inputs - unit[0]) / unit[1]) for each in (own, spare))
    test = None if test is None else replace(test, inputs=(test.inputs - unit[0]) / unit[1])

    usable = len(own) if test is not None else 2 * len(own) // 3
    if usable + len(spare) < _LEAST_ROWS:
        message = tr(
            "Double descent needs {least} rows to train on and some to test on. There are {count} in all."
        )
        raise Inapplicable(message.format(least=_LEAST_ROWS, count=len(own)))
    columns = len(centre) if of_columns else math.inf
    if by_rows:
        count = int(min(options.held, columns, (usable + len(spare)) // 2))
        rows = _sizes(2, count + 1, min(_ROWS_A_FEATURE * (count + 1), usable + len(spare)))
        features = np.full(len(rows), count)
    else:
        count = int(min(options.held, usable + len(spare), max(columns // 2, _LEAST_ROWS)))
        features = _sizes(1, count - 1, int(min(_FEATURES_A_ROW * count, columns)))
        rows = np.full(len(features), count)

    notes = [tr("Penalty factors are not used here.")] * (data.penalty_factor is not None)
    if len(data.y) > _MOST_POOLED == len(own):
        notes.append(
            tr("This uses a random {most:,} of the {count:,} rows.").format(most=len(own), count=len(data.y))
        )
    notes += [tr("The generator makes the rows that the table lacks.")] * bool(rows[-1] > len(own))
    plane = DataPlane.of(data, problem.loss) if len(data.input_names) == 1 else None
    probes = np.empty((0, len(centre)))
    if plane is not None:
        probes = ((data.expand(plane.probes) if of_columns else plane.probes) - unit[0]) / unit[1]
    spaced = (own[stream(0, 0, ORDER).permutation(len(own))[:count]] + spare)[:count]
    formula = _formula(table, data, rows, features) if of_columns else None
    about = kernel_width(spaced.inputs), plane, probes, unit, formula, tuple(notes)
    return Setting(data, own, spare, test, options, rows, features, *about)


def _check(data: Prepared, problem: Problem, options: DoubleDescentOptions) -> None:
    if not problem.loss.quadratic:
        raise Inapplicable(
            tr("Double descent is drawn for least squares, not for the {loss} loss.").format(
                loss=problem.loss.title()
            ),
            tr("Use squared loss"),
            lambda scene: scene.with_model(loss=Squared(), alpha=AlphaRule.DEFAULT),
        )
    if not len(problem.varying) or not np.ptp(problem.response.y - problem.response.offset):
        raise Inapplicable(tr("The target or every column is constant, so there is nothing to learn."))
    if (count := len(data.names if options.features == "columns" else data.input_names)) > MOST_INPUTS:
        message = tr("Double descent takes up to {most:,} columns, and this table has {count:,}.")
        raise Inapplicable(message.format(most=MOST_INPUTS, count=count))
    if options.features == "columns" and options.against == "features" and count < 2 * _LEAST_ROWS:
        message = tr("To outnumber the rows takes at least {least} columns, and this table has {count}.")
        raise Inapplicable(
            message.format(least=2 * _LEAST_ROWS, count=count),
            tr("Use random features"),
            lambda scene: scene.with_options(DoubleDescentOptions, features="random"),
        )


def _pools(table: Table, data: Prepared, of_columns: bool) -> tuple[Rows, Rows, Rows | None]:
    """The table's training rows, a generator's further ones, and the test rows if any are set apart."""

    def rows(inputs: Floats, y: Floats, counts: Floats | None, offset: Floats | None, most: int) -> Rows:
        counts = np.ones(len(y)) if counts is None else counts
        used = np.flatnonzero(counts)
        if len(used) > most:
            used = np.sort(stream(0, 1, ORDER).permutation(used)[:most])
        target = y[used] if offset is None else y[used] - offset[used]
        return Rows(data.expand(inputs[used]) if of_columns else inputs[used], target, counts[used])

    own = rows(data.inputs, data.y, data.sample_weight, data.offset, _MOST_POOLED)
    held = rows(data.inputs_test, data.y_test, data.sample_weight_test, data.offset_test, _TEST_ROWS)
    if (new := new_rows(table, data, 1000)) is None:
        return own, own[:0], held if len(held) else None
    more = rows(new.inputs, new.y, None, new.offset, len(new.y))
    count = min(2 * _TEST_ROWS, len(more) // 2)
    return own, more[:-count], held if len(held) else more[-count:]


def _sizes(least: int, threshold: int, most: int) -> Indices:
    """Even on a log axis, and closer near the threshold."""
    steps = np.append([0, 1, 2], threshold * np.array([0.08, 0.14, 0.22, 0.33]))
    even = [float(f"{size:.2g}") for size in np.geomspace(least, most, 22)[:-1]]
    sizes = np.concatenate([even, [most], threshold - steps, threshold + steps])
    return np.unique(np.clip(sizes.round(), least, most).astype(np.intp))


def _formula(table: Table, data: Prepared, rows: Indices, features: Indices) -> Floats | None:
    """Independent normal columns that are left out only add to the noise. The intercept takes up a row."""
    source, weights = table.source, data.true_coefficients
    independent = isinstance(source, Sparse) and source.correlation == 0 and data.degree == 1
    if not independent or data.truth is None or data.truth.noise is None or weights is None:
        return None
    whole, share = float(weights @ weights), features / len(weights)
    return least_norm_risk(features / (rows - 1), share * whole, data.truth.noise**2 + (1 - share) * whole)


def _trial(setting: Setting, trial: int) -> Iterator[tuple[Family, Predictor]]:
    """The first trial also predicts: at the probes or, without any, at its own rows."""
    (training, test), options, most = setting.drawn(trial), setting.options, int(setting.features[-1])
    shown = setting.probes if setting.plane else np.vstack([training.inputs, test.inputs])
    inputs = np.vstack([training.inputs, test.inputs, shown[: 0 if trial else None]])
    if options.features == "columns":
        values = inputs[:, stream(options.seed, trial, COLUMNS).permutation(inputs.shape[1])[:most]]
    else:
        values = fourier_features(inputs, most, setting.width, options.seed, trial)
    for rows, features in zip(setting.rows.tolist(), setting.features.tolist(), strict=True):
        checkpoint(trial / options.trials)
        # However many they are, random features have the inputs' sum of squares, so α keeps its meaning.
        scale = 1 if options.features == "columns" else math.sqrt(inputs.shape[1] / features)
        fitted, scored, probes = np.split(scale * values[:, :features], np.cumsum([len(training), len(test)]))
        yield ridge_family(replace(training, inputs=fitted)[:rows], replace(test, inputs=scored), probes)


def run_trials(setting: Setting) -> Study:
    first, predictors = zip(*_trial(setting, 0), strict=True)
    trials, shown = setting.options.trials, setting.drawn(0)
    batches = [
        Family(*(np.repeat(part[None], trials, axis=0) for part in vars(each).values())) for each in first
    ]

    def so_far(count: int) -> Study:
        families = tuple(batch.first(count) for batch in batches)
        return Study(setting, families, predictors, *shown, averaged(setting, families, 0.0))

    published = 0.0
    for trial in range(1, trials):
        if time.perf_counter() > published + 0.15:
            publish(so_far(trial))
            published = time.perf_counter()
        for batch, (family, _) in zip(batches, _trial(setting, trial), strict=True):
            for whole, part in zip(vars(batch).values(), vars(family).values(), strict=True):
                whole[trial] = part
    return so_far(trials)

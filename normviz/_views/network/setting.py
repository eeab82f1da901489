"""The rows that a network learns from, is validated on and is tested on."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.text import tr
from normviz._data.dataset import Prepared, Selection, prepare
from normviz._data.generators import Counts, Outliers, Polynomial, TwoClass
from normviz._data.table import Source
from normviz._engine.learning.network import Examples
from normviz._engine.problem import Problem
from normviz._model.scene import Scene
from normviz._views.data_plane import DataPlane
from normviz._views.view import Inapplicable

MOST_ROWS, MOST_INPUTS, FRESH_ROWS = 1000, 100, 400
_LEAST_ROWS, _WARM_UP = 4, 100
_VALIDATION_SHARE = 0.25
# A table's target is measured in this share of its standard deviation. In whole ones, an α that only trims
# a linear model would silence a network, which pays the penalty in each of its layers.
_UNIT = 0.1
_MOST_STRETCH = 4  # between two inputs' ranges, past which they cannot be in the same units


@dataclass(frozen=True, eq=False)
class Setting:
    problem: Problem
    data: Prepared
    training: Examples
    validation: Examples
    test: Examples | None
    plane: DataPlane | None  # where the inputs are few enough to draw the function
    probes: Examples | None  # the plane's, as the network takes them
    truth: list[Floats]
    notes: tuple[str, ...]
    warm_up: int = _WARM_UP

    @property
    def is_square(self) -> bool:
        return self.plane is not None and _is_square(self.plane)


def _on_the_curve(scene: Scene) -> Scene:
    return scene.with_data(Polynomial())


def setting_for(data: Prepared, problem: Problem, origin: Source) -> Setting:
    made = isinstance(origin, Polynomial | TwoClass | Outliers | Counts)
    if made and data.truth and DataPlane.suits(data) and data.sample_weight is None:
        return _generated(data, problem, origin)  # type: ignore[arg-type]
    count = np.count_nonzero(problem.shares)
    if len(data.input_names) > MOST_INPUTS or count < _LEAST_ROWS:
        reason = tr(
            "The network takes up to {most} inputs and at least {least} rows. "
            "This table has {inputs:,} inputs and {rows:,} rows."
        ).format(most=MOST_INPUTS, least=_LEAST_ROWS, inputs=len(data.input_names), rows=count)
        raise Inapplicable(reason, tr("Use the noisy curve"), _on_the_curve)
    return _of_table(data, problem)


def _offsets(offset: Floats | None, rows: int) -> Floats:
    return np.zeros(rows) if offset is None else offset


def _generated(
    data: Prepared, problem: Problem, origin: Polynomial | TwoClass | Outliers | Counts
) -> Setting:
    """These are of a handy size as they are, and there are always more rows to validate and test on."""

    def examples(inputs: Floats, y: Floats, offset: Floats | None) -> Examples:
        rows = slice(MOST_ROWS)
        return Examples(problem.loss, inputs[rows], y[rows], _offsets(offset, len(y))[rows])

    def fresh(later: int) -> Examples:
        source = replace(origin, rows=FRESH_ROWS, seed=(origin.seed + later) % 2**32)
        more = prepare(source.read(), Selection(degree=1))
        return examples(more.inputs, more.y, more.offset)

    training, plane = examples(data.inputs, data.y, data.offset), _plane(data, problem)
    test = examples(data.inputs_test, data.y_test, data.offset_test) if len(data.y_test) else fresh(1)
    first = tr("It learns the first {count:,} of the {rows:,} rows.").format(
        count=MOST_ROWS, rows=len(data.y)
    )
    notes = (first,) if len(data.y) > MOST_ROWS else ()
    probes = Examples(problem.loss, plane.probes, np.empty(0), np.zeros(1))
    return Setting(problem, data, training, fresh(2), test, plane, probes, plane.truth(), notes, warm_up=0)


def _split(problem: Problem) -> tuple[Indices, Indices]:
    """Training and validation rows, at random, with two classes in the same proportions in each."""
    rows = np.random.RandomState(0).permutation(np.flatnonzero(problem.shares))
    rows = rows[: int(MOST_ROWS / (1 - _VALIDATION_SHARE))]
    if problem.loss.binary:
        rows = rows[np.argsort(problem.y[rows], kind="stable")]
    validates = np.arange(1, len(rows) + 1) % round(1 / _VALIDATION_SHARE) == 0
    return np.sort(rows[~validates]), np.sort(rows[validates])


def _of_table(data: Prepared, problem: Problem) -> Setting:
    """Standardised by the training rows. The target is too, if predictions are in its units."""
    learnt, held = _split(problem)
    loss, shares, offset = problem.loss, problem.shares[learnt], _offsets(data.offset, len(data.y))
    # Dividing by the largest first keeps the squares of any finite numbers in range.
    sizes = np.abs(data.inputs[learnt]).max(axis=0)
    sizes[sizes == 0] = 1
    means, deviations = _moments(data.inputs[learnt] / sizes, shares)
    if loss.identity_link:
        centre, deviation = map(float, _moments((problem.y - offset)[learnt], shares))
        unit = _UNIT * deviation or 1.0
    else:
        centre, unit = problem.intercept_at(np.zeros(problem.columns)), 1.0

    def examples(inputs: Floats, y: Floats, shift: Floats, weights: Floats | None) -> Examples:
        scaled = (inputs / sizes - means) / np.where(deviations > 1e-14, deviations, np.inf)
        return Examples(
            loss, scaled, y, centre + shift, None if weights is None else weights / weights.mean(), unit
        )

    def part(rows: Indices) -> Examples:
        weights = None if data.sample_weight is None else data.sample_weight[rows]
        return examples(data.inputs[rows], problem.y[rows], offset[rows], weights)

    test, weights = None, data.sample_weight_test
    tested = np.arange(len(data.y_test)) if weights is None else np.flatnonzero(weights)
    if len(tested := np.sort(np.random.RandomState(1).permutation(tested)[:MOST_ROWS])):
        y = (data.y_test == data.y.max()) * 1.0 if loss.binary else data.y_test
        shift = _offsets(data.offset_test, len(y))[tested]
        test = examples(
            data.inputs_test[tested], y[tested], shift, None if weights is None else weights[tested]
        )

    text = tr("Of the {rows:,} rows it learns {training:,}, and {validation:,} validate it.")
    notes = (text.format(rows=len(data.y), training=len(learnt), validation=len(held)),)
    if not DataPlane.suits(data):
        return Setting(problem, data, part(learnt), part(held), test, None, None, [], notes)
    plane = _plane(_with_held_out(data, learnt, held), problem)
    probes = examples(plane.probes, np.empty(0), np.zeros(1), None)
    return Setting(problem, data, part(learnt), part(held), test, plane, probes, plane.truth(), notes)


def _moments(values: Floats, shares: Floats) -> tuple[Floats, Floats]:
    mean = np.average(values, axis=0, weights=shares)
    return mean, np.sqrt(np.average((values - mean) ** 2, axis=0, weights=shares))


def _with_held_out(data: Prepared, learnt: Indices, held: Indices) -> Prepared:
    """As much of that as a plane reads."""
    return replace(
        data,
        inputs=data.inputs[learnt],
        y=data.y[learnt],
        lines=data.lines[learnt],
        sample_weight=None if data.sample_weight is None else data.sample_weight[learnt],
        offset=None if data.offset is None else data.offset[learnt],
        inputs_test=data.inputs[held],
        y_test=data.y[held],
        offset_test=None if data.offset is None else data.offset[held],
    )


def _is_square(plane: DataPlane) -> bool:
    stretch = np.ptp(plane.x_range) / np.ptp(plane.y_range)
    return not plane.is_curve and bool(1 / _MOST_STRETCH < stretch < _MOST_STRETCH)


def _plane(data: Prepared, problem: Problem) -> DataPlane:
    """A 1:1 plot shows more than its data along one axis, so the probes go on beyond, ever further apart."""
    plane = DataPlane.of(data, problem.loss)
    if not _is_square(plane):
        return plane
    beyond = max(map(np.ptp, plane.axes)) * np.cumsum(np.geomspace(0.02, 0.6, 10))
    axes = (
        np.r_[axis[0] - beyond[::-1], np.linspace(axis[0], axis[-1], 56), axis[-1] + beyond]
        for axis in plane.axes
    )
    return replace(plane, axes=tuple(axes))

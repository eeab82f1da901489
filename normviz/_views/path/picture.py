"""The numbers that the path view draws."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.text import number, tr
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._model.features import Features, selects_groups, true_weights
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import PathOptions
from normviz._views.jumps import continuous_parts
from normviz._views.kit.axis import Ticks
from normviz._views.kit.plot import Range, padded
from normviz._views.path_axis import PathAxis, axis_request, count_ticks
from normviz._views.scale import Scale, usual_size

# More grey curves than this only blacken the same pixels, and would stall the window while they do.
MOST_GREY_CURVES = 2500
_MOST_GREY_POINTS = 100_000


@dataclass(frozen=True, eq=False)
class Curves:
    """All of one model's that stays put while α moves. `heights` has a row for each point of the axis."""

    path: Path
    features: Features
    axis: PathAxis
    heights: Floats
    per_weight: Floats  # what turns a weight into a height
    truth: Floats | None
    scale: Scale
    counts: Ticks
    grey: Floats  # one broken line through the curves that do not lead
    grey_columns: list[int]
    grey_left_out: int
    grouped: bool
    heads: Indices  # for each column, the first of those that it moves with
    foremost: list[int]  # the heads, by rank
    has_subsets: bool
    standardised: bool

    def heights_at(self, x: float) -> Floats:
        before, after = self.axis.x[:-1], self.axis.x[1:]
        if not len(before):
            return np.asarray(self.heights[0])
        row = int(np.argmin(np.abs(before - x) + np.abs(after - x) - np.abs(after - before)))
        share = (x - before[row]) / ((after[row] - before[row]) or 1)
        return np.asarray((1 - share) * self.heights[row] + share * self.heights[row + 1])

    @cached_property
    def treads(self) -> Floats:
        """Both ends of each stretch of the axis over which the number of non-zeros holds."""
        x, counts = self.axis.x, np.count_nonzero(self.heights, axis=1)
        last = np.flatnonzero(np.diff(counts))
        edges, levels = np.r_[x[0], (x[last] + x[last + 1]) / 2, x[-1]], counts[np.r_[last, -1]]
        return np.stack([np.column_stack([ends, levels]) for ends in (edges[:-1], edges[1:])], axis=1)

    @property
    def skipped(self) -> list[int]:
        """The sizes of the best subsets that the path jumps over."""
        sizes = self.treads[:, 0, 1].astype(int).tolist()
        return sorted(set(range(min(sizes), max(sizes))) - set(sizes)) if self.has_subsets else []

    def curve(self, column: int) -> Floats:
        return np.column_stack([self.axis.x, self.heights[:, column]])

    def line(self, column: int) -> Floats:
        return continuous_parts(self.curve(column), self.axis.jumps)


@dataclass(frozen=True, eq=False)
class ModelPath:
    curves: Curves
    fit: Solution
    x: float
    heights: Floats


@dataclass(frozen=True, eq=False)
class PathPicture:
    models: tuple[ModelPath, ...]
    names: tuple[str, ...]
    current: int
    y_range: Range
    sentence: str
    count: bool
    by_relevance: bool

    @property
    def curves(self) -> Curves:
        return self.models[self.current].curves

    @property
    def fit(self) -> Solution:
        return self.models[self.current].fit


def path_request(queries: Queries) -> Request[PathPicture]:
    scene, options = queries.scene, queries.scene.options_of(PathOptions)
    # Only in the data's units does a standardised model compare with one that is not.
    data_units, models = options.data_units or len({model.standardize for model in scene.models}) > 1, []
    against = "alpha" if options.count else options.against
    for each in queries.of_every_model:
        truth = request(true_weights, queries.table, queries.data, each.problem, priority=Priority.SETUP)
        parts = each.path, axis_request(each, against), queries.features, truth, data_units
        models.append(request(_at_fit, request(_curves, *parts, priority=Priority.SETUP), each.fit))
    return request(_picture, model_names(scene.models), scene.current, options, *models)


def _curves(path: Path, axis: PathAxis, features: Features, truth: Floats | None, data_units: bool) -> Curves:
    per_weight = 1 / path.problem.scales if data_units else np.ones(path.problem.columns)
    heights = axis.weights * per_weight
    truth = None if truth is None else truth * per_weight
    extremes = [heights.min(), heights.max(), *(() if truth is None else (truth.min(), truth.max()))]
    least = max(usual_size(path, per_weight), 0.0 if truth is None else float(np.abs(truth).max()))
    grouped = selects_groups(path)
    heads = features.heads if grouped else np.arange(len(per_weight))
    return Curves(
        path,
        features,
        axis,
        heights,
        per_weight,
        truth,
        Scale.of(extremes, least),
        [] if axis.against == "size" else count_ticks(axis.x, axis.weights),
        *_grey_lines(axis.x, heights, axis.jumps, features),
        grouped=grouped,
        heads=heads,
        foremost=list(dict.fromkeys(heads[features.ranking].tolist())),
        has_subsets=path.subsets() is not None,
        standardised=path.problem.standardize and not data_units,
    )


def _grey_lines(x: Floats, heights: Floats, jumps: Mask, features: Features) -> tuple[Floats, list[int], int]:
    sizes = np.abs(heights).max(axis=0)
    sizes[list(features.leaders)] = 0
    moving = np.count_nonzero(sizes)
    columns = np.argsort(-sizes)[: min(moving, MOST_GREY_CURVES)]
    rows = np.arange(len(x))
    if len(x) * len(columns) > _MOST_GREY_POINTS and not jumps.any():
        rows = np.unique(np.linspace(0, len(x) - 1, _MOST_GREY_POINTS // len(columns)).astype(int))
    points = np.stack(np.broadcast_arrays(x[rows, None], heights[np.ix_(rows, columns)]), axis=-1)
    broken = np.vstack([continuous_parts(points, jumps), np.full((1, len(columns), 2), np.nan)])
    return broken.swapaxes(0, 1).reshape(-1, 2), columns.tolist(), int(moving) - len(columns)


def _at_fit(curves: Curves, fit: Solution) -> ModelPath:
    return ModelPath(curves, fit, curves.axis.x_of(fit), fit.weights * curves.per_weight)


def _picture(names: tuple[str, ...], current: int, options: PathOptions, *models: ModelPath) -> PathPicture:
    scale = Scale.joined(each.curves.scale for each in models)
    y_range = padded(scale.holding([each.heights for each in models]), 0.09)
    by_relevance = options.relevance and models[0].curves.features.led_by_the_relevant
    return PathPicture(models, names, current, y_range, _sentence(names, models), options.count, by_relevance)


def _sentence(names: tuple[str, ...], models: tuple[ModelPath, ...]) -> str:
    if len(models) > 1:
        counted = any(each.curves.path.penalty.sparse for each in models)  # so that the sizes compare
        sentences = [
            tr("{model}: {remark}.").format(model=name, remark=_size(each, counted=counted))
            for name, each in zip(names, models, strict=True)
        ]
    else:
        sentences = [_size_in_full(models[0])]
    if free := np.count_nonzero(models[0].curves.features.unpenalised):
        sentences.append(tr("That counts the {count:,} with no penalty.").format(count=free))
    for axis in (each.curves.axis for each in models):
        if len(missed := axis.x[np.isnan(axis.alphas)]):
            sizes = ", ".join(f"{size:.0f}" for size in missed[:8]) + (", …" if len(missed) > 8 else "")
            sentences.append(tr("No α reaches the best subset of size {sizes}.").format(sizes=sizes))
    return " ".join(sentences)


def _size(model: ModelPath, *, counted: bool = True) -> str:
    path, heads, used = model.curves.path, model.curves.heads, model.fit.weights != 0
    if not counted:
        return tr("{count} degrees of freedom").format(count=number(path.degrees_of_freedom(model.fit)))
    if model.curves.grouped:
        return tr("{used:,} of {total:,} groups").format(used=len(set(heads[used])), total=len(set(heads)))
    return tr("{used:,} of {total:,} features").format(used=used.sum(), total=len(used))


def _size_in_full(model: ModelPath) -> str:
    path, alpha = model.curves.path, number(model.fit.alpha)
    if path.penalty.sparse:
        return tr("At α = {alpha} the model uses {share}.").format(alpha=alpha, share=_size(model))
    return tr("At α = {alpha} the {total:,} features have {freedom} degrees of freedom.").format(
        alpha=alpha, total=path.problem.columns, freedom=number(path.degrees_of_freedom(model.fit))
    )

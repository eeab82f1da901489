"""The numbers that the path view draws."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.text import number, tr
from normviz._engine.path import Path, Trace
from normviz._engine.penalties import Penalty
from normviz._engine.solution import Solution
from normviz._geometry.balls import norms
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import PathOptions
from normviz._views.jumps import continuous_parts
from normviz._views.kit.axis import Ticks
from normviz._views.kit.plot import Range, padded

# More grey curves than this only blacken the same pixels, and would stall the window while they do.
MOST_GREY_CURVES = 2500
_MOST_GREY_POINTS = 100_000


@dataclass(frozen=True, eq=False)
class Curves:
    """All that stays put while α moves. Arrays have a row for each point along the curves."""

    path: Path
    features: Features
    against: str
    x: Floats  # log₁₀ α, where the axis is α
    alphas: Floats  # NaN for a subset that no α reaches
    heights: Floats
    jumps: Mask
    per_weight: Floats  # what turns a weight into a height
    x_range: Range
    y_range: Range
    x_title: str
    counts: Ticks
    grey: Floats  # one broken line through the curves that do not lead
    grey_left_out: int
    has_subsets: bool
    standardised: bool

    def curve(self, column: int) -> Floats:
        return np.column_stack([self.x, self.heights[:, column]])

    def alpha_at(self, x: float) -> float:
        """The α that puts the cursor at `x`, or as near as any does."""
        if self.against == "alpha":
            return float(10 ** np.clip(x, *self.x_range))
        # Where x moves in steps, a whole stretch of α gives each one.
        counts_features = self.against == "freedom" and self.path.penalty.exponent in (1, math.inf)
        if self.against == "size" or counts_features or self.jumps.any():
            distances = np.where(np.isnan(self.alphas), np.inf, np.abs(self.x - x))
            nearest = np.flatnonzero(distances == distances.min())
            return float(self.alphas[nearest[len(nearest) // 2]])
        return float(np.exp(np.interp(x, np.maximum.accumulate(self.x), np.log(self.alphas))))


@dataclass(frozen=True, eq=False)
class PathPicture:
    curves: Curves
    fit: Solution
    x: float
    heights: Floats
    sentence: str


def path_request(queries: Queries) -> Request[PathPicture]:
    options = queries.scene.options_of(PathOptions)
    curves = request(_curves, queries.path, queries.trace, queries.features, options, priority=Priority.SETUP)
    return request(_picture, curves, queries.fit)


def _curves(path: Path, trace: Trace, features: Features, options: PathOptions) -> Curves:
    subsets = path.subsets()
    against = "alpha" if options.against == "size" and subsets is None else options.against
    weights, alphas, jumps = trace.weights, trace.alphas, trace.jumps
    if against == "size" and subsets is not None:
        weights = np.array([subset.weights for subset in subsets])
        x, jumps = np.arange(len(subsets), dtype=float), np.zeros(len(subsets), dtype=bool)
        alphas = np.array(
            [_middle(trace.alphas[np.count_nonzero(trace.weights, axis=1) == size]) for size in x]
        )
    elif against == "norm":
        x = norms(weights, _norm_order(path.penalty))
    else:
        x = np.log10(alphas) if against == "alpha" else trace.degrees_of_freedom
    per_weight = 1 / path.problem.scales if options.data_units else np.ones(path.problem.columns)
    heights = weights * per_weight
    grey, left_out = _grey_lines(x, heights, jumps, features)
    return Curves(
        path,
        features,
        against,
        x,
        alphas,
        heights,
        jumps,
        per_weight,
        x_range=padded(x if against == "alpha" else [0, x.max()], 0),
        y_range=padded([heights.min(), 0, heights.max()], 0.09),
        x_title=_x_title(against, path.penalty),
        counts=[] if against == "size" else count_ticks(x, weights),
        grey=grey,
        grey_left_out=left_out,
        has_subsets=subsets is not None,
        standardised=path.problem.standardize and not options.data_units,
    )


def _middle(alphas: Floats) -> float:
    return math.sqrt(alphas[0]) * math.sqrt(alphas[-1]) if len(alphas) else math.nan


def _norm_order(penalty: Penalty) -> float:
    """The penalty's own norm where it has one, and otherwise L1."""
    return max(penalty.exponent or 1, 1)


def _x_title(against: str, penalty: Penalty) -> str:
    if against == "norm":
        p = _norm_order(penalty)
        return {1: "‖w‖₁", 2: "‖w‖₂", math.inf: "‖w‖∞"}.get(p) or f"‖w‖ₚ, p = {number(p)}"
    return {"alpha": "α", "freedom": tr("degrees of freedom"), "size": tr("size of the subset")}[against]


def count_ticks(x: Floats, weights: Floats) -> Ticks:
    """The number of non-zeros, at the middle fit of each stretch where it holds. The longest come first."""
    counts = np.count_nonzero(weights, axis=1)
    stretches = np.split(np.arange(len(x)), np.flatnonzero(np.diff(counts)) + 1)
    stretches.sort(key=lambda rows: -np.ptp(x[rows]))
    middles = (rows[np.abs(x[rows] - (x[rows[0]] + x[rows[-1]]) / 2).argmin()] for rows in stretches)
    return [(float(x[row]), f"{counts[row]:,}") for row in middles]


def _grey_lines(x: Floats, heights: Floats, jumps: Mask, features: Features) -> tuple[Floats, int]:
    sizes = np.abs(heights).max(axis=0)
    sizes[list(features.leaders)] = 0
    moving = np.count_nonzero(sizes)
    columns = np.argsort(-sizes)[: min(moving, MOST_GREY_CURVES)]
    rows = np.arange(len(x))
    if len(x) * len(columns) > _MOST_GREY_POINTS and not jumps.any():
        rows = np.unique(np.linspace(0, len(x) - 1, _MOST_GREY_POINTS // len(columns)).astype(int))
    points = np.stack(np.broadcast_arrays(x[rows, None], heights[np.ix_(rows, columns)]), axis=-1)
    broken = np.vstack([continuous_parts(points, jumps), np.full((1, len(columns), 2), np.nan)])
    return broken.swapaxes(0, 1).reshape(-1, 2), int(moving) - len(columns)


def _picture(curves: Curves, fit: Solution) -> PathPicture:
    path, active = curves.path, int(np.count_nonzero(fit.weights))
    if curves.against == "alpha":
        x = math.log10(fit.alpha) if fit.alpha else -math.inf
    elif curves.against == "norm":
        x = float(norms(fit.weights, _norm_order(path.penalty)))
    else:
        x = active if curves.against == "size" else path.degrees_of_freedom(fit)
    return PathPicture(curves, fit, x, fit.weights * curves.per_weight, _sentence(curves, fit, active))


def _sentence(curves: Curves, fit: Solution, active: int) -> str:
    path = curves.path
    words = {"alpha": number(fit.alpha), "active": active, "total": path.problem.columns}
    if path.penalty.sparse:
        sentence = tr("At α = {alpha} the model uses {active:,} of {total:,} features.").format(**words)
    else:
        sentence = tr("At α = {alpha} the {total:,} features have {freedom} degrees of freedom.").format(
            freedom=number(path.degrees_of_freedom(fit)), **words
        )
    if len(missed := curves.x[np.isnan(curves.alphas)]):
        sizes = ", ".join(f"{size:.0f}" for size in missed[:8]) + (", …" if len(missed) > 8 else "")
        return " ".join([sentence, tr("No α reaches the best subset of size {sizes}.").format(sizes=sizes)])
    return sentence

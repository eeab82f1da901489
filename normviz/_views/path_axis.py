"""What stands for α along a horizontal axis. All but α itself and the norm compare between penalties."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.text import number, tr
from normviz._engine.path import Path, Trace
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.balls import norms
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Edit, Options, Scene
from normviz._views.kit.axis import Ticks
from normviz._views.kit.controls import Binding, option
from normviz._views.kit.plot import Range, padded


def axis_choices() -> list[tuple[str, str]]:
    """By the values of the option `against`."""
    return [
        ("alpha", tr("log α")),
        ("norm", tr("the norm")),
        ("ratio", tr("the norm’s ratio")),
        ("freedom", tr("degrees of freedom")),
        ("explained", tr("training R²")),
    ]


@dataclass(frozen=True, eq=False)
class PathAxis:
    """Arrays have a row for each point along the path, from the most penalised."""

    against: str
    title: str
    x: Floats  # log₁₀ α, where the axis is α
    alphas: Floats  # NaN for a subset that no α reaches
    weights: Floats
    jumps: Mask
    x_of: Callable[[Solution], float]

    @property
    def is_alpha(self) -> bool:
        return self.against == "alpha"

    @property
    def heading(self) -> str:
        """For a CSV file."""
        longer = {"freedom": "degrees_of_freedom", "ratio": "norm_ratio", "explained": "deviance_explained"}
        return longer.get(self.against, self.against)

    @property
    def span(self) -> Range:
        return padded(self.x if self.is_alpha else [0, self.x.max(), self.against == "ratio"], 0)

    def x_at(self, alphas: Floats) -> Floats:
        """Exact at the αs of the path's own grid."""
        with np.errstate(divide="ignore"):
            logs = np.log10(alphas)
        return logs if self.is_alpha else np.interp(-logs, -np.log10(self.alphas), self.x)

    def alpha_at(self, x: float) -> float:
        """The α that puts a cursor at `x`, or as near as any does."""
        if self.is_alpha:
            return float(10 ** np.clip(x, *self.span))
        # Where x moves in steps, a whole stretch of α gives each one.
        if self.jumps.any() or (self.x == self.x.round()).all():
            distances = np.where(np.isnan(self.alphas), np.inf, np.abs(self.x - x))
            nearest = np.flatnonzero(distances == distances.min())
            return float(self.alphas[nearest[len(nearest) // 2]])
        return float(np.exp(np.interp(x, np.maximum.accumulate(self.x), np.log(self.alphas))))

    def move_to(self, x: float, place: int) -> Edit:
        """Make the model at this place the current one, and give it the α at `x`."""
        alpha = self.alpha_at(x)
        return lambda scene: with_alpha_of(scene, place, alpha)


def with_alpha_of(scene: Scene, place: int, alpha: float) -> Scene:
    return replace(scene, current=place).with_model(alpha=alpha) if place < len(scene.models) else scene


def shared_title(axes: Sequence[PathAxis]) -> str:
    if len({axis.title for axis in axes}) == 1:
        return axes[0].title
    titles = {"norm": tr("each penalty’s own norm"), "ratio": tr("share of the unpenalised norm")}
    return titles.get(axes[0].against, tr("share of the deviance explained"))


def _meant(against: str, scene: Scene) -> str:
    """The value "auto" is α under one penalty, and the degrees of freedom where there are several."""
    if against != "auto":
        return against
    return "alpha" if len({model.penalty for model in scene.models}) == 1 else "freedom"


def against_option(kind: type[Options]) -> Binding:
    """Shows what "auto" stands for, and goes back to it when that is chosen."""
    stored = option(kind, "against")
    return Binding(
        lambda scene: _meant(stored.read(scene), scene),
        lambda scene, value: stored.write(scene, "auto" if value == _meant("auto", scene) else value),
        name=stored.name,
    )


def axis_request(queries: Queries, against: str) -> Request[PathAxis]:
    against = _meant(against, queries.scene)
    best = queries.unpenalised if against == "ratio" else None
    return request(_axis, queries.path, queries.trace, best, against, priority=Priority.SETUP)


def _axis(path: Path, trace: Trace, best: Unpenalised | None, against: str) -> PathAxis:
    def along(against: str, title: str, x: Floats, x_of: Callable[[Solution], float]) -> PathAxis:
        return PathAxis(against, title, x, trace.alphas, trace.weights, trace.jumps, x_of)

    if against == "size" and (subsets := path.subsets()) is not None:
        return _by_size(trace, np.array([subset.weights for subset in subsets]))
    if against == "freedom":
        return along(against, tr("degrees of freedom"), trace.degrees_of_freedom, path.degrees_of_freedom)
    if against == "explained":
        problem = path.problem
        null = problem.loss_at(np.zeros(problem.columns))
        whole = (null - problem.least_loss) or 1.0
        title = tr("training R²") if problem.loss.quadratic else tr("share of the deviance explained")
        return along(against, title, (null - trace.losses) / whole, lambda fit: (null - fit.loss) / whole)
    if against in ("norm", "ratio"):
        title, norm = _norm(path)
        unit = 1.0
        if best is not None:
            end = best.solution.weights if best.solution is not None and best.unique else trace.weights[-1]
            title, unit = f"{title} / {title.replace('w', 'w*')}", float(norm(end)) or 1.0
        return along(against, title, norm(trace.weights) / unit, lambda fit: float(norm(fit.weights)) / unit)
    return along(
        "alpha", "α", np.log10(trace.alphas), lambda fit: math.log10(fit.alpha) if fit.alpha else -math.inf
    )


def _by_size(trace: Trace, weights: Floats) -> PathAxis:
    def middle(alphas: Floats) -> float:
        return math.sqrt(alphas[0]) * math.sqrt(alphas[-1]) if len(alphas) else math.nan

    # Unpenalised columns are in every subset.
    sizes = np.count_nonzero(weights[0]) + np.arange(len(weights), dtype=float)
    reached = np.count_nonzero(trace.weights, axis=1)
    return PathAxis(
        "size",
        tr("size of the subset"),
        sizes,
        np.array([middle(trace.alphas[reached == size]) for size in sizes]),
        weights,
        np.zeros(len(sizes), dtype=bool),
        lambda fit: float(np.count_nonzero(fit.weights)),
    )


def _norm(path: Path) -> tuple[str, Callable[[Floats], Floats]]:
    """The penalty's own norm where it has one, since that falls as α rises; otherwise L1."""
    penalty = path.penalty.simplest()
    factors = np.array(penalty.factors or 1.0)
    if (penalty.degree or 0) >= 1 and (penalty.exponent is None or not np.isin(factors, (0, 1)).all()):
        return "Ω(w)", penalty.value
    p = max(penalty.exponent or 1, 1)
    title = {1: "‖w‖₁", 2: "‖w‖₂", math.inf: "‖w‖∞"}.get(p) or f"‖w‖ₚ (p = {number(p)})"
    return title, lambda weights: norms(weights * (factors > 0), p)


def count_ticks(x: Floats, weights: Floats) -> Ticks:
    """The number of non-zeros, at the middle fit of each stretch where it holds. The longest come first."""
    counts = np.count_nonzero(weights, axis=1)
    stretches = np.split(np.arange(len(x)), np.flatnonzero(np.diff(counts)) + 1)
    stretches.sort(key=lambda rows: -np.ptp(x[rows]))
    middles = (rows[np.abs(x[rows] - (x[rows[0]] + x[rows[-1]]) / 2).argmin()] for rows in stretches)
    return [(float(x[row]), f"{counts[row]:,}") for row in middles]

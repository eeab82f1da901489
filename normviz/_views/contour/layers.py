"""The numbers of the contour view's extra layers."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.solution import Solution
from normviz._engine.spectrum import Spectrum
from normviz._geometry.contours import Ellipses
from normviz._geometry.corners import zero_margins, zero_share
from normviz._views.contour.rings import Rings
from normviz._views.contour.stage import Frame, Stage
from normviz._views.kit.areas import level_lines, mesh_points, region_below

_TURN = np.linspace(0, 2 * math.pi, 121)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


def layer_names() -> dict[str, str]:
    return {
        "objective": tr("Contours of the whole objective"),
        "gradients": tr("The two gradients"),
        "quadratic": tr("Quadratic approximation"),
        "corners": tr("Why corners?"),
        "eigen": tr("Eigenvectors"),
    }


def part_names() -> dict[str, str]:
    return {
        "contours": tr("Further contours of the loss"),
        "solution": tr("Solution"),
        "region": tr("Constraint region"),
        "path": tr("Path of the solution"),
        "handles": tr("Handles on the region and on w*"),
        "axis": tr("Handles on the sandbox’s long axis"),
    }


def obstacle(layer: str, stage: Stage) -> str:
    """Why it cannot be shown, if so."""
    # These hold the ellipse fixed while something else varies, which a slice cannot.
    if stage.is_slice and layer in ("corners", "eigen"):
        return tr("A chosen layer needs a model of just two columns.")
    if layer == "eigen" and stage.problem.constant.all():
        return tr("Both columns are constant, so the loss has no axes.")
    if layer == "eigen" and stage.problem.penalty_factor is not None:
        return tr("Ridge shrinks along the eigenvectors only if no column has a penalty factor.")
    return ""


@dataclass(frozen=True, eq=False)
class Levels:
    """A layer that is only contours."""

    lines: list[Floats]
    sentence: str


@dataclass(frozen=True, eq=False)
class Gradients:
    """−∇L and −α∂Ω at the solution, and the length at which a gradient of 1 is drawn."""

    loss: Floats
    penalty: Floats
    fan: Floats  # at a corner, the outline of every negative subgradient
    length: float
    sentence: str


@dataclass(frozen=True, eq=False)
class Corners:
    region: list[Floats]
    disc: Floats
    share: float
    sentence: str


@dataclass(frozen=True, eq=False)
class EigenAxes:
    """A row for each eigenvector: its direction, and w* along it before and after ridge."""

    directions: Floats
    eigenvalues: Floats
    before: Floats
    after: Floats
    factors: Floats
    sentence: str


def _crowded(centre: float, reach: float, count: int) -> Floats:
    return np.asarray(centre + reach * np.sinh(np.linspace(-5, 5, count)) / np.sinh(5))


def objective(stage: Stage, frame: Frame, rings: Rings, fit: Solution) -> Levels:
    term = stage.term(fit)

    def height(points: Floats) -> Floats:
        return rings.contours.loss(points) + term.value(points)

    # Nodes on the axes keep the kinks sharp. Under a count of non-zeros they are slits too thin to draw.
    axis = [] if stage.penalty.degree == 0 else [0.0]
    x, y = (np.union1d(_crowded(at, 4 * frame.size, 120), axis) for at in term.point)
    least = height(term.point[None])[0]
    rise = height(term.point + 0.45 * frame.size * _CIRCLE[15::30]).mean() - least
    levels = least + rise * (np.arange(1, 8) / 7) ** 2
    lines = level_lines(x, y, height(mesh_points(x, y)).reshape(len(y), -1), levels)
    if fit.optimality == "global":
        return Levels(lines, tr("The solution is the lowest point of the whole objective."))
    return Levels(lines, tr("The solution is a lowest point of the whole objective, which may have others."))


def gradients(stage: Stage, frame: Frame, fit: Solution) -> Gradients:
    problem, pair, term = stage.problem, list(stage.pair), stage.term(fit)
    descent, fan = -problem.gradient(fit.weights), np.empty((0, 2))
    steepest = float(np.hypot(*problem.widened(problem.datafit.correlations)[pair])) or 1.0
    if not fit.alpha:
        sentence = tr("At α = 0 the penalty has no gradient, so the solution rests where the loss is flat.")
        return Gradients(descent[pair], np.zeros(2), fan, 0.4 * frame.size / steepest, sentence)
    subgradient = stage.penalty.nearest_subgradient(fit.weights, fit.alpha, descent)[pair]
    sentence = tr("∇L and α∇Ω cancel.") if subgradient.any() else tr("Both gradients are zero here.")
    if np.less(*term.subdifferential(term.point)).any():
        from scipy.spatial import ConvexHull  # slow to import

        # Those nearest to a wide circle outline the subdifferential, or as much of it as could be seen.
        ends = np.vstack([term.nearest_subgradient(term.point, 40 * steepest * _CIRCLE), (0, 0)])
        fan = -ends[ConvexHull(ends, qhull_options="QJ").vertices] if ends.any() else fan
        sentence = tr(
            "At a corner the penalty has many subgradients, so it cancels a whole range of gradients."
        )
    return Gradients(descent[pair], -subgradient, fan, 0.4 * frame.size / steepest, sentence)


def quadratic(stage: Stage, frame: Frame, rings: Rings, fit: Solution) -> Levels:
    about = fit.weights if stage.is_slice or stage.optimum is None else stage.whole_optimum
    sentence = tr(
        "The dashed ellipses are the quadratic approximation: close near its centre, and worse further out."
    )
    if stage.problem.loss.quadratic:
        sentence = tr("For squared loss the quadratic approximation is exact.")
    return Levels(Ellipses(stage.problem, about, stage.pair, frame.reach).at(rings.levels), sentence)


def corners(stage: Stage, frame: Frame, fit: Solution, draft: bool) -> Corners:
    problem, term = stage.problem, stage.term(fit)
    hessian = problem.hessian(fit.weights if stage.optimum is None else stage.whole_optimum, stage.pair)
    factors = None if problem.penalty_factor is None else problem.penalty_factor[list(stage.pair)]
    farthest = min(float(np.linalg.norm(stage.landmarks, axis=1).max()), frame.size)
    radius, region, share = 3.0 if stage.in_sandbox else farthest or 1.0, [], 0.0
    if stage.penalty.sparse and fit.alpha and term.factors.any() and hessian.diagonal().all():
        axis = _crowded(0, 4 * frame.size, 181 if stage.penalty.convex or not draft else 71)
        # The map is the same on opposite sides of the origin.
        half = zero_margins(hessian, term, factors, mesh_points(axis, axis)[: len(axis) ** 2 // 2 + 1])
        margins = np.concatenate([half, half[-2::-1]])
        region = region_below(axis, axis, margins.reshape(len(axis), -1), 0.0)
        share = zero_share(hessian, term, factors, radius)
        sentence = tr("An optimum anywhere in the shade gives an exact zero: {share} of the disc.")
    elif stage.penalty.sparse:
        sentence = tr("With no penalty, an optimum gives an exact zero only if it lies on an axis.")
    else:
        sentence = tr("With no corner on an axis, the optima that give an exact zero cover 0% of the disc.")
    if not problem.loss.quadratic:
        sentence += " " + tr("This uses the quadratic approximation.")
    sentence = sentence.format(share="<1%" if share < 0.01 else f"{share:.0%}")
    return Corners(region, radius * _CIRCLE, share, sentence)


def eigen_axes(stage: Stage, ridge: Solution) -> EigenAxes:
    spectrum = Spectrum.about(stage.problem, ridge.weights if stage.optimum is None else stage.whole_optimum)
    directions, factors = spectrum.directions[:, list(stage.pair)], spectrum.factors(ridge.alpha)
    sentence = tr("Ridge keeps {steep} of w* along the steep axis and {flat} along the flat one.")
    if stage.penalty.l1_share != 0:
        sentence = tr(
            "Ridge, at the same loss, would keep {steep} of w* along the "
            "steep axis and {flat} along the flat one."
        )
    if not stage.problem.loss.quadratic:
        sentence += " " + tr("This uses the quadratic approximation.")
    before = directions * spectrum.parts[:, None]
    words = {"steep": f"{factors[0]:.0%}", "flat": f"{0 if spectrum.flat else factors[-1]:.0%}"}
    after = before * factors[:, None]
    return EigenAxes(directions, spectrum.eigenvalues, before, after, factors, sentence.format(**words))

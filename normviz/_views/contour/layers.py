"""The numbers of the contour view's extra layers."""

import math
from dataclasses import dataclass, field

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.path import Trace
from normviz._engine.penalties import Lp, Penalty
from normviz._engine.solution import Solution
from normviz._engine.spectrum import Spectrum
from normviz._geometry.balls import Ball, ball_through
from normviz._geometry.corners import zero_margins, zero_share
from normviz._geometry.slices import QuadraticSurface, Surface, held_for
from normviz._views.contour.stage import Frame, Stage
from normviz._views.jumps import continuous_parts
from normviz._views.kit.areas import level_lines, mesh_points, region_below

# These hold the ellipse fixed while something else varies, which a slice cannot.
NEED_TWO_COLUMNS = ("compare", "corners", "eigen")


def layer_names() -> dict[str, str]:
    return {
        "objective": tr("Contours of the whole objective"),
        "forces": tr("The two pulls"),
        "quadratic": tr("Quadratic approximation"),
        "compare": tr("A second penalty"),
        "corners": tr("Why corners?"),
        "eigen": tr("Eigen-axes"),
    }


@dataclass(frozen=True, eq=False)
class Overlay:
    """A layer that is only lines, or only a region."""

    lines: list[Floats] = field(default_factory=list)
    sentence: str = ""


@dataclass(frozen=True, eq=False)
class Forces:
    """−∇L and −α∂Ω at the solution, and the length at which a force of 1 is drawn."""

    loss: Floats
    penalty: Floats
    fan: Floats  # at a corner, the outline of every pull that the penalty could give
    length: float
    sentence: str


@dataclass(frozen=True, eq=False)
class Comparison:
    title: str
    point: Floats
    ball: Ball
    trail: Floats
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
    before: Floats
    after: Floats
    factors: Floats
    sentence: str


def _crowded(centre: float, reach: float, count: int) -> Floats:
    return np.asarray(centre + reach * np.sinh(np.linspace(-4, 4, count)) / np.sinh(4))


def objective(stage: Stage, frame: Frame, surface: Surface, penalty: Penalty, fit: Solution) -> Overlay:
    point, held = fit.weights[list(stage.pair)], held_for(penalty, fit.weights, stage.pair)

    def height(points: Floats) -> Floats:
        return surface.loss(points) + fit.alpha * penalty.value(
            np.column_stack([points, np.full(len(points), held)])
        )

    # Nodes on the axes keep the kinks sharp. Under L0 the axes are slits too thin to draw.
    x, y = (
        np.union1d(_crowded(at, 1.6 * frame.size, 100), [0.0] if penalty.exponent != 0 else [])
        for at in point
    )
    least = height(point[None])[0]
    rise = (
        height(point + 0.45 * frame.size * np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / 2**0.5).mean()
        - least
    )
    levels = least + rise * (np.arange(1, 8) / 7) ** 2
    lines = level_lines(x, y, height(mesh_points(x, y)).reshape(len(y), -1), levels)
    return Overlay(lines, tr("The solution is the lowest point of the whole objective."))


def forces(stage: Stage, frame: Frame, penalty: Penalty, fit: Solution) -> Forces:
    pair, force = list(stage.pair), -stage.problem.gradient(fit.weights)
    pull = penalty.nearest_subgradient(fit.weights, fit.alpha, force)[pair] if fit.alpha else np.zeros(2)
    strongest = float(np.hypot(*stage.problem.widened(stage.problem.datafit.correlations)[pair])) or 1.0
    # An unbounded fan is drawn out to well past the edge.
    low, high = (
        np.clip(fit.alpha * np.clip(side[pair], -1e100, 1e100), -9 * strongest, 9 * strongest)
        for side in penalty.subdifferential(fit.weights)
    )
    if penalty.exponent == math.inf:
        fan = np.array([[high[0], 0], [0, high[1]], [low[0], 0], [0, low[1]]])
    else:
        fan = np.array([low, [high[0], low[1]], high, [low[0], high[1]]])
        if (low == high).any():
            fan = np.array([[0, 0], low, high])
    at_corner = bool((low < high).any())
    sentence = tr("The two pulls cancel.")
    if not fit.alpha:
        sentence = tr("At α = 0 the penalty does not pull, so the solution rests where the loss is flat.")
    elif at_corner:
        sentence = tr(
            "At a corner the penalty can pull anywhere within the fan, so it cancels a whole range of pulls."
        )
    return Forces(force[pair], -pull, -fan if at_corner else fan[:0], 0.4 * frame.size / strongest, sentence)


def quadratic(stage: Stage, fit: Solution, levels: Floats) -> Overlay:
    about = fit.weights if stage.is_slice or stage.optimum is None else stage.whole_optimum
    sentence = tr(
        "The dashed ellipses are the quadratic approximation: close near its centre, and worse further out."
    )
    if stage.problem.loss.quadratic:
        sentence = tr("For squared loss the quadratic approximation is exact.")
    return Overlay(QuadraticSurface.around(stage.problem, about, stage.pair).contours(levels), sentence)


def comparison(stage: Stage, penalty: Penalty, trace: Trace, fit: Solution) -> Comparison:
    point = fit.weights[list(stage.pair)]
    title = f"L{penalty.p:g}" if isinstance(penalty, Lp) else penalty.title()
    sentence = tr("{penalty} at the nearest loss (α = {alpha}) gives {x} and {y}.").format(
        penalty=title, alpha=number(fit.alpha), x=number(point[0]), y=number(point[1])
    )
    trail = continuous_parts(trace.weights[:, list(stage.pair)], trace.jumps)
    return Comparison(title, point, ball_through(penalty, fit.weights, stage.pair), trail, sentence)


def corners(stage: Stage, penalty: Penalty, fit: Solution, draft: bool) -> Corners:
    hessian = stage.problem.hessian(fit.weights if stage.optimum is None else stage.whole_optimum, stage.pair)
    radius, turn = stage.disc_radius, np.linspace(0, 2 * math.pi, 121)
    region, share = [], 0.0
    if penalty.sparse and fit.alpha and hessian.diagonal().all():
        axis = _crowded(0, 1.6 * stage.frame.size, 151 if penalty.convex or not draft else 61)
        # The map is the same on opposite sides of the origin.
        half = zero_margins(hessian, penalty, fit.alpha, mesh_points(axis, axis)[: len(axis) ** 2 // 2 + 1])
        margins = np.concatenate([half, half[-2::-1]])
        region = region_below(axis, axis, margins.reshape(len(axis), -1), 0.0)
        share = zero_share(hessian, penalty, fit.alpha, radius)
        sentence = tr("An optimum anywhere in the shade gives an exact zero: {share} of the disc.")
    elif penalty.sparse:
        sentence = tr("With nothing to pull it, an optimum gives an exact zero only if it lies on an axis.")
    else:
        sentence = tr("With no corner on an axis, the optima that give an exact zero cover 0% of the disc.")
    if not stage.problem.loss.quadratic:
        sentence += " " + tr("This uses the quadratic approximation.")
    disc = radius * np.column_stack([np.cos(turn), np.sin(turn)])
    return Corners(region, disc, share, sentence.format(share="<1%" if share < 0.01 else f"{share:.0%}"))


def eigen_axes(stage: Stage, penalty: Penalty, ridge: Solution) -> EigenAxes:
    spectrum = Spectrum.about(stage.problem, ridge.weights if stage.optimum is None else stage.whole_optimum)
    directions, factors = spectrum.directions[:, list(stage.pair)], spectrum.factors(ridge.alpha)
    sentence = tr("Ridge keeps {steep} of w* along the steep axis and {flat} along the flat one.")
    if penalty.exponent != 2:
        sentence = tr(
            "Ridge, at the same loss, would keep {steep} of w* along the "
            "steep axis and {flat} along the flat one."
        )
    if not stage.problem.loss.quadratic:
        sentence += " " + tr("This uses the quadratic approximation.")
    before = directions * spectrum.parts[:, None]
    words = {"steep": f"{factors[0]:.0%}", "flat": f"{0 if spectrum.flat else factors[-1]:.0%}"}
    return EigenAxes(directions, before, before * factors[:, None], factors, sentence.format(**words))

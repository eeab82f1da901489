"""One coefficient's prior, likelihood and posterior, with the others held."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.loss_slice import LossSlice
from normviz._geometry.penalty_slice import PenaltySlice


@dataclass(frozen=True, eq=False)
class Densities:
    """Three densities at `x`, each scaled to a peak of 1. The `mode` is the fit, at its `height`."""

    x: Floats
    prior: Floats
    likelihood: Floats
    posterior: Floats
    mode: float
    height: float  # below 1 where the fit is only a local minimum
    mean: float


def likelihood_precision(problem: Problem, best: Unpenalised) -> float:
    """The n/σ² of likelihood ∝ exp(−nL/σ²). A row counts as often as its weight, and with a link σ² is 1.

    Under the density exp(−ℓ(r)/σ²), the mean of r·ℓ′(r) is σ². The r are the unpenalised residuals or, where
    none are left, those of the intercept alone.
    """
    rows = problem.rows if problem.sample_weight is None else float(problem.sample_weight.sum())
    if not (problem.loss.identity_link and np.ptp(problem.response.y - problem.response.offset)):
        return rows

    def variance(weights: Floats) -> float:
        response = problem.response
        eta = response.offset + problem.intercept_at(weights) + (problem.Z @ weights)[problem.counted]
        return float(response.derivatives(eta)[0] @ (response.y - eta))

    spare, total = rows - 1 - len(problem.varying), variance(np.zeros(problem.columns)) or 1.0
    if best.solution is None or spare <= 0:
        return rows / total
    return rows / max(variance(best.solution.weights) * rows / spare, 1e-8 * total)


def curvature_along(problem: Problem, weights: Floats, column: int) -> float:
    """Of the loss or, across its straight stretches, of the parabola above it."""
    if problem.loss.quadratic:
        return float(problem.hessian(weights, [column])[0, 0])
    loss = LossSlice(problem, weights, [column], draft=True)
    return max(float(loss.hessian(weights[[column]], damping=1.0)[0, 0]), 1e-300)


def likelihood_peak(problem: Problem, weights: Floats, column: int) -> float:
    """About where it is or, if it has none, where one Newton step leads."""
    if not problem.loss.quadratic:
        peak = LossSlice(problem, weights, [column], draft=True).minimiser(weights[[column]])
        if peak is not None:
            return float(peak[0])
    return float(
        weights[column] - problem.gradient(weights)[column] / curvature_along(problem, weights, column)
    )


def densities(
    problem: Problem,
    term: PenaltySlice,
    fit: Solution,
    column: int,
    precision: float,
    span: tuple[float, float],
    draft: bool = False,
) -> Densities:
    """posterior ∝ exp(−n(L + αΩ)/σ²), most finely over `span`. A draft takes L to be quadratic."""
    mode, curvature = float(fit.weights[column]), curvature_along(problem, fit.weights, column)
    error = min((precision * curvature) ** -0.5, 1e3 * (span[1] - span[0]))
    reach = 30 * max(span[1] - mode, mode - span[0], error)
    # Fine about the mode and about zero, where the curves are sharp, and even elsewhere.
    crowded = np.sinh(np.linspace(-15, 15, 401)) / np.sinh(15) * reach
    spike = reach * np.geomspace(1e-16, 1e-6, 70 if term.penalty.sparse else 0)
    slope = float(problem.gradient(fit.weights)[column])
    bell, peak = error * np.linspace(-5, 5, 121), np.clip(mode - slope / curvature, -reach, reach)
    parts = np.linspace(*span, 300), [0.0], crowded, spike, -spike, mode + crowded, mode + bell, peak + bell
    x = np.unique(np.concatenate([*parts, [mode]]))
    if problem.loss.quadratic or draft:
        losses = (x - mode) * (slope + curvature * (x - mode) / 2)
    else:
        losses = _interpolated(LossSlice(problem, fit.weights, [column]), x, mode, error, 0.01 / precision)
    costs = term.value(x[:, None])
    prior, likelihood, posterior = (_relative(each, precision) for each in (costs, losses, costs + losses))
    # Zero itself is left out, since a spike of no width there holds no probability.
    around, mass = x[x != 0], _relative((costs + losses)[x != 0], precision)
    mean = np.trapezoid(around * mass, around) / np.trapezoid(mass, around)
    height = float(posterior[np.searchsorted(x, mode)])
    return Densities(x, prior, likelihood, posterior, mode, height, float(mean))


def _relative(costs: Floats, precision: float) -> Floats:
    return np.asarray(np.exp(-precision * (costs - costs.min())))


def _interpolated(loss: LossSlice, x: Floats, mode: float, error: float, lift: float) -> Floats:
    """Through nodes that are close about the mode and the likelihood's peak.

    The loss may span decades, so the spline is of the logarithm of the loss plus `lift`.
    """
    from scipy.interpolate import CubicSpline  # slow to import

    def nodes_about(centre: float) -> Floats:
        low, high = np.arcsinh((x[[0, -1]] - centre) / (error / 20))
        return np.asarray(centre + error / 20 * np.sinh(np.linspace(low, high, 121)))

    nodes, peak = nodes_about(mode), loss.minimiser(np.array([mode]))
    if peak is not None and abs(peak[0] - mode) > error and x[0] < peak[0] < x[-1]:
        others = nodes_about(float(peak[0]))
        nearer = [(np.abs(each - mode) < np.abs(each - peak)) for each in (nodes, others)]
        nodes = np.union1d(nodes[nearer[0]], others[~nearer[1]])
    return np.asarray(np.exp(CubicSpline(nodes, np.log(loss.value(nodes[:, None]) + lift))(x)) - lift)

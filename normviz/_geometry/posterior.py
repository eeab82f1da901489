"""One coefficient's prior, likelihood and posterior, with the others held."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.slices import LogisticPlane, held_for


@dataclass(frozen=True, eq=False)
class Beliefs:
    """Three densities at `x`, each scaled to a peak of 1. The prior is exp(−`strength`·Ω)."""

    x: Floats
    prior: Floats
    likelihood: Floats
    posterior: Floats
    mode: float
    mean: float
    strength: float


def noise_variance(problem: Problem, best: Unpenalised) -> float:
    """σ², from the unpenalised residuals or, where none are left, the target itself. 1 for logistic loss."""
    if not problem.loss.identity_link or best.solution is None:
        return 1.0
    spare, variance = problem.rows - 1 - len(problem.varying), problem.datafit.variance or 1.0
    return max(2 * best.solution.loss * problem.rows / spare, 1e-8 * variance) if spare > 0 else variance


def standard_error(problem: Problem, weights: Floats, column: int, variance: float) -> float:
    curvature = float(problem.hessian(weights, [column])[0, 0])
    return float(np.sqrt(variance / (problem.rows * max(curvature, 1e-300))))


def beliefs(
    problem: Problem,
    penalty: Penalty,
    fit: Solution,
    column: int,
    variance: float,
    span: tuple[float, float],
    draft: bool = False,
) -> Beliefs:
    """posterior ∝ exp(−n(L + αΩ)/σ²), whose peak is the fit. A draft takes L to be quadratic."""
    mode, precision = float(fit.weights[column]), problem.rows / variance
    error = min(standard_error(problem, fit.weights, column, variance), span[1] - span[0])
    reach = max(span[1] - mode, mode - span[0]) + 10 * error
    # Fine about the mode and about zero, where the curves are sharp, and even elsewhere.
    crowded = np.sinh(np.linspace(-12, 12, 241)) / np.sinh(12) * reach
    spike = reach * np.geomspace(1e-14, 1e-4, 70 if penalty.sparse else 0)
    about_mode = mode + np.concatenate([crowded, error * np.linspace(-5, 5, 81)])
    x = np.unique(np.concatenate([np.linspace(*span, 300), crowded, spike, -spike, about_mode]))
    if problem.loss.quadratic or draft or problem.constant[column]:
        slope, curvature = problem.gradient(fit.weights)[column], problem.hessian(fit.weights, [column])[0, 0]
        losses = (x - mode) * (slope + curvature * (x - mode) / 2)
    else:
        from scipy.interpolate import CubicSpline  # slow to import

        nodes = error * np.sinh(np.linspace(-1, 1, 61) * np.arcsinh(2 * reach / error))
        plane = LogisticPlane(problem, fit.weights, np.array([column]), problem.rows)
        losses = CubicSpline(nodes, plane.losses(nodes[:, None]))(x - mode)
    held = np.full(len(x), held_for(penalty, fit.weights, [column]))
    costs = fit.alpha * penalty.value(np.column_stack([x, held]))
    prior, likelihood, posterior = (
        np.exp(-precision * (each - each.min())) for each in (costs, losses, costs + losses)
    )
    mean = np.trapezoid(x * posterior, x) / np.trapezoid(posterior, x)
    return Beliefs(x, prior, likelihood, posterior, mode, float(mean), precision * fit.alpha)

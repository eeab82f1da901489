"""The features that a fit uses, as a paper's table gives them."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.losses import Loss
from normviz._engine.problem import Problem


def selected_columns(problem: Problem, weights: Floats) -> Indices:
    """Those that are not zero, from the largest effect of one standard deviation to the least."""
    effects = np.abs(weights) * problem.widened(problem.deviations)
    order = np.argsort(-effects, kind="stable")
    return np.asarray(order[weights[order] != 0])


def ratios(loss: Loss, coefficients: Floats) -> Floats | None:
    """What one more unit of each feature multiplies the odds or the rate by, if the loss has either."""
    with np.errstate(over="ignore"):
        return None if loss.ratio is None else np.exp(coefficients)

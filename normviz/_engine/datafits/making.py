"""The datafit that suits a loss."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.generalised_linear import GeneralisedLinear
from normviz._engine.datafits.least_squares import LeastSquares
from normviz._engine.datafits.response import Response


def make_datafit(
    Z: Floats, U: Floats, response: Response, deviations: Floats, relative_means: Floats
) -> Datafit:
    """U is orthonormal, and Z orthogonal to it, under the rows' shares."""
    if not response.loss.quadratic:
        return GeneralisedLinear(Z, U, response, deviations, relative_means)
    y, intercepts = response.y - response.offset, np.zeros(U.shape[1])
    for _ in range(2):  # the second pass takes out what rounding left of a large mean
        part = (y * response.shares) @ U
        y -= np.dot(U, part)
        intercepts += part
    if np.ptp(response.shares):
        roots = np.sqrt(response.shares * len(y))
        Z, y = Z * roots[:, None], y * roots
    return LeastSquares(lambda: (Z, y), len(y), intercepts, deviations, relative_means)

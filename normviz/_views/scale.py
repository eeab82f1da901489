"""The range of an axis of coefficients.

With collinear columns the least penalised ones are enormous, and a range that held them would flatten the
answer. So the range holds every α's where it can, and otherwise grows in a few large steps with the answer.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats
from normviz._engine.path import Path
from normviz._model.features import WILD, early_row
from normviz._views.kit.plot import Range

_STEP = 3.0
_WORTH_CROPPING = 1.7


@dataclass(frozen=True)
class Scale:
    """`low` and `high` hold every value and 0. The range never closes in on a size below `least`."""

    low: float
    high: float
    least: float

    @classmethod
    def of(cls, values: ArrayLike, least: float) -> "Scale":
        flat = np.ravel(values)
        return cls(float(np.nanmin(flat, initial=0)), float(np.nanmax(flat, initial=0)), least)

    @classmethod
    def joined(cls, scales: Iterable["Scale"]) -> "Scale":
        lows, highs, leasts = zip(*((each.low, each.high, each.least) for each in scales), strict=True)
        return cls(min(lows), max(highs), max(leasts))

    def holding(self, answer: ArrayLike) -> Range:
        size = float(np.nanmax(np.abs(answer), initial=0))
        if not self.least > 0:
            return self.low, self.high
        limit = self.least * _STEP ** math.ceil(math.log(max(size / self.least, 1), _STEP))
        if max(-self.low, self.high) <= _WORTH_CROPPING * limit:
            return self.low, self.high
        return max(self.low, -limit), min(self.high, limit)


def usual_size(path: Path, per_weight: Floats | float = 1.0) -> float:
    """How large a coefficient is without the help of collinearity.

    That is the largest fit of one column alone; or less, where many columns share the work early on the path.
    """
    problem, trace = path.problem, path.trace()
    if not len(problem.varying):
        return 0.0
    datafit = problem.datafit
    alone = problem.widened(datafit.correlations / (datafit.null_curvature * datafit.deviations**2))
    early = trace.weights[early_row(trace)]
    return float(min(1.25 * np.abs(alone * per_weight).max(), WILD * np.abs(early * per_weight).max()))

"""Σ|wⱼ|/|ŵⱼ|: a lasso that is lenient to the weights that a first fit ŵ found large (Zou, 2006)."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from normviz._base.text import tr
from normviz._engine.penalties.base import Columns
from normviz._engine.penalties.lasso import Lasso


@dataclass(frozen=True)
class AdaptiveLasso(Lasso):
    id = "adaptive-lasso"
    formula = r"\sum_j |w_j| / |\hat{w}_j|"

    @classmethod
    def title(cls) -> str:
        return tr("Adaptive lasso")

    def bound_to(self, columns: Columns) -> Self:
        sizes = np.abs(columns.pilot())
        # Where ŵ is 0 the factor is as good as infinite, and still a number.
        sizes = np.where(sizes > 0, sizes, 1e-20 * sizes[sizes > 0].min(initial=1.0))
        factors = (1.0 if columns.factors is None else columns.factors) / sizes
        return replace(self, factors=tuple(factors.tolist()))

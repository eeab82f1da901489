"""The elastic net by active sets."""

from typing import TYPE_CHECKING

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.losses import Loss
from normviz._engine.solvers.base import Solver
from normviz._engine.solvers.faces import Diamond, descend

if TYPE_CHECKING:
    from normviz._engine.penalties.base import Penalty


class Pivoting(Solver):
    def __init__(self, loss: Loss, penalty: "Penalty", l1_ratio: float) -> None:
        super().__init__(loss, penalty)
        self._ratio = l1_ratio

    def solve(self, alphas: Floats, starts: Floats | None = None) -> Floats:
        weights = np.zeros((len(alphas), self.loss.columns))
        for row, alpha in enumerate(alphas):
            start = weights[row - 1] if starts is None else starts[row]
            quadratic = self.loss.expansion(start)
            weights[row] = descend(
                quadratic, Diamond(), alpha * self._ratio, start, alpha * (1 - self._ratio)
            )
        return weights

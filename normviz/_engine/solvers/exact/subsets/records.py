"""The best subsets found so far."""

import numpy as np

from normviz._base.arrays import Floats, Indices

# A column with less than this share of its length outside the others' span depends on them.
INDEPENDENT = 1e-11


class Records:
    """For each size, the least misfit yet seen and the columns that gave it."""

    def __init__(self, largest: int, null: float, floor: float) -> None:
        """`null` is the misfit of no columns, and one below `floor` is rounding error."""
        self.misfits = np.full(largest + 1, np.inf)
        self.misfits[0] = null
        self.columns: list[Indices] = [np.arange(0)] * (largest + 1)
        self._floor = floor

    def offer(self, misfit: float, columns: Indices) -> None:
        size = len(columns)
        if size < len(self.misfits) and misfit < self.misfits[size]:
            self.misfits[size], self.columns[size] = misfit, np.sort(columns)

    def to_beat(self) -> Floats:
        """What a subset of each size must get below to be better than those as small, and not merely tie."""
        return np.minimum.accumulate(self.misfits) * (1 - 1e-11) - self._floor

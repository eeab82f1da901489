"""A two-column table built to have a chosen loss surface."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.limits import check_range
from normviz._data.table import Source, Table

REACH = 4.0
MOST_STRETCH = 8.0
_ROWS = 40


@dataclass(frozen=True)
class Sandbox(Source):
    """The optimum is (x, y). The contours' long axis is at `angle` degrees, and `stretch` times the short."""

    x: float = 2.4
    y: float = 0.9
    angle: float = 135.0
    stretch: float = 1.8

    def __post_init__(self) -> None:
        for name in ("x", "y"):
            check_range(name, getattr(self, name), -REACH, REACH)
        check_range("angle", self.angle, 0, 180)
        check_range("stretch", self.stretch, 1, MOST_STRETCH)

    @property
    def title(self) -> str:
        return tr("Sandbox")

    @property
    def long_axis(self) -> Floats:
        return np.array([np.cos(np.radians(self.angle)), np.sin(np.radians(self.angle))])

    def read(self) -> Table:
        # Three centred, uncorrelated columns of variance 1: two to mix, and one for the residual.
        raw = np.column_stack([np.ones(_ROWS), np.random.RandomState(0).randn(_ROWS, 3)])
        basis = np.linalg.qr(raw)[0][:, 1:] * np.sqrt(_ROWS)
        # The curvatures add up to 2, so a diagonal ellipse has standardised columns.
        roots = np.array([1, self.stretch]) * np.sqrt(2 / (1 + self.stretch**2))
        X = basis[:, :2] * roots @ np.array([self.long_axis, self.long_axis[::-1] * [-1, 1]])
        values = np.column_stack([X, X @ [self.x, self.y] + basis[:, 2]])
        credit = tr("Made to order: drag the optimum and the ellipse in the loss contours.")
        return replace(Table.from_arrays(self, ("x1", "x2", "y"), values), credit=credit)

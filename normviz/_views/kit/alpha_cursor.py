"""The scene's α, on a plot whose axis is log α."""

import math
from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number
from normviz._views.kit.handles import Cursor
from normviz._views.kit.plot import Plot, Range


class AlphaCursor(Cursor):
    """Follows a drag or a click anywhere on the plot."""

    def __init__(self, plot: Plot, set_alpha: Callable[[float], None]) -> None:
        super().__init__(plot)
        self._span: Range = (0.0, 0.0)

        def move(point: Floats) -> None:
            set_alpha(10 ** np.clip(point[0], *self._span))

        self.moved.connect(lambda _, point: move(point))
        plot.swept.connect(lambda _, point: move(point))
        plot.clicked.connect(move)

    def show_alpha(self, alpha: float, span: Range) -> None:
        self._span = span
        self.set(math.log10(alpha) if alpha else -math.inf, f"α = {number(alpha)}", span)

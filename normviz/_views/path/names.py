"""The names of a path's curves."""

from collections.abc import Iterable, Mapping

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from normviz._base.arrays import Floats
from normviz._views.kit.labels import EndLabels, Label
from normviz._views.kit.plot import Plot
from normviz._views.kit.theme import Theme, faded, text_width


def names_room(theme: Theme, texts: Iterable[str]) -> float:
    return max((text_width(theme, text) + 22 * theme.scale for text in texts), default=6.0)


class CurveNames(EndLabels):
    """Each name is tied to one curve or, like a brace, to those of all the columns in its group."""

    def __init__(self, plot: Plot, *, backed: bool = False) -> None:
        super().__init__(plot)
        self.ties: Mapping[Label, Floats] = {}
        self.columns: Mapping[Label, int] = {}
        self._backing = faded(self.theme.paper, 0.85) if backed else None

    def tie(self, named: Iterable[tuple[int, Label, Floats]]) -> None:
        """A column, its label, and the heights to tie that to."""
        entries = list(named)
        self.columns = {label: column for column, label, _ in entries}
        self.ties = {label: heights for _, label, heights in entries}
        self.set(self.ties)

    def draw(self, painter: QPainter) -> None:
        for label, place in self.placed():
            if self._backing is not None:
                painter.fillRect(place, self._backing)
            edge, heights = place.left() if label.sides == "e" else place.right(), self.ties[label]
            painter.setPen(self.theme.pen(faded(label.colour or self.theme.ink, 0.6)))
            for x, y in self.plot.to_pixels(np.column_stack([0 * heights + label.x, heights])).tolist():
                painter.drawLine(QLineF(x, y, edge, place.center().y()))
            self._write(painter, label, place)

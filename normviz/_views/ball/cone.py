"""Marks where a group is zero on the group lasso's ball in space, which is a double cone."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._views.ball.picture import Shape
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Plot

_TURN = np.linspace(0, 2 * np.pi, 181)
_CIRCLE = np.column_stack([np.cos(_TURN), np.sin(_TURN)])


class ConeMarks:
    def __init__(self, plot: Plot) -> None:
        self.rim = Lines(plot, plot.theme.ink, 2.5)
        self.tips = Markers(plot, plot.theme.ink, 9)
        self.labels = Labels(plot, 14)
        self.rim.decorative = self.tips.decorative = True

    def draw(self, shape: Shape, axes: Floats) -> None:
        shown = shape.grouped and len(shape.mesh) > 0
        for layer in (self.rim, self.tips, self.labels):
            layer.setVisible(shown)
        if not shown:
            return
        radius, _, height = np.abs(shape.mesh).max(axis=(0, 1))
        # A point is in sight if a side that meets it faces the viewer.
        outwards, upwards = _CIRCLE @ axes[:2, 2] / radius, axes[2, 2] / height
        rim = radius * _CIRCLE @ axes[:2, :2]
        self.rim.set([np.where((outwards + abs(upwards) >= 0)[:, None], rim, np.nan)])
        tips = [sign * height * axes[2, :2] for sign in (1, -1) if outwards.max() + sign * upwards > 0]
        self.tips.set(tips)
        labels = [Label.at("w₁ = w₂ = 0", tip, sides="e", bold=True, gap=16) for tip in tips]
        self.labels.set([*labels, Label("w₃ = 0", -radius, 0, sides="w", bold=True, gap=10)])

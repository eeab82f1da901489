"""One row's loss against its residual: Huber's, between the squared and the absolute."""

import numpy as np

from normviz._base.text import tr
from normviz._engine.losses import Huber, Squared
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded


class LossCurves:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.band = Boxes(plot, faded(theme.penalty, 0.16))
        self.squared = Lines(plot, theme.solution, 2)
        self.absolute = Lines(plot, theme.loss, 2, dash="dashed")
        self.huber = Lines(plot, theme.penalty, 3)
        self.labels = Labels(plot, avoid=[self.squared, self.absolute, self.huber])
        plot.set_axis("bottom", tr("residual r"))
        plot.set_axis("left", tr("loss of one point"))

    def draw(self, delta: float) -> list[tuple[Layer, str]]:
        """The absolute loss is scaled by δ, to the slope that Huber's ends with."""
        theme, r = self.plot.theme, delta * np.linspace(-5.5, 5.5, 221)
        curves = (
            (self.squared, Squared().value(r, 0 * r), tr("squared loss"), theme.solution, "nw", 3.2),
            (self.absolute, delta * np.abs(r), tr("absolute loss"), theme.loss, "ne", -5.45),
            (self.huber, Huber(delta).value(r, 0 * r), tr("Huber loss"), theme.penalty, "se", 2.8),
        )
        for lines, values, *_ in curves:
            lines.set_xy(r, values)
        self.labels.set(
            Label(name, at * delta, float(np.interp(at * delta, r, values)), colour, sides, bold=True)
            for _, values, name, colour, sides, at in curves
        )
        self.band.set([-delta, -1e99, delta, 1e99])
        self.plot.frame((r[0], r[-1]), (-0.05 * delta**2, 6.4 * delta**2))
        formulas = (
            (self.squared, "r²/2"),
            (self.absolute, "|r|" if delta == 1 else "δ|r|"),
            (self.huber, tr("Huber loss")),
        )
        return [*formulas, (self.band, "|r| ≤ δ")]

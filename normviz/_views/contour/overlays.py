"""Draws the contour view's extra layers."""

import numpy as np

from normviz._base.text import number, tr
from normviz._views.contour.layers import Corners, EigenAxes, Gradients, Levels
from normviz._views.contour.picture import Tangency
from normviz._views.kit.areas import Region
from normviz._views.kit.labels import Label
from normviz._views.kit.marks import Arrows, Lines, Markers
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded


class Overlays:
    def __init__(self, plot: Plot, colour: str) -> None:
        """`colour` is the penalty's."""
        self._theme = theme = plot.theme
        self._colour = colour
        self.zero_region = Region(plot, faded(theme.truth, 0.2))
        self.disc = Lines(plot, theme.truth, 1.4, dash="dotted")
        self.objective = Lines(plot, theme.second, 1)
        self.quadratic = Lines(plot, theme.truth, 1, dash="dashed")
        self.axes = Lines(plot, theme.truth, 1)
        self.guides = Lines(plot, theme.truth, 1, dash="dotted")
        self.guides.decorative = True
        self.shrinkage = Arrows(plot, theme.truth, 2.5).named(tr("shrinkage"))
        self.ridge = Markers(plot, theme.truth, 9, shape="diamond")
        self.fan = Lines(plot, colour, 1, dash="dotted", fill=faded(colour, 0.25))
        self.loss_gradient = Arrows(plot, theme.loss, 3).named("−∇L")
        self.penalty_gradient = Arrows(plot, colour, 3).named("−α∇Ω")
        self.obstacles: list[Layer] = [self.loss_gradient, self.penalty_gradient, self.shrinkage]
        self._parts: dict[str, list[Layer]] = {
            "corners": [self.zero_region, self.disc],
            "objective": [self.objective],
            "quadratic": [self.quadratic],
            "eigen": [self.axes, self.guides, self.shrinkage, self.ridge],
            "gradients": [self.fan, self.loss_gradient, self.penalty_gradient],
        }

    def draw(self, picture: Tangency) -> tuple[list[Label], list[tuple[Layer, str]]]:
        """Returns the labels, and the entries for the key."""
        theme, point = self._theme, picture.point
        labels: list[Label] = []
        key: list[tuple[Layer, str]] = []
        for name, parts in self._parts.items():
            for part in parts:
                part.setVisible(name in picture.layers)
        for name, layer in picture.layers.items():
            match layer:
                case Levels() if name == "objective":
                    self.objective.set(layer.lines)
                    key.append((self.objective, tr("equal objective")))
                case Levels():
                    self.quadratic.set(layer.lines)
                    key.append((self.quadratic, tr("quadratic approximation")))
                case Gradients():
                    heads = point + layer.length * np.array([layer.loss, layer.penalty])
                    self.loss_gradient.set(point, heads[0])
                    self.penalty_gradient.set(point, heads[1])
                    self.fan.set([point + layer.length * np.vstack([layer.fan, layer.fan[:1]])])
                    if np.hypot(*(heads[0] - point)) > 0.01 * picture.frame.size:  # else the dot hides both
                        labels.append(Label.at("−∇L", heads[0], colour=theme.loss, bold=True))
                        labels.append(Label.at("−α∇Ω", heads[1], colour=self._colour, bold=True))
                    key += [(self.fan, tr("subgradients"))] if len(layer.fan) else []
                case Corners():
                    self.zero_region.set(layer.region)
                    self.disc.set([layer.disc])
                    key += [
                        (self.zero_region, tr("optima that give a zero")),
                        (self.disc, tr("reference disc")),
                    ]
                case EigenAxes():
                    labels += self._draw_axes(layer, picture.frame.size)
                    key += [(self.axes, tr("eigen-axes")), (self.ridge, tr("ridge"))]
        return labels, key

    def _draw_axes(self, axes: EigenAxes, size: float) -> list[Label]:
        self.axes.set(np.outer([-40, 40], size * direction) for direction in axes.directions)
        self.guides.set([part, parts.sum(axis=0)] for parts in (axes.before, axes.after) for part in parts)
        self.shrinkage.set(axes.before, axes.after)
        self.ridge.set(axes.after.sum(axis=0))
        return [
            Label.at(f"× {number(factor, 2)}", middle, colour=self._theme.truth, bold=True, gap=8)
            for factor, middle in zip(axes.factors, (axes.before + axes.after) / 2, strict=True)
        ]

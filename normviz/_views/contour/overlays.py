"""Draws the contour view's extra layers."""

import numpy as np

from normviz._base.text import number, tr
from normviz._views.contour.layers import Comparison, Corners, EigenAxes, Forces, Overlay
from normviz._views.contour.picture import ContourPicture
from normviz._views.kit.areas import Region
from normviz._views.kit.labels import Label
from normviz._views.kit.marks import Arrows, Lines, Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded


class Overlays:
    def __init__(self, plot: Plot) -> None:
        self._theme = theme = plot.theme
        self.zero_region = Region(plot, faded(theme.truth, 0.2))
        self.disc = Lines(plot, theme.truth, 1.4, dash="dotted")
        self.objective = Lines(plot, theme.second, 1)
        self.quadratic = Lines(plot, theme.truth, 1, dash="dashed")
        self.other_ball = Lines(plot, theme.second, 2, fill=faded(theme.second, 0.07))
        self.other_axes = Rules(plot, theme.second, 2)
        self.other_trail = Lines(plot, theme.second, 1.2, dash="dashed")
        self.other_solution = Markers(plot, theme.second, 10, shape="square")
        self.axes = Lines(plot, theme.truth, 1)
        self.guides = Lines(plot, theme.truth, 1, dash="dotted")
        self.shrinkage = Arrows(plot, theme.truth, 2.5)
        self.ridge = Markers(plot, theme.truth, 9, shape="diamond")
        self.fan = Lines(plot, theme.penalty, 1, dash="dotted", fill=faded(theme.penalty, 0.25))
        self.loss_pull = Arrows(plot, theme.loss, 3)
        self.penalty_pull = Arrows(plot, theme.penalty, 3)
        self.obstacles: list[Layer] = [self.loss_pull, self.penalty_pull, self.shrinkage, self.other_solution]
        self._parts: dict[str, list[Layer]] = {
            "corners": [self.zero_region, self.disc],
            "objective": [self.objective],
            "quadratic": [self.quadratic],
            "compare": [self.other_ball, self.other_axes, self.other_trail, self.other_solution],
            "eigen": [self.axes, self.guides, self.shrinkage, self.ridge],
            "forces": [self.fan, self.loss_pull, self.penalty_pull],
        }

    def draw(self, picture: ContourPicture) -> tuple[list[Label], list[tuple[Layer, str]]]:
        """Returns the labels, and the entries for the key."""
        theme, point = self._theme, picture.point
        labels: list[Label] = []
        key: list[tuple[Layer, str]] = []
        for name, parts in self._parts.items():
            for part in parts:
                part.setVisible(name in picture.layers)
        for name, layer in picture.layers.items():
            match layer:
                case Overlay() if name == "objective":
                    self.objective.set(layer.lines)
                    key.append((self.objective, tr("equal objective")))
                case Overlay():
                    self.quadratic.set(layer.lines)
                    key.append((self.quadratic, tr("quadratic approximation")))
                case Forces():
                    heads = point + layer.length * np.array([layer.loss, layer.penalty])
                    self.loss_pull.set(point, heads[0])
                    self.penalty_pull.set(point, heads[1])
                    self.fan.set([point + layer.length * np.vstack([layer.fan, layer.fan[:1]])])
                    if np.hypot(*(heads[0] - point)) > 0.01 * picture.frame.size:  # else the dot hides both
                        labels.append(Label.at("−∇L", heads[0], colour=theme.loss, bold=True))
                        labels.append(Label.at("−α∇Ω", heads[1], colour=theme.penalty, bold=True))
                    key += [(self.fan, tr("subgradients"))] if len(layer.fan) else []
                case Comparison():
                    self.other_ball.set([layer.ball.outline])
                    self.other_axes.set(*([[0], [0]] if layer.ball.form == "axes" else []))
                    self.other_trail.set([layer.trail])
                    self.other_solution.set(layer.point)
                    labels.append(Label.at(layer.title, layer.point, colour=theme.second, gap=9))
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
        self.axes.set(np.outer([-9, 9], size * direction) for direction in axes.directions)
        self.guides.set([part, parts.sum(axis=0)] for parts in (axes.before, axes.after) for part in parts)
        self.shrinkage.set(axes.before, axes.after)
        self.ridge.set(axes.after.sum(axis=0))
        return [
            Label.at(f"× {number(factor, 2)}", middle, colour=self._theme.truth, bold=True, gap=8)
            for factor, middle in zip(axes.factors, (axes.before + axes.after) / 2, strict=True)
        ]

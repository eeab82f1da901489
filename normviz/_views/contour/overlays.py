"""Draws the contour view's extra layers."""

import numpy as np

from normviz._base.text import number, tr
from normviz._views.contour.layers import Corners, EigenAxes, Gradients, Levels
from normviz._views.contour.picture import Tangency
from normviz._views.kit.areas import Region
from normviz._views.kit.labels import Label
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Arrows, Markers
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded


class Overlays:
    def __init__(self, plot: Plot, colour: str) -> None:
        """`colour` is the penalty's."""
        self._theme = theme = plot.theme
        self._colour = colour
        self.zero_region = Region(plot, faded(theme.truth, 0.2))
        self.disc = Lines(plot, theme.truth, 1.4, dash="dotted")
        self.objective = Lines(plot, theme.second, 1.4)
        self.quadratic = Lines(plot, theme.truth, 1.6, dash="dashed")
        self.axes = [Lines(plot, theme.truth, 1.5, dash=dash) for dash in ("solid", "dashed")]
        self.guides = Lines(plot, theme.muted, 1.6, dash="dotted")
        self.guides.decorative = True
        self.shrinkage = Arrows(plot, theme.truth, 3.5).named(tr("shrinkage"))
        self.ridge = Markers(plot, theme.truth, 9, shape="diamond")
        self.cone = Lines(plot, theme.truth, 1, fill=faded(theme.truth, 0.14))
        self.loss_gradient = Arrows(plot, theme.loss, 3).named("−∇L")
        self.penalty_gradient = Arrows(plot, colour, 3).named("−α∇Ω")
        self.obstacles: list[Layer] = [
            self.loss_gradient,
            self.penalty_gradient,
            self.shrinkage,
            *self.axes,
            self.disc,
        ]
        self._parts: dict[str, list[Layer]] = {
            "corners": [self.zero_region, self.disc],
            "objective": [self.objective],
            "quadratic": [self.quadratic],
            "eigen": [*self.axes, self.guides, self.shrinkage, self.ridge],
            "gradients": [self.cone, self.loss_gradient, self.penalty_gradient],
        }

    def draw(self, picture: Tangency, solved: bool) -> tuple[list[Label], list[tuple[Layer, str]]]:
        """Returns the labels, and the entries for the key. `solved` is whether the solution is shown."""
        labels: list[Label] = []
        key: list[tuple[Layer, str]] = []
        for name, parts in self._parts.items():
            for part in parts:
                part.setVisible(name in picture.layers)
        for name, layer in picture.layers.items():
            match layer:
                case Levels() if name == "objective":
                    self.objective.set(layer.lines)
                    key.append((self.objective, tr("contours of the objective")))
                case Levels():
                    self.quadratic.set(layer.lines)
                    key.append((self.quadratic, tr("quadratic approximation")))
                case Gradients():
                    labels += self._draw_gradients(layer, picture)
                    title = tr("normal cone") if picture.point.any() else tr("subgradients")
                    key += [(self.cone, title)] if len(layer.fan) else []
                case Corners():
                    self.zero_region.set(layer.region)
                    self.disc.set([layer.disc])
                    key += [
                        (self.zero_region, tr("w* here gives a zero")),
                        (self.disc, tr("reference disc")),
                    ]
                case EigenAxes():
                    labels += self._draw_axes(layer, picture, solved)
                    names = tr("eigenvector 1, λ₁ = {value}"), tr("eigenvector 2, λ₂ = {value}")
                    for line, title, value in zip(self.axes, names, layer.eigenvalues, strict=False):
                        key.append((line, title.format(value=number(value))))
                    key += [(self.ridge, tr("ridge"))] if len(self.ridge.points) else []
        return labels, key

    def _draw_gradients(self, gradients: Gradients, picture: Tangency) -> list[Label]:
        point, at_corner = picture.point, bool(len(gradients.fan))
        heads = point + gradients.length * np.array([gradients.loss, gradients.penalty])
        name = "−αg" if at_corner else "−α∇Ω"  # a corner has no gradient, and g is a subgradient
        self.loss_gradient.set(point, heads[0])
        self.penalty_gradient.named(name).set(point, heads[1])
        # The cone has no end. At the origin it is the whole plane, so the subgradients stand in.
        outward = -gradients.length * np.vstack([gradients.fan, gradients.fan[:1]])
        if at_corner and point.any() and outward.any():
            outward *= 40 * picture.frame.size / np.abs(outward).max()
        self.cone.set([point + outward])
        if np.hypot(*(heads[0] - point)) <= 0.01 * picture.frame.size:  # the dot hides both
            return []
        return [
            Label.at("−∇L", heads[0], colour=self._theme.loss, bold=True),
            # Its head points at the origin, where the axes would strike through a label.
            Label.at(name, (point + heads[1]) / 2, colour=self._colour, bold=True),
        ]

    def _draw_axes(self, axes: EigenAxes, picture: Tangency, solved: bool) -> list[Label]:
        """Through the origin, where ridge rescales along them, or else through w*, as the contours' axes."""
        size, colour = picture.frame.size, self._theme.truth
        centre = np.zeros(2) if solved else axes.before.sum(axis=0)
        before, after = (axes.before, axes.after) if solved else (axes.before[:0], axes.after[:0])
        ridge = after.sum(axis=0)
        for at, line in enumerate(self.axes):
            line.set(
                centre + np.outer([-40, -1, 0, 1, 40], size * direction)
                for direction in axes.directions[at : at + 1]
            )
        self.guides.set([part, parts.sum(axis=0)] for parts in (before, after) for part in parts)
        self.shrinkage.set(before, after)
        self.ridge.set(ridge if solved and not np.allclose(ridge, picture.point) else [])
        labels = [
            Label.at(f"× {number(factor, 2)}", middle, colour=colour, bold=True, gap=10)
            for factor, middle in zip(axes.factors, (before + after) / 2, strict=False)
        ]
        for name, out, direction, part in zip(
            (tr("steep"), tr("flat")),
            (0.17, 0.29),
            axes.directions,
            after if solved else axes.before,
            strict=False,
        ):
            at = part / 2 if solved else centre + out * size * direction
            labels.append(Label.at(name, at, colour=colour, bold=True, gap=8))
        return labels

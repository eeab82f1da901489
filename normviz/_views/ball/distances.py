"""Draws two points, and the ways to measure from one to the other."""

import numpy as np

from normviz._base.text import number, tr
from normviz._views.ball.picture import BallPicture
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import faded

_STREETS = range(-12, 16)


class Distances:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        plot.set_axis("bottom", "x₁", whole=True)
        plot.set_axis("left", "x₂", whole=True)
        with plot.backdrop():
            Rules(plot, faded(theme.faint, 0.6)).set(x=_STREETS, y=_STREETS)
        self.around = Lines(plot, theme.penalty, 1.6, fill=faded(theme.penalty, 0.08))
        self.detour = Lines(plot, theme.penalty, 3, dash="dashed")
        self.direct = Lines(plot, theme.second, 3)
        self.dots = Markers(plot, theme.ink, 8)
        self.ends = Handles(plot, theme.ink)
        self.names = Labels(plot, 15, avoid=[self.detour, self.direct])

    def draw(self, picture: BallPicture) -> list[tuple[Layer, str]]:
        """Returns the entries for the key."""
        theme, p, alone = self.plot.theme, picture.current.p or 0, picture.options.part == "distance"
        a, b = np.array([picture.options.a, picture.options.b])
        corner = np.array([b[0], a[1]])
        across, up = (number(each) for each in np.abs(b - a))
        self.plot.frame(*(((-0.6, 4.6), (-0.6, 3.6)) if alone else ((-1.5, 4.5), (-1.5, 4))))
        self.around.set([] if alone else [picture.around_a])
        self.detour.set([[a, corner, b]])
        self.direct.set([[a, b]])
        self.ends.set([a, b])
        self.dots.set([a, b, corner], names="ABC")

        # Below p = 1 the point is that the detour is shorter, so both ways are measured with that p.
        if 0 < p < 1:
            length = number(picture.distance or 0)
            detour = tr("by way of C: {across} + {up} = {sum}")
            direct = tr("directly, with p = {p}: {length}")
        else:
            length = number(picture.squares**0.5)
            detour = tr("Manhattan (L1): {across} + {up} = {sum}")
            direct = tr("Euclidean (L2): √({across}² + {up}²) = {length}")
        words = {
            "across": across,
            "up": up,
            "sum": number(picture.manhattan),
            "p": number(p),
            "length": length,
        }
        labels = [
            Label.at(name, at, bold=True, gap=13) for name, at in zip("ABC", (a, b, corner), strict=True)
        ]
        if alone and (b - a).all():
            above, right = "n" if b[1] > a[1] else "s", "e" if b[0] > a[0] else "w"
            below, left = "s" if above == "n" else "n", "w" if right == "e" else "e"
            labels += [
                Label.at(length, (a + b) / 2, colour=theme.second, sides=above + left, bold=True, gap=10),
                Label.at(across, (a + corner) / 2, colour=theme.penalty, sides=below, bold=True),
                Label.at(up, (corner + b) / 2, colour=theme.penalty, sides=right, bold=True),
            ]
        self.names.set(labels)
        around = tr("Lp distance from A: {distance}").format(distance=number(picture.distance or 0))
        key: list[tuple[Layer, str]] = [
            (self.direct, direct.format(**words)),
            (self.detour, detour.format(**words)),
        ]
        return key if alone else [*key, (self.around, around)]

"""Draws the shrinkage picture, with the models laid over one another."""

from collections.abc import Iterable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import ShrinkageOptions
from normviz._views.kit.handles import Handles
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import MODEL_DASHES, Theme
from normviz._views.overlay import MODEL_SHAPES, rows_by_model
from normviz._views.shrinkage.picture import ShrinkagePicture, shrinkage_request
from normviz._views.side_by_side import curve_rows
from normviz._views.view import View


class ShrinkageView(View[ShrinkagePicture]):
    id = "shrinkage"
    request = staticmethod(shrinkage_request)

    @staticmethod
    def title() -> str:
        return tr("Shrinkage")

    @staticmethod
    def as_rows(picture: ShrinkagePicture) -> Iterable[Iterable[object]]:
        tables = []
        for rule in picture.panels:
            named = {"output": rule.curves.output, "penalty": rule.curves.cost, "slope": rule.curves.slope}
            shown = {name: [at[~(np.abs(at[:, 0]) > picture.axis.reach)]] for name, at in named.items()}
            tables.append(curve_rows(shown))
        return rows_by_model(["curve", "piece", "x", "y"], picture.lineup.names, tables)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = output, cost, slope = [self.figure.add_plot() for _ in range(3)]
        for plot, across, up in (
            (output, tr("unpenalised coefficient"), tr("penalised coefficient")),
            (cost, "w", tr("penalty, αΩ(w)")),
            (slope, "w", tr("slope, αΩ′(w)")),
        ):
            Rules(plot, theme.faint).set(x=[0], y=[0])
            plot.set_axis("bottom", across)
            plot.set_axis("left", up)
        self.figure.share_axes([cost, slope], "x")
        self.diagonal = Lines(output, theme.muted, 1)
        self.curves = [
            [Lines(plot, theme.model(place), 2.5, dash=dash) for plot in self.plots]
            for place, dash in enumerate(MODEL_DASHES)
        ]
        self.guide = Lines(output, theme.muted, 1, dash="dotted")
        self.input = Handles(output, theme.unpenalised)
        self.dots = [
            [Markers(plot, theme.solution, 9, shape=shape) for plot in self.plots] for shape in MODEL_SHAPES
        ]
        self.guide.decorative = True
        for layer in (self.guide, *(dot for dots in self.dots for dot in dots)):
            layer.on_bare = False
        self.input.moved.connect(lambda _, point: self._move(point))
        output.swept.connect(lambda _, point: self._move(point))

    def draw(self, picture: ShrinkagePicture) -> None:
        reach, given, names = picture.axis.reach, picture.input, picture.lineup.names
        cost, slope = picture.tops
        heights = (-reach, reach), (-0.05 * cost, cost), (-slope, slope)
        for plot, span in zip(self.plots, heights, strict=True):
            plot.frame((-reach, reach), span)
        for place in range(MOST_MODELS):
            lines: list[list[Floats]] = [[], [], []]
            points, name = np.empty((3, 0)), ""
            if place < len(names):
                rule, name = picture.panels[place], names[place]
                lines = [[rule.curves.output], [rule.curves.cost], [rule.curves.slope]]
                points = np.array([(given, rule.output), (rule.output, rule.cost), (rule.output, rule.slope)])
            colours = [self.theme.model(place)] if len(names) > 1 else None
            for curve, dot, line, point in zip(
                self.curves[place], self.dots[place], lines, points, strict=True
            ):
                curve.named(name).set(line)
                dot.named(name).set(point, colours)
        self.diagonal.set([10 * reach * np.array([(-1, -1), (1, 1)])])
        self.input.set([given, given])
        self.guide.set([[(given, given), (given, min((rule.output for rule in picture.panels), key=abs))]])
        key: list[tuple[Layer, str]] = [
            (curves[0], name) for curves, name in zip(self.curves, names, strict=False)
        ]
        self.figure.key.set([*key, (self.diagonal, tr("no penalty")), (self.input, tr("input"))])
        self.figure.sentence.set(picture.sentence)
        self.figure.feature(self.plots[0], self.plots[1:])

    def _move(self, point: Floats) -> None:
        if self.picture is not None:
            share = float(np.clip(point[0] / self.picture.axis.reach, -0.97, 0.97))
            self.set_options(ShrinkageOptions, input=share)

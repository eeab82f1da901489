"""Draws the shrinkage picture, with the models laid over one another."""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import SHRINKAGE_CURVES, ShrinkageOptions
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import EndLabels, Label, Labels, names_room
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Range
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
            named = dict(zip(SHRINKAGE_CURVES, rule.lines, strict=True))
            shown = {name: [at[~(np.abs(at[:, 0]) > picture.axis.reach)]] for name, at in named.items()}
            tables.append(curve_rows(shown))
        return rows_by_model(["curve", "piece", "x", "y"], picture.lineup.names, tables)

    @staticmethod
    def named_values(picture: ShrinkagePicture) -> Mapping[str, float]:
        rule = picture.current
        return {"unpenalised": picture.input, "penalised": rule.output, "threshold": rule.threshold}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = output, cost, slope = [self.figure.add_plot() for _ in range(3)]
        for plot, across, up in (
            (output, tr("unpenalised coefficient, w*"), tr("penalised coefficient, w")),
            (cost, tr("coefficient, w"), tr("penalty, αΩ(w)")),
            (slope, tr("coefficient, w"), tr("slope, αΩ′(w)")),
        ):
            Rules(plot, theme.faint).set(x=[0], y=[0])
            plot.set_axis("bottom", across)
            plot.set_axis("left", up)
        self.figure.share_axes([cost, slope], "x")
        self.bends = [Rules(plot, theme.muted, dash="dotted") for plot in self.plots]
        self.diagonal = Lines(output, theme.muted, 1).named(tr("no penalty"))
        self.curves = [
            [Lines(plot, theme.model(place), 2.5, dash=dash) for plot in self.plots]
            for place, dash in enumerate(MODEL_DASHES)
        ]
        # Where a penalty jumps at zero: the value that it has there, and the one that it only approaches.
        self.at_zero, self.beside_zero = (Markers(cost, theme.ink, 10, hollow=each) for each in (False, True))
        self.guide = Lines(output, theme.muted, 1, dash="dotted")
        self.input = Handles(output, theme.unpenalised).named(tr("unpenalised coefficient"))
        self.dots = [
            [Markers(plot, theme.solution, 9, shape=shape) for plot in self.plots] for shape in MODEL_SHAPES
        ]
        self.bend_names = [Labels(plot) for plot in self.plots]
        self.values = Labels(output, avoid=[self.diagonal, *(curves[0] for curves in self.curves)])
        self.end_names = [EndLabels(plot) for plot in self.plots]
        self.guide.decorative = self.beside_zero.decorative = True
        for layer in (self.guide, *(dot for dots in self.dots for dot in dots)):
            layer.on_bare = False
        self.input.moved.connect(lambda _, point: self._move(point))
        output.swept.connect(lambda _, point: self._move(point))
        titles = tr("all three"), tr("the shrinkage"), tr("the penalty"), tr("its slope")
        choices = zip(("all", *SHRINKAGE_CURVES), titles, strict=True)
        self.controls.choice(tr("Show"), choices, option(ShrinkageOptions, "curve"))

    def draw(self, picture: ShrinkagePicture) -> None:
        reach, names = picture.axis.reach, picture.lineup.names
        alone = None if picture.curve == "all" else SHRINKAGE_CURVES.index(picture.curve)
        self._draw_curves(picture, dotted=not alone)
        cost, slope = picture.tops
        heights = (-reach, reach), (-0.05 * cost, cost), (-slope, slope)
        named = False
        for at, (plot, span) in enumerate(zip(self.plots, heights, strict=True)):
            ends = self._ends(picture, at, span) if at == alone else []
            self.end_names[at].tie((0, label, np.array([label.y])) for label in ends)
            plot.frame(
                (-reach, reach), span, (0, names_room(self.theme, [each.text for each in ends]) * bool(ends))
            )
            named |= bool(ends)
        self.values.set(self._values(picture) if alone == 0 else [])
        key: list[tuple[Layer, str]] = [
            (curves[alone or 0], name) for curves, name in zip(self.curves, names, strict=False)
        ]
        key += [] if alone else [(self.diagonal, tr("no penalty"))]
        self.figure.key.set([] if named else key)
        self.figure.sentence.least_lines = 2 if alone is None else 1
        self.figure.sentence.set(picture.sentence)
        if alone is None:
            self.figure.feature(self.plots[0], self.plots[1:])
        else:
            self.figure.line_up([self.plots[alone]])
        self.figure.lay_out()  # for the foot of each window
        for at, plot in enumerate(self.plots):
            bends, foot = _bends(picture, at) if at == alone else {}, plot.window[1][0]
            self.bends[at].set(x=bends.values())
            self.bend_names[at].set(Label(text, x, foot, sides="ne", gap=5) for text, x in bends.items())

    def _values(self, picture: ShrinkagePicture) -> list[Label]:
        """The input, and what each model that changes it makes of it, the current one first."""
        given, count = picture.input, len(picture.panels)
        labels = [Label(f"w* = {number(given)}", given, given, sides="nw se", gap=14)]
        for place in sorted(range(count), key=lambda place: place != picture.lineup.current):
            if not math.isclose(given, result := picture.panels[place].output):
                colour = self.theme.model(place) if count > 1 else None
                labels.append(Label(f"w = {number(result)}", given, result, colour, "se nw e w", gap=10))
        return labels

    def _draw_curves(self, picture: ShrinkagePicture, *, dotted: bool) -> None:
        reach, given, names = picture.axis.reach, picture.input, picture.lineup.names
        for place in range(MOST_MODELS):
            lines: list[list[Floats]] = [[], [], []]
            points, name = np.empty((3, 0)), ""
            if place < len(names):
                rule, name = picture.panels[place], names[place]
                lines = [[_within(line, self._margin(picture))] for line in rule.lines]
                if dotted:
                    points = np.array(
                        [(given, rule.output), (rule.output, rule.cost), (rule.output, rule.slope)]
                    )
            colours = [self.theme.model(place)] if len(names) > 1 else None
            for curve, dot, line, point in zip(
                self.curves[place], self.dots[place], lines, points, strict=True
            ):
                curve.named(name).set(line)
                dot.named(name).set(point, colours)
        steps = {place: rule.step for place, rule in enumerate(picture.panels) if rule.step}
        inks = [self.theme.model(place) for place in steps]
        self.at_zero.set([(0, 0)] * len(steps), inks, names=[names[place] for place in steps])
        self.beside_zero.set([(0, step) for step in steps.values()], inks)
        self.diagonal.set([min(10 * reach, self._margin(picture)) * np.array([(-1, -1), (1, 1)])])
        self.input.set([given, given])
        self.guide.set([[(given, given), (given, min((rule.output for rule in picture.panels), key=abs))]])

    def _margin(self, picture: ShrinkagePicture) -> float:
        """Where the curves must stop, to leave the margin to their names."""
        return picture.axis.reach if self._names_ends(picture) else math.inf

    def _names_ends(self, picture: ShrinkagePicture) -> bool:
        """A lone plot names its curves at their ends, if it has room and shows its own range."""
        cropped = any(any(plot.zoomed) for plot in self.plots) or self.figure.options.xlim is not None
        has_room = names_room(self.theme, picture.lineup.names) < 0.3 * self.figure.width()
        return picture.curve != "all" and has_room and not cropped

    def _ends(self, picture: ShrinkagePicture, at: int, span: Range) -> list[Label]:
        if not self._names_ends(picture):
            return []
        reach = picture.axis.reach
        ends = [Label(tr("no penalty"), reach, reach, self.theme.muted, "e")] * (at == 0)
        for place, name in enumerate(picture.lineup.names):
            height = float(np.clip(self.curves[place][at].polylines[0][-1, 1], *span))
            ends.append(Label(name, reach, height, self.theme.model(place), "e"))
        return ends

    def _move(self, point: Floats) -> None:
        if self.picture is not None:
            share = float(np.clip(point[0] / self.picture.axis.reach, -0.97, 0.97))
            self.set_options(ShrinkageOptions, input=share)


def _within(line: Floats, reach: float) -> Floats:
    """The part from −`reach` to `reach`, where it has points of its own."""
    return line[~(np.abs(line[:, 0]) > reach)]


def _bends(picture: ShrinkagePicture, at: int) -> dict[str, float]:
    """The current model’s ±α and ±γα, unless another has the same bend elsewhere."""
    shared = {
        name: x
        for name, x in picture.current.bends.items()
        if (at == 0 or name != "α") and all(rule.bends.get(name, x) == x for rule in picture.panels)
    }
    return shared | {f"−{name}": -x for name, x in shared.items()}

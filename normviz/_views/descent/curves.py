"""The plots beside the descent view's plane: the optimality gap, the weights and the shrinkage factors."""

import numpy as np

from normviz._base.text import number, tr
from normviz._engine.learning.optimisers import kept_shares
from normviz._views.descent.picture import Race
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Plot, Range
from normviz._views.kit.theme import Theme

Key = list[tuple[Layer, str]]
_DECADES = 8


def run_styles(theme: Theme) -> tuple[tuple[str, str], ...]:
    return (theme.ink, "solid"), (theme.second, "dashed")


class GapPlot:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.lines = [Lines(plot, colour, 1.8, dash=dash) for colour, dash in run_styles(plot.theme)]
        self.cursor = Rules(plot, plot.theme.muted)
        self.cursor.on_bare = False
        plot.set_heading(tr("Optimality gap"))
        plot.set_axis("left", log=True)
        plot.set_axis("bottom", tr("step"), whole=True)

    def draw(self, race: Race, step: int, last: int) -> Key:
        top = float(np.ceil(np.log10(max(*(float(excess[0]) for excess in race.excess), 1e-290))))
        self.plot.frame((0, last), (top - _DECADES, top + 1))
        logs = [np.log10(np.maximum(each, 10 ** (top - _DECADES - 1))) for each in race.excess]
        for place, lines in enumerate(self.lines):
            lines.named("".join(race.names[place : place + 1]))
            lines.set(np.column_stack([np.arange(len(each)), each]) for each in logs[place : place + 1])
        self.cursor.set(x=[step])
        return list(zip(self.lines, race.names, strict=False))


class WeightsPlot:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.solution = Rules(plot, theme.truth, 1.4, dash="dotted")
        self.lines = [Lines(plot, colour, 1.8, dash=dash) for colour, dash in run_styles(theme)]
        self.dots = [Markers(plot, colour, 6) for colour, _ in run_styles(theme)]
        self.names = Labels(plot, avoid=self.lines)
        self._names: tuple[list[Label], list[Label]] = [], []  # of the weights, and of the runs
        self.cursor = Cursor(plot)
        plot.set_axis("bottom", tr("step"), whole=True)

    def draw(self, race: Race, step: int, last: int, span: Range | None, *, alone: bool) -> Key:
        """A `span` of None holds the axes."""
        plot, names = self.plot, race.stage.names
        plot.set_heading("" if alone else tr("Weights"))
        plot.set_axis("left", tr("weight") if alone else "")
        if span is not None:
            plot.frame((0, last), span)
        for place, (lines, dots) in enumerate(zip(self.lines, self.dots, strict=True)):
            runs = race.runs[place : place + 1]
            curves = [np.column_stack([np.arange(len(each)), each]) for run in runs for each in run.points.T]
            own = [f"{name}, {method}" for method in race.names[place : place + 1] for name in names]
            lines.set(curves, names=own)
            dots.set(np.vstack(curves) if alone and curves else [], names=own)
        self.solution.set(y=race.solution)
        # With no loss, both weights end at zero.
        at, heights = (0, race.runs[0].points[0]) if race.kind == "decay" else (last, race.solution)
        labels = [
            Label(shortened(plot.theme, name, 120), at, height, sides="nw sw se ne", gap=12)
            for name, height in zip(names, heights.tolist(), strict=True)
        ]
        self._names = labels, self._run_labels(race, last) if alone else []
        self.cursor.set(step, tr("step {step}").format(step=step))
        solution = tr("zero") if race.kind == "decay" else tr("solution")
        return [*zip(self.lines, race.names, strict=False), (self.solution, solution)]

    def write_names(self) -> None:
        """Once it is laid out. A weight that the axes show alone needs no name."""
        (weights, runs), (low, high) = self._names, self.plot.window[1]
        seen = [label for label in weights if low <= label.y <= high]
        self.names.set(weights * (len(seen) > 1 or not runs) + runs)

    def _run_labels(self, race: Race, last: int) -> list[Label]:
        """Where two runs are first far apart, on the outer side of each."""
        if len(race.runs) < 2 or any(run.diverged for run in race.runs):
            return []
        first, second = (run.points[: last + 1] for run in race.runs)
        gaps = np.abs(first - second)
        step, column = np.argwhere(gaps >= 0.9 * gaps.max())[0]
        heights = float(first[step, column]), float(second[step, column])
        return [
            Label(
                name, float(step), height, colour, "ne n nw" if height == max(heights) else "sw s se", gap=26
            )
            for name, height, (colour, _) in zip(
                race.names, heights, run_styles(self.plot.theme), strict=True
            )
        ]


class FactorsPlot:
    """How much of w* early stopping and ridge keep along an eigenvector, against its eigenvalue."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        Rules(plot, theme.faint).set(y=[0, 1])
        self.ridge, self.stopping = (
            Lines(plot, theme.penalty, 2.5),
            Lines(plot, theme.ink, 2.5, dash="dashed"),
        )
        self.names = Labels(plot, avoid=[self.ridge, self.stopping])
        plot.set_axis("bottom", tr("eigenvalue λ"), log=True)
        plot.set_axis("left", tr("shrinkage factor"))

    def draw(self, race: Race, step: int) -> Key:
        logs = np.log10(2 / race.stable_rate) + np.linspace(-3, 0, 120)
        eigenvalues = 10**logs
        self.plot.frame((logs[0], logs[-1]), (-0.03, 1.05))
        self.ridge.set_xy(logs, eigenvalues / (eigenvalues + race.alpha))
        self.stopping.set_xy(logs, kept_shares(eigenvalues, race.rate, np.array([float(step)]))[0])
        named = (self.stopping, tr("early stopping"), "nw"), (self.ridge, tr("ridge"), "se")
        colours = self.plot.theme.ink, self.plot.theme.penalty
        self.names.set(
            Label.at(name, curve[np.abs(curve[:, 1] - 0.7).argmin()], colour=colour, sides=side)
            for (lines, name, side), colour in zip(named, colours, strict=True)
            for curve in lines.polylines
        )
        return [
            (self.stopping, tr("early stopping at t = {step}: 1 − (1 − ελ)ᵗ").format(step=step)),
            (self.ridge, tr("ridge at α = {alpha}: λ/(λ + α)").format(alpha=number(race.alpha))),
        ]

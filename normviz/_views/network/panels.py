"""The parts of the network view: a learnt function, the losses, the connections and the weights."""

from itertools import pairwise

import numpy as np
from PySide6.QtCore import QRectF

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.learning.network import Network
from normviz._model.scene import MOST_MODELS
from normviz._views.data_plane import DataLayers
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers, Rules
from normviz._views.kit.plot import Layer, Plot, padded
from normviz._views.kit.theme import MODEL_DASHES, faded
from normviz._views.network.picture import Panel
from normviz._views.network.runs import LOOKS, TEST, TRAINING, VALIDATION

Entries = list[tuple[Layer, str]]
_BINS = np.linspace(-3.1, 3.1, 32)
# The sizes from which a connection is drawn thin, medium and thick.
_SIZES = np.array([0, 0.25, 0.9])


class _Note(Labels):
    """At the top of the plot, in the middle, whatever its axes show."""

    def placed(self) -> list[tuple[Label, QRectF]]:
        return [(label, self._beside(label, self.plot.area.width() / 2, 0, "s")) for label in self.labels]


class FunctionPlot:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.members = Lines(plot, faded(theme.muted, 0.7), 1)
        self.layers = DataLayers(plot)
        self.note = _Note(plot, 15)

    def draw(self, panel: Panel) -> Entries:
        setting = panel.run.entrant.setting
        assert setting.plane is not None
        self.plot.set_square(setting.is_square)
        self.members.set(panel.members)
        key = self.layers.draw(setting.plane, setting.truth, panel.model)
        self.note.set([])
        if (
            not setting.plane.is_curve
            and setting.problem.loss.binary
            and (chance := panel.constant) is not None
        ):
            text = tr("no boundary: {chance:.0%} everywhere").format(chance=chance)
            self.note.set([Label(text, 0, 0, bold=True)])
        boundaries = {self.layers.model: tr("decision boundary"), self.layers.truth: tr("ideal boundary")}
        own: dict[Layer, str] = {} if setting.plane.is_curve else dict(boundaries.items())
        key = [(layer, own.get(layer, text)) for layer, text in key]
        return key + ([(self.members, tr("each network alone"))] if panel.members else [])


class PredictionsPlot:
    """For more inputs than a plot has axes."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.perfect = Lines(plot, theme.faint, 1.5).named(tr("a perfect fit"))
        self.first = Markers(plot, faded(theme.loss, 0.6), 5)
        self.second = Markers(plot, faded(theme.second, 0.8), 6, shape="triangle")

    def draw(self, panel: Panel) -> Entries:
        setting = panel.run.entrant.setting
        data = setting.data
        self.first.set(panel.marks[0])
        self.second.set(panel.marks[1])
        if setting.problem.loss.binary:
            names = [f"{data.target} = {each}" for each in setting.problem.names.classes]
            self.perfect.set([])
            self.plot.frame(padded([1, sum(map(len, panel.marks))], 0.03), (-0.05, 1.05))
            self.plot.set_axis("bottom", tr("validation rows, by prediction"), whole=True)
            self.plot.set_axis("left", tr("chance of {name}").format(name=names[-1]))
        else:
            names, span = (
                [tr("training rows"), tr("validation rows")],
                padded(np.vstack(panel.marks)[:, 1], 0.1),
            )
            self.perfect.set_xy(span, span)
            self.plot.frame(span, span)
            self.plot.set_axis("bottom", tr("predicted"))
            self.plot.set_axis("left", data.target)
        return [(self.first, names[0]), (self.second, names[-1])]


def _logs(curve: Floats) -> Floats:
    return np.log10(np.maximum(curve[curve[:, 0] > 0], 1e-300))


class LossPlot:
    """One network's three losses, or each network's training and validation loss in its own colour."""

    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        self.alone = {
            TRAINING: Lines(plot, theme.loss, 2),
            TEST: Lines(plot, theme.muted, 1.5, dash="dotted"),
            VALIDATION: Lines(plot, theme.second, 2, dash="dashed"),
        }
        places = range(MOST_MODELS)
        self.training = [Lines(plot, faded(theme.model(at), 0.45), 1, dash=MODEL_DASHES[at]) for at in places]
        self.validation = [Lines(plot, theme.model(at), 2, dash=MODEL_DASHES[at]) for at in places]
        self.thin = Lines(plot, theme.muted, 1)  # only for the key
        self.best_epoch = Rules(plot, theme.muted, 1, dash="dashed")
        self.best = Markers(plot, theme.ink, 9, shape="diamond", hollow=True)
        self.labels = Labels(plot, avoid=[*self.alone.values(), *self.validation])
        plot.set_axis("bottom", tr("epoch"), log=True)

    def draw(self, panels: list[Panel], *, alone: bool) -> Entries:
        several, theme = len(panels) > 1, self.plot.theme
        self.plot.set_heading("" if several or alone else tr("Loss"))
        self.plot.set_axis("left", tr("validation loss") if several else tr("loss") * alone, log=True)
        for rows, lines in self.alone.items():
            lines.set([] if several else [_logs(panels[0].curve(rows))])
        for place, (training, validation) in enumerate(zip(self.training, self.validation, strict=True)):
            shown = panels[place : place + several]
            validation.set(_logs(panel.curve(VALIDATION)) for panel in shown)
            names = [tr("{name}, training loss").format(name=panel.name) for panel in shown]
            training.set((_logs(panel.curve(TRAINING)) for panel in shown), names=names)

        epochs = [int(LOOKS[panel.run.best]) for panel in panels]
        least = [max(panel.run.losses[panel.run.best, VALIDATION], 1e-300) for panel in panels]
        points = np.log10(np.column_stack([np.maximum(epochs, 1), least]))
        colours = [theme.model(place) if several else theme.second for place in range(len(panels))]
        self.best.set(points, colours, names=[panel.name for panel in panels])
        labels = {
            epoch: Label.at(f"{epoch:,}", point, colour=colour, sides="s sw se n nw", gap=9)
            for epoch, point, colour in zip(epochs, points, colours, strict=True)
        }
        self.best_epoch.set(x=points[:1, 0] if alone and not several else [])
        for x in self.best_epoch.at_x:
            text = tr("least validation loss, at epoch {epoch:,}").format(epoch=epochs[0])
            labels[epochs[0]] = Label(text, x, points[0, 1] + 0.45, theme.second, "w e")
        self.labels.set(labels.values())
        self._frame(panels)

        key: Entries = [
            (self.alone[TRAINING], tr("training loss")),
            (self.alone[VALIDATION], tr("validation loss")),
        ]
        key += [(self.alone[TEST], tr("test loss"))] if panels[0].run.entrant.setting.test else []
        if several:
            key = [
                *zip(self.validation, (panel.heading for panel in panels), strict=False),
                (self.thin, tr("training loss")),
            ]
        return key + [(self.best, tr("least validation loss"))] * self.best_epoch.is_empty()

    def _frame(self, panels: list[Panel]) -> None:
        """In quarter decades, so that it seldom moves. A training loss may leave by the bottom."""
        held = np.concatenate(
            [_logs(panel.curve(rows))[:, 1] for panel in panels for rows in (VALIDATION, TEST)]
        )
        training = np.concatenate([_logs(panel.curve(TRAINING))[:, 1] for panel in panels])
        if not len(held):  # stopped before the first epoch
            held = training = np.log10(np.maximum(panels[0].run.losses[0], 1e-300))
        low = max(min(training.min(), held.min() - 0.15), held.min() - (0.6 if len(panels) > 1 else 2))
        high = max(held.max(), training.max()) + 0.1
        self.plot.frame(
            (0, float(np.log10(LOOKS[-1])) + 0.05), (np.floor(4 * low) / 4, np.ceil(4 * high) / 4)
        )


class Diagram:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        plot.frame((-0.3, 3.3), (-0.6, 0.5))
        self.connections = {
            (sign, size): Lines(plot, faded(colour, opacity), width)
            for size, (width, opacity) in enumerate(((1, 0.25), (1, 0.9), (2.4, 0.95)))
            for sign, colour in ((1, theme.loss), (-1, theme.penalty))
        }
        self.idle_units = Markers(plot, theme.muted, 8, hollow=True)
        self.units = Markers(plot, theme.ink, 9)
        names = {0.0: tr("inputs"), 1.5: tr("hidden layers"), 3.0: tr("output")}
        Labels(plot).set(Label(name, x, -0.55, theme.muted, "on") for x, name in names.items())
        for layer in (*self.connections.values(), self.idle_units, self.units):
            layer.decorative = True  # their places are no numbers to read off

    def draw(self, network: Network, *, large: bool) -> Entries:
        units = [
            np.column_stack([np.full(size, at), (np.arange(size) - (size - 1) / 2) / max(size, 4)])
            for at, size in enumerate(network.sizes)
        ]
        matrices = [layer[:-1] for layer in network.layers()]
        ends = np.concatenate(
            [
                np.stack(np.broadcast_arrays(before[:, None], after), axis=2).reshape(-1, 2, 2)
                for before, after in pairwise(units)
            ]
        )
        weights = np.concatenate([matrix.ravel() for matrix in matrices])
        sizes = np.searchsorted(_SIZES, np.abs(weights)) - 1
        for (sign, size), lines in self.connections.items():
            lines.set(ends[(np.sign(weights) == sign) & (sizes == size)])
        live = np.concatenate([*(matrix.any(axis=1) for matrix in matrices), [True]])
        for markers, which, size in ((self.units, live, 9), (self.idle_units, ~live, 8)):
            markers.set(np.vstack(units)[which])
            markers.set_size(4 if max(network.sizes) > 20 else size + 5 * large)
        key: Entries = [
            (self.connections[1, 2], tr("positive weight")),
            (self.connections[-1, 2], tr("negative weight")),
        ]
        return key + [(self.idle_units, tr("unused unit"))] * (not live.all())


class Histogram:
    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.counts = Boxes(plot, plot.theme.muted).named(tr("non-zero weights"))
        self.zeros = Boxes(plot, plot.theme.truth)
        plot.set_axis("left", whole=True)

    def draw(self, weights: Floats) -> Entries:
        counts = np.histogram(np.clip(weights[weights != 0], -3, 3), _BINS)[0]
        self.counts.set(np.column_stack([_BINS[:-1] + 0.015, 0 * counts, _BINS[1:] - 0.015, counts]))
        self.zeros.set([-0.085, counts[15], 0.085, counts[15] + np.count_nonzero(weights == 0)])
        self.plot.frame((-3.2, 3.2), (0, 1.03 * len(weights)))
        return [(self.zeros, tr("exactly zero"))] * (not weights.all())

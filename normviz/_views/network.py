"""A small neural network, trained under the scene's penalty."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint, publish
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared, Selection, prepare
from normviz._data.generators import Counts, Outliers, Polynomial, TwoClass
from normviz._data.table import Source
from normviz._engine.learning.network import Connections, Examples, Network, train
from normviz._engine.penalties import Lasso, Penalty
from normviz._engine.problem import Problem
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import NetworkOptions
from normviz._views.data_plane import DataLayers, DataPlane, Traced
from normviz._views.kit.controls import option
from normviz._views.kit.marks import Boxes, Lines, Markers
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.overlay import series_rows
from normviz._views.view import Inapplicable, View

EPOCHS = 2000
_DRAFT_EPOCHS, _LOOK_EVERY, _MOST_ROWS = 80, 20, 1000
_BINS = np.linspace(-3.1, 3.1, 32)
# The sizes from which a connection is drawn thin, medium and thick.
_SIZES = np.array([0, 0.25, 0.9])


@dataclass(frozen=True, eq=False)
class _Setting:
    problem: Problem
    plane: DataPlane
    truth: list[Floats]
    training: Examples
    test: Examples


@dataclass(frozen=True, eq=False)
class _Start:
    network: Network
    penalised: Mask
    penalty: Penalty  # bound to those parameters


@dataclass(frozen=True, eq=False)
class NetworkPicture:
    setting: _Setting
    network: Network
    model: Traced
    losses: Floats  # rows of epoch, training loss and test loss
    sentence: str


def _request(queries: Queries) -> Request[NetworkPicture]:
    scene = queries.scene
    setting = request(_setting, queries.data, queries.problem, scene.subject.origin, priority=Priority.SETUP)
    start = request(_start, setting, scene.penalty, scene.options_of(NetworkOptions), priority=Priority.SETUP)
    name = model_names(scene.models)[scene.current] if len(scene.models) > 1 else ""
    if queries.draft:
        return request(_trained, setting, start, scene.alpha, name, _DRAFT_EPOCHS)
    return request(_trained, setting, start, scene.alpha, name, EPOCHS, priority=Priority.BACKGROUND)


def _on_the_curve(scene: Scene) -> Scene:
    return scene.with_data(Polynomial())


def _setting(data: Prepared, problem: Problem, origin: Source) -> _Setting:
    if not isinstance(origin, Polynomial | TwoClass | Outliers | Counts) or not (
        data.truth and DataPlane.suits(data) and data.sample_weight is None
    ):
        raise Inapplicable(
            tr("The network learns the noisy curve, the outliers, the counts or the two classes."),
            tr("Use the noisy curve"),
            _on_the_curve,
        )

    def examples(inputs: Floats, y: Floats, offset: Floats | None) -> Examples:
        rows = slice(_MOST_ROWS)
        return Examples(problem.loss, inputs[rows], y[rows], 0.0 if offset is None else offset[rows])

    test = examples(data.inputs_test, data.y_test, data.offset_test)
    if not len(data.y_test):
        fresh = prepare(replace(origin, rows=400, seed=(origin.seed + 1) % 2**32).read(), Selection(degree=1))
        test = examples(fresh.inputs, fresh.y, fresh.offset)
    plane = DataPlane.of(data, problem.loss)
    return _Setting(problem, plane, plane.truth(), examples(data.inputs, data.y, data.offset), test)


def _start(setting: _Setting, penalty: Penalty, options: NetworkOptions) -> _Start:
    if np.isinf(penalty.subdifferential(np.zeros(1))[1]).any():
        raise Inapplicable(
            tr(
                "This penalty is infinitely steep at zero, so gradient steps cannot train a network under it."
            ),
            tr("Use the lasso"),
            lambda scene: scene.with_penalty(Lasso()),
        )
    network = Network.seeded(
        (setting.training.inputs.shape[1], options.units, options.units, 1), options.seed
    )
    penalised = network.is_weight | options.biases_too
    bound = penalty.bound_to(Connections(network, setting.training, penalised, EPOCHS))
    return _Start(network, penalised, bound)


def _trained(setting: _Setting, start: _Start, alpha: float, name: str, epochs: int) -> NetworkPicture:
    notes = [tr("This is {model}.").format(model=name)] if name else []
    if start.penalty.sparse and not start.penalty.separable:
        notes.append(tr("The weights out of each unit are a group."))
    if setting.problem.penalty_factor is not None:
        notes.append(tr("Penalty factors belong to columns, so they do not act here."))
    network, run = (
        start.network,
        train(start.network, setting.training, start.penalty, alpha, start.penalised, EPOCHS),
    )
    losses = [(0, network.loss(setting.training), network.loss(setting.test))]
    for epoch, network in zip(range(1, epochs + 1), run, strict=False):
        if epoch % _LOOK_EVERY == 0:
            checkpoint(epoch / epochs)
            losses.append((epoch, network.loss(setting.training), network.loss(setting.test)))
        if epoch % (10 * _LOOK_EVERY) == 0 and epoch < epochs:
            publish(_picture(setting, network, losses, notes))
    return _picture(setting, network, losses, notes)


def _picture(
    setting: _Setting, network: Network, losses: list[tuple[int, float, float]], notes: list[str]
) -> NetworkPicture:
    weights, (epoch, training, test) = network.parameters[network.is_weight], losses[-1]
    sentence = tr(
        "After {epoch:,} epochs the training loss is {training} and the test loss {test}. "
        "{zeros} of {total} weights are exactly zero."
    ).format(
        epoch=epoch,
        training=number(training),
        test=number(test),
        zeros=np.count_nonzero(weights == 0),
        total=len(weights),
    )
    model = setting.plane.traced(setting.problem, network.output(setting.plane.probes))
    return NetworkPicture(setting, network, model, np.array(losses), " ".join([sentence, *notes]))


class NetworkView(View[NetworkPicture]):
    id = "network"
    shows_fit = False
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Neural network")

    @staticmethod
    def as_rows(picture: NetworkPicture) -> Iterable[Iterable[object]]:
        weights, setting = picture.network.parameters[picture.network.is_weight], picture.setting
        series = {
            "data": [setting.plane.points],
            "model": picture.model.lines,
            "truth": setting.truth,
            "training_loss": [picture.losses[:, [0, 1]]],
            "test_loss": [picture.losses[:, [0, 2]]],
            "weight": [np.column_stack([np.arange(1, len(weights) + 1), weights])],
        }
        return [["series", "x", "y"], *series_rows(series)]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = function, losses, diagram, histogram = [
            self.figure.add_plot(axes=place != 2) for place in range(4)
        ]
        for plot, heading in zip(
            self.plots, (tr("Learnt function"), tr("Loss"), tr("Connections"), tr("Weights")), strict=True
        ):
            plot.set_heading(heading)
        self.layers = DataLayers(function)
        self.training, self.test = Lines(losses, theme.loss, 2), Lines(losses, theme.second, 2, dash="dashed")
        losses.set_axis("bottom", tr("epoch"))
        losses.set_axis("left", log=True)
        diagram.frame((-0.15, 3.15), (-0.55, 0.55))
        self.connections = {
            (sign, size): Lines(diagram, faded(colour, opacity), width)
            for size, (width, opacity) in enumerate(((1, 0.25), (1, 0.9), (2.4, 0.95)))
            for sign, colour in ((1, theme.loss), (-1, theme.penalty))
        }
        self.idle_units = Markers(diagram, theme.muted, 8, hollow=True)
        self.units = Markers(diagram, theme.ink, 9)
        for layer in (*self.connections.values(), self.idle_units, self.units):
            layer.decorative = True  # their places are no numbers to read off
        self.counts = Boxes(histogram, theme.muted).named(tr("non-zero weights"))
        self.zeros = Boxes(histogram, theme.truth)
        histogram.set_axis("left", whole=True)
        self.controls.number(tr("Units a layer"), option(NetworkOptions, "units"))
        self.controls.number(tr("Seed"), option(NetworkOptions, "seed"))
        self.controls.toggle(tr("Penalise the biases too"), option(NetworkOptions, "biases_too"))

    def draw(self, picture: NetworkPicture) -> None:
        network, (_, losses, _, histogram) = picture.network, self.plots
        key = self.layers.draw(picture.setting.plane, picture.setting.truth, picture.model)
        epochs, logs = picture.losses[:, 0], np.log10(np.maximum(picture.losses[:, 1:], 1e-300))
        self.training.set_xy(epochs, logs[:, 0])
        self.test.set_xy(epochs, logs[:, 1])
        losses.frame((0, EPOCHS), padded([np.clip(np.floor(logs.min()), -6, -3), 0.5, logs.max()], 0.03))
        self._draw_diagram(network)
        weights = network.parameters[network.is_weight]
        counts = np.histogram(np.clip(weights[weights != 0], -3, 3), _BINS)[0]
        self.counts.set(np.column_stack([_BINS[:-1] + 0.015, 0 * counts, _BINS[1:] - 0.015, counts]))
        self.zeros.set([-0.085, counts[15], 0.085, counts[15] + np.count_nonzero(weights == 0)])
        histogram.frame((-3.2, 3.2), (0, 1.03 * len(weights)))
        more: list[tuple[Layer, str]] = [
            (self.training, tr("training loss")),
            (self.test, tr("test loss")),
            (self.connections[1, 2], tr("positive")),
            (self.connections[-1, 2], tr("negative")),
            (self.zeros, tr("exactly zero")),
        ]
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set(key + more)
        room = self.figure.room()
        self.figure.tile(self.plots, 4 if room.width() > 2.6 * room.height() else 2)

    def _draw_diagram(self, network: Network) -> None:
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
        self.units.set(np.vstack(units)[live])
        self.idle_units.set(np.vstack(units)[~live])

"""A small neural network, trained under the scene's penalty."""

from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint, publish
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared, Selection, prepare
from normviz._data.generators import Polynomial, TwoClass
from normviz._data.table import Source
from normviz._engine.learning.network import Network, train
from normviz._engine.penalties import Penalty, Ridge
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import NetworkOptions
from normviz._views.data_plane import DataLayers, DataPlane, Traced
from normviz._views.kit.controls import option
from normviz._views.kit.marks import Boxes, Lines, Markers
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import Inapplicable, View

EPOCHS = 2000
_DRAFT_EPOCHS, _LOOK_EVERY, _MOST_ROWS = 80, 20, 1000
_BINS = np.linspace(-3.1, 3.1, 32)
# The sizes from which a connection is drawn thin, medium and thick.
_SIZES = np.array([0, 0.25, 0.9])


@dataclass(frozen=True, eq=False)
class _Examples:
    plane: DataPlane
    truth: list[Floats]
    training: tuple[Floats, Floats]
    test: tuple[Floats, Floats]


@dataclass(frozen=True, eq=False)
class NetworkPicture:
    examples: _Examples
    network: Network
    model: Traced
    losses: Floats  # rows of epoch, training loss and test loss
    sentence: str


def _request(queries: Queries) -> Request[NetworkPicture]:
    scene = queries.scene
    examples = request(_examples, queries.data, scene.subject.origin, priority=Priority.SETUP)
    arguments = examples, scene.penalty, scene.alpha, scene.options_of(NetworkOptions)
    if queries.draft:
        return request(_trained, *arguments, _DRAFT_EPOCHS)
    return request(_trained, *arguments, EPOCHS, priority=Priority.BACKGROUND)


def _on_the_curve(scene: Scene) -> Scene:
    return scene.with_data(Polynomial())


def _examples(data: Prepared, origin: Source) -> _Examples:
    if not isinstance(origin, Polynomial | TwoClass) or data.truth is None:
        raise Inapplicable(
            tr("The network learns the noisy curve or the two classes in the plane."),
            tr("Use the noisy curve"),
            _on_the_curve,
        )
    test = data.inputs_test, data.y_test
    if not len(data.y_test):
        fresh = prepare(replace(origin, rows=400, seed=(origin.seed + 1) % 2**32).read(), Selection(degree=1))
        test = fresh.inputs, fresh.y
    plane = DataPlane.of(data)
    return _Examples(
        plane,
        plane.truth(),
        (data.inputs[:_MOST_ROWS], data.y[:_MOST_ROWS]),
        (test[0][:_MOST_ROWS], test[1][:_MOST_ROWS]),
    )


def _trained(
    examples: _Examples, penalty: Penalty, alpha: float, options: NetworkOptions, epochs: int
) -> NetworkPicture:
    share = penalty.l1_share
    if share is None:
        raise Inapplicable(
            tr("The network trains under L1, L2 or a mix of the two."),
            tr("Use ridge"),
            lambda scene: scene.with_penalty(Ridge()),
        )
    inputs, y = examples.training
    start = Network.seeded(
        (inputs.shape[1], options.units, options.units, 1), not examples.plane.is_curve, options.seed
    )
    losses = [(0, start.loss(inputs, y), start.loss(*examples.test))]
    network, run = (
        start,
        train(start, inputs, y, alpha * share, alpha * (1 - share), options.biases_too, EPOCHS),
    )
    for epoch, network in zip(range(1, epochs + 1), run, strict=False):
        if epoch % _LOOK_EVERY == 0:
            checkpoint(epoch / epochs)
            losses.append((epoch, network.loss(inputs, y), network.loss(*examples.test)))
        if epoch % (10 * _LOOK_EVERY) == 0 and epoch < epochs:
            publish(_picture(examples, network, losses))
    return _picture(examples, network, losses)


def _picture(examples: _Examples, network: Network, losses: list[tuple[int, float, float]]) -> NetworkPicture:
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
    return NetworkPicture(
        examples,
        network,
        examples.plane.trace(network.output(examples.plane.probes), 0),
        np.array(losses),
        sentence,
    )


class NetworkView(View[NetworkPicture]):
    id = "network"
    shows_fit = False
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Neural network")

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
        self.counts, self.zeros = Boxes(histogram, theme.muted), Boxes(histogram, theme.truth)
        histogram.set_axis("left", whole=True)
        self.controls.number(tr("Units a layer"), option(NetworkOptions, "units"))
        self.controls.number(tr("Seed"), option(NetworkOptions, "seed"))
        self.controls.toggle(tr("Penalise the biases too"), option(NetworkOptions, "biases_too"))

    def draw(self, picture: NetworkPicture) -> None:
        network, (_, losses, _, histogram) = picture.network, self.plots
        key = self.layers.draw(picture.examples.plane, picture.examples.truth, picture.model)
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

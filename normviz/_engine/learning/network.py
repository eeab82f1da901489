"""A small multilayer perceptron, trained on all its rows at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.learning.optimisers import Adam
from normviz._engine.losses import Loss
from normviz._engine.penalties import Lasso, Penalty

_RATE = 0.03


@dataclass(frozen=True, eq=False)
class Examples:
    loss: Loss
    inputs: Floats
    y: Floats
    offset: Floats | float = 0.0


@dataclass(frozen=True, eq=False)
class Network:
    """tanh layers of these `sizes`, inputs first, and a linear output. Its `parameters` are one vector."""

    sizes: tuple[int, ...]
    parameters: Floats

    @classmethod
    def seeded(cls, sizes: tuple[int, ...], seed: int) -> "Network":
        random = np.random.RandomState(seed)
        blocks = [random.randn((before + 1) * after) / np.sqrt(before) for before, after in pairwise(sizes)]
        return cls(sizes, np.concatenate(blocks))

    def layers(self, vector: Floats | None = None) -> list[Floats]:
        """Views of the parameters, or of a vector like them: inputs × outputs, then a row of biases."""
        vector, start, layers = self.parameters if vector is None else vector, 0, []
        for before, after in pairwise(self.sizes):
            layers.append(vector[start : start + (before + 1) * after].reshape(-1, after))
            start += (before + 1) * after
        return layers

    @property
    def is_weight(self) -> Mask:
        marks = np.ones(len(self.parameters))
        for layer in self.layers(marks):
            layer[-1] = 0
        return marks.astype(bool)

    @property
    def units(self) -> Indices:
        """A label for each parameter. The weights out of one unit share one, and each bias has its own."""
        rows = [(len(layer) - 1, layer.shape[1]) for layer in self.layers()]
        sizes = [size for before, after in rows for size in [after] * before + [1] * after]
        return np.repeat(np.arange(len(sizes)), sizes)

    def _activations(self, inputs: Floats) -> list[Floats]:
        *hidden, last = self.layers()
        values = [inputs]
        for layer in hidden:
            values.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
        return [*values, values[-1] @ last[:-1] + last[-1]]

    def output(self, inputs: Floats) -> Floats:
        """η, the prediction before the loss's link."""
        return self._activations(inputs)[-1][:, 0]

    def loss(self, examples: Examples) -> float:
        return float(examples.loss.value(examples.y, self.output(examples.inputs) + examples.offset).mean())

    def gradient(self, examples: Examples, decay: Floats) -> Floats:
        """Of the loss plus ½Σ decay·w², by back-propagation. The penalty just adds a term to each entry."""
        inputs, y = examples.inputs, examples.y
        *values, output = self._activations(inputs)
        blame = -examples.loss.residuals(y, output[:, 0] + examples.offset)[:, None] / len(y)
        gradient = np.empty(len(self.parameters))
        for layer, slopes, value in reversed(
            list(zip(self.layers(), self.layers(gradient), values, strict=True))
        ):
            slopes[:-1], slopes[-1] = value.T @ blame, blame.sum(axis=0)
            blame = blame @ layer[:-1].T * (1 - value * value) if value is not inputs else blame
        return np.asarray(gradient + decay * self.parameters)


def train(
    start: Network, examples: Examples, penalty: Penalty, alpha: float, penalised: Mask, epochs: int
) -> Iterator[Network]:
    """The network after each epoch of Adam. `penalty` is bound to the `penalised` parameters.

    An L2 term joins the gradient, as in the textbooks. The rest acts by its prox, so zeros are exact.
    """
    decay, share = np.zeros(len(penalised)), penalty.l1_share
    if share is not None:
        decay[penalised] = penalty.alphas(alpha * (1 - share))
        penalty, alpha = Lasso(factors=penalty.factors), alpha * share
    blocks = penalty.blocks(int(penalised.sum()))
    network, adam, sizes = start, Adam(), np.bincount(blocks)
    for epoch in range(epochs):
        checkpoint()
        mean, size = adam.update(network.gradient(examples, decay))
        if sizes.max() > 1:  # weights that the penalty joins must share a step
            size[penalised] = (np.bincount(blocks, size[penalised]) / sizes)[blocks]
        # The rate falls to nothing, so that the last network has come to rest.
        rates = _RATE * min(1.0, 2 - 2 * epoch / epochs) / size
        moved = network.parameters - rates * mean
        if alpha:
            moved[penalised] = penalty.prox(moved[penalised], alpha, rates[penalised])
        network = Network(start.sizes, moved)
        yield network


@dataclass(frozen=True, eq=False)
class Connections:
    """A network's `penalised` parameters, as the columns that a penalty is bound to. A unit is a group."""

    start: Network
    examples: Examples
    penalised: Mask
    epochs: int
    factors = None
    standardised = False

    @property
    def groups(self) -> Indices:
        return np.unique(self.start.units[self.penalised], return_inverse=True)[1]

    def name(self, column: int) -> str:
        return str(column)

    def root(self, columns: Indices) -> Floats:
        return np.eye(len(columns))

    def pilot(self) -> Floats:
        *_, last = train(self.start, self.examples, Lasso(), 0.0, self.penalised, self.epochs)
        return last.parameters[self.penalised]

"""A small multilayer perceptron, trained on all its rows at once."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.learning.optimisers import Adam
from normviz._engine.losses.logistic import sigmoid, softplus

_RATE = 0.03


@dataclass(frozen=True, eq=False)
class Network:
    """tanh layers of these `sizes`, inputs first, and a linear output. Its `parameters` are one vector."""

    sizes: tuple[int, ...]
    parameters: Floats
    logistic: bool

    @classmethod
    def seeded(cls, sizes: tuple[int, ...], logistic: bool, seed: int) -> "Network":
        random = np.random.RandomState(seed)
        blocks = [random.randn((before + 1) * after) / np.sqrt(before) for before, after in pairwise(sizes)]
        return cls(sizes, np.concatenate(blocks), logistic)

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

    def _activations(self, inputs: Floats) -> list[Floats]:
        *hidden, last = self.layers()
        values = [inputs]
        for layer in hidden:
            values.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
        return [*values, values[-1] @ last[:-1] + last[-1]]

    def output(self, inputs: Floats) -> Floats:
        """The prediction or, for classes, its log-odds."""
        return self._activations(inputs)[-1][:, 0]

    def loss(self, inputs: Floats, y: Floats) -> float:
        output = self.output(inputs)
        return float((softplus((1 - 2 * y) * output) if self.logistic else (output - y) ** 2 / 2).mean())

    def gradient(self, inputs: Floats, y: Floats, decay: Floats) -> Floats:
        """Of the loss plus ½Σ decay·w², by back-propagation. The penalty just adds a term to each entry."""
        *values, output = self._activations(inputs)
        blame = ((sigmoid(output) if self.logistic else output) - y[:, None]) / len(y)
        gradient = np.empty(len(self.parameters))
        for layer, slopes, value in reversed(
            list(zip(self.layers(), self.layers(gradient), values, strict=True))
        ):
            slopes[:-1], slopes[-1] = value.T @ blame, blame.sum(axis=0)
            blame = blame @ layer[:-1].T * (1 - value * value) if value is not inputs else blame
        return np.asarray(gradient + decay * self.parameters)


def train(
    start: Network, inputs: Floats, y: Floats, l1: float, l2: float, biases_too: bool, epochs: int
) -> Iterator[Network]:
    """The network after each epoch of Adam. L1 acts by its proximal step, so its zeros are exact."""
    penalised = start.is_weight | biases_too
    network, adam = start, Adam()
    for epoch in range(epochs):
        checkpoint()
        mean, size = adam.update(network.gradient(inputs, y, np.where(penalised, l2, 0.0)))
        # The rate falls to nothing, so that the last network has come to rest.
        rates = _RATE * min(1.0, 2 - 2 * epoch / epochs) / size
        moved, threshold = network.parameters - rates * mean, rates * l1 * penalised
        network = Network(start.sizes, moved - np.clip(moved, -threshold, threshold), start.logistic)
        yield network

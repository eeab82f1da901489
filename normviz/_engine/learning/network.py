"""A small multilayer perceptron."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.losses import Loss


@dataclass(frozen=True, eq=False)
class Examples:
    """Rows, and how a network's output f predicts them: η = offset + unit·f."""

    loss: Loss
    inputs: Floats
    y: Floats
    offset: Floats
    weights: Floats | None = None  # of the rows, with a mean of 1
    unit: float = 1.0

    def part(self, rows: Indices) -> "Examples":
        weights = None if self.weights is None else self.weights[rows]
        return replace(
            self, inputs=self.inputs[rows], y=self.y[rows], offset=self.offset[rows], weights=weights
        )

    def eta(self, output: Floats) -> Floats:
        return self.offset + self.unit * output

    def mean_loss(self, output: Floats) -> float:
        return float(np.average(self.loss.value(self.y, self.eta(output)), weights=self.weights))


@dataclass(frozen=True, eq=False)
class Network:
    """tanh layers of these `sizes`, inputs first, and a linear output. Its `parameters` are one vector."""

    sizes: tuple[int, ...]
    parameters: Floats

    @classmethod
    def seeded(cls, sizes: tuple[int, ...], seed: int | list[int]) -> "Network":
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

    @staticmethod
    def _forward(
        layers: list[Floats], inputs: Floats, masks: Sequence[Floats]
    ) -> tuple[list[Floats], list[Floats], Floats]:
        """What each layer takes in, the hidden units before their masks, and the output."""
        *hidden, last = layers
        values, units = [inputs], []
        for depth, layer in enumerate(hidden):
            units.append(np.tanh(values[-1] @ layer[:-1] + layer[-1]))
            values.append(units[-1] * masks[depth] if masks else units[-1])
        return values, units, (values[-1] @ last[:-1] + last[-1])[:, 0]

    def output(self, inputs: Floats, masks: Sequence[Floats] = ()) -> Floats:
        """Dropout's `masks` multiply the hidden layers, each by rows × units."""
        return self._forward(self.layers(), inputs, masks)[2]

    def gradient(self, examples: Examples, masks: Sequence[Floats] = ()) -> Floats:
        """Of the mean loss over unit², by back-propagation."""
        layers, gradient = self.layers(), np.empty(len(self.parameters))
        values, units, output = self._forward(layers, examples.inputs, masks)
        residuals = examples.loss.residuals(examples.y, examples.eta(output))
        if examples.weights is not None:
            residuals = residuals * examples.weights
        blame, slopes = residuals[:, None] / -(len(output) * examples.unit), self.layers(gradient)
        for depth in reversed(range(len(layers))):
            slopes[depth][:-1], slopes[depth][-1] = values[depth].T @ blame, blame.sum(axis=0)
            if depth:
                blame = blame @ layers[depth][:-1].T * (1 - units[depth - 1] ** 2)
                blame = blame * masks[depth - 1] if masks else blame
        return gradient

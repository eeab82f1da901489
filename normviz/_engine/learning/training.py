"""Trains a network under a penalty, dropout or input noise."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.learning.network import Examples, Network
from normviz._engine.learning.noise import dropout_mask
from normviz._engine.learning.optimisers import Adam
from normviz._engine.penalties import Lasso, Penalty

Optimiser = Literal["sgd", "adam", "adamw"]
RATES = {"sgd": 0.2, "adam": 0.03, "adamw": 0.03}
SGD_BATCHES = 3  # in an epoch. Adam takes all the rows at once.
_LONGEST_SGD_GRADIENT = 1.0
_MASKS, _NOISE, _ORDER, _STARTS, _SAMPLES = range(5)


@dataclass(frozen=True)
class Recipe:
    """All that decides a training run, apart from its rows."""

    units: int
    seed: int
    epochs: int
    optimiser: Optimiser = "adam"
    penalty: Penalty = field(default_factory=Lasso)  # bound to the `penalised` parameters
    alpha: float = 0.0
    biases_too: bool = False
    # The epochs over which a sparse penalty rises from nothing. All zeros is a local minimum under one, and
    # a network that feels it in full from the start often ends there.
    warm_up: int = 0
    dropout: float = 0.0  # the share of hidden units that each row loses at each step
    noise: float = 0.0  # in standard deviations of each input
    member: int = 0  # from 1, of an average: each has its own start and its own bootstrap sample

    def start(self, examples: Examples) -> Network:
        sizes = examples.inputs.shape[1], self.units, self.units, 1
        return Network.seeded(sizes, [self.seed, _STARTS, self.member] if self.member else self.seed)

    def penalised(self, network: Network) -> Mask:
        return network.is_weight | self.biases_too


def _batches(recipe: Recipe, examples: Examples) -> Iterator[list[tuple[Examples, list[Floats]]]]:
    """For each epoch, each step's rows and dropout masks."""
    if recipe.member:
        random = np.random.RandomState([recipe.seed, _SAMPLES, recipe.member])
        examples = examples.part(random.randint(len(examples.y), size=len(examples.y)))
    stream = cache(lambda quantity: np.random.RandomState([recipe.seed, quantity]))  # slow to seed
    sizes, rows = recipe.noise * examples.inputs.std(axis=0), len(examples.y)

    def masks_for(part: Examples) -> list[Floats]:
        shape = 2, len(part.y), recipe.units
        return (
            list(dropout_mask(stream(_MASKS).random_sample(shape), recipe.dropout)) if recipe.dropout else []
        )

    while True:
        parts = [examples]
        if recipe.noise:
            parts = [
                replace(
                    examples,
                    inputs=examples.inputs + sizes * stream(_NOISE).standard_normal((rows, len(sizes))),
                )
            ]
        if recipe.optimiser == "sgd":
            shuffled = stream(_ORDER).permutation(rows)
            parts = [parts[0].part(shuffled[at::SGD_BATCHES]) for at in range(min(SGD_BATCHES, rows))]
        yield [(part, masks_for(part)) for part in parts]


def train(recipe: Recipe, examples: Examples) -> Iterator[Network]:
    """The network after each epoch, on the way to the least L + αΩ(unit·w).

    Under Adam an L2 term joins the gradient, as in the textbooks. AdamW shrinks the weights by 1 − εα
    instead, and under SGD the two are the same. The rest of the penalty acts by its prox, so zeros are exact.
    """
    network, adam, unit = recipe.start(examples), Adam(), examples.unit
    penalised, penalty, alpha = recipe.penalised(network), recipe.penalty, recipe.alpha
    decay, share = np.zeros(len(penalised)), penalty.l1_share
    if share is not None:
        decay[penalised] = penalty.alphas(alpha * (1 - share))
        penalty, alpha = Lasso(factors=penalty.factors), alpha * share
    blocks = penalty.blocks(int(penalised.sum()))
    sizes = np.bincount(blocks)
    is_joined = sizes.max() > 1
    for epoch, steps in zip(range(recipe.epochs), _batches(recipe, examples), strict=False):
        checkpoint()
        # The rate falls to nothing, so that the last network has come to rest.
        rate = RATES[recipe.optimiser] * min(1.0, 2 - 2 * epoch / recipe.epochs)
        felt = min((epoch + 1) / recipe.warm_up, 1) ** 2 if recipe.warm_up else 1
        for batch, masks in steps:
            weights, gradient = network.parameters, network.gradient(batch, masks)
            rates: Floats | float = rate
            if recipe.optimiser == "adam":
                mean, size = adam.update(gradient + decay * weights)
                if is_joined:  # weights that the penalty joins must share a step
                    size[penalised] = (np.bincount(blocks, size[penalised]) / sizes)[blocks]
                own_rates = rate / size
                moved, rates = weights - own_rates * mean, own_rates[penalised]
            else:
                if recipe.optimiser == "adamw":
                    mean, size = adam.update(gradient)
                else:  # clipped, so that one rate suits any table
                    mean, size = gradient, np.maximum(np.linalg.norm(gradient) / _LONGEST_SGD_GRADIENT, 1)
                moved = np.maximum(1 - rate * decay, 0) * weights - rate / size * mean
            if alpha:
                moved[penalised] = penalty.prox(unit * moved[penalised], alpha, felt * rates) / unit
            network = Network(network.sizes, moved)
        yield network


@dataclass(frozen=True, eq=False)
class Connections:
    """A network's penalised parameters, as the columns that a penalty is bound to. A unit is a group."""

    recipe: Recipe  # with no penalty
    examples: Examples
    factors = None
    standardised = False

    @property
    def groups(self) -> Indices:
        start = self.recipe.start(self.examples)
        return np.unique(start.units[self.recipe.penalised(start)], return_inverse=True)[1]

    def name(self, column: int) -> str:
        return str(column)

    def root(self, columns: Indices) -> Floats:
        return np.eye(len(columns))

    def pilot(self) -> Floats:
        *_, last = train(self.recipe, self.examples)
        return self.examples.unit * last.parameters[self.recipe.penalised(last)]

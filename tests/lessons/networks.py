"""A network's output and losses, worked out by hand from its parameters."""

from itertools import pairwise

import numpy as np


def output(network, inputs, parameters=None):
    rest, values = network.parameters if parameters is None else parameters, inputs
    for before, after in pairwise(network.sizes):
        layer, rest = rest[: (before + 1) * after].reshape(-1, after), rest[(before + 1) * after :]
        sums = values @ layer[:-1] + layer[-1]
        values = np.tanh(sums)
    return sums[:, 0]


def log_loss(network, rows, parameters=None):
    logits = output(network, rows.inputs, parameters)
    return np.mean(np.logaddexp(0, logits) - rows.y * logits)


def losses(panel):
    """On the training rows and on the test rows, which are what the panel reports."""
    setting = panel.run.entrant.setting
    found = log_loss(panel.network, setting.training), log_loss(panel.network, setting.test)
    np.testing.assert_allclose(found, (panel.training, panel.test), rtol=1e-6)
    return found


def slopes(panel):
    """Of the training loss along each parameter, by central differences."""
    network, rows = panel.network, panel.run.entrant.setting.training
    nudges = 1e-5 * np.eye(len(network.parameters))
    up, down = (
        [log_loss(network, rows, network.parameters + sign * at) for at in nudges] for sign in (1, -1)
    )
    return np.subtract(up, down) / 2e-5


def boundary_length(panel):
    """As drawn. The ideal circle's is about 10."""
    return sum(np.linalg.norm(np.diff(line, axis=0), axis=1).sum() for line in panel.model.lines)

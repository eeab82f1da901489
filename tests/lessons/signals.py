"""The blur and the differences as plain matrices, for the lessons on inverse problems."""

import numpy as np
from scipy.ndimage import gaussian_filter1d

DIFFERENCES = np.diff(np.eye(256), axis=0)


def blur(width):
    """Of a signal. A picture X is blurred to K·X·Kᵀ."""
    return gaussian_filter1d(np.eye(256), width, axis=0)


BLUR = blur(2.0)


def error(x, truth):
    return np.linalg.norm(x - truth) / np.linalg.norm(truth)


def tikhonov(data, alpha, operator):
    """The least ½‖Kx − data‖² + ½α‖operator·x‖², under the lessons' usual blur."""
    return np.linalg.solve(BLUR.T @ BLUR + alpha * operator.T @ operator, BLUR.T @ data)

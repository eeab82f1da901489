"""Shepp and Logan's head phantom, from its ten ellipses, at Toft's higher contrast."""

import numpy as np

from normviz._base.arrays import Floats

# What it adds, its half-axes, its centre, and its tilt in degrees, on the square from −1 to 1.
_ELLIPSES = (
    (1.0, 0.69, 0.92, 0.0, 0.0, 0),
    (-0.8, 0.6624, 0.874, 0.0, -0.0184, 0),
    (-0.2, 0.11, 0.31, 0.22, 0.0, -18),
    (-0.2, 0.16, 0.41, -0.22, 0.0, 18),
    (0.1, 0.21, 0.25, 0.0, 0.35, 0),
    (0.1, 0.046, 0.046, 0.0, 0.1, 0),
    (0.1, 0.046, 0.046, 0.0, -0.1, 0),
    (0.1, 0.046, 0.023, -0.08, -0.605, 0),
    (0.1, 0.023, 0.023, 0.0, -0.606, 0),
    (0.1, 0.023, 0.046, 0.06, -0.605, 0),
)


def phantom(side: int = 256) -> Floats:
    """`side` × `side` values from 0 to 1, with the first row at the top."""
    x = np.linspace(-1, 1, side)
    points = x - 1j * x[:, None]
    picture = np.zeros((side, side))
    for adds, wide, high, across, up, tilt in _ELLIPSES:
        upright = (points - complex(across, up)) * np.exp(-1j * np.radians(tilt))
        picture[(upright.real / wide) ** 2 + (upright.imag / high) ** 2 <= 1] += adds
    return np.abs(picture.round(1))  # 1 − 0.8 − 0.2 is then 0

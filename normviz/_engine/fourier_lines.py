"""A square picture from its Fourier coefficients along a few lines through the origin."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from normviz._base.arrays import Floats, Mask

Singles = NDArray[np.float32]

# For pictures from 0 to 1. They set the speed, and not the answer.
_THRESHOLD, _RELAXATION = 0.08, 1.7


def radial_mask(side: int, lines: int) -> Mask:
    """The frequencies nearest to evenly turned lines, in the FFT's order. It holds −f with each f."""
    angles = np.pi * np.arange(lines) / lines
    directions = np.array([np.sin(angles), np.cos(angles)])
    reach = (side - 1) // 2
    along = (directions / np.abs(directions).max(axis=0))[..., None] * np.arange(-reach, reach + 1)
    mask = np.zeros((side, side), dtype=bool)
    mask[tuple(np.rint(along).astype(np.intp))] = True
    return mask


def least_l2(picture: Floats, mask: Mask) -> Floats:
    """Of all pictures with its coefficients under the mask, that of least L2 norm: the rest are zero."""
    return np.fft.irfft2(np.fft.rfft2(picture) * _half(mask), picture.shape)


def least_tv(measured: Floats, mask: Mask) -> Iterator[tuple[Singles, float]]:
    """Endless steps of ADMM towards min Σᵢ‖(Dx)ᵢ‖₂ among the x with `measured`'s coefficients under the mask.

    Each gives an x that has them, and the relative residual ‖Dx − z‖/‖Dx‖, which is 0 only at a minimum.
    Differences wrap around the edges, as the Fourier basis does, so DᵀD is diagonal in that basis.
    """
    from scipy import fft  # slow to import, but twice as quick as NumPy's

    waves = 4 * np.sin(np.pi * np.fft.fftfreq(len(mask))) ** 2
    eigenvalues, free = _half(waves[:, None] + waves), ~_half(mask)
    inverse = np.divide(1, eigenvalues, where=free, out=np.zeros(free.shape)).astype(np.float32)
    known = least_l2(measured, mask).astype(np.float32)
    state = _differences(known)  # z + u, of which z is the soft threshold and the scaled dual u the rest
    while True:
        u = state * (_THRESHOLD / np.maximum(np.sqrt(state[0] ** 2 + state[1] ** 2), _THRESHOLD))
        z = state - u
        x = known + fft.irfft2(inverse * fft.rfft2(_adjoint(z - u)), known.shape)
        slopes = _differences(x)
        residual = slopes - z
        state += _RELAXATION * residual
        yield x, float(np.linalg.norm(residual) / np.linalg.norm(slopes))


def _half(spectrum: NDArray[Any]) -> NDArray[Any]:
    """The frequencies that a real transform keeps."""
    return spectrum[:, : len(spectrum) // 2 + 1]


def _differences(x: Singles) -> Singles:
    return np.stack([np.roll(x, -1, axis) - x for axis in (0, 1)])


def _adjoint(slopes: Singles) -> Singles:
    down, across = slopes
    return np.asarray(np.roll(down, 1, 0) - down + np.roll(across, 1, 1) - across)

"""The operators of a restoration. With mirrored edges, the cosine transform makes KᵀK and LᵀL diagonal.

None is ever formed as a matrix, and each keeps the precision of what it is given.
"""

from abc import ABC, abstractmethod
from functools import reduce

import numpy as np

from normviz._base.arrays import Floats

Shape = tuple[int, ...]


def to_cosines(x: Floats) -> Floats:
    from scipy.fft import dctn  # slow to import

    return np.asarray(dctn(x, norm="ortho"))


def from_cosines(parts: Floats) -> Floats:
    from scipy.fft import idctn

    return np.asarray(idctn(parts, norm="ortho"))


def blur_spectrum(kernel: Floats, shape: Shape) -> Floats:
    """A symmetric kernel's eigenvalues, Σⱼ kⱼ·cos(πij/n) along each axis. Their sizes are its σᵢ."""
    from scipy.fft import dctn

    quarter = kernel[tuple(slice(side // 2, None) for side in kernel.shape)]
    spectrum = dctn(quarter, type=1, s=[side + 1 for side in shape])
    return np.array(spectrum[tuple(map(slice, shape))])


def reciprocal(values: Floats) -> Floats:
    """With 0 for 0, as in a pseudo-inverse."""
    return np.divide(1, values, out=np.zeros_like(values), where=np.abs(values) > np.finfo(values.dtype).tiny)


def dot(first: Floats, second: Floats) -> float:
    return float(np.vdot(first, second))


def lengths(field: Floats) -> Floats:
    """Of the vector at each sample. A field's first axis runs along those vectors."""
    if len(field) == 1:
        return np.asarray(np.abs(field[0]))
    squares = np.einsum("i...,i...->...", field, field)
    return np.asarray(np.sqrt(squares, out=squares))


class Operator(ABC):
    """The L of a penalty on Lx. It gives a field: a short vector at each sample."""

    @abstractmethod
    def __call__(self, x: Floats) -> Floats: ...

    @abstractmethod
    def transposed(self, field: Floats) -> Floats: ...

    @abstractmethod
    def spectrum(self, shape: Shape) -> Floats:
        """The eigenvalues of LᵀL. Only the first, which is the constant's, may be 0."""

    @abstractmethod
    def matching(self, x: Floats, field: Floats) -> Floats:
        """Something near `x` whose Lx is exactly zero where `field` is, if that is simple to find."""

    @abstractmethod
    def freedom(self, x: Floats) -> int | None:
        """The dimension of the set whose Lx is zero where that of `x` is, if that is simple to count."""


class Identity(Operator):
    def __call__(self, x: Floats) -> Floats:
        return x[None]

    def transposed(self, field: Floats) -> Floats:
        return np.asarray(field[0])

    def spectrum(self, shape: Shape) -> Floats:
        return np.ones(shape)

    def matching(self, x: Floats, field: Floats) -> Floats:
        return np.asarray(field[0] + 0.0)  # −0 is 0

    def freedom(self, x: Floats) -> int:
        return int(np.count_nonzero(x))


class Differences(Operator):
    """Forward along each axis, and 0 past the last sample."""

    def __call__(self, x: Floats) -> Floats:
        field, flat = np.empty((x.ndim, *x.shape), x.dtype), x.ravel()
        for axis, (part, stride) in enumerate(zip(field, _strides(x.shape), strict=True)):
            np.subtract(flat[stride:], flat[:-stride], out=part.reshape(-1)[:-stride])
            part.swapaxes(0, axis)[-1] = 0
        return field

    def transposed(self, field: Floats) -> Floats:
        """Of a field that is 0 past the last sample."""
        x = np.negative(reduce(np.add, field), order="C")
        for part, stride in zip(field, _strides(x.shape), strict=True):
            x.reshape(-1)[stride:] += part.reshape(-1)[:-stride]
        return np.asarray(x)

    def spectrum(self, shape: Shape) -> Floats:
        along = [4 * np.sin(np.pi * np.arange(side) / (2 * side)) ** 2 for side in shape]
        return np.asarray(reduce(np.add.outer, along))

    def matching(self, x: Floats, field: Floats) -> Floats:
        if x.ndim > 1:
            return x
        plateaus = np.concatenate([[0], np.cumsum(field[0, :-1] != 0)])
        return np.asarray((np.bincount(plateaus, x) / np.bincount(plateaus))[plateaus])

    def freedom(self, x: Floats) -> int | None:
        return 1 + int(np.count_nonzero(np.diff(x))) if x.ndim == 1 else None


def _strides(shape: Shape) -> Shape:
    """From a sample to its neighbour along each axis, in the flat array. That is the quick way through it."""
    return (*shape[1:], 1)

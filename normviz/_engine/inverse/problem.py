"""The data of a restoration, checked, with their blur and mask."""

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_array, as_floats, require_finite
from normviz._engine.inverse.operators import Differences, Shape, blur_spectrum, from_cosines, to_cosines
from normviz._engine.lazy import lazy

_EXTREME = 1e50  # beyond this, or below its reciprocal, products of squares leave the range of a float
_ROUNDING = 1e-14  # a singular value below this share of the greatest is 0


class InverseProblem:
    """The misfit ½‖M(Kx − b)‖², for data b, a blur K and a mask M. Missing data are held as 0."""

    def __init__(
        self, data: ArrayLike, kernel: ArrayLike | None = None, mask: ArrayLike | None = None
    ) -> None:
        values = as_floats(data, "data")
        if values.ndim not in (1, 2) or not values.size:
            message = tr(
                "The data must be a signal (1-D) or a grey picture (2-D), but their shape is {shape}."
            )
            raise NormvizError(message.format(shape=values.shape))
        self.shape: Shape = values.shape
        self.mask = None if mask is None else _checked_mask(mask, self.shape)
        self.data = read_only(np.array(self.masked(values), order="C"))
        require_finite(self.data, "data")
        _check_size(self.data, "data")
        self.count = self.data.size if self.mask is None else int(self.mask.sum())  # of the samples seen
        self.blurs = kernel is not None
        self.spectrum = np.ones(self.shape)
        if kernel is not None:
            self.spectrum = blur_spectrum(_checked_kernel(kernel, self.shape), self.shape)
        self.gain = float(np.abs(self.spectrum).max())
        self.spectrum[np.abs(self.spectrum) < _ROUNDING * self.gain] = 0

    def masked(self, values: Floats) -> Floats:
        return values if self.mask is None else np.where(self.mask, values, 0)

    def blurred(self, x: Floats) -> Floats:
        """Kx, and also Kᵀx."""
        return from_cosines(self.spectrum * to_cosines(x)) if self.blurs else x

    def residuals(self, x: Floats) -> Floats:
        return self.masked(self.blurred(x) - self.data)

    def centred(self, residuals: Floats) -> Floats:
        """Those of the x that fits best among its shifts by a constant."""
        return self.masked(residuals - residuals.sum() / self.count) if self.spectrum.flat[0] else residuals

    def with_data(self, data: Floats) -> "InverseProblem":
        other = object.__new__(InverseProblem)
        kept = ("shape", "mask", "count", "blurs", "spectrum", "gain")
        vars(other).update({name: getattr(self, name) for name in kept}, data=self.masked(data))
        return other

    @lazy
    def seen(self) -> Floats:
        return self.data.ravel() if self.mask is None else self.data[self.mask]

    @lazy
    def spread(self) -> float:
        """The data's range, or failing that their size."""
        return float(np.ptp(self.seen) or np.abs(self.seen).max() or 1.0)

    @lazy
    def components(self) -> Floats:
        """The data along each cosine. Each gap is first filled with a mean of the samples near it."""
        if self.mask is None:
            return to_cosines(self.data)
        sums, counts = to_cosines(self.data), to_cosines(self.mask.astype(float))
        roughness, filled = Differences().spectrum(self.shape), np.full(self.shape, self.seen.mean())
        for reach in (256, 16, 1):
            weights = 1 / (1 + reach * roughness) ** 2
            filled = (from_cosines(weights * sums) + 0.02 * filled) / (from_cosines(weights * counts) + 0.02)
        return to_cosines(np.where(self.mask, self.data, filled))

    @lazy
    def estimated_noise(self) -> float:
        """Its standard deviation, from the median size of the finest detail, where little else is left."""
        detail = self.data if self.mask is None else np.where(self.mask, self.data, np.nan)
        for axis in np.flatnonzero(np.array(self.shape) > 2).tolist():
            detail = np.diff(detail, 2, axis) / np.sqrt(6)
        if not (known := detail[~np.isnan(detail)]).size:
            known = np.diff(self.seen, prepend=self.seen[-1]) / np.sqrt(2)
        return float(np.median(np.abs(known)) / 0.6745)


def _check_size(values: Floats, name: str) -> None:
    if (size := np.abs(values).max()) and not 1 / _EXTREME < size < _EXTREME:
        message = tr("The values of {name} are too large or too small to work with. Rescale them.")
        raise NormvizError(message.format(name=name))


def _checked_mask(given: ArrayLike, shape: Shape) -> Mask | None:
    mask = as_array(given, "mask")
    if mask.dtype != bool:
        message = tr("The mask must be boolean, true where a sample is known, but it holds {kind}.")
        raise NormvizError(message.format(kind=mask.dtype))
    if mask.shape != shape:
        message = tr("The mask must have the data’s shape, {shape}, but it has {other}.")
        raise NormvizError(message.format(shape=shape, other=mask.shape))
    if not mask.any():
        raise NormvizError(tr("The mask is empty: no sample is left to restore from."))
    return None if mask.all() else read_only(mask.copy())


def _checked_kernel(given: ArrayLike, shape: Shape) -> Floats:
    kernel = as_floats(given, "kernel")
    if kernel.ndim != len(shape):
        message = tr("The kernel must have as many axes as the data, {shape}, but its shape is {other}.")
    elif not all(side % 2 for side in kernel.shape):
        message = tr("The kernel’s sides must be odd, not even, but its shape is {other}.")
    elif (np.array(kernel.shape) > shape).any():
        message = tr("The kernel, of shape {other}, is larger than the data, of shape {shape}.")
    else:
        require_finite(kernel, "kernel")
        _check_size(kernel, "kernel")
        lopsided = max(np.abs(kernel - np.flip(kernel, axis)).max() for axis in range(kernel.ndim))
        if not kernel.any():
            message = tr("The kernel is all zeros, so the data say nothing.")
        elif lopsided > 1e-12 * np.abs(kernel).max():
            message = tr("The kernel is lopsided: it must be symmetric along each axis.")
        else:
            return kernel
    raise NormvizError(message.format(shape=shape, other=kernel.shape))

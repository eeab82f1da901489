"""Names for the array types, and a way to share arrays safely."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]

_Array = TypeVar("_Array", bound=NDArray[Any])


def read_only(array: _Array) -> _Array:
    """Lock `array` in place and return it, so that caches and threads can share it."""
    array.flags.writeable = False
    return array


def without_rounding_error(values: Floats, size: float = 0.0) -> Floats:
    """For printing: zero wherever an entry is lost beside the largest, or beside `size`."""
    return np.where(np.abs(values) > 1e-11 * np.abs(values).max(initial=size), values, 0.0)

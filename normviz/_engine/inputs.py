"""Callers' values as arrays and numbers that the engine can trust, or a refusal that says why not."""

import math
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from normviz._base.arrays import Floats, Indices, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr

# Beyond this, or below its reciprocal, products of squares leave the range of a float.
EXTREME = 1e120


def as_array(values: ArrayLike, name: str) -> NDArray[Any]:
    if hasattr(values, "mask") and isinstance(values, np.ma.MaskedArray) and np.ma.is_masked(values):
        raise NormvizError(tr("{name} has missing (masked) values.").format(name=name))
    try:
        return np.asarray(values)
    except ValueError:
        raise NormvizError(tr("The rows of {name} differ in length.").format(name=name)) from None


def as_floats(values: ArrayLike, name: str) -> Floats:
    """`values` as float64, not copied if they already are. They may still hold NaN or infinity."""
    array = as_array(values, name)
    if array.dtype.kind in "cmM":
        raise NormvizError(
            tr("{name} must hold real numbers, not {kind}.").format(name=name, kind=array.dtype)
        )
    try:
        return array.astype(np.float64, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise NormvizError(
            tr("{name} must hold numbers only, with none missing ({detail}).").format(name=name, detail=error)
        ) from None


def require_finite(array: Floats, name: str) -> None:
    finite = np.isfinite(array)
    if finite.all():
        return
    place = np.argwhere(~finite)[0]
    message = (
        tr("{name} has a missing value (NaN) at index {index}.")
        if np.isnan(array[tuple(place)])
        else tr("{name} has an infinite value at index {index}.")
    )
    raise NormvizError(message.format(name=name, index=place.tolist()))


def as_matrix(values: ArrayLike, name: str) -> Floats:
    """Rows × columns. A plain sequence is one column."""
    matrix = as_floats(values, name)
    if matrix.ndim not in (1, 2) or matrix.size == 0:
        raise NormvizError(
            tr(
                "{name} must be a table with at least one row and one column, but its shape is {shape}."
            ).format(name=name, shape=matrix.shape)
        )
    return matrix[:, None] if matrix.ndim == 1 else matrix


def one_per_row(values: ArrayLike, rows: int, name: str) -> NDArray[Any]:
    array = as_array(values, name)
    if array.shape not in ((rows,), (rows, 1)):
        raise NormvizError(
            tr("{name} must have one value for each of the {rows} rows, but its shape is {shape}.").format(
                name=name, rows=rows, shape=array.shape
            )
        )
    return array.reshape(rows)


def as_levels(labels: NDArray[Any], name: str) -> tuple[NDArray[Any], NDArray[np.intp]]:
    """The distinct labels in sorted order, and each row's place among them."""
    if labels.dtype.kind == "f":
        require_finite(labels, name)
    try:
        levels, places = np.unique(labels, return_inverse=True)
        whole = all(level is not None and level == level for level in levels)
    except TypeError:
        whole = False
    if not whole:
        raise NormvizError(tr("{name} has missing values, or mixes numbers and text.").format(name=name))
    return levels, places


def as_groups(values: ArrayLike, columns: int) -> Indices:
    """Each column's group, counted from 0."""
    return read_only(as_levels(_one_per_column(values, columns, "groups"), "groups")[1])


def as_factors(values: ArrayLike, columns: int) -> Floats:
    factors = _non_negative(_one_per_column(values, columns, "penalty_factor"), "penalty_factor")
    if ((factors > 1e30) | ((factors > 0) & (factors < 1e-30))).any():
        raise NormvizError(tr("A penalty factor must be 0, or from 1e-30 to 1e30."))
    return factors


def as_sample_weight(values: ArrayLike, rows: int) -> Floats:
    counts = _non_negative(one_per_row(values, rows, "sample_weight"), "sample_weight")
    if not 1 / EXTREME < counts.max() < EXTREME:
        raise NormvizError(tr("The rows’ weights are all 0, or too large or too small to work with."))
    return counts


def as_offset(values: ArrayLike, rows: int) -> Floats:
    offset = as_floats(one_per_row(values, rows, "offset"), "offset").copy()
    require_finite(offset, "offset")
    return read_only(offset)


def _one_per_column(values: ArrayLike, columns: int, name: str) -> NDArray[Any]:
    array = as_array(values, name)
    if array.shape != (columns,):
        message = tr(
            "{name} must have one value for each of the {columns} columns, but its shape is {shape}."
        )
        raise NormvizError(message.format(name=name, columns=columns, shape=array.shape))
    return array


def _non_negative(values: ArrayLike, name: str) -> Floats:
    array = as_floats(values, name).copy()
    require_finite(array, name)
    if (negative := np.flatnonzero(array < 0)).size:
        message = tr("{name} cannot be negative, but it is {value} at index {index}.")
        raise NormvizError(message.format(name=name, value=array[negative[0]], index=negative[0]))
    return read_only(array)


def as_number(value: object, name: str) -> float:
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, Real) or math.isnan(value):
        raise NormvizError(tr("{name} must be a number, not {value}.").format(name=name, value=repr(value)))
    return float(value)


def as_alpha(value: object) -> float:
    alpha = as_number(value, "alpha")
    if not 0 <= alpha < math.inf:
        raise NormvizError(
            tr("alpha must be finite and not negative, but it is {value}.").format(value=alpha)
        )
    return abs(alpha)


def as_alphas(values: ArrayLike) -> Floats:
    """A falling copy."""
    alphas = np.atleast_1d(as_floats(values, "alphas"))
    if alphas.ndim != 1 or alphas.size == 0:
        raise NormvizError(tr("alphas must be a list of at least one number."))
    require_finite(alphas, "alphas")
    as_alpha(alphas.min())
    return -np.sort(-alphas)

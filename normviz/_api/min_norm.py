"""`min_norm`."""

import math

from numpy.typing import ArrayLike

from normviz._api.frames import require_same_row_order
from normviz._base.arrays import Floats, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_floats, as_number, require_finite
from normviz._engine.min_norm import least_norm


def min_norm(A: ArrayLike, b: ArrayLike, *, p: float) -> Floats:
    """The x of least ‖x‖ₚ with Ax = b, for 1 ≤ p ≤ inf; for p = 0, one with the fewest non-zero entries.

    A is equations × unknowns. An inconsistent system is refused, and so is a search for p = 0 that
    would have to try over 20 million subsets, which never happens with up to 24 unknowns.
    """
    if not ((power := as_number(p, "p")) == 0 or 1 <= power <= math.inf):
        raise NormvizError(tr("p must be 0, or from 1 to infinity, but it is {value}.").format(value=p))
    require_same_row_order(A=A, b=b)
    matrix, values = as_floats(A, "A"), as_floats(b, "b")
    if matrix.ndim == 1 and values.size == 1:
        matrix = matrix[None]
    if matrix.ndim != 2 or not matrix.size or values.squeeze().ndim > 1 or values.size != len(matrix):
        raise NormvizError(
            tr(
                "A must be a matrix, and b must have a value for each of its rows, "
                "but their shapes are {first} and {second}."
            ).format(first=matrix.shape, second=values.shape)
        )
    require_finite(matrix, "A")
    require_finite(values.ravel(), "b")
    return read_only(least_norm(matrix, values.ravel(), power))

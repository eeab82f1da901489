"""Symmetric systems that ought to be positive definite, solved with as little overhead as can be."""

from functools import cache
from types import ModuleType

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint

# SciPy's LAPACK costs less to call than NumPy's, but holds the GIL: a larger system would stall the window.
_LARGEST_FOR_SCIPY = 400
# Up to this size one call for a whole batch beats a call for each system.
_LARGEST_BATCHED = 12


@cache
def _lapack() -> ModuleType:
    from scipy.linalg import lapack  # slow to import, and the first picture does not need it

    return lapack


def cholesky(system: Floats) -> Floats | None:
    """The lower factor, or None if `system` is not positive definite. It may be overwritten."""
    if len(system) <= _LARGEST_FOR_SCIPY:
        factor, failed = _lapack().dpotrf(system.T, lower=1, overwrite_a=1, clean=0)
        return None if failed else np.asarray(factor)
    checkpoint()
    try:
        return np.asarray(np.linalg.cholesky(system, upper=True)).T
    except np.linalg.LinAlgError:
        return None


def solve_factored(factor: Floats, right: Floats) -> Floats:
    return np.asarray(_lapack().dpotrs(factor, right, lower=1)[0]) if right.size else right


def solve_among(hessians: Floats, diagonals: Floats, right: Floats, used: Mask, definite: bool) -> Floats:
    """For each row, (H + diag)⁻¹·right among its `used` entries. One H may serve all the rows.

    A row is NaN where its system is singular or, if that is asked, not positive `definite`.
    """
    count, size = used.shape
    if size <= _LARGEST_BATCHED or not definite:
        systems = hessians * (used[:, None] & used[..., None])
        np.einsum("kii->ki", systems)[...] += np.where(used, diagonals, 1.0)
        try:
            failed = (
                np.linalg.eigvalsh(systems)[:, :1] <= 0 if definite and size else np.zeros((count, 1), bool)
            )
            np.copyto(systems, np.eye(size), where=failed[..., None])
            return np.where(failed, np.nan, np.linalg.solve(systems, (right * used)[..., None])[..., 0])
        except np.linalg.LinAlgError:
            return np.full(used.shape, np.nan)
    solutions = np.zeros(used.shape)
    for row, hessian in enumerate(np.broadcast_to(hessians, (count, size, size))):
        own = np.flatnonzero(used[row])
        system = hessian.take(own, 0).take(own, 1)
        system.ravel()[:: len(own) + 1] += diagonals[row, own]
        factor = cholesky(system)
        solutions[row, own] = np.nan if factor is None else solve_factored(factor, right[row, own])
    return solutions

"""argmin ‖x‖ₚ subject to Ax = b."""

import math
from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._engine.penalties import Penalty
from normviz._engine.quadratic import EPSILON, Quadratic, lengths
from normviz._engine.solvers.active_set import Ball, Cube, Diamond, follow
from normviz._engine.solvers.exact.subsets.least_squares import fitted, unit_system
from normviz._engine.solvers.exact.subsets.listing import MOST_SUBSETS, largest_listable, list_subsets
from normviz._engine.solvers.exact.subsets.records import Records

# A residual below this share of b counts as none.
_EXACT = 1e-10


def least_norm(A: Floats, b: Floats, p: float) -> Floats:
    """For finite A and b, and p = 0 or 1 ≤ p ≤ ∞."""
    x = np.zeros(A.shape[1])
    if not b.any():
        return x
    used = A.any(axis=0)
    basis, target, scale = _independent_equations(A[:, used], b)
    if p == 0:
        x[used] = _sparsest(basis, target)
    elif p == 2 or len(basis) == basis.shape[1]:
        x[used] = target @ basis
    elif p < 1 + 1e-9 or p > 1e9:
        x[used] = _at_corner(basis, target, *((Diamond(), math.inf) if p < 2 else (Cube(), 1)))
    else:
        x[used] = (_primal if p > 2 else _dual)(basis, target, p)
    return x * scale + 0.0


def _independent_equations(A: Floats, b: Floats) -> tuple[Floats, Floats, float]:
    """Orthonormal rows and a target of length 1 that x/scale satisfies just when Ax = b; and that scale."""
    inconsistent = NormvizError(tr("The equations are inconsistent: no x satisfies Ax = b."))
    sizes = np.abs(A).max(axis=1, initial=0.0)
    if b[sizes == 0].any():
        raise inconsistent
    A, b = A[sizes > 0] / sizes[sizes > 0, None], b[sizes > 0] / sizes[sizes > 0]
    scale = float(np.abs(b).max())
    b = b / scale
    # The rank is judged with every column at one length, so it does not depend on the units of x.
    left, singular, _ = np.linalg.svd(A / lengths(A), full_matrices=False)
    left = left[:, singular > 4 * EPSILON * max(A.shape) * singular[0]]
    if np.linalg.norm(b - left @ (b @ left)) > 1e-9 * np.linalg.norm(b):
        raise inconsistent
    # Householder's method keeps the digits of short columns if they come last.
    order = np.argsort(-lengths(A), kind="stable")
    basis, triangle = np.linalg.qr((A.T @ left)[order])
    target = np.linalg.solve(triangle.T, b @ left)
    length = float(np.linalg.norm(target))
    return basis[np.argsort(order)].T, target / length, scale * length


def _at_corner(basis: Floats, target: Floats, ball: Ball, dual: float) -> Floats:
    """The end of the penalised path, as α → 0. The norm of order `dual` gives the α at which it starts."""
    top = np.linalg.norm(target @ basis, dual)
    quadratic = Quadratic(basis, target, np.maximum(lengths(basis), EPSILON))
    return follow(quadratic, ball, float(top), np.zeros(basis.shape[1]), 0.0)[-1][1]


def _sparsest(basis: Floats, target: Floats) -> Floats:
    """Try every subset smaller than the one that L1 finds, from the smallest up."""
    columns = basis.shape[1]
    best = _at_corner(basis, target, Diamond(), math.inf)
    system = unit_system(basis, target)
    for size in range(1, np.count_nonzero(best)):
        if size > largest_listable(columns):
            raise NormvizError(
                tr(
                    "No solution has {size} non-zero entries or fewer, and with {columns} unknowns "
                    "an exact search beyond that would pass the limit of {limit} subsets. Use p = 1."
                ).format(size=size - 1, columns=columns, limit=f"{MOST_SUBSETS:,}")
            )
        records = Records(size, _EXACT**2, 0.0)
        list_subsets(system, size, records)
        if np.isfinite(records.misfits[size]):
            return fitted(basis, target, records.columns[size])
    return best


def _primal(basis: Floats, target: Floats, p: float) -> Floats:
    def step(roots: Floats, residual: Floats) -> Floats:
        across = np.linalg.qr((basis / roots).T)[0]
        move = (residual - across @ (residual @ across)) / roots
        return np.asarray(move - (basis @ move) @ basis)

    return _flattest(target @ basis, p, step)


def _dual(basis: Floats, target: Floats, p: float) -> Floats:
    """Below p = 2 the norm is too sharp at zero for Newton's method, but its dual is smooth.

    With 1/p + 1/q = 1, x is along sign(u)·|u|^(q − 1) for the u = Aᵀλ of least q-norm with bᵀλ = 1.
    """
    q = p / (p - 1)
    directions = basis.T @ np.linalg.svd(target[None])[2][1:].T

    def step(roots: Floats, residual: Floats) -> Floats:
        return np.asarray(directions @ np.linalg.lstsq(directions * roots[:, None], residual)[0])

    u = _flattest(target @ basis, q, step)
    x = np.sign(u) * (np.abs(u) / np.abs(u).max()) ** (q - 1)
    x /= basis @ x @ target
    # What rounding left of the equations is made up where the norm is flattest: by the large entries.
    give = np.abs(x) ** (1 - p / 2)
    x += give * np.linalg.lstsq(basis * give, target - basis @ x, rcond=1e-7)[0]
    return np.asarray(x + (target - basis @ x) @ basis)


def _flattest(u: Floats, q: float, step: Callable[[Floats, Floats], Floats]) -> Floats:
    """Minimise ‖u‖_q, q > 2, over a flat through `u`, by Newton's method with the power raised in stages.

    `step(roots, residual)` is the move within the flat that minimises ‖roots·move − residual‖.
    """
    for power in np.geomspace(2, q, math.ceil(math.log2(q / 2)) + 1)[1:]:
        for _ in range(200 if power == q else 12):
            checkpoint()
            size = np.abs(u).max()
            shares = np.abs(u) / size
            roots = np.maximum(shares ** (power / 2 - 1), 1e-7)
            move = step(roots, -np.sign(u) * shares ** (power - 1) / roots) * size / (power - 1)
            move *= _best_length(u, move, power)
            u = u + move
            if np.abs(move).max() <= (1e-13 if power == q else 1e-3 / power) * size:
                break
    return u


def _best_length(u: Floats, move: Floats, power: float) -> float:
    """The multiple of `move`, from a geometric series, that goes furthest while the norm still falls."""
    multiples = 2.0 ** np.arange(-30, 6, 0.5) * (1 - 1e-3)
    trials = u + multiples[:, None] * move
    shares = np.abs(trials) / np.abs(trials).max(axis=1, keepdims=True)
    falling = (np.sign(trials) * shares ** (power - 1)) @ move < 0
    return float(multiples[falling].max(initial=0.0))


def least_on_line(penalty: Penalty, normal: Floats, offset: float, alpha: float = 1.0) -> Floats:
    """The point of least Ω on the line normal·x = offset, under any penalty that is blind to signs."""
    if not normal.all():
        return np.asarray(normal * offset / (normal @ normal) + 0.0)
    if penalty.convex and penalty.exponent is not None and not penalty.factors:
        return least_norm(normal[None], np.array([offset]), penalty.exponent)
    # The least lies between the line's two crossings of the axes, and for a concave term at one of them.
    ends = np.diag(offset / normal)
    along, (low, high) = ends[1] - ends[0], ends
    for _ in range(9 * penalty.convex):
        trials = np.linspace(low, high, 65)
        falling = int(np.count_nonzero(penalty.subdifferential(trials[1:-1], alpha)[0] @ along < 0))
        low, high = trials[falling : falling + 2]
    # Of equals the nearer crossing comes first, for its exact zero.
    candidates = np.array([*ends[np.argsort(-np.abs(normal), kind="stable")], low])
    values = penalty.value(candidates, alpha)
    return np.asarray(candidates[np.argmax(values <= values.min() * (1 + 1e-14))] + 0.0)

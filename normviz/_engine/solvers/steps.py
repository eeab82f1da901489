"""Newton's step for a stack of fits: the solution of (H + D)·step = force − pull, with D diagonal."""

from typing import Any

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.quadratic import triangle_of
from normviz._engine.solvers.stacks import Stack

# A weight this much stiffer than the loss stays where it is.
_RIGID = 1e18
# Below this least eigenvalue of the scaled H + D, forming it would lose too many digits: use QR.
_DELICATE = 1e-10


def newton_step(stack: Stack[Any], pull: Floats, stiffness: Floats, diagonal: Floats) -> Floats:
    """`stiffness` is D: positive, and infinite for a weight held at zero. `diagonal` is roughly H's."""
    loss = stack.loss
    relative = stiffness / diagonal
    free = np.flatnonzero((relative < _RIGID).any(axis=0))
    step = np.zeros(pull.shape)
    if not free.size:
        return step
    softest = relative.min()
    columns = slice(None) if len(free) == loss.columns else free
    relative, pull = np.minimum(relative[:, columns], _RIGID**2), pull[:, columns]
    if len(free) > max(1.5 * loss.rows, 32):
        give = (relative * diagonal[:, columns]) ** -0.5
        step[:, columns] = _among_rows(*stack.least_squares(free), pull, give, softest < _DELICATE)
        return step
    # In these units H + D has about 1 all along its diagonal, and D has `share`.
    units, share = ((1 + relative) * diagonal[:, columns]) ** -0.5, relative / (1 + relative)
    if softest < _DELICATE and loss.conditioning < _DELICATE:
        design, residual = stack.least_squares(free)
        scaled = _by_qr(design * units[:, None], residual, pull * units, np.sqrt(share))
    else:
        system = stack.hessian(free) * units[:, None] * units[..., None]
        np.einsum("kii->ki", system)[...] += share + 1e-15
        scaled = np.asarray(
            np.linalg.solve(system, ((stack.force[:, columns] - pull) * units)[..., None]), float
        )[..., 0]
    step[:, columns] = scaled * units
    return step


def _by_qr(design: Floats, residual: Floats, pull: Floats, roots: Floats) -> Floats:
    """argmin ½‖residual − design·x‖² + ½‖roots·x + pull/roots‖²."""
    count, rows, columns = design.shape
    stacked = np.zeros((count, rows + columns, columns + 1))
    stacked[:, :rows, :-1], stacked[:, :rows, -1] = design, residual
    np.einsum("kii->ki", stacked[:, rows:, :-1])[...] = roots
    stacked[:, rows:, -1] = -pull / roots
    triangle = triangle_of(stacked)[:, :columns]
    return np.asarray(np.linalg.solve(triangle[..., :-1], triangle[..., -1:])[..., 0])


def _among_rows(design: Floats, residual: Floats, pull: Floats, give: Floats, delicate: bool) -> Floats:
    """The step for wide data, with `give` = D^-½ and no columns × columns matrix.

    The residual left after the step, ρ = residual − design·step, has designᵀρ = pull + D·step. So
    (I + design·D⁻¹·designᵀ)·ρ = residual + design·D⁻¹·pull.
    """
    scaled = design * give[:, None]
    count, rows, _ = scaled.shape
    identity = np.broadcast_to(np.eye(rows), (count, rows, rows))
    if delicate:
        root = np.linalg.inv(triangle_of(np.concatenate([scaled.mT, identity], axis=1)))
        halves = [root.mT, root]
    else:
        halves = [np.linalg.inv(scaled @ scaled.mT + identity)]
    step, left = -(pull * give)[..., None], np.zeros((count, rows, 1))
    # The later passes take out the rounding error of the first, in which large terms cancel.
    for _ in range(3 if delicate else 2):
        change = residual[..., None] - scaled @ step - left
        for half in halves:
            change = half @ change
        step, left = step + scaled.mT @ change, left + change
    return np.asarray(step[..., 0] * give)

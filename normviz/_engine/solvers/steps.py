"""Newton's step under a penalty, for a batch of fits: the solution of (H + D)·step = −∇L − subgradient."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.datafits.base import Datafit, Expansion
from normviz._engine.quadratic import triangle_of

# A weight whose penalty is this much more curved than the loss stays where it is.
_RIGID = 1e18
# Across a flat direction this is as good as rigid, and leaves digits for the step along it.
_STIFF = 1e8
# Below this least eigenvalue of the scaled H + D, forming it would lose too many digits: use QR.
_DELICATE = 1e-10


def penalised_step(
    datafit: Datafit,
    model: Expansion,
    subgradient: Floats,
    curvature: Floats,
    diagonal: Floats,
    flat: Floats | None,
    blocks: Indices,
) -> Floats:
    """D is diag(`curvature`), less its part along the `flat` direction of each of the `blocks`.

    It is positive, and infinite for a weight held at zero. `diagonal` is roughly H's.
    """
    relative = curvature / diagonal
    if flat is not None:
        relative = np.where(flat == 0, relative, np.minimum(relative, _STIFF))
    free = np.flatnonzero((relative < _RIGID).any(axis=0))
    step = np.zeros(subgradient.shape)
    if not free.size:
        return step
    delicate = relative.min() < _DELICATE
    columns = slice(None) if len(free) == datafit.columns else free
    relative, subgradient = np.minimum(relative[:, columns], _RIGID**2), subgradient[:, columns]
    if flat is None and len(free) > max(1.5 * datafit.rows, 32):
        roots = (relative * diagonal[:, columns]) ** -0.5
        step[:, columns] = _among_rows(*model.least_squares(free), subgradient, roots, delicate)
        return step
    # In these units H + D has about 1 all along its diagonal, and D has `share`.
    units, share = ((1 + relative) * diagonal[:, columns]) ** -0.5, relative / (1 + relative)
    if flat is None and delicate and datafit.conditioning < _DELICATE:
        design, residual = model.least_squares(free)
        scaled = _by_qr(design * units[:, None], residual, subgradient * units, np.sqrt(share))
    else:
        system = model.hessian(free) * units[:, None]
        system *= units[..., None]
        np.einsum("kii->ki", system)[...] += share + 1e-15
        if flat is not None:
            along = flat[:, columns] * np.sqrt(share)
            first, second = np.nonzero(blocks[free] == blocks[free, None])
            system[:, first, second] -= along[:, first] * along[:, second]
        right = -(model.gradient[:, columns] + subgradient) * units
        scaled = np.asarray(np.linalg.solve(system, right[..., None]), float)[..., 0]
    step[:, columns] = scaled * units
    return step


def _by_qr(design: Floats, residual: Floats, subgradient: Floats, roots: Floats) -> Floats:
    """argmin ½‖residual − design·x‖² + ½‖roots·x + subgradient/roots‖²."""
    count, rows, columns = design.shape
    stacked = np.zeros((count, rows + columns, columns + 1))
    stacked[:, :rows, :-1], stacked[:, :rows, -1] = design, residual
    np.einsum("kii->ki", stacked[:, rows:, :-1])[...] = roots
    stacked[:, rows:, -1] = -subgradient / roots
    triangle = triangle_of(stacked)[:, :columns]
    return np.asarray(np.linalg.solve(triangle[..., :-1], triangle[..., -1:])[..., 0])


def _among_rows(
    design: Floats, residual: Floats, subgradient: Floats, roots: Floats, delicate: bool
) -> Floats:
    """The step for wide data, with `roots` = D^-½ and no columns × columns matrix.

    The residual left after the step, ρ = residual − design·step, has designᵀρ = subgradient + D·step. So
    (I + design·D⁻¹·designᵀ)·ρ = residual + design·D⁻¹·subgradient.
    """
    scaled = design * roots[:, None]
    count, rows, _ = scaled.shape
    identity = np.broadcast_to(np.eye(rows), (count, rows, rows))
    if delicate:
        root = np.linalg.inv(triangle_of(np.concatenate([scaled.mT, identity], axis=1)))
        halves = [root.mT, root]
    else:
        halves = [np.linalg.inv(scaled @ scaled.mT + identity)]
    step, left = -(subgradient * roots)[..., None], np.zeros((count, rows, 1))
    # The later passes take out the rounding error of the first, in which large terms cancel.
    for _ in range(3 if delicate else 2):
        change = residual[..., None] - scaled @ step - left
        for half in halves:
            change = half @ change
        step, left = step + scaled.mT @ change, left + change
    return np.asarray(step[..., 0] * roots)

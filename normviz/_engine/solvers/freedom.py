"""Degrees of freedom under a curved penalty."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.batches import batches
from normviz._engine.losses import Loss


def shrunken_freedom(loss: Loss, weights: Floats, stiffness: Floats) -> Floats:
    """trace((H + D)⁻¹H) for each fit, with D = diag(`stiffness`) = α∇²Ω, infinite for a weight held at zero.

    With H = RᵀR that is the sum of κ/(1 + κ) over the eigenvalues κ of D^-½·H·D^-½, or of R·D⁻¹·Rᵀ.
    """
    give = np.maximum(stiffness, 1e-13 * loss.spreads**2) ** -0.5
    freedom = np.zeros(len(weights))
    for part in batches(len(weights), loss.factor_size):
        free = np.flatnonzero(give[part].any(axis=0))
        if not free.size:
            continue
        scaled = loss.factors(weights[part])[0][..., free] * give[part][:, None, free]
        inner = scaled @ scaled.mT if scaled.shape[1] < len(free) else scaled.mT @ scaled
        size = inner.shape[-1]
        freedom[part] = size - np.trace(np.linalg.inv(inner + np.eye(size)), axis1=1, axis2=2)
    return np.maximum(freedom, 0.0)

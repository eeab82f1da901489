"""The effective number of parameters of a fit."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.batches import batches
from normviz._engine.datafits.base import Datafit
from normviz._engine.penalties import Penalty


def degrees_of_freedom(datafit: Datafit, penalty: Penalty, alphas: Floats, weights: Floats) -> Floats:
    """trace((H + D)⁻¹H) for each fit, where D is the penalty's Hessian, infinite for a weight held at zero.

    With H = RᵀR that is the sum of κ/(1 + κ) over the eigenvalues κ of D^-½·H·D^-½, or of R·D⁻¹·Rᵀ.
    """
    if (counts := penalty.free_parameters(weights)) is not None:
        return counts
    least = 1e-13 * datafit.deviations**2
    roots, flat = (
        np.maximum(penalty.curvature(weights, alphas), least) ** -0.5,
        penalty.flat_directions(weights),
    )
    blocks, found = penalty.blocks(datafit.columns), np.zeros(len(weights))
    for part in batches(len(weights), datafit.factor_size):
        free = np.flatnonzero(roots[part].any(axis=0))
        if not free.size:
            continue
        factors = datafit.factors(weights[part])[..., free]
        scaled = factors * roots[part][:, None, free]
        if flat is not None:
            # Each flat direction is one more column, with next to no curvature.
            directions = flat[part][:, free, None] * (blocks[free, None] == np.unique(blocks[free]))
            along = factors @ directions
            along *= 1e5 / np.maximum(np.linalg.norm(along, axis=1, keepdims=True), 1e-300)
            scaled = np.concatenate([scaled, along], axis=2)
        inner = (
            scaled @ scaled.mT
            if scaled.shape[1] < scaled.shape[2] or flat is not None
            else scaled.mT @ scaled
        )
        size = inner.shape[-1]
        found[part] = size - np.trace(np.linalg.inv(inner + np.eye(size)), axis1=1, axis2=2)
    return np.maximum(found, 0.0)

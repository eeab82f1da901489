"""The proximal step of |w|ᵖ, one coordinate at a time."""

import numpy as np

from normviz._base.arrays import Floats


def convex_prox(z: Floats, step: float | Floats, p: float) -> Floats:
    """argmin ½(w − z)² + step·|w|ᵖ/p for p > 1: the root of w + step·wᵖ⁻¹ = |z|.

    The left side is convex in log w, so Newton's method falls to the root from above.
    """
    strength = np.log(step) + (p - 2) * np.log(np.maximum(np.abs(z), 1e-300))
    # The logarithm of w/z.
    log = np.minimum(0.0, -strength / (p - 1))
    for _ in range(100):
        own, pull = np.exp(log), np.exp(strength + (p - 1) * log)
        surplus = own + pull - 1
        log -= surplus / (own + (p - 1) * pull)
        if not (surplus > 1e-9 * min(p - 1, 1) + 1e-15).any():
            break
    return np.asarray(z * np.exp(log) + 0.0)


def concave_threshold(step: float | Floats, p: float) -> Floats:
    """The |z| up to which zero beats every other w, for p < 1."""
    return np.asarray((2 - p) / (2 - 2 * p) * (2 * step * (1 - p)) ** (1 / (2 - p)))


def concave_prox(z: Floats, step: float | Floats, p: float, rounds: int = 60) -> Floats:
    """argmin ½(w − z)² + step·|w|ᵖ for p < 1: zero, or the larger root of w + step·p·wᵖ⁻¹ = |z|."""
    threshold = concave_threshold(step, p)
    size = np.maximum(np.abs(z), threshold)
    root = size
    for _ in range(rounds):
        pull = step * p * root ** (p - 1)
        surplus = root + pull - size
        root = root - surplus / (1 - (1 - p) * pull / root)
        if (surplus <= 1e-12 * size).all():
            break
    return np.where(np.abs(z) > threshold, np.copysign(root, z), 0.0)

"""A loss on its rows, and Newton's method for the coefficients that no penalty holds."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Mask
from normviz._base.progress import checkpoint
from normviz._engine.lazy import lazy
from normviz._engine.losses import Loss
from normviz._engine.quadratic import EPSILON


@dataclass(frozen=True, eq=False)
class Response:
    """L(η) = Σ sᵢ·ℓ(yᵢ, ηᵢ), where the rows' `shares` s are positive and add up to 1. η includes `offset`."""

    loss: Loss
    y: Floats
    shares: Floats
    offset: Floats

    def value(self, eta: Floats) -> Floats:
        return np.asarray(self.loss.value(self.y, eta) @ self.shares)

    def derivatives(self, eta: Floats, damping: float | Floats = 0.0) -> tuple[Floats, Floats]:
        """−∂L/∂η and ∂²L/∂η², row by row."""
        residuals = self.loss.residuals(self.y, eta)
        return residuals * self.shares, self.loss.curvatures(self.y, eta, residuals, damping) * self.shares

    def noise(self, residual: Floats, curvature: Floats, size: Floats) -> Floats:
        """The rounding error in L, from the sums of those derivatives' sizes, and the size of η."""
        # With a link, ℓ is a difference of terms about as large as its curvature.
        return (
            16 * EPSILON * size * (residual + curvature * (EPSILON * size if self.loss.identity_link else 1))
        )

    @property
    def first_damping(self) -> float:
        return 0.0 if self.loss.strictly_convex else 0.03

    @lazy
    def recession(self) -> Floats:
        return self.loss.recession(self.y)

    def intercepts(self, eta: Floats, last_step: float = 1e-8) -> Floats:
        """For each fit of a batch, the b that minimises L(η + b). Its error is about `last_step` squared."""
        low, high = self._constant - eta.max(axis=1), self._constant - eta.min(axis=1)
        return self._balanced(eta, self._constant - eta @ self.shares, low, high, last_step)

    @np.errstate(all="ignore")
    def refined(self, eta: Floats, U: Floats, start: Floats) -> Floats:
        """For each fit of a batch, the β that minimises L(η + Uβ). It must be known to exist."""
        best, rows = start.copy(), np.arange(len(eta))
        eta = eta + start @ U.T
        value, damping = self.value(eta), np.full((len(eta), 1), self.first_damping)
        for _ in range(300):
            residuals, curvatures = self.derivatives(eta, damping)
            step = newton_step(U, residuals, curvatures)[0]
            gross, size = (
                np.abs(residuals).sum(axis=1),
                np.abs(eta).max(axis=1) + (not self.loss.identity_link),
            )
            curvature = curvatures.sum(axis=1)
            noise = self.noise(gross, curvature, size)
            going = np.abs(residuals @ U).max(axis=1) > 1e-13 * gross + 4 * EPSILON * curvature * size
            change, length, allowed = step @ U.T, np.ones((len(eta), 1)), value * (1 + 1e-14) + noise
            while (
                over := ~((value := self.value(eta + length * change)) <= allowed) & (length[:, 0] > 1e-30)
            ).any():
                length[over] /= 4
            best[rows] += length * step * (going & (value <= allowed))[:, None]
            going &= value <= allowed
            if not going.any():
                break
            eta, damping = (eta + length * change)[going], next_damping(damping, length == 1)[going]
            rows, value = rows[going], value[going]
        return best

    @lazy
    def _constant(self) -> float:
        """The best η that is the same in every row."""
        start, spread = np.array([self.loss.link(float(self.y @ self.shares))]), float(np.ptp(self.y))
        return float(self._balanced(np.zeros((1, len(self.y))), start, start - spread, start + spread)[0])

    @np.errstate(over="ignore")
    def _balanced(self, eta: Floats, b: Floats, low: Floats, high: Floats, last_step: float = 1e-8) -> Floats:
        """The b from `low` to `high` at which the positive residuals cancel the negative ones.

        Newton's method runs on the logarithm of their ratio, which stays nearly linear in b even far out
        in a loss's tail. A step that leaves the bracket gives way to bisection.
        """
        for _ in range(200):
            moved = eta + b[:, None]
            residuals = self.loss.residuals(self.y, moved)
            curvature = self.loss.curvatures(self.y, moved, residuals, 0.0) @ self.shares + 1e-305
            net, gross = residuals @ self.shares, np.abs(residuals) @ self.shares + 1e-305
            step = np.arctanh(np.clip(net / gross, EPSILON - 1, 1 - EPSILON)) * gross / curvature
            resolution = 4 * EPSILON * np.abs(b)
            done = np.abs(step) <= last_step * (gross if self.loss.identity_link else 1) + resolution
            if (done | (high - low <= resolution) | (np.abs(net) <= 4 * EPSILON * gross)).all():
                return np.where(done, b + step, b)
            low, high = np.where(net > 0, b, low), np.where(net < 0, b, high)
            b = np.where(done | ((low < b + step) & (b + step < high)), b + step, (low + high) / 2)
        return b


def newton_step(U: Floats, residuals: Floats, curvatures: Floats) -> tuple[Floats, Floats, Mask]:
    """(UᵀVU)⁻¹Uᵀr for one fit or a batch; that inverse; and whether L has gone flat along some direction."""
    if U.shape[1] == 1:
        inverse = 1 / (curvatures @ U**2)[..., None]
        return inverse[..., 0] * (residuals @ U), inverse, np.zeros(inverse.shape[:-2], dtype=bool)
    weighted = U * np.sqrt(curvatures)[..., None]
    values, axes = np.linalg.eigh(weighted.mT @ weighted)
    flat = 16 * EPSILON * values[..., -1:]
    inverse = axes / np.maximum(values, flat)[..., None, :] @ axes.mT
    return (inverse @ (residuals @ U)[..., None])[..., 0], inverse, (values <= 64 * flat).any(axis=-1)


def next_damping(damping: Floats, whole_step: Mask) -> Floats:
    """Trust the true curvature more after a whole step, and less after one that had to be cut (Marquardt)."""
    return np.where(whole_step, damping / 10, np.clip(damping * 30, 1e-7 * (damping > 0), 1.0))


class Estimate(NamedTuple):
    """Where the least loss is not `attained`, `value` is its infimum, and the rest is on the way there."""

    coefficients: Floats
    eta: Floats
    value: float
    attained: bool
    covariance: Floats  # the inverse of the Hessian


def irls(response: Response, U: Floats, start: Floats) -> Estimate:
    """The x that minimises L(offset + Ux), by Newton's method. U should be about orthonormal.

    The loss falls for ever exactly when some direction moves rows along their recession and moves no
    others. The steps then settle on such a direction, and never shrink; otherwise they vanish.
    """
    x, eta, recession = start, response.offset + U @ start, response.recession
    value = first = float(response.value(eta))
    damping = np.array(response.first_damping)
    for _ in range(300):
        checkpoint()
        residuals, curvatures = response.derivatives(eta, damping)
        step, covariance, flat = newton_step(U, residuals, curvatures)
        change = U @ step
        reach, gain = float(np.abs(change).max()), float(residuals @ change)
        if (recession * (eta - response.offset) > 0).all():
            return Estimate(x, eta, 0.0, False, covariance)
        if recession.any() and gain <= 1e-14 * first:
            astray = np.where(recession == 0, np.abs(change), -recession * change).max()
            if flat or (reach > 0.1 and astray < 1e-10 * reach):
                return Estimate(x, eta, value, False, covariance)
        residual, size = np.abs(residuals).sum(), np.abs(eta).max() + (not response.loss.identity_link)
        small = 1e-8 * (residual + 1e-5 * size if response.loss.identity_link else size)
        if damping <= 1e-6 and (reach <= small or (gain <= 1e-22 * value and not recession.any())):
            return Estimate(x + step, eta + change, float(response.value(eta + change)), True, covariance)
        allowed, length = value * (1 + 1e-14) + response.noise(residual, curvatures.sum(), size), 1.0
        while not (trial := float(response.value(eta + length * change))) <= allowed and length:
            length /= 2
        x, eta, value = x + length * step, eta + length * change, trial
        damping = next_damping(damping, np.array(length == 1))
    return Estimate(x, eta, value, not recession.any(), covariance)

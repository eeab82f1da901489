"""The loss over a plane of two coefficients, with the others held and the intercept re-minimised."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

_FULL_TURN = np.linspace(0, 2 * math.pi, 145)
# A flatter direction than this, against the steepest, is drawn as parallel lines: a very long ellipse.
_FLAT = 1e-8
_CELLS_PER_BLOCK = 100_000
_NEWTON_STEPS = 60


class Surface(ABC):
    """Points are arrays whose last axis holds the two coefficients."""

    lowest: Floats | None  # a minimiser, or None where the loss falls without end
    floor: float  # the least loss; without a minimiser, the least within reach

    @abstractmethod
    def loss(self, points: Floats) -> Floats: ...

    @abstractmethod
    def contours(self, levels: Floats) -> list[Floats]:
        """Polylines along which the loss equals one of `levels`."""

    def contour_through(self, point: Floats) -> list[Floats]:
        return self.contours(self.loss(point[None]))


def held_for(penalty: Penalty, weights: Floats, free: Sequence[int]) -> float:
    """One weight that stands for all but the `free` ones. Under a sum they only add a constant."""
    return float(np.abs(np.delete(weights, free)).max(initial=0.0)) if penalty.exponent == math.inf else 0.0


def principal_axes(hessian: Floats) -> tuple[Floats, Floats]:
    """Curvatures, rising and all positive, and their directions as columns."""
    curvatures, directions = np.linalg.eigh(hessian)
    steepest = curvatures[-1] if curvatures[-1] > 0 else 1.0
    return np.maximum(curvatures, _FLAT * steepest), directions


class QuadraticSurface(Surface):
    """L(x) = floor + ½ (x − lowest)ᵀ H (x − lowest), from its value, gradient and Hessian at a point."""

    lowest: Floats

    def __init__(self, point: Floats, loss: float, gradient: Floats, hessian: Floats) -> None:
        curvatures, directions = principal_axes(hessian)
        step = directions @ (directions.T @ gradient / curvatures)
        self.lowest = point - step
        self.floor = loss - float(gradient @ step) / 2
        self._flat_everywhere = not hessian.any()
        self._to_circle = directions * np.sqrt(curvatures)
        self._from_circle = (directions / np.sqrt(curvatures)).T

    @classmethod
    def around(cls, problem: Problem, weights: Floats, pair: tuple[int, int]) -> "QuadraticSurface":
        """The slice itself for squared loss, and its second-order approximation for any other."""
        columns = np.array(pair)
        gradient = problem.gradient(weights)[columns]
        return cls(weights[columns], problem.loss_at(weights), gradient, problem.hessian(weights, columns))

    def loss(self, points: Floats) -> Floats:
        return np.asarray(self.floor + (((points - self.lowest) @ self._to_circle) ** 2).sum(axis=-1) / 2)

    def contours(self, levels: Floats) -> list[Floats]:
        return self._ellipses(
            [math.sqrt(2 * (level - self.floor)) for level in levels if level > self.floor], 0
        )

    def contour_through(self, point: Floats) -> list[Floats]:
        u, v = (point - self.lowest) @ self._to_circle
        return self._ellipses([math.hypot(u, v)], math.atan2(v, u))

    def _ellipses(self, radii: list[float], first_angle: float) -> list[Floats]:
        if self._flat_everywhere:
            return []
        angles = first_angle + _FULL_TURN
        shape = np.column_stack([np.cos(angles), np.sin(angles)]) @ self._from_circle
        return [self.lowest + radius * shape for radius in radii]


class LogisticSurface(Surface):
    """The log-loss, evaluated on a grid and joined by a bicubic spline.

    The grid lies along the principal axes at `weights`, so a narrow valley is resolved, and its
    spacing grows as sinh with distance, as the log-loss straightens. It reaches `reach` each way.
    A draft uses fewer nodes and a few hundred of the rows.
    """

    def __init__(
        self, problem: Problem, weights: Floats, pair: tuple[int, int], reach: float, draft: bool = False
    ) -> None:
        # Both take a while to import, and the first window needs neither.
        from contourpy import contour_generator
        from scipy.interpolate import RectBivariateSpline

        columns = np.array(pair)
        self._origin = weights[columns]
        plane = LogisticPlane(problem, weights, columns, most_rows=600 if draft else problem.rows)
        curvatures, self._directions = principal_axes(np.atleast_2d(np.cov(plane.features.T, bias=True)))
        # Over this distance the rows' log-odds change by about one.
        self._scales = np.minimum(1 / np.sqrt(curvatures), reach / 2)
        extents = np.arcsinh(reach / self._scales)

        nodes = np.linspace(-extents, extents, 11 if draft else 41).T
        losses = plane.losses(self._offsets(np.stack(np.meshgrid(*nodes, indexing="ij"), axis=-1)))
        # Its logarithm, as the loss spans decades where the classes are nearly separated.
        self._spline = RectBivariateSpline(nodes[0], nodes[1], np.log(np.maximum(losses, 1e-300)))
        fine = np.linspace(-extents, extents, 81 if draft else 301).T
        heights = self._spline(*fine)
        self._tracer = contour_generator(fine[0], fine[1], heights.T, line_type="Separate")

        row, column = np.unravel_index(heights.argmin(), heights.shape)
        best = self._offsets(np.array([fine[0][row], fine[1][column]]))
        offset = plane.minimiser(best, reach, 1e-4 if draft else 1e-7)
        self.lowest = None if offset is None else self._origin + offset
        self.floor = float(plane.losses(best if offset is None else offset))

    def loss(self, points: Floats) -> Floats:
        grid = np.arcsinh((points - self._origin) @ self._directions / self._scales)
        return np.asarray(np.exp(self._spline(grid[..., 0], grid[..., 1], grid=False)))

    def contours(self, levels: Floats) -> list[Floats]:
        lines = (line for level in levels if level > 0 for line in self._tracer.lines(math.log(level)))
        return [self._origin + self._offsets(np.asarray(line)) for line in lines]

    def _offsets(self, grid: Floats) -> Floats:
        return np.asarray((np.sinh(grid) * self._scales) @ self._directions.T)


class LogisticPlane:
    """The exact log-loss at offsets from `weights` along some columns."""

    def __init__(self, problem: Problem, weights: Floats, columns: Indices, most_rows: int) -> None:
        rows = _spread_over_classes(problem.y, most_rows)
        self.features = problem.Z[:, columns][rows]
        self._y = problem.y[rows]
        held = problem.Z[rows] @ weights
        self._log_odds = held + _best_intercepts(held[None], float(self._y.mean()))[0]
        self._intercept = 0.0

    def losses(self, offsets: Floats) -> Floats:
        flat = offsets.reshape(-1, self.features.shape[1])
        losses = np.empty(len(flat))
        block = max(1, _CELLS_PER_BLOCK // len(self._y))
        for start in range(0, len(flat), block):
            checkpoint(start / len(flat))
            margins = self._fitted_log_odds(flat[start : start + block]) * (2 * self._y - 1)
            losses[start : start + block] = (
                np.log1p(np.exp(-np.abs(margins))) - np.minimum(margins, 0)
            ).mean(1)
        return losses.reshape(offsets.shape[:-1])

    def gradient(self, offset: Floats) -> Floats:
        """The intercept starts from where the last call left it, as an optimiser's steps are short."""
        log_odds = self._log_odds + self.features @ offset
        for _ in range(4):
            half_tanh = np.tanh((log_odds + self._intercept) / 2) / 2
            residuals, variances = 0.5 + half_tanh - self._y, 0.25 - half_tanh**2
            step = residuals.sum() / max(variances.sum(), 1e-300)
            if abs(step) < 1e-4:
                return np.asarray((residuals - step * variances) @ self.features / len(self._y))
            if abs(step) > 1:
                self._intercept = float(_best_intercepts(log_odds[None], float(self._y.mean()))[0])
            else:
                self._intercept -= step
        return np.asarray(residuals @ self.features / len(self._y))

    def minimiser(self, offset: Floats, reach: float, tolerance: float) -> Floats | None:
        """Newton's method from the grid's lowest node. None if it runs off, as it does without a minimum."""
        log_odds, share = self._fitted_log_odds(offset[None])[0], float(self._y.mean())
        for _ in range(_NEWTON_STEPS):
            checkpoint()
            half_tanh = np.tanh(log_odds / 2) / 2
            variances = 0.25 - half_tanh**2
            if not variances.any() or np.abs(offset).max() > 2 * reach:
                return None
            centred = self.features - variances @ self.features / variances.sum()
            residuals = 0.5 + half_tanh - self._y
            step = np.linalg.lstsq((centred.T * variances) @ centred, centred.T @ residuals)[0]
            offset = offset - step
            if np.abs(step).max() <= tolerance * reach:
                return np.asarray(offset)
            change = centred @ step + residuals.sum() / variances.sum()
            log_odds = log_odds - change
            if variances @ change**2 > variances.sum():  # too long a step to trust with the intercept
                log_odds += _best_intercepts(log_odds[None], share, near_zero=True)[0]
        return None

    def _fitted_log_odds(self, offsets: Floats) -> Floats:
        log_odds = self._log_odds + offsets @ self.features.T
        return np.asarray(log_odds + _best_intercepts(log_odds, float(self._y.mean()))[:, None])


def _spread_over_classes(y: Floats, most_rows: int) -> Indices | slice:
    """Evenly spaced rows of each class, in proportion, and at least one of each."""
    if len(y) <= most_rows:
        return slice(None)
    return np.argsort(y, kind="stable").take(np.linspace(0, len(y) - 1, most_rows).astype(np.intp))


def _threshold(log_odds: Floats, share: float) -> Floats:
    """The level with `share` of each row above it. Far out, where σ is nearly a step, b is minus that."""
    cut = min(max(round((1 - share) * log_odds.shape[1]), 1), log_odds.shape[1] - 1)
    parted = np.partition(log_odds, cut, axis=1)
    return np.asarray((parted[:, :cut].max(axis=1) + parted[:, cut]) / 2)


def _best_intercepts(log_odds: Floats, share: float, near_zero: bool = False) -> Floats:
    """For each row of `log_odds`, the b with mean σ(log_odds + b) = share: Newton's method in a bracket."""
    target = math.log(share / (1 - share))
    low, high = target - log_odds.max(axis=1), target - log_odds.min(axis=1)
    intercepts = np.clip(0.0 if near_zero else -_threshold(log_odds, share), low, high)
    for _ in range(_NEWTON_STEPS):
        tanh = np.tanh((log_odds + intercepts[:, None]) / 2)
        excess = (1 + tanh.sum(axis=1) / tanh.shape[1]) / 2 - share
        slope = np.maximum((1 - np.einsum("ij,ij->i", tanh, tanh) / tanh.shape[1]) / 4, 1e-12)
        low, high = np.where(excess < 0, intercepts, low), np.where(excess > 0, intercepts, high)
        newton = intercepts - excess / slope
        intercepts = np.where((low <= newton) & (newton <= high), newton, (low + high) / 2)
        # The loss that this last step gains, twice over or at most. What is left is far less.
        if np.minimum(excess**2 / slope, np.abs(excess) * (high - low)).max() < 1e-7:
            break
    return np.asarray(intercepts)

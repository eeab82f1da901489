"""The contours of the loss over a plane of two coefficients. Values leave out `Problem.least_loss`."""

import math
from abc import ABC, abstractmethod

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.problem import Problem
from normviz._geometry.balls import NEARBY
from normviz._geometry.loss_slice import LossSlice

_FULL_TURN = np.linspace(0, 2 * math.pi, 145)
# A flatter direction than this, against the steepest, is drawn as parallel lines: a very long ellipse.
_FLAT = 1e-8


class Contours(ABC):
    """Points are arrays whose last axis holds the two coefficients."""

    minimiser: Floats | None  # None where the loss falls without end

    @abstractmethod
    def loss(self, points: Floats) -> Floats: ...

    @abstractmethod
    def at(self, levels: Floats) -> list[Floats]:
        """Polylines along which the loss equals one of `levels`."""

    @abstractmethod
    def through(self, point: Floats) -> list[Floats]: ...


def contours_of(
    problem: Problem, weights: Floats, pair: tuple[int, int], reach: float, draft: bool = False
) -> Contours:
    """The slice through `weights`. It is drawn finely within `reach` of them."""
    if problem.loss.quadratic:
        return Ellipses(problem, weights, pair, reach)
    return Traced(LossSlice(problem, weights, pair, draft), weights[list(pair)], reach, draft)


def principal_axes(hessian: Floats) -> tuple[Floats, Floats]:
    """Curvatures, rising and all positive, and their directions as columns."""
    curvatures, directions = np.linalg.eigh(hessian)
    steepest = curvatures[-1] if curvatures[-1] > 1e-200 else 1.0
    return np.maximum(curvatures, _FLAT * steepest), directions


class Ellipses(Contours):
    """The second-order expansion about `weights`, which for squared loss is the loss itself."""

    minimiser: Floats

    def __init__(self, problem: Problem, weights: Floats, pair: tuple[int, int], reach: float) -> None:
        columns = np.array(pair)
        gradient, hessian = problem.gradient(weights)[columns], problem.hessian(weights, columns)
        curvatures, directions = principal_axes(hessian)
        step = directions @ (directions.T @ gradient / curvatures)
        self.minimiser = weights[columns] - step
        self._least = problem.loss_at(weights) - problem.least_loss - float(gradient @ step) / 2
        self._flat_everywhere = not hessian.any()
        self._to_circle = directions * np.sqrt(curvatures)
        self._from_circle = (directions / np.sqrt(curvatures)).T
        # What is within reach along the long axis, on the circle's scale.
        self._window = step @ self._to_circle[:, 0] + np.array([1, -1]) * reach * math.sqrt(curvatures[0])

    def loss(self, points: Floats) -> Floats:
        return np.asarray(self._least + (((points - self.minimiser) @ self._to_circle) ** 2).sum(axis=-1) / 2)

    def at(self, levels: Floats) -> list[Floats]:
        above = levels[(levels > self._least) & (not self._flat_everywhere)] - self._least
        return [self._ellipse(math.sqrt(2 * rise), _FULL_TURN) for rise in above]

    def through(self, point: Floats) -> list[Floats]:
        u, v = (point - self.minimiser) @ self._to_circle
        angles = np.union1d(_FULL_TURN, (math.atan2(v, u) + NEARBY) % (2 * math.pi))
        return [] if self._flat_everywhere else [self._ellipse(math.hypot(u, v), angles)]

    def _ellipse(self, radius: float, angles: Floats) -> Floats:
        if radius > np.ptp(self._window):  # only a small part of it is in sight
            first, last = np.arccos(np.clip(self._window / radius, -1, 1))
            seen = np.linspace(first, last, 60)
            angles = np.unique(np.concatenate([angles, seen, 2 * math.pi - seen]))
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        return np.asarray(self.minimiser + radius * circle @ self._from_circle)


class Traced(Contours):
    """Any loss, evaluated on a grid and joined by a bicubic spline.

    The grid lies along the Hessian's axes, so a narrow valley is resolved. It starts from the minimiser if
    that is within reach, and its spacing grows as sinh with distance, as the loss straightens.
    """

    def __init__(self, loss: LossSlice, point: Floats, reach: float, draft: bool) -> None:
        # Both take a while to import, and the first window needs neither.
        from contourpy import contour_generator
        from scipy.interpolate import RectBivariateSpline

        self._exact = None if draft else loss
        self.minimiser = best = loss.minimiser(point)
        self._origin = best if best is not None and np.abs(best - point).max() < reach / 2 else point
        curvatures, self._directions = principal_axes(loss.hessian(self._origin, damping=1.0))
        # Over this distance the curvature alone adds a few per cent to the loss.
        scales = np.sqrt(0.06 * loss.value(self._origin) / curvatures)
        self._scales = np.clip(scales, 1e-3 * reach, reach / 2)
        extents = np.arcsinh((1 if draft else 8) * reach / self._scales)

        nodes = np.linspace(-extents, extents, 13 if draft else 45).T
        losses = loss.value(self._points(np.stack(np.meshgrid(*nodes, indexing="ij"), axis=-1)))
        self._flat_everywhere = np.ptp(losses) <= 1e-12 * losses.max()
        # Its logarithm, as the loss may span decades. A perfect fit is lifted clear of zero first.
        self._lift = 1e-300 + (float((curvatures * self._scales**2).min()) if self._origin is best else 0.0)
        self._spline = RectBivariateSpline(nodes[0], nodes[1], np.log(losses + self._lift))
        fine = np.linspace(-extents, extents, 81 if draft else 301).T
        self._tracer = contour_generator(fine[0], fine[1], self._spline(*fine).T, line_type="Separate")

    def loss(self, points: Floats) -> Floats:
        grid = np.arcsinh((points - self._origin) @ self._directions / self._scales)
        return np.asarray(np.exp(self._spline(grid[..., 0], grid[..., 1], grid=False)) - self._lift)

    def at(self, levels: Floats) -> list[Floats]:
        # Few rows may leave kinks that a spline rounds off. Many make the loss smooth, and slow.
        exact = self._exact if self._exact is not None and self._exact.rows <= 500 else None
        return [line for level in levels for line in self._lines(level, exact)]

    def through(self, point: Floats) -> list[Floats]:
        level = self.loss(point[None])[0] if self._exact is None else self._exact.value(point)
        return _by_way_of(point, self._lines(float(level), self._exact))

    def _lines(self, level: float, exact: LossSlice | None) -> list[Floats]:
        """The spline's, and from there a Newton step on to those of the `exact` loss."""
        if self._flat_everywhere:
            return []
        lines = [np.asarray(line) for line in self._tracer.lines(math.log(max(level, 0) + self._lift))]
        if exact is None:
            return [*map(self._points, lines)]
        for line in lines:
            slopes = np.column_stack([self._spline.ev(line[:, 0], line[:, 1], at, 1 - at) for at in (1, 0)])
            steepness = np.maximum(np.hypot(*slopes.T), 1e-9)
            misses = np.log((exact.value(self._points(line)) + self._lift) / (level + self._lift))
            line -= slopes * (np.clip(misses / steepness, -0.1, 0.1) / steepness)[:, None]
        return [*map(self._points, lines)]

    def _points(self, grid: Floats) -> Floats:
        return np.asarray(self._origin + (np.sinh(grid) * self._scales) @ self._directions.T)


def _by_way_of(point: Floats, lines: list[Floats]) -> list[Floats]:
    """With `point` put into the nearest side, so that a close look still finds it on the line."""
    detours = []
    for line in lines:
        away = np.hypot(*(line - point).T)
        detours.append(away[1:] + away[:-1] - np.hypot(*np.diff(line, axis=0).T))
    if lines:
        nearest = int(np.argmin([each.min() for each in detours]))
        lines[nearest] = np.insert(lines[nearest], detours[nearest].argmin() + 1, point, axis=0)
    return lines

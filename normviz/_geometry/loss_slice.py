"""The loss along one or two coefficients, with the others held and the intercept re-minimised."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.batches import batches
from normviz._engine.datafits.response import Response, irls
from normviz._engine.problem import Problem
from normviz._engine.quadratic import orthonormalising

_DRAFT_ROWS = 400


class LossSlice:
    """Exact for any loss, but for a draft, which samples the rows.

    Points hold the free weights along their last axis. Values leave out `Problem.least_loss`.
    """

    def __init__(
        self, problem: Problem, weights: Floats, columns: Sequence[int], draft: bool = False
    ) -> None:
        response, others = problem.response, weights.copy()
        others[list(columns)] = 0
        self._columns = problem.Z[:, list(columns)][problem.counted]
        self._response = replace(response, offset=response.offset + (problem.Z @ others)[problem.counted])
        if draft and len(response.y) > _DRAFT_ROWS:
            rows, shares = _spread_over_target(response), np.full(_DRAFT_ROWS, 1 / _DRAFT_ROWS)
            self._columns = self._columns[rows]
            self._response = Response(response.loss, response.y[rows], shares, self._response.offset[rows])
        self.rows, self._intercept = len(self._columns), 0.0
        # The loss is level at the best intercept, so its own error is about this to the fourth power.
        self._last_step = 0.1 if draft and response.loss.strictly_convex else 1e-8

    def value(self, points: Floats) -> Floats:
        flat = points.reshape(-1, self._columns.shape[1])
        parts = batches(len(flat), 8 * self.rows)
        values = np.concatenate([self._response.value(self._predictor(flat[part])) for part in parts])
        return values.reshape(points.shape[:-1])

    def gradient(self, point: Floats) -> Floats:
        """The intercept starts from where the last call left it, as an optimiser's steps are short."""
        response = self._response
        eta = response.offset + self._columns @ point
        for attempt in range(5):
            residuals, curvatures = response.derivatives(eta + self._intercept)
            net, gross = residuals.sum(), np.abs(residuals).sum()
            if abs(net) <= 1e-5 * gross:
                break
            if attempt < 3 and abs(net) < 0.3 * gross:
                self._intercept += net / max(curvatures.sum(), 1e-300)
            else:
                self._intercept = float(response.intercepts(eta[None])[0])
        return np.asarray((net * curvatures / max(curvatures.sum(), 1e-300) - residuals) @ self._columns)

    def hessian(self, point: Floats, damping: float = 0.0) -> Floats:
        """See `Loss.curvatures` for `damping`."""
        curvatures = self._response.derivatives(self._predictor(point[None])[0], damping)[1]
        centred = self._columns - curvatures @ self._columns / max(curvatures.sum(), 1e-300)
        return np.asarray((centred.T * curvatures) @ centred)

    def minimiser(self, start: Floats) -> Floats | None:
        """The nearest to `start`, if there are many. None where the loss falls without end."""
        shares = self._response.shares
        centred = self._columns - shares @ self._columns
        live = np.eye(len(start))[:, centred.any(axis=0)]
        basis = live @ orthonormalising(centred @ live, shares, np.zeros(live.shape[1]))
        design = np.column_stack([np.ones(len(centred)), centred @ basis])
        about_start = replace(self._response, offset=self._predictor(start[None])[0])
        found = irls(about_start, design, np.zeros(design.shape[1]))
        return start + basis @ found.coefficients[1:] if found.attained else None

    def _predictor(self, points: Floats) -> Floats:
        eta = self._response.offset + points @ self._columns.T
        return np.asarray(eta + self._response.intercepts(eta, self._last_step)[:, None])


def _spread_over_target(response: Response) -> Indices:
    """Rows at even steps of weight from the least y to the greatest, so each class has some."""
    order = np.argsort(response.y, kind="stable")
    passed = np.cumsum(response.shares[order])
    return order[np.searchsorted(passed, np.linspace(0, passed[-1], _DRAFT_ROWS))]

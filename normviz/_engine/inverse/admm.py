"""The lasso and total variation, by the alternating direction method of multipliers."""

import math

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint
from normviz._engine.inverse.duality import gap_at, nearly_feasible
from normviz._engine.inverse.operators import dot, from_cosines, lengths, reciprocal, to_cosines
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import SumOfLengths
from normviz._engine.inverse.solver import SMALL, Solver

_RELAXATION = 1.8
_SINGLE_STEPS = 200  # the first steps need only single precision, which is twice as quick
_FIRST_REVIEW = 25
_LONGEST_EPOCH = 400
_REPAIR_STEPS = 25


class Admm(Solver):
    """With z = Lx split off at the weight ρ and, if samples are missing, y = Kx at the weight β.

    Each step solves (βK² + ρLᵀL)x = βK(y − w) + ρLᵀ(z − v) among the cosines, for the scaled multipliers
    v and w. Only the sums t = z + v and s = y + w are kept, since a proximal map splits each again.
    """

    def __init__(self, problem: InverseProblem, penalty: SumOfLengths, alpha: float) -> None:
        self._problem, self._operator, self._alpha = problem, penalty.operator, alpha
        self._roughness = self._operator.spectrum(problem.shape)
        self._steps, self._review_at = 0, _FIRST_REVIEW
        self._reviewed: list[Floats] = []
        self._x = self._flattest()
        self.is_finished = self._is_flat()
        if self.is_finished:
            return
        self._rho = max(penalty.stiffness * alpha * problem.gain / penalty.scale(problem), 1e-100)
        self._beta = 1.0 if problem.mask is None else _balanced(self._rho, problem)
        spectrum, sizes = problem.spectrum, (problem.spread, problem.gain, self._rho)
        self._x = from_cosines(
            spectrum * problem.components * reciprocal(spectrum**2 + self._rho * self._roughness)
        )
        self._t = self._operator(self._x).copy()
        self._s = None if problem.mask is None else from_cosines(problem.components)
        is_tame = all(1e-9 < size < 1e9 for size in sizes)
        self._prepare(np.float32 if is_tame and spectrum.size > SMALL else np.float64)

    def advance(self, steps: int) -> None:
        for _ in range(0 if self.is_finished else steps):
            checkpoint()
            if self._steps == _SINGLE_STEPS:
                self._prepare(np.float64)
            if self._steps == self._review_at:
                self._review()
            self._step()
            self._steps += 1

    def estimate(self) -> Floats:
        if self.is_finished or not self._steps:
            return self._x
        return self._operator.matching(self._x.astype(float), (1 - self._shares()) * self._t.astype(float))

    def gap(self, x: Floats, wanted: float) -> float:
        problem, operator, alpha = self._problem, self._operator, self._alpha
        u = problem.residuals(x)
        if self.is_finished:
            return gap_at(problem, operator, alpha, x, u, 0 * operator(x))
        p, field = self._rho * (self._shares() * self._t).astype(float), operator(x)
        slack = alpha * float(lengths(field).sum()) - dot(p, field)
        if slack > wanted:  # the gap of the nearest feasible pair is seldom less
            return math.inf
        del field
        if self._s is not None:
            u = self._beta * (self._pull * (self._s - self._data)).astype(float)
        u, p = nearly_feasible(problem, operator, alpha, u, p, 0.2 * self._rho / self._beta, _REPAIR_STEPS)
        return gap_at(problem, operator, alpha, x, u, p)

    def _step(self) -> None:
        shares = self._shares()
        parts = to_cosines(self._operator.transposed((1 - 2 * shares) * self._t))
        parts *= self._of_field
        if self._s is None:
            parts += self._of_data
            self._x = from_cosines(parts)
        else:
            w = self._pull * (self._s - self._data)
            parts += self._of_data * to_cosines(self._s - 2 * w)
            self._x = from_cosines(parts)
            blurred = from_cosines(self._spectrum * parts) if self._problem.blurs else self._x
            self._s += _RELAXATION * (blurred - self._s + w)
        self._t *= 1 - _RELAXATION + _RELAXATION * shares
        self._t += self._operator(_RELAXATION * self._x)

    def _shares(self) -> Floats:
        """The share of each tᵢ that is vᵢ, which is all of it up to the length α/ρ."""
        threshold = self._alpha / self._rho
        return np.asarray(threshold / np.maximum(lengths(self._t), threshold))

    def _prepare(self, precision: type) -> None:
        problem, rho, beta = self._problem, self._rho, self._beta
        inverse = reciprocal(beta * problem.spectrum**2 + rho * self._roughness)
        of_data = beta * problem.spectrum * inverse
        self._of_field: Floats = (rho * inverse * (self._roughness > 0)).astype(precision)
        self._of_data: Floats = (of_data * problem.components if self._s is None else of_data).astype(
            precision
        )
        self._t = self._t.astype(precision, copy=False)
        if self._s is not None and problem.mask is not None:
            self._s = self._s.astype(precision, copy=False)
            self._data: Floats = problem.data.astype(precision, copy=False)
            self._spectrum: Floats = problem.spectrum.astype(precision, copy=False)
            self._pull: Floats = (problem.mask / (1 + beta)).astype(precision)

    def _review(self) -> None:
        """Move ρ towards the ratio of how far the multiplier ρv and z have come since the last review."""
        self._review_at += min(self._steps, max(_LONGEST_EPOCH, self._steps // 8))
        v = self._shares() * self._t
        now, before = [self._rho * v, self._t - v], self._reviewed
        self._reviewed = now
        if not before:
            return
        dual, primal = (float(np.linalg.norm(new - old)) for new, old in zip(now, before, strict=True))
        ratio = dual / (self._rho * primal) if primal else math.inf if dual else 1.0
        change = min(max(math.sqrt(ratio), 1 / 3), 3)
        self._rho *= change
        self._t = now[1] + v / change
        self._prepare(self._t.dtype.type)

    def _flattest(self) -> Floats:
        """The x that fits best of those with Lx = 0."""
        problem = self._problem
        is_free = problem.spectrum.flat[0] and not self._roughness.flat[0]
        return np.full(problem.shape, problem.seen.mean() / problem.spectrum.flat[0] if is_free else 0.0)

    def _is_flat(self) -> bool:
        """Whether α is enough to hold that x in place."""
        problem = self._problem
        pull = problem.spectrum * to_cosines(problem.residuals(self._x))
        return bool(
            lengths(self._operator(from_cosines(pull * reciprocal(self._roughness)))).max() <= self._alpha
        )


def _balanced(rho: float, problem: InverseProblem) -> float:
    """The β at which the two splits weigh alike, midway between the best and the worst seen cosine."""
    faintest = max(float(np.abs(problem.spectrum).min()) / 3, math.sqrt(rho))
    return min(rho / (problem.gain * faintest), 1.0)

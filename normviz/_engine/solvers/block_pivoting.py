"""The lasso on a Gram matrix. A guess at the signs makes it a linear system, whose answer corrects it."""

from itertools import pairwise

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.certify import TOLERANCE
from normviz._engine.cholesky import cholesky, solve_factored

_MOST_PIVOTS, _MOST_SINGLE_PIVOTS = 8, 20
_ENTRY = 1 + TOLERANCE / 100  # the correlation, over l1, at which a weight enters


class ActiveSets:
    """Minimises ½wᵀHw − linearᵀw + l1·|w| + ½·l2·w² for a batch of fits, keeping its factors."""

    def __init__(self, hessian: Floats, l1: Floats, l2: Floats, free: int) -> None:
        """The last `free` weights have no penalty."""
        self.hessian, self._l1, self._l2 = hessian, l1[:, None], l2
        self._free = np.arange(len(hessian)) >= len(hessian) - free
        self._factors: dict[tuple[bytes, float], Floats | None] = {}
        self._runs: tuple[bytes, list[tuple[slice, Indices, Floats | None]]] = b"", []

    def solve(self, linear: Floats, signs: Floats, starts: Floats) -> tuple[Floats, Floats]:
        """The weights and their signs, from a guess at the `signs`. All the wrong ones change at once."""
        for _ in range(_MOST_PIVOTS):
            checkpoint()
            used, right = (signs != 0) | self._free, linear - self._l1 * signs
            weights = np.zeros(linear.shape)
            for rows, active, factor in self._runs_of(used):
                weights[rows, active] = (
                    np.nan if factor is None else solve_factored(factor, right[rows, active].T).T
                )
            correlations = linear - weights @ self.hessian
            entering = ~used & (np.abs(correlations) > self._l1 * _ENTRY)
            staying = weights * signs >= 0
            if staying.all() and not entering.any():
                return weights, signs
            signs = np.where(entering, np.sign(correlations), signs * staying)
        for row in np.flatnonzero((entering | ~staying).any(axis=1)).tolist():
            weights[row] = self._descend(row, linear[row], starts[row])
            if np.isnan(weights[row]).any():
                break
            signs[row] = np.sign(weights[row]) * ~self._free
        return weights, signs

    def _descend(self, row: int, linear: Floats, weights: Floats) -> Floats:
        """Where pivoting cycles: one change of sign at a time, downhill. NaN if that is slow."""
        signs, l1 = np.sign(weights) * ~self._free, self._l1[row]
        for _ in range(_MOST_SINGLE_PIVOTS):
            checkpoint()
            active, best = np.flatnonzero((signs != 0) | self._free), np.zeros(len(signs))
            if (factor := self._factorised(row, active)) is None:
                break
            best[active] = solve_factored(factor, (linear - l1 * signs)[active])
            reach = np.where(best * signs < 0, weights / (weights - best), np.inf)
            if (share := reach.min()) <= 1:
                weights, signs = (
                    (weights + share * (best - weights)) * (reach > share),
                    signs * (reach > share),
                )
                continue
            weights, correlations = best, linear - self.hessian @ best
            correlations[active] = 0.0
            if np.abs(correlations[worst := np.abs(correlations).argmax()]) <= l1 * _ENTRY:
                return weights
            signs[worst] = np.sign(correlations[worst])
        return np.full(len(signs), np.nan)

    def _runs_of(self, used: Mask) -> list[tuple[slice, Indices, Floats | None]]:
        """Neighbouring fits that have one system between them, with its columns and its factor."""
        if self._runs[0] != used.tobytes():
            same = (used[1:] == used[:-1]).all(axis=1) & (self._l2[1:] == self._l2[:-1])
            edges, runs, kept = [0, *(np.flatnonzero(~same) + 1).tolist(), len(used)], [], {}
            for first, end in pairwise(edges):
                key, active = (used[first].tobytes(), self._l2[first]), used[first].nonzero()[0]
                kept[key] = self._factors[key] if key in self._factors else self._factorised(first, active)
                runs.append((slice(first, end), active, kept[key]))
            self._runs, self._factors = (used.tobytes(), runs), kept
        return self._runs[1]

    def _factorised(self, row: int, active: Indices) -> Floats | None:
        whole = len(active) == len(self.hessian)
        system = self.hessian.copy() if whole else self.hessian.take(active, 0).take(active, 1)
        if ridge := self._l2[row]:
            system.ravel()[:: len(active) + 1] += ridge * ~self._free[active]
        return cholesky(system)

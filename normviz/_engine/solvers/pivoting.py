"""The quick way down a fine grid of αs under L1 or the elastic net.

A block of αs is solved at a time, on the columns likely to matter, from fits extrapolated from those
above. A guess at the signs makes each fit a linear system, and its answer corrects the guess. Where the
loss is not quadratic the block shares one Hessian. None of this is sure to converge, so every fit is checked
on all the columns, and the caller solves those that fail.
"""

from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.certify import TOLERANCE
from normviz._engine.cholesky import cholesky, solve_factored
from normviz._engine.datafits.base import Datafit
from normviz._engine.quadratic import cross_product

_AIM = TOLERANCE / 2
# The most by which α falls within a block.
_BLOCK_RATIO = 1.7
_MOST_STEPS = 40
_MOST_FAILURES = 10


class _ActiveSets:
    """Minimises ½wᵀHw − linearᵀw + l1·|w| + ½·l2·w² for a batch of fits, keeping each one's factor."""

    def __init__(self, hessian: Floats, l1: Floats, l2: Floats, free: int) -> None:
        """The last `free` weights have no penalty."""
        self.hessian, self._l1, self._l2 = hessian, l1[:, None], l2
        self._penalised = len(hessian) - free
        self._factors: list[tuple[Indices, Floats]] = [(np.arange(0), hessian)] * len(l1)
        self._used = np.zeros((len(l1), len(hessian)), dtype=bool)

    def solve(self, linear: Floats, signs: Floats) -> tuple[Floats, Floats, Mask]:
        """The weights, their signs, and which fits were solved, starting from a guess at the `signs`."""
        weights, penalised = np.zeros(linear.shape), self._penalised
        waiting = np.ones(len(linear), dtype=bool)
        signs[:, penalised:] = 0.0
        for _ in range(8):
            checkpoint()
            used = signs != 0
            used[:, penalised:] = True
            for row in np.flatnonzero((used != self._used).any(axis=1)).tolist():
                self._factorise(row, used[row].nonzero()[0])
            self._used = used
            right = linear - self._l1 * signs
            weights[waiting] = 0.0
            for row in np.flatnonzero(waiting).tolist():
                active, factor = self._factors[row]
                weights[row][active] = solve_factored(factor, right[row].take(active))
            correlations = linear - weights @ self.hessian
            entering = ~used & (np.abs(correlations) > self._l1 * (1 + _AIM / 50))
            leaving = weights * signs < 0
            waiting = (entering | leaving).any(axis=1)
            if not waiting.any():
                break
            signs = np.where(entering, np.sign(correlations), signs * ~leaving)
        return weights, signs, ~waiting

    def _factorise(self, row: int, active: Indices) -> None:
        size, whole = len(active), len(self.hessian)
        system = self.hessian.copy() if size == whole else self.hessian.take(active, 0).take(active, 1)
        if ridge := self._l2[row]:
            system.ravel()[: (size + 1) * (size - whole + self._penalised) : size + 1] += ridge
        factor = cholesky(system)
        self._factors[row] = (active[:0], system) if factor is None else (active, factor)


def _chord_block(
    datafit: Datafit, columns: Indices, l1: Floats, l2: Floats, guesses: Floats, signs: Floats
) -> tuple[Floats, Floats]:
    """Newton's method with one Hessian for the block. Gives the weights with β last, and −∂L/∂η."""
    response, count = datafit.response, len(columns)
    Z = datafit.Z if count == datafit.columns else datafit.Z.take(columns, 1)
    U, weights = datafit.U, guesses
    systems, worst, stuck = None, np.inf, False
    for turn in range(_MOST_STEPS + 1):
        eta = weights[:, :count] @ Z.T
        eta += np.dot(weights[:, count:], U.T)
        eta += response.offset
        residuals = response.loss.residuals(response.y, eta)
        residuals *= response.shares
        correlations = np.hstack([residuals @ Z, residuals @ U])
        missed = np.abs(correlations - l1[:, None] * signs - l2[:, None] * weights * (signs != 0))
        missed[:, :count] -= l1[:, None] * (signs[:, :count] == 0)
        previous, worst = worst, float((missed.max(axis=1) / l1).max())
        if (turn and worst <= _AIM / 2) or not worst < 1e4 or stuck or turn == _MOST_STEPS:
            break
        if systems is None or (turn % 4 == 0 and worst > 0.3 * previous):
            curvatures = response.derivatives(eta)[1]
            middle = curvatures[len(eta) // 2]
            # Far from the middle of the block the Hessian is mainly larger or smaller.
            sizes = curvatures.sum(axis=1) / middle.sum()
            design = np.hstack([Z, U])
            design *= np.sqrt(middle)[:, None]
            systems = _ActiveSets(cross_product(design), l1 / sizes, l2 / sizes, free=U.shape[1])
        weights, signs, solved = systems.solve(
            weights @ systems.hessian + correlations / sizes[:, None], signs
        )
        stuck = not solved.any()
    return weights, residuals


@np.errstate(all="ignore")
def pivoted_path(
    datafit: Datafit, ratio: float, alphas: Floats, rescue: Callable[[Floats, Floats | None], Floats]
) -> Floats:
    """The fits at falling `alphas`. `rescue(alphas, starts)` solves those that this cannot."""
    count = datafit.columns
    fits = np.zeros((len(alphas), count))
    top = float(np.abs(datafit.correlations).max()) / ratio
    # The last two fits: α, the weights with β last, and −∇L.
    null = np.append(fits[0], datafit.intercepts(fits[0]))
    known = [(top * 1.01, null, datafit.correlations), (top, null, datafit.correlations)]
    start, failures = int(np.searchsorted(-alphas, -top * (1 - _AIM / 50), side="right")), 0
    fall = _BLOCK_RATIO
    while start < len(alphas):
        checkpoint(start / len(alphas))
        stop = max(start + 1, int(np.searchsorted(-alphas, -known[-1][0] / fall)))
        block = alphas[start:stop]
        weights, correlations, passed = _block(datafit, ratio, block, known)
        if passed.all():
            fall = min(fall**1.1, _BLOCK_RATIO)
        elif len(block) > 1:
            fall **= 0.4
            continue
        elif (failures := failures + 1) > _MOST_FAILURES:
            fits[start:] = rescue(alphas[start:], None)
            break
        else:
            weights[:, :count] = found = rescue(block, known[-1][1][None, :count])
            weights[:, count:], correlations = datafit.intercepts(found), -datafit.gradient(found)
        fits[start:stop], start = weights[:, :count], stop
        known = [*known, *zip(block.tolist(), weights, correlations, strict=True)][-2:]
    return fits


def _block(
    datafit: Datafit, ratio: float, alphas: Floats, known: list[tuple[float, Floats, Floats]]
) -> tuple[Floats, Floats, Mask]:
    """Weights with β last, −∇L, and which fits passed the check."""
    (earlier, before, correlations_before), (latest, weights, last) = known
    l1, l2, count = alphas * ratio, alphas * (1 - ratio), datafit.columns
    reach = ((latest - alphas) / max(earlier - latest, 1e-3 * latest))[:, None]
    guesses, trend = weights + reach * (weights - before), last - correlations_before
    likely = (np.abs(last + reach[-1] * trend) > 0.9 * l1[-1]) | (weights[:count] != 0)
    if not datafit.wide and (datafit.quadratic or likely.mean() > 0.7):
        likely[:] = True
    fits, correlations = np.zeros(guesses.shape), np.zeros((len(alphas), count))
    passed = np.zeros(len(alphas), dtype=bool)
    for attempt in range(4):
        columns = np.flatnonzero(likely)
        if len(columns) > 4 * datafit.rows:
            break
        now = weights[columns] if not attempt else guesses[:, columns]
        expected = correlations[:, columns] if attempt else last[columns] + reach * trend[columns]
        entering = np.sign(expected) * (np.abs(expected) > l1[:, None])
        signs = np.where(now != 0, np.sign(now) * (guesses[:, columns] * now > 0), entering)
        if datafit.quadratic:
            systems = _ActiveSets(datafit.hessian(weights, None if likely.all() else columns), l1, l2, free=0)
            fits[:, columns] = systems.solve(np.tile(datafit.correlations[columns], (len(alphas), 1)), signs)[
                0
            ]
            correlations, centred = -datafit.gradient(fits[:, :count]), np.True_
        else:
            places = np.append(columns, np.arange(count, len(weights)))
            signs = np.hstack([signs, np.zeros((len(alphas), datafit.unpenalised))])
            fits[:, places], residuals = _chord_block(datafit, columns, l1, l2, guesses[:, places], signs)
            correlations = residuals @ datafit.Z
            centred = np.abs(residuals @ datafit.U).max(axis=1) <= _AIM / 2 * l1 / datafit.deviations.max()
        found = fits[:, columns]
        missed = np.abs(correlations[:, columns] - l1[:, None] * np.sign(found) - l2[:, None] * found)
        passed = centred & ((missed - l1[:, None] * (found == 0)).max(axis=1, initial=0.0) <= _AIM * l1)
        late = (np.abs(correlations) > l1[:, None] * (1 + _AIM)) & ~likely
        if not passed.all() or not late.any():
            return fits, correlations, passed & ~late.any(axis=1)
        likely |= (np.abs(correlations[-1]) > 0.97 * l1[-1]) | late.any(axis=0)
        guesses, passed = fits, ~late.any(axis=1)
    return fits, correlations, passed

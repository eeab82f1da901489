"""The quick way down a fine grid of αs under L1 or the elastic net.

A block of αs is solved at a time, on the columns likely to matter, from fits extrapolated from those
above. A guess at the signs makes each fit a linear system, and its answer corrects the guess. Under
logistic loss the block shares one Hessian. None of this is sure to converge, so every fit is checked
on all the columns, and the caller solves those that fail.
"""

from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.losses import LogisticLoss, Loss
from normviz._engine.quadratic import cross_product
from normviz._engine.solvers.certificate import TOLERANCE

_AIM = TOLERANCE / 2
# The most by which α falls within a block.
_BLOCK_RATIO = 1.7
_MOST_STEPS = 40
# SciPy's LAPACK costs less to call than NumPy's, but holds the GIL: a larger system would stall the window.
_LARGEST_FOR_SCIPY = 400


class _Faces:
    """Minimises ½wᵀHw − linearᵀw + l1·|w| + ½·l2·w² for a stack of fits, keeping each one's factor."""

    def __init__(self, hessian: Floats, l1: Floats, l2: Floats, free: int) -> None:
        """The last `free` weights have no penalty."""
        # SciPy takes a while to load, and the first picture does not need it.
        from scipy.linalg import lapack

        self._lapack = lapack
        self.hessian, self._l1, self._l2 = hessian, l1[:, None], l2
        self._penalised = len(hessian) - free
        self._factors: list[tuple[Indices, Floats]] = [(np.arange(0), hessian)] * len(l1)
        self._used = np.zeros((len(l1), len(hessian)), dtype=bool)

    def solve(self, linear: Floats, signs: Floats) -> tuple[Floats, Floats, Mask]:
        """The weights, their signs, and which fits settled, starting from a guess at the `signs`."""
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
                if active.size:
                    weights[row][active] = self._lapack.dpotrs(factor, right[row].take(active), lower=1)[0]
            force = linear - weights @ self.hessian
            entering = ~used & (np.abs(force) > self._l1 * (1 + _AIM / 50))
            leaving = weights * signs < 0
            waiting = (entering | leaving).any(axis=1)
            if not waiting.any():
                break
            signs = np.where(entering, np.sign(force), signs * ~leaving)
        return weights, signs, ~waiting

    def _factorise(self, row: int, active: Indices) -> None:
        size, whole = len(active), len(self.hessian)
        system = self.hessian.copy() if size == whole else self.hessian.take(active, 0).take(active, 1)
        if ridge := self._l2[row]:
            system.ravel()[: (size + 1) * (size - whole + self._penalised) : size + 1] += ridge
        if size <= _LARGEST_FOR_SCIPY:
            factor, failed = self._lapack.dpotrf(system.T, lower=1, overwrite_a=1, clean=0)
        else:
            checkpoint()
            try:
                factor, failed = np.linalg.cholesky(system, upper=True).T, False
            except np.linalg.LinAlgError:
                factor, failed = system, True
        self._factors[row] = (active[:0] if failed else active), factor


def _logistic_block(
    loss: LogisticLoss, columns: Indices, l1: Floats, l2: Floats, guesses: Floats, signs: Floats
) -> tuple[Floats, Floats]:
    """The weights with the intercept last, and the residuals y − p."""
    Z = loss.Z if len(columns) == loss.columns else loss.Z.take(columns, 1)
    halves, weights = loss.y - 0.5, guesses
    faces, worst, stuck = None, np.inf, False
    for turn in range(_MOST_STEPS + 1):
        tanh = (weights[:, :-1] / 2) @ Z.T
        tanh += weights[:, -1:] / 2
        np.tanh(tanh, out=tanh)
        residuals = tanh * -0.5
        residuals += halves
        force = np.column_stack([residuals @ Z, residuals.sum(axis=1)]) / loss.rows
        missed = np.abs(force - l1[:, None] * signs - l2[:, None] * weights * (signs != 0))
        missed[:, :-1] -= l1[:, None] * (signs[:, :-1] == 0)
        previous, worst = worst, float((missed.max(axis=1) / l1).max())
        if (turn and worst <= _AIM / 2) or not worst < 1e4 or stuck or turn == _MOST_STEPS:
            break
        if faces is None or (turn % 4 == 0 and worst > 0.3 * previous):
            variances = (1 - tanh[len(tanh) // 2] ** 2) / (4 * loss.rows)
            # Far from the middle of the block the Hessian is mainly larger or smaller.
            sizes = (1 - np.vecdot(tanh, tanh) / loss.rows) / (4 * variances.sum())
            hessian = np.empty((len(columns) + 1,) * 2)
            hessian[:-1, :-1] = cross_product(Z * np.sqrt(variances)[:, None])
            hessian[-1] = hessian[:, -1] = np.append(variances @ Z, variances.sum())
            faces = _Faces(hessian, l1 / sizes, l2 / sizes, free=1)
        weights, signs, settled = faces.solve(weights @ faces.hessian + force / sizes[:, None], signs)
        stuck = not settled.any()
    return weights, residuals


@np.errstate(all="ignore")
def pivoted_path(
    loss: Loss, ratio: float, alphas: Floats, rescue: Callable[[Floats, Floats | None], Floats]
) -> Floats:
    """The fits at falling `alphas`. `rescue(alphas, starts)` solves those that this cannot."""
    fits = np.zeros((len(alphas), loss.columns))
    top = float(np.abs(loss.moment).max()) / ratio
    # The last two fits: α, the weights with the intercept last, and the force.
    intercept = loss.log_odds if isinstance(loss, LogisticLoss) else 0.0
    known = [
        (top * 1.01, np.zeros(loss.columns + 1), loss.moment),
        (top, np.zeros(loss.columns + 1), loss.moment),
    ]
    known[0][1][-1] = known[1][1][-1] = intercept
    start, failures = int(np.searchsorted(-alphas, -top * (1 - _AIM / 50), side="right")), 0
    while start < len(alphas):
        checkpoint(start / len(alphas))
        stop = max(start + 1, int(np.searchsorted(-alphas, -known[-1][0] / _BLOCK_RATIO)))
        block = alphas[start:stop]
        weights, forces, passed = _block(loss, ratio, block, known)
        if not passed.all():
            failures += 1
            if failures > 3:
                fits[start:] = rescue(alphas[start:], None)
                break
            weights[~passed, :-1] = rescue(block[~passed], np.tile(known[-1][1][:-1], ((~passed).sum(), 1)))
            weights[:, -1], forces = loss.intercept(weights[:, :-1]), loss.force(weights[:, :-1])
        fits[start:stop], start = weights[:, :-1], stop
        known = [*known, *zip(block.tolist(), weights, forces, strict=True)][-2:]
    return fits


def _block(
    loss: Loss, ratio: float, alphas: Floats, known: list[tuple[float, Floats, Floats]]
) -> tuple[Floats, Floats, Mask]:
    """Weights with the intercept last, forces, and which fits passed the check."""
    (earlier, before, force_before), (latest, weights, force) = known
    l1, l2 = alphas * ratio, alphas * (1 - ratio)
    reach = ((latest - alphas) / max(earlier - latest, 1e-3 * latest))[:, None]
    likely = np.abs(force + reach[-1] * (force - force_before)) > 0.9 * l1[-1]
    likely |= weights[:-1] != 0
    if not loss.wide and (loss.quadratic_everywhere or likely.mean() > 0.7):
        likely[:] = True
    fits, forces = np.zeros((len(alphas), loss.columns + 1)), np.zeros((len(alphas), loss.columns))
    passed = np.zeros(len(alphas), dtype=bool)
    guesses = weights + reach * (weights - before)
    for attempt in range(4):
        columns = np.flatnonzero(likely)
        if len(columns) > 4 * loss.rows:
            break
        now = weights[columns] if not attempt else guesses[:, columns]
        pushed = forces[:, columns] if attempt else force[columns] + reach * (force - force_before)[columns]
        entering = np.sign(pushed) * (np.abs(pushed) > l1[:, None])
        signs = np.where(now != 0, np.sign(now) * (guesses[:, columns] * now > 0), entering)
        if isinstance(loss, LogisticLoss):
            places = np.append(columns, -1)
            signs = np.column_stack([signs, np.zeros(len(alphas))])
            fits[:, places], residuals = _logistic_block(loss, columns, l1, l2, guesses[:, places], signs)
            forces = residuals @ loss.Z / loss.rows
            centred = np.abs(residuals.mean(axis=1)) <= _AIM / 2 * l1 * (1 / loss.spreads).min()
        else:
            faces = _Faces(loss.hessian(weights, None if likely.all() else columns), l1, l2, free=0)
            fits[:, columns] = faces.solve(np.tile(loss.moment[columns], (len(alphas), 1)), signs)[0]
            forces, centred = loss.force(fits[:, :-1]), np.True_
        found = fits[:, columns]
        missed = np.abs(forces[:, columns] - l1[:, None] * np.sign(found) - l2[:, None] * found)
        passed = centred & ((missed - l1[:, None] * (found == 0)).max(axis=1, initial=0.0) <= _AIM * l1)
        late = (np.abs(forces) > l1[:, None] * (1 + _AIM)) & ~likely
        if not passed.all() or not late.any():
            passed &= ~late.any(axis=1)
            break
        likely, guesses, passed = (
            likely | (np.abs(forces[-1]) > 0.97 * l1[-1]) | late.any(axis=0),
            fits,
            ~late.any(axis=1),
        )
    return fits, forces, passed

"""The quick way down a fine grid of αs under L1 or the elastic net.

A block of αs is solved at a time, on the columns likely to matter, from fits extrapolated from those
above. Where the loss is not quadratic the block shares one Hessian. None of this is sure to converge, so
every fit is checked on all the columns, and the caller solves those that fail.
"""

from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._engine.certify import TOLERANCE
from normviz._engine.datafits.base import Datafit
from normviz._engine.quadratic import cross_product
from normviz._engine.solvers.block_pivoting import ActiveSets

_AIM = TOLERANCE / 2
# α falls by this much within the first block. Later ones grow or shrink until they take the fair steps.
_FIRST_FALL, _MOST_FALL = 1.7, 30.0
_FAIR_STEPS, _MOST_STEPS = 9, 25
_MEMORY = 4  # steps
_MOST_FAILURES = 10


def _chord_block(
    datafit: Datafit, columns: Indices, l1: Floats, l2: Floats, guesses: Floats, signs: Floats
) -> tuple[Floats, Floats, int]:
    """Newton's method with one Hessian for the block. Gives the weights with β last, −∂L/∂η and its steps."""
    response, weights = datafit.response, guesses
    design = np.hstack(
        [datafit.Z if len(columns) == datafit.columns else datafit.Z.take(columns, 1), datafit.U]
    )
    bounds = l1[:, None] * (np.arange(design.shape[1]) < len(columns))
    systems, worst = None, np.inf
    history: list[tuple[Floats, Floats]] = []
    for turn in range(_MOST_STEPS + 1):
        eta = weights @ design.T
        eta += response.offset
        residuals = response.loss.residuals(response.y, eta)
        residuals *= response.shares
        correlations = residuals @ design
        missed = np.abs(correlations - signs * (bounds + l2[:, None] * np.abs(weights))) - bounds * (
            signs == 0
        )
        previous, worst = worst, float((missed.max(axis=1) / l1).max())
        if (turn and worst <= _AIM / 2) or not worst < 1e4 or turn == _MOST_STEPS:
            break
        if systems is None or (turn % 4 == 0 and worst > 0.3 * previous):
            curvatures = response.loss.curvatures(response.y, eta, residuals / response.shares, 0.0)
            # Far from the middle of the block the Hessian is mainly larger or smaller.
            middle, sizes = curvatures[len(eta) // 2] * response.shares, curvatures @ response.shares
            sizes /= middle.sum()
            hessian = cross_product(design, middle)
            # A trace more curvature lets dependent columns through, and moves no optimum.
            hessian.ravel()[:: len(hessian) + 1] *= 1 + 1e-10
            systems = ActiveSets(hessian, l1 / sizes, l2 / sizes, free=datafit.unpenalised)
            history = []
        moved, signs = systems.solve(
            weights @ systems.hessian + correlations / sizes[:, None], signs, weights
        )
        history = [*history[1 - _MEMORY :], (moved, moved - weights)]
        weights = _accelerated(history, signs)
    return weights, residuals, turn


def _accelerated(history: list[tuple[Floats, Floats]], signs: Floats) -> Floats:
    """Anderson's mixture of the last few results: the one whose steps most nearly cancel."""
    if len(history) == 1:
        return history[0][0]
    results, steps = np.array(history).transpose(1, 2, 0, 3)
    products = steps @ steps.mT
    diagonal = np.einsum("kii->ki", products)
    diagonal += 1e-10 * diagonal + 1e-290
    shares = np.linalg.solve(products, np.ones(len(history)))[:, None]
    mixed = (shares @ results)[:, 0] / shares.sum(axis=2)
    sound = ((mixed * signs >= 0) & ((mixed == 0) == (results[:, -1] == 0))).all(axis=1, keepdims=True)
    return np.asarray(np.where(sound, mixed, results[:, -1]))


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
    fall, widest = _FIRST_FALL, _FIRST_FALL if datafit.quadratic else _MOST_FALL
    longest = max(8, count // 6, 16_000 // datafit.rows)  # so that a block's residuals take less room than X
    while start < len(alphas):
        checkpoint(start / len(alphas))
        stop = int(np.clip(np.searchsorted(-alphas, -known[-1][0] / fall), start + 1, start + longest))
        block = alphas[start:stop]
        weights, correlations, passed, steps = _block(datafit, ratio, block, known)
        if passed.all():
            growth = np.clip(_FAIR_STEPS / steps, 0.7, 2) if steps else 1.1
            fall = np.clip(fall**growth, 1.1, widest)
        elif len(block) > 1:
            failed = known[-1][0] / block[-1]
            fall, widest = failed**0.4, max(failed**0.6, 1.2)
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
) -> tuple[Floats, Floats, Mask, int]:
    """Weights with β last, −∇L, which fits passed the check, and how many Newton steps it took."""
    (earlier, before, correlations_before), (latest, weights, last) = known
    l1, l2, count = alphas * ratio, alphas * (1 - ratio), datafit.columns
    reach = ((latest - alphas) / max(earlier - latest, 1e-3 * latest))[:, None]
    guesses, trend = weights + reach * (weights - before), last - correlations_before
    likely = (np.abs(last + reach[-1] * trend) > 0.9 * l1[-1]) | (weights[:count] != 0)
    if not datafit.wide and (datafit.quadratic or likely.mean() > 0.7):
        likely[:] = True
    fits, correlations = np.zeros(guesses.shape), np.zeros((len(alphas), count))
    passed, steps = np.zeros(len(alphas), dtype=bool), 0
    for attempt in range(4):
        columns = np.flatnonzero(likely)
        if len(columns) > 4 * datafit.rows:
            break
        now = weights[columns] if not attempt else guesses[:, columns]
        expected = correlations[:, columns] if attempt else last[columns] + reach * trend[columns]
        entering = np.sign(expected) * (np.abs(expected) > l1[:, None])
        signs = np.where(now != 0, np.sign(now) * (guesses[:, columns] * now > 0), entering)
        if datafit.quadratic:
            systems = ActiveSets(datafit.hessian(weights, None if likely.all() else columns), l1, l2, free=0)
            linear = np.tile(datafit.correlations[columns], (len(alphas), 1))
            fits[:, columns] = systems.solve(linear, signs, guesses[:, columns])[0]
            correlations, centred = -datafit.gradient(fits[:, :count]), np.True_
        else:
            places = np.append(columns, np.arange(count, len(weights)))
            signs = np.hstack([signs, np.zeros((len(alphas), datafit.unpenalised))])
            fits[:, places], residuals, steps = _chord_block(
                datafit, columns, l1, l2, guesses[:, places], signs
            )
            correlations = residuals @ datafit.Z
            centred = np.abs(residuals @ datafit.U).max(axis=1) <= _AIM / 2 * l1 / datafit.deviations.max()
        found = fits[:, columns]
        missed = np.abs(correlations[:, columns] - l1[:, None] * np.sign(found) - l2[:, None] * found)
        passed = centred & ((missed - l1[:, None] * (found == 0)).max(axis=1, initial=0.0) <= _AIM * l1)
        late = (np.abs(correlations) > l1[:, None] * (1 + _AIM)) & ~likely
        if not passed.all() or not late.any():
            return fits, correlations, passed & ~late.any(axis=1), steps
        likely |= (np.abs(correlations[-1]) > 0.97 * l1[-1]) | late.any(axis=0)
        guesses, passed = fits, ~late.any(axis=1)
    return fits, correlations, passed, steps

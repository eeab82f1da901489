"""The minimiser of the loss alone, and whether there is one."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._base.progress import checkpoint
from normviz._engine.losses import LogisticLoss, Loss, SquaredLoss, sigmoid, softplus
from normviz._engine.quadratic import EPSILON, Quadratic, from_rows, lengths
from normviz._engine.solution import Optimality


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Floats
    unique: bool
    optimality: Optimality


_known: WeakKeyDictionary[Loss, Optimum | None] = WeakKeyDictionary()


def optimum(loss: Loss) -> Optimum | None:
    """The minimiser of least norm, or None where the classes are separable, wholly or in part."""
    if loss not in _known:
        _known[loss] = _find(loss)
    return _known[loss]


def _find(loss: Loss) -> Optimum | None:
    if loss.columns == 0:
        return Optimum(np.zeros(0), unique=True, optimality="global")
    if isinstance(loss, SquaredLoss):
        span, fitted = loss.quadratic, loss.quadratic.target
    else:
        assert isinstance(loss, LogisticLoss)
        span = from_rows(loss.Z, loss.response, loss.offsets)
        if span.rank >= loss.rows - 1:
            return None
        coordinates = _likeliest(_signed_basis(loss, span))
        if coordinates is None:
            return None
        fitted = coordinates[1:]
    weights = span.solve(fitted)
    allowed = loss.rounding(weights) + 1e-12 * np.sqrt(loss.variance) * loss.spreads
    stationary = (np.abs(loss.force(weights)) <= allowed).all()
    return Optimum(
        read_only(weights + 0.0), span.rank == loss.columns, "global" if stationary else "unconverged"
    )


def wholly_separable(loss: LogisticLoss) -> bool:
    """Whether some plane has each class strictly on a side of its own.

    A row on the plane or beyond it costs at least log 2, so a lower sum of losses proves that there is one.
    Where there is none, Newton's method levels off above that.
    """
    span = from_rows(loss.Z, loss.response, loss.offsets)
    if span.rank >= loss.rows - 1:
        return True
    signed, margins = _signed_basis(loss, span), np.zeros(loss.rows)
    value = float(softplus(-margins).sum())
    for _ in range(200):
        change = signed @ _newton_step(signed, margins)[0]
        length, trial = _descent(margins, change, value)
        if trial < np.log(2) or trial > value * (1 - 1e-12):
            return bool(trial < np.log(2))
        margins, value = margins + length * change, trial
    return False


def _signed_basis(loss: LogisticLoss, span: Quadratic) -> Floats:
    """Newton's method runs on an orthonormal basis of the columns, whatever their condition."""
    directions = span.factor / span.spreads
    basis = loss.Z @ (directions / lengths(directions.T)[:, None] ** 2 / span.spreads).T
    return np.asarray(np.column_stack([np.ones(loss.rows), basis]) * loss.signs[:, None])


def _newton_step(signed: Floats, margins: Floats) -> tuple[Floats, bool]:
    """The step, and whether the loss has gone flat along some direction."""
    checkpoint()
    errors = sigmoid(-margins)
    weighted = signed * np.sqrt(errors * sigmoid(margins))[:, None]
    curvatures, axes = np.linalg.eigh(weighted.T @ weighted)
    flat = 16 * EPSILON * curvatures[-1]
    return axes @ (errors @ signed @ axes / np.maximum(curvatures, flat)), bool(curvatures[0] <= 64 * flat)


def _descent(margins: Floats, change: Floats, value: float) -> tuple[float, float]:
    """A share of `change` that does not raise the sum of losses above `value`, and that sum."""
    length = 1.0
    while (trial := softplus(-(margins + length * change)).sum()) > value * (1 + 1e-13):
        length /= 2
    return length, float(trial)


def _likeliest(signed: Floats) -> Floats | None:
    """The x that minimises Σ log(1 + exp(−signed·x)), or None if the sum falls for ever.

    It does so exactly when some direction raises a margin and lowers none. Newton's steps then
    settle on such a direction, and never shrink; otherwise they vanish.
    """
    x = np.zeros(signed.shape[1])
    margins = np.zeros(len(signed))
    value = float(softplus(-margins).sum())
    for _ in range(200):
        step, is_flat = _newton_step(signed, margins)
        change = signed @ step
        reach = np.abs(change).max()
        if is_flat or margins.min() > 0 or (change.min() > -1e-10 * reach and reach > 0.1):
            return None
        if reach <= 1e-8 * max(1.0, np.abs(margins).max()):
            return np.asarray(x + step)
        length, trial = _descent(margins, change, value)
        x, margins, value = x + length * step, margins + length * change, trial
    return None

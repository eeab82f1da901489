"""The minimiser of the loss alone, and whether there is one."""

from dataclasses import dataclass
from weakref import WeakKeyDictionary

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.response import Estimate, irls
from normviz._engine.quadratic import Quadratic, from_rows


@dataclass(frozen=True, eq=False)
class Optimum:
    weights: Floats
    unique: bool


_known: WeakKeyDictionary[Datafit, Optimum | None] = WeakKeyDictionary()


def optimum(datafit: Datafit) -> Optimum | None:
    """The minimiser of least norm, or None where the loss falls for ever."""
    if datafit not in _known:
        _known[datafit] = _find(datafit)
    return _known[datafit]


def _find(datafit: Datafit) -> Optimum | None:
    if datafit.columns == 0:
        return Optimum(np.zeros(0), unique=True)
    if datafit.quadratic:
        span = datafit.about(np.zeros(datafit.columns))
        fitted = span.target
    else:
        span, estimate = _estimate(datafit)
        if estimate is None or not estimate.attained:
            return None
        fitted = estimate.coefficients[datafit.unpenalised :]
    return Optimum(read_only(span.solve(fitted) + 0.0), span.rank == datafit.columns)


def wholly_separable(datafit: Datafit) -> bool:
    """Whether some direction takes every row's loss to 0: for classes, whether a plane parts them."""
    estimate = _estimate(datafit)[1]
    return bool(datafit.response.recession.all()) and (estimate is None or estimate.value == 0)


def _estimate(datafit: Datafit) -> tuple[Quadratic, Estimate | None]:
    """Newton's method on an orthonormal basis of the columns, whatever their condition."""
    span = from_rows(datafit.Z, np.zeros(datafit.rows), datafit.relative_means)
    if span.rank >= datafit.rows - datafit.unpenalised and datafit.response.recession.any():
        return span, None  # every row can be moved by itself
    start = np.append(datafit.intercepts(np.zeros(datafit.columns)), np.zeros(span.rank))
    return span, irls(datafit.response, np.column_stack([datafit.U, datafit.Z @ span.inverse]), start)

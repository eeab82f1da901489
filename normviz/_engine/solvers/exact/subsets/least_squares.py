"""The best subsets under squared loss: which search suits which data."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import stage
from normviz._engine.quadratic import Quadratic, lengths
from normviz._engine.solvers.exact.subsets.bounding import branch_and_bound
from normviz._engine.solvers.exact.subsets.listing import largest_listable, list_subsets
from normviz._engine.solvers.exact.subsets.records import Records
from normviz._engine.solvers.exact.subsets.tableau import stepwise

EXACT_COLUMNS = 40
# With more dependent columns than this, a great many nodes have the same bound.
_MOST_DEPENDENT = 6


def best_subsets(quadratic: Quadratic, wide: bool) -> tuple[Floats, int]:
    """The best weights found with 0, 1, 2… columns, and how many of those fits are proved best."""
    factor, target = quadratic.factor, quadratic.target
    columns = factor.shape[1]
    if columns > EXACT_COLUMNS:
        return np.array([np.zeros(columns), *stepwise(factor, target)]), 0
    distinct = _distinct(factor)
    system = unit_system(factor[:, distinct], target)
    records = Records(quadratic.rank, 1.0, 1e-28)
    with stage(0, 0.01):
        for weights in stepwise(system[:, :-1], system[:, -1]):
            records.offer(np.sum((system @ np.append(weights, -1)) ** 2), np.flatnonzero(weights))
    proved = quadratic.rank
    if len(distinct) - quadratic.rank <= (2 if wide else _MOST_DEPENDENT):
        branch_and_bound(system, records)
    else:
        # Any independent set as large as the rank fits as well as all the columns do.
        listed = min(largest_listable(len(distinct)), max(quadratic.rank - 1, 1))
        list_subsets(system, listed, records)
        proved = listed if listed < quadratic.rank - 1 else proved
    found = records.columns[: np.isfinite(records.misfits).cumprod().sum()]
    return np.array([fitted(factor, target, distinct[subset]) for subset in found]), proved + 1


def unit_system(factor: Floats, target: Floats) -> Floats:
    system = np.column_stack([factor, target])
    return system / lengths(system)


def fitted(factor: Floats, target: Floats, subset: Indices) -> Floats:
    weights = np.zeros(factor.shape[1])
    basis, triangle = np.linalg.qr(factor[:, subset])
    weights[subset] = np.linalg.solve(triangle, target @ basis)
    return weights


def _distinct(factor: Floats) -> Indices:
    """The columns that are no multiple of an earlier one."""
    units = (factor / lengths(factor)).T
    gaps = np.linalg.norm(units[:, None] - np.sign(units @ units.T)[..., None] * units, axis=2)
    return np.flatnonzero(~np.tril(gaps < 1e-12, -1).any(axis=1))

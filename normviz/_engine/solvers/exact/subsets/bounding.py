"""The best subset of every size under squared loss, by branch and bound.

A node has some columns fixed in and some free, and stands for every subset in between. None of
those fits better than all its columns together, which is the bound. Its i-th child fixes the first
i free columns and drops the next. The columns that would be missed most come first, so the largest
branches have the worst bounds. Nodes with as many free columns are handled together, as arrays.
"""

from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.quadratic import triangle_of
from normviz._engine.solvers.exact.subsets.records import INDEPENDENT, Records


class _Nodes(NamedTuple):
    # The free columns and then the target, less their parts along the fixed columns.
    blocks: Floats
    free: Indices
    # The fixed columns, a bit each, and their count.
    fixed: Indices
    counts: Indices
    bounds: Floats
    # Each node's part of the progress bar.
    shares: Floats

    def only(self, rows: slice | np.ndarray) -> "_Nodes":
        return _Nodes(*(each[rows] for each in self))  # type: ignore[arg-type]


def branch_and_bound(system: Floats, records: Records) -> None:
    """Make `records` exact. `system` is up to 62 columns of length 1, then the target."""
    columns = system.shape[1] - 1
    block = np.zeros((1, columns + 2, columns + 1))
    triangle = triangle_of(system)
    block[0, : len(triangle)] = triangle
    none = np.zeros(1, dtype=np.int64)
    waiting: list[list[_Nodes]] = [[] for _ in range(columns + 1)]
    waiting[columns].append(_Nodes(block, np.arange(columns)[None], none, none, np.zeros(1), np.ones(1)))
    queued, done = np.array([0] * columns + [1]), 0.0
    batch = np.minimum(60_000 // (np.arange(columns + 1) + 2) ** 2, 1000)
    while queued.any():
        checkpoint(done)
        # Full batches of small nodes go first, which keeps the queue short.
        full = np.flatnonzero(queued >= batch)
        width = int(full[0] if full.size else np.flatnonzero(queued)[-1])
        nodes = _take(waiting[width], int(batch[width]))
        queued[width] -= len(nodes.counts)
        done += nodes.shares.sum()
        for children in _expand(nodes, records):
            waiting[children.free.shape[1]].append(children)
            queued[children.free.shape[1]] += len(children.counts)
            done -= children.shares.sum()


def _take(queue: list[_Nodes], count: int) -> _Nodes:
    taken = []
    while queue and count > 0:
        nodes = queue.pop()
        if len(nodes.counts) > count:
            queue.append(nodes.only(slice(count, None)))
        taken.append(nodes.only(slice(count)))
        count -= len(nodes.counts)
    return _Nodes(*(np.concatenate(parts) for parts in zip(*taken, strict=True)))


def _expand(nodes: _Nodes, records: Records) -> list[_Nodes]:
    width = nodes.free.shape[1]
    to_beat = np.concatenate([records.to_beat(), np.full(width + 64, -np.inf)])
    nodes = nodes.only(nodes.bounds < to_beat[nodes.counts + 1])
    if not len(nodes.counts):
        return []
    order, rises = _by_importance(nodes.blocks)
    free = np.take_along_axis(nodes.free, order, axis=1)
    places = np.column_stack([order, np.full(len(order), width)])
    triangles = triangle_of(nodes.blocks.mT[np.arange(len(order))[:, None], places].mT)

    # Column i of these is about the fixed columns with the first i + 1 free ones.
    misfits = np.cumsum(triangles[:, :0:-1, -1] ** 2, axis=1)[:, ::-1]
    sound = np.logical_and.accumulate(np.abs(np.einsum("kii->ki", triangles)[:, :-1]) > INDEPENDENT, axis=1)
    sizes = nodes.counts[:, None] + np.arange(1, width + 1)
    members = nodes.fixed[:, None] + np.cumsum(1 << free, axis=1)
    for node, place in zip(*np.nonzero(sound & (misfits < to_beat[sizes])), strict=True):
        records.offer(misfits[node, place], np.flatnonzero(members[node, place] >> np.arange(63) & 1))

    # A subset with i free columns lacks the others, so at least one as important as the i-th.
    bounds = misfits[:, -1:] + rises
    open_sizes = bounds[:, 1:] < to_beat[sizes[:, :-1]]
    # Child i holds subsets with more than i free columns, and its own bound.
    first_open = np.minimum.accumulate(np.where(open_sizes, sizes[:, :-1], len(to_beat) - 1)[:, ::-1], axis=1)
    alive = bounds[:, :-1] < to_beat[first_open[:, ::-1]]
    alive[:, 1:] &= sound[:, :-2]
    shares = nodes.shares / np.maximum(alive.sum(axis=1), 1)
    children = []
    for place in np.flatnonzero(alive.any(axis=0)):
        rows = np.flatnonzero(alive[:, place])
        children.append(
            _Nodes(
                triangles[rows, place:, place + 1 :],
                free[rows, place + 1 :],
                members[rows, place - 1] if place else nodes.fixed[rows],
                nodes.counts[rows] + place,
                bounds[rows, place],
                shares[rows],
            )
        )
    return children


def _by_importance(blocks: Floats) -> tuple[Indices, Floats]:
    """The free columns, most missed first, and a lower bound on the rise in misfit without each."""
    products = blocks.mT @ blocks
    width = products.shape[1] - 1
    inverse = np.linalg.inv(products[:, :-1, :-1] + 1e-13 * np.eye(width))
    variances = np.abs(np.einsum("kii->ki", inverse))
    effects = np.abs(inverse @ products[:, :-1, -1:])[..., 0] / np.sqrt(variances)
    order = np.argsort(-effects, axis=1, kind="stable")
    # The inverse is only as good as its condition: on dependent columns this allowance leaves nothing.
    doubt = 1e-12 * variances.sum(axis=1) * np.sqrt(products[:, -1, -1])
    return order, np.maximum(np.take_along_axis(effects, order, axis=1) - doubt[:, None], 0.0) ** 2

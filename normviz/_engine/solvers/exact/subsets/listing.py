"""The best small subsets by trying them all, for when too many subsets fit alike for bounds to help."""

import math

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.solvers.exact.subsets.records import INDEPENDENT, Records

MOST_SUBSETS = 20_000_000
_ELEMENTS = 200_000


def subsets_up_to(columns: int, size: int) -> int:
    return sum(math.comb(columns, each) for each in range(size + 1))


def largest_listable(columns: int) -> int:
    size = 1
    while size < columns and subsets_up_to(columns, size + 1) <= MOST_SUBSETS:
        size += 1
    return size


def list_subsets(system: Floats, largest: int, records: Records) -> None:
    """Make `records` exact for sizes up to `largest`. `system` is columns of length 1, then the target.

    Column by column, each subset so far either passes it or takes it. A subset keeps the later columns
    and the target, less their parts along its own, so it tries all its last additions at once.
    """
    columns = system.shape[1] - 1
    total, tried = subsets_up_to(columns, largest), 0
    root = system.T[None], np.full((1, largest), -1)
    _offer_additions(*root, 0, records)
    waiting = [root] if largest > 1 else []
    while waiting:
        checkpoint(tried / total)
        blocks, members = waiting.pop()
        if len(blocks) > 1 and blocks.size > _ELEMENTS:
            waiting += zip(np.array_split(blocks, 2), np.array_split(members, 2), strict=True)
            continue
        column = columns + 1 - blocks.shape[1]
        if column == columns - 1:
            continue
        lengths = np.linalg.norm(blocks[:, 0], axis=1)
        taking = lengths > INDEPENDENT
        unit = (blocks[taking, 0] / lengths[taking, None])[:, None]
        grown, larger = blocks[taking, 1:], members[taking]
        grown -= (grown @ unit.mT) * unit
        sizes = (larger >= 0).sum(axis=1)
        larger[np.arange(len(larger)), sizes] = column
        _offer_additions(grown, larger, column + 1, records)
        tried += len(grown) * (columns - column - 1)
        more = sizes + 2 < largest
        waiting.append(
            (np.concatenate([blocks[:, 1:], grown[more]]), np.concatenate([members, larger[more]]))
        )


def _offer_additions(blocks: Floats, members: Indices, first: int, records: Records) -> None:
    later, targets = blocks[:, :-1], blocks[:, -1]
    squares = np.einsum("kji,kji->kj", later, later)
    along = (later @ targets[..., None])[..., 0]
    slopes = along / np.where(squares > INDEPENDENT**2, squares, np.inf)
    sizes = (members >= 0).sum(axis=1) + 1
    # The difference cancels digits, so it only picks the candidates.
    hopes = np.vecdot(targets, targets)[:, None] * (1 - 1e-14) - along * slopes
    nodes, places = np.nonzero((hopes < records.to_beat()[sizes, None]) & (slopes != 0))
    residuals = targets[nodes] - slopes[nodes, places, None] * later[nodes, places]
    misfits = np.vecdot(residuals, residuals)
    for size in np.unique(sizes[nodes]):
        best = np.argmin(np.where(sizes[nodes] == size, misfits, np.inf))
        records.offer(misfits[best], np.append(members[nodes[best], : size - 1], first + places[best]))

"""Cutting long array work into pieces that bound its memory and let other jobs in."""

from collections.abc import Iterator

from normviz._base.progress import checkpoint

_ELEMENTS = 1 << 18


def batches(count: int, elements_each: int, at_least: int = 1) -> Iterator[slice]:
    """Slices that cover `count` items, a few megabytes at a time, with a checkpoint between them."""
    size = max(at_least, _ELEMENTS // max(elements_each, 1))
    for start in range(0, count, size):
        if start:
            checkpoint()
        yield slice(start, min(start + size, count))

"""Finished computations, within a bound on memory."""

import gc
from collections import OrderedDict
from collections.abc import Set
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from normviz._model.request import Request

SPARE_BYTES = 128 * 2**20
# Anything quicker is computed again, so the frames of a drag never crowd out a costly path.
WORTH_KEEPING_SECONDS = 0.03
_BYTES_PER_OBJECT = 100


@dataclass(frozen=True)
class Outcome:
    """What a request gave: a value, or the error that it raised."""

    value: Any = None
    error: Exception | None = None
    seconds: float = 0.0


class Cache:
    """Keeps whatever is wanted now, and the most recently wanted costly results besides.

    Not thread-safe: the scheduler's lock guards it.
    """

    def __init__(self, spare_bytes: int = SPARE_BYTES) -> None:
        self._spare_bytes = spare_bytes
        self._wanted: dict[Request[Any], Outcome] = {}
        self._spare: OrderedDict[Request[Any], tuple[Outcome, int]] = OrderedDict()

    def get(self, request: Request[Any]) -> Outcome | None:
        if request in self._spare:
            self._wanted[request] = self._spare.pop(request)[0]
        return self._wanted.get(request)

    def put(self, request: Request[Any], outcome: Outcome) -> None:
        self._wanted[request] = outcome

    def trim(self, wanted: Set[Request[Any]]) -> None:
        for request in self._wanted.keys() - wanted:
            outcome = self._wanted.pop(request)
            if outcome.error is not None or outcome.seconds < WORTH_KEEPING_SECONDS:
                continue
            # One that could never fit would push out all the others, and then go itself.
            if (size := _footprint((request, outcome))) <= self._spare_bytes:
                self._spare[request] = outcome, size
        while sum(size for _, size in self._spare.values()) > self._spare_bytes:
            self._spare.popitem(last=False)


def _footprint(root: object) -> int:
    """Roughly the bytes that `root` keeps alive. What it shares with others counts in full."""
    seen: set[int] = set()
    waiting, total = [root], 0
    while waiting:
        item = waiting.pop()
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            continue
        seen.add(id(item))
        total += _BYTES_PER_OBJECT
        if isinstance(item, np.ndarray):
            total += item.nbytes
        elif isinstance(item, list | tuple) and item and isinstance(item[0], str):
            total += _BYTES_PER_OBJECT * len(item)  # a million labels are too many to visit
        else:
            waiting.extend(gc.get_referents(item))
    return total

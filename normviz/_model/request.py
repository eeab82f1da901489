"""Computations as values, so that they can be compared, cached, queued and cancelled."""

import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, TypeVar, cast
from weakref import WeakValueDictionary

Result = TypeVar("Result", covariant=True)
T = TypeVar("T")


class Priority(IntEnum):
    """A job gives way, at its checkpoints, to any job of a higher priority."""

    BACKGROUND = 0  # validation, resampling, training
    WATCHED = 1  # a short search whose steps are on show
    SETUP = 2  # reading a table, a whole path
    FRAME = 3  # what one step of a drag needs


@dataclass(frozen=True, eq=False)
class Request(Generic[Result]):
    """A call of a pure, module-level function. Make one with `request`.

    Arguments that are requests are computed first and replaced by their results. The function
    may itself return a request, whose result is then its own: that is how a computation chooses
    what it needs after looking at the data.
    """

    function: Callable[..., Any]
    arguments: tuple[Hashable, ...]
    priority: Priority
    needs: tuple["Request[Any]", ...]

    def call(self, result_of: Callable[["Request[Any]"], Any]) -> Any:
        return self.function(*(result_of(a) if isinstance(a, Request) else a for a in self.arguments))


_made: WeakValueDictionary[Hashable, Request[Any]] = WeakValueDictionary()
_lock = threading.RLock()


def request(
    function: Callable[..., T | Request[T]], *arguments: Hashable, priority: Priority = Priority.FRAME
) -> Request[T]:
    """The same call always gives the same object, so these deeply nested values compare in no time."""
    with _lock:
        if (found := _made.get((function, arguments))) is None:
            needs = tuple(argument for argument in arguments if isinstance(argument, Request))
            found = _made[function, arguments] = Request(function, arguments, priority, needs)
        return found


def gathered(*parts: Hashable) -> Request[tuple[Any, ...]]:
    """The results of several requests, as one argument of another."""
    return request(_as_tuple, *parts)


def _as_tuple(*results: object) -> tuple[Any, ...]:
    return results


class Evaluator:
    """Computes requests here and now, each once: for the command line, exports and tests."""

    def __init__(self) -> None:
        self._results: dict[Request[Any], Any] = {}

    def __call__(self, wanted: Request[T]) -> T:
        if wanted not in self._results:
            result = wanted.call(self)
            self._results[wanted] = self(result) if isinstance(result, Request) else result
        return cast(T, self._results[wanted])

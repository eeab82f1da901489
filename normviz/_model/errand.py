"""Work of many parts, such as an export, written once for the window and the command line.

An errand is a generator. It yields a request to have it computed, and is sent the result or thrown its
error. It yields a number from 0 to 1 to report progress, which is also when the window takes a breath.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar, cast

from normviz._model.request import Evaluator, Priority, Request, request

T = TypeVar("T")
Errand = Generator[Request[Any] | float, Any, T]


def computed(wanted: Request[T]) -> Errand[T]:
    """`yield from computed(request)` is `yield request`, with the result's type."""
    return cast(T, (yield wanted))


def done_aside(work: Callable[..., T], *arguments: object, **keywords: object) -> Errand[T]:
    """Have `work` done once, off the GUI thread."""
    return computed(request(lambda: work(*arguments, **keywords), priority=Priority.SETUP))


def run_errand(errand: Errand[T], evaluate: Evaluator | None = None) -> T:
    """Do all of it here and now."""
    evaluate = evaluate or Evaluator()
    try:
        wanted = next(errand)
        while True:
            try:
                result = evaluate(wanted) if isinstance(wanted, Request) else None
            except Exception as error:
                wanted = errand.throw(error)
            else:
                wanted = errand.send(result)
    except StopIteration as finished:
        return cast(T, finished.value)

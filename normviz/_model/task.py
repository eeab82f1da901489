"""Work of many parts, such as an export, written once for the window and the command line.

A task is a generator. It yields a request to have it computed, and is sent the result or thrown its
error. It yields a number from 0 to 1 to report progress, which is also when the window takes a breath.
"""

from collections.abc import Callable, Generator
from typing import Any, TypeVar, cast

from normviz._model.request import Evaluator, Priority, Request, request

T = TypeVar("T")
Task = Generator[Request[Any] | float, Any, T]


def computed(wanted: Request[T]) -> Task[T]:
    """`yield from computed(request)` is `yield request`, with the result's type."""
    return cast(T, (yield wanted))


def done_aside(work: Callable[..., T], *arguments: object, **keywords: object) -> Task[T]:
    """Have `work` done once, off the GUI thread."""
    return computed(request(lambda: work(*arguments, **keywords), priority=Priority.SETUP))


def part_of(task: Task[T], begin: float, end: float) -> Task[T]:
    """The same task, whose progress from 0 to 1 counts as `begin` to `end`."""
    try:
        wanted = next(task)
        while True:
            try:
                result = yield wanted if isinstance(wanted, Request) else begin + (end - begin) * wanted
            except Exception as error:
                wanted = task.throw(error)
            else:
                wanted = task.send(result)
    except StopIteration as finished:
        return cast(T, finished.value)
    finally:
        task.close()


def run_task(task: Task[T], evaluate: Evaluator | None = None) -> T:
    """Do all of it here and now."""
    evaluate = evaluate or Evaluator()
    try:
        wanted = next(task)
        while True:
            try:
                result = evaluate(wanted) if isinstance(wanted, Request) else None
            except Exception as error:
                wanted = task.throw(error)
            else:
                wanted = task.send(result)
    except StopIteration as finished:
        return cast(T, finished.value)

"""How long computations report progress and give way, without knowing who runs them.

A computation is a plain function that calls `checkpoint` every few milliseconds. Called directly,
that does nothing. On the window's worker thread it is where the job is cancelled, waits for a
frame to be painted, or lets a more urgent job run first. So hold no lock, and leave no shared
object half-changed, across a checkpoint.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol


class Cancelled(BaseException):
    """Unwinds a job that nobody wants any more. No `except Exception` may swallow it."""


class Supervisor(Protocol):
    def checkpoint(self, fraction: float | None) -> None: ...

    def publish(self, partial: object) -> None: ...


# The supervisor, and the part of its 0-to-1 scale that the current stage fills.
_current: ContextVar[tuple[Supervisor | None, float, float]] = ContextVar("job", default=(None, 0.0, 1.0))


def checkpoint(fraction: float | None = None) -> None:
    """Give way, and say how much of the current stage is done, if that is known."""
    supervisor, start, span = _current.get()
    if supervisor is not None:
        supervisor.checkpoint(None if fraction is None else start + span * fraction)


def publish(partial: object) -> None:
    """Offer an unfinished result, of the job's own result type, to be drawn meanwhile."""
    supervisor = _current.get()[0]
    if supervisor is not None:
        supervisor.publish(partial)


@contextmanager
def _running(supervisor: Supervisor | None, start: float, span: float) -> Iterator[None]:
    token = _current.set((supervisor, start, span))
    try:
        yield
    finally:
        _current.reset(token)


@contextmanager
def stage(begin: float, end: float) -> Iterator[None]:
    """Let the enclosed work's progress from 0 to 1 count as `begin` to `end` of the caller's."""
    supervisor, start, span = _current.get()
    with _running(supervisor, start + span * begin, span * (end - begin)):
        yield


@contextmanager
def supervised(supervisor: Supervisor) -> Iterator[None]:
    with _running(supervisor, 0.0, 1.0):
        yield

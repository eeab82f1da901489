"""One line on a terminal that shows how far long work has come, and is wiped when the work ends."""

import os
import sys
import threading
import time
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar, cast

from normviz._base.progress import supervised

if TYPE_CHECKING:
    from tqdm import tqdm

_Wanted = TypeVar("_Wanted")
_Result = TypeVar("_Result")

_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_DRAWS = 0.1
_WITHOUT_FRACTION = "{desc} {elapsed}"
_WITH_FRACTION = "{desc} {percentage:3.0f}%|{bar}| {elapsed}"


class ProgressBar:
    """Shows nothing for a command's first second, and nothing at all unless standard error is a terminal."""

    def __init__(self) -> None:
        self._shown_from = time.monotonic() + _QUIET_SECONDS
        self._bar: tqdm[NoReturn] | None = None
        self._title = ""
        self._fraction: float | None = None
        self._follows_task = False

    @contextmanager
    def step(self, title: str) -> Iterator[None]:
        """Show the enclosed work. Nothing else may write to the terminal meanwhile."""
        if not sys.stderr.isatty():
            yield
            return
        self._title, self._fraction, self._follows_task = title, None, False
        try:
            with supervised(self):
                yield
        finally:
            if self._bar is not None:
                self._bar.close()
                self._bar = None

    def following(self, task: Generator[_Wanted, Any, _Result]) -> Generator[_Wanted, Any, _Result]:
        """The same task. Once it yields a fraction of its own, those of its parts are no longer shown."""
        try:
            wanted = next(task)
            while True:
                if isinstance(wanted, float | int) and self._title:
                    self._follows_task, self._fraction = True, wanted
                    self._draw()
                try:
                    result = yield wanted
                except Exception as error:
                    wanted = task.throw(error)
                else:
                    wanted = task.send(result)
        except StopIteration as finished:
            return cast(_Result, finished.value)
        finally:
            task.close()

    def checkpoint(self, fraction: float | None) -> None:
        if fraction is not None and not self._follows_task:
            self._fraction = fraction
        self._draw()

    def publish(self, partial: object) -> None:
        """A terminal has no use for an unfinished result."""

    def _draw(self) -> None:
        if self._bar is None:
            if time.monotonic() < self._shown_from:
                return
            self._bar = _open_bar(self._title)
        if self._fraction is not None:
            self._bar.bar_format, self._bar.n = _WITH_FRACTION, min(max(self._fraction, 0), 1)
        self._bar.update(0)  # which redraws only now and then


def _open_bar(title: str) -> "tqdm[NoReturn]":
    from tqdm import tqdm

    # By default it starts a thread, where garbage collection would destroy Qt's objects, and makes a lock
    # between processes, for which macOS starts another program.
    tqdm.monitor_interval = 0
    tqdm.set_lock(threading.RLock())
    columns, rows = _terminal_size()
    return tqdm(
        desc=title,
        total=1,
        bar_format=_WITHOUT_FRACTION,
        file=sys.stderr,
        leave=False,
        mininterval=_SECONDS_BETWEEN_DRAWS,
        miniters=0,
        ncols=min(columns - 1, 79),
        nrows=rows,
    )


def _terminal_size() -> tuple[int, int]:
    """On a terminal that reports a size of zero, tqdm would draw nothing."""
    try:
        columns, rows = os.get_terminal_size(sys.stderr.fileno())
    except OSError:  # on Windows, NUL passes for a terminal
        columns = rows = 0
    return columns or 80, rows or 24

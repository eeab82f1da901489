"""A thread of its own for writing the user's work, which then waits for no computation."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from normviz._base.errors import NormvizError

T = TypeVar("T")
_log = logging.getLogger(__name__)


class Writer(QObject):
    """Jobs run in the order given, and none is ever cancelled. `then` and `failed` run on the GUI thread."""

    _finished = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1)
        self._jobs: deque[tuple[Future[Any], Callable[[Any], object], Callable[[Exception], object]]] = (
            deque()
        )
        self._waiting: list[Callable[[], object]] = []
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return bool(self._jobs)

    def start(
        self, work: Callable[[], T], then: Callable[[T], object], failed: Callable[[Exception], object]
    ) -> None:
        self._jobs.append((self._thread.submit(work), then, failed))
        self._thread.submit(self._finished.emit)

    def when_done(self, act: Callable[[], object]) -> None:
        """At once if nothing is being written. Not at all if what is being written fails."""
        self._waiting.append(act) if self.busy else act()

    def wait(self) -> None:
        while self._jobs:
            self._thread.submit(int).result()
            self._report()

    def _report(self) -> None:
        while self._jobs and self._jobs[0][0].done():
            job, then, failed = self._jobs.popleft()
            if not isinstance(error := job.exception(), Exception):
                then(job.result())
                continue
            if not isinstance(error, NormvizError):
                _log.error("Writing failed", exc_info=error)
            self._waiting.clear()
            failed(error)
        while self._waiting and not self.busy:
            self._waiting.pop(0)()

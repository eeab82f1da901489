"""Runs tasks in the window: their requests on the worker, and the steps between on the GUI thread."""

import logging
from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import QObject, QTimer, Signal

from normviz._app.worker import Subscription, Worker
from normviz._base.errors import NormvizError, describe
from normviz._model.request import Request
from normviz._model.task import Task

_log = logging.getLogger(__name__)


class _Entry(NamedTuple):
    task: Task[Any]
    then: Callable[[Any], object]
    title: str


class Tasks(QObject):
    """One at a time, in the order given."""

    failed = Signal(str)

    def __init__(self, worker: Worker, *, quiet: bool = False) -> None:
        """Nobody waits for `quiet` ones, so their progress is not shown."""
        super().__init__(worker)
        self._worker = worker
        self._queue: list[_Entry] = []
        self._waiting: Callable[[], object] | None = None
        self.fraction: float | None = None
        self._subscription: Subscription[Any] = Subscription(worker, quiet=quiet)
        self._subscription.delivered.connect(lambda value: self._resume_with(value, None))
        self._subscription.failed.connect(lambda error: self._resume_with(None, error))
        self._answer: tuple[object, Exception | None] = None, None
        # Each step waits for the event loop, so the window keeps painting and listening.
        self._turn = QTimer(self, singleShot=True, interval=0)
        self._turn.timeout.connect(self._step)

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    @property
    def title(self) -> str:
        return self._queue[0].title if self._queue else ""

    def start(self, task: Task[Any], then: Callable[[Any], object], title: str = "") -> None:
        self._queue.append(_Entry(task, then, title))
        if len(self._queue) == 1:
            self._resume_with(None, None)

    def when_done(self, act: Callable[[], object]) -> None:
        """Once all have ended well. After a failure or a Cancel, the user must have time to see why."""
        if self.busy:
            self._waiting = act
        else:
            act()

    def cancel(self) -> None:
        """The one that is running. Those behind it take their turn."""
        if self._queue:
            self._turn.stop()
            self._queue[0].task.close()
            self._waiting = None
            self._finish()

    def cancel_all(self) -> None:
        while self._queue:
            self.cancel()

    def _resume_with(self, value: object, error: Exception | None) -> None:
        self._answer = value, error
        self._turn.start()

    def _step(self) -> None:
        (task, then, _), (value, error), self._answer = self._queue[0], self._answer, (None, None)
        try:
            wanted = task.send(value) if error is None else task.throw(error)
        except StopIteration as finished:
            self._finish()
            then(finished.value)
            if self._waiting is not None and not self.busy:
                act, self._waiting = self._waiting, None
                act()
        except Exception as failure:
            if not isinstance(failure, NormvizError):
                _log.exception("A task failed")
            self._waiting = None
            self._finish()
            self.failed.emit(describe(failure))
        else:
            if isinstance(wanted, Request):
                self._subscription.fetch(wanted)
                self._worker.submit()
            else:
                self.fraction = wanted
                self._resume_with(None, None)

    def _finish(self) -> None:
        del self._queue[0]
        self.fraction = None
        self._subscription.fetch(None)
        self._worker.submit()
        if self._queue:
            self._resume_with(None, None)

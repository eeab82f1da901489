"""Runs the wanted requests on one thread, the most urgent first."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from normviz._base.errors import NormvizError
from normviz._base.progress import Cancelled, supervised
from normviz._model.cache import Cache, Outcome
from normviz._model.request import Priority, Request

# Results are announced together, so that all views move in one repaint, but none waits longer than this.
_BATCH_SECONDS = 0.015
_LONGEST_HOLD_SECONDS = 0.05

_log = logging.getLogger(__name__)


@dataclass
class _Job:
    request: Request[Any]
    give_way: Callable[["_Job"], None]
    announce: Callable[[], None]
    started: float = field(default_factory=time.perf_counter)
    fraction: float | None = None
    partial: object = None
    seen_version: int = -1

    def checkpoint(self, fraction: float | None) -> None:
        if fraction is not None:
            self.fraction = fraction
        self.give_way(self)

    def publish(self, partial: object) -> None:
        self.partial = partial
        self.announce()


class Scheduler:
    """`run` is the worker thread's whole life. The other methods are for the GUI thread.

    An urgent job runs inside the checkpoint of the job that it interrupts, so computations stay
    plain functions. It never waits for the one beneath it: a job starts only once its needs are met.
    """

    def __init__(self, announce: Callable[[], None]) -> None:
        """`announce` is called on the worker thread when there are new results to look at."""
        self._announce = announce
        self._changed = threading.Condition()
        self._cache = Cache()
        self._goals: list[Request[Any]] = []
        self._version = 0
        self._running: list[_Job] = []
        self._stopping = False
        self._unannounced_since: float | None = None
        self._unheld = threading.Event()
        self._unheld.set()

    def want(self, goals: Iterable[Request[Any]]) -> None:
        """Replace the goals. Work that no goal needs any more is cancelled."""
        with self._changed:
            self._goals = list(goals)
            self._version += 1
            self._changed.notify()

    def outcome(self, request: Request[Any]) -> Outcome | None:
        with self._changed:
            return self._cache.get(self._continuation(request))

    def partial(self, request: Request[Any]) -> tuple[object, Callable[[], object]] | None:
        """What was last published on the way to `request`, and a function that makes its unfinished result.

        A request that waits only for a need that publishes is called with that, so it must be quick.
        """
        with self._changed:
            final = self._continuation(request)
            published = {job.request: job.partial for job in self._running if job.partial is not None}
            if final in published:
                return published[final], lambda: published[final]
            done = {need: self.outcome(need) for need in final.needs if need not in published}
            values = {need: each.value for need, each in done.items() if each and each.error is None}
            streaming = [published[need] for need in final.needs if need in published]
            if len(streaming) != 1 or len(values) < len(done):
                return None
            return streaming[0], lambda: final.call((values | published).__getitem__)

    def frame_seconds(self, request: Request[Any]) -> float:
        """What a finished request cost, apart from the set-up that the next frame will find ready."""
        with self._changed:
            seconds: dict[Request[Any], float] = {}
            waiting = [request]
            while waiting:
                part = waiting.pop()
                if part.priority != Priority.SETUP and (done := self._cache.get(part)) is not None:
                    seconds[part] = done.seconds
                    waiting += [done.value, *part.needs] if isinstance(done.value, Request) else part.needs
            return sum(seconds.values())

    def progress(self) -> tuple[float, float | None] | None:
        """The age in seconds and the fraction done of the oldest running job. None when idle."""
        with self._changed:
            if not self._running:
                return None
            return time.perf_counter() - self._running[0].started, self._running[0].fraction

    @contextmanager
    def held(self) -> Iterator[None]:
        """Make long jobs wait at their checkpoints: painting is many times slower if it shares the GIL."""
        self._unheld.clear()
        try:
            yield
        finally:
            self._unheld.set()

    def stop(self) -> None:
        with self._changed:
            self._stopping = True
        self.want([])

    def run(self) -> None:
        while True:
            with self._changed:
                if self._stopping:
                    return
                version = self._version
            self._run_ready(above=-1)
            with self._changed:
                while version == self._version:
                    self._changed.wait()

    def _run_ready(self, above: int) -> None:
        while True:
            with self._changed:
                needed, ready = self._survey()
                self._cache.trim(needed)
            urgent = max(ready, key=lambda request: request.priority, default=None)
            if urgent is None or urgent.priority <= above:
                self._flush(after=0)
                return
            self._flush(after=_BATCH_SECONDS)
            self._compute(urgent)

    def _compute(self, request: Request[Any]) -> None:
        job = _Job(request, self._give_way, self._announce)
        with self._changed:
            inputs = {need: self.outcome(need) for need in request.needs}
            self._running.append(job)
        outcome: Outcome | None = None
        try:
            outcome = self._attempt(job, {need: done for need, done in inputs.items() if done})
        except Cancelled:
            pass
        finally:
            with self._changed:
                self._running.pop()
                if outcome is not None:
                    self._cache.put(request, outcome)
        self._unannounced_since = self._unannounced_since or time.perf_counter()

    @staticmethod
    def _attempt(job: _Job, inputs: dict[Request[Any], Outcome]) -> Outcome:
        for done in inputs.values():
            if done.error is not None:
                return Outcome(error=done.error)
        try:
            with supervised(job):
                value = job.request.call(lambda need: inputs[need].value)
        except Exception as error:
            if not isinstance(error, NormvizError):
                _log.exception("%s failed", job.request.function.__qualname__)
            return Outcome(error=error.with_traceback(None))
        return Outcome(value, seconds=time.perf_counter() - job.started)

    def _give_way(self, job: _Job) -> None:
        self._flush(after=_BATCH_SECONDS)
        self._unheld.wait(_LONGEST_HOLD_SECONDS)
        while job.seen_version != self._version:
            with self._changed:
                job.seen_version = self._version
                needed, ready = self._survey()
            if job.request not in needed:
                raise Cancelled
            if any(request.priority > job.request.priority for request in ready):
                self._run_ready(above=job.request.priority)

    def _flush(self, after: float) -> None:
        if self._unannounced_since is not None and time.perf_counter() - self._unannounced_since >= after:
            self._unannounced_since = None
            self._announce()

    def _continuation(self, request: Request[Any]) -> Request[Any]:
        """Follow requests that returned requests, to the last."""
        while (done := self._cache.get(request)) is not None and isinstance(done.value, Request):
            request = done.value
        return request

    def _survey(self) -> tuple[set[Request[Any]], list[Request[Any]]]:
        """Everything that the goals rest on, and those of them that could start now, in the goals' order."""
        finished: dict[Request[Any], bool] = {}
        ready: list[Request[Any]] = []
        running = {job.request for job in self._running}

        def visit(request: Request[Any]) -> bool:
            if request not in finished:
                needs_met = [visit(need) for need in request.needs]
                done = self._cache.get(request)
                if done is None and all(needs_met) and request not in running:
                    ready.append(request)
                finished[request] = done is not None and (
                    not isinstance(done.value, Request) or visit(done.value)
                )
            return finished[request]

        for goal in self._goals:
            visit(goal)
        return set(finished), ready

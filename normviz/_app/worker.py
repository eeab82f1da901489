"""The solver's thread, and the subscriptions that bring its results to the GUI thread."""

import logging
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, QThread, QTimer, Signal

from normviz._base.errors import NormvizError
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.scheduler import Scheduler

T = TypeVar("T")
_log = logging.getLogger(__name__)

_FRAME_SECONDS = 0.010  # a picture that costs more is drafted first
_PATIENCE_MS = 250  # how long a picture that is already out of date is still waited for
_REST_MS = 40  # the pause in a drag after which a draft is refined
_LONG_REST_MS = 200  # and one that no slow frame is mistaken for
_STACK_BYTES = 16 * 2**20  # macOS gives a thread 512 KB, less than one call of OpenBLAS takes


class Worker(QThread):
    collected = Signal()  # results may have come in
    _announced = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self.scheduler = Scheduler(self._announced.emit)
        self._queries: dict[bool, Queries] = {}
        self.subscriptions: list[Subscription[Any]] = []
        self._announced.connect(self._collect, Qt.ConnectionType.QueuedConnection)

    def run(self) -> None:
        self.scheduler.run()

    def queries(self, scene: Scene, draft: bool = False) -> Queries:
        """Shared by the subscriptions, which all ask about one scene in turn."""
        if draft not in self._queries or self._queries[draft].scene is not scene:
            self._queries[draft] = Queries(scene, draft)
        return self._queries[draft]

    def finish(self) -> None:
        """Cancel everything and wait: Qt aborts if a thread outlives its object."""
        for subscription in self.subscriptions:
            subscription.follow(None)
            subscription.fetch(None)
        self.scheduler.stop()
        self.wait()

    def submit(self) -> None:
        """Tell the scheduler what the subscriptions want now. Call it once after changing any of them."""
        self.scheduler.want(wanted for each in self.subscriptions for wanted in each.wanted)
        # What was found in the cache has no job to announce it.
        if any(each.has_landed for each in self.subscriptions):
            self._announced.emit()

    def _collect(self) -> None:
        with self.scheduler.held():
            for subscription in list(self.subscriptions):
                subscription.collect()
            self.submit()
        self.collected.emit()


def _fail(error: Exception) -> Any:
    raise error


class Subscription(QObject, Generic[T]):
    """Keeps one consumer supplied with the result for the latest scene.

    It has one request in flight and lets that land before it asks for the latest, so a drag faster
    than the solver still shows frames. Where exact pictures prove too slow, it asks for drafts first.
    """

    delivered = Signal(object)
    failed = Signal(object)  # the exception
    state_changed = Signal()

    def __init__(
        self,
        worker: Worker,
        request_of: Callable[[Queries], Request[T]] | None = None,
        *,
        quiet: bool = False,
        streams: bool = False,
        exact_at_rest: bool = False,
    ) -> None:
        """Without `request_of` it can only `fetch`. Nobody waits for a `quiet` one, nor cancels it.

        One that `streams` also delivers what a job publishes on its way. One that is `exact_at_rest` always
        asks for a draft first, and so takes no time from a drag.
        """
        super().__init__(worker)
        self._worker, self._request_of, self.quiet = worker, request_of, quiet
        self._streams, self._exact_at_rest = streams, exact_at_rest
        self._scene: Scene | None = None
        self._goal: Request[T] | None = None
        self._draft: Request[T] | None = None
        self._flight: Request[T] | None = None
        self._exact: Request[T] | None = None  # the last to take off, unless a draft has since
        self._shown: Request[T] | None = None
        self._shown_for: Scene | None = None  # the last scene that what is on show was right for
        self._partial: object = None
        self._seconds = 0.0  # what its last exact picture cost
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._time_is_up)
        worker.subscriptions.append(self)

    @property
    def current(self) -> bool:
        """Whether what was last delivered is the exact result for the latest scene."""
        return self._goal is None or self._shown == self._goal

    @property
    def drafted(self) -> bool:
        """Whether a draft or an unfinished result for the latest scene is on show."""
        if self._scene is None:
            return False
        draft = self._draft_request()
        return self._shown == draft or (self._partial is not None and self._flight in (self._goal, draft))

    @property
    def stopped(self) -> bool:
        return not self.current and self._flight is None and not self._timer.isActive()

    @property
    def wanted(self) -> list[Request[T]]:
        # What is on show is listed too, to keep the path beneath it in the cache.
        return [each for each in (self._flight, self._shown) if each is not None]

    @property
    def has_landed(self) -> bool:
        return self._flight is not None and self._worker.scheduler.outcome(self._flight) is not None

    def shows_problem_of(self, scene: Scene) -> bool:
        """Whether what is on show is about that scene's data and models, at whatever αs."""
        self._note_shown()
        shown = self._shown_for
        return shown is not None and shown.has_paths_of(scene) and shown.poses_same_problem(scene)

    def _note_shown(self) -> None:
        if self._shown is not None and self._shown in (self._goal, self._draft):
            self._shown_for = self._scene

    def follow(self, scene: Scene | None) -> None:
        """Aim at `scene`, or at nothing, as a hidden view does."""
        if scene is None and self._scene is None and self._goal is None:
            return
        self._note_shown()
        goal = None if scene is None else self._request_for(scene)
        changed, self._scene, self._goal, self._draft = goal != self._goal, scene, goal, None
        if scene is None:
            self._shown = self._shown_for = None
        if changed:
            # While the timer runs, a flight is young and may land. A refinement has no timer.
            if self.current or self._flight is None or not self._timer.isActive():
                self._take_off()
            self.state_changed.emit()

    def fetch(self, wanted: Request[T] | None) -> None:
        """Deliver this one result, whole, and give up any other."""
        self._goal = self._flight = wanted
        self._shown = None

    def _request_for(self, scene: Scene, draft: bool = False) -> Request[T] | None:
        try:
            return None if self._request_of is None else self._request_of(self._worker.queries(scene, draft))
        except Exception as error:  # else the last picture would stay, with no sign that it is stale
            if not isinstance(error, NormvizError):
                _log.exception("A request could not be made")
            # Its traceback leads to the window, and so back to this request, which could then never be freed.
            return request(_fail, error.with_traceback(None))

    def _draft_request(self) -> Request[T] | None:
        if self._draft is None and self._scene is not None:
            self._draft = self._request_for(self._scene, draft=True)
        return self._draft

    def stop(self) -> None:
        if not self.current and self._request_of is not None:
            self._flight = None
            self._timer.stop()
            self.state_changed.emit()

    def resume(self) -> None:
        self._take_off()
        self._worker.submit()
        self.state_changed.emit()

    def collect(self) -> None:
        scheduler = self._worker.scheduler
        while (flight := self._flight) is not None:
            outcome = scheduler.outcome(flight)
            if outcome is None:
                partial = scheduler.partial(flight) if self._streams else None
                if partial is not None and partial[0] is not self._partial:
                    # It covers the last whole result, which a return to that scene must deliver again.
                    self._partial, self._shown = partial[0], None
                    self._shown_for = self._scene if self.drafted else None
                    self.delivered.emit(partial[1]())
                return
            self._shown, self._partial = flight, None
            if self.current:
                self._seconds = scheduler.frame_seconds(flight)
            self._take_off()
            self.failed.emit(outcome.error) if outcome.error else self.delivered.emit(outcome.value)
            self.state_changed.emit()

    @property
    def _drafting(self) -> bool:
        """Beside a slow picture, whose draft takes much of the frame, there is less time to spare."""
        crowded = any(
            each._scene is not None and each._seconds > _FRAME_SECONDS and not each._exact_at_rest
            for each in self._worker.subscriptions
        )
        return self._exact_at_rest or self._seconds > _FRAME_SECONDS / (4 if crowded else 1)

    @property
    def _goal_shares_long_job(self) -> bool:
        """With the last exact request, as when a cursor moves through a run. A draft would lose it."""
        goal, last = self._goal, self._exact
        if goal is None or last is None or goal.needs != last.needs or goal.priority != Priority.FRAME:
            return False
        is_overdue = goal is last and self._partial is None  # with nothing to show for it
        return not is_overdue and any(need.priority == Priority.BACKGROUND for need in goal.needs)

    def _take_off(self) -> None:
        shares_job = self._goal_shares_long_job
        self._flight = self._partial = None
        self._timer.stop()
        if self.current or self._scene is None:
            self._exact = self._goal
            return
        drafts = self._drafting and not shares_job
        first = self._draft_request() if drafts else self._goal
        self._exact = None if drafts else first
        if first == self._shown:
            self._timer.start(_LONG_REST_MS if self._exact_at_rest else _REST_MS)
        else:
            self._flight = first
            self._timer.start(_PATIENCE_MS)

    def _time_is_up(self) -> None:
        if self._flight is None:
            self._flight = self._exact = self._goal
        else:
            self._seconds = _PATIENCE_MS / 1000
            self._take_off()
            if self._flight is not None:
                self._timer.stop()  # this one has as long as it takes, unless the scene changes
        self._worker.submit()

import threading

import numpy as np
import pytest

from normviz._base.progress import checkpoint, publish
from normviz._model.cache import Cache, Outcome
from normviz._model.request import Evaluator, Priority, request
from normviz._model.scheduler import Scheduler


class Bench:
    def __init__(self):
        self.news, self.started, self.release, self.ended = (threading.Event() for _ in range(4))
        self.scheduler = Scheduler(self.news.set)
        self.long = request(self._long, priority=Priority.BACKGROUND)

    def _long(self):
        publish(1)
        self.started.set()
        try:
            while not self.release.wait(0.001):
                checkpoint()
        finally:
            self.ended.set()
        return 2

    def result_of(self, wanted):
        while (outcome := self.scheduler.outcome(wanted)) is None:
            assert self.news.wait(30)
            self.news.clear()
        return outcome


@pytest.fixture
def bench():
    made = Bench()
    thread = threading.Thread(target=made.scheduler.run)
    thread.start()
    made.scheduler.want([made.long])
    assert made.started.wait(30)
    yield made
    made.scheduler.stop()
    thread.join()


def test_a_frame_overtakes_a_long_job_which_then_carries_on(bench):
    frame = request(abs, -3)
    bench.scheduler.want([bench.long, frame])
    assert bench.result_of(frame).value == 3 and not bench.ended.is_set()
    bench.release.set()
    assert bench.result_of(bench.long).value == 2


def test_unwanted_work_is_cancelled_and_not_stored(bench):
    bench.scheduler.want([])
    assert bench.ended.wait(30) and bench.scheduler.outcome(bench.long) is None


def test_what_a_need_publishes_streams_through(bench):
    doubled = request(pow, bench.long, 3)
    bench.scheduler.want([doubled])
    assert bench.scheduler.partial(doubled)[1]() == 1
    bench.release.set()
    assert bench.result_of(doubled).value == 8


def test_an_unexpected_error_is_logged_and_passed_on(bench, caplog):
    failing = request(abs, request(divmod, 1, 0))
    bench.scheduler.want([failing])
    assert isinstance(bench.result_of(failing).error, ZeroDivisionError) and "divmod failed" in caplog.text
    caplog.clear()


def test_a_result_too_large_to_keep_leaves_the_others_in_the_cache():
    cache, small, large = Cache(spare_bytes=100_000), request(np.zeros, 100), request(np.zeros, 100_000)
    for each in (small, large):
        cache.put(each, Outcome(Evaluator()(each), seconds=1))
        cache.trim(set())
    assert cache.get(small) is not None and cache.get(large) is None

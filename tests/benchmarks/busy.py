"""How the window answers while a long job runs.

python -m tests.benchmarks.busy
"""

import time

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from normviz._data.generators import Sparse
from normviz._data.samples import SAMPLES
from normviz._engine.penalties import L0, ElasticNet
from normviz._model.scene import Scene
from normviz._model.slides import DEFAULT_ARRANGEMENT
from tests.app.driver import wait_until
from tests.benchmarks.frames import ALPHA, Drag, opened, prepare

WITH_VALIDATION = (*DEFAULT_ARRANGEMENT, ("validation",))
JOBS = {
    "validation, 2000×400": (
        Scene.of(Sparse(2000, 400), penalty=ElasticNet()).with_subject(folds=100),
        lambda driver: driver.layout.show_views(WITH_VALIDATION),
    ),
    "best subset, 40 columns": (
        Scene.of(Sparse(44, 40, 0)),
        lambda driver: driver.session.edit(lambda scene: scene.with_model(penalty=L0(), alpha=0.01)),
    ),
}


def lateness(driver, seconds, sliding):
    """By how much a 16 ms timer is late, while it moves the slider or repaints a view."""
    move, ticks, loop = ALPHA(driver), [time.perf_counter()], QEventLoop()

    def tick():
        ticks.append(time.perf_counter())
        move(len(ticks) % 100 / 100) if sliding else driver.view("contour").figure.viewport().update()
        if ticks[-1] > ticks[0] + seconds or (
            driver.session.worker.scheduler.progress() is None and driver.session.idle
        ):
            loop.quit()

    timer = QTimer(interval=16, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    loop.exec()
    timer.stop()
    return np.maximum(1000 * np.diff(ticks) - 16, 0)


def seconds_to(act, done):
    start = time.perf_counter()
    act()
    wait_until(done)
    return time.perf_counter() - start


def measure(name, scene, begin):
    cells = []
    for ending in ("cancel", "switch", "quit"):
        driver = opened(Drag(name, scene, DEFAULT_ARRANGEMENT, ALPHA))
        session = driver.session
        begin(driver)
        late = lateness(driver, 4 if ending == "cancel" else 0.7, sliding="validation" in name)
        assert not session.idle, "the job was over too soon"
        if ending == "cancel":
            cells += np.percentile(late, [95, 100]).tolist()
        act, done = {
            "cancel": (session.cancel, lambda session=session: session.worker.scheduler.progress() is None),
            "switch": (
                lambda session=session: session.edit(
                    lambda now: now.with_data(SAMPLES["diabetes"]).with_subject(folds=10)
                ),
                lambda driver=driver: driver.view("path").picture.curves.path.problem.rows == 442,
            ),
            "quit": (driver.window.finish, lambda: True),
        }[ending]
        cells.append(1000 * seconds_to(act, done))
        driver.close()
    print(f"| {name} | " + " | ".join(f"{cell:.0f}" for cell in cells) + " |", flush=True)


def main():
    prepare()
    print(
        "| job | 95th percentile ms | longest stall ms | cancel ms | switch data ms | quit ms |\n"
        "|---|--:|--:|--:|--:|--:|"
    )
    for name, (scene, begin) in JOBS.items():
        measure(name, scene, begin)


if __name__ == "__main__":
    main()

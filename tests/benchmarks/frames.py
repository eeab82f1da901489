"""What one step of a drag costs in the real window, from the input event to the last pixel.

    python -m tests.benchmarks.frames [WORD]...     only the drags whose names hold every WORD

A view's own drags are listed in a file of `tests/benchmarks/drags/`, as `DRAGS`.
"""

import gc
import importlib
import os
import pkgutil
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, QPoint, qInstallMessageHandler
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from normviz._app.application import start_qt
from normviz._model.scene import Scene
from tests.app.driver import LEFT, Driver, keep_settings_in

STEPS = 60
SCREEN = (1920, 1080)


@dataclass(frozen=True)
class Drag:
    """`begin(driver)` takes hold of something, and gives a function that moves it to a share of its way."""

    name: str
    scene: Scene
    arrangement: tuple
    begin: Callable


def sliding(find):
    """A drag over the middle of the slider `find(driver)`."""

    def begin(driver):
        slider = find(driver)
        return lambda share: slider.setValue(round((0.15 + 0.7 * share) * slider.maximum()))

    return begin


def pulling(view_id, find, by):
    """A drag by `by` pixels, from the (plot, point) that `find(view)` gives."""

    def begin(driver):
        view = driver.view(view_id)
        plot, point = find(view)
        start, canvas = plot.to_figure(point).toPoint(), view.figure.viewport()
        QTest.mousePress(canvas, LEFT, pos=start)
        return lambda share: QTest.mouseMove(canvas, start + QPoint(*(round(share * each) for each in by)))

    return begin


ALPHA = sliding(lambda driver: driver.window.alpha_panel.slider)


def opened(drag):
    driver = Driver(drag.scene, [drag.arrangement[0][0]], SCREEN)
    driver.layout.show_views(drag.arrangement)
    driver.settle()
    assert driver.scene is not None, driver.window.refusal.label.text()
    return driver


def step_seconds(driver, move, share):
    """Until every view has painted this step, exactly or as the draft that it shows during a drag."""
    start = time.perf_counter()
    move(share)
    while not driver.session.shows_latest:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()  # the figures mark what changed,
    QApplication.processEvents()  # and the window paints it
    return time.perf_counter() - start


def measure(drag):
    driver = opened(drag)
    move = drag.begin(driver)
    seconds = [step_seconds(driver, move, share) for share in np.linspace(0, 1, STEPS + 6)[1:]][5:]
    QTest.mouseRelease(driver.window, LEFT)
    driver.close()
    return np.array(seconds)


def resident_megabytes(process="self"):
    """On Linux."""
    return int(Path(f"/proc/{process}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def prepare():
    """The conditions that the app sets for itself."""
    start_qt(headless=not os.environ.get("DISPLAY"))
    qInstallMessageHandler(lambda _, __, text: "does not support" in text or print(text, file=sys.stderr))
    threadpool_limits(1)
    gc.disable()
    keep_settings_in(tempfile.mkdtemp())


def main(words):
    prepare()
    folder = "tests/benchmarks/drags"
    print("| drag | median ms | 95th percentile ms | frames a second |\n|---|--:|--:|--:|")
    for module in pkgutil.iter_modules([folder]):
        for drag in importlib.import_module(f"tests.benchmarks.drags.{module.name}").DRAGS:
            if all(word in drag.name for word in words):
                median, slow = np.percentile(1000 * measure(drag), [50, 95])
                print(f"| {drag.name} | {median:.1f} | {slow:.1f} | {1000 / median:.0f} |", flush=True)
                gc.collect()


if __name__ == "__main__":
    main(sys.argv[1:])

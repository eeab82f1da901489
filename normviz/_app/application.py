"""Starts Qt, with a plain message where it cannot start, and runs the window."""

import os
import signal
import sys
from collections.abc import Sequence

from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler
from PySide6.QtGui import QPixmapCache
from PySide6.QtWidgets import QApplication

from normviz._base.text import tr
from normviz._model.scene import Scene

_PIXMAP_CACHE_KB = 96 * 1024  # the plots' cached sheets on a 4K screen


def start_qt(*, headless: bool = False) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    heard: list[str] = []

    def listen(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
        heard.append(message)
        if kind == QtMsgType.QtFatalMsg:
            print(f"normviz: {_why_no_window(heard)}", file=sys.stderr, flush=True)
            os._exit(2)  # Qt aborts as soon as this returns

    previous = qInstallMessageHandler(listen)
    application = QApplication(["normviz", *(["-platform", "offscreen"] if headless else [])])
    qInstallMessageHandler(previous)
    application.setStyle("Fusion")
    return application


def _why_no_window(heard: list[str]) -> str:
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return tr("There is no display to open the window on. “fit”, “path” and “export” work without one.")
    if any("could not connect to display" in message for message in heard):
        return tr("Cannot connect to the display “{name}”.").format(name=os.environ.get("DISPLAY"))
    return tr(
        "Qt cannot open a window, most likely for want of a system library. "
        "“python packaging/run.py” installs them or names them. Qt said: {words}"
    ).format(words=heard[0])


def run_window(scene: Scene, views: Sequence[str]) -> int:
    application = start_qt()
    from pyqtgraph.util.garbage_collector import GarbageCollector
    from threadpoolctl import threadpool_limits

    from normviz._app.window import MainWindow

    threadpool_limits(max(1, (os.cpu_count() or 2) // 2))  # leaves a core for painting
    QPixmapCache.setCacheLimit(_PIXMAP_CACHE_KB)
    # Python would otherwise collect on whichever thread is running, and Qt objects must die on this one.
    collector = GarbageCollector(interval=0.5)
    window = MainWindow(scene, views)
    signal.signal(signal.SIGINT, lambda *_: window.close())
    window.show()
    try:
        return application.exec()
    finally:
        window.session.worker.finish()
        collector.timer.stop()

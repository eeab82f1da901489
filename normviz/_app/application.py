"""Starts Qt, with a plain message where it cannot start, and runs the window."""

import os
import signal
import sys

from PySide6.QtCore import (
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    Qt,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from normviz._app.settings import Settings
from normviz._app.work import Work
from normviz._base.resources import resource
from normviz._base.text import LANGUAGES, language_for, set_language, tr
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement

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

    # Qt shares large fills among threads, which on plots costs more than it saves.
    os.environ.setdefault("QT_NO_GUI_THREADPOOL", "1")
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


class Shell:
    """Keeps one window open, and swaps it for a new one when the language or the text size changes."""

    def __init__(self, scene: Scene, views: Arrangement, work: Work, language: str | None) -> None:
        self._translator = QTranslator()
        self._speak(language)
        self._open(scene, views, work)

    def _speak(self, language: str | None) -> None:
        system = language_for(next(iter(QLocale.system().uiLanguages()), "en"))
        set_language(language := language or Settings().choice("language", [system, *LANGUAGES]))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language == "zh" and self._translator.load("qtbase_zh_CN", folder):  # Qt's own dialogs
            QApplication.installTranslator(self._translator)

    def _open(self, scene: Scene, views: Arrangement, work: Work) -> None:
        from normviz._app.window import MainWindow

        self.window = MainWindow(scene, views, work)
        self.window.reopen_requested.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        self.window.show()

    def _reopen(self, setting: str) -> None:
        old = self.window
        old.presenter.stop()
        scene, views = (
            old.session.scene or old.session.intended,
            () if old.remembers_layout else old.arrangement,
        )
        QApplication.setQuitOnLastWindowClosed(False)
        old.close()
        if setting == "language":
            self._speak(None)
        self._open(scene, views, old.work)
        old.deleteLater()
        QApplication.setQuitOnLastWindowClosed(True)


def run_window(scene: Scene, views: Arrangement, work: Work, language: str | None) -> int:
    application = start_qt()
    from pyqtgraph.util.garbage_collector import GarbageCollector
    from threadpoolctl import threadpool_limits

    threadpool_limits(max(1, (os.cpu_count() or 2) // 2))  # leaves a core for painting
    QPixmapCache.setCacheLimit(_PIXMAP_CACHE_KB)
    application.setWindowIcon(QIcon(str(resource("icon.png"))))
    application.setDesktopFileName("normviz")
    # Python would otherwise collect on whichever thread is running, and Qt objects must die on this one.
    collector = GarbageCollector(interval=0.5)
    shell = Shell(scene, views, work, language)
    shell.window.recovery.offer()
    signal.signal(signal.SIGINT, lambda *_: shell.window.close())
    try:
        return application.exec()
    finally:
        shell.window.session.finish()
        collector.timer.stop()

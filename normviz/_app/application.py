"""Starts Qt, with a plain message where it cannot start, and runs the window."""

import os
import signal
import sys
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QObject,
    Qt,
    QTimer,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon, QPixmapCache
from PySide6.QtWidgets import QApplication

from normviz._app.document import OpenDocument
from normviz._app.recovery import Recovery
from normviz._app.settings import Settings
from normviz._base.resources import resource
from normviz._base.text import LANGUAGES, language_for, set_language, tr
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement, Document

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
    if headless:  # or macOS would show an icon in the Dock, and take the keyboard from the terminal
        os.environ.setdefault("QT_MAC_DISABLE_FOREGROUND_APPLICATION_TRANSFORM", "1")
    previous = qInstallMessageHandler(listen)
    # Elsewhere the native platform needs no display, and the offscreen one would have no system fonts.
    offscreen = headless and sys.platform == "linux"
    application = QApplication(["normviz", *(["-platform", "offscreen"] if offscreen else [])])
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


class Shell(QObject):
    """Keeps one window open on the document, and swaps it when the language or the text size changes."""

    def __init__(self, opened: Document, file: Path | None, views: Arrangement, language: str | None) -> None:
        super().__init__()
        self._translator = QTranslator()
        self._speak(language)
        self.document = OpenDocument(opened, file)
        self.recovery = Recovery(self.document, Settings().folder / "recovery", self._views_on_show)
        self._open(opened.shown.scene, views)
        self.window.offers.offer_talk()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """macOS gives a program the files to open as events, not as arguments."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.window.loader.open(Path(event.file()))
            return True
        return False

    def _views_on_show(self) -> Arrangement:
        return self.window.dock_layout.arrangement

    def _speak(self, language: str | None) -> None:
        system = language_for(next(iter(QLocale.system().uiLanguages()), "en"))
        set_language(language := language or Settings().choice("language", [system, *LANGUAGES]))
        QApplication.removeTranslator(self._translator)
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if language == "zh" and self._translator.load("qtbase_zh_CN", folder):  # Qt's own dialogs
            QApplication.installTranslator(self._translator)

    def _open(self, scene: Scene, views: Arrangement) -> None:
        from normviz._app.window import MainWindow

        self.window = MainWindow(self.document, self.recovery, scene, views)
        self.window.reopen_requested.connect(self._reopen, Qt.ConnectionType.QueuedConnection)
        self.window.show()

    def _reopen(self, setting: str) -> None:
        old = self.window
        old.presenter.stop()
        shown = self.document.visit.own_views if self.document.visit else old.dock_layout.arrangement
        offering = old.offers.copy_banner.isVisible()
        QApplication.setQuitOnLastWindowClosed(False)
        old.shut()
        if setting == "language":
            self._speak(None)
        self._open(old.session.scene or old.session.intended, () if old.remembers_layout else shown)
        if offering:
            self.window.offers.offer_copy()
        old.deleteLater()
        QApplication.sendPostedEvents(old, QEvent.Type.DeferredDelete)  # or it would still hear the document
        QApplication.setQuitOnLastWindowClosed(True)


def _exit_on_signals() -> None:
    """Python runs a handler between any two lines, so the exit itself waits for the event loop."""

    def leave(number: int, _: object) -> None:
        QApplication.setQuitOnLastWindowClosed(False)  # which would set the status to 0
        QTimer.singleShot(0, lambda: QApplication.exit(128 + number))

    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        number = getattr(signal, name, None)
        under_nohup = name == "SIGHUP" and number and signal.getsignal(number) == signal.SIG_IGN
        if number and not under_nohup:
            signal.signal(number, leave)


def run_window(
    opened: Document, file: Path | None, views: Arrangement, language: str | None, inputs: Iterable[Path] = ()
) -> int:
    """No export may replace the `inputs`."""
    application = start_qt()
    from pyqtgraph.util.garbage_collector import GarbageCollector

    from normviz._engine.threads import limit_threads

    limit_threads(max(1, (os.cpu_count() or 2) // 2))  # leaves a core for painting
    QPixmapCache.setCacheLimit(_PIXMAP_CACHE_KB)
    application.setWindowIcon(QIcon(str(resource("icon.png"))))
    application.setDesktopFileName("normviz")
    # Python would otherwise collect on whichever thread is running, and Qt objects must die on this one.
    collector = GarbageCollector(interval=0.5)
    shell = Shell(opened, file, views, language)
    for table in inputs:
        shell.document.note_input(table)
    shell.window.offers.offer_copy()
    if sys.platform == "darwin":  # the filter sees every event, which costs each frame a little
        application.installEventFilter(shell)
    # After either of these, a system that is shutting down may end the process without another word.
    application.commitDataRequest.connect(lambda _: shell.recovery.update_now())
    application.aboutToQuit.connect(lambda: shell.window.finish())
    _exit_on_signals()
    try:
        return application.exec()
    finally:
        shell.window.finish()
        collector.timer.stop()
        # Python's own exit would take it apart piece by piece, and lay out widgets that are half gone.
        shell.window.deleteLater()
        QApplication.sendPostedEvents(shell.window, QEvent.Type.DeferredDelete)

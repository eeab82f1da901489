"""Keeps a copy of the work on disk, to offer back after a crash."""

import contextlib
import secrets
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLockFile, QObject, QTimer

from normviz._app.worker import Feed
from normviz._base.text import tr
from normviz._model.request import Priority
from normviz._model.scene_file import SUFFIX
from normviz._model.slides import Document

if TYPE_CHECKING:
    from normviz._app.window import MainWindow

_PAUSE_MS = 2000
_CELLS_PER_MS = 100  # a large table is copied less often


def _lock_of(file: Path) -> QLockFile:
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock


class Recovery(QObject):
    """A copy is locked for as long as its window is open, so one that is not locked was left by a crash."""

    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._folder = window.settings.folder / "recovery"
        self.file = self._folder / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_of(self.file)
        self._copied: Document | None = None
        self._feed: Feed[None] = Feed(window.session.worker, quiet=True)
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.timer.timeout.connect(self._copy)
        window.session.changed.connect(self.note_change)

    def note_change(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def offer(self) -> None:
        with contextlib.suppress(OSError):
            for file in sorted(self._folder.glob(f"*{SUFFIX}"), key=lambda file: -file.stat().st_mtime):
                if (lock := _lock_of(file)).tryLock(0):
                    lock.unlock()
                    self._offer(file)
                    return

    def forget(self) -> None:
        """Call it once the worker has stopped."""
        self.timer.stop()
        _remove(self.file)
        self._lock.unlock()

    def _offer(self, file: Path) -> None:
        def restore() -> None:
            self._window.documents.open(file, recovered=True, then=lambda: self._adopt(file))

        self._window.offer.say(
            tr("normviz did not close properly last time. Its last scene was kept."),
            {tr("Restore it"): restore, tr("Discard it"): lambda: _remove(file)},
        )

    def _adopt(self, file: Path) -> None:
        with contextlib.suppress(OSError):
            self._lock.tryLock(0)
            file.replace(self.file)

    def _copy(self) -> None:
        document, work = self._window.documents.document, self._window.work
        if (
            document is None
            or document == self._copied
            or not (work.history.can_undo or work.talk or self._copied)
        ):
            return
        if not self._feed.current:
            self.timer.start()
            return
        from normviz._model.scene_file.writing import saving

        table = document.shown.scene.source.read()
        self.timer.setInterval(_PAUSE_MS + table.rows * len(table.columns) // _CELLS_PER_MS)
        with contextlib.suppress(OSError):  # a machine that cannot keep a copy must still teach
            self._folder.mkdir(parents=True, exist_ok=True)
        if self._lock.isLocked() or self._lock.tryLock(0):
            self._copied = document
            self._feed.fetch(saving(document, self.file, Priority.BACKGROUND))
            self._window.session.worker.submit()


def _remove(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()

"""A copy of unsaved work on disk, to offer back when normviz has ended without the user's say."""

import contextlib
import secrets
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer

from normviz._app.document import OpenDocument
from normviz._app.writer import Writer
from normviz._base.files import make_folder
from normviz._model.scene_file import SUFFIX
from normviz._model.slides import Arrangement, Document

_PAUSE_MS = 2000
_CELLS_PER_MS = 100  # a large table is copied less often


class Recovery(QObject):
    """The copy exists for as long as the work is unsaved and not discarded.

    It is locked while its process lives, so one that is not locked has been left behind.
    """

    def __init__(
        self, document: OpenDocument, folder: Path, views_on_show: Callable[[], Arrangement]
    ) -> None:
        super().__init__()
        self._document, self._views_on_show = document, views_on_show
        self.file = folder / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock, self._writer = _lock_of(self.file), Writer(self)
        self._copied: Document | None = None
        self._discarded = False
        self.timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.timer.timeout.connect(self._update_unless_busy)
        document.changed.connect(self.note_change)

    def note_change(self) -> None:
        if not self.timer.isActive():
            self.timer.start()

    def update_now(self) -> None:
        """For when the process may end at any moment."""
        self.timer.stop()
        self._writer.wait()
        self._update()
        self._writer.wait()

    def discard(self) -> None:
        self._discarded = True

    def finish(self) -> None:
        self.update_now()
        self._lock.unlock()

    def left_behind(self) -> list[Path]:
        """The newest first."""
        with contextlib.suppress(OSError):
            copies = sorted(self.file.parent.glob(f"*{SUFFIX}"), key=lambda file: -file.stat().st_mtime)
            return [file for file in copies if _lock_of(file).tryLock(0)]
        return []

    def adopt(self, left: Path) -> None:
        """Call it once that copy has become the document."""
        self._writer.wait()
        with contextlib.suppress(OSError):
            self._lock.isLocked() or self._lock.tryLock(0)
            left.replace(self.file)
            self._copied = self._document.contents(self._views_on_show())

    def _update_unless_busy(self) -> None:
        self.timer.start() if self._writer.busy else self._update()

    def _update(self) -> None:
        if self._discarded or not self._document.is_unsaved:
            self._copied = None
            self.timer.setInterval(_PAUSE_MS)
            remove_copy(self.file)
        elif (contents := self._document.contents(self._views_on_show())) not in (None, self._copied):
            self._write(contents)

    def _write(self, contents: Document) -> None:
        from normviz._model.scene_file.writing import write_document  # brings msgspec

        tables = [slide.scene.subject.source.read() for slide in (contents.shown, *contents.talk)]
        self.timer.setInterval(_PAUSE_MS + sum(each.cells for each in tables) // _CELLS_PER_MS)

        def write() -> None:
            make_folder(self.file.parent)
            self._lock.isLocked() or self._lock.tryLock(0)
            write_document(contents, self.file)

        def written(_: None) -> None:
            self._copied = contents

        # A machine that cannot keep a copy must still teach.
        self._writer.start(write, written, lambda _: None)


def remove_copy(file: Path) -> None:
    with contextlib.suppress(OSError):
        file.unlink()


def _lock_of(file: Path) -> QLockFile:
    """It unlocks when it is deleted."""
    lock = QLockFile(str(file.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only once its process is gone
    return lock

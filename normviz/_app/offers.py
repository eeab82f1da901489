"""What the window offers unasked: work left behind by an earlier run, and an opened file's talk."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QFileInfo, QObject, QTimer
from PySide6.QtWidgets import QWidget

from normviz._app.document import OpenDocument
from normviz._app.recovery import Recovery, remove_copy
from normviz._app.scene_files import SceneFiles
from normviz._app.status import Banner
from normviz._base.text import tr

_LONGER_THAN_A_DOUBLE_CLICK_MS = 1500  # or its second half would discard the next copy


class Offers(QObject):
    def __init__(
        self,
        window: QWidget,
        document: OpenDocument,
        recovery: Recovery,
        files: SceneFiles,
        play_talk: Callable[[], object],
    ) -> None:
        super().__init__(window)
        self._document, self._recovery, self._files, self._play_talk = document, recovery, files, play_talk
        self.copy_banner, self.talk_banner = Banner(window), Banner(window)
        document.replaced.connect(self.offer_talk)
        document.changed.connect(self._withdraw_talk)

    def offer_copy(self) -> None:
        if left := self._recovery.left_behind():
            time = QFileInfo(left[0]).lastModified().toString("yyyy-MM-dd HH:mm")
            self.copy_banner.say(
                tr("normviz ended with work unsaved. A copy from {time} was kept.").format(time=time),
                {
                    tr("Restore it"): lambda: self._restore(left[0]),
                    tr("Discard it"): lambda: self._discard(left[0]),
                    tr("Later"): self.copy_banner.hide,
                },
            )

    def offer_talk(self) -> None:
        self.talk_banner.hide()
        if self._document.talk:
            self.talk_banner.say(
                tr("This file holds a talk. Press F5 to present it."),
                {tr("Play it here"): self._play_talk, tr("Dismiss"): self.talk_banner.hide},
            )

    def withdraw(self) -> None:
        """A copy that is not taken up is offered again at the next start."""
        self.copy_banner.hide()
        self.talk_banner.hide()

    def _withdraw_talk(self) -> None:
        if self._document.visit:
            self.talk_banner.hide()

    def _restore(self, copy: Path) -> None:
        self._files.open(copy, recovered=True, then=lambda: self._recovery.adopt(copy))

    def _discard(self, copy: Path) -> None:
        remove_copy(copy)
        QTimer.singleShot(_LONGER_THAN_A_DOUBLE_CLICK_MS, self, self.offer_copy)

"""The talk's slides, each with its thumbnail. They can be dragged into another order."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QAbstractItemView, QListWidget, QListWidgetItem

from normviz._app.editor.thumbnails import ASPECT, Thumbnails
from normviz._base.text import number, tr
from normviz._model.model_names import model_names
from normviz._model.scene import Scene
from normviz._model.slides import Slide
from normviz._views.kit.controls import configured, plain_tip

_PICTURE = QSize(112, round(112 / ASPECT))
_SHOWN = Qt.ItemDataRole.UserRole  # the cache key of the picture that an item has


def scene_summary(scene: Scene) -> str:
    models = (
        f"{name}, α = {number(model.alpha)}" if isinstance(model.alpha, float) else name
        for name, model in zip(model_names(scene.models), scene.models, strict=True)
    )
    return f"{scene.subject.source.title}, {'; '.join(models)}"


class SlideList(QListWidget):
    chosen = Signal(int)
    dropped = Signal(int)  # the new place of the slide in hand

    def __init__(self, thumbnails: Thumbnails) -> None:
        super().__init__()
        configured(self, accessibleName=tr("Slides"), iconSize=_PICTURE, wordWrap=True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setDragDropMode(QAbstractItemView.DragDropMode.InternalMove)
        self._thumbnails = thumbnails
        self._talk: Sequence[Slide] = ()
        self._blank = QPixmap(_PICTURE)
        self._blank.fill(Qt.GlobalColor.transparent)
        self.currentRowChanged.connect(self._note_choice)
        self.model().rowsMoved.connect(self._note_drop)
        thumbnails.drawn.connect(self._show_pictures)

    def sizeHint(self) -> QSize:
        return QSize(_PICTURE.width() + 10 * self.fontMetrics().height(), 200)

    def show_talk(self, talk: Sequence[Slide], place: int) -> None:
        self._talk = talk
        with QSignalBlocker(self):
            while self.count() > len(talk):
                self.takeItem(self.count() - 1)
            while self.count() < len(talk):
                QListWidgetItem(self).setSizeHint(QSize(0, _PICTURE.height() + 8))
            for row, slide in enumerate(talk):
                words = slide.title or slide.caption or (slide.exercise.question if slide.exercise else "")
                summary = scene_summary(slide.scene)
                self.item(row).setText(f"{row + 1}.  {' '.join(words.split())[:80] or summary}")
                self.item(row).setToolTip(plain_tip(summary))
            self.setCurrentRow(place if talk else -1)
        self._show_pictures()

    def _show_pictures(self) -> None:
        for row, slide in enumerate(self._talk):
            item, picture = self.item(row), self._thumbnails.of(slide) or self._blank
            if item.data(_SHOWN) != picture.cacheKey():
                icon = QIcon(picture)
                icon.addPixmap(picture, QIcon.Mode.Selected)  # or it would be tinted
                item.setIcon(icon)
                item.setData(_SHOWN, picture.cacheKey())

    def _note_choice(self, row: int) -> None:
        if row >= 0:
            self.chosen.emit(row)

    def _note_drop(self, _: QModelIndex, start: int, _end: int, _to: QModelIndex, before: int) -> None:
        self.dropped.emit(before - (before > start))

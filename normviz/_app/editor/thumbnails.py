"""Small pictures of slides, drawn one at a time in the background."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QImage, QPainter, QPixmap

from normviz._app.tasks import Tasks
from normviz._app.worker import Worker
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement, Slide
from normviz._model.task import Task, computed
from normviz._views.kit.theme import Theme

ASPECT = 1.6
_INCHES, _PIXELS = 7, 640

Key = tuple[Scene, Arrangement]  # a slide's words are not in its picture


class Thumbnails(QObject):
    drawn = Signal()

    def __init__(self, worker: Worker, theme: Theme) -> None:
        super().__init__(worker)
        self._theme = theme
        self.tasks = Tasks(worker, quiet=True)
        self.tasks.failed.connect(lambda _: self._keep(self._drawing, QImage()))
        self._pictures: dict[Key, QPixmap] = {}
        self._wanted: list[Key] = []
        self._drawing: Key | None = None

    def of(self, slide: Slide) -> QPixmap | None:
        """None until it is drawn, and null if it cannot be."""
        return self._pictures.get((slide.scene, slide.views))

    def want(self, slides: Sequence[Slide]) -> None:
        """In this order. With none, drawing stops, and the pictures are kept for the next time."""
        self._wanted = [(slide.scene, slide.views) for slide in slides]
        if slides:
            self._pictures = {key: self._pictures[key] for key in self._wanted if key in self._pictures}
        self._draw_next()

    def set_theme(self, theme: Theme) -> None:
        self._theme, self._pictures, self._drawing = theme, {}, None
        self.tasks.cancel_all()

    def _draw_next(self) -> None:
        key = next((each for each in self._wanted if each not in self._pictures), None)
        if key != self._drawing:
            self.tasks.cancel_all()
            self._drawing = key
            if key is not None:
                self.tasks.start(_drawn(*key, self._theme), partial(self._keep, key))

    def _keep(self, key: Key | None, image: QImage) -> None:
        if key is not None:
            self._pictures[key] = QPixmap.fromImage(image)
        self._draw_next()
        self.drawn.emit()


def _drawn(scene: Scene, views: Arrangement, theme: Theme) -> Task[QImage]:
    """The views stand as they do in the window."""
    from normviz._views.export.page import Page  # exports bring Pillow, which a start can do without
    from normviz._views.export.tasks import figure_image

    scene = yield from computed(resolve(scene))
    whole = QImage(_PIXELS, round(_PIXELS / ASPECT), QImage.Format.Format_RGB32)
    whole.fill(QColor(theme.paper))
    for across, column in enumerate(views):
        width, height = _INCHES / len(views), _INCHES / ASPECT / len(column)
        page = Page(width, height, _PIXELS / _INCHES, theme=replace(theme, scale=1), for_handout=True)
        for down, view in enumerate(column):
            image, _ = yield from figure_image(scene, [view], page)
            with QPainter(whole) as painter:
                painter.drawImage(across * image.width(), down * image.height(), image)
    return whole

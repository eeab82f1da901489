"""The window in which a lecturer lines up scenes into a talk."""

from dataclasses import replace

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QVBoxLayout,
    QWidget,
)

from normviz._app.document import TALK, OpenDocument
from normviz._app.player.guide import Guide
from normviz._base.text import number, tr
from normviz._model.model_names import model_names
from normviz._model.slides import Slide
from normviz._views.kit.controls import configured, plain_label


class TalkWindow(QDialog):
    def __init__(self, window: QWidget, document: OpenDocument, guide: Guide) -> None:
        super().__init__(window)
        self.setWindowTitle(tr("Your talk"))
        self.resize(620, 420)
        self._window, self._document, self._guide = window, document, guide
        self._removed: list[tuple[int, Slide]] = []
        self.slides = configured(QListWidget(), accessibleName=tr("Scenes"))
        self.caption = configured(
            QPlainTextEdit(),
            placeholderText=tr("Caption"),
            accessibleName=tr("Caption"),
            tabChangesFocus=True,
            maximumHeight=90,
        )
        self.slides.currentRowChanged.connect(self._show_caption)
        self.caption.textChanged.connect(self._take_caption)
        side, self.buttons = QVBoxLayout(), {}
        for name, text, act in (
            ("add", tr("Add the scene on show"), self.add),
            ("replace", tr("Replace with the scene on show"), self._replace),
            ("up", tr("Move up"), lambda: self._move(-1)),
            ("down", tr("Move down"), lambda: self._move(1)),
            ("remove", tr("Remove"), self._remove),
            ("restore", tr("Put the removed one back"), self._restore),
            ("play", tr("Play from here"), lambda: self.play(self.slides.currentRow())),
        ):
            self.buttons[name] = button = configured(QPushButton(text), autoDefault=False)
            button.clicked.connect(lambda _=False, act=act: act())
            side.addWidget(button)
        side.addWidget(plain_label(tr("The talk is saved with the scene, in one file."), wrap=True), 1)
        main, row = QVBoxLayout(), QHBoxLayout(self)
        main.addWidget(self.slides)
        main.addWidget(self.caption)
        row.addLayout(main, 1)
        row.addLayout(side)
        document.replaced.connect(self._begin_afresh)
        self.show_talk()

    def add(self) -> None:
        if (slide := self._guide.slide_on_show) is not None:
            self._set([*self._document.talk, slide], len(self._document.talk))
            self.show()
            self.caption.setFocus()

    def show_talk(self, row: int = 0) -> None:
        with QSignalBlocker(self.slides):
            self.slides.clear()
            self.slides.addItems([_summary(place, slide) for place, slide in enumerate(self._document.talk)])
            self.slides.setCurrentRow(min(row, len(self._document.talk) - 1))
        for name, button in self.buttons.items():
            button.setEnabled(
                bool(self._removed) if name == "restore" else name == "add" or bool(self._document.talk)
            )
        self._show_caption()

    def play(self, row: int = 0) -> None:
        if self._document.talk:
            self._guide.start(TALK, row)
            self._window.activateWindow()  # where a clicker's keys then go
        else:
            self.show()

    def _begin_afresh(self) -> None:
        self._removed.clear()
        self.show_talk()

    def _set(self, talk: list[Slide], row: int | None) -> None:
        """A talk that is being played moves to the slide in hand, since the others may have new places."""
        visit = self._document.visit
        playing = row is not None and visit is not None and visit.lesson == TALK
        if playing and not talk:
            self._guide.leave()
        self._document.set_talk(tuple(talk))
        if row is not None:
            self.show_talk(row)
        if playing and talk:
            self._guide.start(TALK, self.slides.currentRow())

    def _show_caption(self) -> None:
        row = self.slides.currentRow()
        self.caption.setEnabled(row >= 0)
        with QSignalBlocker(self.caption):
            self.caption.setPlainText(self._document.talk[row].caption if row >= 0 else "")

    def _take_caption(self) -> None:
        talk, row = list(self._document.talk), self.slides.currentRow()
        if row >= 0:
            talk[row] = replace(talk[row], caption=self.caption.toPlainText())
            self.slides.item(row).setText(_summary(row, talk[row]))
            self._set(talk, None)

    def _replace(self) -> None:
        talk, row = list(self._document.talk), self.slides.currentRow()
        if (slide := self._guide.slide_on_show) is not None:
            self._removed.append((row, talk[row]))
            talk[row] = replace(slide, caption=talk[row].caption)
            self._set(talk, row)

    def _move(self, by: int) -> None:
        talk, row = list(self._document.talk), self.slides.currentRow()
        if 0 <= row + by < len(talk):
            talk.insert(row + by, talk.pop(row))
            self._set(talk, row + by)

    def _remove(self) -> None:
        talk, row = list(self._document.talk), self.slides.currentRow()
        self._removed.append((row, talk.pop(row)))
        self._set(talk, row)

    def _restore(self) -> None:
        talk, (row, slide) = list(self._document.talk), self._removed.pop()
        talk.insert(row, slide)
        self._set(talk, row)


def _summary(place: int, slide: Slide) -> str:
    scene = slide.scene
    models = (
        f"{name}, α = {number(model.alpha)}" if isinstance(model.alpha, float) else name
        for name, model in zip(model_names(scene.models), scene.models, strict=True)
    )
    return f"{place + 1}.  " + (
        " ".join(slide.caption.split())[:80] or f"{scene.subject.source.title}, {'; '.join(models)}"
    )

"""Every change that can be made to the talk, and the slide that is in hand."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from normviz._app.document import TALK, OpenDocument
from normviz._app.player.guide import Guide
from normviz._app.session import Session
from normviz._base.text import tr
from normviz._model.lessons import Lesson
from normviz._model.resolve import resolve
from normviz._model.slides import PANEL_CONTROLS, Slide, views_in
from normviz._model.talk_history import Draft
from normviz._model.task import Task, computed
from normviz._model.topics import lesson_or_example


class Editing(QObject):
    """Each change goes into the document at once, so there is nothing to apply and nothing to lose."""

    turned = Signal()  # to another slide, or another state of it: the forms must be filled again
    added = Signal()

    def __init__(self, parent: QObject, document: OpenDocument, session: Session, guide: Guide) -> None:
        super().__init__(parent)
        self.document, self._session, self._guide = document, session, guide
        self._place = 0
        document.replaced.connect(
            self._turn_to_first
        )  # a lambda would outlive the window, as the document does

    @property
    def place(self) -> int:
        return max(min(self._place, len(self.document.talk) - 1), 0)

    @property
    def slide(self) -> Slide | None:
        return self.document.talk[self.place] if self.document.talk else None

    def turn_to(self, place: int) -> None:
        self._place = place
        self.turned.emit()

    def _turn_to_first(self) -> None:
        self.turn_to(0)

    def set_title(self, title: str, *, joining: bool = False) -> None:
        self._write(self._draft._replace(title=title), joining)

    def amend(self, changes: dict[str, Any], joining: bool = False) -> None:
        """The words, exercise or controls of the slide in hand."""
        if (slide := self.slide) is not None:
            self._write(self._spliced(self.place, 1, [replace(slide, **changes)]), joining)

    def add(self) -> None:
        """The scene on show, at the end. Like a lesson's step, it offers only α at first."""
        if (shown := self._guide.slide_on_show) is not None:
            self._append([replace(shown, controls=("alpha",))], "")

    def copy_lesson(self, id: str) -> None:
        copied = lesson_or_example(id)

        def append(slides: list[Slide]) -> None:
            if not self._is_played:
                self._guide.leave()
            self._append(slides, copied.title)

        self._session.opening.start(_resolved_slides(copied), append, tr("Copying"))

    def take_scene(self) -> None:
        """The slide in hand keeps its words and exercise, and gets the scene on show."""
        if (slide := self.slide) is not None and (shown := self._guide.slide_on_show) is not None:
            owners = {*PANEL_CONTROLS, *views_in(shown.views)}
            kept = slide.controls and tuple(each for each in slide.controls if each.split(".")[0] in owners)
            slide = replace(slide, scene=shown.scene, views=shown.views, controls=kept)
            self._rearrange(self._spliced(self.place, 1, [slide]))

    def duplicate(self) -> None:
        if (slide := self.slide) is not None:
            self._rearrange(self._spliced(self.place + 1, 0, [slide]))

    def delete(self) -> None:
        self._rearrange(self._spliced(self.place, 1, []))

    def move_to(self, place: int) -> None:
        slides = list(self.document.talk)
        if 0 <= place < len(slides):
            slides.insert(place, slides.pop(self.place))
            self._rearrange(self._draft._replace(slides=tuple(slides), place=place))

    def undo(self) -> None:
        if self.document.talk_history.can_undo:
            self._show(self.document.talk_history.undo())

    def redo(self) -> None:
        if self.document.talk_history.can_redo:
            self._show(self.document.talk_history.redo())

    @property
    def _draft(self) -> Draft:
        return Draft(self.document.talk_title, self.document.talk, self.place)

    @property
    def _is_played(self) -> bool:
        return self.document.visit is not None and self.document.visit.lesson == TALK

    def _spliced(self, place: int, count: int, slides: Sequence[Slide]) -> Draft:
        title, talk, _ = self._draft
        return Draft(title, (*talk[:place], *slides, *talk[place + count :]), place)

    def _append(self, slides: Sequence[Slide], title: str) -> None:
        draft = self._spliced(len(self.document.talk), 0, slides)
        self._rearrange(draft if self.document.talk or draft.title else draft._replace(title=title))
        self.added.emit()

    def _write(self, draft: Draft, joining: bool) -> None:
        if draft != self._draft:
            self.document.talk_history.record(self._draft, draft, joining=joining)
            self.document.set_talk(draft.slides, draft.title)

    def _rearrange(self, draft: Draft) -> None:
        if draft.slides != self.document.talk:
            self.document.talk_history.record(self._draft, draft)
        self._show(draft)

    def _show(self, draft: Draft) -> None:
        """A talk that is being played moves to the slide in hand, since the others may have new places."""
        if self._is_played and not draft.slides:
            self._guide.leave()
        self._place = draft.place
        self.document.set_talk(draft.slides, draft.title)
        self.turned.emit()
        if self._is_played:
            self._guide.start(TALK, self.place)


def _resolved_slides(copied: Lesson) -> Task[list[Slide]]:
    """A lesson names its samples and its rules for α. A talk holds the tables and the numbers."""
    slides: list[Slide] = []
    for slide in copied.slides:
        yield len(slides) / len(copied.slides)
        slides.append(replace(slide, scene=(yield from computed(resolve(slide.scene)))))
    return slides

"""Leads through a lesson or a talk, and takes the answers to its exercises."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow

from normviz._app.dock_layout import DockLayout
from normviz._app.document import TALK, OpenDocument
from normviz._app.player.column import Column
from normviz._app.player.narrator import Narrator
from normviz._app.player.page import Page
from normviz._app.player.progress import StudentProgress
from normviz._app.player.stage import Stage
from normviz._app.session import Session
from normviz._base.errors import NormvizError, describe
from normviz._base.text import tr
from normviz._model.answers import Given, exercise_steps
from normviz._model.exercises import ReachGoal, Verdict
from normviz._model.lessons import Lesson, lesson, lesson_files
from normviz._model.scene import Scene
from normviz._model.slides import Slide
from normviz._model.task import Task
from normviz._model.topics import lesson_or_example, topic_played
from normviz._views.kit.theme import Theme
from normviz._views.marking import as_answer, judged

Outcome = tuple[Given, Verdict] | str  # or why there is no verdict


class Guide(QObject):
    focus_freed = Signal()  # from a control that has gone, or that would keep a clicker's keys

    def __init__(
        self,
        window: QMainWindow,
        document: OpenDocument,
        session: Session,
        layout: DockLayout,
        stage: Stage,
        progress: StudentProgress,
        theme: Theme,
    ) -> None:
        super().__init__(window)
        self._document, self._session, self._layout = document, session, layout
        self._stage, self._progress = stage, progress
        self._narrator = Narrator(session)
        self.page: Page | None = None
        self._arriving = False
        self.column = column = Column(window, stage.shelf, theme)
        window.addToolBar(Qt.ToolBarArea.LeftToolBarArea, column)
        self.keep_action = QAction(tr("&Leave, and keep this scene as your own"), self)
        self.keep_action.triggered.connect(lambda: self.leave(keeping=True))
        column.leave_button.clicked.connect(lambda: self.leave())
        column.back_button.clicked.connect(lambda: self.move_by(-1))
        column.next_button.clicked.connect(lambda: self.move_by(1))
        column.reset_button.clicked.connect(self._reset)
        column.marks.chosen.connect(self._go_to_step)
        column.all_box.clicked.connect(stage.show_all)
        stage.changed.connect(self._show_column)
        session.changed.connect(self._note_scene)
        document.changed.connect(self.show_place)
        progress.changed.connect(self._show_progress)
        progress.cleared.connect(self._turn_page)

    def set_theme(self, theme: Theme) -> None:
        self.column.set_theme(theme)
        self._turn_page()

    @property
    def slide_on_show(self) -> Slide | None:
        return None if self._session.scene is None else Slide(self._session.scene, self._layout.arrangement)

    def start(self, id: str, step: int = 0, *, recalling: bool = True) -> None:
        """`id` is a lesson's, or TALK."""
        played, before = self._lesson(id), self._document.visit
        slide, views = played.slides[step], self._layout.arrangement
        if before is None or before.lesson != id:
            self._stage.shows_all = False
        self._stage.visit(slide, views if before is None else before.own_views)
        self._arriving, self.page = True, None
        self._document.go_to(id, step, views)
        if recalling:
            self._recall()
        self._session.go_to(slide.scene, self._document.history)
        if topic_played(id) is None:
            self._progress.note_seen(played, step + 1)
        self._note_scene()
        if not (self.column.back_button.hasFocus() or self.column.next_button.hasFocus()):
            self.focus_freed.emit()

    def move_by(self, steps: int) -> None:
        if (visit := self._document.visit) is None:
            return
        if 0 <= visit.step + steps < len(self._lesson(visit.lesson).slides):
            self.start(visit.lesson, visit.step + steps)
        elif (other := _neighbour(visit.lesson, steps)) is not None:
            self.start(other, 0 if steps > 0 else len(lesson(other).slides) - 1)

    def leave(self, *, keeping: bool = False) -> None:
        """Bring the user's own work back or, `keeping`, make the scene on show a step in it."""
        if (visit := self._document.visit) is not None:
            if not keeping:
                self._stage.end_visit(visit.own_views)
            self._document.end_visit(keeping=self._session.scene if keeping else None)
            self._session.switch_to(self._document.history, self._document.scene)
            self.focus_freed.emit()

    def resume(self) -> None:
        """In a new window, whose document may be in the middle of a visit."""
        if (visit := self._document.visit) is not None:
            self._stage.visit(self._lesson(visit.lesson).slides[visit.step], visit.own_views)
        self.show_place()
        self._recall()

    def show_place(self) -> None:
        """Show the words of the step that the visit is at, and leave the scene alone."""
        visit = self._document.visit
        self.keep_action.setEnabled(visit is not None)
        if visit is None:
            self.page = None
            self._narrator.tell(None)
            self._stage.end_visit(self._layout.arrangement)
            return
        played, column = self._lesson(visit.lesson), self.column
        last, goes_on = visit.step == len(played.slides) - 1, _neighbour(visit.lesson, 1) is not None
        column.heading.setText(played.title or tr("Your talk"))
        column.count.setText(f"{visit.step + 1} / {len(played.slides)}")
        onward = tr("Take the lesson ›") if topic_played(visit.lesson) else tr("Next lesson ›")
        column.next_button.setText(onward if last and goes_on else tr("Next ›"))
        column.next_button.setEnabled(not last or goes_on)
        column.back_button.setEnabled(visit.step > 0 or _neighbour(visit.lesson, -1) is not None)
        slide = played.slides[visit.step]
        if self.page is None or self.page.slide != slide:
            if self.page is not None and self.page.slide.controls != slide.controls:  # edited as it plays
                self._stage.visit(slide, visit.own_views)
            self._show_page(slide)
        self._show_progress()

    def _lesson(self, id: str) -> Lesson:
        if id == TALK:
            return Lesson(TALK, self._document.talk_title, self._document.talk)
        return lesson_or_example(id)

    def _go_to_step(self, step: int) -> None:
        if (visit := self._document.visit) is not None:
            self.start(visit.lesson, step)

    def _reset(self) -> None:
        if (visit := self._document.visit) is not None:
            self._stage.shows_all = False
            for dock in self._layout.docks.values():
                if dock.view is not None:
                    dock.view.figure.reset_zoom()
                    dock.view.figure.zoomed.emit()
            self.start(visit.lesson, visit.step, recalling=False)

    def _turn_page(self) -> None:
        self.page = None
        self.show_place()
        self._recall()

    def _show_page(self, slide: Slide) -> None:
        self.page = page = Page(slide, self.column.theme)
        page.save_button.clicked.connect(self._progress.ask_to_save)
        if page.card is not None:
            page.card.answered.connect(self._answer)
        self.column.show_page(page)
        self._narrator.tell(page)
        if not self._arriving:
            self._note_scene()
        self._session.worker.submit()

    def _show_column(self) -> None:
        stage, slide = self._stage, self._stage.slide
        # A slide with no words leaves the whole screen to its figure.
        has_words = slide is not None and bool(slide.title or slide.caption or slide.exercise)
        self.column.setVisible(has_words if stage.presenting else slide is not None)
        self.column.all_box.setChecked(stage.shows_all)
        self.column.all_box.setVisible(stage.hides_controls)

    def _show_progress(self) -> None:
        if (visit := self._document.visit) is None or self.page is None:
            return
        played = self._lesson(visit.lesson)
        record, asked = self._progress.record(played), exercise_steps(played)
        self.column.marks.show_progress(played, record, visit.step)
        if asked and visit.step == len(played.slides) - 1 and not self._stage.presenting:
            self.page.show_tally(sum(map(record.is_right, asked)), len(asked))

    def _note_scene(self) -> None:
        """Until the step's own scene has come, the one on show is still the last step's."""
        session = self._session
        self._arriving &= session.scene is not session.intended
        if not self._arriving and session.scene is not None:
            self._narrator.follow(session.scene)

    def _recall(self) -> None:
        """Show the answer that was given before, unless there is an audience that is yet to answer."""
        visit, page = self._document.visit, self.page
        if visit is None or page is None or page.card is None or self._stage.presenting:
            return
        answer = self._progress.record(self._lesson(visit.lesson)).answers.get(visit.step + 1)
        if answer is None:
            return
        if not isinstance(page.slide.exercise, ReachGoal):
            self._judge(page, answer.given, partial(self._show_outcome, page))
        elif answer.right:  # its reason may read the scene in which it was reached, which is not on show
            page.card.show_reached_before()

    def _answer(self, given: float | None) -> None:
        visit, page = self._document.visit, self.page
        if visit is None or page is None or page.card is None:
            return
        played = self._lesson(visit.lesson)

        def take(outcome: Outcome) -> None:
            if not isinstance(outcome, str):  # even if the student has moved on meanwhile
                self._progress.note_answer(played, visit.step + 1, outcome[0], outcome[1].right)
            self._show_outcome(page, outcome)
            if page is self.page and page.card is not None:
                self.column.reveal(page.card)

        if given is None:
            page.card.show_waiting()
        self._judge(page, self._session.intended if given is None else given, take)
        if self._stage.presenting:
            self.focus_freed.emit()

    def _judge(self, page: Page, answer: Given | Scene, then: Callable[[Outcome], None]) -> None:
        def outcome() -> Task[Outcome]:
            slide = page.slide
            try:
                given = (yield from as_answer(slide, answer)) if isinstance(answer, Scene) else answer
                return given, (yield from judged(slide, given))
            except (NormvizError, MemoryError) as refusal:
                return describe(refusal)
            except BaseException:  # as when it is cancelled
                self._show_outcome(page, tr("The answer was not checked."))
                raise

        self._session.judging.start(outcome(), then, tr("Checking…"))

    def _show_outcome(self, page: Page, outcome: Outcome) -> None:
        if page is self.page and page.card is not None:
            page.card.show_refusal(outcome) if isinstance(outcome, str) else page.card.show_verdict(*outcome)


def _neighbour(id: str, way: int) -> str | None:
    """The lesson after this one or, for a negative `way`, before it. A talk has none."""
    if (topic := topic_played(id)) is not None:
        return topic.lesson if way > 0 else None
    return dict(pairwise(list(lesson_files())[:: 1 if way > 0 else -1])).get(id)

"""The course's entries in the Lessons menu. They are made when it opens, since that reads every lesson."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu

from normviz._app.player.progress import StudentProgress
from normviz._base.text import tr
from normviz._model.lessons import lessons, part_titles


class CourseMenu(QObject):
    def __init__(self, menu: QMenu, progress: StudentProgress, start: Callable[[str, int], object]) -> None:
        super().__init__(menu)
        self._progress, self._start = progress, start
        self.continue_action = menu.addAction("")
        self.continue_action.setVisible(False)
        self.continue_action.triggered.connect(lambda: start(*self._place()))
        menu.addSeparator()
        self.parts = {part: menu.addMenu(title) for part, title in part_titles().items()}
        self.entries: dict[str, QAction] = {}
        menu.aboutToShow.connect(self.show_progress)

    @property
    def is_begun(self) -> bool:
        return self._progress.place is not None

    def _place(self) -> tuple[str, int]:
        """Where the student left off or, if that lesson is done, the start of the next that is not."""
        course = list(lessons().values())
        id, step = self._progress.place or (course[0].id, 1)
        for each in course[list(lessons()).index(id) :]:
            if self._progress.record(each).steps_done(each) < len(each.slides):
                return each.id, min(max(step, 1), len(each.slides)) - 1 if each.id == id else 0
        return id, 0

    def show_progress(self) -> None:
        finished: dict[str | None, list[bool]] = {part: [] for part in self.parts}
        for number, lesson in enumerate(lessons().values(), start=1):
            if lesson.id not in self.entries and lesson.part is not None:
                self.entries[lesson.id] = self.parts[lesson.part].addAction("")
                self.entries[lesson.id].triggered.connect(partial(self._begin, lesson.id))
            done, steps = self._progress.record(lesson).steps_done(lesson), len(lesson.slides)
            self.entries[lesson.id].setText(f"{number}.  {_plain(lesson.title)}{_mark(done, steps)}")
            finished[lesson.part].append(done == steps)
        for part, title in part_titles().items():
            self.parts[part].setTitle(title + _mark(sum(finished[part]), len(finished[part])))
        id, step = self._place()
        text = tr("&Continue: {lesson}, step {step}") if self.is_begun else tr("Be&gin: {lesson}")
        self.continue_action.setText(text.format(lesson=_plain(lessons()[id].title), step=step + 1))
        self.continue_action.setVisible(True)

    def _begin(self, id: str) -> None:
        self._start(id, 0)


def _plain(title: str) -> str:
    return title.replace("&", "&&")


def _mark(done: int, count: int) -> str:
    """It stands where a shortcut would."""
    return "" if not done else "\t✓" if done == count else f"\t{done} / {count}"

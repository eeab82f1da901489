"""What both kinds of handout show of each slide."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from msgspec import structs

from normviz._base.errors import NormvizError
from normviz._base.text import language, number, tr
from normviz._model.exercises import GiveNumber, ReachGoal
from normviz._model.glossary import Term, mentions
from normviz._model.lessons import Lesson
from normviz._model.markup import Words, names_in
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Slide, views_in
from normviz._model.task import Task, computed
from normviz._views.export.own_names import with_names_verbatim
from normviz._views.export.tasks import pictures_of, reasons_for_none
from normviz._views.narration import NOW, Narration, Passage, bare_narration, narration


@dataclass(frozen=True, eq=False)
class Step:
    number: str  # "3", or in the course "7.3"
    slide: Slide
    told: Narration
    scene: Scene | None  # resolved. None if there is nothing to draw
    pictures: Sequence[object]
    notices: Sequence[str]

    @property
    def views(self) -> list[str]:
        return views_in(self.slide.views)

    def passage(self, text: str) -> Passage:
        return self.told.passages[text]

    @property
    def answer(self) -> str:
        """Of an exercise that asks for a number, in enough digits to be marked right."""
        exercise, value = self.slide.exercise, self.told.answer
        if not isinstance(exercise, GiveNumber) or value is None:
            return ""
        digits = next(n for n in range(3, 18) if exercise.judge(float(f"{value:.{n}g}"), value).right)
        return number(value, digits) + (f" ± {number(exercise.tolerance)}" if exercise.tolerance else "")


@dataclass(frozen=True, eq=False)
class Chapter:
    number: str  # empty, unless it is one of several
    lesson: Lesson
    steps: Sequence[Step]


def chapters_of(lessons: Sequence[Lesson]) -> Task[list[Chapter]]:
    chapters, done, total = [], 0, sum(len(lesson.slides) for lesson in lessons)
    for place, lesson in enumerate(lessons, start=1):
        chapter, steps = str(place) if len(lessons) > 1 else "", []
        for at, slide in enumerate(lesson.slides, start=1):
            yield done / total
            steps.append((yield from _step(f"{chapter}.{at}".lstrip("."), _as_handed_out(slide))))
            done += 1
        chapters.append(Chapter(chapter, lesson, steps))
    return chapters


def _as_handed_out(slide: Slide) -> Slide:
    """A goal's explanation that reads the scene in which it was reached would be false of any other."""
    goal = slide.exercise
    if isinstance(goal, ReachGoal) and any(name.startswith(NOW) for name in names_in(goal.reason)):
        return replace(slide, exercise=structs.replace(goal, reason=""))
    return slide


def _step(label: str, slide: Slide) -> Task[Step]:
    """A slide that cannot be drawn keeps its words, and gets a notice."""
    scene: Scene | None = None
    pictures: list[object] = []
    views, notices = views_in(slide.views), list[str]()
    try:
        scene = with_names_verbatim((yield from computed(resolve(slide.scene))))
        pictures = yield from pictures_of(scene, views)
        notices += reasons_for_none(views, pictures)
        told = yield from computed(narration(slide))
    except NormvizError as error:
        notices.append(str(error))
        told = yield from computed(bare_narration(slide))
    if all(isinstance(picture, NormvizError) for picture in pictures):
        scene = None
    message = tr("Step {number}: {notice}")
    notices = [message.format(number=label, notice=each) for each in (*notices, *told.notices)]
    return Step(label, slide, told, scene, pictures, notices)


def steps_in(chapters: Iterable[Chapter]) -> list[Step]:
    return [step for chapter in chapters for step in chapter.steps]


def words_in(steps: Iterable[Step]) -> list[str]:
    passages = (passage for step in steps for passage in step.told.passages.values())
    pieces = (piece for passage in passages for paragraph in passage for piece in paragraph.pieces)
    return [piece.text for piece in pieces if isinstance(piece, Words)]


def terms_in(steps: Iterable[Step]) -> list[Term]:
    return for_look_up(each.term for words in words_in(steps) for each in mentions(words))


def for_look_up(terms: Iterable[Term]) -> list[Term]:
    """Chinese has no alphabet to sort them by, so there they stay in the order of their first use."""
    found = list(dict.fromkeys(terms))
    return found if language() == "zh" else sorted(found, key=lambda term: term.names[0].casefold())


def letter(place: int) -> str:
    return "ABCDEFGH"[place]

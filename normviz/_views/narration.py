"""A slide's words, with their numbers filled in and their formulas typeset; and the verdict on an answer."""

from collections.abc import Mapping
from dataclasses import dataclass

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.exercises import Choose, GiveNumber, ReachGoal, Values, Verdict
from normviz._model.markup import Maths, Place, Words, names_in, parsed
from normviz._model.request import Request, request
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Slide
from normviz._views.kit.formula import typeset_checked
from normviz._views.named_values import named_values

NOW = "now."  # before a name: of the scene as the student has it, not as the slide was set


@dataclass(frozen=True)
class Typeset:
    source: str
    svg: str  # for `Formula`. Its baseline is at y = 0
    display: bool


@dataclass(frozen=True)
class Paragraph:
    pieces: tuple[Words | Typeset, ...]
    bullet: bool = False


Passage = tuple[Paragraph, ...]


@dataclass(frozen=True, eq=False)
class Narration:
    passages: Mapping[str, Passage]  # for each of the slide's `texts`
    notices: tuple[str, ...]  # of what is shown as it was written
    answer: float | None  # of an exercise that asks for a number


def narration(slide: Slide, now: Scene | None = None) -> Request[Narration]:
    """`now` is resolved. It fails where a named view has no picture: `bare_narration` never does."""
    return request(_for_scene, slide, resolve(slide.scene), now if follows_scene(slide) else None)


def bare_narration(slide: Slide) -> Request[Narration]:
    """With "…" for each number, to show until they come."""
    return request(_told, slide, None, None)


def follows_scene(slide: Slide) -> bool:
    return any(name.startswith(NOW) for name in _names(slide))


def plain_text(passage: Passage) -> str:
    return "\n".join(
        "• " * each.bullet + "".join(p.text if isinstance(p, Words) else p.source for p in each.pieces)
        for each in passage
    )


def verdict(slide: Slide, answer: float | Scene) -> Request[Verdict]:
    """`answer` is the place of a choice, a number, or the scene in which a goal is said to be reached."""
    match slide.exercise, answer:
        case Choose() as exercise, int() if 0 <= answer < len(exercise.choices):
            return request(Choose.judge, exercise, answer)
        case GiveNumber() as exercise, int() | float():
            return request(_number_verdict, exercise, answer, narration(slide))
        case ReachGoal() as exercise, Scene():
            return request(_goal_verdict, exercise, resolve(answer))
    raise NormvizError(tr("This is no answer to that exercise."))


def _number_verdict(exercise: GiveNumber, given: float, told: Narration) -> Verdict:
    if told.answer is None:
        raise NormvizError(_unknown(str(exercise.answer)))
    return exercise.judge(given, told.answer)


def _goal_verdict(exercise: ReachGoal, scene: Scene) -> Request[Verdict]:
    return request(ReachGoal.judge, exercise, named_values((c.name for c in exercise.conditions), scene))


def _names(slide: Slide) -> list[str]:
    names = [name for text in slide.texts for name in names_in(text)]
    match slide.exercise:
        case GiveNumber(answer=str(name)):
            names.append(name)
        case ReachGoal(conditions=conditions):
            names += (each.name for each in conditions)
    return names


def _for_scene(slide: Slide, scene: Scene, now: Scene | None) -> Request[Narration]:
    names = _names(slide)
    following = (name.removeprefix(NOW) for name in names if name.startswith(NOW))
    fixed = (name for name in names if not name.startswith(NOW))
    return request(_told, slide, named_values(fixed, scene), named_values(following, now or scene))


def _told(slide: Slide, fixed: Values | None, following: Values | None) -> Narration:
    values = {**(fixed or {}), **{NOW + name: value for name, value in (following or {}).items()}}
    notices = [] if fixed is None else [_unknown(name) for name in _names(slide) if name not in values]

    def shown(piece: Words | Maths | Place) -> Words | Typeset:
        if isinstance(piece, Place):
            unknown = "…" if fixed is None else piece.source
            return Words(piece.spelt(values[piece.name]) if piece.name in values else unknown, piece.bold)
        if isinstance(piece, Maths):
            try:
                return Typeset(piece.source, typeset_checked(piece.latex, piece.display), piece.display)
            except NormvizError as error:
                notices.append(str(error))
                return Words(piece.source)
        return piece

    passages = {
        text: tuple(Paragraph(tuple(map(shown, line.pieces)), line.bullet) for line in parsed(text))
        for text in slide.texts
    }
    answer = slide.exercise.answer if isinstance(slide.exercise, GiveNumber) else None
    number = values.get(answer) if isinstance(answer, str) else answer
    return Narration(passages, tuple(dict.fromkeys(notices)), number)


def _unknown(name: str) -> str:
    if not name:
        return tr("This exercise has no answer yet.")
    return tr("This scene has no value called “{name}”.").format(name=name)

"""What a student has seen and answered, and the file in which they hand it in. docs/teaching.md describes it.

Files and stored settings hold these by their fields' names.
"""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from normviz._base.errors import NormvizError
from normviz._base.files import write_files
from normviz._base.text import tr
from normviz._model.destination import Destination
from normviz._model.exercises import Choose
from normviz._model.goal_scenes import Changes
from normviz._model.lessons import Lesson

FORMAT, VERSION = "normviz-answers", 1
LONGEST_NAME = 200
_MOST_BYTES = 20_000_000

Given = int | float | Changes  # the place of a choice, a number, or the scene in which a goal was reached


class Answer(Struct, frozen=True, omit_defaults=True):
    given: Given
    tries: int = 1
    right: bool = False  # for the window's marks. No file that is handed in has it, and none is believed


class Record(Struct, frozen=True, omit_defaults=True):
    """Of one lesson or talk. Steps are counted from 1, as on screen."""

    title: str = ""
    seen: frozenset[int] = frozenset()
    answers: dict[int, Answer] = {}

    def with_seen(self, step: int) -> "Record":
        return replace(self, seen=self.seen | {step})

    def with_answer(self, step: int, given: Given, right: bool) -> "Record":
        """A right answer stays, so it costs nothing to see why the other choices are wrong."""
        before = self.answers.get(step)
        if before is not None and before.right:
            return self
        answer = Answer(given, before.tries + 1 if before else 1, right)
        return replace(self, answers=self.answers | {step: answer})

    def is_right(self, step: int) -> bool:
        return step in self.answers and self.answers[step].right

    def steps_done(self, lesson: Lesson) -> int:
        return sum(
            self.is_right(step) if slide.exercise else step in self.seen
            for step, slide in enumerate(lesson.slides, start=1)
        )


class _Heading(Struct):
    format: str
    version: int


class Answers(_Heading):
    name: Annotated[str, Meta(max_length=LONGEST_NAME)]
    lessons: dict[str, Record]  # by `record_key`


def record_key(lesson: Lesson) -> str:
    """A talk has no id, so it is known by its questions and their places. All else in it may be mended."""
    if lesson.part is not None:
        return lesson.id
    asked = [
        (step, each.question, [choice.text for choice in each.choices] if isinstance(each, Choose) else None)
        for step, slide in enumerate(lesson.slides, start=1)
        if (each := slide.exercise)
    ]
    return "talk-" + hashlib.sha256(json.dumps(asked).encode()).hexdigest()[:16]


def exercise_steps(lesson: Lesson) -> list[int]:
    return [step for step, slide in enumerate(lesson.slides, start=1) if slide.exercise]


def write_answers(name: str, records: Mapping[str, Record], to: Destination) -> None:
    handed_in = {
        key: Record(
            record.title, answers={step: replace(each, right=False) for step, each in record.answers.items()}
        )
        for key, record in records.items()
        if record.answers
    }
    to.check()
    write_files({to.file: msgspec.json.encode(Answers(FORMAT, VERSION, name, handed_in)) + b"\n"})


def read_answers(file: Path) -> Answers:
    try:
        if file.exists() and not file.is_file():  # a pipe would never end
            raise NormvizError(tr("It is a folder or a device, not a file of answers."))
        with file.open("rb") as stream:
            content = stream.read(_MOST_BYTES + 1).removeprefix(b"\xef\xbb\xbf")
    except OSError as error:
        raise NormvizError(tr("The file cannot be read: {cause}.").format(cause=error.strerror)) from error
    if len(content) > _MOST_BYTES:
        raise NormvizError(tr("It is too large to be a file of answers."))
    if content.startswith(b"PK\x03\x04"):
        message = tr(
            "It is a scene or an archive, not a file of answers. Lessons → Save my answers writes one."
        )
        raise NormvizError(message)
    try:
        heading = msgspec.json.decode(content, type=_Heading)
        if heading.format != FORMAT or heading.version < 1:
            raise ValueError("unknown format")
        if heading.version <= VERSION:
            return msgspec.json.decode(content, type=Answers)
    except (ValueError, msgspec.MsgspecError, RecursionError) as error:
        message = tr("It is damaged, or is not a file of answers ({detail}).")
        raise NormvizError(message.format(detail=str(error)[:200])) from error
    raise NormvizError(tr("It is from a newer normviz. Update normviz to mark it."))

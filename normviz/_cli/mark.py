"""`normviz mark`."""

import glob
import os
import time
from argparse import ArgumentParser, Namespace
from dataclasses import dataclass, field
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.files import write_files
from normviz._base.progress import Cancelled, supervised
from normviz._base.text import tr
from normviz._cli.streams import tell, write_output
from normviz._data.spreadsheet import as_file, delimited
from normviz._data.table import distinct, listing
from normviz._model.answers import Answers, Given, exercise_steps, read_answers, record_key
from normviz._model.destination import Destination
from normviz._model.lessons import Lesson, find_lessons
from normviz._model.request import Evaluator
from normviz._model.scene_file import SUFFIX
from normviz._model.slides import Slide
from normviz._model.task import run_task

PRACTICE = (
    "Every answer is checked against the lesson. This is for practice, not for examinations:\n"
    "the lessons hold their own answers, a student may try again, and a file can be copied or edited."
)
MOST_SECONDS = 60.0  # for one answer


def add_mark_options(parser: ArgumentParser) -> None:
    parser.epilog = PRACTICE
    parser.add_argument("files", nargs="+", metavar="FILE", help="from Lessons → Save my answers")
    parser.add_argument(
        "--lesson",
        action="append",
        metavar="ID|FILE",
        help="a lesson, or the scene file of your own talk; repeatable. Default: the whole course",
    )
    parser.add_argument("-o", "--output", type=Path, metavar="FILE", help="default: standard output")


@dataclass
class _Row:
    file: str
    answers: Answers | None = None
    marks: list[int | None] = field(default_factory=list)  # None: not answered
    problems: list[str] = field(default_factory=list)


class _Deadline:
    """Ends a computation at its first checkpoint after the time is up."""

    def __init__(self) -> None:
        self._end = time.monotonic() + MOST_SECONDS

    def checkpoint(self, fraction: float | None) -> None:
        if time.monotonic() > self._end:
            raise Cancelled

    def publish(self, partial: object) -> None:
        pass


def mark(given: Namespace) -> int:
    files = [file for pattern in given.files for file in _matching(os.path.expanduser(pattern))]  # noqa: PTH111
    wanted = [os.path.expanduser(each) for each in dict.fromkeys(given.lesson or ["all"])]  # noqa: PTH111
    to = None if given.output is None else Destination(given.output, frozenset(map(Path, files + wanted)))
    if to is not None:
        to.check()
    lessons = {record_key(lesson): lesson for each in wanted for lesson in _lessons(each)}
    rows, columns = [_read(file, set(lessons)) for file in files], []
    for (key, lesson), name in zip(
        lessons.items(), distinct([each.id for each in lessons.values()]), strict=True
    ):
        for step in exercise_steps(lesson):
            columns.append(f"{name}:{step}")
            _mark_exercise(rows, key, step, lesson.slides[step - 1], columns[-1])
    heading = "file", "name", "right", "answered", "exercises", "problem", *columns
    text = delimited([heading, *map(_cells, rows)])
    tell(f"{row.file}: {problem}" for row in rows for problem in row.problems)
    write_output(text) if to is None else write_files({to.file: as_file(text)})
    return 0


def _matching(pattern: str) -> list[str]:
    """Windows leaves wildcards to the program."""
    return [pattern] if os.path.lexists(pattern) else sorted(glob.glob(pattern)) or [pattern]  # noqa: PTH207


def _lessons(wanted: str) -> list[Lesson]:
    if not wanted.lower().endswith(SUFFIX):
        return find_lessons(wanted)
    from normviz._model.scene_file.reading import read_document

    document = read_document(Path(wanted))
    talk = Lesson(Path(wanted).stem, document.title, document.talk)
    if not exercise_steps(talk):
        raise NormvizError(tr("“{file}” holds no talk with exercises.").format(file=wanted))
    return [talk]


def _read(file: str, keys: set[str]) -> _Row:
    try:
        answers = read_answers(Path(file))
    except NormvizError as error:
        return _Row(file, problems=[str(error)])
    row = _Row(file, answers)
    if answers.lessons and keys.isdisjoint(answers.lessons):
        message = tr(
            "Its answers are to other lessons, or to a talk with other questions: {titles}. "
            "--lesson says what to mark."
        )
        titles = [record.title or key for key, record in answers.lessons.items()]
        row.problems.append(message.format(titles=listing(titles)))
    return row


def _mark_exercise(rows: list[_Row], key: str, step: int, slide: Slide, column: str) -> None:
    evaluate = Evaluator()  # so the class shares the step's data and path
    for row in rows:
        record = row.answers.lessons.get(key) if row.answers else None
        if record is None or step not in record.answers:
            row.marks.append(None)
            continue
        try:
            row.marks.append(int(_is_right(slide, record.answers[step].given, evaluate)))
        except NormvizError as error:
            row.marks.append(0)
            row.problems.append(f"{column}: {error}")


def _is_right(slide: Slide, given: Given, evaluate: Evaluator) -> bool:
    from normviz._views.marking import judged  # brings Qt, though it needs no display

    try:
        with supervised(_Deadline()):
            return run_task(judged(slide, given), evaluate).right
    except Cancelled:
        raise NormvizError(tr("The answer takes too long to check.")) from None
    except NormvizError:
        raise
    except Exception as error:  # whatever one file holds, the rest of the class is marked
        message = tr("The answer is damaged ({detail}).")
        raise NormvizError(message.format(detail=str(error)[:200] or type(error).__name__)) from error


def _cells(row: _Row) -> list[object]:
    marks = [each for each in row.marks if each is not None]
    totals = (row.answers.name, sum(marks), len(marks), len(row.marks)) if row.answers else (None,) * 4
    return [row.file, *totals, " ".join(row.problems), *row.marks]

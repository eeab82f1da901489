"""The task that writes a handout."""

from collections.abc import Sequence

from normviz._base.files import write_files
from normviz._base.text import tr
from normviz._model.destination import Destination
from normviz._model.lessons import Lesson
from normviz._model.task import Task, done_aside, part_of
from normviz._views.export.handout.pdf import pdf_of
from normviz._views.export.handout.steps import chapters_of, steps_in
from normviz._views.export.handout.web import page_of


def save_handout(lessons: Sequence[Lesson], to: Destination, title: str | None = None) -> Task[list[str]]:
    """Several lessons are the course."""
    to.check()
    title = title or (lessons[0].title if len(lessons) == 1 else tr("A course in regularisation"))
    written, share = (pdf_of, 0.6) if to.kind == ".pdf" else (page_of, 0.2)
    chapters = yield from part_of(chapters_of(lessons), 0, share)
    content, notices = yield from part_of(written(title, chapters), share, 1)
    yield from done_aside(write_files, {to.file: content})
    return [notice for step in steps_in(chapters) for notice in step.notices] + notices

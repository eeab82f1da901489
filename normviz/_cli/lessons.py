"""`normviz export` of a lesson, the course or a talk: as a handout, or as a folder of figures."""

from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._cli.arguments import parse
from normviz._cli.export import destination, is_handout, page_for, talk_file
from normviz._cli.figure_flags import with_figure_flags
from normviz._model.figure_options import FIGURE_OPTIONS
from normviz._model.lessons import Lesson, find_lessons
from normviz._model.slides import views_in
from normviz._model.task import Task

_OF_A_HANDOUT = {"data", "lesson", "talk", "output", "language", *FIGURE_OPTIONS}


def exported_lessons(given: Namespace) -> Task[list[str]]:
    lessons = find_lessons(given.lesson) if (file := talk_file(given)) is None else [_talk_in(file)]
    if not is_handout(given):
        from normviz._views.export.tasks import save_slides

        slides = {
            f"{lesson.id}-{place}": slide
            for lesson in _finished(lessons, given)
            for place, slide in enumerate(lesson.slides, start=1)
        }
        return (
            yield from save_slides(
                slides, lambda panels: page_for(given, panels, "slide"), destination(given), given.format
            )
        )
    from normviz._views.export.handout.saving import save_handout

    lessons = _finished(lessons, Namespace(**vars(given) | {"title": None}))  # which is the handout's own
    return _unused(given) + (yield from save_handout(lessons, destination(given), given.title))


def _talk_in(file: Path) -> Lesson:
    from normviz._model.scene_file.reading import read_document

    document = read_document(file)
    if not document.talk:
        raise NormvizError(tr("“{file}” holds no talk.").format(file=file))
    return Lesson(file.stem, document.title or file.stem, document.talk)


def _finished(lessons: Sequence[Lesson], given: Namespace) -> list[Lesson]:
    return [
        replace(
            lesson,
            slides=tuple(
                replace(slide, scene=with_figure_flags(slide.scene, views_in(slide.views), given))
                for slide in lesson.slides
            ),
        )
        for lesson in lessons
    ]


def _unused(given: Namespace) -> list[str]:
    usual = vars(parse(["export", "-o", "handout"]))
    names = [
        name for name, value in vars(given).items() if name not in _OF_A_HANDOUT and value != usual[name]
    ]
    message = tr("A handout shows each slide as it was set, so these options had no effect: {names}.")
    return [message.format(names=", ".join(name.replace("_", "-") for name in names))] if names else []

"""`normviz export`."""

import os
import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._cli.figure_flags import with_figure_flags
from normviz._model.destination import Destination
from normviz._model.instances import view_of
from normviz._model.lessons import find_lessons
from normviz._model.scripts import SUFFIXES, save_script
from normviz._model.series import earlier_frames
from normviz._model.slides import Document, views_in
from normviz._model.task import Task, done_aside

if TYPE_CHECKING:
    from normviz._views.export.page import Page

PRESETS = ("standard", "slide", "paper", "greys")
_STILLS = (".png", ".tif", ".tiff", ".svg", ".pdf")
_ENDINGS = (*_STILLS, ".gif", ".csv", ".normviz", *SUFFIXES)
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}


def check_output(given: Namespace) -> None:
    if (given.data is None) == (given.lesson is None):
        raise NormvizError(tr("Give either DATA or --lesson."))
    if given.lesson is None and given.output.suffix.lower() not in _ENDINGS:
        raise NormvizError(
            tr("Cannot export “{name}”: the name must end in one of {endings}.").format(
                name=given.output, endings=" ".join(_ENDINGS).replace(".r", ".R")
            )
        )
    if given.lesson is None:
        to = _destination(given)
        earlier_frames(to) if given.sweep is not None and to.kind in _STILLS else to.check()


def _destination(given: Namespace) -> Destination:
    inputs = [] if given.data is None else [Path(os.path.expanduser(given.data))]  # noqa: PTH111
    return Destination(given.output, frozenset(inputs))


def draws(given: Namespace) -> bool:
    return given.lesson is not None or given.output.suffix.lower() not in (".normviz", *SUFFIXES)


def lesson_figures(given: Namespace) -> Task[list[str]]:
    from normviz._views.export.tasks import save_slides

    slides = {
        f"{lesson.id}-{place}": replace(
            slide, scene=with_figure_flags(slide.scene, views_in(slide.views), given)
        )
        for lesson in find_lessons(given.lesson)
        for place, slide in enumerate(lesson.slides, start=1)
    }
    return save_slides(
        slides, lambda panels: _page(given, panels, "slide"), _destination(given), given.format
    )


def exported(given: Namespace, document: Document) -> Task[list[str]]:
    scene, views, to = document.shown.scene, views_in(document.shown.views), _destination(given)
    if to.kind in SUFFIXES:
        return (yield from save_script(scene, to))
    if to.kind == ".normviz":
        from normviz._model.scene_file.writing import write_document

        yield from done_aside(write_document, document, to.file)
        return []
    from normviz._views.export.tasks import save_figure, save_film, save_numbers

    if to.kind == ".csv":
        return (
            yield from save_numbers(
                scene, _only(given.view or ["restore" if scene.is_signal else "path"]), to
            )
        )
    if to.kind != ".gif" and given.sweep is None:
        return (yield from save_figure(scene, views, _page(given, len(views)), to))
    sweep = given.sweep or {
        "descent": "run",
        "noise": "run",
        "min-norm": "run",
        "sensing": "run",
        "ball": "p",
    }.get(view_of(views[0]), "alpha")
    page = _page(given, len(views), screen=to.kind == ".gif")
    return (yield from save_film(scene, views, page, to, sweep, given.frames))


def _only(views: Sequence[str]) -> str:
    if len(views) > 1:
        raise NormvizError(tr("A CSV file holds one view."))
    return views[0]


def _page(given: Namespace, panels: int, default: str = "standard", screen: bool = False) -> "Page":
    from normviz._views.export.page import UNITS_PER_INCH, preset

    page = replace(preset(given.preset or default, panels), transparent=given.transparent)
    if given.dpi is not None or screen:
        page = replace(page, dpi=UNITS_PER_INCH / min(page.zoom, 1) if given.dpi is None else given.dpi)
    if given.size is None:
        return page
    page = replace(page, grows=False)
    found = re.fullmatch(r"(\d+\.?\d*)\s*[x×]\s*(\d+\.?\d*)\s*(in|cm|mm|px)?", given.size.strip().lower())
    if found is None:
        raise NormvizError(
            tr("--size must look like 1920x1080 (pixels), 6x4in or 16x9cm, not “{size}”.").format(
                size=given.size
            )
        )
    width, height = float(found[1]), float(found[2])
    if found[3] in _PER_INCH:
        return replace(page, width=width / _PER_INCH[found[3]], height=height / _PER_INCH[found[3]])
    # Pixels alone leave the dpi free, so the figure keeps its proportions of type to plot.
    dpi = given.dpi or min(max(min(width / page.width, height / page.height), 10), 2400)
    return replace(page, width=width / dpi, height=height / dpi, dpi=dpi)

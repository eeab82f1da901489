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
from normviz._model.destination import Destination
from normviz._model.instances import view_of
from normviz._model.scene_file import SUFFIX
from normviz._model.scripts import SUFFIXES, save_script
from normviz._model.series import earlier_frames
from normviz._model.slides import Document, views_in
from normviz._model.task import Task, done_aside

if TYPE_CHECKING:
    from normviz._views.export.page import Page

PRESETS = ("standard", "slide", "paper", "greys")
_STILLS = (".png", ".tif", ".tiff", ".svg", ".pdf")
_ENDINGS = (*_STILLS, ".gif", ".csv", ".normviz", *SUFFIXES)
_HANDOUTS = (".pdf", ".html")
_PER_INCH = {"in": 1, "cm": 2.54, "mm": 25.4}


def check_output(given: Namespace) -> None:
    if (given.data is None) == (given.lesson is None):
        raise NormvizError(tr("Give either DATA or --lesson."))
    to = destination(given)
    if given.talk and talk_file(given) is None:
        raise NormvizError(tr("--talk needs a scene file that holds a talk, such as talk.normviz."))
    if given.lesson is not None and not is_handout(given):
        return
    endings = _HANDOUTS if has_slides(given) else _ENDINGS
    if to.kind == ".html" and not has_slides(given):
        raise NormvizError(tr("A web page is made of a talk or a lesson. Add --talk, or use --lesson."))
    if to.kind not in endings:
        raise NormvizError(
            tr("Cannot export “{name}”: the name must end in one of {endings}.").format(
                name=given.output, endings=" ".join(endings).replace(".r", ".R")
            )
        )
    is_numbered = given.sweep is not None and to.kind in _STILLS and not has_slides(given)
    earlier_frames(to) if is_numbered else to.check()


def has_slides(given: Namespace) -> bool:
    return bool(given.lesson is not None or given.talk)


def is_handout(given: Namespace) -> bool:
    """A folder gets a lesson's figures, whatever it is called."""
    return given.output.suffix.lower() in _HANDOUTS and not os.path.isdir(given.output)  # noqa: PTH112


def talk_file(given: Namespace) -> Path | None:
    name = given.data or given.lesson or ""
    return Path(os.path.expanduser(name)) if name.lower().endswith(SUFFIX) else None  # noqa: PTH111


def destination(given: Namespace) -> Destination:
    source = talk_file(given) if given.data is None else Path(os.path.expanduser(given.data))  # noqa: PTH111
    return Destination(given.output, frozenset(filter(None, [source])))


def draws(given: Namespace) -> bool:
    return has_slides(given) or given.output.suffix.lower() not in (".normviz", *SUFFIXES)


def exported(given: Namespace, document: Document) -> Task[list[str]]:
    scene, views, to = document.shown.scene, views_in(document.shown.views), destination(given)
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
        return (yield from save_figure(scene, views, page_for(given, len(views)), to))
    sweep = given.sweep or {
        "descent": "run",
        "noise": "run",
        "min-norm": "run",
        "sensing": "run",
        "ball": "p",
    }.get(view_of(views[0]), "alpha")
    page = page_for(given, len(views), screen=to.kind == ".gif")
    return (yield from save_film(scene, views, page, to, sweep, given.frames))


def _only(views: Sequence[str]) -> str:
    if len(views) > 1:
        raise NormvizError(tr("A CSV file holds one view."))
    return views[0]


def page_for(given: Namespace, panels: int, default: str = "standard", screen: bool = False) -> "Page":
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

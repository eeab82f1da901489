"""Exports as tasks, for the window and the command line alike. Each returns its notices.

`views` are the keys of view instances.
"""

import io
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from normviz._base.errors import NormvizError
from normviz._base.files import make_folder, write_files
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import check_range
from normviz._data.spreadsheet import delimited
from normviz._model.destination import Destination
from normviz._model.queries import Queries
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.series import check_series, earlier_frames, write_frames, write_series
from normviz._model.slides import Slide, views_in
from normviz._model.subject import TableSubject, WrongSubject
from normviz._model.task import Task, computed, done_aside
from normviz._views.catalogue import kind_of, picture_request
from normviz._views.export.own_names import with_names_verbatim
from normviz._views.export.page import Page
from normviz._views.export.sheet import Sheet
from normviz._views.export.words import font_notice
from normviz._views.kit.notation import as_written
from normviz._views.p_dial import penalty_of_shape, shapes_along_the_dial

_MOST_GIF_PIXELS = 400_000_000


def pictures_of(scene: Scene, views: Sequence[str]) -> Task[list[object]]:
    pictures: list[object] = []
    for view in views:
        try:
            pictures.append((yield from computed(picture_request(view, scene))))
        except NormvizError as reason:
            pictures.append(reason)
    return pictures


def fitted_page(scene: Scene, views: Sequence[str], page: Page) -> Task[Page]:
    if page.grows:
        for view, picture in zip(
            views, (yield from pictures_of(with_names_verbatim(scene), views)), strict=True
        ):
            if not isinstance(picture, NormvizError):
                page = page.with_room_for(kind_of(view).least_height(picture))
    return replace(page, grows=False)


def reasons_for_none(views: Sequence[str], pictures: Sequence[object]) -> list[str]:
    return [
        as_written(f"{view}: {each}")
        for view, each in zip(views, pictures, strict=True)
        if isinstance(each, NormvizError)
    ]


def _check_any_drawn(views: Sequence[str], reel: Sequence[Sequence[object]]) -> None:
    if all(isinstance(picture, NormvizError) for pictures in reel for picture in pictures):
        raise NormvizError(" ".join([tr("There is nothing to export."), *reasons_for_none(views, reel[0])]))


def _as_file(pixels: Image.Image, kind: str, dpi: float) -> bytes:
    buffer = io.BytesIO()
    if kind == ".png":
        pixels.save(buffer, "PNG", dpi=(dpi, dpi), compress_level=4)
    else:
        pixels.save(buffer, "TIFF", dpi=(dpi, dpi), compression="tiff_lzw")  # as journals ask
    return buffer.getvalue()


def _encoded(sheet: Sheet, kind: str) -> Task[bytes]:
    if kind in (".svg", ".pdf"):
        return sheet.svg() if kind == ".svg" else sheet.pdf()
    return (yield from done_aside(_as_file, sheet.pixels(), kind, sheet.page.dpi))


def _figure(
    scene: Scene, views: Sequence[str], page: Page, kind: str
) -> Task[tuple[bytes, list[str], set[str]]]:
    """With its notices, and the characters that no font has."""
    page = yield from fitted_page(scene, views, page)
    scene = with_names_verbatim(scene)
    pictures = yield from pictures_of(scene, views)
    _check_any_drawn(views, [pictures])
    with Sheet(scene, views, page) as sheet:
        sheet.show(pictures, scene)
        return (yield from _encoded(sheet, kind)), reasons_for_none(views, pictures), sheet.lacking


def figure_image(scene: Scene, views: Sequence[str], page: Page) -> Task[tuple[QImage, list[str]]]:
    page = yield from fitted_page(scene, views, page)
    scene = with_names_verbatim(scene)
    pictures = yield from pictures_of(scene, views)
    with Sheet(scene, views, page) as sheet:
        sheet.show(pictures, scene)
        return sheet.image(), font_notice(sheet.lacking)


def save_figure(scene: Scene, views: Sequence[str], page: Page, to: Destination) -> Task[list[str]]:
    to.check()
    content, notices, lacking = yield from _figure(scene, views, page, to.kind)
    yield from done_aside(write_files, {to.file: content})
    return notices + font_notice(lacking)


def save_numbers(scene: Scene, view: str, to: Destination) -> Task[list[str]]:
    to.check()
    rows = kind_of(view).as_rows((yield from computed(picture_request(view, scene))))
    if rows is None:
        raise NormvizError(tr("The view “{view}” has no numbers to save.").format(view=view))
    # With the mark by which Excel knows UTF-8.
    yield from done_aside(lambda: write_files({to.file: delimited(rows).encode("utf-8-sig")}))
    return []


def _frames(scene: Scene, views: Sequence[str], sweep: str, count: int) -> Task[Sequence[Scene]]:
    if sweep == "alpha":
        low, high = yield from computed(Queries(scene).alpha_range)
        return [scene.with_model(alpha=alpha) for alpha in np.geomspace(low, high, count).tolist()]
    if sweep == "p":
        if scene.is_signal:
            raise WrongSubject(TableSubject)
        return [scene.with_penalty(penalty_of_shape(p)) for p in shapes_along_the_dial(count)]
    for view, picture in zip(views, (yield from pictures_of(scene, views)), strict=True):
        if not isinstance(picture, NormvizError) and (
            frames := kind_of(view).run_frames(scene.seen_from(view), picture)
        ):
            return [frame.seen_from(view) for frame in frames]
    raise NormvizError(tr("None of these views has a run to film. Gradient descent has one."))


def save_film(
    scene: Scene, views: Sequence[str], page: Page, to: Destination, sweep: str, count: int
) -> Task[list[str]]:
    """A GIF or, for any other ending, numbered frames named after `to`. The axes hold still."""
    check_range("frames", count, 2, 500, whole=True)
    is_gif = to.kind == ".gif"
    to.check() if is_gif else (yield from done_aside(earlier_frames, to))
    frames = yield from _frames(with_names_verbatim(scene), views, sweep, count)
    if is_gif and len(frames) * np.prod(page.pixels) > _MOST_GIF_PIXELS:
        raise NormvizError(
            tr("That GIF would be too large. Lower its size, its dpi or its number of frames.")
        )
    reel, scenes, stills, numbered = [], [], [], []
    # A GIF's transparency is all or nothing, which would leave ragged edges.
    with Sheet(scene, views, replace(page, transparent=page.transparent and not is_gif)) as sheet:
        for view in sheet.views:
            view.figure.hold_still()
        for place, frame in enumerate(frames):
            yield 0.5 * place / len(frames)
            scenes.append((yield from computed(resolve(frame))))
            reel.append((yield from pictures_of(scenes[-1], views)))
            sheet.show(reel[-1], scenes[-1])
        _check_any_drawn(views, reel)
        for place, pictures in enumerate(reel):
            yield 0.5 + 0.45 * place / len(frames)
            sheet.show(pictures, scenes[place])
            if is_gif:
                stills.append(
                    (yield from done_aside(sheet.pixels().quantize, method=Image.Quantize.FASTOCTREE))
                )
            else:
                numbered.append((yield from _encoded(sheet, to.kind)))
    yield from done_aside(_write_gif, to.file, stills) if is_gif else done_aside(write_frames, to, numbered)
    notices = dict.fromkeys(notice for pictures in reel for notice in reasons_for_none(views, pictures))
    return [*notices, *font_notice(sheet.lacking)]


def _write_gif(file: Path, stills: list[Image.Image]) -> None:
    def later() -> Iterator[Image.Image]:
        for still in stills[1:]:
            checkpoint()
            yield still

    buffer, pauses = io.BytesIO(), [700, *[110] * (len(stills) - 2), 1200]
    stills[0].save(buffer, "GIF", save_all=True, append_images=later(), duration=pauses, loop=0)
    write_files({file: buffer.getvalue()})


def save_slides(
    slides: dict[str, Slide], pages: Callable[[int], Page], folder: Destination, kind: str
) -> Task[list[str]]:
    """A figure for each slide, under its name. `pages` gives the page for a number of panels."""
    make_folder(folder.file)
    places = {folder.within(f"{name}.{kind}"): slide for name, slide in slides.items()}
    next(iter(places)).check()
    check_series(places)
    figures, notices, lacking = {}, [], set[str]()
    for place, slide in places.items():
        scene, views = (yield from computed(resolve(slide.scene))), views_in(slide.views)
        figures[place], more, characters = yield from _figure(scene, views, pages(len(views)), place.kind)
        notices += more
        lacking |= characters
        yield len(figures) / len(slides)
    yield from done_aside(write_series, figures)
    return notices + font_notice(lacking)

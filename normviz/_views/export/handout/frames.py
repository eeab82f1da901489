"""A step's figure for a web page, at several αs. Each is drawn twice: for a wide screen and for a phone."""

import io
import math
import time
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np
from PIL import Image

from normviz._base.errors import NormvizError
from normviz._model.queries import Queries
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.task import Task, computed, done_aside
from normviz._views.catalogue import picture_request
from normviz._views.export.handout.steps import Step
from normviz._views.export.page import UNITS_PER_INCH, Page
from normviz._views.export.sheet import Sheet
from normviz._views.export.tasks import pictures_of
from normviz._views.kit.raster import Raster
from normviz._views.narration import Narration, follows_scene, narration

_WIDE, _NARROW = (780, 490), (370, 380)  # for one plot, in the page's pixels
_DENSITY = 2  # of the picture's pixels to those
_FEWEST = 3  # frames that make a slider
_SECONDS = 5.0  # of computing for one step, after which it takes no more frames than those


@dataclass(frozen=True)
class Still:
    content: bytes  # WebP
    size: tuple[int, int]  # on the page


@dataclass(frozen=True, eq=False)
class Frame:
    alpha: float
    wide: Still
    narrow: Still
    caption: str
    told: Narration

    @property
    def weight(self) -> int:
        return len(self.wide.content) + len(self.narrow.content)


@dataclass(frozen=True, eq=False)
class Reel:
    frames: Sequence[Frame]  # the step's own comes first
    titles: str  # of its views
    lacking: set[str]  # the characters that no font has


@dataclass(frozen=True, eq=False)
class _Shot:
    scene: Scene
    pictures: Sequence[object]
    told: Narration


def reel_of(step: Step, scene: Scene, most: int, room: int) -> Task[Reel]:
    """At most `most` frames, of at most `room` bytes in all."""
    own = _Shot(scene, step.pictures, step.told)
    still = yield from _filmed(step, [own], room)
    count = min(most, room // still.frames[0].weight)
    if count < _FEWEST or not _follows_alpha(step, scene):
        return still
    reel = yield from _filmed(step, [own, *(yield from _other_shots(step, scene, count))], room)
    return reel if len(reel.frames) >= _FEWEST and len({each.wide for each in reel.frames}) > 1 else still


def _follows_alpha(step: Step, scene: Scene) -> bool:
    if step.slide.controls is not None and "alpha" not in step.slide.controls:
        return False
    other = scene.with_model(alpha=2 * _alpha(scene) + 1)
    return any(
        picture_request(view, scene) is not picture_request(view, other)
        for view, picture in zip(step.views, step.pictures, strict=True)
        if not isinstance(picture, NormvizError)
    )


def _alpha(scene: Scene) -> float:
    assert isinstance(scene.alpha, int | float)
    return float(scene.alpha)


def other_alphas(own: float, low: float, high: float, count: int) -> list[float]:
    """Round numbers that make `count` even steps with `own`.

    Each is as far as may be from those before it, so a list that is cut short still spans the range.
    """
    unit = 10.0 ** (math.floor(math.log10(high)) - 1)
    grid = [*np.geomspace(low, high, count)[:-1].tolist(), math.ceil(high / unit) * unit]
    left, taken = sorted({float(f"{alpha:.2g}") for alpha in grid}), [own or low / 2]

    def distance(alpha: float) -> float:
        return min(abs(math.log(alpha / each)) for each in taken)

    left.remove(min(left, key=distance))
    while left:
        taken.append(max(left, key=distance))
        left.remove(taken[-1])
    return taken[1:]


def _other_shots(step: Step, scene: Scene, count: int) -> Task[list[_Shot]]:
    """An α at which a view has nothing to show is left out."""
    low, high = yield from computed(Queries(scene).alpha_range)
    shots, drawn = list[_Shot](), [not isinstance(each, NormvizError) for each in step.pictures]
    deadline = time.process_time() + _SECONDS
    for tried, alpha in enumerate(other_alphas(_alpha(scene), low, high, count), start=1):
        if tried >= _FEWEST and time.process_time() > deadline:
            break
        try:
            moved = yield from computed(resolve(scene.with_model(alpha=alpha)))
            pictures = yield from pictures_of(moved, step.views)
            told = (
                (yield from computed(narration(step.slide, moved)))
                if follows_scene(step.slide)
                else step.told
            )
        except NormvizError:
            continue
        if [not isinstance(each, NormvizError) for each in pictures] == drawn:
            shots.append(_Shot(moved, pictures, told))
    return shots


def _filmed(step: Step, shots: Sequence[_Shot], room: int) -> Task[Reel]:
    """As many as there is room for. The first is made coarser until it fits."""
    frames, views, first = list[Frame](), len(step.views), shots[0]
    with ExitStack() as stack:

        def sheet_of(width: float, height: float) -> Sheet:
            sides = width / UNITS_PER_INCH, height / UNITS_PER_INCH
            page = Page(*sides, dpi=_DENSITY * UNITS_PER_INCH, for_handout=True)
            sheet = stack.enter_context(Sheet(first.scene, step.views, page))
            if len(shots) > 1:
                for view in sheet.views:
                    view.figure.hold_still()
            sheet.show(first.pictures, first.scene)
            return sheet

        wide = sheet_of(_WIDE[0], _WIDE[1] * (1 + math.ceil(views / 2)) / 2)
        plots = [[plot for plot in view.figure.plots if plot.isVisible()] for view in wide.views]
        tiers = min(max(map(len, plots)), 3)
        narrow = sheet_of(_NARROW[0], views * _NARROW[1] * max(0.75 * tiers, 1))
        layers = (layer for each in plots for plot in each for layer in plot.layers if layer.isVisible())
        photographic = any(isinstance(layer, Raster) and not layer.is_empty() for layer in layers)
        for place, shot in enumerate(shots[1:]):  # so that the axes come to hold them all
            yield 0.4 + 0.1 * place / len(shots)
            for sheet in (wide, narrow):
                sheet.show(shot.pictures, shot.scene)
        for place, shot in enumerate(shots):
            if place:
                yield 0.5 + 0.5 * place / len(shots)
            stills = []
            for sheet in (wide, narrow):
                sheet.show(shot.pictures, shot.scene)
                limit = math.inf if place else room / 2
                stills.append((yield from done_aside(_encoded, sheet.pixels(), photographic, limit)))
            frame = Frame(_alpha(shot.scene), stills[0], stills[1], wide.caption, shot.told)
            if place and sum(each.weight for each in frames) + frame.weight > room:
                break
            frames.append(frame)
        return Reel(frames, ", ".join(view.title() for view in wide.views), wide.lacking)


def _encoded(pixels: Image.Image, photographic: bool, limit: float) -> Still:
    size = pixels.width // _DENSITY, pixels.height // _DENSITY
    while True:
        buffer = io.BytesIO()
        if photographic:
            pixels.save(buffer, "WEBP", quality=80, method=2)
        else:  # lines and type need few colours, and stay sharp so
            few = pixels.quantize(method=Image.Quantize.FASTOCTREE)
            few.save(buffer, "WEBP", lossless=True, quality=20, method=1)
        if buffer.tell() <= limit or min(pixels.size) < 100:
            return Still(buffer.getvalue(), size)
        pixels, photographic = pixels.resize((pixels.width * 3 // 4, pixels.height * 3 // 4)), True

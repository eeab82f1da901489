"""A step's figure for a web page, at several αs. Each is drawn twice: for a wide screen and for a phone."""

import math
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from PIL import Image

from normviz._base.errors import NormvizError
from normviz._model.queries import Queries
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.task import Task, computed, done_aside
from normviz._views.catalogue import picture_request
from normviz._views.export.handout.steps import Step
from normviz._views.export.handout.stills import DENSITY, Still, patch, whole
from normviz._views.export.page import UNITS_PER_INCH, Page
from normviz._views.export.sheet import Sheet
from normviz._views.export.tasks import pictures_of
from normviz._views.kit.raster import Raster
from normviz._views.narration import Narration, follows_scene, narration

_WIDE, _NARROW = (780, 490), (370, 380)  # for one plot, in the page's pixels
_LIGHT_PATCH = 0.15  # of a whole picture's bytes
_FEWEST = 3  # frames that make a slider
_SECONDS = 1.0  # of computing for each frame wanted, after which a step takes no more than those


class Stills(NamedTuple):
    wide: Still
    narrow: Still

    @property
    def weight(self) -> int:
        return len(self.wide.content) + len(self.narrow.content)


@dataclass(frozen=True, eq=False)
class Frame:
    alpha: float
    patches: Stills  # to lay over the reel's picture
    caption: str
    told: Narration


@dataclass(frozen=True, eq=False)
class Reel:
    picture: Stills  # at the step's own α
    frames: Sequence[Frame]  # the step's own comes first
    titles: str  # of its views
    lacking: set[str]  # the characters that no font has

    @property
    def weight(self) -> int:
        return self.picture.weight + sum(frame.patches.weight for frame in self.frames)


@dataclass(frozen=True, eq=False)
class _Shot:
    scene: Scene
    pictures: Sequence[object]
    told: Narration


def reel_of(step: Step, scene: Scene, most: int, share: int) -> Task[Reel]:
    """At most `most` frames. Its picture keeps to `share` bytes, but the frames may need to be `trimmed`."""
    own = _Shot(scene, step.pictures, step.told)
    still = yield from _filmed(step, [own], share)
    count = min(most, 1 + int((share / still.weight - 1) / _LIGHT_PATCH))
    if count < _FEWEST or not _follows_alpha(step, scene):
        return still
    reel = yield from _filmed(step, [own, *(yield from _other_shots(step, scene, count))], share)
    moves = len({frame.patches for frame in reel.frames}) > 1
    return reel if moves and len(reel.frames) >= _FEWEST else still


def trimmed(reels: Mapping[Step, Reel], room: float) -> dict[Step, Reel]:
    """The heaviest gives up frames, and at last its slider, until all fit in `room` bytes."""
    kept = dict(reels)
    while sum(reel.weight for reel in kept.values()) > room:
        if not (moving := [step for step, reel in kept.items() if len(reel.frames) > 1]):
            break
        step = max(moving, key=lambda step: (len(kept[step].frames) > _FEWEST, kept[step].weight))
        frames = kept[step].frames
        kept[step] = replace(kept[step], frames=frames[: -1 if len(frames) > _FEWEST else 1])
    return kept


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
    deadline = time.process_time() + count * _SECONDS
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


def _filmed(step: Step, shots: Sequence[_Shot], share: int) -> Task[Reel]:
    """The picture is made coarser until it fits in `share` bytes."""
    frames, views, first = list[Frame](), len(step.views), shots[0]
    with ExitStack() as stack:

        def sheet_of(width: float, height: float) -> Sheet:
            sides = width / UNITS_PER_INCH, height / UNITS_PER_INCH
            page = Page(*sides, dpi=DENSITY * UNITS_PER_INCH, for_handout=True)
            sheet = stack.enter_context(Sheet(first.scene, step.views, page))
            if len(shots) > 1:
                for view in sheet.views:
                    view.figure.hold_still()
            sheet.show(first.pictures, first.scene)
            return sheet

        wide = sheet_of(_WIDE[0], _WIDE[1] * (1 + math.ceil(views / 2)) / 2)
        plots = [[plot for plot in view.figure.plots if plot.isVisible()] for view in wide.views]
        layers = (layer for each in plots for plot in each for layer in plot.layers if layer.isVisible())
        photographic = any(isinstance(layer, Raster) and not layer.is_empty() for layer in layers)
        count = max(map(len, plots))
        tiers = 1.6 if photographic and count > 2 else min(count, 3)  # many photographs go two abreast
        narrow = sheet_of(_NARROW[0], round(views * _NARROW[1] * max(0.75 * tiers, 1)))
        for place, shot in enumerate(shots[1:]):  # so that the axes come to hold them all
            yield 0.4 + 0.1 * place / len(shots)
            for sheet in (wide, narrow):
                sheet.show(shot.pictures, shot.scene)

        def drawn(shot: _Shot) -> list[Image.Image]:
            for sheet in (wide, narrow):
                sheet.show(shot.pictures, shot.scene)
            return [wide.pixels(), narrow.pixels()]

        own = drawn(first)
        picture = yield from done_aside(
            lambda: Stills(*(whole(each, photographic, share / 2) for each in own))
        )
        for place, shot in enumerate(shots):
            if place:
                yield 0.5 + 0.5 * place / len(shots)
            patches = yield from done_aside(_patches, own, drawn(shot) if place else own, photographic)
            frames.append(Frame(_alpha(shot.scene), patches, wide.caption, shot.told))
        return Reel(picture, frames, ", ".join(view.title() for view in wide.views), wide.lacking)


def _patches(own: Sequence[Image.Image], other: Sequence[Image.Image], photographic: bool) -> Stills:
    return Stills(*(patch(beneath, pixels, photographic) for beneath, pixels in zip(own, other, strict=True)))

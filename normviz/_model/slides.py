"""A scene with the views that show it: what a scene file, a talk and a lesson are made of."""

from dataclasses import dataclass, field

from normviz._model.scene import Scene
from normviz._model.scene_file.fingerprint import Fingerprint

# The keys of view instances, in columns from left to right, each from top to bottom.
Arrangement = tuple[tuple[str, ...], ...]
DEFAULT_ARRANGEMENT: Arrangement = (("contour",), ("path", "coefficients"))


def side_by_side(views: list[str] | tuple[str, ...]) -> Arrangement:
    return tuple((view,) for view in dict.fromkeys(views))


def views_in(arrangement: Arrangement) -> list[str]:
    return [view for column in arrangement for view in column]


@dataclass(frozen=True)
class Slide:
    scene: Scene
    views: Arrangement = DEFAULT_ARRANGEMENT
    caption: str = ""


@dataclass(frozen=True)
class Document:
    """What a `.normviz` file holds: the slide on show, and the talk that has been lined up, if any."""

    shown: Slide
    talk: tuple[Slide, ...] = ()
    fingerprint: Fingerprint = field(default=(), compare=False)  # of the file that it was read from

"""A scene with the views that show it: what a scene file, a talk and a lesson are made of."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.exercises import Exercise
from normviz._model.instances import view_of
from normviz._model.scene import Scene
from normviz._model.scene_file.fingerprint import Fingerprint

# The keys of view instances, in columns from left to right, each from top to bottom.
Arrangement = tuple[tuple[str, ...], ...]
DEFAULT_ARRANGEMENT: Arrangement = (("contour",), ("path", "coefficients"))
SIGNAL_ARRANGEMENT: Arrangement = (("restore",), ("l-curve",))
PANEL_CONTROLS = ("alpha", "penalty", "parameters", "loss", "models", "data")
_WITHOUT_DATA = ("ball", "min-norm", "phase-transition", "sensing")
_MOST_ACROSS = _MOST_DOWN = 3  # that a duplicate may bring about


def default_arrangement(scene: Scene) -> Arrangement:
    return SIGNAL_ARRANGEMENT if scene.is_signal else DEFAULT_ARRANGEMENT


def with_fit_for_contour(arrangement: Arrangement) -> Arrangement:
    """For a model of one feature, which has no contours but has a curve to draw."""
    if "fit" in views_in(arrangement):
        return arrangement
    return tuple(tuple("fit" if view == "contour" else view for view in column) for column in arrangement)


def use_data(instances: Iterable[str]) -> bool:
    """Whether any view `needs_data`, for those who must not load Qt to ask it."""
    return any(view_of(each) not in _WITHOUT_DATA for each in instances)


def side_by_side(views: list[str] | tuple[str, ...]) -> Arrangement:
    return tuple((view,) for view in dict.fromkeys(views))


def with_view_beside(arrangement: Arrangement, old: str, new: str) -> Arrangement:
    """`new` goes beside `old` or beneath it, whichever leaves them more room; or else where there is any."""
    columns = list(arrangement)
    place = next(place for place, column in enumerate(columns) if old in column)
    if len(columns) < _MOST_ACROSS and len(columns) <= len(columns[place]):
        return (*columns[: place + 1], (new,), *columns[place + 1 :])
    if len(columns[place]) >= _MOST_DOWN:
        place = min(range(len(columns)), key=lambda place: len(columns[place]))
    column = columns[place]
    if len(column) >= _MOST_DOWN:
        raise NormvizError(tr("There is no room for another view. Close one first."))
    at = column.index(old) + 1 if old in column else len(column)
    columns[place] = (*column[:at], new, *column[at:])
    return tuple(columns)


def views_in(arrangement: Arrangement) -> list[str]:
    return [view for column in arrangement for view in column]


@dataclass(frozen=True)
class Slide:
    scene: Scene
    views: Arrangement = DEFAULT_ARRANGEMENT
    caption: str = ""  # in `markup`
    title: str = ""
    exercise: Exercise | None = None
    # Those of `PANEL_CONTROLS`, and of views ("path" or "path.against"), to offer as it plays. None: all.
    controls: tuple[str, ...] | None = None

    @property
    def texts(self) -> tuple[str, ...]:
        """All that it has in markup."""
        return self.caption, *(self.exercise.texts if self.exercise else ())


@dataclass(frozen=True)
class Document:
    """What a `.normviz` file holds: the slide on show, and the talk that has been lined up, if any."""

    shown: Slide
    talk: tuple[Slide, ...] = ()
    fingerprint: Fingerprint = field(default=(), compare=False)  # of the file that it was read from
    title: str = ""  # of the talk

"""What the views share that give each model a panel."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.text import tr
from normviz._engine.problem import Problem
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.scene import Edit

Panel = TypeVar("Panel")


@dataclass(frozen=True)
class Lineup:
    """The names of a scene's models, and the place of the current one."""

    names: tuple[str, ...]
    current: int

    @classmethod
    def of(cls, queries: Queries) -> "Lineup":
        return cls(model_names(queries.scene.models), queries.scene.current)

    def about_current(self, sentence: str) -> str:
        """Saying which model it is about, if there are several."""
        named = tr("{model}: {sentence}").format(model=self.names[self.current], sentence=sentence)
        return named if len(self.names) > 1 else sentence


@dataclass(frozen=True, eq=False)
class SideBySide(Generic[Panel]):
    lineup: Lineup
    panels: Sequence[Panel]
    sentence: str

    @property
    def current(self) -> Panel:
        return self.panels[self.lineup.current]


def in_model(place: int, edit: Edit = lambda scene: scene) -> Edit:
    """An edit made in a model's own panel, which first makes it current."""
    return lambda scene: edit(replace(scene, current=place)) if place < len(scene.models) else scene


def in_same_units(problems: Iterable[Problem]) -> bool:
    """Whether their coefficients can share an axis."""
    return len({(problem.standardize, problem.loss.identity_link) for problem in problems}) == 1


def curve_rows(curves: Mapping[str, Iterable[ArrayLike]]) -> Iterator[list[object]]:
    """For a CSV file: a curve's name, which unbroken piece of it, x and y. A lone point is a piece too."""
    for name, polylines in curves.items():
        piece = 0
        for polyline in polylines:
            broken = True
            for x, y in np.reshape(polyline, (-1, 2)).tolist():
                if not (missing := bool(np.isnan(x + y))):
                    piece += broken
                    yield [name, piece, x, y]
                broken = missing

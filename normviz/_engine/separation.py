"""Why logistic loss has no minimiser: the classes are separable, wholly or in part."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from normviz._base.arrays import Indices, Mask
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._engine.losses import LogisticLoss
from normviz._engine.solvers.optimum import wholly_separable

if TYPE_CHECKING:
    from normviz._engine.problem import Problem

_DIGITS = 12  # those of a cell that survive centring and scaling


@dataclass(frozen=True)
class Separation:
    """Where it is partial and one column shows it, every row that meets `condition` has the class `label`."""

    whole: bool
    condition: str = ""
    label: str = ""

    @property
    def cause(self) -> str:
        """A clause to begin a sentence with."""
        if self.whole:
            return tr("The classes can be separated")
        if not self.condition:
            return tr("The classes can be separated in part")
        clause = tr("Every training row with {condition} is in the class “{label}”")
        return clause.format(condition=self.condition, label=self.label)


def separation(problem: "Problem", columns: Indices | None = None) -> Separation:
    """How some `columns` of the problem's surface, or all of them, separate the classes, as they must."""
    loss = problem.surface if columns is None else problem.surface.restricted(columns)
    assert isinstance(loss, LogisticLoss)
    if wholly_separable(loss):
        return Separation(whole=True)
    places = problem.varying if columns is None else problem.varying[columns]
    for groups in (_levels(problem, places), _extremes(problem, places)):
        pure = (
            (int(rows.sum()), condition, int(problem.y[rows][0]))
            for condition, rows in groups
            if rows.any() and not np.ptp(problem.y[rows])
        )
        if largest := max(pure, key=lambda group: group[0], default=None):
            return Separation(False, largest[1], problem.names.classes[largest[2]])
    return Separation(whole=False)


def _levels(problem: "Problem", places: Indices) -> Iterator[tuple[str, Mask]]:
    """The rows of each level that has a column among `places`, and those of its category's other levels."""
    used = set(places.tolist())
    for category in problem.names.categories:
        levels = {place: level for place, level in category.levels.items() if place in used}
        others = np.ones(problem.rows, dtype=bool)
        for place, level in levels.items():
            checkpoint()
            rows = problem.Z[:, place] > 0
            others &= ~rows
            yield f"{category.name}={level}", rows
        absent = sum(bool(problem.constant[place]) for place in category.levels)  # from the training rows
        if len(levels) + absent == category.count - 1:
            yield f"{category.name}={category.baseline}", others
        else:
            yield ", ".join(f"{category.name}≠{level}" for level in levels.values()), others


def _extremes(problem: "Problem", places: Indices) -> Iterator[tuple[str, Mask]]:
    """The rows on either side of a value at which the classes meet, in each column where they only meet."""
    positive = problem.y == 1
    for place in places.tolist():
        checkpoint()
        column, name = problem.Z[:, place], problem.names.column(place)
        lower, upper = sorted((column[positive], column[~positive]), key=np.mean)
        if lower.max() > upper.min():
            continue
        for sign, edge, rows in (
            (">", lower.max(), column > lower.max()),
            ("<", upper.min(), column < upper.min()),
        ):
            if rows.any() and not np.ptp(column[rows]) and not np.ptp(column[~rows]):  # it has two values
                yield f"{name} = {_cell(problem, place, column[rows][0])}", rows
            else:
                yield f"{name} {sign} {_cell(problem, place, edge)}", rows


def _cell(problem: "Problem", place: int, value: float) -> str:
    """A value of Z, as the table has it."""
    mean, offset = float(problem.means[place]), float(value * problem.scales[place])
    size = max(abs(mean), abs(offset))
    rounded = round(mean + offset, _DIGITS - math.ceil(math.log10(size))) if size else 0.0
    # A column's mean is known only to the last digits of its spread.
    is_zero = abs(rounded) < 10.0**-_DIGITS * np.abs(problem.Z[:, place]).mean() * problem.scales[place]
    return "0" if is_zero else f"{rounded:.{_DIGITS}g}"

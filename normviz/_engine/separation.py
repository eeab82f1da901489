"""Why a loss has no minimiser: some rows can be fitted ever more closely, at no cost to the others.

Those are separable classes, wholly or in part, or counts of 0 that some columns set apart.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Indices, Mask
from normviz._base.progress import checkpoint
from normviz._base.text import number, tr
from normviz._engine.problem import Problem
from normviz._engine.solvers.optimum import wholly_separable

_DIGITS = 12  # those of a cell that survive centring and scaling


@dataclass(frozen=True)
class Separation:
    """Where it is partial and one column shows it, each row that meets `condition` has the target `label`."""

    of_classes: bool
    whole: bool = False
    condition: str = ""
    label: str = ""

    @property
    def cause(self) -> str:
        """A clause to begin a sentence with."""
        if self.condition:
            clause = (
                tr("Every training row with {condition} is in the class “{label}”")
                if self.of_classes
                else tr("Every training row with {condition} has the target {label}")
            )
            return clause.format(condition=self.condition, label=self.label)
        if not self.of_classes:
            return self.extent
        return (
            tr("The classes can be separated") if self.whole else tr("The classes can be separated in part")
        )

    @property
    def extent(self) -> str:
        """Likewise, naming no column."""
        if not self.of_classes:
            return tr("Some rows with the target {label} are separable from the rest").format(
                label=self.label
            )
        return tr("The classes are separable") if self.whole else tr("The classes are separable in part")

    def explaining(self, consequence: str) -> str:
        if not self.condition:
            return consequence
        return tr("{cause}. {consequence}").format(cause=self.cause, consequence=consequence)


def separation(problem: Problem, columns: Indices | None = None) -> Separation:
    """How some varying `columns` of the problem, or all of them, separate its rows, as they must."""
    places, datafit, of_classes = problem.varying, problem.datafit, bool(problem.classes)
    if columns is not None:
        places, datafit = columns, datafit.restricted(np.searchsorted(places, columns))
    if wholly_separable(datafit):
        return Separation(of_classes, whole=True)
    y, recession = datafit.response.y, datafit.response.recession

    def label(row: int) -> str:
        return problem.names.classes[int(y[row])] if of_classes else number(y[row])

    for groups in (_levels(problem, places), _extremes(problem, places)):
        pure = (
            (int(rows.sum()), condition, int(rows.argmax()))
            for condition, rows in groups
            if rows.any() and recession[rows].all() and not np.ptp(recession[rows])
        )
        if largest := max(pure, key=lambda group: group[0], default=None):
            return Separation(of_classes, False, largest[1], label(largest[2]))
    return Separation(of_classes, label=label(int(np.abs(recession).argmax())))


def _levels(problem: Problem, places: Indices) -> Iterator[tuple[str, Mask]]:
    """The rows of each level that has a column among `places`, and those of its category's other levels."""
    used = set(places.tolist())
    for category in problem.names.categories:
        levels = {place: level for place, level in category.levels.items() if place in used}
        others = np.ones(problem.datafit.rows, dtype=bool)
        for place, level in levels.items():
            checkpoint()
            rows = problem.Z[problem.counted, place] > 0
            others &= ~rows
            yield f"{category.name}={level}", rows
        absent = sum(bool(problem.constant[place]) for place in category.levels)  # from the training rows
        if len(levels) + absent == category.count - 1:
            yield f"{category.name}={category.baseline}", others
        else:
            yield ", ".join(f"{category.name}≠{level}" for level in levels.values()), others


def _extremes(problem: Problem, places: Indices) -> Iterator[tuple[str, Mask]]:
    """The rows on either side of a value at which the classes meet, in each column where they only meet."""
    falling, held = problem.response.recession < 0, problem.response.recession == 0
    for place in places.tolist():
        checkpoint()
        column, name = problem.Z[problem.counted, place], problem.names.column(place)
        lower, upper = sorted((column[~falling], column[falling]), key=np.mean)
        if lower.max() > upper.min() or (held.any() and np.ptp(column[held])):
            continue
        for sign, edge, rows in (
            (">", lower.max(), column > lower.max()),
            ("<", upper.min(), column < upper.min()),
        ):
            if rows.any() and not np.ptp(column[rows]) and not np.ptp(column[~rows]):  # it has two values
                yield f"{name} = {_cell(problem, place, column[rows][0])}", rows
            else:
                yield f"{name} {sign} {_cell(problem, place, edge)}", rows


def _cell(problem: Problem, place: int, value: float) -> str:
    """A value of Z, as the table has it."""
    mean, offset = float(problem.means[place]), float(value * problem.scales[place])
    size = max(abs(mean), abs(offset))
    rounded = round(mean + offset, _DIGITS - math.ceil(math.log10(size))) if size else 0.0
    # A column's mean is known only to the last digits of its spread.
    is_zero = abs(rounded) < 10.0**-_DIGITS * np.abs(problem.Z[:, place]).mean() * problem.scales[place]
    return "0" if is_zero else f"{rounded:.{_DIGITS}g}"

"""A table as it was read or made, before anyone chooses a target. Plain NumPy, never changed."""

import math
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError, describe
from normviz._base.notices import joined
from normviz._base.text import tr
from normviz._data.reading import Reading

# "mixed" is a column that cannot be used as it stands, such as numbers with a stray word among them.
Kind = Literal["number", "category", "label", "date", "empty", "mixed"]


class Source(ABC):
    """Somewhere a table comes from. Sources are frozen and hashable."""

    @property
    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def read(self) -> "Table":
        """Make the table. This may take long, and passes checkpoints."""


@dataclass(frozen=True, eq=False)
class Column:
    """One column. `values` holds its numbers or, where it has `levels`, each row's index into them.

    A missing cell is NaN. A category's levels are in sorted order.
    """

    name: str
    kind: Kind
    values: Floats
    levels: Sequence[str] = ()
    fault: str = ""  # why a "mixed" column cannot be used
    fault_row: int = 0

    def __post_init__(self) -> None:
        read_only(self.values)

    @classmethod
    def of_text(cls, name: str, cells: Sequence[str]) -> "Column":
        """A category from clean cells, where "" is missing."""
        levels = tuple(sorted(set(cells) - {""}))
        index = {level: float(place) for place, level in enumerate(levels)}
        return cls(name, "category", np.array([index.get(cell, math.nan) for cell in cells]), levels)

    @property
    def gaps(self) -> Mask:
        return np.isnan(self.values)

    def cell(self, row: int) -> str:
        return self.spelt(float(self.values[row]))

    def spelt(self, value: float) -> str:
        if math.isnan(value):
            return ""
        return self.levels[int(value)] if self.levels else f"{value:.15g}"


@dataclass(frozen=True, eq=False)
class Truth:
    """What generated a table's own target.

    `mean` takes rows of the columns `names` and gives E[y|x], for two classes the chance of the later one.
    In a table with an offset, it is the mean at the offset 0. `noise` is the standard deviation of y about
    that mean, or None for classes and counts. Where the mean (for classes its log-odds, for counts its
    logarithm) is linear, `coefficients` and `intercept` give it.
    """

    names: tuple[str, ...]
    mean: Callable[[Floats], Floats]
    noise: float | None
    coefficients: Mapping[str, float] | None = None
    intercept: float = 0.0
    counts: bool = False  # y is Poisson, and an offset multiplies its mean by its exponential
    outliers: Callable[[np.random.RandomState, Floats], Floats] | None = (
        None  # what they add to y, drawn anew
    )

    def mean_at(self, inputs: Floats, offset: Floats | None) -> Floats:
        """Of the rows that are no outliers."""
        return self.mean(inputs) if offset is None else self.mean(inputs) * np.exp(offset)

    def variance(self, mean: Floats) -> Floats:
        if self.noise is not None:
            return np.full(len(mean), self.noise**2)
        return mean if self.counts else mean * (1 - mean)

    def draw(self, inputs: Floats, mean: Floats, random: np.random.RandomState) -> Floats:
        """A new y for these rows, whose `mean_at` is `mean`."""
        if self.noise is None:
            drawn = random.poisson(mean) if self.counts else random.random_sample(len(mean)) < mean
            return np.asarray(drawn, dtype=np.float64)
        y = mean + self.noise * random.standard_normal(len(mean))
        return y if self.outliers is None else y + self.outliers(random, inputs)


@dataclass(frozen=True, eq=False, repr=False)
class Table(Source):
    columns: tuple[Column, ...]
    origin: Source | str  # what it was read from, or just a title
    notices: tuple[str, ...] = ()
    reading: Reading | None = None  # every guess, as it was resolved
    sheets: tuple[str, ...] = ()
    credit: str = ""
    target: str | None = None  # None: the last usable column
    left_out: tuple[str, ...] = ()
    degree: int = 1
    offset: str | None = None  # the column that is the offset of its own target
    loss: str | None = None  # the id of the loss that suits its own target
    truth: Truth | None = None
    lines: Indices | None = None  # each row's number in its file, by which notices name it
    doubt: str = ""  # the notice of a guess that may have garbled its names and cells
    skipped: tuple[int, ...] = ()  # the lines above its last row that were no rows of data

    @classmethod
    def from_arrays(
        cls, origin: Source | str, names: Sequence[str], values: ArrayLike, truth: Truth | None = None
    ) -> "Table":
        """A table of a copy of `values` (rows × names), whose last column is the target."""
        by_column = np.array(values, dtype=float, order="F").T
        columns = tuple(Column(name, "number", each) for name, each in zip(names, by_column, strict=True))
        return cls(columns, origin, target=names[-1], truth=truth)

    @property
    def title(self) -> str:
        return self.origin if isinstance(self.origin, str) else self.origin.title

    @property
    def source(self) -> Source:
        return self if isinstance(self.origin, str) else self.origin

    @property
    def rows(self) -> int:
        return len(self.columns[0].values)

    @property
    def cells(self) -> int:
        return self.rows * len(self.columns)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(column.name for column in self.columns)

    def column(self, name: str) -> Column:
        """The column that a user means by `name`."""
        return self.columns[self.names.index(find_columns([name], self.names)[0])]

    def line(self, row: int) -> int:
        """The number by which the user knows a row."""
        return row + 1 if self.lines is None else int(self.lines[row])

    def read(self) -> "Table":
        return self

    def __repr__(self) -> str:
        return f"<Table {self.title!r}, {self.rows} × {len(self.columns)}>"


@contextmanager
def doubting(doubt: str) -> Iterator[None]:
    """Add a table's `doubt` to a refusal. It may be the true cause, and a refusal shows no notices."""
    try:
        yield
    except NormvizError as refusal:
        if doubt in str(refusal):
            raise
        raise NormvizError(joined([describe(refusal), doubt])) from None


def folded(text: str) -> str:
    """`text` without the differences that people overlook: letter case, stray spaces, Unicode forms."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def listing(items: Sequence[str], most: int = 8, *, quoted: bool = True) -> str:
    """Names for a message, cut short if there are many."""
    short = (item if len(item) <= 60 else item[:59] + "…" for item in items[:most])
    shown = ", ".join(f"“{item}”" if quoted else item for item in short)
    if len(items) <= most:
        return shown
    return tr("{names} and {count:,} more").format(names=shown, count=len(items) - most)


def find_columns(wanted: Sequence[str], names: Sequence[str]) -> list[str]:
    """The columns that a user means: by exact name, or else whatever the letter case and spacing."""
    exact = set(names)
    if exact.issuperset(wanted):
        return list(wanted)
    alike: dict[str, list[str]] = {}
    for name in names:
        alike.setdefault(folded(name), []).append(name)
    found = []
    for name in wanted:
        matches = [name] if name in exact else alike.get(folded(name), [])
        if len(matches) > 1:
            message = tr("“{name}” could mean any of {names}. Type the one you mean exactly.")
            raise NormvizError(message.format(name=name, names=listing(matches)))
        if not matches:
            near = [alike[close][0] for close in get_close_matches(folded(name), alike, 1)]
            message = (
                tr("There is no column “{name}”. Did you mean {near}? The columns are {names}.")
                if near
                else tr("There is no column “{name}”. The columns are {names}.")
            )
            raise NormvizError(message.format(name=name, near=listing(near), names=listing(names, 25)))
        found.append(matches[0])
    return found


def as_number(text: str) -> float:
    """The number that a user typed, or NaN. True and false are 1 and 0, as a column of them is read."""
    try:
        return float({"true": "1", "false": "0"}.get(folded(text), text.replace("−", "-")))
    except ValueError:
        return math.nan


def find_level(wanted: str, levels: Sequence[str]) -> int | None:
    """The place of the level that a user means, whatever the case, the spacing or a number's spelling."""
    if wanted in levels:
        return levels.index(wanted)
    text, value = folded(wanted), as_number(wanted)
    alike = [
        place for place, level in enumerate(levels) if folded(level) == text or as_number(level) == value
    ]
    return alike[0] if len(alike) == 1 else None


def distinct(names: Sequence[str]) -> list[str]:
    """`names` with the repeats numbered: a, a (2), a (3)."""
    taken = set(names)
    copies: dict[str, int] = {}
    result = []
    for name in names:
        fresh = name
        if name in copies:
            while fresh in taken:
                copies[name] += 1
                fresh = f"{name} ({copies[name]})"
            taken.add(fresh)
        copies.setdefault(name, 1)
        result.append(fresh)
    return result

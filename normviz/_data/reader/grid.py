"""Cells as a file holds them, before anything is made of them. Text files and workbooks look alike here."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from normviz._base.arrays import Floats, Indices, Mask
from normviz._data.reader.spellings import tidy

# Guesses are made from this many of the first rows, and this many of their columns.
HEAD_ROWS = 200
HEAD_COLUMNS = 60

_Item = TypeVar("_Item")


def spread(items: Sequence[_Item], count: int) -> list[_Item]:
    """At most `count` items at even steps, the first and last among them."""
    if len(items) <= count:
        return list(items)
    return [items[place * (len(items) - 1) // (count - 1)] for place in range(count)]


def preamble_length(lines: Sequence[str]) -> int:
    """How many lines of mere words, above the last of them, would drown out the table below. Usually 0."""
    first = next((place for place, line in enumerate(lines) if any(map(str.isdigit, line))), 0)
    return (
        first - 1
        if first > 4 and all(any(map(str.isdigit, line)) for line in lines[first : first + 3])
        else 0
    )


class Row(NamedTuple):
    line: int  # where it starts, counted from 1
    cells: list[str]

    def cell(self, place: int) -> str:
        return tidy(self.cells[place]) if place < len(self.cells) else ""

    @property
    def is_blank(self) -> bool:
        return not any(cell.strip() for cell in self.cells)

    @property
    def reach(self) -> int:
        """How many cells it has, not counting empty ones at the end."""
        return next((place for place in range(len(self.cells), 0, -1) if self.cells[place - 1].strip()), 0)


@dataclass(frozen=True, eq=False)
class Cells:
    """One column. Each cell is a number that the parser has read, or one of `texts`, or blank."""

    numbers: Floats  # NaN where the cell is not a number
    codes: Indices | None = None  # each cell's place in `texts`, or −1
    texts: Sequence[str] = ()

    @classmethod
    def of(cls, numbers: Floats, strings: NDArray[Any]) -> "Cells":
        """`strings` holds each cell's text, and None or NaN where it has none."""
        codes, texts = pd.factorize(strings)
        return cls(numbers, codes, texts.tolist()) if len(texts) else cls(numbers)

    @cached_property
    def filled(self) -> Mask:
        is_number = ~np.isnan(self.numbers)
        return is_number if self.codes is None else is_number | (self.codes >= 0)

    def has(self, row: int) -> bool:
        return bool(not np.isnan(self.numbers[row]) or (self.codes is not None and self.codes[row] >= 0))

    def word(self, row: int) -> str:
        """The cell's tidy text, or "" for a number or a blank."""
        return "" if self.codes is None or self.codes[row] < 0 else tidy(self.texts[self.codes[row]])

    def shown(self, row: int) -> str:
        return self.word(row) if np.isnan(self.numbers[row]) else f"{self.numbers[row]:.15g}"

    def only(self, rows: Indices) -> "Cells":
        """These rows, and only the texts that they use."""
        if len(rows) == len(self.numbers):
            return self
        if self.codes is None:
            return Cells(self.numbers[rows])
        return Cells.of(self.numbers[rows], np.array([*self.texts, None], dtype=object)[self.codes[rows]])


class Body(NamedTuple):
    columns: list[Cells]
    lines: Indices  # each row's line in the file


class Grid(ABC):
    head: list[Row]  # the first rows, blank ones included
    separator: str | None = None  # None in a workbook

    @abstractmethod
    def body(self, first_line: int, width: int, decimal: str, as_text: Collection[int]) -> Body:
        """Every row from `first_line` on, in `width` columns, or more if some row runs past them.

        The columns `as_text` keep their spelling, even where a cell is a number.
        """

    @abstractmethod
    def written(self, place: int) -> list[str]:
        """The tidy cells of a column of `head` that are stored as text, so that their spelling tells."""

    def merged_over(self, line: int, place: int) -> str:
        """The text of a cell that is merged across this one. Only a workbook has such."""
        return ""

    @abstractmethod
    def short_lines(self, lines: Indices, width: int) -> Indices:
        """Those of `lines` that have fewer than `width` cells. Refuses a file that was cut short."""

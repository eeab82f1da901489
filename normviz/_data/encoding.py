"""How the training rows became X, kept so that new rows become X in just the same way."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy, remedies_of
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.features import MISSING_LEVEL, Term, multiply_out
from normviz._data.gaps import with_missing
from normviz._data.limits import check_size
from normviz._data.reading import Reading
from normviz._data.sources import Rereadable
from normviz._data.table import Column, Source, Table, doubting, find_columns, find_level, folded, listing

_UNSEEN = -1.0


@dataclass(frozen=True)
class Variable:
    """A column of the training table, and what was learnt of it."""

    name: str
    levels: tuple[str, ...] = ()  # of a category, all that the training rows hold
    logged: bool = False
    fill: float | None = None  # for a gap among numbers, after the logarithm


@dataclass(frozen=True, eq=False)
class NewRows:
    table: Table  # as it was read. Its notices are the reader's
    rows: Indices  # those of the table that could be encoded
    X: Floats  # rows × features
    offset: Floats | None
    causes: dict[int, str]  # why each other row could not be, in the table's order
    labels: tuple[Column, ...]  # the table's columns that tell its rows apart
    target_is_logged: bool

    def faults(self, most: int = 5) -> list[str]:
        """A sentence for each cause, with its rows as the file numbers them."""
        by_cause: dict[str, list[str]] = {}
        for row, cause in self.causes.items():
            by_cause.setdefault(cause, []).append(str(self.table.line(row)))
        one, several = tr("Row {rows}: {cause}"), tr("Rows {rows}: {cause}")
        sentences: list[str] = [
            Notice(
                (one if len(lines) == 1 else several).format(
                    rows=listing(lines, max(most, 6), quoted=False), cause=cause
                ),
                *remedies_of(cause),
            )
            for cause, lines in list(by_cause.items())[:most]
        ]
        if others := sum(map(len, list(by_cause.values())[most:])):
            sentences.append(tr("Rows with other such faults: {count:,}.").format(count=others))
        return sentences


@dataclass(frozen=True, eq=False)
class Encoding:
    inputs: tuple[tuple[Variable, int | None], ...]  # a number, or a category and the place of one level
    terms: tuple[Term, ...]
    offset: Variable | None
    target: Variable
    labels: tuple[str, ...] = ()  # the training table's columns that only name its rows
    na: tuple[str, ...] = ()
    reading: Reading = field(default_factory=Reading)  # the user's corrections, not the guesses

    @property
    def variables(self) -> list[Variable]:
        return list({each.name: each for each, _ in (*self.inputs, (self.offset, None)) if each}.values())

    def apply(self, source: Source) -> NewRows:
        """Refuses a table that lacks a column. Any other fault costs only its row."""
        table = self._read(source)
        check_size(table.rows, len(self.terms))
        cleared, causes = with_missing(table, self.na, []), dict[int, str]()
        by_name, variables = {column.name: column for column in cleared.columns}, self.variables
        used = find_columns([each.name for each in variables], table.names)
        cells: dict[str, Floats] = {}
        for variable, name in zip(variables, used, strict=True):
            checkpoint(len(cells) / len(used))
            cells[variable.name] = (
                _places(variable, by_name[name], causes)
                if variable.levels
                else _numbers(variable, cleared, by_name[name], causes, can_fill=variable != self.offset)
            )
        values = np.empty((table.rows, len(self.inputs)), order="F")
        for place, (variable, level) in enumerate(self.inputs):
            values[:, place] = cells[variable.name] if level is None else cells[variable.name] == level
        X = multiply_out(self.terms, values)
        for row in np.flatnonzero(~np.isfinite(X).all(axis=1)).tolist():
            causes.setdefault(row, tr("The products of its numbers are too large to hold."))
        rows = np.setdiff1d(np.arange(table.rows), list(causes))
        offset = None if self.offset is None else read_only(cells[self.offset.name][rows])
        causes, labels = dict(sorted(causes.items())), self._labels(table, used)
        return NewRows(table, rows, read_only(X[rows]), offset, causes, labels, self.target.logged)

    def _read(self, source: Source) -> Table:
        """With the training table's types, which a few rows would not show."""
        if not isinstance(source, Rereadable):
            return self._checked(source.read())
        source, table = self._as_in_training(source)
        labels, lenient = (
            set(map(folded, (*self.labels, *table.left_out))),
            set(map(folded, self.reading.numeric)),
        )
        as_text = [each.name for each in self.variables if each.levels]
        # A label keeps its spelling, such as the zeros of 007.
        labels -= {folded(each.name) for each in self.variables}
        as_text += [
            each.name for each in table.columns if each.kind == "number" and folded(each.name) in labels
        ]
        numeric = [each.name for each in self.variables if folded(each.name) in lenient]
        if not (as_text or numeric):
            return table
        typed = source.with_reading(categorical=as_text, numeric=numeric).read()
        return replace(typed, left_out=table.left_out)

    def _as_in_training(self, source: Rereadable) -> tuple[Rereadable, Table]:
        """The corrections that the training file needed hold, unless they do not find the columns here."""
        given = {
            name: getattr(self.reading, name) for name in ("encoding", "separator", "decimal", "header_row")
        }
        inherited = {name: value for name, value in given.items() if getattr(source.reading, name) is None}
        if any(value is not None for value in inherited.values()):
            with suppress(NormvizError):
                alike = source.with_reading(**inherited)
                return alike, self._checked(alike.read())
        return source, self._checked(source.read())

    def _checked(self, table: Table) -> Table:
        present = set(map(folded, table.names))
        if absent := [each.name for each in self.variables if folded(each.name) not in present]:
            message = tr("“{title}” lacks columns that the model needs: {absent}. Its columns are {names}.")
            named = {"title": table.title, "absent": listing(absent, 25), "names": listing(table.names, 25)}
            with doubting(table.doubt):
                raise NormvizError(message.format(**named))
        return table

    def _labels(self, table: Table, used: Sequence[str]) -> tuple[Column, ...]:
        known, taken = set(map(folded, (*self.labels, *table.left_out))), {*used, self.target.name}
        return tuple(
            column
            for column in table.columns
            if column.name not in taken and (folded(column.name) in known or column.kind in ("label", "date"))
        )


def _places(variable: Variable, column: Column, causes: dict[int, str]) -> Floats:
    """Each row's place among the training levels."""
    present, codes = np.unique(column.values, return_inverse=True)
    exact = {level: place for place, level in enumerate(variable.levels)}
    places = np.empty(len(present))
    for code, value in enumerate(present.tolist()):
        checkpoint()
        text = MISSING_LEVEL if math.isnan(value) else column.spelt(value)
        place = exact[text] if text in exact else find_level(text.rstrip(".。"), variable.levels)
        places[code] = _UNSEEN if place is None else place
    for row in np.flatnonzero(places[codes] == _UNSEEN).tolist():
        message = (
            tr("“{name}” has the level “{level}”, which no training row has.")
            if (level := column.cell(row))
            else tr("“{name}” is missing, and the training rows gave no way to fill it.")
        )
        causes.setdefault(row, message.format(name=variable.name, level=level[:60]))
    return places[codes]


def _numbers(
    variable: Variable, table: Table, column: Column, causes: dict[int, str], *, can_fill: bool
) -> Floats:
    from normviz._data.reader.inference import numbers_in  # brings pandas, which is slow to import

    def fault(rows: Mask, message: str, *remedies: Remedy) -> None:
        for row in np.flatnonzero(rows).tolist():
            causes.setdefault(
                row, Notice(message.format(name=variable.name, cell=column.cell(row)[:60]), *remedies)
            )

    values, strays = numbers_in(table, column)
    fault(strays, tr("“{name}” has “{cell}”, which is not a number."))
    if variable.logged:
        fault(values <= 0, tr("“{name}” is {cell}, which has no logarithm."))
        values = np.log(np.where(values > 0, values, np.nan))
    if variable.fill is not None:
        return np.where(np.isnan(values), variable.fill, values)
    remedies = [Remedy(tr("Fill the gaps"), "missing", "fill")] * can_fill
    fault(
        np.isnan(values), tr("“{name}” is missing, and the training rows gave no way to fill it."), *remedies
    )
    return values

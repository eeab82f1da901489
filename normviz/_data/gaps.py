"""Missing values: declaring more of them, dropping their rows, and filling them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy, joined
from normviz._base.progress import checkpoint
from normviz._base.text import number, tr
from normviz._data.features import MISSING_LEVEL, Input, Term, multiply_out
from normviz._data.roles import leaving_out
from normviz._data.table import Column, Table, as_number, folded, listing


def with_missing(table: Table, na: Sequence[str], notices: list[str]) -> Table:
    """The table in which every cell that is one of `na`, as text or as a number, is a gap."""
    if not na:
        return table
    words, codes = set(map(folded, na)), [code for each in na if not math.isnan(code := _code(each))]
    with np.errstate(over="ignore"):
        codes += np.array(codes, np.float32).tolist()  # as Stata stores -99.9
    columns, changed = [], []
    for column in table.columns:
        checkpoint()
        if column.levels:
            gone = [folded(level) in words or _code(level) in codes for level in column.levels]
            cleared = _without_levels(table, column, np.array(gone), notices) if any(gone) else column
        elif (is_code := np.isin(column.values, codes)).any():
            values = np.where(is_code, np.nan, column.values)
            cleared = replace(column, values=values, kind="empty" if np.isnan(values).all() else column.kind)
        else:
            cleared = column
        columns.append(cleared)
        if cleared is not column:
            changed.append(column.name)
    message = tr("{codes} counted as missing in {names}.") if changed else tr("No cell holds {codes}.")
    notices.append(message.format(codes=listing(na), names=listing(changed)))
    return replace(table, columns=tuple(columns))


def _code(text: str) -> float:
    return math.nan if folded(text) in ("true", "false") else as_number(text.replace(",", "."))


def _without_levels(table: Table, column: Column, gone: Mask, notices: list[str]) -> Column:
    places = np.append(np.where(gone, np.nan, np.cumsum(~gone) - 1), np.nan)
    values = places[np.where(column.gaps, -1, column.values).astype(np.intp)]
    levels = tuple(level for level, is_gone in zip(column.levels, gone, strict=True) if not is_gone)
    cleared = replace(column, values=values, levels=levels, kind=column.kind if levels else "empty")
    if not levels or (column.kind == "category" and _stays_a_category(table, column, gone)):
        return cleared
    from normviz._data.reader.inference import typed_again  # brings pandas, which is slow to import

    return typed_again(table, cleared, notices)


def _stays_a_category(table: Table, column: Column, gone: Mask) -> bool:
    """Whether it is one by choice, and not just for the words that are now gaps."""
    is_forced = table.reading is not None and folded(column.name) in map(folded, table.reading.categorical)
    return is_forced or not any(
        math.isnan(_code(column.levels[place])) for place in np.flatnonzero(gone).tolist()
    )


def with_missing_level(column: Column) -> Column:
    """A category whose gaps are a level. It comes last, so that it is no baseline unasked."""
    if column.kind != "category" or not column.gaps.any():
        return column
    levels = tuple(dict.fromkeys([*column.levels, MISSING_LEVEL]))
    return replace(
        column, values=np.where(column.gaps, levels.index(MISSING_LEVEL), column.values), levels=levels
    )


def complete_rows(needed: Sequence[Column], features: Sequence[Column], notices: list[str]) -> Indices:
    """The rows with no gap in any of these columns. Those in `features` could have been filled."""
    total = len(needed[0].values)
    incomplete = np.zeros(total, dtype=bool)
    gappy = []
    for column in (*features, *needed):
        checkpoint()
        if (gaps := column.gaps).any():
            gappy.append((int(gaps.sum()), column))
            incomplete |= gaps
    rows = np.flatnonzero(~incomplete)
    report: list[str] = []
    if gappy:
        worst_first = [column for _, column in sorted(gappy, key=lambda pair: -pair[0])]
        message = tr("Dropped {count:,} of {total:,} rows for missing values in {names}.")
        names = listing([column.name for column in worst_first])
        words = message.format(count=total - len(rows), total=total, names=names)
        possible = ~np.any([column.gaps for column in needed], axis=0)
        can_fill = np.count_nonzero(possible) > len(rows)
        report.append(Notice(words, Remedy(tr("Fill the gaps"), "missing", "fill")) if can_fill else words)
        report += _costliest([column for column in worst_first if column not in needed], possible)
    if len(rows) < 2:
        raise NormvizError(joined([tr("A fit needs at least two complete rows."), *report]))
    notices += report
    return rows


def _costliest(worst_first: Sequence[Column], possible: Mask) -> list[str]:
    """Name the columns, if there are such, without which most of the `possible` rows would be complete."""
    complete, remaining = possible, list(worst_first)
    while remaining:  # take columns back, the least gappy first, for as long as most rows last
        checkpoint()
        with_next = complete & ~remaining[-1].gaps
        if 2 * np.count_nonzero(with_next) < np.count_nonzero(possible):
            break
        complete = with_next
        remaining.pop()
    if not remaining:
        return []
    names = [column.name for column in remaining]
    message = tr("Most rows are lost to gaps in {names}. Leaving out just those would keep {count:,} rows.")
    return [Notice(message.format(names=listing(names), count=complete.sum()), leaving_out(names))]


def fill(
    inputs: Sequence[Input], terms: Sequence[Term], training: Floats, test: Floats, notices: list[str]
) -> "tuple[dict[str, float], Refill | None]":
    """Put the training rows' medians into the gaps of both arrays (rows × inputs). Returns them by column."""
    fills, gappy, gaps = {}, [], []
    filled = [
        column.name
        for column in dict.fromkeys(each.column for each in inputs)
        if MISSING_LEVEL in column.levels
    ]
    if filled:
        message = tr("Gaps became a level of their own, “{level}”, in {names}.")
        notices.append(message.format(level=MISSING_LEVEL, names=listing(filled)))
    filled = []
    for place, each in enumerate(inputs):
        if each.level is None:
            here, held_out = np.isnan(training[:, place]), np.isnan(test[:, place])
            fills[each.column.name] = median = float(_medians(training[:, [place]])[0])
            training[here, place], test[held_out, place] = median, median
            if here.any():
                gappy.append(place)
                gaps.append(here)
            if here.any() or held_out.any():
                filled.append(f"{each.name} = {number(median, 4)}")
    if filled:
        message = tr("Gaps were filled with the training rows’ median: {fills}.")
        notices.append(message.format(fills=listing(filled, quoted=False)))
    return fills, Refill(training, np.array(gappy), np.column_stack(gaps), tuple(terms)) if gappy else None


def _medians(values: Floats) -> Floats:
    """Of each column's numbers. One with none gets 0: it is then constant, and takes no part in a fit."""
    found = np.zeros(values.shape[1])
    for place, column in enumerate(values.T):
        checkpoint()
        if len(present := column[~np.isnan(column)]):
            found[place] = np.median(present)
    return found


@dataclass(frozen=True, eq=False)
class Refill:
    """X again, with the medians of some of its rows alone."""

    values: Floats  # rows × inputs, filled
    gappy: Indices  # the inputs that had gaps
    gaps: Mask  # rows × gappy
    terms: tuple[Term, ...]

    def __call__(self, rows: Mask) -> Floats:
        values = self.values.copy(order="F")
        unfilled = np.where(self.gaps, np.nan, values[:, self.gappy])
        values[:, self.gappy] = np.where(self.gaps, _medians(unfilled[rows]), unfilled)
        return multiply_out(self.terms, values)

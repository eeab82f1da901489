"""Which rows below the header are data, and not blanks, totals, notes or the header over again."""

import math
import re
from collections.abc import Sequence

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.reader.grid import HEAD_COLUMNS, Body, Cells, spread
from normviz._data.reader.spellings import is_value, numeral, tidy

_TOTAL = r"(grand |sub-?)?tota(l|ls|le|ux|al)|sums?|summe|somme|suma|(ins)?gesamt|итого|[合总總小][计計]|总和"
_LABEL_END = r"[ :：.]*(\(.*\))?[ :：]*"
_SUMMARY = re.compile(
    rf"({_TOTAL}|means?|averages?|avg|median|std|st(d|andard)?\.? ?dev(iation)?|variance|count|overall"
    rf"|mittelwert|durchschnitt|moyenne|promedio|平均[值数]?|均值|标准差){_LABEL_END}",
    re.IGNORECASE,
)
# These are also people's names and categories, so they count only below a gap or another summary.
_PERHAPS_SUMMARY = re.compile(
    rf"(min(imum)?|max(imum)?|sd|n|all|range|最[大小]值){_LABEL_END}", re.IGNORECASE
)
_NAMES_A_TOTAL = re.compile(rf"\b({_TOTAL})\b", re.IGNORECASE)
_LONGEST_FOOTER = 40


def data_rows(body: Body, names: Sequence[str], decimal: str, notices: list[str]) -> Indices:
    keep = np.zeros(len(body.lines), dtype=bool)
    for cells in body.columns:
        checkpoint()
        keep |= cells.filled
        if keep.all():
            break
    rows = np.flatnonzero(keep)
    if not len(rows):
        return rows
    blank = np.flatnonzero(~keep[: rows[-1]])

    def skip(skipped: Indices, message: str) -> None:
        if len(skipped):
            keep[skipped] = False
            notices.append(message.format(rows=line_list(body.lines[skipped])))

    skip(blank, tr("Skipped as empty: row {rows}."))
    skip(_repeated_headers(body.columns, names), tr("Skipped as a repeat of the header: row {rows}."))
    sample = spread(body.columns[: len(names)], HEAD_COLUMNS)
    skip(_footer(sample, np.flatnonzero(keep)), tr("Skipped as totals or notes below the table: row {rows}."))
    skip(_totals(sample, keep, decimal), tr("Skipped as the sum of other rows: row {rows}."))
    return np.flatnonzero(keep)


def line_list(lines: Indices) -> str:
    shown = ", ".join(map(str, lines[:6].tolist()))
    if len(lines) <= 6:
        return shown
    return tr("{names} and {count:,} more").format(names=shown, count=len(lines) - 6)


def _repeated_headers(columns: Sequence[Cells], names: Sequence[str]) -> Indices:
    """Joining files end to end leaves their headers among the rows."""
    named = [(cells, name) for cells, name in zip(columns, names, strict=False) if name]
    repeats = np.full(len(columns[0].numbers), len(named) > 1)
    # The column with the fewest texts is the cheapest to search, and most often settles it.
    for cells, name in sorted(named, key=lambda pair: len(pair[0].texts)):
        if cells.codes is None or not repeats.any():
            return np.array([], dtype=np.intp)
        repeats &= np.isin(cells.codes, [code for code, text in enumerate(cells.texts) if tidy(text) == name])
    return np.flatnonzero(repeats)


def _footer(columns: Sequence[Cells], rows: Indices) -> Indices:
    """The notes and labelled summaries that end `rows`."""
    sample = rows[spread(range(len(rows)), 9)].tolist()
    usual = float(np.median([sum(cells.has(row) for cells in columns) for row in sample]))
    usually_has_values = any(is_value(cells.shown(sample[len(sample) // 2])) for cells in columns)
    start = len(rows)
    for at in range(len(rows) - 1, max(0, len(rows) - _LONGEST_FOOTER), -1):
        row = int(rows[at])
        filled = [cells for cells in columns if cells.has(row)]
        label = filled[0].word(row) if filled else ""
        if not label or is_value(label) or _recurs(filled[0], row):
            break
        is_sparse = 2 * len(filled) <= usual
        after_gap = row > rows[at - 1] + 1
        lacks_values = not any(is_value(cells.shown(row)) for cells in filled)
        is_note = label.startswith("# ") or label.endswith(":") or (is_sparse and lacks_values)
        is_doubtful = _PERHAPS_SUMMARY.fullmatch(label) or is_sparse or (lacks_values and usually_has_values)
        if _SUMMARY.fullmatch(label) or is_note or (is_doubtful and after_gap):
            start = at
        elif not is_doubtful:
            break
    return rows[start:]


def _recurs(cells: Cells, row: int) -> bool:
    """Whether the text in `row` also stands well above it, which makes it a category."""
    codes = cells.codes
    if len(cells.texts) > max(0.75 * row, 5):  # names, one of which may be Max
        return False
    return codes is not None and bool((codes[: max(row - 3, row // 2)] == codes[row]).any())


def _totals(columns: Sequence[Cells], keep: Mask, decimal: str) -> Indices:
    """Rows that add up others: the last row, whatever its label, and any row that is called a total."""
    rows = np.flatnonzero(keep)
    suspects = {int(rows[-1])} if len(rows) > 5 else set()
    for cells in columns[:2]:
        # Very many labels are searched only near the top, where a grand total may stand.
        codes = [code for code, text in enumerate(cells.texts[:5000]) if _NAMES_A_TOTAL.search(text)]
        if codes and cells.codes is not None:
            suspects.update(np.flatnonzero(np.isin(cells.codes, codes) & keep).tolist())
    if not suspects or (suspects == {rows[-1]} and not _last_could_be_sum(columns, rows, decimal)):
        return np.array([], dtype=np.intp)
    numbers = np.column_stack([_numbers(cells, rows, decimal) for cells in columns])
    places = np.searchsorted(rows, sorted(suspects))
    others = np.delete(numbers, places, axis=0)
    grand = np.nansum(others, axis=0)
    # The last row is only a suspect, and may well be one of the parts.
    with_last = grand + np.nan_to_num(numbers[-1])
    totals = []
    for previous, place in zip([-1, *places], places, strict=False):
        checkpoint()
        group = numbers[previous + 1 : place]
        is_subtotal = len(group) > 1 and _adds_up(numbers[place], np.nansum(group, axis=0))
        sums = [grand, with_last] if place < len(rows) - 1 else [grand]
        if is_subtotal or any(len(others) > 1 and _adds_up(numbers[place], each) for each in sums):
            totals.append(place)
    return rows[np.array(totals, dtype=np.intp)]


def _last_could_be_sum(columns: Sequence[Cells], rows: Indices, decimal: str) -> bool:
    """A cheap test that spares most tables the adding up: a sum of many stands out from its parts."""
    sample = rows[spread(range(len(rows)), 12)]
    sizes = np.abs(np.column_stack([_numbers(cells, sample, decimal) for cells in columns]))
    stands_out = sizes[-1] > 2 * np.nan_to_num(sizes[:-1]).mean(axis=0)
    return bool(2 * stands_out.sum() >= np.count_nonzero(~np.isnan(sizes[-1])))


def _numbers(cells: Cells, rows: Indices, decimal: str) -> Floats:
    numbers = cells.numbers[rows]
    if cells.codes is not None:
        codes, places = np.unique(cells.codes[rows], return_inverse=True)
        read = []
        for code in codes.tolist():
            checkpoint()
            number = numeral(tidy(cells.texts[code])) if code >= 0 else None
            read.append(number.value(decimal) if number else math.nan)
        numbers = np.where(np.isnan(numbers), np.array(read)[places], numbers)
    return np.where(np.abs(numbers) < 1e300, numbers, np.nan)


def _adds_up(row: Floats, sums: Floats) -> bool:
    """Whether most of a row's numbers are these sums. Fractions may have been rounded; counts are exact."""
    given = ~np.isnan(row) & ((row != 0) | (sums != 0))
    row, sums = row[given], sums[given]
    tolerance = np.where(sums == sums.round(), 0, 1e-4) * np.abs(sums)
    matches = (np.abs(row - sums) <= tolerance + 1e-12 * np.abs(sums)) & (np.abs(sums) != 1)
    return bool(2 * matches.sum() > len(row))

"""From a grid of cells to a Table, with a notice for each guess."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, stage
from normviz._base.text import tr
from normviz._data.limits import check_size
from normviz._data.reader.footer import data_rows, line_list
from normviz._data.reader.grid import HEAD_COLUMNS, Body, Grid, spread
from normviz._data.reader.header import Header, find_header
from normviz._data.reader.inference import TypeInference
from normviz._data.reader.spellings import (
    Numeral,
    decimal_shown_by,
    is_missing_number,
    is_number,
    numeral,
    tidy,
)
from normviz._data.reading import Reading
from normviz._data.table import Column, Kind, Source, Table, distinct, find_columns, listing

# What programs and people call a column that only numbers the rows.
_INDEX_NAME = re.compile(
    r"|unnamed: ?0(\.\d)?|\.\.\.1|row\.?names|index|id|.*[ _.]id|(?-i:.*[a-z]I[Dd])|[序编学]号", re.I
)
_COUNTER_NAME = re.compile(r"#|n[or]\.?|obs|row|case|subject|serial( no\.?)?|s\.? ?no\.?", re.I)


def assemble(grid: Grid, reading: Reading, source: Source, notices: list[str]) -> Table:
    header = find_header(grid, reading.header_row, notices)
    names = distinct([name or f"V{place + 1}" for place, name in enumerate(header.names)])
    forced = forced_kinds(reading, names)
    decimal, body = _read_body(grid, header, reading, [forced.get(name) for name in names], notices)
    rows = data_rows(body, header.names, decimal, notices)
    if not len(rows):
        raise NormvizError(tr("There is a header, but no rows of data below it."))
    rows = _check_row_lengths(grid, header, body, rows, notices)
    if grid.separator:
        _report_swallowed_rows(body, grid.separator, notices)
    check_size(len(rows), len(names), spare_columns=2)

    inference = TypeInference(body.lines[rows], decimal, reading.decimal is not None)
    columns: list[Column] = []
    left_out, renamed = [], []
    for written, name, cells in zip(header.names, names, body.columns, strict=False):
        checkpoint(0.8 + 0.2 * len(columns) / len(names))
        column = inference.column(name, cells.only(rows), forced.get(name))
        if not written and column.kind == "empty":
            continue
        if header.line and name not in forced and is_beside_the_data(written, column, is_first=not columns):
            left_out.append(name)
        elif header.line and name != written:
            renamed.append(name)
        columns.append(column)
    if not columns:
        raise NormvizError(tr("There is no table here: every cell is empty."))
    if renamed:
        notices.append(
            tr("Columns with an empty or repeated name are now {names}.").format(names=listing(renamed))
        )
    if len(columns) == 1 and grid.separator:
        notices.append(tr("Only one column was found. If there are more, set the separator."))
    resolved = replace(reading, separator=grid.separator, decimal=decimal, header_row=header.line)
    notices += inference.notices()
    table = Table(tuple(columns), source, tuple(notices), resolved, left_out=tuple(left_out))
    skipped = np.delete(body.lines[: rows[-1] + 1], rows)
    return replace(table, lines=inference.lines, skipped=tuple(skipped.tolist()))


def forced_kinds(reading: Reading, names: Sequence[str]) -> dict[str, Kind]:
    forced: dict[str, Kind] = dict.fromkeys(find_columns(reading.categorical, names), "category")
    for name in find_columns(reading.numeric, names):
        if forced.setdefault(name, "number") != "number":
            raise NormvizError(tr("“{name}” cannot be both categorical and numeric.").format(name=name))
    return forced


def _read_body(
    grid: Grid, header: Header, reading: Reading, forced: Sequence[Kind | None], notices: list[str]
) -> tuple[str, Body]:
    """Resolve the decimal mark, which the parser must be told, and read the cells."""
    above = sum(row.line < header.first_data_line for row in grid.head)
    head = {place: grid.written(place)[above:] for place in spread(range(len(forced)), HEAD_COLUMNS)}
    as_text = {place for place, kind in enumerate(forced) if kind == "category"}
    for place, cells in head.items():
        if 2 * sum(not (is_number(cell) or is_missing_number(cell)) for cell in cells[:20]) > len(cells[:20]):
            as_text.add(place)

    def read(decimal: str) -> Body:
        with stage(0.1, 0.8):
            return grid.body(header.first_data_line, len(forced), decimal, as_text)

    samples = [_numerals(spread(cells, 50)) for cells in head.values()]
    decimal = reading.decimal or _decimal_by_vote(samples)
    body = read(decimal or ".")
    if decimal is None:  # the first rows did not tell, so ask all that the parser could not read
        samples += [_numerals(map(tidy, spread(cells.texts, 2000))) for cells in body.columns]
        decimal = _decimal_by_vote(samples) or _decimal_by_custom(samples, grid.separator, notices)
        body = body if decimal == "." else read(decimal)
    if decimal == "," and reading.decimal is None:
        notices.append(tr("The comma was read as the decimal mark."))
    return decimal, body


def _numerals(texts: Iterable[str]) -> dict[str, Numeral]:
    checkpoint()
    return {text: number for text in texts if (number := numeral(text)) and not number.has_word}


def _decimal_by_vote(columns: Sequence[dict[str, Numeral]]) -> str | None:
    votes = Counter(decimal_shown_by(column.values()) for column in columns)
    return None if not votes["."] + votes[","] else "," if votes[","] > votes["."] else "."


def _decimal_by_custom(
    columns: Sequence[dict[str, Numeral]], separator: str | None, notices: list[str]
) -> str:
    """The likelier mark where every number could be read both ways, as 1,234 and 1.234 can."""
    for column in columns:
        text = next((text for text, number in column.items() if number.is_ambiguous), None)
        if text is None or ("." in text and separator in (",", " ")):
            continue
        mark, other = (",", ".") if "," in text else (".", ",")
        beside_hundreds = any(re.fullmatch(r"\D*\d{3}\D*", each) for each in column)
        decimal = other if beside_hundreds or (mark == "," and separator != ";") else mark
        message = tr(
            "Numbers such as “{text}” can be read two ways. This one was taken as {value:.15g}; "
            "if that is wrong, set the decimal mark."
        )
        notices.append(message.format(text=text, value=column[text].value(decimal)))
        return decimal
    return "."


def _check_row_lengths(grid: Grid, header: Header, body: Body, rows: Indices, notices: list[str]) -> Indices:
    """Refuse rows that run past the header and report short ones. Returns the rows that can be trusted."""
    width = len(header.names)
    overflowing = [rows[cells.filled[rows]] for cells in body.columns[width:]]
    if long_rows := [each[0] for each in overflowing if len(each)]:
        message = tr(
            "Row {line} has more cells than the table’s {width} columns. A cell that holds the separator, "
            "such as a number with a comma in it, needs quotation marks. Otherwise set the separator or "
            "the header row."
        )
        raise NormvizError(message.format(line=body.lines[min(long_rows)], width=width))
    last = max((place for place in range(width) if header.names[place] or not header.line), default=0)
    open_ended = rows[~body.columns[last].filled[rows]]
    short = grid.short_lines(body.lines[open_ended], last + 1) if len(open_ended) else open_ended
    if len(short) and grid.separator == " ":
        message = tr("Skipped for having too few cells, with no way to tell which are missing: row {rows}.")
        rows = rows[~np.isin(body.lines[rows], short)]
    else:
        message = tr("Too few cells, so the last ones count as missing: row {rows}.")
    if len(short):
        notices.append(message.format(rows=line_list(short)))
    if not len(rows):
        raise NormvizError(notices[-1])
    return rows


def _report_swallowed_rows(body: Body, separator: str, notices: list[str]) -> None:
    """Two stray quotation marks make one cell of all the rows between them."""
    if body.lines[-1] - body.lines[0] < len(body.lines):
        return
    for cells in body.columns:
        for code, text in enumerate(cells.texts):
            if "\n" in text and text.count(separator) >= len(body.columns) - 1:
                message = tr(
                    "A quoted cell in row {line} runs over several lines. "
                    "If those are rows of the table, close its quotation mark."
                )
                notices.append(message.format(line=body.lines[np.argmax(cells.codes == code)]))
                return


def is_beside_the_data(written: str, column: Column, *, is_first: bool) -> bool:
    """Whether a column only numbers the rows, or is a few unnamed cells jotted next to the table."""
    values = column.values
    if not written and 2 * np.count_nonzero(np.isnan(values)) > len(values):
        return True
    is_index = bool(_INDEX_NAME.fullmatch(written)) and (is_first or bool(written))
    if column.kind != "number" or not (is_index or _COUNTER_NAME.fullmatch(written)) or len(values) < 3:
        return False
    steps = np.diff(values)
    if (steps == 1).all():
        return True
    if not is_index or (values % 1).any():
        return False
    if not written and list(values[:3]) == [0, 1, 2]:  # pandas' index, repeated by joining tables
        return True
    # An "index" may be a measurement, so it must at least count upwards.
    return bool((steps > 0).all() or (written.lower() != "index" and len(np.unique(values)) == len(values)))

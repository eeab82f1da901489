"""Spreadsheet workbooks, which calamine parses."""

import datetime
import io
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

import numpy as np
from python_calamine import CalamineSheet, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import Cancelled, checkpoint
from normviz._base.text import tr
from normviz._data.reader.archive import check_archive
from normviz._data.reader.grid import HEAD_ROWS, Body, Cells, Grid, Row
from normviz._data.reader.ods import Merge
from normviz._data.reader.spellings import is_number, tidy
from normviz._data.table import folded, listing

ZIP = b"PK\x03\x04"
SIGNATURES = (ZIP, b"\xd0\xcf\x11\xe0")


class Sheet(Grid):
    """One sheet of a workbook: the one asked for, or else the first that shows a table of numbers."""

    def __init__(self, data: bytes, wanted: str | None, header_row: int | None) -> None:
        with _refusing_damage():
            ods_merges = check_archive(data) if data.startswith(ZIP) else None
            book = CalamineWorkbook.from_filelike(io.BytesIO(data))
            # calamine refuses to look for merged cells in an ods file.
            read = partial(book.get_sheet_by_name, load_merged_cells=ods_merges is None)
            sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
            self.names = tuple(each.name for each in sheets)
            if wanted is None:
                visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
                sheet = _likeliest(read, visible or list(self.names))
            else:
                sheet = read(_find_sheet(wanted, self.names))
            self.name = sheet.name
            merges = sheet.merged_cell_ranges if ods_merges is None else ods_merges.get(sheet.name, [])
            self._rows, self._left = _rows_of(sheet, merges), sheet.start[1] if sheet.start else 0
        first = next((at for at, row in enumerate(self._rows) if any(cell != "" for cell in row)), 0)
        end = max(first, header_row or 0) + HEAD_ROWS
        self.head = [Row(at + 1, [_text(cell) for cell in row]) for at, row in enumerate(self._rows[:end])]
        self._merges: dict[int, list[Merge]] = {}  # by the line that they start in
        for merge in merges:
            self._merges.setdefault(merge[0][0] + 1, []).append(merge)

    def merged_over(self, line: int, place: int) -> str:
        checkpoint()
        for (top, first), (_, last) in self._merges.get(line, ()):
            if self._left <= first <= place + self._left <= last:
                return self.head[top].cell(first - self._left)
        return ""

    def as_one_column_of_text(self) -> str | None:
        """The lines of a CSV file that a spreadsheet opened without splitting them, if this is one."""
        cells = [cell for row in self._rows if len(row) == 1 for cell in row]
        is_unsplit = bool(cells) and all(isinstance(cell, str) for cell in cells)
        return "\n".join(map(str, cells)) if is_unsplit and any(map(str.strip, map(str, cells))) else None

    def written(self, place: int) -> list[str]:
        cells = (row[place] for row in self._rows[: len(self.head)])
        return [tidy(cell) if isinstance(cell, str) else "" for cell in cells]

    def body(self, first_line: int, width: int, decimal: str, as_text: Collection[int]) -> Body:
        rows = self._rows[first_line - 1 :]
        columns = []
        for place in range(width):
            checkpoint(place / width)
            cells = [row[place] for row in rows]
            if set(map(type, cells)) <= {float, int}:
                columns.append(Cells(np.array(cells, dtype=float)))
            else:
                numbers = np.array(
                    [cell if type(cell) in (float, int) else np.nan for cell in cells], dtype=float
                )
                texts = [
                    None if type(cell) in (float, int) else _text(cell).strip() or None for cell in cells
                ]
                columns.append(Cells.of(numbers, np.array(texts, dtype=object)))
        return Body(columns, np.arange(first_line, first_line + len(rows)))

    def short_lines(self, lines: Indices, width: int) -> Indices:
        return lines[:0]


@contextmanager
def _refusing_damage() -> Iterator[None]:
    try:
        yield
    except PasswordError:
        raise NormvizError(tr("The workbook has a password. Save a copy without one.")) from None
    except (NormvizError, Cancelled, KeyboardInterrupt, SystemExit, MemoryError):
        raise
    except BaseException as error:  # a panic in calamine's Rust is no Exception, and cannot be imported
        message = tr("The file cannot be read as a workbook. It may be damaged or cut short. ({reason})")
        raise NormvizError(message.format(reason=error)) from None


def _find_sheet(wanted: str, names: tuple[str, ...]) -> str:
    matches = [name for name in names if name == wanted] or [n for n in names if folded(n) == folded(wanted)]
    if matches:
        return matches[0]
    if wanted.isdecimal() and 1 <= int(wanted) <= len(names):
        return names[int(wanted) - 1]
    message = tr("There is no sheet “{name}”. The sheets are {names}.")
    raise NormvizError(message.format(name=wanted, names=listing(names, 25)))


def _likeliest(read: Callable[[str], CalamineSheet], names: list[str]) -> CalamineSheet:
    best: tuple[tuple[int, int], CalamineSheet] | None = None
    for name in names:
        checkpoint()
        sheet = read(name)
        rows = sheet.to_python(nrows=30) if sheet.width > 1 else []
        numbers = sum(is_number(_text(cell)) for row in rows for cell in islice(row, 30))
        if numbers >= 10:
            return sheet
        merit = (numbers, sheet.height * sheet.width)
        if best is None or merit > best[0]:
            best = (merit, sheet)
    if best is None:
        raise NormvizError(tr("The workbook has no sheet of cells."))
    return best[1]


def _rows_of(sheet: CalamineSheet, merges: list[Merge]) -> list[list[object]]:
    """Rows of equal length, from the sheet's row 1 and its first used column."""
    if sheet.start is None:
        return []
    rows: list[list[object]] = []
    for row in sheet.iter_rows():
        checkpoint()
        rows.append(list(row))
    left = sheet.start[1]
    for (top, column), (bottom, last_column) in merges:
        checkpoint()
        # A cell merged downwards stands for each of its rows. One merged across is a title or a group label.
        if column == last_column and 0 <= column - left < sheet.width:
            for below in rows[top + 1 : bottom + 1]:
                below[column - left] = rows[top][column - left]
    return rows


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.timedelta):
        minutes, seconds = divmod(round(abs(cell.total_seconds())), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(cell)

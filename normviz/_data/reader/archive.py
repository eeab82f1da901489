"""How large a compressed workbook really is, found in small pieces before calamine sees it.

calamine fills in the whole rectangle around a sheet's cells, and ends the process if memory runs out. One
cell typed in the far corner of a tiny file is enough for that.
"""

import io
import re
import zipfile
from typing import IO
from xml.parsers import expat

from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SPARE_ROWS

_PIECE = 1 << 18
# Sheets of real data shrink about tenfold, and very regular ones some hundredfold.
_SUSPECT_BYTES, _SUSPECT_RATIO = 100_000_000, 400
# Cells that only carry a format close their own tag, and take no room.
_CELL_WITH_VALUE = re.compile(rb"""[<:]c\s(?:[^<>]*\s)??r=["']([A-Za-z]+)(\d+)["'][^<>]*+(?<!/)>(?!</)""")


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        names = archive.namelist()
        is_ods = "content.xml" in names
        if not is_ods and "xl/workbook.xml" not in map(str.lower, names):
            raise NormvizError(
                tr("The file is an archive, but not an xlsx or ods workbook. Unpack it, or save it as one.")
            )
        size = sum(member.file_size for member in archive.infolist())
        if size > MAX_BYTES or size > max(_SUSPECT_BYTES, _SUSPECT_RATIO * len(data)):
            message = tr("The workbook is too large: it unpacks to {size:,} MB, which is past the limit.")
            raise NormvizError(message.format(size=size // 10**6))
        # zipfile stops at a member's declared size and then checks its sum, so a false size is caught.
        for member in archive.infolist():
            with archive.open(member) as stream:
                if is_ods and member.filename == "content.xml":
                    _OdsExtent().check(stream)
                else:
                    _check_xlsx_part(stream)


def _check_extent(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + SPARE_ROWS or columns > MAX_COLUMNS + 2 or (rows - 1) * (columns - 1) > MAX_CELLS:
        message = tr(
            "A sheet of the workbook is too large: it reaches at least row {rows:,} and column {columns:,}. "
            "The limits are {max_rows:,} rows, {max_columns:,} columns and {max_cells:,} cells. "
            "Look for a stray cell far from the table."
        )
        limits = {"max_rows": MAX_ROWS, "max_columns": MAX_COLUMNS, "max_cells": MAX_CELLS}
        raise NormvizError(message.format(rows=rows, columns=columns, **limits))


def _check_xlsx_part(stream: IO[bytes]) -> None:
    rows = columns = counted_rows = 0
    carried = b""
    while piece := stream.read(_PIECE):
        checkpoint()
        if found := _CELL_WITH_VALUE.findall(carried + piece):
            letters, numbers = zip(*found, strict=True)
            rows = max(rows, *map(int, set(numbers)))
            columns = max(columns, *map(_column_number, set(letters)))
        counted_rows += piece.count(b"<row>")  # positions are optional
        _check_extent(max(rows, counted_rows), max(columns, 1))
        carried = piece[-1000:]


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


class _OdsExtent:
    """Follows the repeat counts of an ods file, where a few bytes can stand for a million rows."""

    def __init__(self) -> None:
        self._rows = self._column = self._widest = 0

    def check(self, stream: IO[bytes]) -> None:
        parser = expat.ParserCreate()
        parser.StartElementHandler = self._start
        while piece := stream.read(_PIECE):
            checkpoint()
            parser.Parse(piece)

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag in ("table:table-cell", "table:covered-table-cell"):
            self._column += int(attributes.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") or name == "table:formula" for name in attributes):
                self._widest = max(self._widest, self._column)
                _check_extent(self._rows, self._widest)
        elif tag == "table:table-row":
            self._rows += int(attributes.get("table:number-rows-repeated", 1))
            self._column = 0
        elif tag == "table:table":
            self._rows = self._widest = 0

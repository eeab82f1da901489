"""Text with separators. The csv module reads its first rows for the guesses, and pandas reads the rest."""

import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, islice

import numpy as np

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_COLUMNS, check_lines, check_widening
from normviz._data.reader.grid import HEAD_COLUMNS, HEAD_ROWS, Body, Cells, Grid, Row, preamble_length, spread
from normviz._data.reader.parsing import parse
from normviz._data.reader.spellings import is_value, tidy

_HEAD_BYTES = 1 << 21
_BLOCK_BYTES = 1 << 18
_LONGEST_LINE = 200 * MAX_COLUMNS
_LONGEST_GLIMPSE = 1 << 16  # the csv module refuses much longer cells
_SEPARATORS = ("\t", ";", ",", "|", "，", " ")


def count_bytes(data: bytes, byte: int) -> int:
    """Several times faster than `bytes.count`."""
    view, step = np.frombuffer(data, np.uint8), 1 << 18
    return sum(int(np.count_nonzero(view[at : at + step] == byte)) for at in range(0, len(view), step))


class Delimited(Grid):
    separator: str

    def __init__(self, utf8: bytes, separator: str | None, header_row: int | None, *, is_file: bool) -> None:
        self._data = _with_plain_line_ends(utf8)
        self._is_file = is_file
        self._line_count = count_bytes(self._data, ord("\n")) + 1
        check_lines(self._line_count - self._data.endswith(b"\n"))
        self._head_lines = self._first_lines(header_row or 1)
        if max(map(len, self._head_lines)) > _LONGEST_LINE:
            message = tr(
                "A line of the text is far longer than a table of {limit:,} columns, the limit, needs."
            )
            raise NormvizError(message.format(limit=MAX_COLUMNS))
        lines = [line.decode() for line in self._head_lines]
        if declared := re.fullmatch(r'"?sep=(.)"?\s*', lines[0]):  # a hint for Excel
            separator, lines[0] = separator or declared[1], "\n"
        self.separator = separator or _guess_separator(lines[(header_row or 1) - 1 :])
        self.head = list(_rows(lines, self.separator))

    def _first_lines(self, from_line: int) -> list[bytes]:
        stream = io.BytesIO(self._data)
        lines = list(islice(stream, min(from_line, self._line_count) + 15))
        enough, end = len(lines) + HEAD_ROWS, stream.tell() + _HEAD_BYTES
        while len(lines) < enough and stream.tell() < end and (line := stream.readline()):
            lines.append(line)
            enough += not line.strip(b" \t\r\n,;")
        return lines

    def written(self, place: int) -> list[str]:
        return [row.cell(place) for row in self.head]

    def body(self, first_line: int, width: int, decimal: str, as_text: Collection[int]) -> Body:
        line_count = self._line_count - first_line + 1 - self._data.endswith(b"\n")
        check_lines(line_count, width)
        if line_count < 1:
            return Body([Cells(np.empty(0))] * width, np.arange(0))
        data, separator = self._data, self.separator
        start = sum(map(len, self._head_lines[: first_line - 1]))
        if not separator.isascii():  # pandas' fast parser needs a one-byte separator
            data, start, separator = data[start:].replace(separator.encode(), b"\x1f"), 0, "\x1f"
        # pandas must be told the widest row: one that begins a chunk it would cut short without a word.
        room = width
        if not _plainly_within(width, data, start, separator):
            room = max(width, _widest_row(data, start, separator, first_line))
            check_widening(line_count, width, room)
        columns = parse(data, start, line_count, room, separator, decimal, as_text)
        rows = len(columns[0].numbers)
        lines = np.arange(first_line, first_line + rows)
        if rows < line_count:
            lines[1:] += np.cumsum(_line_breaks(columns))[:-1]
        return Body(columns, lines)

    def short_lines(self, lines: Indices, width: int) -> Indices:
        text = self._data.split(b"\n")
        short: list[int] = []
        for line in lines.tolist():
            checkpoint()
            following = (text[at].decode() + "\n" for at in range(line - 1, len(text)))
            count = len(next(_rows(following, self.separator, line)).cells)
            if count < width:
                # Some programs leave off a row's last empty cells, but then other rows show it too.
                if self._is_file and line == len(text) and not short:
                    message = tr(
                        "The file seems cut short: its last row, {line:,}, has {count} of {width} cells."
                    )
                    raise NormvizError(message.format(line=line, count=count, width=width))
                short.append(line)
        return np.array(short, dtype=np.intp)


def _with_plain_line_ends(data: bytes) -> bytes:
    """Make every line end in a line feed. Fixed-width exports pad with NUL, and DOS ended files with ^Z."""
    if b"\r" in data:
        view, step = np.frombuffer(data, np.uint8), 1 << 18
        blocks = (view[at : at + step + 1] for at in range(0, len(view), step))
        if any(((block[:-1] == ord("\r")) & (block[1:] != ord("\n"))).any() for block in blocks):
            data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return (data.replace(b"\0", b"") if b"\0" in data else data).removesuffix(b"\x1a")


def _blocks(data: bytes, start: int) -> Iterator[bytes]:
    """Whole lines from the byte `start` on, as many at a time as suit a checkpoint."""
    while start < len(data):
        checkpoint()
        end = data.find(b"\n", start + _BLOCK_BYTES) + 1 or len(data)
        yield data[start:end]
        start = end


def _plainly_within(width: int, data: bytes, start: int, separator: str) -> bool:
    """Whether a count of each line's separators shows that no row has more than `width` cells."""
    mark = separator.encode()
    all_else = bytes(set(range(256)) - {*mark, ord("\n")})
    quoted_cell = re.compile(rb'"(?<![^%b\n]")[^"\n]*(?:""[^"\n]*)*"' % re.escape(mark))
    for block in _blocks(data, start):
        if b'"' in block and b'"' in (block := quoted_cell.sub(b"_", block)):
            return False
        if separator == " ":
            if any(len(line.split()) > width for line in io.BytesIO(block)):
                return False
        elif mark * width in block.translate(None, all_else):
            return False
    return True


def _widest_row(data: bytes, start: int, separator: str, first_line: int) -> int:
    """The most cells in any row. Refuses a quotation that is still open at the end."""
    lines = (line.decode() for block in _blocks(data, start) for line in io.BytesIO(block))
    widest = 0
    for row in _rows(chain(lines, ["\n"]), separator, first_line):
        widest = max(widest, len(row.cells))
    if row.cells:  # the blank line that was added is inside it
        message = tr("A quotation mark in row {line:,} is never closed. The file may have been cut short.")
        raise NormvizError(message.format(line=row.line))
    return widest


def _rows(lines: Iterable[str], separator: str, first_line: int = 1) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = first_line
    try:
        for cells in reader:
            yield Row(start, cells)
            start = first_line + reader.line_num
    except csv.Error:
        message = tr(
            "Row {line:,} has a quotation mark that is never closed, or a cell too long for a table."
        )
        raise NormvizError(message.format(line=start)) from None


def _guess_separator(lines: list[str]) -> str:
    """The separator that cuts the rows most evenly, and leaves the most text in whole numbers and dates."""
    lines = [line[:_LONGEST_GLIMPSE] for line in lines]
    lines = lines[preamble_length(lines) :]

    def merit(separator: str) -> float:
        checkpoint()
        if not any(separator in line for line in lines):
            return 0
        try:
            rows = [row.cells for row in _rows(lines, separator) if not row.is_blank]
        except NormvizError:
            return 0
        widths = Counter(min(len(cells), HEAD_COLUMNS) for cells in rows if len(cells) > 1)
        if not widths:
            return 0
        width, even = widths.most_common(1)[0]
        cells = [tidy(cell) for row in spread(rows, 20) for cell in row[:HEAD_COLUMNS]]
        in_values = sum(len(cell) for cell in cells if is_value(cell)) / (sum(map(len, cells)) + 1)
        opens_evenly = min(len(rows[0]), HEAD_COLUMNS) == width
        # Spaces also stand inside cells, and tabs and semicolons hardly ever do.
        return (
            even
            / len(rows)
            * (0.1 + in_values)
            * (1 if not opens_evenly else 3 if separator in "\t;" and even == len(rows) else 1.2)
            / (2 if separator == " " else 1)
        )

    merits = {separator: merit(separator) for separator in _SEPARATORS}
    return max(merits, key=merits.__getitem__) if any(merits.values()) else ","


def _line_breaks(columns: list[Cells]) -> Indices:
    """How many line breaks each row's quoted cells hold."""
    breaks = np.zeros(len(columns[0].numbers), dtype=np.intp)
    for cells in columns:
        if cells.codes is not None:
            breaks += np.array([*(text.count("\n") for text in cells.texts), 0])[cells.codes]
    return breaks

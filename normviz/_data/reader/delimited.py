"""Text with separators. The csv module reads its first rows for the guesses, and pandas reads the rest."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice
from typing import BinaryIO, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_COLUMNS, SPARE_ROWS, check_size
from normviz._data.reader.grid import HEAD_COLUMNS, HEAD_ROWS, Body, Cells, Grid, Row, preamble_length, spread
from normviz._data.reader.spellings import is_value, tidy

_CHUNK_BYTES = 1 << 21
_CHUNK_BYTES_PER_COLUMN = 1 << 14  # pandas pays for each column of each chunk, so wide tables get long ones
_PARSERS = 2
_HEAD_BYTES = 1 << 21
_LONGEST_LINE = 200 * MAX_COLUMNS
_LONGEST_GLIMPSE = 1 << 16  # the csv module refuses much longer cells
_SEPARATORS = ("\t", ";", ",", "|", "，", " ")
# Left to pandas for speed. Every other spelling is known to `spellings`.
_COMMON_MISSING = ["", "NA", "NaN", "nan"]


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
        check_size(self._line_count - SPARE_ROWS, 1)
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
        capacity = self._line_count - first_line + 1
        check_size(capacity - SPARE_ROWS, width, spare_columns=2)
        numbers = list(np.empty((width, capacity)))
        codes: dict[int, Indices] = {}
        texts: dict[int, list[str | None]] = {}  # each piece's distinct texts, one piece after another
        rows = 0
        for frame in self._chunks(first_line, width, decimal, as_text):
            check_size(capacity - SPARE_ROWS, frame.shape[1], spare_columns=2)
            numbers += [np.full(capacity, np.nan) for _ in range(len(numbers), frame.shape[1])]
            here = slice(rows, rows + len(frame) - 1)
            for place, (_, series) in enumerate(frame.items()):
                if series.dtype.kind in "iuf":
                    numbers[place][here] = series.to_numpy()[1:]
                    continue
                numbers[place][here] = np.nan
                if place not in codes:
                    codes[place], texts[place] = np.full(capacity, -1), []
                own_codes, own_texts = _coded(np.asarray(series.array, dtype=object)[1:])
                codes[place][here] = own_codes + len(texts[place])
                texts[place] += own_texts
            rows = here.stop
        columns = []
        for place, column in enumerate(numbers):
            checkpoint()
            if any(texts.get(place, ())):
                merged, distinct = pd.factorize(np.array([*texts.pop(place), None], dtype=object))
                columns.append(Cells(column[:rows], merged[codes.pop(place)[:rows]], distinct.tolist()))
            else:
                columns.append(Cells(column[:rows]))
        lines = np.arange(first_line, first_line + rows)
        if rows < capacity - self._data.endswith(b"\n"):
            lines[1:] += np.cumsum(_line_breaks(columns))[:-1]
        return Body(columns, lines)

    def _chunks(
        self, first_line: int, width: int, decimal: str, as_text: Collection[int]
    ) -> Iterator[pd.DataFrame]:
        """Parse the text piece by piece."""
        data, fields = self._data, width
        start = sum(map(len, self._head_lines[: first_line - 1]))
        roomy = min(len(data) // 16, 2 * _CHUNK_BYTES)  # as large as leaves the progress bar smooth
        size = usual_size = max(_CHUNK_BYTES, roomy, width * _CHUNK_BYTES_PER_COLUMN)
        separator = self.separator
        if not separator.isascii():  # pandas' fast parser needs a one-byte separator
            start = len(data[:start].replace(separator.encode(), b"\x1f"))
            data, separator = data.replace(separator.encode(), b"\x1f"), "\x1f"
        parse = partial(_parse, data, separator=separator, decimal=decimal, as_text=as_text)
        # pandas parses without the GIL, so the next pieces are begun in the hope that this one ends well.
        ahead: deque[tuple[int, Future[pd.DataFrame]]] = deque()
        with ThreadPoolExecutor(_PARSERS) as pool:
            while start < len(data):
                checkpoint(start / len(data))
                while len(ahead) <= _PARSERS and (begin := ahead[-1][0] if ahead else start) < len(data):
                    end = data.find(b"\n", begin + (usual_size if ahead else size)) + 1 or len(data)
                    ahead.append((end, pool.submit(parse, slice(begin, end), fields)))
                end, parsing = ahead.popleft()
                try:
                    frame = parsing.result()
                except pd.errors.ParserError as error:
                    ahead.clear()
                    if long_row := re.search(r"saw (\d+)", str(error)):
                        fields = max(int(long_row[1]), 2 * fields - width)
                        check_size(data.count(b"\n", start, end), fields)
                    elif end < len(data):  # the piece ended inside a quoted cell
                        size *= 2
                    else:
                        raise _unparsable(error, data.count(b"\n", 0, start)) from None
                else:
                    yield frame
                    start, size = end, usual_size

    def short_lines(self, lines: Indices, width: int) -> Indices:
        text = self._data.split(b"\n")
        short: list[int] = []
        for line in lines.tolist():
            checkpoint()
            following = (text[at].decode() + "\n" for at in range(line - 1, len(text)))
            count = len(next(_rows(following, self.separator)).cells)
            if count < width:
                # Some programs leave off a row's last empty cells, but then other rows show it too.
                if self._is_file and line == len(text) and not short:
                    message = tr(
                        "The file seems cut short: its last row, {line:,}, has {count} of {width} cells."
                    )
                    raise NormvizError(message.format(line=line, count=count, width=width))
                short.append(line)
        return np.array(short, dtype=np.intp)


def _coded(cells: NDArray[np.object_]) -> tuple[Indices, list[str | None]]:
    """Each cell's place in a list of texts, where None is a missing one and a text may come twice.

    pandas makes one object of each text, and their addresses are quicker to compare.
    """
    codes, addresses = pd.factorize(np.frombuffer(cells.tobytes(), np.intp))
    examples = np.empty(len(addresses), dtype=np.intp)
    examples[codes] = np.arange(len(codes))
    distinct = cells[examples]
    # Whole numbers past 64 bits arrive as ints.
    return codes, [None if gap else str(each) for each, gap in zip(distinct, pd.isna(distinct), strict=True)]


class _Utf8:
    """pandas takes anything with a `read`. A real binary stream it would decode, only to encode it again."""

    def __init__(self, *parts: memoryview) -> None:
        self._parts = deque(parts)

    def read(self, size: int) -> bytes:
        part = self._parts.popleft() if self._parts else memoryview(b"")
        if len(part) > size:
            self._parts.appendleft(part[size:])
        return bytes(part[:size])

    def __iter__(self) -> Iterator[bytes]:
        return iter(b"".join(self._parts).splitlines(keepends=True))


def _parse(
    data: bytes, piece: slice, fields: int, separator: str, decimal: str, as_text: Collection[int]
) -> pd.DataFrame:
    """The frame begins with an extra row, which tells pandas the width.

    pandas' own `chunksize` would cut a long row short without a word, if the row happened to begin a chunk.
    """
    first_row = separator.join("0" * fields).encode() + b"\n"
    return pd.read_csv(
        cast(BinaryIO, _Utf8(memoryview(first_row), memoryview(data)[piece])),
        dtype=dict.fromkeys(as_text, object),
        sep=r"\s+" if separator == " " else separator,
        decimal="." if decimal == separator else decimal,
        header=None,
        na_values=_COMMON_MISSING,
        keep_default_na=False,
        skip_blank_lines=False,
        skipinitialspace=separator == " " or data.find(b" ", piece.start, piece.stop) >= 0,  # it is slower
        low_memory=False,
    )


def _with_plain_line_ends(data: bytes) -> bytes:
    """Make every line end in a line feed. Fixed-width exports pad with NUL, and DOS ended files with ^Z."""
    if b"\r" in data:
        view, step = np.frombuffer(data, np.uint8), 1 << 18
        pieces = (view[at : at + step + 1] for at in range(0, len(view), step))
        if any(((piece[:-1] == ord("\r")) & (piece[1:] != ord("\n"))).any() for piece in pieces):
            data = data.replace(b"\r\r\n", b"\n").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    return (data.replace(b"\0", b"") if b"\0" in data else data).removesuffix(b"\x1a")


def _rows(lines: Iterable[str], separator: str) -> Iterator[Row]:
    if separator == " ":
        lines = (line.replace("\t", " ").strip(" \r\n") + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    start = 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = reader.line_num + 1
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


def _unparsable(error: Exception, lines_before: int) -> NormvizError:
    if opened := re.search(r"EOF inside string starting at row (\d+)", str(error)):
        message = tr("A quotation mark in row {line:,} is never closed. The file may have been cut short.")
        return NormvizError(message.format(line=lines_before + int(opened[1])))
    return NormvizError(tr("The text cannot be read as a table: {reason}").format(reason=str(error).strip()))

"""pandas parses the rows of a text, piece by piece and on two threads."""

import re
from collections import deque
from collections.abc import Collection, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, BinaryIO, NamedTuple, cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import check_widening

_PIECE_BYTES = 1 << 21
_PIECE_BYTES_PER_COLUMN = 1 << 14  # pandas pays for each column of each piece, so wide tables get long ones
_PARSERS = 2
_AHEAD = 4  # enough pieces to keep the parsers busy while the caller stores one
_READ_BYTES = 1 << 16  # pandas reserves many times the memory that it is handed at once
_SHORT_TEXT = np.dtype("S16")
# Left to pandas for speed. Every other spelling is known to `spellings`.
_COMMON_MISSING = ["", "NA", "NaN", "nan"]
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
# Before 3.1, pandas' usual converter stops after 17 digits, leading zeros included.
_EXACT_FLOATS: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


class Coded(NamedTuple):
    """Cells that are not all numbers."""

    codes: Indices  # each cell's place in `texts`
    texts: list[str]  # "" is a missing one, and a text may come twice


class Piece(NamedTuple):
    rows: int
    columns: list[Floats | Coded]


def pieces(
    data: bytes, start: int, width: int, separator: str, decimal: str, as_text: Collection[int]
) -> Iterator[Piece]:
    """The rows from the byte `start` on, in `width` columns, or in more once some row runs past them."""
    if not separator.isascii():  # pandas' fast parser needs a one-byte separator
        start = len(data[:start].replace(separator.encode(), b"\x1f"))
        data, separator = data.replace(separator.encode(), b"\x1f"), "\x1f"
    parse, fields = _Parser(data, separator, decimal, as_text).parse, width
    roomy = min(len(data) // 16, 2 * _PIECE_BYTES)  # as large as leaves the progress bar smooth
    size = usual_size = max(_PIECE_BYTES, roomy, width * _PIECE_BYTES_PER_COLUMN)
    # pandas parses without the GIL, so the next pieces are begun in the hope that this one ends well.
    ahead: deque[tuple[int, Future[Piece]]] = deque()
    pool = ThreadPoolExecutor(_PARSERS)
    try:
        while start < len(data):
            checkpoint(start / len(data))
            while len(ahead) < _AHEAD and (begin := ahead[-1][0] if ahead else start) < len(data):
                end = data.find(b"\n", begin + (usual_size if ahead else size)) + 1 or len(data)
                ahead.append((end, pool.submit(parse, slice(begin, end), fields)))
            end, parsing = ahead.popleft()
            try:
                piece = parsing.result()
            except pd.errors.ParserError as error:
                while ahead:
                    ahead.pop()[1].cancel()
                if long_row := re.search(r"saw (\d+)", str(error)):
                    fields = max(int(long_row[1]), 2 * fields - width)
                    check_widening(data.count(b"\n", start, end), width, fields)
                elif end < len(data):  # the piece ended inside a quoted cell
                    size *= 2
                else:
                    raise _unparsable(error, data.count(b"\n", 0, start)) from None
            else:
                yield piece
                start, size = end, usual_size
    finally:
        pool.shutdown(cancel_futures=True)


class _Utf8:
    """pandas takes anything with a `read`. A real binary stream it would decode, only to encode it again."""

    def __init__(self, *parts: memoryview) -> None:
        self._parts = deque(parts)

    def read(self, size: int) -> bytes:
        size = min(size, _READ_BYTES)
        part = self._parts.popleft() if self._parts else memoryview(b"")
        if len(part) > size:
            self._parts.appendleft(part[size:])
        return bytes(part[:size])

    def __iter__(self) -> Iterator[bytes]:
        return iter(b"".join(self._parts).splitlines(keepends=True))


class _Parser:
    def __init__(self, data: bytes, separator: str, decimal: str, as_text: Collection[int]) -> None:
        self._data, self._separator = data, separator
        self._decimal = "." if decimal == separator else decimal
        # Short texts are taken as bytes, for which pandas needs neither an object each nor the GIL.
        self._types: dict[int, np.dtype[Any]] = dict.fromkeys(as_text, _SHORT_TEXT)

    def parse(self, span: slice, fields: int) -> Piece:
        types = self._types.copy()  # the other thread may change them
        frame = self._frame(span, fields, types)
        columns = [
            np.asarray(series.array, types.get(at))[1:] for at, (_, series) in enumerate(frame.items())
        ]
        if too_long := [place for place, cells in enumerate(columns) if _may_be_cut(cells)]:
            self._types.update(dict.fromkeys(too_long, np.dtype(object)))
            return self.parse(span, fields)
        return Piece(len(frame) - 1, [each if each.dtype.kind == "f" else _coded(each) for each in columns])

    def _frame(self, span: slice, fields: int, types: dict[int, np.dtype[Any]]) -> pd.DataFrame:
        """The frame begins with an extra row, which tells pandas the width, and not to try whole numbers.

        pandas' own `chunksize` would cut a long row short without a word, if the row began a chunk.
        """
        data, separator = self._data, self._separator
        first_row = separator.join(["0e0"] * fields).encode() + b"\n"  # no separator is a letter or digit
        frame: pd.DataFrame = pd.read_csv(
            cast(BinaryIO, _Utf8(memoryview(first_row), memoryview(data)[span])),
            dtype=types or None,  # pandas is slower with any dict, even an empty one
            sep=r"\s+" if separator == " " else separator,
            decimal=self._decimal,
            header=None,
            na_values=_COMMON_MISSING,
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=separator == " " or data.find(b" ", span.start, span.stop) >= 0,  # it is slower
            low_memory=False,
            **_EXACT_FLOATS,
        )
        return frame


def _may_be_cut(cells: NDArray[Any]) -> bool:
    """Whether some text fills all the bytes that it was given."""
    size = _SHORT_TEXT.itemsize
    return cells.dtype == _SHORT_TEXT and bool(cells.view(np.uint8)[size - 1 :: size].any())


def _coded(cells: NDArray[Any]) -> Coded:
    if cells.dtype == _SHORT_TEXT:
        codes, examples = _alike(*cells.view(np.uint64).reshape(-1, _SHORT_TEXT.itemsize // 8).T)
        texts = map(bytes.decode, cells[examples].tolist())
        return Coded(codes, ["" if text in _COMMON_MISSING else text for text in texts])
    # pandas makes one object of each text, and their addresses are quicker to compare.
    codes, examples = _alike(np.frombuffer(cells.tobytes(), np.uintp))
    pairs = zip(cells[examples], pd.isna(cells[examples]), strict=True)
    return Coded(codes, ["" if gap else text for text, gap in pairs])


def _alike(first: NDArray[np.integer], *others: NDArray[np.integer]) -> tuple[Indices, Indices]:
    """A code for each row, the same where all the keys are, and a row for each code."""
    codes, distinct = pd.factorize(first)
    for key in filter(np.any, others):
        codes, distinct = pd.factorize(codes * len(key) + pd.factorize(key)[0])
    examples = np.empty(len(distinct), dtype=np.intp)
    examples[codes] = np.arange(len(codes))
    return codes, examples


def _unparsable(error: Exception, lines_before: int) -> NormvizError:
    if opened := re.search(r"EOF inside string starting at row (\d+)", str(error)):
        message = tr("A quotation mark in row {line:,} is never closed. The file may have been cut short.")
        return NormvizError(message.format(line=lines_before + int(opened[1])))
    return NormvizError(tr("The text cannot be read as a table: {reason}").format(reason=str(error).strip()))

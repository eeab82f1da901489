"""The rows of a text as columns of cells, by `pandas.read_csv`."""

import io
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from normviz._base.arrays import Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.reader.grid import Cells

# Chunks bound the memory and the time between checkpoints, and a stray word makes text of only its own.
_CHUNK_CELLS = 1 << 19
_MOST_CHUNK_ROWS = 1 << 16
_FEWEST_CHUNK_ROWS = 1000  # pandas pays for each column of each chunk
# Left to pandas for speed. Every other spelling is known to `spellings`.
_COMMON_MISSING = frozenset({"", "NA", "NaN", "nan"})
_PANDAS = tuple(map(int, pd.__version__.split(".")[:2]))
# Before 3.1, pandas' usual converter stops after 17 digits, leading zeros included.
_EXACT_FLOATS: dict[str, Any] = {"float_precision": "round_trip"} if _PANDAS < (3, 1) else {}


def parse(
    text: bytes, start: int, lines: int, width: int, separator: str, decimal: str, as_text: Collection[int]
) -> list[Cells]:
    """The `width` columns of the `lines` lines from the byte `start` on. No row may have more cells."""
    stream = io.BytesIO(text)
    stream.seek(start)
    columns = [_Column(lines) for _ in range(width)]
    rows, converted = 0, set()
    try:
        with pd.read_csv(
            stream,
            sep=r"\s+" if separator == " " else separator,
            decimal="." if decimal == separator else decimal,
            header=None,
            names=range(width),
            dtype=dict.fromkeys(as_text, object) or None,
            na_values=list(_COMMON_MISSING),
            keep_default_na=False,
            skip_blank_lines=False,
            skipinitialspace=True,
            chunksize=min(max(_CHUNK_CELLS // width, _FEWEST_CHUNK_ROWS), _MOST_CHUNK_ROWS),
            low_memory=False,
            **_EXACT_FLOATS,
        ) as chunks:
            for chunk in chunks:
                for place, (_, series) in enumerate(chunk.items()):
                    checkpoint(rows / lines)
                    cells = np.asarray(series)
                    if cells.dtype.kind in "iuf" or pd.api.types.infer_dtype(cells) in ("string", "empty"):
                        columns[place].put(rows, cells)
                    elif not pd.isna(cells).all():
                        converted.add(place)
                rows += len(chunk)
    except pd.errors.ParserError as error:
        message = tr("The text cannot be read as a table: {reason}")
        raise NormvizError(message.format(reason=str(error).strip())) from None
    if converted:  # pandas made objects of its own, such as booleans, which have lost their spelling
        return parse(text, start, lines, width, separator, decimal, {*as_text, *converted})
    return [column.cells(rows) for column in columns]


class _Column:
    """Gathers a column's chunks, each of numbers or of texts."""

    def __init__(self, most_rows: int) -> None:
        self._numbers = np.full(most_rows, np.nan)
        self._codes: Indices | None = None
        self._texts: dict[str, int] = {}  # each with its code

    def put(self, row: int, cells: NDArray[Any]) -> None:
        here = slice(row, row + len(cells))
        if cells.dtype != object:
            self._numbers[here] = cells
            return
        if self._codes is None:
            self._codes = np.full(len(self._numbers), -1, np.intp)
        places, texts = pd.factorize(cells)  # a missing cell has the place −1
        known = self._texts
        # Beside a whole number too large for its types, pandas leaves the missing cells as they are written.
        codes = [-1 if text in _COMMON_MISSING else known.setdefault(text, len(known)) for text in texts]
        self._codes[here] = np.array([*codes, -1])[places]

    def cells(self, rows: int) -> Cells:
        if self._codes is None or not self._texts:
            return Cells(self._numbers[:rows])
        return Cells(self._numbers[:rows], self._codes[:rows], list(self._texts))

"""Opening a file or pasted text."""

import io
from pathlib import Path

import pandas as pd

from normviz._base.errors import NormvizError
from normviz._data.reading import Reading
from normviz._data.table import Column, Source, Table


def read_file(path: Path, reading: Reading, source: Source) -> Table:
    try:
        return read_text(path.read_text(encoding="utf-8-sig"), reading, source)
    except (OSError, ValueError) as error:
        raise NormvizError(str(error)) from error


def read_text(text: str, reading: Reading, source: Source) -> Table:
    separator = reading.separator or ("\t" if "\t" in text else ",")
    frame = pd.read_csv(io.StringIO(text), sep=separator)
    columns = tuple(
        Column(str(name), "number", cells.to_numpy(float))
        if cells.dtype.kind in "if"
        else Column.of_text(str(name), cells.fillna("").astype(str).tolist())
        for name, cells in frame.items()
    )
    return Table(columns, source, reading=Reading("utf-8", None, separator, ".", 1))

"""Stata, SPSS and Parquet files. They know their columns' names and types, so there is little to guess."""

import io
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from normviz._base.errors import NormvizError
from normviz._base.progress import Cancelled, checkpoint
from normviz._base.text import tr
from normviz._data.limits import MAX_BYTES, MAX_CELLS, MAX_ROWS, check_size
from normviz._data.reader.frame import read_frame
from normviz._data.reader.readstat import read_aside
from normviz._data.reader.spellings import tidy
from normviz._data.reading import Reading
from normviz._data.table import Column, Source, Table, distinct, find_columns, listing

_SIGNATURES = {
    "Stata": re.compile(rb"<stata_dta>|[\x68-\x73][\x01\x02]\x01"),
    "SPSS": re.compile(rb"\$FL[23]"),
    "Parquet": re.compile(rb"PAR1[\x00-\x08\x15]"),  # and not the header of a table of genes
}
_UNICODE_STATA = re.compile(rb"<stata_dta><header><release>(11[89]|1[2-9])")
OLD_STATA_ENCODING = "cp1252"


def format_of(start: bytes) -> str | None:
    return next((name for name, signature in _SIGNATURES.items() if signature.match(start)), None)


def hides_its_encoding(start: bytes) -> bool:
    return format_of(start) == "Stata" and not _UNICODE_STATA.match(start)


def read_typed_file(path: Path, data: bytes, reading: Reading, source: Source) -> Table:
    kind = format_of(data)
    if (reading.sheet, reading.separator, reading.header_row) != (None, None, None):
        message = tr("“{name}” holds {kind} data, so it has no sheet, separator or header row to set.")
        raise NormvizError(message.format(name=source.title, kind=kind))
    with _refusing_damage(source.title, kind):
        frame, labels = (_parquet(data), {}) if kind == "Parquet" else _labelled(path, kind, reading.encoding)
    if frame.empty:
        raise NormvizError(tr("“{name}” is empty.").format(name=source.title))
    names = [str(name) for name in frame.columns]
    as_levels, as_codes = (set(find_columns(each, names)) for each in (reading.categorical, reading.numeric))
    coded = {name for name in labels if frame[name].dtype.kind in "iuf"}
    unlabelled = replace(reading, encoding=None, categorical=tuple(as_levels - coded))
    table = read_frame(frame, unlabelled)
    columns, partly = [], []
    for column in table.columns:
        checkpoint()
        if column.name in coded - as_codes and column.kind == "number":
            named = {code: tidy(label) for code, label in labels[column.name].items() if tidy(label)}
            present = np.unique(column.values[~column.gaps]).tolist()
            if column.name in as_levels or all(code in named for code in present):
                column = _with_labels(column, present, named)
            else:
                partly += [
                    f"{column.name}: {column.spelt(code)} = {named[code]}"
                    for code in present
                    if code in named
                ]
        columns.append(column)
    notices = list(table.notices)
    if partly:
        message = tr("Read as numbers, since only some of their values have labels: {labels}.")
        notices.append(message.format(labels=listing(partly)))
    return replace(table, columns=tuple(columns), origin=source, notices=tuple(notices), reading=reading)


def _with_labels(column: Column, codes: list[float], labels: Mapping[float, str]) -> Column:
    """The levels keep their codes' order, so the baseline is the one that the file's own program uses."""
    levels = distinct([labels.get(code) or column.spelt(code) for code in codes])
    places = np.where(column.gaps, np.nan, np.searchsorted(codes, column.values))
    return Column(column.name, "category", places, tuple(levels))


def _labelled(path: Path, kind: str | None, encoding: str | None) -> tuple[pd.DataFrame, dict[str, Any]]:
    function = "read_dta" if kind == "Stata" else "read_sav"
    arguments = [str(path), function, encoding or "", str(MAX_ROWS), str(MAX_CELLS)]
    shape, columns, labels = read_aside(arguments, checkpoint)
    check_size(*shape, spare_columns=2)
    return pd.DataFrame(columns), labels


def _parquet(data: bytes) -> pd.DataFrame:
    try:
        from pyarrow.parquet import ParquetFile
    except ImportError:
        message = tr(
            "Reading Parquet needs pyarrow, which is large and so is an extra. "
            "Install it with “pip install 'normviz[parquet]'”, or save the table as CSV."
        )
        raise NormvizError(message) from None
    file = ParquetFile(io.BytesIO(data))
    check_size(file.metadata.num_rows, file.metadata.num_columns, spare_columns=2)
    groups = (file.metadata.row_group(place) for place in range(file.metadata.num_row_groups))
    if (size := sum(group.total_byte_size for group in groups)) > MAX_BYTES:
        message = tr("The file unpacks to {size:,} bytes, and the limit is {limit:,}.")
        raise NormvizError(message.format(size=size, limit=MAX_BYTES))
    frame: pd.DataFrame = file.read().to_pandas(ignore_metadata=True)
    return frame.loc[:, ~frame.columns.astype(str).str.startswith("__index_level_")]  # pandas' row numbers


@contextmanager
def _refusing_damage(name: str, kind: str | None) -> Iterator[None]:
    try:
        yield
    except (NormvizError, Cancelled, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own
        message = tr("“{name}” cannot be read as {kind} data. It may be damaged or cut short. ({reason})")
        raise NormvizError(message.format(name=name, kind=kind, reason=error)) from None

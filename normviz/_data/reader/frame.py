"""From a pandas DataFrame to a Table. Its types are believed, and its text is read as a file's would be."""

from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.limits import check_size
from normviz._data.reader.assemble import forced_kinds, is_beside_the_data
from normviz._data.reader.grid import Cells
from normviz._data.reader.inference import TypeInference
from normviz._data.reading import Reading
from normviz._data.table import Column, Table, distinct, listing


def read_frame(frame: pd.DataFrame, reading: Reading) -> Table:
    """The index is left out, and notices count the rows from 1."""
    if reading != Reading(decimal=reading.decimal, categorical=reading.categorical, numeric=reading.numeric):
        raise NormvizError(tr("Of the reading options, a DataFrame takes categorical, numeric and decimal."))
    if frame.empty:
        raise NormvizError(tr("The DataFrame is empty."))
    check_size(*frame.shape, spare_columns=2)
    written = [
        " ".join(map(str, label)) if isinstance(label, tuple) else str(label) for label in frame.columns
    ]
    names = distinct([name or f"V{place + 1}" for place, name in enumerate(written)])
    forced = forced_kinds(reading, names)
    inference = TypeInference(
        np.arange(1, len(frame) + 1), reading.decimal or ".", reading.decimal is not None
    )
    columns: list[Column] = []
    left_out = []
    for name, (_, values) in zip(names, frame.items(), strict=True):
        kind = forced.get(name, "category" if isinstance(values.dtype, pd.CategoricalDtype) else None)
        columns.append(inference.column(name, _cells(values), kind))
        if kind is None and is_beside_the_data(name, columns[-1], is_first=len(columns) == 1):
            left_out.append(name)
    notices = inference.notices()
    if renamed := [name for name, before in zip(names, written, strict=True) if name != before]:
        notices.append(
            tr("Columns with an empty or repeated name are now {names}.").format(names=listing(renamed))
        )
    return Table(tuple(columns), "DataFrame", tuple(notices), reading, left_out=tuple(left_out))


def _cells(values: "pd.Series[Any]") -> Cells:
    if values.dtype.kind in "biuf":
        return Cells(values.to_numpy(float, copy=True, na_value=np.nan))
    numbers, texts = np.full(len(values), np.nan), np.full(len(values), None, dtype=object)
    for row, (cell, is_missing) in enumerate(zip(values.tolist(), values.isna().tolist(), strict=True)):
        if isinstance(cell, Real):
            numbers[row] = cell
        elif not is_missing:
            texts[row] = str(cell)
    return Cells.of(numbers, texts)

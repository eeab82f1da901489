"""The public way to read a table."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

from normviz._api.frames import is_frame
from normviz._api.printing import table
from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.dataset import Selection, prepare
from normviz._data.reading import Reading, column_names
from normviz._data.sources import source_for
from normviz._data.table import Table, listing

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """A table ready to fit. Its arrays are read-only."""

    X: Floats  # rows × names
    y: Floats
    names: tuple[str, ...]
    notices: tuple[str, ...]  # everything that was dropped, retyped or guessed
    _target: str = "y"

    def __repr__(self) -> str:
        heading = f"Dataset: {len(self.y):,} rows, target {self._target}, features {listing(self.names, 25)}"
        return table(heading, [[notice] for notice in self.notices])


def load(
    source: "str | os.PathLike[str] | pd.DataFrame",
    *,
    target: str | None = None,
    drop: Iterable[str] = (),
    **reading: Any,
) -> Dataset:
    """Read a table file, a DataFrame or `"sample:NAME"`, and encode it for `fit`.

    `target` defaults to a sample's own, or else the last usable column; `drop` names columns to leave out.
    `reading` overrides the reader's guesses: `encoding`, `sheet`, `separator`, `decimal`, `header_row`
    (a line number from 1, or 0 for none), and the column names `categorical` and `numeric`.
    """
    read = table_of(source, reading)
    # A Dataset has no offset, so a sample's stays among the columns, for the caller to take out.
    prepared = prepare(read, Selection(target, column_names(drop), include=column_names(read.offset)))
    return Dataset(prepared.X, prepared.y, prepared.names, prepared.notices, prepared.target)


def table_of(source: Any, reading: Mapping[str, Any]) -> Table:
    options = [field.name for field in fields(Reading)]
    if unknown := [name for name in reading if name not in options]:
        message = tr("There is no reading option {unknown}. The options are {options}.")
        raise NormvizError(message.format(unknown=listing(unknown), options=listing(options)))
    if is_frame(source):
        from normviz._data.reader.frame import read_frame

        return read_frame(source, Reading(**reading))
    return source_for(source, Reading(**reading)).read()

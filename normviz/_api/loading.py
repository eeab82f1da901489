"""The public way to read a table."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, fields
from typing import Any

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.dataset import Selection, prepare
from normviz._data.reading import Reading, column_names
from normviz._data.sources import source_for
from normviz._data.table import listing


@dataclass(frozen=True, eq=False)
class Dataset:
    """A table ready to fit. Its arrays are read-only."""

    X: Floats  # rows × names
    y: Floats
    names: tuple[str, ...]
    notices: tuple[str, ...]  # everything that was dropped, retyped or guessed


def load(
    source: str | os.PathLike[str], *, target: str | None = None, drop: Iterable[str] = (), **reading: Any
) -> Dataset:
    """Read a table file or `"sample:NAME"`, and encode it for `fit`.

    `target` defaults to a sample's own, or else the last usable column; `drop` names columns to leave out.
    `reading` overrides the reader's guesses: `encoding`, `sheet`, `separator`, `decimal`, `header_row`
    (a line number from 1, or 0 for none), and the column names `categorical` and `numeric`.
    """
    options = [field.name for field in fields(Reading)]
    if unknown := [name for name in reading if name not in options]:
        message = tr("There is no reading option {unknown}. The options are {options}.")
        raise NormvizError(message.format(unknown=listing(unknown), options=listing(options)))
    table = source_for(source, Reading(**reading)).read()
    # A Dataset has no offset, so a sample's stays among the columns, for the caller to take out.
    prepared = prepare(table, Selection(target, column_names(drop), include=column_names(table.offset)))
    return Dataset(prepared.X, prepared.y, prepared.names, prepared.notices)

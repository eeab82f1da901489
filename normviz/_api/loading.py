"""The public way to read a table."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace
from typing import TYPE_CHECKING, Any

from normviz._api.frames import is_frame
from normviz._api.printing import table
from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError, describe
from normviz._base.notices import with_keywords
from normviz._base.text import tr
from normviz._data.dataset import Selection, prepare
from normviz._data.encoding import Encoding
from normviz._data.reading import Reading, column_names
from normviz._data.sources import Frame, source_for
from normviz._data.table import Source, Table, listing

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
    _encoding: Encoding | None = None

    def encode(self, source: "str | os.PathLike[str] | pd.DataFrame") -> Floats:
        """X for the rows of another file or DataFrame, with these columns, levels, fills and logarithms.

        It needs no target. An absent column, an unseen level or a gap that is not filled is refused by name.
        """
        if self._encoding is None:
            raise NormvizError(tr("Only a Dataset that load made can encode new rows."))
        with refusing_with_keywords():
            new = self._encoding.apply(_source(source, Reading()))
        if new.causes:
            message = tr("{count:,} of {total:,} rows cannot be encoded.")
            heading = message.format(count=len(new.causes), total=new.table.rows)
            raise NormvizError(" ".join([heading, *new.faults(), new.table.doubt]).strip())
        if skipped := list(map(str, new.table.skipped)):  # or X's rows would be taken for the file's
            message = tr("X has no row for these rows of the file, which hold no data: {rows}.")
            warnings.warn(message.format(rows=listing(skipped, quoted=False)), stacklevel=2)
        return new.X

    def __repr__(self) -> str:
        heading = f"Dataset: {len(self.y):,} rows, target {self._target}, features {listing(self.names, 25)}"
        return table(heading, [[notice] for notice in self.notices])


def load(
    source: "str | os.PathLike[str] | pd.DataFrame",
    *,
    target: str | None = None,
    drop: Iterable[str] = (),
    missing: str = "drop",
    na: Iterable[str | float] | str | float = (),
    log: Iterable[str] = (),
    positive: str | float | None = None,
    baseline: Mapping[str, str | float] | None = None,
    **reading: Any,
) -> Dataset:
    """Read a table file, a DataFrame or `"sample:NAME"`, and encode it for `fit`.

    `target` defaults to a sample's own, or else the last usable column; `drop` names columns to leave out.
    `missing="fill"` keeps rows with gaps: numbers get their median, and categories the level "(missing)".
    `na` gives more spellings or codes of a missing value, and `log` the columns to take the logarithm of.
    `positive` is the target's level that counts as 1, and `baseline` maps a category to the level left out.

    `reading` overrides the reader's guesses: `encoding`, `sheet`, `separator`, `decimal`, `header_row`
    (a line number from 1, or 0 for none), and the column names `categorical` and `numeric`.
    """
    given: dict[str, Any] = {"drop": drop, "na": na, "log": log, "positive": positive, "baseline": baseline}
    selection = Selection(target, missing=missing, **given)
    with refusing_with_keywords():
        read = table_of(source, reading)
        # A Dataset has no offset, so a sample's stays among the columns, for the caller to take out.
        data = prepare(read, replace(selection, include=column_names(read.offset)))
    return Dataset(
        data.X, data.y, data.names, tuple(map(with_keywords, data.notices)), data.target, data.encoding
    )


@contextmanager
def refusing_with_keywords() -> Iterator[None]:
    try:
        yield
    except NormvizError as refusal:
        refusal.args = (with_keywords(describe(refusal)),)
        raise


def table_of(source: Any, reading: Mapping[str, Any]) -> Table:
    options = [field.name for field in fields(Reading)]
    if unknown := [name for name in reading if name not in options]:
        message = tr("There is no reading option {unknown}. The options are {options}.")
        raise NormvizError(message.format(unknown=listing(unknown), options=listing(options)))
    return _source(source, Reading(**reading)).read()


def _source(given: Any, reading: Reading) -> Source:
    return Frame(given, reading) if is_frame(given) else source_for(given, reading)

"""More rows from the generator behind a table."""

from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats
from normviz._data.dataset import Prepared, Selection, prepare
from normviz._data.generators import continued
from normviz._data.table import Table
from normviz._model.scoring import HeldOut

NEW_ROWS = 1000
_MOST_CELLS = 1_000_000


class NewRows(NamedTuple):
    inputs: Floats
    y: Floats
    offset: Floats | None


def generated_rows(table: Table, data: Prepared) -> HeldOut | None:
    """Test rows for a table that holds none out."""
    if (new := new_rows(table, data, NEW_ROWS)) is None:
        return None
    return HeldOut(data.expand(new.inputs), new.y, np.ones(len(new.y)), new.offset)


def new_rows(table: Table, data: Prepared, count: int) -> NewRows | None:
    """The generator's next rows, which no fit has seen. Wide data gets fewer than `count`."""
    count = min(count, _MOST_CELLS // len(data.names))
    if data.truth is None or (longer := continued(table.source, count)) is None:
        return None
    more = prepare(longer, Selection(degree=1))
    return NewRows(
        more.inputs[-count:], more.y[-count:], None if more.offset is None else more.offset[-count:]
    )

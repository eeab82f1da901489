"""Tables with a row moved, added or removed."""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.table import Column, Table


def with_row_set(table: Table, row: int, cells: Mapping[str, float]) -> Table:
    def change(column: Column) -> Floats:
        if column.name not in cells:
            return column.values
        return np.where(np.arange(table.rows) == row, cells[column.name], column.values)

    return _edited(table, change)


def with_row_added(table: Table, cells: Mapping[str, float]) -> Table:
    """The row is missing in every other column."""
    return _edited(table, lambda column: np.append(column.values, cells.get(column.name, np.nan)))


def without_row(table: Table, row: int) -> Table:
    return _edited(table, lambda column: np.delete(column.values, row))


def _edited(table: Table, change: Callable[[Column], Floats]) -> Table:
    columns = tuple(replace(column, values=change(column)) for column in table.columns)
    notices = dict.fromkeys([*table.notices, tr("Points have been moved, added or removed by hand.")])
    return replace(table, columns=columns, notices=tuple(notices), lines=None)

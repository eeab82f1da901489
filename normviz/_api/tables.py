"""Arrays, and values for each row or feature, as the table and selection of a scene."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from normviz._api.frames import column_labels, require_same_row_order
from normviz._api.loading import Dataset, table_of
from normviz._api.printing import names_for
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.limits import check_size
from normviz._data.table import Column, Table, distinct
from normviz._engine.inputs import as_floats, as_levels, as_matrix, one_per_row, require_finite


def table_for(data: Any, reading: Mapping[str, Any]) -> Table:
    if isinstance(data, Dataset):
        table = replace(_of_arrays(data.X, data.y, [*data.names, data._target]), notices=data.notices)
    elif isinstance(data, tuple | list) and len(data) == 2:
        X, y = data
        require_same_row_order(X=X, y=y)
        values = as_matrix(X, "X")
        target = names_for(column_labels(y)[:1] or ["y"], 1)
        table = _of_arrays(values, y, [*names_for(column_labels(X), values.shape[1]), *target])
    elif isinstance(data, tuple | list | np.ndarray):
        raise NormvizError(tr("Give arrays as a pair, (X, y)."))
    else:
        return table_of(data, reading)
    if reading:
        raise NormvizError(tr("Reading options apply to files and DataFrames, not to arrays."))
    return table


def _of_arrays(X: Any, y: Any, names: list[str]) -> Table:
    check_size(len(X), len(names))
    require_finite(X, "X")
    names, targets = distinct(names), one_per_row(y, len(X), "y")
    if targets.dtype.kind in "OUS" and any(isinstance(each, str | bytes) for each in targets):
        as_levels(targets, "y")  # which refuses gaps
        target = Column.of_text(names[-1], targets.astype(str).tolist())
    else:
        target = _numbers(names[-1], targets, "y")
    features = Table.from_arrays(tr("Arrays"), names[:-1], X)
    return replace(features, columns=(*features.columns, target), target=target.name)


def _numbers(name: str, values: Any, keyword: str) -> Column:
    numbers = as_floats(values, keyword).copy()
    require_finite(numbers, keyword)
    return Column(name, "number", numbers)


def with_column(table: Table, values: Any, keyword: str) -> tuple[Table, str | None]:
    """The table with a column for `values`, and that column's name. They may be a name already, or None."""
    if values is None or isinstance(values, str):
        return table, values
    name = distinct([*table.names, keyword])[-1]
    column = _numbers(name, one_per_row(values, table.rows, keyword), keyword)
    return replace(table, columns=(*table.columns, column)), name


def by_feature(values: Any, names: tuple[str, ...]) -> Any:
    """A dict or Series whose keys are just these features, in their order. Anything else as it is."""
    by_name = {str(key): value for key, value in values.items()} if hasattr(values, "items") else {}
    return [by_name[name] for name in names] if by_name.keys() == set(names) else values

"""How much data is accepted. Callers check before they allocate."""

from numbers import Integral, Real

from normviz._base.errors import NormvizError
from normviz._base.text import tr

MAX_ROWS = 1_000_000
MAX_COLUMNS = 20_000
MAX_CELLS = 50_000_000
MAX_BYTES = 1_500_000_000  # of a file, or of a workbook once unpacked
SPARE_ROWS = 1000  # allowed for titles and notes, while a file's rows are only counted and not yet read
MAX_DEGREE = 15
MAX_SEED = 2**32 - 1


def check_size(rows: int, columns: int, spare_columns: int = 1) -> None:
    """Refuse a table past the limits. `spare_columns` leaves room for the target beside the features."""
    if rows > MAX_ROWS:
        message = tr("The table has more than {limit:,} rows, which is the limit. Use a sample of its rows.")
        raise NormvizError(message.format(limit=MAX_ROWS))
    if columns > MAX_COLUMNS + spare_columns:
        message = tr("The table has {count:,} columns, and the limit is {limit:,}.")
        raise NormvizError(message.format(count=columns, limit=MAX_COLUMNS))
    if rows * (columns - spare_columns) > MAX_CELLS:
        message = tr("{rows:,} rows of {columns:,} columns are more than the limit of {limit:,} cells.")
        raise NormvizError(message.format(rows=rows, columns=columns, limit=MAX_CELLS))


def check_extent(rows: int, columns: int) -> None:
    """Refuse a sheet by how far its cells are so far known to reach."""
    if rows > MAX_ROWS + SPARE_ROWS or columns > MAX_COLUMNS + 2 or (rows - 1) * (columns - 1) > MAX_CELLS:
        message = tr(
            "A sheet of the workbook is too large: it reaches at least row {rows:,} and column {columns:,}. "
            "The limits are {max_rows:,} rows, {max_columns:,} columns and {max_cells:,} cells. "
            "Look for a stray cell far from the table."
        )
        limits = {"max_rows": MAX_ROWS, "max_columns": MAX_COLUMNS, "max_cells": MAX_CELLS}
        raise NormvizError(message.format(rows=rows, columns=columns, **limits))


def check_range(name: str, value: object, low: float, high: float, *, whole: bool = False) -> None:
    """Refuse a setting that is not a number from `low` to `high`."""
    if isinstance(value, Integral if whole else Real) and low <= float(value) <= high:
        return
    message = (
        tr("“{name}” must be a whole number from {low:,} to {high:,}, not {value}.")
        if whole
        else tr("“{name}” must be a number from {low:,} to {high:,}, not {value}.")
    )
    raise NormvizError(message.format(name=name, low=low, high=high, value=value))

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
        message = tr("The table has {count:,} rows, and the limit is {limit:,} rows. Use a sample of them.")
        raise NormvizError(message.format(count=rows, limit=MAX_ROWS))
    if columns > MAX_COLUMNS + spare_columns:
        message = tr("The table has {count:,} columns, and the limit is {limit:,}.")
        raise NormvizError(message.format(count=columns, limit=MAX_COLUMNS))
    if rows * (columns - spare_columns) > MAX_CELLS:
        message = tr("{rows:,} rows of {columns:,} columns are more than the limit of {limit:,} cells.")
        raise NormvizError(message.format(rows=rows, columns=columns, limit=MAX_CELLS))


def check_lines(lines: int, columns: int = 1) -> None:
    """Refuse a text before it is known which of its lines are rows, with room for a target and row labels."""
    if lines > MAX_ROWS + SPARE_ROWS:
        message = tr("The text has {count:,} lines, and the limit is {limit:,} rows. Use a sample of them.")
        raise NormvizError(message.format(count=lines, limit=MAX_ROWS))
    check_size(0, columns, spare_columns=2)
    if (lines - SPARE_ROWS) * (columns - 2) > MAX_CELLS:
        message = tr("{lines:,} lines of {columns:,} columns are more than the limit of {limit:,} cells.")
        raise NormvizError(message.format(lines=lines, columns=columns, limit=MAX_CELLS))


def check_widening(lines: int, width: int, room: int) -> None:
    """Refuse to give `lines` of a table of `width` columns `room` for more cells than that."""
    if room > MAX_COLUMNS + 2 or (lines - SPARE_ROWS) * (room - 2) > MAX_CELLS:
        message = tr(
            "A row has more cells than the table’s {width:,} columns. Making room for them would pass the "
            "limit of {columns:,} columns or {cells:,} cells. Correct it, or set the separator."
        )
        raise NormvizError(message.format(width=width, columns=MAX_COLUMNS, cells=MAX_CELLS))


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

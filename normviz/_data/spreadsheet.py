"""Text for a spreadsheet to open or paste."""

import csv
import io
import math
import re
from collections.abc import Iterable

import numpy as np

# Spreadsheets run a cell that starts with one of these, full-width forms included, even after blanks.
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")


def delimited(rows: Iterable[Iterable[object]], separator: str = ",") -> str:
    """`rows` as lines of cells. Floats keep every digit, None and NaN are blank, and strings stay text."""
    lines = []
    for row in rows:
        line = io.StringIO()
        # The writer quotes only the line breaks that its terminator holds, so it is given both.
        csv.writer(line, delimiter=separator, lineterminator="\r\n").writerow(map(_cell, row))
        lines.append(line.getvalue().removesuffix("\r\n") + "\n")
    return "".join(lines)


def as_file(text: str) -> bytes:
    """Excel knows UTF-8 only by its mark, which other readers may take for part of the first name."""
    return text.encode("ascii" if text.isascii() else "utf-8-sig", "backslashreplace")


def _cell(value: object) -> str:
    if isinstance(value, str):
        return "'" + value if _FORMULA.match(value) else value
    if isinstance(value, float | np.floating):
        return "" if math.isnan(value) else repr(float(value))
    return "" if value is None else str(value)

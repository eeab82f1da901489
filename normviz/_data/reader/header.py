"""Where the table starts: past titles and notes, to the column names and the first row of data."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.limits import check_size
from normviz._data.reader.grid import HEAD_COLUMNS, Grid, Row, preamble_length, spread
from normviz._data.reader.spellings import is_missing_number, is_value

_UNIT = re.compile(
    r"[(\[<].*[)\]>]|[\W_]+|°.|\w{1,4}/\w{1,4}|[kcmµμnd]?(m|g|l|s|w|wh|j|pa|hz|v|a|mol)\^?[23²³]?"
    r"|(unit|year|yr|month|day|hour|hr|min|sec|lb|dollar|euro|point|count)s?|usd|eur|gbp|ft|in|h|k|mmhg|ppm|元|岁",
    re.IGNORECASE,
)


class Header(NamedTuple):
    line: int  # 0 if there is none
    names: list[str]  # one for each column, "" where it has none
    first_data_line: int


class _Profile:
    """Which columns hold numbers or dates. A row with words in those columns is not data."""

    def __init__(self, rows: Sequence[Row]) -> None:
        rows = rows[preamble_length(["".join(row.cells[:HEAD_COLUMNS]) for row in rows]) :]
        sample = spread(rows[len(rows) // 3 :], 40)
        # On a tie the later rows decide, since titles come first.
        self.width = Counter(len(row.cells) for row in reversed(sample)).most_common(1)[0][0]
        check_size(0, max(row.reach for row in sample), spare_columns=2)
        self.places: list[int] = []
        self.value_places: list[int] = []
        for place in spread(range(max(row.reach for row in sample)), HEAD_COLUMNS):
            checkpoint()
            cells = [cell for row in sample if not is_missing_number(cell := row.cell(place))]
            if 3 * len(cells) >= len(sample):
                self.places.append(place)
                if 2 * sum(map(is_value, cells)) >= len(cells):
                    self.value_places.append(place)

    def values(self, row: Row) -> list[str]:
        return [cell for place in self.value_places if is_value(cell := row.cell(place))]

    def words(self, row: Row) -> list[str]:
        cells = map(row.cell, self.value_places)
        return [cell for cell in cells if not is_missing_number(cell) and not is_value(cell)]

    def is_wide(self, row: Row) -> bool:
        """Whether it spans the table, as a title does not."""
        filled = sum(bool(row.cell(place)) for place in self.places)
        return 2 * filled > len(self.places) or (filled > 0 and not row.cell(self.places[0]))

    def is_data(self, row: Row) -> bool:
        is_note = row.cell(0).endswith(":") or row.cell(0).startswith("# ")
        return not is_note and self.is_wide(row) and len(self.values(row)) > len(self.words(row))

    def is_names(self, row: Row) -> bool:
        words = len(self.words(row))
        return words > 0 and words >= len(self.values(row)) and self.is_wide(row)

    def name_count(self, row: Row) -> int:
        """How well `row` names the columns. Group labels repeat or leave gaps, and titles miss the width."""
        count = len({cell for place in self.places if (cell := row.cell(place)) and not is_value(cell)})
        return count - (row.reach > self.width + row.cell(0).startswith("#")) * len(self.places)


def find_header(grid: Grid, header_row: int | None, notices: list[str]) -> Header:
    rows = [row for row in grid.head if not row.is_blank]
    if not rows:
        raise NormvizError(tr("There is no table here: every cell is empty."))
    if header_row:
        rows = [row for row in rows if row.line >= header_row]
        if not rows or rows[0].line != header_row:
            raise NormvizError(tr("Row {line:,} cannot be the header: it is empty.").format(line=header_row))
    profile = _Profile(rows)
    at = 0 if header_row else None if header_row == 0 else _guess(rows, profile)
    if at is None:
        start = next((n for n, row in enumerate(rows) if not _is_title(row, profile)), 0)
        header = Header(0, [""] * profile.width, rows[start].line)
        if header_row is None:
            notices.append(tr("There seems to be no header, so the columns are named V1, V2 and so on."))
    else:
        start, header = _joined_header(grid, rows, at, profile, notices) or (
            at,
            _read_header(rows, at, profile, grid.separator, notices),
        )
    if start:
        message = tr("The table starts in row {line:,}. The text above it was skipped.")
        notices.append(message.format(line=rows[start].line))
    return header


def _is_title(row: Row, profile: _Profile) -> bool:
    if row.cell(0).startswith("#") and not profile.is_data(row):
        return True
    return not profile.is_wide(row) and not profile.values(row)


def _guess(rows: list[Row], profile: _Profile) -> int | None:
    """Which of `rows` holds the names."""
    if not profile.value_places:
        return _guess_among_words(rows, profile)
    first = next((n for n, row in enumerate(rows) if profile.is_data(row)), len(rows))
    # A few lines such as "Year, 2024" pass for data. The real header then follows a blank line.
    for at in range(first + 1, min(first + 15, len(rows) // 2)):
        row = rows[at]
        if row.line > rows[at - 1].line + 1 and profile.is_names(row) and profile.is_data(rows[at + 1]):
            above = [profile.name_count(each) for each in rows[:first] if each.cells != row.cells]
            if len(above) == first and max([len(profile.places) - 1, *above]) <= profile.name_count(row):
                return at
    candidates = [at for at in range(first) if profile.is_names(rows[at])]
    if not candidates and _has_numbers_for_groups(rows[first:], profile):
        return first + 1
    if not candidates and first and _names_too_few(rows[first - 1], rows[first:], profile):
        return first - 1
    if not candidates:
        return first if first + 1 < len(rows) and _has_numbers_for_names(rows[first:], profile) else None
    best = candidates[0]
    for at in candidates[1:]:
        gain = profile.name_count(rows[at]) - profile.name_count(rows[best])
        is_apart = rows[at].line - rows[best].line > at - best
        if is_apart or rows[best].cell(0).startswith("#") or rows[best].cell(0).endswith(":"):
            best = at if gain >= -1 else best
        elif gain > 0 and not (gain == 1 and not rows[best].cell(0)):  # row labels have no name
            is_units = all(map(_UNIT.fullmatch, profile.words(rows[at])))
            best = best if is_units and all(map(rows[best].cell, profile.places)) and gain == 1 else at
    return best


def _has_numbers_for_groups(rows: list[Row], profile: _Profile) -> bool:
    """Whether the first row only sorts the repeated names below it into groups, such as years."""
    if len(rows) < 3 or profile.values(rows[1]) or not profile.is_data(rows[2]):
        return False
    names, groups = profile.words(rows[1]), profile.values(rows[0])
    return 1 < len(set(names)) < len(names) and len(set(groups)) < len(names)


def _names_too_few(row: Row, below: list[Row], profile: _Profile) -> bool:
    """Whether `row` is names, right above rows that were cut into too many cells, as by decimal commas."""
    is_names = len(profile.words(row)) == len(row.cells) > 1 and not row.cell(0).startswith("#")
    return is_names and bool(below) and below[0].line == row.line + 1


def _guess_among_words(rows: list[Row], profile: _Profile) -> int | None:
    """With no numbers to go by, the first wide row is the header, unless its cells recur below it."""
    at = next((n for n, row in enumerate(rows) if not _is_title(row, profile)), 0)
    below = [row for row in rows[at + 1 :] if row.cells != rows[at].cells]
    recurring = sum(any(row.cell(place) == rows[at].cell(place) for row in below) for place in profile.places)
    return None if 2 * recurring > len(profile.places) else at


def _has_numbers_for_names(rows: list[Row], profile: _Profile) -> bool:
    """Whether the first row is a header such as "name, 2019, 2020", "400, 402, y" or pandas' "0, 1, 2"."""

    def steps(row: Row) -> tuple[list[float], set[float]]:
        numbers = [float(cell) for cell in row.cells if re.fullmatch(r"\s*[0-9]+(\.[0-9]+)?\s*", cell)]
        return numbers, {later - earlier for earlier, later in pairwise(numbers)}

    numbers, gaps = steps(rows[0])
    if not gaps or gaps == steps(rows[1])[1] or not (min(gaps) > 0 or max(gaps) < 0):
        return False
    is_regular = len(gaps) == 1 and all(number.is_integer() for number in numbers)
    if profile.words(rows[0]):
        return is_regular or len(numbers) >= 5
    below = steps(rows[1])[0]
    if is_regular and min(numbers) >= 1900 and max(numbers) <= 2100:
        return not all(1800 <= number <= 2200 for number in below) or not below
    counts_from_zero = is_regular and numbers[:2] == [0, 1] and len(numbers) >= rows[0].reach - 1
    has_fractions = any("." in cell for cell in rows[1].cells) and "." not in "".join(rows[0].cells)
    return counts_from_zero and (has_fractions or len(numbers) >= 5 or not rows[0].cell(0))


def _joined_header(
    grid: Grid, rows: list[Row], at: int, profile: _Profile, notices: list[str]
) -> tuple[int, Header] | None:
    """A header of two or three rows, with the place of its first. Only where one row leaves names wanting."""

    def faults(names: list[str]) -> int:
        return len(names) - len(set(names) - {""})

    def is_next(place: int) -> bool:
        return 0 < place < len(rows) - 1 and rows[place].line == rows[place - 1].line + 1

    def is_lower(row: Row) -> bool:
        words = profile.words(row)
        return not profile.values(row) and len(set(words)) > 1 and not all(map(_UNIT.fullmatch, words))

    width = max(profile.width, rows[at].reach)
    least, best = faults([rows[at].cell(place) for place in range(width)]), None
    if not least or grid.separator == " ":
        return None
    last = at
    while last < at + 2 and is_next(last + 1) and is_lower(rows[last + 1]):
        last += 1
    for first in range(last - 1, last - 3, -1):
        if not is_next(first + 1) or (first < at and not _names_groups(grid, rows[first], width)):
            break
        if (count := faults(names := _joined(grid, rows[first : last + 1], width))) < least and first <= at:
            least, best = count, (first, names)
    if best is None:
        return None
    message = tr("The header’s rows {first:,} to {last:,} were joined into one name for each column.")
    notices.append(message.format(first=rows[best[0]].line, last=rows[last].line))
    below = _past_units(rows[last + 1 :], profile, notices)
    return best[0], Header(rows[best[0]].line, best[1], below[0].line)


def _names_groups(grid: Grid, row: Row, width: int) -> bool:
    """A title is one text that starts at the left. So may a group's label be, if it is merged over some."""
    labels = {row.cell(place) for place in range(width)} - {""}
    is_note = row.cell(0).startswith("#") or row.cell(0).endswith(":")
    is_merged_over_some = bool(grid.merged_over(row.line, 1)) and not grid.merged_over(row.line, width - 1)
    return not is_note and (len(labels) > 1 or not row.cell(0) or is_merged_over_some)


def _joined(grid: Grid, rows: list[Row], width: int) -> list[str]:
    """Each column's cells from the top down. An empty one takes the label to its left, if it needs one."""
    names = [rows[-1].cell(place) for place in range(width)]
    for row in reversed(rows[:-1]):
        uses, label = Counter(names), ""
        for place, name in enumerate(names):
            own = row.cell(place) or grid.merged_over(row.line, place)
            label = own or label
            above = own or (label if name and uses[name] > 1 else "")
            names[place] = name if above == name else f"{above} {name}".strip()
    return names


def _past_units(below: list[Row], profile: _Profile, notices: list[str]) -> list[Row]:
    while below and _is_subheader(below[0], profile):
        message = tr("Row {line:,} was skipped: it holds units or more of the header, not data.")
        notices.append(message.format(line=below[0].line))
        below = below[1:]
    if not below:
        raise NormvizError(tr("There is a header, but no rows of data below it."))
    return below


def _read_header(
    rows: list[Row], at: int, profile: _Profile, separator: str | None, notices: list[str]
) -> Header:
    row, below = rows[at], rows[at + 1 :]
    names = [row.cell(place) for place in range(len(row.cells))]
    if separator == " " and names[0] == "#" and len(names) > profile.width:  # as NumPy's savetxt writes it
        del names[0]
    elif len(names) > 1 and names[0].startswith("# ") and not names[0].startswith("# of"):
        names[0] = names[0].removeprefix("# ")
    if profile.values(row) and len(profile.values(row)) > len(profile.words(row)):
        message = tr("Row {line:,} was taken for the header, though it holds numbers.")
        notices.append(message.format(line=row.line))
    below = _past_units(below, profile, notices)
    reach = max(each.reach for each in below[:20] if len(each.cells) <= profile.width or each is below[0])
    if separator and reach == len(names) + 1 == profile.width and _are_row_names(below):
        names.insert(0, "")
        notices.append(tr("The header is one name short, so the first column was taken for row labels."))
    elif separator == " " and len(names) > profile.width:
        message = tr(
            "The header in row {line:,} has {names} names, but the rows have {cells} cells. Where spaces "
            "separate the cells, a name with a space in it needs quotation marks."
        )
        raise NormvizError(message.format(line=row.line, names=len(names), cells=profile.width))
    return Header(row.line, names, below[0].line)


def _is_subheader(row: Row, profile: _Profile) -> bool:
    """Whether `row`, just below the names, is units or a ruled line rather than data with gaps."""
    if not profile.value_places or profile.values(row):
        return False
    cells = [cell for place in profile.places if (cell := row.cell(place))]
    if cells and all(re.fullmatch(r"[-–—]|[-=:+ ]{3,}", cell) for cell in cells):
        return True
    words = profile.words(row)
    return len(set(words)) > 1 or (bool(words) and all(map(_UNIT.fullmatch, words)))


def _are_row_names(rows: list[Row]) -> bool:
    """R's row names all differ, and are words or whole numbers."""
    labels = [row.cell(0) for row in rows]
    return len(set(labels)) == len(labels) and all(
        label.isdecimal() or not re.fullmatch(r"[-+\d.,eE]*", label) for label in labels
    )

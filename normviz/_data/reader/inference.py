"""What each column is: numbers, categories, dates or labels."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.reader.footer import line_list
from normviz._data.reader.grid import Cells, spread
from normviz._data.reader.spellings import (
    Numeral,
    decimal_shown_by,
    is_date,
    is_limit,
    is_measurement,
    is_missing,
    is_missing_number,
    is_number,
    numeral,
    tidy,
)
from normviz._data.table import Column, Kind, Table, as_number, folded, listing

_FEW_LEVELS = 20
_TRUTHS = {"true": "1", "false": "0"}


@dataclass
class TypeInference:
    """Infers the type of each column of one table, and gathers what it had to decide on the way."""

    lines: Indices
    decimal: str
    decimal_is_given: bool
    _findings: dict[str, list[str]] = field(default_factory=dict)

    def notices(self) -> list[str]:
        return [
            message.format(items=listing(list(dict.fromkeys(items))))
            for message, items in self._findings.items()
        ]

    def _note(self, message: str, *items: str) -> None:
        if items:
            self._findings.setdefault(message, []).extend(items)

    def column(self, name: str, cells: Cells, forced: Kind | None) -> Column:
        if forced == "category":
            return self._category(name, _DistinctTexts(_all_text(cells)))
        if cells.codes is None and np.isfinite(cells.numbers).all():
            return Column(name, "number", cells.numbers)
        if cells.codes is None and not np.isinf(cells.numbers).any():
            return Column(name, "empty" if np.isnan(cells.numbers).all() else "number", cells.numbers)
        if forced is None and (kind := _kind_from_sample(cells)):
            return _as_written(name, kind, cells)
        words = _DistinctTexts(cells)
        if forced is None and words.are_all_missing:
            return Column(name, "empty", np.full(len(self.lines), np.nan))
        if words.take_truths_as_numbers(whatever_else=forced is not None):
            self._note(tr("TRUE and FALSE were read as 1 and 0 in {items}."), name)
        if forced or words.are_numbers:
            return self._numbers(name, words, lenient=forced is not None)
        if words.parsed:
            words = _DistinctTexts(_all_text(cells))
        present = {text: count for text, count in words.uses().items() if not is_missing(text)}
        if _nearly_all_differ(len(set(map(str.casefold, present))), sum(present.values())):
            return _as_written(name, "label", words.cells)
        return self._category(name, words)

    def _numbers(self, name: str, words: "_DistinctTexts", *, lenient: bool) -> Column:
        cells, decimal = words.cells, self.decimal
        numerals = [each for each in words.numerals if each]
        if not self.decimal_is_given and (own := decimal_shown_by(numerals)) not in (None, decimal):
            decimal = own or decimal
            self._note(tr("Read with the other decimal mark than the rest of the table: {items}."), name)
        unit, may_lack_unit = words.unit(lenient=lenient)

        def value(number: Numeral | None) -> float:
            if number and (
                number.unit == unit or (not number.unit and (may_lack_unit or not number.with_point))
            ):
                return number.value(decimal)
            return math.nan

        plain = cells.numbers if may_lack_unit else np.where(cells.numbers == 0, 0.0, np.nan)
        values = words.per_row([value(number) for number in words.numerals], plain)
        is_gap = words.per_row(words.gaps, np.isnan(cells.numbers)).astype(bool)
        strays = np.flatnonzero(~np.isfinite(values) & ~is_gap)
        if len(strays) and not lenient:
            fault = self._fault(name, cells, strays)
            return _as_written(name, "mixed", _all_text(cells, self.decimal), fault, int(strays[0]))
        if len(strays):
            values[strays] = np.nan
            message = tr("Counted as missing, since they are not numbers: {items}.")
            place = tr("{name}, row {rows}").format(name=name, rows=line_list(self.lines[strays]))
            self._note(message, place)
        self._note_missing([text for text, gap in zip(words.texts, words.gaps, strict=True) if gap])
        if unit:
            self._note(tr("Read as the bare number, without its sign or unit: {items}."), f"{name} ({unit})")
        group = "," if decimal == "." else "."
        if any(number and group in text for text, number in zip(words.texts, words.numerals, strict=True)):
            self._note(tr("Read with thousands separators: {items}."), f"{name} (1{group}000 = 1000)")
        return Column(name, "empty" if np.isnan(values).all() else "number", values)

    def _fault(self, name: str, cells: Cells, strays: Indices) -> str:
        message = tr("Column “{name}” holds numbers, but row {line} has “{cell}”.")
        parts = [message.format(name=name, line=self.lines[strays[0]], cell=cells.shown(strays[0])[:60])]
        if len(strays) > 1:
            parts.append(tr("Other such cells: row {rows}.").format(rows=line_list(self.lines[strays[1:]])))
        parts.append(
            tr("Correct the file, drop the column, or mark it numeric so that such cells count as missing.")
        )
        return " ".join(parts)

    def _note_missing(self, texts: Sequence[str]) -> None:
        self._note(tr("Read as missing values: {items}."), *filter(None, texts))

    def _category(self, name: str, words: "_DistinctTexts") -> Column:
        has_signs = "+" in words.texts  # then "-" is a level too
        uses = words.uses()
        missing = [text for text in uses if is_missing(text) and not (has_signs and text == "-")]
        self._note_missing(missing)
        for text in missing:
            del uses[text]
        alike: dict[str, list[str]] = {}
        for text, _ in uses.most_common():
            checkpoint()
            alike.setdefault(folded(text).rstrip(".。"), []).append(text)
        # Where case is all that tells the levels apart, as in AA, Aa and aa, it is meant, unless it is rare.
        is_meant = len(alike) == 1 and max(uses.values()) < 0.95 * uses.total()
        groups = [[text] for text in uses] if is_meant else list(alike.values())
        merged = [f"{name}: {other} → {usual}" for usual, *others in groups for other in others]
        self._note(tr("Spellings counted as one level: {items}."), *merged)
        numerals = [numeral(group[0]) for group in groups] if all(is_number(g[0]) for g in groups) else []
        sizes = {g[0]: n.value(self.decimal) for g, n in zip(groups, numerals, strict=False) if n}
        groups.sort(key=lambda group: (sizes.get(group[0], 0.0), group[0]))
        level = {text: float(place) for place, group in enumerate(groups) for text in group}
        values = words.per_row([level.get(text, math.nan) for text in words.texts], words.cells.numbers)
        return Column(name, "category" if groups else "empty", values, tuple(group[0] for group in groups))


class _DistinctTexts:
    """The distinct texts of a column, each read once however often it occurs."""

    def __init__(self, cells: Cells) -> None:
        self.cells = cells
        self.texts = []
        for text in cells.texts:
            checkpoint()
            self.texts.append(tidy(text))
        self.counts: list[int] = [] if cells.codes is None else np.bincount(cells.codes + 1)[1:].tolist()
        self.parsed = int(np.count_nonzero(~np.isnan(cells.numbers)))  # cells that came as numbers

    @cached_property
    def numerals(self) -> list[Numeral | None]:
        numerals = []
        for text in self.texts:
            checkpoint()
            numerals.append(numeral(text))
        return numerals

    @cached_property
    def gaps(self) -> list[bool]:
        pairs = zip(self.texts, self.numerals, strict=True)
        return [number is None and is_missing_number(text) for text, number in pairs]

    def take_truths_as_numbers(self, *, whatever_else: bool) -> bool:
        """Turn TRUE and FALSE into 1 and 0, where they stand among those. On their own they are levels."""
        truths = [_TRUTHS.get(text.lower()) if len(text) <= 5 else None for text in self.texts]
        if not any(truths):
            return False
        others = {
            text for text, truth in zip(self.texts, truths, strict=True) if not (truth or is_missing(text))
        }
        sizes = {as_number(text.replace(",", ".")) for text in others}
        sizes.update(np.unique(self.cells.numbers[~np.isnan(self.cells.numbers)]).tolist())
        if not (whatever_else or (sizes and sizes <= {0, 1})):
            return False
        self.texts = [truth or text for text, truth in zip(self.texts, truths, strict=True)]
        return True

    @property
    def are_all_missing(self) -> bool:
        return not self.parsed and all(map(is_missing, self.texts))

    @cached_property
    def units(self) -> Counter[str]:
        """How many numbers carry each unit, "" among them."""
        units = Counter({"": self.parsed})
        for number, count in zip(self.numerals, self.counts, strict=True):
            if number:
                units[number.unit] += count
        return +units

    def unit(self, *, lenient: bool) -> tuple[str, bool]:
        """The column's unit, and whether a number without it can be taken to have it."""
        if not self.units:
            return "", True
        usual = self.units.most_common(1)[0][0]
        money = [unit for unit, _ in self.units.most_common() if Numeral(0, 0, unit).is_money]
        if money and (not usual or usual in money):
            return money[0], True
        return usual, lenient or not usual

    @property
    def are_numbers(self) -> bool:
        """Whether the column is meant as numbers, even if some of its cells are not."""
        # A word after a number is a unit if few such words cover the column, unlike seats 12A to 31F.
        is_measured = len(self.units) == 1 or (len(self.units) <= 3 and len(self.texts) > _FEW_LEVELS)
        is_measured = is_measured and not self._are_codes
        numbers, distinct_numbers = (
            self.parsed,
            len(np.unique(self.cells.numbers[~np.isnan(self.cells.numbers)])),
        )
        words: dict[str, int] = {}
        for text, number, gap, count in zip(self.texts, self.numerals, self.gaps, self.counts, strict=True):
            if number and (is_measured or not number.has_word):
                numbers += count
                distinct_numbers += 1
            elif not gap:
                words[text] = words.get(text, 0) + count
        others = sum(words.values())
        if not numbers or not others:
            return numbers > 0
        sizes = np.append(self.cells.numbers, [each.with_point for each in self.numerals if each])
        has_fractions = bool((sizes[np.isfinite(sizes)] % 1).any())
        is_few = distinct_numbers + len(words) <= _FEW_LEVELS
        recur = is_few and others >= 3 * len(words) and all(any(map(str.isdigit, word)) for word in words)
        if all(map(is_limit, words)):  # measurements below a detection limit, unless they are <1, 1, 2 and >2
            return has_fractions or not recur or distinct_numbers > min(5, numbers / 3)
        if is_few:
            return numbers >= others and not (recur and numbers >= 2 * distinct_numbers)  # 0, 1, 2 and 3+
        if len(words) > _FEW_LEVELS and 5 * others > numbers:
            # Ticket numbers, some with letters in them, are codes. Amounts give themselves away by fractions.
            return numbers >= others and has_fractions
        return numbers >= others or distinct_numbers > len(words)

    @property
    def _are_codes(self) -> bool:
        """Whether a few texts such as 1A and 2A recur. Doses of 5mg and 10mg are still measured."""
        written = [(text, number) for text, number in zip(self.texts, self.numerals, strict=True) if number]
        return (
            len(written) <= min(_FEW_LEVELS, self.units.total() / 2)
            and any(number.has_word for _, number in written)
            and not any(is_measurement(text, number.unit) for text, number in written)
        )

    def per_row(self, by_text: Sequence[float], otherwise: Floats | Mask) -> Floats:
        """For each row, the entry of `by_text` for its text, or of `otherwise` if it has none."""
        codes = self.cells.codes
        if codes is None:
            return otherwise.astype(float)
        return np.where(codes >= 0, np.array(by_text, dtype=float)[codes], otherwise)

    def uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for text, count in zip(self.texts, self.counts, strict=True):
            uses[text] += count
        return uses


def typed_again(table: Table, column: Column, notices: list[str], forced: Kind | None = None) -> Column:
    """What a column of the table that was read as text is, now that some of its words are gone."""
    lines = np.arange(1, table.rows + 1) if table.lines is None else table.lines
    inference = TypeInference(lines, (table.reading and table.reading.decimal) or ".", decimal_is_given=False)
    codes = np.where(column.gaps, -1, column.values).astype(np.intp)
    typed = inference.column(column.name, Cells(np.full(table.rows, np.nan), codes, column.levels), forced)
    notices += [notice for notice in inference.notices() if notice not in notices]
    return typed


def numbers_in(table: Table, column: Column) -> tuple[Floats, Mask]:
    """A column's numbers, whatever it was read as, and the rows that hold something else."""
    if not column.levels:
        return column.values, np.zeros(table.rows, dtype=bool)
    values = typed_again(table, column, [], "number").values
    gaps = [place for place, level in enumerate(column.levels) if is_missing_number(tidy(level))]
    return values, np.isnan(values) & ~column.gaps & ~np.isin(column.values, gaps)


def _all_text(cells: Cells, decimal: str = ".") -> Cells:
    rows = np.flatnonzero(~np.isnan(cells.numbers))
    if not len(rows):
        return cells
    numbers, places = np.unique(cells.numbers[rows], return_inverse=True)
    codes = np.full(len(cells.numbers), -1) if cells.codes is None else cells.codes.copy()
    codes[rows] = len(cells.texts) + places
    texts = [*cells.texts, *(f"{number:.15g}".replace(".", decimal) for number in numbers.tolist())]
    return Cells(np.full(len(codes), np.nan), codes, texts)


def _as_written(name: str, kind: Kind, cells: Cells, fault: str = "", fault_row: int = 0) -> Column:
    """A column that is only ever shown."""
    cells = _all_text(cells)
    values = cells.numbers if cells.codes is None else np.where(cells.codes < 0, np.nan, cells.codes)
    return Column(name, kind, values, tuple(cells.texts), fault, fault_row)


def _kind_from_sample(cells: Cells) -> Kind | None:
    """Dates and long columns of labels show in a sample, which spares reading a million of them."""
    sample = [text for each in spread(cells.texts, 300) if not is_missing_number(text := tidy(each))]
    filled = int(np.count_nonzero(cells.filled))
    if not sample or 2 * np.count_nonzero(~np.isnan(cells.numbers)) > filled:
        return None
    if 2 * sum(map(is_date, sample)) > len(sample):
        return "date"
    if (
        len(cells.texts) > 1000
        and _nearly_all_differ(len(cells.texts), filled)
        and not any(map(numeral, sample))
    ):
        return "label"
    return None


def _nearly_all_differ(distinct: int, filled: int) -> bool:
    share = 0.75 if distinct > _FEW_LEVELS else 0.85
    return distinct > 0 and distinct >= share * filled

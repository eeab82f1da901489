"""Columns that may not be what they seem. They are only pointed out: the model is the same without this."""

import re
from collections.abc import Sequence

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.notices import Notice, Remedy
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.roles import Chosen, leaving_out
from normviz._data.selection import Selection
from normviz._data.table import Column, Table, find_columns, listing

_UNITS = (
    "obs|observation|row|record|case|sample|subject|subj|patient|participant|respondent|person|individual"
    "|student|customer|employee|household|animal|serial|seq|sequence|entry|account|ticket|order|trial|run"
)
# Matched against a name's words, in lower case with single spaces.
_ID_NAME = re.compile(
    rf"(.* )?(id|uid|uuid|guid|identifier|idx)( \d+)?|id .*|#|n[or]|s no|index|key|[ps]id|seqn|(row ?)names?"
    rf"|({_UNITS}) ?(id|no|nr|num|number|index|code|#)?|.*([序编学工]号|编码)"
)
_WORD_BREAK = re.compile(r"(?<=[a-z])(?=[A-Z])|[\s_.\-]+")
_SERIAL = re.compile(r"(\D*)\d+")
_MISSING_CODE = re.compile(r"-?(9+[78]?|88+|77+|9+\.9+)|-[178]|-6{2,}|6{3,}")
_FEWEST_TO_COUNT = 8
_MANY_LEVELS = 20


def suspicions(table: Table, chosen: Chosen, selection: Selection) -> list[str]:
    """Nothing is said of a column that the table set aside and the user brought back."""
    meant = set(table.left_out).intersection(find_columns(selection.include, table.names))
    features = [column for column in chosen.features if column.name not in meant]
    ids = [column for column in features if looks_like_id(column)]
    many = [column for column in features if column not in ids and _has_a_level_for_few_rows(column)]
    notices: list[str] = []
    if ids:
        message = (
            tr("{names} looks like a row counter or an ID, but is used as a feature.")
            if len(ids) == 1
            else tr("{names} look like row counters or IDs, but are used as features.")
        )
        names = [column.name for column in ids]
        notices.append(Notice(message.format(names=listing(names)), leaving_out(names)))
    for column in many[:3]:
        message = tr("“{name}” has {levels:,} levels in {cells:,} cells, so it may only label the rows.")
        words = message.format(
            name=column.name, levels=len(column.levels), cells=np.count_nonzero(~column.gaps)
        )
        notices.append(Notice(words, leaving_out([column.name])))
    return notices + _code_notices([*features, *chosen.by_role.values(), chosen.target])


def looks_like_id(column: Column) -> bool:
    """By its name or by its values. One that repeats, as a patient's does at each visit, is one too."""
    checkpoint()
    is_named = bool(_ID_NAME.fullmatch(" ".join(_WORD_BREAK.sub(" ", column.name).lower().split())))
    if column.kind == "category":
        if len(column.levels) < (4 if is_named else _MANY_LEVELS):
            return False
        stems = {match[1] if (match := _SERIAL.fullmatch(level)) else "" for level in column.levels}
        return is_named or (len(stems) == 1 and stems != {""})  # such as P001 to P120
    if column.kind != "number" or column.values[0] % 1 > 0:
        return False
    if not (is_named or _may_count(column.values)):
        return False
    values = column.values[~column.gaps]
    if (values % 1).any():
        return False
    return len(np.unique(values)) > 3 if is_named else _counts(values)


def _may_count(values: Floats) -> bool:
    """A look at the first rows, which spares most columns of a large table the full test."""
    first = values[:500][~np.isnan(values[:500])]
    steps = np.diff(first)
    return bool(
        2 * np.count_nonzero((steps == 0) | (steps == 1)) > len(steps) or len(np.unique(first)) == len(first)
    )


def _counts(values: Floats) -> bool:
    """Whether whole numbers run 1, 2, 3 or 1, 1, 2, 2 or 1, 2, 1, 2, or are such a count shuffled."""
    if len(values) < _FEWEST_TO_COUNT:
        return False
    low, high = values.min(), values.max()
    if not _FEWEST_TO_COUNT <= high - low + 1 <= 1.25 * len(values) or (
        low >= 1800 and high <= 2100
    ):  # years
        return False
    steps = np.diff(values)
    if (steps > 0).all() or (steps < 0).all():  # a few rows may have been deleted
        return True
    counts = np.bincount((values - low).astype(np.intp))
    is_even, is_from_one = counts.min() == counts.max(), low in (0, 1)
    if is_even and counts[0] == 1:
        return bool(is_from_one or len(values) >= 50)
    if np.isin(steps, (0, 1)).all():
        # A table sorted by a measurement rises like this too, but its ends are rare and its middle common.
        return bool(is_even or (low == 1 and len(counts) >= _MANY_LEVELS))
    return bool(is_from_one and len(counts) > 31 and ((steps == 1) | (values[1:] == low)).all())


def _has_a_level_for_few_rows(column: Column) -> bool:
    return (
        len(column.levels) > max(_MANY_LEVELS, np.count_nonzero(~column.gaps) / 3) if column.levels else False
    )


def _code_notices(columns: Sequence[Column]) -> list[str]:
    holders: dict[str, dict[str, int]] = {}
    for column in columns:
        checkpoint()
        if column.kind == "number":
            for code, count in _missing_codes(column.values).items():
                holders.setdefault(code, {})[column.name] = count
    message = tr(
        "{code} stands {count:,} times in {names}, far from the other values. It may mean “missing”."
    )
    return [
        Notice(
            message.format(code=code, count=sum(counts.values()), names=listing(list(counts))),
            Remedy(tr("Count {code} as missing").format(code=code), "na", (code,)),
        )
        for code, counts in list(holders.items())[:3]
    ]


def _is_code(value: float) -> bool:
    return bool(_MISSING_CODE.fullmatch(f"{value:.15g}"))


def _missing_codes(values: Floats) -> dict[str, int]:
    """The likes of -99 and 999 that recur outside the range of the other values, each with its count."""
    if not (_is_code(np.fmin.reduce(values)) or _is_code(np.fmax.reduce(values))):
        return {}
    present, counts = np.unique(values[~np.isnan(values)], return_counts=True)
    found: dict[str, int] = {}
    for side in (1, -1):  # from below, and then from above
        ordered, times = side * present[::side], counts[::side]
        # Codes come in families, such as -99 and -98. The cut is at the first wide gap past some of them.
        for cut in range(1, min(5, len(ordered) - 1)):
            if not _is_code(side * ordered[cut - 1]):
                break
            if _is_far_below(ordered[cut - 1], ordered[cut:], times[cut - 1], times[cut:], side):
                pairs = zip(ordered[:cut].tolist(), times[:cut].tolist(), strict=True)
                found |= {f"{side * value:.15g}": count for value, count in pairs if count > 1}
    return found


def _is_far_below(code: float, rest: Floats, count: int, counts: Indices, side: int) -> bool:
    gap, span = rest[0] - code, rest[-1] - rest[0]
    if gap >= max(0.75 * span, 2 * np.diff(rest).min()):
        return True
    # The only negative number of a quantity stands out however near it is. -1 may just be the next below 0.
    is_lone_negative = side == 1 and code < 0 <= rest[0] and len(rest) >= 5
    return bool(is_lone_negative and (gap > 1.5 or count > 3 * counts[:3].max()))

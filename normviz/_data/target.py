"""From the target's column to y."""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy
from normviz._base.text import tr
from normviz._data.table import Column, find_level, listing

Classes = tuple[str, str]  # what counts as 0, and as 1
MOST_CLASSES = 12  # that are named, or offered as a choice
_MOST_REMEDIES = 4
_MOST_CODES = 7


def response(
    target: Column, rows: Indices, positive: str | None, notices: list[str]
) -> tuple[Floats, Classes | None]:
    y = target.values[rows]
    if positive is not None:
        return _against_the_rest(target, y, positive, notices)
    is_later = y == y.max()
    if is_later.all() or not (y[~is_later] == y.min()).all():
        if target.kind != "number":
            raise NormvizError(_not_two_classes(target, levels_of(target, y)))
        return y, None
    classes = target.cell(rows[y.argmin()]), target.cell(rows[y.argmax()])
    if target.kind != "number":
        notices.append(Notice(_counting(target, classes), _as_one(classes[0])))
        return is_later.astype(float), classes
    if classes != ("0", "1"):  # y stays as it is, for a loss that takes it as a quantity
        message = tr(
            "The target “{name}” has two values. As classes, “{first}” counts as 0 and “{second}” as 1."
        )
        words = message.format(name=target.name, first=classes[0], second=classes[1])
        notices.append(Notice(words, _as_one(classes[0])))
    return y, classes


def levels_of(target: Column, values: Floats) -> list[str]:
    """The distinct `values` of its column, in order and as they are written."""
    return [target.spelt(value) for value in np.unique(values[~np.isnan(values)]).tolist()]


def codes_notice(target: Column, y: Floats) -> list[str]:
    """A few whole numbers that each recur may stand for classes."""
    if len(np.unique(y[:1000])) > _MOST_CODES or (y % 1).any():
        return []
    levels = levels_of(target, y)
    if not 2 < len(levels) <= min(_MOST_CODES, len(y) / 3):
        return []
    message = tr(
        "The target “{name}” holds only {levels}, and is fitted as a quantity. "
        "If these are codes for classes, choose one to set against the rest."
    )
    words = message.format(name=target.name, levels=listing(levels))
    return [Notice(words, *map(_as_one, levels[:_MOST_REMEDIES]))]


def _against_the_rest(target: Column, y: Floats, positive: str, notices: list[str]) -> tuple[Floats, Classes]:
    levels = levels_of(target, y)
    if (place := find_level(positive, levels)) is None:
        message = tr("The target “{name}” has no level “{level}” in the rows used. Its levels are {levels}.")
        raise NormvizError(
            message.format(name=target.name, level=positive, levels=listing(levels, MOST_CLASSES))
        )
    if len(levels) == 1:
        raise NormvizError(_not_two_classes(target, levels))
    if len(levels) == 2:
        classes = levels[1 - place], levels[place]
        notices.append(_counting(target, classes))
    else:
        classes = tr("not {level}").format(level=levels[place]), levels[place]
        message = tr("In the target “{name}”, “{level}” counts as 1 and the other {count:,} levels as 0.")
        notices.append(message.format(name=target.name, level=levels[place], count=len(levels) - 1))
    return 1.0 * (y == np.unique(y)[place]), classes


def _counting(target: Column, classes: Classes) -> str:
    message = tr("In the target “{name}”, “{first}” counts as 0 and “{second}” as 1.")
    return message.format(name=target.name, first=classes[0], second=classes[1])


def _as_one(level: str) -> Remedy:
    return Remedy(tr("Count {level} as 1").format(level=listing([level])), "positive", level)


def _not_two_classes(target: Column, levels: list[str]) -> str:
    named = {"name": target.name, "count": len(levels), "levels": listing(levels, MOST_CLASSES)}
    if len(levels) == 1:
        return tr("The target “{name}” has only one class, {levels}.").format(**named)
    message = tr(
        "The target “{name}” is text with {count:,} levels: {levels}. "
        "Choose one to set against the rest, or a target that holds numbers or just two classes."
    )
    return Notice(message.format(**named), *map(_as_one, levels[:_MOST_REMEDIES]))

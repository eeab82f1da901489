"""Which of a table's columns are the target, the features, the row weights, the offset and the folds."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy, joined
from normviz._base.text import tr
from normviz._data.selection import ROW_ROLES, Role, Selection
from normviz._data.table import Column, Table, find_columns, find_level, listing

_FEW_LEVELS = 20


class Chosen(NamedTuple):
    target: Column
    by_role: dict[Role, Column]  # of `ROW_ROLES`
    features: list[Column]


def choose_columns(table: Table, selection: Selection, notices: list[str]) -> Chosen:
    by_role = {
        role: table.column(name) for role in ROW_ROLES if (name := getattr(selection, role)) is not None
    }
    dropped = set(find_columns(selection.drop, table.names))
    included = set(find_columns(selection.include, table.names))
    set_aside = set(table.left_out) - included
    offered = [each for each in table.columns if each.name not in dropped and each not in by_role.values()]
    target = _target(table, selection, [each for each in offered if each.name not in set_aside], notices)
    if target.name in dropped:
        raise NormvizError(tr("“{name}” is the target, so it cannot be left out.").format(name=target.name))
    if table.offset is not None and target.name == table.target and "offset" not in by_role:
        own = table.column(table.offset)
        if own in offered and own.name not in included:
            by_role["offset"] = own
    _check_roles(table, target, by_role)
    by_kind: dict[str, list[Column]] = {}
    for column in offered:
        if column is not target and column not in by_role.values():
            kind = "label" if column.name in set_aside else column.kind
            is_used = kind == "number" or (
                kind == "category" and (len(column.levels) > 1 or (selection.fills and column.gaps.any()))
            )
            by_kind.setdefault("used" if is_used else kind, []).append(column)
    if faulty := [column for column in (target, *by_kind.get("mixed", [])) if column.fault]:
        raise NormvizError(_faults(faulty, target))
    for kind, message in (
        ("label", tr("Left out as row labels or notes: {names}.")),
        ("date", tr("Left out as dates or times: {names}.")),
        ("empty", tr("Left out as empty: {names}.")),
        ("category", tr("Left out for having only one level: {names}.")),
    ):
        if kind in by_kind:
            notices.append(message.format(names=listing([column.name for column in by_kind[kind]])))
    return Chosen(target, by_role, by_kind.get("used", []))


def leaving_out(names: Sequence[str]) -> Remedy:
    title = tr("Leave out {name}") if len(names) == 1 else tr("Leave out these {count:,}")
    return Remedy(title.format(name=listing(names[:1]), count=len(names)), "drop", tuple(names))


def _faults(faulty: Sequence[Column], target: Column) -> Notice:
    names = tuple(column.name for column in faulty)
    remedies = [Remedy(tr("Count such cells as missing"), "numeric", names)]
    if all(len(column.levels) <= min(_FEW_LEVELS, len(column.values) / 3) for column in faulty):
        remedies.append(Remedy(tr("Read as categories"), "categorical", names))
    if target not in faulty:
        remedies.append(leaving_out(names))
    return Notice(joined((column.fault for column in faulty[:5]), "\n"), *remedies)


def _check_roles(table: Table, target: Column, by_role: Mapping[Role, Column]) -> None:
    for role, column in by_role.items():
        if [target, *by_role.values()].count(column) > 1:
            message = tr("“{name}” can be only one of the target, the row weights, the offset and the folds.")
            raise NormvizError(message.format(name=column.name))
        if column.kind == "empty":
            raise NormvizError(tr("The column “{name}” has no values.").format(name=column.name))
        if role == "folds":
            continue
        if column.kind != "number":
            row = column.fault_row if column.fault else int(np.argmax(~column.gaps))
            message = (
                tr("The row weights “{name}” must be a column of numbers, but row {line} has “{cell}”.")
                if role == "weights"
                else tr("The offset “{name}” must be a column of numbers, but row {line} has “{cell}”.")
            )
            raise NormvizError(
                message.format(name=column.name, line=table.line(row), cell=column.cell(row)[:60])
            )


def check_weights(table: Table, column: Column) -> None:
    if (negative := column.values < 0).any():
        message, row = (
            tr("The row weights “{name}” cannot be negative, but row {line} has {cell}."),
            negative.argmax(),
        )
        raise NormvizError(
            message.format(name=column.name, line=table.line(int(row)), cell=column.cell(int(row)))
        )


def _target(table: Table, selection: Selection, offered: Sequence[Column], notices: list[str]) -> Column:
    name = table.target if selection.target is None else str(selection.target)
    if name is not None:
        target = table.column(name)
        if target.kind == "empty":
            raise NormvizError(tr("The target “{name}” has no values.").format(name=target.name))
        if target.kind == "date":
            message = tr("The target “{name}” holds dates or times. Choose a column of numbers or classes.")
            raise NormvizError(message.format(name=target.name))
        return target
    candidates = [column for column in offered if column.kind in ("number", "category", "mixed")]
    if not candidates:
        message = tr("No column holds numbers or classes to predict. The columns are {names}.")
        raise NormvizError(message.format(names=listing(table.names)))
    usable = [each for each in candidates if each.kind != "category" or _is_binary(each, selection.positive)]
    # If none is, taking the last one leads to a refusal that names its levels.
    target = (usable or candidates)[-1]
    notices.append(tr("The target is “{name}”, the last usable column.").format(name=target.name))
    return target


def _is_binary(category: Column, positive: str | None) -> bool:
    return len(category.levels) == 2 or (
        positive is not None and find_level(positive, category.levels) is not None
    )

"""From a table and a user's choices to the X and y of a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Literal

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.factors import Factors, checked_factors, penalty_factors
from normviz._data.features import (
    Term,
    categories,
    encode,
    groups,
    input_values,
    multiply_out,
    polynomial_terms,
    term_names,
)
from normviz._data.limits import MAX_DEGREE, MAX_SEED, check_range
from normviz._data.reading import column_names
from normviz._data.table import Column, Table, Truth, doubting, find_columns, listing
from normviz._engine.names import Category

Role = Literal["target", "feature", "weights", "offset", "left out"]
MAX_TEST_SHARE = 0.9


@dataclass(frozen=True)
class Selection:
    """What to take from a table."""

    target: str | None = None  # None: the table's own, or else its last usable column
    drop: tuple[str, ...] = ()  # columns to leave out, on top of the table's own
    keep: tuple[str, ...] | None = None  # final feature names to restrict the model to, on the same rows
    degree: int | None = None  # None: the table's own
    test_share: float = 0.0
    test_seed: int = 0
    include: tuple[str, ...] = ()  # those of the table's own left-out columns to bring back
    weights: str | None = None  # the column of row weights
    offset: str | None = None  # None: the table's own, unless `drop` leaves it out or `include` uses it
    factors: Factors = ()  # a column's or a feature's name, and its penalty factor
    groups: tuple[tuple[str, int], ...] = ()  # a feature's name, and its group in place of its category

    def __post_init__(self) -> None:
        object.__setattr__(self, "drop", column_names(self.drop))
        object.__setattr__(self, "include", column_names(self.include))
        object.__setattr__(self, "factors", checked_factors(self.factors))
        if self.keep is not None:
            object.__setattr__(self, "keep", column_names(self.keep))
        if self.degree is not None:
            check_range("degree", self.degree, 1, MAX_DEGREE, whole=True)
        check_range("test_share", self.test_share, 0, MAX_TEST_SHARE)
        check_range("test_seed", self.test_seed, 0, MAX_SEED, whole=True)


@dataclass(frozen=True, eq=False)
class Prepared:
    """A model's data. Arrays are read-only, and hold the training rows unless their names say "test"."""

    X: Floats  # rows × names
    y: Floats
    names: tuple[str, ...]
    notices: tuple[str, ...]  # the table's, then those of preparing it
    X_test: Floats
    y_test: Floats
    target: str
    classes: tuple[str, str] | None  # the labels of a two-valued target, in sorted order
    degree: int
    roles: Mapping[str, Role]  # by the table's column names
    inputs: Floats  # rows × input_names: what X is made from, before polynomial expansion
    inputs_test: Floats
    input_names: tuple[str, ...]
    categories: tuple[Category, ...]
    terms: tuple[Term, ...]  # which inputs each column of X multiplies
    table_rows: Indices
    table_rows_test: Indices
    true_coefficients: Floats | None  # by names, in the data's units
    truth: Truth | None  # only where its `mean` takes exactly these inputs
    sample_weight: Floats | None
    sample_weight_test: Floats | None
    offset: Floats | None
    offset_test: Floats | None
    penalty_factor: Floats | None  # by names; None where all are 1
    groups: Indices  # by names: a label that only the 0/1 columns of one category share
    default_loss: str | None  # the table's, where the target is its own
    lines: Indices  # each row's number in the user's table

    def row_name(self, row: int) -> str:
        """A training row as the user knows it, such as "row 12", whatever was dropped or held out."""
        return tr("row {line}").format(line=self.lines[row])

    def expand(self, inputs: Floats) -> Floats:
        """The rows of X that any `inputs` (rows × input_names) give."""
        return multiply_out(self.terms, np.asarray(inputs, dtype=float))


def prepare(table: Table, selection: Selection, test_rows: Indices | None = None) -> Prepared:
    """`test_rows` are the table's rows to hold out, where they are known and need not be drawn."""
    notices = list(table.notices)
    with doubting(table.doubt):
        target, by_role, features = _choose_columns(table, selection, notices)
    rows = _complete_rows([*features, *by_role.values(), target], notices)
    y, classes = _response(target, rows, notices)

    inputs = encode(features, rows)
    _report_categories(features, {each.column for each in inputs}, rows, notices)
    if not inputs:
        message = tr("No column is left to predict “{target}” from.").format(target=target.name)
        raise NormvizError(" ".join([message, *notices]))
    degree = selection.degree or table.degree
    terms = polynomial_terms(inputs, degree, len(rows))
    names = term_names(terms, inputs)
    if selection.keep is not None:
        terms, names = _kept(selection.keep, terms, names)
        needed = sorted({factor for term in terms for factor in term})
        new_place = {old: new for new, old in enumerate(needed)}
        inputs = [inputs[old] for old in needed]
        terms = [tuple(new_place[factor] for factor in term) for term in terms]

    factors = penalty_factors(selection.factors, table, inputs, dict(zip(names, terms, strict=True)), notices)

    if test_rows is None:
        held_out = _held_out(selection, y, stratify=classes is not None)
    else:
        held_out = np.isin(rows, test_rows)
    values, values_test = input_values(inputs, rows[~held_out]), input_values(inputs, rows[held_out])
    X, X_test = multiply_out(terms, values), multiply_out(terms, values_test)
    if degree > 1 and not (np.isfinite(X).all() and np.isfinite(X_test).all()):
        message = tr("Degree {degree} gives numbers too large to hold. Lower it, or rescale the columns.")
        raise NormvizError(message.format(degree=degree))

    roles: dict[str, Role] = dict.fromkeys(table.names, "left out")
    roles.update({each.column.name: "feature" for each in inputs})
    roles.update({column.name: role for role, column in by_role.items()})
    roles[target.name] = "target"

    def cells(role: Role, chosen: Mask) -> Floats | None:
        return read_only(by_role[role].values[rows[chosen]]) if role in by_role else None

    input_names = tuple(each.name for each in inputs)
    offset = by_role["offset"].name if "offset" in by_role else None
    truth = table.truth if (target.name, offset) == (table.target, table.offset) else None
    true_coefficients = None
    if truth and truth.coefficients is not None:
        true_coefficients = read_only(np.array([truth.coefficients.get(name, 0.0) for name in names]))
    return Prepared(
        X=read_only(X),
        y=read_only(y[~held_out]),
        names=tuple(names),
        notices=tuple(notices),
        X_test=read_only(X_test),
        y_test=read_only(y[held_out]),
        target=target.name,
        classes=classes,
        degree=degree,
        roles=MappingProxyType(roles),
        inputs=read_only(values),
        inputs_test=read_only(values_test),
        input_names=input_names,
        categories=categories(inputs, terms, rows),
        terms=tuple(terms),
        table_rows=read_only(rows[~held_out]),
        table_rows_test=read_only(rows[held_out]),
        true_coefficients=true_coefficients,
        truth=truth if truth and truth.names == input_names else None,
        sample_weight=cells("weights", ~held_out),
        sample_weight_test=cells("weights", held_out),
        offset=cells("offset", ~held_out),
        offset_test=cells("offset", held_out),
        penalty_factor=factors,
        groups=read_only(_regrouped(groups(inputs, terms), names, dict(selection.groups))),
        default_loss=table.loss if target.name == table.target else None,
        lines=read_only(rows[~held_out] + 1 if table.lines is None else table.lines[rows[~held_out]]),
    )


def _regrouped(labels: Indices, names: Sequence[str], given: Mapping[str, int]) -> Indices:
    if not given:
        return labels
    owners = [
        (name in given, given.get(name, label)) for name, label in zip(names, labels.tolist(), strict=True)
    ]
    places = {owner: place for place, owner in enumerate(dict.fromkeys(owners))}
    return np.array([places[owner] for owner in owners], dtype=np.intp)


def _choose_columns(
    table: Table, selection: Selection, notices: list[str]
) -> tuple[Column, dict[Role, Column], list[Column]]:
    """The target, the weights and the offset by their roles, and the features."""
    named: dict[Role, str | None] = {"weights": selection.weights, "offset": selection.offset}
    by_role = {role: table.column(name) for role, name in named.items() if name is not None}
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
            is_used = kind == "number" or (kind == "category" and len(column.levels) > 1)
            by_kind.setdefault("used" if is_used else kind, []).append(column)
    if faults := [column.fault for column in (target, *by_kind.get("mixed", [])) if column.fault]:
        raise NormvizError("\n".join(faults[:5]))
    for kind, message in (
        ("label", tr("Left out as row labels or notes: {names}.")),
        ("date", tr("Left out as dates or times: {names}.")),
        ("empty", tr("Left out as empty: {names}.")),
        ("category", tr("Left out for having only one level: {names}.")),
    ):
        if kind in by_kind:
            notices.append(message.format(names=listing([column.name for column in by_kind[kind]])))
    return target, by_role, by_kind.get("used", [])


def _check_roles(table: Table, target: Column, by_role: Mapping[Role, Column]) -> None:
    for role, column in by_role.items():
        if column is target or (role == "offset" and column is by_role.get("weights")):
            message = tr("“{name}” can be only one of the target, the row weights and the offset.")
            raise NormvizError(message.format(name=column.name))
        if column.kind == "empty":
            raise NormvizError(tr("The column “{name}” has no values.").format(name=column.name))
        if column.kind != "number":
            row = column.fault_row if column.fault else int(np.argmax(~np.isnan(column.values)))
            message = (
                tr("The row weights “{name}” must be a column of numbers, but row {line} has “{cell}”.")
                if role == "weights"
                else tr("The offset “{name}” must be a column of numbers, but row {line} has “{cell}”.")
            )
        elif role == "weights" and (column.values < 0).any():
            row = int(np.argmax(column.values < 0))
            message = tr("The row weights “{name}” cannot be negative, but row {line} has {cell}.")
        else:
            continue
        raise NormvizError(message.format(name=column.name, line=table.line(row), cell=column.cell(row)[:60]))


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
    # If no category has just two levels, taking the last one leads to a refusal that names its levels.
    usable = [each for each in candidates if each.kind != "category" or len(each.levels) == 2] or candidates
    notices.append(tr("The target is “{name}”, the last usable column.").format(name=usable[-1].name))
    return usable[-1]


def _complete_rows(columns: Sequence[Column], notices: list[str]) -> Indices:
    total = len(columns[0].values)
    incomplete = np.zeros(total, dtype=bool)
    gappy = []
    for column in columns:
        checkpoint()
        missing = np.isnan(column.values)
        if missing.any():
            gappy.append((int(missing.sum()), column))
            incomplete |= missing
    rows = np.flatnonzero(~incomplete)
    report = []
    if gappy:
        worst_first = [column for _, column in sorted(gappy, key=lambda pair: -pair[0])]
        message = tr("Dropped {count:,} of {total:,} rows for missing values in {names}.")
        names = listing([column.name for column in worst_first])
        report.append(message.format(count=total - len(rows), total=total, names=names))
        target = columns[-1]
        report += _advice_on_gaps([column for column in worst_first if column is not target], target)
    if len(rows) < 2:
        raise NormvizError(" ".join([tr("A fit needs at least two complete rows."), *report]))
    notices += report
    return rows


def _advice_on_gaps(worst_first: Sequence[Column], target: Column) -> list[str]:
    """Name the few columns, if there are such, without which most rows would be complete."""
    complete = ~np.isnan(target.values)
    possible = np.count_nonzero(complete)
    remaining = list(worst_first)
    while remaining:  # take columns back, the least gappy first, for as long as most rows last
        with_next = complete & ~np.isnan(remaining[-1].values)
        if 2 * np.count_nonzero(with_next) < possible:
            break
        complete = with_next
        remaining.pop()
    if not 0 < len(remaining) <= 8:
        return []
    message = tr("Most rows are lost to gaps in {names}. Leaving out just those would keep {count:,} rows.")
    return [message.format(names=listing([each.name for each in remaining]), count=complete.sum())]


def _response(target: Column, rows: Indices, notices: list[str]) -> tuple[Floats, tuple[str, str] | None]:
    y = target.values[rows]
    is_later = y == y.max()
    classes = None
    if not is_later.all() and (y[~is_later] == y.min()).all():
        classes = (target.cell(rows[y.argmin()]), target.cell(rows[y.argmax()]))
    if target.kind == "number":
        return y, classes
    if classes is None:
        levels = [target.levels[int(level)] for level in np.unique(y)]
        message = (
            tr("The target “{name}” has only one class, {levels}.")
            if len(levels) == 1
            else tr(
                "The target “{name}” is text with {count:,} levels: {levels}. "
                "Choose a target that holds numbers or just two classes."
            )
        )
        raise NormvizError(message.format(name=target.name, count=len(levels), levels=listing(levels, 12)))
    message = tr("In the target “{name}”, “{first}” counts as 0 and “{second}” as 1.")
    notices.append(message.format(name=target.name, first=classes[0], second=classes[1]))
    return is_later.astype(float), classes


def _report_categories(
    features: Sequence[Column], encoded: set[Column], rows: Indices, notices: list[str]
) -> None:
    baselines = [
        f"{column.name}={column.levels[int(column.values[rows].min())]}"
        for column in features
        if column.kind == "category" and column in encoded
    ]
    if baselines:
        message = tr("Categories became 0/1 columns, each measured against its first level: {levels}.")
        notices.append(message.format(levels=listing(baselines)))
    if constant := [column.name for column in features if column not in encoded]:
        notices.append(tr("Left out for having only one level: {names}.").format(names=listing(constant)))


def _kept(keep: Sequence[str], terms: list[Term], names: list[str]) -> tuple[list[Term], list[str]]:
    """The features named in `keep`, in their own order."""
    wanted = set(find_columns(keep, names))
    if not wanted:
        raise NormvizError(tr("Keep at least one column."))
    places = [place for place, name in enumerate(names) if name in wanted]
    return [terms[place] for place in places], [names[place] for place in places]


def _held_out(selection: Selection, y: Floats, *, stratify: bool) -> Mask:
    """The test rows. Each row draws one lot, so a larger share only adds to them."""
    held_out = np.zeros(len(y), dtype=bool)
    if selection.test_share == 0:
        return held_out
    lots = np.random.RandomState(selection.test_seed).random_sample(len(y))
    strata = [np.flatnonzero(y == label) for label in np.unique(y)] if stratify else [np.arange(len(y))]
    for members in strata:
        must_train = 1 if stratify else 2
        count = min(max(1, round(selection.test_share * len(members))), len(members) - must_train)
        held_out[members[np.argsort(lots[members])[:count]]] = True
    return held_out

"""From a table and a user's choices to the X and y of a model."""

from collections.abc import Callable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from types import MappingProxyType

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.notices import Notice, Remedy, joined
from normviz._base.text import tr
from normviz._data.encoding import Encoding, Variable
from normviz._data.factors import could_be_made, penalty_factors
from normviz._data.features import (
    Input,
    Levels,
    Term,
    categories,
    encode,
    groups,
    input_values,
    learn_levels,
    log_name,
    multiply_out,
    polynomial_terms,
    term_names,
)
from normviz._data.gaps import complete_rows, fill, with_missing, with_missing_level
from normviz._data.reading import Reading
from normviz._data.roles import Chosen, check_weights, choose_columns
from normviz._data.selection import Role, Selection
from normviz._data.sources import Rereadable
from normviz._data.suspects import looks_like_id, suspicions
from normviz._data.table import Column, Table, Truth, doubting, find_columns, listing
from normviz._data.target import codes_notice, response
from normviz._engine.names import Category

__all__ = ["Prepared", "Role", "Selection", "prepare"]


@dataclass(frozen=True, eq=False)
class Prepared:
    """A model's data. Arrays are read-only, and hold the training rows unless their names say "test"."""

    X: Floats  # rows × names
    y: Floats
    names: tuple[str, ...]
    notices: tuple[str, ...]  # the table's, then those of preparing it
    X_test: Floats
    y_test: Floats
    target: str  # what y is called: its column's name, or "log(price)"
    classes: tuple[str, str] | None  # of a two-valued target: the labels of its lower y and its higher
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
    folds: Floats | None  # a label for each row, where a column gives the folds
    table: Table  # with the declared codes as gaps
    encoding: Encoding  # makes X of new rows
    # Given a mask of the rows to learn from, X with its gaps filled from those alone. None with no gaps.
    relearnt: Callable[[Mask], Floats] | None
    is_as_read: bool  # whether the inputs and y are the table's own cells, so that a point can be moved

    @property
    def target_column(self) -> str:
        return self.encoding.target.name

    def row_name(self, row: int) -> str:
        """A training row as the user knows it, such as "row 12", whatever was dropped or held out."""
        return tr("row {line}").format(line=self.lines[row])

    def expand(self, inputs: Floats) -> Floats:
        """The rows of X that any `inputs` (rows × input_names) give."""
        return multiply_out(self.terms, np.asarray(inputs, dtype=float))


def prepare(table: Table, selection: Selection, test_rows: Indices | None = None) -> Prepared:
    """`test_rows` are the table's rows to hold out, where they are known and need not be drawn."""
    with doubting(table.doubt):
        return _prepare(table, selection, test_rows)


def _prepare(table: Table, selection: Selection, test_rows: Indices | None) -> Prepared:
    notices = list(table.notices)
    table = with_missing(table, selection.na, notices)
    chosen = choose_columns(table, selection, notices)
    logged, baselines = _logged(table, selection, chosen), _baselines(table, selection)
    suspected = suspicions(table, chosen, selection)
    needed = [*chosen.by_role.values(), chosen.target]
    rows = complete_rows(needed, [] if selection.fills else chosen.features, notices)
    target, by_role, features = _transformed(table, chosen, rows, logged, fills=selection.fills)
    y, classes = response(target, rows, selection.positive, notices)
    y_is_as_read = target.name not in logged and selection.positive is None
    is_own_target = y_is_as_read and target.name == table.target
    if classes is None and y_is_as_read and not is_own_target:
        notices += codes_notice(target, y)
    if test_rows is None:
        held_out = _held_out(selection, y, stratify=classes is not None)
    else:
        held_out = np.isin(rows, test_rows)
    training, test = rows[~held_out], rows[held_out]

    levels = learn_levels(features, training, baselines)
    inputs = encode(features, levels, logged, len(rows))
    notices += _about_levels(levels, test, are_chosen=bool(baselines))
    if not inputs:
        message = tr("No column is left to predict “{target}” from.").format(target=target.name)
        raise NormvizError(joined([message, *notices]))
    degree = selection.degree or table.degree
    terms = polynomial_terms(inputs, degree, len(rows))
    names = term_names(terms, inputs)
    if selection.keep is not None:
        inputs, terms, names = _kept(selection.keep, table, inputs, terms, names)
    input_names = tuple(each.name for each in inputs)

    values, values_test = input_values(inputs, training), input_values(inputs, test)
    fills, refill = fill(inputs, terms, values, values_test, notices) if selection.fills else ({}, None)
    X, X_test = multiply_out(terms, values), multiply_out(terms, values_test)
    if degree > 1 and not (np.isfinite(X).all() and np.isfinite(X_test).all()):
        message = tr("Degree {degree} gives numbers too large to hold. Lower it, or rescale the columns.")
        raise NormvizError(message.format(degree=degree))
    factors = penalty_factors(selection.factors, table, inputs, dict(zip(names, terms, strict=True)), notices)

    roles: dict[str, Role] = dict.fromkeys(table.names, "left out")
    roles.update({each.column.name: "feature" for each in inputs})
    roles.update({column.name: role for role, column in by_role.items()})
    roles[target.name] = "target"
    offset = by_role["offset"].name if "offset" in by_role else None
    encoding = Encoding(
        _learnt(inputs, levels, fills),
        tuple(terms),
        None if offset is None else Variable(offset, logged=offset in logged),
        Variable(target.name, logged=target.name in logged),
        tuple(
            each.name for each in table.columns if roles[each.name] == "left out" and _is_label(table, each)
        ),
        selection.na,
        table.source.reading if isinstance(table.source, Rereadable) else table.reading or Reading(),
    )

    def cells(role: Role, of_rows: Indices) -> Floats | None:
        return read_only(by_role[role].values[of_rows]) if role in by_role else None

    truth = table.truth if is_own_target and offset == table.offset and not (logged or baselines) else None
    true_coefficients = None
    if truth and truth.coefficients is not None:
        true_coefficients = read_only(np.array([truth.coefficients.get(name, 0.0) for name in names]))
    return Prepared(
        X=read_only(X),
        y=read_only(y[~held_out]),
        names=tuple(names),
        notices=(*notices, *suspected),
        X_test=read_only(X_test),
        y_test=read_only(y[held_out]),
        target=log_name(target.name) if target.name in logged else target.name,
        classes=classes,
        degree=degree,
        roles=MappingProxyType(roles),
        inputs=read_only(values),
        inputs_test=read_only(values_test),
        input_names=input_names,
        categories=categories(inputs, terms, levels),
        terms=tuple(terms),
        table_rows=read_only(training),
        table_rows_test=read_only(test),
        true_coefficients=true_coefficients,
        truth=truth if truth and truth.names == input_names else None,
        sample_weight=cells("weights", training),
        sample_weight_test=cells("weights", test),
        offset=cells("offset", training),
        offset_test=cells("offset", test),
        penalty_factor=factors,
        groups=read_only(_regrouped(groups(inputs, terms), names, dict(selection.groups))),
        default_loss=table.loss if is_own_target else None,
        lines=read_only(training + 1 if table.lines is None else table.lines[training]),
        folds=cells("folds", training),
        table=table,
        encoding=encoding,
        relearnt=refill,
        is_as_read=y_is_as_read and set(input_names) <= set(table.names),
    )


def _logged(table: Table, selection: Selection, chosen: Chosen) -> set[str]:
    names = set(find_columns(selection.log, table.names))
    for column in (chosen.target, *chosen.by_role.values(), *chosen.features):
        if column.name in names and column.kind != "number":
            raise NormvizError(
                tr("“{name}” does not hold numbers, so it has no logarithm.").format(name=column.name)
            )
    if chosen.target.name in names and selection.positive is not None:
        message = tr("The target “{name}” cannot both be logged and have a class that counts as 1.")
        raise NormvizError(message.format(name=chosen.target.name))
    return names


def _baselines(table: Table, selection: Selection) -> dict[str, str]:
    baselines = {}
    for name, level in selection.baseline:
        if (column := table.column(name)).kind == "number":
            message = tr("“{name}” holds numbers, so it has no baseline.").format(name=column.name)
            raise NormvizError(
                Notice(message, Remedy(tr("Read as categories"), "categorical", (column.name,)))
            )
        baselines[column.name] = level
    return baselines


def _transformed(table: Table, chosen: Chosen, rows: Indices, logged: Set[str], *, fills: bool) -> Chosen:
    """What is done to each cell alone, and so learns nothing from other rows."""

    def transformed(column: Column) -> Column:
        if column.name not in logged:
            return column
        if len(faulty := rows[column.values[rows] <= 0]):
            message = tr("“{name}” has no logarithm in row {line}, where it is {cell}.")
            words = message.format(name=column.name, line=table.line(faulty[0]), cell=column.cell(faulty[0]))
            more = tr("It is 0 or less in {count:,} rows.").format(count=len(faulty))
            raise NormvizError(words if len(faulty) == 1 else f"{words} {more}")
        return replace(column, values=np.log(np.where(column.values > 0, column.values, np.nan)))

    by_role = {role: transformed(column) for role, column in chosen.by_role.items()}
    if "weights" in by_role:
        check_weights(table, by_role["weights"])
    features = map(with_missing_level, chosen.features) if fills else chosen.features
    return Chosen(transformed(chosen.target), by_role, list(map(transformed, features)))


def _about_levels(levels: Levels, test: Indices, *, are_chosen: bool) -> list[str]:
    baselines, constant, unseen = [], [], []
    for column, present in levels.items():
        if len(present) == 1:
            constant.append(column.name)
        else:
            baselines.append(f"{column.name}={column.levels[present[0]]}")
            unseen += [
                f"{column.name}={column.spelt(each)}" for each in np.setdiff1d(column.values[test], present)
            ]
    encoded = (
        tr("Categories became 0/1 columns, each measured against its baseline: {names}.")
        if are_chosen
        else tr("Categories became 0/1 columns, each measured against its first level: {names}.")
    )
    return [
        message.format(names=listing(names))
        for message, names in (
            (encoded, baselines),
            (tr("Left out for having only one level: {names}."), constant),
            (
                tr("Only held-out rows have these levels, so they are scored as the baseline: {names}."),
                unseen,
            ),
        )
        if names
    ]


def _kept(
    keep: Sequence[str], table: Table, inputs: list[Input], terms: list[Term], names: list[str]
) -> tuple[list[Input], list[Term], list[str]]:
    """The features named in `keep`, in their own order, and only the inputs that they need."""
    # A level may have gone with the held-out rows.
    known = set(names)
    at_hand = [name for name in keep if name in known or "=" not in name or not could_be_made(name, table)]
    wanted = set(find_columns(at_hand or keep, names))
    if not wanted:
        raise NormvizError(tr("Keep at least one column."))
    places = [place for place, name in enumerate(names) if name in wanted]
    needed = sorted({factor for place in places for factor in terms[place]})
    new_place = {old: new for new, old in enumerate(needed)}
    kept_terms = [tuple(new_place[factor] for factor in terms[place]) for place in places]
    return [inputs[old] for old in needed], kept_terms, [names[place] for place in places]


def _learnt(
    inputs: Sequence[Input], levels: Levels, fills: Mapping[str, float]
) -> tuple[tuple[Variable, int | None], ...]:
    of_category = {
        column: Variable(column.name, tuple(column.levels[level] for level in present))
        for column, present in levels.items()
    }
    places = {
        column: {level: place for place, level in enumerate(present)} for column, present in levels.items()
    }
    return tuple(
        (Variable(each.column.name, (), each.logged, fills.get(each.column.name)), None)
        if each.level is None
        else (of_category[each.column], places[each.column][each.level])
        for each in inputs
    )


def _is_label(table: Table, column: Column) -> bool:
    return column.kind in ("label", "date") or column.name in table.left_out or looks_like_id(column)


def _regrouped(labels: Indices, names: Sequence[str], given: Mapping[str, int]) -> Indices:
    if not given:
        return labels
    owners = [
        (name in given, given.get(name, label)) for name, label in zip(names, labels.tolist(), strict=True)
    ]
    places = {owner: place for place, owner in enumerate(dict.fromkeys(owners))}
    return np.array([places[owner] for owner in owners], dtype=np.intp)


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

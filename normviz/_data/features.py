"""From a table's columns to the columns of X: 0/1 columns for categories, and products of numbers."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import superscript, tr
from normviz._data.limits import MAX_CELLS, MAX_COLUMNS
from normviz._data.table import Column, distinct, find_level, listing
from normviz._engine.names import Category

# A feature, as the inputs that are multiplied to make it: (0,) is a, (0, 0, 1) is a²·b.
Term = tuple[int, ...]
MISSING_LEVEL = "(missing)"  # part of a feature's name, and so the same in every language


@dataclass(frozen=True)
class Input:
    """A numeric column, or the 0/1 column that marks one level of a category."""

    column: Column
    level: int | None = None
    logged: bool = False  # the column holds the logarithms already

    @property
    def name(self) -> str:
        name = self.column.name
        if self.level is not None:
            return f"{name}={self.column.levels[self.level]}"
        return log_name(name) if self.logged else name


def log_name(name: str) -> str:
    return f"log({name})"


Levels = Mapping[Column, Sequence[int]]  # of each category, those that the training rows hold, baseline first


def learn_levels(columns: Sequence[Column], rows: Indices, baselines: Mapping[str, str]) -> Levels:
    """A category's baseline is its first level, unless `baselines` names another."""
    learnt = {}
    for column in columns:
        checkpoint()
        if column.kind == "category":
            learnt[column] = present = np.flatnonzero(
                np.bincount(column.values[rows].astype(np.intp))
            ).tolist()
            if (wanted := baselines.get(column.name)) is not None:
                names = [column.levels[level] for level in present]
                if (place := find_level(wanted, names)) is None:
                    message = tr(
                        "“{name}” has no level “{level}” in the training rows. Its levels are {levels}."
                    )
                    raise NormvizError(
                        message.format(name=column.name, level=wanted, levels=listing(names, 25))
                    )
                present.insert(0, present.pop(place))
    return learnt


def encode(columns: Sequence[Column], levels: Levels, logged: Set[str], rows: int) -> list[Input]:
    """The inputs that `columns` give."""
    inputs = []
    for column in columns:
        checkpoint()
        if column.kind == "number":
            inputs.append(Input(column, logged=column.name in logged))
        else:
            inputs += [Input(column, level) for level in levels[column][1:]]
    if len(inputs) > MAX_COLUMNS or len(inputs) * rows > MAX_CELLS:
        widest, count = Counter(each.column.name for each in inputs).most_common(1)[0]
        message = tr(
            "Encoding gives {total:,} columns of {rows:,} rows, {count:,} of them from “{name}”. "
            "The limits are {columns:,} columns and {cells:,} cells, so leave some columns out."
        )
        sizes = {"total": len(inputs), "rows": rows, "columns": MAX_COLUMNS, "cells": MAX_CELLS}
        raise NormvizError(message.format(count=count, name=widest, **sizes))
    return inputs


def categories(inputs: Sequence[Input], terms: Sequence[Term], levels: Levels) -> tuple[Category, ...]:
    """Which of the features `terms` mark the levels of one column."""
    marked: dict[Column, dict[int, str]] = {}
    for place, term in enumerate(terms):
        if (each := inputs[term[0]]).level is not None:
            marked.setdefault(each.column, {})[place] = each.column.levels[each.level]
    return tuple(
        Category(column.name, column.levels[levels[column][0]], places, len(levels[column]))
        for column, places in marked.items()
    )


def groups(inputs: Sequence[Input], terms: Sequence[Term]) -> Indices:
    """A label for each of the features `terms`, counted from 0. Only a category's 0/1 columns share one."""
    labels: dict[Column | Term, int] = {}
    owners = (inputs[term[0]].column if len(term) == 1 else term for term in terms)
    return np.array([labels.setdefault(owner, len(labels)) for owner in owners], dtype=np.intp)


def input_values(inputs: Sequence[Input], rows: Indices) -> Floats:
    """`rows` are in rising order."""
    values = np.empty((len(rows), len(inputs)), order="F")
    for place, each in enumerate(inputs):
        checkpoint(place / len(inputs))
        cells = each.column.values
        if len(rows) < len(cells):
            cells = cells[rows]
        values[:, place] = cells if each.level is None else cells == each.level
    return values


def polynomial_terms(inputs: Sequence[Input], degree: int, rows: int) -> list[Term]:
    """Every input, then every product of numeric inputs up to `degree`, lowest degree first."""
    numeric = [place for place, each in enumerate(inputs) if each.level is None]
    count = len(inputs) - len(numeric) + math.comb(len(numeric) + degree, degree) - 1
    if count > MAX_COLUMNS or count * rows > MAX_CELLS:
        message = tr(
            "Degree {degree} would give {count:,} columns of {rows:,} rows. The limits are {columns:,} "
            "columns and {cells:,} cells, so lower the degree or leave some columns out."
        )
        raise NormvizError(
            message.format(degree=degree, count=count, rows=rows, columns=MAX_COLUMNS, cells=MAX_CELLS)
        )
    terms: list[Term] = [(place,) for place in range(len(inputs))]
    for factors in range(2, degree + 1):
        terms += combinations_with_replacement(numeric, factors)
    return terms


def term_names(terms: Sequence[Term], inputs: Sequence[Input]) -> list[str]:
    def name(term: Term) -> str:
        if len(term) == 1:
            return inputs[term[0]].name
        powers = Counter(term).items()
        return "·".join(inputs[at].name + (superscript(power) if power > 1 else "") for at, power in powers)

    return distinct([name(term) for term in terms])


def multiply_out(terms: Sequence[Term], values: Floats) -> Floats:
    """The features (rows × terms) at the input `values` (rows × inputs). An overflow gives infinity."""
    if list(terms) == [(place,) for place in range(values.shape[1])]:
        return values
    features = np.ones((len(values), len(terms)), order="F")
    for place, term in enumerate(terms):
        checkpoint()
        with np.errstate(over="ignore", invalid="ignore"):
            for factor in term:
                features[:, place] *= values[:, factor]
    return features

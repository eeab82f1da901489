"""From penalty factors by name to one for each column of X.

A table column's factor goes to the feature that is that column, or to all the 0/1 columns of a category.
A feature's own name comes before its column's. Products and powers keep the factor 1 unless they are named
themselves, so that x can go unpenalised while its powers are held back.
"""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from numbers import Real

import numpy as np

from normviz._base.arrays import Floats, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import superscript, tr
from normviz._data.features import MISSING_LEVEL, Input, Term, log_name
from normviz._data.table import Table, find_columns, listing

Factors = tuple[tuple[str, float], ...]

_POWER = re.compile("[⁰¹²³⁴⁵⁶⁷⁸⁹]+$")


def checked_factors(given: Iterable[tuple[str, float]]) -> Factors:
    """Of a name that comes twice, the later factor holds."""
    factors = {str(name): factor for name, factor in given}
    for name, factor in factors.items():
        if not (isinstance(factor, Real) and 0 <= float(factor) < math.inf):
            message = tr("The penalty factor of “{name}” must be a finite number from 0 up, not {value}.")
            raise NormvizError(message.format(name=name, value=factor))
    return tuple((name, float(factor)) for name, factor in factors.items())


def penalty_factors(
    factors: Factors, table: Table, inputs: Sequence[Input], features: Mapping[str, Term], notices: list[str]
) -> Floats | None:
    """A factor for each of the model's `features`, or None where all are 1."""
    if not factors:
        return None
    known = dict.fromkeys([*features, *table.names])
    by_name = {_meant(name, known, table): factor for name, factor in factors}
    owners = [inputs[term[0]].column.name if len(term) == 1 else name for name, term in features.items()]
    in_model = {*features, *owners}
    if idle := [name for name in by_name if name not in in_model]:
        message = tr("Not in the model, so their penalty factors do nothing: {names}.")
        notices.append(message.format(names=listing(idle)))
    pairs = zip(features, owners, strict=True)
    values = np.array([by_name.get(name, by_name.get(owner, 1.0)) for name, owner in pairs])
    return None if (values == 1).all() else read_only(values)


def _meant(name: str, known: Mapping[str, None], table: Table) -> str:
    """The feature or column that a user means, who may type a^2*b for a²·b."""
    if name in known:
        return name
    typeset = re.sub(r"\^(\d{1,2})", lambda power: superscript(int(power[1])), name).replace("*", "·")
    if typeset in known or could_be_made(typeset, table):
        return typeset
    return find_columns([name], list(known))[0]


def could_be_made(feature: str, table: Table) -> bool:
    """Whether other choices would give this feature. Its factor then outlives a change of those choices."""
    numbers = {column.name for column in table.columns if column.kind == "number"}
    numbers |= set(map(log_name, numbers))
    return all(_POWER.sub("", part) in numbers for part in feature.split("·")) or any(
        feature.startswith(f"{column.name}=")
        and feature[len(column.name) + 1 :] in (*column.levels, MISSING_LEVEL)
        for column in table.columns
    )

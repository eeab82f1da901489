"""pandas labels: a DataFrame's columns are matched by name, and rows in another order are refused."""

import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from itertools import combinations
from typing import TYPE_CHECKING, Any, TypeGuard, cast

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.table import listing
from normviz._engine.names import Names

if TYPE_CHECKING:
    import pandas as pd

Labels = tuple[Hashable, ...]


def _is_pandas(values: object) -> "TypeGuard[pd.DataFrame | pd.Series[Any]]":
    # It is slow to import, and whoever holds one of its objects has done so.
    pandas = sys.modules.get("pandas")
    return pandas is not None and isinstance(values, pandas.DataFrame | pandas.Series)


def is_frame(values: object) -> "TypeGuard[pd.DataFrame]":
    return _is_pandas(values) and values.ndim == 2


def _labels(index: "pd.Index[Any]") -> Labels:
    """With None for a missing one, since NaN does not equal itself."""
    import pandas as pd

    return tuple(None if pd.isna(label) is True else label for label in index)


def column_labels(X: ArrayLike) -> Labels:
    """Those of a DataFrame, or the name of a Series. Anything else has none."""
    if not _is_pandas(X):
        return ()
    if X.ndim == 2:
        return _labels(X.columns)
    return () if X.name is None else (cast(Hashable, X.name),)


def names_of(X: ArrayLike) -> Names:
    return Names(tuple(map(str, column_labels(X))))


def in_fitted_order(X: ArrayLike, fitted: Labels) -> ArrayLike:
    """The columns of X that have the `fitted` labels. An X that has none of them is left as it is."""
    if not fitted or not _is_pandas(X):
        return X
    if X.ndim == 1 and len(fitted) == 1 and not (isinstance(fitted[0], str) and fitted[0] in X.index):
        return X  # the one column, and not a row
    places = _places(_labels(X.axes[-1]), fitted)
    return X.take(places, axis=X.ndim - 1) if places else X  # type: ignore[arg-type]


def in_column_order(values: ArrayLike | None, X: ArrayLike) -> ArrayLike | None:
    """One value for each column of X. A Series whose labels are just those columns is matched by them."""
    if not _is_pandas(values) or values.ndim != 1:
        return values
    given, columns = _labels(values.index), column_labels(X)
    return values.take(_places(given, columns)) if columns and Counter(given) == Counter(columns) else values


def _places(given: Labels, fitted: Labels) -> list[int]:
    wanted = set(fitted)
    places = [place for place, label in enumerate(given) if label in wanted]
    found = tuple(given[place] for place in places)
    if not found or found == fitted:
        return places
    place_of = dict(zip(found, places, strict=True))
    if missing := [label for label in dict.fromkeys(fitted) if label not in place_of]:
        message = tr("X lacks columns that the model was fitted to: {names}.")
        raise NormvizError(message.format(names=_listed(missing)))
    if repeated := [label for label, count in (Counter(found) | Counter(fitted)).items() if count > 1]:
        message = tr(
            "The columns of X cannot be matched by name, since more than one is called {names}. "
            "Give each a name of its own."
        )
        raise NormvizError(message.format(names=_listed(repeated)))
    return [place_of[label] for label in fitted]


def _listed(labels: Sequence[Hashable]) -> str:
    return listing([str(label) for label in labels], 25)


def require_same_row_order(**arguments: object) -> None:
    """Rows are paired by position, which cannot be meant where the same labels stand in another order."""
    indexes = {name: values.index for name, values in arguments.items() if _is_pandas(values)}
    for (first, one), (second, other) in combinations(indexes.items(), 2):
        if len(one) != len(other) or one.equals(other):
            continue
        codes = one.append(other).factorize()[0].reshape(2, -1)
        if not np.array_equal(*codes) and np.array_equal(*np.sort(codes)):
            message = tr(
                "The indexes of {first} and {second} hold the same labels in another order. "
                "Put their rows in one order, or pass arrays to pair the rows by position."
            )
            raise NormvizError(message.format(first=first, second=second))

"""Which features lead, which move as one, and which colour each has, so that all views and models agree."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.path import Path, Trace
from normviz._engine.problem import Problem

LEADERS = 10
_MOST_TRUE_LEADERS = 20
WILD = 15  # times the largest weight at `early_row`
UNPENALISED_MARK = "†"


@dataclass(frozen=True, eq=False)
class Features:
    names: tuple[str, ...]
    # Column → its place in the palette, for the leading columns, the foremost first. The rest are grey.
    leaders: dict[int, int]
    ranking: Indices  # every column, the foremost first
    unpenalised: Mask
    matters: Mask | None  # where the truth is known
    # Where some model selects whole groups: each column's group by its first column, and those groups' names.
    heads: Indices
    group_names: dict[int, str]

    @property
    def led_by_the_relevant(self) -> bool:
        """Whether the leaders are just the features that truly matter."""
        return self.matters is not None and set(self.leaders) == set(np.flatnonzero(self.matters).tolist())

    def column(self, name: str | None) -> int | None:
        return self.names.index(name) if name in self.names else None

    def pair(self, chosen: tuple[str, str] | None) -> tuple[int, int]:
        """The columns of the chosen pair, with leaders standing in for any that the data lacks."""
        known = [column for name in chosen or () if (column := self.column(name)) is not None]
        first, second, *_ = dict.fromkeys([*known, *sorted(self.ranking[:2].tolist())])
        return first, second

    def label(self, column: int, *, of_group: bool = False) -> str:
        """What a figure calls a column, or the group that it heads."""
        name = self.group_names.get(column, self.names[column]) if of_group else self.names[column]
        return name + UNPENALISED_MARK * bool(self.unpenalised[column])


def selects_groups(path: Path) -> bool:
    columns = path.problem.columns
    return path.penalty.sparse and len(np.unique(path.penalty.blocks(columns))) < columns


def rank_features(data: Prepared, every_column: Prepared, *paths: Path) -> Features:
    """A feature leads by its average share of ‖w‖₁ along the paths, which favours early and large ones.

    Among many, those that truly matter lead, if that is known.
    """
    count = len(data.names)
    unpenalised = np.zeros(count, dtype=bool) if data.penalty_factor is None else data.penalty_factor == 0
    shares = sum((_shares(path.trace(), unpenalised) for path in paths), np.zeros(count))
    ranking = np.argsort(-shares, kind="stable")
    matters = None if data.true_coefficients is None else data.true_coefficients != 0

    heads, group_names = _categories(data) if any(map(selects_groups, paths)) else (np.arange(count), {})
    most = LEADERS
    if len(set(heads.tolist())) > LEADERS and matters is not None and matters.any():
        ranking = ranking[np.argsort(~matters[ranking], kind="stable")]
        most = min(len(set(heads[matters].tolist())), _MOST_TRUE_LEADERS)
    leading = list(dict.fromkeys(heads[ranking].tolist()))[:most]

    if len(every_column.names) <= LEADERS:
        # Colours go by column, so a feature keeps its own when the penalty changes or others are set aside.
        places = [every_column.names.index(data.names[head]) for head in leading]
    else:
        places = [sorted(leading).index(head) for head in leading]
    leaders = {
        column: place
        for head, place in zip(leading, places, strict=True)
        for column in np.flatnonzero(heads == head).tolist()
    }
    return Features(tuple(data.names), leaders, ranking, unpenalised, matters, heads, group_names)


def _categories(data: Prepared) -> tuple[Indices, dict[int, str]]:
    heads, names = np.arange(len(data.names)), {}
    for category in data.categories:
        if len(members := list(category.levels)) > 1:
            heads[members], names[members[0]] = members[0], category.name
    return heads, names


def by_category(features: Features, data: Prepared) -> Features:
    """A category's columns go together, though no model selects them as one."""
    (heads, names), places = _categories(data), features.leaders
    leaders = {column: places[head] for column, head in enumerate(heads.tolist()) if head in places}
    return replace(features, leaders=leaders, heads=heads, group_names=names)


def _shares(trace: Trace, unpenalised: Mask) -> Floats:
    """An unpenalised column is in from the start, so it has a whole share and takes none from the rest."""
    sizes = np.abs(trace.weights) * ~unpenalised
    totals, largest = sizes.sum(axis=1), sizes.max(axis=1)
    # Where collinear columns have grown enormous, the path says little about which of them count.
    counted = (totals > 0) & (largest <= (WILD * largest[early_row(trace)] or np.inf))
    inverses = np.divide(1.0, totals, out=np.zeros_like(totals), where=counted)
    return np.asarray(inverses @ sizes / max(counted.sum(), 1) + unpenalised)


def early_row(trace: Trace) -> int:
    """Where the path has gained a quarter of all that it will."""
    return int(np.argmax(trace.losses <= 0.75 * trace.losses[0] + 0.25 * trace.losses[-1]))


def true_weights(table: Table, data: Prepared, problem: Problem) -> Floats | None:
    """The true coefficients of Z, where they are known and on the scale of this loss's link."""
    truth = table.truth
    if data.true_coefficients is None or truth is None or truth.coefficients is None:
        return None
    at_zero = truth.mean(np.zeros((1, len(truth.names))))
    if not np.allclose(problem.loss.mean(np.array([truth.intercept])), at_zero):
        return None
    return data.true_coefficients * problem.scales

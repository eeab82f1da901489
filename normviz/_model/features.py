"""Which features lead, and which colour each has, so that all views agree."""

from dataclasses import dataclass

import numpy as np

from normviz._data.dataset import Prepared
from normviz._engine.path import Trace

LEADERS = 10


@dataclass(frozen=True, eq=False)
class Features:
    names: tuple[str, ...]
    # Column → its place in the palette, for the leading columns, the foremost first. The rest are grey.
    leaders: dict[int, int]

    def column(self, name: str | None) -> int | None:
        return self.names.index(name) if name in self.names else None

    def pair(self, chosen: tuple[str, str] | None) -> tuple[int, int]:
        """The columns of the chosen pair, with leaders standing in for any that the data lacks."""
        known = [column for name in chosen or () if (column := self.column(name)) is not None]
        leading = list(self.leaders)
        first, second, *_ = dict.fromkeys([*known, *sorted(leading[:2]), *leading])
        return first, second


def rank_features(data: Prepared, every_column: Prepared, trace: Trace) -> Features:
    """A feature leads by its average share of ‖w‖₁ along the path, which favours early and large ones."""
    sizes = np.abs(trace.weights)
    totals = sizes.sum(axis=1)
    shares = np.divide(1.0, totals, out=np.zeros_like(totals), where=totals > 0) @ sizes
    leading = [int(column) for column in np.argsort(-shares, kind="stable")[:LEADERS]]
    if len(every_column.names) <= LEADERS:
        # Colours go by column, so a feature keeps its own when the penalty changes or others are set aside.
        places = [every_column.names.index(data.names[column]) for column in leading]
    else:
        places = [sorted(leading).index(column) for column in leading]
    return Features(tuple(data.names), dict(zip(leading, places, strict=True)))

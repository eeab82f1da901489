"""A user's choices of what to take from a table, and how."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.factors import Factors, checked_factors
from normviz._data.limits import MAX_DEGREE, MAX_SEED, check_range
from normviz._data.reading import column_names

Role = Literal["target", "feature", "weights", "offset", "folds", "left out"]
# Each names one column, which says something of its row and is no feature.
ROW_ROLES: tuple[Role, ...] = ("weights", "offset", "folds")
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
    folds: str | None = None  # the column that gives each row's fold
    missing: str = "drop"  # or "fill"
    na: tuple[str, ...] = ()  # more spellings or codes of a missing value
    log: tuple[str, ...] = ()
    positive: str | None = None  # the target's level that counts as 1
    baseline: tuple[tuple[str, str], ...] = ()  # a category, and its level that gets no 0/1 column

    def __post_init__(self) -> None:
        for name in ("drop", "include", "na", "log"):
            object.__setattr__(self, name, column_names(getattr(self, name)))
        object.__setattr__(self, "factors", checked_factors(self.factors))
        object.__setattr__(self, "baseline", _baselines(self.baseline))
        if self.keep is not None:
            object.__setattr__(self, "keep", column_names(self.keep))
        if self.positive is not None:
            object.__setattr__(self, "positive", str(self.positive))
        if self.degree is not None:
            check_range("degree", self.degree, 1, MAX_DEGREE, whole=True)
        check_range("test_share", self.test_share, 0, MAX_TEST_SHARE)
        check_range("test_seed", self.test_seed, 0, MAX_SEED, whole=True)
        if not isinstance(self.missing, str) or self.missing not in ("drop", "fill"):
            message = tr("missing must be “drop” or “fill”, not “{value}”.")
            raise NormvizError(message.format(value=self.missing))

    @property
    def fills(self) -> bool:
        return self.missing == "fill"


def _baselines(given: object) -> tuple[tuple[str, str], ...]:
    """Of a column that comes twice, the later level holds."""
    if given is None:
        return ()
    if isinstance(given, Iterable) and not isinstance(given, str):
        pairs = list(given.items() if isinstance(given, Mapping) else given)
        if all(isinstance(pair, tuple | list) and len(pair) == 2 for pair in pairs):
            return tuple({str(name): str(level) for name, level in pairs}.items())
    raise NormvizError(tr("baseline must map each column to a level, not be “{value}”.").format(value=given))

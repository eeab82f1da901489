"""Everything that decides what is on show, as one frozen value."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from typing import Any, ClassVar, TypeVar

from normviz._base.arrays import Indices
from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._data.sandbox import Sandbox
from normviz._data.table import Source, Table
from normviz._engine.penalties import Lasso, Penalty


@dataclass(frozen=True)
class Options:
    """The base of a view's own settings: None, booleans, numbers, strings and tuples of those.

    Scene files hold the fields that differ from their defaults, by name. So renaming a field, or
    changing its default, takes a migration.
    """

    view: ClassVar[str]


SomeOptions = TypeVar("SomeOptions", bound=Options)


class AlphaRule(Enum):
    """A way of choosing α from the data, which resolving turns into a number."""

    DEFAULT = "default"  # where the penalty's effect is plain to see
    MIN = "min"
    ONE_SE = "1se"


@dataclass(frozen=True)
class SameLoss:
    """The α whose training loss is nearest to that of another scene."""

    scene: "Scene"


@dataclass(frozen=True, eq=False)
class StoredSplits:
    """What was drawn at random for `scene`. A scene file keeps it, so that the numbers never change."""

    scene: "Scene"
    test_rows: Indices
    fold_labels: Indices | None


@dataclass(frozen=True)
class Scene:
    """A scene is *resolved* once its source is a table, its α a number, and its fit known to exist.

    Views see only resolved scenes. Features are held by name, so that they outlive a change of columns.
    """

    source: Source
    selection: Selection = field(default_factory=Selection)
    loss: str | None = None  # None: logistic for a two-valued target, else squared
    standardize: bool = True
    penalty: Penalty = field(default_factory=Lasso)
    alpha: float | AlphaRule | SameLoss = AlphaRule.DEFAULT
    folds: int = 10
    fold_seed: int = 0
    pair: tuple[str, str] | None = None  # the plane of the two-feature views; None: the two leading features
    picked: str | None = None
    options: frozenset[tuple[str, str, Hashable]] = frozenset()  # view, field and value
    splits: StoredSplits | None = None

    @property
    def origin(self) -> Source:
        """The sample, file or generator behind the table."""
        return self.source.source if isinstance(self.source, Table) else self.source

    @property
    def stored_split(self) -> StoredSplits | None:
        """`splits`, for as long as its test rows apply."""
        return self.splits if self.splits and self._agrees(self.splits.scene, "source", "selection") else None

    @property
    def stored_folds(self) -> StoredSplits | None:
        split = self.stored_split
        return split if split and self._agrees(split.scene, "loss", "folds", "fold_seed") else None

    def options_of(self, kind: type[SomeOptions]) -> SomeOptions:
        known = {each.name for each in fields(kind)}
        return kind(
            **{name: value for view, name, value in self.options if view == kind.view and name in known}
        )

    def with_options(self, kind: type[Options], **changes: Any) -> "Scene":
        wanted, default = vars(replace(self.options_of(kind), **changes)), vars(kind())
        ours = {(kind.view, name, value) for name, value in wanted.items() if value != default[name]}
        return replace(
            self, options=frozenset(ours | {each for each in self.options if each[0] != kind.view})
        )

    def with_selection(self, **changes: Any) -> "Scene":
        return replace(self, selection=replace(self.selection, **changes))

    def with_data(self, source: Source, selection: Selection | None = None) -> "Scene":
        """The same model on other data, without what made sense only for the old."""
        # The sandbox turns standardising off for its own sake.
        standardize = self.standardize or isinstance(self.origin, Sandbox)
        fresh = Scene(source, selection or Selection(), standardize=standardize, penalty=self.penalty)
        return replace(fresh, folds=self.folds, fold_seed=self.fold_seed, options=self.options)

    def with_penalty(self, penalty: Penalty) -> "Scene":
        """With the α that keeps the training loss."""
        alpha = SameLoss(self) if isinstance(self.alpha, float) else self.alpha
        return replace(self, penalty=penalty, alpha=alpha)

    def with_sandbox(self, **changes: float) -> "Scene":
        """Standardised columns could only give a diagonal ellipse."""
        if not isinstance(self.origin, Sandbox):
            return self
        return replace(self, source=replace(self.origin, **changes), standardize=False)

    def poses_same_problem(self, other: "Scene") -> bool:
        """Whether the two share one path."""
        return self._agrees(other, "source", "selection", "loss", "standardize", "penalty")

    def _agrees(self, other: "Scene", *names: str) -> bool:
        return all(getattr(self, name) == getattr(other, name) for name in names)


Edit = Callable[[Scene], Scene]


def opening_scene() -> Scene:
    """The textbook picture: a fixed ellipse that touches the lasso's diamond at a corner."""
    pair = ("bmi", "s4")
    return Scene(SAMPLES["diabetes"], Selection(keep=pair), alpha=29.0, pair=pair)

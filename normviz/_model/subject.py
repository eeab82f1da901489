"""What a scene's models are about."""

from dataclasses import dataclass, field

from normviz._base.arrays import Indices
from normviz._data.dataset import Selection
from normviz._data.table import Source, Table
from normviz._engine.losses import Loss


@dataclass(frozen=True, eq=False)
class StoredSplits:
    """The test rows and folds that were drawn for `subject`. A file keeps them, so they never change."""

    subject: "TableSubject"
    loss: Loss | None  # of the model that the folds were drawn for, since two classes are stratified
    test_rows: Indices
    fold_labels: Indices | None


@dataclass(frozen=True)
class TableSubject:
    """A table, and how it is cut up. Features are held by name, so that they outlive a change of columns."""

    source: Source
    selection: Selection = field(default_factory=Selection)
    folds: int = 10
    fold_seed: int = 0
    pair: tuple[str, str] | None = None  # the plane of the two-feature views; None: the two leading features
    picked: str | None = None
    splits: StoredSplits | None = None
    metric: str | None = None  # of validation. A loss goes by its own where this is None or does not suit it

    @property
    def origin(self) -> Source:
        """The sample, file or generator behind the table."""
        return self.source.source if isinstance(self.source, Table) else self.source

    def has_data_of(self, other: "TableSubject") -> bool:
        return (self.source, self.selection) == (other.source, other.selection)

    @property
    def stored_test_rows(self) -> StoredSplits | None:
        """`splits`, for as long as its test rows apply."""
        return self.splits if self.splits and self.has_data_of(self.splits.subject) else None

    def stored_folds(self, loss: Loss | None) -> StoredSplits | None:
        """`splits`, for as long as its folds apply."""
        if (splits := self.stored_test_rows) is None:
            return None
        drawn_for = splits.subject.folds, splits.subject.fold_seed, splits.loss
        return splits if drawn_for == (self.folds, self.fold_seed, loss) else None

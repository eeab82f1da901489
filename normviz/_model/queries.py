"""The computations that most views share, as requests for a scene's current model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from normviz._base.arrays import Floats, Indices
from normviz._data.dataset import Prepared, Selection, prepare
from normviz._data.degradation import Degradation, Observed, observed
from normviz._data.signals import Signal, SignalSource
from normviz._data.table import Source, Table
from normviz._engine.criteria import Estimates, estimates
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.inverse.restoration import Restored, drafted, restored
from normviz._engine.inverse.sweep import Sweep, gcv_scores, sweep
from normviz._engine.losses import LOSSES, Loss, make_loss
from normviz._engine.metrics import Metric, metric_or_own
from normviz._engine.names import Names
from normviz._engine.path import Path, Trace
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised, unpenalised
from normviz._engine.validation import Curve, fold_labels, validate
from normviz._model.features import Features, rank_features
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.subject import StoredSplits, unpacked


@dataclass(frozen=True)
class Queries:
    scene: Scene
    # A draft trades exactness for a frame's time. It is shown marked as updating, and then replaced.
    draft: bool = False

    @property
    def of_every_model(self) -> tuple["Queries", ...]:
        """In the scene's order. These themselves are at the place `scene.current`."""
        return (self,) if len(self.scene.models) == 1 else self._of_several

    @cached_property
    def _of_several(self) -> tuple["Queries", ...]:
        return tuple(
            Queries(replace(self.scene, current=place), self.draft) for place in range(len(self.scene.models))
        )

    @cached_property
    def table(self) -> Request[Table]:
        return request(_read, self.scene.table.source, priority=Priority.SETUP)

    @cached_property
    def data(self) -> Request[Prepared]:
        return request(
            _prepare,
            self.table,
            self.scene.table.selection,
            self.scene.table.stored_test_rows,
            priority=Priority.SETUP,
        )

    @cached_property
    def problem(self) -> Request[Problem]:
        return request(
            _pose, self.data, self.scene.model.loss, self.scene.model.standardize, priority=Priority.SETUP
        )

    @cached_property
    def unpenalised(self) -> Request[Unpenalised]:
        return request(unpenalised, self.problem, priority=Priority.SETUP)

    @cached_property
    def path(self) -> Request[Path]:
        return self.path_of(self.scene.penalty)

    def path_of(self, penalty: Penalty) -> Request[Path]:
        return request(_solve_path, self.problem, penalty, priority=Priority.SETUP)

    @cached_property
    def trace(self) -> Request[Trace]:
        return self.trace_of(self.scene.penalty)

    def trace_of(self, penalty: Penalty) -> Request[Trace]:
        return request(_trace, self.path_of(penalty), priority=Priority.SETUP)

    @cached_property
    def features(self) -> Request[Features]:
        """The same for each of the scene's models."""
        narrowed = self.scene.table.selection.keep is not None
        every_column = Queries(self.scene.with_selection(keep=None)).data if narrowed else self.data
        paths = (each.path for each in self.of_every_model)
        return request(rank_features, self.data, every_column, *paths, priority=Priority.SETUP)

    @cached_property
    def fit(self) -> Request[Solution]:
        """The fit at the scene's α. A draft's may be at a nearby α: read `Solution.alpha`."""
        return request(_nearest_fit if self.draft else _exact_fit, self.path, self.scene.alpha)

    def fit_under(self, penalty: Penalty) -> Request[Solution]:
        """The fit under another penalty that has the same training loss, or as near as can be."""
        if penalty == self.scene.penalty:
            return self.fit
        return request(_matching_fit, self.path_of(penalty), self.trace_of(penalty), self.fit, self.draft)

    def criterion(self, id: str) -> Request[Estimates]:
        return request(estimates, self.path, id, priority=Priority.SETUP)

    @cached_property
    def fold_labels(self) -> Request[Indices]:
        """The models share their folds, so that their errors compare. The first model's loss decides them."""
        subject, first = self.scene.table, self.of_every_model[0]
        folds = subject.folds, subject.fold_seed, subject.stored_folds(first.scene.model.loss)
        return request(_fold_labels, first.data, first.problem, *folds, priority=Priority.SETUP)

    @cached_property
    def validation(self) -> Request[Curve]:
        needs = self.data, self.path, self.fold_labels, self.metric
        return request(_validate, *needs, priority=Priority.BACKGROUND)

    @cached_property
    def metric(self) -> Request[Metric]:
        return request(_metric, self.problem, self.scene.table.metric, priority=Priority.SETUP)

    # Of a signal or a picture.

    @cached_property
    def signal(self) -> Request[Signal]:
        return request(_read_signal, self.scene.signal.source, priority=Priority.SETUP)

    @cached_property
    def observed(self) -> Request[Observed]:
        subject = self.scene.signal
        return request(_observe, self.signal, subject.degradation, subject.erased)

    @cached_property
    def restoration(self) -> Request[Restored]:
        given = self.observed, self.scene.regulariser, self.scene.alpha
        if self.draft:
            return request(_restore, drafted, *given)
        return request(_restore, restored, *given, priority=Priority.WATCHED)

    @cached_property
    def sweep(self) -> Request[Sweep]:
        return request(_sweep, self.observed, self.scene.regulariser, priority=Priority.BACKGROUND)

    @cached_property
    def gcv(self) -> Request[Floats]:
        return request(gcv_scores, self.sweep, priority=Priority.BACKGROUND)

    # Of either.

    @cached_property
    def alpha_range(self) -> Request[tuple[float, float]]:
        if self.scene.is_signal:
            return request(_signal_range, self.observed, self.scene.regulariser)
        return request(_path_range, self.path)

    @cached_property
    def outcome(self) -> Request[Solution | Restored]:
        """The fit or the restoration, for its `alpha`, `objective` and `optimality`."""
        return self.restoration if self.scene.is_signal else self.fit


def _read_signal(source: SignalSource) -> Signal:
    return source.read()


def _observe(signal: Signal, degradation: Degradation, erased: bytes) -> Observed:
    return observed(signal, degradation, unpacked(erased, signal.values.shape))


def _restore(
    solve: Callable[..., Restored], given: Observed, regulariser: Regulariser, alpha: float
) -> Restored:
    return solve(given.problem, regulariser, alpha)


def _sweep(given: Observed, regulariser: Regulariser) -> Sweep:
    return sweep(given.problem, regulariser, given.truth)


def _signal_range(given: Observed, regulariser: Regulariser) -> tuple[float, float]:
    return regulariser.alpha_range(given.problem)


def _path_range(path: Path) -> tuple[float, float]:
    return path.alpha_range


def _fold_labels(
    data: Prepared, problem: Problem, folds: int, seed: int, stored: StoredSplits | None
) -> Indices:
    given = data.folds if stored is None or stored.fold_labels is None else stored.fold_labels
    return fold_labels(problem, folds if given is None else given, seed)


def _read(source: Source) -> Table:
    return source.read()


def _prepare(table: Table, selection: Selection, stored: StoredSplits | None) -> Prepared:
    return prepare(table, selection, None if stored is None else stored.test_rows)


def _pose(data: Prepared, loss: Loss | None, standardize: bool) -> Problem:
    return Problem(
        data.X,
        data.y,
        loss=loss or _default_loss(data),
        standardize=standardize,
        groups=data.groups,
        penalty_factor=data.penalty_factor,
        sample_weight=data.sample_weight,
        offset=data.offset,
        names=Names(data.names, data.classes or (), data.categories, data.row_name),
    )


def _default_loss(data: Prepared) -> Loss:
    """The table's own, or else the first that is made for this kind of target."""
    two_classes = data.classes is not None
    return make_loss(data.default_loss or next(kind.id for kind in LOSSES if kind.binary == two_classes))


def _solve_path(problem: Problem, penalty: Penalty) -> Path:
    return Path(problem, penalty)


def _trace(path: Path) -> Trace:
    return path.trace()


def _exact_fit(path: Path, alpha: float) -> Solution:
    return path.at(alpha)


def _nearest_fit(path: Path, alpha: float) -> Solution:
    return path.nearest(alpha)


def _matching_fit(path: Path, _: Trace, other: Solution, draft: bool) -> Solution:
    alpha = path.alpha_for_loss(other.loss) if other.alpha else 0.0
    return path.nearest(alpha) if draft else path.at(alpha)


def _metric(problem: Problem, id: str | None) -> Metric:
    return metric_or_own(id, problem.loss)


def _validate(data: Prepared, path: Path, labels: Indices, metric: Metric) -> Curve:
    return validate(data.X, path, labels, metric, data.relearnt)

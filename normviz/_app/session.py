"""The scene on show, and the one way to change it."""

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QGuiApplication

from normviz._app.tasks import Tasks
from normviz._app.worker import Subscription, Worker
from normviz._app.writer import Writer
from normviz._base.errors import NormvizError, describe
from normviz._engine.solution import Solution
from normviz._model.history import History
from normviz._model.linking import in_step, traced_paths
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.resolve import resolve
from normviz._model.scene import Edit, SameLoss, SameShare, Scene, opening_scene
from normviz._model.subject import Subject


class Session(QObject):
    """`scene` is resolved, and is what the views show. `intended` is what the user last asked for.

    A light edit, such as a move of α, takes effect at once. Any other is first resolved on the worker,
    and if that is refused, `intended` falls back to `scene`: bad input never costs what was on show.
    """

    changed = Signal()  # of `scene`
    intention_changed = Signal()
    setup_changed = Signal()  # the same, but not for a step of α alone, which most panels need not follow
    highlight_changed = Signal()
    jumping = Signal()  # to a scene that is not made from the one on show
    refused = Signal(object, object)  # why, with any remedies, and the scene that was proposed

    def __init__(self, first: Scene, history: History) -> None:
        super().__init__()
        self.worker = Worker(self)
        self.history = history
        # Apart, so that neither a save nor an opening waits behind a film.
        self.saves, self.opening, self.exports = Writer(self), Tasks(self.worker), Tasks(self.worker)
        self.judging = Tasks(self.worker)  # of answers to exercises
        self._queues = self.opening, self.exports, self.judging
        for tasks in self._queues:
            tasks.failed.connect(lambda message: self.refused.emit(message, None))
        self._new_step = self._dragging = False
        # Whichever widget began a drag, it is over when the button is up.
        self._drag_watch = QTimer(self, interval=10)
        self._drag_watch.timeout.connect(self._watch_drag)
        self.scene: Scene | None = None
        self.intended = self._last_intended = first
        self.intention_changed.connect(self._note_setup)
        self._pointed: str | None = None
        self._alpha_chosen_in: Scene | None = None
        self._resolving: Subscription[tuple[Scene, Scene]] = Subscription(
            self.worker, lambda queries: _try(queries.scene)
        )
        self._resolving.delivered.connect(lambda pair: self._resolved(*pair))
        self._resolving.failed.connect(self._refuse)
        # Keeps in the cache the fit that each step of a drag of a parameter takes its α from.
        self._anchor: Subscription[Solution] = Subscription(self.worker, quiet=True)
        # And the paths that each step of a linked drag of α reads.
        self._paths = Subscription(self.worker, lambda queries: traced_paths(queries.scene), quiet=True)
        self._resolving.follow(first)
        self.worker.submit()
        self.worker.start()

    @property
    def highlighted(self) -> str | None:
        return self._pointed or (self.scene.subject.picked if self.scene else None)

    @property
    def running(self) -> Tasks | None:
        """The tasks whose progress is shown, and that Cancel is for."""
        return next((tasks for tasks in self._queues if tasks.busy), None)

    @property
    def idle(self) -> bool:
        return not (self.running or self.saves.busy) and all(
            each.current or each.stopped or each.quiet for each in self.worker.subscriptions
        )

    @property
    def can_undo(self) -> bool:
        return self.history.can_undo or (self.scene is not None and self.intended is not self.scene)

    @property
    def shows_latest(self) -> bool:
        """Whether everything on show is for the latest scene, if only as a draft."""
        return all(each.current or each.drafted or each.quiet for each in self.worker.subscriptions)

    def edit(self, edit: Edit, *, check: bool = False, joining: bool = False) -> None:
        """`check` resolves even a light edit, for an α that may have no fit.

        An edit is a step of undo, unless it is `joining` the last one or carries on a drag.
        """
        try:
            proposed = edit(self.intended)
        except NormvizError as error:
            self.refused.emit(str(error), None)
            self.intention_changed.emit()
            return
        now, was_resolved = self.scene, self.intended is self.scene
        if proposed == self.intended and self.history.current is not None:
            return
        self._new_step |= not (joining or self._dragging)
        self._dragging = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self._dragging:
            self._drag_watch.start()
        self.intended = proposed
        alpha = proposed.alpha
        anchor = alpha.scene if isinstance(alpha, SameLoss | SameShare) and not proposed.is_signal else None
        self._anchor.fetch(None if anchor is None else Queries(anchor).fit)
        is_light = now is not None and was_resolved and not check and proposed.is_on_paths_of(now)
        if is_light and (linked := self._in_step(proposed)) is not None:
            self._resolved(proposed, linked)
        else:
            self._resolving.follow(proposed)
            if self._resolving.current:  # a drag has come back to a step whose answer came too late for it
                self._resolving.follow(None)
                self._resolving.follow(proposed)
            self.intention_changed.emit()
            self.worker.submit()

    def turn_to(self, kind: type[Subject]) -> None:
        """To the latest subject of that kind, with its models, or else to a sample."""
        if not isinstance(self.intended.subject, kind):
            other = self.history.latest_about(kind) or opening_scene(kind)
            self.edit(lambda scene: scene.turned_to(other))

    def go_to(self, scene: Scene, history: History) -> None:
        """Try a slide's scene, as a step in that history."""
        self.jumping.emit()
        self.history = history
        self.edit(lambda _: scene, check=True)

    def switch_to(self, history: History, first: Scene) -> None:
        """Show the latest of that history at once, so that no edit can carry the old scene into it."""
        self.jumping.emit()
        self.history = history
        if history.current is not None:
            self._revisit(history.current)
            return
        self.scene, self.intended = None, first
        self._resolving.follow(first)
        self.intention_changed.emit()
        self.worker.submit()

    def undo(self) -> None:
        """An edit that has yet to resolve is the first to go."""
        if self.scene is not None and self.intended is not self.scene and self._new_step:
            self._revisit(self.scene)
        elif self.history.can_undo:
            self._revisit(self.history.undo())

    def redo(self) -> None:
        if self.history.can_redo:
            self._revisit(self.history.redo())

    def finish(self) -> None:
        self.saves.wait()
        for tasks in self._queues:
            tasks.cancel_all()
        self.worker.finish()

    def same_loss(self) -> SameLoss | None:
        """The rule that keeps the training loss as it was when α was last chosen, and so never drifts."""
        for scene in (self._alpha_chosen_in, self.scene):
            if scene and scene.poses_same_problem(
                self.intended.with_model(penalty=scene.model.penalty, standardize=scene.model.standardize)
            ):
                return SameLoss(scene)
        return None

    def point_at(self, feature: str | None) -> None:
        if feature != self._pointed:
            self._pointed = feature
            self.highlight_changed.emit()

    def cancel(self) -> None:
        """Give up a task; or else the edit that is being resolved; or else what the views wait for."""
        if self.running is not None:
            self.running.cancel()
        elif self.intended is not self.scene and (self.scene or self.history.current):
            self._fall_back()
        else:
            for subscription in self.worker.subscriptions:
                subscription.stop()
        self.worker.submit()

    def _note_setup(self) -> None:
        before, self._last_intended = self._last_intended, self.intended
        if not self.intended.only_moves_alphas_of(before):
            self.setup_changed.emit()

    def _in_step(self, scene: Scene) -> Scene | None:
        """With its linked αs, if their paths are at hand."""
        if not scene.is_linked:
            return scene
        paths = self.worker.scheduler.outcome(traced_paths(scene))
        return None if paths is None or paths.error else in_step(scene, paths.value)

    def _watch_drag(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._dragging = False
            self._drag_watch.stop()

    def _revisit(self, scene: Scene) -> None:
        self.intended, self._new_step = scene, False
        self._show(scene, scene)

    def _resolved(self, proposed: Scene, scene: Scene) -> None:
        if self.history.current != scene:
            self.history.record(scene, new_step=self._new_step)
            self._new_step = False
        self._show(proposed, scene)

    def _show(self, proposed: Scene, scene: Scene) -> None:
        """`proposed` may be a step behind `intended`, during a drag of p."""
        before, self.scene = self.scene, scene
        self._paths.follow(scene if scene.is_linked else None)
        if not isinstance(proposed.alpha, SameLoss) and (
            before is None or (before.current, before.alpha) != (scene.current, scene.alpha)
        ):
            self._alpha_chosen_in = scene
        if proposed == self.intended:
            self.intended = scene
            self._resolving.follow(None)
        self.changed.emit()
        self.intention_changed.emit()
        if before is None or before.subject.picked != scene.subject.picked:
            self.highlight_changed.emit()
        self.worker.submit()

    def _refuse(self, error: Exception) -> None:
        if self._resolving.current:  # else the user has moved on already
            proposed = self.intended
            self._fall_back()
            self.refused.emit(describe(error), proposed)

    def _fall_back(self) -> None:
        self._resolving.follow(None)
        self._new_step = self._dragging = False
        if self.scene is None and self.history.current is not None:  # in a window that was just rebuilt
            self._revisit(self.history.current)
            return
        self.intended = self.scene or self.intended
        self.intention_changed.emit()


def _try(proposed: Scene) -> Request[tuple[Scene, Scene]]:
    return request(_paired, proposed, resolve(proposed))


def _paired(proposed: Scene, resolved: Scene) -> tuple[Scene, Scene]:
    return proposed, resolved

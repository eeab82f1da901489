"""The controls that set several models side by side. With one model, only the way to add another shows."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from normviz._app.panels.model_table import ALPHA, SIZE, TEST, VALIDATION, ModelTable
from normviz._app.session import Session
from normviz._app.worker import Subscription, Worker
from normviz._base.errors import describe
from normviz._base.text import number, percent, tr
from normviz._engine.inverse.regularisers import Regulariser, Smoothness, Tikhonov, TotalVariation
from normviz._engine.penalties import ElasticNet, Lasso, Penalty, Ridge
from normviz._model.comparison import Standing, standing, validation_error
from normviz._model.model_names import model_names
from normviz._model.scene import MOST_MODELS, AlphaRule, Edit, Scene
from normviz._views.kit.controls import configured, plain_label
from normviz._views.kit.theme import Theme


def _with_rival(scene: Scene) -> Scene:
    """One more model, with a well-known penalty that is not in use, and the controls on it."""
    in_use = {model.penalty.id for model in scene.models}
    rivals: tuple[Penalty | Regulariser, ...] = (
        (Tikhonov(), TotalVariation(), Smoothness()) if scene.is_signal else (Ridge(), Lasso(), ElasticNet())
    )
    rival = next((each for each in rivals if each.id not in in_use), rivals[0])
    return replace(scene.with_added_model(rival), current=len(scene.models))


class _Row(QObject):
    """Keeps one model's numbers in the table. Each has its own, so that none waits for another's folds."""

    measure_changed = Signal()

    def __init__(self, worker: Worker, table: ModelTable, place: int) -> None:
        super().__init__(table)
        self._table, self._place = table, place
        self._followed: Scene | None = None
        self.measure: Hashable = None
        self.title = ""
        self._standing = Subscription(worker, lambda queries: standing(queries.of_every_model[place]))
        self._standing.delivered.connect(self._show_standing)
        self._error = Subscription(
            worker, lambda queries: validation_error(queries.of_every_model[place]), exact_at_rest=True
        )
        self._error.delivered.connect(self._show_error)
        self._error.failed.connect(lambda error: table.put(place, VALIDATION, "–", describe(error)))
        for subscription in (self._standing, self._error):
            subscription.state_changed.connect(self._withdraw_if_stopped)

    def follow(self, scene: Scene | None, listed: Scene) -> None:
        """The table lists the models that were asked for, which may be ahead of the `scene` on show."""
        if not self._is_same_in(scene, listed):
            scene = None
        if scene is self._followed:
            return
        if scene is None or not self._is_same_in(self._followed, scene):  # lest it keep another's numbers
            self._standing.follow(None)
            self._error.follow(None)
            for column in (ALPHA, SIZE, VALIDATION, TEST):
                self._table.put(self._place, column, "…")
        self._followed = scene
        self._standing.follow(scene)
        self._error.follow(None if listed.is_signal else scene)

    def _is_same_in(self, scene: Scene | None, other: Scene) -> bool:
        place = self._place
        if scene is None or place >= min(len(scene.models), len(other.models)):
            return False
        if not (scene.is_signal or other.is_signal) and scene.table.metric != other.table.metric:
            return False
        return scene.subject.has_data_of(other.subject) and scene.models[place].has_path_of(
            other.models[place]
        )

    def _show_standing(self, standing: Standing) -> None:
        put = partial(self._table.put, self._place)
        put(ALPHA, number(standing.alpha))
        put(SIZE, "–" if standing.size is None else f"{standing.size:,}")
        self._table.offer_test(standing.test_error is not None)
        if (error := standing.test_error) is not None:
            is_restoration = standing.size is None
            put(TEST, percent(error) if is_restoration else number(error, 4), standing.title)
        if standing.measure != self.measure:
            self.measure, self.title = standing.measure, standing.title
            self.measure_changed.emit()

    def _show_error(self, error: float) -> None:
        self._table.put(self._place, VALIDATION, number(error, 4), self.title)

    def _withdraw_if_stopped(self) -> None:
        """What is there may be for another α. It comes again with the next scene."""
        for subscription, columns in ((self._standing, (ALPHA, SIZE, TEST)), (self._error, (VALIDATION,))):
            if subscription.stopped:
                subscription.follow(None)
                for column in columns:
                    self._table.put(self._place, column, "–", tr("stopped"))


class ModelsPanel(QWidget):
    def __init__(self, session: Session, theme: Theme, least_height: int) -> None:
        super().__init__()
        self._session, self._theme = session, theme
        self._listed: tuple[tuple[str, ...], int, Theme] | None = None
        self.add_action = self._action(tr("Add a &model to compare"), _with_rival)
        self.next_action = self._action(
            tr("Choose the &next model"),
            lambda scene: replace(scene, current=(scene.current + 1) % len(scene.models)),
        )
        self.remove_action = self._action(
            tr("Remo&ve the chosen model"), lambda scene: scene.without_model(scene.current)
        )

        self.table = ModelTable(theme)
        self.table.chosen.connect(lambda place: session.edit(lambda scene: replace(scene, current=place)))
        self.table.removed.connect(lambda place: session.edit(lambda scene: scene.without_model(place)))
        self.note = plain_label(tr("Errors of unlike losses do not compare."))
        configured(self.note, objectName="note", visible=False)
        self.link_box = QCheckBox(tr("Link the αs"))
        self.link_box.setToolTip(tr("Move the αs together, so that the models keep the same training loss."))
        self.link_box.clicked.connect(lambda linked: session.edit(lambda scene: scene.with_link(linked)))
        self.best_button = QPushButton(tr("Each at its best α"))
        self.best_button.clicked.connect(
            lambda: session.edit(lambda scene: scene.with_each_at(AlphaRule.MIN))
        )
        row, column, whole = QHBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        row.addWidget(self.link_box, 1)
        row.addWidget(self.best_button)
        column.setSpacing(3)
        column.addWidget(self.table)
        column.addWidget(self.note)
        column.addLayout(row)
        column.addStretch()
        whole.setContentsMargins(0, 0, 0, 0)
        whole.addLayout(column)
        whole.addStrut(least_height)

        self._rows = [_Row(session.worker, self.table, place) for place in range(MOST_MODELS)]
        for each in self._rows:
            each.measure_changed.connect(self._show_note)
        session.intention_changed.connect(self._show_intention)
        self.hide()

    def set_theme(self, theme: Theme) -> None:
        self._theme = theme
        self._show_intention()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()
        self._session.worker.submit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._follow()
        self._session.worker.submit()

    def _action(self, text: str, edit: Edit) -> QAction:
        action = QAction(text, self)
        action.triggered.connect(lambda: self._session.edit(edit))
        return action

    def _follow(self) -> None:
        """Validation is costly, so nothing is asked for while the table is out of sight."""
        for row in self._rows:
            row.follow(self._session.scene if self.isVisible() else None, self._session.intended)

    def _show_intention(self) -> None:
        scene = self._session.intended
        several = len(scene.models) > 1
        self.add_action.setEnabled(len(scene.models) < MOST_MODELS)
        self.next_action.setEnabled(several)
        self.remove_action.setEnabled(several)
        self.link_box.setChecked(scene.is_linked)
        self.table.show_subject(scene.is_signal)
        self.best_button.setToolTip(
            tr("Give each model the α with the least error or, without a truth, that of GCV.")
            if scene.is_signal
            else tr("Give each model the α with the best cross-validated score.")
        )
        self._follow()
        if (listed := (model_names(scene.models), scene.current, self._theme)) != self._listed:
            self._listed = listed
            self.table.show_models(*listed)
            self._show_note()

    def _show_note(self) -> None:
        rows = self._rows[: len(self._session.intended.models)]
        self.note.setVisible(len({row.measure for row in rows} - {None}) > 1)
        self.table.name_measure(" | ".join(dict.fromkeys(row.title for row in rows if row.title)))

"""The chosen model's scores, beneath the validation curve. It copies into a spreadsheet."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QGuiApplication, QHideEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import QGridLayout, QHeaderView, QTableWidget, QTableWidgetItem

from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import describe
from normviz._base.text import number, tr
from normviz._data.spreadsheet import delimited
from normviz._engine.scores import Scores, score_titles
from normviz._model.model_names import model_names
from normviz._model.scoring import fit_scores, validation_scores
from normviz._model.view_options import ValidationOptions
from normviz._views.kit.controls import configured, plain_tip


class ScoresTable(QTableWidget):
    def __init__(self, session: Session, instance: str) -> None:
        """It shows while that instance of the validation view asks for it."""
        super().__init__()
        self._session, self._instance = session, instance
        self._fitted: dict[str, Scores] = {}
        self._validated: Scores = {}
        self._failure = ""
        configured(self, objectName="scores_table", accessibleName=tr("Scores"), showGrid=False)
        configured(self, wordWrap=False, tabKeyNavigation=False)
        self.setFrameShape(QTableWidget.Shape.NoFrame)
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._line = self.fontMetrics().height() + 3
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self._line)
        self.horizontalHeader().setFixedHeight(self._line)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.copy_action = QAction(tr("Copy table"), self)
        self.copy_action.setShortcut(QKeySequence.StandardKey.Copy)
        self.copy_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_action.triggered.connect(
            lambda: QGuiApplication.clipboard().setText(delimited(self.rows(), "\t"))
        )
        self.addAction(self.copy_action)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

        self._of_fit = Subscription(session.worker, fit_scores)
        self._of_fit.delivered.connect(self._take_fitted)
        self._of_folds = Subscription(session.worker, validation_scores, exact_at_rest=True)
        self._of_folds.delivered.connect(self._take_validated)
        self._of_folds.failed.connect(lambda error: self._take_validated({}, describe(error)))
        for subscription in (self._of_fit, self._of_folds):
            subscription.state_changed.connect(self._fill)
        session.changed.connect(self._follow)

    def join(self, grid: QGridLayout, row: int) -> None:
        grid.addWidget(self, row, 0)
        self.hide()
        self._follow()

    def rows(self) -> list[list[object]]:
        """The headings first. A score that is not known, or not defined, is None."""
        scene, keys, titles = self._session.scene, list(self._fitted.get("training", ())), score_titles()
        several = scene is not None and len(scene.models) > 1
        name = model_names(scene.models)[scene.current] if scene and several else ""
        fitted = {} if self._of_fit.stopped else self._fitted
        sets = {
            tr("training"): fitted.get("training", {}),
            tr("cross-validated"): self._validated if self._of_folds.current else {},
        }
        if "test" in self._fitted:
            sets[tr("held out")] = fitted.get("test", {})
        body: list[list[object]] = [[rows, *map(scores.get, keys)] for rows, scores in sets.items()]
        return [[name, *(titles[key] for key in keys)], *body]

    def showEvent(self, event: QShowEvent) -> None:
        self._subscribe()
        self._session.worker.submit()

    def hideEvent(self, event: QHideEvent) -> None:
        self._subscribe()
        self._session.worker.submit()

    def _follow(self) -> None:
        if (scene := self._session.scene) is not None:
            wanted = scene.seen_from(self._instance).options_of(ValidationOptions).scores
            self.setVisible(wanted and not scene.is_signal)
            self._subscribe()

    def _subscribe(self) -> None:
        """Out of sight, it asks for nothing."""
        if not self.isVisible():
            self._fitted, self._validated = {}, {}
        for subscription in (self._of_fit, self._of_folds):
            subscription.follow(self._session.scene if self.isVisible() else None)
        self._fill()

    def _take_fitted(self, scores: dict[str, Scores]) -> None:
        self._fitted = scores

    def _take_validated(self, scores: Scores, failure: str = "") -> None:
        self._validated, self._failure = scores, failure

    def _fill(self) -> None:
        if not self.isVisible():
            return
        headings, *body = self.rows()
        is_coming = not (self._of_folds.current or self._of_folds.stopped)
        self.setColumnCount(len(headings))
        self.setRowCount(len(body))
        self.setFixedHeight((len(body) + 1) * self._line + 4)
        for column, heading in enumerate(headings):
            self.setHorizontalHeaderItem(column, _cell(heading, column))
        for place, row in enumerate(body):
            for column, value in enumerate(row):
                cell = _cell("…" if value is None and is_coming else value, column)
                if value is None and self._failure and not is_coming:
                    cell.setToolTip(plain_tip(self._failure))
                self.setItem(place, column, cell)


def _cell(value: object, column: int) -> QTableWidgetItem:
    text = "–" if value is None else number(value, 4) if isinstance(value, float) else str(value)
    cell = QTableWidgetItem(text)
    cell.setTextAlignment(
        Qt.AlignmentFlag.AlignCenter
        if column
        else Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    )
    return cell

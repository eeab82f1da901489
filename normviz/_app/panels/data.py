"""The data loader: where the table comes from, and what is taken from it."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from normviz._app.panels.advice import Advice, AdviceList
from normviz._app.panels.columns import ColumnList
from normviz._app.panels.generators import GeneratorControls
from normviz._app.panels.preparation import FILLING, POSITIVE, CodesBox, class_choices, invites_logarithm
from normviz._app.panels.search import FeatureSearch
from normviz._app.panels.source_box import SourceBox
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.notices import Notice, Remedy
from normviz._base.progress import checkpoint
from normviz._base.text import tr
from normviz._data.dataset import Prepared, Role
from normviz._data.limits import MAX_DEGREE
from normviz._model.columns import unrestricted, with_log, with_target
from normviz._model.features import LEADERS
from normviz._model.model_notices import grid_notices, scale_notices
from normviz._model.queries import Queries
from normviz._model.remedies import remedies_for, with_remedy
from normviz._model.request import Request, request
from normviz._model.scene import AlphaRule, Scene
from normviz._views.kit.controls import Binding, Controls, configured, plain_label

_MOST_ADVICE = 3  # at a time. The next moves up when one is dealt with


class _Overview(NamedTuple):
    data: Prepared
    gaps: dict[str, float]  # the share of each gappy column's cells
    classes: list[tuple[str | None, str]]
    invites_logarithm: bool


def _overview(data: Prepared, positive: str | None) -> _Overview:
    gaps = {}
    for column in data.table.columns:
        checkpoint()
        if share := float(column.gaps.mean()):
            gaps[column.name] = share
    classes = [] if positive is None else class_choices(data.table.column(data.target_column), positive)
    return _Overview(data, gaps, classes, invites_logarithm(data))


def _request(queries: Queries) -> Request[_Overview]:
    return request(_overview, queries.data, queries.scene.table.selection.positive)


def _prepares_specially(scene: Scene) -> bool:
    selection = scene.table.selection
    return not scene.model.standardize or bool(selection.degree or selection.test_share)


class DataPanel(QScrollArea):
    open_requested = Signal()
    paste_requested = Signal()
    table_requested = Signal()
    table_arrived = Signal(int)  # another table is on show, with this many features

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session = session
        self._shown: Prepared | None = None
        self._of_scale: list[Notice] = []
        self._dismissed: set[str] = set()
        self._subscription = Subscription(session.worker, _request)
        self._subscription.delivered.connect(self._show_data)
        self._scale = Subscription(session.worker, scale_notices)
        self._scale.delivered.connect(self._take_scale_notices)
        session.changed.connect(self._follow)
        session.worker.collected.connect(self._show_notices)
        session.setup_changed.connect(self._show_intention)

        self.source_box = SourceBox(session)
        buttons = QHBoxLayout()
        buttons.setSpacing(4)
        for text, tip, signal in (
            (tr("Open…"), tr("Open a table, or drop one on the window"), self.open_requested),
            (tr("Paste"), tr("Use the cells on the clipboard"), self.paste_requested),
            (tr("Table…"), tr("See the table, and correct how it was read"), self.table_requested),
        ):
            button = configured(QPushButton(text), toolTip=tip, minimumWidth=50)
            button.clicked.connect(signal)
            buttons.addWidget(button)
        self.credit, self.notices = plain_label(wrap=True), plain_label(wrap=True)
        for label in (self.credit, self.notices):
            label.setObjectName("note")
            label.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.generator = GeneratorControls(session)

        self.target_form = Controls(form=True)
        self.target_box = self.target_form.choice(tr("Target"), [], Binding(self._target, with_target))
        self.log_button = configured(QToolButton(), text="log", checkable=True, visible=False)
        self.log_button.setToolTip(tr("Take the target’s logarithm"))
        self.log_button.setAccessibleName(self.log_button.toolTip())
        self.log_button.clicked.connect(self._log_target)
        target_row = QHBoxLayout()
        target_row.addWidget(self.target_form, 1)
        target_row.addWidget(self.log_button, 0, Qt.AlignmentFlag.AlignTop)
        self.positive_box = self.target_form.choice(tr("Counts as 1"), [], POSITIVE)
        self.target_form.offer(self.positive_box, False)
        self.advice = AdviceList()
        self.advice.chosen.connect(lambda remedy: session.edit(lambda scene: self._remedied(scene, remedy)))
        self.advice.dismissed.connect(self._dismiss)
        self.size_label = plain_label()
        self.columns = ColumnList()
        self.all_button = configured(
            QPushButton(tr("Use all")), toolTip=tr("Use every column"), minimumWidth=50
        )
        self.all_button.clicked.connect(self.columns.use_all)
        self.search = configured(FeatureSearch(), visible=False)
        self._wants_search = False
        size_row = QHBoxLayout()
        size_row.addWidget(self.size_label)
        size_row.addStretch()
        size_row.addWidget(self.search, 10)
        size_row.addWidget(self.all_button)
        self.form = self._preparation_form()
        for part in (self.target_form, self.search, self.columns, self.form, self.codes_box):
            part.edited.connect(session.edit)

        content = QWidget()
        self.setWidget(content)
        column = QVBoxLayout(content)
        column.setContentsMargins(8, 6, 8, 4)
        column.setSpacing(4)
        column.addWidget(self.source_box)
        column.addLayout(buttons)
        for widget in (self.credit, self.generator):
            column.addWidget(widget)
        column.addLayout(target_row)
        column.addWidget(self.advice)
        column.addLayout(size_row)
        column.addWidget(self.columns, 1)
        column.addWidget(self.form)
        column.addWidget(self.notices)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 34)
        self._show_intention()

    def begin_search(self) -> None:
        self._wants_search = True
        self._show_intention()
        self.ensureWidgetVisible(self.search)
        self.search.activateWindow()
        self.search.setFocus()
        self.search.selectAll()

    def _preparation_form(self) -> Controls:
        form = Controls(form=True)
        self.fill_box = form.toggle(tr("Fill the gaps"), FILLING)
        self.fill_box.setToolTip(
            tr("With the median, or a level of their own, instead of dropping their rows")
        )
        self.codes_box = form.add(tr("Missing codes"), CodesBox())
        form.offer_where(self.fill_box, FILLING.read)
        form.offer_where(self.codes_box, lambda scene: bool(scene.table.selection.na))
        fold = form.fold(tr("Scaling, powers and test rows"), _prepares_specially)
        fold.clicked.connect(lambda: QTimer.singleShot(0, self, self._reveal_unfolded))
        form.toggle(
            tr("Standardise the columns"),
            Binding(
                lambda scene: scene.model.standardize,
                lambda scene, on: scene.with_model(
                    standardize=on, alpha=self._session.same_loss() or AlphaRule.DEFAULT
                ),
            ),
        )
        degree = Binding(
            lambda scene: scene.table.selection.degree or (self._shown.table.degree if self._shown else 1),
            self._with_degree,
        )
        form.count(tr("Polynomial degree"), 1, MAX_DEGREE, degree)
        share = Binding(
            lambda scene: round(100 * scene.table.selection.test_share),
            lambda scene, per_cent: scene.with_selection(test_share=per_cent / 100),
        )
        self.test_box = form.count(tr("Held out to test"), 0, 90, share)
        self.test_box.setSuffix("%")
        self.test_box.setSingleStep(5)
        return form

    def _reveal_unfolded(self) -> None:
        """On a low screen the controls would open out of sight."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        if self.test_box.isVisible():
            self.ensureWidgetVisible(self.test_box, 0, self.test_box.height() // 2 + 4)

    def _with_degree(self, scene: Scene, degree: int) -> Scene:
        """Expand the columns in use, even where the model was cut down to a few features."""
        return unrestricted(scene, self._roles).with_selection(degree=degree)

    @property
    def _roles(self) -> Mapping[str, Role]:
        return self._shown.roles if self._shown else {}

    def _log_target(self, logged: bool) -> None:
        if (data := self._shown) is not None:
            self._session.edit(lambda scene: with_log(scene, data.target_column, logged, data.roles))

    def _remedied(self, scene: Scene, remedy: Remedy) -> Scene:
        return with_remedy(unrestricted(scene, self._roles) if remedy.option == "drop" else scene, remedy)

    def _target(self, scene: Scene) -> str | None:
        resolved = scene is self._session.scene or scene.table.selection.target is None
        return self._shown.target_column if self._shown and resolved else scene.table.selection.target

    def _follow(self) -> None:
        for subscription in (self._subscription, self._scale):
            subscription.follow(self._session.scene)

    def _show_data(self, overview: _Overview) -> None:
        data, table = overview.data, overview.data.table
        if self._shown is None or self._shown.table.origin != table.origin:
            self._dismissed.clear()
        is_another = self._shown is None or self._shown.table.origin.title != table.origin.title
        self._shown = data
        self.search.names = (*data.names, *(name for name, role in data.roles.items() if role == "left out"))
        self.credit.setText(table.credit)
        self.credit.setVisible(bool(table.credit))
        self.target_box.offer((c.name, c.name) for c in table.columns if c.kind in ("number", "category"))
        self.positive_box.offer(overview.classes)
        self.target_form.offer(self.positive_box, bool(overview.classes))
        self.log_button.setVisible(overview.invites_logarithm)
        self.columns.show_columns(data, overview.gaps)
        self.size_label.setText(
            tr("{rows:,} rows × {columns:,}").format(rows=len(data.y), columns=len(data.names))
        )
        self._show_intention()
        if is_another:
            self.verticalScrollBar().setValue(0)
            self.table_arrived.emit(len(data.names))

    def _take_scale_notices(self, notices: list[Notice]) -> None:
        self._of_scale = notices

    def _dismiss(self, words: str) -> None:
        self._dismissed.add(words)
        self._show_notices()

    def _show_notices(self) -> None:
        """Those with a remedy stand above the columns. A remedy is offered once, by the first that has it."""
        if (scene := self._session.scene) is None or scene.is_signal or self._shown is None:
            return
        advice, plain, offered = list[Advice](), [], set[Remedy]()
        for words in (*self._shown.notices, *self._of_scale, *self._of_grid(scene)):
            remedies = [each for each in remedies_for(scene, words) if each not in offered]
            offered.update(remedies)
            if remedies and words not in self._dismissed and len(advice) < _MOST_ADVICE:
                advice.append((words, remedies))
            else:
                plain.append(f"• {words}")
        self.advice.show_advice(advice)
        self.notices.setText("\n".join(plain))
        self.notices.setHidden(not plain)

    def _of_grid(self, scene: Scene) -> list[Notice]:
        """Only of a curve that something else has asked for, since it is slow to make."""
        worker = self._session.worker
        outcome = worker.scheduler.outcome(worker.queries(scene).validation)
        if outcome is None or outcome.error:
            return []
        # The table of models asks for the curve too, where nobody is looking for the best α.
        if len(scene.models) > 1 and scene.alpha != outcome.value.alpha_min:
            return []
        return grid_notices(outcome.value, scene.penalty)

    def _show_intention(self) -> None:
        scene = self._session.intended
        if scene.is_signal:
            return
        self.all_button.setEnabled(scene.table.selection.keep is not None or bool(scene.table.selection.drop))
        # The views name the leaders, so a search is offered only where there are more.
        searchable = self._wants_search or (self._shown is not None and len(self._shown.names) > LEADERS)
        self.search.setVisible(searchable)
        self.all_button.setVisible(self.all_button.isEnabled() or not searchable)
        self.search.show_picked(scene.subject.picked)
        self.columns.reveal(scene.subject.picked)
        self.target_form.show_scene(scene)
        self.form.show_scene(scene)
        self.codes_box.show_codes(scene.table.selection.na)
        self.log_button.setChecked(self._target(scene) in scene.table.selection.log)
        self.columns.show_selection(scene.table.selection)
        if scene is self._session.scene and self._subscription.current:  # as after a refusal
            self.columns.show_true_roles()

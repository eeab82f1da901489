"""The data loader: where the table comes from, and what is taken from it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QPushButton, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from normviz._app.panels.columns import ColumnList
from normviz._app.panels.generators import GeneratorControls
from normviz._app.panels.search import FeatureSearch
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.limits import MAX_DEGREE
from normviz._data.samples import SAMPLES, sample_id
from normviz._data.table import Source, Table
from normviz._model.columns import with_target
from normviz._model.features import LEADERS
from normviz._model.request import request
from normviz._model.scene import AlphaRule, Scene
from normviz._views.kit.controls import Binding, Choice, Controls, configured, plain_label


def _both(table: Table, data: Prepared) -> tuple[Table, Prepared]:
    return table, data


class DataPanel(QScrollArea):
    open_requested = Signal()
    paste_requested = Signal()
    table_requested = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._session = session
        self._shown: tuple[Table, Prepared] | None = None
        self._subscription = Subscription(
            session.worker, lambda queries: request(_both, queries.table, queries.data)
        )
        self._subscription.delivered.connect(lambda both: self._show_data(*both))
        session.changed.connect(lambda: self._subscription.follow(session.scene))
        session.intention_changed.connect(self._show_intention)

        self.source_box = Choice()
        self.source_box.setAccessibleName(tr("Data"))
        self.source_box.activated.connect(lambda index: self._choose(self.source_box.values[index]))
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
        for part in (self.target_form, self.search, self.columns, self.form):
            part.edited.connect(session.edit)

        content = QWidget()
        self.setWidget(content)
        column = QVBoxLayout(content)
        column.setContentsMargins(8, 6, 8, 4)
        column.setSpacing(4)
        column.addWidget(self.source_box)
        column.addLayout(buttons)
        for widget in (self.credit, self.generator, self.target_form):
            column.addWidget(widget)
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
            lambda scene: scene.table.selection.degree or (self._shown[0].degree if self._shown else 1),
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

    def _with_degree(self, scene: Scene, degree: int) -> Scene:
        """Expand the columns in use, even where the model was cut down to a few features."""
        drop = scene.table.selection.drop
        if scene.table.selection.keep is not None and self._shown is not None:
            drop = tuple(name for name, role in self._shown[1].roles.items() if role == "left out")
        return scene.with_selection(degree=degree, keep=None, drop=drop)

    def _target(self, scene: Scene) -> str | None:
        resolved = scene is self._session.scene or scene.table.selection.target is None
        return self._shown[1].target_column if self._shown and resolved else scene.table.selection.target

    def _choose(self, source: Source) -> None:
        if source in SAMPLES.values():
            self._session.edit(lambda scene: scene.with_data(source))

    def _show_data(self, table: Table, data: Prepared) -> None:
        self._shown, self.search.names = (table, data), data.names
        self.credit.setText(table.credit)
        self.credit.setVisible(bool(table.credit))
        self.target_box.offer((c.name, c.name) for c in table.columns if c.kind in ("number", "category"))
        self.columns.show_columns(table, data)
        self.size_label.setText(
            tr("{rows:,} rows × {columns:,}").format(rows=len(data.y), columns=len(data.names))
        )
        self.notices.setText("\n".join(f"• {notice}" for notice in data.notices))
        self.notices.setVisible(bool(data.notices))
        self._show_intention()

    def _show_intention(self) -> None:
        scene = self._session.intended
        origin = scene.table.origin
        sample = SAMPLES.get(sample_id(origin) or "")
        sources = [*SAMPLES.values(), *([] if sample else [origin])]
        if sources != self.source_box.values:
            self.source_box.offer((source, source.title) for source in sources)
        self.source_box.show_value(sample or origin)
        self.all_button.setEnabled(scene.table.selection.keep is not None or bool(scene.table.selection.drop))
        # The views name the leaders, so a search is offered only where there are more.
        searchable = self._wants_search or len(self.search.names) > LEADERS
        self.search.setVisible(searchable)
        self.all_button.setVisible(self.all_button.isEnabled() or not searchable)
        self.search.show_picked(scene.subject.picked)
        self.columns.reveal(scene.subject.picked)
        self.target_form.show_scene(scene)
        self.form.show_scene(scene)
        self.columns.show_factors(scene.table.selection.factors)
        if scene is self._session.scene and self._subscription.current:  # as after a refusal
            self.columns.show_true_roles()

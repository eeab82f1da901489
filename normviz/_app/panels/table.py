"""The table as it was read, with a control for every guess."""

from dataclasses import dataclass
from typing import Any

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QPlainTextEdit,
    QPushButton,
    QTableView,
    QVBoxLayout,
    QWidget,
)

from normviz._app.panels.advice import RemedyButtons
from normviz._app.panels.columns import kind_name, role_names
from normviz._app.panels.preparation import FILLING, MOST_LEVELS, POSITIVE, CodesBox, class_choices
from normviz._app.panels.table_cells import TableCells
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import NormvizError, describe
from normviz._base.notices import Remedy
from normviz._base.text import tr
from normviz._data.dataset import Prepared, Role, Selection, prepare
from normviz._data.gaps import with_missing
from normviz._data.reading import Reading
from normviz._data.selection import ROW_ROLES
from normviz._data.signals import ColumnSignal
from normviz._data.sources import File, Pasted
from normviz._data.table import Column, Table
from normviz._model.columns import with_baseline, with_log, with_reading, with_role
from normviz._model.remedies import remedies_for, with_remedy
from normviz._model.request import Priority, request
from normviz._model.scene import AlphaRule, Edit, Scene
from normviz._model.subject import TableSubject, WrongSubject
from normviz._views.kit.controls import Binding, Controls, configured, plain_label

_ENCODINGS = (
    "utf-8",
    "utf-16",
    "cp1252",
    "cp1250",
    "cp1251",
    "mac-roman",
    "gb18030",
    "big5",
    "shift-jis",
    "euc-kr",
)


@dataclass(frozen=True, eq=False)
class _Preview:
    table: Table
    data: Prepared | None  # None where the table was read but cannot be used as it stands


def _preview(table: Table, selection: Selection) -> _Preview:
    try:
        data = prepare(table, selection)
        return _Preview(data.table, data)
    except NormvizError:
        return _Preview(with_missing(table, selection.na, []), None)  # the session's refusal says why


def _role(preview: _Preview, scene: Scene, column: Column) -> Role:
    name = column.name
    if preview.data is not None:
        return preview.data.roles[name]
    table, selection = preview.table, scene.table.selection
    for role in ("target", *ROW_ROLES):
        if name == getattr(selection, role):
            return role
    set_aside = name in selection.drop or (name in table.left_out and name not in selection.include)
    return "left out" if set_aside or column.kind in ("label", "date", "empty") else "feature"


class TableWindow(QDialog):
    """Works on a scene of its own, which may be one that the session refused.

    Each correction is proposed to the session, so the views change over as soon as the table is usable.
    """

    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window)
        self.resize(1040, 620)
        self._session = session
        self._scene = session.intended
        self._preview: _Preview | None = None
        self._column = 0
        self._subscription = Subscription(
            session.worker,
            lambda queries: request(
                _preview, queries.table, queries.scene.table.selection, priority=Priority.SETUP
            ),
        )
        self._subscription.delivered.connect(self._show_preview)
        self._subscription.failed.connect(self._show_unreadable)
        session.changed.connect(self._follow_session)

        self.problem = plain_label(wrap=True)
        self.problem.setObjectName("refusal")
        self.problem.setMargin(8)
        self.remedies = RemedyButtons()
        self.remedies.chosen.connect(self._remedy)
        self._closes_when_mended = False
        self.gap_controls = self._gap_controls()
        self.reading_controls, self.column_controls = self._reading_controls(), self._column_controls()
        self._cells = TableCells(self)
        self.cells = configured(QTableView(), accessibleName=tr("The table"), tabKeyNavigation=False)
        self.cells.setModel(self._cells)
        self.cells.setSelectionBehavior(QTableView.SelectionBehavior.SelectColumns)
        self.cells.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.cells.horizontalHeader().setDefaultSectionSize(self.fontMetrics().averageCharWidth() * 20)
        self.cells.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.cells.selectionModel().currentColumnChanged.connect(lambda index: self._select(index.column()))
        self.notices = configured(QPlainTextEdit(readOnly=True), accessibleName=tr("Notices"))
        self.notices.setFixedHeight(self.fontMetrics().height() * 6)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.button(QDialogButtonBox.StandardButton.Close).setAutoDefault(False)
        buttons.rejected.connect(self.close)
        column = QVBoxLayout(self)
        for widget in (
            self.problem,
            self.remedies,
            self.reading_controls,
            self.gap_controls,
            self.column_controls,
            self.cells,
            self.notices,
            buttons,
        ):
            column.addWidget(widget, int(widget is self.cells))

    def show_current(self) -> None:
        if self._session.intended.is_signal:
            self._session.refused.emit(str(WrongSubject(TableSubject)), None)
        else:
            self._work_on(self._session.intended, "")

    def offer_to_mend(self, refused: Scene, reason: str) -> bool:
        """Show a refused table, if a correction made here could help it."""
        shown, origin = self._session.scene, refused.subject.origin
        is_new = shown is None or origin != shown.subject.origin
        readable = isinstance(origin, Pasted) or (isinstance(origin, File) and origin.path.is_file())
        ours = self.isVisible() and refused.subject.has_data_of(self._scene.subject)
        if ours or (is_new and readable):
            self._work_on(refused, reason)
            return True
        return False

    def hideEvent(self, event: QHideEvent) -> None:
        self._closes_when_mended = False
        self._subscription.follow(None)
        self._session.worker.submit()

    def _work_on(self, scene: Scene, problem: str) -> None:
        self._scene = scene
        self.setWindowTitle(scene.subject.source.title)
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        self.remedies.offer(remedies_for(scene, problem))
        self._closes_when_mended &= not problem
        self.show()
        self._subscription.follow(scene)
        self._session.worker.submit()
        self._show_controls()

    def _follow_session(self) -> None:
        scene = self._session.scene
        if scene is not None and scene.is_signal:
            self.hide()
        elif self.isVisible() and scene is not None and not scene.poses_same_problem(self._scene):
            self._work_on(scene, "")
            if self._closes_when_mended:
                self.close()

    def _remedy(self, remedy: Remedy) -> None:
        self._closes_when_mended = True
        self._correct(lambda scene: with_remedy(scene, remedy))

    def _correct(self, edit: Edit) -> None:
        try:
            corrected = edit(self._scene)
        except NormvizError as error:
            self._work_on(self._scene, str(error))
            return
        self._work_on(corrected, "")
        self._session.edit(lambda scene: _with_data_of(scene, corrected))

    def _reading(self, name: str) -> Binding:
        def read(scene: Scene) -> Any:
            return getattr(getattr(scene.subject.origin, "reading", None), name, None)

        return Binding(read, lambda scene, value: with_reading(scene, name, value))

    def _reading_controls(self) -> Controls:
        controls = Controls()
        controls.edited.connect(self._correct)
        self.boxes = {
            name: controls.choice(label, [(None, "")], self._reading(name))
            for name, label in (
                ("sheet", tr("Sheet")),
                ("separator", tr("Separator")),
                ("decimal", tr("Decimal mark")),
                ("encoding", tr("Encoding")),
            )
        }
        header = self._reading("header_row")
        self.header_box = controls.count(
            tr("Header row (0: none)"),
            -1,
            9999,
            Binding(
                lambda scene: -1 if header.read(scene) is None else header.read(scene),
                lambda scene, row: header.write(scene, None if row < 0 else row),
            ),
        )
        return controls

    def _column_controls(self) -> Controls:
        controls = Controls()
        controls.edited.connect(self._correct)
        self.column_label = controls.add("", plain_label())
        controls.choice(tr("Role"), role_names().items(), Binding(self._read_role, self._write_role))
        kinds = [(kind, kind_name(kind)) for kind in ("number", "category")]
        kind = Binding(lambda _: self._chosen().kind, self._write_kind)
        self.kind_box = controls.choice(tr("Type"), kinds, kind)
        logged = Binding(
            lambda scene: self._chosen().name in scene.table.selection.log,
            lambda scene, on: with_log(scene, self._chosen().name, on, self._roles(scene)),
        )
        self.log_box = controls.toggle(tr("Logarithm"), logged)
        baseline = Binding(
            lambda _: next(iter(self._levels()), None),
            lambda scene, level: with_baseline(scene, self._chosen().name, level, self._roles(scene)),
        )
        self.baseline_box = controls.choice(tr("Baseline"), [(None, "")], baseline)
        self.positive_box = controls.choice(tr("Counts as 1"), [(None, "")], POSITIVE)
        self.signal_button = controls.add(
            "", configured(QPushButton(tr("Restore it as a signal")), autoDefault=False)
        )
        self.signal_button.clicked.connect(self._use_as_signal)
        return controls

    def _use_as_signal(self) -> None:
        """Also of a table that can be no regression, such as one of a single column."""
        source = ColumnSignal(self._scene.table.source, self._chosen().name)
        self._session.edit(lambda scene: scene.with_signal(source))

    def _gap_controls(self) -> Controls:
        controls = Controls()
        controls.edited.connect(self._correct)
        self.codes_box = controls.add(tr("Missing codes"), CodesBox())
        self.codes_box.edited.connect(self._correct)
        self.fill_box = controls.toggle(tr("Fill the gaps"), FILLING)
        return controls

    def _roles(self, scene: Scene) -> dict[str, Role]:
        preview = self._preview
        return {each.name: _role(preview, scene, each) for each in preview.table.columns} if preview else {}

    def _levels(self) -> list[str]:
        """Those of the chosen category in the model, with its baseline first."""
        data = self._preview.data if self._preview else None
        found = [each for each in (data.categories if data else ()) if each.name == self._chosen().name]
        return [found[0].baseline, *found[0].levels.values()][:MOST_LEVELS] if found else []

    def _chosen(self) -> Column:
        return self._cells.columns[self._column]

    def _read_role(self, scene: Scene) -> str | None:
        return _role(self._preview, scene, self._chosen()) if self._preview else None

    def _write_role(self, scene: Scene, role: Role) -> Scene:
        data = self._preview.data if self._preview else None
        in_use = {name: each for name, each in data.roles.items() if each != "left out"} if data else {}
        return with_role(scene, self._chosen().name, role, in_use)

    def _write_kind(self, scene: Scene, kind: str) -> Scene:
        return with_reading(scene, "numeric" if kind == "number" else "categorical", self._chosen().name)

    def _select(self, column: int) -> None:
        if column >= 0:
            self._column = column
            self._show_controls()

    def _show_preview(self, preview: _Preview) -> None:
        self._preview, table = preview, preview.table
        self._cells.fill(
            table.columns, [_role(preview, self._scene, each) for each in table.columns], table.lines
        )
        faulty = [
            place for place, column in enumerate(table.columns) if column.fault and preview.data is None
        ]
        self._column = faulty[0] if faulty else min(self._column, len(table.columns) - 1)
        with QSignalBlocker(self.cells.selectionModel()):
            self.cells.selectColumn(self._column)
        if faulty:
            stray = self._cells.index(self._chosen().fault_row, self._column)
            self.cells.scrollTo(stray, QTableView.ScrollHint.PositionAtCenter)
        notices = table.notices if preview.data is None else preview.data.notices
        self.notices.setPlainText(
            "\n".join(f"• {notice}" for notice in notices) or tr("Nothing needed guessing.")
        )
        self._show_controls()

    def _show_unreadable(self, error: Exception) -> None:
        self._preview = None
        self._cells.fill((), [])
        self.notices.clear()
        self._work_on(self._scene, describe(error))

    def _show_controls(self) -> None:
        table = self._preview.table if self._preview else None
        guessed = (table and table.reading) or Reading()
        rereadable = isinstance(self._scene.subject.origin, File | Pasted)
        sheets = table.sheets if table else ()
        is_typed = table is not None and guessed.header_row is None  # as a Stata file is
        for name, items in (
            ("sheet", {sheet: sheet for sheet in sheets}),
            (
                "separator",
                {",": tr("comma"), ";": tr("semicolon"), "\t": tr("tab"), " ": tr("spaces"), "|": "|"},
            ),
            ("decimal", {".": tr("point"), ",": tr("comma")}),
            ("encoding", {encoding: encoding for encoding in _ENCODINGS}),
        ):
            box, guess, given = (
                self.boxes[name],
                getattr(guessed, name),
                self._reading(name).read(self._scene),
            )
            if given is not None:
                items.setdefault(given, given)
            box.offer(
                [(None, _automatic(items.get(guess, guess) if given is None else None)), *items.items()]
            )
            applies = name == "decimal" or (name == "sheet") == bool(sheets)
            self.reading_controls.offer(box, name == "encoding" if is_typed else applies)
        self.reading_controls.offer(self.header_box, not is_typed)
        self.header_box.setSpecialValueText(_automatic(guessed.header_row))
        self.header_box.updateGeometry()
        self.reading_controls.setVisible(rereadable)
        self.reading_controls.show_scene(self._scene)
        self.column_controls.setVisible(table is not None)
        if table is not None:
            self.column_label.setText(tr("Column “{name}”:").format(name=self._chosen().name[:40]))
            self.kind_box.setPlaceholderText(kind_name(self._chosen().kind))
            self.column_controls.offer(self.kind_box, rereadable)
            self._offer_column_controls()
            self.column_controls.show_scene(self._scene)
        self.gap_controls.setVisible(table is not None)
        self.gap_controls.show_scene(self._scene)
        self.codes_box.show_codes(self._scene.table.selection.na)

    def _offer_column_controls(self) -> None:
        column, is_target = self._chosen(), self._read_role(self._scene) == "target"
        classes = class_choices(column, self._scene.table.selection.positive) if is_target else []
        self.positive_box.offer(classes)
        self.baseline_box.offer((level, level) for level in self._levels())
        self.column_controls.offer(self.positive_box, bool(classes))
        self.column_controls.offer(self.baseline_box, bool(self._levels()))
        for control in (self.log_box, self.signal_button):
            self.column_controls.offer(control, column.kind == "number")


def _with_data_of(scene: Scene, corrected: Scene) -> Scene:
    """While the table and its target stay, so do the losses: an offset is often chosen after Poisson's."""
    if scene.is_signal:
        return scene.with_data(corrected.table.source, corrected.table.selection)
    old, new = scene.table, corrected.table
    if old.source == new.source and _response(old.selection) == _response(new.selection):
        return scene.with_subject(selection=new.selection).with_every_model(alpha=AlphaRule.DEFAULT)
    return scene.with_data(new.source, new.selection)


def _response(selection: Selection) -> object:
    return selection.target, selection.positive


def _automatic(guess: object) -> str:
    return tr("automatic") if guess is None else tr("automatic ({guess})").format(guess=guess)

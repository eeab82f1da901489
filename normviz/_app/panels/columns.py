"""A table's columns: tick those that the model may use, and lock those that it must not shrink."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QPersistentModelIndex,
    QPoint,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QInputDialog, QMenu, QTableView

from normviz._app.panels.lock import LockDelegate
from normviz._app.panels.preparation import MOST_LEVELS
from normviz._base.text import number, tr
from normviz._data import dataset
from normviz._data.features import log_name
from normviz._data.selection import ROW_ROLES, Selection
from normviz._data.signals import ColumnSignal
from normviz._data.table import Column, folded
from normviz._model.columns import with_baseline, with_factor, with_log, with_role, with_roles
from normviz._views.kit.controls import configured, plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NAME, LOCK = 0, 1
_MOST_FACTOR = 1e6
_FEWEST_LINES, _MOST_LINES = 4, 11


def kind_name(kind: str) -> str:
    return {
        "number": tr("numbers"),
        "category": tr("categories"),
        "label": tr("row labels"),
        "date": tr("dates"),
        "empty": tr("empty"),
        "mixed": tr("mixed"),
    }[kind]


def role_names() -> dict[str, str]:
    return {
        "feature": tr("feature"),
        "target": tr("target"),
        "weights": tr("row weights"),
        "offset": tr("offset"),
        "folds": tr("folds"),
        "left out": tr("left out"),
    }


class _Model(QAbstractTableModel):
    ticked = Signal(str, bool)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.roles: dict[str, dataset.Role] = {}  # of the columns that can be used
        self.factors: dict[str, float] = {}
        self.logged: tuple[str, ...] = ()
        self.gaps: Mapping[str, float] = {}

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def columnCount(self, parent: Index | None = None) -> int:
        return 2

    def factor(self, name: str) -> float | None:
        """None where there is no lock. A column that is left out keeps one that it has, to be undone."""
        return self.factors.get(name, 1.0 if self.roles.get(name) == "feature" else None)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsSelectable
        if index.column() == NAME:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        usable = index.isValid() and self.columns[index.row()].name in self.roles
        return flags | Qt.ItemFlag.ItemIsEnabled if usable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if index.column() == LOCK:
            return self._lock_data(column.name, role)
        used_as = self.roles.get(column.name, "left out")
        if role == Role.DisplayRole:
            return self._title(column, used_as)
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if used_as == "feature" else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            more = tr("Right-click for its logarithm, baseline, penalty factor or another role.")
            title = self._title(column, used_as)
            return plain_tip(f"{title}\n{more}" if column.name in self.roles else title)
        return None

    def _title(self, column: Column, used_as: dataset.Role) -> str:
        name = log_name(column.name) if column.name in self.logged else column.name
        facts = [] if column.kind == "number" else [kind_name(column.kind)]
        if used_as in ROW_ROLES:
            facts = [role_names()[used_as]]
        elif column.name in self.roles and (share := self.gaps.get(column.name, 0)) >= 0.01:
            facts = [tr("{share}% gaps").format(share=int(100 * share))]
        return f"{name}  ({facts[0]})" if facts else name

    def _lock_data(self, name: str, role: int) -> Any:
        if (factor := self.factor(name)) is None:
            return None
        if role in (Role.ToolTipRole, Role.AccessibleTextRole):
            words = {
                0.0: tr("“{name}” is unpenalised. Click to penalise it again."),
                1.0: tr("Click to leave “{name}” unpenalised."),
            }.get(factor, tr("“{name}” has the penalty factor {factor}. Click to leave it unpenalised."))
            words = words.format(name=name, factor=number(factor))
            return plain_tip(words) if role == Role.ToolTipRole else words
        return factor if role == Role.UserRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        name = self.columns[index.row()].name
        self.ticked.emit(name, self.roles[name] != "feature")
        return True


class ColumnList(QTableView):
    edited = Signal(object)  # an Edit

    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        configured(self, accessibleName=tr("Columns to use"), tabKeyNavigation=False)
        self._model = _Model(self)
        self._true_roles = self._model.roles  # the model's run ahead while an edit is being tried
        self._picked: str | None = None
        self._model.ticked.connect(self._tick)
        self._data: dataset.Prepared | None = None
        self._order = "table"
        self.setModel(self._model)
        self.setItemDelegateForColumn(LOCK, LockDelegate(self))
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        line, rows, cells = self.fontMetrics().height(), self.verticalHeader(), self.horizontalHeader()
        for header in (rows, cells):
            header.hide()
            header.setMinimumSectionSize(line)
        rows.setDefaultSectionSize(line + 2)
        cells.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        cells.resizeSection(LOCK, self.fontMetrics().horizontalAdvance("×0.25") + 8)
        self.setMinimumHeight(_FEWEST_LINES * line)

    def sizeHint(self) -> QSize:
        """It takes what room is left, and the panel scrolls only when that is less than this."""
        return self.minimumSize()

    def show_columns(self, data: dataset.Prepared, gaps: Mapping[str, float]) -> None:
        self._data, self._model.gaps = data, gaps
        columns = [column for column in data.table.columns if column.name != data.target_column]
        if self._order != "table":
            columns.sort(
                key=lambda each: -gaps.get(each.name, 0) if self._order == "gaps" else folded(each.name)
            )
        # Notices would squeeze a long list to a few lines.
        is_crowded = data.notices and not data.table.credit
        lines = min(max(len(columns), _FEWEST_LINES), _MOST_LINES) if is_crowded else _FEWEST_LINES
        self.setMinimumHeight(lines * self.fontMetrics().height())
        usable = (column.name for column in columns if column.kind in ("number", "category"))
        self._model.roles = self._true_roles = {name: data.roles[name] for name in usable}
        if [column.name for column in columns] == [column.name for column in self._model.columns]:
            self._model.columns = columns
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.columns = columns
            self._model.endResetModel()

    def show_true_roles(self) -> None:
        if self._model.roles is not self._true_roles:
            self._model.roles = self._true_roles
            self.viewport().update()

    def show_selection(self, selection: Selection) -> None:
        if (shown := (dict(selection.factors), selection.log)) != (self._model.factors, self._model.logged):
            self._model.factors, self._model.logged = shown
            self.viewport().update()

    def reveal(self, picked: str | None) -> None:
        """Scroll to a feature's column when it is picked, so that its tick and its lock are at hand."""
        if picked != self._picked:
            self._picked = picked
            for row, column in enumerate(self._model.columns):
                if picked in (column.name, log_name(column.name)) or (picked or "").startswith(
                    f"{column.name}="
                ):
                    self.scrollTo(self._model.index(row, NAME))
                    if len(self._selected()) < 2:
                        self.selectRow(row)

    def use_all(self) -> None:
        self.edited.emit(lambda scene: scene.with_selection(keep=None, drop=()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._click_lock(self.indexAt(event.position().toPoint()))

    def selectionCommand(
        self, index: Index, event: QEvent | None = None
    ) -> QItemSelectionModel.SelectionFlag:
        """A click on a tick or a lock leaves the selection alone, so that one tick can change many."""
        on_control = isinstance(event, QMouseEvent) and (
            index.column() == LOCK or event.position().x() < 1.4 * self.fontMetrics().height()
        )
        if on_control or (isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Space):
            return QItemSelectionModel.SelectionFlag.NoUpdate
        return super().selectionCommand(index, event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if (index := self.indexAt(event.position().toPoint())).column() != LOCK:
            super().mouseDoubleClickEvent(event)
        elif event.button() == Qt.MouseButton.LeftButton:
            self._click_lock(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and self.currentIndex().column() == LOCK:
            self._click_lock(self.currentIndex())
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        index = self.indexAt(event.pos()) if by_mouse else self.currentIndex()
        if index.isValid() and (column := self._model.columns[index.row()]).name in self._model.roles:
            beneath = self.viewport().mapToGlobal(self.visualRect(index).bottomLeft() + QPoint(20, 0))
            self._menu_for(column).popup(event.globalPos() if by_mouse else beneath)

    def _menu_for(self, column: Column) -> QMenu:
        menu, names = QMenu(self), self._along_with(column.name)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if len(names) == 1:
            self._add_column_actions(menu, column)
            signal = menu.addAction(tr("&Restore it as a signal"), partial(self._use_as_signal, column.name))
            signal.setEnabled(column.kind == "number")
        else:
            menu.addAction(
                tr("Use these {count:,}").format(count=len(names)), partial(self._use, names, True)
            )
            text = tr("Leave out these {count:,}").format(count=len(names))
            menu.addAction(text, partial(self._use, names, False))
            menu.addAction(tr("Use only these"), partial(self._use_only, names))
        menu.addSeparator()
        orders = menu.addMenu(tr("&Sort the list"))
        for order, text in (
            ("table", tr("As in the table")),
            ("name", tr("By name")),
            ("gaps", tr("By gaps")),
        ):
            configured(
                orders.addAction(text, partial(self._sort, order)),
                checkable=True,
                checked=order == self._order,
            )
        return menu

    def _use_as_signal(self, name: str) -> None:
        self.edited.emit(lambda scene: scene.with_signal(ColumnSignal(scene.table.source, name)))

    def _add_column_actions(self, menu: QMenu, column: Column) -> None:
        name, is_number, roles = column.name, column.kind == "number", self._true_roles
        factor, used_as = self._model.factor(name), self._model.roles[name]
        lock = menu.addAction(tr("Leave &unpenalised"), partial(self._toggle_lock, name))
        configured(lock, checkable=True, checked=factor == 0, enabled=factor is not None)
        menu.addAction(tr("Penalty &factor…"), partial(self._ask_factor, name)).setEnabled(factor is not None)
        menu.addSeparator()
        if is_number:
            logged = name in self._model.logged
            edit = partial(with_log, name=name, logged=not logged, roles=roles)
            action = menu.addAction(tr("Take its &logarithm"), partial(self.edited.emit, edit))
            configured(action, checkable=True, checked=logged)
        elif (
            category := next((each for each in self._data.categories if each.name == name), None)
            if self._data
            else None
        ):
            baselines = menu.addMenu(tr("&Baseline"))
            for level in [category.baseline, *category.levels.values()][:MOST_LEVELS]:
                edit = partial(with_baseline, name=name, level=level, roles=roles)
                action = baselines.addAction(level[:60].replace("&", "&&"), partial(self.edited.emit, edit))
                configured(action, checkable=True, checked=level == category.baseline)
        menu.addSeparator()
        texts = tr("Use as row &weights"), tr("Use as &offset"), tr("Use as fol&ds")
        for role, text in zip(ROW_ROLES, texts, strict=True):
            action = menu.addAction(
                text, partial(self._set_role, name, "feature" if used_as == role else role)
            )
            configured(action, checkable=True, checked=used_as == role, enabled=is_number or role == "folds")

    def _selected(self) -> list[str]:
        rows = sorted(index.row() for index in self.selectedIndexes() if index.column() == NAME)
        return [self._model.columns[row].name for row in rows]

    def _along_with(self, name: str) -> list[str]:
        """What is done to one of the selected columns is done to all."""
        return selected if name in (selected := self._selected()) else [name]

    def _sort(self, order: str) -> None:
        self._order = order
        if self._data is not None:
            self.show_columns(self._data, self._model.gaps)

    def _tick(self, name: str, used: bool) -> None:
        self._use(self._along_with(name), used)

    def _use(self, names: list[str], used: bool) -> None:
        roles = self._run_ahead(dict.fromkeys(names, "feature" if used else "left out"))
        self.edited.emit(lambda scene: with_roles(scene, names, used, roles))

    def _use_only(self, names: list[str]) -> None:
        roles, wanted = self._model.roles, set(names)
        others = [name for name in roles if roles[name] == "feature" and name not in wanted]
        self.edited.emit(
            lambda scene: with_roles(with_roles(scene, names, True, roles), others, False, roles)
        )

    def _ask_factor(self, name: str) -> None:
        dialog = configured(QInputDialog(self), windowTitle=tr("Penalty factor"))
        words = tr("The number that multiplies α for “{name}”. 0 leaves it unpenalised.")
        dialog.setLabelText(plain_tip(words.format(name=name[:60])))
        dialog.setDoubleRange(0, _MOST_FACTOR)
        dialog.setDoubleDecimals(4)
        dialog.setDoubleValue(self._model.factors.get(name, 1.0))
        dialog.doubleValueSelected.connect(lambda factor: self._set_factor(name, factor))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _click_lock(self, index: QModelIndex) -> None:
        if (
            index.column() == LOCK
            and self._model.factor(name := self._model.columns[index.row()].name) is not None
        ):
            self._toggle_lock(name)

    def _toggle_lock(self, name: str) -> None:
        self._set_factor(name, 1.0 if self._model.factor(name) == 0 else 0.0)

    def _set_factor(self, name: str, factor: float) -> None:
        self.edited.emit(lambda scene: with_factor(scene, name, factor))

    def _set_role(self, name: str, role: dataset.Role) -> None:
        roles = self._run_ahead({name: role})
        self.edited.emit(lambda scene: with_role(scene, name, role, roles))

    def _run_ahead(self, changes: dict[str, dataset.Role]) -> dict[str, dataset.Role]:
        """Show them at once. Returns the roles as they were."""
        roles, self._model.roles = self._model.roles, self._model.roles | changes
        self.viewport().update()
        return roles

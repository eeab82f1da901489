"""A table's columns: tick those that the model may use, and lock those that it must not shrink."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHeaderView, QInputDialog, QMenu, QTableView

from normviz._app.panels.lock import LockDelegate
from normviz._base.text import number, tr
from normviz._data import dataset
from normviz._data.factors import Factors
from normviz._data.table import Column, Table
from normviz._model.columns import with_factor, with_role
from normviz._views.kit.controls import configured, plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole
NAME, LOCK = 0, 1
_MOST_FACTOR = 1e6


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
            if used_as in ("weights", "offset"):
                return f"{column.name}  ({role_names()[used_as]})"
            return column.name if column.kind == "number" else f"{column.name}  ({kind_name(column.kind)})"
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if used_as == "feature" else Qt.CheckState.Unchecked
        if role == Role.ToolTipRole:
            more = tr("Right-click for a penalty factor, or to use it as row weights or as the offset.")
            return plain_tip(f"{column.name}\n{more}" if column.name in self.roles else column.name)
        return None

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
        self._model.ticked.connect(lambda name, used: self._set_role(name, "feature" if used else "left out"))
        self.setModel(self._model)
        self.setItemDelegateForColumn(LOCK, LockDelegate(self))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        line, rows, cells = self.fontMetrics().height(), self.verticalHeader(), self.horizontalHeader()
        for header in (rows, cells):
            header.hide()
            header.setMinimumSectionSize(line)
        rows.setDefaultSectionSize(line + 2)
        cells.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        cells.resizeSection(LOCK, self.fontMetrics().horizontalAdvance("×0.25") + 8)
        self.setMinimumHeight(4 * line)

    def sizeHint(self) -> QSize:
        """It takes what room is left, and the panel scrolls only when that is less than this."""
        return self.minimumSize()

    def show_columns(self, table: Table, data: dataset.Prepared) -> None:
        columns = [column for column in table.columns if column.name != data.target_column]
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

    def show_factors(self, factors: Factors) -> None:
        if (shown := dict(factors)) != self._model.factors:
            self._model.factors = shown
            self.viewport().update()

    def reveal(self, picked: str | None) -> None:
        """Scroll to a feature's column when it is picked, so that its tick and its lock are at hand."""
        if picked != self._picked:
            self._picked = picked
            for row, column in enumerate(self._model.columns):
                if column.name == picked:
                    self.scrollTo(self._model.index(row, NAME))

    def use_all(self) -> None:
        self.edited.emit(lambda scene: scene.with_selection(keep=None, drop=()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        super().mousePressEvent(event)
        if event.button() == Qt.MouseButton.LeftButton:
            self._click_lock(self.indexAt(event.position().toPoint()))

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
        name, menu = column.name, QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        factor, used_as = self._model.factor(name), self._model.roles[name]
        lock = menu.addAction(tr("Leave &unpenalised"), partial(self._toggle_lock, name))
        configured(lock, checkable=True, checked=factor == 0, enabled=factor is not None)
        menu.addAction(tr("Penalty &factor…"), partial(self._ask_factor, name)).setEnabled(factor is not None)
        menu.addSeparator()
        texts: dict[dataset.Role, str] = {
            "weights": tr("Use as row &weights"),
            "offset": tr("Use as &offset"),
        }
        for role, text in texts.items():
            action = menu.addAction(
                text, partial(self._set_role, name, "feature" if used_as == role else role)
            )
            configured(action, checkable=True, checked=used_as == role, enabled=column.kind == "number")
        return menu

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
        roles, self._model.roles = self._model.roles, self._model.roles | {name: role}
        self.viewport().update()
        self.edited.emit(lambda scene: with_role(scene, name, role, roles))

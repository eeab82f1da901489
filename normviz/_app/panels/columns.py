"""The list of a table's columns, to tick those that the model may use."""

from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtWidgets import QListView

from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.table import Column, Table
from normviz._model.columns import with_columns_used
from normviz._views.kit.controls import plain_tip

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


def kind_name(kind: str) -> str:
    return {
        "number": tr("numbers"),
        "category": tr("categories"),
        "label": tr("row labels"),
        "date": tr("dates"),
        "empty": tr("empty"),
        "mixed": tr("mixed"),
    }[kind]


class _Model(QAbstractListModel):
    ticked = Signal(str, bool)

    def __init__(self, parent: QListView) -> None:
        super().__init__(parent)
        self.columns: list[Column] = []
        self.used: set[str] = set()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = Qt.ItemFlag.ItemIsUserCheckable | Qt.ItemFlag.ItemIsSelectable
        usable = index.isValid() and self.columns[index.row()].kind in ("number", "category")
        return flags | Qt.ItemFlag.ItemIsEnabled if usable else flags

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.row()]
        if role == Role.DisplayRole:
            return column.name if column.kind == "number" else f"{column.name}  ({kind_name(column.kind)})"
        if role == Role.CheckStateRole:
            return Qt.CheckState.Checked if column.name in self.used else Qt.CheckState.Unchecked
        return plain_tip(column.name) if role == Role.ToolTipRole else None

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        name = self.columns[index.row()].name
        self.used ^= {name}
        self.dataChanged.emit(index, index)
        self.ticked.emit(name, name in self.used)
        return True


class ColumnList(QListView):
    edited = Signal(object)  # an Edit

    def __init__(self) -> None:
        super().__init__(uniformItemSizes=True)
        self.setAccessibleName(tr("Columns to use"))
        self._model = _Model(self)
        self._model.ticked.connect(self._tick)
        self.setModel(self._model)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(4 * self.fontMetrics().height())

    def sizeHint(self) -> QSize:
        """It takes what room is left, and the panel scrolls only when that is less than this."""
        return self.minimumSize()

    def show_columns(self, table: Table, data: Prepared) -> None:
        columns = [column for column in table.columns if column.name != data.target]
        self._model.used = {name for name, role in data.roles.items() if role == "feature"}
        if [column.name for column in columns] == [column.name for column in self._model.columns]:
            self._model.columns = columns
            self.viewport().update()
        else:
            self._model.beginResetModel()
            self._model.columns = columns
            self._model.endResetModel()

    def use_all(self) -> None:
        self.edited.emit(lambda scene: scene.with_selection(keep=None, drop=()))

    def _tick(self, name: str, used: bool) -> None:
        unused = [
            c.name
            for c in self._model.columns
            if c.kind in ("number", "category") and c.name not in self._model.used
        ]
        self.edited.emit(lambda scene: with_columns_used(scene, name, used, unused))

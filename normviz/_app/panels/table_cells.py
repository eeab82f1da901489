"""A table's cells for a Qt view, under headings that give each column's role and type."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtWidgets import QWidget

from normviz._app.panels.columns import Index, Role, kind_name, role_names
from normviz._base.arrays import Indices
from normviz._data.table import Column
from normviz._views.kit.controls import plain_tip


class TableCells(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.columns: tuple[Column, ...] = ()
        self._roles: list[str] = []
        self._lines: Indices | None = None

    def fill(self, columns: tuple[Column, ...], roles: list[str], lines: Indices | None = None) -> None:
        self.beginResetModel()
        self.columns, self._roles, self._lines = columns, roles, lines
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.columns[0].values) if self.columns else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            line = section + 1 if self._lines is None else int(self._lines[section])
            return line if role == Role.DisplayRole else None
        column = self.columns[section]
        if role == Role.DisplayRole:
            return f"{column.name}\n{role_names()[self._roles[section]]} · {kind_name(column.kind)}"
        return plain_tip(column.name) if role == Role.ToolTipRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        column = self.columns[index.column()]
        if role == Role.TextAlignmentRole and column.kind == "number":
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return column.cell(index.row()) if role == Role.DisplayRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        return Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEnabled

"""The coefficients as a table that copies into a spreadsheet."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from normviz._base.text import number, tr
from normviz._data.spreadsheet import delimited
from normviz._views.coefficients.picture import CoefficientPicture
from normviz._views.kit.theme import Theme, faded

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


def coefficient_columns(picture: CoefficientPicture) -> dict[str, list[Any]]:
    """The table by headings, with the intercept in its last row."""
    columns: dict[str, list[Any]] = {tr("feature"): [*picture.features.names, tr("(intercept)")]}
    for fit, in_units, standardised in (
        (picture.now, tr("coefficient"), tr("standardised")),
        (picture.unpenalised, tr("unpenalised"), tr("unpenalised, standardised")),
    ):
        if fit is not None:
            columns[in_units] = [*fit.in_data_units.tolist(), fit.intercept]
            if picture.standardised:
                columns[standardised] = [*fit.weights.tolist(), None]
    return columns


def copy_coefficients(picture: CoefficientPicture, rows: list[int] | None = None) -> None:
    columns = coefficient_columns(picture)
    body = list(zip(*columns.values(), strict=True))
    chosen = [body[row] for row in rows] if rows else body
    QGuiApplication.clipboard().setText(delimited([list(columns), *chosen], "\t"))


class _Model(QAbstractTableModel):
    def __init__(self, theme: Theme, parent: QTableView) -> None:
        super().__init__(parent)
        self._theme = theme
        self._headings: list[str] = []
        self._columns: list[list[Any]] = []
        self._lit: int | None = None

    def fill(self, columns: dict[str, list[Any]], lit: int | None) -> None:
        # Only a new shape resets the model, so the scroll position and the selection last through a drag.
        reshaped = list(columns) != self._headings or next(iter(columns.values())) != self._columns[0]
        if reshaped:
            self.beginResetModel()
        self._headings, self._columns, self._lit = list(columns), list(columns.values()), lit
        if reshaped:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self._columns[0]) if self._columns else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self._columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        wanted = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self._headings[section].replace(", ", ",\n") if wanted else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        value = self._columns[index.column()][index.row()]
        if role == Role.DisplayRole and isinstance(value, float):
            return number(value, 4) if value else tr("exactly 0")
        if role == Role.DisplayRole:
            return value
        if role == Role.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ForegroundRole and value == 0:
            return QColor(self._theme.penalty)
        if role == Role.BackgroundRole and index.row() == self._lit:
            return faded(self._theme.ink, 0.1)
        return None


class CoefficientTable(QTableView):
    pointed = Signal(object)  # a feature's name, or None
    picked = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._picture: CoefficientPicture | None = None
        self._model = _Model(theme, self)
        self.setModel(self._model)
        self.setAccessibleName(tr("Table of coefficients"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.entered.connect(lambda index: self.pointed.emit(self._feature(index)))
        self.viewportEntered.connect(lambda: self.pointed.emit(None))
        self.clicked.connect(lambda index: self.picked.emit(self._feature(index)))

    def show_picture(self, picture: CoefficientPicture, lit: int | None) -> None:
        self._picture = picture
        self._model.fill(coefficient_columns(picture), lit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy) and self._picture is not None:
            copy_coefficients(
                self._picture, sorted(index.row() for index in self.selectionModel().selectedRows())
            )
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: Any) -> None:
        self.pointed.emit(None)
        super().leaveEvent(event)

    def _feature(self, index: Index) -> str | None:
        names = () if self._picture is None else self._picture.features.names
        return names[index.row()] if index.row() < len(names) else None

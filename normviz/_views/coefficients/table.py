"""The coefficients as a table that copies into a spreadsheet."""

import math
import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView

from normviz._base.text import number, tr
from normviz._data.spreadsheet import delimited
from normviz._model.features import UNPENALISED_MARK
from normviz._model.selected import ratios
from normviz._views.coefficients.picture import CoefficientPicture, Coefficients, ModelCoefficients
from normviz._views.kit.controls import plain_tip
from normviz._views.kit.theme import Theme, faded

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole


class _Ratio(float):
    @property
    def text(self) -> str:
        """With two digits of its distance from 1, which for a feature in small units is all that it says."""
        distance = abs(self - 1)
        return number(self, min(2 - math.floor(math.log10(distance)), 12) if 0 < distance < 0.01 else 4)


def coefficient_columns(picture: CoefficientPicture) -> dict[str, list[Any]]:
    """The table by headings, with the intercept in its last row."""
    rows = picture.columns
    names = [picture.features.names[row] for row in rows.tolist()]
    columns: dict[str, list[Any]] = {tr("feature"): [*names, tr("(intercept)")]}

    def add(fit: Coefficients | None, model: ModelCoefficients, in_units: str, standardised: str) -> None:
        if fit is not None:
            columns[in_units] = [*fit.in_data_units[rows].tolist(), fit.intercept]
            if model.reference.problem.standardize:
                columns[standardised] = [*fit.weights[rows].tolist(), None]

    def add_ratios(model: ModelCoefficients, prefix: str) -> None:
        loss = model.reference.problem.loss
        if (factors := ratios(loss, model.now.in_data_units[rows])) is not None:
            columns[prefix + loss.ratio_title()] = [*map(_Ratio, factors.tolist()), None]

    first = picture.models[0]
    if len(picture.models) == 1:
        add(first.now, first, tr("coefficient"), tr("standardised"))
        add_ratios(first, "")
    else:
        for name, model in zip(picture.names, picture.models, strict=True):
            add(model.now, model, name, f"{name}, {tr('standardised')}")
            add_ratios(model, f"{name}, ")
    if picture.share_a_problem:
        add(first.reference.unpenalised, first, tr("unpenalised"), tr("unpenalised, standardised"))
    return columns


def copy_table(rows: Iterable[Iterable[object]]) -> None:
    QGuiApplication.clipboard().setText(delimited(rows, "\t"))


class _Model(QAbstractTableModel):
    """A click on a heading sorts the features by it. The intercept stays last."""

    def __init__(self, theme: Theme, parent: QTableView) -> None:
        super().__init__(parent)
        self._theme = theme
        self.headings: list[str] = []
        self.columns: list[list[Any]] = []
        self._given: dict[str, list[Any]] = {}
        self._lit: str | None = None
        self._unpenalised: set[str] = set()
        self._sorting = -1, Qt.SortOrder.AscendingOrder

    def fill(self, columns: dict[str, list[Any]], unpenalised: set[str], lit: str | None) -> None:
        self._given, self._unpenalised, self._lit = columns, unpenalised, lit
        self.sort(*self._sorting)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self._sorting, columns = (column, order), list(self._given.values())
        if not columns:
            return
        if 0 <= column < len(columns):
            keys = columns[column][:-1] if column else [_natural(name) for name in columns[0][:-1]]
            rows = sorted(range(len(keys)), key=keys.__getitem__, reverse=order != order.AscendingOrder)
            columns = [[*(each[row] for row in rows), each[-1]] for each in columns]
        # Only a new shape resets the model, so the scroll position lasts through a drag.
        reshaped = list(self._given) != self.headings or len(columns[0]) != self.rowCount()
        if reshaped:
            self.beginResetModel()
        self.headings, self.columns = list(self._given), columns
        if reshaped:
            self.endResetModel()
        else:
            self.dataChanged.emit(self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1))

    def feature(self, row: int) -> str | None:
        return self.columns[0][row] if 0 <= row < self.rowCount() - 1 else None

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.columns[0]) if self.columns else 0

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        wanted = role == Role.DisplayRole and orientation == Qt.Orientation.Horizontal
        return self.headings[section].replace(", ", ",\n") if wanted else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        value = self.columns[index.column()][index.row()]
        if role == Role.DisplayRole and isinstance(value, _Ratio):
            return value.text
        if role == Role.DisplayRole and isinstance(value, float):
            return number(value, 4) if value else tr("exactly 0")
        if role == Role.DisplayRole:
            return value + UNPENALISED_MARK if value in self._unpenalised else value
        if role == Role.ToolTipRole and isinstance(value, str):
            return plain_tip(f"{value} ({tr('no penalty')})" if value in self._unpenalised else value)
        if role == Role.TextAlignmentRole and index.column():
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        if role == Role.ForegroundRole and value == 0:
            return QColor(self._theme.penalty)
        if role == Role.BackgroundRole and self._lit is not None and self.feature(index.row()) == self._lit:
            return faded(self._theme.ink, 0.1)
        return None


@lru_cache(maxsize=65536)
def _natural(name: str) -> list[str]:
    """So that x2 comes before x10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", name.casefold())]


class CoefficientTable(QTableView):
    pointed = Signal(object)  # a feature's name, or None
    picked = Signal(object)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._model = _Model(theme, self)
        self._sought: str | None = None
        self.setModel(self._model)
        self.setAccessibleName(tr("Table of coefficients"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        # Past a few columns it scrolls, rather than cut every number short.
        self.horizontalHeader().setMinimumSectionSize(
            self.fontMetrics().horizontalAdvance("−0.000×10⁻⁰") + 12
        )
        self.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.horizontalHeader().setSortIndicatorClearable(True)
        self.setSortingEnabled(True)
        self.entered.connect(lambda index: self.pointed.emit(self._model.feature(index.row())))
        self.viewportEntered.connect(lambda: self.pointed.emit(None))
        self.clicked.connect(self._pick)

    def show_picture(self, picture: CoefficientPicture, lit: str | None) -> None:
        features = picture.features
        unpenalised = {features.names[column] for column in np.flatnonzero(features.unpenalised)}
        self._model.fill(coefficient_columns(picture), unpenalised, lit)
        # The names get the room that they need, within reason, since a level is told by its ending.
        longest = max(self._model.columns[0], key=len)[:26] + UNPENALISED_MARK
        self.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Fixed)
        self.setColumnWidth(0, self.fontMetrics().horizontalAdvance(longest) + 16)
        # Once for each feature, and never from under the mouse, so that the user can scroll away.
        if lit != self._sought and not self.underMouse():
            self._sought = lit
            if lit in (names := self._model.columns[0][:-1]):
                self.scrollTo(self._model.index(names.index(lit), max(self.columnAt(0), 0)))

    def _pick(self, index: Index) -> None:
        self._sought = self._model.feature(index.row())
        self.picked.emit(self._sought)

    def copy(self, *, whole: bool = False) -> None:
        """The selected rows, or all of them, in the order on show."""
        body = list(zip(*self._model.columns, strict=True))
        rows = [] if whole else sorted(index.row() for index in self.selectionModel().selectedRows())
        copy_table([self._model.headings, *([body[row] for row in rows] or body)])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy()
        else:
            super().keyPressEvent(event)

    def leaveEvent(self, event: Any) -> None:
        self.pointed.emit(None)
        super().leaveEvent(event)

"""A row of numbers for each model. A click or an arrow key chooses one, and its × or Delete removes it."""

from collections.abc import Sequence

from PySide6.QtCore import QLineF, QSize, Qt, Signal
from PySide6.QtGui import QBrush, QFontMetrics, QIcon, QKeyEvent, QMouseEvent, QPainter, QPixmap, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem

from normviz._base.text import tr
from normviz._model.scene import MOST_MODELS
from normviz._views.kit.controls import configured, plain_tip
from normviz._views.kit.theme import MODEL_DASHES, Theme, faded

_COLUMNS = range(6)
NAME, ALPHA, SIZE, VALIDATION, TEST, REMOVE = _COLUMNS
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_PADDING = 9


class ModelTable(QTableWidget):
    """Where the names have no room beside the numbers, each gets a line of its own above them."""

    chosen = Signal(int)  # a model's place
    removed = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__(2 * MOST_MODELS, len(_COLUMNS))
        self._names: Sequence[str] = ()
        self._current, self._theme, self._names_above = 0, theme, False
        configured(self, objectName="model_table", accessibleName=tr("Models"), tabKeyNavigation=False)
        configured(self, showGrid=False, wordWrap=False, autoScroll=False, font=theme.font(12))
        self.setSelectionMode(QTableWidget.SelectionMode.NoSelection)
        self.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._line = line = self.fontMetrics().height()
        self.setIconSize(QSize(line, line))
        self.verticalHeader().hide()
        columns = self.horizontalHeader()
        for header in (self.verticalHeader(), columns):
            header.setMinimumSectionSize(1)
            header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        columns.setFixedHeight(line + 4)
        columns.setSectionsClickable(False)
        columns.setSectionResizeMode(NAME, QHeaderView.ResizeMode.Stretch)
        self._headings = [
            _cell(NAME),
            _cell(ALPHA, "α"),
            _cell(SIZE, tr("size"), tr("The number of non-zero coefficients")),
            _cell(VALIDATION, tr("CV"), tr("The cross-validated score")),
            _cell(TEST, tr("test"), tr("The score on the held-out rows")),
            _cell(REMOVE),
        ]
        self._above = [_cell(NAME) for _ in range(MOST_MODELS)]
        self._cells = [[_cell(column) for column in _COLUMNS] for _ in range(MOST_MODELS)]
        for column in _COLUMNS:
            self.setHorizontalHeaderItem(column, self._headings[column])
        for place in range(MOST_MODELS):
            self.setItem(2 * place, NAME, self._above[place])
            self.setSpan(2 * place, NAME, 1, len(_COLUMNS))
            for column in _COLUMNS:
                self.setItem(2 * place + 1, column, self._cells[place][column])
            self.put(place, REMOVE, "×", tr("Remove this model"))
        self.offer_test(False)
        columns.sectionResized.connect(self._fill_corner)

    def show_models(self, names: Sequence[str], current: int, theme: Theme) -> None:
        recounted = len(names) != len(self._names)
        self._names, self._current, self._theme = names, current, theme
        if recounted:  # until then all only grows, so that it holds still in a drag
            for column in _COLUMNS[1:]:
                self._widen(column, afresh=True)
        self._names_above = self._is_cramped() or (self._names_above and not recounted)
        self._show_names()

    def put(self, place: int, column: int, text: str, tip: str = "") -> None:
        cell = self._cells[place][column]
        cell.setToolTip(tip and plain_tip(tip))
        if text != cell.text():
            cell.setText(text)
            self._widen(column)

    def name_measure(self, title: str) -> None:
        self._headings[NAME].setToolTip(title)
        self._fill_corner()

    def _fill_corner(self) -> None:
        """With the name of what is measured, if that fits."""
        title = self._headings[NAME].toolTip()
        fits = self.fontMetrics().horizontalAdvance(title) + _PADDING <= self.columnWidth(NAME)
        self._headings[NAME].setText(title if fits else "")

    def show_subject(self, is_signal: bool) -> None:
        """A restoration has no size and no folds. Its one error is against the truth."""
        if is_signal != self.isColumnHidden(VALIDATION):
            self._headings[TEST].setText(tr("error") if is_signal else tr("test"))
            self._headings[TEST].setToolTip("" if is_signal else tr("The score on the held-out rows"))
            for column in (SIZE, VALIDATION):
                self.setColumnHidden(column, is_signal)

    def offer_test(self, applies: bool) -> None:
        if applies == self.isColumnHidden(TEST):
            self.setColumnHidden(TEST, not applies)
            self._widen(TEST, afresh=True)

    def text(self, place: int, column: int) -> str:
        return self._names[place] if column == NAME else self._cells[place][column].text()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._names_above = self._is_cramped()
            self._show_names()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton:
            place, is_numbers = divmod(index.row(), 2)
            (self.removed if is_numbers and index.column() == REMOVE else self.chosen).emit(place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """A second click on a × would remove the model that has moved up."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Qt would move the keyboard's mark away from the chosen row."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _STEPS:
            self.chosen.emit((self._current + _STEPS[event.key()]) % len(self._names))
        elif event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removed.emit(self._current)
        else:
            event.ignore()

    def _widen(self, column: int, *, afresh: bool = False) -> None:
        cells = self._headings[column], *(row[column] for row in self._cells[: len(self._names)])
        width = max(self.fontMetrics().horizontalAdvance(cell.text()) for cell in cells) + _PADDING
        if afresh or width > self.columnWidth(column):
            self.setColumnWidth(column, width)
            if not self._names_above and self._is_cramped():
                self._names_above = True
                self._show_names()

    def _is_cramped(self) -> bool:
        widest = max(
            map(QFontMetrics(self._theme.font(12, bold=True)).horizontalAdvance, self._names), default=0
        )
        room = self.viewport().width() - sum(map(self.columnWidth, _COLUMNS[1:]))
        return self.isVisible() and self.iconSize().width() + widest + 1.5 * _PADDING > room

    def _show_names(self) -> None:
        theme, above, height = self._theme, self._names_above, self._line + (1 if self._names_above else 5)
        for place, (over, cells) in enumerate(zip(self._above, self._cells, strict=True)):
            is_listed, is_current = place < len(self._names), place == self._current
            for row, shown in ((2 * place, is_listed and above), (2 * place + 1, is_listed)):
                self.setRowHidden(row, not shown)
                self.setRowHeight(row, height)
            for cell in (over, *cells):
                cell.setBackground(faded(theme.model(place), 0.2) if is_current else QBrush())
            for cell, used in ((over, above), (cells[NAME], not above)):
                name = self._names[place] if used and is_listed else ""
                cell.setText(name)
                cell.setToolTip(
                    name and plain_tip(f"{name}\n{tr('Click a model to make the controls act on it.')}")
                )
                cell.setFont(theme.font(12, bold=is_current))
                cell.setIcon(self._swatch(place) if used else QIcon())
        self.setCurrentCell(2 * self._current + (not above), NAME)
        frame = self.horizontalHeader().height() + 2 * self.frameWidth()
        self.setFixedHeight(frame + len(self._names) * (1 + above) * height)

    def _swatch(self, place: int) -> QIcon:
        """The line that the views draw this model with."""
        side, ratio = self.iconSize().width(), self.devicePixelRatioF()
        swatch = QPixmap(self.iconSize() * ratio)
        swatch.setDevicePixelRatio(ratio)
        swatch.fill(Qt.GlobalColor.transparent)
        with QPainter(swatch) as painter:
            painter.setPen(self._theme.pen(self._theme.model(place), 1.5, MODEL_DASHES[place]))
            painter.drawLines([QLineF(0, side // 2 + down, side, side // 2 + down) for down in (0, 1)])
        return QIcon(swatch)


def _cell(column: int, text: str = "", tip: str = "") -> QTableWidgetItem:
    cell = QTableWidgetItem(text)
    cell.setToolTip(tip)
    side = Qt.AlignmentFlag.AlignLeft if column == NAME else Qt.AlignmentFlag.AlignRight
    cell.setTextAlignment(side | Qt.AlignmentFlag.AlignVCenter)
    return cell

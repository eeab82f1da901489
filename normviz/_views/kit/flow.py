"""A row of widgets that wraps, which Qt does not provide."""

from PySide6.QtCore import QPoint, QRect, QSize
from PySide6.QtWidgets import QLayout, QLayoutItem, QWidget

_GAP_ACROSS, _GAP_DOWN, _MARGIN = 10, 3, 6


class FlowLayout(QLayout):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 + _GAP_DOWN for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, self.heightForWidth(10_000))

    def minimumSize(self) -> QSize:
        return self.sizeHint()

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        shown = [item for item in self._items if not item.isEmpty()]
        height = max((item.sizeHint().height() for item in shown), default=0)
        places, corner = [], QPoint(_MARGIN, _GAP_DOWN)
        for item in shown:
            item_width = min(item.sizeHint().width(), width - 2 * _MARGIN)
            if corner.x() > _MARGIN and corner.x() + item_width > width - _MARGIN:
                corner = QPoint(_MARGIN, corner.y() + height + _GAP_DOWN)
            places.append((item, QRect(corner, QSize(item_width, height))))
            corner = QPoint(corner.x() + item_width + _GAP_ACROSS, corner.y())
        return places

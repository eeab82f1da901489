"""Items that Qt keeps as a bitmap between frames."""

import pyqtgraph as pg
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSceneResizeEvent


def discard_bitmap(item: QGraphicsItem) -> None:
    """`update` alone is not enough. Once an item has been wider than its figure, as it may be for a moment
    while docks are rearranged, Qt patches its old bitmap and paints only the strip that is new.
    """
    item.setCacheMode(item.cacheMode())


class CachedWidget(pg.GraphicsWidget):
    def __init__(self, parent: QGraphicsItem | None = None) -> None:
        super().__init__(parent)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def update(self) -> None:
        discard_bitmap(self)
        super().update()

    def resizeEvent(self, event: QGraphicsSceneResizeEvent) -> None:
        self.update()

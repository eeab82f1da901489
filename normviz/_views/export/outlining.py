"""A paint device that turns text into shapes, so that an SVG looks the same without our fonts."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QColor,
    QImage,
    QPaintDevice,
    QPaintEngine,
    QPaintEngineState,
    QPainter,
    QPainterPath,
    QTextItem,
    QTransform,
)


class _Engine(QPaintEngine):
    """Passes everything on as paths.

    Text also goes on as invisible text, for searching and screen readers.
    """

    def __init__(self, target: QPainter) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self._target = target

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: QPaintEngineState) -> None:
        """Each drawing call reads the painter's state for itself."""

    def _placed(self) -> QPainter:
        source, target = self.painter(), self._target
        # Every clip in a figure is a rectangle, and its path would be rounded to whole units.
        clip = source.transform().mapRect(source.clipBoundingRect()) if source.hasClipping() else None
        if clip != getattr(self, "_clip", None):
            self._clip = clip
            target.setTransform(QTransform())
            target.setClipping(False) if clip is None else target.setClipRect(clip)
        if target.transform() != source.transform():
            target.setTransform(source.transform())
        return target

    def _draw(self, path: QPainterPath, filled: bool = True) -> None:
        target = self._placed()
        target.setPen(self.painter().pen())
        target.setBrush(self.painter().brush() if filled else Qt.BrushStyle.NoBrush)
        target.drawPath(path)

    def drawPath(self, path: QPainterPath) -> None:
        self._draw(path)

    def drawPolygon(self, points: list[QPointF], mode: QPaintEngine.PolygonDrawMode) -> None:  # type: ignore[override]
        path, closed = QPainterPath(), mode != QPaintEngine.PolygonDrawMode.PolylineMode
        path.addPolygon(points)
        if closed:
            path.closeSubpath()
        self._draw(path, closed)

    def drawImage(self, place: QRectF, image: QImage, part: QRectF, flags: object = None) -> None:  # type: ignore[override]
        self._placed().drawImage(place, image, part)

    def drawTextItem(self, place: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        target, path = self._placed(), QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        path.addText(place, item.font(), item.text())
        target.fillPath(path, self.painter().pen().brush())
        target.setFont(item.font())
        target.setPen(QColor(0, 0, 0, 0))
        target.drawText(place, "".join(filter(str.isprintable, item.text())))


class Outlining(QPaintDevice):
    def __init__(self, target: QPainter) -> None:
        super().__init__()
        self._device, self._engine = target.device(), _Engine(target)

    def paintEngine(self) -> QPaintEngine:
        return self._engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        Metric = QPaintDevice.PaintDeviceMetric
        sizes = {Metric.PdmWidth: self._device.width(), Metric.PdmHeight: self._device.height()}
        others = {
            Metric.PdmDepth: 32,
            Metric.PdmDevicePixelRatio: 1,
            Metric.PdmDevicePixelRatioScaled: 0x10000,
        }
        return (sizes | others).get(metric, self._device.logicalDpiX())

"""Paints a column's penalty factor: a closed padlock for 0, an open one for 1, and otherwise the number."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem

from normviz._base.text import number


class LockDelegate(QStyledItemDelegate):
    """The cell's `UserRole` is the factor, or None for no lock. Fonts may lack a padlock."""

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().paint(painter, option, index)  # the mark of the keyboard's focus
        if (factor := index.data(Qt.ItemDataRole.UserRole)) is None:
            return
        colour = (option.palette.placeholderText() if factor == 1 else option.palette.highlight()).color()
        if option.state & QStyle.StateFlag.State_Selected:
            colour = option.palette.highlightedText().color()
        painter.save()
        if factor in (0, 1):
            _paint_padlock(painter, QRectF(option.rect), colour, closed=factor == 0)
        else:
            painter.setPen(colour)
            text = option.fontMetrics.elidedText(
                f"×{number(factor)}", Qt.TextElideMode.ElideRight, option.rect.width()
            )
            painter.drawText(option.rect, Qt.AlignmentFlag.AlignCenter, text)
        painter.restore()


def _paint_padlock(painter: QPainter, cell: QRectF, colour: QColor, *, closed: bool) -> None:
    """Laid out in a cell 19 units high."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(cell.center())
    painter.scale(cell.height() / 19, cell.height() / 19)
    painter.setPen(QPen(colour, 1.5 if closed else 1))
    left = -2.5 if closed else 2.5  # an open shackle is swung aside
    shackle = QPainterPath()
    shackle.moveTo(left, -1)
    shackle.arcTo(QRectF(left, -6, 5, 5), 180, -180)
    shackle.lineTo(left + 5, -1 if closed else -2)
    painter.drawPath(shackle)
    if closed:
        painter.setBrush(colour)
    painter.drawRoundedRect(QRectF(-4, -1, 8, 6.5), 1, 1)

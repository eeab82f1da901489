"""Sets a passage, with its formulas as outlines on the text's baseline. The window and the PDF share it."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QColor,
    QFontMetricsF,
    QPainter,
    QPalette,
    QPyTextObject,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextListFormat,
)

from normviz._model.markup import Words
from normviz._views.kit.formula import SIZE, Formula
from normviz._views.kit.theme import Theme
from normviz._views.narration import Passage

OBJECT = "\ufffc"  # stands for a formula in the document's text
_FORMULA = QTextFormat.ObjectTypes.UserObject.value
_PLACE = QTextFormat.Property.UserProperty.value
_MATHS_TO_TEXT = 1.1  # the serifed letters are smaller than Inter's at one size


class _Formulas(QPyTextObject):
    """Qt sets an object's middle a quarter of an x above the baseline, so each is padded to suit."""

    def __init__(self, document: QTextDocument, theme: Theme, size: float) -> None:
        super().__init__(document)
        self.formulas: list[Formula] = []
        self._scale = _MATHS_TO_TEXT * size / SIZE
        self._lift = QFontMetricsF(theme.font(size)).xHeight() / 4

    def intrinsicSize(self, document: QTextDocument, position: int, form: QTextFormat) -> QSizeF:
        box = self._box(document, form)
        return QSizeF(box.width(), 2 * max(-box.top() - self._lift, box.bottom() + self._lift))

    def drawObject(
        self, painter: QPainter, area: QRectF, document: QTextDocument, position: int, form: QTextFormat
    ) -> None:
        baseline = QPointF(area.left(), area.center().y() + self._lift)
        self.formulas[form.intProperty(_PLACE)].draw(painter, self._box(document, form).translated(baseline))

    def _box(self, document: QTextDocument, form: QTextFormat) -> QRectF:
        """From the start of its baseline. One that is wider than the page is made smaller."""
        formula, scale = self.formulas[form.intProperty(_PLACE)], self._scale
        if document.textWidth() > 0:
            scale = min(scale, document.textWidth() / formula.size.width())
        return QRectF(QPointF(0, -formula.ascent * scale), formula.size * scale)


class PassageLayout(QTextDocument):
    """Give it a width with `setTextWidth`, read `size`, and `paint` it."""

    def __init__(self, passage: Passage, theme: Theme, size: float = 15, colour: str | None = None) -> None:
        super().__init__()
        self._colour = QColor(colour or theme.ink)
        self.setUndoRedoEnabled(False)
        self.setUseDesignMetrics(True)
        self.setDocumentMargin(0)
        self.setDefaultFont(theme.font(size))
        self.setIndentWidth(1.3 * size * theme.scale)
        self._objects = _Formulas(self, theme, size)
        self.documentLayout().registerHandler(_FORMULA, self._objects)
        cursor, gap = QTextCursor(self), 0.4 * size * theme.scale
        for place, paragraph in enumerate(passage):
            block = QTextBlockFormat()
            block.setTopMargin(0 if not place else gap / 2 if paragraph.bullet else gap)
            if any(not isinstance(piece, Words) and piece.display for piece in paragraph.pieces):
                block.setAlignment(Qt.AlignmentFlag.AlignHCenter)
            cursor.insertBlock(block, QTextCharFormat()) if place else cursor.setBlockFormat(block)
            if paragraph.bullet:
                cursor.createList(QTextListFormat.Style.ListDisc)
            for piece in paragraph.pieces:
                form = QTextCharFormat()
                if isinstance(piece, Words):
                    form.setFont(theme.font(size, piece.bold))
                    cursor.insertText(piece.text, form)
                else:
                    form.setObjectType(_FORMULA)
                    form.setVerticalAlignment(QTextCharFormat.VerticalAlignment.AlignMiddle)
                    form.setProperty(_PLACE, len(self._objects.formulas))
                    self._objects.formulas.append(Formula(piece.svg, theme))
                    cursor.insertText(OBJECT, form)

    def paint(self, painter: QPainter, top_left: QPointF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, self._colour)
        context.palette = palette  # type: ignore[attr-defined]
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(top_left)
        self.documentLayout().draw(painter, context)
        painter.restore()

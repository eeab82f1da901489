"""Sets a passage, with its formulas as outlines on the text's baseline. The window and the PDF share it."""

import re

from PySide6.QtCore import QPointF, QRect, QRectF, QSizeF, Qt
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
_RELATION = re.compile(" ([=≈<>≤≥]) ")  # no line breaks within "α = 10"
_MATHS_TO_TEXT = 1.1  # the serifed letters are smaller than Inter's at one size


class _Formulas(QPyTextObject):
    """Qt places an object only roughly, so each is padded to make room, and drawn on its line's baseline."""

    def __init__(self, document: QTextDocument, theme: Theme, size: float) -> None:
        super().__init__(document)
        self.formulas: list[Formula] = []
        self._scale = _MATHS_TO_TEXT * size / SIZE
        metrics = QFontMetricsF(theme.font(size))
        self._lift, self._descent = metrics.xHeight() / 4, metrics.descent()

    def is_deep(self, formula: Formula) -> bool:
        """Whether it would reach into the next line, as a fraction does."""
        return (formula.size.height() - formula.ascent) * self._scale > 2 * self._descent

    def overhang(self, formula: Formula) -> float:
        """How far it reaches below its line, which is given no room for a slight one."""
        depth = (formula.size.height() - formula.ascent) * self._scale
        return 0 if self.is_deep(formula) else max(depth - self._descent, 0)

    def intrinsicSize(self, document: QTextDocument, position: int, form: QTextFormat) -> QSizeF:
        box = self._box(document, form)
        if not self.is_deep(self.formulas[form.intProperty(_PLACE)]):
            return QSizeF(box.width(), self._descent - box.top())
        return QSizeF(box.width(), 2 * max(-box.top() - self._lift, box.bottom() + self._lift))

    def drawObject(
        self,
        painter: QPainter,
        area: QRectF | QRect,
        document: QTextDocument,
        position: int,
        form: QTextFormat,
    ) -> None:
        block = document.findBlock(position)
        line = block.layout().lineForTextPosition(position - block.position())
        baseline = QPointF(area.left(), block.layout().position().y() + line.y() + line.ascent())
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
                    cursor.insertText(_RELATION.sub("\u00a0\\1\u00a0", piece.text), form)
                else:
                    formula, align = Formula(piece.svg, theme), QTextCharFormat.VerticalAlignment
                    form.setFont(theme.font(size))
                    form.setObjectType(_FORMULA)
                    is_deep = self._objects.is_deep(formula)
                    form.setVerticalAlignment(align.AlignMiddle if is_deep else align.AlignBaseline)
                    form.setProperty(_PLACE, len(self._objects.formulas))
                    self._objects.formulas.append(formula)
                    cursor.insertText(OBJECT, form)
        last = self._objects.formulas[::-1][: self.lastBlock().text().count(OBJECT)]
        frame = self.rootFrame().frameFormat()
        frame.setBottomMargin(max(map(self._objects.overhang, last), default=0))
        self.rootFrame().setFrameFormat(frame)

    def paint(self, painter: QPainter, top_left: QPointF) -> None:
        context = QAbstractTextDocumentLayout.PaintContext()
        palette = QPalette()
        palette.setColor(QPalette.ColorRole.Text, self._colour)
        context.palette = palette
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(top_left)
        self.documentLayout().draw(painter, context)
        painter.restore()

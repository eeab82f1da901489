"""A passage on screen, whose terms explain themselves under the mouse."""

import math
import re
import unicodedata
from contextlib import suppress

from PySide6.QtCore import QEvent, QPointF, QSize, Qt
from PySide6.QtGui import QColor, QHelpEvent, QPainter, QPaintEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QSizePolicy, QWidget

from normviz._app.glossary import explain
from normviz._model.glossary import Term, mentions
from normviz._views.kit.theme import Theme
from normviz._views.narration import Passage, Typeset, plain_text
from normviz._views.passage_layout import OBJECT, PassageLayout


class PassageLabel(QWidget):
    """With `underlines`, each term's first mention gets a dotted one."""

    def __init__(self, theme: Theme, size: float = 15, *, underlines: bool = False) -> None:
        super().__init__()
        self.passage: Passage = ()
        self._theme, self._size, self._underlines = theme, size, underlines
        self._layout = PassageLayout((), theme, size)
        self._terms: list[tuple[range, list[Term]]] = []  # by position in the layout
        self._heights: dict[int, int] = {}  # the greatest so far, at each width
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def text(self) -> str:
        return plain_text(self.passage)

    def show_passage(self, passage: Passage, *, steady: bool = False) -> None:
        """A `steady` one gives no room back, so what is beneath holds still while its numbers change."""
        if passage == self.passage:
            return
        self.passage, self._layout = passage, PassageLayout(passage, self._theme, self._size)
        self._find_terms()
        self.setAccessibleName(self.text())
        width, before = self.width(), self._heights.get(self.width())
        self._heights = {width: before} if steady and before is not None else {}
        if self.heightForWidth(width) != before:
            self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        height = math.ceil(self._laid_out(width).size().height()) if self.passage else 0
        self._heights[width] = max(height, self._heights.get(width, 0))
        return self._heights[width]

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def terms_at(self, point: QPointF) -> list[Term]:
        position = self._laid_out(self.width()).documentLayout().hitTest(point, Qt.HitTestAccuracy.ExactHit)
        return next((terms for span, terms in self._terms if position in span), [])

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            return explain(self.terms_at(QPointF(event.pos())), event, self)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._laid_out(self.width()).paint(painter, QPointF())

    def _laid_out(self, width: int) -> PassageLayout:
        if self._layout.textWidth() != width:
            self._layout.setTextWidth(width)
        return self._layout

    def _find_terms(self) -> None:
        text, seen = self._layout.toRawText(), set()

        def position(index: int) -> int:
            return len(text[:index].encode("utf-16-le", "surrogatepass")) // 2

        dotted = QTextCharFormat()
        dotted.setUnderlineStyle(QTextCharFormat.UnderlineStyle.DotLine)
        dotted.setUnderlineColor(QColor(self._theme.muted))
        self._terms = []
        for each in mentions(text):
            span = range(position(each.start), position(each.end))
            self._terms.append((span, [each.term]))
            if self._underlines and each.term not in seen:
                seen.add(each.term)
                cursor = QTextCursor(self._layout)
                cursor.setPosition(span.start)
                cursor.setPosition(span.stop, QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(dotted)
        formulas = (each for line in self.passage for each in line.pieces if isinstance(each, Typeset))
        for found, formula in zip(re.finditer(OBJECT, text), formulas, strict=False):
            terms = [each.term for each in mentions(_as_symbols(formula.source))]
            self._terms.append((range(position(found.start()), position(found.end())), terms))


def _as_symbols(latex: str) -> str:
    """Near enough to plain text for the glossary's symbols to be found in it."""

    def symbol(command: re.Match[str]) -> str:
        name = command[1].removeprefix("var").replace("lambda", "lamda")  # as Unicode spells it
        case = "CAPITAL" if name[:1].isupper() else "SMALL"
        with suppress(KeyError):
            return unicodedata.lookup("NABLA" if name == "nabla" else f"GREEK {case} LETTER {name}")
        return " "

    return re.sub(r"\\([A-Za-z]+)", symbol, latex).replace("_i", "ᵢ").replace("^*", "*")

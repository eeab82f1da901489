"""Typeset mathematics."""

from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from normviz._views.kit.notation import respelt_latex
from normviz._views.kit.theme import Theme

_STAND_IN_COLOUR = "#010203"


class _Typeset(str):
    """SVG that remembers its source, so that it can be set again in another notation."""

    latex: str


@lru_cache(maxsize=256)
def typeset(latex: str) -> str:
    """LaTeX as SVG. It takes tens of milliseconds, so call it in a request, and keep live numbers out."""
    import ziamath  # slow to import, so kept off the way to the first window

    ziamath.config.svg2 = False  # Qt reads only SVG 1.2 Tiny
    svg = str(ziamath.Latex(latex, size=18, color=_STAND_IN_COLOUR).svg())
    # Qt's "no stroke" is a pen with no brush, which its PDF and SVG writers draw in black.
    result = _Typeset(svg.replace("<svg ", '<svg stroke-width="0" ', 1))
    result.latex = latex
    return result


class Formula:
    """The result of `typeset`, ready to paint."""

    def __init__(self, svg: str, theme: Theme) -> None:
        self.svg = svg
        if theme.notation == "lambda" and isinstance(svg, _Typeset):
            svg = typeset(respelt_latex(svg.latex))
        self._renderer = QSvgRenderer(QByteArray(svg.replace(_STAND_IN_COLOUR, theme.ink).encode()))
        self.size = QSizeF(self._renderer.viewBoxF().size()) * theme.scale

    def draw(self, painter: QPainter, area: QRectF) -> None:
        """Centred in `area`, and made smaller if it would not fit."""
        shrink = min(1.0, area.width() / self.size.width(), area.height() / self.size.height())
        place = QRectF(area.topLeft(), self.size * shrink)
        place.moveCenter(area.center())
        self._renderer.render(painter, place)

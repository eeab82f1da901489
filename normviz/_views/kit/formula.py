"""Typeset mathematics."""

import re
from functools import lru_cache

from PySide6.QtCore import QByteArray, QRectF, QSizeF
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgRenderer

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._views.kit.notation import respelt_latex
from normviz._views.kit.theme import Theme

SIZE = 18  # of the type, in the SVG's units
STAND_IN_COLOUR = "#010203"
_LONGEST = 1000  # characters
_LARGEST = 200 * SIZE


class _Typeset(str):
    """SVG that remembers its source, so that it can be set again in another notation."""

    latex: str
    inline: bool


@lru_cache(maxsize=256)
def typeset(latex: str, inline: bool = False) -> str:
    """LaTeX as SVG. It takes tens of milliseconds, so call it in a request, and keep live numbers out."""
    import ziamath  # slow to import, so kept off the way to the first window

    ziamath.config.svg2 = False  # Qt reads only SVG 1.2 Tiny
    plain_bars = re.sub(r"\\[lr]Vert(?![A-Za-z])", r"\\|", latex)  # or they grow to the line's height
    svg = str(ziamath.Latex(plain_bars, size=SIZE, color=STAND_IN_COLOUR, inline=inline).svg())
    # Qt's "no stroke" is a pen with no brush, which its PDF and SVG writers draw in black.
    result = _Typeset(svg.replace("<svg ", '<svg stroke-width="0" ', 1))
    result.latex, result.inline = latex, inline
    return result


@lru_cache(maxsize=1024)
def typeset_checked(latex: str, display: bool) -> str:
    """A user's formula. Refuses what would be drawn wrongly, as well as what cannot be read."""
    if (fault := _fault(latex, display)) is not None:
        shown = latex if len(latex) <= 60 else latex[:60] + "…"
        raise NormvizError(
            tr("The formula “{latex}” is shown as text: {why}.").format(latex=shown, why=fault)
        )
    return typeset(latex, not display)


def view_box(svg: str) -> QRectF:
    """The baseline is at y = 0."""
    return QRectF(*map(float, svg.partition('viewBox="')[2].partition('"')[0].split()))


def _fault(latex: str, display: bool) -> str | None:
    import ziamath
    from ziamath.tex import tex2mml

    if len(latex) > _LONGEST:
        return tr("it is too long")
    plain = re.sub(r"\\.", "", latex)
    if plain.count("{") != plain.count("}"):
        return tr("its braces do not match")
    try:
        box, mathml = view_box(typeset(latex, not display)), tex2mml(latex)
    except Exception:  # the parser has a dozen of its own, and the layout fails by assertion
        return tr("it is not LaTeX that can be typeset")
    if unknown := re.search(r"<mi[^>]*>(\\[^<]+)</mi>", mathml):
        return tr("there is no command {name}").format(name=unknown[1])
    font = ziamath.Latex("x").font
    if lacking := [each for each in latex if not each.isspace() and not font.glyphindex(each)]:
        return tr("the font for formulas lacks “{character}”").format(character=lacking[0])
    return None if max(box.width(), box.height()) < _LARGEST else tr("it is too long")


class Formula:
    """The result of `typeset`, ready to paint."""

    def __init__(self, svg: str, theme: Theme) -> None:
        self.svg = svg
        if theme.notation == "lambda" and isinstance(svg, _Typeset):
            svg = typeset(respelt_latex(svg.latex), svg.inline)
        self._renderer = QSvgRenderer(QByteArray(svg.replace(STAND_IN_COLOUR, theme.ink).encode()))
        self.size = QSizeF(self._renderer.viewBoxF().size()) * theme.scale
        self.ascent = -self._renderer.viewBoxF().top() * theme.scale  # from its top to its baseline

    def draw(self, painter: QPainter, area: QRectF) -> None:
        """Centred in `area`, and made smaller if it would not fit."""
        shrink = min(1.0, area.width() / self.size.width(), area.height() / self.size.height())
        place = QRectF(area.topLeft(), self.size * shrink)
        place.moveCenter(area.center())
        self._renderer.render(painter, place)

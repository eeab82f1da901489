"""Pours rows, such as a line of text or a figure, into pages."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from normviz._views.kit.theme import Theme
from normviz._views.narration import Passage
from normviz._views.passage_layout import PassageLayout

Paint = Callable[[QPainter, QRectF], None]
_LEADING = 0.22  # of the type's size


@dataclass(frozen=True, eq=False)
class Row:
    height: float
    paints: tuple[Paint, ...] = ()  # each is given the row's place
    above: float = 0.0  # space, except at the top of a page
    stretch: float = 0.0  # how much taller it would be, given the room
    keeps: bool = False  # on the page of the next row
    baseline: float = 0.0  # of a line of text, from its top

    def with_paint(self, paint: Paint) -> "Row":
        return replace(self, paints=(paint, *self.paints))


Placed = tuple[Row, float, float]  # with its top and its height


def text_rows(
    passage: Passage, theme: Theme, size: float, left: float, width: float, colour: str | None = None
) -> list[Row]:
    """A row for each line. Neither the first nor the last is left alone on a page."""
    layout, ink = PassageLayout(passage, theme, size), QColor(colour or theme.ink)
    layout.setTextWidth(width)
    layout.size()  # which lays it out

    # Line by line, since a clipped page would hold the hidden lines too, for a search to find.
    def paint(paragraph: int, line: int, painter: QPainter, place: QRectF) -> None:
        block = layout.findBlockByNumber(paragraph)
        drawn = block.layout().lineAt(line)
        corner = block.layout().position()  # formulas place themselves in the layout's own coordinates
        painter.translate(place.left() + left, place.top() - corner.y() - drawn.y())
        painter.setPen(ink)
        drawn.draw(painter, corner)
        if line == 0 and block.textList() is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(ink)
            middle = QPointF(drawn.x() - 0.8 * size, drawn.y() + drawn.ascent() - 0.3 * size)
            painter.drawEllipse(corner + middle, 0.15 * size, 0.15 * size)

    rows = []
    for paragraph in range(len(passage)):
        block = layout.findBlockByNumber(paragraph)
        count = block.layout().lineCount()
        rows += [
            Row(
                block.layout().lineAt(line).height() + _LEADING * size,
                (partial(paint, paragraph, line),),
                above=0 if line else block.blockFormat().topMargin(),
                keeps=line in (0, count - 2) and count > 1,
                baseline=block.layout().lineAt(line).ascent(),
            )
            for line in range(count)
        ]
    return rows


def spaced(above: float, rows: Sequence[Row]) -> list[Row]:
    return [*(replace(row, above=above) for row in rows[:1]), *rows[1:]]


def kept(rows: Iterable[Row]) -> list[Row]:
    """Together, and with what follows."""
    return [replace(row, keeps=True) for row in rows]


def joined(first: Sequence[Row], second: Sequence[Row], height: float) -> list[Row]:
    """On one page, if both fit in `height`."""
    fits = bool(second) and _height([*first, *second]) <= height
    return [*first[:-1], replace(first[-1], keeps=fits), *second]


def together(rows: Sequence[Row]) -> list[Row]:
    return [*kept(rows[:-1]), *rows[-1:]]


def paginated(rows: Iterable[Row], height: float) -> list[list[Placed]]:
    pages: list[list[Row]] = [[]]
    for run in _runs(rows):
        for part in [run] if _height(run) <= height else [[row] for row in run]:
            if pages[-1] and _height(pages[-1] + part) > height:
                pages.append([])
            pages[-1] += part
    return [list(_placed(page, height)) for page in pages]


def _runs(rows: Iterable[Row]) -> list[list[Row]]:
    runs: list[list[Row]] = [[]]
    for row in rows:
        runs[-1].append(row)
        if not row.keeps:
            runs.append([])
    return runs


def _height(rows: Sequence[Row]) -> float:
    return sum(row.height for row in rows) + sum(row.above for row in rows[1:])


def _placed(rows: Sequence[Row], height: float) -> Iterator[Placed]:
    wanted = sum(row.stretch for row in rows)
    share, top = min((height - _height(rows)) / wanted, 1) if wanted else 0, 0.0
    for place, row in enumerate(rows):
        top += row.above if place else 0
        yield row, top, (grown := row.height + share * row.stretch)
        top += grown

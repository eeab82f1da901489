"""A handout on A4, set like a chapter of a textbook."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import chain, groupby

from PySide6.QtCore import QBuffer, QLineF, QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPageSize, QPainter, QPdfWriter

from normviz._base.text import tr
from normviz._model.exercises import Choose, GiveNumber, ReachGoal
from normviz._model.lessons import part_titles
from normviz._model.markup import Words
from normviz._model.task import Task
from normviz._views.export.handout.flow import (
    Placed,
    Row,
    joined,
    kept,
    paginated,
    spaced,
    text_rows,
    together,
)
from normviz._views.export.handout.steps import Chapter, Step, letter, steps_in, terms_in, words_in
from normviz._views.export.page import UNITS_PER_INCH, Page
from normviz._views.export.sheet import Sheet
from normviz._views.export.words import font_notice, without_font
from normviz._views.kit.theme import LIGHT
from normviz._views.narration import Paragraph, Passage

_BODY = QRectF(88, 68, 618, 976)  # on a page of 794 by 1123
_TEXT, _SMALL = 14, 12
_ZOOM = 0.78  # of a figure's type and lines
_LEAST_FIGURE, _FIGURE = 300, 440
_INSET = 14  # of an exercise
_LEFT, _RIGHT = Qt.AlignmentFlag.AlignLeft, Qt.AlignmentFlag.AlignRight

Pages = list[list[Placed]]


def pdf_of(title: str, chapters: Sequence[Chapter]) -> Task[tuple[bytes, list[str]]]:
    steps = steps_in(chapters)
    titles = [title, *(step.slide.title for step in steps)]
    lacking = without_font([*titles, *words_in(steps)], LIGHT)
    sections: dict[Chapter | str, list[Row]] = {}
    for place, chapter in enumerate(chapters):
        sections[chapter] = _opening(chapter, title)
        for step in chapter.steps:
            yield 0.3 * place / len(chapters)
            sections[chapter] += _step(step, lacking)
    ending = {tr("Answers"): _answers(chapters), tr("Glossary"): _glossary(steps)}
    ending = {name: _heading(name, 22, 36) + rows for name, rows in ending.items() if rows}
    if len(chapters) == 1:  # the answers start a page, out of sight of the questions
        pages = paginated(sections[chapters[0]], _BODY.height())
        pages += paginated(chain(*ending.values()), _BODY.height()) if ending else []
        headed = [(title, page) for page in pages]
    else:
        headed = _book(
            title, {each: paginated(rows, _BODY.height()) for each, rows in (sections | ending).items()}
        )
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setCreator("normviz")
    writer.setTitle(title)
    writer.setResolution(UNITS_PER_INCH)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for place, (head, page) in enumerate(headed):
            yield 0.3 + 0.7 * place / len(headed)
            if place:
                writer.newPage()
            _paint_page(painter, page, head, place + 1)
    return bytes(buffer.data().data()), font_notice(lacking)


def _book(title: str, sections: dict[Chapter | str, Pages]) -> list[tuple[str, list[Placed]]]:
    """The contents and then the sections, each page with the name at its foot."""

    def contents(first: int) -> Pages:
        rows = _heading(title, 28, 0)
        parts = groupby(sections, lambda each: None if isinstance(each, str) else each.lesson.part)
        for part, members in parts:
            entries = []
            for each in members:
                entries += _entry("" if isinstance(each, str) else each.number, _name(each), first)
                first += len(sections[each])
            rows += _heading(part_titles()[part], 15, 12) + entries if part else spaced(12, entries)
        return paginated(rows, _BODY.height())

    front = contents(len(contents(1)) + 1)
    return [(title, page) for page in front] + [
        (_name(each), page) for each, pages in sections.items() for page in pages
    ]


def _name(section: Chapter | str) -> str:
    return section if isinstance(section, str) else section.lesson.title


def _entry(number: str, name: str, page: int) -> list[Row]:
    first, *rest = _labelled(number, _plain(name), 0, 30, right=40)
    return [first.with_paint(partial(_write, str(page), _TEXT, False, LIGHT.ink, _RIGHT, 0)), *rest]


def _paint_page(painter: QPainter, page: Sequence[Placed], head: str, number: int) -> None:
    for row, top, height in page:
        for paint in row.paints:
            painter.save()
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint(painter, QRectF(_BODY.left(), _BODY.top() + top, _BODY.width(), height))
            painter.restore()
    foot = QRectF(_BODY.left(), _BODY.bottom() + 22, _BODY.width(), 20)
    head = QFontMetricsF(LIGHT.font(11)).elidedText(head, Qt.TextElideMode.ElideRight, foot.width() - 50)
    _write(head, 11, False, LIGHT.muted, _LEFT, 0, painter, foot)
    _write(str(number), 11, False, LIGHT.muted, _RIGHT, 0, painter, foot)


def _write(
    text: str,
    size: float,
    bold: bool,
    colour: str,
    side: Qt.AlignmentFlag,
    left: float,
    painter: QPainter,
    place: QRectF,
) -> None:
    painter.setFont(LIGHT.font(size, bold))
    painter.setPen(QColor(colour))
    painter.drawText(place.adjusted(left, 0, 0, 0), side | Qt.TextFlag.TextSingleLine, text)


def _plain(text: str, bold: bool = False) -> Passage:
    return (Paragraph((Words(" ".join(text.split()), bold),)),)


def _led_by(words: str, passage: Passage) -> Passage:
    """With these words in bold at its start."""
    first, *rest = passage or [Paragraph(())]
    if first.bullet or any(not isinstance(piece, Words) and piece.display for piece in first.pieces):
        return *_plain(words, bold=True), *passage
    return Paragraph((Words(words + "\u2002", bold=True), *first.pieces)), *rest


def _text(passage: Passage, size: float = _TEXT, left: float = 0, colour: str | None = None) -> list[Row]:
    return text_rows(passage, LIGHT, size, left, _BODY.width() - left, colour)


def _labelled(label: str, passage: Passage, left: float, hang: float, right: float = 0) -> list[Row]:
    """The label stands in a margin of its own, on the first line's baseline."""
    first, *rest = text_rows(
        passage or _plain(""), LIGHT, _TEXT, left + hang, _BODY.width() - left - hang - right
    )

    def paint(painter: QPainter, place: QRectF) -> None:
        lower = first.baseline - QFontMetricsF(LIGHT.font(_TEXT)).ascent()
        _write(label, _TEXT, True, LIGHT.loss, _LEFT, left, painter, place.translated(0, lower))

    return [first.with_paint(paint), *rest]


def _heading(text: str, size: float, above: float) -> list[Row]:
    return kept([*spaced(above, _text(_plain(text, bold=True), size)), Row(size / 5)])


def _opening(chapter: Chapter, title: str) -> list[Row]:
    def rule(painter: QPainter, place: QRectF) -> None:
        painter.setPen(LIGHT.pen(LIGHT.loss, 1.5))
        painter.drawLine(QLineF(place.topLeft(), place.topRight()))

    part = chapter.lesson.part
    over = _text(_plain(part_titles()[part], bold=True), _SMALL, colour=LIGHT.loss) if part else []
    name = f"{chapter.number} · {chapter.lesson.title}" if chapter.number else title
    return kept([*over, *_heading(name, 26, 0), Row(0, (rule,))])


def _step(step: Step, lacking: set[str]) -> list[Row]:
    heading = _text(_led_by(step.number, _plain(step.slide.title, bold=True)), 16)
    text, figure = spaced(3, _text(step.passage(step.slide.caption))), _figure(step, lacking)
    # A short text stays with its figure. A long one flows on.
    rows = kept(spaced(20, heading)) + (kept(text) if figure and len(text) <= 10 else text) + figure
    return joined(rows, _exercise(step), _BODY.height())


def _figure(step: Step, lacking: set[str]) -> list[Row]:
    if (scene := step.scene) is None:
        return []

    def sheet_of(height: float) -> Sheet:
        sides = _BODY.width() / UNITS_PER_INCH, height / UNITS_PER_INCH
        return Sheet(scene, step.views, Page(*sides, zoom=_ZOOM, for_handout=True))

    def paint(painter: QPainter, place: QRectF) -> None:
        with sheet_of(place.height()) as sheet:
            sheet.show(step.pictures, scene)
            painter.translate(place.topLeft())
            sheet.paint(painter)

    tiers = min(math.ceil(len(step.views) / 2), 2.5)
    with sheet_of(tiers * _LEAST_FIGURE) as sheet:
        sheet.show(step.pictures, scene)
        lacking |= sheet.lacking
        caption = _led_by(tr("Figure {number}").format(number=step.number), _plain(sheet.caption))
    figure = Row(tiers * _LEAST_FIGURE, (paint,), above=6, stretch=_FIGURE - _LEAST_FIGURE)
    return together([figure, *spaced(4, _text(caption, _SMALL, colour=LIGHT.muted))])


def _exercise(step: Step) -> list[Row]:
    if (exercise := step.slide.exercise) is None:
        return []
    name = tr("Try it in normviz") if isinstance(exercise, ReachGoal) else tr("Exercise {number}")
    rows = _text(_led_by(name.format(number=step.number), step.passage(exercise.question)), left=_INSET)
    if isinstance(exercise, Choose):
        for place, choice in enumerate(exercise.choices):
            rows += spaced(3, _labelled(letter(place), step.passage(choice.text), _INSET, 22))
    elif exercise.hint and isinstance(exercise, ReachGoal):
        rows += spaced(
            3, _text(_led_by(tr("Hint"), step.passage(exercise.hint)), _SMALL, _INSET, LIGHT.muted)
        )

    def bar(above: float, painter: QPainter, place: QRectF) -> None:
        painter.fillRect(
            QRectF(place.left(), place.top() - above - 1, 3, place.height() + above + 1), LIGHT.loss
        )

    return together(spaced(12, [row.with_paint(partial(bar, row.above)) for row in rows]))


def _answers(chapters: Sequence[Chapter]) -> list[Row]:
    rows = []
    for chapter in chapters:
        answers = [row for step in chapter.steps for row in spaced(8, together(_answer(step)))]
        if answers and chapter.number:
            rows += _heading(f"{chapter.number} · {chapter.lesson.title}", 16, 16)
        rows += answers
    return rows


def _answer(step: Step) -> list[Row]:
    hang = 44
    match step.slide.exercise:
        case Choose(choices=choices) if any(each.right for each in choices):
            rows: list[Row] = []
            for place, choice in sorted(enumerate(choices), key=lambda each: not each[1].right):
                words = tr("{letter} is right.") if choice.right else tr("Not {letter}.")
                reason = _led_by(words.format(letter=letter(place)), step.passage(choice.reason))
                if not rows:
                    rows += _labelled(step.number, reason, 0, hang)
                elif choice.right or choice.reason:
                    rows += spaced(2, _text(reason, _SMALL, hang))
            return rows
        case GiveNumber(reason=text) if step.answer:
            return _labelled(step.number, _led_by(step.answer, step.passage(text)), 0, hang)
        case ReachGoal(reason=text) if text:
            return _labelled(step.number, _led_by(tr("In normviz:"), step.passage(text)), 0, hang)
    return []


def _glossary(steps: Sequence[Step]) -> list[Row]:
    entries = (_led_by(term.names[0], _plain(term.meaning)) for term in terms_in(steps))
    return [row for entry in entries for row in spaced(4, _text(entry, _SMALL))]

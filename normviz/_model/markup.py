"""The little language of captions and exercises. docs/talks.md describes it. Reading it runs nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from normviz._base.text import number

_SPECIAL = r"[\\${}*-]"
_TOKEN = re.compile(
    rf"\\(?P<escaped>{_SPECIAL})"
    r"|\$\$(?P<display>(?:\\.|[^\\$])+)\$\$"
    # Pandoc's rule, by which "$5 and $10" is no formula.
    r"|\$(?!\s)(?P<inline>(?:\\.|[^\\$])+)(?<!\s)\$(?!\d)"
    r"|\{(?P<name>[^{}]+?)(?::(?P<form>\.\d[fg%]))?\}"
    r"|(?P<bold>\*\*)"
)
_BULLET = "- "


@dataclass(frozen=True)
class Words:
    text: str
    bold: bool = False


@dataclass(frozen=True)
class Maths:
    source: str  # as it was written, with its dollars
    latex: str
    display: bool  # on a line of its own


@dataclass(frozen=True)
class Place:
    """For a named value."""

    source: str
    name: str
    form: str
    bold: bool

    def spelt(self, value: float) -> str:
        if not self.form:
            return f"{value:,}".replace("-", "−") if isinstance(value, int) else number(value)
        if self.form.endswith("g"):
            return number(value, max(int(self.form[1]), 1))
        return format(value, "z" + self.form).replace("-", "−")


Piece = Words | Maths | Place


@dataclass(frozen=True)
class Line:
    pieces: tuple[Piece, ...]
    bullet: bool = False


def parsed(text: str) -> tuple[Line, ...]:
    return tuple(
        Line(pieces, line.startswith(_BULLET) and not place)
        for line in text.splitlines()
        for place, pieces in enumerate(_broken_at_displays(tuple(_pieces(line.removeprefix(_BULLET)))))
    )


def names_in(text: str) -> list[str]:
    return [piece.name for line in parsed(text) for piece in line.pieces if isinstance(piece, Place)]


def escaped(plain: str) -> str:
    """Markup that shows as just this text. It is the text itself, unless something in it has a meaning."""
    lines = plain.splitlines(keepends=True)
    if not any(line.startswith(_BULLET) or _TOKEN.search(line) for line in lines):
        return plain
    return "".join(re.sub(r"[\\${}*]|^-(?= )", r"\\\g<0>", line) for line in lines)


def _broken_at_displays(pieces: tuple[Piece, ...]) -> list[tuple[Piece, ...]]:
    """A displayed formula gets a line of its own, as in LaTeX."""
    if not any(map(_is_displayed, pieces)):
        return [pieces]
    lines = []
    for _, group in groupby(pieces, _is_displayed):
        run = list(group)
        if isinstance(first := run[0], Words):
            run[0] = replace(first, text=first.text.lstrip())
        if any(not isinstance(piece, Words) or piece.text for piece in run):
            lines.append(tuple(run))
    return lines


def _is_displayed(piece: Piece) -> bool:
    return isinstance(piece, Maths) and piece.display


def _pieces(line: str) -> Iterator[Piece]:
    tokens = list(_TOKEN.finditer(line))
    if len(marks := [token for token in tokens if token["bold"]]) % 2:
        tokens.remove(marks[-1])  # it has no partner, so it is text
    done, bold = 0, False
    for token in tokens:
        if token.start() > done:
            yield Words(line[done : token.start()], bold)
        done = token.end()
        if token["bold"]:
            bold = not bold
        elif token["escaped"]:
            yield Words(token["escaped"], bold)
        elif token["name"]:
            yield Place(token[0], token["name"].strip(), token["form"] or "", bold)
        else:
            yield Maths(token[0], (token["display"] or token["inline"]).strip(), bool(token["display"]))
    if done < len(line):
        yield Words(line[done:], bold)

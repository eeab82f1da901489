"""The little language of captions and exercises. docs/talks.md describes it. Reading it runs nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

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


@dataclass(frozen=True)
class Line:
    pieces: tuple[Words | Maths | Place, ...]
    bullet: bool = False


def parsed(text: str) -> tuple[Line, ...]:
    return tuple(
        Line(tuple(_pieces(line.removeprefix(_BULLET))), line.startswith(_BULLET))
        for line in text.splitlines()
    )


def names_in(text: str) -> list[str]:
    return [piece.name for line in parsed(text) for piece in line.pieces if isinstance(piece, Place)]


def escaped(plain: str) -> str:
    """Markup that shows as just this text. It is the text itself, unless something in it has a meaning."""
    lines = plain.splitlines(keepends=True)
    if not any(line.startswith(_BULLET) or _TOKEN.search(line) for line in lines):
        return plain
    return "".join(re.sub(r"[\\${}*]|^-(?= )", r"\\\g<0>", line) for line in lines)


def _pieces(line: str) -> Iterator[Words | Maths | Place]:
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

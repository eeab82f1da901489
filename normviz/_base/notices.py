"""What is pointed out to the user, with the remedies that they may choose from."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Self

from normviz._base.text import tr

_BARE_WORD = re.compile(r"[\w.+/:=-]+")


@dataclass(frozen=True)
class Remedy:
    """A value for one option, which is a button in the window, a flag and a keyword all at once."""

    title: str
    option: str  # as the keyword spells it
    value: str | float | tuple[str, ...]  # a tuple adds to what the option holds

    @property
    def flag(self) -> str:
        flag = "--" + self.option.replace("_", "-")
        values = self.value if isinstance(self.value, tuple) else (self.value,)
        # After a space, argparse would take -99 for a flag.
        return " ".join(flag + ("=" if word[:1] == "-" else " ") + _quoted(word) for word in map(str, values))

    @property
    def keyword(self) -> str:
        return f"{self.option}={json.dumps(self.value, ensure_ascii=False)}"


class Notice(str):
    """Words that carry their remedies. Any other notice, or message of a refusal, is a plain string."""

    remedies: tuple[Remedy, ...]

    def __new__(cls, words: str, *remedies: Remedy) -> Self:
        notice = super().__new__(cls, words)
        notice.remedies = remedies
        return notice


def remedies_of(words: str) -> tuple[Remedy, ...]:
    return words.remedies if isinstance(words, Notice) else ()


def joined(parts: Iterable[str], separator: str = " ") -> Notice:
    parts = list(parts)
    return Notice(separator.join(parts), *dict.fromkeys(each for part in parts for each in remedies_of(part)))


def with_flags(words: str) -> str:
    return _spelt_out(words, lambda remedy: remedy.flag)


def with_keywords(words: str) -> str:
    return _spelt_out(words, lambda remedy: remedy.keyword)


def _spelt_out(words: str, spell: Callable[[Remedy], str]) -> str:
    offers = [
        tr("[{remedy}: {option}]").format(remedy=remedy.title, option=spell(remedy))
        for remedy in remedies_of(words)
    ]
    return " ".join([words, *offers])


def _quoted(word: str) -> str:
    """For any shell. Windows' takes only double quotation marks, and the others expand $ inside those."""
    if _BARE_WORD.fullmatch(word):
        return word
    return "'" + word.replace("'", "'\\''") + "'" if re.search(r'["$`\\!]', word) else f'"{word}"'

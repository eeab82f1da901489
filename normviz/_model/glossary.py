"""The subject's terms and symbols, from `resources/glossary.toml`, and where they occur in a text."""

import re
import tomllib
from dataclasses import dataclass
from functools import cache

from normviz._base.resources import resource
from normviz._base.text import language
from normviz._model.lessons import in_language

_LETTER = "A-Za-z0-9"


@dataclass(frozen=True)
class Term:
    names: tuple[str, ...]  # the first heads the entry
    meaning: str  # plain text


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    term: Term


def glossary() -> tuple[Term, ...]:
    return _terms(language())


def mentions(text: str) -> list[Mention]:
    """Whole words only, in the plural too. Of two names that start together, the longer wins."""
    pattern, terms = _index(language())
    return [Mention(*found.span(), terms[found[1]]) for found in pattern.finditer(text)]


@cache
def _terms(code: str) -> tuple[Term, ...]:
    written = in_language(tomllib.loads(resource("glossary.toml").read_text(encoding="utf-8")), code)
    return tuple(
        Term((*each["names"], *each.get("symbols", ())), each["meaning"]) for each in written["terms"]
    )


@cache
def _index(code: str) -> tuple[re.Pattern[str], dict[str, Term]]:
    terms = {
        spelling: term
        for term in _terms(code)
        for name in term.names
        for spelling in (name, name[0].upper() + name[1:] if name.isascii() and len(name) > 2 else name)
    }
    # Chinese has no gaps between words, so only a Latin end of a name needs one.
    names = "|".join(
        f"(?<![{_LETTER}])" * name[0].isascii()
        + re.escape(name)
        + f"(?=s?(?![{_LETTER}]))" * name[-1].isascii()
        for name in sorted(terms, key=len, reverse=True)
    )
    return re.compile(f"({names})(?:(?<=[a-z][a-z])s)?"), terms

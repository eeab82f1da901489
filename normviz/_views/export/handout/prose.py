"""Passages as HTML. They are built as a tree and never pasted together, so a user's text stays text."""

import json
import math
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, fromstring

from normviz._model.glossary import Term, mentions
from normviz._model.markup import Words
from normviz._views.kit.formula import SIZE, STAND_IN_COLOUR, view_box
from normviz._views.narration import Passage, Typeset

_EM = SIZE / 1.1  # in a formula's units: its serifed letters are smaller than the text's at one size


def add(parent: Element, tag: str, text: str = "", style: str = "", **attributes: str) -> Element:
    """`style` is its class, and `aria_label` stands for aria-label."""
    named = {name.replace("_", "-"): value for name, value in attributes.items()}
    child = SubElement(parent, tag, named | ({"class": style} if style else {}))
    child.text = text
    return child


def write(parent: Element, text: str) -> None:
    if len(parent):
        parent[-1].tail = (parent[-1].tail or "") + text
    else:
        parent.text = (parent.text or "") + text


def add_changing(parent: Element, texts: Sequence[str], own: int) -> None:
    """Words that follow the slider: one text for each frame."""
    add(parent, "span", texts[own], data_frames=json.dumps(texts, ensure_ascii=False))


class Prose:
    """It gathers what the page needs besides: the terms that it has linked, and its formulas' styles."""

    def __init__(self) -> None:
        self.terms: dict[Term, str] = {}  # with their ids
        self._depths: set[int] = set()

    @property
    def styles(self) -> str:
        """The page's policy allows no style attributes, so each depth below the baseline is a class."""
        return "".join(f".depth{each}{{vertical-align:{-each / _EM:.3f}em}}" for each in sorted(self._depths))

    def put(self, parent: Element, versions: Sequence[Passage], own: int, linked: set[Term] | None) -> None:
        """`versions` are the passage at each frame. A term is linked once, or never without `linked`."""
        bullets: Element | None = None
        for at, paragraph in enumerate(versions[own]):
            if not paragraph.bullet:
                block, bullets = (
                    add(parent, "span", style="paragraph") if linked is None else add(parent, "p"),
                    None,
                )
            else:
                bullets = add(parent, "ul") if bullets is None else bullets
                block = add(bullets, "li")
            for place, piece in enumerate(paragraph.pieces):
                if isinstance(piece, Typeset):
                    self._formula(block, piece)
                    continue
                holder = add(block, "strong") if piece.bold else block
                alike = (version[at].pieces[place] for version in versions)
                texts = [each.text for each in alike if isinstance(each, Words)]
                if len(set(texts)) > 1:
                    add_changing(holder, texts, own)
                else:
                    self._words(holder, piece.text, linked)

    def _words(self, parent: Element, text: str, linked: set[Term] | None) -> None:
        done = 0
        for each in mentions(text):
            if linked is not None and each.term not in linked:
                linked.add(each.term)
                write(parent, text[done : each.start])
                name = self.terms.setdefault(each.term, f"term-{len(self.terms) + 1}")
                add(parent, "a", text[each.start : each.end], "term", href="#" + name)
                done = each.end
        write(parent, text[done:])

    def _formula(self, parent: Element, formula: Typeset) -> None:
        box = view_box(formula.svg)
        self._depths.add(depth := math.ceil(box.bottom()))
        height = depth - box.top()
        svg = add(
            add(parent, "span", style="display") if formula.display else parent,
            "svg",
            style=f"formula depth{depth}",
            viewBox=f"{box.left():g} {box.top():g} {box.width():g} {height:g}",
            width=f"{box.width() / _EM:.3f}em",
            height=f"{height / _EM:.3f}em",
            role="img",
            aria_label=formula.source.strip("$"),
        )
        svg.extend(fromstring(formula.svg.replace(STAND_IN_COLOUR, "currentColor")))
        for part in svg.iter():
            part.tag = part.tag.rpartition("}")[2]  # HTML needs no namespace

"""λ and β in place of α and w. Only the symbols change: λ is the number that α was."""

import re

# Eigenvalues give up their letter. A w beside an ellipsis is what is left of a word.
_SYMBOL = re.compile(r"α|λ|ŵ|(?<![A-Za-z0-9_À-ɏ…])w(?![A-Za-z0-9_À-ɏ…])")
_SYMBOLS = {"α": "λ", "λ": "e", "w": "β", "ŵ": "β̂"}
_LATEX_SYMBOL = re.compile(r"\\alpha|\\lambda|(?<![A-Za-z\\])w(?![A-Za-z])")
_LATEX_SYMBOLS = {r"\alpha": r"\lambda", r"\lambda": " e", "w": r"\beta "}
_STAND_INS = "\ufdd0\ufdd1\ufdd2\ufdd3"  # which Unicode sets aside for a program's own use
_HIDING, _SHOWING = str.maketrans("αλwŵ", _STAND_INS), str.maketrans(_STAND_INS, "αλwŵ")


def respelt(text: str) -> str:
    return as_written(_SYMBOL.sub(lambda found: _SYMBOLS[found[0]], text))


def respelt_latex(latex: str) -> str:
    return _LATEX_SYMBOL.sub(lambda found: _LATEX_SYMBOLS[found[0]], latex)


def verbatim(text: str) -> str:
    """A user's own words, in a form that `respelt` gives back as they were, whatever they are set in."""
    return _SYMBOL.sub(lambda found: found[0].translate(_HIDING), text)


def as_written(text: str) -> str:
    """Undoes `verbatim`."""
    return text.translate(_SHOWING)

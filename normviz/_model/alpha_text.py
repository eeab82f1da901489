"""α, and other numbers, as people type them."""

import math
import re
import unicodedata

from normviz._base.errors import NormvizError
from normviz._base.text import tr

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_POWER = re.compile(
    rf"(?:(?P<factor>{_NUMBER})[×x*·])?(?P<base>e\^?|exp|{_NUMBER}\^)\(?(?P<exponent>{_NUMBER})\)?"
)
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2},\d{3}")


def parse_alpha(text: str) -> float:
    """Read 0.5, 0,5, 1e-3, 1/8, 10^-3, 1.5×10⁻⁸, e⁻¹⁸ or exp(-18)."""
    plain = _plain(text)
    if _AMBIGUOUS.fullmatch(plain):
        raise NormvizError(
            tr("“{text}” could be {large} or {small}: type one of those for α.").format(
                text=text, large=plain.replace(",", ""), small=plain.replace(",", ".")
            )
        )
    alpha = _value(plain)
    if not 0 <= alpha < math.inf:
        raise NormvizError(
            tr("α must be a finite number from 0 up, such as 0.5, 1e-3 or e^-18, not “{text}”.").format(
                text=text
            )
        )
    return abs(alpha)  # −0 is 0


def parse_number(text: str) -> float:
    """Read whatever α may be, with a minus sign too."""
    plain = _plain(text)
    size = plain.removeprefix("-")
    if not plain:
        raise NormvizError(tr("Type a number first."))
    if _AMBIGUOUS.fullmatch(size):
        message = tr("“{text}” could be {large} or {small}: type one of those.")
        raise NormvizError(
            message.format(text=text, large=plain.replace(",", ""), small=plain.replace(",", "."))
        )
    if not math.isfinite(value := _value(size)):
        message = tr("“{text}” is not a number. Type one such as 3, −0.5, 1/8 or 1e-3, with no unit.")
        raise NormvizError(message.format(text=text))
    return value if size == plain else -value


def _plain(text: str) -> str:
    plain = re.sub(r"(?<!\^)([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+)", r"^\1", "".join(text.lower().split()))
    return re.sub("[−–—]", "-", unicodedata.normalize("NFKC", plain)).replace("**", "^").replace("。", ".")


def _value(plain: str) -> float:
    try:
        return _evaluate(plain.replace(",", "."))
    except (ValueError, ArithmeticError):
        return math.nan


def _evaluate(plain: str) -> float:
    if power := _POWER.fullmatch(plain):
        exponent = float(power["exponent"])
        raised = (
            math.exp(exponent) if power["base"][0] == "e" else math.pow(float(power["base"][:-1]), exponent)
        )
        return float(power["factor"] or 1) * raised
    numerator, slash, denominator = plain.partition("/")
    return float(numerator) / (float(denominator) if slash else 1)

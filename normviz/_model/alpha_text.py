"""α as people type it."""

import math
import re
import unicodedata

from normviz._base.errors import NormvizError
from normviz._base.text import tr

_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?"
_POWER = re.compile(
    rf"(?:(?P<factor>{_NUMBER})[×x*·])?(?P<base>e\^?|exp|{_NUMBER}\^)\(?(?P<exponent>{_NUMBER})\)?"
)


def parse_alpha(text: str) -> float:
    """Read 0.5, 0,5, 1e-3, 1/8, 10^-3, 1.5×10⁻⁸, e⁻¹⁸ or exp(-18)."""
    plain = re.sub(r"(?<!\^)([⁻⁺⁰¹²³⁴⁵⁶⁷⁸⁹]+)", r"^\1", "".join(text.lower().split()))
    plain = unicodedata.normalize("NFKC", plain).replace("−", "-").replace("**", "^")
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", plain):
        raise NormvizError(
            tr("“{text}” could be {large} or {small}: type one of those for α.").format(
                text=text, large=plain.replace(",", ""), small=plain.replace(",", ".")
            )
        )
    try:
        alpha = _evaluate(plain.replace(",", "."))
    except (ValueError, ArithmeticError):
        alpha = math.nan
    if not 0 <= alpha < math.inf:
        raise NormvizError(
            tr("α must be a finite number from 0 up, such as 0.5, 1e-3 or e^-18, not “{text}”.").format(
                text=text
            )
        )
    return abs(alpha)  # −0 is 0


def _evaluate(plain: str) -> float:
    if power := _POWER.fullmatch(plain):
        exponent = float(power["exponent"])
        raised = (
            math.exp(exponent) if power["base"][0] == "e" else math.pow(float(power["base"][:-1]), exponent)
        )
        return float(power["factor"] or 1) * raised
    numerator, slash, denominator = plain.partition("/")
    return float(numerator) / (float(denominator) if slash else 1)

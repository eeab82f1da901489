"""Wording that every layer shares."""

import math
from functools import cache
from xml.etree import ElementTree

from normviz._base.resources import resource

LANGUAGES = {"en": "English", "zh": "简体中文"}
_language = "en"

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def tr(text: str) -> str:
    """Translate a whole sentence or label that users read.

    Write `tr("…{name}…").format(name=…)`: Qt's `lupdate` finds only plain string literals.
    """
    return _translations(_language).get(text, text)


def language() -> str:
    return _language


def set_language(code: str) -> None:
    global _language
    _language = code


def language_for(locale: str) -> str:
    """Ours that is nearest to a locale's name, such as zh_CN."""
    return "zh" if locale.lower().startswith("zh") else "en"


@cache
def _translations(code: str) -> dict[str, str]:
    """From Qt Linguist's own file, so that the command line and the engine need no Qt to speak."""
    if code == "en":
        return {}
    messages = ElementTree.parse(resource("translations", f"normviz_{code}.ts")).iter("message")
    return {each.findtext("source", ""): text for each in messages if (text := each.findtext("translation"))}


def superscript(exponent: int) -> str:
    return str(exponent).translate(_SUPERSCRIPTS)


def number(value: float, digits: int = 3) -> str:
    """`value` as a textbook prints it: 0.0123, −45.2, 12,345, 1.52×10⁻⁸."""
    if math.isnan(value):
        return "–"
    if value < 0:
        return "−" + number(-value, digits)
    if math.isinf(value):
        return "∞"
    mantissa, _, power = f"{value:.{digits - 1}e}".partition("e")
    exponent = int(power)
    if not -3 <= exponent < 6:
        mantissa = f"{float(mantissa):g}"
        return ("" if mantissa == "1" else mantissa + "×") + "10" + superscript(exponent)
    if exponent >= digits:
        return f"{value:,.0f}" if exponent >= 4 else f"{value:.0f}"
    return f"{abs(value):.{digits}g}"


def percent(share: float) -> str:
    return number(100 * share) + "%"

"""Wording that every layer shares."""

import math

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def tr(text: str) -> str:
    """Mark a whole sentence or label that users read.

    Write `tr("…{name}…").format(name=…)`: Qt's `lupdate` finds only plain string literals.
    """
    return text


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

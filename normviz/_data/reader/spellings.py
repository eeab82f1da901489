"""What the text of one cell can mean: a number, a missing value or a date."""

import math
import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

# Missing wherever they stand, in any letter case. So is a spreadsheet's error, such as #DIV/0!.
_MISSING = re.compile(
    r"|n/?a|n\.a\.?|-?nan|null|\(null\)|<na>|nat|\\n|\?|缺失|[-–—._]+"
    r"|err:\d+|#(n/?a|nv|#+|[¡¿]?\w+(/0)?[!?]|getting_data)|-?1\.#(ind|qnan)\d*",
    re.IGNORECASE,
)
# Missing among numbers, but fair names for a category.
_NO_NUMBER = re.compile(
    r"none|nil|missing|unknown|n[./]?d\.?|k\.a\.|\(blank\)|not (available|applicable)|no data"
    r"|[*/…]|\?+|无|空|未知|暂无",
    re.IGNORECASE,
)

_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_INVISIBLE = dict.fromkeys(
    [*range(9), *range(14, 28), 0xAD, 0x200B, 0x200E, 0x200F, 0xFEFF, *range(0x202A, 0x202F)]
)
# Not NFKC, which would turn 10² into 102.
_PLAIN_FORMS = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | str.maketrans("−–’￥", "--'¥")

_CURRENCY = r"(?:[A-Z]{0,2}\$|[£¥¢\u20a0-\u20bf]|(?:USD|EUR|GBP|CHF|CNY|RMB|JPY|kr\.?|Rs\.?)(?= )|[元円])"
_NUMERAL = re.compile(
    rf"(?P<before>[-+(]? ?(?P<currency>{_CURRENCY})? ?[-+(]?) ?"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?[.,]??)(?P<exponent>[eE][-+]?[0-9]+)? ?"
    rf"(?P<unit>[%‰]|{_CURRENCY}|(?:[ckm]?m|ft)[23]"
    r"|(?:°|[^\W\d_]|[℃℉㎏㎡])[^\s\d()]{0,11}?)??(?P<after> ?[-)]?)"
)
# Most numbers, which need none of that. Three digits after a point might be thousands.
_PLAIN_NUMERAL = re.compile(r"-?[0-9]{1,15}(?P<fraction>\.(?![0-9]{3}$)[0-9]+)?")
_IS_CURRENCY = re.compile(_CURRENCY)
_ACCOUNTING_ZERO = re.compile(rf"({_CURRENCY}) ?-|- ?({_CURRENCY})")
_THOUSANDS = r"[1-9]\d{0,2}(?:[G' ]\d{3})+|[1-9]\d?(?:[G]\d\d)+[G]\d{3}"  # the second way is India's
_DIGITS = {
    decimal: re.compile(rf"(?:\d*|{_THOUSANDS.replace('G', group)})(?:[{decimal}]\d*)?")
    for decimal, group in ((".", ","), (",", "."))
}

_LIMIT = re.compile(r"(?:[<>]=?|[≤≥⩽⩾＜＞]) ?[-+]?(?:[.,]?\d|lo[dq]|lloq|m?dl).*", re.IGNORECASE)
# Capitals on their own, as in 2A, 4G and 3F, mark codes more often than amperes.
_UNIT = re.compile(
    r"[gmlsh]|°.?|[℃℉㎏㎡]|.+/.+|(?i:[kcmµμnd](?:m|g|l|s|w|wh|j|pa|hz|v|mol)[23²³]?|m[23²³]|hz|[kmgt]b|mmhg|ppm"
    r"|ft[23²³]?|in|oz|cc|hp|mph|(?:lb|min|sec|hr|hour|day|week|month|yr|year)s?)"
    r"|[岁天米克吨秒]|公斤|千克|[厘毫]米|公里|平方?米|小时|分钟|个月|万元?"
)

_MONTH = r"(?:jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_TIME = r"\d{1,3}:\d\d(?::\d\d(?:[.,]\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:z|utc|gmt|[-+]\d\d:?\d\d)?"
_DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?"
    r"(?:\d{4}([-/.])\d\d?\1\d\d?|\d\d?([-/.]) ?\d\d?\2 ?(?:\d\d){1,2}"
    r"|(?:19|20)\d\d[-/](?:0?[1-9]|1[0-2])|(?:0?[1-9]|1[0-2])[-/](?:19|20)\d\d|(?:19|20)\d\d[- ]?q[1-4]"
    rf"|{_DAY}[- /]?{_MONTH}(?:,?[- /]?(?:\d\d){{1,2}})?"
    rf"|{_MONTH}[- /]{_DAY}(?:,?[- /]\d{{4}})?"
    rf"|{_MONTH},?[- /]\d{{4}}|\d{{4}}[- ]{_MONTH}(?:[- ]\d\d?)?"
    r"|(?:\d{4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月)"
    rf"(?:(?:t|,? ){_TIME})?|{_TIME}",
    re.IGNORECASE,
)


def tidy(text: str) -> str:
    """`text` with one form for each accent, single spaces, and nothing invisible."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", _COLOUR_CODE.sub("", text).translate(_INVISIBLE))
    return " ".join(text.split())


def is_missing(text: str) -> bool:
    """Whether tidy `text` means "no value" in any column. Na is sodium, and Nan a name."""
    return text not in ("Na", "Nan", "Nat") and bool(_MISSING.fullmatch(text))


def is_missing_number(text: str) -> bool:
    return bool(_MISSING.fullmatch(text) or _NO_NUMBER.fullmatch(text))


def is_date(text: str) -> bool:
    return bool(_DATE.fullmatch(text))


class Numeral(NamedTuple):
    """A number as written, read both ways. A reading that its digits do not allow is NaN."""

    with_point: float
    with_comma: float
    unit: str = ""

    def value(self, decimal: str) -> float:
        return self.with_point if decimal == "." else self.with_comma

    @property
    def is_ambiguous(self) -> bool:
        """As 1,234 is."""
        return abs(self.with_point - self.with_comma) > 0

    @property
    def is_money(self) -> bool:
        return bool(_IS_CURRENCY.fullmatch(self.unit))

    @property
    def has_word(self) -> bool:
        """Whether its unit is a word such as kg, rather than a per cent or currency sign."""
        return self.unit not in ("", "%", "‰") and not self.is_money


def numeral(text: str) -> Numeral | None:
    """Read tidy `text` such as -1.5e3, (1,200.50), 12,5 % or $3."""
    if plain := _PLAIN_NUMERAL.fullmatch(text):
        return Numeral(value := float(text), math.nan if plain["fraction"] else value)
    if not text.isascii():
        text = text.translate(_PLAIN_FORMS)
    text = text.removeprefix("'")  # how a spreadsheet is told that a number is text
    match = _NUMERAL.fullmatch(text)
    if match is None:
        zero = _ACCOUNTING_ZERO.fullmatch(text)
        return Numeral(0.0, 0.0, zero[1] or zero[2]) if zero else None
    before, currency, digits, exponent, unit, after = match.groups("")
    signs = before.replace(currency, "").replace(" ", "") + "0" + after.strip()
    if signs not in ("0", "+0", "-0", "0-", "(0)"):
        return None
    sign = "" if signs in ("0", "+0") else "-"
    bare = digits.replace(" ", "").replace("'", "")
    point = float(sign + bare.replace(",", "") + exponent) if _DIGITS["."].fullmatch(digits) else math.nan
    comma = math.nan
    if _DIGITS[","].fullmatch(digits):
        comma = float(sign + bare.replace(".", "").replace(",", ".") + exponent)
    return Numeral(point, comma, currency + unit) if math.isfinite(point) or math.isfinite(comma) else None


def is_number(text: str) -> bool:
    number = numeral(text)
    return number is not None and not number.has_word


def is_limit(text: str) -> bool:
    """Whether tidy `text` is such as <0.5."""
    return bool(_LIMIT.fullmatch(text))


def is_measurement(text: str, unit: str) -> bool:
    """Whether the word that ends tidy `text` is surely a unit: a known one, or a word that stands apart."""
    return bool(_UNIT.fullmatch(unit)) or (len(unit) > 1 and text.endswith(f" {unit}"))


def is_value(text: str) -> bool:
    """Whether tidy `text` is a number or a date, and so unlikely to be a name."""
    return is_number(text) or is_date(text)


def decimal_shown_by(numerals: Iterable[Numeral]) -> str | None:
    """The decimal mark that more of `numerals` insist on, if any does."""
    lead = sum(math.isnan(each.with_comma) - math.isnan(each.with_point) for each in numerals)
    return None if lead == 0 else "." if lead > 0 else ","

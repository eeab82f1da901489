"""A user's corrections to the guesses that reading a file takes."""

from collections.abc import Iterable
from dataclasses import dataclass
from numbers import Integral

from normviz._base.errors import NormvizError
from normviz._base.text import tr

_SEPARATORS = {
    "tab": "\t",
    "\\t": "\t",
    "space": " ",
    "spaces": " ",
    "whitespace": " ",
    "\\s+": " ",
    "comma": ",",
    "semicolon": ";",
    "pipe": "|",
}
_DECIMALS = {".": ".", "point": ".", "dot": ".", ",": ",", "comma": ","}


@dataclass(frozen=True)
class Reading:
    """How to read a file. None means "guess"."""

    encoding: str | None = None
    sheet: str | None = None  # a name or, failing that, a position counted from 1
    separator: str | None = None  # " " stands for any run of spaces and tabs
    decimal: str | None = None
    header_row: int | None = None  # counts the file's lines from 1; 0 means that there is no header
    categorical: tuple[str, ...] = ()
    numeric: tuple[str, ...] = ()  # cells of these columns that are not numbers count as missing

    def __post_init__(self) -> None:
        tidied = {
            "encoding": _encoding(self.encoding),
            "sheet": None if self.sheet is None else str(self.sheet),
            "separator": _separator(self.separator),
            "decimal": _decimal(self.decimal),
            "header_row": _header_row(self.header_row),
            "categorical": column_names(self.categorical),
            "numeric": column_names(self.numeric),
        }
        for field, value in tidied.items():
            object.__setattr__(self, field, value)


def column_names(given: object) -> tuple[str, ...]:
    """Names as a caller may give them: none, one on its own, or any collection."""
    if given is None:
        return ()
    if isinstance(given, str) or not isinstance(given, Iterable):
        return (str(given),)
    return tuple(str(name) for name in given)


def _encoding(given: str | None) -> str | None:
    if given is not None:
        try:
            "a".encode(given)
        except (LookupError, TypeError, ValueError):
            message = tr("“{name}” is not a known text encoding. Try utf-8, utf-16, cp1252 or gb18030.")
            raise NormvizError(message.format(name=given)) from None
    return given


def _separator(given: object) -> str | None:
    if given is None:
        return None
    separator = _SEPARATORS.get(str(given).lower(), str(given))
    if len(separator) != 1 or separator.isalnum() or separator in '"\r\n\0':
        message = tr("“{given}” cannot separate cells. Give one character such as , or ; or tab or space.")
        raise NormvizError(message.format(given=given))
    return separator


def _decimal(given: object) -> str | None:
    if given is None:
        return None
    if str(given).lower() not in _DECIMALS:
        raise NormvizError(tr("The decimal mark must be “.” or “,”, not “{given}”.").format(given=given))
    return _DECIMALS[str(given).lower()]


def _header_row(given: object) -> int | None:
    if given is None:
        return None
    if isinstance(given, bool) or not isinstance(given, Integral) or int(given) < 0:
        message = tr("The header row must be a line number from 1, or 0 for no header, not “{given}”.")
        raise NormvizError(message.format(given=given))
    return int(given)

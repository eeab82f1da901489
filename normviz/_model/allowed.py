"""The values that an option may take. Each kind says whether it holds one, and describes itself."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

from normviz._base.text import number, tr

T = TypeVar("T", bound=Hashable)


@dataclass(frozen=True)
class Between:
    low: float
    high: float
    whole: bool = False

    def __contains__(self, value: object) -> bool:
        is_number = isinstance(value, int if self.whole else int | float) and not isinstance(value, bool)
        return is_number and self.low <= value <= self.high  # type: ignore[operator]

    def __str__(self) -> str:
        text = (
            tr("a whole number from {low} to {high}") if self.whole else tr("a number from {low} to {high}")
        )
        return text.format(low=number(self.low, 10), high=number(self.high, 10))


@dataclass(frozen=True)
class OneOf:
    values: tuple[Hashable, ...]

    def __contains__(self, value: object) -> bool:
        # To Python, True is 1.
        return any(
            value == each and isinstance(value, bool) == isinstance(each, bool) for each in self.values
        )

    def __str__(self) -> str:
        return tr("one of {values}").format(values=", ".join(str(each).lower() for each in self.values))


@dataclass(frozen=True)
class Several:
    each: Between | OneOf
    least: int
    most: int

    def __contains__(self, value: object) -> bool:
        return (
            isinstance(value, tuple)
            and self.least <= len(value) <= self.most
            and all(part in self.each for part in value)
        )

    def __str__(self) -> str:
        text = (
            tr("a list of {most}, each {each}")
            if self.least == self.most
            else tr("a list of up to {most}, each {each}")
        )
        return text.format(most=self.most, each=self.each)


@dataclass(frozen=True)
class Text:
    most: int = 500

    def __contains__(self, value: object) -> bool:
        return isinstance(value, str) and len(value) <= self.most

    def __str__(self) -> str:
        return tr("text of up to {most} characters").format(most=self.most)


@dataclass(frozen=True)
class Limits:
    def __contains__(self, value: Any) -> bool:
        # Any closer, and the ticks between them could not be told apart.
        return value in Several(Between(-1e100, 1e100), 2, 2) and bool(
            value[1] - value[0] > max(1e-12 * abs(value[0]), 1e-100)
        )

    def __str__(self) -> str:
        return tr("two finite numbers, the smaller first")


Allowed = Between | OneOf | Several | Text | Limits
SWITCH = OneOf((False, True))


def declared(default: T, allowed: Allowed) -> T:
    """A dataclass field that knows what it may hold."""
    return field(default=default, metadata={"allowed": allowed})


def allowed_for(kind: type[Any], name: str) -> Any:
    return kind.__dataclass_fields__[name].metadata["allowed"]

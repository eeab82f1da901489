"""What a slide may ask of a student, and how an answer is judged. Every text here is in `markup`.

Scene files and lessons hold these by their fields' names, so renaming one takes a migration.
"""

from collections.abc import Mapping
from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

MOST_CHOICES = MOST_CONDITIONS = 8
_ROUNDING = 1e-9  # so that 0.3 is within 0.1 of 0.2

Values = Mapping[str, float]


class Verdict(NamedTuple):
    right: bool
    feedback: str


class _Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    pass


class Choice(_Part, frozen=True, kw_only=True):
    text: str
    reason: str = ""  # why it is right, or why not
    right: bool = False


class Choose(_Part, frozen=True, kw_only=True, tag_field="kind", tag="choice"):
    question: str
    choices: Annotated[tuple[Choice, ...], Meta(max_length=MOST_CHOICES)]

    @property
    def texts(self) -> tuple[str, ...]:
        return self.question, *(text for each in self.choices for text in (each.text, each.reason))

    def judge(self, place: int) -> Verdict:
        return Verdict(self.choices[place].right, self.choices[place].reason)


class _Hinted(_Part, frozen=True, kw_only=True, tag_field="kind"):
    question: str
    hint: str = ""  # after a wrong answer
    reason: str = ""  # after a right one

    @property
    def texts(self) -> tuple[str, ...]:
        return self.question, self.hint, self.reason

    def _verdict(self, right: bool) -> Verdict:
        return Verdict(right, self.reason if right else self.hint)


class GiveNumber(_Hinted, frozen=True, kw_only=True, tag="number"):
    answer: float | str  # or the name of a value of the slide's own scene
    tolerance: Annotated[float, Meta(ge=0)] = 0.0  # either way

    def margin(self, expected: float) -> float:
        return self.tolerance + _ROUNDING * abs(expected)

    def judge(self, given: float, expected: float) -> Verdict:
        return self._verdict(abs(given - expected) <= self.margin(expected))


class Condition(_Part, frozen=True, kw_only=True):
    name: str  # of a value
    least: float | None = None
    most: float | None = None

    def holds(self, values: Values) -> bool:
        value = values.get(self.name)
        return (
            value is not None
            and (self.least is None or value >= self.least)
            and (self.most is None or value <= self.most)
        )


class ReachGoal(_Hinted, frozen=True, kw_only=True, tag="goal"):
    """The student changes the live scene until every condition holds."""

    conditions: Annotated[tuple[Condition, ...], Meta(max_length=MOST_CONDITIONS)]

    def judge(self, values: Values) -> Verdict:
        return self._verdict(bool(self.conditions) and all(each.holds(values) for each in self.conditions))


Exercise = Choose | GiveNumber | ReachGoal

"""A view may be open several times. The first instance's key is its id, `path`, and the next is `path#2`."""

import re
from collections.abc import Collection, Iterable
from itertools import count

_KEY = re.compile(r"(.*?)(?:#([2-9]|[1-9][0-9]{1,5}))?", re.DOTALL)


def view_of(instance: str) -> str:
    return _parts(instance)[0]


def number_of(instance: str) -> int:
    return _parts(instance)[1]


def later_instances(instances: Iterable[str]) -> list[str]:
    return [each for each in instances if number_of(each) > 1]


def free_instance(view: str, taken: Collection[str]) -> str:
    keys = (view if number == 1 else f"{view}#{number}" for number in count(1))
    return next(key for key in keys if key not in taken)


def _parts(instance: str) -> tuple[str, int]:
    found = _KEY.fullmatch(instance)
    assert found is not None
    return found[1], int(found[2] or 1)

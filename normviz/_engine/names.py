"""What a problem's columns and classes are called, for the messages that must point at one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from normviz._base.text import tr


@dataclass(frozen=True, eq=False)
class Category:
    """A column of text that became 0/1 columns, one for each level but its `baseline`."""

    name: str
    baseline: str
    levels: Mapping[int, str]  # by their places among the columns of X
    count: int  # of its levels, with the baseline and any whose column is not in X


@dataclass(frozen=True, eq=False)
class Names:
    """Whatever is left empty goes by its place in X, or its value in y."""

    columns: tuple[str, ...] = ()
    classes: tuple[str, ...] = ()
    categories: tuple[Category, ...] = ()
    row: Callable[[int], str] = lambda place: tr("the row at index {index}").format(index=place)

    def column(self, place: int) -> str:
        return self.columns[place] if self.columns else f"X[:, {place}]"


UNNAMED = Names()

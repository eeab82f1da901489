"""The states of a talk that undo and redo move between."""

from collections import deque
from typing import NamedTuple

from normviz._model.slides import Slide

_MOST_STEPS = 1000


class Draft(NamedTuple):
    title: str
    slides: tuple[Slide, ...]
    place: int  # of the slide in hand


class TalkHistory:
    def __init__(self) -> None:
        self._done: deque[tuple[Draft, Draft]] = deque(maxlen=_MOST_STEPS)
        self._undone: list[tuple[Draft, Draft]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._done)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def record(self, before: Draft, after: Draft, *, joining: bool = False) -> None:
        """A change that is `joining` the last is undone with it, as the letters of a word are."""
        if joining and self._done and not self._undone and self._done[-1][1] == before:
            before = self._done.pop()[0]
        self._done.append((before, after))
        self._undone.clear()

    def undo(self) -> Draft:
        self._undone.append(self._done.pop())
        return self._undone[-1][0]

    def redo(self) -> Draft:
        self._done.append(self._undone.pop())
        return self._done[-1][1]

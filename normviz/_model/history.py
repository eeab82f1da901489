"""The scenes that undo and redo move between."""

from normviz._data.signals import Signal
from normviz._data.table import Table
from normviz._model.scene import Scene
from normviz._model.subject import Subject

_MOST_STEPS = 1000
_MOST_BYTES = 512 * 2**20  # of tables that are no longer on show


class History:
    def __init__(self) -> None:
        self._scenes: list[Scene] = []
        self._place = -1

    @property
    def current(self) -> Scene | None:
        return self._scenes[self._place] if self._scenes else None

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._scenes) - 1

    def latest_about(self, kind: type[Subject]) -> Scene | None:
        earlier = reversed(self._scenes[: self._place + 1])
        return next((scene for scene in earlier if isinstance(scene.subject, kind)), None)

    def record(self, scene: Scene, *, new_step: bool) -> None:
        """Unless it is a `new_step`, the scene takes the last one's place, as each move of a drag does."""
        keep = self._place + 1 if new_step or not self.can_undo else self._place
        before = self.current
        self._scenes[keep:] = [scene]
        del self._scenes[:-_MOST_STEPS]
        if before is not None and before.subject.source is not scene.subject.source:
            self._forget_old_tables()
        self._place = len(self._scenes) - 1

    def undo(self) -> Scene:
        self._place = max(self._place - 1, 0)
        return self._scenes[self._place]

    def redo(self) -> Scene:
        self._place = min(self._place + 1, len(self._scenes) - 1)
        return self._scenes[self._place]

    def _forget_old_tables(self) -> None:
        counted, total = {self._scenes[-1].subject.source}, 0
        for place in reversed(range(len(self._scenes))):
            table = self._scenes[place].subject.source
            if table not in counted and isinstance(table, Table | Signal):
                counted.add(table)
                total += 8 * table.cells
                if total > _MOST_BYTES:
                    del self._scenes[: place + 1]
                    return

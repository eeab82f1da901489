"""The controls of preparation that the data panel and the table window share."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._data.table import Column
from normviz._data.target import levels_of
from normviz._model.columns import with_option
from normviz._model.scene import Scene
from normviz._views.kit.controls import Binding, configured

MOST_LEVELS = 200  # in a menu or a list to choose from

FILLING = Binding(
    lambda scene: scene.table.selection.fills,
    lambda scene, on: with_option(scene, "missing", "fill" if on else "drop"),
)
POSITIVE = Binding(
    lambda scene: scene.table.selection.positive, lambda scene, level: with_option(scene, "positive", level)
)


def class_choices(target: Column, positive: str | None) -> list[tuple[str | None, str]]:
    """What can count as 1. Nothing can where the target is plainly a quantity."""
    is_coded = bool(target.levels) or len(np.unique(target.values[:2000])) <= 20
    levels = levels_of(target, target.values)[:MOST_LEVELS] if is_coded else []
    levels += [] if positive is None or positive in levels else [positive]
    return [(None, tr("automatic")), *((level, level) for level in levels)] if levels else []


def invites_logarithm(data: Prepared) -> bool:
    """Whether the target is logged, or is positive with a long upper tail."""
    y = data.y[:100_000]
    if data.target != data.target_column:
        return True
    if data.classes is not None or y.min() <= 0:
        return False
    y = y / y.max()
    return bool(np.mean((y - y.mean()) ** 3) > y.std() ** 3 > 0)


class CodesBox(QLineEdit):
    """More spellings of a missing value."""

    edited = Signal(object)  # an Edit

    def __init__(self) -> None:
        super().__init__(placeholderText=tr("such as -99"))
        configured(self, toolTip=tr("Codes or words that mean “missing”, with semicolons between them"))
        self.editingFinished.connect(self._take_typed)

    def show_codes(self, codes: Sequence[str]) -> None:
        if not (self.isModified() and self.hasFocus()):
            self.setText("; ".join(codes))

    def _take_typed(self) -> None:
        def edit(scene: Scene) -> Scene:
            return scene.with_selection(na=codes)

        if self.isModified():
            self.setModified(False)
            codes = tuple(
                code for each in self.text().replace("；", ";").split(";") if (code := each.strip())
            )
            self.edited.emit(edit)

"""Puts the docks in their standard places."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDockWidget, QMainWindow

from normviz._model.slides import Arrangement

Area = Qt.DockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


def arrange_panels(window: QMainWindow, side: Sequence[QDockWidget], bottom: QDockWidget) -> None:
    for dock, area in (
        *((dock, Area.LeftDockWidgetArea) for dock in side),
        (bottom, Area.BottomDockWidgetArea),
    ):
        dock.setFloating(False)
        window.addDockWidget(area, dock, _DOWN)
        dock.show()


def arrange_views(window: QMainWindow, docks: Mapping[str, QDockWidget], arrangement: Arrangement) -> None:
    """Show just the views in `arrangement`. The rest wait, closed, to open in a column on the right."""
    columns = [[docks[view] for view in column] for column in arrangement]
    shown = [dock for column in columns for dock in column]
    for dock in docks.values():
        dock.setFloating(False)
        window.removeDockWidget(dock)
    for column in columns:
        window.addDockWidget(Area.RightDockWidgetArea, column[0], _ACROSS)
    for column in columns:
        for above, below in pairwise(column):
            window.splitDockWidget(above, below, _DOWN)
    for dock in docks.values():
        if dock not in shown:
            window.addDockWidget(Area.RightDockWidgetArea, dock, _ACROSS)
        dock.setVisible(dock in shown)


def share_room(
    window: QMainWindow,
    side: Sequence[QDockWidget],
    docks: Mapping[str, QDockWidget],
    arrangement: Arrangement,
) -> None:
    """The panels get what they need and the views the rest, evenly."""
    narrow = max(dock.minimumSizeHint().width() for dock in side)
    heads = [docks[column[0]] for column in arrangement]
    width = (window.width() - narrow) // max(len(heads), 1)
    window.resizeDocks([side[0], *heads], [narrow, *[width] * len(heads)], _ACROSS)
    window.resizeDocks(list(side), [window.height(), *[1] * (len(side) - 1)], _DOWN)
    for column in arrangement:
        window.resizeDocks(
            [docks[view] for view in column], [window.height() // len(column)] * len(column), _DOWN
        )

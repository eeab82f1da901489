"""Puts the docks in their standard places."""

from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise
from math import ceil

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


def arrangement_of(docks: Mapping[str, QDockWidget]) -> Arrangement:
    """The views on show, as nearly as columns can describe their places."""
    shown = sorted((dock.x(), dock.y(), view) for view, dock in docks.items() if not dock.isHidden())
    return tuple(
        tuple(view for _, _, view in column) for _, column in groupby(shown, key=lambda each: each[0])
    )


def _known(docks: Mapping[str, QDockWidget], arrangement: Arrangement) -> Arrangement:
    columns = (tuple(view for view in column if view in docks) for column in arrangement)
    return tuple(column for column in columns if column)


def arrange_views(window: QMainWindow, docks: Mapping[str, QDockWidget], arrangement: Arrangement) -> None:
    """Show just the views in `arrangement`. The rest wait, closed, to open in a column on the right."""
    columns = [[docks[view] for view in column] for column in _known(docks, arrangement)]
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
    arrangement = _known(docks, arrangement)
    narrow = max((dock.minimumSizeHint().width() for dock in side), default=0)
    heads = [docks[column[0]] for column in arrangement]
    width = (window.width() - narrow) // max(len(heads), 1)
    window.resizeDocks([*side[:1], *heads], [narrow] * bool(side) + [width] * len(heads), _ACROSS)
    if side:
        window.resizeDocks(list(side), [window.height(), *[1] * (len(side) - 1)], _DOWN)
    for column in arrangement:
        window.resizeDocks(
            [docks[view] for view in column], [window.height() // len(column)] * len(column), _DOWN
        )


def keep_side_width(
    window: QMainWindow, panel: QDockWidget, width: int, docks: Mapping[str, QDockWidget]
) -> None:
    """Qt shares a window's new room with the panels. This hands it on to the views."""

    def stands_in(area: Area, dock: QDockWidget) -> bool:
        return dock.isVisible() and not dock.isFloating() and window.dockWidgetArea(dock) == area

    views = [dock for dock in docks.values() if stands_in(Area.RightDockWidgetArea, dock)]
    if views and stands_in(Area.LeftDockWidgetArea, panel) and panel.width() > width:
        growth = 1 + (panel.width() - width) / sum({dock.x(): dock.width() for dock in views}.values())
        window.resizeDocks(
            [panel, *views], [width, *(ceil(growth * dock.width()) for dock in views)], _ACROSS
        )

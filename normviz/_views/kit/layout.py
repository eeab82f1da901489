"""Gives plots their boxes. Neighbours that share an axis line up, and only the outer one labels it."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from PySide6.QtCore import QRectF

from normviz._views.kit.plot import Plot


def arrange(cells: Mapping[Plot, QRectF]) -> None:
    sharing = [plot for plot in cells if any(len(peers) > 1 for peers in plot.peers)]
    due = [plot for plot in cells if plot.is_stale(cells[plot])]
    if any(plot in sharing for plot in due):
        due = list(dict.fromkeys(due + sharing))
    for plot in due:
        plot.drop_senseless_zoom()
    for plot in due:
        plot.cell = cells[plot]
        for scale in plot.axes.values():
            scale.labelled = True
    places = {plot: QRectF(cells[plot]) for plot in due}
    margins = {plot: plot.margins() for plot in due}
    for axis in (0, 1):
        for peers in dict.fromkeys(tuple(each for each in plot.peers[axis] if each in due) for plot in due):
            if len(peers) < 2 or not _in_line([cells[plot] for plot in peers], across=axis == 1):
                continue
            if axis == 0:
                left = max(margins[plot].left() for plot in peers)
                for plot in peers:
                    margins[plot].setLeft(left)
            else:
                top, bottom = (
                    max(margins[plot].top() for plot in peers),
                    max(margins[plot].bottom() for plot in peers),
                )
                for plot in peers:
                    margins[plot].setTop(top)
                    margins[plot].setBottom(bottom)
            if len({plot.meaning(axis) for plot in peers}) == 1:
                for plot in peers[1:] if axis else peers[:-1]:
                    scale = plot.axes["left" if axis else "bottom"]
                    scale.labelled = False
                    (margins[plot].setLeft if axis else margins[plot].setBottom)(scale.thickness(0, 1, 1))
            rooms = [
                margins[plot].left() if axis else margins[plot].top() + margins[plot].bottom()
                for plot in peers
            ]
            _share_out([places[plot] for plot in peers], rooms, across=axis == 1)
    for plot in due:
        plot.occupy(places[plot], margins[plot])


def _in_line(cells: Sequence[QRectF], *, across: bool) -> bool:
    """Whether they are of one size, and each follows the last. Cells are rounded, and 3 short in height."""
    rows = [cell if across else QRectF(cell.y(), cell.x(), cell.height(), cell.width()) for cell in cells]
    return all(
        (first.top(), first.height()) == (second.top(), second.height())
        and abs(first.width() - second.width()) <= 1
        and abs(second.left() - first.right()) <= 4
        for first, second in pairwise(rows)
    )


def _share_out(places: Sequence[QRectF], rooms: Sequence[float], *, across: bool) -> None:
    """Move the borders between places so that, less the `rooms` of their axes, they are equal."""
    start, end = (places[0].left(), places[-1].right()) if across else (places[0].top(), places[-1].bottom())
    each = (end - start - sum(map(round, rooms))) // len(places)
    for place, room in zip(places, map(round, rooms), strict=True):
        if across:
            place.setRect(start, place.top(), each + room, place.height())
        else:
            place.setRect(place.left(), start, place.width(), each + room)
        start += each + room

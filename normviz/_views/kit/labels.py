"""Text set beside what it names, kept clear of other text and of the lines."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from normviz._base.arrays import Floats
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import Theme, faded, text_width

_COMPASS = {
    "ne": (1, -1), "se": (1, 1), "nw": (-1, -1), "sw": (-1, 1),
    "e": (1, 0), "w": (-1, 0), "n": (0, -1), "s": (0, 1), "on": (0, 0),
}  # fmt: skip
_NO_POINTS = np.empty((0, 2))


@dataclass(frozen=True)
class Label:
    """`sides` are the points of the compass where the text may go, the best first; "on" centres it."""

    text: str
    x: float
    y: float
    colour: str | None = None
    sides: str = "ne se nw sw e w n s"
    bold: bool = False
    gap: float = 6.0

    @classmethod
    def at(cls, text: str, point: Floats, **style: Any) -> "Label":
        return cls(text, float(point[0]), float(point[1]), **style)


def shortened(theme: Theme, name: str, width: float, size: float = 13) -> str:
    """A user's name on one line, cut in the middle if it is too wide: names often differ only at the end."""
    line = " ".join(name.split())
    if text_width(theme, line, size) <= width:
        return line
    return QFontMetricsF(theme.font(size)).elidedText(line, Qt.TextElideMode.ElideMiddle, width)


class _Text(Layer):
    in_gutters = True

    def __init__(self, plot: Plot, size: float = 13) -> None:
        super().__init__(plot)
        self.labels: list[Label] = []
        self._size = size
        self._fonts = {bold: self.theme.font(size, bold) for bold in (False, True)}
        self._height = 1.2 * size * self.theme.scale

    def set(self, labels: Iterable[Label]) -> None:
        """Where there is no room for all, the earlier ones win."""
        new = list(labels)
        if new != self.labels:
            self.labels = new
            self.update()

    def is_empty(self) -> bool:
        return not self.labels

    def _width(self, label: Label) -> float:
        return text_width(self.theme, label.text, self._size, label.bold) + 4

    def _write(self, painter: QPainter, label: Label, area: QRectF) -> None:
        painter.setFont(self._fonts[label.bold])
        painter.setPen(QColor(label.colour or self.theme.ink))
        painter.drawText(
            QPointF(area.left() + 2, area.top() + 0.8 * area.height()), self.theme.spelt(label.text)
        )


class Labels(_Text):
    """Each label takes the side where it covers least of the layers in `avoid`. Labels never overlap.

    A layer that is listed several times counts as often.
    """

    def __init__(
        self, plot: Plot, size: float = 13, *, avoid: Sequence[Layer] = (), backed: bool = True
    ) -> None:
        super().__init__(plot, size)
        self.avoid = list(avoid)
        self._backing = faded(self.theme.paper, 0.75) if backed else None

    def placed(self) -> list[tuple[Label, QRectF]]:
        within = self.plot.area.adjusted(-1, -1, 1, 1)
        result: list[tuple[Label, QRectF]] = []
        times = Counter(layer for layer in self.avoid if self.labels and layer.isVisible())
        sides = _sides([(run, count) for layer, count in times.items() for run in layer.pixels()])
        points = [(label.x, label.y) for label in self.labels]
        anchors = self.plot.to_pixels(np.reshape(points, (-1, 2)))
        for label, (x, y) in zip(self.labels, anchors.tolist(), strict=True):
            if not within.contains(x, y):
                continue
            places = self._places(label, x, y, within)
            free = (each for each in places if not any(each.intersects(taken) for _, taken in result))
            if (place := _clearest(free, sides, self.plot.area)) is not None:
                result.append((label, place))
        return result

    def _places(self, label: Label, x: float, y: float, within: QRectF) -> Iterator[QRectF]:
        """A label slides in from the edge only where no side has room."""
        sides, outside = label.sides.split(), []
        for side in sides:
            if within.contains(place := self._beside(label, x, y, side)):
                yield place
            else:
                outside.append(place)
        if len(outside) == len(sides):
            yield from (_moved_inside(place, self.plot.area) for place in outside)

    def _beside(self, label: Label, x: float, y: float, side: str) -> QRectF:
        across, down = _COMPASS[side]
        width, gap = self._width(label), label.gap * self.theme.scale * (0.7 if across and down else 1)
        left = x + across * gap + (across - 1) * width / 2
        return QRectF(left, y + down * gap + (down - 1) * self._height / 2, width, self._height)

    def draw(self, painter: QPainter) -> None:
        for label, place in self.placed():
            if self._backing is not None:
                painter.fillRect(place, self._backing)
            self._write(painter, label, place)


def _moved_inside(place: QRectF, area: QRectF) -> QRectF:
    left = max(min(place.left(), area.right() - place.width()), area.left())
    top = max(min(place.top(), area.bottom() - place.height()), area.top())
    return QRectF(QPointF(left, top), place.size())


class _Sides(NamedTuple):
    """Straight pieces of lines, in pixels. A lone point is one of no length."""

    starts: Floats
    ends: Floats
    weights: Floats


def _sides(weighted: Sequence[tuple[Floats, int]]) -> _Sides:
    starts = [run[: max(len(run) - 1, 1)] for run, _ in weighted]
    ends = [run[len(run) > 1 :] for run, _ in weighted]
    weights = np.repeat([float(weight) for _, weight in weighted], np.array([*map(len, starts)], dtype=int))
    return _Sides(np.concatenate([_NO_POINTS, *starts]), np.concatenate([_NO_POINTS, *ends]), weights)


def _sampled(sides: _Sides, area: QRectF) -> tuple[Floats, Floats]:
    """Weighted points every few pixels, so that a long straight side counts as much as a curve."""
    steps = sides.ends - sides.starts
    lengths = np.fmax(np.hypot(*steps.T), -1.0)  # a break has no points
    counts = np.floor(np.minimum(lengths, 2 * area.width()) / 6 + 1).astype(int)
    side = np.repeat(np.arange(len(counts)), counts)
    share = (np.arange(len(side)) - (np.cumsum(counts) - counts)[side]) / counts[side]
    return sides.starts[side] + share[:, None] * steps[side], sides.weights[side]


def points_along(runs: Sequence[Floats], area: QRectF) -> Floats:
    return _sampled(_sides([(run, 1) for run in runs]), area)[0]


def _clearest(offered: Iterator[QRectF], sides: _Sides, area: QRectF) -> QRectF | None:
    """The first of the places under which least of the sides lies."""
    if not len(sides.weights):
        return next(offered, None)
    if not (places := list(offered)):
        return None
    edges = np.array([(each.left(), each.top(), each.right(), each.bottom()) for each in places])
    low, high = edges[:, :2].min(axis=0), edges[:, 2:].max(axis=0)
    reaches = (np.maximum(sides.starts, sides.ends) > low) & (np.minimum(sides.starts, sides.ends) < high)
    near = np.flatnonzero(reaches[:, 0] & reaches[:, 1])
    points, weights = _sampled(_Sides(*(each[near] for each in sides)), area)
    (x, y), (left, top, right, bottom) = points.T, edges.T[..., None]
    return places[int((((x > left) & (x < right) & (y > top) & (y < bottom)) @ weights).argmin())]


def names_room(theme: Theme, texts: Iterable[str]) -> float:
    return max((text_width(theme, text) + 22 * theme.scale for text in texts), default=6.0)


class EndLabels(_Text):
    """Names at the ends of curves, spread apart and tied to them by short lines.

    A label's `sides` is "w" or "e". Leave `names_room` for them in the plot's gutters. A name that is tied
    to several curves, as a group's is, makes a brace.
    """

    headroom = 0.0  # pixels to keep clear at the top, as for a cursor's tag

    def __init__(self, plot: Plot, *, backed: bool = False) -> None:
        super().__init__(plot)
        self.ties: Mapping[Label, Floats] = {}
        self.columns: Mapping[Label, int] = {}
        self._backing = faded(self.theme.paper, 0.85) if backed else None

    def tie(self, named: Iterable[tuple[int, Label, Floats]]) -> None:
        """A column, its label, and the heights to tie that to."""
        entries = list(named)
        self.columns = {label: column for column, label, _ in entries}
        self.ties = {label: heights for _, label, heights in entries}
        self.set(self.ties)

    def placed(self) -> list[tuple[Label, QRectF]]:
        spacing = 0.92 * self._height
        most = max(int((self.plot.area.height() - self.headroom) / spacing), 0)
        labels = sorted(self.labels[:most], key=lambda label: -label.y)
        ends = self.plot.to_pixels([(label.x, label.y) for label in labels] or np.empty((0, 2)))
        middles = _spread(
            ends[:, 1], spacing, self.headroom + spacing / 2, self.plot.area.height() - spacing / 2
        )
        result = []
        for label, x, middle in zip(labels, ends[:, 0], middles, strict=True):
            width, gap = self._width(label), 14 * self.theme.scale
            left = x + gap if label.sides == "e" else x - gap - width
            result.append((label, QRectF(left, middle - spacing / 2, width, spacing)))
        return result

    def draw(self, painter: QPainter) -> None:
        for label, place in self.placed():
            if self._backing is not None:
                painter.fillRect(place, self._backing)
            edge, heights = place.left() if label.sides == "e" else place.right(), self.ties[label]
            painter.setPen(self.theme.pen(faded(label.colour or self.theme.ink, 0.6)))
            for x, y in self.plot.to_pixels(np.column_stack([0 * heights + label.x, heights])).tolist():
                painter.drawLine(QLineF(x, y, edge, place.center().y()))
            self._write(painter, label, place)


def _spread(wanted: Floats, spacing: float, low: float, high: float) -> Floats:
    """The places nearest to the rising `wanted` that keep `spacing` apart, by pooling those that collide."""
    ranks = spacing * np.arange(len(wanted))
    pools: list[list[float]] = []
    for value in (wanted - ranks).tolist():
        pools.append([value])
        while len(pools) > 1 and fmean(pools[-2]) > fmean(pools[-1]):
            last = pools.pop()
            pools[-1] += last
    starts = np.array([start for pool in pools for start in [fmean(pool)] * len(pool)])
    return np.asarray(np.clip(starts, low, high - spacing * (len(wanted) - 1)) + ranks)

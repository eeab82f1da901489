"""Names set along their curves, each where it is clearest of all the others."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QRectF

from normviz._base.arrays import Floats
from normviz._views.kit.handles import Cursor
from normviz._views.kit.labels import Label, Labels, points_along
from normviz._views.kit.lines import Lines

_NARROWEST = 430  # pixels. A smaller plot is left to the key
_CLEAR = 30  # pixels from other curves, past which more is no better
_FAVOURED = (0.2, 0.86)  # shares of the width: a cursor is mostly between them
_TRIED = 30  # places along each curve


class CurveNames(Labels):
    """Its fixed labels are placed first. Make it in a backdrop: the search is too slow for every frame."""

    _curves: tuple[tuple[Lines, str, str], ...] = ()
    cursor: Cursor | None = None  # avoided where it first stands, since names that fled it would flicker
    _cursor_at: float | None = None

    def name_curves(self, curves: Iterable[tuple[Lines, str, str]]) -> None:
        """Each with its name and its colour."""
        self._curves = tuple(each for each in curves if not each[0].is_empty())
        self._cursor_at = None
        self.update()

    def is_empty(self) -> bool:
        return not (self.labels or self._curves)

    def placed(self) -> list[tuple[Label, QRectF]]:
        placed, area, scale = super().placed(), self.plot.area, self.theme.scale
        if area.width() < _NARROWEST * scale:
            return placed
        layers = dict.fromkeys([*self.avoid, *(lines for lines, _, _ in self._curves)])
        points = {layer: points_along(runs, area) for layer in layers if len(runs := layer.pixels())}
        within = area.adjusted(8 * scale, 22 * scale, -8 * scale, -3 * scale)  # a cursor's tag is at the top
        taken = [place for _, place in placed] + self._under_cursor()
        for lines, text, colour in self._curves:
            own = points[lines][[area.contains(x, y) for x, y in points[lines].tolist()]]
            others = np.vstack([own[:0], *(each for layer, each in points.items() if layer is not lines)])
            label = Label(text, 0, 0, colour, bold=True, gap=8)
            places = [
                place
                for x, y in own[:: len(own) // _TRIED + 1].tolist()
                for side in ("n", "s", "nw", "ne", "se", "sw")
                if within.contains(place := self._beside(label, x, y, side))
                and not any(map(place.intersects, taken))
            ]
            if places:
                clearance = np.minimum(_gaps(places, others) / scale, _CLEAR) * (_gaps(places, own) > 2)
                shares = np.array([place.center().x() / area.width() for place in places])
                astray = np.abs(shares[:, None] - _FAVOURED).min(axis=1)
                # It must be nearer to its own curve than to any other.
                if clearance[best := int((clearance - 25 * astray).argmax())] > label.gap:
                    placed.append((label, places[best]))
                    taken.append(places[best])
        return placed

    def _under_cursor(self) -> list[QRectF]:
        if self.cursor is None or not len(self.cursor.points):
            return []
        if self._cursor_at is None:
            self._cursor_at = self.cursor.value
        x, half = float(self.plot.to_pixels((self._cursor_at, 0))[0]), 6 * self.theme.scale
        return [QRectF(x - half, 0, 2 * half, self.plot.area.height())]


def _gaps(places: list[QRectF], points: Floats) -> Floats:
    """From each place to the nearest of the points."""
    left, top, right, bottom = np.array([place.getCoords() for place in places]).T[:, :, None]
    x, y = points.T
    across, down = np.maximum(left - x, x - right).clip(0), np.maximum(top - y, y - bottom).clip(0)
    return np.asarray(np.sqrt((across**2 + down**2).min(axis=1, initial=np.inf)))

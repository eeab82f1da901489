"""Pictures side by side, each with the same part magnified, and their profiles along a line."""

import math
from functools import lru_cache

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.signals import Signal
from normviz._model.scene import MOST_MODELS
from normviz._views.kit.figure import Figure, Place
from normviz._views.kit.handles import Handles
from normviz._views.kit.jagged import JaggedLines
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes
from normviz._views.kit.plot import Layer, Plot, Range
from normviz._views.kit.raster import Raster
from normviz._views.kit.theme import MODEL_DASHES, text_width
from normviz._views.restore.picture import RestorePicture

_MARK = "#ffd21f"  # shows on black, on white and on every grey between, in any theme
_INSET, _MAGNIFICATION = 0.4, 3  # its side, as a share of the picture's shorter one
_ERROR_REACH = 0.25  # the error that is drawn white, as a share of the range from black to white


class _Panel:
    def __init__(self, figure: Figure) -> None:
        self.plot = plot = figure.add_plot(square=True, axes=False)
        self.missing = Boxes(plot, figure.theme.loss)  # what shows through the picture
        self.raster = Raster(plot)
        self.line = Lines(plot, _MARK, 1.5, dash="dashed")
        self.behind_inset = Boxes(plot, figure.theme.loss)
        self.inset = Raster(plot)
        self.outlines = Lines(plot, _MARK, 1.5)
        for layer in (self.missing, self.line, self.behind_inset, self.outlines):
            layer.decorative = True

    def draw(self, values: Floats, levels: Range, focus: Floats | None, has_gaps: bool) -> None:
        """`focus` is the point to magnify."""
        self.raster.set(values, levels)
        self.raster.frame()
        rows, columns = values.shape
        self.missing.set([(0, 0, columns, rows)] * has_gaps)
        self.inset.setVisible(focus is not None)
        if focus is None:
            self.outlines.set([])
            self.behind_inset.set([])
            return
        side = _INSET * min(rows, columns)
        count = max(round(side / _MAGNIFICATION), 2)
        left, bottom = (
            np.clip(focus - count / 2, 0, (columns - count, rows - count)).round().astype(int).tolist()
        )
        top = rows - bottom - count
        is_covered = left + count > columns - side and bottom < side
        corner = (0.0 if is_covered else columns - side), 0.0
        self.inset.set(values[top : top + count, left : left + count], levels)
        self.inset.magnify((top, left), corner, side / count)
        self.behind_inset.set([(*corner, corner[0] + side, side)] * has_gaps)
        square = np.array([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)])
        self.outlines.set([square * count + (left, bottom), square * side + corner])


class Gallery:
    def __init__(self, figure: Figure) -> None:
        self._figure, theme = figure, figure.theme
        self.panels = [_Panel(figure) for _ in range(2 + MOST_MODELS)]
        self.plots = [panel.plot for panel in self.panels]
        figure.share_axes(self.plots)
        self.line_handles = Handles(self.plots[0], _MARK, 5)  # the two ends, and the middle
        self.focus_handle = Handles(self.plots[0], _MARK, 5, ringed=False)
        self.profile = figure.add_plot()
        self.profile.set_axis("bottom", tr("pixels along the line"))
        self.true_profile = JaggedLines(self.profile, theme.truth, 1.5)
        self.data_profile = JaggedLines(self.profile, theme.loss, 1)
        self.profiles = [
            JaggedLines(self.profile, theme.model(place), 2, dash=MODEL_DASHES[place])
            for place in range(MOST_MODELS)
        ]

    def draw(self, picture: RestorePicture) -> None:
        observed, options, theme = picture.observed, picture.options, self._figure.theme
        size, (black, white) = np.array(observed.data.shape[::-1]), observed.signal.levels
        reach = _ERROR_REACH * (white - black)
        levels = (-reach, reach) if picture.shows_errors else (black, white)
        data, has_data = picture.shown(observed.data), "data" in picture.panels
        found = [picture.shown(each.x) for each in picture.restored if "restorations" in picture.panels]
        shown, named = [], []
        if observed.truth is not None and "truth" in picture.panels:
            shown.append((observed.truth, (black, white), theme.ink))
        if has_data:
            shown.append((data, levels, theme.ink))
            named.append((tr("Data"), picture.data_error))
        named += zip(picture.names, picture.errors[: len(found)], strict=False)
        first_model = len(shown)
        shown += [(values, levels, theme.model(place)) for place, values in enumerate(found)]
        focus = None
        if "magnifier" in options.layers:
            focus = size * options.focus if len(options.focus) == 2 else _busiest(observed.signal)
        has_gaps = has_data and observed.problem.mask is not None
        for place, (values, span, _) in enumerate(shown):
            self.panels[place].draw(values, span, focus, has_gaps and place == first_model - 1)

        has_profile, is_looking = "profile" in options.layers, options.tool != "erase"
        ends = size * np.reshape(options.line, (2, 2))
        self.panels[0].line.set([ends] * has_profile)
        self.line_handles.set([*ends, ends.mean(axis=0)] * (has_profile and is_looking))
        self.focus_handle.set([focus] if focus is not None and is_looking else [])
        key: list[tuple[Layer, str]] = []
        if has_profile:
            truth = None if observed.truth is None else picture.shown(observed.truth)
            self.true_profile.set([] if truth is None else [_along(truth, ends)])
            self.data_profile.set([_along(data, ends)] * has_data)
            for place, line in enumerate(self.profiles):
                line.set([_along(values, ends) for values in found[place : place + 1]])
            spare = 0.1 * (levels[1] - levels[0])
            length = max(float(np.linalg.norm(ends[1] - ends[0])), 1)
            self.profile.frame((0, length), (levels[0] - spare, levels[1] + spare))
            self.profile.set_axis("left", tr("error") if picture.shows_errors else tr("brightness"))
            key += [(self.true_profile, tr("truth"))] * (truth is not None)
            key += [(self.data_profile, tr("data"))] * has_data
            key += zip(self.profiles[: len(found)], picture.names, strict=False)
        self._figure.key.set(key + [(self.panels[first_model - 1].missing, tr("missing"))] * has_gaps)
        width = self._arrange(self.plots[: len(shown)], size[1] / size[0], has_profile)

        brief = any(text_width(theme, picture.heading(*each), bold=True) > width for each in named)
        headings = [tr("Truth")] * (len(shown) - len(named))
        headings += [picture.heading(*each, brief=brief) for each in named]
        for place, (heading, (_, _, colour)) in enumerate(zip(headings, shown, strict=True)):
            is_current = place == first_model + picture.current and len(found) > 1
            self.plots[place].set_heading(heading, colour, underlined=is_current)

    def _arrange(self, plots: list[Plot], tallness: float, has_profile: bool) -> float:
        """The pictures as large as can be. Gives their width. The profile takes a strip or a spare cell."""
        room, scale = self._figure.room(), self._figure.theme.scale
        width, height, gap, heading = max(room.width(), 1), max(room.height(), 1), 10 * scale, 30 * scale

        def cell(across: int) -> tuple[float, float]:
            strip = min(140 * scale, height / 3) if has_profile and not len(plots) % across else 0
            tallest = (height - strip) / math.ceil(len(plots) / across) - heading
            side = max(min(width / across - gap, tallest / tallness), 10)
            return (side + gap) / width, (side * tallness + heading) / height

        across = max(range(len(plots), 0, -1), key=cell)
        (wide, high), (down, last) = cell(across), divmod(len(plots), across)
        used = high * math.ceil(len(plots) / across)
        if (1 - used) * height > 140 * scale:
            down, last = math.ceil(len(plots) / across), 0
        strip = min(1 - used, 1.2 * high) if has_profile and not last else 0
        left, top = (1 - across * wide) / 2, (1 - used - strip) / 2
        places: dict[Plot, Place] = {}
        for place, plot in enumerate(plots):
            x, y = left + place % across * wide, top + place // across * high
            places[plot] = x, y, x + wide, y + high
        if has_profile:
            y = top + down * high
            places[self.profile] = (
                (left + last * wide, y + 20 * scale / height, 1 - left, y + high)
                if last
                else (left, y, 1 - left, y + strip)
            )
        self._figure.place(places)
        return wide * width - gap


@lru_cache(maxsize=1)
def _busiest(signal: Signal) -> Floats:
    """The middle of the patch with the most edges in it."""
    from scipy.ndimage import uniform_filter  # slow to import

    edges = np.nan_to_num(np.hypot(*np.gradient(signal.values)))
    sums = uniform_filter(edges, max(round(_INSET / _MAGNIFICATION * min(edges.shape)), 2), mode="constant")
    row, column = np.unravel_index(sums.argmax(), sums.shape)
    return np.array([column, len(sums) - row], dtype=float)


def _along(values: Floats, ends: Floats) -> Floats:
    """Distance from the first end, and the value of the pixel there."""
    rows, columns = values.shape
    shares = np.linspace(0, 1, max(math.ceil(np.abs(ends[1] - ends[0]).max()), 1) + 1)
    x, y = (ends[0] + shares[:, None] * (ends[1] - ends[0])).T
    under = values[np.clip(rows - y, 0, rows - 1).astype(int), np.clip(x, 0, columns - 1).astype(int)]
    return np.column_stack([shares * np.linalg.norm(ends[1] - ends[0]), under])

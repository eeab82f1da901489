"""A signal: its data in one plot, and beneath it a plot for each restoration."""

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.scene import MOST_MODELS
from normviz._views.kit.figure import Figure
from normviz._views.kit.jagged import JaggedLines
from normviz._views.kit.marks import Boxes, Markers
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import faded
from normviz._views.restore.picture import RestorePicture

_MOST_DOTS = 600


class Curves:
    def __init__(self, figure: Figure) -> None:
        self._figure, theme = figure, figure.theme
        self.plots = first, *others = [figure.add_plot() for _ in range(1 + MOST_MODELS)]
        figure.share_axes(self.plots)
        self.gaps = [Boxes(plot, faded(theme.loss, 0.15)) for plot in self.plots]
        self.truths = [JaggedLines(plot, theme.truth, 1.5).named(tr("truth")) for plot in self.plots]
        self.dots = Markers(first, theme.loss, 3.5).named(tr("data"))
        self.line = JaggedLines(first, theme.loss, 1).named(tr("data"))
        self.restored = [JaggedLines(plot, theme.model(place), 2) for place, plot in enumerate(others)]
        for gaps in self.gaps:
            gaps.decorative = True

    def draw(self, picture: RestorePicture) -> None:
        observed, figure = picture.observed, self._figure
        data, places = picture.shown(observed.data), np.arange(1.0, len(observed.data) + 1)
        truth = []
        if observed.truth is not None and "truth" in picture.options.panels:
            truth = [np.column_stack([places, picture.shown(observed.truth)])]
        # By the signal as it was read, so that the axes hold still under a stroke or a drag of the noise.
        low, high = observed.signal.levels
        spare = max(0.15 * (high - low), 0 if observed.truth is None else 2.5 * observed.noise)
        heights = (-2 * spare, 2 * spare) if picture.shows_errors else (low - spare, high + spare)
        gaps = _gaps(observed.data)
        for plot, line, boxes in zip(self.plots, self.truths, self.gaps, strict=True):
            plot.frame(padded(places, 0.01), heights)
            plot.set_axis("bottom", tr("sample"), whole=True)
            plot.set_axis("left", tr("error") if picture.shows_errors else tr("value"))
            line.set(truth)
            boxes.set(gaps)
        points, is_long = np.column_stack([places, data]), len(data) > _MOST_DOTS
        self.dots.set([] if is_long else points)
        self.line.set([points] if is_long else [])
        self.plots[0].set_heading(picture.heading(tr("Data"), picture.data_error))
        for place, (name, found) in enumerate(zip(picture.names, picture.restored, strict=True)):
            self.restored[place].set([np.column_stack([places, picture.shown(found.x)])], names=[name])
            self.plots[1 + place].set_heading(
                picture.heading(name, picture.errors[place]),
                figure.theme.model(place),
                underlined=place == picture.current and len(picture.names) > 1,
            )
        first = 0 if "data" in picture.panels else 1
        shown = self.plots[first : 1 + len(picture.names) * ("restorations" in picture.panels)]
        key: list[tuple[Layer, str]] = [(self.truths[first], tr("truth"))] if truth else []
        if "data" in picture.panels:
            key.append((self.line if is_long else self.dots, tr("data")))
        elif len(shown) == 1:
            key.append((self.restored[0], tr("restoration")))
        figure.key.set(key + [(self.gaps[first], tr("missing"))] * bool(len(gaps)))
        room = figure.room()
        figure.tile(shown, 2 if len(shown) == 4 and room.width() > 1.2 * room.height() else 1)


def _gaps(data: Floats) -> Floats:
    """A band for each run of missing samples, unless they are too many to tell apart."""
    starts, ends = np.flatnonzero(np.diff(np.isnan(data), prepend=False, append=False)).reshape(-1, 2).T + 0.5
    bands = np.column_stack([starts, 0 * starts - 1e100, ends, 0 * ends + 1e100])
    return bands[: 0 if len(bands) > _MOST_DOTS else None]

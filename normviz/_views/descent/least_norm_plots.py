"""Draws descent to the least-norm fit."""

from collections.abc import Callable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.view_options import DescentOptions
from normviz._views.descent.least_norm import FRAME, LeastNormPicture
from normviz._views.kit.chosen import chosen, set_key
from normviz._views.kit.figure import Figure
from normviz._views.kit.handles import Cursor, Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.theme import faded

_DECADES = 8
_TURN = np.linspace(0, 2 * np.pi, 200)


class LeastNormPlots:
    def __init__(self, figure: Figure, set_options: Callable[..., None]) -> None:
        self.figure, self._set_options, theme = figure, set_options, figure.theme
        self.plane = plane = figure.add_plot(square=True)
        self.loss, self.norm = figure.add_plot(), figure.add_plot()
        styles = (theme.ink, "solid"), (theme.second, "dashed")
        Rules(plane, theme.faint).set(x=[0], y=[0])
        self.ball = Lines(plane, theme.penalty, 1.5, fill=faded(theme.penalty, 0.06))
        self.fits = Rules(plane, theme.loss, 2.5)
        self.tracks = [Lines(plane, faded(colour, 0.7), 1.5, dash=dash) for colour, dash in styles]
        self.visited = [Markers(plane, colour, 5) for colour, _ in styles]
        self.least = Markers(plane, theme.truth, 14, shape="diamond", hollow=True).named(tr("least norm"))
        self.start = Handles(plane, theme.second)
        self.now = Markers(plane, theme.ink, 10).named(tr("this step"))
        self.labels = Labels(plane, avoid=[*self.tracks, self.ball])
        self.losses = [Lines(self.loss, colour, 1.8, dash=dash) for colour, dash in styles]
        self.least_norm = Rules(self.norm, theme.truth, 1.4, dash="dotted")
        self.norms = [Lines(self.norm, colour, 1.8, dash=dash) for colour, dash in styles]
        self.cursor = Cursor(self.norm)
        plane.set_axis("bottom", tr("component of w along the least-norm solution"))
        plane.set_axis("left", tr("component of w in the null space"))
        self.loss.set_heading(tr("Training loss"))
        self.loss.set_axis("left", log=True)
        self.norm.set_heading("‖w‖₂")
        self._picture: LeastNormPicture | None = None

        self.start.moved.connect(lambda _, point: self._move_start(point))
        self.cursor.moved.connect(lambda _, point: self._move_step(point))
        for each in (self.loss, self.norm):
            each.set_axis("bottom", tr("step"), log=True)
            each.swept.connect(lambda _, point: self._move_step(point))

    def draw(self, picture: LeastNormPicture) -> None:
        self._picture, theme, norm = picture, self.figure.theme, picture.fits.norm
        runs, logs, (x, y) = picture.runs, np.log10(picture.steps[1:]), (norm * FRAME.corners.T).tolist()
        names = tr("from zero"), tr("from another start")
        self.plane.frame((x[0], x[1]), (y[0], y[1]))
        self.ball.set_xy(norm * np.cos(_TURN), norm * np.sin(_TURN))
        self.fits.set(x=[norm])
        self.least.set([norm, 0])
        self.start.set(runs[1].points[0])
        self.now.set([run.points[picture.step] for run in runs], [theme.ink, theme.second])
        for place, (name, run) in enumerate(zip(names, runs, strict=True)):
            self.tracks[place].named(name).set([run.points])
            self.visited[place].named(name).set(run.points)
            self.losses[place].named(name).set_xy(logs, np.log10(np.maximum(run.losses[1:], 1e-300)))
            self.norms[place].named(name).set_xy(logs, run.norms[1:])
        fits = tr("all exact fits") if picture.fits.is_exact else tr("all best fits")
        self.labels.set(
            [
                Label(tr("least-norm solution"), norm, 0, theme.truth, "se ne sw", gap=12),
                Label(fits, norm, 0.45 * norm, theme.loss, "e w"),
                Label(tr("start at 0"), 0, 0, sides="sw se"),
                Label.at(tr("another start"), runs[1].points[0], colour=theme.second, sides="n w s", gap=14),
            ]
        )
        top, span = float(np.ceil(np.log10(max(runs[0].losses[0], 1e-290)))), (0.0, float(logs[-1]))
        self.loss.frame(span, (top - _DECADES, top + 0.5))
        self.norm.frame(span, (0, 1.8 * norm))
        self.least_norm.set(y=[norm])
        step = int(picture.steps[picture.step])
        self.cursor.set(np.log10(max(step, 0.5)), f"{step:,}", span)
        plots = {"plane": self.plane, "objective": self.loss, "weights": self.norm}
        main, *others = chosen(plots, picture.options.panels)
        self.figure.feature(main, others)
        key = [
            each
            for lines in (self.norms, self.losses, self.tracks)
            for each in zip(lines, names, strict=True)
        ]
        set_key(self.figure, [*key, (self.least_norm, tr("least norm")), (self.ball, tr("smaller norms"))])

    def _move_start(self, point: Floats) -> None:
        if self._picture is not None:
            low, high = self._picture.fits.norm * FRAME.corners
            self._set_options(
                DescentOptions, start=tuple(np.clip((point - low) / (high - low), 0, 1).tolist())
            )

    def _move_step(self, point: Floats) -> None:
        if self._picture is not None:
            places = np.log10(np.maximum(self._picture.steps, 0.8))
            self._set_options(DescentOptions, step=int(np.abs(places - point[0]).argmin()))

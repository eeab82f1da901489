"""Draws the prior picture."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._geometry.posterior import Densities
from normviz._model.view_options import PriorOptions
from normviz._views.kit.controls import Choice, option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, Plot
from normviz._views.kit.theme import Theme, faded
from normviz._views.overlay import rows_by_model
from normviz._views.prior.picture import Belief, PriorPicture, prior_request
from normviz._views.side_by_side import in_model, in_same_units
from normviz._views.view import View

_TOP = 1.28
_NAMED_AT = 0.7  # of a curve’s height


def _moving(x: Floats, heights: Floats) -> Floats:
    """Only where a curve moves: the rest of its points would cost time and show nothing."""
    steps = np.diff(np.round(heights, 4)) != 0
    kept = np.concatenate([[True], steps[1:] | steps[:-1], [True]])
    return np.column_stack([x[kept], heights[kept]])


class _Panel:
    def __init__(self, plot: Plot, colour: str) -> None:
        self.plot, self._colour, theme = plot, colour, plot.theme
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.shade = Lines(plot, theme.ink, 0, fill=faded(theme.ink, 0.1))
        self.likelihood = Lines(plot, theme.loss, 2, dash="dashed").named(tr("likelihood"))
        self.posterior = Lines(plot, theme.solution, 2.5).named(tr("posterior"))
        self.prior = Lines(plot, colour, 2).named(tr("prior"))
        self.mode = Markers(plot, theme.solution, 10).named(tr("mode"))
        self.mean = Markers(plot, theme.solution, 10, shape="triangle", hollow=True).named(
            tr("posterior mean")
        )
        self.shoulder = Handles(plot, colour, 6)
        self.labels = Labels(plot, 13, avoid=[self.posterior, self.prior, self.likelihood])

    def draw(self, belief: Belief, *, alone: bool, headed: bool, mean: bool) -> None:
        """Where the heading is the model's name, the prior is described beneath it."""
        found, shoulder = belief.densities, None if alone else belief.shoulder
        self.prior.set([_moving(found.x, found.prior)])
        self.likelihood.set([] if alone else [_moving(found.x, found.likelihood)])
        self.posterior.set([] if alone else [_moving(found.x, found.posterior)])
        shaded = self.prior if alone else self.posterior
        self.shade.set([np.vstack([(found.x[0], 0), *shaded.polylines, (found.x[-1], 0)])])
        self.mode.set([] if alone else [found.mode, found.height])
        self.mean.set([found.mean, -0.06] if mean else [])
        self.shoulder.set([] if shoulder is None else shoulder)
        middle = sum(self.plot.window[0]) / 2
        description = shortened(self.plot.theme, belief.description, self.plot.area.width() - 4)
        labels = [Label(description, middle, _TOP, colour=self._colour, sides="s", gap=0)] * headed
        if not alone:
            mode = tr("posterior mode = {value}").format(value=number(found.mode))
            labels.append(Label(mode, found.mode, found.height, sides="n ne nw e w", gap=10))
        if mean:
            text = tr("mean = {value}").format(value=number(belief.mean))
            labels.append(Label(text, found.mean, -0.06, sides="e w", gap=10))
        self.labels.set(labels + ([] if alone or headed else self._curve_names(found)))

    def _curve_names(self, found: Densities) -> list[Label]:
        """On their outer flanks, since the posterior lies between them."""
        (left, right), theme, labels = self.plot.window[0], self.plot.theme, []
        rightwards = found.x[found.likelihood.argmax()] >= 0
        for text, heights, colour, to_right in (
            (tr("prior"), found.prior, self._colour, not rightwards),
            (tr("likelihood"), found.likelihood, theme.loss, rightwards),
        ):
            high = found.x[heights >= _NAMED_AT]
            if len(high) and left < (x := float(high[-1 if to_right else 0])) < right:
                labels.append(Label(text, x, _NAMED_AT, colour, "e" if to_right else "w", bold=True, gap=12))
        return labels

    def set_axes(self, belief: Belief, *, headed: bool, mean: bool) -> None:
        setting = belief.setting
        self.plot.frame(belief.span, (-0.13 if mean else -0.04, _TOP if headed else 1.15))
        self.plot.set_axis("left", tr("density (peak scaled to 1)"), ticks=[(0, "0"), (1, "1"), (0.5, "0.5")])
        title = (
            tr("coefficient of {name} (standardised)")
            if setting.path.problem.standardize
            else tr("coefficient of {name}")
        )
        self.plot.set_axis("bottom", title.format(name=setting.name))


class PriorView(View[PriorPicture]):
    id = "prior"
    request = staticmethod(prior_request)

    @staticmethod
    def title() -> str:
        return tr("Prior and posterior")

    @staticmethod
    def as_rows(picture: PriorPicture) -> Iterable[Iterable[object]]:
        """Each density has a peak of 1."""
        tables = []
        for belief in picture.panels:
            found, (low, high) = belief.densities, belief.span
            table = np.column_stack([found.x, found.prior, found.likelihood, found.posterior])
            tables.append(table[(low <= found.x) & (found.x <= high)].tolist())
        headings = [picture.current.setting.name, "prior", "likelihood", "posterior"]
        return rows_by_model(headings, picture.lineup.names, tables)

    @staticmethod
    def named_values(picture: PriorPicture) -> Mapping[str, float]:
        belief, found = picture.current, picture.current.densities
        return {"mode": found.mode, "posterior_mean": belief.mean}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = self.figure.add_panels()
        self.panels = [_Panel(plot, theme.model(place)) for place, plot in enumerate(self.plots)]
        for place, panel in enumerate(self.panels):
            panel.shoulder.moved.connect(partial(self._widen, place))
            panel.plot.clicked.connect(lambda _, place=place: self.edited.emit(in_model(place)))
        self.feature_box = box = self.controls.add(tr("Coefficient"), Choice())
        box.currentIndexChanged.connect(
            lambda index: self.edited.emit(lambda scene: scene.with_subject(picked=box.values[index]))
        )
        self.controls.toggle(tr("Prior only"), option(PriorOptions, "alone"))
        self.controls.toggle(tr("Mean"), option(PriorOptions, "mean"))

    def draw(self, picture: PriorPicture) -> None:
        figure, first, setting, count = (
            self.figure,
            self.panels[0],
            picture.current.setting,
            len(picture.panels),
        )
        self.feature_box.offer_names(setting.features.names)
        self.feature_box.show_value(setting.name)
        figure.sentence.set(picture.sentence)
        key: list[tuple[Layer, str]] = [
            (first.prior, tr("prior")),
            (first.likelihood, tr("likelihood")),
            (first.posterior, tr("posterior ∝ prior × likelihood")),
        ]
        key += [(first.mean, tr("posterior mean"))] * picture.mean
        figure.key.set([] if picture.alone else key)
        same_units = in_same_units(belief.setting.path.problem for belief in picture.panels)
        figure.share_axes(self.plots, "xy" if same_units else "y")
        if count > 1:
            figure.head_panels(self.plots, picture.lineup.names, picture.lineup.current)
        else:
            first.plot.set_heading(picture.current.description)
        figure.line_up(self.plots[:count], aspect=0.6 * count if picture.alone else 1.0 * count)
        for panel, belief in zip(self.panels, picture.panels, strict=False):
            panel.set_axes(belief, headed=count > 1, mean=picture.mean)
        figure.lay_out()  # for the middle of each window
        for panel, belief in zip(self.panels, picture.panels, strict=False):
            panel.draw(belief, alone=picture.alone, headed=count > 1, mean=picture.mean)

    def _widen(self, place: int, _: int, point: Floats) -> None:
        if self.picture is None or place >= len(self.picture.panels):
            return
        if (alpha := self.picture.panels[place].alpha_for_shoulder(point[0])) is not None:
            self.read_off.emit(in_model(place, lambda scene: scene.with_model(alpha=alpha)))

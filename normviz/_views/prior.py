"""Prior × likelihood = posterior, for one coefficient with the others held."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.text import number, tr
from normviz._engine.path import Trace
from normviz._engine.penalties import Lasso, Lp, Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.posterior import Beliefs, beliefs, noise_variance, standard_error
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import PriorOptions
from normviz._views.kit.controls import Choice, option
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Plot, Range
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import Inapplicable, View


@dataclass(frozen=True, eq=False)
class _Axis:
    features: Features
    column: int
    variance: float
    span: Range


@dataclass(frozen=True, eq=False)
class PriorPicture:
    axis: _Axis
    panels: list[tuple[str, Beliefs]]
    sentence: str


def _request(queries: Queries) -> Request[PriorPicture]:
    scene = queries.scene
    axis = request(
        _axis,
        queries.problem,
        queries.trace,
        queries.unpenalised,
        queries.features,
        scene.subject.picked,
        scene.subject.pair,
        priority=Priority.SETUP,
    )
    penalties = [scene.penalty]
    if scene.options_of(PriorOptions).compare:
        penalties.append(Lasso() if scene.penalty.exponent == 2 else Ridge())
    panels = (
        request(_panel, queries.problem, axis, each, queries.fit_under(each), queries.draft)
        for each in penalties
    )
    return request(_picture, axis, *panels)


def _axis(
    problem: Problem,
    trace: Trace,
    best: Unpenalised,
    features: Features,
    picked: str | None,
    pair: tuple[str, str] | None,
) -> _Axis:
    column = features.column(picked)
    if column is None:
        choices = reversed(features.pair(pair)) if problem.columns > 1 else [0]
        column = min(choices, key=lambda each: bool(problem.constant[each]))
    if problem.constant[column]:
        raise Inapplicable(tr("This column is constant, so the data says nothing about its coefficient."))
    variance, some = noise_variance(problem, best), trace.weights[:: max(1, len(trace.alphas) // 8)]
    errors = np.array([standard_error(problem, weights, column, variance) for weights in some])
    slopes = np.array([problem.gradient(weights)[column] for weights in some])
    # The likelihood's peak wanders as the other coefficients move. Leave room for all of its way.
    peaks = np.concatenate(
        [[0], trace.weights[:, column], some[:, column] - slopes * errors**2 * problem.rows / variance]
    )
    limit, margin = (
        3 * np.abs(trace.weights).max() + 3 * errors[0],
        4 * float(min(np.median(errors), 4 * errors[0])),
    )
    margin = max(margin, 0.1 * float(np.ptp(np.clip(peaks, -limit, limit))))
    return _Axis(
        features, column, variance, (max(peaks.min(), -limit) - margin, min(peaks.max(), limit) + margin)
    )


def _panel(
    problem: Problem, axis: _Axis, penalty: Penalty, fit: Solution, draft: bool
) -> tuple[str, Beliefs]:
    if penalty.exponent == 0:
        raise Inapplicable(
            tr("L0’s prior is a spike at zero on a flat floor, which has no density to draw."),
            tr("Use p = 0.5"),
            lambda scene: scene.with_penalty(Lp(0.5)),
        )
    found = beliefs(problem, penalty, fit, axis.column, axis.variance, axis.span, draft)
    p = penalty.exponent
    if not found.strength:
        heading = tr("Flat prior")
    elif p is None or p == math.inf:
        heading = tr("{penalty} as a prior").format(penalty=penalty.title())
    else:
        named = {
            1.0: tr("Laplace prior, scale {scale}"),
            2.0: tr("Gaussian prior, standard deviation {scale}"),
        }
        scale = math.exp(min(-math.log(found.strength) / p, 700))
        heading = named.get(p, tr("Prior with p = {p}, scale {scale}")).format(
            p=number(p), scale=number(scale)
        )
    return heading, found


def _picture(axis: _Axis, *panels: tuple[str, Beliefs]) -> PriorPicture:
    found = panels[0][1]
    mean = 0.0 if abs(found.mean) < 1e-12 * (axis.span[1] - axis.span[0]) else found.mean
    if found.mode:
        sentence = tr("The posterior of {name} peaks at {mode}, the penalised fit. Its mean is {mean}.")
    elif mean:
        sentence = tr(
            "The posterior of {name} peaks at exactly zero, but its mean is {mean}: only the mode is sparse."
        )
    else:
        sentence = tr("The posterior of {name} peaks at exactly zero, and its mean is all but zero too.")
    return PriorPicture(
        axis,
        list(panels),
        sentence.format(name=axis.features.names[axis.column], mode=number(found.mode), mean=number(mean)),
    )


class _Panel:
    def __init__(self, plot: Plot) -> None:
        self.plot, theme = plot, plot.theme
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.shade = Lines(plot, theme.ink, 0, fill=faded(theme.ink, 0.1))
        self.likelihood = Lines(plot, theme.loss, 2, dash="dashed")
        self.prior = Lines(plot, theme.penalty, 2)
        self.posterior = Lines(plot, theme.solution, 2.5)
        self.mode = Markers(plot, theme.solution, 10)
        self.mean = Markers(plot, theme.second, 10, shape="triangle")
        self.labels = Labels(plot, 12, avoid=[self.posterior, self.prior, self.likelihood])

    def draw(self, heading: str, found: Beliefs, axis: _Axis) -> None:
        # Only where a curve moves: the rest of its points would cost time and show nothing.
        for lines, heights in (
            (self.prior, found.prior),
            (self.likelihood, found.likelihood),
            (self.posterior, found.posterior),
        ):
            rounded = np.round(heights, 3)
            kept = np.concatenate(
                [[True], (rounded[2:] != rounded[1:-1]) | (rounded[1:-1] != rounded[:-2]), [True]]
            )
            lines.set_xy(found.x[kept], heights[kept])
        self.shade.set([np.vstack([(found.x[0], 0), *self.posterior.polylines, (found.x[-1], 0)])])
        self.mode.set([found.mode, 1])
        self.mean.set([found.mean, -0.05])
        self.labels.set([Label(tr("mode"), found.mode, 1, sides="ne nw e w")])
        self.plot.frame(axis.span, (-0.12, 1.3))
        self.plot.set_heading(heading)
        self.plot.set_axis("left", tr("relative density"), ticks=[(0, "0"), (1, "1")])
        self.plot.set_axis("bottom", tr("{name} (coefficient)").format(name=axis.features.names[axis.column]))


class PriorView(View[PriorPicture]):
    id = "prior"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Prior and posterior")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.panels = [_Panel(self.figure.add_plot()) for _ in range(2)]
        self.feature_box = box = self.controls.add(tr("Coefficient"), Choice())
        box.currentIndexChanged.connect(
            lambda index: self.edited.emit(lambda scene: scene.with_subject(picked=box.values[index]))
        )
        self.controls.toggle(tr("Compare"), option(PriorOptions, "compare"))

    def draw(self, picture: PriorPicture) -> None:
        axis, first = picture.axis, self.panels[0]
        for panel, (heading, found) in zip(self.panels, picture.panels, strict=False):
            panel.draw(heading, found, axis)
        self.feature_box.offer_names(axis.features.names)
        self.feature_box.show_value(axis.features.names[axis.column])
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set(
            [
                (first.prior, tr("prior")),
                (first.likelihood, tr("× likelihood")),
                (first.posterior, tr("= posterior")),
                (first.mean, tr("posterior mean")),
            ]
        )
        self.figure.line_up([panel.plot for panel in self.panels[: len(picture.panels)]], aspect=2.0)

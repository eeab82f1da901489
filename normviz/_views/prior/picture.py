"""The numbers that the prior view draws: a `Belief` for each model."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.path import Path, Trace
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._geometry.balls import along_rays
from normviz._geometry.penalty_slice import PenaltySlice
from normviz._geometry.posterior import (
    Densities,
    curvature_along,
    densities,
    likelihood_peak,
    likelihood_precision,
)
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import PriorOptions
from normviz._views.contour.stage import usual_size_of
from normviz._views.kit.plot import Range
from normviz._views.scale import Scale
from normviz._views.side_by_side import Lineup, SideBySide
from normviz._views.view import Inapplicable


@dataclass(frozen=True, eq=False)
class Setting:
    """What stays put while α moves."""

    path: Path
    features: Features
    column: int
    precision: float  # n/σ²
    scale: Scale  # of the fits and the likelihood's peaks
    error: float  # the likelihood's usual width

    @property
    def name(self) -> str:
        return self.features.names[self.column]


@dataclass(frozen=True, eq=False)
class Belief:
    setting: Setting
    term: PenaltySlice
    span: Range
    densities: Densities
    proper: bool
    description: str  # of the prior

    @property
    def mean(self) -> float:
        """The posterior's, with rounding error taken for zero."""
        return 0.0 if abs(self.densities.mean) < 1e-9 * (self.span[1] - self.span[0]) else self.densities.mean

    @property
    def shoulder(self) -> Floats | None:
        """Where the prior has fallen to a half, or else leaves the axis. None where α has no say in that."""
        if self.term.degree == 0 or not self.term.factors.any():
            return None
        x, prior = self.densities.x, self.densities.prior
        falling = slice(None, int(prior.argmax()) - 1 if prior.argmax() else None, -1)
        at = min(
            np.interp(0.5, prior[falling], x[falling]), self.span[1] - 0.03 * (self.span[1] - self.span[0])
        )
        return np.array([at, np.interp(at, x, prior)])

    def alpha_for_shoulder(self, at: float) -> float | None:
        peak = (
            self.densities.x[self.densities.prior.argmax()]
            if len(self.term.held) and self.term.alpha
            else 0.0
        )
        alphas = self.setting.path.alpha_range[1] * np.geomspace(1e-12, 1e3, 301)
        there, least = (
            self.term.penalty.value(np.tile([x, *self.term.held], (len(alphas), 1)), alphas)
            for x in (max(at, peak + 1e-3 * (self.span[1] - self.span[0])), peak)
        )
        if not (rises := self.setting.precision * (there - least) / math.log(2)).min() > 0:
            return None
        return float(f"{np.exp(np.interp(0, np.log(rises), np.log(alphas))):.3g}")


@dataclass(frozen=True, eq=False)
class PriorPicture(SideBySide[Belief]):
    alone: bool  # only the priors are shown
    mean: bool  # the posterior’s is shown


def prior_request(queries: Queries) -> Request[PriorPicture]:
    subject, options = queries.scene.table, queries.scene.options_of(PriorOptions)
    panels = []
    for each in queries.of_every_model:
        given = each.path, each.trace, each.unpenalised, queries.features, subject.picked, subject.pair
        setting = request(_setting, *given, priority=Priority.SETUP)
        panels.append(request(_belief, setting, each.fit, options.alone, each.draft))
    return request(_picture, Lineup.of(queries), options, *panels)


def _setting(
    path: Path,
    trace: Trace,
    best: Unpenalised,
    features: Features,
    picked: str | None,
    pair: tuple[str, str] | None,
) -> Setting:
    problem, column = path.problem, features.column(picked)
    if column is None:
        choices = reversed(features.pair(pair)) if problem.columns > 1 else [0]
        factors = path.penalty.factors or np.ones(problem.columns)
        column = min(choices, key=lambda each: (bool(problem.constant[each]), not factors[each]))
    if problem.constant[column]:
        raise Inapplicable(tr("This column is constant, so the data says nothing about its coefficient."))
    precision, some = likelihood_precision(problem, best), trace.weights[:: max(1, len(trace.alphas) // 8)]
    curvatures = np.array([curvature_along(problem, weights, column) for weights in some])
    errors = (precision * curvatures) ** -0.5
    # The likelihood's peak wanders as the other coefficients move. Leave room for all of its way.
    limit = 3 * np.abs(trace.weights).max() + 3 * errors[0]
    wandering = [likelihood_peak(problem, weights, column) for weights in some]
    peaks = np.clip([*trace.weights[:, column], *wandering], -limit, limit)
    scale = Scale.of(peaks, usual_size_of(path, [column]))
    return Setting(path, features, column, precision, scale, float(min(np.median(errors), 4 * errors[0])))


def _belief(setting: Setting, fit: Solution, alone: bool, draft: bool) -> Belief:
    term, precision = (
        PenaltySlice(setting.path.penalty, fit.alpha, fit.weights, [setting.column]),
        setting.precision,
    )
    low, high = setting.scale.holding(term.point)
    margin = max(4 * setting.error, 0.1 * (high - low))
    span, far = (low - margin, high + margin), 1e6 * (high - low + margin)
    proper = bool(term.value(np.array([2 * far])) > term.value(np.array([far])))
    if alone:
        # Out to where the prior has all but ended, or levels off. Factors of two keep the axis still.
        least, most = term.value(np.array([[0.0], [far]]))
        level = least + min(4 / precision, 0.999 * (most - least))
        if most > least and (end := np.abs(along_rays(term, np.array([[1.0], [-1.0]]), level, far)).max()):
            half = 2.0 ** math.ceil(math.log2(end))
            span = -half, half
    found = densities(setting.path.problem, term, fit, setting.column, precision, span, draft)
    return Belief(setting, term, span, found, proper, _description(term, precision, proper, far))


def _description(term: PenaltySlice, precision: float, proper: bool, far: float) -> str:
    if not term.factors.any():
        return tr("Improper prior: flat (not penalised)")
    if not term.alpha:
        return tr("Improper prior: flat")
    if term.degree == 0:
        return tr("Improper prior: flat, with a spike")
    if not proper:
        (end,) = along_rays(term, np.ones(1), float(term.value(np.array([far]))) * (1 - 1e-12), far)
        return tr("Improper prior: flat past ±{size}").format(size=number(end))
    if (p := term.degree) is None:
        return tr("Prior, given the other coefficients") if len(term.held) else tr("Prior ∝ exp(−nαΩ/σ²)")
    # The prior is exp(−|w/scale|ᵖ / max(p, 1)).
    rate = max(precision * float(term.value(np.ones(1))) * max(p, 1), 1e-300)
    named = {1.0: tr("Laplace prior, scale {scale}"), 2.0: tr("Gaussian prior, s.d. {scale}")}
    return named.get(p, tr("Prior with p = {p}, scale {scale}")).format(
        p=number(p), scale=number(math.exp(min(-math.log(rate) / p, 700)))
    )


def _picture(lineup: Lineup, options: PriorOptions, *panels: Belief) -> PriorPicture:
    belief = panels[lineup.current]
    found, mean, alone = belief.densities, belief.mean, options.alone
    if alone and belief.term.penalty.sparse and belief.term.alpha and belief.term.factors.any():
        sentence = tr("The prior has a sharp peak at zero.")
    elif alone:
        sentence = tr("The prior is smooth at zero.")
    elif not options.mean and found.height >= 0.99:
        sentence = tr("The posterior peaks at {mode}, the penalised fit.")
    elif found.height < 0.99:
        sentence = tr("The fit, {mode}, is only a local peak of the posterior. Its mean is {mean}.")
    elif found.mode:
        sentence = tr("The posterior peaks at {mode}, the penalised fit. Its mean is {mean}.")
    elif mean:
        sentence = tr("The posterior peaks at exactly zero, but its mean is {mean}: only the mode is sparse.")
    else:
        sentence = tr("The posterior peaks at exactly zero, and its mean is all but zero too.")
    sentence = sentence.format(mode=number(found.mode), mean=number(mean))
    if not belief.proper:
        sentence += " " + tr("The prior never falls to zero, so it is improper: its area is infinite.")
    return PriorPicture(lineup, panels, lineup.about_current(sentence), alone, options.mean and not alone)

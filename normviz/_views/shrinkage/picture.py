"""The numbers that the shrinkage view draws: a `Rule` for each model."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.binding import bound
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._geometry.thresholding import Curves, Thresholding, curves, marginal_fits
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import ShrinkageOptions
from normviz._views.side_by_side import Lineup, SideBySide


@dataclass(frozen=True)
class Axis:
    """The column whose coefficient is shrunk, and how far its axis goes each way."""

    column: int
    name: str
    reach: float


@dataclass(frozen=True, eq=False)
class Rule:
    """One model's curves, and where on them the input lands."""

    curves: Curves
    curvature: float  # of the loss
    threshold: float  # the greatest input that becomes zero
    unshrunk: float  # the least that is left as it is
    output: float
    cost: float
    slope: float
    habit: str
    bends: dict[str, float]  # those of α and γα at which the rule changes

    @property
    def lines(self) -> tuple[Floats, Floats, Floats]:
        return self.curves.output, self.curves.cost, self.curves.slope

    @property
    def step(self) -> float:
        """How far the penalty jumps as the coefficient leaves zero."""
        cost, middle = self.curves.cost, len(self.curves.cost) // 2
        return float(cost[middle + 1, 1]) if np.isnan(cost[middle, 0]) else 0.0


@dataclass(frozen=True, eq=False)
class ShrinkagePicture(SideBySide[Rule]):
    axis: Axis
    input: float
    curve: str

    @property
    def tops(self) -> tuple[float, float]:
        """Of the cost's axis and the slope's. They change by factors of three, so they mostly hold still."""
        reach = self.axis.reach
        steep = reach * max(rule.curvature for rule in self.panels)

        def top(curves: list[Floats], most: float) -> float:
            x, y = np.vstack(curves).T
            share = 1.1 * y[(reach / 20 < x) & (x <= reach)].max() / most
            return float(most * 3.0 ** math.ceil(math.log(min(max(share, 0.02), 1), 3)))

        costs, slopes = (
            [rule.curves.cost for rule in self.panels],
            [rule.curves.slope for rule in self.panels],
        )
        return top(costs, 0.6 * steep * reach), top(slopes, steep)


def shrinkage_request(queries: Queries) -> Request[ShrinkagePicture]:
    scene, models = queries.scene, queries.of_every_model
    problems = (each.problem for each in models)
    axis = request(_axis, scene.subject.picked, *problems, priority=Priority.SETUP)
    options = scene.options_of(ShrinkageOptions)
    rules = []
    for each in models:
        penalty = request(bound, each.scene.penalty, each.problem, priority=Priority.SETUP)
        rules.append(request(_rule, each.problem, penalty, each.scene.alpha, axis, options.input))
    return request(_picture, Lineup.of(queries), axis, options, *rules)


def _axis(picked: str | None, *problems: Problem) -> Axis:
    """The picked column, or else the penalised one that does most by itself."""
    first = problems[0]
    fits, curvatures = marginal_fits(first)
    effects, names = np.abs(fits) * np.sqrt(curvatures), [*map(first.names.column, range(first.columns))]
    penalised = True if first.penalty_factor is None else first.penalty_factor > 0
    column = int(np.argmax(np.where(penalised & ~first.constant, effects, -1.0 - first.constant)))
    if picked in names and not first.constant[names.index(picked)]:
        column = names.index(picked)
    reaches = [
        1.6 * (np.abs(fits) * np.sqrt(curvatures)).max() / math.sqrt(curvatures[column] or 1.0)
        for fits, curvatures in map(marginal_fits, problems)
    ]
    reach = float(max(reaches)) if np.ptp(first.y) else 0.0  # a constant target leaves only rounding
    return Axis(column, names[column], reach or 1.0)


def _rule(problem: Problem, penalty: Penalty, alpha: float, axis: Axis, share: float) -> Rule:
    curvature = float(marginal_fits(problem)[1][axis.column]) or 1.0
    shrink, given = (
        Thresholding(problem, penalty, axis.column, alpha, curvature),
        np.array([share * axis.reach]),
    )
    result, (threshold, unshrunk), met = shrink(given), shrink.ends(axis.reach), shrink.penalty_for(given)
    slope = met.nearest_subgradient(result, alpha, curvature * (given - result))[0] if alpha else 0.0
    habit = _habit(shrink, threshold, unshrunk).format(
        name=axis.name, size=number(unshrunk), p=number(met.degree or 0)
    )
    if not problem.loss.quadratic:
        habit += " " + tr("This uses the quadratic approximation.")
    drawn = curves(shrink, float(given[0]), axis.reach, (threshold, unshrunk))
    bends = {"α": (threshold, alpha), "γα": (unshrunk, penalty.parameters.get("gamma", 0) * alpha)}
    return Rule(
        drawn,
        curvature,
        threshold,
        unshrunk,
        float(result[0]),
        float(met.value(result, alpha)),
        float(slope),
        habit,
        {name: at for name, (found, at) in bends.items() if at and math.isclose(found, at, rel_tol=1e-6)},
    )


def _habit(shrink: Thresholding, threshold: float, unshrunk: float) -> str:
    penalty, degree = shrink.penalty_for(np.ones(1)), shrink.penalty.degree
    if not shrink.alpha:
        return tr("At α = 0 nothing is shrunk.")
    if penalty.factors == (0,):
        return tr("{name} is not penalised, so it is not shrunk.")
    if unshrunk <= threshold * (1 + 1e-6):
        return tr("Hard thresholding keeps a coefficient whole or drops it.")
    if math.isfinite(unshrunk):
        return tr("Past {size} nothing is shrunk.")
    if penalty.factors != shrink.penalty_for(np.full(1, 2.0)).factors:
        return tr("The unpenalised size reweights the slope, so large ones move least. It stays convex.")
    if degree == 1 and not penalty.separable:
        return tr("With the other coefficients at zero, this penalty is the lasso: soft thresholding.")
    if degree == 1:
        return tr("Soft thresholding shrinks by a fixed amount.")
    if degree == 2:
        return tr("Every coefficient is scaled by the same factor.")
    if degree is None:
        return ""
    if degree < 1:
        return tr(
            "At p = {p} the slope fades as the weight grows: small ones jump to zero, large ones move least."
        )
    return tr("At p = {p} the slope fades to nothing at zero, so no weight is set to zero.")


def _picture(lineup: Lineup, axis: Axis, options: ShrinkageOptions, *rules: Rule) -> ShrinkagePicture:
    rule, given = rules[lineup.current], options.input * axis.reach
    if rule.output == 0 and rule.threshold:
        sentence = tr("An unpenalised coefficient of {given} becomes exactly zero.")
    else:
        sentence = tr("An unpenalised coefficient of {given} becomes {result}.")
    sentence = f"{sentence.format(given=number(given), result=number(rule.output))} {rule.habit}".strip()
    if options.curve == "penalty":  # which does not show the input
        sentence = rule.habit
    sentence = lineup.about_current(sentence)
    if options.curve == "penalty" and any(each.step for each in rules):
        sentence = tr("L0 jumps at zero, where its value is the filled dot.")
    elif options.curve == "slope":
        sentence = tr("The slope of the penalty term, at each value of the coefficient.")
    return ShrinkagePicture(lineup, rules, sentence, axis, given, options.curve)

"""A penalty's shape, its pull, and what it does to a single coefficient."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.penalties import L0, Lasso, Penalty, Ridge
from normviz._engine.problem import Problem
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import ShrinkageOptions
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme
from normviz._views.view import View


@dataclass(frozen=True, eq=False)
class Rule:
    """Three curves, each broken by NaN where it jumps: αΩ(w), αΩ′(w), and what an input becomes."""

    penalty: Penalty
    cost: Floats
    pull: Floats
    output: Floats
    threshold: float


@dataclass(frozen=True, eq=False)
class ShrinkagePicture:
    rule: Rule
    others: list[Rule]
    reach: float
    curvature: float
    input: float
    output: float
    cost: float
    pull: float
    sentence: str


def _request(queries: Queries) -> Request[ShrinkagePicture]:
    scene = queries.scene
    return request(_picture, queries.problem, scene.penalty, scene.alpha, scene.options_of(ShrinkageOptions))


def _shrunk(penalty: Penalty, step: float, inputs: Floats) -> Floats:
    return penalty.prox(inputs[:, None], step)[:, 0]


def _rule(penalty: Penalty, alpha: float, curvature: float, reach: float) -> Rule:
    low, high = 0.0, reach
    for _ in range(5):
        trials = np.linspace(low, high, 65)
        zeros = int(np.count_nonzero(_shrunk(penalty, alpha / curvature, trials) == 0))
        low, high = trials[max(zeros - 1, 0)], trials[min(zeros, 64)]
    beyond = high + (reach - high) * np.linspace(0, 1, 80) ** 2
    gap = [[np.nan, np.nan]] if not penalty.convex else np.empty((0, 2))
    output = np.vstack(
        [[(0, 0), (low, 0)], gap, np.column_stack([beyond, _shrunk(penalty, alpha / curvature, beyond)])]
    )
    w = reach * np.linspace(1e-3, 1, 120) ** 3
    cost = np.column_stack([w, alpha * penalty.value(w[:, None])])
    cost = cost if penalty.exponent == 0 else np.vstack([[0, 0], cost])
    pull = np.column_stack([w, alpha * penalty.subdifferential(w[:, None])[0]])

    def mirrored(half: Floats, sign: int, joined: bool) -> Floats:
        return np.vstack([half[::-1] * [-1, sign], np.full((1 - joined, 2), np.nan), half])

    return Rule(
        penalty,
        mirrored(cost, 1, penalty.exponent != 0),
        mirrored(pull, -1, penalty.convex),
        mirrored(output, -1, True),
        low,
    )


def _picture(problem: Problem, penalty: Penalty, alpha: float, options: ShrinkageOptions) -> ShrinkagePicture:
    """The coefficient has the curvature of the column that does most by itself, and an axis to suit it."""
    loss, curvature, reach = problem.datafit, 1.0, 1.0
    if loss.correlations.any():
        column = int(np.argmax(np.abs(loss.correlations) / loss.deviations))
        curvature = float(loss.hessian(np.zeros(loss.columns), np.array([column]))[0, 0])
        reach = 1.6 * abs(float(loss.correlations[column])) / curvature
    rule, given = _rule(penalty, alpha, curvature, reach), np.array([options.input * reach])
    result = _shrunk(penalty, alpha / curvature, given)
    # The others are set to the same threshold or, if there is none, to shrink one input by as much.
    middle = 0.6 * reach
    size = (
        rule.threshold
        if penalty.sparse
        else middle - _shrunk(penalty, alpha / curvature, np.array([middle]))[0]
    )
    steps = {Ridge(): size / max(middle - size, 0.1 * middle), Lasso(): size, L0(): size**2 / 2}
    others = [
        _rule(other, step * curvature, curvature, reach)
        for other, step in steps.items()
        if options.compare and other.exponent != penalty.exponent
    ]
    if result[0] == 0 and rule.threshold > 1e-6 * reach:
        sentence = tr("An unpenalised coefficient of {given} becomes exactly zero.")
    else:
        sentence = tr("An unpenalised coefficient of {given} becomes {result}.")
    words = sentence.format(given=number(given[0]), result=number(result[0]))
    pull = (
        float(penalty.nearest_subgradient(result, alpha, curvature * (given - result))[0]) if alpha else 0.0
    )
    return ShrinkagePicture(
        rule,
        others,
        reach,
        curvature,
        given[0],
        result[0],
        alpha * float(penalty.value(result)),
        pull,
        f"{words} {_habit(penalty.exponent)}".strip(),
    )


def _habit(p: float | None) -> str:
    if p is None:
        return ""
    named = {
        0: tr("Hard thresholding keeps a coefficient whole or drops it."),
        1: tr("The pull is constant, so all move by the same amount: soft thresholding."),
        2: tr("The pull is in proportion to the weight, so all are scaled alike."),
        np.inf: tr("For one coefficient alone, L∞ is the lasso."),
    }
    between = (
        tr("At p = {p} the pull fades as the weight grows: small ones jump to zero, large ones move least.")
        if p < 1
        else tr("At p = {p} the pull fades to nothing at zero, so no weight is set to zero.")
    )
    return named.get(p, between.format(p=number(p)))


class ShrinkageView(View[ShrinkagePicture]):
    id = "shrinkage"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Shrinkage")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = cost, pull, output = [self.figure.add_plot() for _ in range(3)]
        for plot, heading, across in (
            (cost, tr("Penalty, αΩ(w)"), "w"),
            (pull, tr("Pull, αΩ′(w)"), "w"),
            (output, tr("Coefficient after the penalty"), tr("unpenalised coefficient")),
        ):
            Rules(plot, theme.faint).set(x=[0], y=[0])
            plot.set_heading(heading)
            plot.set_axis("bottom", across)
        self.diagonal = Lines(output, theme.faint, 1)
        styles = {2: (theme.loss, "dashed"), 1: (theme.second, "dashed"), 0: (theme.truth, "dotted")}
        self.others = {
            p: [Lines(plot, colour, 1.5, dash=dash) for plot in self.plots]
            for p, (colour, dash) in styles.items()
        }
        self.curves = [Lines(plot, theme.penalty, 3) for plot in self.plots]
        self.guide = Lines(output, theme.muted, 1, dash="dotted")
        self.input = Handles(output, theme.unpenalised)
        self.dots = [Markers(plot, theme.solution, 9) for plot in self.plots]
        self.input.moved.connect(lambda _, point: self._move(point))
        output.swept.connect(lambda _, point: self._move(point))
        self.controls.toggle(tr("Compare with L2, L1 and L0"), option(ShrinkageOptions, "compare"))

    def draw(self, picture: ShrinkagePicture) -> None:
        reach, force = picture.reach, picture.reach * picture.curvature
        for plot, heights in zip(
            self.plots,
            ((-0.03 * force * reach, 0.6 * force * reach), (-force, force), (-reach, reach)),
            strict=True,
        ):
            plot.frame((-reach, reach), heights)
        rules = {rule.penalty.exponent: rule for rule in picture.others}
        key: list[tuple[Layer, str]] = [(self.curves[0], picture.rule.penalty.title())]
        for lines, rule in [
            (self.curves, picture.rule),
            *((lines, rules.get(p)) for p, lines in self.others.items()),
        ]:
            for line, points in zip(
                lines, (rule.cost, rule.pull, rule.output) if rule else np.empty((3, 0, 2)), strict=True
            ):
                line.set([points])
            key += [(lines[0], rule.penalty.title())] if rule and rule is not picture.rule else []
        self.diagonal.set([[(-reach, -reach), (reach, reach)]])
        self.input.set([picture.input, picture.input])
        self.guide.set([[(picture.input, picture.input), (picture.input, picture.output)]])
        places = (
            (picture.output, picture.cost),
            (picture.output, picture.pull),
            (picture.input, picture.output),
        )
        for dot, place in zip(self.dots, places, strict=True):
            dot.set(place)
        self.figure.sentence.set(picture.sentence)
        self.figure.key.set([*key, (self.input, tr("input"))])
        self.figure.feature(self.plots[2], self.plots[:2])

    def _move(self, point: Floats) -> None:
        if self.picture is not None:
            self.set_options(
                ShrinkageOptions, input=float(np.clip(point[0] / self.picture.reach, -0.97, 0.97))
            )

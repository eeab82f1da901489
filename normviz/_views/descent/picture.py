"""The numbers that the descent view draws."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.learning.optimisers import Method, Objective, Run, descend
from normviz._engine.penalties import Lasso, Ridge
from normviz._engine.solution import Solution
from normviz._geometry.loss_slice import LossSlice
from normviz._geometry.penalty_slice import PenaltySlice
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import DESCENT_STEPS, DescentOptions
from normviz._views.contour.rings import Rings, rings_for
from normviz._views.contour.stage import Frame, Stage, keeping, stage_request
from normviz._views.descent.least_norm import LeastNormPicture, least_norm_request
from normviz._views.kit.areas import mesh_points
from normviz._views.kit.formula import typeset
from normviz._views.side_by_side import Lineup
from normviz._views.view import Inapplicable

RACES: dict[str, tuple[Method, ...]] = {
    "single": ("gradient",),
    "decay": ("gradient", "gradient"),  # under L2 and under L1, with no loss
    "proximal": ("proximal", "gradient"),  # plain L1 steps have the colour that they have in "decay"
    "coordinate": ("coordinate",),
    "adam": ("adam", "adamw"),
    "early": ("unpenalised",),
}


@dataclass(frozen=True, eq=False)
class Race:
    """All that stays put while the steps are walked through."""

    stage: Stage
    frame: Frame
    kind: str
    alpha: float
    solution: Floats
    contours: list[Floats]
    runs: list[Run]
    names: tuple[str, ...]  # of the runs
    # For each run, by how much the objective exceeds the solution's.
    excess: list[Floats]
    rate: float
    stable_rate: float

    def window(self, *, for_any_alpha: bool) -> Frame:
        """The part of the frame that the runs fill, and perhaps every other α's solution too."""
        shown = [self.solution, *(run.points for run in self.runs), *(run.turns[:3] for run in self.runs)]
        if (for_any_alpha and self.kind != "decay") or self.kind == "early":
            shown.append(self.stage.trace.weights[:, list(self.stage.pair)])
        points = np.clip(np.vstack(shown), *self.frame.corners)
        margin = max(0.1 * np.ptp(points, axis=0).max(), 0.02 * self.frame.size)
        return Frame.between(points.min(axis=0) - margin, points.max(axis=0) + margin)

    def at(self, step: int) -> list[Floats]:
        """Where each run is. One that has diverged stays where it was lost."""
        return [run.points[min(step, len(run.turns))] for run in self.runs]

    def distances(self, step: int) -> list[float]:
        return [float(np.linalg.norm(point - self.solution)) for point in self.at(step)]

    @property
    def settled(self) -> int:
        """The step from which no run visibly moves."""
        moves = [
            np.abs(run.points - run.points[-1]).max(axis=1) > 1e-4 * self.frame.size for run in self.runs
        ]
        return max(int(np.flatnonzero(each).max(initial=0)) + 1 for each in moves)


@dataclass(frozen=True, eq=False)
class DescentPicture:
    race: Race
    options: DescentOptions
    rules: tuple[str, ...]
    sentence: str

    @property
    def step(self) -> int:
        return self.options.step

    @property
    def last(self) -> int:
        """The last step that is drawn."""
        return max(self.step, self.options.steps)

    @property
    def end(self) -> int:
        return _end(self.options)


def _end(options: DescentOptions) -> int:
    """The step at which a race is judged: the last drawn, unless it is stopped early."""
    return options.step if options.race == "early" else max(options.step, options.steps)


def descent_request(queries: Queries) -> Request[DescentPicture | LeastNormPicture]:
    if (options := queries.scene.options_of(DescentOptions)).race == "least-norm":
        return least_norm_request(queries)
    stage, fit = stage_request(queries), queries.fit
    frame = request(Stage.frame, stage, fit)
    rings = request(rings_for, stage, frame, fit, queries.draft)
    of_runs = DescentOptions(options.race, options.rate, options.start)
    race = request(_race, stage, frame, rings, fit, of_runs, queries.draft)
    is_plain = options.race == "early" or (options.race == "single" and not queries.scene.alpha)
    rules: Request[tuple[str, ...]] = request(_rules, stage, "early" if is_plain else options.race)
    return request(_picture, race, options, rules, Lineup.of(queries))


def _rules(stage: Stage, race: str) -> Request[tuple[str, ...]]:
    """Ridge's and the lasso's are written out, unless their weights have factors."""
    penalty = stage.penalty.simplest().restricted(np.array(stage.pair))
    plain = penalty.separable and set(penalty.factors) <= {1.0}
    return request(_typeset_rules, race, penalty.l1_share if plain else None, priority=Priority.SETUP)


def _typeset_rules(race: str, l1_share: float | None) -> tuple[str, ...]:
    gradient = r"\alpha w" if l1_share == 0 else r"\alpha\nabla\Omega"
    decays = {0.0: r"(1 - \varepsilon\alpha)\,w", 1.0: r"w - \varepsilon\alpha\,\mathrm{sign}(w)"}
    if race == "decay":
        return tuple(typeset(rf"L_{2 - share:.0f}:\ w \leftarrow {rule}") for share, rule in decays.items())
    shrunk = decays.get(-1 if l1_share is None else l1_share, r"w - \varepsilon\alpha\nabla\Omega")
    rules = {
        "gradient": shrunk + r" - \varepsilon\nabla L",
        "proximal": r"\mathrm{prox}_{\varepsilon\alpha\Omega}(w - \varepsilon\nabla L)",
        "adam": r"w - \mathrm{Adam}(\nabla L + " + gradient + ")",
        "adamw": shrunk + r" - \mathrm{Adam}(\nabla L)",
        "unpenalised": r"w - \varepsilon\nabla L",
    }
    if race == "coordinate":
        alone = r"w_j - \nabla_j L\,/\,H_{jj}"
        soft = rf"\mathrm{{soft}}({alone},\ \alpha\,/\,H_{{jj}})"
        prox = rf"\mathrm{{prox}}_{{\alpha\Omega / H_{{jj}}}}({alone})"
        return (typeset(r"w_j \leftarrow " + (soft if l1_share == 1 else prox)),)
    return tuple(typeset(r"w \leftarrow " + rules[method]) for method in RACES[race])


def _require_suitable(stage: Stage, term: PenaltySlice, race: str) -> None:
    if race in ("adam", "early") and stage.penalty.l1_share != 0:
        reason = tr("This comparison is about the L2 penalty.")
        raise Inapplicable(reason, tr("Use ridge"), lambda scene: scene.with_penalty(Ridge()))
    if race == "coordinate" and not term.is_sum:
        reason = tr(
            "Coordinate descent needs a penalty with a term for each weight. Under this one it can stall."
        )
        raise Inapplicable(reason, tr("Use the lasso"), lambda scene: scene.with_penalty(Lasso()))
    if race == "early" and stage.is_slice:
        reason = tr("This comparison needs a model of just two columns.")
        raise Inapplicable(reason, tr("Keep only these two"), keeping(stage.names))
    if race == "early" and stage.problem.penalty_factor is not None:
        reason = tr("Early stopping is like a ridge penalty that treats all columns alike.")
        raise Inapplicable(
            reason, tr("Remove the penalty factors"), lambda scene: scene.with_selection(factors=())
        )


def _steepest_hessian(stage: Stage, frame: Frame, fit: Solution) -> Floats:
    """One that is nowhere exceeded or, where the loss's curvature has no bound, nowhere in the frame."""
    problem = stage.problem
    if (bound := problem.loss.greatest_curvature) is not None:
        columns = problem.Z[:, list(stage.pair)]
        return np.asarray(bound * (columns.T * problem.shares) @ columns)
    loss = LossSlice(problem, fit.weights, stage.pair, draft=True)
    hessians = [loss.hessian(at) for at in mesh_points(np.linspace(*frame.x, 5), np.linspace(*frame.y, 5))]
    return max([*hessians, loss.hessian(fit.weights[list(stage.pair)])], key=_largest_eigenvalue)


def _largest_eigenvalue(hessian: Floats) -> float:
    return float(np.linalg.eigvalsh(hessian)[-1])


def _outer_curvature(term: PenaltySlice, size: float) -> Floats:
    """The penalty's along each axis, far out past its corners, where it could make steps diverge."""
    nearer, further = (
        term.subdifferential(distance * np.eye(2))[0].diagonal() for distance in (size / 2, size)
    )
    return np.diag(np.maximum(further - nearer, 0) / (size / 2))


def _names(stage: Stage, race: str) -> tuple[str, ...]:
    names = {
        "gradient": tr("subgradient descent") if stage.penalty.sparse else tr("gradient descent"),
        "proximal": tr("proximal gradient descent"),
        "coordinate": tr("coordinate descent"),
        "adam": tr("Adam with L2"),
        "adamw": "AdamW",
        "unpenalised": tr("gradient descent with no penalty"),
    }
    return tuple(names[method] for method in RACES[race])


def _decay(stage: Stage, frame: Frame, alpha: float, start: Floats, rate: float) -> Race:
    """What the L2 penalty and the L1 penalty would each do to the weights with no loss to oppose them."""
    still = Objective(np.zeros_like, np.zeros_like, lambda point, _: point, frame.size, np.zeros(2))
    squares, sizes = (
        descend(replace(still, subgradient=slope), "gradient", start, rate, 0.0, DESCENT_STEPS)
        for slope in (lambda point: alpha * point, lambda point: alpha * np.sign(point))
    )
    excess = [alpha * (squares.points**2).sum(axis=1) / 2, alpha * np.abs(sizes.points).sum(axis=1)]
    names, bound = (tr("L2 penalty"), tr("L1 penalty")), 2 / alpha if alpha else np.inf
    return Race(stage, frame, "decay", alpha, np.zeros(2), [], [squares, sizes], names, excess, rate, bound)


def _race(
    stage: Stage, frame: Frame, rings: Rings, fit: Solution, options: DescentOptions, draft: bool
) -> Race:
    problem, term, hessian = stage.problem, stage.term(fit), _steepest_hessian(stage, frame, fit)
    _require_suitable(stage, term, options.race)
    solution, slope = term.point, problem.gradient(fit.weights)[list(stage.pair)]
    exact = None if problem.loss.quadratic else LossSlice(problem, fit.weights, stage.pair, draft)
    objective = Objective(
        exact.gradient if exact else lambda point: slope + hessian @ (point - solution),
        # The textbooks' subgradient is 0 at a corner.
        lambda point: term.nearest_subgradient(point, np.zeros(2)),
        term.prox,
        frame.size,
        hessian.diagonal(),
    )
    low, high = frame.corners
    start = np.zeros(2) if options.race == "early" else low + options.start * (high - low)
    rate = options.rate / (_largest_eigenvalue(hessian) or 1.0)
    if options.race == "decay":
        return _decay(stage, frame, fit.alpha, start, rate)
    runs = [
        descend(objective, method, start, rate, 0.05 * options.rate * frame.size, DESCENT_STEPS)
        for method in RACES[options.race]
    ]

    def value(points: Floats) -> Floats:
        return (exact.value if exact else rings.contours.loss)(points) + term.value(points)

    excess = [value(run.points) - value(solution[None]) for run in runs]
    if options.race != "early":
        hessian = hessian + _outer_curvature(term, frame.size)
    stable_rate = 2 / (_largest_eigenvalue(hessian) or 1.0)
    kind, names = options.race, _names(stage, options.race)
    return Race(stage, frame, kind, fit.alpha, solution, rings.lines, runs, names, excess, rate, stable_rate)


def _overshoots(race: Race) -> bool:
    """Whether ε is past the bound, and the first run has stopped gaining far from the solution."""
    excess = race.excess[0]
    stuck = excess[-1] > 1e-4 * excess[0] and excess[-10:].max() >= excess[-20:-10].max(initial=0) * (
        1 - 1e-3
    )
    return race.kind not in ("adam", "coordinate") and race.rate >= race.stable_rate and bool(stuck)


def _picture(race: Race, options: DescentOptions, rules: tuple[str, ...], lineup: Lineup) -> DescentPicture:
    steps = _end(options)
    ends, distances = race.at(steps), race.distances(steps)
    words = {
        "rate": number(race.rate),
        "alpha": number(race.alpha),
        "shrink": number(race.rate * race.alpha),
        "factor": number(1 - race.rate * race.alpha),
        "bound": number(race.stable_rate),
        "steps": steps,
        "first": number(distances[0], 2),
        "second": number(distances[-1], 2),
        "zeros": np.count_nonzero(ends[-1] == 0),
        "exact": np.count_nonzero(ends[0] == 0),
    }
    growing = race.excess[0][-1] > 1.001 * race.excess[0][:-1].max() and _overshoots(race)
    if growing or any(run.diverged for run in race.runs):
        sentence = tr("At ε = {rate} the steps diverge. The limit is ε = {bound}.")
    elif _overshoots(race):
        sentence = tr("At ε = {rate} the steps never settle. The limit is ε = {bound}.")
    else:
        sentence = {
            "single": tr("At ε = {rate} and α = {alpha}, step {steps} ends {first} from the solution."),
            "decay": tr(
                "The penalty alone, at ε = {rate} and α = {alpha}: each L2 step multiplies a weight "
                "by {factor}, and each L1 step moves it by {shrink}."
            ),
            "proximal": tr(
                "Weights that are exactly zero at step {steps}: {zeros} by "
                "subgradient descent, {exact} by proximal gradient descent."
            ),
            "coordinate": tr(
                "Each step moves one weight and holds the other, with no learning rate to choose. "
                "{steps} steps end {first} from the solution. Exact zeros: {zeros}."
            ),
            "adam": tr(
                "Adam with L2 ends {first} from the ridge solution and AdamW ends "
                "{second} from it: they are different methods."
            ),
            "early": tr(
                "With no penalty and ε = {rate}, step {steps} is {first} from the ridge solution "
                "for α = {alpha}."
            ),
        }[race.kind]
        if race.kind == "single" and distances[0] < 1e-5 * race.frame.size:
            sentence = tr("At ε = {rate} and α = {alpha}, the run has reached the solution by step {steps}.")
        if race.kind == "proximal" and not race.stage.penalty.sparse:
            sentence = tr(
                "This penalty has no corner at zero, so neither method sets a weight to zero. "
                "Choose the lasso to see them differ."
            )
        if race.kind == "early" and options.panels == ("factors",) and steps:
            sentence = tr("At ε = {rate}, {steps} steps act roughly like ridge with α = 1/(εt) = {like}.")
            words["like"] = number(1 / (race.rate * steps))
        is_astray = (
            race.distances(DESCENT_STEPS)[0 if race.kind == "proximal" else -1] > 0.05 * race.frame.size
            and race.kind != "decay"
        )
        if not race.stage.penalty.convex and is_astray:
            sentence += " " + tr("The penalty is not convex, so the steps may settle in another minimum.")
    return DescentPicture(race, options, rules, lineup.about_current(sentence.format(**words)))

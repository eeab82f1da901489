"""The numbers that the descent view draws."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.learning.optimisers import Course, Method, Run, descend
from normviz._engine.penalties import Penalty, Ridge
from normviz._engine.solution import Solution
from normviz._geometry.slices import LogisticPlane, Surface, held_for
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import DESCENT_STEPS, DescentOptions
from normviz._views.contour.picture import levels_for, surface_for
from normviz._views.contour.stage import Frame, Stage, keeping, stage_request
from normviz._views.kit.formula import typeset
from normviz._views.view import Inapplicable

RACES: dict[str, tuple[Method, ...]] = {
    "single": ("gradient",),
    "proximal": ("gradient", "proximal"),
    "adam": ("adam", "adamw"),
    "early": ("unpenalised",),
}


@dataclass(frozen=True, eq=False)
class Race:
    """All that stays put while the steps are walked through."""

    stage: Stage
    penalty: Penalty
    kind: str
    solution: Floats
    contours: list[Floats]
    runs: list[Run]
    # For each run, by how much the objective exceeds the solution's.
    excess: list[Floats]
    rate: float
    stable_rate: float


@dataclass(frozen=True, eq=False)
class DescentPicture:
    race: Race
    step: int
    rules: tuple[str, ...]
    sentence: str


def descent_request(queries: Queries) -> Request[DescentPicture]:
    options, penalty, stage = (
        queries.scene.options_of(DescentOptions),
        queries.scene.penalty,
        stage_request(queries),
    )
    surface = request(surface_for, stage, request(_frame, stage), queries.fit, queries.draft)
    race = request(_race, stage, surface, penalty, queries.fit, replace(options, step=0), queries.draft)
    rules = request(_rules, options.race, penalty.exponent, priority=Priority.SETUP)
    return request(_picture, race, options.step, rules)


def _frame(stage: Stage) -> Frame:
    return stage.frame


def _rules(race: str, p: float | None) -> tuple[str, ...]:
    pulled = {
        2.0: r"w \leftarrow (1 - \varepsilon\alpha)\,w - \varepsilon\nabla L",
        1.0: r"w \leftarrow w - \varepsilon\alpha\,\mathrm{sign}(w) - \varepsilon\nabla L",
    }
    rules = {
        "gradient": pulled.get(
            p or 0, r"w \leftarrow w - \varepsilon\alpha\nabla\Omega - \varepsilon\nabla L"
        ),
        "proximal": r"w \leftarrow \mathrm{prox}_{\varepsilon\alpha\Omega}(w - \varepsilon\nabla L)",
        "adam": r"w \leftarrow w - \mathrm{Adam}(\nabla L + \alpha w)",
        "adamw": r"w \leftarrow (1 - \varepsilon\alpha)\,w - \mathrm{Adam}(\nabla L)",
        "unpenalised": r"w \leftarrow w - \varepsilon\nabla L",
    }
    return tuple(typeset(rules[method]) for method in RACES[race])


def _race(
    stage: Stage, surface: Surface, penalty: Penalty, fit: Solution, options: DescentOptions, draft: bool
) -> Race:
    if options.race in ("adam", "early") and penalty.exponent != 2:
        raise Inapplicable(
            tr("This race is about the L2 penalty."),
            tr("Use ridge"),
            lambda scene: scene.with_penalty(Ridge()),
        )
    if options.race == "early" and stage.is_slice:
        raise Inapplicable(
            tr("This race needs a model of just two columns."),
            tr("Keep only these two"),
            keeping(stage.names),
        )
    problem, pair, frame = stage.problem, np.array(stage.pair), stage.frame
    solution = fit.weights[pair]
    gradient: Callable[[Floats], Floats]
    # The logistic loss is never more curved than this, so the bound on ε holds everywhere.
    hessian = problem.hessian(0 * fit.weights, pair) / (
        1 if problem.loss.quadratic else 4 * problem.datafit.variance
    )
    if problem.loss.quadratic:
        slope = problem.gradient(fit.weights)[pair]
        gradient = lambda point: slope + hessian @ (point - solution)  # noqa: E731
    else:
        plane = LogisticPlane(problem, fit.weights, pair, 600 if draft else problem.rows)
        gradient = lambda point: plane.gradient(point - solution)  # noqa: E731
    steepest = float(np.linalg.eigvalsh(hessian)[-1]) or 1.0
    course = Course(gradient, penalty, fit.alpha, held_for(penalty, fit.weights, stage.pair), frame.size)
    low, high = np.transpose([frame.x, frame.y])
    start = np.zeros(2) if options.race == "early" else low + options.start * (high - low)
    rate = options.rate / steepest
    runs = [
        descend(course, method, start, rate, 0.05 * options.rate * frame.size, DESCENT_STEPS)
        for method in RACES[options.race]
    ]

    def objective(points: Floats) -> Floats:
        return (
            surface.loss(points) if problem.loss.quadratic else plane.losses(points - solution)
        ) + course.cost(points)

    excess = [objective(run.points) - objective(solution[None]) for run in runs]
    stiffness = fit.alpha * (options.race != "early") * (penalty.exponent == 2)
    contours = surface.contours(levels_for(surface, frame))
    return Race(
        stage, penalty, options.race, solution, contours, runs, excess, rate, 2 / (steepest + stiffness)
    )


def _picture(race: Race, step: int, rules: tuple[str, ...]) -> DescentPicture:
    first, last = race.runs[0].points[-1], race.runs[-1].points[-1]
    words = {
        "rate": number(race.rate),
        "bound": number(race.stable_rate),
        "steps": DESCENT_STEPS,
        "first": number(float(np.linalg.norm(first - race.solution)), 2),
        "second": number(float(np.linalg.norm(last - race.solution)), 2),
        "zeros": np.count_nonzero(first == 0),
        "exact": np.count_nonzero(last == 0),
    }
    unstable = race.kind != "adam" and race.rate >= race.stable_rate and race.stage.problem.loss.quadratic
    if unstable or any(run.diverged for run in race.runs):
        sentence = tr("At ε = {rate} the steps overshoot and diverge. They are stable below ε = {bound}.")
    else:
        sentence = {
            "single": tr(
                "Each step is two moves: the penalty’s, then the loss’s. At ε = {rate}, "
                "{steps} steps end {first} from the solution."
            ),
            "proximal": tr(
                "Exact zeros after {steps} steps at ε = {rate}: {zeros} by "
                "subgradient steps, {exact} by proximal steps."
            ),
            "adam": tr(
                "Adam with L2 ends {first} from the ridge solution and AdamW ends "
                "{second} from it: they are different methods."
            ),
            "early": tr(
                "With no penalty, descent from zero stays near the ridge path. "
                "Stopping early is like a larger α."
            ),
        }[race.kind]
    return DescentPicture(race, min(max(step, 0), DESCENT_STEPS), rules, sentence.format(**words))

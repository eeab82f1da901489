"""A restoration at every α of a grid, and the rules that choose among them."""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint
from normviz._engine.inverse.operators import dot, reciprocal, to_cosines
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.inverse.restoration import Restored, measured, solver_for
from normviz._engine.inverse.solver import SMALL

_LEAST_TURN = math.radians(10)  # less than this is no corner


@dataclass(frozen=True, eq=False)
class Sweep:
    problem: InverseProblem
    regulariser: Regulariser
    alphas: Floats  # rising
    misfits: Floats
    penalties: Floats
    errors: Floats  # ‖x − truth‖/‖truth‖; NaN without a truth
    steps: Indices  # that each took; 0 where it is a filter
    echoes: Floats  # ⟨`_probe`, residuals⟩

    def misfit_at(self, alpha: float) -> float:
        at = math.log(max(alpha, self.alphas[0]))
        return float(np.exp(np.interp(at, np.log(self.alphas), self._rising_log_misfits)))

    def alpha_for_misfit(self, misfit: float) -> float:
        return float(
            np.exp(np.interp(math.log(max(misfit, 1e-300)), self._rising_log_misfits, np.log(self.alphas)))
        )

    @property
    def _rising_log_misfits(self) -> Floats:
        return np.log(np.maximum(np.minimum.accumulate(self.misfits[::-1])[::-1], 1e-300))


def relative_error(x: Floats, truth: Floats | None) -> float:
    return math.nan if truth is None else float(np.linalg.norm(x - truth) / (np.linalg.norm(truth) or 1))


def sweep(problem: InverseProblem, regulariser: Regulariser, truth: Floats | None) -> Sweep:
    low, high = regulariser.alpha_range(problem)
    is_filter = problem.mask is None and regulariser.filter(problem, high) is not None
    per_decade = 8 if is_filter else 5 if problem.data.size <= SMALL else 3
    alphas = np.geomspace(low, high, round(per_decade * math.log10(high / low)) + 1)
    rows, probe = [], _probe(problem)
    if is_filter:  # the transform keeps lengths, so all can be measured among the cosines
        exact = problem.components * reciprocal(problem.spectrum)
        true_parts = None if truth is None else to_cosines(truth)
        roughness = regulariser.operator.spectrum(problem.shape)
    for place, alpha in enumerate(alphas.tolist()):
        checkpoint(place / len(alphas))
        if is_filter and (factors := regulariser.filter(problem, alpha)) is not None:
            parts, left = factors * exact, (1 - factors) * problem.components
            sizes = dot(left, left) / 2, dot(parts, roughness * parts) / 2
            rows.append((*sizes, relative_error(parts, true_parts), 0, 0.0))
        else:
            found, steps = _to_a_line_width(problem, regulariser, alpha)
            echo = dot(probe, problem.residuals(found.x))
            rows.append((found.misfit, found.penalty, relative_error(found.x, truth), steps, echo))
    misfits, penalties, errors, taken, echoes = np.array(rows).T
    return Sweep(problem, regulariser, alphas, misfits, penalties, errors, taken.astype(np.intp), echoes)


def _to_a_line_width(problem: InverseProblem, regulariser: Regulariser, alpha: float) -> tuple[Restored, int]:
    """Until a block of steps hardly moves its point on the L-curve. A certificate takes ten times as long."""
    solver, steps = solver_for(problem, regulariser, alpha), 0
    block, most, share = (50, 600, 1e-3) if problem.data.size <= SMALL else (15, 90, 1e-2)
    found = measured(problem, regulariser, alpha, solver.estimate())
    while not solver.is_finished and (steps < most or regulariser.counts_steps):
        solver.advance(taken := 10**6 if regulariser.counts_steps else block)
        steps += taken
        before, found = found, measured(problem, regulariser, alpha, solver.estimate())
        if np.allclose([before.misfit, before.penalty], [found.misfit, found.penalty], share, 0):
            break
    return found, steps


def _probe(problem: InverseProblem) -> Floats:
    return problem.masked(np.random.RandomState(2**31 + 1).choice([-1.0, 1.0], problem.shape))


def gcv_scores(swept: Sweep) -> Floats:
    """m·‖r‖²/(m − df)² for m samples. NaN where too few degrees of freedom are left to tell."""
    problem, left = swept.problem, []
    for place in range(len(swept.alphas)):
        checkpoint(place / len(swept.alphas))
        left.append(_freedom_left(swept, place))
    usable = np.where(np.array(left) > max(0.01 * problem.count, 1), left, np.nan)
    return np.asarray(2 * problem.count * swept.misfits / usable**2)


def _freedom_left(swept: Sweep, place: int) -> float:
    """m − df. Where df can be neither summed nor counted, it is how the fit answers a random nudge."""
    problem, regulariser, alpha = swept.problem, swept.regulariser, float(swept.alphas[place])
    factors, steps = regulariser.filter(problem, alpha), int(swept.steps[place])
    if factors is not None and problem.mask is None:
        return float((1 - factors).sum())
    if factors is None and regulariser.operator.freedom(problem.data) is not None:
        solver = solver_for(problem, regulariser, alpha)
        solver.advance(steps)
        return problem.count - (regulariser.operator.freedom(solver.estimate()) or 0)
    probe, size = _probe(problem), max(problem.estimated_noise / 10, 1e-4 * problem.spread)
    nudged = problem.with_data(problem.data + size * probe)
    solver = solver_for(nudged, regulariser, alpha)
    solver.advance(steps)
    return float(swept.echoes[place] - dot(probe, nudged.residuals(solver.estimate()))) / size


def least_at(alphas: Floats, scores: Floats) -> tuple[float, float] | None:
    """The α of the least score and that score, by a parabola through it and its neighbours."""
    if np.isnan(scores).all():
        return None
    place = len(scores) - 1 - int(np.nanargmin(scores[::-1]))
    if 0 < place < len(scores) - 1:
        before, least, after = np.log(np.maximum(scores[place - 1 : place + 2], 1e-300)).tolist()
        if (bend := before - 2 * least + after) > 0:
            shift = (before - after) / (2 * bend)
            # A sharp dip is no parabola, so its depth is taken no further than a tenth.
            depth = min(bend * shift**2 / 2, 0.1)
            return float(alphas[place] * (alphas[1] / alphas[0]) ** shift), math.exp(least - depth)
    return float(alphas[place]), float(scores[place])


def least_error(swept: Sweep, truth: Floats | None) -> tuple[float, float] | None:
    """The α of the least error and that error, which for a filter is measured and not interpolated."""
    problem, best = swept.problem, least_at(swept.alphas, swept.errors)
    if best is None or truth is None or problem.mask is not None or swept.regulariser.counts_steps:
        return best
    if (factors := swept.regulariser.filter(problem, best[0])) is None:
        return best
    error = relative_error(factors * problem.components * reciprocal(problem.spectrum), to_cosines(truth))
    return best[0], min(error, float(swept.errors.min()))


def discrepancy_alpha(swept: Sweep, noise: float) -> float | None:
    """Morozov's: the α whose misfit is that of the noise itself."""
    target = swept.problem.count * noise**2 / 2
    return swept.alpha_for_misfit(target) if swept.misfits.min() <= target <= swept.misfits.max() else None


def corner_alpha(swept: Sweep) -> float | None:
    """Where the L-curve, on logarithmic axes, turns most from falling to running right.

    The turn is taken between chords of a twentieth of its length, since its points crowd at each end.
    """
    kept = (swept.misfits > 0) & (swept.penalties > 1e-12 * swept.penalties.max())
    if kept.sum() < 3:
        return None
    points = np.log(swept.misfits[kept]) + 1j * np.log(swept.penalties[kept])
    along = np.concatenate([[0], np.cumsum(np.abs(np.diff(points)))])
    places = np.linspace(0, along[-1], 201)
    even = np.interp(places, along, points)
    turns = np.angle((even[20:] - even[10:-10]) * (even[10:-10] - even[:-20]).conj())
    if turns.max() < _LEAST_TURN:
        return None
    return float(np.exp(np.interp(places[10 + turns.argmax()], along, np.log(swept.alphas[kept]))))

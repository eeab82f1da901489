"""AIC, BIC and GCV: estimates of the error on new rows, from the training loss and the degrees of freedom.

Each is given in the units of that error, which does not move its minimum. n is the sum of the row weights,
and d the degrees of freedom, without the intercept.
"""

import math
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint
from normviz._base.text import number, tr
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.solvers.optimum import optimum

CRITERIA = ("aic", "bic", "gcv")
# As shares of the degrees of freedom that interpolate. Towards those the training loss vanishes, and takes
# the criteria with it. So they are followed to the first share, and believed up to the second.
_FOLLOWED, _BELIEVED = 0.9, 0.75
_HALVINGS = 14


@dataclass(frozen=True, eq=False)
class Estimates:
    """One criterion at falling `alphas`, and the α where it is least, or why it has none."""

    id: str
    alphas: Floats
    values: Floats
    alpha: float = math.nan
    least: float = math.nan
    degrees_of_freedom: float = math.nan
    objection: str = ""

    @property
    def name(self) -> str:
        return self.id.upper()


def _rows(problem: Problem) -> float:
    return float(problem.rows if problem.sample_weight is None else problem.sample_weight.sum())


def estimated_error(id: str, problem: Problem, losses: Floats, freedom: Floats) -> Floats:
    """Under squared loss exp(AIC/n), with AIC = n·log(RSS/n) + 2d. Under a likelihood, AIC/2n."""
    n = _rows(problem)
    if id == "gcv":
        estimate = problem.least_loss + (losses - problem.least_loss) / (1 - freedom / n) ** 2
        return 2 * estimate if problem.loss.quadratic else estimate
    charge = (2 if id == "aic" else math.log(n)) * freedom / n
    return np.asarray(2 * losses * np.exp(charge) if problem.loss.quadratic else losses + charge / 2)


def estimates(path: Path, id: str) -> Estimates:
    problem, trace, name = path.problem, path.trace(), id.upper()
    if not (problem.loss.quadratic or problem.loss.likelihood):
        text = tr("The {loss} loss is no likelihood, so AIC, BIC and GCV do not apply to it.")
        return Estimates(id, np.empty(0), np.empty(0), objection=text.format(loss=problem.loss.title()))
    rows = min(_rows(problem), len(problem.response.y))
    followed = np.logical_and.accumulate(trace.degrees_of_freedom < _FOLLOWED * (rows - 1))
    alphas, freedom = trace.alphas[followed], trace.degrees_of_freedom[followed]
    values = estimated_error(id, problem, trace.losses[followed], freedom) if len(alphas) else alphas
    if not len(values) or freedom[values.argmin()] > _BELIEVED * (rows - 1):
        text = tr(
            "{name} chooses no α: it keeps falling as the degrees of freedom near the number of rows, {rows}."
        )
        return Estimates(id, alphas, values, objection=text.format(name=name, rows=number(rows)))

    if alphas[values.argmin()] < 2 * trace.alphas[-1] and optimum(problem.datafit) is None:
        text = tr("{name} chooses no α: it falls for as long as the coefficients grow.")
        return Estimates(id, alphas, values, objection=text.format(name=name))

    # Where a stretch of the path ties, its middle is safely clear of the jumps at its ends.
    ties = np.flatnonzero(values <= values.min() + 1e-13 * abs(values.min()))
    row = ties[len(ties) // 2]
    best = float(values[row]), float(alphas[row]), float(freedom[row])
    ratio = max(alphas[max(row - 1, 0)] / alphas[row], alphas[row] / alphas[min(row + 1, len(alphas) - 1)])
    for _ in range(_HALVINGS * (len(ties) == 1)):
        checkpoint()
        ratio = math.sqrt(ratio)
        for alpha in np.clip([best[1] * ratio, best[1] / ratio], alphas[-1], alphas[0]).tolist():
            fit = path.at(alpha)
            size = path.degrees_of_freedom(fit)
            value = float(estimated_error(id, problem, np.array(fit.loss), np.array(size)))
            best = min(best, (value, alpha, size)) if size <= _BELIEVED * (rows - 1) else best
    return Estimates(id, alphas, values, best[1], best[0], best[2])


def chosen_alpha(found: Estimates) -> float:
    if found.objection:
        raise NormvizError(f"{found.objection} {tr('Choose α by cross-validation instead.')}")
    return found.alpha

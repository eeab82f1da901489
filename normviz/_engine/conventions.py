"""The same fit, as other tools and books write its strength. All are for the columns Z as they are."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from normviz._engine.binding import bound
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem

# By the loss's id. glmnet has no other loss of ours.
GLMNET_FAMILIES = {"squared": "gaussian", "logistic": "binomial", "poisson": "poisson"}


@dataclass(frozen=True)
class Convention:
    """The tool's number is `factor`·α or, if `inverse`, one over that."""

    tool: str
    parameter: str
    factor: float
    inverse: bool = False
    note: str = ""

    def from_alpha(self, alpha: float) -> float:
        return self._flipped(self.factor * alpha)

    def to_alpha(self, value: float) -> float:
        return self._flipped(value) / self.factor

    def _flipped(self, value: float) -> float:
        return value if not self.inverse else 1 / value if value else math.inf


def glmnet_settings(problem: Problem, share: float) -> tuple[float, float]:
    """glmnet's lambda for each unit of α, and its alpha, where the penalty factors average 1.

    Under squared loss it scales y, less any offset, which changes the ridge part.
    """
    if not problem.loss.quadratic:
        return 1.0, share
    y = problem.y if problem.offset is None else problem.y - problem.offset
    deviation = math.sqrt(problem.shares @ (y - problem.shares @ y) ** 2)
    factor = share + (1 - share) * (deviation or 1)
    return factor, share / factor


def conventions(problem: Problem, penalty: Penalty) -> list[Convention]:
    """The tools that give this fit from the same columns, weights, offset and factors."""
    penalty = bound(penalty, problem).simplest()
    share, family = penalty.l1_share, GLMNET_FAMILIES.get(problem.loss.id)
    given = np.ones(problem.columns) if problem.penalty_factor is None else problem.penalty_factor
    # Factors that the penalty learnt from the data are not the user's to hand over.
    if share is None or family is None or not (given.any() and np.all(given == (penalty.factors or 1))):
        return []
    factor, mix = glmnet_settings(problem, share)
    used = {
        "weights": problem.sample_weight,
        "offset": problem.offset,
        "penalty.factor": penalty.factors or None,
    }
    note = ", ".join([f"alpha = {mix:.6g}", *(name for name, value in used.items() if value is not None)])
    glmnet = Convention(
        "glmnet", "lambda", factor * float(given.mean()), note=note
    )  # it rescales the factors
    if problem.offset is not None or (given != 1).any():
        return [glmnet]
    rows = problem.rows if problem.sample_weight is None else float(problem.sample_weight.sum())
    scikit_learn, unweighted = _OTHERS[family](share, rows)
    return [*scikit_learn, glmnet, *(unweighted if problem.sample_weight is None else [])]


# scikit-learn's lines, where `rows` is the sum of the row weights; and those that know no row weights.
_Others = tuple[list[Convention], list[Convention]]


def _gaussian(share: float, rows: float) -> _Others:
    if share == 0:
        return [Convention("scikit-learn Ridge", "alpha", rows)], [
            Convention("ESL, ISLR", "λ", rows, note="RSS + λ‖w‖₂²"),
            Convention("PRML", "λ", rows, note="½RSS + ½λ‖w‖₂²"),
            Convention("PyTorch SGD", "weight_decay", 2, note="MSELoss"),
        ]
    if share == 1:
        return [Convention("scikit-learn Lasso", "alpha", 1)], [
            Convention("ESL", "λ", rows, note="½RSS + λ‖w‖₁"),
            Convention("ISLR", "λ", 2 * rows, note="RSS + λ‖w‖₁"),
        ]
    return [Convention("scikit-learn ElasticNet", "alpha", 1, note=f"l1_ratio = {share:g}")], []


def _binomial(share: float, rows: float) -> _Others:
    ratio = f"l1_ratio = {share:g}"
    # Before 1.8, l1_ratio counts only with that penalty, and the default is ridge.
    earlier = f'{ratio}; < 1.8: penalty = "elasticnet"' if share else ""
    return [
        Convention("scikit-learn < 1.10 LogisticRegression", "C", rows, True, earlier),
        Convention("scikit-learn 1.10+ LogisticRegression", "alpha", rows, note=ratio),
    ], [] if share else [Convention("PyTorch SGD", "weight_decay", 1, note="BCEWithLogitsLoss")]


def _poisson(share: float, rows: float) -> _Others:
    return [] if share else [Convention("scikit-learn PoissonRegressor", "alpha", 1)], []


_OTHERS: dict[str, Callable[[float, float], _Others]] = {
    "gaussian": _gaussian,
    "binomial": _binomial,
    "poisson": _poisson,
}

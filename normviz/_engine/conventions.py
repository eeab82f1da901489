"""The same fit, as other tools and books write its strength. All are for the columns Z as they are."""

import math
from dataclasses import dataclass

from normviz._engine.penalties import ElasticNet, Penalty
from normviz._engine.problem import Problem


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


def l1_share(penalty: Penalty) -> float | None:
    """The r of the elastic net that `penalty` is, if it is one."""
    return (
        penalty.l1_ratio
        if isinstance(penalty, ElasticNet)
        else {1.0: 1.0, 2.0: 0.0}.get(penalty.exponent or 0)
    )


def glmnet_settings(problem: Problem, share: float) -> tuple[float, float]:
    """glmnet's lambda for each unit of α, and its alpha.

    It scales a numeric y, which changes the ridge part.
    """
    factor = share + (1 - share) * (problem.datafit.variance**0.5 or 1) if problem.loss.quadratic else 1.0
    return factor, share / factor


def conventions(problem: Problem, penalty: Penalty) -> list[Convention]:
    share, rows = l1_share(penalty), problem.rows
    if share is None:
        return []
    factor, mix = glmnet_settings(problem, share)
    glmnet = Convention("glmnet", "lambda", factor, note=f"alpha = {mix:.6g}")
    if problem.loss.binary:
        ratio = f"l1_ratio = {share:g}"
        # Before 1.8, l1_ratio counts only with that penalty, and the default is ridge.
        earlier = f'{ratio}; < 1.8: penalty = "elasticnet"' if share else ""
        found = [
            Convention("scikit-learn < 1.10 LogisticRegression", "C", rows, True, earlier),
            Convention("scikit-learn 1.10+ LogisticRegression", "alpha", rows, note=ratio),
            glmnet,
        ]
        return found + (
            [] if share else [Convention("PyTorch SGD", "weight_decay", 1, note="BCEWithLogitsLoss")]
        )
    if share == 0:
        return [
            Convention("scikit-learn Ridge", "alpha", rows),
            glmnet,
            Convention("ESL, ISLR", "λ", rows, note="RSS + λ‖w‖₂²"),
            Convention("PRML", "λ", rows, note="½RSS + ½λ‖w‖₂²"),
            Convention("PyTorch SGD", "weight_decay", 2, note="MSELoss"),
        ]
    if share == 1:
        books = (
            Convention("ESL", "λ", rows, note="½RSS + λ‖w‖₁"),
            Convention("ISLR", "λ", 2 * rows, note="RSS + λ‖w‖₁"),
        )
        return [Convention("scikit-learn Lasso", "alpha", 1), glmnet, *books]
    return [Convention("scikit-learn ElasticNet", "alpha", 1, note=f"l1_ratio = {share:g}"), glmnet]

"""How well one fit predicts, in the measures that a paper reports."""

import math

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.losses import Loss
from normviz._engine.metrics import AUC, ERROR, LOSS
from normviz._engine.problem import Problem

Scores = dict[str, float | None]  # by the keys of `score_titles`. None where one is not defined


def score_titles() -> dict[str, str]:
    return {
        "rmse": tr("RMSE"),
        "r2": "R²",
        "log_loss": tr("log-loss"),
        "auc": tr("AUC"),
        "error": tr("error rate"),
    }


def row_means(loss: Loss, y: Floats, eta: Floats, counts: Floats) -> Floats:
    """What the scores are made from, and what is averaged over folds."""
    shares = counts / counts.sum()
    if loss.binary:
        return np.concatenate([each.score(loss, y, eta[None], shares) for each in (LOSS, AUC, ERROR)])
    with np.errstate(over="ignore", invalid="ignore"):
        return np.array([shares @ (y - loss.mean(eta)) ** 2])


def scores_from(means: Floats, loss: Loss, y: Floats, counts: Floats) -> Scores:
    """R² = 1 − MSE/Var(y), against the mean of these rows themselves."""
    if loss.binary:
        found = dict(zip(("log_loss", "auc", "error"), means.tolist(), strict=True))
    else:
        variance = float(np.average((y - np.average(y, weights=counts)) ** 2, weights=counts))
        varies, squared_error = variance > 0 and np.ptp(y[counts > 0]) > 0, float(means[0])
        found = {"rmse": math.sqrt(squared_error), "r2": 1 - squared_error / variance if varies else math.nan}
    return {name: value if math.isfinite(value) else None for name, value in found.items()}


def scores(loss: Loss, y: Floats, eta: Floats, counts: Floats) -> Scores:
    return scores_from(row_means(loss, y, eta, counts), loss, y, counts)


def linear_predictor(
    problem: Problem, weights: Floats, intercept: float, X: Floats, offset: Floats | None
) -> Floats:
    """η of other rows. Centring them first keeps the digits that a large mean would cost."""
    used = np.flatnonzero(weights)
    eta = (X[:, used] - problem.means[used]) @ (weights / problem.scales)[used] + intercept
    return eta if offset is None else eta + offset

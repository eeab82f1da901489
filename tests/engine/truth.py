"""The objective and its minimisers, worked out without normviz."""

import itertools
import warnings

import cvxpy
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

CONVEX = [
    {"penalty": "ridge"},
    {"penalty": "lasso"},
    {"penalty": "elastic-net", "l1_ratio": 0.3},
    {"penalty": "lp", "p": 1.01},
    {"penalty": "lp", "p": 1.5},
    {"penalty": "lp", "p": 10},
    {"penalty": "linf"},
]
NON_CONVEX = [{"penalty": "lp", "p": 0.1}, {"penalty": "lp", "p": 0.7}, {"penalty": "l0"}]


def name_of(model):
    return "-".join(map(str, model.values()))


def standardised(X):
    """Z and the columns' scales. A constant column becomes zeros."""
    centred = X - X.mean(axis=0)
    centred -= centred.mean(axis=0)
    varies = np.ptp(X, axis=0) > 0
    scales = np.where(varies, centred.std(axis=0), 1.0)
    return centred / scales * varies, scales


def penalty_of(w, penalty, l1_ratio=0.5, p=None):
    size = np.abs(w)
    if penalty == "lp":
        return (size**p).sum(axis=-1) / max(p, 1)
    if penalty in ("linf", "l0"):
        return size.max(axis=-1) if penalty == "linf" else (size > 0).sum(axis=-1)
    r = {"lasso": 1, "ridge": 0}.get(penalty, l1_ratio)
    return r * size.sum(axis=-1) + (1 - r) / 2 * (size**2).sum(axis=-1)


def loss_of(predictor, y, loss):
    if loss == "squared":
        return ((y - predictor) ** 2).mean(axis=-1) / 2
    return np.logaddexp(0, (1 - 2 * y) * predictor).mean(axis=-1)


def objective_of(fit, X, y, loss, model):
    Z, scales = standardised(X)
    w = fit.coef * scales
    predictor = fit.intercept + X.mean(axis=0) @ fit.coef + Z @ w
    return loss_of(predictor, y, loss) + fit.alpha * penalty_of(w, **model)


def convex_minimum(X, y, alpha, loss, model):
    """The objective at cvxpy's answer, which can only be too high."""
    Z = standardised(X)[0]
    w, b = cvxpy.Variable(Z.shape[1]), cvxpy.Variable()
    if loss == "squared":
        misfit = cvxpy.sum_squares(y - b - Z @ w) / (2 * len(y))
    else:
        misfit = cvxpy.sum(cvxpy.logistic(cvxpy.multiply(1 - 2 * y, b + Z @ w))) / len(y)
    if model["penalty"] == "lp":
        size = cvxpy.sum(cvxpy.power(cvxpy.abs(w), model["p"])) / model["p"]
    elif model["penalty"] == "linf":
        size = cvxpy.norm_inf(w)
    else:
        r = {"lasso": 1, "ridge": 0}.get(model["penalty"], model.get("l1_ratio"))
        size = r * cvxpy.norm1(w) + (1 - r) / 2 * cvxpy.sum_squares(w)
    with warnings.catch_warnings(action="ignore"):
        problem = cvxpy.Problem(cvxpy.Minimize(misfit + alpha * size))
        try:
            problem.solve("CLARABEL")
        except cvxpy.SolverError:
            problem.solve("SCS")
    return loss_of(b.value + Z @ w.value, y, loss) + alpha * penalty_of(w.value, **model)


def least_loss(Z, y, loss):
    design = np.column_stack([np.ones(len(y)), Z])
    if loss == "squared":
        return loss_of(design @ np.linalg.lstsq(design, y, rcond=1e-9)[0], y, loss)

    def value(x):
        return loss_of(design @ x, y, loss), (expit(design @ x) - y) @ design / len(y)

    return minimize(value, np.zeros(design.shape[1]), jac=True, options={"gtol": 1e-10}).fun


def best_of_each_size(X, y, loss):
    Z, columns = standardised(X)[0], range(X.shape[1])
    return np.array(
        [
            min(least_loss(Z[:, list(subset)], y, loss) for subset in itertools.combinations(columns, size))
            for size in range(len(columns) + 1)
        ]
    )

"""Fits and their prediction errors, by scikit-learn and NumPy. Only the rows come from normviz."""

import numpy as np
from sklearn.linear_model import lasso_path

from normviz._model.new_rows import generated_rows


def rows_of(step):
    data = step.query("data")
    return data.X, data.y


def new_rows_of(step):
    new = generated_rows(step.query("table"), step.query("data"))
    return new.X, new.y


def standardised(X, at=None):
    return ((X if at is None else at) - X.mean(axis=0)) / X.std(axis=0)


def ridge_weights(X, y, alpha):
    """At α = 0, those of least norm. `y` may have a column for each of many training sets."""
    U, s, Vt = np.linalg.svd(standardised(X), full_matrices=False)
    factors = np.where(s > 1e-10, s / np.maximum(s**2 + len(y) * alpha, 1e-300), 0)
    return (Vt.T * factors) @ U.T @ (y - y.mean(axis=0))


def ridge(X, y, alpha, at):
    return standardised(X, at) @ ridge_weights(X, y, alpha) + y.mean(axis=0)


def lasso_weights(X, y, alphas):
    """A row for each of the falling αs."""
    return lasso_path(standardised(X), y - y.mean(), alphas=alphas, tol=1e-9, max_iter=100_000)[1].T


def mse(predicted, y):
    return float(np.mean((predicted - y) ** 2))


def errors_of(weights, X, y, at, truth):
    """Of each row of weights, which were fitted to X and y."""
    return ((weights @ standardised(X, at).T + y.mean() - truth) ** 2).mean(axis=1)


def ridge_errors(X, y, alphas, at, truth):
    U, s, Vt = np.linalg.svd(standardised(X), full_matrices=False)
    factors = s / (s**2 + len(y) * np.reshape(alphas, (-1, 1)))
    return errors_of((factors * (U.T @ (y - y.mean()))) @ Vt, X, y, at, truth)


def cross_validated(errors, X, y, folds):
    """The mean and its standard error. `errors` takes the training X and y, and the left-out X and y."""
    by_fold = np.array(
        [errors(X[folds != k], y[folds != k], X[folds == k], y[folds == k]) for k in np.unique(folds)]
    )
    return by_fold.mean(axis=0), by_fold.std(axis=0, ddof=1) / np.sqrt(len(by_fold))


def ridge_cross_validated(step, alphas):
    return cross_validated(
        lambda X, y, *out: ridge_errors(X, y, alphas, *out), *rows_of(step), step.query("fold_labels")
    )


def powers(x):
    return x[:, None] ** np.arange(1, 10)

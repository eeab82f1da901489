"""Fits to a step's table by NumPy and scikit-learn alone."""

import numpy as np
from sklearn.linear_model import ElasticNet


def standardised(step):
    """Z, and y less its mean."""
    data = step.query("data")
    return (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()


def ridge(Z, y, alpha=0.0):
    return np.linalg.solve(Z.T @ Z / len(y) + alpha * np.eye(Z.shape[1]), Z.T @ y / len(y))


def lasso(Z, y, alpha, l1_ratio=1.0):
    return ElasticNet(alpha, l1_ratio=l1_ratio, tol=1e-12, max_iter=100_000).fit(Z, y).coef_


def weights(step, model=0):
    """What the step's figure draws."""
    return step.picture("coefficients").models[model].fit.weights

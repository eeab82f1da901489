"""Any model's objective and its least value, from docs/mathematics.md and without normviz."""

import itertools
import warnings

import cvxpy
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, huber

# Each loss by row: for NumPy, its derivative in η, and for cvxpy.
LOSSES = {
    "squared": (
        lambda y, eta, _: (y - eta) ** 2 / 2,
        lambda y, eta, _: eta - y,
        lambda y, eta, _: cvxpy.square(y - eta) / 2,
    ),
    "logistic": (
        lambda y, eta, _: np.logaddexp(0, (1 - 2 * y) * eta),
        lambda y, eta, _: expit(eta) - y,
        lambda y, eta, _: cvxpy.logistic(cvxpy.multiply(1 - 2 * y, eta)),
    ),
    "poisson": (
        lambda y, eta, _: np.exp(np.minimum(eta, 300)) - y * eta,
        lambda y, eta, _: np.exp(np.minimum(eta, 300)) - y,
        lambda y, eta, _: cvxpy.exp(eta) - cvxpy.multiply(y, eta),
    ),
    "huber": (
        lambda y, eta, delta: huber(delta, y - eta),
        lambda y, eta, delta: np.clip(eta - y, -delta, delta),
        lambda y, eta, delta: cvxpy.huber(y - eta, delta) / 2,
    ),
}


def _scad(t, a, gamma):
    middle = (2 * gamma * a * t - t**2 - a**2) / (2 * (gamma - 1))
    return np.where(t <= a, a * t, np.where(t <= gamma * a, middle, (gamma + 1) * a**2 / 2))


class Oracle:
    """Row weights must be whole numbers: they are carried out by repeating the rows."""

    def __init__(self, X, y, *, loss="squared", penalty="lasso", standardize=True, **model):
        self.loss, self.penalty, self.standardize, self.model = loss, penalty, standardize, model
        rows = np.repeat(np.arange(len(y)), np.asarray(model.get("sample_weight", 1), dtype=int))
        X, self.y = np.asarray(X, dtype=float)[rows], np.asarray(y, dtype=float)[rows]
        self.offset = np.asarray(model.get("offset", np.zeros(len(y))))[rows]
        self.delta = (
            model.get("delta") or (np.subtract(*np.percentile(self.y, [75, 25])) or np.ptp(self.y) or 1) / 10
        )
        self.means, varies = X.mean(axis=0), np.ptp(X, axis=0) > 0
        centred = X - self.means
        centred -= centred.mean(axis=0)
        self.scales = np.where(varies & standardize, centred.std(axis=0), 1.0)
        self.Z = centred / self.scales * varies
        self.factors = np.asarray(model.get("penalty_factor", np.ones(X.shape[1])), dtype=float)
        labels = np.asarray(model.get("groups", np.arange(X.shape[1])))
        self.groups = [np.flatnonzero(labels == label) for label in np.unique(labels)]
        if penalty == "adaptive-lasso":
            self.factors = self.factors / np.maximum(np.abs(self.pilot()), 1e-9)

    @property
    def convex(self):
        return self.penalty not in ("l0", "mcp", "scad") and not (
            self.penalty == "lp" and self.model["p"] < 1
        )

    def mean_loss(self, eta):
        return LOSSES[self.loss][0](self.y, eta + self.offset, self.delta).mean(axis=-1)

    def slopes(self, eta):
        return LOSSES[self.loss][1](self.y, eta + self.offset, self.delta) / len(self.y)

    def smooth_fit(self, columns, ridge=0.0):
        """The least loss on some columns, and their weights."""
        design = np.column_stack([np.ones(len(self.y)), self.Z[:, list(columns)]])
        ridges = ridge * (np.arange(design.shape[1]) > 0)

        def value(x):
            eta = design @ x
            return self.mean_loss(eta) + ridges @ x**2 / 2, self.slopes(eta) @ design + ridges * x

        found = minimize(value, np.zeros(design.shape[1]), jac=True, options={"gtol": 1e-12})
        return found.fun, found.x[1:]

    def pilot(self):
        """For data whose unpenalised fit exists whenever it is unique."""
        unique = np.linalg.matrix_rank(self.Z) == self.Z.any(axis=0).sum()
        return self.smooth_fit(range(self.Z.shape[1]), 0.0 if unique else 1.0)[1]

    def _group_matrix(self, group):
        if not self.standardize:
            return np.eye(len(group)) * len(group) ** 0.5
        return self.Z[:, group] * (np.linalg.matrix_rank(self.Z[:, group], 1e-6) / len(self.y)) ** 0.5

    def term(self, w, alpha):
        t, a, model = np.abs(w), alpha * self.factors, self.model
        match self.penalty:
            case "linf":
                return (a * t).max(axis=-1)
            case "group-lasso":
                return sum(
                    a[g[0]] * np.linalg.norm(w[..., g] @ self._group_matrix(g).T, axis=-1)
                    for g in self.groups
                )
            case "l0":
                terms = a * (t > 0)
            case "lp":
                terms = a * t ** model["p"] / max(model["p"], 1)
            case "mcp":
                gamma = model.get("gamma", 3)
                terms = np.where(t <= gamma * a, a * t - t**2 / (2 * gamma), gamma * a**2 / 2)
            case "scad":
                terms = _scad(t, a, model.get("gamma", 3.7))
            case _:
                terms = a * (self._l1_ratio * t + (1 - self._l1_ratio) / 2 * t**2)
        return terms.sum(axis=-1)

    @property
    def _l1_ratio(self):
        return {"lasso": 1, "adaptive-lasso": 1, "ridge": 0, "elastic-net": self.model.get("l1_ratio", 0.5)}[
            self.penalty
        ]

    def objective(self, fit):
        w = fit.coef * self.scales
        return self.mean_loss(fit.intercept + self.means @ fit.coef + self.Z @ w) + self.term(w, fit.alpha)

    def convex_minimum(self, alpha):
        """The objective at cvxpy's answer, which can only be too high."""
        w, b, f = cvxpy.Variable(self.Z.shape[1]), cvxpy.Variable(), self.factors
        misfit = cvxpy.sum(LOSSES[self.loss][2](self.y, b + self.Z @ w + self.offset, self.delta)) / len(
            self.y
        )
        match self.penalty:
            case "linf":
                size = cvxpy.norm_inf(cvxpy.multiply(f, w))
            case "group-lasso":
                size = sum(f[g[0]] * cvxpy.norm2(self._group_matrix(g) @ w[g]) for g in self.groups)
            case "lp":
                size = f @ cvxpy.power(cvxpy.abs(w), self.model["p"]) / self.model["p"]
            case _:
                size = f @ (self._l1_ratio * cvxpy.abs(w) + (1 - self._l1_ratio) / 2 * cvxpy.square(w))
        with warnings.catch_warnings(action="ignore"):
            problem = cvxpy.Problem(cvxpy.Minimize(misfit + alpha * size))
            try:
                problem.solve("CLARABEL")
            except cvxpy.SolverError:
                problem.solve("SCS")
        return self.mean_loss(b.value + self.Z @ w.value) + self.term(w.value, alpha)

    def best_subset(self, alpha):
        columns = range(self.Z.shape[1])
        subsets = (each for size in range(len(columns) + 1) for each in itertools.combinations(columns, size))
        return min(self.smooth_fit(each)[0] + alpha * self.factors[list(each)].sum() for each in subsets)

    def profile(self, weights):
        """The loss at each of many weights, with the intercept found by bisection."""
        eta = weights @ self.Z.T
        reach = np.abs(eta + self.offset).max(axis=1) + np.abs(self.y).max() + 20
        low, high = -reach, reach
        for _ in range(36):
            middle = (low + high) / 2
            above = self.slopes(eta + middle[:, None]).sum(axis=1) > 0
            low, high = np.where(above, low, middle), np.where(above, middle, high)
        return self.mean_loss(eta + middle[:, None])

    def least_near(self, fit):
        """The least objective among small moves of the intercept and the weights, singly and together."""
        w, random = fit.coef * self.scales, np.random.RandomState(0)
        along = np.vstack([np.eye(len(w) + 1), random.randn(200, len(w) + 1) * np.append(w != 0, True)])
        moves = 1e-4 * (np.abs(w).max() or 1e-3) * np.vstack([along, -along])
        weights = w + moves[:, :-1]
        eta = fit.intercept + self.means @ fit.coef + moves[:, -1:] + weights @ self.Z.T
        return (self.mean_loss(eta) + self.term(weights, fit.alpha)).min()

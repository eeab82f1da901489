"""The quadratic loss of a step's table, worked out by hand, for the lessons that draw it."""

import cvxpy as cp
import numpy as np


class Bowl:
    def __init__(self, step):
        data = step.query("data")
        self.Z, self.y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
        self.H = self.Z.T @ self.Z / len(self.y)
        self.optimum = np.linalg.lstsq(self.Z, self.y)[0]

    def loss(self, w):
        return ((self.y - np.asarray(w) @ self.Z.T) ** 2).mean(axis=-1) / 2

    def gradient(self, w):
        return self.Z.T @ (self.Z @ w - self.y) / len(self.y)

    def ridge(self, alpha):
        """As least squares with made-up rows."""
        rows = np.sqrt(len(self.y) * alpha) * np.eye(len(self.H))
        return np.linalg.lstsq(np.vstack([self.Z, rows]), np.append(self.y, 0 * self.optimum))[0]

    def within(self, radius, p):
        """The least loss in a ball."""
        w = cp.Variable(len(self.H))
        cp.Problem(cp.Minimize(cp.quad_form(w - self.optimum, self.H)), [cp.norm(w, p) <= radius]).solve(
            "CLARABEL"
        )
        return w.value

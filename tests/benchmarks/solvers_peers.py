"""The contestants in solvers.py. Each starts from raw arrays, and returns its seconds and its answer."""

import shutil
import subprocess
import tempfile
import time
import warnings
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn import linear_model
from sklearn.model_selection import PredefinedSplit

import normviz
from normviz._engine.path import Path as FitPath
from normviz._engine.penalties import L0
from normviz._engine.problem import Problem


@dataclass(frozen=True)
class Data:
    kind: str  # "path", "validation" or "subsets"
    loss: str
    l1_ratio: float
    X: np.ndarray
    y: np.ndarray
    alphas: np.ndarray
    folds: np.ndarray


@dataclass(frozen=True)
class Contestant:
    """`run(tolerance)` gives (seconds, answer). The first tolerance is the tool's default."""

    name: str
    run: object
    tolerances: tuple = (None,)


def timed(function):
    def run(tolerance):
        with warnings.catch_warnings(action="ignore"):
            start = time.perf_counter()
            answer = function(tolerance)
            return time.perf_counter() - start, answer

    return run


def ours(data):
    penalty = {0: "ridge", 1: "lasso"}.get(data.l1_ratio, "elastic-net")
    model = {"alphas": data.alphas, "penalty": penalty, "l1_ratio": data.l1_ratio, "loss": data.loss}

    def run(_):
        if data.kind == "subsets":
            best = FitPath(Problem(data.X, data.y), L0()).subsets()
            return np.array([2 * len(data.y) * solution.loss for solution in best[1:]])
        if data.kind == "validation":
            return normviz.cross_validate(data.X, data.y, folds=data.folds, **model).mean
        return normviz.fit_path(data.X, data.y, **model).coefs

    return Contestant("normviz", timed(run))


def scikit_learn(data):
    rows, columns = data.X.shape

    def standardised(order):
        Z = np.subtract(data.X, data.X.mean(axis=0), order=order)
        scales = np.sqrt(np.einsum("ij,ij->j", Z, Z) / rows)
        Z /= scales
        return Z, data.y - data.y.mean(), scales

    def descent(tolerance):
        Z, y, scales = standardised("F")
        options = {"l1_ratio": data.l1_ratio, "alphas": data.alphas, "tol": tolerance, "max_iter": 10**6}
        return linear_model.enet_path(Z, y, copy_X=False, **options)[1].T / scales

    def lars(_):
        Z, y, scales = standardised("K")
        options = {"method": "lasso", "alpha_min": data.alphas[-1], "max_iter": 10**6, "copy_X": False}
        knots, _, weights = linear_model.lars_path(Z, y, Gram="auto" if rows > columns else None, **options)
        place = np.interp(-data.alphas, -knots, np.arange(len(knots)))
        above = np.minimum(place.astype(int), len(knots) - 2)
        return (weights[:, above] * (above + 1 - place) + weights[:, above + 1] * (place - above)).T / scales

    def ridge(solver):
        def run(_):
            Z, y, scales = standardised("K")
            model = linear_model.Ridge(rows * data.alphas, fit_intercept=False, solver=solver, copy_X=False)
            return model.fit(Z, np.tile(y[:, None], len(data.alphas))).coef_ / scales

        return Contestant(f"scikit-learn {solver}", timed(run))

    def validation(tolerance):
        Z, y, _ = standardised("F")
        options = {
            "alphas": data.alphas,
            "cv": PredefinedSplit(data.folds),
            "tol": tolerance,
            "max_iter": 10**6,
        }
        return linear_model.LassoCV(**options).fit(Z, y).mse_path_.mean(axis=1)

    ladder = (1e-4, 1e-7, 1e-8, 5e-9, 1e-9, 1e-10)
    if data.kind == "subsets" or data.loss == "logistic":
        return []
    if data.kind == "validation":
        return [Contestant("scikit-learn", timed(validation), (1e-4, 5e-9))]
    if data.l1_ratio == 0:
        return [ridge("svd"), ridge("cholesky")]
    found = [Contestant("scikit-learn", timed(descent), ladder)]
    return [*found, Contestant("scikit-learn LARS", timed(lars))] if data.l1_ratio == 1 else found


class R:
    """One R process that times itself, so that starting it and passing it data cost the peers nothing."""

    def __init__(self):
        self._folder = tempfile.TemporaryDirectory()
        self._process = None
        if shutil.which("Rscript"):
            command = ["Rscript", str(Path(__file__).with_name("solvers.R")), self._folder.name]
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
            )
        self.packages = [name for name in ("glmnet", "leaps") if self._process and self._ask(f"has {name}")]

    def close(self):
        if self._process:
            self._process.communicate()
        self._folder.cleanup()

    def _ask(self, line):
        print(line, file=self._process.stdin, flush=True)
        return float(self._process.stdout.readline())

    def contestants(self, data):
        package = "leaps" if data.kind == "subsets" else "glmnet"
        if package not in self.packages:
            print(f"R's {package} is not installed, so it is left out.")
            return []
        folder = Path(self._folder.name)
        for name in ("X", "y", "alphas", "folds"):
            getattr(data, name).T.astype(float).tofile(folder / name)
        self._ask("load")
        family = {"squared": "gaussian", "logistic": "binomial"}.get(data.loss, data.loss)

        def run(tolerance):
            # y has variance 1, so glmnet's lambda and alpha are our α and l1_ratio.
            seconds = self._ask(f"{data.kind} {family} {data.l1_ratio} {tolerance or 0}")
            answer = np.fromfile(folder / "result")
            return seconds, answer if data.kind == "subsets" else answer.reshape(-1, data.X.shape[1])

        if package == "leaps":
            return [Contestant(package, run)]
        return [Contestant(package, run, tuple(10.0**-power for power in (7, *range(8, 25))))]

"""Exported scripts suit each generation of scikit-learn and glmnet, though only one of each is installed.

The others' interfaces are laid over the installed solver. To run the scripts on real versions too, list
their `python` and `Rscript` programs in NORMVIZ_TEST_INTERPRETERS, separated as in PATH.
"""

import os
import runpy
import subprocess
from pathlib import Path

import numpy as np
import pytest
from sklearn import linear_model
from sklearn.base import BaseEstimator

import normviz
from normviz._engine.conventions import conventions
from normviz._engine.losses import Logistic
from normviz._engine.penalties import ElasticNet
from normviz._engine.problem import Problem
from tests.cli.test_scripts import FITS, HAS_GLMNET

INTERPRETERS = list(filter(None, os.environ.get("NORMVIZ_TEST_INTERPRETERS", "").split(os.pathsep)))
LOGISTIC_FITS = [words for words in FITS if "two-class" in words]
Installed = linear_model.LogisticRegression


class Generation(BaseEstimator):
    def solve(self, Z, y, strength, share):
        model = Installed(l1_ratio=share, solver=self.solver, tol=self.tol, max_iter=self.max_iter)
        given = {"alpha": strength} if hasattr(model, "alpha") else {"C": 1 / max(strength, 1e-300)}
        model.set_params(random_state=0, **given).fit(Z, y)
        self.coef_, self.intercept_ = model.coef_, model.intercept_


class Before18(Generation):
    def __init__(self, *, solver, tol, max_iter, penalty="l2", C=1.0, l1_ratio=None, random_state=None):
        self.solver, self.tol, self.max_iter, self.random_state = solver, tol, max_iter, random_state
        self.penalty, self.C, self.l1_ratio = penalty, C, l1_ratio

    def fit(self, Z, y):
        assert (self.penalty == "elasticnet") == (self.l1_ratio is not None)
        self.solve(Z, y, 1 / self.C, self.l1_ratio or 0.0)


class From110(Generation):
    def __init__(self, *, solver, tol, max_iter, alpha=1.0, C="deprecated", l1_ratio=0.0, random_state=None):
        self.solver, self.tol, self.max_iter, self.random_state = solver, tol, max_iter, random_state
        self.alpha, self.C, self.l1_ratio = alpha, C, l1_ratio

    def fit(self, Z, y):
        assert self.C == "deprecated"
        self.solve(Z, y, self.alpha, self.l1_ratio)


def exported(run, words, name):
    run.ok("export", *words.split(), "-o", name)
    return list(run.json("fit", *words.split())["coefficients"].values())


def from_r(program, preparation=""):
    code = "source('fit.R'); write(format(coefficients, digits = 15), 'out')"
    return coefficients_from(program, "-e", f"options(warn = 2); {preparation}{code}")


def from_python(program):
    code = "import numpy, runpy; numpy.savetxt('out', runpy.run_path('fit.py')['coefficients'])"
    return coefficients_from(program, "-W", "error", "-c", code)


def coefficients_from(*command):
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
    return np.loadtxt("out")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("generation", [Before18, From110])
@pytest.mark.parametrize("words", LOGISTIC_FITS)
def test_other_generations_of_scikit_learn(run, monkeypatch, words, generation):
    ours = exported(run, words, "fit.py")
    monkeypatch.setattr(linear_model, "LogisticRegression", generation)
    np.testing.assert_allclose(runpy.run_path("fit.py")["coefficients"], ours, rtol=1e-4, atol=1e-9)


@pytest.mark.skipif(not HAS_GLMNET, reason="needs R and glmnet")
@pytest.mark.parametrize(
    "interface",
    [
        "function(..., thresh, maxit) solve_with(..., settings = list(thresh = thresh, maxit = maxit))",
        "function(..., control) solve_with(..., settings = control)",
    ],
    ids=["4", "5"],
)
def test_each_generation_of_glmnet(run, interface):
    ours = exported(run, "sample:hitters --alpha 3", "fit.R")
    preparation = (
        "solve_with <- function(..., settings) {"
        "  if ('control' %in% names(formals(glmnet::glmnet))) settings <- list(control = settings);"
        "  do.call(glmnet::glmnet, c(list(...), settings)) };"
        f"glmnet <- {interface};"
    )
    np.testing.assert_allclose(from_r("Rscript", preparation), ours, rtol=1e-4, atol=1e-9)


@pytest.mark.parametrize("program", INTERPRETERS)
def test_real_versions(run, program):
    in_r = Path(program).stem == "Rscript"
    for words in FITS:
        ours = exported(run, words, "fit.R" if in_r else "fit.py")
        theirs = from_r(program) if in_r else from_python(program)
        np.testing.assert_allclose(theirs, ours, rtol=1e-4, atol=1e-9, err_msg=words)


@pytest.mark.filterwarnings("error")
def test_the_window_s_lines_give_our_logistic_fit():
    data = normviz.load("sample:two-class")
    problem = Problem(data.X, data.y, loss=Logistic())
    earlier, later = conventions(problem, ElasticNet(0.5))[:2]
    assert (earlier.note, later.note) == ('l1_ratio = 0.5; < 1.8: penalty = "elasticnet"', "l1_ratio = 0.5")
    ours = normviz.fit(data.X, data.y, loss="logistic", penalty="elastic-net", l1_ratio=0.5, alpha=0.05)
    shared = {"l1_ratio": 0.5, "solver": "saga", "tol": 1e-10, "max_iter": 100_000}
    for model, line in ((Before18(penalty="elasticnet", **shared), earlier), (From110(**shared), later)):
        model.set_params(**{line.parameter: line.from_alpha(0.05)}).fit(problem.Z, problem.y)
        np.testing.assert_allclose(model.coef_.ravel() / data.X.std(axis=0), ours.coef, rtol=1e-4)

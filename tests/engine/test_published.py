"""Tables printed in books and papers."""

import json
import os
from pathlib import Path

import numpy as np
import pytest

import normviz
from normviz._engine.path import Path as FitPath
from normviz._engine.penalties import L0, Lasso
from normviz._engine.problem import Problem

FOLDER = Path(__file__).parents[1] / "fixtures" / "published"
PRINTED = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def named(fit, data):
    return {"intercept": fit.intercept} | {n: c for n, c in zip(data.names, fit.coef, strict=True) if c}


def test_the_diabetes_lasso_takes_its_twelve_steps():
    data = normviz.load("sample:diabetes")
    path = FitPath(Problem(data.X, data.y), Lasso())
    np.testing.assert_allclose(path.knots[:-1], PRINTED["diabetes_lasso"]["knots"][:12], rtol=1e-5)
    used = [np.zeros(10)] + [path.at(alpha).weights != 0 for alpha in (path.knots[:-1] + path.knots[1:]) / 2]
    assert (np.diff(used, axis=0) @ np.arange(1, 11)).tolist() == PRINTED["diabetes_lasso"]["actions"]


def test_the_best_subsets_of_hitters():
    data = normviz.load("sample:hitters")
    path = FitPath(Problem(data.X, data.y), L0())
    null, *best = (fit.loss for fit in path.subsets())
    np.testing.assert_allclose(1 - np.array(best) / null, PRINTED["hitters_best_r2"]["values"], atol=1e-7)
    six = normviz.fit(data.X, data.y, penalty="l0", alpha=(best[4] - best[6]) / 2)
    assert named(six, data) == pytest.approx(PRINTED["hitters_best_six"]["values"], rel=1e-6)


def test_ridge_on_hitters():
    data, printed = normviz.load("sample:hitters"), PRINTED["hitters_ridge"]
    fit = normviz.fit(data.X, data.y, penalty="ridge", alpha=printed["alpha"])
    assert named(fit, data) == pytest.approx(printed["values"], rel=2e-4, abs=2e-5)


@pytest.mark.parametrize("penalty", ["ridge", "lasso", "linf", "l0"])
@pytest.mark.parametrize(("name", "digits"), [("nist_longley", 11), ("nist_filip", 7)])
def test_certified_least_squares(name, digits, penalty):
    table = np.loadtxt(FOLDER / f"{name}.csv", delimiter=",", skiprows=1)
    X = table[:, 1:] ** np.arange(1, 11) if name == "nist_filip" else table[:, 1:]
    fit = normviz.fit(X, table[:, 0], alpha=0, penalty=penalty)
    np.testing.assert_allclose([fit.intercept, *fit.coef], PRINTED[name]["values"], rtol=10.0**-digits)


@pytest.mark.skipif(
    "NORMVIZ_PROSTATE" not in os.environ, reason="the table's licence keeps it out of the project"
)
def test_the_mcp_fit_in_the_manual_of_ncvreg():
    data = normviz.load(os.environ["NORMVIZ_PROSTATE"], target="lpsa", drop=["train"])
    printed = [0.53179, 0.60390, -0.01531, 0.08875, 0.67256, 0, 0, 0.00168]
    fit = normviz.fit(data.X, data.y, penalty="mcp", alpha=0.05, gamma=3)
    np.testing.assert_allclose(fit.coef, printed, atol=1e-4, rtol=0)
    assert (fit.coef == 0).tolist() == [each == 0 for each in printed]

"""Exported scripts are run, and must give our numbers."""

import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from normviz._engine.conventions import conventions
from normviz._engine.penalties import Ridge
from normviz._engine.problem import Problem

FITS = [
    "sample:diabetes --penalty ridge --alpha 1",
    "sample:hitters --alpha 3",
    "sample:penguins --penalty elastic-net --l1-ratio 0.3 --alpha 2 --no-standardize",
    "sample:diabetes --alpha 0",
    "sample:polynomial --degree 1 --alpha 0.1",
    "sample:breast-cancer --alpha 0.03",
    "sample:two-class --penalty ridge --alpha 0.05",
    "sample:two-class --penalty elastic-net --alpha 0.05",
    "sample:two-class --alpha 0",
]
HAS_GLMNET = (
    shutil.which("Rscript")
    and not subprocess.run(
        ["Rscript", "-e", "loadNamespace('glmnet')"], capture_output=True, check=False
    ).returncode
)


def exported(run, words, name):
    Path("it’s here").mkdir()
    run.ok("export", *words.split(), "-o", Path("it’s here", name))
    return list(run.json("fit", *words.split())["coefficients"].values())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("words", FITS)
def test_scikit_learn(run, words):
    name = "my 'fit'.py" if sys.platform == "win32" else 'my "fit".py'  # Windows allows no " in a name
    ours = exported(run, words, name)
    np.testing.assert_allclose(
        runpy.run_path(f"it’s here/{name}")["coefficients"], ours, rtol=1e-4, atol=1e-9
    )


@pytest.mark.skipif(not HAS_GLMNET, reason="needs R and glmnet")
@pytest.mark.parametrize("words", FITS)
@pytest.mark.sweep(every=2)
def test_glmnet(run, words):
    ours = exported(run, words, "fit.R")
    code = "source(dir(pattern = 'fit.R', recursive = TRUE)); write(format(coefficients, digits = 15), 'out')"
    subprocess.run(["Rscript", "-e", "options(warn = 2)", "-e", code], check=True, capture_output=True)
    np.testing.assert_allclose(np.loadtxt("out"), ours, rtol=1e-4, atol=1e-9)


def test_strength_one_means_something_else_in_each_tool():
    import normviz

    data = normviz.load("sample:diabetes")
    found = {each.tool: each for each in conventions(Problem(data.X, data.y), Ridge())}

    def s1(alpha):
        return normviz.fit(data.X, data.y, penalty="ridge", alpha=alpha).coef[4] * data.X[:, 4].std()

    alphas = found["scikit-learn Ridge"].to_alpha(1), found["glmnet"].to_alpha(1), 1
    assert [round(s1(alpha), 1) for alpha in alphas] == [-30.1, -15.8, 0.3]
    # Descent on the mean squared error with PyTorch's rule comes to rest at our fit.
    Z, w = Problem(data.X, data.y).Z, np.zeros(10)
    for _ in range(500):
        w -= 0.1 * (2 * Z.T @ (Z @ w - data.y) / len(Z) + found["PyTorch SGD"].from_alpha(1) * w)
    assert w[4] == pytest.approx(s1(1))

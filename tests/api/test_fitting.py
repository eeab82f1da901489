import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import Ridge

import normviz

RANDOM = np.random.RandomState(0)
X = RANDOM.randn(30, 3) * [1, 10, 100]
Y = X @ [1, 0.1, 0] + RANDOM.randn(30)


def changed(array, value):
    array = array.copy()
    array.flat[4] = value
    return array


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"X": changed(X, np.nan)}, r"X has a missing value \(NaN\) at index \[1, 1\]"),
        ({"y": changed(Y, np.inf)}, "y has an infinite value"),
        ({"y": Y[1:]}, "each of the 30 rows"),
        ({"X": np.zeros((30, 0))}, "at least one row and one column"),
        ({"X": [["a"]] * 30}, "numbers only"),
        ({"alpha": -1}, "not negative"),
        ({"alpha": "1"}, "must be a number"),
        ({"penalty": "l3"}, "no penalty called 'l3'"),
        ({"penalty": "lp"}, "needs a value for p"),
        ({"penalty": "lp", "p": 0}, "p must be from"),
        ({"penalty": "elastic-net", "l1_ratio": 2}, "l1_ratio must be from 0 to 1"),
        ({"loss": "hinge"}, "no loss called"),
        ({"loss": "logistic"}, "two classes, but this one has 30"),
    ],
)
def test_bad_input_is_refused_with_its_cause(arguments, cause):
    with pytest.raises(normviz.NormvizError, match=cause):
        normviz.fit(**{"X": X, "y": Y, "alpha": 0.1} | arguments)


def test_without_standardising_ridge_matches_scikit_learn():
    fit = normviz.fit(pd.DataFrame(X), pd.Series(Y), alpha=2, penalty="ridge", standardize=False)
    peer = Ridge(alpha=2 * len(Y)).fit(X, Y)
    np.testing.assert_allclose(fit.coef, peer.coef_)
    np.testing.assert_allclose(fit.predict(X), peer.predict(X))


def test_inputs_stay_as_they_were_and_results_are_read_only():
    table, target = X.copy(), Y.copy()
    path = normviz.fit_path(table, target)
    assert table.flags.writeable and (table == X).all() and (target == Y).all()
    assert not any(a.flags.writeable for a in (path.alphas, path.coefs, path.intercepts, path.at(0.1).coef))


def test_the_later_label_is_the_positive_class():
    labels = np.where(Y > 0, "yes", "no")
    chances = normviz.fit(X, labels, alpha=0.05, loss="logistic").predict(X)
    assert chances[Y > 0].mean() > 0.5 > chances[Y <= 0].mean()


def test_partly_separable_classes_have_no_fit_without_a_penalty():
    table = np.column_stack([X[:, 2], np.arange(30) < 4])
    labels = (np.arange(30) < 4) | (np.arange(30) % 2 == 0)
    for model in ({"alpha": 0}, {"alpha": 1e-4, "penalty": "l0"}):
        with pytest.raises(normviz.NormvizError, match="separable"):
            normviz.fit(table, labels, loss="logistic", **model)
    assert normviz.fit_path(table, labels, alphas=[1, 0.01, 0], loss="logistic").alphas.tolist() == [1, 0.01]
    assert normviz.fit_path(
        table, labels, alphas=[1, 1e-4], loss="logistic", penalty="l0"
    ).alphas.tolist() == [1]


def test_importing_loads_no_qt():
    code = "import sys, normviz; sys.exit(any('PySide6' in name for name in sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

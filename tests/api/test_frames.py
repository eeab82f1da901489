import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import normviz

VALUES = np.random.RandomState(0).randn(20, 3)
TRUTH = VALUES @ [1, -2, 5] + 7
X, Y = pd.DataFrame(VALUES, columns=["a", "b", "c"]), pd.Series(TRUTH)


def exact(frame):
    return normviz.fit(frame, TRUTH, alpha=0)


@pytest.mark.parametrize(
    "names",
    [
        ["a", "b", "c"],
        [0, 1, 2],
        [2, "2", None],
        [1.5, np.nan, 0.0],
        pd.date_range("2024-01-01", periods=3),
        pd.MultiIndex.from_tuples([("u", 1), ("u", 2), ("v", 1)]),
    ],
    ids=["text", "positions", "mixed", "nan", "dates", "two-levels"],
)
def test_columns_are_matched_by_name(names):
    frame = X.set_axis(names, axis=1)
    shuffled = frame.iloc[:, [2, 0, 1]]
    for fit in (exact(frame), normviz.fit_path(frame, Y).at(0)):
        np.testing.assert_allclose(fit.predict(shuffled), TRUTH)
        np.testing.assert_allclose(fit.predict(shuffled.iloc[4]), TRUTH[4:5])
        assert fit.predict(shuffled.iloc[:0]).shape == (0,)


def test_other_columns_are_ignored_whatever_they_hold():
    wider = X.assign(note="text", gap=np.nan)[["note", "c", "gap", "b", "a", "note"]]
    np.testing.assert_allclose(exact(X).predict(wider), TRUTH)
    np.testing.assert_allclose(exact(X).predict(wider.iloc[2]), TRUTH[2:3])


def test_missing_columns_are_named():
    for new in (X.set_axis(["A", "b", "C"], axis=1), X[["b"]], X[["b"]].iloc[0]):
        with pytest.raises(normviz.NormvizError, match=r"lacks.*: “a”, “c”\."):
            exact(X).predict(new)


def test_without_any_of_the_names_columns_go_by_position():
    for new in (VALUES, pd.DataFrame(VALUES), X.add_prefix("new ")):
        np.testing.assert_allclose(exact(X).predict(new), TRUTH)
    np.testing.assert_allclose(exact(X).predict(pd.Series(VALUES[0])), TRUTH[:1])
    np.testing.assert_allclose(exact(VALUES).predict(X.set_axis([2, 1, 0], axis=1)), TRUTH)


def test_a_repeated_name_is_matched_only_in_the_fitted_order():
    twins = X.set_axis(["a", "a", "c"], axis=1)
    np.testing.assert_allclose(exact(twins).predict(twins.assign(more=1)), TRUTH)
    for fitted, new in ((twins, twins.iloc[:, ::-1]), (twins, X), (X, X[["a", "b", "c", "a"]])):
        with pytest.raises(normviz.NormvizError, match="more than one is called “a”"):
            exact(fitted).predict(new)


@pytest.mark.parametrize("fitted", [X["b"], X[["b"]]], ids=["series", "frame"])
def test_a_model_of_one_column(fitted):
    fit = normviz.fit(fitted, 3 * X["b"], alpha=0)
    for new in (X, X["b"], X["b"].rename("other")):
        np.testing.assert_allclose(fit.predict(new), 3 * VALUES[:, 1])
    np.testing.assert_allclose(fit.predict(X.iloc[5]), [3 * VALUES[5, 1]])
    numbered = normviz.fit(pd.DataFrame(VALUES[:, 1]), 3 * X["b"], alpha=0)
    np.testing.assert_allclose(numbered.predict(X["b"]), 3 * VALUES[:, 1])


@pytest.mark.parametrize(
    "index",
    [
        pd.RangeIndex(20),
        pd.Index(list("aabbccddeeffgghhiijj")),
        pd.Index([np.nan, *range(19)]),
        pd.MultiIndex.from_product([list("ab"), range(10)]),
    ],
    ids=["numbers", "repeated", "nan", "two-levels"],
)
def test_rows_in_another_order_are_refused(index):
    frame, y, folds = X.set_axis(index), Y.set_axis(index), pd.Series(np.arange(20) % 4, index)
    for call, names in (
        (lambda: normviz.fit(frame, y.iloc[::-1], alpha=1), "X and y"),
        (lambda: normviz.fit(frame["a"], y.to_frame().iloc[::-1], alpha=1), "X and y"),
        (lambda: normviz.fit_path(frame.iloc[::-1], y), "X and y"),
        (lambda: normviz.cross_validate(frame, y.iloc[::-1]), "X and y"),
        (lambda: normviz.cross_validate(frame, TRUTH, folds=folds.iloc[::-1]), "X and folds"),
        (lambda: normviz.cross_validate(VALUES, y, folds=folds.iloc[::-1]), "y and folds"),
        (lambda: normviz.min_norm(frame, y.iloc[::-1], p=2), "A and b"),
    ):
        with pytest.raises(normviz.NormvizError, match=f"{names} hold the same labels in another order"):
            call()
    np.testing.assert_allclose(normviz.fit(frame.iloc[::-1], y.iloc[::-1], alpha=0).coef, [1, -2, 5])


@pytest.mark.parametrize("index", [range(5, 25), map(str, range(20)), pd.CategoricalIndex(range(20))])
def test_rows_with_other_labels_or_the_same_order_go_by_position(index):
    y = Y.set_axis(index if isinstance(index, pd.Index) else list(index))
    np.testing.assert_allclose(normviz.fit(X, y, alpha=0).coef, [1, -2, 5])


def test_arrays_need_no_pandas():
    code = (
        "import sys, normviz; normviz.fit([[1], [2]], [1, 2], alpha=0).predict([[3]]); "
        "sys.exit('pandas' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0

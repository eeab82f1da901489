"""Small files that common tools get wrong."""

import json
from pathlib import Path

import numpy as np
import pytest

import normviz

FOLDER = Path(__file__).parents[1] / "fixtures" / "hard"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))


def fitted(case):
    data = normviz.load(FOLDER / case["file"])
    model = {key: case[key] for key in ("alpha", "loss", "penalty", "l1_ratio")}
    return data, normviz.fit(data.X, data.y, **model)


@pytest.mark.parametrize(
    "case", [case for case in CASES if "refusal" not in case], ids=lambda case: case["file"]
)
def test_the_fit_is_right(case):
    data, fit = fitted(case)
    assert (fit.optimality, len(data.y)) == ("global", case["rows_used"])
    assert fit.objective == pytest.approx(case["objective"], rel=1e-8, abs=1e-20)
    np.testing.assert_allclose(
        fit.predict(data.X)[: len(case["fitted"])], case["fitted"], rtol=1e-6, atol=1e-9
    )
    if case["coefficients"]:
        assert dict(zip(data.names, fit.coef, strict=True)) == pytest.approx(
            case["coefficients"], rel=1e-6, abs=0
        )
        assert fit.intercept == pytest.approx(case["intercept"], rel=1e-6)


@pytest.mark.parametrize("case", [case for case in CASES if "refusal" in case], ids=lambda case: case["file"])
def test_the_refusal_names_the_cause(case):
    with pytest.raises(
        normviz.NormvizError, match="separable" if "separable" in case["file"] else "one class"
    ):
        fitted(case)


@pytest.mark.parametrize("trace", [1e-14, 1e-9])
def test_columns_that_barely_correlate_are_left_out_below_p_1(trace):
    y = np.array([1.0, 1, 0, 0] * 3)
    X = np.array([[1.0, 0], [-1, 0], [0, 1], [0, -1]] * 3) + trace * y[:, None]
    assert not normviz.fit(X, y, loss="squared", penalty="lp", p=0.11, alpha=0.1).coef.any()


def test_a_fold_whose_training_rows_do_not_correlate_predicts_their_mean():
    X, y = np.array([[2.0, 2, 0, 0, 0, 0, 60]]).T, 0.1 * np.array([2, 0, 2, 1, 1, 0, 7])
    found = normviz.cross_validate(X, y, loss="squared", penalty="lp", p=0.5, folds=7)
    assert found.mean.min() >= (y[-1] - y[:-1].mean()) ** 2 / 7

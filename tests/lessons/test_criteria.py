import numpy as np
from pytest import approx

from tests.lessons.reference_errors import (
    errors_of,
    lasso_weights,
    new_rows_of,
    ridge_errors,
    rows_of,
    standardised,
)
from tests.lessons.steps import steps_of

step = steps_of("criteria")
ALPHAS = np.geomspace(1, 0.04, 100)


def by_hand(shown, alphas=ALPHAS):
    """Along the lasso's path. The criteria are on the scale of the errors."""
    X, y = rows_of(shown)
    weights, n = lasso_weights(X, y, alphas), len(y)
    training, d = errors_of(weights, X, y, X, y), np.count_nonzero(weights, axis=1)
    return {
        "d": d,
        "training": training,
        "test": errors_of(weights, X, y, *new_rows_of(shown)),
        "aic": np.exp((n * np.log(training) + 2 * d) / n),
        "bic": np.exp((n * np.log(training) + np.log(n) * d) / n),
        "gcv": training / (1 - d / n) ** 2,
    }


def choice_of(shown, id):
    """The fit that the figure marks, which no other betters. It lies just where a feature would enter."""
    chosen = {name: at for name, (at,) in by_hand(shown, [1.0001 * shown[f"validation.alpha_{id}"]]).items()}
    (drawn,) = (each for each in shown.picture("validation").criteria if each.id == id)
    assert (drawn.least, drawn.degrees_of_freedom) == approx((chosen[id], chosen["d"]), rel=1e-4)
    assert chosen[id] <= 1.0001 * by_hand(shown)[id].min()
    return chosen


def test_step_1_the_shortfall_grows_with_the_degrees_of_freedom():
    path, errors = by_hand(step(1)), step(1).picture("validation").errors
    shortfall = path["test"] - path["training"]
    assert shortfall.min() > 0 and np.corrcoef(shortfall, path["d"])[0, 1] > 0.95
    drawn = np.interp(ALPHAS, errors.curve.alphas[::-1], (errors.test - errors.training)[::-1])
    assert drawn == approx(shortfall, rel=0.02) and step(1)["degrees_of_freedom"] == step(1)["selected"]


def test_step_2_aic_is_least_near_the_least_test_error():
    assert choice_of(step(2), "aic")["test"] < 1.03 * by_hand(step(2))["test"].min()


def test_exercise_2_a_change_in_aic():
    before, after = 100 * np.log(7.0) + 2 * 10, 100 * (np.log(7.0) - 0.05) + 2 * 14
    assert step(2).accepts(after - before) and not step(2).accepts(before - after)


def test_step_3_bic_picks_the_smaller_model():
    shown = step(3)
    assert shown["relevant"] <= choice_of(shown, "bic")["d"] < choice_of(shown, "aic")["d"] / 2
    assert f"that is {np.log(shown['rows']):.1f}," in shown.slide.caption


def test_exercise_3_the_true_model_is_a_little_beyond_bics_choice():
    shown = step(3)
    assert not shown.reaches_goal and not shown.but(alpha=shown["validation.alpha_aic"]).reaches_goal
    relevant = shown.query("data").true_coefficients != 0
    for alpha in (0.6, 1.0):
        (weights,) = lasso_weights(*rows_of(shown), [alpha])
        assert weights[relevant].all() and np.count_nonzero(weights[~relevant]) <= 2
        assert shown.but(alpha=alpha).reaches_goal
    by_bic = shown.but(alpha=shown["validation.alpha_bic"])
    assert not by_bic.reaches_goal and by_bic["false_positives"] <= 5


def test_step_4_gcv_runs_close_to_leaving_one_out():
    X, y = rows_of(shown := step(4))
    picture, Z, n = shown.picture("validation"), standardised(X), len(y)
    curve, (drawn,) = picture.errors.curve, picture.criteria
    eigenvalues = np.linalg.eigvalsh(Z.T @ Z / n)

    def gcv(alphas):
        d = (eigenvalues / (eigenvalues + alphas[:, None])).sum(axis=1)
        return ridge_errors(X, y, alphas, X, y) / (1 - d / n) ** 2

    assert len(set(shown.query("fold_labels"))) == n and drawn.values[::20] == approx(gcv(drawn.alphas[::20]))
    assert curve.mean == approx(gcv(curve.alphas), rel=0.05) and curve.alpha_min == approx(
        drawn.alpha, rel=0.2
    )


def test_step_5_aic_falls_while_the_test_error_rises():
    path, shown = by_hand(step(5)), step(5)
    assert shown["features"] > shown["rows"] and shown.picture("validation").criteria[0].objection
    assert (
        path["aic"][-1] < path["aic"][path["test"].argmin()] / 5
        and path["test"][-1] > 1.5 * path["test"].min()
    )


def test_exercise_5_bic_fails_too_as_the_training_error_vanishes():
    X, y = rows_of(step(5))
    weights, n = lasso_weights(X, y, np.geomspace(0.04, 0.002, 4))[-1:], len(y)
    (training,), d = errors_of(weights, X, y, X, y), np.count_nonzero(weights)
    assert by_hand(step(5))["d"][0] < d < n and training * n ** (d / n) < by_hand(step(5))["bic"].min()
    assert step(5).right_choice.startswith("MSE tends to 0")


def test_step_6_aic_and_gcv_land_in_the_valley_and_bic_beyond():
    aic, bic, gcv = (choice_of(step(6), id) for id in ("aic", "bic", "gcv"))
    assert max(aic["test"], gcv["test"]) < 1.03 * by_hand(step(6))["test"].min() and bic["d"] < aic["d"]

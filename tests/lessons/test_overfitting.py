import numpy as np
from pytest import approx

from tests.lessons.reference_errors import (
    mse,
    new_rows_of,
    powers,
    ridge,
    ridge_errors,
    ridge_weights,
    rows_of,
)
from tests.lessons.steps import steps_of

step = steps_of("overfitting")
GRID = np.linspace(-1, 1, 401)
ALPHAS = np.logspace(-8, 3, 111)


def gap(shown, alpha):
    """The RMSE against the true function."""
    return mse(ridge(*rows_of(shown), alpha, powers(GRID)), np.sin(np.pi * GRID)) ** 0.5


def test_step_1_the_polynomial_passes_through_every_point_and_swings_between_them():
    X, y = rows_of(step(1))
    x, drawn = step(1).picture("fit").model.lines[0].T
    assert X.shape == (10, 9) and drawn == approx(np.polyval(np.polyfit(X[:, 0], y, 9), x), abs=1e-6)
    assert np.abs(drawn - np.sin(np.pi * x))[np.abs(x) < 1].max() > 1
    assert step(1).picture("fit").sentence.startswith("The training RMSE is 0.")


def test_step_2_the_coefficients_are_huge_and_nearly_cancel():
    X, y = rows_of(step(2))
    w = np.polyfit(X[:, 0], y, 9)[-2::-1]
    assert step(2).picture("coefficients").models[0].now.shown == approx(w, rel=1e-6)
    assert np.abs(w).max() > 100 * np.abs(y).max() and abs(w.sum()) < 0.001 * np.abs(w).sum()


def test_exercise_2_the_training_error_rises_with_alpha():
    X, y = rows_of(step(2))
    assert (np.diff(ridge_errors(X, y, [0, *ALPHAS], X, y)) > 0).all() and step(2).right_choice == "It rises."


def test_step_3_ridge_fits_worse_and_is_nearer_the_truth():
    X, y = rows_of(shown := step(3))
    w, error = ridge_weights(X, y, shown["alpha"]), mse(ridge(X, y, shown["alpha"], X), y)
    assert shown["training_rmse"] == approx(error**0.5) and error > 0.05
    assert shown["objective"] == approx(error / 2 + shown["alpha"] * (w @ w) / 2)
    assert gap(shown, shown["alpha"]) < gap(shown, 0) / 2


def test_step_4_a_huge_alpha_leaves_the_mean():
    _, y = rows_of(step(4))
    x, drawn = step(4).picture("fit").model.lines[0].T
    assert drawn[np.abs(x) <= 1] == approx(y.mean(), abs=0.03) and step(4)["l2_norm"] < 0.01


def test_exercise_4_the_best_alpha_is_a_few_thousandths():
    shown = step(4)
    assert 0.001 <= min(ALPHAS, key=lambda alpha: gap(shown, alpha)) < 0.01
    assert not shown.reaches_goal
    for alpha in (1e-5, 0.001, 0.003, 0.007, step(3)["alpha"]):
        assert shown.but(alpha=alpha).reaches_goal == (gap(shown, alpha) <= 0.2) == (0.001 <= alpha <= 0.007)


def test_step_5_the_test_error_is_least_in_between():
    X, y = rows_of(shown := step(5))
    errors = shown.picture("validation").errors
    test = ridge_errors(X, y, errors.curve.alphas, *new_rows_of(shown))
    assert errors.test == approx(test, rel=1e-5) and min(test[0], test[-1]) > 3 * test.min()
    assert errors.curve.alphas[test.argmin()] == approx(shown["alpha"], rel=0.3)
    assert errors.training == approx(ridge_errors(X, y, errors.curve.alphas, X, y), abs=1e-8)


def test_exercise_5_a_larger_alpha_helps_a_fit_with_no_training_error():
    X, y = rows_of(step(5))
    smaller, now, larger = ridge_errors(X, y, [1e-8, 1e-7, 1e-3], *new_rows_of(step(5)))
    assert mse(ridge(X, y, 1e-7, X), y) < 0.001 and larger < now < smaller
    assert step(5).right_choice == "A larger α."


def test_step_6_many_polynomials_fit_six_points_and_ridge_has_one_stable_answer():
    X, y = rows_of(shown := step(6))
    assert np.linalg.matrix_rank(np.column_stack([np.ones(6), X])) == 6 < 10
    picture = shown.picture("fit")
    assert np.interp(X[:, 0], *picture.ground.unpenalised[0].T) == approx(y, abs=0.01)
    x, drawn = picture.model.lines[0].T
    assert drawn == approx(ridge(X, y, shown["alpha"], powers(x)))
    # The most that the curve moves anywhere, when one point moves by 1.
    moves = [np.abs(ridge(X, np.eye(6), alpha, powers(GRID))).max() for alpha in (shown["alpha"], 0)]
    assert moves[0] < 1.5 < moves[1]


def test_step_7_the_solid_curve_is_about_the_best():
    X, y = rows_of(shown := step(7))
    new = new_rows_of(shown)
    assert ridge_errors(X, y, [shown["alpha"]], *new)[0] < 1.01 * ridge_errors(X, y, ALPHAS, *new).min()
    assert (np.diff([np.linalg.norm(ridge_weights(X, y, alpha)) for alpha in ALPHAS]) < 0).all()
    assert shown["fit.true_rmse"] == approx(gap(shown, shown["alpha"]), rel=0.02)

import numpy as np
from pytest import approx

from normviz._views.kit.theme import LIGHT
from normviz._views.resample.view import ResampleView
from tests.lessons.reference_errors import powers, ridge, ridge_weights, rows_of, standardised
from tests.lessons.steps import steps_of

step = steps_of("bias-variance")
GRID, NOISE = np.linspace(-1, 1, 401), 0.3


def exact(shown, alpha):
    """Bias² and variance over all training sets: the fit is linear in y."""
    X, _ = rows_of(shown)
    smoother = ridge(X, np.eye(len(X)), alpha, powers(GRID))
    bias = smoother @ np.sin(np.pi * X[:, 0]) - np.sin(np.pi * GRID)
    return np.mean(bias**2), NOISE**2 * np.mean((smoother**2).sum(axis=1))


def average_miss(shown):
    x, average = shown.picture("resample").models[0].average[0].T
    return np.abs(average - np.sin(np.pi * x))[np.abs(x) <= 1].max()


def test_step_1_unpenalised_fits_scatter_about_the_truth():
    bias, variance = exact(shown := step(1), 0)
    assert shown["resample.variance"] == approx(variance, rel=0.15) and variance > 0.15
    assert bias < 1e-6 and average_miss(shown) < 0.15


def test_exercise_1_a_small_variance_costs_bias():
    assert not step(1).reaches_goal and not step(1).but(alpha=0.03).reaches_goal
    assert step(1).but(alpha=0.5).reaches_goal
    assert exact(step(1), 0.5)[1] < 0.02 < exact(step(1), 0.1)[1] and exact(step(1), 0.1)[0] > 0.05


def test_step_2_a_large_alpha_gives_fits_that_agree_and_are_wrong():
    bias, variance = exact(shown := step(2), 0.5)
    assert (shown["resample.squared_bias"], shown["resample.variance"]) == approx((bias, variance), rel=0.15)
    assert bias > 10 * variance and average_miss(shown) > 0.6


def test_step_2_the_arrow_joins_the_average_fit_to_the_truth(qapp):
    view = ResampleView(LIGHT)
    view.draw(step(2).picture("resample"))
    (x, average), (_, truth) = view.fits.bias.heads
    view.draw(step(1).picture("resample"))
    unbiased = view.fits.bias.heads
    view.dispose()
    X, _ = rows_of(step(2))
    assert [average] == approx(ridge(X, np.sin(np.pi * X[:, 0]), 0.5, powers(np.array([x]))), abs=0.03)
    assert truth == approx(np.sin(np.pi * x)) and not len(unbiased)


def test_exercise_2_averaging_leaves_the_bias():
    X, _ = rows_of(step(2))
    sets = np.sin(np.pi * X[:, :1]) + NOISE * np.random.default_rng(0).standard_normal((10, 50_000))
    average = ridge(X, sets.mean(axis=1), 0.5, powers(GRID))  # the average of the fits, by linearity
    assert np.mean((average - np.sin(np.pi * GRID)) ** 2) == approx(exact(step(2), 0.5)[0], rel=0.01)
    assert step(2).right_choice == "It stays as it is."


def test_step_3_the_variance_falls_the_bias_rises_and_their_sum_dips():
    study = (shown := step(3)).picture("resample").study
    bias, variance = np.transpose([exact(shown, alpha) for alpha in study.setting.alphas])
    assert study.error == approx(bias + variance + NOISE**2, rel=0.1) and study.noise == approx(NOISE**2)
    assert (np.diff(variance) > 0).all() and (np.diff(bias) < 1e-6).all()  # the αs fall
    assert study.error.min() < 0.6 * min(study.error[0], study.error[-1])


def test_exercise_3_the_parts_add_up():
    shown = step(3)
    parts = round(shown["resample.squared_bias"], 3) + round(shown["resample.variance"], 3)
    assert parts == approx(sum(exact(shown, shown["alpha"])), rel=0.1)
    assert shown.accepts(parts + NOISE**2) and not shown.accepts(parts + NOISE) and not shown.accepts(parts)


def test_step_4_ridge_gathers_the_coefficients_of_near_copies():
    X, y = rows_of(shown := step(4))
    covariance = standardised(X).T @ standardised(X) / len(X)
    assert covariance[0, 1] > 0.95
    steadied = np.linalg.solve(covariance + 0.2 * np.eye(2), standardised(X).T @ y / len(X))
    assert [shown["2.coef[x1]"], shown["2.coef[x2]"]] == approx(steadied)
    picture = shown.picture("resample")
    plain, penalised = (each.cloud for each in picture.models)
    for cloud, alpha in ((plain, 0), (penalised, 0.2)):
        spread = 2.0 * np.linalg.norm(ridge_weights(X, np.eye(len(X)), alpha), axis=1)
        assert cloud.std(axis=0) == approx(spread, rel=0.2)
    assert np.corrcoef(plain.T)[0, 1] < -0.9 and (plain.std(axis=0) > 4 * penalised.std(axis=0)).all()
    assert 0.1 < np.linalg.norm(penalised.mean(axis=0) - picture.true_point) < 0.6


def test_step_5_a_little_bias_removes_much_variance():
    shown = step(5)
    (bias, variance), (_, unpenalised) = exact(shown, shown["alpha"]), exact(shown, 0)
    assert unpenalised - variance > 10 * bias and average_miss(shown) < 0.15
    assert shown["resample.variance"] == approx(variance, rel=0.15)

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression, Ridge

from normviz._model.view_options import NetworkOptions
from tests.lessons.networks import boundary_length, losses
from tests.lessons.steps import steps_of

step = steps_of("dropout")


def ridge(shown, alpha):
    problem = shown.query("problem")
    return Ridge(len(problem.y) * alpha).fit(problem.Z, problem.y).coef_


def noisy_fit(shown, *, deviation=0.0, rate=0.0):
    """Least squares on many noisy copies of the rows."""
    problem, random = shown.query("problem"), np.random.RandomState(0)
    copies = np.tile(problem.Z, (200, 1))
    copies = copies * (random.rand(*copies.shape) >= rate) / (1 - rate) + deviation * random.randn(
        *copies.shape
    )
    return LinearRegression().fit(copies, np.tile(problem.y, 200)).coef_


def assert_settles(shown, alpha):
    run, expected = shown.picture("noise").run, ridge(shown, alpha)
    assert_allclose(run.ridge.weights, expected)
    assert np.linalg.norm(run.averages[-1] - expected) < 0.05 * np.linalg.norm(expected)
    assert (run.points[500:].std(axis=0) > 0.05 * abs(expected)).all()


def test_step_1_the_weights_jitter_and_their_average_is_ridge():
    assert_settles(step(1), step(1)["noise.level"] ** 2)


def test_step_2_noise_is_ridge_at_its_variance_well_short_of_least_squares():
    shown, deviation = step(2), step(2)["noise.level"]
    assert_settles(shown, deviation**2)
    assert_allclose(noisy_fit(shown, deviation=deviation), ridge(shown, deviation**2), rtol=0.03)
    assert shown["noise.l2_norm"] < np.linalg.norm(noisy_fit(shown)) / 2


def test_exercise_2_twice_the_noise_is_four_times_alpha():
    doubled = noisy_fit(step(2), deviation=2 * step(2)["noise.level"])
    assert_allclose(doubled, ridge(step(2), 4 * step(2)["alpha"]), rtol=0.05)
    assert step(2).right_choice == "It quadruples."


def test_step_3_dropout_is_ridge_at_the_odds_of_dropping():
    assert step(3)["noise.level"] == pytest.approx(0.2)
    assert_settles(step(3), 0.2 / 0.8)
    assert_allclose(noisy_fit(step(3), rate=0.2), ridge(step(3), step(3)["alpha"]), rtol=0.03)


def test_exercise_3_three_quarters_matches_alpha_3():
    assert_allclose(noisy_fit(step(3), rate=0.75), ridge(step(3), 3), rtol=0.05)
    assert step(3).accepts(0.75) and not step(3).accepts(1.5)


def assert_smoother_and_better(shown):
    plain, noisy = shown.picture("network").panels
    assert boundary_length(noisy) < 0.7 * boundary_length(plain) and losses(noisy)[1] < losses(plain)[1] / 2


def test_step_4_dropout_simplifies_a_networks_boundary():
    assert_smoother_and_better(step(4))


def test_step_5_input_noise_removes_the_detours():
    assert_smoother_and_better(step(5))


def test_exercise_5_is_met_by_heavy_noise_and_not_by_none():
    none, heavy = (
        step(5).edited(lambda scene, s=s: scene.with_options(NetworkOptions, noise=s)) for s in (0, 0.9)
    )
    assert heavy.reaches_goal and not none.reaches_goal and not step(5).reaches_goal


def test_step_6_dropping_half_is_ridge_at_alpha_1():
    assert step(6)["noise.level"] == pytest.approx(0.5)
    assert_settles(step(6), 1)

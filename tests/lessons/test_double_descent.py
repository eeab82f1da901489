import numpy as np
import pytest

from normviz._engine.learning.double_descent import fourier_features
from tests.lessons.steps import steps_of

step = steps_of("double-descent")


def by_hand(picture, place, trial=0):
    """The training error, the test error and the norm of one trial's fit, by NumPy's least squares."""
    setting = picture.study.setting
    (training, test), rows, count = setting.drawn(trial), setting.rows[place], setting.features[place]
    inputs, y = np.vstack([training.inputs[:rows], test.inputs]), training.y[:rows]
    features = fourier_features(inputs, count, setting.width, setting.options.seed, trial) / np.sqrt(count)
    features -= features[:rows].mean(axis=0)
    left, right = features[:rows], y - y.mean()
    if picture.alpha:
        left, right = (
            np.vstack([left, np.sqrt(rows * picture.alpha) * np.eye(count)]),
            np.r_[right, np.zeros(count)],
        )
    weights = np.linalg.lstsq(left, right)[0]
    squares = (features @ weights + y.mean() - np.r_[y, test.y]) ** 2
    return squares[:rows].mean(), squares[rows:].mean(), np.linalg.norm(weights)


def one_fit(number):
    picture = step(number).picture("double-descent")
    found = by_hand(picture, picture.place)
    assert step(number)["double-descent.fit_test_error"] == pytest.approx(found[1], rel=1e-4)
    return picture, *found


def curves(shown):
    """The picture and the threshold's place, where the medians are checked."""
    picture = shown.picture("double-descent")
    (place,) = np.flatnonzero(picture.study.setting.features + 1 == picture.study.setting.rows)
    medians = np.median([by_hand(picture, place, trial) for trial in range(picture.study.trials)], axis=0)
    assert medians[1:] == pytest.approx([picture.test[place], picture.norm[place]], rel=1e-3)
    return picture, place


def test_step_1_a_small_model_follows_the_curve_but_not_the_points():
    picture, training, test, _ = one_fit(1)
    others = [by_hand(picture, picture.place, trial)[1] for trial in range(1, 21)]
    assert np.mean(np.greater(others, test)) > 0.8
    assert step(1)["double-descent.size"] < step(1)["rows"] / 2 and 0.03 < training < test < 0.2


def test_step_2_at_the_threshold_it_interpolates_and_swings():
    picture, training, test, _ = one_fit(2)
    assert step(2)["double-descent.size"] + 1 == step(2)["rows"] and training < 1e-12 and test > 5
    assert by_hand(picture, picture.place - 1)[0] > 1e-8 and abs(picture.predictions).max() > 4


def test_exercise_2_fifty_rows_take_49_features_and_an_intercept():
    design = np.column_stack([np.ones(50), np.random.RandomState(0).randn(50, 60)])
    first = next(count for count in range(60) if np.linalg.matrix_rank(design[:, : count + 1]) == 50)
    assert step(2).accepts(first) and not step(2).accepts(50) and not step(2).accepts(48)


def test_step_3_far_past_it_the_least_norm_fit_interpolates_calmly():
    picture, training, test, _ = one_fit(3)
    assert training < 1e-12 and one_fit(1)[2] < test < 0.25 and abs(picture.predictions).max() < 2


def test_step_4_the_test_error_falls_peaks_at_the_threshold_and_falls_again():
    picture, place = curves(step(4))
    assert picture.test.argmax() == place and picture.test[:place].min() < picture.test[0] / 2
    assert picture.test[-1] < picture.test[:place].min()


def test_exercise_4_past_the_threshold_the_fit_stays_exact_and_the_norm_falls():
    picture, place = curves(step(4))
    assert picture.train[place:].max() < 1e-12 and picture.norm[-1] < picture.norm[place] / 20
    assert "least norm is smaller" in step(4).right_choice


def test_step_5_the_norm_peaks_at_the_threshold():
    picture, place = curves(step(5))
    assert picture.norm.argmax() == place and (np.diff(picture.norm[place : place + 10]) < 0).all()


def test_step_6_more_rows_hurt_up_to_the_threshold():
    picture, place = curves(step(6))
    assert step(6)["double-descent.threshold"] == step(6)["double-descent.held"] + 1
    assert picture.test.argmax() == place and picture.test[place] > 10 * picture.test[0]
    assert picture.test.argmin() > place and picture.train[: place + 1].max() < 1e-9


def test_step_7_a_tiny_penalty_lowers_the_peak_to_a_hump():
    picture, place = curves(step(7))
    assert 2 * picture.test[:place].min() < picture.test[place] < picture.study.least_norm[place, 1] / 5


@pytest.mark.parametrize(("alpha", "reached"), [(1e-4, False), (0.002, True), (0.01, True), (0.1, False)])
def test_exercise_7_needs_an_alpha_neither_small_nor_large(alpha, reached):
    assert step(7).but(alpha=alpha).reaches_goal == reached and not step(7).reaches_goal


def test_step_8_a_good_alpha_removes_the_peak():
    picture, place = curves(step(8))
    assert picture.test[place] < picture.study.least_norm[:place, 1].min()
    assert picture.test[place - 6 :].max() < 1.4 * picture.test[place]

"""Against the singular value decomposition of the blur's matrix."""

import numpy as np
import pytest

from tests.lessons.signals import blur, error
from tests.lessons.steps import steps_of

step = steps_of("deblurring")
K = blur(2.0)
U, ALONG_ONE_SIDE, VT = np.linalg.svd(K)
SIGMAS = np.outer(ALONG_ONE_SIDE, ALONG_ONE_SIDE)
FALLING = np.sort(SIGMAS.ravel())[::-1]


def tikhonov(data, alpha):
    return VT.T @ (SIGMAS / (SIGMAS**2 + alpha) * (U.T @ data @ U)) @ VT


def size(components, first, last):
    """The root mean square of those with these numbers."""
    return np.sqrt(np.mean(components[(FALLING[last] < SIGMAS) & (FALLING[first] >= SIGMAS)] ** 2))


def test_step_1_the_data_are_the_blurred_truth_and_a_little_noise():
    observed = step(1).query("observed")
    assert np.std(observed.data - K @ observed.truth @ K.T) == pytest.approx(0.002, 0.02)
    assert step(1)["data_error"] == pytest.approx(error(observed.data, observed.truth))


def test_step_2_the_exact_solution_fits_the_data_and_is_nothing_like_the_truth():
    observed, x = step(2).query("observed"), step(2).query("restoration").x
    assert np.abs(K @ x @ K.T - observed.data).max() < 1e-5 and step(2)["noise"] == 0.002
    assert error(x, observed.truth) > 1e6 and abs(np.corrcoef(x.ravel(), observed.truth.ravel())[0, 1]) < 0.01


def test_step_3_singular_values_fall_to_zero_and_the_data_stop_at_the_noise():
    spectra = step(3).picture("filters").spectra
    numbers = spectra.basis.middles
    assert np.allclose(spectra.singular_values, FALLING[numbers], 1e-6, 1e-13)
    assert FALLING[100] > 0.95 and FALLING[-1] < 1e-12
    assert (
        np.allclose(spectra.data[numbers > 15_000], 0.002, 0.1) and spectra.data[numbers < 5000].min() > 0.02
    )


def test_exercise_3_undoing_the_blur_divides_the_noise_by_the_singular_value():
    (amplified,) = np.linalg.solve([[0.0001]], [step(3)["noise"]])
    assert step(3).accepts(amplified) and not step(3).accepts(0.002 * 0.0001)


def test_step_4_ridge_fades_the_components_that_truncation_drops():
    ridge, truncation = (each.outline for each in step(4).picture("filters").models)
    squares = FALLING[ridge[:, 0].astype(int) - 1] ** 2
    assert np.allclose(ridge[:, 1], squares / (squares + 0.0004))
    kept = (FALLING**2 >= 0.0004).sum()
    assert (truncation[:, 1] == (truncation[:, 0] <= kept)).all() and {kept, kept + 1} <= set(
        truncation[:, 0]
    )
    assert step(4)["filters.degrees_of_freedom"] == pytest.approx((FALLING**2 / (FALLING**2 + 0.0004)).sum())


def test_exercise_4_a_larger_alpha_gives_less_noise_and_more_blur():
    observed = step(4).query("observed")
    clean = K @ observed.truth @ K.T
    noise = [np.std(tikhonov(observed.data - clean, alpha)) for alpha in (0.0004, 0.004)]
    blurring = [error(tikhonov(clean, alpha), observed.truth) for alpha in (0.0004, 0.004)]
    assert noise[1] < noise[0] and blurring[1] > blurring[0]
    assert step(4).right_choice == "It gets less noisy and more blurred."


def test_step_5_the_curves_agree_at_first_and_then_part_on_either_side_of_the_truth():
    observed, x = step(5).query("observed"), step(5).query("restoration").x
    unpenalised, truth, ridge = U.T @ observed.data @ U / SIGMAS, VT @ observed.truth @ VT.T, VT @ x @ VT.T
    for each in (unpenalised, ridge):
        assert size(each, 3000, 5000) == pytest.approx(size(truth, 3000, 5000), 0.02)
    assert (
        size(unpenalised, 20_000, 22_000)
        > 10 * size(truth, 20_000, 22_000)
        > 100 * size(ridge, 20_000, 22_000)
    )


def test_step_6_too_small_an_alpha_is_worse_than_the_data():
    observed = step(6).query("observed")
    assert step(6)["error"] == pytest.approx(error(tikhonov(observed.data, 3e-6), observed.truth))
    assert step(6)["error"] > 2 * error(observed.data, observed.truth)


def test_exercise_6_a_middling_alpha_reaches_the_goal():
    reached = [step(6).but(alpha=alpha).reaches_goal for alpha in (3e-6, 2e-4, 2e-3, 0.05)]
    assert reached == [False, True, True, False]


def test_step_7_the_restoration_is_nearer_to_the_truth_than_the_data():
    observed = step(7).query("observed")
    assert np.allclose(step(7).query("restoration").x, tikhonov(observed.data, 0.0004))
    assert step(7)["error"] < 0.7 * step(7)["data_error"]

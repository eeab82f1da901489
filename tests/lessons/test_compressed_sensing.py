"""Against SciPy's linear programs, Donoho and Tanner's formula, and NumPy's Fourier transform."""

import numpy as np
import pytest
from scipy.ndimage import label
from scipy.optimize import linprog
from scipy.stats import norm

from normviz._engine.sparse_recovery import Trial
from normviz._model.view_options import MinNormOptions
from tests.lessons.signals import error
from tests.lessons.steps import steps_of

step = steps_of("compressed-sensing")


def least_l1(m, k, seed=0):
    """The solution, and the truth."""
    trial = Trial.seeded(100, seed)
    A, truth = trial.A[:m], trial.vector(k)
    halves = linprog(np.ones(200), A_eq=np.hstack([A, -A]), b_eq=A @ truth).x
    return halves[:100] - halves[100:], truth


def boundary(delta):
    z = np.linspace(0.01, 5, 500)
    h = (1 + z**2) * norm.cdf(-z) - z * norm.pdf(z)
    return ((1 - 2 * h / delta) / (1 + z**2 - 2 * h)).max()


def cells(number):
    """How far each is above the boundary, and its share of successes; away from the corners."""
    trials = step(number).picture("phase-transition").trials
    columns = [m for m in trials.measurements if 0.2 < m / trials.unknowns < 0.9]
    heights = [np.arange(1, m + 1) / m - boundary(m / trials.unknowns) for m in columns]
    return np.concatenate(heights), np.concatenate([trials.shares(m) for m in columns])


def measured(shown, x):
    return np.fft.fftshift(np.fft.fft2(x, norm="ortho"))[shown.measured.mask > 0]


def lengths(x):
    return np.hypot(np.roll(x, -1, 0) - x, np.roll(x, -1, 1) - x)


def test_step_1_l1_recovers_ten_non_zeros_from_fifty_measurements():
    x, truth = least_l1(50, 10)
    assert np.allclose(x, truth) and np.count_nonzero(truth) == 10
    assert np.allclose(step(1).picture("min-norm").found[1], truth)


def test_step_2_with_more_non_zeros_a_wrong_signal_has_a_smaller_norm():
    x, truth = least_l1(50, 28)
    assert np.allclose(step(2).picture("min-norm").found[1], x) and np.abs(x).max() < 2.5
    assert np.abs(x).sum() < np.abs(truth).sum() and error(x, truth) > 0.5
    assert np.count_nonzero(x[truth == 0]) > 20


def test_exercise_2_more_measurements_recover_it():
    assert np.allclose(*least_l1(58, 28)) and not np.allclose(*least_l1(57, 28))
    edits = [{}, {"measurements": 60}, {"measurements": 61}, {"sparsity": 10}]
    made = (
        step(2).edited(lambda scene, edit=edit: scene.with_options(MinNormOptions, **edit)) for edit in edits
    )
    assert [each.reaches_goal for each in made] == [False, True, False, False]


def test_step_3_success_turns_to_failure_across_the_curve():
    heights, shares = cells(3)
    assert shares[heights < -0.15].mean() > 0.99 and shares[heights > 0.15].mean() < 0.01
    assert shares[np.abs(heights) < 0.02].mean() == pytest.approx(0.5, abs=0.1)
    recovered = step(3).picture("phase-transition").trials.recovered((50, 19))[:6]
    assert recovered.tolist() == [np.allclose(*least_l1(50, 19, seed)) for seed in range(6)]


def test_exercise_3_the_curve_gives_the_most_non_zeros():
    assert boundary(0.5) == pytest.approx(0.386, abs=5e-4)
    assert step(3).accepts(500 * boundary(0.5)) and not step(3).accepts(1000 * boundary(0.5))


def test_step_4_the_lines_hold_a_small_share_of_the_coefficients():
    mask = step(4).picture("sensing").measured.mask
    assert step(4)["sensing.share"] == mask.sum() / 256**2 == pytest.approx(22 / 256, 0.05)
    outer = (mask > 0) & (np.hypot(*(np.indices(mask.shape) - 128)) > 60)
    assert mask[128, 128] == 1 and label(outer, np.ones((3, 3)))[1] == 2 * 22


def test_step_5_both_fit_but_only_total_variation_gives_the_phantom():
    shown = step(5).picture("sensing")
    truth, l2 = shown.measured.truth, shown.measured.l2
    for x in (l2, shown.tv):
        assert np.abs(measured(shown, x - truth)).max() < 1e-4
    assert np.linalg.norm(l2) == pytest.approx(np.linalg.norm(measured(shown, truth)))
    assert step(5)["sensing.error_l2"] == pytest.approx(error(l2, truth)) and error(l2, truth) > 0.5
    assert np.abs(shown.tv - truth).max() < 0.01


def test_exercise_5_only_the_differences_are_sparse():
    shown = step(5).picture("sensing")
    truth, share = shown.measured.truth, shown.measured.mask.mean()
    assert (np.abs(truth) > 1e-9).mean() == pytest.approx(0.4, abs=0.03)
    assert (lengths(truth) > 1e-9).mean() < share / 2 and (np.abs(np.fft.fft2(truth)) > 1e-6).mean() > 0.99
    assert step(5).right_choice == "The differences between its neighbouring pixels."


def test_step_6_with_twelve_lines_a_wrong_picture_has_less_variation():
    shown = step(6).picture("sensing")
    truth, spots = shown.measured.truth, np.s_[198:212, 108:142]
    assert np.abs(measured(shown, shown.tv - truth)).max() < 1e-4
    assert lengths(shown.tv).sum() < lengths(truth).sum() and error(shown.tv, truth) > 0.2
    assert shown.tv[spots].std() < truth[spots].std() / 4


def test_step_7_more_unknowns_sharpen_the_boundary():
    before, after = (np.abs(shares - (heights < 0)).mean() for heights, shares in (cells(3), cells(7)))
    assert after < 0.8 * before

"""Against the normal equations, and cvxpy."""

from dataclasses import replace
from functools import cache

import cvxpy as cp
import numpy as np
import pytest

from tests.lessons.signals import BLUR, DIFFERENCES, blur, error, tikhonov
from tests.lessons.steps import steps_of

step = steps_of("total-variation")
JUMP, CLIMB = np.repeat([0.0, 1.0], 6), np.linspace(0, 1, 11)
EDGES, RAMP = [29, 65, 97, 119, 225], slice(151, 224)


@cache
def signal(number=1):
    observed = step(number).query("observed")
    return observed.truth, observed.data


@cache
def least_variation(alpha, number=1):
    x = cp.Variable(256)
    objective = cp.sum_squares(BLUR @ x - signal(number)[1]) / 2 + alpha * cp.tv(x)
    cp.Problem(cp.Minimize(objective)).solve(cp.CLARABEL, tol_gap_abs=1e-11, tol_gap_rel=1e-11)
    return x.value


def least_error(operator):
    truth, data = signal()
    return min(error(tikhonov(data, alpha, operator), truth) for alpha in np.geomspace(0.01, 1, 13))


def jumps(x):
    return np.abs(np.diff(x)) > 1e-5


def ripple(x):
    """On the flat stretches, away from their ends."""
    return np.mean(
        [x[start:end].std() for start, end in ((0, 24), (36, 60), (72, 92), (126, 146), (232, 256))]
    )


def steepness(x):
    """At each edge, as a share of the truth's."""
    return np.diff(x)[EDGES] / np.diff(signal()[0])[EDGES]


def test_step_1_ridge_ripples_even_at_its_best():
    (truth, data), x = signal(), step(1).query("restoration").x
    assert np.allclose(x, tikhonov(data, 0.045, np.eye(256)))
    assert error(x, truth) < 1.001 * least_error(np.eye(256)) and ripple(x) > 0.025


def test_step_2_smoothness_calms_the_ripples_and_smears_the_edges():
    x = step(2).query("restoration").x
    assert np.allclose(x, tikhonov(signal()[1], 1.2, DIFFERENCES))
    assert ripple(x) < 0.6 * ripple(step(1).query("restoration").x) and steepness(x).max() < 0.25


def test_exercise_2_ten_steps_cost_a_tenth_of_one_jump():
    jump, climb = (np.sum(np.diff(x) ** 2) / 2 for x in (JUMP, CLIMB))
    assert jump == 0.5 and step(2).accepts(climb) and not step(2).accepts(2 * climb)


def test_step_3_total_variation_is_piecewise_constant_with_sharp_edges():
    x = least_variation(0.15)
    assert np.allclose(step(3).query("restoration").x, x, atol=1e-3)
    assert step(3)["restore.jumps"] == jumps(x).sum() < 30
    assert ripple(x) < 0.002 and (steepness(x) > 2 * steepness(step(2).query("restoration").x)).all()


def test_exercise_3_a_jump_and_a_climb_have_the_same_total_variation():
    assert cp.tv(JUMP).value == pytest.approx(cp.tv(CLIMB).value)
    assert step(3).right_choice == "Neither: they are equal."


def test_step_4_the_ramp_becomes_stairs():
    assert np.allclose(step(4).query("restoration").x, least_variation(0.15), atol=1e-3)
    assert jumps(signal()[0][RAMP]).all() and 0.05 < jumps(least_variation(0.15)[RAMP]).mean() < 0.3


def test_step_5_a_small_alpha_leaves_false_jumps_and_a_large_one_loses_contrast():
    found, truth = jumps(least_variation(0.001, 5)), signal()[0]
    assert step(5)["restore.jumps"] == found.sum() and (found & ~jumps(truth)).sum() > found.sum() / 2
    flattened = step(5).but(alpha=2.0).query("restoration").x
    assert flattened[110] < truth[110] - 0.1 and flattened[135] > truth[135] + 0.1


def test_exercise_5_a_middling_alpha_halves_the_error_of_either_l2_penalty():
    reached = [step(5).but(alpha=alpha).reaches_goal for alpha in (0.001, 0.01, 0.08, 0.15)]
    assert reached == [False, True, True, False]
    for operator in (np.eye(256), DIFFERENCES):
        restored = (tikhonov(signal(5)[1], alpha, operator) for alpha in np.geomspace(0.003, 1, 12))
        assert min(error(x, signal(5)[0]) for x in restored) > 2 * 0.045


def test_step_6_in_a_picture_total_variation_is_both_cleaner_and_sharper():
    shown, K = step(6).picture("restore"), blur(1.5)
    (varied, smooth), truth, data = (
        (each.x for each in shown.restored),
        shown.observed.truth,
        shown.observed.data,
    )
    across, down = (np.diff(varied, axis=axis, append=varied.take([-1], axis)) for axis in (0, 1))
    assert shown.restored[0].penalty == pytest.approx(np.hypot(across, down).sum())
    roughness = DIFFERENCES.T @ DIFFERENCES
    gradient = K.T @ (K @ smooth @ K.T - data) @ K + 0.075 * (roughness @ smooth + smooth @ roughness)
    assert np.abs(gradient).max() < 1e-9
    assert varied[:30, :30].std() < smooth[:30, :30].std() / 5
    assert np.abs(np.diff(varied[128])).max() > 1.5 * np.abs(np.diff(smooth[128])).max()
    others = (
        step(6).edited(lambda scene: replace(scene, current=1)).but(alpha=alpha) for alpha in (0.04, 0.15)
    )
    assert error(varied, truth) < error(smooth, truth) < min(each["error"] for each in others)


def test_step_7_l1_keeps_the_edges_and_l2_the_ramp():
    varied, smooth = (each.x for each in step(7).picture("restore").restored)
    truth = signal()[0]
    assert (steepness(varied) > steepness(smooth)).all() and jumps(smooth).mean() > 0.95
    assert error(smooth[155:220], truth[155:220]) < error(varied[155:220], truth[155:220])

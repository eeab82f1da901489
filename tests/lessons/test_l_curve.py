"""Against the normal equations, and gradient descent step by step."""

from functools import cache

import numpy as np
import pytest
from scipy.linalg import eigh
from scipy.optimize import brentq

from normviz._data.signals import Signal
from tests.lessons.signals import BLUR, DIFFERENCES, error, tikhonov
from tests.lessons.steps import steps_of

step = steps_of("l-curve")
ALPHAS = np.geomspace(1e-4, 30, 221)


@cache
def signal():
    observed = step(1).query("observed")
    return observed.truth, observed.data


class Family:
    """One penalty's restorations, by a basis in which both terms are diagonal."""

    def __init__(self, operator):
        self.operator, roughness = operator, operator.T @ operator
        self.shares, self.basis = eigh(roughness, BLUR.T @ BLUR + roughness)

    def x(self, alpha):
        return self.basis @ (self.basis.T @ (BLUR.T @ signal()[1]) / (1 + (alpha - 1) * self.shares))

    def misfit(self, alpha):
        return np.sum((BLUR @ self.x(alpha) - signal()[1]) ** 2) / 2

    def penalty(self, alpha):
        return np.sum((self.operator @ self.x(alpha)) ** 2) / 2

    def error(self, alpha):
        return error(self.x(alpha), signal()[0])

    def gcv(self, alpha):
        freedom = np.sum((1 - self.shares) / (1 + (alpha - 1) * self.shares))
        return 256 * 2 * self.misfit(alpha) / (256 - freedom) ** 2

    def discrepancy(self, noise):
        return np.exp(brentq(lambda log: self.misfit(np.exp(log)) - 256 * noise**2 / 2, -20, 5))


SMOOTH, RIDGE = Family(DIFFERENCES), Family(np.eye(256))


def test_step_1_the_middle_alpha_has_the_least_error():
    shown = step(1).picture("restore")
    restored = [tikhonov(signal()[1], alpha, DIFFERENCES) for alpha in (0.002, 0.4, 100)]
    assert np.allclose([each.x for each in shown.restored], restored) and np.argmin(shown.errors) == 1
    assert shown.names == ("Smoothness, α = 0.002", "Smoothness, α = 0.4", "Smoothness, α = 100")


def test_step_2_the_corner_is_where_the_curve_bends_most():
    x, y = (np.log([*map(measure, ALPHAS)]) for measure in (SMOOTH.misfit, SMOOTH.penalty))
    dx, dy = np.gradient(x), np.gradient(y)
    curvature = (dx * np.gradient(dy) - dy * np.gradient(dx)) / np.hypot(dx, dy) ** 3
    assert np.interp(step(2)["l-curve.alpha_corner"], ALPHAS, curvature) > 0.9 * curvature.max()


def test_exercise_2_high_on_the_steep_arm_is_noise():
    corner = step(2)["l-curve.alpha_corner"]
    assert SMOOTH.penalty(0.002) > 10 * SMOOTH.penalty(corner) and SMOOTH.misfit(0.002) > 0.6 * SMOOTH.misfit(
        corner
    )
    assert SMOOTH.error(0.002) > 1.5 * SMOOTH.error(corner)
    assert step(2).right_choice == "Full of amplified noise."


def test_step_3_the_discrepancy_principle_matches_the_misfit_of_the_truth():
    truth, data = signal()
    assert step(3)["l-curve.noise_misfit"] == pytest.approx(np.sum((BLUR @ truth - data) ** 2) / 2, 0.05)
    assert step(3)["l-curve.alpha_discrepancy"] == pytest.approx(SMOOTH.discrepancy(0.04), 0.01)


def test_exercise_3_the_misfit_expected_of_other_noise():
    noise = np.random.default_rng(0).normal(0, 0.1, (1000, 200))
    expected = np.mean(np.sum(noise**2, axis=1) / 2)
    assert step(3).accepts(expected) and not step(3).accepts(2 * expected)


def test_step_4_gcv_has_a_shallow_minimum():
    alpha = step(4)["l-curve.alpha_gcv"]
    assert alpha == step(4)["alpha"] == pytest.approx(min(ALPHAS, key=SMOOTH.gcv), 0.05)
    assert max(SMOOTH.gcv(alpha / 3), SMOOTH.gcv(3 * alpha)) < 1.04 * SMOOTH.gcv(alpha)
    assert not step(4).picture("l-curve").shows_errors


def choices(number, family):
    """Each rule's α and error, once that is checked."""
    shown, rules = step(number), ("best", "gcv", "corner", "discrepancy")
    alphas = {rule: shown[f"l-curve.alpha_{rule}"] for rule in rules}
    errors = {rule: family.error(alpha) for rule, alpha in alphas.items()}
    assert {rule: shown[f"l-curve.error_{rule}"] for rule in rules} == pytest.approx(errors, 0.003)
    assert errors["best"] == pytest.approx(min(map(family.error, ALPHAS)), 0.001)
    assert shown["l-curve.error_best"] == pytest.approx(errors["best"], 5e-5)
    return alphas, errors


def test_step_5_all_three_land_in_the_valley_and_the_discrepancy_principle_smooths_most():
    alphas, errors = choices(5, SMOOTH)
    assert alphas["discrepancy"] / alphas["gcv"] == pytest.approx(10, 0.15)
    assert max(alphas, key=alphas.get) == max(errors, key=errors.get) == "discrepancy"
    assert errors["discrepancy"] < 1.15 * errors["best"]


def test_step_6_under_ridge_gcv_and_the_corner_choose_too_small_an_alpha():
    alphas, errors = choices(6, RIDGE)
    assert np.array_equal(step(6).query("observed").data, signal()[1])
    assert alphas["corner"] < alphas["gcv"] < alphas["best"] / 3
    assert errors["discrepancy"] < 1.01 * errors["best"] and errors["corner"] > 1.5 * errors["best"]


def test_exercise_6_too_low_a_noise_level_gives_too_small_an_alpha():
    alpha = RIDGE.discrepancy(0.03)
    assert alpha < step(6)["l-curve.alpha_best"] / 10
    assert 0.9 < RIDGE.error(alpha) / step(6)["l-curve.error_corner"] < 1
    assert step(6).right_choice == "It chooses too small an α, and lets noise in."


def test_step_7_the_misfit_keeps_falling_while_the_error_falls_and_rises():
    observed, x, misfits, errors = step(7).query("observed"), np.zeros(256), [], []
    for _ in range(3200):
        residuals = BLUR @ x - observed.data
        x -= BLUR.T @ residuals
        misfits.append(residuals @ residuals)
        errors.append(error(x, observed.truth))
    assert np.allclose(step(7).query("restoration").x, x) and (np.diff(misfits) < 0).all()
    assert step(7)["l-curve.steps_best"] == pytest.approx(np.argmin(errors) + 1, 0.05)
    assert min(errors[0], errors[-1]) > 1.4 * min(errors)


def test_exercise_7_stopping_in_the_valley_reaches_the_goal():
    reached = [step(7).but(alpha=1 / steps).reaches_goal for steps in (3200, 250, 40, 5)]
    assert reached == [False, True, True, False]


def test_step_8_the_three_rules_need_no_truth():
    shown, truthless = step(8), Signal(signal()[1], "data")
    blind = shown.edited(lambda scene: scene.with_subject(source=truthless).with_degradation(already=True))
    marked, found = shown.picture("l-curve").marked, blind.picture("l-curve").marked
    assert set(marked) == set(found) == {"corner", "discrepancy", "gcv"}
    assert (found["corner"], found["gcv"]) == (marked["corner"], marked["gcv"])

from functools import cache

import cvxpy as cp
import numpy as np
from pytest import approx

from tests.lessons.reference_fits import lasso, ridge, standardised, weights
from tests.lessons.steps import steps_of

step = steps_of("groups")
GROUPS = [slice(0, 1), slice(1, 4), slice(4, 7), slice(7, 10)]


def kept(fit):
    """How many columns of x, c1, c2 and c3."""
    return [np.count_nonzero(abs(fit[group]) > 1e-5) for group in GROUPS]


@cache
def group_lasso(number, alpha):
    """On the table of that step."""
    (Z, y), w = standardised(step(number)), cp.Variable(int(step(number)["features"]))
    groups = [g for g in GROUPS if g.start < w.size]
    norms = sum(np.sqrt((g.stop - g.start) / len(y)) * cp.norm(Z[:, g] @ w[g]) for g in groups)
    cp.Problem(cp.Minimize(cp.sum_squares(y - Z @ w) / (2 * len(y)) + alpha * norms)).solve(cp.CLARABEL)
    return w.value


def test_step_1_the_lasso_splits_categories():
    fit = lasso(*standardised(step(1)), 0.2)
    assert weights(step(1)) == approx(fit, abs=1e-6) and kept(fit) == [1, 2, 1, 0]
    assert kept(step(1).query("data").true_coefficients) == [1, 3, 0, 0]


def test_step_2_another_baseline_selects_other_categories():
    fit = lasso(*standardised(step(2)), 0.2)
    assert weights(step(2)) == approx(fit, abs=1e-6) and kept(fit) == [1, 3, 0, 0]


def test_exercise_2_least_squares_predicts_the_same_in_either_coding():
    (A, y), (D, _) = standardised(step(1)), standardised(step(2))
    assert A @ ridge(A, y) == approx(D @ ridge(D, y)) and ridge(A, y) != approx(ridge(D, y), abs=0.1)
    assert step(2).right_choice == "The coefficients, but not the predictions"


def test_step_3_the_ball_is_a_double_cone():
    points = step(3).picture("ball").panels[0].mesh.reshape(-1, 3)
    sizes = np.sqrt(2) * np.hypot(points[:, 0], points[:, 1]) + abs(points[:, 2])
    assert len(points) > 100 and sizes == approx(sizes[0])


def test_step_4_groups_are_in_or_out_and_the_baseline_does_not_matter():
    A, D = standardised(step(4))[0], standardised(step(2))[0]
    assert A @ weights(step(4)) == approx(D @ group_lasso(2, 0.15), abs=1e-3)
    assert kept(weights(step(4))) == [1, 3, 3, 0]


def test_exercise_4_only_x_and_c1():
    assert not step(4).reaches_goal and not step(4).but(alpha=1.0).reaches_goal
    for alpha in (0.25, 0.5):
        assert kept(group_lasso(4, alpha)) == [1, 3, 0, 0] and step(4).but(alpha=alpha).reaches_goal


def test_step_5_the_paths_of_a_group_reach_zero_together():
    used = step(5).picture("path").curves.heights != 0
    assert all((used[:, group].any(axis=1) == used[:, group].all(axis=1)).all() for group in GROUPS[:3])
    assert weights(step(5)) == approx(group_lasso(5, 0.6), abs=1e-3) and kept(group_lasso(5, 0.6))[:3] == [
        1,
        0,
        3,
    ]

import numpy as np
import pytest
from numpy.testing import assert_allclose

from tests.lessons.plane import Bowl
from tests.lessons.steps import steps_of

step = steps_of("constraint")


def test_step_1_each_contour_has_one_loss_and_they_rise_from_the_optimum():
    shown, bowl = step(1).picture("contour").current, Bowl(step(1))
    assert_allclose(shown.stage.optimum, bowl.optimum)
    heights = [bowl.loss(ring[::10]) for ring in shown.contours]
    assert all(np.ptp(each) < 1e-6 * each[0] for each in heights)
    assert (np.diff([bowl.loss(bowl.optimum), *(each[0] for each in heights)]) > 0).all()


def test_step_2_the_path_runs_from_the_optimum_towards_the_origin():
    shown, bowl = step(2).picture("contour").current, Bowl(step(2))
    assert_allclose(shown.point, bowl.ridge(1))
    assert_allclose(shown.stage.trail[[0, -1]], [(0, 0), bowl.optimum], atol=0.5)


def test_exercise_2_the_loss_rises_and_the_penalty_falls():
    bowl = Bowl(step(2))
    fits = np.array([bowl.ridge(alpha) for alpha in np.geomspace(0.01, 100, 9)])
    assert (np.diff(bowl.loss(fits)) > 0).all() and (np.diff((fits**2).sum(axis=1)) < 0).all()
    assert step(2).right_choice == "L rises and Ω falls."


def test_step_3_the_constrained_problem_has_the_same_solution():
    radius = np.sqrt(2 * step(3)["contour.budget"])
    assert_allclose(Bowl(step(3)).within(radius, 2), step(3).query("fit").weights, atol=1e-3)


def test_exercise_3_a_tighter_budget_is_a_larger_alpha():
    alpha, _ = step(3).picture("contour").current.with_edge_at(np.array([0, np.sqrt(200)]))
    assert alpha > step(3)["alpha"] and (Bowl(step(3)).ridge(alpha) ** 2).sum() / 2 == pytest.approx(
        100, abs=1
    )
    assert step(3).but(alpha=alpha).reaches_goal and not step(3).reaches_goal


def test_step_4_the_arrows_are_the_two_gradients_and_cancel():
    arrows, bowl = step(4).picture("contour").current.layers["gradients"], Bowl(step(4))
    w = bowl.ridge(1)
    assert_allclose([arrows.loss, arrows.penalty, arrows.loss], [-bowl.gradient(w), -w, w])


def test_exercise_4_alpha_balances_the_gradients():
    (alpha,) = np.linalg.lstsq([[4], [2]], [12, 6])[0]
    assert step(4).accepts(alpha) and not step(4).accepts(-alpha)


def test_step_5_a_region_that_holds_the_optimum_leaves_it_alone():
    bowl, budget = Bowl(step(5)), step(5)["contour.budget"]
    assert budget > step(5)["penalty"] == pytest.approx(bowl.optimum @ bowl.optimum / 2)
    assert_allclose(bowl.within(np.sqrt(2 * budget), 2), step(5).query("fit").weights, atol=1e-3)
    assert step(5)["alpha"] == 0


def test_step_6_the_solution_jumps_onto_the_axis_and_then_to_the_origin():
    bowl, jumps = Bowl(step(6)), step(6).picture("contour").current.stage.jumps
    grid = np.stack(np.meshgrid(np.arange(0, 50, 0.25), np.arange(0, 20, 0.25)), axis=-1).reshape(-1, 2)
    losses = np.vecdot((grid - bowl.optimum) @ bowl.H, grid - bowl.optimum) / 2
    sizes = np.sqrt(grid).sum(axis=1)
    best = grid[[np.argmin(losses + alpha * sizes) for alpha in np.geomspace(400, 1, 400)]]
    leaps = np.flatnonzero(np.hypot(*np.diff(best, axis=0).T) > 5)
    assert_allclose(jumps, [best[at : at + 2] for at in leaps], atol=0.6)
    assert [np.count_nonzero(each, axis=1).tolist() for each in jumps] == [[0, 1], [1, 2]]


def test_step_7_every_budget_has_its_alpha():
    shown, bowl = step(7).picture("contour").current, Bowl(step(7))
    for budget in (20, 300, 800):
        assert_allclose(
            bowl.ridge(shown.constrained(budget)[0]), bowl.within(np.sqrt(2 * budget), 2), rtol=5e-3
        )

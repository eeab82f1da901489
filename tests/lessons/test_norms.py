import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial import distance

from normviz._model.view_options import BallOptions
from normviz._views.p_dial import penalty_of_shape
from tests.lessons.steps import steps_of

step = steps_of("norms")


def test_step_1_the_two_distances():
    assert step(1)["ball.euclidean"] == distance.euclidean((0, 0), (4, 3)) == 5
    assert step(1)["ball.manhattan"] == distance.cityblock((0, 0), (4, 3)) == 7


def test_exercise_1_absolute_values_add():
    assert step(1).accepts(np.linalg.norm([2, -6, 0, 1], 1)) and not step(1).accepts(2 - 6 + 1)


def test_step_2_the_point_is_outside_the_diamond_and_the_disc():
    for p, shape in enumerate(step(2).picture("ball").panels, 1):
        assert_allclose(np.linalg.norm(shape.outline, p, axis=1), 1)
        assert 1 < step(2)[f"ball.norm[{p}]"] == pytest.approx(np.linalg.norm([0.9, 0.8], p))


def test_exercise_2_between_the_diamond_and_the_disc():
    places = (0.9, 0.8), (0.6, -0.6), (0.3, 0.3), (1.0, 0.0)
    moved = (step(2).edited(lambda scene, at=at: scene.with_options(BallOptions, point=at)) for at in places)
    assert [each.reaches_goal for each in moved] == [False, True, False, False]


def test_step_3_the_ball_swells_from_the_axes_to_a_square():
    axes, *others = step(3).picture("ball").panels
    assert not axes.outline.all(axis=1).any() and np.nanmax(np.abs(axes.outline)) == 1
    for shape, p in zip(others, (0.5, 1, 2, 4, np.inf), strict=True):
        assert_allclose(np.linalg.norm(shape.outline, p, axis=1), 1)


def test_step_4_the_midpoint_is_outside():
    assert 1 < step(4)["ball.midpoint"] == pytest.approx((2 * np.sqrt(0.5)) ** 2)


def test_exercise_4_convexity_begins_at_one():
    reached = [step(4).but(penalty=penalty_of_shape(p)).reaches_goal for p in (0.5, 0.93, 1, 1.1, 2)]
    assert reached == [False, False, True, False, False]


def test_step_5_the_detour_is_shorter():
    legs = np.linalg.norm([(4, 0), (0, 3)], 0.5, axis=1).sum()
    assert step(5)["ball.manhattan"] == pytest.approx(legs)
    assert legs < step(5)["ball.distance"] == pytest.approx((2 + np.sqrt(3)) ** 2)


def test_step_6_a_term_tends_to_a_count():
    for rule, p in zip(step(6).picture("shrinkage").panels, (1, 0.25, 0), strict=True):
        x, term = rule.curves.cost[np.abs(rule.curves.cost[:, 0]) > 0].T
        assert_allclose(term, np.abs(x) ** p)


def test_exercise_6_doubling_leaves_the_count():
    assert np.linalg.norm([3, 0, -1], 0) == np.linalg.norm([6, 0, -2], 0) == 2
    assert step(6).right_choice == "It stays at 2."


def test_step_7_the_solids_are_the_unit_balls():
    axes, *others = step(7).picture("ball").panels
    assert len(axes.spikes) == 6 and not len(axes.faces)
    for shape, p in zip(others, (0.5, 1, 2, 4, np.inf), strict=True):
        assert_allclose(np.linalg.norm(shape.mesh, p, axis=2), 1)

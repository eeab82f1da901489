import cvxpy as cp
import numpy as np
import pytest
from matplotlib.path import Path
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso

from normviz._views.ball.ellipsoid import HESSIAN, OPTIMUM, SOLUTION
from tests.lessons.plane import Bowl
from tests.lessons.steps import steps_of

step = steps_of("zeros")


def lasso(Z, y, alpha):
    return Lasso(alpha, fit_intercept=False, tol=1e-12).fit(Z, y).coef_


def test_step_1_the_contour_touches_a_side():
    bowl, point = Bowl(step(1)), step(1).picture("contour").current.point
    assert_allclose(point, lasso(bowl.Z, bowl.y, 15))
    assert point.all()


def test_exercise_1_one_zero_from_about_25_to_45():
    bowl = Bowl(step(1))
    assert [np.count_nonzero(lasso(bowl.Z, bowl.y, alpha)) for alpha in (24, 26, 44, 46)] == [2, 1, 1, 0]
    assert [step(1).but(alpha=alpha).reaches_goal for alpha in (15.0, 30.0, 50.0)] == [False, True, False]


def test_step_2_at_one_loss_only_the_lasso_has_a_zero():
    bowl, (first, second) = Bowl(step(2)), step(2).picture("contour").panels
    assert_allclose([first.point, second.point], [lasso(bowl.Z, bowl.y, 1.8), bowl.ridge(second.fit.alpha)])
    assert bowl.loss(first.point) == pytest.approx(bowl.loss(second.point), rel=1e-4)
    assert first.point[0] == 0 and step(2)["2.coef[x1]"] > 0.3


def test_step_3_the_negative_gradient_is_inside_the_normal_cone():
    shown, bowl = step(3).picture("contour").current, Bowl(step(3))
    arrows, w = shown.layers["gradients"], lasso(bowl.Z, bowl.y, 2)
    assert_allclose([arrows.loss, arrows.penalty], [-bowl.gradient(w), bowl.gradient(w)])
    assert w[1] == 0 and abs(arrows.loss[1]) < arrows.loss[0] == pytest.approx(2)
    assert {(0, 0), (2, 2), (2, -2)} <= set(map(tuple, (-arrows.fan).round(6)))
    assert (np.abs(arrows.fan[:, 1]) <= -arrows.fan[:, 0] + 1e-9).all()


def test_exercise_3_the_largest_slope_sets_alpha():
    Z = np.sqrt(3) * np.eye(3)
    y = -Z @ [4, -7, 2]  # so that the gradient at 0 is the question's
    assert not lasso(Z, y, 7.001).any() and np.flatnonzero(lasso(Z, y, 6.99)).tolist() == [1]
    assert step(3).accepts(7) and not step(3).accepts(4)


def test_step_4_the_bands_are_the_optima_that_give_a_zero():
    shown, bowl = step(4).picture("contour").current, Bowl(step(4))
    turns = np.arange(300)  # a sunflower covers the disc evenly
    optima = (
        3
        * np.sqrt((turns + 0.5) / 300)[:, None]
        * np.column_stack([np.cos(2.4 * turns), np.sin(2.4 * turns)])
    )
    zero = ~lasso(bowl.Z, bowl.Z @ optima.T, 0.7).all(axis=1)
    shaded = (
        sum(Path(ring).contains_points(optima).astype(int) for ring in shown.layers["corners"].region) % 2
    )
    assert np.count_nonzero(shaded != zero) <= 3 and shown.point.all()
    assert step(4)["contour.zero_share"] == pytest.approx(zero.mean(), abs=0.03)


def test_exercise_4_the_upright_band_drops_the_first_feature():
    places = (1.8, 1.55), (0.3, 2.2), (2.2, 0.3), (0.1, 0.1)
    moved = (step(4).edited(lambda scene, x=x, y=y: scene.with_sandbox(x=x, y=y)) for x, y in places)
    assert [each.reaches_goal for each in moved] == [False, True, False, False]


def test_step_5_the_ellipsoid_touches_an_edge():
    x, picture = cp.Variable(3), step(5).picture("ball")
    least = cp.Problem(cp.Minimize(cp.quad_form(x - OPTIMUM, HESSIAN)), [cp.norm1(x) <= 1]).solve("CLARABEL")
    assert_allclose(x.value, SOLUTION, atol=1e-6)
    assert (SOLUTION != 0).tolist() == [False, True, True]
    # The outline is the shadow of that contour.
    seen = picture.axes[:, :2]
    gaps = picture.contour.outline - OPTIMUM @ seen
    assert_allclose(
        np.vecdot(gaps @ np.linalg.inv(seen.T @ np.linalg.inv(HESSIAN) @ seen), gaps), least, rtol=1e-5
    )
    # As it is seen, it reaches the edge and does not cross it.
    across = np.linalg.solve(picture.contour.edge, np.ones(2))
    assert_allclose((picture.contour.outline @ across).min(), 1, atol=2e-3)


def test_exercise_5_the_middle_of_a_face_has_no_zero():
    assert_allclose(lasso(np.sqrt(3) * np.eye(3), np.full(3, np.sqrt(3)), 2 / 3), np.full(3, 1 / 3))
    assert step(5).right_choice == "None."


def test_step_6_only_the_lasso_s_path_runs_along_an_axis():
    first, second = (each.stage.trail for each in step(6).picture("contour").panels)
    assert first[first[:, 0] == 0, 1].max() > 2 and second.all()
    bowl = Bowl(step(6))
    assert lasso(bowl.Z, bowl.y, 2.5)[0] == 0 and bowl.ridge(1e4).all()

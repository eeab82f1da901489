from dataclasses import replace

import numpy as np
from pytest import approx
from scipy.optimize import least_squares
from scipy.special import huber
from sklearn.linear_model import QuantileRegressor

from normviz._engine.losses import Huber
from normviz._views.fit.view import FitView
from normviz._views.kit.theme import LIGHT
from tests.lessons.reference_errors import lasso_weights, rows_of, standardised
from tests.lessons.steps import steps_of

step = steps_of("robust")


def points(shown):
    X, y = rows_of(shown)
    return X[:, 0], y


def drawn_line(shown):
    """Its slope and intercept. The truth's are 2 and 1."""
    return np.polyfit(*shown.picture("fit").model.lines[0].T, 1)


def huber_line(x, y, delta):
    return least_squares(
        lambda line: np.polyval(line, x) - y, [2, 1], loss="huber", f_scale=delta, ftol=1e-14
    ).x


def absolute_fit(X, y):
    return QuantileRegressor(alpha=0).fit(X, y)


def outliers(x, y):
    return y < 1 + 2 * x - 4


def test_step_1_three_points_tilt_least_squares():
    x, y = points(step(1))
    far = outliers(x, y)
    assert far.sum() == 3 and drawn_line(step(1)) == approx(np.polyfit(x, y, 1))
    assert drawn_line(step(1))[0] < 1 and np.polyfit(x[~far], y[~far], 1) == approx([2, 1], abs=0.15)


def test_step_1_each_residual_runs_from_its_point_to_the_line(qapp):
    x, y = points(step(1))
    view = FitView(LIGHT)
    view.draw(step(1).picture("fit"))
    starts, feet = np.transpose(view.residuals.polylines, (1, 2, 0))
    view.dispose()
    assert starts == approx(np.array([x, y]))
    assert feet == approx(np.array([x, np.polyval(np.polyfit(x, y, 1), x)]))


def test_step_2_the_three_losses_are_drawn_as_the_text_gives_them(qapp):
    view = FitView(LIGHT)
    view.draw(step(2).picture("fit"))
    (r, squared), (_, absolute), (_, joined) = (
        each.polylines[0].T for each in (view.losses.squared, view.losses.absolute, view.losses.huber)
    )
    view.dispose()
    assert squared == approx(r**2 / 2) and absolute == approx(np.abs(r)) and joined == approx(huber(1, r))


def test_exercise_2_the_huber_loss_of_an_outlier():
    assert step(2).accepts(huber(1, -6)) and not step(2).accepts(6) and huber(1, -6) < 18 / 3


def test_step_3_a_tiny_delta_gives_the_least_absolute_deviations():
    fit = absolute_fit(*rows_of(step(3)))
    assert drawn_line(step(3)) == approx([fit.coef_[0], fit.intercept_], abs=0.02)
    assert step(3)["fit.true_rmse"] < step(3)["fit.squared_true_rmse"] / 5


def test_exercise_3_moving_the_outliers_further_changes_nothing():
    shown = step(3)
    moved = shown.edited(
        lambda scene: scene.with_subject(source=replace(scene.table.source.source, distance=10.0))
    )
    assert points(moved)[1].min() < points(shown)[1].min() - 4
    assert (
        drawn_line(moved) == approx(drawn_line(shown), abs=1e-6) and shown.right_choice == "It does not move."
    )
    tilts = [2 - np.polyfit(*points(each), 1)[0] for each in (shown, moved)]
    assert tilts[1] == approx(2 * tilts[0], rel=0.1)


def test_step_4_a_large_delta_lies_between_the_truth_and_least_squares():
    x, y = points(shown := step(4))
    line = huber_line(x, y, shown["delta"])
    assert drawn_line(shown) == approx(line, abs=1e-4) and np.polyfit(x, y, 1)[0] + 0.2 < line[0] < 2 - 0.2
    assert abs(huber_line(x, y, 0.3)[0] - 2) < abs(line[0] - 2) / 3


def test_exercise_4_a_band_that_just_holds_the_ordinary_points():
    x, y = points(shown := step(4))
    assert not shown.reaches_goal and not shown.but(loss=Huber(0.3)).reaches_goal
    for delta in (1.0, 1.2, 1.4):
        beyond = np.abs(y - np.polyval(huber_line(x, y, delta), x)) > delta
        assert (beyond == outliers(x, y)).all() and shown.but(loss=Huber(delta)).reaches_goal


def test_step_5_only_the_penalty_makes_coefficients_zero():
    X, y = rows_of(shown := step(5))
    (lasso,), absolute = lasso_weights(X, y, [shown["alpha"]]), absolute_fit(standardised(X), y).coef_
    assert shown["zeros"] == (lasso == 0).sum() == 7 and shown["relevant"] == 3
    assert [shown[f"2.coef[x{j}]"] for j in range(1, 11)] == approx(absolute, abs=0.05)
    assert shown["2.selected"] == np.count_nonzero(absolute) == 10


def test_exercise_5_the_absolute_loss_makes_residuals_zero():
    X, y = rows_of(step(5))
    assert (np.abs(absolute_fit(X, y).predict(X) - y) < 1e-8).sum() == X.shape[1] + 1
    assert step(5).right_choice == "Some of the residuals."


def test_step_6_the_huber_fit_stays_close_to_the_truth():
    shown = step(6)
    assert drawn_line(shown) == approx(huber_line(*points(shown), shown["delta"]), abs=1e-4)
    assert shown["fit.true_rmse"] < shown["fit.squared_true_rmse"] / 3

import numpy as np
from pytest import approx

from tests.lessons.reference_fits import lasso, ridge, standardised, weights
from tests.lessons.steps import steps_of

step = steps_of("shrinkage")


def with_optimum(optimum):
    """One standardised feature, whose least-squares coefficient is this."""
    Z = np.array([[-1.0], [1.0]])
    return Z, optimum * Z[:, 0]


def test_step_1_the_lasso_is_soft_thresholding():
    rule = step(1).picture("shrinkage").current
    given, result = rule.curves.output.T
    assert result == approx(np.sign(given) * np.maximum(np.abs(given) - 20, 0), abs=1e-6)
    assert rule.bends == {"α": 20} and step(1)["shrinkage.threshold"] == approx(20)
    assert [step(1)["shrinkage.penalised"]] == approx(lasso(*with_optimum(45), 20), abs=0.01)


def test_exercise_1_the_sign_stays():
    assert step(1).accepts(lasso(*with_optimum(-32), 20)[0])
    assert not step(1).accepts(-52) and not step(1).accepts(12)


def test_step_2_ridge_divides():
    given, result = step(2).picture("shrinkage").current.curves.output.T
    assert result == approx(given / 2) and step(2)["alpha"] == 1
    assert [step(2)["shrinkage.penalised"]] == approx(ridge(*with_optimum(60), 1), abs=0.01)


def test_step_3_one_slope_is_constant_and_the_other_fades():
    (w, slope), (v, fading) = (rule.curves.slope.T for rule in step(3).picture("shrinkage").panels)
    assert slope == approx(20 * np.sign(w)) and fading == approx(v)


def test_exercise_3_ridge_shrinks_a_large_coefficient_more():
    assert [*ridge(*with_optimum(100), 1), *lasso(*with_optimum(100), 20)] == approx([50, 80])
    assert step(3).right_choice == "Ridge"


def test_step_4_the_paths_reach_zero_one_by_one():
    curves, table = step(4).picture("path").curves, standardised(step(4))
    for alpha, heights in zip(curves.axis.alphas[::10], curves.heights[::10], strict=True):
        assert heights == approx(lasso(*table, alpha), abs=1e-6)
    assert curves.treads[:, 0, 1].tolist() == [0, 1, 2, 3, 4]


def test_exercise_4_two_features():
    assert not step(4).reaches_goal
    for alpha in (23.0, 40.0):
        assert step(4).but(alpha=alpha).reaches_goal
        kept = np.array(step(4).query("data").names)[lasso(*standardised(step(4)), alpha) != 0]
        assert set(kept) == {"bmi", "s5"}


def test_step_5_at_the_same_training_error_only_the_lasso_has_zeros():
    Z, y = standardised(step(5))
    sparse, dense = lasso(Z, y, 25), ridge(Z, y, step(5)["2.alpha"])
    assert np.std(y - Z @ sparse) == approx(np.std(y - Z @ dense), rel=1e-3)
    assert weights(step(5), 1) == approx(dense) and dense.all()
    assert all(ridge(Z, y, alpha).prod() < 0 for alpha in np.geomspace(1e-3, 1e4, 30))
    assert step(5)["selected"] == np.count_nonzero(sparse) == 2


def test_step_6_a_small_coefficient_survives_only_ridge():
    picture = step(6).picture("shrinkage")
    table = with_optimum(picture.input)
    assert [rule.output for rule in picture.panels] == approx([*lasso(*table, 20), *ridge(*table, 1)])
    assert picture.panels[0].output == 0

import numpy as np
from pytest import approx
from sklearn.linear_model import lars_path

from tests.lessons.reference_fits import lasso, ridge, standardised, weights
from tests.lessons.steps import steps_of

step = steps_of("beyond-lasso")
GRID = np.linspace(-6, 6, 12_001)


def mcp(w):
    """At α = 1 and γ = 3, as `scad` is."""
    return np.where(abs(w) < 3, abs(w) - w**2 / 6, 1.5)


def scad(w):
    return np.select([abs(w) < 1, abs(w) < 3], [abs(w), (6 * abs(w) - w**2 - 1) / 4], 2)


def shrunk(penalty, given):
    return GRID[np.argmin((GRID - given) ** 2 / 2 + penalty(GRID))]


def adaptive(Z, y, alpha):
    sizes = np.abs(ridge(Z, y))
    return sizes * lasso(Z * sizes, y, alpha)


def truth(step):
    data = step.query("data")
    return data.true_coefficients * data.X.std(axis=0)


def test_step_1_the_lasso_finds_the_features_and_falls_short_on_each():
    fit, true = lasso(*standardised(step(1)), 0.6), truth(step(1))
    assert weights(step(1)) == approx(fit) and (np.sign(fit) == np.sign(true)).all()
    assert (abs(true) - abs(fit))[true != 0].min() > 0.5


def test_step_2_mcp_and_scad_level_off_at_gamma_alpha():
    picture = step(2).picture("shrinkage")
    for rule, penalty in zip(picture.panels, (abs, mcp, scad), strict=True):
        assert rule.curves.cost[:, 1] == approx(penalty(rule.curves.cost[:, 0]))
    assert picture.current.bends == {"α": 1, "γα": 3}


def test_exercise_2_a_chord_lies_below_the_curve():
    assert all(penalty(np.array(2.0)) > penalty(np.array(4.0)) / 2 for penalty in (mcp, scad))
    assert step(2).right_choice == "Convexity" and "convex" not in step(2).picture("shrinkage").sentence


def test_step_3_each_curve_is_the_minimiser():
    for rule, penalty in zip(step(3).picture("shrinkage").panels, (abs, mcp, scad), strict=True):
        given, result = rule.curves.output[abs(rule.curves.output[:, 0]) < 5][::4].T
        assert result == approx([shrunk(penalty, each) for each in given], abs=1e-3)
    assert step(3)["shrinkage.penalised"] == approx(step(3)["shrinkage.unpenalised"])


def test_exercise_3_mcp_makes_one_and_a_half_of_two():
    assert step(3).accepts(shrunk(mcp, 2)) and not step(3).accepts(shrunk(abs, 2))


def test_step_4_the_decoy_enters_first_and_stays_and_more_rows_would_not_help():
    _, order, fits = lars_path(*standardised(step(4)), method="lasso")
    assert order[0] == 3 and (fits[3, 1:] > 0).all()
    assert weights(step(4)) == approx(lasso(*standardised(step(4)), 0.1), abs=1e-6)
    # The irrepresentable condition, in the population.
    among = np.where(np.eye(3), 1, -0.39)
    assert np.linalg.solve(among, np.full(3, step(4).scene.table.source.source.correlation)).sum() > 1


def test_step_5_the_adaptive_lasso_is_a_reweighted_lasso():
    assert weights(step(5)) == approx(adaptive(*standardised(step(5)), 0.015), abs=1e-6)
    Z, y = standardised(step(5))
    assert lars_path(Z * abs(ridge(Z, y)), y, method="lasso")[1][-1] == 3


def test_exercise_5_a_wide_range_drops_only_the_decoy():
    assert not step(5).reaches_goal
    for alpha in (0.05, 5.0):
        assert np.flatnonzero(adaptive(*standardised(step(5)), alpha)).tolist() == [0, 1, 2]
        assert step(5).but(alpha=alpha).reaches_goal


def test_step_6_mcp_selects_alike_and_is_far_nearer_the_truth():
    (Z, y), true = standardised(step(6)), truth(step(6))
    fits = np.array([weights(step(6), model) for model in range(2)])
    assert ((fits != 0) == (true != 0)).all()
    assert (abs(fits[1] - true) <= abs(fits[0] - true) / 3).all()
    assert fits[1, true != 0] == approx(ridge(Z[:, true != 0], y))

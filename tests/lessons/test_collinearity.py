import numpy as np
from pytest import approx

from normviz._engine.penalties import ElasticNet
from tests.lessons.reference_fits import lasso, ridge, standardised, weights
from tests.lessons.steps import steps_of

step = steps_of("collinearity")


def hessian():
    return np.corrcoef(step(2).query("data").X.T)


def test_step_1_output_and_prices_lie_near_a_line():
    data = step(1).query("data")
    assert np.corrcoef(data.X[:, 0], data.y)[0, 1] == approx(hessian()[0, 1]) and hessian()[0, 1] > 0.99
    line = np.polyval(np.polyfit(data.X[:, 0], data.y, 1), data.X[:, 0])
    assert step(1)["training_rmse"] == approx(np.std(data.y - line))


def test_step_2_the_valley_runs_where_one_rises_and_the_other_falls():
    (flat, steep), vectors = np.linalg.eigh(hessian())
    assert [step(2)[f"eigen.eigenvalue[{each}]"] for each in (1, 2)] == approx([steep, flat])
    assert vectors[:, 0].sum() == approx(0)
    assert step(2)["eigen.condition"] == approx(steep / flat)


def test_exercise_2_ridge_lowers_the_condition_number():
    assert step(2).accepts(np.linalg.cond(hessian() + 0.1 * np.eye(2)))
    assert not step(2).accepts(1.99 / 0.1)


def test_step_3_ridge_gathers_the_bootstrap_fits():
    loose, tight = (each.cloud for each in step(3).picture("resample").models)
    assert np.corrcoef(loose.T)[0, 1] < -0.95 and (loose.min(axis=1) < 0).any() and (loose > 0).all(1).any()
    assert (tight > 0).all() and (tight.std(axis=0) < loose.std(axis=0) / 5).all()
    assert sorted(tight.mean(axis=0)) == approx(sorted(ridge(*standardised(step(3)), 0.1)), rel=0.1)


def test_step_4_ridge_draws_them_together_before_it_takes_them_to_zero():
    curves, table = step(4).picture("path").curves, standardised(step(4))
    assert curves.heights == approx(np.array([ridge(*table, alpha) for alpha in curves.axis.alphas]))
    first, later = ridge(*table), ridge(*table, 0.2)
    assert first.prod() < 0 and np.ptp(later) < 0.05 * np.ptp(first) and later.sum() > 0.9 * first.sum()


def test_exercise_4_the_norm_falls_while_one_coefficient_grows():
    fits = np.array([ridge(*standardised(step(4)), alpha) for alpha in np.geomspace(1e-5, 100, 30)])
    prices = fits[:, step(4).query("data").names.index("GNPDEFL")]
    assert (np.diff(np.linalg.norm(fits, axis=1)) < 0).all() and prices.max() > -prices[0] > 0
    assert "but one coefficient may grow" in step(4).right_choice


def test_step_5_the_lasso_keeps_two_near_copies_and_inflates_them():
    (Z, y), true = standardised(step(5)), step(5).picture("coefficients").truth
    fit = lasso(Z, y, 1)
    assert np.corrcoef(Z.T).min() > 0.96 and weights(step(5)) == approx(fit, abs=1e-6)
    assert np.count_nonzero(fit) == np.count_nonzero(fit > 1.5 * true) == 2


def test_step_6_the_elastic_net_brings_all_four_back():
    fit = lasso(*standardised(step(6)), 1, l1_ratio=0.9)
    assert weights(step(6), 1) == approx(fit, abs=1e-6) and fit.all() and np.ptp(fit) > 1


def test_exercise_6_more_l2_evens_them_out():
    assert not step(6).reaches_goal
    for ratio in (0.2, 0.6):
        assert abs(lasso(*standardised(step(6)), 1, ratio) - 1.85).max() < 0.25
        assert step(6).but(penalty=ElasticNet(ratio)).reaches_goal


def test_step_7_the_elastic_net_shares_what_the_lasso_does_not():
    shared = lasso(*standardised(step(7)), 1, l1_ratio=0.5)
    assert weights(step(7), 1) == approx(shared, abs=1e-6)
    assert np.ptp(shared) < 0.3 and step(7)["zeros"] == 2

import numpy as np
from pytest import approx
from sklearn.linear_model import lars_path

from tests.lessons.reference_fits import lasso, ridge, standardised, weights
from tests.lessons.steps import steps_of

step = steps_of("selection")


def relevant():
    return step(1).query("data").true_coefficients != 0


def tally(fit):
    """True positives and false."""
    return np.count_nonzero(fit[relevant()]), np.count_nonzero(fit[~relevant()])


def knots():
    """The lasso between each two of its knots, from the most penalised."""
    fits = lars_path(*standardised(step(1)), method="lasso", alpha_min=0.1)[2].T
    return (fits[1:] + fits[:-1]) / 2


def test_step_1_least_squares_keeps_all_and_most_relevant_ones_are_large():
    fit = ridge(*standardised(step(1)))
    assert weights(step(1)) == approx(fit) and tally(fit) == (12, 88)
    assert relevant()[np.argsort(-np.abs(fit))[:10]].all()


def test_step_2_the_lasso_errs_in_both_ways():
    found = tally(lasso(*standardised(step(2)), 0.5))
    assert (step(2)["true_positives"], step(2)["false_positives"]) == found == (11, 5)


def test_exercise_2_no_alpha_avoids_both_errors():
    assert not step(2).reaches_goal
    assert all(step(2).but(alpha=alpha).reaches_goal for alpha in (0.8, 1.2))
    clean = [found for found, false in map(tally, knots()) if not false]
    assert max(clean) == 11


def test_step_3_cross_validation_selects_too_many():
    found, false = tally(lasso(*standardised(step(3)), step(3)["alpha"]))
    assert (step(3)["true_positives"], step(3)["false_positives"]) == (found, false)
    assert found == 12 and false > 24


def test_exercise_3_a_larger_alpha_costs_more_in_bias_than_it_saves():
    data = step(3).query("data")
    truth = data.true_coefficients * data.X.std(axis=0)
    best, strict = ((lasso(*standardised(step(3)), alpha) - truth) ** 2 for alpha in (step(3)["alpha"], 0.8))
    assert (strict - best)[relevant()].sum() > best[~relevant()].sum()
    assert "shrink" in step(3).right_choice


def test_step_4_only_the_relevant_features_keep_coming_back():
    shares = step(4).picture("resample").models[0].selected
    assert shares[relevant()].min() > 0.9 and 0 < shares[~relevant()].max() < 0.5


def test_step_5_most_relevant_features_enter_first():
    assert (10, 0) in map(tally, knots())
    assert step(5).picture("path").by_relevance
    assert set(step(5).picture("path").curves.features.leaders) == set(np.flatnonzero(relevant()))

import numpy as np
from pytest import approx
from scipy.stats import laplace, norm

from tests.lessons.reference_fits import lasso, ridge, standardised
from tests.lessons.steps import steps_of

step = steps_of("priors")


def least_squares():
    """The coefficient, and its standard error σ/√n."""
    Z, y = standardised(step(1))
    (best,) = ridge(Z, y)
    return best, np.sqrt(((y - best * Z[:, 0]) ** 2).sum() / (len(y) - 2) / len(y))


def densities(step):
    return step.picture("prior").current.densities


def shape(law, x):
    return approx(law.pdf(x) / law.pdf(law.mean()), abs=1e-3)


def posterior_mean(alpha):
    (best, error), x = least_squares(), np.linspace(-30, 50, 80_001)
    return np.average(x, weights=norm(best, error).pdf(x) * laplace(0, error**2 / alpha).pdf(x))


def test_step_1_the_prior_is_gaussian():
    found = densities(step(1))
    assert found.prior == shape(norm(0, least_squares()[1] / 0.5**0.5), found.x)


def test_step_2_the_posterior_is_the_product_and_peaks_between():
    found, (best, error) = densities(step(2)), least_squares()
    assert found.likelihood == shape(norm(best, error), found.x)
    assert found.posterior == shape(norm(best / 1.5, error / 1.5**0.5), found.x)
    assert step(2)["prior.mode"] == approx(best / 1.5)


def test_step_3_the_mode_is_the_ridge_coefficient():
    found = densities(step(3))
    assert [step(3)["prior.mode"]] == approx(ridge(*standardised(step(3)), 4))
    assert found.x[found.posterior.argmax()] == approx(found.mode, abs=0.05)


def test_exercise_3_four_times_alpha_halves_the_width():
    wide, narrow = densities(step(3)), densities(step(3).but(alpha=16.0))
    assert narrow.prior == approx(np.interp(2 * narrow.x, wide.x, wide.prior), abs=5e-3)
    assert step(3).accepts(16) and not step(3).accepts(8)


def test_step_4_the_prior_is_laplace_and_the_likelihood_has_not_moved():
    found, (best, error) = densities(step(4)), least_squares()
    assert found.prior == shape(laplace(0, error**2 / 5), found.x)
    assert found.likelihood == shape(norm(best, error), found.x)
    assert [step(4)["prior.mode"]] == approx(lasso(*standardised(step(4)), 5))


def test_exercise_4_the_mode_is_zero_from_the_least_squares_coefficient_on():
    assert least_squares()[0] == approx(14.5, abs=0.05)
    assert not step(4).reaches_goal and not step(4).but(alpha=14.4).reaches_goal
    assert step(4).but(alpha=14.5).reaches_goal


def test_step_5_the_posterior_peaks_at_zero_and_its_mean_is_not_shown():
    found = densities(step(5))
    assert found.x[found.posterior.argmax()] == approx(0) == lasso(*standardised(step(5)), 16)[0]
    assert not step(5).picture("prior").mean and "mean" not in step(5).picture("prior").sentence


def test_exercise_5_the_mean_is_above_zero():
    assert posterior_mean(16) > 1 and step(5).right_choice == "Above zero"


def test_step_6_only_the_mode_is_sparse():
    assert step(6)["prior.mode"] == 0
    assert step(6)["prior.posterior_mean"] == approx(posterior_mean(16), abs=0.005)

import numpy as np
from pytest import approx

from tests.lessons.reference_errors import new_rows_of, ridge_cross_validated, ridge_errors, rows_of
from tests.lessons.steps import steps_of

step = steps_of("choosing-alpha")


def alphas_of(shown):
    return shown.picture("validation").errors.curve.alphas


def errors_on_new_rows(shown, alphas):
    return ridge_errors(*rows_of(shown), alphas, *new_rows_of(shown))


def one_standard_error_rule(alphas, mean, se):
    return alphas[mean <= mean.min() + se[mean.argmin()]].max()


def test_step_1_the_training_error_misses_the_dip_of_the_test_error():
    X, y = rows_of(shown := step(1))
    errors, alphas = shown.picture("validation").errors, alphas_of(shown)
    training, test = ridge_errors(X, y, alphas, X, y), errors_on_new_rows(shown, alphas)
    assert errors.training == approx(training) and errors.test == approx(test)
    assert (np.diff(training) < 0).all() and alphas[test.argmin()] == approx(shown["alpha"], rel=0.2)


def test_step_2_cross_validation_dips_near_the_test_error():
    curve = (shown := step(2)).picture("validation").errors.curve
    mean, se = ridge_cross_validated(shown, curve.alphas)
    assert (
        len(set(shown.query("fold_labels"))) == 10 and curve.mean == approx(mean) and curve.se == approx(se)
    )
    assert curve.alphas[mean.argmin()] == approx(
        curve.alphas[errors_on_new_rows(shown, curve.alphas).argmin()], rel=0.3
    )


def test_exercise_2_the_bottom_of_the_curve_predicts_well():
    shown, alphas = step(2), alphas_of(step(2))
    assert not shown.reaches_goal and not shown.but(alpha=0.02).reaches_goal
    assert shown.but(alpha=0.15).reaches_goal and shown.but(alpha=0.4).reaches_goal
    test = errors_on_new_rows(shown, alphas)
    assert test[ridge_cross_validated(shown, alphas)[0] <= 142].max() < 1.07 * test.min()


def test_step_3_the_rule_takes_the_largest_alpha_within_one_standard_error():
    shown, alphas = step(3), alphas_of(step(3))
    mean, se = ridge_cross_validated(shown, alphas)
    assert shown["validation.alpha_min"] == approx(alphas[mean.argmin()])
    assert shown["validation.alpha_1se"] == approx(one_standard_error_rule(alphas, mean, se))
    assert shown["validation.alpha_1se"] > 2 * shown["validation.alpha_min"]


def test_exercise_3_the_rule_by_hand():
    alphas = np.array([1, 2, 4, 8])
    chosen = one_standard_error_rule(alphas, np.array([52, 50, 53, 58]), np.full(4, 4))
    assert [alpha for alpha in alphas.tolist() if step(3).accepts(alpha)] == [chosen]


def shuffles():
    shown, alphas = step(4), alphas_of(step(4))
    scenes = (
        shown.edited(lambda scene, seed=seed: scene.with_subject(fold_seed=seed)) for seed in (0, 1, 3, 4, 6)
    )
    return alphas, np.array([ridge_cross_validated(each, alphas)[0] for each in scenes])


def test_step_4_the_best_alpha_moves_with_the_shuffle():
    alphas, means = shuffles()
    best, shown = alphas[means.argmin(axis=1)], step(4)
    assert len(shown.picture("validation").errors.earlier) + 1 == len(means) == 5
    assert [shown["validation.lowest_alpha_min"], shown["validation.highest_alpha_min"]] == approx(
        [best.min(), best.max()]
    )
    assert best.max() > 100 * best.min()


def test_exercise_4_the_error_hardly_moves():
    errors = step(4).picture("validation").errors
    alphas, means = errors.curve.alphas, np.array([each.mean for each in (errors.curve, *errors.earlier)])
    best = means.argmin(axis=1)
    between = means[:, best.min() : best.max() + 1]
    assert means[0] == approx(ridge_cross_validated(step(4), alphas)[0])
    assert (np.ptp(between, axis=1) < 0.01 * between.min(axis=1)).all()
    assert step(4).right_choice.startswith("Any α in that range")


def test_step_5_the_cursor_is_at_the_rules_choice():
    shown, alphas = step(5), alphas_of(step(5))
    assert shown["alpha"] == approx(one_standard_error_rule(alphas, *ridge_cross_validated(shown, alphas)))
    assert alphas[shown.picture("validation").errors.training.argmin()] == alphas.min()

import numpy as np
from pytest import approx
from sklearn.cross_decomposition import PLSRegression

from normviz._model.view_options import ComplexityOptions
from tests.lessons.reference_errors import (
    cross_validated,
    errors_of,
    lasso_weights,
    mse,
    new_rows_of,
    ridge_errors,
    rows_of,
    standardised,
)
from tests.lessons.steps import steps_of

step = steps_of("model-size")


def curves_of(shown):
    return {each.method.id: each for each in shown.picture("complexity").study.curves}


def least_squares(Z, y, columns):
    weights = np.zeros(Z.shape[1])
    weights[columns] = np.linalg.lstsq(Z[:, columns], y - y.mean())[0]
    return weights


def forward(X, y):
    Z, chosen, fits = standardised(X), [], [np.zeros(X.shape[1])]
    while rest := [column for column in range(X.shape[1]) if column not in chosen]:
        chosen.append(min(rest, key=lambda column: mse(Z @ least_squares(Z, y, [*chosen, column]), y)))
        fits.append(least_squares(Z, y, chosen))
    return np.array(fits)


def pcr(X, y, *left_out):
    U, s, Vt = np.linalg.svd(standardised(X), full_matrices=False)
    weights = np.cumsum(Vt * (U.T @ y / s)[:, None], axis=0)
    return errors_of(np.vstack([0 * s, weights]), X, y, *left_out)


def pls(X, y, at, truth):
    return [mse(PLSRegression(size).fit(X, y).predict(at), truth) for size in (1, 2, 3)]


def validated(shown, errors):
    return cross_validated(errors, *rows_of(shown), shown.query("fold_labels"))


def least_test_errors(shown):
    """Ridge's and the lasso's over all αs, which the sizes on show only sample."""
    X, y = rows_of(shown)
    alphas, new = np.logspace(1, -1.5, 60), new_rows_of(shown)
    found = ridge_errors(X, y, alphas, *new).min(), errors_of(lasso_weights(X, y, alphas), X, y, *new).min()
    assert [shown[f"complexity.best_test_error[{id}]"] for id in ("ridge", "lasso")] == approx(
        found, rel=0.005
    )
    return found


def test_step_1_the_test_error_falls_and_then_rises():
    X, y = rows_of(shown := step(1))
    fits, curve = forward(X, y), curves_of(shown)["forward"]
    training, test = errors_of(fits, X, y, X, y), errors_of(fits, X, y, *new_rows_of(shown))
    assert curve.training == approx(training) and curve.test == approx(test)
    assert (np.diff(training) < 0).all() and min(test[0], test[-1]) > 2 * test.min()
    assert ((fits[test.argmin()] != 0) == (shown.query("data").true_coefficients != 0)).all()


def test_exercise_1_the_best_size_is_the_number_of_relevant_features():
    shown = step(1)

    def reaches(size):
        return shown.edited(lambda scene: scene.with_options(ComplexityOptions, size=size)).reaches_goal

    assert not shown.reaches_goal and shown["relevant"] == 8
    assert [size for size in range(5, 13) if reaches(size)] == [8, 9]


def test_step_2_components_come_whole_and_ridge_fades_them_to_the_same_error():
    curves = curves_of(shown := step(2))
    mean, _ = validated(shown, pcr)
    assert curves["pcr"].mean == approx(mean, rel=1e-3) and curves["pcr"].sizes.tolist() == list(range(11))
    eigenvalues, ridge = np.linalg.eigvalsh(np.corrcoef(rows_of(shown)[0].T)), curves["ridge"]
    shares = eigenvalues / (eigenvalues + ridge.fits.alphas[:, None])
    assert ridge.sizes == approx(shares.sum(axis=1), abs=1e-4)
    assert ridge.mean.min() == approx(mean.min(), rel=0.01)


def test_exercise_2_the_shares_add_up_to_the_degrees_of_freedom():
    H = np.diag([9.0, 3.0, 1.0])
    assert step(2).accepts(np.trace(np.linalg.solve(H + np.eye(3), H))) and not step(2).accepts(2)


def test_step_3_two_partial_least_squares_components_do_the_work_of_four():
    curves = curves_of(shown := step(3))
    by_pcr, by_pls = validated(shown, pcr)[0], validated(shown, pls)[0]
    assert curves["pls"].mean[1:4] == approx(by_pls, rel=1e-3)
    second, third, fourth = -np.diff(by_pcr)[1:4]
    assert fourth > 3 * max(second, third) and by_pls[1] == approx(by_pcr[4], rel=0.01)
    assert curves["pls"].mean.min() >= by_pcr.min()


def test_step_4_the_lasso_wins_where_few_features_matter():
    ridge, lasso = least_test_errors(shown := step(4))
    curve = curves_of(shown)["lasso"]
    assert shown["relevant"] == 3 and lasso < 0.7 * ridge and curve.sizes[curve.test.argmin()] < 20


def test_step_5_ridge_wins_where_many_matter_a_little():
    ridge, lasso = least_test_errors(shown := step(5))
    assert shown["relevant"] == shown["features"] and ridge < 0.85 * lasso
    assert np.abs(shown.query("data").true_coefficients).max() <= 9.0 / 3


def test_exercise_5_cross_validation_tells_the_winner():
    for number, winner in ((4, "lasso"), (5, "ridge")):
        curves = curves_of(step(number))
        assert min(curves, key=lambda id: curves[id].mean.min()) == winner
    assert step(5).right_choice.startswith("Cross-validate both")


def test_step_6_on_the_diabetes_data_it_hardly_matters():
    shown, alphas = step(6), np.logspace(1, -2, 25)
    ridge, _ = validated(shown, lambda X, y, *out: ridge_errors(X, y, alphas, *out))
    lasso, se = validated(shown, lambda X, y, *out: errors_of(lasso_weights(X, y, alphas), X, y, *out))
    drawn = [shown[f"complexity.best_error[{id}]"] for id in ("ridge", "lasso")]
    assert drawn == approx([ridge.min(), lasso.min()], rel=0.005) and np.ptp(drawn) < se.min() / 10

"""The learning views' numbers, against independent truth."""

import numpy as np
import pytest

import normviz
from normviz._data.generators import Sparse
from normviz._engine.penalties import ElasticNet, Lasso, LInf, Ridge
from normviz._model.scene import Scene
from tests.engine.truth import standardised
from tests.views.showing import picture, sample


def hessian_and_moment(name, columns=slice(None)):
    data = normviz.load(f"sample:{name}")
    Z = standardised(data.X)[0][:, columns]
    return Z.T @ Z / len(Z), Z.T @ data.y / len(Z)


def test_ridge_scales_each_eigen_direction():
    hessian, moment = hessian_and_moment("diabetes")
    shown, damped = (
        picture("eigen", sample("diabetes", penalty=Ridge(), alpha=0.3)),
        hessian + 0.3 * np.eye(10),
    )
    spectrum = shown.spectrum
    np.testing.assert_allclose(spectrum.eigenvalues, np.linalg.eigvalsh(hessian)[::-1])
    np.testing.assert_allclose(spectrum.parts @ spectrum.directions, np.linalg.solve(hessian, moment))
    np.testing.assert_allclose(
        shown.factors * spectrum.parts @ spectrum.directions, np.linalg.solve(damped, moment)
    )
    assert (shown.degrees_of_freedom, shown.condition) == pytest.approx(
        (np.trace(np.linalg.solve(damped, hessian)), np.linalg.cond(damped))
    )


def test_under_another_penalty_the_eigen_view_says_that_it_shows_ridge():
    assert "what ridge would do" in picture("eigen", sample("diabetes")).sentence


def test_weight_decay_shrinks_then_steps_and_reaches_the_closed_form():
    hessian, moment = hessian_and_moment("diabetes", [2, 7])
    race = picture("descent", sample("diabetes", ("bmi", "s4"), penalty=Ridge(), alpha=1.0)).race
    (run,) = race.runs
    np.testing.assert_allclose(run.turns, (1 - race.rate) * run.points[:-1])
    np.testing.assert_allclose(run.points[1:], run.turns - race.rate * (run.points[:-1] @ hessian - moment))
    np.testing.assert_allclose(run.points[-1], np.linalg.solve(hessian + np.eye(2), moment))


@pytest.mark.parametrize("penalty", [Lasso(), ElasticNet(), LInf()], ids=str)
@pytest.mark.parametrize("name", ["diabetes", "two-class"])
def test_proximal_steps_reach_the_solver_s_answer(name, penalty):
    race = picture("descent", sample(name, penalty=penalty), race="proximal", rate=1.5).race
    np.testing.assert_allclose(race.runs[0].points[-1], race.solution, rtol=1e-4, atol=1e-6)


@pytest.mark.parametrize(("share", "diverges"), [(0.95, False), (1.05, True)])
def test_the_stable_bound_is_sharp(share, diverges):
    scene = sample("diabetes", ("bmi", "s4"), penalty=Ridge(), alpha=1.0)
    first = picture("descent", scene, rate=1.0).race
    shown = picture("descent", scene, rate=share * first.stable_rate / first.rate)
    assert (shown.race.excess[0][-1] > shown.race.excess[0][0]) == ("diverge" in shown.sentence) == diverges


def test_the_curve_is_the_fit_s_prediction():
    data, shown = normviz.load("sample:polynomial"), picture("fit", sample("polynomial", alpha=0.01))
    x, y = shown.model.lines[0].T
    np.testing.assert_allclose(
        y, normviz.fit(data.X, data.y, alpha=0.01).predict(x[:, None] ** np.arange(1, 10)), atol=1e-9
    )


def test_the_decision_boundary_is_where_the_chance_is_a_half():
    data, shown = normviz.load("sample:two-class"), picture("fit", sample("two-class", alpha=0.02))
    np.testing.assert_allclose(
        normviz.fit(data.X, data.y, alpha=0.02, loss="logistic").predict(shown.model.lines[0]), 0.5
    )


def test_the_validation_view_shows_training_validation_and_test_error():
    shown = picture("validation", sample("diabetes").with_selection(test_share=0.25)).errors
    data = picture("fit", sample("diabetes").with_selection(test_share=0.25)).ground.data
    np.testing.assert_array_equal(shown.curve.mean, normviz.cross_validate(data.X, data.y).mean)
    fit = normviz.fit(data.X, data.y, alpha=shown.curve.alphas[30])
    assert shown.training[30] == pytest.approx(np.mean((fit.predict(data.X) - data.y) ** 2))
    assert shown.test[30] == pytest.approx(np.mean((fit.predict(data.X_test) - data.y_test) ** 2))


def test_bias_and_variance_match_ridge_s_own_formulas():
    study = picture(
        "resample", Scene.of(Sparse(rows=60, columns=12, relevant=4), penalty=Ridge()), samples=400
    ).study
    Z, mean = study.setting.process.problem.Z, study.setting.process.mean
    for place, alpha in enumerate(study.setting.alphas):
        hat = Z @ np.linalg.solve(Z.T @ Z + 60 * alpha * np.eye(12), Z.T) + 1 / 60
        assert study.variance[place] == pytest.approx(2.0**2 * np.sum(hat**2) / 60, rel=0.15)
        bias = hat @ mean - mean
        # The standard error of that estimate from 400 samples.
        error = (
            np.hypot(
                2 * 2.0 * np.linalg.norm(hat @ bias) / 400**0.5,
                2**0.5 * 2.0**2 * np.linalg.norm(hat @ hat) / 400,
            )
            / 60
        )
        assert study.squared_bias[place] == pytest.approx(np.mean(bias**2), abs=4 * error)


def test_found_missed_and_false_features_are_marked(show):
    from normviz._views.coefficients.view import CoefficientsView

    view, data = show(CoefficientsView, sample("sparse", alpha=0.7)), normviz.load("sample:sparse")
    used, matter = normviz.fit(data.X, data.y, alpha=0.7).coef != 0, view.picture.truth != 0
    for markers, which in (
        (view.chart.found, used & matter),
        (view.chart.missed, ~used & matter),
        (view.chart.false, used & ~matter),
    ):
        assert markers.points[:, 0].tolist() == (np.flatnonzero(which) + 1).tolist() != []

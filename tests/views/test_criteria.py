"""AIC, BIC and GCV, in the validation view and as rules for α."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import poisson
from sklearn.linear_model import lars_path
from sklearn.preprocessing import StandardScaler

import normviz
from normviz._data.generators import Sparse
from normviz._engine.criteria import CRITERIA, estimates
from normviz._engine.losses import Logistic, Poisson
from normviz._engine.path import Path
from normviz._engine.penalties import L0, Lasso, Ridge
from normviz._engine.problem import Problem
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import AlphaRule, Scene
from normviz._views.catalogue import VIEWS
from tests.views.showing import picture, sample, with_options


def test_gcv_picks_what_lm_ridge_does_on_longley():
    data = normviz.load("sample:longley", target="GNPDEFL")
    assert round(16 * estimates(Path(Problem(data.X, data.y), Ridge()), "gcv").alpha, 4) == 0.0057


@pytest.mark.parametrize("seed", range(5))
def test_on_the_lasso_they_pick_the_best_knot_and_bic_the_smaller_model(seed):
    shown = picture("validation", Scene.of(source := Sparse(100, 30, 5, seed=seed)), criteria=CRITERIA)
    *columns, y = (column.values for column in source.read().columns)
    Z, y = StandardScaler().fit_transform(np.column_stack(columns)), y - y.mean()
    alphas, _, weights = lars_path(Z, y, method="lasso")
    error, size = np.mean((y - weights.T @ Z.T) ** 2, axis=1), (np.abs(weights) > 1e-12).sum(axis=0)
    values = (
        np.log(error) + 2 * size / 100,
        np.log(error) + np.log(100) * size / 100,
        error / (100 - size) ** 2,
    )
    for found, expected in zip(shown.criteria, values, strict=True):
        assert found.alpha == approx(alphas[expected.argmin()], rel=1e-4)
        assert found.degrees_of_freedom == size[expected.argmin()]
    aic, bic, _ = shown.criteria
    assert 5 <= bic.degrees_of_freedom <= aic.degrees_of_freedom and bic.alpha >= aic.alpha


def test_bic_keeps_the_six_columns_of_hitters_that_islr_does():
    data = normviz.load("sample:hitters")
    path = Path(Problem(data.X, data.y), L0())
    assert [estimates(path, id).degrees_of_freedom for id in ("bic", "aic")] == [6, 10]


def test_counts_go_by_their_likelihood_and_row_weights_repeat_rows():
    random = np.random.RandomState(0)
    X, times, offset = random.randn(60, 6), random.randint(1, 4, 60), random.rand(60)
    y = random.poisson(np.exp(offset + X[:, 0] / 2))
    path = Path(Problem(X, y, loss=Poisson(), sample_weight=times, offset=offset), Lasso())
    found, bics = estimates(path, "bic"), []
    for alpha in found.alphas[[20, 60]]:
        model = {"loss": "poisson", "offset": offset.repeat(times), "alpha": alpha, "penalty": "lasso"}
        fit = normviz.fit(X.repeat(times, 0), y.repeat(times), **model)
        likelihood = poisson.logpmf(y, fit.predict(X, offset=offset)) @ times
        bics.append(np.log(times.sum()) * np.count_nonzero(fit.coef) - 2 * likelihood)
    assert 2 * times.sum() * np.diff(found.values[[20, 60]]) == approx(np.diff(bics))


@pytest.mark.parametrize(
    ("scene", "cause"),
    [
        (Scene.of(Sparse(rows=40)), "the number of rows, 40"),
        (sample("outliers"), "Huber loss is no likelihood"),
    ],
)
def test_where_one_is_meaningless_the_view_says_so_and_the_rule_is_refused(show, scene, cause):
    view = show(VIEWS["validation"], with_options(scene, "validation", criteria=("aic",)))
    assert cause in view.figure.sentence.text and view.panels[0].criteria.choices.is_empty()
    with pytest.raises(normviz.NormvizError, match=cause):
        Evaluator()(resolve(scene.with_model(alpha=AlphaRule.AIC)))


def test_gcv_picks_nothing_on_separable_classes():
    X = np.random.RandomState(0).randn(60, 3)
    path = Path(Problem(X, X[:, 0] > 0, loss=Logistic()), Ridge())
    assert "coefficients grow" in estimates(path, "gcv").objection


def test_the_menu_and_plot_go_to_the_alpha_that_is_marked(show):
    view, edits = show(VIEWS["validation"], scene := sample("diabetes")), []
    view.edited.connect(edits.append)
    view.criteria_menu.actions()[-2].trigger()
    view = show(VIEWS["validation"], edits[0](scene))
    (bic,), (fit,) = view.picture.criteria, view.picture.fits
    assert fit.alpha == bic.alpha and "BIC picks" in view.figure.sentence.text
    assert view.panels[0].criteria.choices.points[0] == approx([np.log10(bic.alpha), bic.least])
    headings, *rows = view.as_rows(view.picture)
    assert min(row[headings.index("bic")] for row in rows) == approx(bic.least, rel=1e-3)
    figure = normviz.plot("sample:diabetes", views=["validation"], alpha="bic")
    assert f"alpha={bic.alpha:.6g}" in repr(figure)

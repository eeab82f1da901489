"""Error against model size, and the eigen view's truncation and early stopping."""

import itertools
import os

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from sklearn.cross_decomposition import PLSRegression
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, PoissonRegressor, lars_path
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import normviz
from normviz._base.progress import supervised
from normviz._data.dataset import Selection
from normviz._data.generators import Sparse
from normviz._data.table import Table
from normviz._engine.learning.model_size import METHODS
from normviz._engine.losses import Poisson
from normviz._engine.penalties import Ridge
from normviz._engine.problem import Problem
from normviz._model.scene import Scene
from normviz._model.view_options import ComplexityOptions
from normviz._views.catalogue import VIEWS
from normviz._views.complexity.study import run_study
from normviz._views.view import Inapplicable
from tests.views.showing import picture, sample, with_options

BY_ID = {method.id: method for method in METHODS}


def fits(id, X, y, **model):
    return BY_ID[id].fits(Problem(X, y, **model), None)


def curves(scene, **options):
    return {each.method.id: each for each in picture("complexity", scene, **options).study.curves}


def correlated(seed, rows=50, columns=6):
    random = np.random.RandomState(seed)
    X = StandardScaler().fit_transform(random.randn(rows, columns) @ random.randn(columns, columns))
    return X, X @ random.randn(columns) + random.randn(rows)


@pytest.mark.parametrize(("seed", "rows", "columns"), [(0, 50, 6), (1, 80, 25), (2, 12, 30)])
def test_components_are_those_of_scikit_learn(seed, rows, columns):
    X, y = correlated(seed, rows, columns)
    pcr, pls = fits("pcr", X, y), fits("pls", X, y)
    assert pcr.sizes.tolist() == pls.sizes.tolist() == list(range(min(columns, rows - 1) + 1))
    for size in map(int, pcr.sizes[1:]):
        expected = make_pipeline(PCA(size, svd_solver="full"), LinearRegression()).fit(X, y).predict(X)
        assert X @ pcr.weights[size] + pcr.intercepts[size] == approx(expected, abs=1e-8)
        assert pls.weights[size] == approx(PLSRegression(size, scale=False).fit(X, y).coef_[0], abs=1e-6)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("counts", [False, True])
def test_selection_is_that_of_brute_force(seed, counts):
    X, y = correlated(seed, columns=5)
    if counts:
        y = np.random.RandomState(seed).poisson(np.exp(1 + y / y.std() / 2))
    peer = PoissonRegressor(alpha=0, solver="newton-cholesky", tol=1e-12) if counts else LinearRegression()
    subsets = [each for size in range(1, 6) for each in itertools.combinations(range(5), size)]
    score = {each: peer.fit(X[:, each], y).score(X[:, each], y) for each in subsets}
    model, so_far = {"loss": Poisson()} if counts else {}, ()
    best, forward, pcr = (fits(id, X, y, **model) for id in ("subset", "forward", "pcr"))
    for size in range(1, 6):
        sized = [each for each in subsets if len(each) == size]
        so_far = max((each for each in sized if set(so_far) < set(each)), key=score.get)
        for found, columns in ((best, max(sized, key=score.get)), (forward, so_far)):
            assert tuple(np.flatnonzero(found.weights[size])) == columns
            assert found.weights[size, columns] == approx(peer.fit(X[:, columns], y).coef_, abs=1e-6)
        axes = PCA(size).fit(X).components_
        assert pcr.weights[size] == approx(peer.fit(X @ axes.T, y).coef_ @ axes, abs=1e-6)


def test_ridge_and_the_lasso_have_the_sizes_claimed():
    X, y = correlated(3)
    ridge, lasso, knots = fits("ridge", X, y), fits("lasso", X, y), lars_path(X, y - y.mean(), method="lasso")
    for size, alpha, weights in zip(ridge.sizes, ridge.alphas, ridge.weights, strict=True):
        hat = np.linalg.solve(X.T @ X + len(y) * alpha * np.eye(6), X.T)
        assert np.trace(X @ hat) == approx(size, abs=1e-3) and weights == approx(hat @ y)
    assert set(range(1, 6)) < set(ridge.sizes)
    assert np.count_nonzero(lasso.weights, axis=1).tolist() == lasso.sizes.tolist() == list(range(7))
    assert lasso.weights[2] == approx(knots[2][:, 2], abs=1e-9)


@pytest.mark.skipif("NORMVIZ_PROSTATE" not in os.environ, reason="its licence keeps it out of the project")
def test_the_prostate_table_in_the_elements_of_statistical_learning():
    table = pd.read_csv(os.environ["NORMVIZ_PROSTATE"])
    X = table.iloc[:, :8]
    rows = ((X - X.mean()) / X.std(ddof=0))[table.train].to_numpy(), table.lpsa[table.train].to_numpy()
    ridge, pls = (fits(id, *rows, standardize=False) for id in ("ridge", "pls"))
    (five,) = ridge.weights[ridge.sizes == 5]
    assert five == approx([0.420, 0.238, -0.046, 0.162, 0.227, 0.000, 0.040, 0.133], abs=0.002)
    assert pls.weights[2] == approx([0.419, 0.344, -0.026, 0.220, 0.243, 0.079, 0.011, 0.084], abs=0.002)


@pytest.mark.parametrize("id", BY_ID)
def test_row_weights_repeat_rows_and_an_unpenalised_column_is_always_in(id):
    (X, y), random = correlated(4), np.random.RandomState(4)
    times, offset, factors = random.randint(0, 4, len(y)), random.randn(len(y)), [1, 1, 0, 1, 1, 1]
    weighted = fits(id, X, y, sample_weight=times, offset=offset, penalty_factor=factors)
    repeated = fits(id, X.repeat(times, 0), (y - offset).repeat(times), penalty_factor=factors)
    assert weighted.weights == approx(repeated.weights, abs=1e-7) and weighted.weights[:, 2].all()
    assert weighted.intercepts == approx(repeated.intercepts)
    assert weighted.sizes[[0, -1]] == approx([1, 6], abs=0.02)


def test_each_fold_learns_its_own_scales_and_components():
    shown = picture("complexity", sample("diabetes").with_selection(test_share=0.2), methods=("pls", "ridge"))
    (pls, ridge), setting = shown.study.curves, shown.study.setting
    data, peer = setting.data, PLSRegression(3)
    errors = [
        np.mean((peer.fit(data.X[~held], data.y[~held]).predict(data.X[held]) - data.y[held]) ** 2)
        for held in setting.labels == np.arange(10)[:, None]
    ]
    assert (pls.mean[3], pls.se[3]) == approx((np.mean(errors), np.std(errors, ddof=1) / 10**0.5))
    assert pls.test[3] == approx(np.mean((peer.fit(data.X, data.y).predict(data.X_test) - data.y_test) ** 2))
    validated = normviz.cross_validate(data.X, data.y, penalty="ridge", alphas=ridge.fits.alphas)
    assert ridge.mean == approx(validated.mean)


@pytest.mark.parametrize("seed", range(5))
def test_error_falls_then_rises_and_neither_ridge_nor_the_lasso_always_wins(seed):
    few, many = (
        curves(Scene.of(source).with_subject(folds=3), methods=("forward", "ridge", "lasso"))
        for source in (Sparse(80, 60, 4, 0.0, 2.0, seed=seed), Sparse(80, 60, 60, 0.0, 10.0, seed=seed))
    )
    for each in few.values():
        assert min(each.test[0], each.test[-1]) > 1.1 * each.test.min()
    assert few["lasso"].test.min() < few["ridge"].test.min()
    assert many["ridge"].test.min() < many["lasso"].test.min()


def test_what_is_left_out_is_named():
    shown = picture("complexity", sample("counts"))
    assert "Partial least squares needs squared loss" in shown.sentence and len(shown.study.curves) == 5
    with pytest.raises(Inapplicable, match="Best subset is left out past 25 columns"):
        picture("complexity", sample("sparse"), methods=("subset",))
    large = Scene.of(Sparse(rows=21_000, columns=2, relevant=1)).with_subject(folds=2)
    assert "20,000 of the 21,000 rows" in picture("complexity", large, methods=("pcr",)).sentence
    values = np.random.RandomState(0).randn(12, 5002)
    wide = Table.from_arrays("wide", [f"c{at}" for at in range(5002)], values)
    with pytest.raises(Inapplicable, match="up to 5,000 columns"):
        picture("complexity", Scene.of(wide, Selection(), penalty=Ridge()))


def test_a_curve_is_offered_after_one_fold():
    class Listener(list):
        publish = list.append

        def checkpoint(self, fraction):
            pass

    setting = picture("complexity", sample("longley"), methods=("pcr",)).study.setting
    with supervised(heard := Listener()):
        run_study(setting, ("pcr",))
    assert len(heard[0].curves[0].by_fold) == 1


def test_the_cursor_chooses_the_fit(show):
    scene = with_options(sample("polynomial"), "complexity", method="forward", methods=("forward", "pcr"))
    view, edits = show(VIEWS["complexity"], scene), []
    view.edited.connect(edits.append)
    view.cursor.moved.emit(0, np.array([1.2, 0]))
    assert edits[0](scene).options_of(ComplexityOptions).size == 1
    line = show(VIEWS["complexity"], edits[0](scene)).data.model.polylines[0]
    data = view.picture.study.setting.data
    assert line[:, 1] == approx(np.polyval(np.polyfit(data.inputs[:, 0], data.y, 1), line[:, 0]))


@pytest.mark.parametrize("alpha", [0.02, 0.5, 3.0])
def test_truncation_and_early_stopping_keep_what_the_eigen_view_says(alpha):
    shown = picture("eigen", sample("diabetes", penalty=Ridge(), alpha=alpha))
    headings, *rows = VIEWS["eigen"].as_rows(shown)
    table, spectrum, data = (
        pd.DataFrame(rows, columns=headings),
        shown.spectrum,
        normviz.load("sample:diabetes"),
    )
    Z, y, weights = StandardScaler().fit_transform(data.X), data.y - data.y.mean(), np.zeros(10)
    for _ in range(round(1 / spectrum.learning_rate / alpha)):
        weights -= spectrum.learning_rate * (Z @ weights - y) @ Z / len(y)
    assert spectrum.directions @ weights == approx(table.early_stopping * table.unpenalised)
    assert (table.early_stopping - table.share_kept).abs().max() < 0.25
    axes = PCA(int((table.share_kept >= 0.5).sum())).fit(Z).components_
    pcr = LinearRegression().fit(Z @ axes.T, y).coef_ @ axes
    assert spectrum.directions @ pcr == approx(table.truncation * table.unpenalised, abs=1e-8)

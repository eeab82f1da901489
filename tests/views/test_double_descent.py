"""The peak at interpolation, against direct solves and the closed form."""

from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from normviz._data.dataset import Selection
from normviz._data.generators import Polynomial, Sparse
from normviz._data.samples import SAMPLES
from normviz._data.table import Table
from normviz._engine.learning.double_descent import Rows, fourier_features, least_norm_risk, ridge_family
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from normviz._views.double_descent.study import averaged
from normviz._views.view import Inapplicable
from tests.views.showing import picture, sample


def shown(source, alpha=0.0, selection=None, **options):
    return picture("double-descent", Scene.of(source, selection, penalty=Ridge(), alpha=alpha), **options)


@pytest.mark.parametrize("features", [3, 11, 12, 40])
@pytest.mark.parametrize("alpha", [0.0, 0.1])
def test_a_family_is_ridge_on_repeated_rows(features, alpha):
    random = np.random.RandomState(features)
    training, test = (
        Rows(random.randn(n, features), random.randn(n), random.randint(1, 4, n)) for n in (12, 7)
    )
    (X, y), (X_test, y_test) = (
        (each.inputs.repeat(each.counts, 0), each.y.repeat(each.counts)) for each in (training, test)
    )
    Z = X - X.mean(axis=0)
    weights = np.linalg.pinv(Z.T @ Z / len(y) + alpha * np.eye(features), 1e-12) @ Z.T @ y / len(y)
    fitted, predicted = ((each - X.mean(axis=0)) @ weights + y.mean() for each in (X, X_test))
    family, predictor = ridge_family(training, test, X_test)
    expected = np.mean((fitted - y) ** 2), np.mean((predicted - y_test) ** 2), np.linalg.norm(weights)
    assert family.measured(alpha) == approx(expected)
    assert predictor.scores @ family.kept(alpha) + predictor.mean == approx(predicted)


def test_random_features_are_nested_and_average_to_their_kernel():
    x = np.array([[0.0, 0.0], [0.3, 0.4], [1.2, -1.6]])
    features, r = fourier_features(x, 40_000, 1.5, 0, 0), 3**0.5 * np.linalg.norm(x, axis=1) / 1.5
    assert features @ features[0] / 40_000 == approx((1 + r) * np.exp(-r), abs=0.02)
    assert fourier_features(x, 7, 1.5, 0, 0) == approx(features[:, :7])
    assert not np.isclose(fourier_features(x, 7, 1.5, 1, 0), fourier_features(x, 7, 1.5, 0, 1)).any()


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("source", [SAMPLES["diabetes"], Polynomial()], ids=["diabetes", "curve"])
def test_the_error_peaks_at_interpolation_and_ridge_removes_the_peak(source, seed):
    found = shown(source, held=20, trials=9, seed=seed)
    setting, test = found.study.setting, found.test
    assert setting.sizes[test.argmax()] == approx(19, abs=2) and setting.sizes[-1] == 400
    assert test.max() > 3 * max(test[setting.sizes < 19].min(), test[-1]) and test[-1] < test[0]
    assert found.train[setting.sizes >= 40].max() < 1e-12 * test[0]
    assert found.norm.max() > 5 * found.norm[-1]
    assert (
        averaged(setting, found.study.families, 0.1 * setting.own.inputs.shape[1])[:, 1].max() < 1.2 * test[0]
    )


@pytest.mark.parametrize("seed", range(4))
def test_more_rows_can_hurt(seed):
    found = shown(SAMPLES["penguins"], against="rows", held=20, trials=9, seed=seed)
    few, threshold, many = np.interp([10, 21, 100], found.study.setting.sizes, found.test)
    assert threshold > 3 * max(few, many) and "more rows hurt" in found.sentence


def test_the_closed_form_is_the_published_one():
    assert least_norm_risk(np.array([0.5, 2.0]), 9.0, 4.0) - 4 == approx([4.0, 9 / 2 + 4])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("against", ["features", "rows"])
def test_independent_columns_follow_the_closed_form(against, seed):
    source = Sparse(400, 120 if against == "features" else 40, 40, 0.0, 4.0, seed=seed)
    found = shown(source, features="columns", against=against, seed=seed, trials=20)
    setting = found.study.setting
    far = (np.abs(np.log(setting.sizes / setting.threshold)) > 0.5) & (setting.rows > 15)
    assert far.sum() > 6 and found.test[far] == approx(setting.formula[far], rel=0.25)
    assert shown(replace(source, correlation=0.5), features="columns", trials=1).study.setting.formula is None


def test_offsets_are_taken_off_and_rows_of_no_weight_left_out():
    x, z, y, offset = np.random.RandomState(0).randn(4, 60)
    kept = np.arange(60) % 5 > 0
    given = Table.from_arrays("t", ["x", "z", "w", "o", "y"], np.column_stack([x, z, 3.0 * kept, offset, y]))
    plain = Table.from_arrays("t", ["x", "z", "y"], np.column_stack([x, z, y - offset])[kept])
    found = shown(given, 0.01, Selection(weights="w", offset="o"), trials=2)
    assert found.test == approx(shown(plain, 0.01, trials=2).test)


def test_the_fitted_curve_interpolates_past_the_threshold():
    found = shown(Polynomial(), held=10, trials=1)
    plane = found.study.setting.plane
    assert np.interp(plane.points[:, 0], plane.axes[0], found.predictions) == approx(
        plane.points[:, 1], abs=0.05
    )


def test_another_loss_is_refused_by_name_with_a_way_out():
    with pytest.raises(Inapplicable, match="logistic") as refusal:
        picture("double-descent", scene := sample("two-class"))
    assert picture("double-descent", refusal.value.edit(scene), trials=1).test.min() > 0

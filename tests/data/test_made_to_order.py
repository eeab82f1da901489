"""Samples, generators, polynomial features and held-out rows."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.linear_model import lars_path
from sklearn.preprocessing import PolynomialFeatures

import normviz
from normviz._data.dataset import Selection, prepare
from normviz._data.generators import Categories, Counts, Decoy, Outliers, Polynomial, Sparse, TwoClass
from normviz._data.samples import SAMPLES


def made(source, **selection):
    return prepare(source.read(), Selection(**selection))


@pytest.mark.parametrize(
    ("name", "shape"),
    [
        ("diabetes", (442, 10)),
        ("hitters", (263, 19)),
        ("credit", (400, 11)),
        ("longley", (16, 6)),
        ("penguins", (333, 9)),
        ("breast-cancer", (569, 30)),
        ("khan", (63, 2308)),
        ("polynomial", (10, 9)),
        ("sparse", (120, 100)),
        ("two-class", (100, 2)),
        ("decoy", (300, 4)),
        ("categories", (150, 11)),
        ("counts", (80, 2)),
        ("outliers", (30, 1)),
    ],
)
def test_samples(name, shape):
    assert normviz.load(f"sample:{name}").X.shape == shape
    assert SAMPLES[name].read().credit


@pytest.mark.parametrize(
    "source",
    [Sparse(), Polynomial(), TwoClass(shape="moons"), Decoy(50), Categories(), Counts(), Outliers()],
    ids=str,
)
def test_a_seed_fixes_the_data_and_more_rows_only_add_to_it(source):
    few, more, other = (made(replace(source, **change)) for change in ({}, {"rows": 300}, {"seed": 7}))
    np.testing.assert_allclose(more.y[: len(few.y)], few.y)
    np.testing.assert_array_equal(more.X[: len(few.y)], few.X)
    assert not (np.array_equal(few.y, other.y) and np.array_equal(few.X, other.X))


@pytest.mark.parametrize(
    "source",
    [
        Sparse(20_000, 6, 3, 0.6),
        Sparse(20_000, 6, 3, classes=True),
        TwoClass(20_000),
        Decoy(100_000),
        Categories(20_000),
        Counts(20_000, 2),
        Outliers(20_000),
    ],
    ids=str,
)
def test_many_rows_give_the_true_coefficients_back(source):
    data = made(source)
    loss = data.default_loss or ("logistic" if data.classes else "squared")
    fit = normviz.fit(data.X, data.y, alpha=0, loss=loss, offset=data.offset)
    np.testing.assert_allclose(fit.coef, data.true_coefficients, atol=0.12)
    assert fit.intercept == pytest.approx(data.truth.intercept, abs=0.12)


def finds_the_true_set(data, *, adaptive):
    Z, y = (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y - data.y.mean()
    knots = lars_path(Z * np.abs(np.linalg.lstsq(Z, y)[0]) if adaptive else Z, y, method="lasso")[2].T
    return (((np.abs(knots[1:]) + np.abs(knots[:-1])) > 1e-10) == (data.true_coefficients != 0)).all(1).any()


@pytest.mark.parametrize(("rows", "noise", "shares"), [(60, 9, (0.5, 0.68)), (300, 3, (0.55, 1))])
def test_the_decoy_misleads_the_lasso_half_the_time_and_the_adaptive_lasso_ever_less(rows, noise, shares):
    samples = [made(Decoy(rows, noise=noise, seed=seed)) for seed in range(400)]
    found = [np.mean([finds_the_true_set(data, adaptive=on) for data in samples]) for on in (False, True)]
    assert found == pytest.approx(shares, abs=0.06)


def test_the_decoy_sample_misleads_only_the_plain_lasso():
    for penalty, finds in (("lasso", False), ("adaptive-lasso", True)):
        data = normviz.load("sample:decoy")
        kept = normviz.fit_path(data.X, data.y, penalty=penalty).coefs != 0
        assert (kept == [True, True, True, False]).all(axis=1).any() == finds


def test_the_group_lasso_keeps_just_the_categories_that_matter_and_the_lasso_splits_one():
    data = made(SAMPLES["categories"])
    assert data.truth is not None
    matter = data.true_coefficients != 0
    assert data.groups[matter].tolist() == [0, 1, 1, 2, 2]
    grouped = normviz.fit_path(data.X, data.y, penalty="group-lasso", groups=data.groups).coefs != 0
    plain = normviz.fit_path(data.X, data.y).coefs != 0
    assert (grouped == matter).all(axis=1).any()
    assert (grouped[:, 1::2] == grouped[:, 2::2]).all()
    assert (plain[:, 1::2] != plain[:, 2::2]).any()


def test_the_outliers_tilt_the_squared_loss_s_line_and_hardly_huber_s():
    data = made(SAMPLES["outliers"])
    squared, huber = (normviz.fit(data.X, data.y, alpha=0, loss=each) for each in ("squared", "huber"))
    assert squared.coef[0] < 1
    assert huber.coef[0] == pytest.approx(2, abs=0.25)


def test_counts_open_with_their_offset_and_have_no_truth_without_it():
    data = made(SAMPLES["counts"])
    assert (data.names, data.roles["log_exposure"], data.default_loss) == (("x",), "offset", "poisson")
    assert made(SAMPLES["counts"], drop=("log_exposure",)).truth is None
    assert normviz.load("sample:counts").names == ("x", "log_exposure")


def test_polynomial_features_are_scikit_learn_s():
    data = made(SAMPLES["two-class"], degree=3)
    np.testing.assert_allclose(data.X, PolynomialFeatures(3, include_bias=False).fit_transform(data.inputs))
    assert data.names[2:5] == ("x1²", "x1·x2", "x2²")


def test_held_out_rows_are_apart_and_stratified():
    data = made(SAMPLES["breast-cancer"], test_share=0.25)
    assert sorted([*data.table_rows, *data.table_rows_test]) == list(range(569))
    assert (len(data.y_test), data.y_test.mean()) == pytest.approx((142, data.y.mean()), abs=0.005)


def test_too_much_is_refused_before_it_is_made():
    with pytest.raises(normviz.NormvizError, match="limit"):
        Sparse(rows=1_000_000, columns=20_000)
    with pytest.raises(normviz.NormvizError, match="Degree 15 would give"):
        made(SAMPLES["khan"], degree=15)

"""Samples, generators, polynomial features and held-out rows."""

from dataclasses import replace

import numpy as np
import pytest
from sklearn.preprocessing import PolynomialFeatures

import normviz
from normviz._data.dataset import Selection, prepare
from normviz._data.generators import Polynomial, Sparse, TwoClass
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
    ],
)
def test_samples(name, shape):
    assert normviz.load(f"sample:{name}").X.shape == shape
    assert SAMPLES[name].read().credit


@pytest.mark.parametrize("source", [Sparse(), Polynomial(), TwoClass(shape="moons")], ids=str)
def test_a_seed_fixes_the_data_and_more_rows_only_add_to_it(source):
    few, more, other = (made(replace(source, **change)) for change in ({}, {"rows": 300}, {"seed": 7}))
    np.testing.assert_allclose(more.y[: len(few.y)], few.y)
    np.testing.assert_array_equal(more.X[: len(few.y)], few.X)
    assert not (np.array_equal(few.y, other.y) and np.array_equal(few.X, other.X))


@pytest.mark.parametrize(
    "source", [Sparse(20_000, 6, 3, 0.6), Sparse(20_000, 6, 3, classes=True), TwoClass(20_000)], ids=str
)
def test_many_rows_give_the_true_coefficients_back(source):
    data = made(source)
    fit = normviz.fit(data.X, data.y, alpha=0, loss="logistic" if data.classes else "squared")
    np.testing.assert_allclose(fit.coef, data.true_coefficients, atol=0.12)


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

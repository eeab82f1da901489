"""`restore`, against cvxpy on matrices that SciPy's own convolution makes."""

import tracemalloc

import cvxpy as cp
import numpy as np
import pytest
from scipy.ndimage import convolve

import normviz
from normviz._data.phantom import phantom
from normviz._engine.inverse import restoration
from normviz._engine.inverse.duality import gap_at
from normviz._engine.inverse.problem import InverseProblem
from normviz._engine.inverse.regularisers import make_regulariser

PENALTIES = ["ridge", "smooth", "lasso", "tv"]
BELL = np.array([1, 4, 6, 4, 1]) / 16
KERNELS = {1: BELL, 2: np.outer([1, 1, 1], BELL) / 3 + 0.02 * np.pad([[1]], [(1, 1), (2, 2)])}


def case(shape, blurred, masked, seed=0):
    random = np.random.default_rng(seed)
    truth = np.round(np.sin(np.indices(shape).sum(axis=0) / 4)) + 0.3
    kernel = KERNELS[len(shape)] if blurred else None
    data = (convolve(truth, kernel, mode="reflect") if blurred else truth) + random.normal(0, 0.1, shape)
    mask = random.random(shape) > 0.4 if masked else None
    return np.where(mask, data, np.nan) if masked else data, kernel, mask


def matrices(shape, kernel):
    units = np.eye(np.prod(shape)).reshape(-1, *shape)
    K = np.array(
        [(unit if kernel is None else convolve(unit, kernel, mode="reflect")).ravel() for unit in units]
    )
    D = [np.diff(units, axis=axis, append=units.take([-1], axis)) for axis in range(1, units.ndim)]
    return K.T, [each.reshape(len(units), -1).T for each in D]


def least_and_at(x, data, alpha, penalty, kernel, mask):
    """The least objective, and its value at x."""
    (K, D), v = matrices(data.shape, kernel), cp.Variable(data.size)
    seen = np.ones(data.size, bool) if mask is None else mask.ravel()
    slopes = cp.vstack([each @ v for each in D])
    term = {
        "ridge": cp.sum_squares(v) / 2,
        "smooth": cp.sum_squares(slopes) / 2,
        "lasso": cp.norm1(v),
        "tv": cp.sum(cp.norm(slopes, axis=0)),
    }[penalty]
    objective = cp.sum_squares(K[seen] @ v - data.ravel()[seen]) / 2 + alpha * term
    cp.Problem(cp.Minimize(objective / (alpha or 1))).solve(cp.CLARABEL)
    least, v.value = objective.value, x.ravel()
    return least, objective.value


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("blurred", [False, True])
@pytest.mark.parametrize("shape", [(40,), (9, 12)])
@pytest.mark.parametrize("penalty", PENALTIES)
def test_it_agrees_with_cvxpy(penalty, shape, blurred, masked):
    data, kernel, mask = case(shape, blurred, masked)
    for alpha in (1e-3, 0.2, 30):
        found = normviz.restore(data, alpha=alpha, penalty=penalty, kernel=kernel, mask=mask)
        least, reached = least_and_at(found.x, data, alpha, penalty, kernel, mask)
        assert found.optimality == "global" and found.x.shape == shape
        assert found.objective == pytest.approx(reached, rel=1e-9)
        assert reached == pytest.approx(least, rel=1e-5)


@pytest.mark.parametrize("masked", [False, True])
@pytest.mark.parametrize("kernel", [None, BELL, np.ones(3) / 3, np.array([-1.0, 2, -1])])
def test_alpha_zero_is_least_squares_also_where_the_blur_loses_something(kernel, masked):
    data, _, mask = case((30,), False, masked)
    K, seen = matrices(data.shape, kernel)[0], ~np.isnan(data)
    least = np.sum((K[seen] @ np.linalg.lstsq(K[seen], data[seen])[0] - data[seen]) ** 2) / 2
    found = normviz.restore(data, alpha=0, kernel=kernel, mask=mask)
    assert found.optimality == "global" and found.objective == pytest.approx(least, abs=1e-12)


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize(
    ("shape", "kernel"),
    [((1,), None), ((1, 9), [[1, 2, 1]]), ((7, 1), None), ((5,), 9 * BELL), ((12,), [-1, 2, -1])],
)
def test_odd_shapes_and_kernels(penalty, shape, kernel):
    data = np.random.default_rng(1).normal(3, 1, shape)
    kernel = None if kernel is None else np.array(kernel, float)
    found = normviz.restore(data, alpha=0.3, penalty=penalty, kernel=kernel)
    least, reached = least_and_at(found.x, data, 0.3, penalty, kernel, None)
    assert found.optimality == "global" and reached == pytest.approx(least, rel=1e-5, abs=1e-8)


@pytest.mark.parametrize("unit", [1e-30, 255, 1e30])
def test_units_do_not_matter(unit):
    data, kernel, mask = case((9, 12), True, True)
    plain, scaled = (normviz.restore(s * data, alpha=0.05 * s, kernel=kernel, mask=mask) for s in (1, unit))
    assert scaled.optimality == "global" and scaled.objective == pytest.approx(
        plain.objective * unit**2, 1e-5
    )


@pytest.mark.parametrize("penalty", PENALTIES)
@pytest.mark.parametrize("alpha", [1e-12, 1e12])
def test_extreme_alphas(penalty, alpha):
    data = case((9, 12), False, False)[0]
    found = normviz.restore(data, alpha=alpha, penalty=penalty)
    limit = data if alpha < 1 else data.mean() if penalty in ("smooth", "tv") else 0
    assert found.optimality == "global" and np.allclose(found.x, limit, atol=1e-9)


def test_zeros_and_plateaus_are_exact():
    data = case((40,), False, False)[0]
    sparse = normviz.restore(data, alpha=0.6, penalty="lasso").x
    assert ((sparse == 0) == (np.abs(data) <= 0.6)).all() and not np.signbit(sparse[sparse == 0]).any()
    assert len(set(normviz.restore(data, alpha=1.0).x.tolist())) < 15


@pytest.mark.parametrize("penalty", ["lasso", "tv"])
@pytest.mark.parametrize("masked", [False, True])
def test_the_gap_is_a_bound_whatever_it_is_given(penalty, masked):
    data, kernel, mask = case((9, 12), True, masked)
    problem, operator = InverseProblem(data, kernel, mask), make_regulariser(penalty).operator
    best = normviz.restore(data, alpha=0.1, penalty=penalty, kernel=kernel, mask=mask).x
    for size in (1e-4, 1e-2, 1):
        x, u, p = size * np.random.default_rng(2).standard_normal((3, *data.shape))
        least, reached = least_and_at(best + x, data, 0.1, penalty, kernel, mask)
        gap = gap_at(problem, operator, 0.1, best + x, problem.residuals(best) + u, operator(p))
        assert gap >= reached - least > 0


@pytest.mark.parametrize("penalty", PENALTIES)
def test_a_solver_that_stalls_is_not_called_global(penalty, monkeypatch):
    for solver in (restoration.Admm, restoration.ConjugateGradients):
        monkeypatch.setattr(solver, "advance", lambda *_: None)
    data, kernel, mask = case((9, 12), True, True)
    found = normviz.restore(data, alpha=0.01, penalty=penalty, kernel=kernel, mask=mask)
    assert found.optimality == "unconverged"


@pytest.mark.parametrize("penalty", ["smooth", "tv"])
def test_memory_stays_under_forty_pictures(penalty):
    random, kernel = np.random.default_rng(0), np.outer(BELL, BELL)
    data = convolve(phantom(96), kernel) + random.normal(0, 0.02, (96, 96))
    mask = random.random(data.shape) > 0.2
    normviz.restore(data[:8, :8], alpha=0.1)  # the imports
    tracemalloc.start()
    found = normviz.restore(data, alpha=1e-3, penalty=penalty, kernel=kernel, mask=mask)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert found.optimality == "global" and peak < 40 * data.nbytes


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"kernel": [0.5, 0.5]}, "odd"),
        ({"kernel": [1, 2, 3]}, "lopsided"),
        ({"data": np.ones((5, 5)), "kernel": np.eye(3)}, "lopsided"),
        ({"kernel": np.ones(7)}, "larger than the data"),
        ({"kernel": np.ones((3, 3))}, "as many axes"),
        ({"kernel": [0, 0, 0]}, "all zeros"),
        ({"kernel": [1, np.nan, 1]}, "kernel has a missing value"),
        ({"data": [1, np.nan, 2]}, r"NaN\) at index \[1\]"),
        ({"data": [1, np.nan, np.inf], "mask": [True, False, True]}, r"infinite value at index \[2\]"),
        ({"data": np.ones((4, 4, 3))}, "grey picture"),
        ({"data": []}, "shape"),
        ({"data": [1e200, 0]}, "too large"),
        ({"data": ["a"]}, "numbers"),
        ({"mask": np.zeros(5, bool)}, "mask is empty"),
        ({"mask": np.ones(4, bool)}, "shape"),
        ({"mask": np.ones(5)}, "boolean"),
        ({"alpha": -1}, "negative"),
        ({"penalty": "truncation"}, "ridge, smooth, lasso, tv\\."),
    ],
)
def test_refusals(given, cause):
    with pytest.raises(normviz.NormvizError, match=cause):
        normviz.restore(**{"data": np.arange(5.0), "alpha": 1} | given)

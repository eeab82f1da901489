"""Every penalty and loss on every awkward kind of data, against independent truth."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import normviz
from normviz._engine.path import Path
from normviz._engine.penalties import Lasso
from normviz._engine.problem import Problem
from tests.engine import truth
from tests.engine.designs import KINDS, design

LOSSES = pytest.mark.parametrize("loss", ["squared", "logistic"])
CONVEX = pytest.mark.parametrize("model", truth.CONVEX, ids=truth.name_of)
EVERY = pytest.mark.parametrize("model", truth.CONVEX + truth.NON_CONVEX, ids=truth.name_of)
SHAPES = st.sampled_from([(30, 1), (12, 2), (40, 6), (8, 7), (7, 15), (60, 14)])
DESIGNS = st.tuples(st.sampled_from(sorted(KINDS)), SHAPES, st.integers(0, 9999))
FEW = settings(max_examples=8)


def drawn(case, loss):
    kind, (rows, columns), seed = case
    return design(kind, rows, columns, loss, seed)


@LOSSES
@CONVEX
@FEW
@given(DESIGNS, st.sampled_from([0.3, 0.02, 1e-4]))
def test_a_convex_fit_is_as_good_as_cvxpy_and_says_so(model, loss, case, alpha):
    X, y = drawn(case, loss)
    fit = normviz.fit(X, y, alpha=alpha, loss=loss, **model)
    assert fit.optimality == "global"
    assert fit.objective == pytest.approx(truth.objective_of(fit, X, y, loss, model), rel=1e-6, abs=1e-9)
    assert fit.objective <= truth.convex_minimum(X, y, alpha, loss, model) * (1 + 1e-8) + 1e-12


@LOSSES
@EVERY
@FEW
@given(DESIGNS)
@pytest.mark.sweep(every=7)
def test_a_path_converges_and_agrees_with_single_fits(model, loss, case):
    X, y = drawn(case, loss)
    path = normviz.fit_path(X, y, loss=loss, **model)
    assert (np.diff(path.alphas) < 0).all()
    assert not path.coefs[:, np.ptp(X, axis=0) == 0].any()
    for alpha in (*path.alphas[[0, 40, -1]], np.sqrt(path.alphas[60] * path.alphas[61])):
        on_path, alone = path.at(alpha), normviz.fit(X, y, alpha=alpha, loss=loss, **model)
        assert on_path.optimality == alone.optimality != "unconverged"
        assert on_path.objective == pytest.approx(alone.objective, rel=1e-6, abs=1e-12)


@LOSSES
@pytest.mark.parametrize("ratio", [1.0, 0.5])
@pytest.mark.parametrize("shape", [(200, 40), (30, 400)])
def test_a_whole_path_meets_the_kkt_conditions(loss, ratio, shape):
    X, y = design("correlated", *shape, loss, seed=2)
    path = normviz.fit_path(X, y, loss=loss, penalty="elastic-net", l1_ratio=ratio)
    Z, scales = truth.standardised(X)
    w, alphas = path.coefs * scales, path.alphas[:, None]
    predictor = path.intercepts[:, None] + path.coefs @ X.T
    residuals = y - (predictor if loss == "squared" else truth.expit(predictor))
    force = residuals @ Z / len(y) - alphas * (1 - ratio) * w
    missed = np.where(w != 0, np.abs(force - alphas * ratio * np.sign(w)), np.abs(force) - alphas * ratio)
    assert (missed <= 1e-6 * alphas + 1e-12).all()
    assert np.abs(residuals.mean(axis=1)).max() < 1e-9


@LOSSES
@EVERY
@settings(max_examples=3)
@given(st.integers(0, 9999))
@example(seed=211)  # at p = 0.7, a branch that lies between two others
def test_order_and_units_change_nothing(model, loss, seed):
    random = np.random.RandomState(seed)
    X = random.randn(80, 5)
    y = X @ [1, -0.7, 0, 0.3, 0] + 1.5 * random.randn(80)
    y = y if loss == "squared" else 1.0 * (y > 0)
    rows, columns, units = random.permutation(80), random.permutation(5), 10.0 ** random.randint(-30, 30, 5)
    plain = normviz.fit(X, y, alpha=0.01, loss=loss, **model)
    other = normviz.fit(((X + 100) * units)[rows][:, columns], y[rows], alpha=0.01, loss=loss, **model)
    np.testing.assert_allclose(other.coef * units[columns], plain.coef[columns], atol=1e-6)


@LOSSES
@settings(max_examples=15)
@given(st.sampled_from(sorted(KINDS)), st.sampled_from([(40, 5), (12, 6), (5, 6)]), st.integers(0, 9999))
def test_best_subset_matches_trying_every_subset(loss, kind, shape, seed):
    X, y = design(kind, *shape, loss, seed)
    best = truth.best_of_each_size(X, y, loss)
    path = normviz.fit_path(X, y, loss=loss, penalty="l0")
    for alpha in path.alphas[::9]:
        fit = path.at(alpha)
        assert fit.optimality == "global"
        assert fit.objective == pytest.approx(
            truth.objective_of(fit, X, y, loss, {"penalty": "l0"}), abs=1e-7
        )
        assert fit.objective <= (best + alpha * np.arange(len(best))).min() + 1e-9 * best[0] + 1e-20


@pytest.mark.parametrize("shape", [(40, 11), (6, 12)])
def test_best_subset_finds_a_pair_that_stepwise_selection_misses(shape):
    random = np.random.RandomState(1)
    X = random.randn(*shape)
    X[:, 1] = X[:, 0] + 0.01 * random.randn(len(X))
    y = 100 * (X[:, 1] - X[:, 0]) + 1e-3 * random.randn(len(X))
    fit = normviz.fit(X, y, alpha=0.01, penalty="l0")
    assert (np.flatnonzero(fit.coef).tolist(), fit.optimality) == ([0, 1], "global")


def test_best_subset_is_exact_at_40_columns_and_labelled_beyond():
    random = np.random.RandomState(0)
    X = random.randn(300, 41)
    y = X[:, :10] @ np.linspace(1, 2, 10) + random.randn(300)
    exact, beyond = (normviz.fit(X[:, :count], y, alpha=0.05, penalty="l0") for count in (40, 41))
    assert (exact.optimality, beyond.optimality) == ("global", "local")
    assert np.flatnonzero(exact.coef).tolist() == np.flatnonzero(beyond.coef).tolist() == list(range(10))


@LOSSES
@given(st.sampled_from([0.1, 0.5, 0.9]), st.floats(-0.99, 0.99), st.booleans(), st.integers(0, 9999))
def test_below_p_1_no_grid_beats_two_columns(loss, p, correlation, standardize, seed):
    random = np.random.RandomState(seed)
    X = random.randn(25, 2) @ [[1, correlation], [0, np.sqrt(1 - correlation**2)]] * [1, 3]
    y = X @ random.randn(2) + 2 * random.randn(25)
    y = y if loss == "squared" else 1.0 * (y > np.median(y))
    model = {"penalty": "lp", "p": p}
    path = normviz.fit_path(X, y, loss=loss, standardize=standardize, **model)
    Z, scales = truth.standardised(X)
    Z, scales = (Z, scales) if standardize else (Z * scales, 1)
    axis = np.linspace(-1.3, 1.3, 61) * np.abs(path.coefs * scales).max()
    axis[30] = 0
    grid = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    intercepts = [y.mean()] if loss == "squared" else np.linspace(-1, 1, 9)
    losses = np.min([truth.loss_of(b + grid @ Z.T, y, loss) for b in intercepts], axis=0)
    for alpha in path.alphas[::4]:
        fit = path.at(alpha)
        assert fit.optimality == "local"
        assert fit.objective <= (losses + alpha * truth.penalty_of(grid, **model)).min() * (1 + 1e-9)


@pytest.mark.parametrize(("kind", "seed"), [("plain", 0), ("tied", 3)])
def test_below_p_1_a_path_starts_where_its_first_column_enters(kind, seed):
    path = normviz.fit_path(*design(kind, 40, 6, "logistic", seed), loss="logistic", penalty="lp", p=0.5)
    assert not path.coefs[0].any() and path.coefs[10].any() and path.alphas[0] < 1


@pytest.mark.parametrize("case", [("powers", 60, 14, 1), ("correlated", 12, 2, 3), ("plain", 7, 15, 14)])
def test_the_homotopy_does_not_crawl_where_its_digits_run_out(case):
    *shape, seed = case
    X, y = design(*shape, "squared", seed)
    knots = Path(Problem(X, y), Lasso()).knots
    assert knots[-1] == 0 and len(knots) < 30 * X.shape[1]

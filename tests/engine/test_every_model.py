"""Every registered loss with every registered penalty, against an oracle that knows nothing of normviz."""

import itertools
import zlib
from pathlib import Path

import numpy as np
import pytest

import normviz
from normviz._engine.losses import LOSSES
from normviz._engine.penalties import PENALTIES
from tests.engine.designs import KINDS, design
from tests.engine.oracle import Oracle

PAIRS = [(loss.id, penalty.id) for loss in LOSSES for penalty in PENALTIES]
EVERY = pytest.mark.parametrize(("loss", "penalty"), PAIRS)
EXTRAS = ("penalty_factor", "sample_weight", "offset")


def drawn(seed, loss, penalty, shape, kind=None, extras=EXTRAS):
    """X, y and the keywords of a model."""
    random, (rows, columns) = np.random.RandomState(seed), shape
    X, y = design(kind or random.choice(sorted(KINDS)), rows, columns, loss, seed)
    groups = np.arange(columns) // (2 if penalty == "group-lasso" else 1)
    factors = random.choice([0.5, 1, 2], columns)
    factors[0] *= not (rows > 20 and columns > 2)  # a short table is soon separated by its free column
    more = {
        "penalty_factor": factors[groups],
        "sample_weight": random.randint(1, 4, rows) * (np.arange(rows) != rows - 1),
        "offset": 0.3 * random.randn(rows),
    }
    model = {"loss": loss, "penalty": penalty, "groups": groups, "p": random.choice([0.5, 1.5])}
    return X, y, model | {name: more[name] for name in extras}


def check(fit, oracle):
    nothing_to_fit = not (oracle.Z.any() and np.ptp(oracle.y))
    proved = oracle.convex or oracle.penalty == "l0" or nothing_to_fit
    assert fit.optimality == ("global" if proved else "local")
    assert fit.objective == pytest.approx(oracle.objective(fit), rel=1e-6, abs=1e-9)
    slack = 1e-7 * abs(fit.objective) + 1e-10
    if oracle.convex:
        assert fit.objective <= oracle.convex_minimum(fit.alpha) + slack
    elif oracle.penalty == "l0":
        assert fit.objective <= oracle.best_subset(fit.alpha) + slack
    else:
        assert fit.objective <= oracle.least_near(fit) + slack


@EVERY
@pytest.mark.parametrize("extras", [(), EXTRAS], ids=["plain", "weighted"])
def test_a_fit_is_as_good_as_the_oracle(loss, penalty, extras):
    seed = zlib.crc32(f"{loss} {penalty} {extras}".encode())
    X, y, model = drawn(seed, loss, penalty, (60, 4), "plain" if extras else "correlated", extras)
    if penalty == "adaptive-lasso" and not extras:  # the oracle's own first fit needs a fair condition
        X = X + np.random.RandomState(0).randn(*X.shape)
    path, oracle = normviz.fit_path(X, y, **model), Oracle(X, y, **model)
    for place in (len(path.alphas) // 5, len(path.alphas) // 2):
        check(normviz.fit(X, y, alpha=path.alphas[place] * 0.97, **model), oracle)
        check(path.at(path.alphas[place]), oracle)


@pytest.mark.parametrize("loss", [loss.id for loss in LOSSES])
@pytest.mark.parametrize("penalty", ["mcp", "scad"])
@pytest.mark.parametrize(("correlation", "standardize"), [(0.95, True), (-0.6, False)])
@pytest.mark.sweep(every=3)
def test_no_grid_beats_two_columns(loss, penalty, correlation, standardize):
    X, y = design("plain", 30, 2, loss, seed=3)
    X = X @ [[1, correlation], [0, np.sqrt(1 - correlation**2)]] * [0.4, 3]
    model = {"loss": loss, "penalty": penalty, "standardize": standardize}
    path, oracle = normviz.fit_path(X, y, **model), Oracle(X, y, **model)
    reach = 1.3 * np.abs(path.coefs * oracle.scales).max(axis=0)
    grid = np.array(list(itertools.product(np.arange(-30, 31) / 30, repeat=2))) * reach
    losses = oracle.profile(grid)
    for alpha in path.alphas[::3]:
        assert path.at(alpha).objective <= (losses + oracle.term(grid, alpha)).min() + 1e-9


NEW = [("squared", each) for each in ("mcp", "scad", "adaptive-lasso", "group-lasso")]
NEW += [("huber", "lasso"), ("poisson", "ridge"), ("huber", "mcp"), ("poisson", "group-lasso")]
HARD = sorted((Path(__file__).parents[1] / "fixtures" / "hard").glob("*.csv"))


@pytest.mark.parametrize(
    "file", [file for file in HARD if file.stem != "one_class"], ids=lambda file: file.stem
)
def test_the_hard_cases_go_through_the_newer_models(file):
    data = normviz.load(file)
    for loss, penalty in NEW:
        y = np.abs(data.y) if loss == "poisson" else data.y
        model = {"loss": loss, "penalty": penalty, "groups": np.arange(data.X.shape[1]) // 2}
        check(normviz.fit(data.X, y, alpha=0.05, **model), Oracle(data.X, y, **model))

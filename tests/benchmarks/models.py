"""MCP, SCAD, the group lasso, Poisson and Huber beside skglm and glmnet. docs/solver-speed.md has the method.

python -m tests.benchmarks.models [WORD]...    the tasks whose names hold every WORD
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
from dataclasses import replace

import numpy as np

import normviz
from tests.benchmarks.solvers import Task, make_data, peak_memory, race
from tests.benchmarks.solvers_peers import Contestant, R, timed

ACCURACY = 1e-6
GROUP, DELTA = 5, 0.135  # y has variance 1, so δ is about the default
GAMMA = {"mcp": 3.0, "scad": 3.7}
MODELS = {
    "MCP": ("squared", "mcp"),
    "SCAD": ("squared", "scad"),
    "group lasso": ("squared", "group-lasso"),
    "Poisson lasso": ("poisson", "lasso"),
    "Huber lasso": ("huber", "lasso"),
}


def standardised(X, penalty):
    """Z, and the function that turns its coefficients into X's. Each group is made orthonormal."""
    Z = np.subtract(X, X.mean(axis=0), order="F")
    if penalty != "group-lasso":
        scales = np.sqrt(np.einsum("ij,ij->j", Z, Z) / len(Z))
        return Z / scales, lambda weights: weights / scales, lambda coefs: coefs * scales
    bases, roots = np.linalg.qr(Z.T.reshape(-1, GROUP, len(Z)).mT / len(Z) ** 0.5)

    def times(matrices):
        return lambda rows: np.einsum("gij,agj->agi", matrices, rows.reshape(len(rows), -1, GROUP)).reshape(
            rows.shape
        )

    return bases.mT.reshape(-1, len(Z)).T * len(Z) ** 0.5, times(np.linalg.inv(roots)), times(roots)


def correlations(data, Z, weights):
    """−∇L, with the intercept at its best."""
    y, eta = data.y, weights @ Z.T
    if data.loss == "poisson":
        means = np.exp(eta)
        return (y - means * y.sum() / means.sum(axis=1, keepdims=True)) @ Z / len(y)
    if data.loss == "squared":
        return (y - eta) @ Z / len(y)
    low, high = (y - eta).min(axis=1, keepdims=True), (y - eta).max(axis=1, keepdims=True)
    for _ in range(60):
        residuals = np.clip(y - eta - (middle := (low + high) / 2), -DELTA, DELTA)
        rises = residuals.sum(axis=1, keepdims=True) > 0
        low, high = np.where(rises, middle, low), np.where(rises, high, middle)
    return residuals @ Z / len(y)


def sizes(rows, penalty):
    return np.linalg.norm(rows.reshape(len(rows), -1, GROUP if penalty == "group-lasso" else 1), axis=2)


def kkt_residual(data, penalty, coefs):
    """The worst along the path, as a share of α. It uses nothing of normviz."""
    if len(coefs) != len(data.alphas):
        return np.inf
    Z, _, to_weights = standardised(data.X, penalty)
    weights, alphas = to_weights(coefs), data.alphas[:, None]
    size, gamma = sizes(weights, penalty), GAMMA.get(penalty)
    if penalty == "mcp":
        slope = np.maximum(alphas - size / gamma, 0)
    elif penalty == "scad":
        slope = np.clip((gamma * alphas - size) / (gamma - 1), 0, alphas)
    else:
        slope = alphas * (GROUP**0.5 if penalty == "group-lasso" else 1)
    along = np.repeat(slope / np.maximum(size, 1e-300), weights.shape[1] // size.shape[1], axis=1)
    missed = sizes(correlations(data, Z, weights) - along * weights, penalty) - slope * (size == 0)
    return (missed / alphas).max()


def data_for(loss, penalty, rows, columns):
    data = replace(make_data(Task("", rows, columns, 1)), loss=loss)
    if loss == "poisson":
        data = replace(data, y=1.0 * np.random.default_rng(1).poisson(np.exp(0.5 + 0.7 * data.y)))
    first = correlations(data, standardised(data.X, penalty)[0], np.zeros((1, columns)))
    top = sizes(first, penalty).max() / (GROUP**0.5 if penalty == "group-lasso" else 1)
    return replace(data, alphas=data.alphas * top / data.alphas[0])


def ours(data, penalty):
    groups = np.arange(data.X.shape[1]) // GROUP if penalty == "group-lasso" else None
    model = {"alphas": data.alphas, "loss": data.loss, "penalty": penalty, "groups": groups, "delta": DELTA}
    return Contestant("normviz", timed(lambda _: normviz.fit_path(data.X, data.y, **model).coefs))


def skglm(data, penalty):
    from skglm import datafits, penalties, solvers
    from skglm.utils.jit_compilation import compiled_clone

    columns, intercept = data.X.shape[1], data.loss != "squared"
    groups = np.arange(0, columns + 1, GROUP, dtype=np.int32), np.arange(columns, dtype=np.int32)
    datafit, kind = {
        "squared": (datafits.Quadratic(), solvers.AndersonCD),
        "poisson": (datafits.Poisson(), solvers.ProxNewton),
        "huber": (datafits.Huber(DELTA), solvers.AndersonCD),
    }[data.loss]
    if penalty == "group-lasso":
        datafit, kind = datafits.QuadraticGroup(*groups), solvers.GroupBCD
        term = penalties.WeightedGroupL2(1.0, np.full(columns // GROUP, GROUP**0.5), *groups)
    elif penalty in GAMMA:
        term = {"mcp": penalties.MCPenalty, "scad": penalties.SCAD}[penalty](1.0, GAMMA[penalty])
    else:
        term = penalties.L1(1.0)
    datafit, term = compiled_clone(datafit), compiled_clone(term)

    def run(share):
        Z, to_coefs, _ = standardised(data.X, penalty)
        y = data.y if intercept else data.y - data.y.mean()
        weights, eta, path = np.zeros(columns + intercept), np.zeros(len(y)), []
        for alpha in data.alphas:
            term.alpha = alpha
            solver = kind(max_iter=1000, tol=share * alpha if share else 1e-4, fit_intercept=intercept)
            weights = solver._solve(Z, y, datafit, term, weights, eta)[0]  # `solve` would compile again
            path.append(weights[:columns].copy())
        return to_coefs(np.array(path))

    return Contestant("skglm", timed(run), (0, ACCURACY, ACCURACY / 3, ACCURACY / 10, ACCURACY / 100))


def compare(name, data, penalty, r):
    us = ours(data, penalty)
    peers = [skglm(data, penalty), *(r.contestants(data) if data.loss == "poisson" else [])]
    residuals, exact = {}, []
    for peer in peers:
        for tolerance in peer.tolerances:
            residuals[peer, tolerance] = kkt_residual(data, penalty, peer.run(tolerance)[1])
            if residuals[peer, tolerance] <= ACCURACY:
                exact.append((peer, tolerance))
                break
    default = [(peer, peer.tolerances[0]) for peer in peers]
    runs = list(dict.fromkeys([(us, None), *exact, *default]))
    times = dict(zip(runs, race(runs), strict=True))
    own = times[us, None]
    cells = [name, f"{own * 1e3:.0f}", f"{kkt_residual(data, penalty, us.run(None)[1]):.0e}"]
    for entries in (exact, default):
        fastest = min(entries, key=times.get, default=None)
        cells += [fastest[0].name, f"{times[fastest] / own:.1f}×"] if fastest else ["none", ""]
    cells += [f"{residuals[fastest]:.0e}", f"{peak_memory(data, us):.1f}"]
    print("|", " | ".join(cells), "|", flush=True)


def main(words):
    print(
        "| task | our ms | our residual | fastest at like accuracy | speed-up "
        "| fastest at its defaults | speed-up | its residual | memory |\n"
        "|---|--:|--:|---|--:|---|--:|--:|--:|"
    )
    r = R()
    try:
        for title, (loss, penalty) in MODELS.items():
            for rows, columns in ((1000, 100), (200, 2000)):
                name = f"{title} {rows}×{columns}"
                if all(word in name for word in words):
                    compare(name, data_for(loss, penalty, rows, columns), penalty, r)
    finally:
        r.close()


if __name__ == "__main__":
    main(sys.argv[1:])

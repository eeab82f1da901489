"""Our solvers beside scikit-learn, glmnet and leaps. docs/solver-speed.md explains the method.

python -m tests.benchmarks.solvers [WORD]...    the tasks whose names hold every WORD
python -m tests.benchmarks.solvers growth       our time at ten times the rows and the columns
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
import tracemalloc
from dataclasses import dataclass, replace

import numpy as np
from scipy.special import expit, xlogy

from tests.benchmarks.solvers_peers import Data, R, ours, scikit_learn

GAP = 1e-8


@dataclass(frozen=True)
class Task:
    title: str
    rows: int
    columns: int
    target: float
    correlation: float = 0.5
    kind: str = "path"
    loss: str = "squared"
    l1_ratio: float = 1.0

    @property
    def name(self):
        note = "" if self.correlation == 0.5 else f", ρ = {self.correlation}"
        return f"{self.title} {self.rows}×{self.columns}{note}"


TASKS = (
    Task("lasso path", 442, 10, 2),
    Task("lasso path", 1000, 100, 2),
    Task("lasso path", 1000, 100, 2, correlation=0.95),
    Task("lasso path", 200, 5000, 2),
    Task("lasso path", 10_000, 200, 1),
    Task("lasso path", 100_000, 100, 1),
    Task("elastic-net path", 1000, 100, 1, l1_ratio=0.5),
    Task("elastic-net path", 200, 5000, 2, l1_ratio=0.5),
    Task("logistic path", 1000, 100, 2, loss="logistic"),
    Task("logistic path", 10_000, 200, 2, loss="logistic"),
    Task("ridge path", 1000, 100, 4, l1_ratio=0),
    Task("ridge path", 10_000, 200, 4, l1_ratio=0),
    Task("validation", 10_000, 200, 3, kind="validation"),
    Task("validation", 100_000, 100, 10, kind="validation"),
    Task("best subset", 1000, 32, 4, kind="subsets"),
)


def make_data(task):
    """AR(1) columns, a tenth of which matter (at least 5, at most 20), at a signal-to-noise ratio of 3."""
    random = np.random.default_rng(0)
    X = random.standard_normal((task.rows, task.columns))
    for column in range(1, task.columns):
        X[:, column] = task.correlation * X[:, column - 1] + np.sqrt(1 - task.correlation**2) * X[:, column]
    useful = random.choice(task.columns, np.clip(task.columns // 10, 5, 20), replace=False)
    signal = X[:, useful] @ random.standard_normal(len(useful))
    signal *= np.sqrt(3) / signal.std()
    if task.loss == "logistic":
        y = (random.random(task.rows) < expit(signal)).astype(float)
    else:
        y = signal + random.standard_normal(task.rows)
        y /= y.std()
    top = np.abs((y - y.mean()) @ X / X.std(axis=0)).max() / task.rows / (task.l1_ratio or 0.1)
    alphas = top * np.geomspace(1, 1e-2 if task.columns > task.rows else 1e-3, 100)
    return Data(task.kind, task.loss, task.l1_ratio, X, y, alphas, np.arange(task.rows) % 10)


def duality_gap(data, coefs):
    """The worst gap along the path, as a share of the objective at w = 0. It uses nothing of normviz."""
    if len(coefs) != len(data.alphas):
        return np.inf
    X, y, rows = data.X, data.y, len(data.y)
    Z, weights = (X - X.mean(axis=0)) / X.std(axis=0), coefs * X.std(axis=0)
    l1, l2 = data.alphas * data.l1_ratio, data.alphas * (1 - data.l1_ratio)
    predictor = weights @ Z.T
    if data.loss == "logistic":
        for _ in range(12):
            chance = expit(predictor)
            predictor += ((y - chance).sum(axis=1) / (chance * (1 - chance)).sum(axis=1))[:, None]
        residual = y - expit(predictor)
        loss = (np.logaddexp(0, predictor) - y * predictor).mean(axis=1)
    else:
        residual = y - y.mean() - predictor
        loss = (residual**2).mean(axis=1) / 2
    force = np.abs(residual @ Z / rows)
    if data.l1_ratio == 1:
        residual *= np.minimum(1, l1 / force.max(axis=1))[:, None]
        conjugate = 0
    else:
        conjugate = (np.maximum(force - l1[:, None], 0) ** 2).sum(axis=1) / (2 * l2)
    if data.loss == "logistic":
        dual, null = entropy(y - residual).mean(axis=1), entropy(y.mean())
    else:
        dual, null = (residual * (y - y.mean() - residual / 2)).mean(axis=1), y.var() / 2
    primal = loss + l1 * np.abs(weights).sum(axis=1) + l2 * (weights**2).sum(axis=1) / 2
    return ((primal - dual + conjugate) / null).max()


def entropy(chance):
    return -xlogy(chance, chance) - xlogy(1 - chance, 1 - chance)


def like_accuracy(data, peer, reference):
    """The loosest of the peer's tolerances at which it is as right as we must be, in a list; or no such."""
    if data.kind == "subsets":
        np.testing.assert_allclose(peer.run(None)[1], reference, rtol=1e-9)
        return [None]
    if data.kind == "validation" and peer.name == "scikit-learn":
        # It returns no path to check. Its tolerance bounds the gap by twice that share.
        return [peer.tolerances[-1]]
    for tolerance in peer.tolerances:
        if duality_gap(data, peer.run(tolerance)[1]) <= GAP:
            return [tolerance]
    return []


def peak_memory(data, contestant):
    """The most that one run holds at a time, less its result, in multiples of X."""
    tracemalloc.start()
    answer = contestant.run(None)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return (peak - answer.nbytes) / data.X.nbytes


def race(runs):
    """The best time of each (contestant, tolerance), taking turns for up to 30 rounds."""
    best, spent = np.full(len(runs), np.inf), 0.0
    for round_ in range(30):
        times = [contestant.run(tolerance)[0] for contestant, tolerance in runs]
        best, spent = np.minimum(best, times), spent + sum(times)
        if spent > (3 if round_ >= 2 else 20):
            break
    return best


def compare(task, r):
    data = make_data(task)
    us = ours(data)
    answer = us.run(None)[1]
    gap = f"{max(duality_gap(data, answer), 1e-16):.0e}" if task.kind == "path" else "–"
    peers = scikit_learn(data) + r.contestants(data)
    if not peers:
        return
    exact = [(peer, tolerance) for peer in peers for tolerance in like_accuracy(data, peer, answer)]
    default = [(peer, peer.tolerances[0]) for peer in peers]
    runs = list(dict.fromkeys([(us, None), *exact, *default]))
    times = dict(zip(runs, race(runs), strict=True))
    own = times[us, None]
    cells = [task.name, f"{own * 1e3:.3g}" if own < 1 else f"{own * 1e3:.0f}", gap]
    for entries in (exact, default):
        fastest = min(entries, key=times.get)
        cells += [f"{fastest[0].name} {times[fastest] * 1e3:.1f}", f"{times[fastest] / own:.1f}×"]
    loose = (
        f"{max(duality_gap(data, fastest[0].run(fastest[1])[1]), 1e-16):.0e}" if task.kind == "path" else "–"
    )
    print(
        "|", " | ".join([*cells, loose, f"{task.target}×", f"{peak_memory(data, us):.1f}"]), "|", flush=True
    )


def growth():
    print("| task | ms | 10× the rows | 10× the columns |\n|---|--:|--:|--:|")
    small = [task for task in TASKS if (task.rows, task.columns, task.correlation) == (1000, 100, 0.5)]
    wide, validation = Task("lasso path", 200, 5000, 0), Task("validation", 1000, 100, 0, kind="validation")
    for task in [*(replace(task, rows=2000, columns=50) for task in [*small, validation]), wide]:
        sizes = task, replace(task, rows=10 * task.rows), replace(task, columns=10 * task.columns)
        base, taller, wider = race([(ours(make_data(size)), None) for size in sizes])
        print(f"| {task.name} | {base * 1e3:.1f} | {taller / base:.1f}× | {wider / base:.1f}× |", flush=True)


def main(words):
    if words == ["growth"]:
        growth()
        return
    print(
        "| task | our ms | our gap | fastest at like accuracy, ms | speed-up "
        "| fastest at its defaults, ms | speed-up | its gap | target | our memory ÷ X |\n"
        "|---|--:|--:|---|--:|---|--:|--:|--:|--:|"
    )
    r = R()
    try:
        for task in TASKS:
            if all(word in task.name for word in words):
                compare(task, r)
    finally:
        r.close()


if __name__ == "__main__":
    main(sys.argv[1:])

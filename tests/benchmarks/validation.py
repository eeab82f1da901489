"""10-fold validation of the lasso on real tables, beside cv.glmnet. docs/solver-speed.md has the method.

python -m tests.benchmarks.validation [FOLDER [WORD]...]

The samples, and every table in FOLDER with its last column as the target; or those whose names hold a WORD.
"""

import os

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import sys
from pathlib import Path

import numpy as np

import normviz
from tests.benchmarks.solvers_peers import Data, R, ours

SAMPLES = ("diabetes", "hitters", "credit", "breast-cancer", "khan")


def data_of(source):
    table = normviz.load(source)
    loss = "logistic" if len(np.unique(table.y)) == 2 else "squared"
    y = np.unique(table.y, return_inverse=True)[1].astype(float) if loss == "logistic" else table.y
    alphas = normviz.fit_path(table.X, y, loss=loss).alphas
    folds = np.empty(len(y), dtype=int)
    order = np.random.RandomState(0).permutation(len(y))
    folds[order[np.argsort(y[order], kind="stable")] if loss == "logistic" else order] = (
        np.arange(len(y)) % 10
    )
    return Data("validation", loss, 1.0, table.X, y, alphas, folds)


def main(folder=None, *words):
    sources = {name: f"sample:{name}" for name in SAMPLES}
    sources |= {file.stem: file for file in sorted(Path(folder).iterdir())} if folder else {}
    print("| table | rows × columns | loss | ours, s | cv.glmnet, s | speed-up |\n|---|---|---|--:|--:|--:|")
    r, ratios = R(), []
    try:
        for name, source in sources.items():
            if words and not any(word in name for word in words):
                continue
            data = data_of(source)
            runs, best, spent = [(ours(data), None), (r.contestants(data)[0], 1e-7)], np.inf, 0
            for _ in range(10):
                times = [contestant.run(tolerance)[0] for contestant, tolerance in runs]
                best, spent = np.minimum(best, times), spent + sum(times)
                if spent > 4:
                    break
            ratios.append(best[1] / best[0])
            shape = " × ".join(map(str, data.X.shape))
            print(
                f"| {name} | {shape} | {data.loss} | {best[0]:.3g} | {best[1]:.3g} | {ratios[-1]:.1f}× |",
                flush=True,
            )
    finally:
        r.close()
    print(f"Geometric mean {np.exp(np.log(ratios).mean()):.2f}×, least {min(ratios):.2f}×")


if __name__ == "__main__":
    main(*sys.argv[1:])

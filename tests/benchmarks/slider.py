"""A step of the α slider in the default workspace, beside matplotlib's redraw of the same plots.

python -m tests.benchmarks.slider
"""

import time

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure

from normviz._model.slides import DEFAULT_ARRANGEMENT
from tests.benchmarks.frames import ALPHA, SCREEN, Drag, opened, prepare, step_seconds
from tests.benchmarks.peer_plots import PeerPlots
from tests.views.showing import sample


def main():
    prepare()
    print("| sample | our ms | matplotlib’s ms | ratio |\n|---|--:|--:|--:|")
    for name in ("diabetes", "khan"):
        driver = opened(Drag(name, sample(name), DEFAULT_ARRANGEMENT, ALPHA))
        path, move = driver.view("path").picture.curves.path, ALPHA(driver)
        figure = FigureCanvasAgg(Figure(figsize=np.divide(SCREEN, 100), dpi=100)).figure
        peer = PeerPlots(figure, path.problem.Z, path.problem.y, path.alphas, path.weights)
        ours, theirs = [], []
        # No α comes twice, since the app would find it in its cache.
        # The steps are long enough to change a draft.
        for turn, shares in enumerate(np.linspace(0, 1, 24 * 15).reshape(15, 24).T):
            ours += [step_seconds(driver, move, share) for share in shares][3:]
            for row in range(15 + 3 * turn, 19 + 3 * turn):
                start = time.perf_counter()
                peer.show(row)
                theirs.append(time.perf_counter() - start)
        own, other = 1000 * np.median(ours), 1000 * np.median(theirs)
        print(f"| {name} | {own:.1f} | {other:.0f} | {other / own:.1f}× |", flush=True)
        driver.close()


if __name__ == "__main__":
    main()

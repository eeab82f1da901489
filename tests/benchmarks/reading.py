"""`normviz.load` on clean CSVs, beside `pandas.read_csv`.

python -m tests.benchmarks.reading
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

import normviz
from normviz._base.progress import supervised


def table(rows, numbers, *, digits=4, categories=0, labels=False):
    random = np.random.default_rng(0)
    made = pd.DataFrame(random.standard_normal((rows, numbers)).round(digits)).add_prefix("x")
    for place in range(categories):
        made.insert(place, f"group{place}", random.choice(["north", "south", "east"], rows))
    if labels:
        made.insert(0, "name", [f"person{row}" for row in range(rows)])
    return made


TABLES = {
    "standard, a tenth of the rows": lambda: table(33_000, 20, categories=1),
    "standard": lambda: table(330_000, 20, categories=1),
    "6 numbers, 8 categories": lambda: table(550_000, 6, categories=8),
    "2,000 numbers": lambda: table(3_400, 2_000),
    "20 numbers, a label for each row": lambda: table(310_000, 20, labels=True),
    "50 numbers of 16 digits": lambda: table(53_000, 50, digits=16),
}


def seconds(read, file):
    """On the clock, and on all processors together."""
    start = time.perf_counter(), time.process_time()
    read(file)
    return time.perf_counter() - start[0], time.process_time() - start[1]


class Stopwatch:
    def __init__(self):
        self.times = [time.thread_time()]

    def checkpoint(self, fraction=None):
        self.times.append(time.thread_time())


def longest_stretch(file):
    """The most processor time between checkpoints, which is how long a cancellation may wait."""
    with supervised(watch := Stopwatch()):
        normviz.load(file)
    watch.checkpoint()
    return np.diff(watch.times).max()


def main():
    print(
        "| table | MB | our s | pandas' s | ratio | ratio of processor time | longest ms between checkpoints "
        "| our peak memory ÷ the file |\n|---|--:|--:|--:|--:|--:|--:|--:|"
    )
    with tempfile.TemporaryDirectory() as folder:
        for name, make in TABLES.items():
            file = Path(folder, "clean.csv")
            make().to_csv(file, index=False)
            ours, peer = np.min(
                [[seconds(read, file) for read in (normviz.load, pd.read_csv)] for _ in range(5)], axis=0
            )
            stretch = longest_stretch(file)
            tracemalloc.start()
            normviz.load(file)
            peak, size = tracemalloc.get_traced_memory()[1], file.stat().st_size
            tracemalloc.stop()
            times = f"{ours[0]:.2f} | {peer[0]:.2f} | {ours[0] / peer[0]:.1f}× | {ours[1] / peer[1]:.1f}×"
            print(f"| {name} | {size / 1e6:.0f} | {times} | {1000 * stretch:.0f} | {peak / size:.1f} |")


if __name__ == "__main__":
    main()

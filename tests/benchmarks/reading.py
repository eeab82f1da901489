"""`normviz.load` on a clean CSV, beside `pandas.read_csv`.

python -m tests.benchmarks.reading
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pandas as pd

import normviz


def seconds(read, file):
    start = time.perf_counter()
    read(file)
    return time.perf_counter() - start


def main():
    print("| file | our s | pandas’ s | ratio | our peak memory ÷ the file |\n|---|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for rows in (33_000, 330_000):
            random, file = np.random.default_rng(0), Path(folder, "clean.csv")
            table = pd.DataFrame(random.standard_normal((rows, 20)).round(4)).add_prefix("x")
            table.insert(0, "group", random.choice(["north", "south", "east"], rows))
            table.to_csv(file, index=False)
            ours, peer = np.min(
                [[seconds(read, file) for read in (normviz.load, pd.read_csv)] for _ in range(5)], axis=0
            )
            tracemalloc.start()
            normviz.load(file)
            peak, size = tracemalloc.get_traced_memory()[1], file.stat().st_size
            tracemalloc.stop()
            print(
                f"| {size / 1e6:.0f} MB | {ours:.3f} | {peer:.3f} | {ours / peer:.2f}× | {peak / size:.1f} |"
            )


if __name__ == "__main__":
    main()

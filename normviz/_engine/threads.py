"""How many threads the linear algebra may use."""

import os

from threadpoolctl import threadpool_limits


def limit_threads(count: int) -> None:
    """Limit the BLAS libraries that are loaded, and those that load later."""
    threadpool_limits(count)
    # SciPy brings an OpenBLAS of its own, which reads this as it loads. Loading it now would slow the start.
    os.environ["OPENBLAS_NUM_THREADS"] = str(count)

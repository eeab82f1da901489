import json
import os
import subprocess
import sys

import numpy as np
from scipy.linalg import lapack
from sklearn.linear_model import ElasticNet

import normviz


def test_the_limit_also_holds_for_a_blas_that_loads_later():
    code = """if True:
        import json, sys, normviz, threadpoolctl
        from normviz._engine.threads import limit_threads
        limit_threads(1)
        assert "scipy" not in sys.modules
        import scipy.interpolate, scipy.linalg
        print(json.dumps([each["num_threads"] for each in threadpoolctl.threadpool_info()]))"""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    counts = json.loads(subprocess.check_output([sys.executable, "-c", code], env=environment))
    assert set(counts) == {1} or (sys.platform == "darwin" and not counts)  # Accelerate has no such pool


def test_scipy_factorises_only_small_systems(monkeypatch):
    sizes = {"dpotrf": [], "cholesky": []}

    def watch(module, name):
        real = getattr(module, name)

        def factorise(system, **options):
            sizes[name].append(len(system))
            return real(system, **options)

        monkeypatch.setattr(module, name, factorise)

    watch(lapack, "dpotrf")
    watch(np.linalg, "cholesky")
    random = np.random.RandomState(0)
    X = random.randn(900, 450)
    y = X @ random.randn(450)
    path = normviz.fit_path(X, y, penalty="elastic-net")
    assert max(sizes["dpotrf"]) <= 400 < max(sizes["cholesky"])
    truth = ElasticNet(path.alphas[-1], tol=1e-12).fit((X - X.mean(axis=0)) / X.std(axis=0), y)
    np.testing.assert_allclose(path.coefs[-1] * X.std(axis=0), truth.coef_, atol=1e-6)

import itertools
import warnings

import cvxpy
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import normviz


@st.composite
def systems(draw):
    """Consistent equations, some with ties, repeated rows and empty columns."""
    random = np.random.RandomState(draw(st.integers(0, 9999)))
    shape = draw(st.sampled_from([(1, 2), (3, 7), (5, 9), (6, 4)]))
    A = random.randn(*shape) if draw(st.booleans()) else 1.0 * random.randint(-1, 2, shape)
    A = A[random.randint(len(A), size=len(A))] if draw(st.booleans()) else A
    return A, A @ (random.randint(-3, 4, shape[1]) * (random.rand(shape[1]) < 0.5))


@pytest.mark.parametrize("p", [1, 1.01, 1.5, 2, 3, 50, np.inf])
@settings(max_examples=15)
@given(systems())
def test_no_solution_that_cvxpy_finds_is_smaller(p, system):
    A, b = system
    x, peer = normviz.min_norm(A, b, p=p), cvxpy.Variable(A.shape[1])
    with warnings.catch_warnings(action="ignore"):
        cvxpy.Problem(cvxpy.Minimize(cvxpy.pnorm(peer, p)), [A @ peer == b]).solve("CLARABEL")
    feasible = peer.value + np.linalg.lstsq(A, b - A @ peer.value)[0]
    np.testing.assert_allclose(A @ x, b, atol=1e-10)
    assert np.linalg.norm(x, p) <= np.linalg.norm(feasible, p) * (1 + 1e-9) + 1e-12


@given(systems())
def test_p_0_matches_trying_every_subset(system):
    A, b = system
    subsets = (list(c) for size in range(10) for c in itertools.combinations(range(A.shape[1]), size))
    fewest = next(c for c in subsets if np.allclose(A[:, c] @ np.linalg.lstsq(A[:, c], b)[0], b))
    x = normviz.min_norm(A, b, p=0)
    np.testing.assert_allclose(A @ x, b, atol=1e-10)
    assert np.count_nonzero(x) == len(fewest)


@pytest.mark.parametrize("p", [1.001, 1.3, 7, 1000])
def test_one_equation_has_its_closed_form(p):
    a = np.array([1.0, -0.999, 0.3])
    along = np.sign(a) * np.abs(a) ** (1 / (p - 1))
    np.testing.assert_allclose(normviz.min_norm([a], [2], p=p), 2 * along / (a @ along), atol=1e-7)


@pytest.mark.parametrize(
    ("A", "b", "p", "cause"),
    [
        ([[1, 1], [2, 2]], [1, 3], 1, "inconsistent"),
        ([[0, 0]], [1], 2, "inconsistent"),
        ([[1, 1]], [1], 0.5, "p must be 0, or from 1"),
        ([[1, 1]], [1, 2], 1, "shapes"),
        ([[1, np.nan]], [1], 1, "missing value"),
        (np.random.RandomState(0).randn(6, 600), np.ones(6), 0, "limit of 20,000,000 subsets"),
    ],
)
def test_refusals(A, b, p, cause):
    with pytest.raises(normviz.NormvizError, match=cause):
        normviz.min_norm(A, b, p=p)

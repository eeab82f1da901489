"""L1 recovery against SciPy's linear programmes and the published boundary; TV recovery against cvxpy."""

from itertools import islice

import cvxpy as cp
import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.stats import norm

from normviz._data.phantom import phantom
from normviz._engine.fourier_lines import least_l2, least_tv, radial_mask
from normviz._engine.sparse_recovery import Trial, most_recovered, weak_threshold


def recovered_by_scipy(A, x):
    parts = linprog(np.ones(2 * len(x)), A_eq=np.hstack([A, -A]), b_eq=A @ x).x
    return np.abs(parts[: len(x)] - parts[len(x) :] - x).max() < 1e-6


def test_the_boundary_is_donoho_and_tanners():
    assert weak_threshold([0, 0.5, 1]) == pytest.approx([0, 0.3857, 1], abs=5e-5)
    deltas, z = np.linspace(0.01, 0.99, 50), np.linspace(1e-4, 5, 20_000)[:, None]
    h = (1 + z**2) * norm.cdf(-z) - z * norm.pdf(z)
    by_definition = ((1 - 2 * h / deltas) / (1 + z**2 - 2 * h)).max(axis=0)
    np.testing.assert_allclose(weak_threshold(deltas), by_definition, atol=1e-5)


@pytest.mark.parametrize("seed", range(2))
def test_every_cell_of_a_small_trial_ends_as_its_linear_programme(seed):
    trial, measurements = Trial.seeded(14, seed), tuple(range(1, 15))
    for m, most in zip(measurements, most_recovered(14, measurements, seed), strict=True):
        outcomes = [recovered_by_scipy(trial.A[:m], trial.vector(k)) for k in range(1, m + 1)]
        assert outcomes == [k <= most for k in range(1, m + 1)]


def test_a_large_trial_fails_just_where_its_linear_programmes_do():
    trial, measurements = Trial.seeded(200, 3), tuple(range(4, 200, 8))
    for m, most in list(zip(measurements, most_recovered(200, measurements, 3), strict=True))[4::10]:
        assert [recovered_by_scipy(trial.A[:m], trial.vector(k)) for k in (most, most + 1)] == [True, False]


@pytest.mark.parametrize("lines", [2, 3, 4, 22, 64])
def test_the_mask_is_lines_through_the_origin(lines):
    mask = radial_mask(256, lines)
    frequencies = np.argwhere(np.fft.fftshift(mask)) - 128
    angles = np.pi * np.arange(lines) / lines
    distances = np.abs(frequencies @ [np.cos(angles), -np.sin(angles)])
    assert distances.min(axis=1).max() <= 0.5 + 1e-9 and (distances <= 0.5 + 1e-9).sum(axis=0).min() >= 255
    assert mask[tuple(-frequencies.T)].all()


@pytest.mark.parametrize("lines", [3, 5])
def test_the_least_l2_norm_and_total_variation_are_cvxpys(lines):
    truth, mask = phantom(16), radial_mask(16, lines)
    waves = np.fft.fft2(np.eye(256).reshape(256, 16, 16))[:, mask]
    _, sizes, rows = np.linalg.svd(np.hstack([waves.real, waves.imag]).T, full_matrices=False)
    A = rows[sizes > 1e-8]
    l2 = least_l2(truth, mask)
    np.testing.assert_allclose(l2.ravel(), np.linalg.lstsq(A, A @ truth.ravel())[0], atol=1e-12)

    x, step = cp.Variable(256), np.roll(np.eye(16), 1, axis=1) - np.eye(16)
    slopes = cp.vstack([np.kron(step, np.eye(16)) @ x, np.kron(np.eye(16), step) @ x])
    variation = cp.sum(cp.norm(slopes, axis=0))
    least = cp.Problem(cp.Minimize(variation), [A @ x == A @ truth.ravel()]).solve(cp.CLARABEL)
    x.value = next(each for each, residual in islice(least_tv(l2, mask), 20_000) if residual < 2e-5).ravel()
    assert variation.value == pytest.approx(least, rel=1e-4)
    np.testing.assert_allclose(A @ x.value, A @ truth.ravel(), atol=1e-5)

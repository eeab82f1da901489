"""Dropout, noise and the network's training, against exact averages, differences and plain loops."""

import itertools
from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from normviz._engine.learning.network import Examples, Network
from normviz._engine.learning.noise import NoisyTraining, dropout_mask, dropout_rates, tail_averages
from normviz._engine.learning.training import Recipe, _batches, train
from normviz._engine.losses import Huber, Logistic, Poisson, Squared
from normviz._engine.penalties import ElasticNet, Lasso, Ridge
from normviz._engine.problem import Problem


def small_problem(seed, **keywords):
    random = np.random.RandomState(seed)
    X = random.randn(30, 4) @ random.randn(4, 4)
    return Problem(X, X @ random.randn(4) + random.randn(30) + 5, **keywords)


def ridge(problem, alphas):
    Z, y = problem.Z, problem.y - (0 if problem.offset is None else problem.offset)
    return np.linalg.solve(Z.T * problem.shares @ Z + np.diag(alphas), Z.T * problem.shares @ y)


@pytest.mark.parametrize("standardize", [True, False])
@pytest.mark.parametrize("seed", range(3))
def test_the_exact_average_over_dropout_masks_is_ridge(seed, standardize):
    problem, q = small_problem(seed, standardize=standardize), 0.1 + 0.3 * seed
    training, alphas = NoisyTraining.seeded(problem, True, 1, 0), q / (1 - q) * problem.Z.var(axis=0)
    assert_allclose(dropout_rates(problem, alphas), q)
    hessian, moment = np.zeros((4, 4)), np.zeros(4)
    for kept in map(np.array, itertools.product([0.0, 1.0], repeat=4)):
        chance, Z = np.where(kept, 1 - q, q).prod(), training.corrupted(problem.Z, kept, alphas)
        hessian, moment = hessian + chance * Z.T @ Z / 30, moment + chance * Z.T @ training.target / 30
    assert_allclose(np.linalg.solve(hessian, moment), ridge(problem, alphas))


@pytest.mark.parametrize("dropout", [True, False])
@pytest.mark.parametrize("seed", range(5))
def test_the_average_of_the_steps_settles_on_ridge(seed, dropout):
    random = np.random.RandomState(seed)
    problem = small_problem(seed, sample_weight=random.randint(0, 4, 30), offset=random.randn(30))
    alphas = np.array([0.5, 0.5, 1.0, 0.25])
    points = NoisyTraining.seeded(problem, dropout, 12_000, seed).run(alphas, 12_000)
    average, truth = tail_averages(points)[-1], ridge(problem, alphas)
    assert_allclose(average, points[6000:].mean(axis=0))
    assert np.linalg.norm(average - truth) < 0.02 * np.linalg.norm(truth)
    for wrong in (alphas / 2, alphas * 2):
        assert np.linalg.norm(average - truth) < np.linalg.norm(average - ridge(problem, wrong)) / 4


@pytest.mark.parametrize("dropout", [True, False])
@pytest.mark.parametrize("alpha", [0, 1e-3, 10, 1e3, 1e12])
def test_noisy_steps_stay_bounded(alpha, dropout):
    problem = small_problem(0)
    points = NoisyTraining.seeded(problem, dropout, 500, 0).run(np.full(4, float(alpha)), 500)
    assert np.abs(points).max() < 3 * np.abs(ridge(problem, np.zeros(4))).max()


def test_both_kinds_of_noise_meet_the_same_rows():
    first, second = (NoisyTraining.seeded(small_problem(0), dropout, 30, 7) for dropout in (True, False))
    assert (first.rows == second.rows).all() and set(np.bincount(first.rows.ravel())) == {32}


def examples(loss=None, rows=9, **fields):
    random = np.random.RandomState(0)
    inputs, y = random.randn(rows, 2), 1.0 * (random.rand(rows) < 0.5)
    return Examples(loss or Squared(), inputs, y, random.randn(rows), **fields)


@pytest.mark.parametrize("dropout", [0, 0.4])
@pytest.mark.parametrize("loss", [Squared(), Logistic(), Poisson(), Huber(0.5)], ids=str)
def test_back_propagation_matches_finite_differences(loss, dropout):
    random, network = np.random.RandomState(0), Network.seeded((2, 4, 3, 1), seed=1)
    rows = examples(loss, weights=np.arange(9) / 4, unit=0.7)
    masks = [dropout_mask(random.rand(9, units), dropout) for units in (4, 3)] if dropout else []

    def objective(parameters):
        return rows.mean_loss(replace(network, parameters=parameters).output(rows.inputs, masks)) / 0.7**2

    steps, at = 1e-6 * np.eye(len(network.parameters)), network.parameters
    slopes = [(objective(at + step) - objective(at - step)) / 2e-6 for step in steps]
    assert_allclose(network.gradient(rows, masks), slopes, atol=1e-8)
    assert np.count_nonzero(~network.is_weight) == 4 + 3 + 1


@pytest.mark.parametrize("optimiser", ["sgd", "adam", "adamw"])
def test_each_optimiser_follows_its_published_rule(optimiser):
    rows, recipe = examples(Logistic()), Recipe(3, 0, 100, optimiser, Ridge(), 0.3)
    network, mean, square = recipe.start(rows), 0, 0
    for t, steps, ours in zip(range(1, 11), _batches(recipe, rows), train(recipe, rows), strict=False):
        for batch, _ in steps:
            w, g = network.parameters, network.gradient(batch)
            decay = 0.3 * w * network.is_weight
            if optimiser == "sgd":
                w = w - 0.2 * (g / max(np.linalg.norm(g), 1) + decay)
            else:
                g = g + decay * (optimiser == "adam")
                mean, square = 0.9 * mean + 0.1 * g, 0.999 * square + 0.001 * g**2
                step = mean / (1 - 0.9**t) / (np.sqrt(square / (1 - 0.999**t)) + 1e-8)
                w = w - 0.03 * (step + decay * (optimiser == "adamw"))
            network = replace(network, parameters=w)
        assert_allclose(ours.parameters, network.parameters, atol=1e-12)


@pytest.mark.parametrize("penalty", [Ridge(), Lasso(), ElasticNet(0.5)], ids=str)
def test_training_ends_where_the_stated_objective_is_stationary(penalty):
    rows = examples(rows=40, unit=3.0)
    rows = replace(rows, y=rows.offset + 4 * np.tanh(rows.inputs[:, 0]))
    *_, last = train(Recipe(2, 0, 1500, penalty=penalty, alpha=0.05), rows)
    slope = 3.0 * last.gradient(rows)  # of L, along the weights in y's units
    weights, counted = 3.0 * last.parameters[last.is_weight], slope[last.is_weight]
    assert weights.any()
    assert_allclose(-counted, penalty.nearest_subgradient(weights, 0.05, -counted), atol=3e-3)


def test_each_random_quantity_has_a_stream_of_its_own():
    rows, plain = examples(), Recipe(3, 5, 1, "sgd")

    def third_epoch(**changes):
        return next(itertools.islice(_batches(replace(plain, **changes), rows), 2, None))[0]

    (both, masks), noisy = third_epoch(dropout=0.5, noise=0.3), third_epoch(noise=0.3)[0]
    assert_allclose(masks, third_epoch(dropout=0.5)[1])
    assert_allclose(both.inputs, noisy.inputs)
    assert_allclose(both.offset, third_epoch()[0].offset)
    clean = third_epoch()[0].inputs
    assert_allclose(third_epoch(noise=0.6)[0].inputs - clean, 2 * (noisy.inputs - clean))

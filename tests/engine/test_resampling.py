from functools import partial

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from normviz._data.dataset import Selection, prepare
from normviz._data.generators import Polynomial, Sparse, TwoClass
from normviz._engine.learning.resampling import DataGeneratingProcess, Errors, Probes, refits
from normviz._engine.losses import Logistic, Squared
from normviz._engine.penalties import make_penalty
from normviz._engine.problem import Problem
from normviz._engine.validation import fold_labels


def process_of(source):
    data = prepare(source.read(), Selection())
    problem = Problem(data.X, data.y, loss=Logistic() if data.classes else Squared())
    mean = data.truth.mean(data.inputs)
    return DataGeneratingProcess(data.X, problem, mean, partial(data.truth.draw, data.inputs, mean))


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("kind", [Sparse, Polynomial, TwoClass])
def test_fresh_noise_is_unrelated_to_the_data_of_the_same_seed(kind, seed):
    process = process_of(kind(rows=2000, seed=seed))
    noises = np.array([process.sample(seed, number).y - process.mean for number in range(20)])
    made = np.vstack([process.X.T, process.problem.y - process.mean])
    # Independent series of this length have correlations of about ±0.02.
    assert np.abs(np.corrcoef(noises, made)[:20, 20:]).max() < 0.2


def test_the_lasso_s_error_at_the_default_seeds_is_that_of_a_simulation():
    process, alphas = process_of(Sparse(rows=50, columns=45, relevant=2)), np.array([1.0, 0.5, 0.25])
    errors = Errors(process.problem, Probes.training(process), len(alphas))
    for fits in refits(process, make_penalty("lasso"), alphas, 50, seed=0):
        errors.add(fits)
    Z, targets = process.problem.Z, process.mean[:, None] + np.random.default_rng(5).normal(0, 2, (50, 300))
    simulated = [
        np.mean((Lasso(alpha).fit(Z, targets).predict(Z) - process.mean[:, None]) ** 2) for alpha in alphas
    ]
    np.testing.assert_allclose(errors.squared_bias + errors.variance, simulated, rtol=0.25)


def test_the_split_and_the_folds_of_one_seed_are_unrelated_to_each_other_and_to_the_data():
    table = Sparse(rows=5000, columns=5, relevant=2).read()
    data = prepare(table, Selection(test_share=0.5))
    held_out = np.isin(np.arange(5000), data.table_rows_test)
    folds = fold_labels(Problem(data.X, data.y), 10, 0)
    unrelated = [
        *((held_out, column.values) for column in table.columns),
        *((folds, column) for column in (*data.X.T, data.y, held_out[:2500])),
    ]
    assert max(abs(np.corrcoef(*pair)[0, 1]) for pair in unrelated) < 0.08

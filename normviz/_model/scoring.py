"""The current model's scores on the training rows, in the folds and on the held-out rows."""

from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._data.dataset import Prepared
from normviz._engine.losses import Loss
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.scores import Scores, linear_predictor, scores
from normviz._engine.solution import Solution
from normviz._engine.validation import validated_scores
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request


class HeldOut(NamedTuple):
    X: Floats
    y: Floats  # as the loss takes it
    counts: Floats
    offset: Floats | None


def held_out(data: Prepared, loss: Loss) -> HeldOut | None:
    """The test rows, if any has weight."""
    counts = np.ones(len(data.y_test)) if data.sample_weight_test is None else data.sample_weight_test
    y = 1.0 * (data.y_test == data.y.max()) if loss.binary else data.y_test
    return HeldOut(data.X_test, y, counts, data.offset_test) if counts.any() else None


def fit_scores(queries: Queries) -> Request[dict[str, Scores]]:
    """For "training", and for "test" where rows are held out."""
    return request(_fit_scores, queries.data, queries.problem, queries.fit)


def validation_scores(queries: Queries) -> Request[Scores]:
    """They take a fit for each fold, so a draft has none."""
    if queries.draft:
        return request(_no_scores, queries.scene.alpha)
    needs = queries.data, queries.path, queries.fold_labels
    return request(_validation_scores, *needs, queries.scene.alpha, priority=Priority.BACKGROUND)


def _fit_scores(data: Prepared, problem: Problem, fit: Solution) -> dict[str, Scores]:
    eta = problem.Z @ fit.weights + fit.intercept + (0.0 if problem.offset is None else problem.offset)
    found = {"training": scores(problem.loss, problem.y, eta, problem.shares)}
    if (test := held_out(data, problem.loss)) is not None:
        eta = linear_predictor(problem, fit.weights, fit.intercept, test.X, test.offset)
        found["test"] = scores(problem.loss, test.y, eta, test.counts)
    return found


def _no_scores(_alpha: float) -> Scores:
    return {}


def _validation_scores(data: Prepared, path: Path, labels: Indices, alpha: float) -> Scores:
    return validated_scores(data.X, path, labels, alpha, data.relearnt)

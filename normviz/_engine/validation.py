"""K-fold cross-validation of a path."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, publish, stage
from normviz._base.text import tr
from normviz._engine import fold_sums
from normviz._engine.batches import batches
from normviz._engine.inputs import as_array, as_levels, as_matrix, one_per_row
from normviz._engine.metrics import AUC, LOSS, Metric
from normviz._engine.path import Path
from normviz._engine.problem import Problem
from normviz._engine.scores import Scores, linear_predictor, row_means, scores_from


@dataclass(frozen=True, eq=False)
class Curve:
    """The held-out score at falling `alphas`: its mean over the folds, and that mean's standard error.

    `alpha_min` has the best mean. `alpha_1se` is the largest α within one standard error of it.
    """

    alphas: Floats
    mean: Floats
    se: Floats
    alpha_min: float
    alpha_1se: float
    metric: Metric = LOSS
    so_far: tuple[int, int] | None = None  # on the way: how many folds are in it, and of how many

    @property
    def best(self) -> int:
        """The place of `alpha_min`."""
        return int(np.argmax(self.alphas == self.alpha_min))


def fold_labels(problem: Problem, folds: int | ArrayLike, seed: int) -> Indices:
    """Each row's fold, from 0. `folds` is a count, dealt at random and evenly within classes, or labels."""
    if not isinstance(seed, Integral) or not 0 <= int(seed) < 2**32:
        raise NormvizError(
            tr("seed must be a whole number from 0 to 4294967295, not {value}.").format(value=repr(seed))
        )
    given = as_array(folds, "folds")
    if given.ndim == 0:
        labels = _dealt(problem, given.item(), seed)
    else:
        levels, labels = as_levels(one_per_row(given, problem.rows, "folds"), "folds")
        if len(levels) < 2:
            raise NormvizError(tr("Cross-validation needs at least two folds, but every label is the same."))
    if not np.ptp(labels[problem.counted]):
        raise NormvizError(
            tr("Cross-validation needs at least two folds, but only one has rows of any weight.")
        )
    for place, name in enumerate(problem.classes):
        holding = labels[(problem.y == place) & (problem.shares > 0)]
        if holding.min() == holding.max():
            raise NormvizError(
                tr(
                    "The class {name} is too rare for these folds: one fold holds all its rows ({count}), "
                    "which leaves none to learn from."
                ).format(name=name, count=len(holding))
            )
    return read_only(labels)


def _dealt(problem: Problem, count: object, seed: int) -> Indices:
    if not isinstance(count, int) or not 2 <= count <= problem.rows:
        raise NormvizError(
            tr(
                "folds must be a whole number from 2 to the number of rows ({rows}), "
                "or one label for each row, but it is {value}."
            ).format(rows=problem.rows, value=repr(count))
        )
    order = np.random.RandomState(seed).permutation(problem.rows)
    if problem.classes:
        order = order[np.argsort(problem.y[order], kind="stable")]
    labels = np.empty(problem.rows, dtype=np.intp)
    labels[order] = np.arange(problem.rows) % count
    return labels


def validate(
    X: ArrayLike,
    path: Path,
    labels: Indices,
    metric: Metric = LOSS,
    relearnt: Callable[[Mask], Floats] | None = None,
) -> Curve:
    """Refit `path`, which was fitted to X, without each fold in turn, and score it on that fold.

    `relearnt` gives X again, with whatever was learnt in making it learnt from some rows alone. The curve
    ends where the first of the folds' paths does. That of the folds so far is published on the way.
    """
    problem, table = path.problem, as_matrix(X, "X")
    folds = _folds(problem, labels)
    if metric is AUC and not all(np.ptp(problem.y[held & (problem.shares > 0)]) for held in folds):
        raise NormvizError(
            tr("AUC needs both classes in every fold, but one fold has only one. Use fewer folds.")
        )
    alphas, scores = path.alphas, []
    # A term of the loss in y alone is the same at every α, so its spread says nothing about the choice.
    least = problem.loss.least(problem.y) * (metric is LOSS)
    floors = (
        np.array([np.average(least[held], weights=problem.shares[held]) for held in folds])
        if least.any()
        else np.zeros(len(folds))
    )
    for turn, held in enumerate(folds):
        checkpoint(turn / len(folds))
        with stage(turn / len(folds), (turn + 1) / len(folds)):
            score = None
            if metric is LOSS and relearnt is None:
                score = fold_sums.held_out_error(problem, path.penalty, alphas, np.flatnonzero(held))
            if score is None:
                learnt = table if relearnt is None else relearnt(~held)
                score = _held_out_score(learnt, path, alphas, held, metric)
        scores.append(score)
        alphas = alphas[: len(score)]
        if turn < len(folds) - 1:
            publish(replace(_summary(alphas, scores, floors, metric), so_far=(turn + 1, len(folds))))
    return _summary(alphas, scores, floors, metric)


def validated_scores(
    X: Floats, path: Path, labels: Indices, alpha: float, relearnt: Callable[[Mask], Floats] | None = None
) -> Scores:
    """At one α. As on the curve the folds are averaged, and RMSE and R² come from that mean squared error."""
    whole, means = path.problem, []
    folds = _folds(whole, labels)
    for turn, held in enumerate(folds):
        checkpoint(turn / len(folds))
        with stage(turn / len(folds), (turn + 1) / len(folds)):
            table = X if relearnt is None else relearnt(~held)
            fits = _fits_without(held, table, path, np.array([alpha]))
        offset = None if whole.offset is None else whole.offset[held]
        eta = linear_predictor(fits.problem, fits.weights[0], fits.intercepts[0], table[held], offset)
        means.append(row_means(whole.loss, whole.y[held], eta, whole.shares[held]))
    return scores_from(np.mean(means, axis=0), whole.loss, whole.y, whole.shares)


def _folds(problem: Problem, labels: Indices) -> list[Mask]:
    """A fold whose rows all have no weight is not there."""
    return [labels == fold for fold in np.flatnonzero(np.bincount(labels, problem.shares))]


def _fits_without(held: Mask, X: Floats, path: Path, alphas: Floats) -> Path:
    try:
        return Path(path.problem.on_rows(X, ~held), path.penalty, alphas)
    except NormvizError as refusal:  # it may not be true of the whole table
        raise NormvizError(tr("With one of the folds held out: {cause}").format(cause=refusal)) from None


def _held_out_score(X: Floats, path: Path, alphas: Floats, held: Mask, metric: Metric) -> Floats:
    whole, fits = path.problem, _fits_without(held, X, path, alphas)
    offset = None if whole.offset is None else whole.offset[held]
    return prediction_error(fits, X[held], whole.y[held], whole.shares[held], offset, metric)


def prediction_error(
    path: Path,
    X: Floats,
    y: Floats,
    sample_weight: Floats | None = None,
    offset: Floats | None = None,
    metric: Metric = LOSS,
) -> Floats:
    """The score of each of the path's fits on other rows."""
    problem, counts = path.problem, np.ones(len(y)) if sample_weight is None else sample_weight
    coefs, centred, scores = path.weights / problem.scales, X - problem.means, []
    for part in batches(len(coefs), len(y), at_least=8):
        eta = coefs[part] @ centred.T + path.intercepts[part, None]
        scores.append(
            metric.score(problem.loss, y, eta if offset is None else eta + offset, counts / counts.sum())
        )
    return np.concatenate(scores)


def _summary(alphas: Floats, by_fold: list[Floats], floors: Floats, metric: Metric) -> Curve:
    scores = np.array([each[: len(alphas)] for each in by_fold])
    mean, above = scores.mean(axis=0), scores - floors[: len(scores), None]
    se = above.std(axis=0, ddof=min(len(scores) - 1, 1)) / np.sqrt(len(scores))
    badness = -mean if metric.larger_is_better else mean
    # Counts and ranks tie exactly, but for the rounding of their sums.
    best = int(np.argmax(badness <= badness.min() + (1e-13 if metric.needs_classes else 0.0)))
    simplest = int(np.argmax(badness <= badness[best] + se[best]))
    return Curve(alphas, read_only(mean), read_only(se), float(alphas[best]), float(alphas[simplest]), metric)

"""K-fold cross-validation of a path."""

from dataclasses import dataclass
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.progress import checkpoint, stage
from normviz._base.text import tr
from normviz._engine import fold_sums
from normviz._engine.batches import batches
from normviz._engine.inputs import as_array, as_levels, as_matrix, one_per_row
from normviz._engine.path import Path
from normviz._engine.problem import Problem


@dataclass(frozen=True, eq=False)
class Curve:
    """The held-out error at falling `alphas`: its mean over the folds, and that mean's standard error.

    `alpha_min` has the least mean. `alpha_1se` is the largest α within one standard error of it.
    """

    alphas: Floats
    mean: Floats
    se: Floats
    alpha_min: float
    alpha_1se: float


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


def validate(X: ArrayLike, y: ArrayLike, path: Path, labels: Indices) -> Curve:
    """Refit `path`, which was fitted to X and y, without each fold in turn, and score it on that fold.

    The curve ends where the first of the folds' paths does.
    """
    # A fold whose rows all have no weight is not there.
    table, folds = as_matrix(X, "X"), np.flatnonzero(np.bincount(labels, path.problem.shares))
    alphas, errors = path.alphas, []
    for turn, fold in enumerate(folds):
        checkpoint(turn / len(folds))
        with stage(turn / len(folds), (turn + 1) / len(folds)):
            held = labels == fold
            quick = fold_sums.held_out_error(path.problem, path.penalty, alphas, np.flatnonzero(held))
            errors.append(_held_out_error(table, path, alphas, held) if quick is None else quick)
        alphas = alphas[: len(errors[-1])]
    return _summary(alphas, np.array([error[: len(alphas)] for error in errors]))


def _held_out_error(X: Floats, path: Path, alphas: Floats, held: Mask) -> Floats:
    whole = path.problem
    try:
        fits = Path(whole.on_rows(X, ~held), path.penalty, alphas)
    except NormvizError as refusal:  # it may not be true of the whole table
        raise NormvizError(tr("With one of the folds held out: {cause}").format(cause=refusal)) from None
    offset = None if whole.offset is None else whole.offset[held]
    return prediction_error(fits, X[held], whole.y[held], whole.shares[held], offset)


def prediction_error(
    path: Path, X: Floats, y: Floats, sample_weight: Floats | None = None, offset: Floats | None = None
) -> Floats:
    """The loss's own mean error, for each of the path's fits, on other rows."""
    problem, counts = path.problem, np.ones(len(y)) if sample_weight is None else sample_weight
    coefs = path.weights / problem.scales
    total = np.zeros(len(coefs))
    for part in batches(len(y), problem.columns + len(coefs)):
        eta = coefs @ (X[part] - problem.means).T + path.intercepts[:, None]
        total += problem.loss.error(y[part], eta if offset is None else eta + offset[part]) @ counts[part]
    return np.asarray(total / counts.sum())


def _summary(alphas: Floats, errors: Floats) -> Curve:
    mean, se = errors.mean(axis=0), errors.std(axis=0, ddof=1) / np.sqrt(len(errors))
    best = int(np.argmin(mean))
    simplest = int(np.argmax(mean <= mean[best] + se[best]))
    return Curve(alphas, read_only(mean), read_only(se), float(alphas[best]), float(alphas[simplest]))

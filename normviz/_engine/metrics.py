"""Ways to score predictions on some rows. Each takes a batch of linear predictors, one fit a row."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.losses import Loss


@dataclass(frozen=True)
class Metric:
    id: str | None
    title: Callable[[Loss], str]
    # Of the loss, y, η and the rows' shares, which add up to 1. NaN where it is not defined.
    score: Callable[[Loss, Floats, Floats, Floats], Floats]
    needs_classes: bool = False
    larger_is_better: bool = False

    def measure(self, loss: Loss) -> "Loss | Metric":
        """The same for two models just where their scores compare."""
        return loss if self.id is None else self


def _auc(_: Loss, y: Floats, eta: Floats, shares: Floats) -> Floats:
    """The chance that a positive row has a larger η than a negative one. A tie counts half."""
    positive, negative = shares * y, shares * (1 - y)
    pairs, scores = positive.sum() * negative.sum(), np.full(len(eta), np.nan)
    for fit, row in enumerate(eta if pairs else ()):
        order = np.argsort(row)
        # Rows that are the same can differ in η by rounding error.
        ranks = np.append(0, np.cumsum(np.diff(row[order]) > 1e-13 * np.abs(row).max()))
        tied = np.bincount(ranks, negative[order])
        scores[fit] = np.bincount(ranks, positive[order]) @ (np.cumsum(tied) - tied / 2) / pairs
    return scores


LOSS = Metric(None, lambda loss: loss.error_title(), lambda loss, y, eta, shares: loss.error(y, eta) @ shares)
MAE = Metric(
    "mae",
    lambda _: tr("mean absolute error"),
    lambda loss, y, eta, shares: np.abs(y - loss.mean(eta)) @ shares,
)
AUC = Metric("auc", lambda _: tr("AUC"), _auc, needs_classes=True, larger_is_better=True)
ERROR = Metric(
    "error",
    lambda _: tr("share misclassified"),
    lambda _, y, eta, shares: ((eta > 0) != y) @ shares,
    needs_classes=True,
)
METRICS = (LOSS, MAE, AUC, ERROR)


def metrics_for(loss: Loss) -> tuple[Metric, ...]:
    return tuple(metric for metric in METRICS if loss.binary or not metric.needs_classes)


def metric_or_own(id: str | None, loss: Loss) -> Metric:
    """The loss's own stands in for one that does not suit it."""
    return next((each for each in metrics_for(loss) if each.id == id), LOSS)


def metric_named(id: object, loss: Loss) -> Metric:
    """None is the loss's own."""
    found = next((each for each in METRICS if isinstance(id, str | None) and each.id == id), None)
    if found is None:
        known = ", ".join(each.id for each in METRICS if each.id)
        message = tr("There is no metric called {name}. Besides the loss’s own there are: {known}.")
        raise NormvizError(message.format(name=repr(id), known=known))
    if found not in metrics_for(loss):
        message = tr("The metric {name} is for two classes, so it needs the logistic loss.")
        raise NormvizError(message.format(name=id))
    return found

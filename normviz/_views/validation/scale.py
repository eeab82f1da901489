"""The stretch of the score's axis on which the optimum can be seen."""

from collections.abc import Sequence

import numpy as np

from normviz._base.arrays import Floats
from normviz._engine.validation import Curve

_LOG_FROM = 20  # the ratio of the first error to the least


def is_logarithmic(curves: Sequence[Curve], others: Sequence[Floats]) -> bool:
    """Where the features explain so much that all the good fits would lie along the bottom."""
    if curves[0].metric.needs_classes or any(each.min() < 0 for each in others):
        return False
    return bool(
        0 < _LOG_FROM * min(each.mean.min() for each in curves) < max(each.mean[0] for each in curves)
    )


def scores_in_sight(curves: Sequence[Curve], others: Sequence[Floats], log: bool) -> tuple[float, float]:
    """The least and the greatest. `others` are the training and test scores. What is far worse than the
    most penalised fit runs off the scale, since overfitting has no bound.
    """
    sign = -1.0 if curves[0].metric.larger_is_better else 1.0  # so that lower is better
    reaches = [_reach(curve, sign, log) for curve in curves]
    worst = max([*reaches, *((sign * each).min() for each in others)])
    values = [sign * each for each in others]
    for curve in curves:
        mean = sign * curve.mean
        # The error bars of a blow-up reach as far down as up.
        floor = mean[curve.best] - 3 * curve.se[curve.best]
        values += [mean, mean + curve.se] + [np.maximum(mean - curve.se, floor)[mean <= worst]] * (not log)
    every = np.concatenate(values)
    best = max(every.min(), min(each.mean.min() for each in curves) / 30) if log else every.min()
    low, high = sorted((float(sign * best), float(sign * min(every.max(), worst))))
    return low, high


def scores_without_folds(curves: Sequence[Floats], least: Sequence[float]) -> tuple[float, float]:
    """Likewise where no validation curve is drawn. `least` are the criteria's."""
    every = np.concatenate([*curves, least])
    first = max(each[0] for each in curves)
    return float(every.min()), float(min(every.max(), first + (first - every.min()) / 2))


def _reach(curve: Curve, sign: float, log: bool) -> float:
    mean, best = sign * curve.mean, curve.best
    if curve.metric.needs_classes:
        # These have a bound. But they leap as the first feature comes in, and that leap would fill the axis.
        past = curve.alphas <= max(curve.alphas[0] / 2, curve.alpha_1se)
        return float(max((mean + curve.se)[past].max(), mean[best] + 3 * curve.se[best]))
    first = mean[0] + curve.se[0]
    return float(5 * first if log else max(first + (first - mean[best]) / 2, mean[best] + 6 * curve.se[best]))

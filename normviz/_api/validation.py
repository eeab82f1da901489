"""`cross_validate`."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from normviz._api.frames import require_same_row_order
from normviz._api.model import posed
from normviz._base.arrays import Floats
from normviz._engine.metrics import metric_named
from normviz._engine.path import Path
from normviz._engine.validation import fold_labels, validate


@dataclass(frozen=True, eq=False)
class Validation:
    """The held-out error at falling `alphas`: its `mean` over the folds, and the standard error `se` of that.

    `alpha_min` has the best mean. `alpha_1se` is the largest α within one standard error of it.
    """

    alphas: Floats
    mean: Floats
    se: Floats
    alpha_min: float
    alpha_1se: float


def cross_validate(
    X: ArrayLike,
    y: ArrayLike,
    *,
    alphas: ArrayLike | None = None,
    folds: int | ArrayLike = 10,
    seed: int = 0,
    metric: str | None = None,
    penalty: str = "lasso",
    l1_ratio: float = 0.5,
    p: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **model: Any,
) -> Validation:
    """The mean loss of `fit_path` on rows that it has not seen; for squared loss, the mean squared error.

    Or another `metric`: "mae", "auc", or "error", the share misclassified.
    `folds` is a count, drawn with `seed` and stratified under logistic loss, or one label for each row.
    Centring and scaling are learnt inside each training fold. The result ends early where some
    fold has no minimiser.
    """
    require_same_row_order(X=X, y=y, folds=folds)
    problem, chosen = posed(
        X, y, penalty=penalty, l1_ratio=l1_ratio, p=p, loss=loss, standardize=standardize, **model
    )
    labels, scored_by = fold_labels(problem, folds, seed), metric_named(metric, problem.loss)
    curve = validate(X, Path(problem, chosen, alphas), labels, scored_by)
    return Validation(curve.alphas, curve.mean, curve.se, curve.alpha_min, curve.alpha_1se)

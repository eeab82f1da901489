"""`cross_validate`."""

from dataclasses import dataclass

from numpy.typing import ArrayLike

from normviz._api.frames import names_of, require_same_row_order
from normviz._base.arrays import Floats
from normviz._engine.penalties import make_penalty
from normviz._engine.problem import Problem
from normviz._engine.validation import fold_labels, validate


@dataclass(frozen=True, eq=False)
class Validation:
    """The held-out error at falling `alphas`: its `mean` over the folds, and the standard error `se` of that.

    `alpha_min` has the least mean. `alpha_1se` is the largest α within one standard error of it.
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
    penalty: str = "lasso",
    l1_ratio: float = 0.5,
    p: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
) -> Validation:
    """The mean squared error, or mean log-loss, of `fit_path` on rows that it has not seen.

    `folds` is a count, drawn with `seed` and stratified under logistic loss, or one label for each row.
    Centring and scaling are learnt inside each training fold. The result ends early where some
    fold has no minimiser.
    """
    chosen = make_penalty(penalty, l1_ratio=l1_ratio, p=p)
    require_same_row_order(X=X, y=y, folds=folds)
    problem = Problem(X, y, loss=loss, standardize=standardize, names=names_of(X))
    labels = fold_labels(problem, folds, seed)
    curve = validate(X, y, chosen.path(problem, alphas), labels)
    return Validation(curve.alphas, curve.mean, curve.se, curve.alpha_min, curve.alpha_1se)

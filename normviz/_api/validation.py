"""`cross_validate`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from normviz._api.frames import column_labels, require_same_row_order
from normviz._api.model import posed
from normviz._api.printing import model_text, names_for, span_text, table
from normviz._base.arrays import Floats
from normviz._data.table import listing
from normviz._engine.metrics import metric_named
from normviz._engine.path import Path
from normviz._engine.validation import fold_labels, validate


@dataclass(frozen=True, eq=False, repr=False)
class Validation:
    """The held-out error at falling `alphas`: its `mean` over the folds, and the standard error `se` of that.

    `alpha_min` has the best mean. `alpha_1se` is the largest α within one standard error of it.
    """

    alphas: Floats
    mean: Floats
    se: Floats
    alpha_min: float
    alpha_1se: float
    _model: str = ""
    _kept: tuple[tuple[str, ...], ...] = ((), ())  # the columns in use at `alpha_min` and at `alpha_1se`

    def __repr__(self) -> str:
        rows: list[tuple[object, ...]] = [("", "alpha", "mean", "se", "non-zero")]
        choices = {"alpha_min": self.alpha_min, "alpha_1se": self.alpha_1se}
        for (name, alpha), kept in zip(choices.items(), self._kept, strict=True):
            place = int(np.argmax(self.alphas == alpha))
            rows.append((name, alpha, self.mean[place], self.se[place], len(kept)))
        uses = (
            f"\n  {name} uses {listing(kept, 20)}"
            for name, kept in zip(choices, self._kept, strict=True)
            if kept
        )
        return table(f"Validation: {self._model}, {span_text(self.alphas)}", rows) + "".join(uses)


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
    path = Path(problem, chosen, alphas)
    curve, names = validate(X, path, labels, scored_by), names_for(column_labels(X), problem.columns)
    kept = tuple(
        tuple(names[at] for at in np.flatnonzero(path.weights[np.argmax(path.alphas == alpha)]))
        for alpha in (curve.alpha_min, curve.alpha_1se)
    )
    return Validation(
        curve.alphas, curve.mean, curve.se, curve.alpha_min, curve.alpha_1se, model_text(path), kept
    )

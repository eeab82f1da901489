"""`fit` and `fit_path`."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from normviz._api.frames import Labels, column_labels, in_fitted_order, require_same_row_order
from normviz._api.model import posed
from normviz._api.printing import MOST_ROWS, model_text, names_for, span_text, table
from normviz._base.arrays import Floats, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_alpha, as_floats, as_matrix, as_offset, require_finite
from normviz._engine.losses import Loss
from normviz._engine.path import Path


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """A model at one α, in the data's own units.

    `objective` is loss + α·penalty. `optimality` is "global" (proved), "local" (the best found on
    a non-convex problem) or "unconverged".
    """

    coef: Floats
    intercept: float
    alpha: float
    objective: float
    optimality: str
    _means: Floats
    _centre: float
    _loss: Loss
    _model: str
    _labels: Labels = ()

    def __repr__(self) -> str:
        """Of many columns, only those in use, the largest first."""
        count, used = len(self.coef), np.flatnonzero(self.coef)
        heading = (
            f"Fit: {self._model}, alpha={self.alpha:.6g}, objective={self.objective:.6g} "
            f"({self.optimality}), {len(used):,} of {count:,} coefficients non-zero"
        )
        names = names_for(self._labels, count)
        columns = range(count) if count < MOST_ROWS else sorted(used, key=lambda at: -abs(self.coef[at]))
        return table(
            heading, [("(intercept)", self.intercept), *((names[at], self.coef[at]) for at in columns)]
        )

    def predict(self, X: ArrayLike, offset: ArrayLike | None = None) -> Floats:
        """The fitted mean for each row of X; under logistic loss, the probability of the positive class.

        `offset` is that of these rows, and 0 by default.
        After a fit to a DataFrame, a DataFrame's columns are matched by name, unless it has none of them.
        """
        values = as_floats(in_fitted_order(X, self._labels), "X")
        rows = values[None] if values.ndim == 1 and len(self.coef) > 1 else values
        if rows.shape != (0, len(self.coef)):
            rows = as_matrix(rows, "X")
        if rows.shape[1] != len(self.coef):
            raise NormvizError(
                tr("X has {given} columns, but the model was fitted to {fitted}.").format(
                    given=rows.shape[1], fitted=len(self.coef)
                )
            )
        require_finite(rows, "X")
        # Centring first keeps the digits that large means would cancel.
        predictor = (rows - self._means) @ self.coef + self._centre
        if offset is not None:
            require_same_row_order(X=X, offset=offset)
            predictor += as_offset(offset, len(rows))
        return self._loss.mean(predictor)


@dataclass(frozen=True, eq=False, repr=False)
class FitPath:
    """Models at falling `alphas`: `coefs` is alphas × columns, in the data's own units."""

    alphas: Floats
    coefs: Floats
    intercepts: Floats
    _path: Path
    _labels: Labels = ()

    def __repr__(self) -> str:
        """The columns in the order in which they enter."""
        used, names = self.coefs != 0, names_for(self._labels, self.coefs.shape[1])
        first = np.where(used.any(axis=0), used.argmax(axis=0), len(used))
        rows = [
            (names[at], self.alphas[first[at]] if first[at] < len(used) else "never", self.coefs[-1, at])
            for at in np.argsort(first, kind="stable")
        ]
        heading = f"FitPath: {model_text(self._path)}, {span_text(self.alphas)}"
        return table(heading, [("", "non-zero from alpha", "last coef"), *rows])

    def at(self, alpha: float) -> Fit:
        """The exact fit at any α, on the grid or off it."""
        return _fit_at(self._path, alpha, self._labels)


def _fit_at(path: Path, alpha: float, labels: Labels) -> Fit:
    problem, solution = path.problem, path.at(alpha)
    coef, intercept = problem.in_data_units(solution.weights, solution.intercept)
    return Fit(
        read_only(coef + 0.0),
        intercept,
        solution.alpha,
        solution.objective,
        solution.optimality,
        problem.means,
        solution.intercept,
        problem.loss,
        model_text(path),
        labels,
    )


def fit(
    X: ArrayLike,
    y: ArrayLike,
    *,
    alpha: float,
    penalty: str = "lasso",
    l1_ratio: float = 0.5,
    p: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **model: Any,
) -> Fit:
    """Minimise loss + alpha·penalty over the coefficients and an unpenalised intercept.

    X is rows × columns and y has one value a row. The penalty acts on the coefficients of the centred
    columns, which are also scaled to unit variance if `standardize`.

    `penalty` is "ridge", "lasso", "elastic-net" (with `l1_ratio`), "lp" (with `p`), "linf", "l0",
    "adaptive-lasso", "group-lasso" (with `groups`, a label for each column), or "mcp" or "scad" (with
    `gamma`). `loss` is "squared", "logistic", "poisson" or "huber" (with `delta`).

    `penalty_factor` multiplies alpha for each column, and 0 leaves one unpenalised. `sample_weight` says how
    many times each row counts. `offset` is added to each row's linear predictor.
    """
    alpha = as_alpha(alpha)
    problem, chosen = posed(
        X, y, penalty=penalty, l1_ratio=l1_ratio, p=p, loss=loss, standardize=standardize, **model
    )
    return _fit_at(Path(problem, chosen, [alpha]), alpha, column_labels(X))


def fit_path(
    X: ArrayLike,
    y: ArrayLike,
    *,
    alphas: ArrayLike | None = None,
    penalty: str = "lasso",
    l1_ratio: float = 0.5,
    p: float | None = None,
    loss: str = "squared",
    standardize: bool = True,
    **model: Any,
) -> FitPath:
    """`fit` at each of `alphas`: by default 100, from where the coefficients vanish to where they settle.

    The path ends early where no minimiser exists.
    """
    problem, chosen = posed(
        X, y, penalty=penalty, l1_ratio=l1_ratio, p=p, loss=loss, standardize=standardize, **model
    )
    path = Path(problem, chosen, alphas)
    coefs = np.divide(path.weights, path.problem.scales)
    coefs += 0.0  # −0.0 becomes 0.0
    intercepts = path.intercepts - coefs @ path.problem.means
    return FitPath(path.alphas, read_only(coefs), read_only(intercepts), path, column_labels(X))

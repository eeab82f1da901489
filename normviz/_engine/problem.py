"""The data of one fit, checked, centred and scaled."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import as_floats, as_levels, as_matrix, one_per_row, require_finite
from normviz._engine.lazy import lazy
from normviz._engine.losses import LOSSES, LogisticLoss, Loss, SquaredLoss
from normviz._engine.names import UNNAMED, Names
from normviz._engine.quadratic import EPSILON
from normviz._engine.separation import Separation, separation

# Beyond this, or below its reciprocal, products of squares leave the range of a float.
_EXTREME = 1e120


class Problem:
    """Z, y and a loss. Weights are coefficients of Z, along the last axis; nothing here ever changes.

    `surface` is the loss on the `varying` columns alone, which is what solvers work on.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        loss: str = "squared",
        standardize: bool = True,
        names: Names = UNNAMED,
    ) -> None:
        if not isinstance(loss, str) or loss not in LOSSES:
            raise NormvizError(
                tr("There is no loss called {name}. The losses are: {known}.").format(
                    name=repr(loss), known=", ".join(LOSSES)
                )
            )
        if not isinstance(standardize, bool | np.bool_ | int):
            raise NormvizError(
                tr("standardize must be True or False, not {value}.").format(value=repr(standardize))
            )
        table = as_matrix(X, "X")
        self.loss = loss
        self.standardize = bool(standardize)
        self.rows, self.columns = table.shape
        self.classes: tuple[object, ...] = ()
        if loss == "logistic":
            self.classes, target = _classes(y, self.rows)
        else:
            target = _numbers(y, self.rows)
        self.names = replace(names, classes=names.classes or tuple(map(_as_text, self.classes)))
        Z, means, deviations = _standardised(table)
        self.constant = read_only(deviations == 0)
        self.varying = read_only(np.flatnonzero(deviations))
        spreads = deviations[self.varying]
        offsets = np.abs(means[self.varying]) / spreads
        self.scales = np.ones(self.columns)
        if standardize:
            self.scales[self.varying] = spreads
            spreads = np.ones_like(spreads)
        else:
            if ((spreads > _EXTREME**0.5) | (spreads < _EXTREME**-0.5)).any():
                raise NormvizError(
                    tr("A column is too large or too small to fit as it is. Standardise the columns.")
                )
            Z *= deviations
        self.Z, self.y, self.means = read_only(Z), read_only(target), read_only(means)
        read_only(self.scales)
        kind = LogisticLoss if loss == "logistic" else SquaredLoss
        self.surface: Loss = kind(self.narrowed(Z), target, spreads, offsets)

    @lazy
    def separation(self) -> Separation:
        """Why there is no unpenalised fit. Ask only where there is none."""
        return separation(self)

    def narrowed(self, values: Floats) -> Floats:
        """`values` without the constant columns."""
        values = np.asarray(values, dtype=np.float64)
        return values if len(self.varying) == self.columns else values[..., self.varying]

    def widened(self, values: Floats) -> Floats:
        """`values` of the varying columns, with zeros for the constant ones."""
        if len(self.varying) == self.columns:
            return values
        full = np.zeros((*values.shape[:-1], self.columns))
        full[..., self.varying] = values
        return full

    def loss_at(self, weights: Floats) -> float:
        return float(self.losses_at(weights))

    def losses_at(self, weights: Floats) -> Floats:
        """L for each of a stack of weights."""
        return self.surface.value(self.narrowed(weights))

    def intercept_at(self, weights: Floats) -> float:
        return float(self.surface.intercept(self.narrowed(weights)))

    def gradient(self, weights: Floats) -> Floats:
        return self.widened(-self.surface.force(self.narrowed(weights)))

    def hessian(self, weights: Floats, columns: ArrayLike | None = None) -> Floats:
        """∇²L at one fit, among `columns` (all of them by default, which is large on wide data)."""
        chosen: Indices = np.arange(self.columns)
        if columns is not None:
            chosen = chosen[np.asarray(columns)]
        live = np.flatnonzero(~self.constant[chosen])
        hessian = np.zeros((len(chosen), len(chosen)))
        places = np.searchsorted(self.varying, chosen[live])
        hessian[np.ix_(live, live)] = self.surface.hessian(self.narrowed(weights), places)
        return hessian

    def in_data_units(self, weights: Floats, intercept: float) -> tuple[Floats, float]:
        coef = weights / self.scales
        return coef, float(intercept - coef @ self.means)


def _numbers(y: ArrayLike, rows: int) -> Floats:
    target = as_floats(one_per_row(y, rows, "y"), "y").copy()
    low, high = float(target.min()), float(target.max())
    if not -_EXTREME < low <= high < _EXTREME or 0 < high - low < 1 / _EXTREME:
        require_finite(target, "y")
        raise NormvizError(
            tr("The target is too large or too small for its square to be computed. Change its units.")
        )
    return target


def _classes(y: ArrayLike, rows: int) -> tuple[tuple[object, ...], Floats]:
    levels, places = as_levels(one_per_row(y, rows, "y"), "y")
    if len(levels) == 1:
        raise NormvizError(
            tr("The target has only one class ({name}), so logistic loss has no minimiser.").format(
                name=levels[0]
            )
        )
    if len(levels) > 2:
        shown = ", ".join(map(str, levels[:6])) + (", …" if len(levels) > 6 else "")
        raise NormvizError(
            tr("Logistic loss needs a target with two classes, but this one has {count}: {levels}.").format(
                count=len(levels), levels=shown
            )
        )
    return tuple(levels.tolist()), places.astype(np.float64)


def _as_text(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def _standardised(X: Floats) -> tuple[Floats, Floats, Floats]:
    """A standardised copy of X, with the columns' means and standard deviations (0 where constant)."""
    with np.errstate(all="ignore"):
        Z, means, deviations = _centred(X)
        # NaN and infinity show in the sums, so sound data is not read again to look for them.
        suspect = np.flatnonzero(~((deviations > 1 / _EXTREME) & (deviations < _EXTREME)))
    units = np.ones(len(means))
    if suspect.size:
        if not np.isfinite(deviations).all():
            require_finite(X, "X")
        # Dividing by a power of two is exact, and brings the squares into range.
        units[suspect] = np.ldexp(0.5, np.frexp(np.abs(X[:, suspect]).max(axis=0))[1])
        Z[:, suspect], means[suspect], deviations[suspect] = _centred(X[:, suspect] / units[suspect])
    # A column that varies only in its last bit, as 0.1 + 0.2 does from 0.3, is constant.
    constant = deviations <= EPSILON * np.abs(means)
    deviations[constant] = np.inf
    Z *= 1 / deviations
    deviations[constant] = 0.0
    return Z, means * units, deviations * units


def _centred(X: Floats) -> tuple[Floats, Floats, Floats]:
    rows = len(X)
    ones = np.ones(rows)
    means = ones @ X / rows
    Z = X - means
    variances = np.einsum("ij,ij->j", Z, Z) / rows
    if (means * means > 16 * variances).any():
        # A large mean is not exact, and what it leaves behind would act as a second intercept.
        rest = ones @ Z / rows
        Z -= rest
        means += rest
        variances = np.einsum("ij,ij->j", Z, Z) / rows
    return Z, means, np.sqrt(variances)

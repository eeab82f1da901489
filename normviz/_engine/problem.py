"""The data of one fit, checked, centred and scaled."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices, Mask, read_only
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine import inputs
from normviz._engine.datafits.base import Datafit
from normviz._engine.datafits.making import make_datafit
from normviz._engine.datafits.response import Response
from normviz._engine.inputs import EXTREME, require_finite
from normviz._engine.lazy import lazy
from normviz._engine.losses import Loss, Squared
from normviz._engine.names import UNNAMED, Names
from normviz._engine.quadratic import EPSILON

_SQUARED = Squared()


class Problem:
    """Z, y and a loss. Weights are coefficients of Z, along the last axis; nothing here ever changes.

    `datafit` is the loss on the `varying` columns and the `counted` rows, those of some weight.
    """

    def __init__(
        self,
        X: ArrayLike,
        y: ArrayLike,
        *,
        loss: Loss = _SQUARED,
        standardize: bool = True,
        groups: ArrayLike | None = None,
        penalty_factor: ArrayLike | None = None,
        sample_weight: ArrayLike | None = None,
        offset: ArrayLike | None = None,
        names: Names = UNNAMED,
    ) -> None:
        if not isinstance(standardize, bool | np.bool_ | int):
            raise NormvizError(
                tr("standardize must be True or False, not {value}.").format(value=repr(standardize))
            )
        table = inputs.as_matrix(X, "X")
        self.standardize = bool(standardize)
        self.rows, self.columns = rows, columns = table.shape
        self.groups = None if groups is None else inputs.as_groups(groups, columns)
        self.penalty_factor = None if penalty_factor is None else inputs.as_factors(penalty_factor, columns)
        self.sample_weight = None if sample_weight is None else inputs.as_sample_weight(sample_weight, rows)
        self.offset = None if offset is None else inputs.as_offset(offset, rows)

        counts = np.ones(rows) if self.sample_weight is None else self.sample_weight
        target, self.classes = loss.target(inputs.one_per_row(y, rows, "y"), counts, names)
        self.y, self.loss = read_only(target), loss.bound_to(target, counts)
        self.names = replace(names, classes=names.classes or tuple(map(_as_text, self.classes)))
        self.shares = read_only(counts / counts.sum())
        self.counted: Mask | slice = slice(None) if self.shares.all() else self.shares > 0
        shift = np.zeros(rows) if self.offset is None else self.offset
        self.response = Response(self.loss, *(each[self.counted] for each in (target, self.shares, shift)))

        Z, means, deviations = _standardised(table, None if self.sample_weight is None else self.shares)
        self.constant = read_only(deviations == 0)
        self.varying = read_only(np.flatnonzero(deviations))
        self.deviations = deviations[self.varying]
        self.relative_means = np.abs(means[self.varying]) / self.deviations
        self.scales = np.ones(columns)
        if standardize:
            self.scales[self.varying] = self.deviations
            self.deviations = np.ones(len(self.varying))
        else:
            if ((self.deviations > EXTREME**0.5) | (self.deviations < EXTREME**-0.5)).any():
                raise NormvizError(
                    tr("A column is too large or too small to fit as it is. Standardise the columns.")
                )
            Z *= deviations
        self.Z, self.means = read_only(Z), read_only(means)
        read_only(self.scales)

    @lazy
    def datafit(self) -> Datafit:
        Z = self.narrowed(self.Z)[self.counted]
        return make_datafit(Z, np.ones((len(Z), 1)), self.response, self.deviations, self.relative_means)

    @lazy
    def least_loss(self) -> float:
        """The loss of a perfect fit, which datafits leave out of their values."""
        return float(self.loss.least(self.response.y) @ self.response.shares)

    def on_rows(self, X: Floats, rows: Mask | Indices | slice, y: Floats | None = None) -> "Problem":
        """The same model on some `rows` of the X that this one was made from, or with another y."""
        return Problem(
            X[rows],
            (self.y if y is None else y)[rows],
            loss=self.loss,
            standardize=self.standardize,
            groups=self.groups,
            penalty_factor=self.penalty_factor,
            sample_weight=None if self.sample_weight is None else self.sample_weight[rows],
            offset=None if self.offset is None else self.offset[rows],
            names=self.names,
        )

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
        """L for each of a batch of weights."""
        return self.datafit.value(self.narrowed(weights)) + self.least_loss

    def intercept_at(self, weights: Floats) -> float:
        return float(self.datafit.intercepts(self.narrowed(weights))[0])

    def gradient(self, weights: Floats) -> Floats:
        return self.widened(self.datafit.gradient(self.narrowed(weights)))

    def hessian(self, weights: Floats, columns: ArrayLike | None = None) -> Floats:
        """∇²L at one fit, among `columns` (all of them by default, which is large on wide data)."""
        chosen: Indices = np.arange(self.columns)
        if columns is not None:
            chosen = chosen[np.asarray(columns)]
        live = np.flatnonzero(~self.constant[chosen])
        hessian = np.zeros((len(chosen), len(chosen)))
        places = np.searchsorted(self.varying, chosen[live])
        hessian[np.ix_(live, live)] = self.datafit.hessian(self.narrowed(weights), places)
        return hessian

    def in_data_units(self, weights: Floats, intercept: float) -> tuple[Floats, float]:
        coef = weights / self.scales
        return coef, float(intercept - coef @ self.means)


def _as_text(label: object) -> str:
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def _standardised(X: Floats, shares: Floats | None) -> tuple[Floats, Floats, Floats]:
    """A standardised copy of X, with the columns' means and standard deviations (0 where constant)."""
    with np.errstate(all="ignore"):
        Z, means, deviations = _centred(X, shares)
        # NaN and infinity show in the sums, so sound data is not read again to look for them.
        suspect = np.flatnonzero(~((deviations > 1 / EXTREME) & (deviations < EXTREME)))
    units = np.ones(len(means))
    if suspect.size:
        if not np.isfinite(deviations).all():
            require_finite(X, "X")
        # Dividing by a power of two is exact, and brings the squares into range.
        units[suspect] = np.ldexp(0.5, np.frexp(np.abs(X[:, suspect]).max(axis=0))[1])
        Z[:, suspect], means[suspect], deviations[suspect] = _centred(X[:, suspect] / units[suspect], shares)
    # A column that varies only in its last bit, as 0.1 + 0.2 does from 0.3, is constant.
    constant = deviations <= EPSILON * np.abs(means)
    deviations[constant] = np.inf
    Z *= 1 / deviations
    deviations[constant] = 0.0
    return Z, means * units, deviations * units


def _centred(X: Floats, shares: Floats | None) -> tuple[Floats, Floats, Floats]:
    counts = np.ones(len(X)) if shares is None else shares
    total = counts.sum()

    def variances() -> Floats:
        sums = np.einsum("ij,ij->j", Z, Z) if shares is None else np.einsum("i,ij,ij->j", shares, Z, Z)
        return np.asarray(sums / total)

    means = counts @ X / total
    Z = X - means
    found = variances()
    if (means * means > 16 * found).any():
        # A large mean is not exact, and what it leaves behind would act as a second intercept.
        rest = counts @ Z / total
        Z -= rest
        means += rest
        found = variances()
    return Z, means, np.sqrt(found)

"""L(w): the mean loss at η = offset + Uβ + Zw, with β minimised out.

U holds the intercept's column of ones, and any unpenalised columns. It is orthonormal, and Z is orthogonal
to it and has no constant column. Weights run along the last axis, so one call serves a batch of fits.
"""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._engine.datafits.response import Response
from normviz._engine.lazy import lazy
from normviz._engine.quadratic import Quadratic, cross_product


class Iterates(NamedTuple):
    """One fit a row. β is a variable here, which saves minimising it out at every trial."""

    weights: Floats
    intercepts: Floats  # β
    values: Floats  # of L, less a constant
    state: Floats  # whatever `expand` needs
    damping: Floats

    def only(self, rows: Mask | Indices) -> "Iterates":
        return Iterates(*(each[rows] for each in self))

    def put(self, rows: Mask | Indices, others: "Iterates") -> None:
        for whole, part in zip(self, others, strict=True):
            whole[rows] = part


class Expansion(ABC):
    """The second-order model of L about each of some `Iterates`, with β minimised out of it."""

    gradient: Floats
    # The factor that turns a column's variance into about its entry on the Hessian's diagonal.
    curvature: Floats
    # The rounding error in the gradient on a standardised column, and in the loss.
    gradient_noise: Floats
    value_noise: Floats
    # Whether β is at its best.
    centred: Mask | bool = True

    @abstractmethod
    def hessian(self, columns: Indices) -> Floats:
        """Among `columns`. Like the design below, it broadcasts against the batch."""

    @abstractmethod
    def least_squares(self, columns: Indices) -> tuple[Floats, Floats]:
        """The design and residual with which the model is ½‖residual − design·step‖²."""

    @abstractmethod
    def gradient_after(self, step: Floats) -> Floats: ...

    @abstractmethod
    def intercept_step(self, step: Floats, share: Floats | float = 1.0) -> Floats:
        """The move of β that goes with `step`, which is that `share` of a whole one."""


class Datafit(ABC):
    quadratic = False

    Z: Floats
    U: Floats
    response: Response
    # At w = 0: Uβ, −∇L, the residuals' mean square, and the rows' mean curvature.
    null_fit: Floats
    correlations: Floats
    variance: float
    null_curvature: float

    def __init__(self, rows: int, unpenalised: int, deviations: Floats, relative_means: Floats) -> None:
        """`deviations` are the columns' standard ones, and `relative_means` their former means in those."""
        self.rows, self.columns, self.unpenalised = rows, len(deviations), unpenalised
        self.deviations, self.relative_means = deviations, relative_means

    @property
    def wide(self) -> bool:
        return self.columns > self.rows - self.unpenalised

    @lazy
    def gram(self) -> Floats:
        return cross_product(self.Z) / self.rows

    @lazy
    def conditioning(self) -> float:
        """The least eigenvalue of the columns' correlations: about 0 if they are dependent."""
        if self.wide:
            return 0.0
        lengths = np.sqrt(self.gram.diagonal())
        return float(np.linalg.eigvalsh(self.gram / lengths / lengths[:, None])[0])

    def predictor(self, weights: Floats) -> Floats:
        return self._combined(self.Z, weights)

    def _combined(self, columns: Floats, weights: Floats) -> Floats:
        """columns·w, without reading those of wide data that no weight uses."""
        if self.wide and self.columns > 256:
            used = np.flatnonzero(weights.reshape(-1, self.columns).any(axis=0))
            if 4 * len(used) < self.columns:
                return weights[..., used] @ columns.take(used, 1).T
        return weights @ columns.T

    @property
    def factor_size(self) -> int:
        """About how many numbers it takes to work with one of `factors`."""
        return self.columns * (min(self.rows, self.columns) if self.quadratic else self.rows)

    @abstractmethod
    def restricted(self, columns: Indices) -> "Datafit":
        """The same loss with every other weight held at zero."""

    @abstractmethod
    def value(self, weights: Floats) -> Floats:
        """Less the loss's own least, so never negative."""

    @abstractmethod
    def intercepts(self, weights: Floats) -> Floats:
        """β, along the last axis."""

    @abstractmethod
    def gradient(self, weights: Floats) -> Floats: ...

    @abstractmethod
    def hessian(self, weights: Floats, columns: Indices | None = None) -> Floats:
        """∇²L among `columns`, at one fit."""

    @abstractmethod
    def about(self, weights: Floats, damping: float = 0.0) -> Quadratic:
        """The second-order model of L about one fit, to full accuracy."""

    @abstractmethod
    def factors(self, weights: Floats) -> Floats:
        """For each of a batch of fits, a quick R with H = RᵀR. The result broadcasts against the batch."""

    @abstractmethod
    def rounding(self, weights: Floats) -> Floats:
        """How far rounding error alone may move each entry of the gradient."""

    @abstractmethod
    def iterates(self, weights: Floats) -> Iterates:
        """A start from copies of `weights`, with β at its best."""

    @abstractmethod
    def evaluate(self, weights: Floats, intercepts: Floats, damping: Floats) -> Iterates: ...

    @abstractmethod
    def expand(self, iterates: Iterates) -> Expansion: ...

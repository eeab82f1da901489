"""What every loss provides."""

from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from normviz._base.arrays import Floats
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inputs import EXTREME, as_floats, require_finite
from normviz._engine.names import Names
from normviz._engine.parameters import Parametrised


@dataclass(frozen=True)
class Loss(Parametrised):
    """ℓ(y, η) for one row, convex in the linear predictor η. `formula` is L, its mean over the rows.

    Rows run along the last axis, so each method also works on a batch of fits.
    """

    row_formula: ClassVar[str] = r"\ell(y_i, \eta_i)"  # ℓ, for where rows have weights or offsets
    quadratic: ClassVar[bool] = False  # ℓ is (y − η)²/2
    strictly_convex: ClassVar[bool] = True  # it has no straight stretch
    greatest_curvature: ClassVar[float | None] = None  # of ℓ, if it has a bound
    identity_link: ClassVar[bool] = True  # η is the prediction, in y's units; otherwise a pure number
    binary: ClassVar[bool] = False  # y is one of two classes
    likelihood: ClassVar[bool] = False  # ℓ is a negative log-likelihood with no scale to estimate
    ratio: ClassVar[str | None] = None  # what reports call exp(coefficient), where it has a meaning

    @abstractmethod
    def value(self, y: Floats, eta: Floats) -> Floats:
        """ℓ less `least`, so never negative: half the deviance."""

    def least(self, y: Floats) -> Floats:
        """The least that ℓ can be, at each y."""
        return np.zeros(len(y))

    @abstractmethod
    def residuals(self, y: Floats, eta: Floats) -> Floats:
        """−∂ℓ/∂η."""

    @abstractmethod
    def curvatures(self, y: Floats, eta: Floats, residuals: Floats, damping: float | Floats) -> Floats:
        """∂²ℓ/∂η², kept above 0.

        A straight stretch gets `damping`, from 0 to 1, times the curvature of a parabola that lies above ℓ.
        """

    def mean(self, eta: Floats) -> Floats:
        """The prediction: the inverse of `link`."""
        return eta

    def link(self, mean: float) -> float:
        return mean

    def recession(self, y: Floats) -> Floats:
        """1 for a row whose loss falls for ever as η rises, −1 as it falls, and 0 where it has a minimum."""
        return np.zeros(len(y))

    def error(self, y: Floats, eta: Floats) -> Floats:
        """What a held-out row is scored by."""
        return self.value(y, eta) + self.least(y)

    @classmethod
    @abstractmethod
    def error_title(cls) -> str:
        """The name of the mean `error`."""

    @classmethod
    def ratio_title(cls) -> str:
        """`ratio`, for people to read."""
        return cls.ratio or ""

    def target(self, y: NDArray[Any], counts: Floats, names: Names) -> tuple[Floats, tuple[object, ...]]:
        """y as new numbers, with its classes if it has any; or a refusal. `counts` are the rows' weights."""
        target = as_floats(y, "y").copy()
        low, high = float(target.min()), float(target.max())
        if not -EXTREME < low <= high < EXTREME or 0 < high - low < 1 / EXTREME:
            require_finite(target, "y")
            raise NormvizError(
                tr("The target is too large or too small for its square to be computed. Change its units.")
            )
        return target, ()

    def bound_to(self, y: Floats, counts: Floats) -> Self:
        """With a value for each parameter that was left to the data."""
        return self

"""What every penalty provides."""

from abc import abstractmethod
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, ClassVar, Protocol, Self

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._engine.lazy import lazy
from normviz._engine.parameters import Parametrised

if TYPE_CHECKING:
    from scipy.sparse import csr_array

Alpha = float | Floats  # one α, or one for each fit of a batch


class Columns(Protocol):
    """What a penalty may ask about the columns that it acts on."""

    @property
    def factors(self) -> Floats | None: ...

    @property
    def groups(self) -> Indices | None: ...

    @property
    def standardised(self) -> bool: ...

    def name(self, column: int) -> str: ...

    def root(self, columns: Indices) -> Floats:
        """An R of full row rank with ‖Rw‖ = ‖Zw‖/√n among `columns`."""

    def pilot(self) -> Floats:
        """The unpenalised fit where that exists and is unique, else ridge at α = 1."""


@dataclass(frozen=True)
class Penalty(Parametrised):
    """The term that α adds to the loss: α·Ω(w) where it is `proportional`, and then `formula` is Ω.

    Weights run along the last axis, so each method also works on a batch of them.
    """

    separable: ClassVar[bool] = False  # a sum of terms in one weight each
    proportional: ClassVar[bool] = True

    # What multiplies α in each column, once the penalty is bound to some. Empty for all 1.
    factors: tuple[float, ...] = field(default=(), kw_only=True, repr=False)

    @property
    def name(self) -> str:
        """What a figure calls this one."""
        return self.title()

    def formula_on(self, *, standardised: bool) -> str:
        return self.formula

    @property
    def convex(self) -> bool:
        return True

    @property
    @abstractmethod
    def sparse(self) -> bool:
        """Whether it has a corner at zero, and so gives exact zeros."""

    @property
    def degree(self) -> float | None:
        """The d with Ω(cw) = cᵈ·Ω(w), if there is one."""
        return None

    @property
    def exponent(self) -> float | None:
        """The p, from 0 to ∞, of the Lp ball that it has with equal factors, if it has one."""
        return None

    @property
    def l1_share(self) -> float | None:
        """The r of the elastic net that it is with equal factors, if it is one."""
        return {1.0: 1.0, 2.0: 0.0}.get(self.exponent or 0)

    @abstractmethod
    def value(self, weights: Floats, alpha: Alpha = 1.0) -> Floats: ...

    @abstractmethod
    def prox(self, z: Floats, alpha: Alpha, step: float | Floats = 1.0) -> Floats:
        """argmin over w of ‖w − z‖²/2·step + the term. Each of `blocks` may have a step of its own."""

    @abstractmethod
    def subdifferential(self, weights: Floats, alpha: Alpha = 1.0) -> tuple[Floats, Floats]:
        """The least and the greatest slope of the term along each coordinate. They differ at a corner."""

    @abstractmethod
    def nearest_subgradient(self, weights: Floats, alpha: Alpha, target: Floats) -> Floats:
        """A subgradient of the term that is as near to `target` as can be."""

    @abstractmethod
    def curvature(self, weights: Floats, alpha: Alpha) -> Floats:
        """The second derivative along each weight, across any `flat_directions`. Infinite at a corner."""

    @abstractmethod
    def alpha_max(self, correlations: Floats, size: float) -> float:
        """The α at which all weights are zero, given −∇L there; or, if they never are, about `size`."""

    def blocks(self, columns: int) -> Indices:
        """A label for each column. The term is a sum over the sets that share one."""
        return np.arange(columns)

    def coupled(self, weights: Floats, columns: Indices) -> Indices:
        """The other columns whose `weights` change the shape of the term along `columns`."""
        blocks = self.blocks(len(weights))
        joined = (blocks[:, None] == blocks[columns]).any(axis=1) & (weights != 0)
        joined[columns] = False
        return np.flatnonzero(joined)

    def flat_directions(self, weights: Floats) -> Floats | None:
        """In each of `blocks`, the unit vector along which the term is straight. None if it is separable."""
        return None

    def first_corner(self, weights: Floats, step: Floats) -> Floats:
        """How far along `step` the weights first reach a sharp bend."""
        return np.asarray(np.where(weights * step < 0, -weights / step, np.inf).min(axis=-1))

    def free_parameters(self, weights: Floats) -> Floats | None:
        """A fit's degrees of freedom, where they are a plain count. None where curvature lowers them."""
        return None

    def bound_to(self, columns: Columns) -> Self:
        return replace(self, factors=() if columns.factors is None else tuple(columns.factors.tolist()))

    def restricted(self, columns: Indices) -> Self:
        """The penalty on just these columns, with every other weight at zero."""
        return replace(self, factors=tuple(self._factors[columns].tolist())) if self.factors else self

    def simplest(self) -> "Penalty":
        """The plainer penalty that this one equals, at its present parameters."""
        return self

    def standard_form(self) -> "tuple[Penalty, csr_array | None]":
        """This penalty on coordinates v that take up its factors, none of them 0; and the T of w = Tv."""
        if not self.factors or self.degree is None or self.degree < 1:
            return self, None
        from scipy.sparse import diags_array  # slow to import

        return replace(self, factors=()), diags_array(self._factors ** (-1 / self.degree)).tocsr()

    @lazy
    def _factors(self) -> Floats:
        return np.array(self.factors or 1.0)

    @property
    def is_plain(self) -> bool:
        """Whether it holds nothing that it learnt from some columns."""
        return all(each.name in self.declared() or not getattr(self, each.name) for each in fields(self))

    def alphas(self, alpha: Alpha) -> Floats:
        """α for each weight."""
        each = np.asarray(alpha, dtype=np.float64)[..., None]
        return each * self._factors if self.factors else each

"""Σ √k·‖w_g‖₂ over groups of k columns, which keeps or drops each group whole (Yuan and Lin, 2006).

On standardised columns a group's size is ‖Z_g w_g‖₂/√n and k is its rank, so that the fit does not
depend on how the group was coded.
"""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Self

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.lazy import lazy
from normviz._engine.penalties.base import Alpha, Columns, Penalty
from normviz._engine.penalties.lasso import Lasso

if TYPE_CHECKING:
    from scipy.sparse import csr_array


@dataclass(frozen=True, eq=False)
class _Groups:
    """Each column's label, counted from 0. Group g adds ‖Rw_g‖₂, with R from `roots`, or else I."""

    labels: Indices
    roots: dict[int, Floats] = field(default_factory=dict)

    def members(self, label: int) -> Indices:
        return np.flatnonzero(self.labels == label)

    def sums(self, values: Floats) -> Floats:
        """For each column, the sum over its group."""
        order, starts = self._runs
        return np.add.reduceat(values[..., order], starts, axis=-1)[..., self.labels]

    @lazy
    def _runs(self) -> tuple[Indices, Indices]:
        order = np.argsort(self.labels, kind="stable")
        return order, np.flatnonzero(np.diff(self.labels[order], prepend=-1))

    @lazy
    def axes(self) -> "tuple[csr_array, Floats]":
        """A rotation Q within the groups, and stretches d, with ‖Rw_g‖ = ‖(d·wQ)_g‖."""
        from scipy.sparse import block_diag, csr_array  # slow to import

        order, starts = self._runs
        blocks, stretches = [], np.ones(len(order))
        for label, members in enumerate(np.split(order, starts[1:])):
            blocks.append(np.eye(len(members)))
            if label in self.roots:
                _, singular, right = np.linalg.svd(self.roots[label])
                blocks[-1], stretches[members] = right.T, np.pad(singular, (0, len(members) - len(singular)))
        back = np.argsort(order)
        return csr_array(block_diag(blocks))[back][:, back], stretches

    @lazy
    def _rotation(self) -> "csr_array | Floats":
        """Among a few columns, a sparse product is nearly all overhead."""
        return self.axes[0].toarray() if len(self.labels) <= 32 else self.axes[0]

    def turned(self, weights: Floats, back: bool = False) -> Floats:
        if not self.roots:
            return weights
        rotation = self._rotation.T if back else self._rotation
        return np.asarray(weights.reshape(-1, len(self.labels)) @ rotation).reshape(weights.shape)

    @property
    def stretches(self) -> Floats:
        return self.axes[1] if self.roots else np.ones(len(self.labels))


@dataclass(frozen=True)
class GroupLasso(Penalty):
    id = "group-lasso"
    formula = r"\sum_g \sqrt{k_g}\,\|w_g\|_2"
    sparse = True
    degree = 1.0

    groups: _Groups | None = field(default=None, kw_only=True, repr=False)  # None: each column alone

    @classmethod
    def title(cls) -> str:
        return tr("Group lasso")

    @classmethod
    def of(cls, labels: list[int]) -> Self:
        """On columns that are uncorrelated within their groups, for a picture that has no data."""
        roots = {label: np.eye(size) * size**0.5 for label, size in enumerate(np.bincount(labels))}
        return cls(groups=_Groups(np.array(labels), roots))

    def formula_on(self, *, standardised: bool) -> str:
        return r"\sum_g \sqrt{k_g / n}\,\|Z_g w_g\|_2" if standardised else self.formula

    def value(self, weights: Floats, alpha: Alpha = 1.0) -> Floats:
        groups = self._groups(weights.shape[-1])
        shares = self._norms(weights) / np.bincount(groups.labels)[groups.labels]
        return np.asarray((self.alphas(alpha) * shares).sum(axis=-1))

    def prox(self, z: Floats, alpha: Alpha, step: float | Floats = 1.0) -> Floats:
        """Along axis i the result is z·ρ/(ρ + t·dᵢ²), where t = step·α and ρ is the result's own norm.

        So Σ (dᵢzᵢ/(ρ + t·dᵢ²))² = 1. Newton's method on that sum's inverse root rises to ρ from 0, in one
        step where the stretches are equal.
        """
        groups = self._groups(z.shape[-1])
        turned, stretches = groups.turned(z), groups.stretches
        resistance = step * self.alphas(alpha) * stretches**2
        acts, norms = resistance > 0, np.zeros(z.shape)
        for _ in range(50 if groups.roots else 1):
            spans = np.where(acts, norms + resistance, np.inf)
            squares = (stretches * turned / spans) ** 2
            total = groups.sums(squares)
            # A group that only ties for entry must not get weights of mere rounding error.
            if not (rising := total > 1 + np.where(norms > 0, 1e-14, 2e-10)).any():
                break
            norms += (
                rising * (np.sqrt(total) - 1) * total / np.where(rising, groups.sums(squares / spans), 1.0)
            )
        kept = np.where(acts, norms / np.where(acts, norms + resistance, 1.0), 1.0)
        return groups.turned(turned * kept, back=True) + 0.0

    def subdifferential(self, weights: Floats, alpha: Alpha = 1.0) -> tuple[Floats, Floats]:
        groups, slope = self._groups(weights.shape[-1]), self._gradient(weights, alpha)
        widths = np.sqrt(groups.axes[0].power(2) @ groups.stretches**2) if groups.roots else 1.0
        corner = (self._norms(weights) == 0) * self.alphas(alpha) * widths
        return slope - corner, slope + corner

    def nearest_subgradient(self, weights: Floats, alpha: Alpha, target: Floats) -> Floats:
        """At zero that is a projection, which is what the prox takes away (Moreau's identity)."""
        at_zero = self._norms(weights) == 0
        return np.where(at_zero, target - self.prox(target, alpha), self._gradient(weights, alpha))

    def curvature(self, weights: Floats, alpha: Alpha) -> Floats:
        """In the standard form, as are the three methods below."""
        norms = self._norms(weights)
        return np.where(norms > 0, self.alphas(alpha) / np.maximum(norms, 1e-200), np.inf)

    def flat_directions(self, weights: Floats) -> Floats:
        return weights / np.maximum(self._norms(weights), 1e-300)

    def first_corner(self, weights: Floats, step: Floats) -> Floats:
        sums = self._groups(weights.shape[-1]).sums
        closing = -sums(weights * step)
        return np.asarray(np.where(closing > 0, sums(weights**2) / closing, np.inf).min(axis=-1))

    def alpha_max(self, correlations: Floats, size: float) -> float:
        return float(self._norms(correlations).max())

    def blocks(self, columns: int) -> Indices:
        return self._groups(columns).labels

    def bound_to(self, columns: Columns) -> Self:
        bound = replace(super().bound_to(columns), groups=None)
        if columns.groups is None:
            return bound
        groups = _Groups(columns.groups)
        for label in np.flatnonzero(np.bincount(columns.groups) > 1).tolist():
            members = groups.members(label)
            if columns.factors is not None and np.ptp(columns.factors[members]):
                message = tr("The columns of a group share one penalty factor, but those of {names} differ.")
                raise NormvizError(message.format(names=", ".join(map(columns.name, members[:6].tolist()))))
            root = columns.root(members) if columns.standardised else np.eye(len(members))
            groups.roots[label] = root * len(root) ** 0.5
        return replace(bound, groups=groups) if groups.roots else bound

    def restricted(self, columns: Indices) -> Self:
        if self.groups is None:
            return super().restricted(columns)
        kept, labels = np.unique(self.groups.labels[columns], return_inverse=True)
        roots = {
            new: self.groups.roots[old][:, np.searchsorted(self.groups.members(old), columns[labels == new])]
            for new, old in enumerate(kept.tolist())
            if old in self.groups.roots
        }
        return replace(super().restricted(columns), groups=_Groups(labels, roots))

    def simplest(self) -> Penalty:
        return Lasso(factors=self.factors) if self.groups is None else self

    def standard_form(self) -> "tuple[Penalty, csr_array]":
        """Σ‖v_g‖₂. A direction that the penalty cannot see changes no fit either, and is left out."""
        assert self.groups is not None
        rotation, stretches = self.groups.axes
        seen = np.flatnonzero(stretches)
        labels = np.unique(self.groups.labels[seen], return_inverse=True)[1]
        transform = rotation[:, seen].multiply(1 / (stretches * self._factors)[seen]).tocsr()
        return GroupLasso(groups=_Groups(labels)), transform

    def _groups(self, columns: int) -> _Groups:
        return self.groups or _Groups(np.arange(columns))

    def _norms(self, weights: Floats) -> Floats:
        """For each column, its group's."""
        groups = self._groups(weights.shape[-1])
        return np.sqrt(groups.sums((groups.turned(weights) * groups.stretches) ** 2))

    def _gradient(self, weights: Floats, alpha: Alpha) -> Floats:
        """0 for a group at zero."""
        groups = self._groups(weights.shape[-1])
        stretched = groups.turned(groups.turned(weights) * groups.stretches**2, back=True)
        return self.alphas(alpha) * stretched / np.maximum(self._norms(weights), 1e-300)

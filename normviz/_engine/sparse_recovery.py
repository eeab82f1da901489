"""When least L1 norm recovers a sparse vector from Gaussian measurements: by trial, and in theory."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import ArrayLike

from normviz._base.arrays import Floats, Indices
from normviz._base.progress import checkpoint

MOST_UNKNOWNS = 200
_ROUNDING = 1e-9  # the vectors' non-zeros are near 1


@dataclass(frozen=True, eq=False)
class Trial:
    """The first m rows of `A` measure `vector(k)`. One more row or non-zero only adds to those before."""

    A: Floats
    places: Indices
    values: Floats

    @staticmethod
    def seeded(unknowns: int, seed: int) -> "Trial":
        random = np.random.RandomState(seed)
        A = random.randn(MOST_UNKNOWNS, MOST_UNKNOWNS)[:, :unknowns]
        values = random.uniform(0.5, 1.5, MOST_UNKNOWNS) * random.choice([-1, 1], MOST_UNKNOWNS)
        return Trial(A, np.argsort(random.random_sample(MOST_UNKNOWNS)[:unknowns]), values[:unknowns])

    def vector(self, sparsity: int) -> Floats:
        x = np.zeros(len(self.places))
        x[self.places[:sparsity]] = self.values[:sparsity]
        return x


@lru_cache(maxsize=512)  # so that asking for more trials repeats none
def most_recovered(unknowns: int, measurements: tuple[int, ...], seed: int) -> tuple[int, ...]:
    """For each of a rising series of m, the greatest k at which L1 recovers the trial's vector.

    A vector that is recovered stays so with more rows, or with some of its entries set to zero. So every k
    up to this one succeeds and every other fails, and it is enough to climb the staircase between them.
    """
    trial, pursuit, sparsity, found = Trial.seeded(unknowns, seed), _BasisPursuit(unknowns), 0, []
    for rows in measurements:
        checkpoint()
        for row in trial.A[len(pursuit.basis) : rows]:
            pursuit.measure(row)
        while sparsity < rows and pursuit.recovers(trial.vector(sparsity + 1)):
            sparsity += 1
        found.append(sparsity)
    return tuple(found)


class _BasisPursuit:
    """min ‖x‖₁ subject to Ax = b by the dual simplex method, for A in general position.

    The dual is max bᵀy subject to |Aᵀy| ≤ 1. At a vertex the `correlations` Aᵀy are ±1 on a `basis` B of m
    columns, and x_B = A_B⁻¹b is optimal if it has those signs. A new b or a new row leaves y feasible, so
    each problem takes a few pivots from the last, where `least_norm` would start afresh.
    """

    def __init__(self, unknowns: int) -> None:
        self.basis: Indices = np.empty(0, np.intp)
        self.tableau = np.empty((0, unknowns))  # A_B⁻¹A
        self.correlations = np.zeros(unknowns)

    def measure(self, row: Floats) -> None:
        new = row - row[self.basis] @ self.tableau
        new[self.basis] = 0.0
        self.tableau, self.basis = np.vstack([self.tableau, new]), np.append(self.basis, 0)
        self._pivot(len(self.basis) - 1, 1.0)

    def recovers(self, truth: Floats) -> bool:
        """Whether `truth` is the solution for b = A·truth."""
        while True:
            x = self.tableau @ truth
            wrong = np.minimum(x * self.correlations[self.basis] + _ROUNDING, 0)
            if not wrong.any():
                return bool(np.abs(x).sum() > np.abs(truth).sum() - _ROUNDING)
            steepest = int((wrong**2 / np.vecdot(self.tableau, self.tableau)).argmax())
            self._pivot(steepest, np.sign(x[steepest]))

    def _pivot(self, place: int, sign: float) -> None:
        """Move y along the edge that frees this place in the basis, until some correlation reaches ±1."""
        rates = sign * self.tableau[place]
        with np.errstate(divide="ignore", invalid="ignore"):
            steps = np.where(rates != 0, (np.sign(rates) - self.correlations) / rates, np.inf)
        entering = self.basis[place] = int(steps.argmin())
        self.correlations += steps[entering] * rates
        row = rates / rates[entering]
        self.tableau -= np.outer(self.tableau[:, entering], row)
        self.tableau[place] = row


def weak_threshold(delta: ArrayLike) -> Floats:
    """Donoho and Tanner's ρ(δ): as n grows, L1 recovers almost every vector with k/m below it, at m/n = δ.

    It is the greatest (1 − 2h/δ)/(1 + z² − 2h) over z > 0, where h = (1 + z²)Φ(−z) − zφ(z). At that z,
    δ = 2φ/(z + 2(φ − zΦ(−z))) and ρ = 1 − zΦ(−z)/φ, which trace the curve.
    """
    from scipy.special import ndtr  # slow to import

    z = np.linspace(8, 0, 4001)
    density, tail = np.exp(-(z**2) / 2) / np.sqrt(2 * np.pi), ndtr(-z)
    deltas, rhos = 2 * density / (z + 2 * (density - z * tail)), 1 - z * tail / density
    return np.asarray(np.interp(np.asarray(delta, dtype=float), np.r_[0, deltas], np.r_[0, rhos]))

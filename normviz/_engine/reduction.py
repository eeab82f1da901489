"""A problem and its penalty as solvers see them: with no constant or unpenalised column.

Unpenalised columns join the intercept, to be minimised out with it. Where the penalty allows, its factors
and groups become a change of coordinates, w = Tv.
"""

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.datafits.making import make_datafit
from normviz._engine.penalties import Penalty
from normviz._engine.problem import Problem
from normviz._engine.quadratic import EPSILON, orthonormalising
from normviz._engine.separation import separation
from normviz._engine.solvers.optimum import optimum


class Reduction:
    def __init__(self, problem: Problem, penalty: Penalty) -> None:
        """`penalty` is bound to the problem's columns."""
        self._problem = problem
        is_free = (
            np.zeros(problem.columns, dtype=bool) if not penalty.factors else np.array(penalty.factors) == 0
        )
        free = problem.narrowed(is_free) > 0
        self.unpenalised, self._penalised = problem.varying[free], problem.varying[~free]
        penalty = (
            penalty.restricted(self._penalised).simplest() if self._penalised.size else penalty.simplest()
        )
        self.penalty, self._transform = penalty.standard_form() if self._penalised.size else (penalty, None)
        self._kept: Indices | None = None
        if self._transform is None and not free.any():
            self.datafit = problem.datafit
            return

        Z, shares = problem.Z[problem.counted], problem.response.shares
        design = Z if len(self._penalised) == problem.columns else Z[:, self._penalised]
        # How large each column was before centring tells how many of its digits are sound.
        sizes = (problem.deviations * problem.relative_means)[~free]
        if self._transform is not None:
            design, sizes = np.ascontiguousarray(design @ self._transform), sizes @ abs(self._transform)
        self._basis = orthonormalising(Z[:, self.unpenalised], shares, problem.relative_means[free])
        U = np.column_stack([np.ones(len(Z)), Z[:, self.unpenalised] @ self._basis])
        deviations = np.sqrt(np.einsum("i,ij,ij->j", shares, design, design))
        if free.any():
            self._require_minimiser()
            sizes = sizes + deviations * (1 + problem.relative_means[free].max())
            self._overlap = np.zeros((U.shape[1], design.shape[1]))
            for _ in range(2):  # the second pass takes out the rounding error of the first
                part = (U.T * shares) @ design
                design -= U @ part
                self._overlap += part
            deviations = np.sqrt(np.einsum("i,ij,ij->j", shares, design, design))
            # A column that the unpenalised ones can stand in for would only add to the penalty.
            self._kept = kept = np.flatnonzero(deviations > 1024 * EPSILON * sizes)
            design, deviations, sizes = design[:, kept], deviations[kept], sizes[kept]
            self.penalty = self.penalty.restricted(kept) if kept.size else self.penalty
        self.datafit = make_datafit(design, U, problem.response, deviations, sizes / deviations)

    def _require_minimiser(self) -> None:
        problem = self._problem
        if not problem.response.recession.any():
            return
        if optimum(problem.datafit.restricted(np.searchsorted(problem.varying, self.unpenalised))) is None:
            found, names = (
                separation(problem, self.unpenalised),
                map(problem.names.column, self.unpenalised[:6]),
            )
            message = tr(
                "{cause} by the unpenalised columns ({names}), so there is no finite fit at any α. "
                "Penalise them, or leave them out."
            )
            raise NormvizError(found.explaining(message.format(cause=found.extent, names=", ".join(names))))

    def weights(self, fits: Floats) -> Floats:
        """The problem's own weights, for a batch of the solver's."""
        problem = self._problem
        if self._transform is None and self._kept is None:
            return problem.widened(fits)
        weights, coordinates = np.zeros((len(fits), problem.columns)), fits
        if self._kept is not None:
            coordinates = np.zeros((len(fits), self._overlap.shape[1]))
            coordinates[:, self._kept] = fits
            free = self.datafit.intercepts(fits) - coordinates @ self._overlap.T
            weights[:, self.unpenalised] = free[:, 1:] @ self._basis.T
        weights[:, self._penalised] = (
            coordinates if self._transform is None else coordinates @ self._transform.T
        )
        return weights + 0.0

    def coordinates(self, weights: Floats) -> Floats:
        """The solver's own weights, for one of the results of `weights`."""
        fit = weights[self._penalised]
        if (transform := self._transform) is not None:  # whose columns are orthogonal
            fit = fit @ transform / transform.power(2).sum(axis=0)
        return fit if self._kept is None else fit[self._kept]

    def intercepts(self, fits: Floats) -> Floats:
        # Every column is centred, so none lends anything to the column of ones.
        return self.datafit.intercepts(fits)[:, 0]

    def columns(self, coordinates: Indices) -> Indices:
        """The problem's columns that some coordinates stand for, where there is no change of coordinates."""
        places = coordinates if self._kept is None else self._kept[coordinates]
        return np.union1d(self._penalised[places], self.unpenalised)

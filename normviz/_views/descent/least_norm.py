"""Gradient descent with no penalty, where many weights fit equally well.

Every gradient is a mix of the rows, so no step changes the part of w that the rows cannot see. The runs are
shown in the plane of the least-norm fit and one such unseen direction.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats, Indices
from normviz._base.text import number, tr
from normviz._data.generators import Sparse
from normviz._engine.learning.optimisers import kept_shares
from normviz._engine.losses import Squared
from normviz._engine.problem import Problem
from normviz._engine.spectrum import Spectrum
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import DESCENT_STEPS, DescentOptions
from normviz._views.contour.stage import Frame
from normviz._views.kit.formula import typeset
from normviz._views.view import Inapplicable

FRAME = Frame((-0.3, 1.4), (-0.25, 1.0))  # in units of the least norm
_MOST_STEPS = 1e9
_MOST_CELLS = 20_000_000


@dataclass(frozen=True, eq=False)
class Fits:
    """The least-norm fit, as a `spectrum`, and what all the best fits share."""

    spectrum: Spectrum
    rows: int
    columns: int
    least_loss: float
    is_exact: bool

    @property
    def norm(self) -> float:
        return float(np.linalg.norm(self.spectrum.parts))


@dataclass(frozen=True, eq=False)
class Descent:
    points: Floats  # along the least-norm fit, and along the unseen direction
    norms: Floats
    losses: Floats


@dataclass(frozen=True, eq=False)
class LeastNormPicture:
    fits: Fits
    steps: Indices  # for each place of the cursor. They spread out, since flat directions take very many.
    runs: tuple[Descent, Descent]  # from zero, and from the user's start
    options: DescentOptions
    rate: float
    rules: tuple[str, ...]
    sentence: str

    @property
    def step(self) -> int:
        """The cursor's place."""
        return self.options.step

    def rows(self) -> Iterator[list[object]]:
        yield ["start", "step", "along_least_norm", "unseen", "norm", "loss"]
        for name, run in zip(("zero", "other"), self.runs, strict=True):
            numbers = np.column_stack([run.points, run.norms, run.losses]).tolist()
            yield from ([name, step, *row] for step, row in zip(self.steps.tolist(), numbers, strict=True))


def least_norm_request(queries: Queries) -> Request[LeastNormPicture]:
    fits = request(_fits, queries.problem, priority=Priority.SETUP)
    rule = request(typeset, r"w \leftarrow w - \varepsilon\nabla L", priority=Priority.SETUP)
    return request(_picture, fits, queries.scene.options_of(DescentOptions), rule)


def _on_a_wide_table(scene: Scene) -> Scene:
    return scene.with_data(Sparse(rows=20, columns=50, relevant=5))


def _fits(problem: Problem) -> Fits:
    rows, remedy = int(np.count_nonzero(problem.shares)), (tr("Use a wide table"), _on_a_wide_table)
    if rows > len(problem.varying):
        reason = tr(
            "This needs fewer rows than columns. The model has {rows:,} rows and {columns:,} columns."
        )
        raise Inapplicable(reason.format(rows=rows, columns=len(problem.varying)), *remedy)
    if problem.Z.size > _MOST_CELLS:
        raise Inapplicable(tr("This takes up to {most:,} numbers.").format(most=_MOST_CELLS), *remedy)
    if not problem.loss.quadratic:
        reason = tr("This holds for squared loss.")
        raise Inapplicable(reason, tr("Use squared loss"), lambda scene: scene.with_model(loss=Squared()))
    zero = np.zeros(problem.columns)
    spectrum = Spectrum.about(problem, zero)
    if not spectrum.parts.any():
        raise Inapplicable(tr("The columns explain nothing, so descent from zero never moves."), *remedy)
    is_exact = len(spectrum.eigenvalues) == rows - 1  # the intercept takes up one row
    least = 0.0 if is_exact else max(problem.loss_at(spectrum.parts @ spectrum.directions), 0.0)
    return Fits(spectrum, rows, len(problem.varying), least, is_exact)


def _steps(eigenvalues: Floats, rate: float) -> Indices:
    """Rising, to a power of ten by which the slowest direction is within a ten-thousandth of its end."""
    slowest = max(float(np.abs(1 - rate * eigenvalues).max()), 0.5)
    needed = -9.3 / np.log(slowest) if slowest < 1 else 0 if rate * eigenvalues[0] >= 2 else _MOST_STEPS
    last = 10 ** np.ceil(np.log10(np.clip(needed, DESCENT_STEPS, _MOST_STEPS)))
    places = np.arange(DESCENT_STEPS + 1)
    return np.asarray(
        np.maximum(places, (last ** (places / DESCENT_STEPS)).round() * (places > 1)), dtype=int
    )


def _descent(fits: Fits, start: Floats, kept: Floats) -> Descent:
    """`start` is in units of the least norm."""
    spectrum, unseen = fits.spectrum, start[1] * fits.norm
    short = (1 - start[0]) * (1 - kept) * spectrum.parts
    parts = spectrum.parts - short
    points = np.column_stack([parts @ spectrum.parts / fits.norm, np.full(len(kept), unseen)])
    losses = fits.least_loss + short**2 @ spectrum.eigenvalues / 2
    return Descent(points, np.hypot(np.linalg.norm(parts, axis=1), unseen), losses)


def _picture(fits: Fits, options: DescentOptions, rule: str) -> LeastNormPicture:
    eigenvalues, (low, high) = fits.spectrum.eigenvalues, FRAME.corners
    rate = options.rate / eigenvalues[0]
    steps = _steps(eigenvalues, rate)
    kept = kept_shares(eigenvalues, rate, steps.astype(float))
    zero, other = (_descent(fits, start, kept) for start in (np.zeros(2), low + options.start * (high - low)))
    many = (
        tr("With {rows:,} rows and {columns:,} columns, many weight vectors fit exactly.")
        if fits.is_exact
        else tr("With {rows:,} rows and {columns:,} columns, many weight vectors fit equally well.")
    )
    if options.rate > 2:
        ending = tr("At ε = {rate} the steps diverge. The limit is ε = {bound}.")
    elif options.rate == 2:
        ending = tr("At ε = {rate} the steps never settle. The limit is ε = {bound}.")
    elif np.abs(1 - kept[-1]).max() > 1e-3:
        ending = tr("Descent from zero makes for the one of least norm, but {steps:,} steps are too few.")
    else:
        ending = tr(
            "With no penalty, descent from zero ends at the one of least norm, {least}. "
            "From the other start it ends at the norm {other}."
        )
    words = {"rate": rate, "bound": 2 / eigenvalues[0], "least": zero.norms[-1], "other": other.norms[-1]}
    sentence = f"{many} {ending}".format(
        rows=fits.rows,
        columns=fits.columns,
        steps=steps[-1],
        **{name: number(at) for name, at in words.items()},
    )
    return LeastNormPicture(fits, steps, (zero, other), options, float(rate), (rule,), sentence)

"""The numbers that the coefficients view shows."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.dataset import Prepared
from normviz._engine.path import Trace
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._model.features import Features
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import CoefficientOptions
from normviz._views.kit.plot import Range, padded


@dataclass(frozen=True, eq=False)
class Coefficients:
    weights: Floats
    in_data_units: Floats
    intercept: float  # in the data's units

    @classmethod
    def of(cls, problem: Problem, fit: Solution) -> "Coefficients":
        return cls(fit.weights, *problem.in_data_units(fit.weights, fit.intercept))


@dataclass(frozen=True, eq=False)
class CoefficientPicture:
    features: Features
    options: CoefficientOptions
    standardised: bool  # whether the weights differ from the coefficients in the data's units
    fit: Solution
    now: Coefficients
    unpenalised: Coefficients | None
    unpenalised_is_unique: bool
    truth: Coefficients | None
    limits: Range
    sentence: str

    def shown(self, coefficients: Coefficients) -> Floats:
        return coefficients.in_data_units if self.options.data_units else coefficients.weights


def coefficients_request(queries: Queries) -> Request[CoefficientPicture]:
    options = queries.scene.options_of(CoefficientOptions)
    truth = request(_truth, queries.data, queries.problem, priority=Priority.SETUP)
    limits = request(
        _limits,
        queries.problem,
        truth,
        queries.trace,
        queries.unpenalised,
        options.data_units,
        priority=Priority.SETUP,
    )
    return request(
        _picture, queries.problem, queries.features, queries.fit, queries.unpenalised, truth, limits, options
    )


def _truth(data: Prepared, problem: Problem) -> Coefficients | None:
    true = data.true_coefficients
    # The truth about classes is on the scale of log-odds.
    if true is None or (data.classes is not None and problem.loss.quadratic):
        return None
    return Coefficients(true * problem.scales, true, data.truth.intercept if data.truth else 0.0)


def _limits(
    problem: Problem, truth: Coefficients | None, trace: Trace, best: Unpenalised, data_units: bool
) -> Range:
    """A range that holds the bars at every α."""
    extremes = [trace.weights.min(axis=0), trace.weights.max(axis=0), np.zeros(problem.columns)]
    if best.solution is not None:
        extremes.append(best.solution.weights)
    if truth is not None:
        extremes.append(truth.weights)
    return padded(np.array(extremes) / (problem.scales if data_units else 1))


def _picture(
    problem: Problem,
    features: Features,
    fit: Solution,
    best: Unpenalised,
    truth: Coefficients | None,
    limits: Range,
    options: CoefficientOptions,
) -> CoefficientPicture:
    return CoefficientPicture(
        features,
        options,
        problem.standardize,
        fit,
        Coefficients.of(problem, fit),
        None if best.solution is None else Coefficients.of(problem, best.solution),
        best.unique,
        truth,
        limits,
        _sentence(fit, best, truth),
    )


def _sentence(fit: Solution, best: Unpenalised, truth: Coefficients | None) -> str:
    zeros = int(np.count_nonzero(fit.weights == 0))
    counted = {
        0: tr("No coefficient is exactly zero."),
        1: tr("1 of {total:,} coefficients is exactly zero."),
    }.get(zeros, tr("{zeros:,} of {total:,} coefficients are exactly zero."))
    sentences = [counted.format(zeros=zeros, total=len(fit.weights))]
    if truth is not None:
        used, matter = fit.weights != 0, truth.weights != 0
        found = tr(
            "Of the features that matter, {found} are found and {missed} "
            "missed; {false} others are in by mistake."
        )
        sentences.append(
            found.format(
                found=(used & matter).sum(), missed=(~used & matter).sum(), false=(used & ~matter).sum()
            )
        )
    if best.separation is not None:
        sentences.append(
            tr("{cause}, so there is no unpenalised fit to compare with.").format(cause=best.separation.cause)
        )
    return " ".join(sentences)

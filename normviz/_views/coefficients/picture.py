"""The numbers that the coefficients view shows."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats, Indices, Mask
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._data.table import Table
from normviz._engine.path import Path, Trace
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._model.features import Features, by_category, selects_groups, true_weights
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import CoefficientOptions
from normviz._views.kit.plot import Range, padded
from normviz._views.scale import Scale, usual_size


@dataclass(frozen=True, eq=False)
class Coefficients:
    weights: Floats
    in_data_units: Floats
    intercept: float  # in the data's units
    shown: Floats  # in the units of the axis

    @classmethod
    def of(cls, problem: Problem, fit: Solution, data_units: bool) -> "Coefficients":
        coefs, intercept = problem.in_data_units(fit.weights, fit.intercept)
        return cls(fit.weights, coefs, intercept, coefs if data_units else fit.weights)


@dataclass(frozen=True, eq=False)
class Reference:
    """All of one model's that stays put while α moves."""

    problem: Problem
    data_units: bool
    best: Unpenalised
    unpenalised: Coefficients | None
    truth: Floats | None  # in the units of the axis
    scale: Scale
    grouped: bool


@dataclass(frozen=True, eq=False)
class ModelCoefficients:
    reference: Reference
    fit: Solution
    now: Coefficients


@dataclass(frozen=True, eq=False)
class CoefficientPicture:
    features: Features
    options: CoefficientOptions
    models: tuple[ModelCoefficients, ...]
    names: tuple[str, ...]
    current: int
    order: Indices  # of all the columns
    used: Mask  # by any model
    limits: Range
    sentence: str

    @property
    def fit(self) -> Solution:
        return self.models[self.current].fit

    @property
    def unpenalised(self) -> Coefficients | None:
        return self.models[self.current].reference.unpenalised

    @property
    def truth(self) -> Floats | None:
        truths = (each.reference.truth for each in self.models if self.options.truth)
        return next((truth for truth in truths if truth is not None), None)

    @property
    def share_a_problem(self) -> bool:
        """Whether one unpenalised fit serves all the models."""
        # Not by identity: a path may outlive the cached problem that it was solved for.
        problems = [each.reference.problem for each in self.models]
        return len({(each.loss, each.standardize) for each in problems}) == 1

    @property
    def by_relevance(self) -> bool:
        """Whether colour tells the relevant features from the irrelevant."""
        return self.options.stems and len(self.models) == 1 and self.features.matters is not None

    @property
    def marks_false_positives(self) -> bool:
        """Not where colour tells them already and nothing is left out."""
        return self.truth is not None and not (self.by_relevance and self.used.all())

    @property
    def notable(self) -> Mask:
        """Those that are used, or should be."""
        return self.used | (False if self.features.matters is None else self.features.matters)

    @property
    def outlined(self) -> list[Floats]:
        """The unpenalised fits that are to be drawn."""
        bests = [each.reference.unpenalised for each in self.models if self.options.unpenalised]
        return [best.shown for best in bests if best]

    def snug(self) -> "CoefficientPicture":
        """With limits for this α alone, cropped where the unpenalised fit would dwarf the rest."""
        answer = np.array(
            [*(each.now.shown for each in self.models), *([] if self.truth is None else [self.truth])]
        )
        reach = 2 * float(np.abs(answer).max())
        limits = padded(Scale.of([*answer, *self.outlined], reach).holding(answer))
        return replace(self, limits=limits) if reach else self

    @property
    def columns(self) -> Indices:
        """Those that the options ask for, in their order."""
        return self.order[self.used[self.order]] if self.options.hide_zeros else self.order


def coefficients_request(queries: Queries) -> Request[CoefficientPicture]:
    scene, options = queries.scene, queries.scene.options_of(CoefficientOptions)
    # Only in the data's units does a standardised model compare with one that is not.
    data_units = options.data_units or len({model.standardize for model in scene.models}) > 1
    models = []
    for each in queries.of_every_model:
        parts = queries.table, queries.data, each.path, each.trace, each.unpenalised, data_units
        models.append(request(_at_fit, request(_reference, *parts, priority=Priority.SETUP), each.fit))
    features = queries.features
    if options.colours == "categories":
        features = request(by_category, features, queries.data)
    return request(_picture, features, options, model_names(scene.models), scene.current, *models)


def _reference(
    table: Table, data: Prepared, path: Path, trace: Trace, best: Unpenalised, data_units: bool
) -> Reference:
    problem = path.problem
    per_weight = 1 / problem.scales if data_units else 1.0
    extremes, least = [trace.weights.min(axis=0), trace.weights.max(axis=0)], usual_size(path, per_weight)
    if best.solution is not None:
        extremes.append(best.solution.weights)
    if (truth := true_weights(table, data, problem)) is not None:
        extremes.append(truth)
        truth = truth * per_weight
        least = max(least, float(np.abs(truth).max()))
    unpenalised = None if best.solution is None else Coefficients.of(problem, best.solution, data_units)
    scale = Scale.of(np.array(extremes) * per_weight, least)
    return Reference(problem, data_units, best, unpenalised, truth, scale, selects_groups(path))


def _at_fit(reference: Reference, fit: Solution) -> ModelCoefficients:
    return ModelCoefficients(reference, fit, Coefficients.of(reference.problem, fit, reference.data_units))


def _picture(
    features: Features,
    options: CoefficientOptions,
    names: tuple[str, ...],
    current: int,
    *models: ModelCoefficients,
) -> CoefficientPicture:
    shown = np.array([each.now.shown for each in models])
    order = np.arange(shown.shape[1])
    if options.order == "size":
        # A group stays together, at the place of its largest.
        sizes = np.zeros((len(order), len(models)))
        np.maximum.at(sizes, features.heads, np.abs(shown.T))
        sizes = sizes[features.heads]
        order = np.lexsort((features.heads, -sizes.max(axis=1), -sizes[:, current]))
    limits = padded(Scale.joined(each.reference.scale for each in models).holding(shown))
    told = features if options.truth else replace(features, matters=None)
    sentence = _sentence(told, models[0]) if len(models) == 1 else _comparison(told, names, models)
    return CoefficientPicture(
        features, options, models, names, current, order, np.asarray(shown.any(axis=0)), limits, sentence
    )


def _sentence(features: Features, model: ModelCoefficients) -> str:
    used, penalised, best = model.fit.weights != 0, ~features.unpenalised, model.reference.best
    zeros, total = np.count_nonzero(~used & penalised), np.count_nonzero(penalised)
    if not zeros:
        counted = tr("No coefficient is exactly zero.") if used.all() else tr("No penalised one is zero.")
    elif not penalised.all():
        counted = tr("Exactly zero: {zeros:,} of the {total:,} penalised coefficients.")
    elif zeros == 1:
        counted = tr("1 of {total:,} coefficients is exactly zero.")
    else:
        counted = tr("{zeros:,} of {total:,} coefficients are exactly zero.")
    sentences = [counted.format(zeros=zeros, total=total)]
    if not model.fit.alpha and not zeros and total > 1:
        text = tr("With no penalty, the coefficients range from {low} to {high}.")
        sentences = [text.format(low=number(model.now.shown.min()), high=number(model.now.shown.max()))]
    if model.reference.grouped:
        heads = features.heads
        sentences.append(
            tr("The model uses {used:,} of {total:,} groups.").format(
                used=len(set(heads[used])), total=len(set(heads))
            )
        )
    if features.matters is not None and model.fit.alpha:
        found = tr("Relevant features: {found} selected, {missed} missed. False positives: {false}.")
        sentences.append(found.format(**_tally(used, features.matters)))
    if best.separation is not None:
        sentences.append(
            tr("{cause}, so there is no unpenalised fit to compare with.").format(cause=best.separation.cause)
        )
    return " ".join(sentences)


def _comparison(features: Features, names: tuple[str, ...], models: tuple[ModelCoefficients, ...]) -> str:
    def remark(used: Mask) -> str:
        if features.matters is not None:
            return tr("the fit keeps {found} relevant features and {false} irrelevant").format(
                **_tally(used, features.matters)
            )
        penalised = ~features.unpenalised
        text = tr("{zeros:,} of {total:,} exactly zero")
        return text.format(zeros=np.count_nonzero(~used & penalised), total=np.count_nonzero(penalised))

    return " ".join(
        tr("{model}: {remark}.").format(model=name, remark=remark(each.fit.weights != 0))
        for name, each in zip(names, models, strict=True)
    )


def _tally(used: Mask, matters: Mask) -> dict[str, int]:
    kinds = {
        "found": used & matters,
        "missed": ~used & matters,
        "false": used & ~matters,
    }
    return {kind: int(which.sum()) for kind, which in kinds.items()}

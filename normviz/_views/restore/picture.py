"""What the view of a restoration shows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, percent, tr
from normviz._data.degradation import Observed
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.inverse.restoration import Restored
from normviz._engine.inverse.sweep import relative_error
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import RestoreOptions

_MEANINGLESS = 100  # an error too great to give as a percentage


@dataclass(frozen=True, eq=False)
class RestorePicture:
    observed: Observed
    names: tuple[str, ...]
    restored: tuple[Restored, ...]
    errors: tuple[float, ...]  # relative, and NaN without a truth
    data_error: float  # among the samples that are seen
    current: int
    counts_steps: bool
    options: RestoreOptions
    sentence: str

    @property
    def shows_errors(self) -> bool:
        return "error" in self.options.layers and self.observed.truth is not None

    @property
    def panels(self) -> set[str]:
        """Those that were chosen and exist. A signal's truth is a line in the others."""
        has_own = self.observed.truth is not None and self.observed.data.ndim == 2
        return {each for each in self.options.panels if has_own or each != "truth"} or {"restorations"}

    def shown(self, values: Floats) -> Floats:
        truth = self.observed.truth
        return values - truth if self.shows_errors and truth is not None else values

    def heading(self, name: str, error: float, *, brief: bool = False) -> str:
        name = tr("{name} − truth").format(name=name) if self.shows_errors else name
        words = "{name}: {error}" if brief else tr("{name}: error {error}")
        if error > _MEANINGLESS or math.isnan(error):
            return name
        return words.format(name=name, error=percent(error))


def restore_request(queries: Queries) -> Request[RestorePicture]:
    scene = queries.scene
    regularisers = tuple(each.scene.regulariser for each in queries.of_every_model)
    about = regularisers, scene.current, scene.options_of(RestoreOptions)
    return request(_picture, queries.observed, *about, *(each.restoration for each in queries.of_every_model))


def _picture(
    observed: Observed,
    regularisers: tuple[Regulariser, ...],
    current: int,
    options: RestoreOptions,
    *restored: Restored,
) -> RestorePicture:
    truth, problem = observed.truth, observed.problem
    errors = tuple(relative_error(each.x, truth) for each in restored)
    before = relative_error(problem.data, None if truth is None else problem.masked(truth))
    names, regulariser = _names(regularisers, [each.alpha for each in restored]), regularisers[current]
    lead = _with_setting(regulariser, restored[current].alpha)
    sentence = _sentence(observed, lead, restored[current], errors[current], before)
    if truth is not None and "data" in options.panels and "restorations" not in options.panels:
        sentence = tr("The data differ from the truth by {error}.").format(error=percent(before))
    elif truth is not None and truth.ndim == 2 and "truth" in options.panels and errors[current] <= 1:
        sentence += _psnr(restored[current].x, truth)
    return RestorePicture(
        observed, names, restored, errors, before, current, regulariser.counts_steps, options, sentence
    )


def _with_setting(regulariser: Regulariser, alpha: float) -> str:
    return tr(", ").join([regulariser.name, regulariser.setting(alpha)])


def _names(regularisers: tuple[Regulariser, ...], alphas: list[float]) -> tuple[str, ...]:
    """Models of one kind are told apart by their αs, or else by their places."""
    names = [
        tr("No penalty")
        if not alpha
        else _with_setting(each, alpha)
        if regularisers.count(each) > 1
        else each.name
        for each, alpha in zip(regularisers, alphas, strict=True)
    ]
    return tuple(f"{name} #{place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1))


def _sentence(observed: Observed, lead: str, found: Restored, error: float, before: float) -> str:
    problem, truth = observed.problem, observed.truth
    if truth is None:
        words = tr(
            "{model}: it misses the data by {misfit} a sample, and the noise looks to be about {noise}."
        )
        misfit = math.sqrt(2 * found.misfit / problem.count)
        return words.format(model=lead, misfit=number(misfit), noise=number(observed.noise))
    if found.alpha == 0 and problem.blurs and error > 1:
        words = tr(
            "With no penalty the noise is amplified: the error is {times} times the size of the truth."
        )
        return words.format(times=number(error))
    words = tr("{model}: the error is {error}, where that of the data is {before}.")
    if problem.mask is not None:
        words = tr("{model}: the error is {error}, with {missing} of the samples missing.")
    missing = percent(1 - problem.count / truth.size)
    return words.format(model=lead, error=percent(error), before=percent(before), missing=missing)


def _psnr(x: Floats, truth: Floats) -> str:
    if (mean_square := float(np.mean((x - truth) ** 2))) <= 1e-20:
        return ""
    return " " + tr("The PSNR is {psnr} dB.").format(psnr=number(-10 * math.log10(mean_square)))


def restore_rows(picture: RestorePicture) -> Iterator[list[object]]:
    observed, one = picture.observed, len(picture.names) == 1
    named = [] if observed.truth is None else [("truth", observed.truth)]
    named.append(("data", observed.data))
    named += zip(
        ["restoration"] if one else picture.names, (each.x for each in picture.restored), strict=True
    )
    yield [*(["sample"] if observed.data.ndim == 1 else ["row", "column"]), *(name for name, _ in named)]
    values = np.column_stack([each.ravel() for _, each in named]).tolist()
    for place, row in zip(np.ndindex(observed.data.shape), values, strict=True):
        yield [*(at + 1 for at in place), *(None if math.isnan(each) else each for each in row)]

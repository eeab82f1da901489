"""What the view of a restoration shows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.degradation import Observed
from normviz._engine.inverse.regularisers import Regulariser
from normviz._engine.inverse.restoration import Restored
from normviz._engine.inverse.sweep import relative_error
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.view_options import RestoreOptions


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

    def shown(self, values: Floats) -> Floats:
        truth = self.observed.truth
        return values - truth if self.shows_errors and truth is not None else values

    def heading(self, name: str, error: float, *, brief: bool = False) -> str:
        name = tr("{name} − truth").format(name=name) if self.shows_errors else name
        words = "{name}: {error}" if brief else tr("{name}: error {error}")
        return name if math.isnan(error) else words.format(name=name, error=percent(error))


def percent(share: float) -> str:
    return number(100 * share) + "%"


def restore_request(queries: Queries) -> Request[RestorePicture]:
    scene = queries.scene
    about = model_names(scene.models), scene.current, scene.regulariser, scene.options_of(RestoreOptions)
    return request(_picture, queries.observed, *about, *(each.restoration for each in queries.of_every_model))


def _picture(
    observed: Observed,
    names: tuple[str, ...],
    current: int,
    regulariser: Regulariser,
    options: RestoreOptions,
    *restored: Restored,
) -> RestorePicture:
    truth, problem = observed.truth, observed.problem
    errors = tuple(relative_error(each.x, truth) for each in restored)
    before = relative_error(problem.data, None if truth is None else problem.masked(truth))
    lead = f"{names[current]}, {regulariser.setting(restored[current].alpha)}"
    sentence = _sentence(observed, lead, restored[current], errors[current], before)
    return RestorePicture(
        observed, names, restored, errors, before, current, regulariser.counts_steps, options, sentence
    )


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
            "With no penalty, undoing the blur multiplies the noise by 1/σᵢ. "
            "The error is {times} times the size of the truth."
        )
        return words.format(times=number(error))
    words = tr("{model}: the error is {error}, where that of the data is {before}.")
    if problem.mask is not None:
        words = tr("{model}: the error is {error}, with {missing} of the samples missing.")
    missing = percent(1 - problem.count / truth.size)
    words = words.format(model=lead, error=percent(error), before=percent(before), missing=missing)
    if truth.ndim == 2 and (mean_square := float(np.mean((found.x - truth) ** 2))) > 1e-20:
        words += " " + tr("The PSNR is {psnr} dB.").format(psnr=number(-10 * math.log10(mean_square)))
    return words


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

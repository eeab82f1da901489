"""The numbers that the complexity view draws."""

from dataclasses import dataclass

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.path import Path
from normviz._engine.solution import Solution
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import ComplexityOptions
from normviz._views.complexity.study import Errors, Study, run_study, set_up
from normviz._views.data_plane import Traced


@dataclass(frozen=True, eq=False)
class ComplexityPicture:
    study: Study
    chosen: Errors
    place: int  # among the chosen method's sizes
    traced: Traced | None
    model_size: float  # the degrees of freedom of the scene's own model, at its α
    model_name: str
    panel: str
    layers: tuple[str, ...]
    sentence: str

    @property
    def size(self) -> float:
        return float(self.chosen.sizes[self.place])

    @property
    def weights(self) -> Floats:
        return np.asarray(self.chosen.fits.weights[self.place])


def complexity_request(queries: Queries) -> Request[ComplexityPicture]:
    options = queries.scene.options_of(ComplexityOptions)
    parts = queries.table, queries.data, queries.problem, queries.fold_labels
    setting = request(set_up, *parts, priority=Priority.SETUP)
    study = request(run_study, setting, tuple(sorted(options.methods)), priority=Priority.BACKGROUND)
    return request(_picture, study, options, request(_model, queries.path, queries.fit))


def _model(path: Path, fit: Solution) -> tuple[float, str]:
    return path.degrees_of_freedom(fit), f"{path.penalty.name}, α = {number(fit.alpha)}"


def _picture(study: Study, options: ComplexityOptions, model: tuple[float, str]) -> ComplexityPicture:
    method, size = options.method, options.size
    panel = "validation" if options.panel == "test" and study.setting.test is None else options.panel
    least = min(float(each.mean.min()) for each in study.curves)
    ties = [each for each in study.curves if each.mean.min() <= least + 1e-12 * abs(least)]
    winner = min(ties, key=lambda each: each.sizes[each.best])
    chosen = next((each for each in study.curves if each.method.id == method), winner)
    place = chosen.best if size < 0 else int(np.abs(chosen.sizes - size).argmin())
    setting, fits, traced = study.setting, chosen.fits, None
    if setting.plane is not None:
        eta = setting.probes @ fits.weights[place] + fits.intercepts[place]
        traced = setting.plane.traced(setting.problem, eta)

    sentences = [
        _said(
            tr("Least cross-validation error: {method} at size {size}, {error} ± {se}."), winner, winner.best
        )
    ]
    if (chosen, place) != (winner, winner.best):
        sentences.append(_said(tr("{method} at size {size} has {error} ± {se}."), chosen, place))
    if panel == "validation":
        text = tr("{method} at size {size} has a cross-validation error of {error} ± {se}.")
        sentences = [_said(text, chosen, place)]
    if panel == "test" and chosen.test is not None:
        text = tr("{method} at size {size} has a test error of {error}.")
        said = {"size": number(chosen.sizes[place]), "error": number(chosen.test[place])}
        sentences = [text.format(method=chosen.method.title(), **said)]
    if "cursor" not in options.layers and panel in ("validation", "test"):
        sentences = [_least(each, panel) for each in study.curves]
    if (done := min(len(each.by_fold) for each in study.curves)) < study.folds:
        sentences = [tr("So far, {done} of {total} folds are scored.").format(done=done, total=study.folds)]
    sentence = " ".join([*sentences, *study.notes])
    return ComplexityPicture(study, chosen, place, traced, *model, panel, options.layers, sentence)


def complexity_values(picture: ComplexityPicture) -> dict[str, float]:
    chosen, place = picture.chosen, picture.place
    values = {"size": picture.size, "error": chosen.mean[place], "training_error": chosen.training[place]}
    values |= {} if chosen.test is None else {"test_error": chosen.test[place]}
    for each in picture.study.curves:
        id = each.method.id
        values |= {f"best_size[{id}]": each.sizes[each.best], f"best_error[{id}]": each.mean[each.best]}
        values |= {} if each.test is None else {f"best_test_error[{id}]": each.test[: len(each.mean)].min()}
    return values


def _least(errors: Errors, panel: str) -> str:
    values = errors.mean if panel != "test" or errors.test is None else errors.test[: len(errors.mean)]
    remark = tr("least error {error}").format(error=number(values.min()))
    return tr("{model}: {remark}.").format(model=errors.method.title(), remark=remark)


def _said(text: str, errors: Errors, place: int) -> str:
    return text.format(
        method=errors.method.title(),
        size=number(errors.sizes[place]),
        error=number(errors.mean[place], 4),
        se=number(errors.se[place], 2),
    )

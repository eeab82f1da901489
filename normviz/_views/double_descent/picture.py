"""The numbers that the double-descent view draws."""

from dataclasses import dataclass, replace

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._engine.penalties import Ridge
from normviz._engine.solution import Solution
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.view_options import DoubleDescentOptions
from normviz._views.double_descent.study import Study, averaged, run_trials, set_up


@dataclass(frozen=True, eq=False)
class DoubleDescentPicture:
    """The curves have a value for each of the setting's sizes."""

    study: Study
    alpha: float
    train: Floats
    test: Floats
    norm: Floats
    place: int  # of the cursor, among the sizes
    predictions: Floats  # of the first trial there: at the probes, or else at its training and test rows
    own: Floats  # that fit's training error, test error and norm
    panels: tuple[str, ...]
    sentence: str


def double_descent_request(queries: Queries) -> Request[DoubleDescentPicture]:
    scene, options = queries.scene, queries.scene.options_of(DoubleDescentOptions)
    fixed = replace(options, ratio=1.0, panels=())  # these are no part of the trials
    setting = request(set_up, queries.table, queries.data, queries.problem, fixed, priority=Priority.SETUP)
    study = request(run_trials, setting, priority=Priority.BACKGROUND)
    return request(_picture, study, queries.fit_under(Ridge()), scene.penalty.l1_share == 0, options)


def _picture(
    study: Study, ridge: Solution, is_ridge: bool, options: DoubleDescentOptions
) -> DoubleDescentPicture:
    setting, alpha = study.setting, ridge.alpha
    train, test, norm = averaged(setting, study.families, alpha).T
    place = int(np.abs(np.log(setting.sizes / (options.ratio * setting.threshold))).argmin())
    predictor = study.predictors[place]
    first = study.families[place].first(1)
    predictions, own = predictor.scores @ first.kept(alpha)[0] + predictor.mean, first.measured(alpha)[0]
    stand_in = tr("This is ridge at the same training loss.") * (alpha > 0 and not is_ridge)
    about = _about_fit(own, study) if options.panels == ("fit",) else _sentence(study, alpha, test)
    if options.panels == ("norm",):
        text = tr("The norm of the weights is greatest with {features} features and {rows} rows.")
        about = text.format(features=setting.features[norm.argmax()], rows=setting.rows[norm.argmax()])
    sentence = " ".join(filter(None, [about, stand_in, *setting.notes]))
    return DoubleDescentPicture(
        study, alpha, train, test, norm, place, predictions, own, options.panels, sentence
    )


def _about_fit(own: Floats, study: Study) -> str:
    training = 0.0 if own[0] < 1e-12 * np.var(study.training.y) else own[0]  # less is rounding error
    text = tr("This fit’s mean squared error is {training} on the training rows and {test} on test rows.")
    return text.format(training=number(training), test=number(own[1]))


def _sentence(study: Study, alpha: float, test: Floats) -> str:
    setting, least_norm = study.setting, study.least_norm[:, 1]
    distances = np.abs(np.log(setting.sizes / setting.threshold))
    peak = int(np.where(distances < 0.7, least_norm, -np.inf).argmax())
    if least_norm[peak] > 1.1 * max(least_norm[: peak + 1].min(), least_norm[peak:].min()):
        text = (
            tr("At α = 0 more rows hurt: the test error peaks at {size} rows, where it is {error}.")
            if setting.by_rows
            else tr("At α = 0 the test error peaks at {size} features, where it is {error}.")
        )
    else:
        peak = int(distances.argmin())
        text = tr("At α = 0 these trials show no peak: the test error at the threshold is {error}.")
    text = text.format(size=setting.sizes[peak], error=number(least_norm[peak]))
    if alpha:
        text += " " + tr("Ridge at α = {alpha} has {error} there.").format(
            alpha=number(alpha), error=number(test[peak])
        )
    return text

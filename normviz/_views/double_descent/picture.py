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
    sentence: str


def double_descent_request(queries: Queries) -> Request[DoubleDescentPicture]:
    scene, options = queries.scene, queries.scene.options_of(DoubleDescentOptions)
    fixed = replace(options, ratio=1.0)  # the cursor is no part of the trials
    setting = request(set_up, queries.table, queries.data, queries.problem, fixed, priority=Priority.SETUP)
    study = request(run_trials, setting, priority=Priority.BACKGROUND)
    return request(_picture, study, queries.fit_under(Ridge()), scene.penalty.l1_share == 0, options.ratio)


def _picture(study: Study, ridge: Solution, is_ridge: bool, ratio: float) -> DoubleDescentPicture:
    setting, alpha = study.setting, ridge.alpha
    train, test, norm = averaged(setting, study.families, alpha).T
    place = int(np.abs(np.log(setting.sizes / (ratio * setting.threshold))).argmin())
    predictor = study.predictors[place]
    predictions = predictor.scores @ study.families[place].first(1).kept(alpha)[0] + predictor.mean
    stand_in = tr("This is ridge at the same training loss.") * (alpha > 0 and not is_ridge)
    sentence = " ".join(filter(None, [_sentence(study, alpha, test), stand_in, *setting.notes]))
    return DoubleDescentPicture(study, alpha, train, test, norm, place, predictions, sentence)


def _sentence(study: Study, alpha: float, test: Floats) -> str:
    setting, least_norm = study.setting, study.least_norm[:, 1]
    distances = np.abs(np.log(setting.sizes / setting.threshold))
    peak = int(np.where(distances < 0.7, least_norm, -np.inf).argmax())
    if least_norm[peak] > 1.1 * max(least_norm[: peak + 1].min(), least_norm[peak:].min()):
        text = (
            tr("At α = 0 more rows hurt: the test error peaks at {size} rows, with {error}.")
            if setting.by_rows
            else tr("At α = 0 the test error peaks at {size} features, with {error}.")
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

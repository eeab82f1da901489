"""The validation view's axis, and its curve on the way."""

import numpy as np
import pytest

from normviz._base.progress import supervised
from normviz._engine.penalties import Ridge
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._views.validation.view import ValidationView
from tests.views.showing import sample


@pytest.mark.parametrize(
    "scene",
    [sample("polynomial", penalty=Ridge()), sample("breast-cancer").with_subject(metric="auc", folds=4)],
    ids=["a blow-up at tiny α", "the leap from an AUC of ½"],
)
def test_a_wild_end_does_not_flatten_the_optimum(show, scene):
    view = show(ValidationView, scene)
    curve, panel = view.picture.errors.curve, view.panels[0]
    low, high = panel.plot.window[1]
    assert np.ptp(curve.mean) > 4 * (high - low)
    assert ((low < panel.best.points[:, 1]) & (panel.best.points[:, 1] < high)).all()
    assert curve.se[curve.best] > 0.03 * (high - low)


def test_the_curve_is_drawn_from_the_first_fold_on_and_says_so(show):
    class Watcher(list):
        publish = list.append

        def checkpoint(self, fraction):
            pass

    scene, evaluate = sample("diabetes", alpha=1.0).with_subject(folds=3), Evaluator()
    view, queries = show(ValidationView, scene), Queries(scene)
    with supervised(published := Watcher()):
        evaluate(queries.validation)
    assert len(published) == 2
    for done, curve in enumerate(published, start=1):
        wanted = ValidationView.request(queries)
        view.present(
            wanted.call(lambda need, curve=curve: curve if need is queries.validation else evaluate(need))
        )
        assert f"{done} of 3 folds" in view.figure.sentence.text
        np.testing.assert_array_equal(view.panels[0].marks[0].mean.polylines[0][:, 1], curve.mean)

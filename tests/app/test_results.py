"""From a fit to an answer in the window: the metric, the scores, the ratios and predictions."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score

import normviz
from normviz._app.panels.model_table import TEST, VALIDATION
from normviz._base.text import number
from normviz._data.signals import SIGNALS
from normviz._engine.penalties import Ridge
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from tests.app.driver import wait_until
from tests.app.inspection import stale_numbers, unusable_controls
from tests.views.showing import sample

SCENE = sample("two-class").with_selection(test_share=0.3).with_subject(folds=4)
DATA = Evaluator()(Queries(SCENE).data)


def by_auc(**model):
    return normviz.cross_validate(DATA.X, DATA.y, loss="logistic", metric="auc", folds=4, **model)


def test_the_buttons_the_models_and_the_scores_follow_the_metric(open_window):
    app = open_window(SCENE, ["validation"])
    view, scores, models = (
        app.view("validation"),
        app.docks["validation"].scores,
        app.window.penalty_panel.models,
    )
    app.choose(view.metric_box, "auc")
    app.click(view.min_button)
    assert app.scene.alpha == by_auc().alpha_min and "AUC is greatest" in view.picture.sentence
    assert not scores.isVisible()
    app.click(view.scores_box)
    app.edit(lambda scene: scene.with_added_model(Ridge()))
    app.click(models.best_button)
    assert app.scene.models[1].alpha == by_auc(penalty="ridge").alpha_min

    app.type_in(app.window.alpha_panel.box, "0.07")
    fit = normviz.fit(DATA.X, DATA.y, loss="logistic", alpha=0.07)
    training, test = (
        roc_auc_score(y, fit.predict(X)) for X, y in ((DATA.X, DATA.y), (DATA.X_test, DATA.y_test))
    )
    expected = [number(float(each), 4) for each in (training, by_auc(alphas=[0.07]).mean[0], test)]
    assert [scores.item(row, 2).text() for row in range(3)] == expected
    assert [models.table.text(0, column) for column in (VALIDATION, TEST)] == expected[1:]

    app.choose(app.window.penalty_panel.loss_box, "squared")
    assert (view.metric_box.currentText(), scores.rows()[0][1:]) == ("mean squared error", ["RMSE", "R²"])


def test_the_scores_leave_the_controls_usable_and_go_with_the_table(open_window):
    app = open_window(SCENE, ["validation", "coefficients", "fit"])
    dock = app.docks["validation"]
    app.click(dock.view.scores_box)
    for metric in dock.view.metric_box.values:
        app.choose(dock.view.metric_box, metric)
        assert dock.scores.isVisible()
        assert unusable_controls(dock) + stale_numbers(dock, app.scene, Evaluator()) == []
    app.edit(lambda scene: scene.with_signal(SIGNALS["steps"]))
    assert app.scene.is_signal and not dock.scores.isVisible()


def test_a_metric_that_is_refused_can_be_left_again(open_window):
    app = open_window(SCENE.with_subject(folds=len(DATA.y) // 2 + 5, metric="auc"), ["validation"])
    view = app.view("validation")
    assert "both classes" in view.figure.message.text
    app.choose(view.metric_box, "error")
    assert view.picture.errors.title == view.metric_box.currentText() == "share misclassified"


def test_predictions_are_saved_but_never_over_their_table(open_window, tmp_path):
    app, new, saved = open_window(SCENE, ["coefficients"]), tmp_path / "new.csv", tmp_path / "p.csv"
    rows = pd.DataFrame(DATA.X_test[:3], columns=DATA.names).assign(name=["Al", "Bo", "Cy"])
    rows.iloc[1, 0] = np.nan
    rows.to_csv(new, index=False)
    before = new.read_text()
    for to, said in ((new, "is an input"), (saved, "Row 3")):
        app.window.exports.predictions()
        app.choose_file(new)
        app.choose_file(to)
        wait_until(lambda said=said: said in app.window.refusal.label.text())
    expected = normviz.fit(DATA.X, DATA.y, loss="logistic", alpha=app.scene.alpha).predict(DATA.X_test[:3])
    found = pd.read_csv(saved)
    assert new.read_text() == before and found["name"].tolist() == ["Al", "Bo", "Cy"]
    assert found["prediction"].tolist() == pytest.approx([expected[0], np.nan, expected[2]], nan_ok=True)

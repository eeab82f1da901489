"""Several models, a view opened twice, and the search for a feature, worked as a user would."""

from itertools import combinations

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

import normviz
from normviz._app.panels.model_table import ALPHA, NAME, REMOVE, SIZE, TEST, VALIDATION
from normviz._data.generators import Sparse
from normviz._data.table import Table
from normviz._engine.penalties import Ridge
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Scene
from normviz._model.view_options import CoefficientOptions, PathOptions
from tests.app import inspection
from tests.app.driver import LEFT
from tests.views.showing import sample

Key = Qt.Key
DIABETES = normviz.load("sample:diabetes")


@pytest.fixture
def app(open_window):
    """The lasso, and ridge beside it."""
    app = open_window(sample("diabetes", alpha=10.0), ["coefficients"])
    assert not models(app).isVisible()
    app.click(app.window.compare_button)
    return app


def models(app):
    return app.window.penalty_panel.models


def penalties(app):
    return [model.penalty.id for model in app.scene.models]


def alphas(app):
    return [model.alpha for model in app.scene.models]


def has_equal_losses(app):
    X, y = DIABETES.X, DIABETES.y
    fits = (normviz.fit(X, y, penalty=model.penalty.id, alpha=model.alpha) for model in app.scene.models)
    errors = [np.mean((fit.predict(X) - y) ** 2) for fit in fits]
    return np.ptp(errors) < 1e-3 * errors[0]


def click(app, place, column):
    table = models(app).table
    QTest.mouseClick(
        table.viewport(), LEFT, pos=table.visualItemRect(table.item(2 * place + 1, column)).center()
    )
    app.settle()


def test_one_click_adds_a_model_chooses_one_or_removes_one_and_each_is_undone(app):
    scenes = [app.scene]
    assert (penalties(app), app.scene.current, alphas(app)[0]) == (["lasso", "ridge"], 1, 10)
    app.click(app.window.compare_button)
    assert (
        len(set(penalties(app))) == 3 and has_equal_losses(app) and not app.window.compare_button.isVisible()
    )
    scenes.append(app.scene)
    click(app, 0, ALPHA)
    assert app.window.alpha_panel.box.text() == "10" and "Lasso" in app.window.alpha_panel.name.text()
    assert app.scene.models == scenes[-1].models
    scenes.append(app.scene)
    click(app, 1, REMOVE)
    assert penalties(app) == ["lasso", "elastic-net"] and inspection.faults(app) == []
    for scene in reversed(scenes):
        app.shortcut("Ctrl+Z")
        assert app.scene == scene and inspection.faults(app) == []


def test_the_keys_do_the_same(app):
    app.press(models(app).table, Key.Key_Up)
    assert app.scene.current == 0
    app.shortcut("Ctrl+D")
    app.shortcut("Ctrl+J")
    app.press(models(app).table, Key.Key_Delete)
    assert penalties(app) == ["ridge", "elastic-net"]
    for _ in range(2):
        app.shortcut("Ctrl+Shift+D")
    assert penalties(app) == ["elastic-net"] and not models(app).isVisible()
    assert app.window.alpha_panel.name.text() == "α =" and not app.window.refusal.isVisible()


def test_a_linked_drag_never_waits_for_the_solver_and_the_switch_parts_the_alphas(app):
    slider = app.window.alpha_panel.slider
    for step in (5000, 6000):
        before = alphas(app)
        slider.setValue(step)  # and no event is handled before the checks
        assert app.session.intended is app.scene and alphas(app)[0] != before[0] and has_equal_losses(app)
    app.click(models(app).link_box)
    lasso = alphas(app)[0]
    app.type_in(app.window.alpha_panel.box, "0.01")
    assert alphas(app) == [lasso, 0.01]
    app.click(models(app).link_box)
    assert alphas(app)[1] == 0.01 and has_equal_losses(app)


def test_the_added_model_s_penalty_and_loss_leave_the_first_alone(app):
    panel, first = app.window.penalty_panel, app.scene.models[0]
    app.choose(panel.penalty_box, "linf")
    assert has_equal_losses(app) and not models(app).note.isVisible()
    app.choose(panel.penalty_box, "ridge")
    app.choose(panel.loss_box, "poisson")
    assert app.scene.models[0] == first and app.scene.model.loss.id == "poisson"
    assert models(app).note.isVisible()


def test_a_held_alpha_stays_and_the_other_follows(app):
    held = app.scene.alpha
    app.click(app.window.penalty_panel.hold_box)
    app.choose(app.window.penalty_panel.penalty_box, "elastic-net")
    assert app.scene.alpha == held and has_equal_losses(app)


def test_each_goes_to_its_best_alpha_and_the_table_has_its_errors(app):
    app.edit(lambda scene: scene.with_selection(test_share=0.25))
    app.click(models(app).best_button)
    data, table = (
        Evaluator()(Queries(sample("diabetes").with_selection(test_share=0.25)).data),
        models(app).table,
    )
    assert not models(app).link_box.isChecked() and not table.isColumnHidden(TEST)
    for place, penalty in enumerate(penalties(app)):
        curve = normviz.cross_validate(data.X, data.y, penalty=penalty)
        fit = normviz.fit(data.X, data.y, penalty=penalty, alpha=curve.alpha_min)
        test = np.mean((fit.predict(data.X_test) - data.y_test) ** 2)
        shown = [float(table.text(place, column)) for column in (SIZE, VALIDATION, TEST)]
        assert alphas(app)[place] == curve.alpha_min
        assert shown == pytest.approx([np.count_nonzero(fit.coef), curve.mean.min(), test], rel=2e-4)


def test_too_few_rows_for_the_folds_cost_only_the_validation_error(open_window):
    few = Table.from_arrays("few", ["a", "b", "y"], DIABETES.X[:6, 2:5])
    app = open_window(Scene.of(few).with_added_model(Ridge()), ["coefficients"])
    table = models(app).table
    assert (table.text(1, SIZE), table.text(1, VALIDATION)) == ("2", "–")
    app.click(models(app).best_button)
    assert "folds" in app.window.refusal.label.text() and models(app).link_box.isChecked()


def test_the_link_and_the_choice_are_saved_and_come_back_in_a_talk(app, open_window, tmp_path):
    app.type_in(app.window.alpha_panel.box, "3")
    linked = alphas(app)
    app.window.editor.editing.add()
    assert "Ridge (L2), α = 3" in app.window.editor.dialog.slides.item(0).text()
    app.click(models(app).link_box)
    app.shortcut("Ctrl+S")
    app.choose_file(file := tmp_path / "s.normviz")
    other = open_window(views=["coefficients"])
    other.open(file)
    assert (alphas(other), other.scene.current, models(other).link_box.isChecked()) == (linked, 1, False)
    other.shortcut("PgDown")
    assert alphas(other) == linked and models(other).link_box.isChecked()


@pytest.mark.parametrize("language", ["en", "zh"])
def test_three_models_fit_the_column_of_a_small_screen_and_give_their_room_back(open_window, language):
    app = open_window(sample("two-class").with_selection(test_share=0.2), ["coefficients"], language=language)
    app.click(app.window.penalty_panel.fold)
    app.rest()
    size, column = app.window.size(), app.layout.data.size()
    for _ in range(2):
        app.click(app.window.compare_button)
    app.choose(app.window.penalty_panel.loss_box, "squared")
    app.rest()
    table = models(app).table
    assert app.window.size() == size and app.layout.data.width() == column.width()
    named = [
        cell for row in range(6) if (cell := table.item(row, NAME)).text() and not table.isRowHidden(row)
    ]
    assert len(named) == 3
    for cell in named:
        area = table.visualItemRect(cell)
        assert table.viewport().rect().contains(area)
        assert area.width() > table.fontMetrics().horizontalAdvance(cell.text()) + table.iconSize().width()
    for _ in range(2):
        click(app, 1, REMOVE)
    app.rest()
    assert app.layout.data.size() == column


def test_a_duplicate_starts_with_the_view_s_options_and_then_has_its_own(open_window):
    app = open_window(sample("diabetes").with_options(PathOptions, against="norm"), ["path"])

    def axes():
        return [app.scene.seen_from(each).options_of(PathOptions).against for each in ("path", "path#2")]

    assert not app.docks["path"].duplicate_button.isVisible()
    QTest.mouseMove(app.window.windowHandle(), app.docks["path"].geometry().center())
    app.click(app.docks["path"].duplicate_button)
    assert app.layout.arrangement == (("path",), ("path#2",)) and axes() == ["norm", "norm"]
    app.choose(app.view("path#2").controls.findChild(QComboBox), "alpha")
    assert axes() == ["norm", "alpha"]


def test_duplicates_stop_before_they_outgrow_the_window(open_window):
    app = open_window(views=["coefficients"])
    size = app.window.size()
    for _ in range(9):
        app.docks["coefficients"].duplicate_action.trigger()
    app.rest()
    assert [len(column) for column in app.layout.arrangement] == [3, 3, 3] and app.window.size() == size
    assert "no room" in app.window.refusal.label.text()


def search(app, text):
    box = app.window.data_panel.search
    box.setFocus()
    box.selectAll()
    QTest.keyClicks(box, text)
    app.press(QApplication.activePopupWidget() or box, Key.Key_Return)


def test_a_search_picks_a_feature_in_every_view(open_window):
    app = open_window(Scene.of(Sparse(rows=30, columns=300)), ["path", "coefficients"])
    box = app.window.data_panel.search
    assert box.isVisible()
    for text, found in (("X21", "x21"), ("87", "x87")):
        search(app, text)
        assert box.text() == app.view("path").highlighted == app.view("coefficients").highlighted == found
    search(app, "gene")
    assert "No feature has “gene”" in app.window.refusal.label.text() and app.scene.subject.picked == "x87"
    app.shortcut("Ctrl+Z")
    assert box.text() == "x21"
    box.selectAll()
    app.press(box, Key.Key_Delete)
    assert app.view("path").highlighted is None


def test_few_features_have_a_search_only_when_it_is_asked_for(open_window):
    app = open_window(sample("diabetes"), ["coefficients"])
    assert not app.window.data_panel.search.isVisible()
    app.shortcut("Ctrl+F")
    assert app.window.data_panel.search.hasFocus()
    search(app, "bm")
    assert app.scene.subject.picked == "bmi"


def test_a_feature_that_is_found_is_in_sight_in_the_table_and_covers_no_name(open_window):
    scene = Scene.of(Sparse(rows=30, columns=300)).with_options(CoefficientOptions, table=True)
    app = open_window(scene, ["path", "coefficients"])
    search(app, "x287")
    table, panel = app.view("coefficients").table, app.view("path").panels[0]
    assert table.viewport().rect().contains(table.visualRect(table.model().index(286, 0)))
    placed = [*panel.cursor_names.placed(), *panel.lit_name.placed()]
    assert len(placed) > 3 and sum(label.text.startswith("x287 = ") for label, _ in placed) == 1
    assert not any(a.adjusted(0, 1, 0, -1).intersects(b) for (_, a), (_, b) in combinations(placed, 2))

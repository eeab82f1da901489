"""The controls of losses, penalties and columns, in the window."""

import json
from dataclasses import dataclass

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QInputDialog

import normviz
from normviz._app.panels.columns import LOCK, NAME
from normviz._app.panels.objective import objective_lines
from normviz._cli.main import main
from normviz._data.table import Table
from normviz._engine.losses import LOSSES
from normviz._engine.parameters import Parameter
from normviz._engine.penalties import PENALTIES, make_penalty
from normviz._engine.penalties.mcp import MCP
from normviz._engine.problem import Problem
from normviz._model.scene import Scene
from normviz._model.scene_file.reading import read_document
from tests.app.driver import LEFT
from tests.views.showing import sample

Key = Qt.Key
DIABETES = normviz.load("sample:diabetes")
X, Y = DIABETES.X, DIABETES.y


@pytest.fixture
def app(open_window):
    return open_window(sample("diabetes"), ["coefficients"])


def coefficients(app):
    view = app.view("coefficients")
    headings, *rows = view.as_rows(view.picture)
    return np.array([row[headings.index("coefficient")] for row in rows if row[0] in DIABETES.names])


def shows(app, columns=slice(None), **model):
    """Whether the fit on show is that of the public function."""
    return coefficients(app) == pytest.approx(
        normviz.fit(X[:, columns], Y, alpha=app.scene.alpha, **model).coef, abs=1e-6
    )


def on_offer(app):
    return {name: each for (_, name), each in app.window.penalty_panel.parameters.items() if each.isVisible()}


def cell(app, name, column):
    model = app.window.data_panel.columns.model()
    return model.index([each.name for each in model.columns].index(name), column)


def click(app, name, column):
    columns = app.window.data_panel.columns
    columns.scrollTo(cell(app, name, column))
    area = columns.visualRect(cell(app, name, column))
    point = area.center()
    point.setX(point.x() if column == LOCK else area.left() + 10)
    QTest.mouseClick(columns.viewport(), LEFT, pos=point)
    app.settle()


def from_menu(app, name, words):
    columns = app.window.data_panel.columns
    columns.scrollTo(cell(app, name, NAME))
    point = columns.visualRect(cell(app, name, NAME)).center()
    place = columns.viewport().mapToGlobal(point)
    QApplication.sendEvent(
        columns.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, place)
    )
    menu = QApplication.activePopupWidget()
    menu.setActiveAction(next(each for each in menu.actions() if words in each.iconText()))
    app.press(menu, Key.Key_Return)


def test_each_parameter_has_a_control_only_while_it_applies_and_the_window_never_grows(app):
    panel, size = app.window.penalty_panel, app.window.size()
    app.choose(panel.loss_box, "huber")
    formulas = set()
    for kind in PENALTIES:
        app.choose(panel.penalty_box, kind.id)
        assert set(on_offer(app)) == {"delta", *kind.declared()} - {"p"}
        assert panel.p_dial.isVisible() == (kind.id in ("ridge", "lasso", "lp", "linf", "l0"))
        assert app.scene.penalty.id == kind.id and app.window.size() == size
        formulas.add(panel.objective.formulas[-1].svg)
    assert len(formulas) == len(PENALTIES)
    app.choose(panel.loss_box, "squared")
    assert "delta" not in on_offer(app)


def test_gamma_is_slid_or_typed_and_a_bad_one_is_refused(app):
    app.choose(app.window.penalty_panel.penalty_box, "scad")
    gamma = on_offer(app)["gamma"]
    assert gamma.box.text() == "3.7" and not gamma.auto_button.isVisible()
    app.press(gamma.slider, Key.Key_Home)
    assert 2 < app.scene.penalty.gamma < 2.1
    app.type_in(gamma.box, "5")
    assert shows(app, penalty="scad", gamma=5)
    for text, cause in (("2", "above 2"), ("x", "must be a number")):
        app.type_in(gamma.box, text)
        assert cause in app.window.refusal.label.text() and gamma.box.text() == "5"


def test_delta_shows_its_default_and_goes_back_to_it(app):
    panel, default = app.window.penalty_panel, np.subtract(*np.percentile(Y, [75, 25])) / 10
    assert panel.loss_box.values == [kind.id for kind in LOSSES if kind.id != "logistic"]
    app.choose(panel.loss_box, "huber")
    delta, alpha = on_offer(app)["delta"], app.scene.alpha
    assert float(delta.box.text()) == pytest.approx(default) and delta.auto_button.isChecked()
    assert shows(app, loss="huber")
    app.type_in(delta.box, "0.5")
    assert shows(app, loss="huber", delta=0.5) and not delta.auto_button.isChecked()
    assert coefficients(app).any()  # which the old α would not have left
    app.click(delta.auto_button)
    assert app.scene.alpha == pytest.approx(alpha) and shows(app, loss="huber", delta=default)


@pytest.mark.parametrize("loss", ["poisson", "huber"])
def test_another_loss_gets_an_alpha_that_shows_the_penalty(app, loss):
    app.type_in(app.window.alpha_panel.box, "1000")
    app.choose(app.window.penalty_panel.loss_box, loss)
    assert 0 < np.count_nonzero(coefficients(app)) < 10 and shows(app, loss=loss)


def test_a_lock_is_clicked_or_pressed_and_undone(app):
    click(app, "sex", LOCK)
    assert shows(app, penalty_factor=[1, 0, *[1] * 8])
    assert "is unpenalised" in cell(app, "sex", LOCK).data(Qt.ItemDataRole.ToolTipRole)
    for key in (Key.Key_Left, Key.Key_Up, Key.Key_Right, Key.Key_Space):
        app.press(app.window.data_panel.columns, key)
    assert shows(app, penalty_factor=[0, 0, *[1] * 8])
    click(app, "sex", LOCK)
    assert shows(app, penalty_factor=[0, *[1] * 9])
    app.shortcut("Ctrl+Z")
    assert [cell(app, name, LOCK).data(Qt.ItemDataRole.UserRole) for name in ("age", "sex", "bmi")] == [
        0,
        0,
        1,
    ]


def test_a_column_s_menu_gives_a_factor_row_weights_and_an_offset(app, tmp_path):
    from_menu(app, "bmi", "Penalty factor")
    dialog = app.window.findChild(QInputDialog)
    dialog.setDoubleValue(2.5)
    dialog.accept()
    from_menu(app, "age", "row weights")
    from_menu(app, "sex", "offset")
    assert shows(app, slice(2, None), penalty_factor=[2.5, *[1] * 7], sample_weight=X[:, 0], offset=X[:, 1])
    assert cell(app, "age", NAME).data() == "age  (row weights)"
    app.shortcut("Ctrl+S")
    app.choose_file(tmp_path / "s.normviz")
    assert read_document(tmp_path / "s.normviz").shown.scene.subject.selection == app.scene.subject.selection

    from_menu(app, "s6", "row weights")  # and age is left out, not made a feature
    click(app, "sex", NAME)
    assert shows(app, slice(1, 9), penalty_factor=[1, 2.5, *[1] * 6], sample_weight=X[:, 9])


def test_refused_row_weights_leave_the_list_as_it_was(open_window):
    app = open_window(Scene.of(Table.from_arrays("t", ["age", "sex", "y"], X[:, :3] - 40)), ["coefficients"])
    from_menu(app, "age", "row weights")
    first = cell(app, "age", NAME)
    assert "cannot be negative" in app.window.refusal.label.text()
    assert (
        first.data(Qt.ItemDataRole.CheckStateRole) == Qt.CheckState.Checked and "weights" not in first.data()
    )


@dataclass(frozen=True)
class Marked(MCP):
    id = "marked"
    mark: float = Parameter("m", lambda: "a mark", 0, 10).field(4.0)


def test_a_new_penalty_s_parameter_gets_its_control_flag_and_field(open_window, tmp_path, capsys):
    PENALTIES.append(Marked)
    try:
        app = open_window(views=["coefficients"])
        app.choose(app.window.penalty_panel.penalty_box, "marked")
        app.press(on_offer(app)["mark"].slider, Key.Key_End)
        app.shortcut("Ctrl+S")
        app.choose_file(file := tmp_path / "s.normviz")
        assert read_document(file).shown.scene.penalty == Marked(mark=10)
        assert main(["fit", "sample:diabetes", "--mark", "2", "--json"]) == 0
        report = json.loads(capsys.readouterr().out)
        assert list(report.items())[:3] == [("penalty", "marked"), ("gamma", 3.0), ("mark", 2.0)]
        assert main(["fit", str(file), "--mark", "11"]) == 2 and "from 0 to 10" in capsys.readouterr().err
    finally:
        PENALTIES.remove(Marked)


def test_the_objective_on_show_has_the_offset_the_weights_and_the_factors():
    X, y = np.random.RandomState(0).rand(9, 2), np.arange(9.0)

    def written(penalty="lasso", **model):
        return " ".join(line.latex for line in objective_lines(Problem(X, y, **model), make_penalty(penalty)))

    marks = {"offset": "+ o", "sample_weight": "v_i", "penalty_factor": "f_j"}
    for name, values in (("offset", y), ("sample_weight", y), ("penalty_factor", [0, 1])):
        assert [each for each, mark in marks.items() if mark in written(**{name: values})] == [name]
    assert "Z_g w_g" in written("group-lasso") and "Z_g" not in written("group-lasso", standardize=False)

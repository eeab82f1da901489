"""The main job, with the mouse and the keys."""

import math
import sys

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QGuiApplication
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDockWidget,
    QLineEdit,
)

import normviz
from normviz._data.samples import SAMPLES
from normviz._engine.penalties import L0, Ridge
from normviz._model.topics import topics
from normviz._views.catalogue import VIEWS
from normviz._views.kit.lines import Lines
from tests.app import inspection
from tests.app.driver import LEFT, wait_until
from tests.views.showing import sample

Key = Qt.Key
MARKUP_NAME = "&amp;.csv" if sys.platform == "win32" else "<b>.csv"  # Windows allows no < in a name
DIABETES = normviz.load("sample:diabetes")


def weights(alpha, columns=slice(None), **model):
    X = DIABETES.X[:, columns]
    return normviz.fit(X, DIABETES.y, alpha=alpha, **model).coef * X.std(axis=0)


def drop(app, file):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(file))])
    app.window.dropEvent(
        QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    )
    app.settle()


def test_it_opens_on_a_corner_with_all_columns_one_click_away(open_window):
    app = open_window()
    np.testing.assert_allclose(app.view("contour").panels[0].solution.points[0], weights(29, [2, 7]))
    assert app.view("contour").panels[0].solution.points[0, 1] == 0
    app.click(app.view("contour").widen_button)
    np.testing.assert_allclose(app.view("coefficients").chart.bars.corners[:, 2], weights(29))


def test_dragging_alpha_moves_every_view_to_the_exact_fit_without_a_new_path(open_window):
    app = open_window(sample("diabetes"))
    slider, before = app.window.findChild(QAbstractSlider, "alpha_slider"), app.scene.alpha
    path, start = (
        app.view("path").picture.curves.path,
        round(slider.width() * slider.value() / slider.maximum()),
    )
    app.drag_through(slider, [QPoint(start - by, slider.height() // 2) for by in (3, 60, 170)])
    exact = weights(app.scene.alpha)
    assert app.scene.alpha < before / 3 and app.view("path").picture.curves.path is path
    np.testing.assert_allclose(app.view("coefficients").chart.bars.corners[:, 2], exact)
    np.testing.assert_allclose(sorted(app.view("path").panels[0].dots.points[:, 1]), sorted(exact))
    np.testing.assert_allclose(
        app.view("contour").panels[0].solution.points[0],
        exact[list(app.view("contour").picture.current.stage.pair)],
    )
    app.shortcut("Ctrl+Z")
    assert app.scene.alpha == before


def test_alpha_by_keys_by_typing_by_the_cursor_and_by_playing(open_window):
    app = open_window()
    panel, path = app.window.alpha_panel, app.view("path")
    app.press(panel.slider, Key.Key_Left)
    assert 27 < app.scene.alpha < 29
    for text, alpha in (("0", 0), ("e^-18", math.exp(-18)), ("nonsense", math.exp(-18)), ("10", 10)):
        app.type_in(panel.box, text)
        assert app.scene.alpha == alpha and app.window.refusal.isVisible() == (text == "nonsense")
    app.drag(path, path.panels[0].plot, (1, 20), (0, 20))
    assert app.scene.alpha == pytest.approx(1, rel=0.03)
    app.click(panel.play_button)
    wait_until(lambda: app.scene.alpha > 1.2)
    app.click(panel.play_button)
    app.shortcut("Ctrl+Z")
    assert app.scene.alpha == pytest.approx(1, rel=0.03)


def test_a_new_penalty_keeps_the_loss_unless_alpha_is_held(open_window):
    app = open_window(sample("diabetes", alpha=1.0))
    box, loss = app.window.findChild(QComboBox, "penalty_box"), app.view("path").picture.fit.loss
    app.choose(box, "ridge")
    assert app.view("path").picture.fit.loss == pytest.approx(loss, rel=1e-4)
    np.testing.assert_allclose(
        app.view("path").picture.fit.weights, weights(app.scene.alpha, penalty="ridge")
    )
    alpha = app.scene.alpha
    app.click(app.window.penalty_panel.hold_box)
    app.choose(box, "lp")
    app.press(app.window.penalty_panel.p_dial.slider, Key.Key_Home)
    assert (app.scene.penalty, app.scene.alpha) == (L0(), alpha)
    for _ in range(10):
        app.press(app.window.penalty_panel.p_dial.slider, Key.Key_Right)
    assert "not proven" in app.window.alpha_panel.verdict.text()


def test_a_feature_lights_up_in_every_view(open_window):
    app = open_window(sample("diabetes"))
    bars = app.view("coefficients")
    app.click_at(bars, bars.chart.plot, (5, -2))
    assert (
        app.scene.subject.picked == "bmi"
        and [app.view(id).highlighted for id in ("contour", "path")] == ["bmi"] * 2
    )
    app.hover(bars, bars.chart.plot, (5, -8))
    assert app.view("path").highlighted == "s5"
    app.click(bars.copy_button)
    assert QGuiApplication.clipboard().text().splitlines()[3].startswith("bmi\t")


def test_a_dropped_file_opens_and_a_bad_one_costs_nothing(open_window, tmp_path):
    app, good, bad = open_window(), tmp_path / MARKUP_NAME, tmp_path / "bad.csv"
    good.write_text("age<30;b;y\n" + "".join(f"{n},5;{n % 3};{n * n}\n" for n in range(9)))
    bad.write_bytes(bytes(range(256)))
    drop(app, good)
    assert app.view("path").picture.curves.features.names == ("age<30", "b")
    assert app.window.settings.recent_files() == [good]
    before = app.scene
    drop(app, bad)
    assert app.scene is before
    assert "not text" in app.window.refusal.label.text() + app.window.table_window.problem.text()


def test_a_stray_word_is_mended_in_the_table_window(open_window):
    app = open_window(views=["ball"])  # which shows no data, and so makes way
    rows = [f"{'oops' if n == 4 else n * 1.5}\t{n % 3}\t{n * n}" for n in range(30)]
    QGuiApplication.clipboard().setText("\n".join(["a\tb\ty", *rows]))
    app.shortcut("Ctrl+V")
    table = app.window.table_window
    assert (
        table.isVisible()
        and "row 6" in table.problem.text()
        and app.scene.subject.origin == SAMPLES["diabetes"]
    )
    cells = table.cells.model()
    assert (cells.headerData(4, Qt.Orientation.Vertical), cells.index(4, 0).data()) == (6, "oops")
    app.choose(table.kind_box, "number")
    assert app.view("contour").picture.current.stage.problem.rows == 29


def test_generators_have_controls(open_window):
    app = open_window()
    app.choose(app.window.data_panel.source_box, SAMPLES["sparse"])
    (form,) = app.window.data_panel.generator.forms.values()
    app.type_in(
        next(box for box in form.findChildren(QAbstractSpinBox) if box.accessibleName() == "Columns"), "7"
    )
    assert len(app.view("coefficients").picture.truth) == 7


def test_the_layout_is_remembered_and_can_be_reset(open_window):
    app = open_window()
    app.shortcut("Ctrl+2")
    app.close()
    app = open_window()
    assert app.layout.arrangement == (("ball",), ("min-norm",)) and app.view("contour") is None
    app.layout.reset()
    app.settle()
    assert app.layout.arrangement == (("contour",), ("path", "coefficients"))
    named = open_window(views=["eigen", "fit"]).window
    assert [id for id in VIEWS if named.findChild(QDockWidget, f"dock_{id}").isVisible()] == ["fit", "eigen"]


def test_a_duplicate_is_remembered_in_its_place(open_window):
    app = open_window()
    app.window.duplicate("path")
    app.rest()
    shown = app.layout.arrangement
    app.close()
    app = open_window()
    app.rest()
    assert app.layout.arrangement == shown and app.view("path#2").picture is not None
    app.docks["path#2"].close()
    app.close()
    assert "path#2" not in open_window().docks


@pytest.mark.parametrize(
    "settings",
    [
        b"\xff\x00\x01garbage",
        b"[General]\ntheme=9\ntext_size=big\nlanguage=1,2\nlayout=@ByteArray(abc)\n"
        b"duplicates=x#2 path#3 #\ngeometry=7\nrecent_files=@Invalid()",
    ],
)
def test_damaged_settings_do_not_stop_a_start(open_window, tmp_path, settings):
    (tmp_path / "settings" / "normviz").mkdir(parents=True)
    (tmp_path / "settings" / "normviz" / "normviz.ini").write_bytes(settings)
    assert open_window(language=None).view("path").picture is not None


def test_the_sandbox_and_the_ball_s_edge_can_be_dragged(open_window):
    app = open_window(sample("sandbox"))
    view = app.view("contour")
    panel = view.panels[0]
    app.drag(view, panel.plot, (2.4, 0.9), (-1, 2))
    np.testing.assert_allclose(app.view("coefficients").picture.unpenalised.weights, [-1, 2], atol=0.05)
    app.drag(view, panel.plot, panel.sandbox.points[1], (0.8, 2))
    assert (app.scene.subject.origin.angle + 90) % 180 == pytest.approx(
        90, abs=3
    ) and app.scene.subject.origin.stretch > 3
    app.drag(view, panel.plot, panel.edge.points[0], (0, -1))
    assert np.abs(panel.solution.points).sum() == pytest.approx(1, abs=0.05)
    app.drag(view, panel.plot, panel.edge.points[0], (0, -3.6))
    assert app.scene.alpha == 0 and "inside the constraint region" in view.figure.sentence.text


def test_points_are_added_dragged_and_removed(open_window):
    app = open_window(sample("polynomial"), ["fit"])
    view = app.view("fit")
    app.click_at(view, view.plot, (0.1, -1.5))
    app.drag(view, view.plot, view.handles.points[-1], (0.3, -1))
    assert len(view.handles.points) == 11 and view.handles.points[-1] == pytest.approx((0.3, -1), abs=0.02)
    view.plot.right_clicked.emit(view.handles.points[0])
    app.settle()
    assert len(view.handles.points) == 10
    for _ in range(3):
        app.shortcut("Ctrl+Z")
    np.testing.assert_array_equal(view.handles.points[:, 1], normviz.load("sample:polynomial").y)


def test_handles_move_by_keyboard_and_descent_steps(open_window):
    app = open_window(views=["ball", "descent", "validation"])
    app.press(app.view("ball").figure, Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    assert app.view("ball").picture.options.a[0] > 1
    app.click(app.view("descent").step_button)
    assert app.view("descent").picture.step == 2
    app.click(app.view("validation").one_se_button)
    assert app.scene.alpha == normviz.cross_validate(DIABETES.X[:, [2, 7]], DIABETES.y).alpha_1se
    app.click(app.view("validation").shuffle_button)
    assert len(app.view("validation").panels[0].earlier.polylines) == 1


def test_a_view_that_does_not_apply_offers_the_click_that_makes_it(open_window):
    app = open_window(sample("khan"), ["network"])
    assert "100 inputs" in app.view("network").figure.message.text
    app.click(app.window.docks["network"].remedy_button)
    assert app.view("network").picture.epoch == 2000


def test_a_long_job_streams_and_can_be_cancelled(open_window):
    app = open_window(sample("breast-cancer"), ["path"])
    app.layout.show_views((("resample",),))
    wait_until(lambda: app.view("resample").picture is not None)
    app.session.cancel()
    app.settle()
    assert (
        len(app.view("resample").picture.cloud) < 50
        and app.window.docks["resample"].remedy_button.text() == "Resume"
    )


def test_a_view_that_fails_says_so_and_the_rest_carry_on(open_window, monkeypatch, caplog):
    app = open_window()
    broken, draw = app.view("contour").panels[0].touching, Lines.draw
    monkeypatch.setattr(Lines, "draw", lambda self, painter: 1 / 0 if self is broken else draw(self, painter))
    app.edit(lambda scene: scene.with_model(alpha=5.0))
    wait_until(lambda: "ZeroDivisionError" in app.view("contour").figure.message.text)
    assert app.view("path").picture.fit.alpha == 5 and "failed to paint" in caplog.text
    caplog.clear()


def test_alpha_in_another_tool_s_terms(open_window):
    app = open_window(sample("diabetes", penalty=Ridge(), alpha=1.0))
    app.shortcut("Ctrl+K")
    assert app.window.conventions_panel.boxes[0].text() == "442"
    app.type_in(app.window.conventions_panel.boxes[0], "1")
    assert app.scene.alpha == 1 / 442


def test_every_control_has_a_name(open_window):
    app = open_window()
    for arrangement in (each.example.views for each in topics().values() if not each.under):
        app.layout.show_views(arrangement)
        app.settle()
    kinds = QAbstractSlider, QComboBox, QAbstractSpinBox, QLineEdit, QAbstractButton
    controls = [
        each
        for kind in kinds
        for each in app.window.findChildren(kind)
        if each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    own = [
        each
        for each in controls
        if not isinstance(each.parent(), QAbstractSpinBox)
        and not each.objectName().startswith("qt_")
        and each.isVisibleTo(each.parent())
    ]
    assert len(own) > 60
    assert [
        (each, each.parent())
        for each in own
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()))
    ] == []


def test_a_wider_window_gives_its_room_to_the_views(open_window):
    driver = open_window()
    panel, view = driver.layout.panels[0], driver.window.docks["contour"]
    before = panel.width(), view.width()
    driver.window.resize(1920, 1080)
    driver.settle()
    assert panel.width() == before[0] < 400
    assert view.width() > before[1] + 200


def test_a_crowded_data_panel_scrolls_rather_than_overlaps(open_window):
    panel = open_window(sample("penguins"), size=(1366, 560)).window.data_panel
    QApplication.processEvents()
    assert panel.verticalScrollBar().maximum() > 0
    assert panel.columns.geometry().bottom() < panel.form.y()
    assert panel.form.height() >= panel.form.sizeHint().height()
    assert panel.notices.height() >= panel.notices.heightForWidth(panel.notices.width())


def test_a_message_hides_neither_the_lesson_nor_a_control(open_window):
    app = open_window()
    window = app.window
    window.guide.start("zeros")
    window.stage.show_all(True)
    app.rest()
    window.refusal.say("Your own work was saved.")
    controls = [dock.view.controls for dock in app.docks.values() if dock.isVisible()]
    for part in (window.guide.column, window.alpha_panel, window.penalty_panel, *controls):
        assert not window.refusal.geometry().intersects(
            part.rect().translated(part.mapTo(window, part.rect().topLeft()))
        )


def test_views_change_before_a_maximised_window_has_room_for_its_remembered_layout(open_window):
    """Qt keeps that layout for later, and would crash on the docks that have left it."""
    app = open_window(size=(3000, 2000))
    app.window.guide.start("zeros", 1)
    app.settle()
    app.window.showMaximized()
    old = app.window
    app.window.appearance.set_text_size(130)
    wait_until(lambda: app.window is not old)
    app.rest()
    assert app.layout.arrangement == app.window.guide.page.slide.views
    assert inspection.faults(app) == []

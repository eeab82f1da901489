"""Scenes with several models or a view twice, and what the first release left on disk, in the window."""

import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtWidgets import QComboBox, QDockWidget

import normviz
from normviz._engine.penalties import LInf
from normviz._model.lessons import Lesson
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene_file.reading import read_document
from normviz._model.scene_file.writing import write_document
from normviz._model.slides import Document, Slide
from normviz._model.view_options import PathOptions
from tests.app import inspection
from tests.views.showing import three_models

FIXTURES = Path(__file__).parents[1] / "fixtures" / "scenes"
TWICE = (("path",), ("path#2",))


@pytest.fixture
def app(open_window, tmp_path):
    file = tmp_path / "three.normviz"
    write_document(Document(Slide(Evaluator()(resolve(three_models())), TWICE)), file)
    app = open_window()
    app.open(file)
    return app


def axes(app):
    boxes = [app.view(each).controls.findChild(QComboBox) for each in ("path", "path#2")]
    drawn = [app.view(each).picture.curves.axis.against for each in ("path", "path#2")]
    assert drawn == [box.values[box.currentIndex()] for box in boxes]
    return drawn


def test_a_view_open_twice_has_two_docks_with_options_of_their_own(app):
    assert app.layout.arrangement == TWICE and axes(app) == ["alpha", "norm"]
    assert app.window.findChild(QDockWidget, "dock_path") is app.docks["path"]
    app.choose(app.view("path#2").controls.findChild(QComboBox), "freedom")
    app.choose(app.view("path").controls.findChild(QComboBox), "norm")
    app.rest()
    assert axes(app) == ["norm", "freedom"] and inspection.faults(app) == []
    app.shortcut("Ctrl+Z")
    assert axes(app) == ["alpha", "freedom"]
    app.shortcut("Ctrl+S")
    saved = read_document(app.document.file).shown
    assert (
        saved.views == TWICE and saved.scene.seen_from("path#2").options_of(PathOptions).against == "freedom"
    )


def test_both_instances_are_offered_for_export_and_outlive_a_change_of_language(app, tmp_path):
    app.shortcut("Ctrl+E")
    assert app.window.exports.dialog.views == ["path", "path#2"]
    app.window.exports.dialog.save(tmp_path / "both.svg")
    app.settle()
    title = app.view("path").title()
    assert f"<title>{title}, {title}</title>" in (tmp_path / "both.svg").read_text(encoding="utf-8")
    app.window.appearance.set_language("zh")
    app.rest()
    assert app.layout.arrangement == TWICE and axes(app) == ["alpha", "norm"]


def test_the_controls_act_on_the_current_model_and_the_others_are_kept(app):
    first, _, third = app.scene.models
    assert app.window.penalty_panel.penalty_box.currentText() == app.scene.models[1].penalty.title()
    app.choose(app.window.penalty_panel.penalty_box, "linf")
    app.type_in(app.window.alpha_panel.box, "3")
    data = normviz.load("sample:diabetes")
    expected = normviz.fit(data.X, data.y, alpha=3, penalty="linf").coef * data.X.std(axis=0)
    np.testing.assert_allclose(app.view("path#2").picture.fit.weights, expected, rtol=1e-6)
    app.shortcut("Ctrl+S")
    saved = read_document(app.document.file).shown.scene
    assert (saved.models[0], saved.models[2], saved.penalty, saved.alpha) == (first, third, LInf(), 3)


def test_the_first_release_s_settings_and_recovery_copy_come_back(open_window, tmp_path):
    """Never remake these fixtures: they stand for the files that users hold."""
    folder = tmp_path / "settings" / "normviz"
    (folder / "recovery").mkdir(parents=True)
    shutil.copy(FIXTURES / "version-1-settings.ini", folder / "normviz.ini")
    shutil.copy(FIXTURES / "version-1.normviz", folder / "recovery" / "left.normviz")
    app = open_window()
    assert app.layout.arrangement == (("ball",), ("validation", "fit"))
    assert app.window.appearance.theme_name == "dark"
    app.window.offers.offer_copy()
    app.click(app.window.offers.copy_banner.buttons[0])
    assert app.layout.arrangement == (("contour",), ("path", "validation"))
    assert (app.scene.alpha, app.scene.subject.picked, len(app.document.talk)) == (0.2, "area", 2)


def test_version_2_s_settings_and_recovery_copy_come_back_with_the_student_s_progress(open_window, tmp_path):
    """Never remake these either."""
    folder = tmp_path / "settings" / "normviz"
    (folder / "recovery").mkdir(parents=True)
    shutil.copy(FIXTURES / "version-2-settings.ini", folder / "normviz.ini")
    shutil.copy(FIXTURES / "version-2.normviz", folder / "recovery" / "left.normviz")
    app = open_window()
    assert app.layout.arrangement == (("path",), ("path#2", "validation"))
    assert (app.window.appearance.theme_name, app.window.student.place) == ("dark", ("zeros", 2))
    app.window.offers.offer_copy()
    app.click(app.window.offers.copy_banner.buttons[0])
    record = app.window.student.record(Lesson("talk", "", app.document.talk))
    assert len(app.scene.models) == 3 and record.seen == {1, 2, 3}
    assert [record.is_right(step) for step in (1, 2, 3)] == [False, True, True]

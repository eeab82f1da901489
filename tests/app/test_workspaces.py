"""The workspaces' examples, the gallery, and the panels that follow what is in sight."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel, QScrollArea

from normviz._app.gallery import PICTURE, Gallery
from normviz._base.resources import resource
from normviz._base.text import LANGUAGES
from normviz._engine.penalties import Ridge
from normviz._model.lessons import lesson_files
from normviz._model.slides import views_in
from normviz._model.topics import topic_showing, topics
from normviz._model.view_options import MinNormOptions
from normviz._views.catalogue import VIEWS
from tests.app import inspection
from tests.views.showing import sample


def go_to(app, id):
    app.click(app.window.workspaces.buttons[id])


def marked(app):
    return [id for id, button in app.window.workspaces.buttons.items() if button.isChecked()]


def open_gallery(app):
    app.click(app.window.menus.gallery_button)
    return next(each for each in app.window.findChildren(Gallery) if each.isVisible())


def test_every_view_has_a_topic_and_every_topic_a_lesson_and_a_picture():
    assert {view for each in topics().values() for view in views_in(each.example.views)} == set(VIEWS)
    for topic in topics().values():
        assert topic.lesson in lesson_files() and topic_showing(topic.example.views) is topic
        for code in LANGUAGES:
            assert QImage(str(resource(f"gallery/{topic.id}.{code}.png"))).size() == 2 * PICTURE


def test_the_title_names_data_only_while_it_is_in_use_or_work_is_unsaved(open_window):
    app = open_window()
    assert app.window.windowTitle() == "Diabetes – normviz"
    app.layout.show_views((("ball",),))
    assert app.window.windowTitle() == "normviz"
    app.edit(lambda scene: scene.with_selection(degree=2))
    assert app.window.windowTitle() == "Diabetes * – normviz"


def test_each_workspace_opens_on_its_example_and_looking_is_no_work(open_window):
    app = open_window()
    assert marked(app) == ["geometry"]
    go_to(app, "weight-decay")
    assert app.scene.penalty == Ridge() and "reached the solution" in app.view("descent").figure.sentence.text
    go_to(app, "model-selection")
    errors = app.view("validation").picture.errors.curve.mean
    assert min(errors[0], errors[-1]) > 3 * np.min(errors)  # a U
    assert marked(app) == ["model-selection"] and not app.document.is_unsaved
    assert not app.window.workspaces.example_button.isVisible()
    go_to(app, "model-selection")
    assert marked(app) == ["model-selection"]


def test_a_model_of_the_users_own_is_kept_and_the_example_is_one_click_away(open_window):
    app = open_window()
    app.choose(app.window.penalty_panel.penalty_box, "elastic-net")
    own = app.scene
    go_to(app, "priors")
    assert app.scene == own
    app.click(app.window.workspaces.example_button)
    assert app.scene.table.selection.keep == ("s2",) and app.scene.penalty.id == "lasso"
    assert inspection.faults(app) == [] and app.document.scene == own
    go_to(app, "geometry")
    assert app.scene == own and app.document.visit is None and marked(app) == ["geometry"]


def test_a_card_of_the_gallery_shows_its_topic(open_window):
    app = open_window()
    gallery = open_gallery(app)
    app.click(gallery.cards["paths"])
    assert not any(each.isVisible() for each in app.window.findChildren(Gallery))
    assert views_in(app.layout.arrangement) == ["path"] and len(app.scene.models) == 2
    assert marked(app) == ["geometry"]


def test_the_gallery_leads_to_a_table_to_a_recent_file_and_to_the_course(open_window, tmp_path):
    (file := tmp_path / "R&D.csv").write_text("a,b,y\n1,2,3\n2,1,5\n3,5,4\n4,3,9\n")
    app = open_window()
    app.click(open_gallery(app).open_button)
    app.choose_file(file)
    assert app.scene.table.source.title == "R&D.csv"
    app.edit(lambda _: sample("diabetes"))
    app.click(open_gallery(app).recent_buttons[0])
    assert app.scene.table.source.title == "R&D.csv"
    app.click(open_gallery(app).course_button)
    assert (app.document.visit.lesson, app.document.visit.step) == (next(iter(lesson_files())), 0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_gallery_and_the_row_of_workspaces_fit_a_small_screen(open_window, language):
    app = open_window(sample("longley"), language=language)
    bar, row = app.window.menuBar(), app.window.workspaces.row
    app.rest()
    assert app.window.workspaces.example_button.isVisible() and row.width() >= row.sizeHint().width()
    assert bar.actionGeometry(bar.actions()[-1]).right() < row.x() and row.geometry().right() <= 1366
    page = open_gallery(app).findChild(QScrollArea).widget()
    assert QRect(0, 0, 1346, 718).contains(page.rect())
    for words in page.findChildren(QLabel, "gallery_question"):
        assert words.heightForWidth(words.width()) <= words.height(), words.text()


def test_panels_that_act_on_nothing_in_sight_make_way(open_window):
    app = open_window()
    go_to(app, "norms")
    assert not app.layout.data.isVisible() and not app.layout.alpha.isVisible()
    assert app.window.penalty_panel.penalty_box.isVisible()
    go_to(app, "geometry")
    assert app.layout.data.isVisible() and app.layout.alpha.isVisible()


def test_the_penalty_panel_goes_while_a_sparse_signal_ignores_it(open_window):
    app = open_window()
    app.layout.show_views((("min-norm",),))
    for signal in (True, False):
        app.edit(lambda scene, signal=signal: scene.with_options(MinNormOptions, signal=signal))
        assert app.layout.penalty.isVisible() != signal


def test_the_keyboard_goes_to_alpha_when_its_view_is_replaced(open_window):
    app = open_window()
    app.view("path").figure.setFocus()
    app.shortcut("Ctrl+5")
    assert app.window.focusWidget() is app.window.alpha_panel.slider


def test_a_press_on_the_groove_of_a_slider_begins_a_drag_that_is_one_step_of_undo(open_window):
    app = open_window()
    slider, before = app.window.alpha_panel.slider, app.scene
    app.drag_through(slider, [QPoint(round(share * slider.width()), 10) for share in (0.1, 0.3, 0.5)])
    assert slider.value() == pytest.approx(slider.maximum() / 2, rel=0.02) and not slider.isSliderDown()
    app.shortcut("Ctrl+Z")
    assert app.scene.alpha == before.alpha


def test_comparing_two_models_brings_no_advice_about_the_best_alpha(open_window):
    app = open_window()
    app.click(app.window.compare_button)
    app.rest()
    assert app.window.data_panel.advice.shown == []
    app.shortcut("Ctrl+J")
    app.click(app.window.penalty_panel.models.best_button)
    assert "smallest that was tried" in app.window.data_panel.advice.shown[0][0]


def test_a_rare_control_is_folded_until_it_is_asked_for_or_in_use(open_window):
    app = open_window(sample("diabetes"), ["validation"])
    view = app.view("validation")
    assert view.min_button.isVisible() and not view.metric_box.isVisible()
    app.click(view.controls.fold_button)
    assert view.metric_box.isVisible()
    app.click(view.controls.fold_button)
    assert not view.metric_box.isVisible()
    app.edit(lambda scene: scene.with_subject(metric="mae"))
    assert view.metric_box.isVisible()

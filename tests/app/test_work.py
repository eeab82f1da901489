"""Undo, exporting, lessons, talks and presenting, in the window."""

import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QFileOpenEvent, QGuiApplication
from PySide6.QtWidgets import QComboBox, QSlider, QSpinBox, QWidget

from normviz._engine.penalties import Lp, Ridge
from normviz._model.lessons import lesson
from tests.app.driver import wait_until
from tests.app.inspection import docks_on_show
from tests.views.showing import sample


def to_ridge(app):
    app.edit(lambda scene: scene.with_model(penalty=Ridge(), alpha=2.0))


def test_undo_and_redo_cover_data_penalty_and_options(open_window):
    app = open_window()
    scenes = [app.scene]
    for act in (
        lambda: to_ridge(app),
        lambda: app.view("contour").layer_actions["gradients"].trigger(),
        lambda: app.click(app.view("contour").widen_button),
    ):
        act()
        app.settle()
        scenes.append(app.scene)
    for key, expected in (("Ctrl+Z", scenes[-2::-1]), ("Ctrl+Y", scenes[1:])):
        for scene in expected:
            app.shortcut(key)
            assert app.scene == scene and app.view("path").picture.curves.path.penalty == scene.penalty


def test_export_previews_copies_and_saves(open_window, tmp_path):
    app = open_window()
    app.window.docks["path"].export_action.trigger()
    dialog = app.window.exports.dialog
    wait_until(lambda: not dialog.preview.pixmap().isNull())
    app.choose(dialog.preset_box, "slide")
    app.click(dialog.copy_button)
    assert QGuiApplication.clipboard().image().size().toTuple() == (1920, 1080)
    app.click(dialog.save_button)
    app.choose_file(tmp_path / "v1.2")
    assert Image.open(tmp_path / "v1.2.png").size == (1920, 1080)


def test_a_film_can_be_cancelled_and_leaves_no_file(open_window, tmp_path):
    app = open_window()
    app.shortcut("Ctrl+E")
    app.choose(app.window.exports.dialog.sweep_box, "alpha")
    app.window.exports.dialog.save(tmp_path / "film.gif")
    wait_until(lambda: app.session.exports.fraction)
    app.shortcut("Ctrl+.")
    assert not app.session.exports.busy and not list(tmp_path.glob("*.gif"))


def test_a_lesson_full_screen_with_a_wander_and_a_change_of_language(open_window):
    app = open_window()
    step = next(place for place, slide in enumerate(lesson("zeros").slides) if "alpha" in slide.controls)
    app.window.guide.start("zeros", step)
    app.settle()
    alpha, words = app.scene.alpha, app.window.guide.page.text.text()
    app.shortcut("F5")
    assert (
        app.window.isFullScreen()
        and not app.window.data_panel.isVisible()
        and all(dock.view.theme.scale > 1.3 for dock in docks_on_show(app))
    )
    assert words and app.window.guide.page.text.text() == words
    app.press(app.window.alpha_panel.slider, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    app.click(app.window.guide.column.reset_button)
    assert app.scene.alpha == alpha
    app.shortcut("Esc")
    assert app.window.guide.column.isVisible() and not app.window.isFullScreen()

    old = app.window
    old.appearance.set_language("zh")
    wait_until(lambda: app.window is not old)
    app.settle()
    assert "。" in app.window.guide.page.text.text() and "…" not in app.window.guide.page.text.text()
    assert all("。" in dock.view.figure.sentence.text for dock in docks_on_show(app))
    app.shortcut("Ctrl+Z")
    assert app.scene.alpha < alpha


def test_a_presenter_can_borrow_the_controls(open_window):
    app = open_window(views=["min-norm"])
    app.shortcut("F5")
    controls = [app.window.penalty_panel, app.view("min-norm").controls]
    for shown in (True, False):
        app.click(app.window.alpha_panel.controls_button)
        assert [each.isVisible() for each in controls] == [shown, shown]
    app.shortcut("Esc")
    assert (
        app.view("min-norm").controls.isVisible() and not app.window.alpha_panel.controls_button.isVisible()
    )


@pytest.fixture
def talk_file(open_window, tmp_path):
    app = open_window()
    for caption in ("<b>First", "第二 {x}"):
        app.shortcut("Ctrl+M")
        app.window.editor.dialog.form.caption.setPlainText(caption)
        app.window.editor.close()
        to_ridge(app)
        app.shortcut("Ctrl+4")
    app.shortcut("Ctrl+S")
    app.choose_file(tmp_path / "talk")
    assert app.window.windowTitle() == "talk.normviz – normviz"
    return tmp_path / "talk.normviz"


@pytest.mark.parametrize(("start", "onward"), [("F5", "PgDown"), ("Shift+F5", "Right"), ("PgDown", "PgDown")])
def test_a_saved_talk_says_so_and_a_clicker_plays_it(open_window, talk_file, start, onward):
    app = open_window()
    app.open(talk_file)
    banner = app.window.offers.talk_banner
    assert app.layout.arrangement == (("descent",), ("eigen",))
    assert banner.isVisible() and "holds a talk" in banner.label.text()
    app.shortcut(start)
    assert (app.window.guide.page.text.text(), app.view("path").picture.fit.alpha) == ("<b>First", 29)
    for _ in range(2):  # once past the end
        app.shortcut(onward)
        assert (app.window.guide.page.text.text(), app.scene.penalty, app.scene.alpha) == (
            "第二 {x}",
            Ridge(),
            2,
        )
    assert not banner.isVisible() and not app.document.is_unsaved


def test_a_clicker_never_changes_the_model(open_window):
    app = open_window(sample("diabetes", penalty=Lp(1.5)), ["ball", "validation"])
    before, window = app.scene, app.window
    wait_until(window.isActiveWindow)
    controls = [each for kind in (QSlider, QComboBox, QSpinBox) for each in window.findChildren(kind)]
    for control in filter(QWidget.isVisible, controls):
        control.setFocus()
        for key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_PageDown):
            app.press(control, key)
            assert app.scene is before
    app.shortcut("F5")
    app.click(window.alpha_panel.controls_button)
    for covered in (True, False):
        app.press(window.findChild(QComboBox, "penalty_box"), Qt.Key.Key_B)
        assert app.scene is before and window.presenter.curtain.isVisible() == covered


def test_editing_a_talk_that_is_being_played_keeps_the_scene_of_one_s_own(open_window, talk_file):
    app = open_window()
    app.open(talk_file)
    own, talk = app.scene, app.window.editor.dialog
    app.window.editor.play(1)
    app.edit(lambda scene: scene.with_model(alpha=7.0))
    app.window.editor.show()
    app.click(talk.form.replace_button)
    assert (app.scene.alpha, app.document.talk[1].scene.alpha, app.document.scene) == (7, 7, own)
    app.click(talk.buttons["delete"])
    assert app.window.guide.column.count.text() == "1 / 1"
    app.click(talk.buttons["delete"])
    assert app.scene is own and not app.window.guide.column.isVisible()


def test_macos_hands_over_a_file_as_an_event(open_window, talk_file):
    app = open_window()
    assert app.shell.eventFilter(app.window, QFileOpenEvent(str(talk_file)))
    app.settle()
    assert app.document.file == talk_file

"""Saving, recovering, exporting, lessons, talks and presenting, in the window."""

import shutil
from dataclasses import replace

from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QMessageBox

from normviz._engine.penalties import Ridge
from tests.app.driver import wait_until


def choose_file(app, file):
    dialog = next(each for each in app.window.findChildren(QFileDialog) if each.isVisible())
    dialog.setFocus()
    dialog.selectFile(str(file))
    dialog.accept()
    app.settle()


def answer(app, button):
    box = next(each for each in app.window.findChildren(QMessageBox) if each.isVisible())
    app.click(box.button(button))


def to_ridge(app):
    app.edit(lambda scene: replace(scene, penalty=Ridge(), alpha=2.0))


def test_undo_and_redo_cover_data_penalty_and_options(open_window):
    app = open_window()
    scenes = [app.scene]
    for act in (
        lambda: to_ridge(app),
        lambda: app.view("contour").layer_actions["forces"].trigger(),
        lambda: app.click(app.view("contour").widen_button),
    ):
        act()
        app.settle()
        scenes.append(app.scene)
    for key, expected in (("Ctrl+Z", scenes[-2::-1]), ("Ctrl+Y", scenes[1:])):
        for scene in expected:
            app.shortcut(key)
            assert app.scene == scene and app.view("path").picture.curves.path.penalty == scene.penalty


def test_a_talk_is_saved_in_one_file_and_played_with_a_clicker(open_window, tmp_path):
    app = open_window()
    for caption in ("<b>First", "第二 {x}"):
        app.shortcut("Ctrl+M")
        app.window.talk_window.caption.setPlainText(caption)
        app.window.talk_window.hide()
        to_ridge(app)
        app.shortcut("Ctrl+4")
    app.shortcut("Ctrl+S")
    choose_file(app, tmp_path / "talk")
    assert app.window.windowTitle() == "talk.normviz – normviz"

    other = open_window()
    other.window.loader.open(tmp_path / "talk.normviz")
    other.settle()
    assert other.window.arrangement == (("descent",), ("eigen",))
    other.shortcut("Ctrl+Shift+M")
    assert (other.window.guide.text.text(), other.view("path").picture.fit.alpha) == ("<b>First", 29)
    other.shortcut("PgDown")
    assert (other.window.guide.text.text(), other.scene.penalty) == ("第二 {x}", Ridge())


def test_it_asks_before_work_is_lost(open_window, tmp_path):
    app = open_window()
    to_ridge(app)
    app.shortcut("Ctrl+Q")
    answer(app, QMessageBox.StandardButton.Cancel)
    assert app.window.isVisible() and "*" in app.window.windowTitle()
    app.shortcut("Ctrl+Q")
    answer(app, QMessageBox.StandardButton.Save)
    choose_file(app, tmp_path / "kept.normviz")
    assert (tmp_path / "kept.normviz").exists() and not app.window.isVisible()


def test_a_damaged_scene_leaves_the_open_one(open_window, tmp_path):
    app = open_window()
    before = app.scene
    (tmp_path / "bad.normviz").write_text("no")
    app.window.loader.open(tmp_path / "bad.normviz")
    app.settle()
    assert app.scene is before and "damaged" in app.window.refusal.label.text()


def test_the_last_state_is_offered_after_a_crash_and_only_then(open_window):
    app = open_window()
    to_ridge(app)
    copy = app.window.recovery.file
    app.window.recovery.timer.start(0)
    wait_until(copy.exists)
    beside = open_window()
    beside.window.recovery.offer()
    assert not beside.window.offer.isVisible()

    shutil.copy(copy, copy.with_stem("crashed"))
    app.close()
    assert not copy.exists()
    beside.window.recovery.offer()
    beside.click(beside.window.offer.buttons[0])
    assert (beside.scene.penalty, beside.scene.alpha) == (Ridge(), 2)


def test_export_previews_copies_and_saves(open_window, tmp_path):
    app = open_window()
    app.window.docks["path"].export_action.trigger()
    dialog = app.window.export_dialog
    wait_until(lambda: not dialog.preview.pixmap().isNull())
    app.choose(dialog.preset_box, "slide")
    app.click(dialog.copy_button)
    assert QGuiApplication.clipboard().image().size().toTuple() == (1920, 1080)
    app.click(dialog.save_button)
    choose_file(app, tmp_path / "v1.2")
    assert Image.open(tmp_path / "v1.2.png").size == (1920, 1080)


def test_a_film_can_be_cancelled_and_leaves_no_file(open_window, tmp_path):
    app = open_window()
    app.window.export()
    app.choose(app.window.export_dialog.sweep_box, "alpha")
    app.window.export_dialog.save(tmp_path / "film.gif")
    wait_until(lambda: app.session.tasks.fraction)
    app.shortcut("Ctrl+.")
    assert not app.session.tasks.busy and not list(tmp_path.glob("*.gif"))


def test_a_lesson_full_screen_with_a_wander_and_a_change_of_language(open_window):
    app = open_window()
    app.window.guide.start("zeros")
    app.settle()
    assert "Reveal" in app.window.guide.next_button.text()
    app.shortcut("F5")
    assert (
        app.window.isFullScreen()
        and not app.window.data_panel.isVisible()
        and app.view("contour").theme.scale > 1.3
    )
    app.shortcut("PgDown")
    assert "exactly zero while bmi is 16.2" in app.window.guide.text.text()
    app.press(app.window.alpha_panel.slider, Qt.Key.Key_Left)
    app.click(app.window.guide.return_button)
    assert app.scene.alpha == 29
    app.shortcut("Esc")
    assert app.window.data_panel.isVisible() and not app.window.isFullScreen()

    old = app.window
    old.reopen_with("language", "zh")
    wait_until(lambda: app.window is not old)
    app.settle()
    assert "16.2。" in app.window.guide.text.text() and "恰好为零" in app.view("contour").figure.sentence.text
    app.shortcut("Ctrl+Z")
    assert app.scene.alpha < 29


def test_a_presenter_can_borrow_the_controls_and_step_back_a_lesson(open_window):
    app = open_window()
    app.window.guide.start("relaxation")
    app.shortcut("F5")
    controls = [app.window.penalty_panel, app.view("min-norm").controls]
    for shown in (True, False):
        app.click(app.window.alpha_panel.controls_button)
        assert [each.isVisible() for each in controls] == [shown, shown]
    app.shortcut("PgUp")
    assert app.window.work.place == ("zeros", 4)
    app.shortcut("Esc")
    assert app.view("ball").controls.isVisible() and not app.window.alpha_panel.controls_button.isVisible()

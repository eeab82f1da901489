"""The user's work, files and exports survive whatever they do in the window."""

import os
import signal
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from normviz._data.samples import SAMPLES
from normviz._data.sources import File
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from normviz._model.scene_file.reading import read_document
from tests.app.driver import wait_until


def to_ridge(app, alpha=2.0):
    app.edit(lambda scene: scene.with_model(penalty=Ridge(), alpha=alpha))


def stored(file):
    scene = read_document(file).shown.scene
    return scene.subject.source.title, scene.penalty.id, scene.alpha


def copies(app):
    return [stored(file) for file in app.window.recovery.file.parent.glob("*.normviz")]


@pytest.fixture
def table(tmp_path):
    file = tmp_path / "mine.csv"
    file.write_text("a,b,y\n" + "".join(f"{n % 7},{n % 3},{n * n}\n" for n in range(20)))
    return file


@pytest.fixture
def saved(open_window, table, tmp_path):
    """A window on a scene of the user's own table, saved with ridge at α = 2."""
    app = open_window(Scene.of(File(table)), ["path", "fit"])
    to_ridge(app)
    app.shortcut("Ctrl+S")
    app.choose_file(tmp_path / "mine.normviz")
    return app


def start_film(app, file, frames=500):
    dialog = app.window.exports.dialog
    dialog.show_for(["path"])
    app.choose(dialog.sweep_box, "alpha")
    dialog.frames_box.setValue(frames)
    dialog.save(file)


def test_it_asks_before_work_is_lost(open_window, tmp_path):
    app = open_window()
    to_ridge(app)
    app.shortcut("Ctrl+Q")
    app.answer("Cancel")
    assert app.window.isVisible() and "*" in app.window.windowTitle()
    app.shortcut("Ctrl+Q")
    app.answer("Save")
    app.choose_file(tmp_path / "kept.normviz")
    assert stored(tmp_path / "kept.normviz")[1] == "ridge" and not app.window.isVisible()
    assert copies(app) == []


@pytest.mark.parametrize("in_a_lesson", [False, True])
def test_a_close_by_the_system_leaves_a_copy_until_the_work_is_discarded(saved, in_a_lesson):
    to_ridge(saved, 3.0)
    if in_a_lesson:
        saved.window.guide.start("zeros")
        saved.settle()
    QApplication.closeAllWindows()
    assert "not saved" in saved.question and copies(saved) == [("mine.csv", "ridge", 3)]
    saved.answer("Discard")
    assert copies(saved) == [] and not saved.window.isVisible()


@pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_leaves_a_copy(tmp_path, table, ending):
    program = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QComboBox
from normviz._app.application import start_qt
from normviz._cli.main import main
from tests.app.driver import keep_settings_in, wait_until

def work():
    window = next(each for each in QApplication.topLevelWidgets() if hasattr(each, "recovery"))
    window.findChild(QComboBox, "penalty_box").setCurrentText("Ridge (L2)")
    wait_until(lambda: window.session.idle)
    window.session.edit(lambda scene: scene.with_selection(test_share=0.2))
    wait_until(lambda: window.session.idle)
    window.recovery.timer.stop()
    print("edited", flush=True)

start_qt()
keep_settings_in(sys.argv[2])
QTimer.singleShot(0, work)
sys.exit(main([sys.argv[1]]))
"""
    with subprocess.Popen(
        [sys.executable, "-c", program, table, tmp_path], stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.readline() == b"edited\n"
        process.send_signal(number := getattr(signal, ending))
        assert process.wait(60) == 128 + number
    (copy,) = (tmp_path / "normviz" / "recovery").iterdir()
    assert stored(copy)[:2] == ("mine.csv", "ridge")
    assert read_document(copy).shown.scene.subject.selection.test_share == 0.2


def test_a_copy_is_offered_only_once_its_window_is_gone_and_stays_until_it_is_saved(open_window, tmp_path):
    app, later = open_window(), open_window()
    to_ridge(app)
    app.window.recovery.timer.start(0)
    wait_until(app.window.recovery.file.exists)
    banner = later.window.offers.copy_banner
    later.window.offers.offer_copy()
    assert not banner.isVisible()

    app.close()
    later.window.offers.offer_copy()
    later.click(banner.buttons[0])
    assert (later.scene.penalty, later.scene.alpha) == (Ridge(), 2) and "*" in later.window.windowTitle()
    later.window.recovery.update_now()
    assert len(copies(later)) == 1
    later.shortcut("Ctrl+S")
    later.choose_file(tmp_path / "kept.normviz")
    later.window.recovery.timer.start(0)
    wait_until(lambda: not later.window.recovery.file.exists())


def test_a_change_of_language_keeps_the_work_unsaved_and_its_copy(saved):
    to_ridge(saved, 3.0)
    saved.window.recovery.update_now()
    old = saved.window
    old.appearance.set_language("zh")
    wait_until(lambda: saved.window is not old)
    saved.settle()
    assert "*" in saved.window.windowTitle() and copies(saved) == [("mine.csv", "ridge", 3)]


def test_a_lesson_is_a_visit(saved):
    to_ridge(saved, 3.0)
    own, views = saved.scene, saved.layout.arrangement
    saved.window.guide.start("zeros")
    saved.shortcut("PgDown")
    to_ridge(saved, 9.0)
    saved.shortcut("Ctrl+S")
    assert stored(saved.document.file) == ("mine.csv", "ridge", 3)
    assert read_document(saved.document.file).shown.views == views
    assert "Your own work was saved" in saved.window.refusal.label.text()
    saved.click(saved.window.guide.column.leave_button)
    assert (saved.scene, saved.layout.arrangement) == (own, views)
    saved.shortcut("Ctrl+Z")
    assert saved.scene.alpha == 2


def test_a_lesson_s_scene_can_be_made_one_s_own(saved, open_window, tmp_path):
    own, fresh = saved.scene, open_window()
    for app in (saved, fresh):
        app.window.guide.start("zeros")
        to_ridge(app, 9.0)
    saved.window.guide.keep_action.trigger()
    assert saved.document.scene.alpha == 9 and saved.document.is_unsaved
    saved.shortcut("Ctrl+Z")
    assert saved.scene == own
    fresh.shortcut("Ctrl+S")  # with no work of one's own, nothing else can be meant
    fresh.choose_file(tmp_path / "lesson.normviz")
    assert stored(tmp_path / "lesson.normviz")[2] == 9


def test_a_table_opened_during_a_lesson_is_one_s_own(open_window, table):
    app = open_window()
    app.window.guide.start("zeros")
    app.open(table)
    assert app.document.scene.subject.source.title == "mine.csv" and app.document.is_unsaved


def test_it_asks_before_a_save_takes_a_table_out_of_its_file(saved):
    saved.choose(saved.window.data_panel.source_box, SAMPLES["longley"])
    saved.shortcut("Ctrl+S")
    assert "mine.csv" in saved.question and stored(saved.document.file)[0] == "mine.csv"
    saved.answer("Replace")
    assert "Longley" in stored(saved.document.file)[0]


def test_undo_does_not_carry_one_file_s_scene_into_another(saved, open_window):
    other = open_window()
    other.open(saved.document.file)
    other.shortcut("Ctrl+Z")
    assert other.scene.subject.source.title == "mine.csv" and not other.document.is_unsaved


def test_a_damaged_scene_leaves_the_open_one_and_its_copy(saved, tmp_path):
    to_ridge(saved, 3.0)
    before = saved.scene
    (tmp_path / "bad.normviz").write_text("no")
    saved.open(tmp_path / "bad.normviz")
    saved.answer("Discard")
    assert saved.scene is before and "damaged" in saved.window.refusal.label.text()
    saved.window.recovery.update_now()
    assert copies(saved) == [("mine.csv", "ridge", 3)]


def test_two_windows_on_one_file_do_not_overwrite_each_other_unasked(saved, open_window, tmp_path):
    file, other = saved.document.file, open_window()
    other.open(file)
    os.utime(file, (1e9, 1e9))  # as a syncing service may, with no change
    for app, alpha in ((saved, 3.0), (saved, 4.0), (other, 5.0)):
        to_ridge(app, alpha)
        app.shortcut("Ctrl+S")
    assert (stored(file)[2], saved.question) == (4, "") and "another window" in other.question
    other.answer("Replace")
    assert stored(file)[2] == 5
    saved.shortcut("Ctrl+S")
    saved.answer("another name")
    saved.choose_file(tmp_path / "second.normviz")
    assert (stored(file)[2], stored(tmp_path / "second.normviz")[2]) == (5, 4)


def test_a_save_that_fails_says_so_and_stops_a_quit(saved):
    saved.document.file.chmod(0o444)
    to_ridge(saved, 3.0)
    saved.shortcut("Ctrl+Q")
    saved.answer("Save")
    assert "write-protected" in saved.question and saved.window.isVisible() and saved.document.is_unsaved
    assert stored(saved.document.file)[2] == 2


def test_a_save_neither_waits_behind_a_film_nor_is_cancelled_with_it(saved, tmp_path):
    to_ridge(saved, 3.0)
    start_film(saved, tmp_path / "film.gif")
    saved.window.files.save()
    wait_until(lambda: not saved.document.is_unsaved)
    assert saved.session.exports.busy and stored(saved.document.file)[2] == 3

    saved.session.edit(lambda scene: scene.with_model(alpha=4.0))
    saved.window.exports.dialog.sweep_box.setCurrentIndex(0)
    saved.window.exports.dialog.save(tmp_path / "figure.png")
    saved.window.files.save()
    saved.session.cancel()
    saved.settle()
    assert stored(saved.document.file)[2] == 4
    assert (tmp_path / "figure.png").exists() and not (tmp_path / "film.gif").exists()


@pytest.mark.parametrize("leave", [lambda w: w.quit(), lambda w: w.appearance.set_language("zh")])
def test_it_asks_before_a_running_export_is_dropped(saved, tmp_path, leave):
    old = saved.window
    start_film(saved, tmp_path / "film.gif", frames=8)
    leave(old)
    saved.answer("Cancel", wait=False)
    assert saved.session.exports.busy and old.settings.text("language") == ""
    leave(old)
    saved.answer("Finish it first", wait=False)
    wait_until(lambda: saved.window is not old or not old.isVisible())
    assert (tmp_path / "film.gif").exists()


def test_no_export_replaces_a_table_that_was_opened(saved, table):
    before = table.read_bytes()
    saved.choose(saved.window.data_panel.source_box, SAMPLES["longley"])
    saved.window.exports.numbers("path")
    saved.choose_file(table)
    assert table.read_bytes() == before and "an input" in saved.window.refusal.label.text()


def test_it_asks_before_an_earlier_film_s_frames_are_replaced(saved, tmp_path):
    for frames in (3, 2):
        start_film(saved, tmp_path / "film.svg", frames)
        saved.settle()
        assert len(list(tmp_path.glob("film*"))) == 3
    assert "film-001.svg" in saved.question
    saved.answer("Replace")
    assert len(list(tmp_path.glob("film*"))) == 2, saved.window.refusal.label.text()

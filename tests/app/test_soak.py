import gc
import subprocess
import sys
import weakref

import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from normviz._model.topics import topics
from normviz._views.catalogue import VIEWS
from tests.app import desktop
from tests.app.driver import wait_until
from tests.app.inspection import unusable_controls
from tests.app.soak import soak


@pytest.mark.sweep(every=4)
@pytest.mark.parametrize("seed", range(1, 5))
def test_a_short_soak(open_window, tmp_path, seed):
    """An exception, a logged error or a Qt warning fails it too."""
    app = open_window()
    assert dict(soak(app, 70, seed, tmp_path)) == {done: [] for done in range(10, 71, 10)}
    assert app.window.isVisible()


@pytest.mark.skipif(not desktop.AVAILABLE, reason="needs Xvfb, openbox and xdotool")
@pytest.mark.sweep(every=2)
@pytest.mark.parametrize("arguments", ["40 --no-tour", "100"])
def test_a_short_soak_with_the_real_mouse(arguments):
    command = [sys.executable, "-m", "tests.app.soak", *arguments.split()]
    ran = subprocess.run(command, capture_output=True, text=True)
    assert (ran.returncode, ran.stdout.endswith(" 0 faults\n")) == (0, True), ran.stderr


def survivors(app, references):
    app.settle()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    return [each() for each in references if each() is not None]


def test_replaced_views_and_windows_are_freed(open_window):
    app = open_window(views=list(VIEWS))
    figures = [weakref.ref(app.view(id).figure) for id in VIEWS]
    app.window.appearance.set_theme("dark")
    assert survivors(app, figures) == []

    app.shortcut("Ctrl+E")
    old = [weakref.ref(each) for each in (app.window, app.session, app.session.worker.scheduler)]
    app.window.appearance.set_text_size(130)
    wait_until(lambda: app.window is not old[0]())
    assert survivors(app, old) == []


def test_a_window_is_freed_after_a_view_of_it_refused_a_scene_that_was_soon_replaced(open_window):
    app = open_window(views=["restore"])
    for alpha in (0.1, 0.2, 0.3):
        app.session.edit(lambda scene, alpha=alpha: scene.with_model(alpha=alpha))
    old = [weakref.ref(app.session)]
    app.window.appearance.set_text_size(130)
    wait_until(lambda: app.session is not old[0]())
    assert survivors(app, old) == []


def test_a_dock_too_low_for_its_controls_scrolls_and_one_with_room_does_not(open_window):
    app = open_window(views=["network"])
    dock = app.docks["network"]
    bar = dock.widget().verticalScrollBar()
    assert bar.maximum() == 0
    dock.setFloating(True)
    dock.resize(220, 180)
    app.rest()
    assert unusable_controls(dock) == [] and bar.isVisible()
    assert dock.view.controls.geometry().bottom() < dock.body.geometry().top()


def test_workspaces_change_around_floating_docks(open_window):
    app = open_window()
    for dock in (*app.layout.panels[:2], app.window.docks["path"]):
        dock.setFloating(True)
    app.layout.show_conventions()
    for arrangement in (each.example.views for each in topics().values() if not each.under):
        app.layout.show_views(arrangement)
        assert app.layout.arrangement == arrangement
    assert app.layout.panels[0].isFloating()

import gc
import weakref

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from normviz._views.catalogue import VIEWS, workspaces
from tests.app.driver import wait_until
from tests.app.soak import soak


def test_a_short_soak(open_window, tmp_path):
    """An exception, a logged error or a Qt warning fails it too."""
    app, checked = open_window(), []
    soak(app, 300, seed=1, folder=tmp_path, report=checked.append)
    assert checked[-1] == 300 and app.window.isVisible()


def survivors(app, references):
    app.settle()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    return [each() for each in references if each() is not None]


def test_replaced_views_and_windows_are_freed(open_window):
    app = open_window(views=list(VIEWS))
    figures = [weakref.ref(app.view(id).figure) for id in VIEWS]
    app.window.set_theme("dark")
    assert survivors(app, figures) == []

    app.window.export()
    old = [weakref.ref(each) for each in (app.window, app.session, app.session.worker.scheduler)]
    app.window.reopen_with("text_size", "125")
    wait_until(lambda: app.window is not old[0]())
    assert survivors(app, old) == []


def test_workspaces_change_around_floating_docks(open_window):
    app = open_window()
    for dock in (*app.window.panels[:2], app.window.docks["path"]):
        dock.setFloating(True)
    app.window.show_conventions()
    for arrangement in workspaces().values():
        app.window.show_views(arrangement)
        assert app.window.arrangement == arrangement
    assert app.window.panels[0].isFloating()

"""Works the real window with the mouse and the keys."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from normviz._app.application import Shell
from normviz._app.work import Work
from normviz._base.text import set_language
from normviz._model.scene import opening_scene
from normviz._model.slides import side_by_side

LEFT = Qt.MouseButton.LeftButton


def keep_settings_in(folder):
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, str(folder))


def wait_until(condition, seconds=60):
    """Qt's own waits keep the GIL, which would starve the solver's thread."""
    deadline = time.monotonic() + seconds
    QApplication.processEvents()
    while not condition():
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.0003)
        QApplication.processEvents()


class Driver:
    def __init__(self, scene=None, views=(), size=(1366, 768), language="en"):
        self.shell = Shell(scene or opening_scene(), side_by_side(views), Work(), language)
        if size is not None:
            self.window.showNormal()
            self.window.resize(*size)
        self.window.activateWindow()
        self.settle()

    @property
    def window(self):
        return self.shell.window

    @property
    def session(self):
        return self.window.session

    def close(self):
        if self.shell is not None:
            self.window.close()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.shell = None
            set_language("en")

    def settle(self):
        """Wait until everything on show is exact and painted."""
        wait_until(lambda: self.session.idle)
        QApplication.processEvents()

    def rest(self):
        """Also let the layout, the timers and the window manager have their last word."""
        deadline = time.monotonic() + 0.15
        wait_until(lambda: time.monotonic() > deadline)
        self.settle()

    @property
    def docks(self):
        return self.window.docks

    @property
    def scene(self):
        return self.session.scene

    def view(self, id):
        return self.docks[id].view

    def edit(self, edit):
        self.session.edit(edit)
        self.settle()

    def click(self, widget):
        # A check box takes clicks only on its box and its text, which are at its left.
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.settle()

    def press(self, widget, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(widget, key, modifier)
        self.settle()

    def shortcut(self, keys):
        self.window.activateWindow()
        wait_until(lambda: QApplication.activeWindow() is self.window)
        self.window.alpha_panel.slider.setFocus()
        QTest.keySequence(self.window.alpha_panel.slider, QKeySequence(keys))
        self.settle()

    def type_in(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)
        self.press(box, Qt.Key.Key_Return)

    def choose(self, box, value):
        """Pick from a `Choice` through its list."""
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.values.index(value), 0))
        self.press(box.view(), Qt.Key.Key_Return)

    def hover(self, view, plot, point):
        QTest.mouseMove(view.figure.viewport(), plot.to_figure(point).toPoint())
        self.settle()

    def click_at(self, view, plot, point):
        QTest.mouseClick(view.figure.viewport(), LEFT, pos=plot.to_figure(point).toPoint())
        self.settle()

    def drag(self, view, plot, start, end, steps=4):
        """Drag between two points in the plot's own coordinates."""
        pixels = [plot.to_figure(point).toPoint() for point in np.linspace(start, end, steps + 1)]
        self.drag_through(view.figure.viewport(), pixels)

    def drag_through(self, widget, pixels):
        QTest.mousePress(widget, LEFT, pos=pixels[0])
        for pixel in pixels[1:]:
            QTest.mouseMove(widget, pixel)
            self.settle()
        QTest.mouseRelease(widget, LEFT, pos=pixels[-1])
        time.sleep(0.02)  # no hand starts another drag sooner
        self.settle()

"""Works the real window with the mouse and the keys."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QPoint, QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from normviz._app.application import Shell
from normviz._model.scene import opening_scene
from normviz._model.slides import Document, Slide, side_by_side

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
        self.shell = Shell(Document(Slide(scene or opening_scene())), None, side_by_side(views), language)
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
            self.window.finish()
            self.window.deleteLater()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
            self.shell._speak("en")
            self.shell = None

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
    def layout(self):
        return self.window.dock_layout

    @property
    def document(self):
        return self.shell.document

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
        self.window.rest_focus()
        QTest.keySequence(self.window.focusWidget(), QKeySequence(keys))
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

    def _dialog(self, kind):
        return next((each for each in self.window.findChildren(kind) if each.isVisible()), None)

    @property
    def question(self):
        box = self._dialog(QMessageBox)
        return box.text() if box else ""

    def answer(self, text, wait=True):
        (button,) = (
            each for each in self._dialog(QMessageBox).buttons() if text in each.text().replace("&", "")
        )
        button.click()
        if wait:
            self.settle()

    def choose_file(self, file):
        dialog = self._dialog(QFileDialog)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
        dialog.setFocus()
        dialog.selectFile(str(file))
        dialog.accept()
        self.settle()

    def open(self, file):
        self.window.loader.open(file)
        self.settle()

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

"""Random user actions that never wait for the solver.

    python -m tests.app.soak 20000 [SEED] [--no-tour]

It opens the window on a virtual screen of its own. A tour of the workspaces comes first; that and half of
the actions are made with the real mouse.
"""

import argparse
import gc
import logging
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEvent, QPoint, Qt, qInstallMessageHandler
from PySide6.QtGui import QContextMenuEvent, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QInputDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QSlider,
    QSpinBox,
    QToolButton,
)

from normviz._app.gallery import Gallery
from normviz._app.panels.columns import LOCK
from normviz._app.panels.model_table import ModelTable
from normviz._data.phantom import phantom
from normviz._data.signals import SIGNALS
from normviz._model.lessons import lesson, lesson_files
from normviz._model.topics import topics
from tests.app import desktop, inspection
from tests.app.driver import LEFT, Driver, wait_until
from tests.app.soak_editor import Lecturer

TABLES = sorted((Path(__file__).parents[1] / "fixtures").glob("[th]a*/*.csv"))
KEYS = [Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Space, Qt.Key.Key_Home, Qt.Key.Key_End]


class Monkey:
    def __init__(self, app, seed, folder):
        self.app, self.random, self.folder = app, random.Random(seed), folder
        self._acts = [self._menu] * 4 + [self._button, self._slide, self._choose, self._drag] * 3
        self._acts += [self._count, self._type, self._key, self._row, self._undo, self._step, self._open]
        self._acts += [self._column, self._model, self._compare] * 2 + [
            self._duplicate,
            self._search,
            self._signal,
            self._lesson,
            self._answer,
            self._gallery,
            Lecturer(app, self.random).write,
        ]
        if desktop.is_real():
            self._acts += [self._click] * 20 + [self._pull] * 3

    def act(self):
        self._answer_dialogs()
        self.random.choice(self._acts)()
        for _ in range(self.random.choice([1, 1, 2, 10])):
            time.sleep(0.002)
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def check(self):
        """Once all is quiet, the window must show what its scene gives afresh."""
        self._answer_dialogs(close_all=True)
        for button in self.app.window.findChildren(QAbstractButton):
            if button.isChecked() and button.text().startswith("■"):
                button.setChecked(False)
        QApplication.processEvents()
        deadline = time.monotonic() + 3
        wait_until(lambda: self.app.session.idle or time.monotonic() > deadline)
        while not self.app.session.idle:  # a user would not wait either
            self.app.session.cancel()
            QApplication.processEvents()
        self.app.rest()
        assert self.app.session.intended is self.app.scene
        return inspection.faults(self.app)

    def _click(self):
        """A control that the real mouse can reach, and then an entry of any list that opens."""
        kind = self.random.choice([QToolButton, QComboBox, QAbstractButton, QSlider, ModelTable])
        if not (control := self._one(kind)):
            return
        point = QPoint(
            self.random.randrange(max(control.width(), 1)),
            self.random.randrange(control.height()) if kind is ModelTable else control.height() // 2,
        )
        reached = control.viewport() if kind is ModelTable else control
        if QApplication.widgetAt(control.mapToGlobal(point)) is reached:
            desktop.click(control, point)
        if (popup := QApplication.activePopupWidget()) is not None:
            desktop.xdotool("sleep", 0.1)  # Qt ignores a release that follows the opening at once
            desktop.click(popup, QPoint(20, self.random.randrange(popup.height())))
        while (popup := QApplication.activePopupWidget()) is not None:
            popup.close()

    def _pull(self):
        if (figure := self._figure()) and not QApplication.activeModalWidget():
            places = self._places_in(figure)
            if QApplication.widgetAt(figure.mapToGlobal(places[0])) is figure.viewport():
                desktop.drag(figure, places)

    def _one(self, kind):
        found = [each for each in self.app.window.findChildren(kind) if each.isVisible() and each.isEnabled()]
        return self.random.choice(found) if found else None

    def _answer_dialogs(self, close_all=False):
        for dialog in self.app.window.findChildren(QDialog):
            if not dialog.isVisible():
                continue
            if isinstance(dialog, QFileDialog):
                suffix = dialog.defaultSuffix()
                dialog.reject()
                if suffix and suffix != "gif":
                    dialog.fileSelected.emit(str(self.folder / f"soak.{suffix}"))
            elif isinstance(dialog, QMessageBox):
                self.random.choice(dialog.buttons()).click()
            elif isinstance(dialog, QInputDialog):
                dialog.setDoubleValue(self.random.choice([0, 0.01, 1, 3, 1e6]))
                dialog.accept()
            elif close_all or self.random.random() < 0.1:
                dialog.reject()

    def _menu(self):
        menus = self.app.window.menuBar().findChildren(QMenu)
        actions = [
            each
            for menu in menus
            for each in menu.actions()
            if each.text() and not each.menu() and each.isEnabled()
        ]
        action = self.random.choice(actions)
        if action.shortcut().toString() != "Ctrl+Q":
            action.trigger()

    def _button(self):
        button = self._one(QAbstractButton)
        # One with a menu would wait for the menu to close.
        if (
            button
            and not getattr(button, "menu", lambda: None)()
            and not button.objectName().startswith("qt_")
        ):
            button.click()

    def _slide(self):
        if slider := self._one(QSlider):
            slider.setValue(self.random.randint(0, slider.maximum()))

    def _choose(self):
        if (box := self._one(QComboBox)) and box.count():
            box.setCurrentIndex(place := self.random.randrange(box.count()))
            box.activated.emit(place)

    def _count(self):
        if box := self._one(QSpinBox):
            box.setValue(box.minimum() + self.random.choice([0, 1, 2, 3, 9, 40]))

    def _type(self):
        if (box := self._one(QLineEdit)) and not isinstance(box.parent(), QSpinBox):
            box.selectAll()
            QTest.keyClicks(box, self.random.choice(["0", "1e-9", "0.3", "12", "1e9", "-1", "x"]))
            box.editingFinished.emit()

    def _row(self):
        if rows := self._one(QAbstractItemView):
            QTest.mouseClick(rows.viewport(), LEFT, pos=QPoint(8, self.random.randrange(4, 80)))

    def _column(self):
        """A column's lock, or an entry of its menu."""
        columns = self.app.window.data_panel.columns
        if not (columns.isVisible() and columns.model().rowCount()):
            return
        columns.scrollTo(
            cell := columns.model().index(self.random.randrange(columns.model().rowCount()), LOCK)
        )
        point = columns.visualRect(cell).center()
        if self.random.random() < 0.5:
            QTest.mouseClick(columns.viewport(), LEFT, pos=point)
            return
        place = columns.viewport().mapToGlobal(point)
        QApplication.sendEvent(
            columns.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, place)
        )
        if (menu := QApplication.activePopupWidget()) is not None:
            action = self.random.choice(menu.actions())
            menu.close()
            action.trigger()

    def _model(self):
        """A loss or a penalty, and then perhaps one of the parameters that apply."""
        panel = self.app.window.penalty_panel
        box = self.random.choice([panel.loss_box, panel.penalty_box])
        box.setCurrentIndex(self.random.randrange(box.count()))
        for control in panel.parameters.values():
            if control.isVisible() and self.random.random() < 0.5:
                control.slider.setValue(self.random.randint(0, control.slider.maximum()))

    def _compare(self):
        models = self.app.window.penalty_panel.models
        acts = [models.add_action.trigger, models.next_action.trigger] * 2 + [models.remove_action.trigger]
        self.random.choice(acts + [models.link_box.click, models.best_button.click] * models.isVisible())()

    def _signal(self):
        """A signal, or a small picture of the user's. The other actions then find its controls."""
        if self.random.random() < 0.5:
            source = SIGNALS[self.random.choice(["steps", "spikes"])]
            self.app.session.edit(lambda scene: scene.with_signal(source))
        else:
            Image.fromarray((255 * phantom(48)[4:]).astype("uint8")).save(self.folder / "soak-picture.png")
            self.app.window.loader.open(self.folder / "soak-picture.png")

    def _duplicate(self):
        if docks := inspection.docks_on_show(self.app):
            self.random.choice(docks).duplicate_action.trigger()

    def _search(self):
        if (box := self.app.window.data_panel.search).isVisible():
            box.selectAll()
            QTest.keyClicks(box, self.random.choice(["1", "s", "x2", "no such"]))
            QTest.keyClick(QApplication.activePopupWidget() or box, Qt.Key.Key_Return)

    def _figure(self):
        figures = [
            dock.view.figure for dock in self.app.docks.values() if dock.view and dock.view.figure.isVisible()
        ]
        return self.random.choice(figures) if figures else None

    def _places_in(self, figure):
        """Where a drag goes. Most start on a handle."""
        places = [
            QPoint(self.random.randrange(figure.width()), self.random.randrange(figure.height()))
            for _ in range(3)
        ]
        grips = [
            layer
            for plot in figure.plots
            for layer in plot.layers
            if hasattr(layer, "moved") and len(layer.points) and layer.isVisible()
        ]
        if grips and self.random.random() < 0.7:
            grip = self.random.choice(grips)
            places[0] = grip.plot.to_figure(self.random.choice(grip.points)).toPoint()
        return places

    def _drag(self):
        if figure := self._figure():
            places = self._places_in(figure)
            QTest.mousePress(figure.viewport(), LEFT, pos=places[0])
            for place in places[1 : self.random.randint(1, 3)]:
                QTest.mouseMove(figure.viewport(), place)
                QApplication.processEvents()
                if self._figure() is None or self.app.window is not figure.window():
                    break
            QTest.mouseRelease(figure.viewport(), LEFT, pos=places[0])

    def _key(self):
        if figure := self._figure():
            QTest.keyClick(figure, self.random.choice(KEYS))

    def _undo(self):
        self.random.choice([self.app.session.undo, self.app.session.undo, self.app.session.redo])()

    def _step(self):
        self.app.window.clicker.next.trigger()

    def _lesson(self):
        """Any step of the course. Half of the visits end here, so that the panels get their share."""
        if self.app.document.visit and self.random.random() < 0.5:
            self.app.window.guide.leave()
        else:
            chosen = lesson(self.random.choice(list(lesson_files())))
            self.app.window.guide.start(chosen.id, self.random.randrange(len(chosen.slides)))

    def _gallery(self):
        self.app.window.show_gallery()
        gallery = next(each for each in self.app.window.findChildren(Gallery) if each.isVisible())
        self.random.choice([*gallery.cards.values(), *gallery.recent_buttons, gallery.course_button]).click()

    def _answer(self):
        if (page := self.app.window.guide.page) and (card := page.card):
            card.box.setText(self.random.choice(["3", "-0.5", "x", ""]))
            self.random.choice(card.choices or [card.check_button]).click()

    def _open(self):
        table = self.random.choice(TABLES)
        QGuiApplication.clipboard().setText(table.read_text(errors="replace"))
        self.app.window.loader.open(self.random.choice([table, self.folder / "soak.normviz"]))


def _beneath_a_text_cursor(app):
    """The faults through a whole blink, which is no fault of the figure's."""
    panel, dock, found = app.layout.alpha, app.docks["path"], []
    panel.setFloating(True)
    app.rest()
    panel.move(dock.view.figure.mapToGlobal(QPoint(0, 60)))
    app.rest()
    desktop.click(app.window.alpha_panel.box)
    deadline = time.monotonic() + QApplication.cursorFlashTime() / 1000
    while time.monotonic() < deadline:
        found += inspection.stale_pixels(dock)
    app.layout.reset()
    app.rest()
    return found


def tour(app):
    """With the real mouse: each workspace, each entry of its views' lists, and a return from the widest."""

    def click_workspace(name):
        desktop.click(next(each for each in app.window.findChildren(QToolButton) if each.text() == name))
        app.rest()

    yield "typing in a panel that floats over a figure", _beneath_a_text_cursor(app)
    models = app.window.penalty_panel.models
    for button in (app.window.compare_button, app.window.compare_button, models.best_button, models.link_box):
        desktop.click(button)
        app.rest()
        yield f"clicking “{button.text()}”", inspection.faults(app)
    while len(app.scene.models) > 1:
        models.remove_action.trigger()
        app.rest()
    for name in (each.name for each in topics().values() if not each.under):
        for route in ([name], ["Network", name]):
            for stop in route:
                click_workspace(stop)
            yield f"clicking {', '.join(route)}", inspection.faults(app)
        for dock in inspection.docks_on_show(app):
            for box in dock.view.controls.findChildren(QComboBox):
                for place in [*range(1, box.count()), 0]:
                    if box.isVisible():
                        desktop.choose(box, place)
                        app.rest()
                        yield f"choosing “{box.itemText(place)}”", inspection.faults(app)


def soak(app, actions, seed, folder):
    """After every tenth action, gives the number done and the faults on show."""
    monkey = Monkey(app, seed, folder)
    for done in range(1, actions + 1):
        monkey.act()
        if done % 10 == 0:
            yield done, monkey.check()
        if done % 50 == 0:
            gc.collect()


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("actions", type=int)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--no-tour", action="store_true")
    given = parser.parse_args()
    if os.environ.get("QT_QPA_PLATFORM") != "xcb":
        with desktop.virtual_screen() as environment:
            return subprocess.call([sys.executable, "-m", __spec__.name, *sys.argv[1:]], env=environment)
    from tests.benchmarks.frames import prepare, resident_megabytes

    prepare()
    faults = []
    sys.excepthook = lambda *error: logging.error("Uncaught", exc_info=error)
    logging.basicConfig()
    logging.captureWarnings(True)
    logging.getLogger().handlers[0].addFilter(lambda record: faults.append(record) or True)
    qInstallMessageHandler(lambda _, __, message: logging.error("Qt: %s", message))
    app = Driver(size=None)
    with tempfile.TemporaryDirectory() as folder:
        for step, found in () if given.no_tour else tour(app):
            for fault in found:
                logging.error("After %s, %s", step, fault)
        for done, found in soak(app, given.actions, given.seed, Path(folder)):
            for fault in found:
                logging.error("After %d actions, %s", done, fault)
            if done % 1000 == 0 or done == given.actions:
                print(f"{done} actions, {resident_megabytes():.0f} MB, {len(faults)} faults", flush=True)
        app.close()
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())

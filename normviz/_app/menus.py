"""The menu bar, and the row of workspaces."""

from functools import partial
from importlib.metadata import version
from typing import TYPE_CHECKING

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QMessageBox, QToolBar

from normviz._base.resources import resource
from normviz._base.text import tr
from normviz._views.catalogue import workspaces
from normviz._views.kit.theme import DARK

if TYPE_CHECKING:
    from normviz._app.window import MainWindow

Keys = QKeySequence.StandardKey


def add_menus(window: "MainWindow") -> None:
    bar = window.menuBar()
    _fill_file_menu(window, bar.addMenu(tr("&File")))
    _fill_view_menu(window, bar.addMenu(tr("&View")))
    bar.addMenu(tr("&Help")).addAction(tr("&About normviz"), lambda: _show_about(window))


def _fill_file_menu(window: "MainWindow", menu: QMenu) -> None:
    menu.addAction(tr("&Open a table…"), window.loader.browse).setShortcut(Keys.Open)
    recent = menu.addMenu(tr("Open &recent"))
    recent.aboutToShow.connect(lambda: window.loader.fill_recent_menu(recent))
    menu.addAction(tr("&Paste cells"), window.loader.paste).setShortcut(Keys.Paste)
    menu.addAction(tr("Show the &table…"), window.table_window.show_current).setShortcut("Ctrl+T")
    menu.addSeparator()
    figures = menu.addMenu(tr("&Save as PNG"))

    def list_figures() -> None:
        figures.clear()
        for dock in window.docks.values():
            if dock.isVisible():
                figures.addAction(dock.windowTitle() + "…", dock.save_action.trigger)

    figures.aboutToShow.connect(list_figures)
    menu.addSeparator()
    menu.addAction(tr("&Quit"), window.close).setShortcut("Ctrl+Q")


def _fill_view_menu(window: "MainWindow", menu: QMenu) -> None:
    # Beside the menus rather than beneath them, as a small screen has no height to spare.
    row = QToolBar(tr("Workspaces"), window.menuBar())
    row.addWidget(window.progress)
    spaces = menu.addMenu(tr("&Workspace"))
    for place, (name, arrangement) in enumerate(workspaces().items(), start=1):
        action = spaces.addAction(name, partial(window.show_views, arrangement))
        action.setShortcut(f"Ctrl+{place}")
        row.addAction(action)
    window.menuBar().setNativeMenuBar(False)
    window.menuBar().setCornerWidget(row)

    for docks in (window.docks.values(), window.panels):
        menu.addSeparator()
        menu.addActions([dock.toggleViewAction() for dock in docks])
    menu.addSeparator()
    menu.addAction(tr("&Play or stop α"), window.alpha_panel.play_button.toggle).setShortcut("Ctrl+P")
    dark = menu.addAction(tr("&Dark theme"))
    dark.setCheckable(True)
    dark.setChecked(window.theme == DARK)
    dark.toggled.connect(lambda on: window.set_theme("dark" if on else "light"))
    menu.addAction(tr("&Reset the layout"), lambda: window.reset_layout())


def _show_about(window: "MainWindow") -> None:
    box = QMessageBox(window)
    box.setWindowTitle(tr("About normviz"))
    about = tr(
        "normviz {version} shows what regularisation does. It is free software, under the MIT licence."
    )
    box.setText(about.format(version=version("normviz")))
    box.setDetailedText(resource("THIRD_PARTY_NOTICES.md").read_text(encoding="utf-8"))
    box.exec()
    box.deleteLater()

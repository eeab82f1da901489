"""The menu bar, and the row of workspaces. Each menu is filled from the parts that it works."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from normviz._app.appearance import TEXT_SIZES, Appearance
from normviz._app.clicker import Clicker
from normviz._app.dock_layout import DockLayout
from normviz._app.editor.editor import TalkEditor
from normviz._app.exports import Exports
from normviz._app.glossary import show_glossary
from normviz._app.help import show_about, show_shortcuts
from normviz._app.loading import Loader
from normviz._app.panels.alpha import PLAY_KEY, AlphaPanel
from normviz._app.panels.models import ModelsPanel
from normviz._app.player.course_menu import CourseMenu
from normviz._app.player.guide import Guide
from normviz._app.player.progress import StudentProgress
from normviz._app.scene_files import SceneFiles
from normviz._app.session import Session
from normviz._app.workspaces import Workspaces
from normviz._base.text import LANGUAGES, language, tr
from normviz._model.slides import views_in
from normviz._views.catalogue import title_of
from normviz._views.kit.theme import theme_names

Act = Callable[[], object]


class Menus:
    def __init__(self, window: QMainWindow, layout: DockLayout, exports: Exports, loader: Loader) -> None:
        self._window, self._layout, self._exports, self._loader = window, layout, exports, loader
        bar = window.menuBar()
        bar.setNativeMenuBar(False)
        self._file, self._edit, self._view, self.lessons, help_menu = (
            bar.addMenu(title)
            for title in (tr("&File"), tr("&Edit"), tr("&View"), tr("&Lessons"), tr("&Help"))
        )
        self._add(help_menu, tr("&Keyboard shortcuts"), lambda: show_shortcuts(window), "F1")
        self._add(help_menu, tr("&Glossary"), lambda: show_glossary(window), "Ctrl+G")
        self._add(help_menu, tr("&About normviz"), lambda: show_about(window))

    def fill_corner(self, workspaces: Workspaces, show_gallery: Act) -> None:
        """Beside the menus rather than beneath them, as a small screen has no height to spare."""
        gallery = self._add(self._view, tr("&Gallery"), show_gallery, "Ctrl+0")
        gallery.setToolTip(tr("Every topic, the course, and your files"))
        self._view.addMenu(workspaces.menu)
        workspaces.row.insertAction(workspaces.row.actions()[1], gallery)
        self.gallery_button = workspaces.row.widgetForAction(gallery)
        self.gallery_button.setObjectName("gallery_button")
        self._window.menuBar().setCornerWidget(workspaces.row)

    def fill_file(self, files: SceneFiles, show_table: Act, leave: Act) -> None:
        menu, exports = self._file, self._exports
        self._add(menu, tr("&Open a table, a picture or a scene…"), self._loader.browse, "Ctrl+O")
        recent = menu.addMenu(tr("Open &recent"))
        recent.aboutToShow.connect(lambda: self._loader.fill_recent_menu(recent))
        self._add(menu, tr("Show the &table…"), show_table, "Ctrl+T")
        self._add(menu, tr("&Predict for another table…"), exports.predictions)
        menu.addSeparator()
        self._add(menu, tr("&Save the scene"), files.save, "Ctrl+S")
        self._add(menu, tr("Save the scene &as…"), files.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(
            menu, tr("&Export figures or a film…"), lambda: exports.dialog.show_for(self._views), "Ctrl+E"
        )
        self._add(menu, tr("&Hand out…"), exports.hand_out)
        numbers = menu.addMenu(tr("Export &numbers as CSV"))

        def offer_numbers(instance: str) -> None:
            self._add(numbers, title_of(instance) + "…", partial(exports.numbers, instance))

        for instance in self._layout.docks:
            offer_numbers(instance)
        self._layout.dock_added.connect(lambda dock: offer_numbers(dock.instance))
        code = menu.addMenu(tr("Export &code"))
        for suffix, name in ((".py", "Python, scikit-learn"), (".R", "R, glmnet")):
            self._add(code, name + "…", partial(exports.code, suffix, name))
        menu.addSeparator()
        self._add(menu, tr("&Quit"), leave, "Ctrl+Q")

    def fill_edit(self, session: Session, alpha_panel: AlphaPanel, models: ModelsPanel, find: Act) -> None:
        menu = self._edit
        self.undo = self._add(menu, tr("&Undo"), session.undo, "Ctrl+Z")
        self.redo = self._add(menu, tr("&Redo"), session.redo, "Ctrl+Shift+Z", "Ctrl+Y")

        def show_history() -> None:
            self.undo.setEnabled(session.can_undo)
            self.redo.setEnabled(session.history.can_redo)

        session.intention_changed.connect(show_history)
        show_history()
        menu.addSeparator()
        self._add(menu, tr("&Paste cells"), self._loader.paste, "Ctrl+V")
        self._add(menu, tr("&Copy the figures"), lambda: self._exports.copy(self._views), "Ctrl+Shift+C")
        menu.addSeparator()
        self._add(menu, tr("&Find a feature"), find, "Ctrl+F")
        menu.addSeparator()
        for action, key in (
            (models.add_action, "Ctrl+D"),
            (models.next_action, "Ctrl+J"),
            (models.remove_action, "Ctrl+Shift+D"),
        ):
            action.setShortcut(QKeySequence(key))
            for widget in (menu, self._window):
                widget.addAction(action)
        menu.addSeparator()
        self._add(menu, tr("Play or stop α"), alpha_panel.play_button.toggle, PLAY_KEY)
        self._add(menu, tr("Go to the α &slider"), alpha_panel.slider.setFocus, "Ctrl+L")
        self._add(menu, tr("Cancel what is being computed"), session.cancel, "Ctrl+.")

    def fill_view(
        self, clicker: Clicker, appearance: Appearance, reset_layout: Act, duplicate: Callable[[str], None]
    ) -> None:
        menu, layout = self._view, self._layout
        menu.addActions([clicker.present, clicker.full_screen, clicker.stop])
        views = menu.addMenu(tr("&Views"))
        views.addActions([dock.toggleViewAction() for dock in layout.docks.values()])
        layout.dock_added.connect(lambda dock: views.addAction(dock.toggleViewAction()))
        again = menu.addMenu(tr("&Duplicate a view"))

        def offer_duplicates() -> None:
            again.clear()
            for instance in self._views:
                self._add(again, title_of(instance), partial(duplicate, instance))

        again.aboutToShow.connect(offer_duplicates)
        menu.addMenu(tr("Pa&nels")).addActions([dock.toggleViewAction() for dock in layout.panels])
        self._add(menu, tr("The same fit &elsewhere"), layout.show_conventions, "Ctrl+K")
        self._add(menu, tr("&Reset the layout"), reset_layout)
        menu.addSeparator()
        themes, sizes = theme_names().items(), ((size, f"{size}%") for size in TEXT_SIZES)
        self._choices(menu.addMenu(tr("&Theme")), themes, lambda: appearance.theme_name, appearance.set_theme)
        self._choices(
            menu.addMenu(tr("Text &size")), sizes, lambda: appearance.text_size, appearance.set_text_size
        )
        self._choices(menu.addMenu("&Language / 语言"), LANGUAGES.items(), language, appearance.set_language)

    def fill_lessons(
        self, guide: Guide, progress: StudentProgress, clicker: Clicker, talk: TalkEditor
    ) -> None:
        menu = self.lessons
        self.course = CourseMenu(menu, progress, guide.start)
        menu.addSeparator()
        self._add(menu, tr("&Save my answers…"), progress.ask_to_save)
        self._add(menu, tr("Clear my p&rogress…"), progress.ask_to_clear)
        menu.addSeparator()
        menu.addActions([clicker.back, clicker.next, guide.keep_action])
        menu.addSeparator()
        self._add(menu, tr("&Add this scene to your talk"), talk.editing.add, "Ctrl+M")
        menu.addAction(talk.copy_action)
        self._add(menu, tr("&Edit your talk…"), talk.show, "Ctrl+Shift+E")
        self._add(menu, tr("&Play your talk"), talk.play, "Ctrl+Shift+M")

    @property
    def _views(self) -> list[str]:
        return views_in(self._layout.arrangement)

    def _add(self, menu: QMenu, text: str, act: Act, *keys: str) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: act())
        if keys:
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._window.addAction(action)  # so that it works while the menus are hidden
        return action

    def _choices(
        self, menu: QMenu, items: Iterable[tuple[Any, str]], current: Act, choose: Callable[[Any], object]
    ) -> None:
        group = QActionGroup(menu)
        actions = {
            value: group.addAction(self._add(menu, text, partial(choose, value))) for value, text in items
        }

        def tick() -> None:
            """A choice can be called off, so the last click is no guide."""
            for value, action in actions.items():
                action.setCheckable(True)
                action.setChecked(value == current())

        menu.aboutToShow.connect(tick)

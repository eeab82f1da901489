"""The menu bar, and the row of workspaces."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu, QPushButton, QToolBar

from normviz._app.dialogs import ask_where_to_save
from normviz._app.guide import TALK
from normviz._app.help import show_about, show_shortcuts
from normviz._base.text import LANGUAGES, language, tr
from normviz._model.lessons import lessons
from normviz._model.scene import Scene
from normviz._model.scripts import saving_script
from normviz._model.task import computed
from normviz._views.catalogue import VIEWS, workspaces
from normviz._views.kit.controls import configured
from normviz._views.kit.theme import theme_names

if TYPE_CHECKING:
    from normviz._app.window import MainWindow

TEXT_SIZES = (90, 100, 115, 130, 150)


class Menus:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        bar = window.menuBar()
        bar.setNativeMenuBar(False)
        self._fill_file(bar.addMenu(tr("&File")))
        self._fill_edit(bar.addMenu(tr("&Edit")))
        # Beside the menus rather than beneath them, as a small screen has no height to spare.
        self._row = QToolBar(tr("Workspaces"), bar)
        self._fill_view(bar.addMenu(tr("&View")))
        self.lessons = bar.addMenu(tr("&Lessons"))
        self._fill_lessons(self.lessons)
        help_menu = bar.addMenu(tr("&Help"))
        self._add(help_menu, tr("&Keyboard shortcuts"), lambda: show_shortcuts(window), "F1")
        self._add(help_menu, tr("&About normviz"), lambda: show_about(window))
        self.start_button = configured(QPushButton(tr("Start a lesson")), objectName="start_lesson")
        self.start_button.setMenu(self.lessons)
        self._row.addWidget(self.start_button)
        bar.setCornerWidget(self._row)

    def _add(self, menu: QMenu, text: str, act: Callable[[], object], *keys: str) -> QAction:
        action = menu.addAction(text)
        action.triggered.connect(lambda: act())
        if keys:
            action.setShortcuts([QKeySequence(key) for key in keys])
            self._window.addAction(action)  # so that it works while the menus are hidden
        return action

    def _choices(
        self, menu: QMenu, items: Iterable[tuple[Any, str]], current: object, choose: Callable[[Any], object]
    ) -> None:
        group = QActionGroup(menu)
        for value, text in items:
            action = group.addAction(self._add(menu, text, partial(choose, value)))
            action.setCheckable(True)
            action.setChecked(value == current)

    def _fill_file(self, menu: QMenu) -> None:
        window = self._window
        self._add(menu, tr("&Open a table or a scene…"), window.loader.browse, "Ctrl+O")
        recent = menu.addMenu(tr("Open &recent"))
        recent.aboutToShow.connect(lambda: window.loader.fill_recent_menu(recent))
        self._add(menu, tr("Show the &table…"), window.table_window.show_current, "Ctrl+T")
        menu.addSeparator()
        self._add(menu, tr("&Save the scene"), window.documents.save, "Ctrl+S")
        self._add(menu, tr("Save the scene &as…"), window.documents.save_as, "Ctrl+Shift+S")
        menu.addSeparator()
        self._add(menu, tr("&Export figures or a film…"), window.export, "Ctrl+E")
        numbers = menu.addMenu(tr("Export &numbers as CSV"))
        for view in ("path", "coefficients", "validation"):
            self._add(numbers, VIEWS[view].title() + "…", partial(self._export_numbers, view))
        code = menu.addMenu(tr("Export &code"))
        for suffix, name in ((".py", "Python, scikit-learn"), (".R", "R, glmnet")):
            self._add(
                code,
                name + "…",
                partial(
                    self._export,
                    "refit",
                    {suffix: name},
                    lambda scene, file: computed(saving_script(scene, file)),
                ),
            )
        menu.addSeparator()
        self._add(menu, tr("&Quit"), window.quit, "Ctrl+Q")

    def _export_numbers(self, view: str) -> None:
        from normviz._views.export.tasks import save_numbers  # brings Pillow, which a start can do without

        self._export(view, {".csv": "CSV"}, lambda scene, file: save_numbers(scene, view, file))

    def _export(self, name: str, kinds: dict[str, str], task: Callable[[Scene, Path], Any]) -> None:
        window = self._window
        if (scene := window.session.scene) is not None:
            ask_where_to_save(
                window,
                tr("Export"),
                Path(name),
                kinds,
                lambda file: window.session.tasks.start(task(scene, file), window.tell),
            )

    def _fill_edit(self, menu: QMenu) -> None:
        window, session = self._window, self._window.session
        self.undo = self._add(menu, tr("&Undo"), session.undo, "Ctrl+Z")
        self.redo = self._add(menu, tr("&Redo"), session.redo, "Ctrl+Shift+Z", "Ctrl+Y")

        def show_history() -> None:
            self.undo.setEnabled(session.can_undo)
            self.redo.setEnabled(session.history.can_redo)

        session.intention_changed.connect(show_history)
        show_history()
        menu.addSeparator()
        self._add(menu, tr("&Paste cells"), window.loader.paste, "Ctrl+V")
        self._add(menu, tr("&Copy the figures"), window.copy_figures, "Ctrl+Shift+C")
        menu.addSeparator()
        self._add(menu, tr("Play or stop α"), window.alpha_panel.play_button.toggle, "Ctrl+P")
        self._add(menu, tr("Go to the α &slider"), window.alpha_panel.slider.setFocus, "Ctrl+L")
        self._add(menu, tr("Cancel what is being computed"), session.cancel, "Ctrl+.")

    def _fill_view(self, menu: QMenu) -> None:
        window = self._window
        self._add(
            menu,
            tr("&Present full screen"),
            window.presenter.toggle,
            "F5",
            "F11",
        )
        self.leave_presenting = self._add(menu, tr("Stop presenting"), window.presenter.stop, "Esc")
        self.leave_presenting.setVisible(False)
        spaces = menu.addMenu(tr("&Workspace"))
        for place, (name, arrangement) in enumerate(workspaces().items(), start=1):
            self._row.addAction(
                self._add(spaces, name, partial(window.show_views, arrangement), f"Ctrl+{place}")
            )
        menu.addMenu(tr("&Views")).addActions([dock.toggleViewAction() for dock in window.docks.values()])
        menu.addMenu(tr("Pa&nels")).addActions([dock.toggleViewAction() for dock in window.panels])
        self._add(menu, tr("The same fit &elsewhere"), window.show_conventions, "Ctrl+K")
        self._add(menu, tr("&Reset the layout"), window.reset_layout)
        menu.addSeparator()
        self._choices(menu.addMenu(tr("&Theme")), theme_names().items(), window.theme_name, window.set_theme)
        sizes = ((size, f"{size}%") for size in TEXT_SIZES)
        self._choices(
            menu.addMenu(tr("Text &size")),
            sizes,
            window.text_size,
            lambda size: window.reopen_with("text_size", str(size)),
        )
        self._choices(
            menu.addMenu("&Language / 语言"),
            LANGUAGES.items(),
            language(),
            partial(window.reopen_with, "language"),
        )

    def _fill_lessons(self, menu: QMenu) -> None:
        window = self._window
        for place, lesson in enumerate(lessons().values(), start=1):
            self._add(menu, f"{place}.  {tr(lesson.title)}", partial(window.guide.start, lesson.id))
        menu.addSeparator()
        menu.addActions([window.guide.back_action, window.guide.next_action])
        window.addActions([window.guide.back_action, window.guide.next_action])
        menu.addSeparator()
        self._add(menu, tr("&Add this scene to your talk"), window.talk_window.add, "Ctrl+M")
        self._add(menu, tr("&Edit your talk…"), window.talk_window.show)
        self._add(
            menu,
            tr("&Play your talk"),
            lambda: window.guide.start(TALK) if window.work.talk else window.talk_window.show(),
            "Ctrl+Shift+M",
        )

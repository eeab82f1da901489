"""The main window."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QFileDialog, QMainWindow, QWidget

from normviz._app.arrangement import arrange_panels, arrange_views, share_room
from normviz._app.docks import Dock, ViewDock
from normviz._app.loading import Loader
from normviz._app.menus import add_menus
from normviz._app.panels.alpha import AlphaPanel
from normviz._app.panels.data import DataPanel
from normviz._app.panels.penalty import PenaltyPanel
from normviz._app.panels.table import TableWindow
from normviz._app.session import Session
from normviz._app.settings import Settings
from normviz._app.status import Progress, Refusal
from normviz._app.style import apply_theme
from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._model.scene import Scene
from normviz._model.slides import DEFAULT_ARRANGEMENT, Arrangement
from normviz._views.catalogue import VIEWS
from normviz._views.export import save_png
from normviz._views.kit.controls import configured
from normviz._views.kit.theme import LIGHT, THEMES


class MainWindow(QMainWindow):
    def __init__(self, scene: Scene, views: Sequence[str] = ()) -> None:
        """`views` are shown side by side for this run alone. Without any, the remembered layout returns."""
        self.session = session = Session(scene)  # first, since `event` needs it and the solver can start
        super().__init__(dockNestingEnabled=True, animated=False)
        configured(self, windowTitle="normviz", acceptDrops=True)
        self.settings = Settings()
        self.theme = THEMES.get(self.settings.text("theme"), LIGHT)
        apply_theme(self, self.theme)
        self._remembers_layout = not views
        self._unshared: Arrangement | None = None

        self.docks = {id: ViewDock(kind, session, self.theme) for id, kind in VIEWS.items()}
        for dock in self.docks.values():
            dock.save_requested.connect(lambda dock=dock: self.save_figure(dock))
        self.data_panel = DataPanel(session)
        self.penalty_panel = PenaltyPanel(session, self.theme)
        self.alpha_panel = AlphaPanel(session)
        self.panels = [
            self._panel("panel_data", tr("Data"), self.data_panel),
            self._panel("panel_penalty", tr("Penalty"), self.penalty_panel),
            self._panel("panel_alpha", tr("α slider"), self.alpha_panel),
        ]
        self.panels[-1].use_grip_as_title()
        self.loader = Loader(self, session, self.settings)
        self.table_window = TableWindow(self, session)
        self.data_panel.open_requested.connect(self.loader.browse)
        self.data_panel.paste_requested.connect(self.loader.paste)
        self.data_panel.table_requested.connect(self.table_window.show_current)
        self.progress = Progress(session)
        self.refusal = Refusal(self)
        session.refused.connect(self._show_refusal)
        session.changed.connect(self._show_scene)
        add_menus(self)

        if not self.restoreGeometry(self.settings.blob("geometry")):
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout(tuple((view,) for view in dict.fromkeys(views)) or DEFAULT_ARRANGEMENT)
        if not views and self.restoreState(self.settings.blob("layout")):
            self._unshared = None
        self.alpha_panel.slider.setFocus()

    def reset_layout(self, arrangement: Arrangement = DEFAULT_ARRANGEMENT) -> None:
        arrange_panels(self, self.panels[:-1], self.panels[-1])
        self.show_views(arrangement)

    def show_views(self, arrangement: Arrangement) -> None:
        arrange_views(self, self.docks, arrangement)
        self._unshared = arrangement
        if self.isVisible():
            self._share_room()

    def set_theme(self, name: str) -> None:
        self.theme = THEMES[name]
        self.settings.put("theme", name)
        apply_theme(self, self.theme)
        self.penalty_panel.set_theme(self.theme)
        for dock in self.docks.values():
            dock.set_theme(self.theme)

    def save_figure(self, dock: ViewDock) -> None:
        panel = dock.panel()
        if panel is None or dock.view is None:
            self.refusal.say(tr("That view is still being computed. Save it when it is ready."))
            return
        dialog = QFileDialog(self, tr("Save the figure"), f"{dock.kind.id}.png", tr("PNG image") + " (*.png)")
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix("png")
        if dialog.exec():
            try:
                save_png(Path(dialog.selectedFiles()[0]), [panel], self.theme, dock.body.size())
            except NormvizError as error:
                self.refusal.say(str(error))
        dialog.deleteLater()

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.session.worker.scheduler.held():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.loader.can_take(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
        event.setAccepted(self.loader.take(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.alpha_panel.play_button.setChecked(False)
        self.settings.put("geometry", self.saveGeometry())
        if self._remembers_layout:
            self.settings.put("layout", self.saveState())
        self.session.worker.finish()
        super().closeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._share_room()

    def _share_room(self) -> None:
        """Sizes take hold only once the window is on show."""
        if self._unshared is not None:
            share_room(self, self.panels[:-1], self.docks, self._unshared)
            self._unshared = None

    def _panel(self, name: str, title: str, widget: QWidget) -> Dock:
        dock = Dock(name, title, self.session)
        dock.setWidget(widget)
        return dock

    def _show_refusal(self, message: str, proposed: Scene | None) -> None:
        if proposed is None or not self.table_window.offer_to_mend(proposed, message):
            self.refusal.say(message)

    def _show_scene(self) -> None:
        self.refusal.hide()
        self.setWindowTitle(f"{self.session.intended.source.title} – normviz")

"""The main window."""

from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from normviz._app.arrangement import (
    arrange_panels,
    arrange_views,
    arrangement_of,
    keep_side_width,
    share_room,
)
from normviz._app.docks import Dock, ViewDock
from normviz._app.documents import Documents
from normviz._app.guide import Guide
from normviz._app.loading import Loader
from normviz._app.menus import TEXT_SIZES, Menus
from normviz._app.panels.alpha import AlphaPanel
from normviz._app.panels.conventions import ConventionsPanel
from normviz._app.panels.data import DataPanel
from normviz._app.panels.penalty import PenaltyPanel
from normviz._app.panels.table import TableWindow
from normviz._app.presenter import Presenter
from normviz._app.recovery import Recovery
from normviz._app.session import Session
from normviz._app.settings import Settings
from normviz._app.status import Banner, Progress
from normviz._app.style import apply_theme
from normviz._app.talk import TalkWindow
from normviz._app.work import Work
from normviz._base.text import tr
from normviz._model.scene import Scene
from normviz._model.slides import DEFAULT_ARRANGEMENT, Arrangement, Slide, views_in
from normviz._views.catalogue import VIEWS
from normviz._views.kit.controls import configured
from normviz._views.kit.theme import THEMES, Theme

if TYPE_CHECKING:
    from normviz._app.exporting import ExportDialog


class MainWindow(QMainWindow):
    reopen_requested = Signal(str)  # the setting that changed

    def __init__(self, scene: Scene, views: Arrangement = (), work: Work | None = None) -> None:
        """`views` are shown for this run alone. Without any, the remembered layout returns."""
        self.work = work or Work()
        # First, since `event` needs it and the solver can start.
        self.session = session = Session(scene, self.work.history)
        super().__init__(dockNestingEnabled=True, animated=False)
        session.setParent(self)  # Qt holds the slots of a parentless object, and so the window, for ever
        configured(self, windowTitle="normviz", acceptDrops=True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.settings = Settings()
        self.theme_name = self.settings.choice("theme", list(THEMES))
        self.text_size = int(self.settings.choice("text_size", ["100", *map(str, TEXT_SIZES)]))
        self.remembers_layout = not views
        self._unshared: Arrangement | None = None
        self._side_width = 0  # as last painted
        apply_theme(self, self.theme)

        self.docks = {id: ViewDock(kind, session, self.theme) for id, kind in VIEWS.items()}
        for id, dock in self.docks.items():
            dock.export_requested.connect(lambda id=id: self.export_dialog.show_for([id]))
            dock.toggleViewAction().toggled.connect(self._offer_verdict)
        self.data_panel = DataPanel(session)
        self.penalty_panel = PenaltyPanel(session, self.theme)
        self.conventions_panel = ConventionsPanel(session)
        self.alpha_panel = AlphaPanel(session)
        self.panels = [
            self._panel("panel_data", tr("Data"), self.data_panel),
            self._panel("panel_penalty", tr("Penalty"), self.penalty_panel),
            self._panel("panel_conventions", tr("The same fit elsewhere"), self.conventions_panel),
            self._panel("panel_alpha", tr("α slider"), self.alpha_panel),
        ]
        self.panels[-1].use_grip_as_title()
        self.panels[-1].setMaximumHeight(self.panels[-1].sizeHint().height())  # spare room is the views'
        self.refusal, self.offer, self.progress = Banner(self), Banner(self, row=1), Progress(self, session)
        self.documents, self.recovery = Documents(self), Recovery(self)
        self.loader = Loader(self, session, self.settings, self.documents.open)
        self.table_window, self.talk_window, self.guide = (
            TableWindow(self, session),
            TalkWindow(self),
            Guide(self),
        )
        self.addToolBar(self.guide)
        self.guide.set_theme(self.theme)
        self.data_panel.open_requested.connect(self.loader.browse)
        self.data_panel.paste_requested.connect(self.loader.paste)
        self.data_panel.table_requested.connect(self.table_window.show_current)
        session.refused.connect(self._show_refusal)
        session.changed.connect(self._show_scene)
        self.loader.opening.connect(self._make_data_visible)
        self.presenter = Presenter(self)
        self.menus = Menus(self)

        if not self.restoreGeometry(self.settings.blob("geometry")):
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.reset_layout(views or DEFAULT_ARRANGEMENT)
        if not views and self.restoreState(self.settings.blob("layout")):
            self._unshared = None
        self.guide.resume() if self.work.place else self.guide.leave()
        self.alpha_panel.slider.setFocus()

    @property
    def theme(self) -> Theme:
        return replace(THEMES[self.theme_name], scale=self.text_size / 100)

    @property
    def arrangement(self) -> Arrangement:
        return self._unshared or arrangement_of(self.docks) or DEFAULT_ARRANGEMENT

    @cached_property
    def export_dialog(self) -> "ExportDialog":
        from normviz._app.exporting import ExportDialog  # brings Pillow, which a start can do without

        return ExportDialog(self)

    def export(self) -> None:
        self.export_dialog.show_for(views_in(self.arrangement))

    def copy_figures(self) -> None:
        from normviz._views.export.page import preset
        from normviz._views.export.tasks import figure_image

        if (scene := self.session.scene) is not None:
            views = views_in(self.arrangement)
            self.session.tasks.start(
                figure_image(scene, views, preset("standard", len(views))),
                QGuiApplication.clipboard().setImage,
            )

    def tell(self, notices: list[str]) -> None:
        if notices:
            self.refusal.say("\n".join(notices))

    def reset_layout(self, arrangement: Arrangement = DEFAULT_ARRANGEMENT) -> None:
        self.presenter.stop()
        arrange_panels(self, self.panels[:-1], self.panels[-1])
        self.panels[2].hide()
        self.show_views(arrangement)

    def show_views(self, arrangement: Arrangement) -> None:
        arrange_views(self, self.docks, arrangement)
        self._unshared = arrangement
        if self.isVisible():
            self._share_room()

    def show_slide(self, slide: Slide) -> None:
        self.alpha_panel.play_button.setChecked(False)
        self.session.edit(lambda _: slide.scene, check=True)
        if slide.views != self.arrangement:
            self.show_views(slide.views)
        self.show_title()

    def show_conventions(self) -> None:
        data, _, conventions, _ = self.panels
        # Tabs made with a floating dock drop out of Qt's layout.
        if data.isVisible() and not (
            conventions.isVisible() or data.isFloating() or conventions.isFloating()
        ):
            self.tabifyDockWidget(data, conventions)
        conventions.show()
        conventions.raise_()

    def set_theme(self, name: str) -> None:
        self.theme_name = name
        self.settings.put("theme", name)
        apply_theme(self, self.theme)
        self.penalty_panel.set_theme(self.theme)
        self.restyle_views()

    def reopen_with(self, setting: str, value: str) -> None:
        self.settings.put(setting, value)
        self.reopen_requested.emit(setting)

    def quit(self) -> None:
        self.documents.unless_work_is_lost(self.close)

    def show_title(self) -> None:
        name = self.work.file.name if self.work.file else self.session.intended.source.title
        self.setWindowTitle(f"{name}{' *' if self.work.is_unsaved(self.session.scene) else ''} – normviz")

    def event(self, event: QEvent) -> bool:
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        self._side_width = self.panels[0].width()
        with self.session.worker.scheduler.held():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.loader.can_take(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
        event.setAccepted(self.loader.take(event.mimeData()))

    def closeEvent(self, event: QCloseEvent) -> None:
        # A close by the program itself comes after the question has been answered.
        if event.spontaneous() and self.work.is_unsaved(self.session.scene):
            event.ignore()
            self.quit()
            return
        self.presenter.stop()
        self.alpha_panel.play_button.setChecked(False)
        self.settings.put("geometry", self.saveGeometry())
        if self.remembers_layout:
            self.settings.put("layout", self.saveState())
        self.session.finish()
        self.recovery.forget()
        super().closeEvent(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._share_room()
        self._side_width = self.panels[0].width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.refusal.place()
        self.offer.place()
        if self.isVisible():
            keep_side_width(self, self.panels[0], self._side_width, self.docks)

    def _share_room(self) -> None:
        """Sizes take hold only once the window is on show."""
        if self._unshared is not None:
            share_room(
                self,
                [panel for panel in self.panels[:-1] if not (panel.isHidden() or panel.isFloating())],
                self.docks,
                self._unshared,
            )
            self._unshared = None

    def restyle_views(self) -> None:
        theme = self.theme
        if self.presenter.active:  # sized for the back of the room, whatever the projector's resolution
            theme = replace(
                theme, scale=theme.scale * min(max(self.screen().size().height() / 660, 1.4), 2.4)
            )
        self.guide.set_theme(theme)
        for dock in self.docks.values():
            dock.set_theme(theme, bare=self.presenter.active)

    def _panel(self, name: str, title: str, widget: QWidget) -> Dock:
        dock = Dock(name, title, self.session)
        dock.setWidget(widget)
        return dock

    def _offer_verdict(self) -> None:
        shown = [dock.kind.shows_fit for dock in self.docks.values() if not dock.isHidden()]
        self.alpha_panel.verdict.setVisible(any(shown) or not shown)

    def _make_data_visible(self) -> None:
        if not any(VIEWS[id].needs_data for id in views_in(self.arrangement)):
            self.show_views(DEFAULT_ARRANGEMENT)

    def _show_refusal(self, message: str, proposed: Scene | None) -> None:
        if proposed is None or not self.table_window.offer_to_mend(proposed, message):
            self.refusal.say(message)

    def _show_scene(self) -> None:
        self.refusal.hide()
        self.work.kept_scene = self.work.kept_scene or self.session.scene
        self.show_title()

"""The main window. It makes its parts and joins them, and no part knows it as more than a widget."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QMainWindow, QStackedWidget, QWidget

from normviz._app.appearance import Appearance
from normviz._app.clicker import Clicker
from normviz._app.dock_layout import DockLayout
from normviz._app.docks import Dock, ViewDock
from normviz._app.document import OpenDocument
from normviz._app.editor.editor import TalkEditor
from normviz._app.exports import Exports
from normviz._app.gallery import Gallery
from normviz._app.glossary import explain_label
from normviz._app.loading import Loader
from normviz._app.menus import Menus
from normviz._app.offers import Offers
from normviz._app.panels.advice import button_text
from normviz._app.panels.alpha import AlphaPanel
from normviz._app.panels.conventions import ConventionsPanel
from normviz._app.panels.data import DataPanel
from normviz._app.panels.penalty import PenaltyPanel
from normviz._app.panels.signal import SignalPanel
from normviz._app.panels.table import TableWindow
from normviz._app.player.guide import Guide
from normviz._app.player.progress import StudentProgress
from normviz._app.player.stage import Stage
from normviz._app.presenter import Presenter
from normviz._app.recovery import Recovery
from normviz._app.scene_files import SceneFiles
from normviz._app.session import Session
from normviz._app.settings import Settings
from normviz._app.status import Banner, Progress, Toast, place_banners
from normviz._app.style import apply_theme
from normviz._app.workspaces import Workspaces
from normviz._base.errors import NormvizError
from normviz._base.notices import Remedy
from normviz._base.text import tr
from normviz._model.instances import free_instance, view_of
from normviz._model.remedies import remedies_for, with_remedy
from normviz._model.scene import Scene, opening_scene
from normviz._model.slides import (
    Arrangement,
    default_arrangement,
    views_in,
    with_view_beside,
)
from normviz._views.catalogue import kind_of, subjects_of
from normviz._views.kit.controls import configured
from normviz._views.kit.theme import Theme


class MainWindow(QMainWindow):
    reopen_requested = Signal(str)  # the setting that changed

    def __init__(self, document: OpenDocument, recovery: Recovery, scene: Scene, views: Arrangement) -> None:
        """`views` are shown for this run alone. Without any, the remembered layout returns."""
        # First, since `event` needs it and the solver can start.
        self.session = session = Session(scene, document.history)
        super().__init__(dockNestingEnabled=True, animated=False)
        session.setParent(self)  # Qt holds the slots of a parentless object, and so the window, for ever
        configured(self, windowTitle="normviz", acceptDrops=True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.document, self.recovery, self.settings = document, recovery, Settings()
        self.remembers_layout, self._is_shut = not views, False
        self.appearance = Appearance(self, self.settings)
        apply_theme(self, self.appearance.theme)
        self._make_docks()
        self._make_parts()
        self._join_parts()
        self._make_menus()

        if not self.restoreGeometry(self.settings.blob("geometry")):
            self.resize(self.screen().availableSize())
            self.setWindowState(Qt.WindowState.WindowMaximized)
        self.dock_layout.reset(views or default_arrangement(scene))
        if not views:
            self.dock_layout.restore(self.settings)
            if not document.visit:
                self._suit_remembered_views()
        self._was_signal: bool = session.intended.is_signal
        self.guide.resume()
        self.rest_focus()

    def _make_docks(self) -> None:
        session, theme = self.session, self.appearance.theme
        self.data_panel = DataPanel(session)
        self.signal_panel = SignalPanel(session)
        self._data_panels = QStackedWidget()
        for panel in (self.data_panel, self.signal_panel):
            self._data_panels.addWidget(panel)
        self._show_data_panel()
        self.penalty_panel = PenaltyPanel(session, theme)
        self.conventions_panel = ConventionsPanel(session)
        self.alpha_panel = AlphaPanel(session)
        panels = [
            self._panel("panel_data", tr("Data"), self._data_panels),
            self._panel("panel_penalty", tr("Penalty"), self.penalty_panel),
            self._panel("panel_conventions", tr("The same fit elsewhere"), self.conventions_panel),
            self._panel("panel_alpha", tr("α slider"), self.alpha_panel),
        ]
        self.compare_button = panels[1].add_title_action(
            tr("+ Compare"), self.penalty_panel.models.add_action
        )
        self.compare_button.setObjectName("compare_button")
        panels[-1].use_grip_as_title()
        panels[-1].setMaximumHeight(panels[-1].sizeHint().height())  # spare room is the views'
        self.dock_layout = DockLayout(self, self._view_dock, panels)
        self.docks = self.dock_layout.docks

    def _view_dock(self, instance: str) -> ViewDock:
        dock = ViewDock(instance, self.session, self.appearance.theme)
        dock.export_requested.connect(lambda: self.exports.dialog.show_for([instance]))
        dock.duplicate_requested.connect(lambda: self.duplicate(instance))
        dock.view_wanted.connect(lambda view: self._open_beside(instance, view))
        return dock

    def _make_parts(self) -> None:
        document, session, layout = self.document, self.session, self.dock_layout
        self.refusal, self.toast, self.progress = Banner(self), Toast(self), Progress(self, session)
        self.files = SceneFiles(self, document, session, layout, self.settings)
        self.loader = Loader(self, session, self.settings, self.files.open)
        self.exports = Exports(self, document, session, layout)
        self.table_window = TableWindow(self, session)
        self.stage = Stage(self, layout, self.penalty_panel)
        self.student = StudentProgress(self, document, self.settings, session.saves)
        self.guide = Guide(self, document, session, layout, self.stage, self.student, self.appearance.theme)
        self.editor = TalkEditor(
            self,
            document,
            session,
            self.guide,
            self.stage,
            self.appearance,
            save=self.files.save,
            hand_out=self.exports.hand_out_talk,
        )
        self.workspaces = Workspaces(self, document, session, layout, self.guide)
        self.presenter = Presenter(self, layout, self.stage, self.alpha_panel)
        self.clicker = Clicker(self, document, self.guide, self.presenter)
        self.offers = Offers(self, document, self.recovery, self.files, self.editor.play)

    def _join_parts(self) -> None:
        self.dock_layout.dock_added.connect(self._dress_dock)
        self.dock_layout.views_changed.connect(self._suit_panels)
        self.dock_layout.views_changed.connect(self._show_title)
        self.data_panel.open_requested.connect(self.loader.browse)
        self.signal_panel.open_requested.connect(self.loader.browse)
        self.session.setup_changed.connect(self._show_data_panel)
        self.session.setup_changed.connect(self.dock_layout.note_options)
        self.data_panel.table_arrived.connect(self._suit_features, Qt.ConnectionType.QueuedConnection)
        self.data_panel.paste_requested.connect(self.loader.paste)
        self.data_panel.table_requested.connect(self.table_window.show_current)
        self.penalty_panel.laid_out.connect(
            self.dock_layout.tighten_penalty, Qt.ConnectionType.QueuedConnection
        )
        self.session.refused.connect(self._show_refusal)
        self.session.changed.connect(self._note_scene)
        self.document.changed.connect(self._show_title)
        self.loader.opening.connect(self._make_way_for_table)
        self.files.noticed.connect(self.refusal.say)
        self.exports.noticed.connect(self.refusal.say)
        self.exports.succeeded.connect(self._show_success)
        self.student.noticed.connect(self.refusal.say)
        self.dock_layout.focus_freed.connect(self.rest_focus)
        self.guide.focus_freed.connect(self.rest_focus)
        self.presenter.changed.connect(self.rest_focus)
        self.presenter.changed.connect(self._restyle_views)
        self.presenter.changed.connect(self.offers.withdraw)
        self.presenter.changed.connect(self.editor.close)
        self.presenter.changed.connect(self.toast.hide)
        self.appearance.theme_changed.connect(self._restyle)
        self.appearance.rebuild_wanted.connect(self._reopen_with)

    def _make_menus(self) -> None:
        self.menus = menus = Menus(self, self.dock_layout, self.exports, self.loader)
        menus.fill_corner(self.workspaces, self.show_gallery)
        menus.fill_file(self.files, self.table_window.show_current, self.quit)
        menus.fill_edit(self.session, self.alpha_panel, self.penalty_panel.models, self._find_feature)
        menus.fill_view(self.clicker, self.appearance, self._reset_layout, self.duplicate)
        menus.fill_lessons(self.guide, self.student, self.clicker, self.editor)

    def show_gallery(self) -> None:
        gallery = Gallery(self, self.workspaces, self.menus.course, self.loader, self.settings)
        gallery.finished.connect(self.rest_focus, Qt.ConnectionType.QueuedConnection)
        gallery.open()

    def duplicate(self, instance: str) -> None:
        """Open a view that is on show again, with the same options to start from."""
        shown = self.dock_layout.arrangement
        if instance not in views_in(shown):
            return
        twin = free_instance(view_of(instance), views_in(shown))
        try:
            self.dock_layout.show_views(with_view_beside(shown, instance, twin))
        except NormvizError as refusal:
            self.refusal.say(str(refusal))
        else:
            self.session.edit(lambda scene: scene.with_options_copied(instance, twin))

    def _open_beside(self, instance: str, view: str) -> None:
        if view not in views_in(shown := self.dock_layout.arrangement):
            try:
                self.dock_layout.show_views(with_view_beside(shown, instance, view))
            except NormvizError as refusal:
                self.refusal.say(str(refusal))
        self.docks[view].raise_()  # it may be behind a tab

    def quit(self) -> None:
        def close() -> None:
            self.recovery.discard()
            self.finish()

        self._when_free(lambda: self.files.unless_work_is_lost(close))

    def finish(self) -> None:
        """Close for good, asking nothing. Work that was neither saved nor discarded keeps its copy."""
        if not self._is_shut:
            self.session.saves.wait()
            self.recovery.finish()
            self.shut()

    def shut(self) -> None:
        """Close this window alone. The document may go on in another."""
        self.editor.close()
        self.presenter.stop()
        self.alpha_panel.play_button.setChecked(False)
        self.settings.put("geometry", self.saveGeometry())
        if self.remembers_layout:
            self.dock_layout.remember(self.settings)
        self.session.finish()
        self._is_shut = True
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        """Also the way in for a system's quit or shutdown, which may not wait for an answer."""
        if not self._is_shut:
            self.recovery.update_now()
            self.quit()
        event.setAccepted(self._is_shut)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            return explain_label(event, self)
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        self.dock_layout.note_side_width()
        with self.session.worker.scheduler.held():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(self.loader.can_take(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # a move would delete the user's file
        event.setAccepted(self.loader.take(event.mimeData()))

    def showEvent(self, event: QShowEvent) -> None:
        self.dock_layout.share_room()
        self.dock_layout.note_side_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        place_banners(self)
        self.guide.column.updateGeometry()
        if self.isVisible():
            self.dock_layout.keep_side_width()

    def _when_free(self, go_on: Callable[[], object]) -> None:
        self.exports.unless_one_is_lost(lambda: self.session.saves.when_done(go_on))

    def _reopen_with(self, setting: str, value: str) -> None:
        def reopen() -> None:
            self.settings.put(setting, value)
            self.reopen_requested.emit(setting)

        self._when_free(reopen)

    def rest_focus(self) -> None:
        slider = self.alpha_panel.slider
        (slider if slider.isVisibleTo(self) else self.guide.column.next_button).setFocus()

    def _find_feature(self) -> None:
        if self.session.intended.is_signal:
            return
        self.dock_layout.data.show()
        self.dock_layout.data.raise_()
        self.data_panel.begin_search()

    def _reset_layout(self) -> None:
        self.presenter.stop()
        self.dock_layout.reset(default_arrangement(self.session.intended))
        self.stage.arrange_step()

    def _restyle(self) -> None:
        apply_theme(self, self.appearance.theme)
        self.penalty_panel.set_theme(self.appearance.theme)
        self._restyle_views()

    @property
    def _views_theme(self) -> Theme:
        """For a talk it is sized for the back of the room, whatever the projector's resolution."""
        theme = self.appearance.theme
        zoom = min(max(self.screen().size().height() / 660, 1.4), 2.4) if self.presenter.active else 1
        return replace(theme, scale=theme.scale * zoom)

    def _restyle_views(self) -> None:
        self.guide.set_theme(self._views_theme)
        for dock in self.docks.values():
            dock.set_theme(self._views_theme, bare=self.presenter.active)

    def _dress_dock(self, dock: ViewDock) -> None:
        dock.set_theme(self._views_theme, bare=self.presenter.active)

    def _panel(self, name: str, title: str, widget: QWidget) -> Dock:
        dock = Dock(name, title, self.session)
        dock.setWidget(widget)
        return dock

    def _suit_panels(self) -> None:
        kinds = [kind_of(each) for each in views_in(self.dock_layout.arrangement)]
        self.alpha_panel.verdict.setVisible(any(kind.shows_fit for kind in kinds))
        self.penalty_panel.show_for_data(any(kind.needs_data for kind in kinds))

    def _make_way_for_table(self) -> None:
        # A table is the user's own work. One that is meant for a slide takes over its views and model.
        self.guide.leave(keeping=self.editor.banner.isVisible())
        if not any(kind_of(each).needs_data for each in views_in(self.dock_layout.arrangement)):
            self.dock_layout.show_views(default_arrangement(self.session.intended))

    def _show_refusal(self, message: str, proposed: Scene | None) -> None:
        if proposed is None:
            self.refusal.say(message)
        elif not self.table_window.offer_to_mend(proposed, message):
            answers: dict[str, Callable[[], object]] = {
                button_text(remedy): partial(self._remedy, proposed, remedy)
                for remedy in remedies_for(proposed, message)
            }
            self.refusal.say(message, answers | {tr("Dismiss"): self.refusal.hide})

    def _show_success(self, message: str) -> None:
        if not self.presenter.active:
            self.toast.flash(message)

    def _remedy(self, refused: Scene, remedy: Remedy) -> None:
        self.session.edit(lambda _: with_remedy(refused, remedy))

    def _show_data_panel(self) -> None:
        self._data_panels.setCurrentIndex(self.session.intended.is_signal)

    def _suit_remembered_views(self) -> None:
        scene, views = self.session.intended, self.dock_layout.arrangement
        if scene == opening_scene() and "contour" not in views_in(views):
            self.workspaces.take_up_example(self.workspaces.current)
        if subjects_of(views) or scene.is_signal:
            self._suit_views_to(self.session.intended)

    def _suit_views_to(self, scene: Scene) -> None:
        if type(scene.subject) not in subjects_of(self.dock_layout.arrangement):
            self.dock_layout.show_views(default_arrangement(scene))

    def _suit_features(self, count: int) -> None:
        """Views that a flag, a file or a step has named stay as they are."""
        if self.remembers_layout and self.document.file is None and self.document.visit is None:
            self.dock_layout.suit_features(count)

    def _note_scene(self) -> None:
        if (scene := self.session.scene) is not None and scene.is_signal != self._was_signal:
            self._was_signal = scene.is_signal
            # A visit's steps name their own views, and some views show neither kind.
            if self.document.visit is None and (scene.is_signal or subjects_of(self.dock_layout.arrangement)):
                self._suit_views_to(scene)
        self.refusal.hide()
        self.document.note_scene()
        self.recovery.note_change()
        self._show_title()

    def _show_title(self) -> None:
        document = self.document
        name = document.file.name if document.file else document.scene.subject.source.title
        shows_data = any(kind_of(each).needs_data for each in views_in(self.dock_layout.arrangement))
        is_named = shows_data or document.file or document.is_unsaved
        self.setWindowTitle(f"{name}{' *' * document.is_unsaved} – normviz" if is_named else "normviz")

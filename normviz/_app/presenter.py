"""Full screen, with only the views and α."""

from PySide6.QtCore import QByteArray, QObject, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from normviz._app.dock_layout import DockLayout
from normviz._app.panels.alpha import AlphaPanel
from normviz._model.slides import Arrangement
from normviz._views.kit.controls import configured


class Presenter(QObject):
    changed = Signal()

    def __init__(self, window: QMainWindow, layout: DockLayout, alpha_panel: AlphaPanel) -> None:
        super().__init__(window)
        self._window, self._layout, self._alpha_panel = window, layout, alpha_panel
        self._before: tuple[QByteArray, Arrangement, bool] | None = None
        self.curtain = configured(QWidget(window), visible=False, styleSheet="background: black")
        alpha_panel.controls_button.clicked.connect(self._lend_controls)

    @property
    def active(self) -> bool:
        return self._before is not None

    @property
    def shows_controls(self) -> bool:
        return not self.active or self._alpha_panel.controls_button.isChecked()

    def toggle(self) -> None:
        if self.active:
            self.stop()
            return
        window, views = self._window, self._layout.arrangement
        self._before = window.saveState(), views, window.isMaximized()
        for panel in self._layout.panels:
            panel.setVisible(panel is self._layout.alpha)
        window.showFullScreen()
        self._layout.show_views(views)
        self._dress()

    def stop(self) -> None:
        if self._before is None:
            return
        window, views = self._window, self._layout.arrangement
        (state, views_before, maximised), self._before = self._before, None
        self.curtain.hide()
        window.showMaximized() if maximised else window.showNormal()
        window.restoreState(state)
        if views != views_before:
            self._layout.show_views(views)
        self._dress()

    def toggle_curtain(self) -> None:
        self.curtain.setGeometry(self._window.rect())
        self.curtain.setVisible(self.curtain.isHidden())
        self.curtain.raise_()

    def _dress(self) -> None:
        self._window.menuBar().setVisible(not self.active)
        configured(self._alpha_panel.controls_button, checked=False, visible=self.active)
        self._show_controls(not self.active)
        self.changed.emit()

    def _lend_controls(self, shown: bool) -> None:
        views = self._layout.arrangement
        self._layout.penalty.setVisible(shown)
        self._show_controls(shown)
        self._layout.show_views(views)

    def _show_controls(self, shown: bool) -> None:
        for dock in self._layout.docks.values():
            dock.show_controls(shown)
        self._alpha_panel.slider.setFocus()

"""Full screen, with only the views and α."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMainWindow, QWidget

from normviz._app.dock_layout import DockLayout
from normviz._app.panels.alpha import AlphaPanel
from normviz._app.player.stage import Stage
from normviz._views.kit.controls import configured


class Presenter(QObject):
    changed = Signal()

    def __init__(
        self, window: QMainWindow, layout: DockLayout, stage: Stage, alpha_panel: AlphaPanel
    ) -> None:
        super().__init__(window)
        self._window, self._layout, self._stage, self._alpha_panel = window, layout, stage, alpha_panel
        self._was_maximised = False
        self.curtain = configured(QWidget(window), visible=False, styleSheet="background: black")
        alpha_panel.controls_button.clicked.connect(self._lend_controls)
        stage.changed.connect(self._show_button)

    @property
    def active(self) -> bool:
        return self._stage.presenting

    def toggle(self) -> None:
        if self.active:
            self.stop()
            return
        window, views = self._window, self._layout.arrangement
        self._was_maximised = window.isMaximized()
        self._layout.put_aside(views)
        window.showFullScreen()
        self._stage.present(True, views)
        self._dress()

    def stop(self) -> None:
        if not self.active:
            return
        window, views = self._window, self._layout.arrangement
        self.curtain.hide()
        window.showMaximized() if self._was_maximised else window.showNormal()
        self._stage.present(False, views)
        self._dress()

    def toggle_curtain(self) -> None:
        self.curtain.setGeometry(self._window.rect())
        self.curtain.setVisible(self.curtain.isHidden())
        self.curtain.raise_()

    def _dress(self) -> None:
        self._window.menuBar().setVisible(not self.active)
        self.changed.emit()

    def _show_button(self) -> None:
        configured(self._alpha_panel.controls_button, checked=self._stage.shows_all, visible=self.active)

    def _lend_controls(self, shown: bool) -> None:
        self._stage.show_all(shown)
        self._alpha_panel.slider.setFocus()

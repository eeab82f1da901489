"""Full screen, with only the views and α."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QObject

from normviz._model.slides import Arrangement
from normviz._views.kit.controls import configured

if TYPE_CHECKING:
    from normviz._app.window import MainWindow


class Presenter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self._before: tuple[QByteArray, Arrangement, bool] | None = None
        window.alpha_panel.controls_button.clicked.connect(self._lend_controls)

    @property
    def active(self) -> bool:
        return self._before is not None

    def toggle(self) -> None:
        if self.active:
            self.stop()
            return
        window, views = self._window, self._window.arrangement
        self._before = window.saveState(), views, window.isMaximized()
        for panel in window.panels:
            panel.setVisible(panel is window.panels[-1])
        window.showFullScreen()
        window.show_views(views)
        self._dress()

    def stop(self) -> None:
        if self._before is None:
            return
        window, views = self._window, self._window.arrangement
        (layout, views_before, maximised), self._before = self._before, None
        window.showMaximized() if maximised else window.showNormal()
        window.restoreState(layout)
        window.guide.setVisible(window.work.place is not None)
        if views != views_before:
            window.show_views(views)
        self._dress()

    def _dress(self) -> None:
        window = self._window
        window.menuBar().setVisible(not self.active)
        window.menus.leave_presenting.setVisible(self.active)
        configured(window.alpha_panel.controls_button, checked=False, visible=self.active)
        self._show_controls(not self.active)
        window.restyle_views()

    def _lend_controls(self, shown: bool) -> None:
        views = self._window.arrangement
        self._window.panels[1].setVisible(shown)
        self._show_controls(shown)
        self._window.show_views(views)

    def _show_controls(self, shown: bool) -> None:
        for dock in self._window.docks.values():
            dock.show_controls(shown)
        self._window.alpha_panel.slider.setFocus()

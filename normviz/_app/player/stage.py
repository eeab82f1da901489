"""Which panels and controls are on show. A visit and the presenter hide some, and the user's layout waits."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from normviz._app.dock_layout import DockLayout
from normviz._app.docks import ViewDock
from normviz._app.panels.penalty import PenaltyPanel
from normviz._model.slides import Arrangement, Slide

_OF_THE_PENALTY_PANEL = {"penalty", "parameters", "loss", "models"}


class Stage(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, layout: DockLayout, penalty_panel: PenaltyPanel) -> None:
        super().__init__(window)
        self._layout, self._penalty_panel = layout, penalty_panel
        self.presenting = self.shows_all = False
        self.slide: Slide | None = None
        # A few of the penalty panel's controls stand here, beneath a step's text, and take no column.
        self.shelf = QWidget(window)
        QVBoxLayout(self.shelf).setContentsMargins(8, 0, 8, 0)
        self.shelf.hide()
        layout.dock_added.connect(self._dress)
        layout.penalty.toggleViewAction().toggled.connect(self._return_panel)

    @property
    def hides_controls(self) -> bool:
        """Unless `shows_all`."""
        return self.presenting or (self.slide is not None and self.slide.controls is not None)

    def present(self, presenting: bool, views: Arrangement) -> None:
        """The presenter has put the layout aside, before the window changed its size."""
        self.presenting, self.shows_all = presenting, False
        self._arrange(views)

    def visit(self, slide: Slide, own_views: Arrangement) -> None:
        self._layout.put_aside(own_views)
        before, self.slide = self.slide, slide
        self._arrange(slide.views, afresh=before is None)

    def end_visit(self, views: Arrangement) -> None:
        if self.slide is not None:
            self.slide, self.shows_all = None, False
            self._arrange(views)

    def arrange_step(self) -> None:
        if self.slide is not None:
            self._arrange(self.slide.views)

    def show_all(self, shown: bool) -> None:
        if shown != self.shows_all:
            self.shows_all = shown
            self._arrange(self._layout.arrangement)

    @property
    def _controls(self) -> tuple[str, ...] | None:
        """None for all."""
        own = None if self.slide is None else self.slide.controls
        if self.shows_all or not self.hides_controls:
            return None
        return ("alpha",) if own is None else own

    def _arrange(self, views: Arrangement, *, afresh: bool = True) -> None:
        layout, controls = self._layout, self._controls
        if controls is None or _OF_THE_PENALTY_PANEL.isdisjoint(controls):
            self._return_panel(True)
        self.changed.emit()  # the player's column takes or gives up its room first
        if self.slide is None and not self.presenting:
            layout.bring_back(views)
        else:
            asked = () if self.slide is None else self.slide.controls or ()
            wanted = {
                layout.data: "data" in asked or (controls is None and not self.presenting),
                layout.penalty: controls is None,
                layout.conventions: False,
                layout.alpha: controls is None or "alpha" in controls,
            }
            for panel, shown in wanted.items():
                afresh |= panel.isHidden() == shown
                panel.setVisible(shown)
            layout.show_views(views) if afresh else layout.ensure_views(views)
        if controls is not None and not _OF_THE_PENALTY_PANEL.isdisjoint(controls):
            self._penalty_panel.offer_only(controls)
            self.shelf.layout().addWidget(self._penalty_panel)  # type: ignore[union-attr]
            self._penalty_panel.show()
            self.shelf.show()
        for dock in layout.docks.values():
            self._dress(dock)

    def _return_panel(self, wanted: bool) -> None:
        """Also when the user opens its dock from the menu."""
        if wanted and self._penalty_panel.parent() is self.shelf:
            self._penalty_panel.offer_only(None)
            self._layout.penalty.setWidget(self._penalty_panel)
            self.shelf.hide()

    def _dress(self, dock: ViewDock) -> None:
        dock.play_step(self.slide is not None and not self.shows_all)
        if (controls := self._controls) is None or dock.instance in controls:
            dock.offer_controls(None)
        else:
            parts = (each.partition(".") for each in controls)
            dock.offer_controls({option for view, _, option in parts if view == dock.instance})

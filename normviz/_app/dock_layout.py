"""Where the window's docks stand, and how they share its room."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from math import ceil

from PySide6.QtCore import QByteArray, QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow

from normviz._app.docks import Dock, ViewDock
from normviz._app.settings import Settings
from normviz._model.instances import later_instances, view_of
from normviz._model.slides import DEFAULT_ARRANGEMENT, Arrangement, views_in, with_fit_for_contour
from normviz._views.catalogue import VIEWS

Area = Qt.DockWidgetArea
_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class DockLayout(QObject):
    dock_added = Signal(ViewDock)  # for a later instance of a view
    views_changed = Signal()  # those on show
    focus_freed = Signal()  # the control that had the keyboard has gone, and Qt would pass it to any other

    def __init__(
        self, window: QMainWindow, make_dock: Callable[[str], ViewDock], panels: Sequence[Dock]
    ) -> None:
        """Each view's first instance always has a dock. A later one gets its own when it is first shown."""
        super().__init__(window)
        self._window, self._make_dock, self.panels = window, make_dock, panels
        self.docks = {view: self._new_dock(view) for view in VIEWS}
        self._arranging = False
        self._acting = set(panels)  # those that act on a view in sight
        self.data, self.penalty, self.conventions, self.alpha = panels
        self._unshared: Arrangement | None = None  # sizes take hold only once the window is on show
        self._side_width = 0  # as last painted
        self._aside: tuple[QByteArray, Arrangement] | None = None
        self._with_contour: Arrangement = ()  # to return to, where the fitted curve has stood in

    @property
    def arrangement(self) -> Arrangement:
        """The views on show, as nearly as columns can describe their places."""
        shown = sorted((dock.x(), dock.y(), view) for view, dock in self.docks.items() if not dock.isHidden())
        columns = (tuple(view for _, _, view in column) for _, column in groupby(shown, lambda each: each[0]))
        return self._unshared or tuple(columns) or DEFAULT_ARRANGEMENT

    def reset(self, arrangement: Arrangement = DEFAULT_ARRANGEMENT) -> None:
        for panel in self.panels:
            panel.setFloating(False)
            area = Area.BottomDockWidgetArea if panel is self.alpha else Area.LeftDockWidgetArea
            self._window.addDockWidget(area, panel, _DOWN)
            panel.show()
        self.conventions.hide()
        self._acting = set(self.panels)
        self.show_views(arrangement)

    def remember(self, settings: Settings) -> None:
        state, views = self._aside or (self._window.saveState(), self.arrangement)
        settings.put("layout", state)
        settings.put("duplicates", " ".join(later_instances(views_in(views))))

    def put_aside(self, views: Arrangement) -> None:
        """Keep the user's layout, which shows these views, while a visit or the presenter makes its own."""
        # Where the room is yet to be shared, there are no sizes to return to.
        self._aside = self._aside or (self._window.saveState(), () if self._unshared else views)

    def bring_back(self, views: Arrangement) -> None:
        """Exactly as it was, if these are the views that it had."""
        if self._aside is None:
            return
        (state, own), self._aside = self._aside, None
        self._arranging = True
        for instance in later_instances(self.docks.keys() - set(views_in(own))):
            self.docks[instance].hide()  # the state says nothing of one that was made since
        self._restore_state(state)
        self.show_views(views) if views != own else self.views_changed.emit()

    def restore(self, settings: Settings) -> None:
        """Qt places only docks that exist, so the duplicates are made first."""
        for instance in later_instances(settings.text("duplicates").split()):
            if view_of(instance) in VIEWS:
                self._add_dock(instance)
                self._window.addDockWidget(Area.RightDockWidgetArea, self.docks[instance], _ACROSS)
                self.docks[instance].hide()
        if self._restore_state(settings.blob("layout")):
            self._unshared = None
            self._acting = self._acting_panels()
            if all(dock.isHidden() for dock in self.docks.values()):
                self.show_views(DEFAULT_ARRANGEMENT)
        self.views_changed.emit()

    def show_views(self, arrangement: Arrangement) -> None:
        """Show just these. The rest wait, closed, to open in a column on the right."""
        for instance in views_in(arrangement):
            self._add_dock(instance)
        window, columns = self._window, [[self.docks[view] for view in column] for column in arrangement]
        shown, focused = [dock for column in columns for dock in column], window.focusWidget()
        self._arranging = True
        # A maximised window keeps a restored layout that does not fit yet, and crashes if a dock in it is
        # removed. A split makes Qt settle that layout first.
        first, second, *_ = self.docks.values()
        window.splitDockWidget(first, second, _DOWN)
        for dock in self.docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        for column in columns:
            window.addDockWidget(Area.RightDockWidgetArea, column[0], _ACROSS)
        for column in columns:
            for above, below in pairwise(column):
                window.splitDockWidget(above, below, _DOWN)
        for dock in self.docks.values():
            if dock not in shown:
                window.addDockWidget(Area.RightDockWidgetArea, dock, _ACROSS)
            dock.setVisible(dock in shown)
        self._unshared, self._arranging = arrangement, False
        self._note_views()
        if window.isVisible():
            self.share_room()
            if window.focusWidget() is not focused:
                self.focus_freed.emit()

    def _add_dock(self, instance: str) -> None:
        if instance not in self.docks:
            self.docks[instance] = self._new_dock(instance)
            self.dock_added.emit(self.docks[instance])

    def _new_dock(self, instance: str) -> ViewDock:
        dock = self._make_dock(instance)
        dock.toggleViewAction().toggled.connect(self._note_views)
        return dock

    def _restore_state(self, state: QByteArray) -> bool:
        self._arranging = True
        restored = self._window.restoreState(state)
        self._arranging = False
        return restored

    def _acting_panels(self) -> set[Dock]:
        docks = [self.docks[each] for each in views_in(self.arrangement)]
        if any(dock.kind.needs_data for dock in docks):
            return set(self.panels)
        return {self.conventions, self.penalty} if any(d.uses_penalty for d in docks) else {self.conventions}

    def _note_views(self) -> None:
        """A panel goes with the last view that it acts on, and comes back with the first."""
        if self._arranging:
            return
        if self._aside is None:  # else the panels are the stage's to choose
            before, self._acting = self._acting, self._acting_panels()
            for panel in before ^ self._acting:
                panel.setVisible(panel in self._acting)
        self.views_changed.emit()

    def note_options(self) -> None:
        """An option can decide whether a view that needs no data uses the penalty."""
        if self.data not in self._acting and self._acting != self._acting_panels():
            self._note_views()

    def suit_features(self, count: int) -> None:
        """The fitted curve stands in for the contours while the table has only one feature."""
        shown = self.arrangement
        if count > 1:
            if self._with_contour and shown == with_fit_for_contour(self._with_contour):
                self.show_views(self._with_contour)
            self._with_contour = ()
        elif (suited := with_fit_for_contour(shown)) != shown:
            self._with_contour = shown
            self.show_views(suited)

    def ensure_views(self, arrangement: Arrangement) -> None:
        """Leaves the sizes as they are if these are on show already."""
        if arrangement != self.arrangement:
            self.show_views(arrangement)

    def show_conventions(self) -> None:
        data, conventions = self.data, self.conventions
        # Tabs made with a floating dock drop out of Qt's layout.
        if data.isVisible() and not (
            conventions.isVisible() or data.isFloating() or conventions.isFloating()
        ):
            self._window.tabifyDockWidget(data, conventions)
        conventions.show()
        conventions.raise_()

    def share_room(self) -> None:
        """After a new arrangement, the panels get what they need and the views the rest, evenly."""
        window, arrangement, self._unshared = self._window, self._unshared, None
        if arrangement is None:
            return
        side = [panel for panel in self.panels[:-1] if not (panel.isHidden() or panel.isFloating())]
        narrow = max((dock.minimumSizeHint().width() for dock in side), default=0)
        heads = [self.docks[column[0]] for column in arrangement]
        width = (window.width() - narrow) // len(heads)
        window.resizeDocks([*side[:1], *heads], [narrow] * bool(side) + [width] * len(heads), _ACROSS)
        if side:
            window.resizeDocks(side, [window.height(), *[1] * (len(side) - 1)], _DOWN)
        for column in arrangement:
            heights = [window.height() // len(column)] * len(column)
            window.resizeDocks([self.docks[view] for view in column], heights, _DOWN)

    def tighten_penalty(self) -> None:
        """Qt takes room from the data for a control that appears, but never gives it back."""
        penalty = self.penalty
        docked = [panel for panel in self.panels if panel.isVisible() and not panel.isFloating()]
        above = [
            panel for panel in (self.data, self.conventions) if panel in docked and panel.x() == penalty.x()
        ]
        spare = penalty.height() - penalty.minimumSizeHint().height()
        if above and penalty in docked and spare > 0:
            heights = [above[0].height() + spare, penalty.height() - spare]
            self._window.resizeDocks([above[0], penalty], heights, _DOWN)

    def note_side_width(self) -> None:
        self._side_width = self.data.width()

    def keep_side_width(self) -> None:
        """Qt shares a window's new room with the panels. This hands it on to the views."""

        def stands_in(area: Area, dock: QDockWidget) -> bool:
            return dock.isVisible() and not dock.isFloating() and self._window.dockWidgetArea(dock) == area

        panel, width = self.data, self._side_width
        views = [dock for dock in self.docks.values() if stands_in(Area.RightDockWidgetArea, dock)]
        if views and stands_in(Area.LeftDockWidgetArea, panel) and panel.width() > width:
            growth = 1 + (panel.width() - width) / sum({dock.x(): dock.width() for dock in views}.values())
            self._window.resizeDocks(
                [panel, *views], [width, *(ceil(growth * dock.width()) for dock in views)], _ACROSS
            )

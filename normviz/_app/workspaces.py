"""The row of workspaces. Each opens on its example, until the user has chosen data or a model."""

from functools import partial
from typing import cast

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QToolBar, QToolButton

from normviz._app.dock_layout import DockLayout
from normviz._app.document import OpenDocument
from normviz._app.player.guide import Guide
from normviz._app.session import Session
from normviz._base.text import tr
from normviz._model.topics import EXAMPLE, Topic, example_after, topic_showing, topics
from normviz._views.catalogue import subjects_of


class Workspaces(QObject):
    def __init__(
        self, window: QMainWindow, document: OpenDocument, session: Session, layout: DockLayout, guide: Guide
    ) -> None:
        super().__init__(window)
        self._document, self._session, self._layout, self._guide = document, session, layout, guide
        self.menu = QMenu(tr("&Workspace"), window)
        self.row = QToolBar(tr("Workspaces"), window)
        self.actions: dict[str, QAction] = {}
        self.buttons: dict[str, QToolButton] = {}
        for topic in topics().values():
            action = self.actions[topic.id] = self.menu.addAction(topic.name)
            action.setToolTip(topic.example.title)
            action.triggered.connect(partial(self._open_clicked, topic))
            if topic.under is None:
                action.setCheckable(True)
                action.setShortcut(QKeySequence(f"Ctrl+{len(self.buttons) + 1}"))
                for widget in (window, self.row):  # the window, so that it works while the menus are hidden
                    widget.addAction(action)
                self.buttons[topic.id] = cast(QToolButton, self.row.widgetForAction(action))
                self.buttons[topic.id].setObjectName("workspace")
            else:  # a small screen has room for no more buttons
                self.buttons[topic.under].setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
                self.buttons[topic.under].addAction(action)
        self.menu.addSeparator()
        self.example_action = self.menu.addAction(tr("Show the example"))
        self.example_action.setToolTip(tr("See this workspace at its best. Your own work is kept"))
        self.example_action.triggered.connect(lambda: self.show_example(self.current))
        self.row.insertAction(self.row.actions()[0], self.example_action)
        self.example_button = cast(QToolButton, self.row.widgetForAction(self.example_action))
        self.example_button.setObjectName("example_button")
        for signal in (layout.views_changed, document.changed, session.setup_changed):
            signal.connect(self._mark)

    @property
    def current(self) -> Topic:
        return topic_showing(self._layout.arrangement)

    def open(self, topic: Topic) -> None:
        """With the kind of subject that it is for. A talk's slide may be looked at in any workspace."""
        if self._document.visit is not None and self._document.visit.lesson:
            self._guide.leave()
        if self._document.visit is None and self._document.is_browsing(self._session.intended):
            self.take_up_example(topic)
        self._layout.show_views(topic.example.views)
        for kind in subjects_of(topic.example.views):
            self._session.turn_to(kind)

    def show_example(self, topic: Topic) -> None:
        """Over work of the user's own it is only visited, as a lesson is."""
        if self._document.is_browsing(self._document.scene):
            self._guide.leave()
            self.open(topic)
        else:
            self._guide.start(EXAMPLE + topic.id)

    def take_up_example(self, topic: Topic) -> None:
        last, example = self._document.examples[-1], topic.example.scene
        self._document.examples.append(example)
        self._session.go_to(example_after(self._session.intended, last, example), self._document.history)

    def _open_clicked(self, topic: Topic) -> None:
        self.open(topic)
        self._mark()  # the click has toggled its button

    def _mark(self) -> None:
        current, document = self.current, self._document
        for id in self.buttons:
            self.actions[id].setChecked(id in (current.id, current.under))
        offered = document.visit is None and not document.is_browsing(document.scene)
        if offered != self.example_action.isVisible():
            self.example_action.setVisible(offered)
            if (bar := self.row.parentWidget()) is not None:  # a menu bar places its corner only when resized
                QApplication.postEvent(bar, QResizeEvent(bar.size(), bar.size()))

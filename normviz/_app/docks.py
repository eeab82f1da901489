"""Docks, and the link between a view and the session."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QEnterEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QGridLayout,
    QHBoxLayout,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from normviz._app.glossary import explain_label
from normviz._app.panels.scores import ScoresTable
from normviz._app.session import Session
from normviz._app.worker import Subscription
from normviz._base.errors import describe
from normviz._base.text import tr
from normviz._model.figure_options import AxesOptions
from normviz._model.scene import Edit, made_from
from normviz._model.subject import Subject, TableSubject, WrongSubject
from normviz._views.catalogue import checked_request, kind_of, title_of
from normviz._views.kit.controls import configured, plain_label, scrolling
from normviz._views.kit.theme import Theme
from normviz._views.view import Inapplicable, View

_NOTICEABLE_MS = 150


class Dock(QDockWidget):
    def __init__(self, name: str, title: str, session: Session) -> None:
        super().__init__(title)
        self.setObjectName(name)
        self.session = session
        self.setAutoFillBackground(True)
        bar = configured(QWidget(), objectName="title_bar")
        self._title_row = QHBoxLayout(bar)
        self._title_row.setContentsMargins(8, 0, 2, 0)
        self._title_row.setSpacing(0)
        self._name = plain_label(title)
        self._title_row.addWidget(self._name)
        self._title_row.addStretch()
        self._add_title_button("↗", tr("Float or dock"), lambda: self.setFloating(not self.isFloating()))
        self._add_title_button("×", tr("Close"), self.close)
        self.setTitleBarWidget(bar)

    def use_grip_as_title(self) -> None:
        """For a dock too low for a title: drag the grip to move it, or double-click it to float it."""
        self.setFeatures(self.features() | QDockWidget.DockWidgetFeature.DockWidgetVerticalTitleBar)
        self.titleBarWidget().deleteLater()
        self.setTitleBarWidget(plain_label(" ::"))

    def add_title_action(self, text: str, action: QAction) -> QToolButton:
        """A button that is first among those of the title."""
        button = self._add_title_button(text, action.iconText(), action.trigger, place=2)
        action.enabledChanged.connect(button.setVisible)
        return button

    def _add_title_button(
        self, text: str, name: str, act: Callable[[], object], place: int = -1
    ) -> QToolButton:
        button = configured(QToolButton(), text=text, toolTip=name, accessibleName=name, autoRaise=True)
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the menus do the same from the keyboard
        button.clicked.connect(act)
        self._title_row.insertWidget(place, button)
        return button

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip:
            return explain_label(event, self)
        if event.type() != QEvent.Type.UpdateRequest:  # which only a floating dock gets
            return super().event(event)
        with self.session.worker.scheduler.held():
            return super().event(event)


class _Content(QWidget):
    def heightForWidth(self, width: int) -> int:
        """The least that will do, since a scroll area gives it no less than this."""
        layout = self.layout()
        return -1 if layout is None else layout.minimumHeightForWidth(width)


class ViewDock(Dock):
    """Builds its view when first shown, and asks for nothing while hidden."""

    export_requested = Signal()
    duplicate_requested = Signal()
    view_wanted = Signal(str)

    def __init__(self, instance: str, session: Session, theme: Theme) -> None:
        super().__init__(f"dock_{instance}", title_of(instance), session)
        self.instance = instance
        self.kind = kind = kind_of(instance)
        self.view: View[Any] | None = None
        self._theme = theme
        self._on_show = False
        self._controls: Collection[str] | None = None
        self._in_step = False
        self._title, self._no_title = self.titleBarWidget(), configured(QWidget(self), visible=False)
        QHBoxLayout(self._no_title).setContentsMargins(0, 0, 0, 0)
        self._refusal: Exception | None = None
        self._subject: Subject | None = None
        self._about: tuple[str, str | None] | None = None

        self.subscription: Subscription[Any] = Subscription(
            session.worker, partial(checked_request, kind), streams=True
        )
        self.subscription.delivered.connect(self._present)
        self.subscription.failed.connect(self._explain)
        self.subscription.state_changed.connect(self._show_state)
        self.badge = configured(plain_label(), objectName="badge")
        self._lag = QTimer(self, singleShot=True, interval=_NOTICEABLE_MS)
        self._lag.timeout.connect(lambda: self.badge.setText(tr("updating…")))

        self.export_action = QAction(tr("Export this view…"), self)
        self.export_action.triggered.connect(self.export_requested)
        self.add_title_action(tr("Export…"), self.export_action)
        self.duplicate_action = QAction(tr("Open this view again, with options of its own"), self)
        self.duplicate_action.triggered.connect(self.duplicate_requested)
        # It shows only under the mouse, and never makes the dock wider.
        self.duplicate_button = self.add_title_action(tr("Duplicate"), self.duplicate_action)
        configured(self.duplicate_button, visible=False, minimumWidth=1)
        self._title_row.insertWidget(1, self.badge)
        self.remedy_button = configured(QPushButton(), visible=False)
        self.remedy_button.clicked.connect(self._apply_remedy)
        content = configured(_Content(), minimumWidth=100)
        # A dock that is too low for its controls and a small figure scrolls, and so cuts neither.
        area = configured(scrolling(content), minimumWidth=200, minimumHeight=150)
        area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(area)
        self._grid = QGridLayout(content)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.setRowStretch(1, 1)
        beneath_message = QVBoxLayout()
        beneath_message.addSpacing(110)
        beneath_message.addWidget(self.remedy_button)
        self._grid.addLayout(beneath_message, 1, 0, Qt.AlignmentFlag.AlignCenter)

        if kind.has_scores:
            self.scores = ScoresTable(session, instance)
            self.scores.join(self._grid, 2)

        self.visibilityChanged.connect(self._set_on_show)
        (session.changed if kind.needs_data else session.intention_changed).connect(self._follow)
        session.intention_changed.connect(self._show_intention)
        session.highlight_changed.connect(self._highlight)

    @property
    def uses_penalty(self) -> bool:
        return self.kind.uses_penalty(self.session.intended.seen_from(self.instance))

    def set_theme(self, theme: Theme, *, bare: bool) -> None:
        """`bare` leaves out the title."""
        self._theme = theme
        self.setTitleBarWidget(self._no_title if bare else self._title)
        (self._title if bare else self._no_title).hide()
        if self.view is not None:
            for part in (self.view.controls, self.body):
                part.hide()
            self.view.dispose()
            self.body.deleteLater()
            self.view = None
            self.subscription.follow(None)
        self._set_on_show(self._on_show)

    def offer_controls(self, options: Collection[str] | None) -> None:
        """Only those of these options or, for None, all."""
        self._controls = options
        self._show_intention()

    def play_step(self, playing: bool) -> None:
        """A step names its own figure, and has the panel, limits and labels that are otherwise for print."""
        self._in_step = playing
        self._name.setHidden(playing)
        self._show_intention()

    def enterEvent(self, event: QEnterEvent) -> None:
        self.duplicate_button.show()

    def leaveEvent(self, event: QEvent) -> None:
        self.duplicate_button.hide()

    def _set_on_show(self, on_show: bool) -> None:
        self._on_show = on_show
        if on_show and self.view is None:
            self.view = view = self.kind(self._theme)
            view.setParent(self)
            self.body = view.make_widget()
            view.edited.connect(self._edit)
            view.played.connect(lambda edit: self._edit(edit, joining=True))
            view.read_off.connect(self._edit_if_still_true)
            view.view_wanted.connect(self.view_wanted)
            view.pointed.connect(self.session.point_at)
            view.figure.addActions([self.export_action, self.duplicate_action])
            view.figure.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
            view.explain(tr("Computing…"))
            self._grid.addWidget(view.controls, 0, 0)
            self._grid.addWidget(self.body, 1, 0)
            self.remedy_button.raise_()
        self._follow()
        self._show_intention()
        self._highlight()
        self.session.worker.submit()

    def _follow(self) -> None:
        scene = self.session.scene if self.kind.needs_data else self.session.intended
        self.subscription.follow(scene.seen_from(self.instance) if scene and self._on_show else None)
        if scene and self.view is not None and self.kind.needs_data and scene.subject is not self._subject:
            self._subject = scene.subject
            about = scene.subject.source.title, None if scene.is_signal else scene.table.selection.target
            if about != self._about:  # a zoom survives an edit of the table, but not another table
                self._about = about
                self.view.figure.reset_zoom()

    def _edit(self, edit: Edit, *, joining: bool = False) -> None:
        # A table's picture is still on show, and can be clicked, while a signal is being read.
        if self.kind.suits(self.session.intended.seen_from(self.instance)):
            self.session.edit(made_from(self.instance, edit), joining=joining)

    def _edit_if_still_true(self, edit: Edit) -> None:
        if self.subscription.shows_problem_of(self.session.intended):
            self._edit(edit)

    def _show_intention(self) -> None:
        if self.view is not None:
            suits = self.kind.suits(self.session.intended.seen_from(self.instance))
            axes = self.session.intended.figure.axes_of(self.instance)
            self.view.set_axes(axes if self._in_step else AxesOptions())
            self.view.controls.offer_only(self._controls)
            self.view.controls.setVisible(suits and (self._controls is None or bool(self._controls)))
            if suits and self._on_show:
                self.view.controls.show_scene(self.session.intended.seen_from(self.instance))

    def _highlight(self) -> None:
        if self.view is not None and self._on_show:
            self.view.highlight(self.session.highlighted)

    def _present(self, picture: object) -> None:
        self._refusal = None
        if self.view is not None:
            self.view.present(picture)

    def _explain(self, error: Exception) -> None:
        self._refusal = error
        if self.view is not None:
            self.view.explain(describe(error))

    def _show_state(self) -> None:
        if self.subscription.current or self.subscription.stopped:
            self._lag.stop()
            self.badge.setText(tr("stopped") if self.subscription.stopped else "")
        elif not self._lag.isActive():
            self._lag.start()
        remedy = tr("Resume") if self.subscription.stopped else _remedy(self._refusal)
        self.remedy_button.setText(remedy.replace("&", "&&"))
        self.remedy_button.setVisible(bool(remedy))

    def _apply_remedy(self) -> None:
        if self.subscription.stopped:
            self.subscription.resume()
        elif isinstance(self._refusal, WrongSubject):
            self.session.turn_to(self._refusal.wanted)
        elif isinstance(self._refusal, Inapplicable) and self._refusal.edit is not None:
            self._edit(self._refusal.edit)


def _remedy(refusal: Exception | None) -> str:
    if isinstance(refusal, WrongSubject):
        return tr("Show a table") if refusal.wanted is TableSubject else tr("Show a picture")
    return refusal.remedy if isinstance(refusal, Inapplicable) else ""

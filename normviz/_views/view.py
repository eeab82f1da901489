"""What every view is."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Generic, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QWidget

from normviz._base.errors import NormvizError, describe
from normviz._base.text import tr
from normviz._model.figure_options import AxesOptions
from normviz._model.queries import Queries
from normviz._model.request import Request
from normviz._model.scene import Edit, Options, Scene
from normviz._model.subject import Subject, TableSubject
from normviz._views.kit.controls import Controls
from normviz._views.kit.figure import Figure
from normviz._views.kit.player import Player
from normviz._views.kit.theme import Theme

Picture = TypeVar("Picture")
_log = logging.getLogger(__name__)


class Inapplicable(NormvizError):
    """A view has nothing to show for a scene. `remedy` is the text of the button that makes `edit`."""

    def __init__(self, reason: str, remedy: str = "", edit: Edit | None = None) -> None:
        super().__init__(reason)
        self.remedy, self.edit = remedy, edit


class View(QObject, Generic[Picture]):
    """A view asks for a *picture*, the plain numbers that it shows, and then draws it.

    The picture is computed off the GUI thread, and must hold all that `draw` needs. `__init__` makes
    the plots and their layers, once; `draw` only updates them. It runs again after a resize, a
    zoom or a change of highlight, so it may lay things out by the figure's size.
    """

    id: ClassVar[str]
    subject: ClassVar[type[Subject] | None] = TableSubject  # the kind that it shows. None: any will do
    # A view that needs no fit follows the controls at once, without waiting for the scene to resolve.
    needs_data: ClassVar[bool] = True
    # Whether the verdict on the linear model's fit belongs beside it.
    shows_fit: ClassVar[bool] = True
    has_scores: ClassVar[bool] = False  # whether its dock can show the table of scores beneath it
    # False if not even the penalty matters to it, so that no caption names a model. `draw` may change it.
    shows_model = True
    edited = Signal(object)  # an Edit
    played = Signal(object)  # an Edit made by an animation, which joins the last step of undo
    read_off = Signal(object)  # an Edit worked out from the picture, so void once the model has changed
    pointed = Signal(object)  # the name of the feature under the mouse, or None
    view_wanted = Signal(str)  # the id of a view that shows what was just clicked, to open if it is closed

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.theme = theme
        self.figure = Figure(theme)
        self.figure.setAccessibleName(self.title())
        self.figure.resized.connect(self._redraw)
        self.figure.zoomed.connect(self._redraw)
        self.figure.paint_failed.connect(self._explain_failure, Qt.ConnectionType.QueuedConnection)
        self.controls = Controls()
        self.controls.edited.connect(self.edited)
        self.picture: Picture | None = None
        self.highlighted: str | None = None
        self._draws_due = 0

    @staticmethod
    def title() -> str:
        raise NotImplementedError

    @staticmethod
    def request(queries: Queries) -> Request[Picture]:
        """The request's function may raise `Inapplicable`."""
        raise NotImplementedError

    @classmethod
    def suits(cls, scene: Scene) -> bool:
        return cls.subject is None or isinstance(scene.subject, cls.subject)

    @classmethod
    def uses_penalty(cls, scene: Scene) -> bool:
        return cls.shows_model

    def draw(self, picture: Picture) -> None:
        raise NotImplementedError

    @staticmethod
    def as_rows(picture: Picture) -> Iterable[Iterable[object]] | None:
        """The picture's numbers for a CSV file, headings first, if they make a table."""
        return None

    @staticmethod
    def named_values(picture: Picture) -> Mapping[str, float]:
        """What captions and goals may read. Talks store these names, so each keeps its meaning for good."""
        return {}

    @staticmethod
    def run_frames(scene: Scene, picture: Picture) -> Sequence[Scene]:
        """The frames of a film of this view's own run, such as an optimiser's, if it has one."""
        return ()

    @staticmethod
    def least_height(picture: Picture) -> float:
        """The pixels that it needs in print, on a page that is free to grow."""
        return 0.0

    def make_widget(self) -> QWidget:
        """What a dock shows. A view may wrap its figure in widgets that an export has no use for."""
        return self.figure

    def present(self, picture: Picture) -> None:
        self.picture = picture
        self.figure.message.set("")
        self._redraw()

    def explain(self, message: str) -> None:
        """Show words in place of a picture."""
        self.picture = None
        self.figure.message.set(message)
        self._redraw()

    def set_axes(self, options: AxesOptions) -> None:
        if options != self.figure.options:
            self.figure.options = options
            for plot in self.figure.plots:
                plot.drop_options()
            self._redraw()

    def highlight(self, feature: str | None) -> None:
        if feature != self.highlighted:
            self.highlighted = feature
            self._redraw()

    def pick(self, feature: str | None) -> None:
        """Keep a feature highlighted in every view, or let go of it if it is picked already."""
        self.edited.emit(
            lambda scene: scene.with_subject(picked=None if scene.subject.picked == feature else feature)
        )

    def set_options(self, kind: type[Options], **changes: object) -> None:
        self.edited.emit(lambda scene: scene.with_options(kind, **changes))

    def add_player(self, player: Player) -> Player:
        player.edited.connect(self.edited)
        player.played.connect(self.played)
        return self.controls.add("", player, player.option)

    def dispose(self) -> None:
        """Have Qt delete the widgets on the GUI thread, rather than the garbage collector on any."""
        for part in (self.figure, self.controls, self):
            part.deleteLater()

    def _explain_failure(self, error: Exception) -> None:
        self.explain(describe(error))

    def _redraw(self) -> None:
        """Offering a control resizes the figure at once. To draw again from within that would offer the next
        control in the middle of Qt's layout, which then gives all of them no height.
        """
        self._draws_due += 1
        if self._draws_due == 1:
            while self._draws_due:
                self._draws_due = 1
                self._draw_once()
                self._draws_due -= 1

    def _draw_once(self) -> None:
        try:
            for _ in range(3):  # a view places its plots in room that its sentence and key may then change
                room = self.figure.room()
                if self.picture is not None:
                    self.draw(self.picture)
                keyed = self.figure.key.shown
                self.figure.lay_out()
                if (room, keyed) == (self.figure.room(), self.figure.key.shown):
                    break
        except Exception as error:  # one broken view must not take the lecture down
            _log.exception("The %s view failed to draw", self.id)
            if self.picture is not None:
                self._explain_failure(error)


def coefficient_title(*, standardised: bool) -> str:
    return tr("coefficient (standardised)") if standardised else tr("coefficient")


def with_all_columns(scene: Scene) -> Scene:
    return scene.with_selection(keep=None)

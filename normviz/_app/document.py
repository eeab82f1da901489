"""The user's work, and whether it is saved. It outlives the window, which a change of language rebuilds."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from normviz._data.samples import sample_id
from normviz._data.signals import SIGNALS, PictureFile
from normviz._data.sources import File
from normviz._model.destination import Destination
from normviz._model.history import History
from normviz._model.scene import Scene, opening_scene
from normviz._model.slides import Arrangement, Document, Slide
from normviz._model.talk_history import TalkHistory

TALK = ""


@dataclass(frozen=True)
class Visit:
    """A lesson, or the talk, being played. Its scenes have a history of their own, and are nobody's work."""

    lesson: str  # its id, or TALK
    step: int
    own_views: Arrangement  # to return to
    history: History = field(default_factory=History)


class OpenDocument(QObject):
    """The work is a scene and a talk. The scene is the latest in its history, which the session writes."""

    changed = Signal()  # of the talk, the file, the visit, or what is saved
    replaced = Signal()  # by another file's

    def __init__(self, opened: Document, file: Path | None = None) -> None:
        super().__init__()
        self._tables: set[Path] = set()
        self._has_resolved = False
        self.examples = [opening_scene()]  # the scenes that the app has chosen itself, the latest last
        self._begin(opened, file)

    def _begin(self, opened: Document, file: Path | None) -> None:
        self._first, self._history = opened.shown.scene, History()
        self._file, self._talk, self._talk_title = file, opened.talk, opened.title
        self.talk_history = TalkHistory()
        self._visit: Visit | None = None
        # As last opened or saved. None for recovered work, which has never been saved.
        self._saved: Document | None = opened

    @property
    def file(self) -> Path | None:
        return self._file

    @property
    def talk(self) -> tuple[Slide, ...]:
        return self._talk

    @property
    def talk_title(self) -> str:
        return self._talk_title

    @property
    def visit(self) -> Visit | None:
        return self._visit

    @property
    def saved(self) -> Document | None:
        return self._saved

    @property
    def history(self) -> History:
        """That of the scenes on show."""
        return self._history if self._visit is None else self._visit.history

    @property
    def scene(self) -> Scene:
        """The user's own, also during a visit."""
        return self._history.current or self._first

    @property
    def is_unsaved(self) -> bool:
        if self._saved is None or (self._talk, self._talk_title) != (self._saved.talk, self._saved.title):
            return True
        scene, saved = self.scene, self._saved.shown.scene
        if self._file is None:  # merely looking around is not work
            return _at_rest(scene) != _at_rest(saved) and _unread(scene) not in map(_unread, self.examples)
        return scene != saved

    def is_browsing(self, scene: Scene) -> bool:
        """Whether the user has yet to choose data or a model of their own."""
        return self._file is None and _chosen_in(scene) in map(_chosen_in, self.examples)

    @property
    def is_blank(self) -> bool:
        """Whether there is nothing of the user's in it."""
        return not (self._file or self._talk or self.is_unsaved or _is_users_table(self.scene))

    def contents(self, views_on_show: Arrangement) -> Document | None:
        """What a save writes. None until a first scene has resolved."""
        if self._history.current is None:
            return None
        views = views_on_show if self._visit is None else self._visit.own_views
        return Document(Slide(self._history.current, views), self._talk, title=self._talk_title)

    def tables_lost_by(self, contents: Document) -> list[str]:
        """The user's tables that the file holds, and that saving `contents` would take out of it."""
        kept = _users_tables(contents)
        return (
            [] if self._saved is None else [each for each in _users_tables(self._saved) if each not in kept]
        )

    def destination(self, file: Path) -> Destination:
        """No export may replace the document, or any table that has been opened."""
        return Destination(file, frozenset({*self._tables, *filter(None, [self._file])}))

    def note_input(self, table: Path) -> None:
        self._tables.add(table)

    def note_scene(self) -> None:
        """Call it whenever the history has a new scene."""
        if isinstance(origin := self.scene.subject.origin, File | PictureFile):
            self._tables.add(origin.path)
        if self._saved is not None and not self._has_resolved and self._history.current is not None:
            # Resolving reads the table and chooses α, which is no change of the user's.
            self._saved = replace(self._saved, shown=replace(self._saved.shown, scene=self.scene))
        self._has_resolved = self._history.current is not None

    def open(self, opened: Document, file: Path | None) -> None:
        """`opened` is resolved. Without a `file` it is recovered work."""
        self._begin(opened, file)
        self._history.record(opened.shown.scene, new_step=True)
        self._saved, self._has_resolved = None if file is None else opened, True
        self.replaced.emit()
        self.changed.emit()

    def mark_saved(self, written: Document, file: Path) -> None:
        self._file, self._saved = file, written
        self.changed.emit()

    def set_talk(self, talk: tuple[Slide, ...], title: str = "") -> None:
        self._talk, self._talk_title = talk, title
        if self._visit is not None and self._visit.lesson == TALK:
            self._visit = replace(self._visit, step=min(self._visit.step, len(talk) - 1))
        self.changed.emit()

    def go_to(self, lesson: str, step: int, views_on_show: Arrangement) -> None:
        self._visit = replace(self._visit or Visit(lesson, step, views_on_show), lesson=lesson, step=step)
        self.changed.emit()

    def end_visit(self, *, keeping: Scene | None = None) -> None:
        """A scene that is kept becomes the user's own, as a step that can be undone."""
        self._visit = None
        if keeping is not None:
            self._history.record(keeping, new_step=True)
            self._has_resolved = True
        self.changed.emit()


def _at_rest(scene: Scene) -> Scene:
    scene = scene.with_every_model(alpha=0.0)
    return scene if scene.subject.picked is None else scene.with_subject(picked=None)


def _unread(scene: Scene) -> Scene:
    """Alike before and after it is resolved."""
    at_rest = replace(_at_rest(scene), current=0, leader=0 if scene.is_linked else None)
    return at_rest.with_subject(source=scene.subject.origin)


def _chosen_in(scene: Scene) -> object:
    scene = _unread(scene)
    return scene.models, scene.signal if scene.is_signal else (scene.table.source, scene.table.selection)


def _is_users_table(scene: Scene) -> bool:
    if scene.is_signal:
        return scene.signal.origin not in SIGNALS.values()
    return sample_id(scene.table.origin) is None


def _users_tables(document: Document) -> list[str]:
    scenes = (slide.scene for slide in (document.shown, *document.talk))
    return list(dict.fromkeys(scene.subject.source.title for scene in scenes if _is_users_table(scene)))

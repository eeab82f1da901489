"""Judges a student's answer. The window and `normviz mark` both come this way, so they agree."""

from normviz._data.signals import Signal
from normviz._data.table import Table
from normviz._model.answers import Given
from normviz._model.exercises import Verdict
from normviz._model.goal_scenes import Changes, changed, changes_to
from normviz._model.queries import Queries
from normviz._model.request import Request
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Slide
from normviz._model.task import Task, computed, done_aside
from normviz._views.narration import verdict


def as_answer(slide: Slide, scene: Scene) -> Task[Changes]:
    """The scene in which the slide's goal is said to be reached."""
    own = yield from computed(_own_data(slide))
    resolved = yield from computed(resolve(scene))
    return (yield from done_aside(changes_to, own, slide, resolved))


def judged(slide: Slide, given: Given) -> Task[Verdict]:
    if not isinstance(given, Changes):
        return (yield from computed(verdict(slide, given)))
    own = yield from computed(_own_data(slide))
    scene = yield from done_aside(changed, own, slide, given)
    return (yield from computed(verdict(slide, scene)))


def _own_data(slide: Slide) -> Request[Table | Signal]:
    queries = Queries(slide.scene)
    return queries.signal if slide.scene.is_signal else queries.table

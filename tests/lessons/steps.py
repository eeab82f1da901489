"""What the tests of each lesson share. Steps are counted from 1, as on screen."""

from functools import cache

from normviz._model.lessons import lesson
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.slides import views_in
from normviz._model.task import run_task
from normviz._views.catalogue import picture_request
from normviz._views.marking import as_answer, judged
from normviz._views.named_values import named_values
from normviz._views.narration import narration, verdict


class Step:
    """A step's scene, or one that a student has made of it."""

    def __init__(self, slide, scene, evaluate):
        self.slide, self._evaluate = slide, evaluate
        self.scene = evaluate(resolve(scene))

    def __getitem__(self, name):
        """A named value, as a caption reads it."""
        return self._evaluate(named_values([name], self.scene))[name]

    def picture(self, view):
        return self._evaluate(picture_request(view, self.scene))

    def query(self, name):
        """Such as "data", "problem", "fit", "path" or "restoration"."""
        return self._evaluate(getattr(Queries(self.scene), name))

    def but(self, **changes):
        """With the current model changed."""
        return self.edited(lambda scene: scene.with_model(**changes))

    def edited(self, edit):
        return Step(self.slide, edit(self.scene), self._evaluate)

    @property
    def right_choice(self):
        (text,) = (each.text for each in self.slide.exercise.choices if each.right)
        return text

    def accepts(self, number):
        return self._evaluate(verdict(self.slide, number)).right

    @property
    def reaches_goal(self):
        """As a student's is judged, so a change that the step has no control for is refused."""
        given = run_task(as_answer(self.slide, self.scene), self._evaluate)
        return run_task(judged(self.slide, given), self._evaluate).right


def steps_of(id):
    """`step = steps_of("zeros")`, and then `step(2)`, which checks that it has its pictures and numbers."""

    def step(number):
        slide, evaluate = lesson(id).slides[number - 1], _evaluator(id)
        found = Step(slide, slide.scene, evaluate)
        assert evaluate(narration(slide)).notices == ()
        assert all(found.picture(view) is not None for view in views_in(slide.views))
        return found

    return step


@cache
def _evaluator(id):
    _evaluator.cache_clear()  # one lesson's results at a time
    return Evaluator()

"""A talk with an exercise of each kind, for the tests of playing and marking."""

from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._model.exercises import Choice, Choose, Condition, GiveNumber, ReachGoal
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import Scene
from normviz._model.slides import Slide

# scikit-learn's Lasso on the standardised table keeps 4 features at α = 10, 3 at α = 20 and 2 at α = 30.
WRONG_ALPHA, RIGHT_ALPHA = 30.0, 20.0


def quiz():
    scene = Evaluator()(resolve(Scene.of(SAMPLES["diabetes"], Selection(), alpha=10.0)))
    views, alpha = (("path",),), ("alpha",)
    choices = (
        Choice(text="Ridge", reason="It only shrinks."),
        Choice(text="Lasso", reason="Corners.", right=True),
    )
    choose = Choose(question="Which gives zeros?", choices=choices)
    number = GiveNumber(
        question="Half of −1?", answer=-0.5, tolerance=0.01, hint="Halve it.", reason="Just so."
    )
    three = (Condition(name="selected", least=3, most=3),)
    goal = ReachGoal(
        question="Keep three.", conditions=three, hint="It keeps {now.selected}.", reason="Three."
    )
    return (
        Slide(scene, views, "The lasso kept {selected}, and now keeps {now.selected}.", "Start", None, alpha),
        Slide(scene, views, "", "Choose", choose, ()),
        Slide(scene, views, "", "Count", number, ("path.against", "penalty")),
        Slide(scene, views, "", "Reach", goal, alpha),
    )

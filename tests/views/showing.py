"""Views without a window."""

from dataclasses import replace

from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._data.signals import SIGNALS
from normviz._engine.inverse.regularisers import make_regulariser
from normviz._engine.penalties import Lp, Ridge
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.resolve import resolve
from normviz._model.scene import AlphaRule, Model, Scene
from normviz._model.subject import SignalSubject
from normviz._views.catalogue import VIEWS
from normviz._views.kit.theme import LIGHT


def sample(name, keep=None, **fields):
    return Scene.of(SAMPLES[name], Selection(keep=keep), **fields)


SIGNAL_VIEWS = [id for id, kind in VIEWS.items() if kind.subject is SignalSubject]
TABLE_VIEWS = [id for id in VIEWS if id not in SIGNAL_VIEWS]


def signal(name, penalty=None, alpha=AlphaRule.DEFAULT, **degradation):
    scene = Scene.of_signal(SIGNALS[name], alpha=alpha).with_degradation(**degradation)
    return scene.with_model(penalty=make_regulariser(penalty)) if penalty else scene


def data_for(view, table="sample:polynomial"):
    return "sample:steps" if view in SIGNAL_VIEWS else table


def with_options(scene, view, **options):
    return replace(scene, options=scene.options | {(view, name, value) for name, value in options.items()})


def three_models():
    """Ridge is the current one, and a second path view has an axis of its own."""
    models = Model(alpha=10.0), Model(penalty=Ridge(), alpha=2.0), Model(standardize=False, penalty=Lp(1.5))
    return with_options(replace(sample("diabetes"), models=models, current=1), "path#2", against="norm")


def picture(view, scene, **options):
    return picture_of(VIEWS[view], with_options(scene, view, **options))


def picture_of(kind, scene, evaluate=None):
    evaluate = evaluate or Evaluator()
    return evaluate(kind.request(Queries(evaluate(resolve(scene)))))


def shown(kind, scene, size=(720, 560), theme=LIGHT, evaluate=None):
    picture = picture_of(kind, scene, evaluate)
    view = kind(theme)
    view.figure.resize(*size)
    view.figure.show()
    view.present(picture)
    view.figure.grab()  # paints, so that a fault in painting shows too
    return view

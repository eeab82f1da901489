"""Every view."""

from typing import Any

from normviz._model.instances import number_of, view_of
from normviz._model.queries import Queries
from normviz._model.request import Request
from normviz._model.scene import Scene
from normviz._model.slides import Arrangement, views_in
from normviz._model.subject import Subject, WrongSubject
from normviz._views.ball.view import BallView
from normviz._views.coefficients.view import CoefficientsView
from normviz._views.complexity.view import ComplexityView
from normviz._views.contour.view import ContourView
from normviz._views.descent.view import DescentView
from normviz._views.double_descent.view import DoubleDescentView
from normviz._views.eigen import EigenView
from normviz._views.filters import FiltersView
from normviz._views.fit.view import FitView
from normviz._views.l_curve import LCurveView
from normviz._views.min_norm import MinNormView
from normviz._views.network.view import NetworkView
from normviz._views.noise.view import NoiseView
from normviz._views.path.view import PathView
from normviz._views.phase_transition import PhaseTransitionView
from normviz._views.prior.view import PriorView
from normviz._views.resample.view import ResampleView
from normviz._views.restore.view import RestoreView
from normviz._views.sensing import SensingView
from normviz._views.shrinkage.view import ShrinkageView
from normviz._views.validation.view import ValidationView
from normviz._views.view import View

_KINDS: tuple[type[View[Any]], ...] = (
    ContourView,
    PathView,
    CoefficientsView,
    ValidationView,
    FitView,
    BallView,
    MinNormView,
    PhaseTransitionView,
    SensingView,
    ShrinkageView,
    PriorView,
    EigenView,
    DescentView,
    NoiseView,
    NetworkView,
    ResampleView,
    ComplexityView,
    DoubleDescentView,
    RestoreView,
    FiltersView,
    LCurveView,
)
VIEWS = {kind.id: kind for kind in _KINDS}


def kind_of(instance: str) -> type[View[Any]]:
    return VIEWS[view_of(instance)]


def title_of(instance: str) -> str:
    title, number = kind_of(instance).title(), number_of(instance)
    return title if number == 1 else f"{title} ({number})"


def picture_request(instance: str, scene: Scene) -> Request[Any]:
    return checked_request(kind_of(instance), Queries(scene.seen_from(instance)))


def checked_request(kind: type[View[Any]], queries: Queries) -> Request[Any]:
    if kind.subject is not None and not kind.suits(queries.scene):
        raise WrongSubject(kind.subject)
    return kind.request(queries)


def subjects_of(arrangement: Arrangement) -> set[type[Subject]]:
    """The kinds that any of these views asks for."""
    return {subject for each in views_in(arrangement) if (subject := kind_of(each).subject) is not None}

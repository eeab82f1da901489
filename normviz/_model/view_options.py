"""Every view's own settings, with the values that each may take.

Scene files hold these by name. Narrowing a range, like renaming a field, would shut out stored scenes.
"""

from collections.abc import Hashable
from dataclasses import dataclass, fields

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.limits import MAX_COLUMNS, MAX_SEED
from normviz._engine.criteria import CRITERIA
from normviz._engine.learning.model_size import METHODS
from normviz._engine.sparse_recovery import MOST_UNKNOWNS
from normviz._model.allowed import SWITCH, Between, OneOf, Several, allowed_for, declared
from normviz._model.scene import MOST_MODELS, Options, Scene

CONTOUR_PARTS = ("contours", "solution", "region", "path", "handles", "axis")
DESCENT_STEPS = 100
NOISE_STEPS = 1000
EPOCHS = 2000
REGULARISERS = ("penalty", "none", "dropout", "noise", "early", "average")
MOST_EARLIER_SHUFFLES = 6
SHRINKAGE_CURVES = ("output", "penalty", "slope")
# "test" is on held-out rows, and "new" on a generator's next rows where none are held out.
VALIDATION_LAYERS = ("training", "validation", "choices", "test", "new", "regimes")

_METHODS = tuple(method.id for method in METHODS)
_SIZE_LAYERS = ("training", "band", "model", "cursor", "minimum")
_RESTORE_PANELS = ("truth", "data", "restorations")
_ALPHA_RULES = ("corner", "discrepancy", "gcv", "best")
_SEED = Between(0, 999, whole=True)
_PATH_AXES = ("alpha", "norm", "ratio", "freedom", "explained")  # "freedom": the degrees of freedom
_RACES = ("single", "decay", "proximal", "coordinate", "adam", "early", "least-norm")
_POINT = Several(Between(-10_000, 10_000), 2, 2)  # a handle goes as far as its plot, which has any shape


@dataclass(frozen=True)
class ContourOptions(Options):
    view = "contour"

    close_up: bool = declared(False, SWITCH)
    layers: tuple[str, ...] = declared(
        (), Several(OneOf(("objective", "gradients", "quadratic", "corners", "eigen")), 0, 2)
    )
    parts: tuple[str, ...] = declared(CONTOUR_PARTS, Several(OneOf(CONTOUR_PARTS), 0, len(CONTOUR_PARTS)))
    # At α = 0, the budget as a multiple of what the optimum needs.
    slack: float = declared(1.0, Between(1, 1e100))


@dataclass(frozen=True)
class PathOptions(Options):
    view = "path"

    against: str = declared("alpha", OneOf((*_PATH_AXES, "size")))
    data_units: bool = declared(False, SWITCH)
    count: bool = declared(False, SWITCH)  # the number of non-zeros against α, in place of the paths
    relevance: bool = declared(False, SWITCH)  # one colour for the relevant features, in place of names


@dataclass(frozen=True)
class CoefficientOptions(Options):
    view = "coefficients"

    table: bool = declared(False, SWITCH)
    data_units: bool = declared(False, SWITCH)
    hide_zeros: bool = declared(False, SWITCH)
    order: str = declared("columns", OneOf(("columns", "size")))
    unpenalised: bool = declared(True, SWITCH)
    stems: bool = declared(False, SWITCH)  # even where named bars would fit
    colours: str = declared("features", OneOf(("features", "categories", "model")))  # of one model's bars
    truth: bool = declared(True, SWITCH)


@dataclass(frozen=True)
class ValidationOptions(Options):
    view = "validation"

    earlier_seeds: tuple[int, ...] = declared(
        (), Several(Between(0, MAX_SEED, whole=True), 0, MOST_EARLIER_SHUFFLES)
    )
    scores: bool = declared(False, SWITCH)
    cursor: bool = declared(True, SWITCH)
    criteria: tuple[str, ...] = declared((), Several(OneOf(CRITERIA), 0, len(CRITERIA)))
    against: str = declared("auto", OneOf(("auto", *_PATH_AXES)))
    layers: tuple[str, ...] = declared(VALIDATION_LAYERS[:4], Several(OneOf(VALIDATION_LAYERS), 0, 6))


@dataclass(frozen=True)
class FitOptions(Options):
    view = "fit"

    add_later_class: bool = declared(False, SWITCH)
    beside_squared: bool = declared(True, SWITCH)
    beside_unpenalised: bool = declared(True, SWITCH)
    residuals: bool = declared(False, SWITCH)
    losses: bool = declared(False, SWITCH)  # a robust loss's own graph, in place of the data


@dataclass(frozen=True)
class BallOptions(Options):
    view = "ball"

    solid: bool = declared(False, SWITCH)
    row: bool = declared(False, SWITCH)
    # Of one Lp ball in the plane: the ball, the distance from A to B, or both.
    part: str = declared("both", OneOf(("both", "ball", "distance")))
    contour: bool = declared(False, SWITCH)  # one that touches the L1 ball in space
    a: tuple[float, float] = declared((1.0, 1.0), _POINT)
    b: tuple[float, float] = declared((3.0, 2.5), _POINT)
    point: tuple[float, float] = declared((0.9, 0.6), _POINT)  # which each of several models measures
    turn: float = declared(32.0, Between(0, 360))
    tilt: float = declared(20.0, Between(-90, 90))


@dataclass(frozen=True)
class MinNormOptions(Options):
    view = "min-norm"

    signal: bool = declared(False, SWITCH)
    a: tuple[float, float] = declared((-1.0, 1.6), _POINT)
    b: tuple[float, float] = declared((1.6, 0.3), _POINT)
    inflation: float = declared(1.0, Between(0, 1))
    unknowns: int = declared(30, Between(2, MOST_UNKNOWNS, whole=True))
    measurements: int = declared(14, Between(1, MOST_UNKNOWNS, whole=True))
    sparsity: int = declared(4, Between(1, MOST_UNKNOWNS, whole=True))
    seed: int = declared(0, _SEED)


@dataclass(frozen=True)
class PhaseTransitionOptions(Options):
    view = "phase-transition"

    unknowns: int = declared(100, OneOf((50, 100, MOST_UNKNOWNS)))
    trials: int = declared(40, Between(1, 100, whole=True))  # in each cell


@dataclass(frozen=True)
class SensingOptions(Options):
    view = "sensing"

    lines: int = declared(22, Between(3, 64, whole=True))
    progress: float = declared(1.0, Between(0, 1))  # through the steps of the search
    show: str = declared("all", OneOf(("all", "measurements", "reconstructions")))


@dataclass(frozen=True)
class ShrinkageOptions(Options):
    view = "shrinkage"

    input: float = declared(0.6, Between(-1, 1))  # as a share of the axis
    curve: str = declared("all", OneOf(("all", *SHRINKAGE_CURVES)))


@dataclass(frozen=True)
class PriorOptions(Options):
    view = "prior"

    alone: bool = declared(False, SWITCH)  # without the likelihood and the posterior
    mean: bool = declared(True, SWITCH)


@dataclass(frozen=True)
class EigenOptions(Options):
    view = "eigen"

    others: bool = declared(True, SWITCH)  # truncation and early stopping, beside ridge
    which: str = declared("both", OneOf(("both", "truncation", "stopping")))  # of those two
    panel: str = declared("all", OneOf(("all", "eigenvalues", "factors", "components")))


def _panels(*usual: str, further: tuple[str, ...] = ()) -> tuple[str, ...]:
    """Which of a view's plots are shown."""
    return declared(usual, Several(OneOf(usual + further), 0, len(usual + further)))


@dataclass(frozen=True)
class DescentOptions(Options):
    view = "descent"

    race: str = declared("single", OneOf(_RACES))
    rate: float = declared(0.25, Between(0.01, 3))  # ε times the loss's greatest curvature
    start: tuple[float, float] = declared((0.2, 0.9), Several(Between(0, 1), 2, 2))  # as shares of the frame
    step: int = declared(1, Between(0, DESCENT_STEPS, whole=True))
    steps: int = declared(
        DESCENT_STEPS, Between(1, DESCENT_STEPS, whole=True)
    )  # drawn, unless `step` is past
    panels: tuple[str, ...] = _panels("plane", "objective", "weights", further=("factors",))


@dataclass(frozen=True)
class NoiseOptions(Options):
    view = "noise"

    method: str = declared("dropout", OneOf(("dropout", "inputs")))
    step: int = declared(NOISE_STEPS, Between(0, NOISE_STEPS, whole=True))
    panels: tuple[str, ...] = _panels("weights", "plane", "distance")
    seed: int = declared(0, _SEED)


@dataclass(frozen=True)
class NetworkOptions(Options):
    view = "network"

    # A network for each. "penalty" stands for each of the scene's models.
    regularisers: tuple[str, ...] = declared(("penalty",), Several(OneOf(REGULARISERS), 0, MOST_MODELS))
    optimiser: str = declared("adam", OneOf(("sgd", "adam", "adamw")))
    dropout: float = declared(0.2, Between(0, 0.9))
    noise: float = declared(0.2, Between(0, 1))  # in standard deviations of each input
    members: int = declared(5, Between(2, 10, whole=True))  # of the average
    epoch: int = declared(EPOCHS, Between(0, EPOCHS, whole=True))
    units: int = declared(8, Between(1, 16, whole=True))
    biases_too: bool = declared(False, SWITCH)
    panels: tuple[str, ...] = _panels("function", "losses", "connections", "weights")
    seed: int = declared(0, _SEED)


@dataclass(frozen=True)
class ResampleOptions(Options):
    view = "resample"

    samples: int = declared(50, Between(2, 500, whole=True))
    seed: int = declared(0, _SEED)
    against: str = declared("auto", OneOf(("auto", *_PATH_AXES)))
    new_rows: bool = declared(False, SWITCH)
    true_set: bool = declared(False, SWITCH)
    panel: str = declared("all", OneOf(("all", "fits", "errors", "selection")))


@dataclass(frozen=True)
class ComplexityOptions(Options):
    view = "complexity"

    methods: tuple[str, ...] = declared(_METHODS, Several(OneOf(_METHODS), 0, len(_METHODS)))
    # Whose fit is shown. "auto": the one with the least cross-validated error.
    method: str = declared("auto", OneOf(("auto", *_METHODS)))
    size: int = declared(-1, Between(-1, MAX_COLUMNS, whole=True))  # −1: that of its least error
    panel: str = declared("all", OneOf(("all", "validation", "test", "fit")))
    layers: tuple[str, ...] = declared(_SIZE_LAYERS, Several(OneOf(_SIZE_LAYERS), 0, len(_SIZE_LAYERS)))


@dataclass(frozen=True)
class DoubleDescentOptions(Options):
    view = "double-descent"

    features: str = declared("random", OneOf(("random", "columns")))
    against: str = declared("features", OneOf(("features", "rows")))
    held: int = declared(40, Between(4, 100, whole=True))  # how many there are of what is not on the axis
    ratio: float = declared(25.0, Between(0.01, 100))  # the cursor's size ÷ the interpolation threshold
    trials: int = declared(30, Between(1, 50, whole=True))
    panels: tuple[str, ...] = _panels("errors", "norm", "fit")
    seed: int = declared(0, _SEED)


@dataclass(frozen=True)
class RestoreOptions(Options):
    view = "restore"

    layers: tuple[str, ...] = declared(
        ("magnifier", "profile"), Several(OneOf(("magnifier", "profile", "error")), 0, 3)
    )
    panels: tuple[str, ...] = declared(_RESTORE_PANELS, Several(OneOf(_RESTORE_PANELS), 0, 3))
    tool: str = declared("look", OneOf(("look", "erase", "draw")))  # what a drag does
    # As shares of the picture, from its lower left: the point that is magnified, and the profile's two ends.
    focus: tuple[float, ...] = declared((), Several(Between(0, 1), 0, 2))  # until then, the busiest part
    line: tuple[float, ...] = declared((0.3, 0.48, 0.8, 0.48), Several(Between(0, 1), 4, 4))


@dataclass(frozen=True)
class FiltersOptions(Options):
    view = "filters"


@dataclass(frozen=True)
class LCurveOptions(Options):
    view = "l-curve"

    rules: tuple[str, ...] = declared(_ALPHA_RULES, Several(OneOf(_ALPHA_RULES), 0, 4))  # that are marked
    gcv: bool = declared(False, SWITCH)  # its score in place of the error, as where there is no truth


VIEW_OPTIONS = {kind.view: kind for kind in Options.__subclasses__()}


def with_criterion_shown(scene: Scene, id: str) -> Scene:
    shown = dict.fromkeys([*scene.options_of(ValidationOptions).criteria, id])
    return scene.with_options(ValidationOptions, criteria=tuple(shown))


def check_view(view: str) -> None:
    if view not in VIEW_OPTIONS:
        message = tr("There is no view “{name}”. The views are: {known}.")
        raise NormvizError(message.format(name=view, known=", ".join(VIEW_OPTIONS)))


def check_option(view: str, name: str, value: Hashable) -> None:
    check_view(view)
    kind = VIEW_OPTIONS[view]
    if name not in {each.name for each in fields(kind)}:
        raise NormvizError(tr("The view “{view}” has no option “{name}”.").format(view=view, name=name))
    if value not in (allowed := allowed_for(kind, name)):
        message = tr("The option “{name}” of the view “{view}” must be {allowed}, not {value}.")
        raise NormvizError(message.format(name=name, view=view, allowed=allowed, value=f"{value!r:.60}"))

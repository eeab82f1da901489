"""Everything that decides what is on show, as one frozen value."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field, fields, replace
from enum import Enum
from functools import lru_cache
from typing import Any, ClassVar, TypeVar, cast

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._data.dataset import Selection
from normviz._data.samples import SAMPLES
from normviz._data.sandbox import Sandbox
from normviz._data.signals import SIGNALS, SignalSource
from normviz._data.table import Source
from normviz._engine.inverse.regularisers import Regulariser, Sparsity, TotalVariation
from normviz._engine.losses import Loss
from normviz._engine.penalties import Lasso, Penalty
from normviz._model.figure_options import FigureOptions
from normviz._model.instances import view_of
from normviz._model.subject import SignalSubject, Subject, TableSubject, WrongSubject

MOST_MODELS = 3


@dataclass(frozen=True)
class Options:
    """The base of a view's own settings: None, booleans, numbers, strings and tuples of those.

    Scene files hold the fields that differ from their defaults, by name. So renaming a field, or
    changing its default, takes a migration.
    """

    view: ClassVar[str]


SomeOptions = TypeVar("SomeOptions", bound=Options)


class AlphaRule(Enum):
    """A way of choosing α from the data, which resolving turns into a number."""

    DEFAULT = "default"  # where the penalty's effect is plain to see
    MIN = "min"
    ONE_SE = "1se"
    AIC = "aic"
    BIC = "bic"
    GCV = "gcv"


VALIDATED = AlphaRule.MIN, AlphaRule.ONE_SE
OPTIMISED = (*VALIDATED, AlphaRule.AIC, AlphaRule.BIC, AlphaRule.GCV)  # each model has its own best


@dataclass(frozen=True)
class SameLoss:
    """The α whose training loss is nearest to that of another scene's current model."""

    scene: "Scene"


@dataclass(frozen=True)
class SameShare:
    """The α that is the same share of the greatest on its path as another scene's. For losses that differ."""

    scene: "Scene"


Alpha = float | AlphaRule | SameLoss | SameShare


@dataclass(frozen=True)
class Model:
    """That of a signal is a `Regulariser` and an α, and no more."""

    loss: Loss | None = None  # None: the one that suits the target
    standardize: bool = True
    penalty: Penalty | Regulariser = field(default_factory=Lasso)
    alpha: Alpha = AlphaRule.DEFAULT

    def has_path_of(self, other: "Model") -> bool:
        return (self.loss, self.standardize, self.penalty) == (other.loss, other.standardize, other.penalty)


@dataclass(frozen=True)
class Scene:
    """A subject, one to three models of it, and the options of the views.

    A scene is *resolved* once its source has been read, each α a number, and each fit known to exist.
    Views see only resolved scenes.
    """

    subject: Subject
    models: tuple[Model, ...] = (Model(),)
    current: int = 0  # the place of the model that the controls act on
    options: frozenset[tuple[str, str, Hashable]] = frozenset()  # view instance, field and value
    # The place of the model at whose training loss resolving puts the others. None: their αs move apart.
    leader: int | None = None
    figure: FigureOptions = field(default_factory=FigureOptions)  # for exports only

    def __post_init__(self) -> None:
        if not 1 <= len(self.models) <= MOST_MODELS:
            message = tr("A scene holds from 1 to {most} models, not {count}.")
            raise NormvizError(message.format(most=MOST_MODELS, count=len(self.models)))
        for name, place in (("current", self.current), ("leader", self.leader or 0)):
            if not 0 <= place < len(self.models):
                message = tr(
                    "The field “{name}” must be the place of a model, from 0 to {last}, not {place}."
                )
                raise NormvizError(message.format(name=name, last=len(self.models) - 1, place=place))

    @staticmethod
    def of(source: Source, selection: Selection | None = None, **model: Any) -> "Scene":
        """One model of a table."""
        return Scene(TableSubject(source, selection or Selection()), (Model(**model),))

    @staticmethod
    def of_signal(source: SignalSource, **model: Any) -> "Scene":
        """One model of a signal or a picture."""
        penalty = Sparsity() if source == SIGNALS["spikes"] else TotalVariation()
        return Scene(SignalSubject.of(source), (Model(**{"penalty": penalty, **model}),))

    @property
    def is_signal(self) -> bool:
        return isinstance(self.subject, SignalSubject)

    @property
    def table(self) -> TableSubject:
        """The subject, for code that only a table suits."""
        if not isinstance(self.subject, TableSubject):
            raise WrongSubject(TableSubject)
        return self.subject

    @property
    def signal(self) -> SignalSubject:
        if not isinstance(self.subject, SignalSubject):
            raise WrongSubject(SignalSubject)
        return self.subject

    @property
    def model(self) -> Model:
        """The current one."""
        return self.models[self.current]

    @property
    def penalty(self) -> Penalty:
        """The current model's, in a scene of a table."""
        if not isinstance(self.model.penalty, Penalty):
            raise WrongSubject(TableSubject)
        return self.model.penalty

    @property
    def regulariser(self) -> Regulariser:
        """And in a scene of a signal."""
        if not isinstance(self.model.penalty, Regulariser):
            raise WrongSubject(SignalSubject)
        return self.model.penalty

    @property
    def alpha(self) -> Alpha:
        return self.model.alpha

    def with_model(self, **changes: Any) -> "Scene":
        """Change the current one. Among linked models, the one whose α is chosen takes the lead."""
        models = list(self.models)
        models[self.current] = replace(self.model, **changes)
        alpha = changes.get("alpha")
        leads = self.is_linked and (isinstance(alpha, int | float) or alpha in OPTIMISED)
        return replace(self, models=tuple(models), leader=self.current if leads else self.leader)

    def with_added_model(self, penalty: Penalty | Regulariser) -> "Scene":
        """One more like the current one, which stays current, at the same training loss.

        A second model is linked to the first. But where α is to be the best by some rule, each gets its own.
        """
        starts_link = len(self.models) == 1 and self.alpha not in OPTIMISED
        added = self.with_penalty(penalty).model
        return replace(self, models=(*self.models, added), leader=0 if starts_link else self.leader)

    def without_model(self, place: int) -> "Scene":
        models = self.models[:place] + self.models[place + 1 :]
        current = max(self.current - (self.current >= place), 0)
        if self.leader is None or len(models) == 1:
            return replace(self, models=models, current=current, leader=None)
        leader = current if self.leader == place else self.leader - (self.leader > place)
        return replace(self, models=models, current=current, leader=leader)

    @property
    def is_linked(self) -> bool:
        return self.leader is not None

    def with_link(self, linked: bool) -> "Scene":
        """The others go to the current model's training loss, and move with it from then on."""
        return replace(self, leader=self.current if linked and len(self.models) > 1 else None)

    def with_each_at(self, rule: AlphaRule) -> "Scene":
        """Every model at the α that the rule gives it."""
        return self.with_link(False).with_every_model(alpha=rule)

    def with_every_model(self, **changes: Any) -> "Scene":
        return replace(self, models=tuple(replace(model, **changes) for model in self.models))

    def with_penalty(self, penalty: Penalty | Regulariser) -> "Scene":
        """With the α that keeps the training loss."""
        alpha = SameLoss(self) if isinstance(self.alpha, float) else self.alpha
        return self.with_model(penalty=penalty, alpha=alpha)

    def with_subject(self, **changes: Any) -> "Scene":
        return replace(self, subject=replace(self.subject, **changes))

    def with_selection(self, **changes: Any) -> "Scene":
        return self.with_subject(selection=replace(self.table.selection, **changes))

    def with_data(self, source: Source, selection: Selection | None = None) -> "Scene":
        """The same penalties on other data, without what made sense only for the old."""
        if self.is_signal:
            return self.turned_to(Scene.of(source, selection))
        old = self.table
        subject = TableSubject(source, selection or Selection(), old.folds, old.fold_seed)
        fresh = replace(self, subject=subject, figure=self.figure.for_other_data())
        fresh = fresh.with_every_model(loss=None, alpha=AlphaRule.DEFAULT)
        # The sandbox turns standardising off for its own sake.
        return fresh.with_every_model(standardize=True) if isinstance(old.origin, Sandbox) else fresh

    def with_signal(self, source: SignalSource) -> "Scene":
        """Several models keep their penalties. One alone takes that which suits the signal."""
        fresh = self.turned_to(Scene.of_signal(source))
        if self.is_signal and len(self.models) > 1:
            fresh = replace(self, subject=fresh.subject, figure=fresh.figure)
        return fresh.with_every_model(alpha=AlphaRule.DEFAULT)

    def with_degradation(self, **changes: Any) -> "Scene":
        return self.with_subject(degradation=replace(self.signal.degradation, **changes))

    def turned_to(self, other: "Scene") -> "Scene":
        """The other's subject and models, seen with this one's options."""
        return replace(other, options=self.options, figure=self.figure.for_other_data())

    def with_sandbox(self, **changes: float) -> "Scene":
        """Standardised columns could only give a diagonal ellipse."""
        if not isinstance(origin := self.subject.origin, Sandbox):
            return self
        return self.with_subject(source=replace(origin, **changes)).with_every_model(standardize=False)

    def options_of(self, kind: type[SomeOptions]) -> SomeOptions:
        """Those of the view's first instance or, after `seen_from`, of that one."""
        return cast(SomeOptions, _options_among(self.options, cast(Hashable, kind)))

    def with_options(self, kind: type[Options], **changes: Any) -> "Scene":
        wanted, default = vars(replace(self.options_of(kind), **changes)), vars(kind())
        ours = {(kind.view, name, value) for name, value in wanted.items() if value != default[name]}
        return replace(
            self, options=frozenset(ours | {each for each in self.options if each[0] != kind.view})
        )

    def seen_from(self, instance: str) -> "Scene":
        """With that instance in the place of its view's first, so that no view need know which one it is.

        The two trade options, so doing it again undoes it.
        """
        if (first := view_of(instance)) == instance:
            return self
        traded = {instance: first, first: instance}
        options = frozenset((traded.get(key, key), name, value) for key, name, value in self.options)
        return replace(self, options=options)

    def with_options_copied(self, source: str, to: str) -> "Scene":
        """From one instance of a view to another."""
        kept = {each for each in self.options if each[0] != to}
        copied = {(to, name, value) for key, name, value in self.options if key == source}
        return replace(self, options=frozenset(kept | copied))

    def poses_same_problem(self, other: "Scene") -> bool:
        """Whether the two current models share one path."""
        return self.subject.has_data_of(other.subject) and self.model.has_path_of(other.model)

    def has_paths_of(self, other: "Scene") -> bool:
        """Whether the two have the same models in the same places, at whatever αs."""
        return (
            self.subject.has_data_of(other.subject)
            and len(self.models) == len(other.models)
            and all(map(Model.has_path_of, self.models, other.models))
        )

    def only_moves_alphas_of(self, other: "Scene") -> bool:
        """Whether it differs, and only by steps from one positive α to another."""
        return (
            self.models != other.models
            and all(isinstance(each.alpha, float) and each.alpha for each in (*self.models, *other.models))
            and self.has_paths_of(other)
            and vars(self) | {"models": other.models} == vars(other)
        )

    def is_on_paths_of(self, other: "Scene") -> bool:
        """Whether each model is at a known α on a path that `other` has already."""
        return self.subject.has_data_of(other.subject) and all(
            isinstance(model.alpha, float) and any(map(model.has_path_of, other.models))
            for model in self.models
        )


Edit = Callable[[Scene], Scene]


def made_from(instance: str, edit: Edit) -> Edit:
    """A view's edit, applied to the options of that instance."""
    return lambda scene: edit(scene.seen_from(instance)).seen_from(instance)


def opening_scene(kind: type[Subject] = TableSubject) -> Scene:
    """The textbook pictures: an ellipse that touches the lasso's diamond, or a photograph deblurred."""
    if kind is SignalSubject:
        return Scene.of_signal(SIGNALS["camera"], alpha=6e-4)
    pair = ("bmi", "s4")
    return Scene.of(SAMPLES["diabetes"], Selection(keep=pair), alpha=29.0).with_subject(pair=pair)


@lru_cache(maxsize=64)  # every control and view asks on every frame
def _options_among(options: frozenset[tuple[str, str, Hashable]], kind: type[Options]) -> Options:
    known = {each.name for each in fields(kind)}
    return kind(**{name: value for view, name, value in options if view == kind.view and name in known})

"""Which networks a scene asks for, and their training, in step with one another."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import cast

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint, publish
from normviz._base.text import number, tr
from normviz._engine.lazy import lazy
from normviz._engine.learning.network import Network
from normviz._engine.learning.training import SGD_BATCHES, Connections, Optimiser, Recipe, train
from normviz._engine.penalties import Lasso, Penalty
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, gathered, request
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import EPOCHS, REGULARISERS, NetworkOptions
from normviz._views.network.setting import Setting, setting_for
from normviz._views.view import Inapplicable

# The epochs at which the networks are kept and scored.
LOOKS = np.r_[0:30, 30:100:5, 100 : EPOCHS + 1 : 20]
_DRAFT_EPOCHS, _PUBLISH_EVERY = 60, 100
_CELLS_PER_CALL = 4000  # about as many of a layer's numbers take as long as calling NumPy on them
TRAINING, VALIDATION, TEST = range(3)


@dataclass(frozen=True)
class Entrant:
    """A network to train, or an average of several."""

    kind: str  # one of REGULARISERS
    name: str
    setting: Setting
    recipes: tuple[Recipe, ...]


@dataclass(frozen=True, eq=False)
class Run:
    entrant: Entrant
    networks: list[tuple[Network, ...]]  # the members, at each look so far
    losses: Floats  # looks × TRAINING, VALIDATION and any TEST

    @property
    def best(self) -> int:
        """The look with the least validation loss."""
        return int(np.argmin(np.nan_to_num(self.losses[:, VALIDATION], nan=np.inf)))

    @lazy
    def is_silenced(self) -> bool:
        """Whether the penalty has left it no weights that matter."""
        if len(self.networks) < len(LOOKS) or not self.entrant.recipes[0].alpha:
            return False
        return bool(np.ptp(mean_output(self.networks[-1], self.entrant.setting.training.inputs)) < 1e-3)


def runs_request(queries: Queries) -> Request[tuple[Run, ...]]:
    scene, options = queries.scene, queries.scene.options_of(NetworkOptions)
    plain = Recipe(options.units, options.seed, EPOCHS, cast(Optimiser, options.optimiser))
    others = [kind for kind in REGULARISERS[1:] if kind in (options.regularisers or ("none",))]
    entrants = []
    if "penalty" in options.regularisers:
        all_fit = len(scene.models) + len(others) <= MOST_MODELS
        names = model_names(scene.models)
        for each in queries.of_every_model if all_fit else [queries]:
            setting, model = _setting_request(each), each.scene
            unbound = replace(plain, biases_too=options.biases_too)
            recipe = request(_under_penalty, setting, unbound, model.penalty, priority=Priority.SETUP)
            entrants.append(request(_penalised, setting, recipe, model.alpha, names[model.current]))
    linked = len(entrants)  # a drag of α changes all these at once
    entrants += [
        request(_other, _setting_request(queries), kind, *_described(kind, plain, options)) for kind in others
    ]
    if options.regularisers[:1] == ("none",):  # before and after
        entrants.insert(0, entrants.pop(linked))
    if queries.draft:  # one by one, so that a drag trains only those that it changes
        return request(_joined, *(request(_draft, each, linked) for each in entrants))
    return request(_trained, gathered(*entrants), EPOCHS, priority=Priority.BACKGROUND)


def _setting_request(queries: Queries) -> Request[Setting]:
    return request(
        setting_for, queries.data, queries.problem, queries.scene.table.origin, priority=Priority.SETUP
    )


def _under_penalty(setting: Setting, plain: Recipe, penalty: Penalty) -> Recipe:
    if np.isinf(penalty.subdifferential(np.zeros(1))[1]).any():
        raise Inapplicable(
            tr(
                "This penalty is infinitely steep at zero, so gradient steps cannot train a network under it."
            ),
            tr("Use the lasso"),
            lambda scene: scene.with_penalty(Lasso()),
        )
    return replace(
        plain, penalty=penalty.bound_to(Connections(plain, setting.training)), warm_up=setting.warm_up
    )


def _penalised(setting: Setting, recipe: Recipe, alpha: float, name: str) -> Entrant:
    return Entrant("penalty", name, setting, (replace(recipe, alpha=alpha),))


def _described(kind: str, plain: Recipe, options: NetworkOptions) -> tuple[str, tuple[Recipe, ...]]:
    match kind:
        case "dropout":
            name = tr("Dropout, q = {rate}").format(rate=number(options.dropout))
            return name, (replace(plain, dropout=options.dropout),)
        case "noise":
            name = tr("Input noise, s = {size}").format(size=number(options.noise))
            return name, (replace(plain, noise=options.noise),)
        case "average":
            members = tuple(replace(plain, member=1 + at) for at in range(options.members))
            return tr("Average of {count}").format(count=options.members), members
        case _:
            return tr("Early stopping") if kind == "early" else tr("No regulariser"), (plain,)


def _other(setting: Setting, kind: str, name: str, recipes: tuple[Recipe, ...]) -> Entrant:
    return Entrant(kind, name, setting, recipes)


def _draft(entrant: Entrant, linked: int) -> tuple[Run, ...]:
    """As many epochs as a frame has time for."""
    recipe, (rows, inputs) = entrant.recipes[0], entrant.setting.training.inputs.shape
    calls = SGD_BATCHES if recipe.optimiser == "sgd" else 1
    cells = rows * (recipe.units + inputs * (1 if recipe.noise else 0.1))
    cost = (linked if entrant.kind == "penalty" else len(entrant.recipes)) * (
        calls + cells // _CELLS_PER_CALL
    )
    return _trained((entrant,), max(int(_DRAFT_EPOCHS / cost), 2), sparingly=True)


def _joined(*drafts: tuple[Run, ...]) -> tuple[Run, ...]:
    return sum(drafts, ())


def _trained(entrants: Sequence[Entrant], epochs: int, sparingly: bool = False) -> tuple[Run, ...]:
    """A recipe that several share is trained once. `sparingly` scores only a few of the looks."""
    members = [[(each.setting, recipe) for recipe in each.recipes] for each in entrants]
    now = {(setting, recipe): recipe.start(setting.training) for own in members for setting, recipe in own}
    trainers = {(setting, recipe): train(recipe, setting.training) for setting, recipe in now}
    networks: list[list[tuple[Network, ...]]] = [[] for _ in entrants]
    losses: list[list[list[float]]] = [[] for _ in entrants]
    looks = LOOKS[epochs >= LOOKS].tolist()

    def so_far() -> tuple[Run, ...]:
        parts = zip(entrants, networks, losses, strict=True)
        return tuple(Run(entrant, list(kept), np.array(scores)) for entrant, kept, scores in parts)

    for look, (before, epoch) in enumerate(pairwise([0, *looks])):
        for key, trainer in trainers.items():
            for _ in range(epoch - before):
                now[key] = next(trainer)
        # A draft's looks in between are left unscored.
        is_scored = not sparingly or epoch == looks[-1] or not look & (look - 1)
        for entrant, own, kept, scores in zip(entrants, members, networks, losses, strict=True):
            kept.append(tuple(now[key] for key in own))
            setting = entrant.setting
            sets = filter(None, (setting.training, setting.validation, setting.test))
            scores.append(
                [each.mean_loss(mean_output(kept[-1], each.inputs)) if is_scored else np.nan for each in sets]
            )
        checkpoint(epoch / epochs)
        if not sparingly and epoch % _PUBLISH_EVERY == 0 and 0 < epoch < epochs:
            publish(so_far())
    return so_far()


def mean_output(members: Sequence[Network], inputs: Floats) -> Floats:
    return sum((member.output(inputs) for member in members[1:]), members[0].output(inputs)) / len(members)

"""The flags that describe a model. Those of the parameters follow from the engine's declarations."""

import argparse
from collections.abc import Callable, Sequence
from dataclasses import MISSING, fields, replace
from typing import TypeVar

from normviz._base.text import tr
from normviz._engine.inverse.regularisers import REGULARISERS
from normviz._engine.losses import LOSSES, Loss, make_loss
from normviz._engine.metrics import METRICS, metric_named
from normviz._engine.parameters import Parametrised, parameter_names
from normviz._engine.penalties import PENALTIES, Penalty, make_penalty
from normviz._model.queries import Queries
from normviz._model.request import Evaluator
from normviz._model.scene import Model, Scene

_OWN_METRIC = "loss"
_Term = TypeVar("_Term", bound=Parametrised)


def add_model_options(parser: argparse.ArgumentParser) -> None:
    model = parser.add_argument_group("the model")
    penalties = list(dict.fromkeys(kind.id for kinds in (PENALTIES, REGULARISERS) for kind in kinds))
    model.add_argument(
        "--penalty", choices=penalties, help=f"default: {Model().penalty.id}, or tv for a signal or a picture"
    )
    model.add_argument(
        "--compare",
        action="append",
        default=[],
        choices=penalties,
        metavar="PENALTY",
        help="add a model with this penalty, at the same training loss; up to twice",
    )
    model.add_argument(
        "--loss",
        choices=[kind.id for kind in LOSSES],
        help="default: a sample's own, else logistic for a two-valued target, else squared",
    )
    kinds = [*PENALTIES, *LOSSES]
    for name in parameter_names(kinds):
        about = ". ".join(_about(kind, name) for kind in kinds if name in kind.declared())
        model.add_argument(
            flag(name), type=float, dest=flag(name), metavar="NUMBER", help=about.replace("%", "%%")
        )
    model.add_argument(
        "--unpenalised", action="append", default=[], metavar="COLUMN", help="never shrink it; repeatable"
    )
    model.add_argument("--weights", metavar="COLUMN", help="weigh the rows by it; it is then no feature")
    model.add_argument(
        "--offset", metavar="COLUMN", help="add it to the linear predictor; it is then no feature"
    )
    model.add_argument(
        "--no-standardize", action="store_true", help="centre the columns but do not scale them"
    )
    model.add_argument(
        "--alpha",
        metavar="NUMBER|min|1se|aic|bic|gcv",
        help="min and 1se are chosen by cross-validation, and the rest by that criterion, for each model",
    )
    model.add_argument(
        "--metric",
        choices=[each.id or _OWN_METRIC for each in METRICS],
        help="what cross-validation scores by; auc and error are for two classes. Default: the loss's own",
    )


def with_model_options(scene: Scene, given: argparse.Namespace) -> Scene:
    """They change the current model."""
    if given.metric is not None:
        scene = scene.with_subject(metric=_metric_id(given))
    selection = scene.table.selection
    return scene.with_model(
        penalty=_chosen(scene.penalty, given.penalty, PENALTIES, make_penalty, given),
        loss=_chosen(scene.model.loss, given.loss, LOSSES, make_loss, given),
        standardize=scene.model.standardize and not given.no_standardize,
    ).with_selection(
        weights=selection.weights if given.weights is None else given.weights,
        offset=selection.offset if given.offset is None else given.offset,
        factors=(*selection.factors, *((name, 0.0) for name in given.unpenalised)),
    )


def check_metric(given: argparse.Namespace, scene: Scene, evaluate: Evaluator) -> None:
    """A scene's metric gives way to a loss that it does not suit, but one that is asked for is refused."""
    if given.metric is not None:
        metric_named(_metric_id(given), evaluate(Queries(scene).problem).loss)


def _metric_id(given: argparse.Namespace) -> str | None:
    return None if given.metric == _OWN_METRIC else str(given.metric)


def with_compared(scene: Scene, given: argparse.Namespace) -> Scene:
    """The models that are named take the place of all but the current one."""
    if given.compare:
        scene = replace(scene, models=(scene.model,), current=0, leader=None)
    for id in given.compare:
        scene = scene.with_added_model(make_penalty(id, **_values(given, PENALTIES)))
    return scene


def unused_options(given: argparse.Namespace, loss: Loss, penalty: Penalty) -> list[str]:
    """Notices of parameters that neither the loss nor a penalty has."""
    used = {*loss.declared(), *penalty.declared(), *_of_compared(given)}
    messages = {
        name: message.format(flag=flag(name), loss=loss.id, penalty=penalty.id)
        for kinds, message in (
            (PENALTIES, tr("{flag} has no effect with the {penalty} penalty.")),
            (LOSSES, tr("{flag} has no effect with the {loss} loss.")),
        )
        for name in _values(given, kinds)
    }
    return [message for name, message in messages.items() if name not in used]


def _of_compared(given: argparse.Namespace) -> set[str]:
    return {name for kind in PENALTIES if kind.id in given.compare for name in kind.declared()}


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _about(kind: type[Parametrised], name: str) -> str:
    default = next(each.default for each in fields(kind) if each.name == name)
    about = f"{kind.id}: {kind.declared()[name].about()}"
    return (
        about
        if default is MISSING
        else f"{about}; default: {'from the data' if default is None else default}"
    )


def _values(given: argparse.Namespace, kinds: Sequence[type[Parametrised]]) -> dict[str, float]:
    return {
        name: value for name in parameter_names(kinds) if (value := getattr(given, flag(name))) is not None
    }


def _chosen(
    before: _Term | None,
    id: str | None,
    kinds: Sequence[type[_Term]],
    make: Callable[..., _Term],
    given: argparse.Namespace,
) -> _Term | None:
    """A parameter that only one kind has implies that kind, and of two such kinds the later."""
    values = _values(given, kinds)
    owners = [
        [kind.id for kind in kinds if name in kind.declared()] for name in values.keys() - _of_compared(given)
    ]
    implied = [kind.id for kind in kinds if [kind.id] in owners]
    id = id or (implied[-1] if implied else None if before is None else before.id)
    if id is None:
        return None
    return make(id, **(before.parameters if before is not None and before.id == id else {}) | values)

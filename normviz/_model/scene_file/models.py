"""A scene's models and its views' options, to their parts in a file and back."""

import math
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

import numpy as np

from normviz._base.errors import NormvizError
from normviz._base.text import tr
from normviz._engine.inverse.regularisers import Regulariser, make_regulariser
from normviz._engine.losses import make_loss
from normviz._engine.parameters import Parametrised
from normviz._engine.penalties import make_penalty
from normviz._model.instances import view_of
from normviz._model.scene import Model, Scene
from normviz._model.scene_file import schema
from normviz._model.view_options import check_option

_Term = TypeVar("_Term", bound=Parametrised)


def model_part(model: Model) -> schema.ModelPart:
    assert isinstance(model.alpha, float)
    return schema.ModelPart(
        loss=None if model.loss is None else _term_part(model.loss),
        standardize=model.standardize,
        penalty=_term_part(model.penalty),
        alpha=model.alpha,
    )


def model_from(part: schema.ModelPart, *, is_signal: bool) -> Model:
    if is_signal:
        return Model(penalty=_term(_regulariser, part.penalty), alpha=part.alpha)
    loss = None if part.loss is None else _term(make_loss, part.loss)
    return Model(loss, part.standardize, _term(make_penalty, part.penalty), part.alpha)


def options_part(scene: Scene) -> dict[str, dict[str, Any]]:
    options: dict[str, dict[str, Any]] = {}
    for instance, name, value in sorted(scene.options, key=lambda option: option[:2]):
        options.setdefault(instance, {})[name] = _as_json(value)
    return options


def options_from(part: dict[str, dict[str, Any]]) -> frozenset[tuple[str, str, Hashable]]:
    found = [
        (key, name, from_json(value)) for key, options in part.items() for name, value in options.items()
    ]
    for instance, name, value in found:
        check_option(view_of(instance), name, value)
    return frozenset(found)


def from_json(value: Any) -> Hashable:
    if isinstance(value, list):
        return tuple(map(from_json, value))
    if isinstance(value, dict):
        return math.inf if value == {"number": "inf"} else str(value)  # which no option allows
    return value  # type: ignore[no-any-return]


def _as_json(value: object) -> object:
    if isinstance(value, tuple):
        return [_as_json(each) for each in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {"number": str(value)}  # JSON has no infinity
    return value.item() if isinstance(value, np.generic) else value


def _term_part(term: Parametrised) -> schema.TermPart:
    return schema.TermPart(id=term.id, parameters=term.parameters)


def _term(make: Callable[..., _Term], part: schema.TermPart) -> _Term:
    made = make(part.id, **{name: value for name, value in part.parameters.items() if name != "id"})
    for name in part.parameters:
        if name not in made.declared():
            raise NormvizError(tr("“{id}” has no parameter “{name}”.").format(id=part.id, name=name))
    return made


def _regulariser(id: str, **_: float) -> Regulariser:
    return make_regulariser(id)

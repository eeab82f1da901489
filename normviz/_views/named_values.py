"""Looks up the names that captions and goals use. A name is only ever a key of a flat table of numbers.

`zeros` is the current model's, `2.zeros` the second model's, and `eigen.condition` that view's.
"""

import re
from collections.abc import Iterable
from numbers import Integral, Real
from typing import Any

from normviz._model.exercises import Values
from normviz._model.instances import view_of
from normviz._model.model_values import model_values
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import VIEW_OPTIONS
from normviz._views.catalogue import VIEWS, kind_of, picture_request

_NAME = re.compile(r"(?:([a-z0-9#-]+)\.)?(.*)", re.DOTALL)


def named_values(names: Iterable[str], scene: Scene) -> Request[Values]:
    """Of a resolved scene. A name that it does not have is left out."""
    names = tuple(dict.fromkeys(names))
    return request(_looked_up, names, *(_table(*_parts(name), scene) for name in names))


def every_value(scene: Scene, views: Iterable[str]) -> Request[Values]:
    """What there is to choose from, for the current model, any others, and these views."""
    models = [str(number) for number in range(1, len(scene.models) + 1) if number - 1 != scene.current]
    owners = "", *models, *views
    return request(_listed, owners, *(_table(owner, "", scene) for owner in owners))


def _parts(name: str) -> tuple[str, str]:
    found = _NAME.fullmatch(name)
    assert found is not None
    return found[1] or "", found[2]


def _table(owner: str, name: str, scene: Scene) -> Request[Values] | None:
    queries = Queries(scene)
    models = {"": queries} | {str(number): each for number, each in enumerate(queries.of_every_model, 1)}
    if owner in models:
        return model_values(models[owner], name)
    if view_of(owner) not in VIEWS or not kind_of(owner).suits(scene):
        return None
    return request(_of_view, owner, scene, picture_request(owner, scene))


def _of_view(instance: str, scene: Scene, picture: Any) -> Values:
    """Its numeric options too, since they are what a student drags."""
    options = scene.seen_from(instance).options_of(VIEW_OPTIONS[view_of(instance)])
    found = vars(options) | dict(kind_of(instance).named_values(picture))
    return {
        name: int(value) if isinstance(value, Integral) else float(value)
        for name, value in found.items()
        if isinstance(value, Real)
    }


def _looked_up(names: tuple[str, ...], *tables: Values | None) -> Values:
    found = ((name, (table or {}).get(_parts(name)[1])) for name, table in zip(names, tables, strict=True))
    return {name: value for name, value in found if value is not None}


def _listed(owners: tuple[str, ...], *tables: Values | None) -> Values:
    return {
        f"{owner}.{name}" if owner else name: value
        for owner, table in zip(owners, tables, strict=True)
        for name, value in (table or {}).items()
    }

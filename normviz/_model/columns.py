"""Edits to what a scene does with each of its table's columns."""

from collections.abc import Mapping

from normviz._base.errors import NormvizError
from normviz._data.dataset import Role
from normviz._data.table import Table, find_columns
from normviz._model.scene import AlphaRule, Scene


def with_role(scene: Scene, name: str, role: Role, roles: Mapping[str, Role]) -> Scene:
    """`roles` are the present ones of the usable columns, if known.

    A restriction to a few features ends here, and the columns that it was keeping out stay out.
    """
    if role == "target":
        return with_target(scene, name)
    selection = scene.subject.selection
    stay_out = ["left out"] if selection.keep is not None else []
    if role in ("weights", "offset"):
        stay_out.append(role)  # the column that had this role would otherwise turn into a feature
    dropped = dict.fromkeys([*selection.drop, *(each for each in roles if roles[each] in stay_out), name])
    included = dict.fromkeys([*selection.include, name])
    (included if role == "left out" else dropped).pop(name)
    scene = _released(scene, name).with_selection(keep=None, drop=tuple(dropped), include=tuple(included))
    if role in ("weights", "offset"):
        return with_factor(scene, name, 1.0).with_selection(**{str(role): name})
    return scene


def with_target(scene: Scene, name: str) -> Scene:
    drop = tuple(other for other in scene.subject.selection.drop if other != name)
    retargeted = with_factor(_released(scene, name), name, 1.0).with_selection(
        target=name, drop=drop, keep=None
    )
    return retargeted.with_every_model(loss=None, alpha=AlphaRule.DEFAULT)


def with_factor(scene: Scene, name: str, factor: float) -> Scene:
    """0 leaves the column unpenalised."""
    others = [each for each in scene.subject.selection.factors if each[0] != name]
    return scene.with_selection(factors=tuple(others if factor == 1 else [*others, (name, factor)]))


def with_exact_names(scene: Scene, table: Table) -> Scene:
    """A typed name may differ from its column's in case and spacing, which the edits here would miss."""

    def exact(name: str) -> str:
        try:
            return find_columns([name], table.names)[0]
        except NormvizError:  # a feature's name, or a mistake that preparing the data will name
            return name

    selection = scene.subject.selection
    return scene.with_selection(
        drop=tuple(map(exact, selection.drop)),
        weights=selection.weights and exact(selection.weights),
        offset=selection.offset and exact(selection.offset),
        factors=tuple((exact(name), factor) for name, factor in selection.factors),
    )


def _released(scene: Scene, name: str) -> Scene:
    """With no role that names this column."""
    selection = scene.subject.selection
    held = [role for role in ("target", "weights", "offset") if getattr(selection, role) == name]
    return scene.with_selection(**dict.fromkeys(held))

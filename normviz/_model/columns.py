"""Edits to what a scene does with each of its table's columns."""

from collections.abc import Mapping, Sequence
from typing import Any

from normviz._base.errors import NormvizError
from normviz._data.reading import column_names
from normviz._data.selection import ROW_ROLES, Role, Selection
from normviz._data.sources import Rereadable
from normviz._data.table import Table, find_columns
from normviz._model.scene import AlphaRule, Scene


def with_role(scene: Scene, name: str, role: Role, roles: Mapping[str, Role]) -> Scene:
    """`roles` are the present ones of the usable columns, if known.

    A restriction to a few features ends here, and the columns that it was keeping out stay out.
    """
    if role == "target":
        return with_target(scene, name)
    selection = scene.table.selection
    stay_out = ["left out"] if selection.keep is not None else []
    if role in ROW_ROLES:
        stay_out.append(role)  # the column that had this role would otherwise turn into a feature
    dropped = dict.fromkeys([*selection.drop, *(each for each in roles if roles[each] in stay_out), name])
    included = dict.fromkeys([*selection.include, name])
    (included if role == "left out" else dropped).pop(name)
    scene = _released(scene, name).with_selection(keep=None, drop=tuple(dropped), include=tuple(included))
    if role in ROW_ROLES:
        return with_factor(scene, name, 1.0).with_selection(**{str(role): name})
    return scene


def with_roles(scene: Scene, names: Sequence[str], used: bool, roles: Mapping[str, Role]) -> Scene:
    """Use several columns as features, or leave them out."""
    scene, chosen = unrestricted(scene, roles), set(names)
    for name in chosen.intersection(getattr(scene.table.selection, role) for role in ROW_ROLES):
        scene = _released(scene, name)
    selection = scene.table.selection
    drop, include = (
        [each for each in old if each not in chosen] for old in (selection.drop, selection.include)
    )
    (include if used else drop).extend(names)
    return scene.with_selection(drop=drop, include=include)


def with_target(scene: Scene, name: str) -> Scene:
    drop = tuple(other for other in scene.table.selection.drop if other != name)
    retargeted = with_factor(_released(scene, name), name, 1.0).with_selection(
        target=name, drop=drop, keep=None, positive=None
    )
    return _afresh(retargeted)


def with_option(scene: Scene, name: str, value: Any) -> Scene:
    """As the flag of that name does: a list or a mapping adds to what the selection holds."""
    before = getattr(scene.table.selection, name)
    value = getattr(Selection(**{name: value}), name)  # checked, and in the form that a selection holds
    if isinstance(before, tuple):
        value = (*(each for each in before if each not in value), *value)
    if value == before:
        return scene
    scene = scene.with_selection(**{name: value})
    if name in ("drop", "log", "baseline"):  # they change which features there are
        scene = scene.with_selection(keep=None)
    return _afresh(scene) if name == "positive" else scene


def with_log(scene: Scene, name: str, logged: bool, roles: Mapping[str, Role]) -> Scene:
    others = tuple(each for each in scene.table.selection.log if each != name)
    scene = unrestricted(scene, roles).with_selection(log=(*others, name) if logged else others)
    if roles.get(name) != "target":
        return scene
    return _afresh(scene.with_selection(target=name, positive=None))


def with_baseline(scene: Scene, name: str, level: str, roles: Mapping[str, Role]) -> Scene:
    return with_option(unrestricted(scene, roles), "baseline", {name: level})


def unrestricted(scene: Scene, roles: Mapping[str, Role]) -> Scene:
    """With no restriction to a few features. The columns that it was keeping out stay out."""
    if scene.table.selection.keep is None:
        return scene
    return with_option(scene, "drop", [name for name in roles if roles[name] == "left out"]).with_selection(
        keep=None
    )


def with_reading(scene: Scene, name: str, value: Any) -> Scene:
    """Read the table again, with one more correction. `categorical` and `numeric` are added to."""
    if not isinstance(origin := scene.subject.origin, Rereadable):
        return scene
    if name in ("categorical", "numeric"):
        given, other = column_names(value), "numeric" if name == "categorical" else "categorical"
        kept = {each: [n for n in getattr(origin.reading, each) if n not in given] for each in (name, other)}
        retyped = scene.with_subject(source=origin.with_reading(**kept | {name: [*kept[name], *given]}))
        selection = scene.table.selection
        return retyped.with_selection(
            keep=None,
            log=tuple(each for each in selection.log if name == "numeric" or each not in given),
            baseline=tuple(each for each in selection.baseline if name != "numeric" or each[0] not in given),
        )
    if name == "decimal":
        return scene.with_subject(source=origin.with_reading(decimal=value))
    # The columns may now be others, so what was said of them no longer holds.
    return scene.with_data(origin.with_reading(**{name: value}, categorical=(), numeric=()))


def _afresh(scene: Scene) -> Scene:
    """For another y."""
    return scene.with_every_model(loss=None, alpha=AlphaRule.DEFAULT)


def with_factor(scene: Scene, name: str, factor: float) -> Scene:
    """0 leaves the column unpenalised."""
    others = [each for each in scene.table.selection.factors if each[0] != name]
    return scene.with_selection(factors=tuple(others if factor == 1 else [*others, (name, factor)]))


def with_exact_names(scene: Scene, table: Table) -> Scene:
    """A typed name may differ from its column's in case and spacing, which the edits here would miss."""

    def exact(name: str) -> str:
        try:
            return find_columns([name], table.names)[0]
        except NormvizError:  # a feature's name, or a mistake that preparing the data will name
            return name

    def column_and_level(name: str, level: str) -> tuple[str, str]:
        """COLUMN=LEVEL was cut at its first "=", which may be part of the column's name."""
        parts = [name, *level.split("=")]
        cuts = ((exact("=".join(parts[:cut])), "=".join(parts[cut:])) for cut in range(1, len(parts)))
        return next((cut for cut in cuts if cut[0] in table.names), (name, level))

    selection = scene.table.selection
    return scene.with_selection(
        drop=tuple(map(exact, selection.drop)),
        log=tuple(map(exact, selection.log)),
        baseline=tuple(column_and_level(*each) for each in selection.baseline),
        folds=selection.folds and exact(selection.folds),
        weights=selection.weights and exact(selection.weights),
        offset=selection.offset and exact(selection.offset),
        factors=tuple((exact(name), factor) for name, factor in selection.factors),
    )


def _released(scene: Scene, name: str) -> Scene:
    """With no role that names this column."""
    selection = scene.table.selection
    held = [role for role in ("target", *ROW_ROLES) if getattr(selection, role) == name]
    return scene.with_selection(**dict.fromkeys(held))

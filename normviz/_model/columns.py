"""Edits to which columns a scene uses."""

from collections.abc import Iterable

from normviz._model.scene import AlphaRule, Scene


def with_columns_used(scene: Scene, name: str, used: bool, unused: Iterable[str] = ()) -> Scene:
    """Use a table's column or leave it out.

    A restriction to a few features ends here, so `unused` names the columns that it was keeping out.
    """
    selection = scene.subject.selection
    dropped = dict.fromkeys([*selection.drop, *(unused if selection.keep is not None else ()), name])
    included = dict.fromkeys([*selection.include, name])
    (dropped if used else included).pop(name)
    return scene.with_selection(keep=None, drop=tuple(dropped), include=tuple(included))


def with_target(scene: Scene, name: str) -> Scene:
    drop = tuple(other for other in scene.subject.selection.drop if other != name)
    retargeted = scene.with_selection(target=name, drop=drop, keep=None)
    return retargeted.with_every_model(loss=None, alpha=AlphaRule.DEFAULT)

"""Keeps a change of notation away from a column that the user has called w or α-tocopherol."""

from dataclasses import replace
from typing import Any

from normviz._model.scene import Scene
from normviz._views.kit.notation import verbatim


def with_names_verbatim(scene: Scene) -> Scene:
    """Of a resolved scene. Only one with such a name changes, and so is fitted again."""
    if scene.figure.notation == "alpha" or scene.is_signal:
        return scene
    old, table = scene.table, scene.table.source.read()
    words = (word for column in table.columns for word in (column.name, *column.levels))
    if all(verbatim(word) == word for word in words):
        return scene
    columns = tuple(
        replace(column, name=verbatim(column.name), levels=tuple(map(verbatim, column.levels)))
        for column in table.columns
    )
    table = replace(table, columns=columns, **_renamed(table, "target", "left_out", "offset"))
    selection = replace(old.selection, **_renamed(old.selection, *vars(old.selection)))
    subject = replace(old, source=table, selection=selection, splits=None, **_renamed(old, "pair", "picked"))
    if (splits := old.stored_test_rows) is not None:
        drawn_for = replace(splits.subject, source=table, selection=selection)
        subject = replace(subject, splits=replace(splits, subject=drawn_for))
    return replace(scene, subject=subject)


def _renamed(owner: object, *fields: str) -> dict[str, Any]:
    def within(value: object) -> object:
        if isinstance(value, tuple):
            return tuple(map(within, value))
        return verbatim(value) if isinstance(value, str) else value

    return {name: within(getattr(owner, name)) for name in fields}

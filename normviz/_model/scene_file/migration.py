"""Brings the JSON of an older file up to the present format, one version at a time."""

from collections.abc import Callable

from normviz._model.markup import escaped
from normviz._model.scene_file.comparisons import Json, with_comparisons_as_models
from normviz._model.scene_file.schema import VERSION


def migrated(contents: Json) -> Json:
    """A field that is missing raises KeyError. One that is unknown is passed on, for the schema to refuse."""
    for version in range(contents["version"], VERSION):
        contents = _STEPS[version](contents) | {"version": version + 1}
    return contents


def _from_1(contents: Json) -> Json:
    """A slide was flat, with one table and one model, and its caption was plain text."""
    return contents | {
        "shown": _slide_from_1(contents["shown"], contents["tables"]),
        "talk": [_slide_from_1(slide, contents["tables"]) for slide in contents["talk"]],
    }


def _slide_from_1(old: Json, tables: list[Json]) -> Json:
    rest = dict(old)
    if isinstance(rest["caption"], str):
        rest["caption"] = escaped(rest["caption"])
    of_table = "table", "selection", "folds", "fold_seed", "pair", "picked", "test_rows", "fold_labels"
    subject = {"kind": "table"} | {name: rest.pop(name) for name in of_table}
    loss = rest.pop("loss")
    model = {
        "loss": None if loss is None else {"id": loss},
        "standardize": rest.pop("standardize"),
        "penalty": {"id": rest.pop("penalty"), "parameters": rest.pop("parameters")},
        "alpha": rest.pop("alpha"),
    }
    return with_comparisons_as_models(rest | {"subject": subject, "models": [model]}, tables[old["table"]])


_STEPS: dict[int, Callable[[Json], Json]] = {1: _from_1}

"""A notice's remedy, as an edit."""

from dataclasses import fields

from normviz._base.notices import Remedy, remedies_of
from normviz._data.reading import Reading
from normviz._data.selection import Selection
from normviz._data.sources import Rereadable
from normviz._engine.penalties import make_penalty
from normviz._model.columns import with_option, with_reading
from normviz._model.scene import AlphaRule, Scene

_READING = {each.name for each in fields(Reading)}
_SELECTION = {each.name for each in fields(Selection)}


def remedies_for(scene: Scene, words: str) -> list[Remedy]:
    """Those that can be carried out. A table from a scene file cannot be read again."""
    can_reread = isinstance(scene.subject.origin, Rereadable)
    return [remedy for remedy in remedies_of(words) if can_reread or remedy.option not in _READING]


def with_remedy(scene: Scene, remedy: Remedy) -> Scene:
    option, value = remedy.option, remedy.value
    if option == "log":  # of the target, so α starts afresh
        return with_option(scene, option, value).with_every_model(alpha=AlphaRule.DEFAULT)
    if option in _SELECTION:
        return with_option(scene, option, value)
    if option in _READING:
        return with_reading(scene, option, value)
    if option == "alpha":
        return scene.with_model(alpha=float(str(value)))
    if option == "penalty":
        return scene.with_penalty(make_penalty(str(value)))
    parameters = scene.penalty.parameters | {option: float(str(value))}
    return scene.with_penalty(make_penalty(scene.penalty.id, **parameters))

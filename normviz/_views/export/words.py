"""The words on a sheet: which models they name, and which of their characters no font has."""

import unicodedata
from collections.abc import Iterable, Iterator
from typing import Any

from PySide6.QtGui import QFontMetricsF

from normviz._base.text import number, tr
from normviz._model.model_names import model_names
from normviz._model.scene import Model, Scene
from normviz._views.kit.figure import Figure
from normviz._views.kit.handles import Cursor
from normviz._views.kit.theme import Theme
from normviz._views.view import View

_MOST_LISTED = 8


def words_of(figure: Figure) -> Iterator[str]:
    yield from (each.text for each in (figure.sentence, figure.message) if each.isVisible())
    if figure.key.isVisible():
        yield from (text for layer, text in figure.key.entries if layer.belongs_in_key())
    for plot in figure.plots:
        if plot.isVisible():
            yield plot.heading
            for axis in plot.axes.values():
                if axis.isVisible():
                    yield from (axis.shown_title, *(text for _, text in axis.ticks))
            for layer in plot.layers:
                if layer.isVisible():
                    yield from (label.text for label in getattr(layer, "labels", ()))


def models_shown(scene: Scene, views: Iterable[View[Any]]) -> dict[str, str]:
    """Each by its name, with its parameters, and its α unless every plot runs through all α.

    Nothing, if the views say as much themselves, or are about no model.
    """
    drawn = [view for view in views if view.picture is not None and view.shows_model]
    if not drawn:
        return {}
    words, names = [word for view in drawn for word in words_of(view.figure)], model_names(scene.models)
    named = [place for place, name in enumerate(names) if any(word.startswith(name) for word in words)]
    at_one_alpha = any(
        view.needs_data and plot.isVisible() and not any(isinstance(layer, Cursor) for layer in plot.layers)
        for view in drawn
        for plot in view.figure.plots
    )
    described = {
        names[place]: _described(scene.models[place], names[place], with_alpha=at_one_alpha)
        for place in named or [scene.current]
    }
    return {} if named and set(described.values()) <= set(words) else described


def _described(model: Model, name: str, *, with_alpha: bool) -> str:
    penalty = model.penalty
    details = [f"{penalty.declared()[key].symbol} = {number(at)}" for key, at in penalty.parameters.items()]
    if penalty.name != penalty.title():  # as L1.5, which says it already
        details = []
    if model.loss is not None:
        details.append(tr("{name} loss").format(name=model.loss.title()))
    if with_alpha and isinstance(model.alpha, float):
        details.append(f"α = {number(model.alpha)}")
    return ", ".join([name, *(detail for detail in details if detail not in name)])


def without_font(words: Iterable[str], theme: Theme) -> set[str]:
    metrics = QFontMetricsF(theme.font())
    unseen = ("Cc", "Cf", "Zs", "Zl", "Zp")
    characters = {each for each in theme.spelt("\n".join(words)) if unicodedata.category(each) not in unseen}
    return {
        each
        for each in characters
        if "VARIATION SELECTOR" not in unicodedata.name(each, "") and not metrics.inFontUcs4(ord(each))
    }


def font_notice(characters: set[str]) -> list[str]:
    if not characters:
        return []
    listed = [
        f"{each} (U+{ord(each):04X})" if each.isprintable() else f"U+{ord(each):04X}"
        for each in sorted(characters)
    ]
    message = tr("No font here has {characters}, so the figure shows empty boxes. Install one that does.")
    return [
        message.format(characters=", ".join(listed[:_MOST_LISTED] + ["…"] * (len(listed) > _MOST_LISTED)))
    ]

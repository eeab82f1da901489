"""AIC, BIC and GCV of the current model, over its validation curve."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from PySide6.QtWidgets import QMenu

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._engine.criteria import CRITERIA, Estimates
from normviz._model.scene import AlphaRule, Scene
from normviz._model.view_options import ValidationOptions, with_criterion_shown
from normviz._views.kit.controls import Controls, option
from normviz._views.kit.labels import Label
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Plot
from normviz._views.overlay import point_at
from normviz._views.validation.picture import Errors


class CriterionLayers:
    def __init__(self, plot: Plot) -> None:
        theme = plot.theme
        self._colours = dict(zip(CRITERIA, (theme.feature(8), theme.feature(6), theme.ink), strict=True))
        self.lines = {
            id: Lines(plot, self._colours[id], 2, dash=dash)
            for id, dash in zip(CRITERIA, ("solid", "dashed", "dotted"), strict=True)
        }
        self.choices = Markers(plot, theme.ink, 10, shape="diamond")

    def draw(self, errors: Errors, found: Sequence[Estimates], up: Callable[[Floats], Floats]) -> list[Label]:
        """Under another metric than the loss's own, only their choices show, on its curve."""
        lines, points = {}, {}
        for each in found:
            if errors.curve.metric.id is None:
                lines[each.id] = [np.column_stack([errors.axis.x_at(each.alphas), up(each.values)])]
            if each.objection:
                continue
            points[each] = point_at(
                each.alpha, errors.curve.alphas, np.column_stack([errors.x, up(errors.curve.mean)])
            )
            if each.id in lines:
                points[each][1] = up(np.array(each.least))
        for id, layer in self.lines.items():
            layer.set(lines.get(id, []))
        colours = [self._colours[each.id] for each in points]
        self.choices.set(list(points.values()), colours, names=[each.name for each in points])
        return [
            Label.at(each.name, point, colour=colour, sides="s n se sw ne nw", bold=True, gap=8)
            for (each, point), colour in zip(points.items(), colours, strict=True)
        ]

    def undecided(self, found: Sequence[Estimates]) -> list[tuple[Lines, str, str]]:
        """The curves that choose no α, with their names and colours."""
        return [(self.lines[each.id], each.name, self._colours[each.id]) for each in found if each.objection]


def _at_choice_of(id: str, scene: Scene) -> Scene:
    return with_criterion_shown(scene.with_model(alpha=AlphaRule(id)), id)


def add_criteria_menu(controls: Controls) -> QMenu:
    ticks = controls.menu(
        tr("Criteria"), [(id, id.upper()) for id in CRITERIA], option(ValidationOptions, "criteria")
    )
    menu = ticks[CRITERIA[0]].parent()
    assert isinstance(menu, QMenu)
    menu.addSeparator()
    for id in CRITERIA:
        action = menu.addAction(tr("Go to the α of {name}").format(name=id.upper()))
        action.triggered.connect(lambda _=False, id=id: controls.edited.emit(partial(_at_choice_of, id)))
    return menu

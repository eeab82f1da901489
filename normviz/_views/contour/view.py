"""The contour view: a panel for each model, and the controls."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.sandbox import MOST_STRETCH, REACH
from normviz._model.scene import Scene
from normviz._model.view_options import ContourOptions
from normviz._views.contour.layers import Corners, EigenAxes, Gradients, Levels, layer_names, part_names
from normviz._views.contour.panel import ARM, ContourPanel
from normviz._views.contour.picture import ContourPicture, Tangency, contour_request
from normviz._views.contour.stage import keeping
from normviz._views.kit.controls import Choice, option
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme
from normviz._views.overlay import rows_by_model
from normviz._views.side_by_side import curve_rows, in_model, in_same_units
from normviz._views.view import View, with_all_columns


def _curves(shown: Tangency) -> dict[str, list[Floats]]:
    stage, point = shown.stage, shown.point
    curves = {
        "solution": [point],
        "unpenalised": [] if stage.optimum is None else [stage.optimum],
        "best with the others held": [] if shown.centre is None else [shown.centre],
        "ball": [shown.ball.outline],
        "touching contour": shown.touching,
        "contour": shown.contours,
        "path": [stage.trail],
    }
    for name, layer in shown.layers.items():
        match layer:
            case Levels():
                curves[name] = layer.lines
            case Gradients():
                curves |= {"-grad loss": [layer.loss], "-grad penalty": [layer.penalty], "fan": [layer.fan]}
            case Corners():
                curves["optima that give a zero"] = layer.region
            case EigenAxes():
                curves |= {"eigen-part": list(layer.before), "eigen-part under ridge": list(layer.after)}
    return curves


class ContourView(View[ContourPicture]):
    id = "contour"
    request = staticmethod(contour_request)

    @staticmethod
    def title() -> str:
        return tr("Loss contours")

    @staticmethod
    def as_rows(picture: ContourPicture) -> Iterable[Iterable[object]]:
        tables = [curve_rows(_curves(each)) for each in picture.panels]
        return rows_by_model(["curve", "piece", *picture.current.stage.names], picture.lineup.names, tables)

    @staticmethod
    def named_values(picture: ContourPicture) -> Mapping[str, float]:
        shown, stage = picture.current, picture.current.stage
        values = {} if shown.budget is None else {"budget": shown.budget}
        if stage.optimum is not None:
            values |= {f"optimum[{name}]": w for name, w in zip(stage.names, stage.optimum, strict=True)}
        if "corners" in shown.layers:
            values["zero_share"] = shown.layers["corners"].share
        return values

    @staticmethod
    def least_height(picture: ContourPicture) -> float:
        """Three panels need two rows."""
        return 500 * (len(picture.panels) > 2)

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = self.figure.add_panels(square=True)
        self.panels = [ContourPanel(plot, theme.model(place)) for place, plot in enumerate(self.plots)]
        for place, panel in enumerate(self.panels):
            panel.edge.moved.connect(lambda _, point, place=place: self._resize_ball(place, point))
            panel.sandbox.moved.connect(partial(self._reshape, panel))
            panel.plot.pointed.connect(
                lambda point, place=place: self.pointed.emit(self._name_near(place, point))
            )
            panel.plot.clicked.connect(partial(self._click, place))

        self.axis_boxes = [self.controls.add(label, Choice()) for label in (tr("Across"), tr("Up"))]
        for axis, box in enumerate(self.axis_boxes):
            box.currentIndexChanged.connect(lambda column, axis=axis: self._choose(axis, column))
        self.narrow_button = self.controls.button(tr("Keep only these two"), self._with_only_the_pair)
        self.widen_button = self.controls.button(tr("Use all columns"), with_all_columns)
        self.controls.offer(self.widen_button, False)
        self.controls.toggle(tr("Close-up"), option(ContourOptions, "close_up")).setToolTip(
            tr("Let the axes follow the constraint region")
        )
        self.layer_actions = self.controls.menu(
            tr("Layers"), layer_names().items(), option(ContourOptions, "layers")
        )
        self.controls.menu(tr("Show"), part_names().items(), option(ContourOptions, "parts"))

    def draw(self, picture: ContourPicture) -> None:
        stage, figure = picture.current.stage, self.figure
        key: dict[str, Layer] = {}
        panels = zip(self.panels, picture.panels, picture.lineup.names, strict=False)
        for place, (panel, shown, name) in enumerate(panels, start=1):
            for layer, text in panel.draw(shown, picture, self.highlighted):
                if layer is panel.ball and len(picture.panels) > 1:  # each has its own colour
                    if figure.options.panel not in (None, place):
                        continue
                    text = tr("{model} region").format(model=name)
                key.setdefault(text, layer)
        figure.key.set((layer, text) for text, layer in key.items())
        figure.sentence.set(picture.sentence)
        for box, name in zip(self.axis_boxes, stage.names, strict=True):
            box.offer_names(stage.features.names)
            box.show_value(name)
            self.controls.offer(box, stage.is_slice)
        self.controls.offer(self.narrow_button, stage.is_slice)
        self.controls.offer(self.widen_button, picture.can_widen)
        figure.share_axes(self.plots, "xy" * in_same_units(each.stage.problem for each in picture.panels))
        figure.show_panels(self.plots, picture.lineup.names, picture.lineup.current)

    def explain(self, message: str) -> None:
        for control in (*self.axis_boxes, self.narrow_button):  # they act on a picture
            self.controls.offer(control, False)
        super().explain(message)

    def _resize_ball(self, place: int, point: Floats) -> None:
        if self.picture is not None and place < len(self.picture.panels):
            alpha, slack = self.picture.panels[place].with_edge_at(point)
            self.read_off.emit(
                in_model(
                    place,
                    lambda scene: scene.with_model(alpha=alpha).with_options(ContourOptions, slack=slack),
                )
            )

    def _reshape(self, panel: ContourPanel, part: int, point: Floats) -> None:
        arm, (x, y) = point - panel.sandbox.points[0], np.clip(point, -REACH, REACH).round(2).tolist()
        angle = round(float(np.degrees(np.arctan2(arm[1], arm[0]))) % 180, 1)
        stretch = round(float(np.clip(arm @ arm / ARM**2, 1, MOST_STRETCH)), 2)
        changes = {"angle": angle, "stretch": stretch} if part else {"x": x, "y": y}
        self.edited.emit(lambda scene: scene.with_sandbox(**changes))

    def _click(self, place: int, point: Floats) -> None:
        if self.picture is not None and place != self.picture.lineup.current:
            self.edited.emit(in_model(place))
        else:
            self.pick(self._name_near(place, point))

    def _name_near(self, place: int, point: Floats | None) -> str | None:
        if point is None or self.picture is None or (axis := self.panels[place].axis_near(point)) is None:
            return None
        return self.picture.current.stage.names[axis]

    def _choose(self, axis: int, column: int) -> None:
        if self.picture is None:
            return
        stage = self.picture.current.stage
        old, name = stage.names, stage.features.names[column]
        other = old[axis] if name == old[1 - axis] else old[1 - axis]  # choosing the other axis's swaps them
        pair = (name, other) if axis == 0 else (other, name)
        self.edited.emit(lambda scene: scene.with_subject(pair=pair))

    def _with_only_the_pair(self, scene: Scene) -> Scene:
        return scene if self.picture is None else keeping(self.picture.current.stage.names)(scene)

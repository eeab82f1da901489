"""Draws the coefficient paths, in a panel for each model."""

from collections.abc import Iterable

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.features import UNPENALISED_MARK
from normviz._model.scene import MOST_MODELS
from normviz._model.view_options import PathOptions
from normviz._views.kit.controls import option
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme
from normviz._views.overlay import Remark, rows_by_model
from normviz._views.path.panel import Panel
from normviz._views.path.picture import Curves, PathPicture, path_request
from normviz._views.path.staircase import Staircase
from normviz._views.path_axis import axis_choices
from normviz._views.view import View, coefficient_title


class PathView(View[PathPicture]):
    id = "path"
    request = staticmethod(path_request)

    @staticmethod
    def title() -> str:
        return tr("Coefficient paths")

    @staticmethod
    def as_rows(picture: PathPicture) -> Iterable[Iterable[object]]:
        """In the data's units, as `normviz path` prints them."""

        def rows(curves: Curves) -> list[list[float]]:
            path = curves.path
            coefs = path.weights / path.problem.scales
            table = np.column_stack([path.alphas, path.intercepts - coefs @ path.problem.means, coefs])
            return list(table.tolist())

        headings = ["alpha", "intercept", *picture.curves.features.names]
        return rows_by_model(headings, picture.names, [rows(each.curves) for each in picture.models])

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.figure.sentence.least_lines = 1
        self.panels = [Panel(plot) for plot in self.figure.add_panels()]
        self.staircase = Staircase(self.figure.add_plot(), self.read_off.emit)
        self.dagger = Remark(self.panels[0].plot, UNPENALISED_MARK)
        for place in range(MOST_MODELS):
            self._connect(place)
        self.against_box = self.controls.choice(tr("Against"), axis_choices(), option(PathOptions, "against"))
        self.controls.toggle(tr("Data’s units"), option(PathOptions, "data_units"))
        self.controls.toggle(tr("Count only"), option(PathOptions, "count"))

    def _connect(self, place: int) -> None:
        panel = self.panels[place]

        def move(point: Floats) -> None:
            if self.picture is not None and panel.model is not None:
                self.read_off.emit(panel.model.curves.axis.move_to(point[0], place))

        def click(point: Floats) -> None:
            feature = panel.feature_at(point)
            move(point) if feature is None else self.pick(feature)

        panel.cursor.moved.connect(lambda _, point: move(point))
        panel.plot.swept.connect(lambda _, point: move(point))
        panel.plot.pointed.connect(lambda point: self.pointed.emit(panel.feature_at(point)))
        panel.plot.clicked.connect(click)

    def draw(self, picture: PathPicture) -> None:
        count, lit = len(picture.models), picture.curves.features.column(self.highlighted)
        self.figure.sentence.set(picture.sentence)
        self.controls.offer(self.against_box, not picture.count)
        if picture.count:
            self.figure.key.set(self.staircase.draw(picture))
            self.figure.line_up([self.staircase.plot])
            return
        plots, axes = [panel.plot for panel in self.panels], [each.curves.axis for each in picture.models]
        # Neither α nor a penalty's own norm means the same in the next panel.
        alike = len({axis.against for axis in axes}) == 1 and axes[0].against not in ("alpha", "norm")
        self.figure.share_axes(plots, "xy" if alike else "y")
        self.figure.head_panels(plots, picture.names, picture.current)
        # Side by side the heights compare, so only a tall figure stacks its panels.
        across = count if self.figure.width() >= (0.2 + 0.35 * count) * self.figure.height() else 1
        self.figure.tile(plots[:count], across)
        alone = across == 1 or self.figure.options.panel is not None
        for panel, model in zip(self.panels, picture.models, strict=False):
            width = self.figure.width() / (1 if alone else across)
            panel.frame(model, picture.y_range, width, alone, by_relevance=picture.by_relevance)
            panel.plot.set_axis("left", coefficient_title(standardised=model.curves.standardised))
        self.figure.key.set(self._key(picture))
        self.figure.lay_out()
        for panel, model in zip(self.panels, picture.models, strict=False):
            panel.draw(model, lit)

        by_size = [each.curves for each in picture.models if each.curves.has_subsets]
        self.against_box.offer(axis_choices() + [("size", tr("subset size"))] * bool(by_size))
        self.against_box.show_value((by_size or [picture.curves])[0].axis.against)

    def _key(self, picture: PathPicture) -> list[tuple[Layer, str]]:
        every, first = [each.curves for each in picture.models], self.panels[0]
        features = picture.curves.features
        keyed = {head: text for panel in self.panels[: len(every)] for head, text in panel.keyed.items()}
        key: list[tuple[Layer, str]] = [(first.line_of(head), text) for head, text in keyed.items()]
        key += [(first.leaders[0], tr("relevant features"))] * picture.by_relevance
        if any(curves.axis.jumps.any() for curves in every):
            key.append((first.jumps, tr("jump")))
        cropped = self.figure.options.xlim is not None  # the true values stand at the very end
        if not cropped and any(curves.truth is not None and curves.truth.any() for curves in every):
            key.append((first.truth, tr("true value")))
        if left_out := max(curves.grey_left_out for curves in every):
            key.append((first.grey, tr("other features, less the {count:,} smallest").format(count=left_out)))
        elif features.led_by_the_relevant and len(picture.curves.grey):
            key.append((first.grey, tr("irrelevant features")))
        if features.unpenalised.any():
            key.append((self.dagger, tr("no penalty")))
        return key

"""Draws the data with the models on it, and edits its rows."""

from collections.abc import Callable, Iterable

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._data.edits import with_row_added, with_row_set, without_row
from normviz._data.table import Table
from normviz._model.model_names import with_alphas
from normviz._model.scene import MOST_MODELS, Scene
from normviz._model.view_options import FitOptions
from normviz._views.data_plane import DataLayers, DataPlane, RowMarkers, Traced
from normviz._views.fit.losses import LossCurves
from normviz._views.fit.picture import FitPicture, fit_request, fit_values, greatest_residual
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.hold import Hold
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import MODEL_DASHES, Theme, faded
from normviz._views.overlay import MODEL_SHAPES, series_rows
from normviz._views.view import View


def _band(line: Floats, half: float) -> Floats:
    return np.vstack([np.add(line, (0, half)), np.subtract(line, (0, half))[::-1]])


def _drops(points: Floats, picture: FitPicture) -> Floats:
    """From each point straight to the fitted curve."""
    if not picture.has_residuals:
        return np.empty((0, 2, 2))
    feet = np.column_stack([points[:, 0], np.interp(points[:, 0], *picture.model.lines[0].T)])
    return np.stack([points, feet], axis=1)


class FitView(View[FitPicture]):
    id = "fit"
    request = staticmethod(fit_request)
    named_values = staticmethod(fit_values)

    @staticmethod
    def title() -> str:
        return tr("Data and model")

    @staticmethod
    def as_rows(picture: FitPicture) -> Iterable[Iterable[object]]:
        ground, plane, models = (
            picture.ground,
            picture.ground.plane,
            list(zip(picture.names, picture.models, strict=True)),
        )
        if plane is None:
            rows: list[list[object]] = [["model", "rows", "actual", "predicted"]]
            for name, each in models:
                for kind, points in (("training", each.points), ("test", each.test_points)):
                    # Classes are drawn spread sideways.
                    actual = points[:, 0].round() + 0.0 if each.ground.problem.loss.binary else points[:, 0]
                    rows += ([name, kind, *pair] for pair in zip(actual, points[:, 1], strict=True))
            return rows
        y, data = ground.data.y[:: plane.stride], {"data": [plane.points]}
        if ground.data.classes and not plane.is_curve:
            sides = zip(ground.data.classes, (y < y.max(), y == y.max()), strict=True)
            data = {f"{ground.data.target} = {name}": [plane.points[which]] for name, which in sides}
        series = data | {"test": [plane.test_points]} | {name: each.traced.lines for name, each in models}
        series |= {"unpenalised": ground.unpenalised, "truth": ground.truth}
        series |= {} if picture.squared is None else {"squared loss": picture.squared.traced.lines}
        return [["series", *plane.titles], *series_rows(series)]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        self.band = Lines(plot, theme.muted, 0, fill=faded(theme.penalty, 0.16))
        self.residuals = Lines(plot, faded(theme.loss, 0.6), 1.2)
        self.squared = Lines(plot, theme.solution, 2.5)
        self.curves = [Lines(plot, theme.model(at), 2.5, dash=MODEL_DASHES[at]) for at in range(MOST_MODELS)]
        self.layers = DataLayers(plot)
        self.handles = Handles(plot, theme.loss, ringed=False)
        self.scatter = scatter = self.figure.add_plot()
        self.scatter_band = Lines(scatter, theme.muted, 0, fill=faded(theme.penalty, 0.16))
        self.diagonal = Lines(scatter, theme.muted, 1, dash="dashed")
        self.diagonal.decorative = True
        self.points = RowMarkers(scatter, faded(theme.loss, 0.6), 5)
        self.clouds = [
            RowMarkers(scatter, faded(theme.model(at), 0.6), 5, shape=MODEL_SHAPES[at])
            for at in range(MOST_MODELS)
        ]
        self.test_points = Markers(scatter, theme.second, 6, hollow=True)
        self.losses = LossCurves(self.figure.add_plot())
        self._holding, self._touched = Hold(self, self._redraw), -1

        self.handles.moved.connect(self._move)
        plot.clicked.connect(self._add)
        plot.right_clicked.connect(self._remove_near)
        self.class_box = self.controls.choice(
            tr("A click adds"), [(False, ""), (True, "")], option(FitOptions, "add_later_class")
        )
        self.add_button = self.controls.add("", QPushButton(tr("Add a point")))
        self.add_button.setToolTip(tr("Or click in the plot. Points can be dragged."))
        self.add_button.clicked.connect(lambda: self._add(np.mean([plot.x_range, plot.y_range], axis=1)))
        self.remove_button = self.controls.add("", QPushButton(tr("Remove a point")))
        self.remove_button.setToolTip(tr("The last one moved or added. Or right-click any point."))
        self.remove_button.clicked.connect(lambda: self._remove(self._touched))
        self.squared_box = self.controls.toggle(
            tr("Beside squared loss"), option(FitOptions, "beside_squared")
        )
        self.unpenalised_box = self.controls.toggle(
            tr("Beside the unpenalised fit"), option(FitOptions, "beside_unpenalised")
        )
        self.residuals_box = self.controls.toggle(tr("Residuals"), option(FitOptions, "residuals"))
        self.losses_box = self.controls.toggle(tr("Graph of the loss"), option(FitOptions, "losses"))

    def draw(self, picture: FitPicture) -> None:
        ground, plane, classes = picture.ground, picture.ground.plane, picture.ground.data.classes
        editable = plane is not None and ground.data.is_as_read
        alone, delta = len(picture.models) == 1, greatest_residual(ground.problem.loss)
        self.controls.offer(self.add_button, editable and picture.can_add)
        self.controls.offer(self.remove_button, editable)
        self.controls.offer(self.class_box, editable and picture.can_add and classes is not None)
        self.controls.offer(self.squared_box, plane is not None and alone and delta is not None)
        self.controls.offer(self.unpenalised_box, bool(ground.unpenalised))
        self.controls.offer(self.residuals_box, picture.has_residuals)
        self.controls.offer(self.losses_box, delta is not None)
        self.class_box.offer(zip((False, True), classes or ("", ""), strict=True))
        self.class_box.show_value(picture.options.add_later_class)
        self.figure.sentence.set(picture.sentence)
        if delta and picture.options.losses:
            self.figure.line_up([self.losses.plot])
            self.figure.key.set(self.losses.draw(delta))
            return
        self.figure.line_up([self.scatter if plane is None else self.plot])
        if plane is None:
            self.figure.key.set(self._draw_scatter(picture, delta))
            return
        self.figure.key.set(self._draw_plane(picture, plane, delta))
        self.handles.set(plane.points if editable else [])
        self.plot.mouse_shape = (
            Qt.CursorShape.CrossCursor if editable and picture.can_add else Qt.CursorShape.ArrowCursor
        )

    def _draw_plane(
        self, picture: FitPicture, plane: DataPlane, delta: float | None
    ) -> list[tuple[Layer, str]]:
        ground, alone = picture.ground, len(picture.models) == 1
        key = self.layers.draw(
            plane, ground.truth, picture.model if alone else Traced([], []), self._holding.isActive()
        )
        names = with_alphas(picture.names, [each.fit.alpha for each in picture.models])
        for place, curve in enumerate(self.curves):
            shown = not alone and place < len(picture.models)
            curve.set(picture.models[place].traced.lines if shown else [])
            key += [(curve, names[place])] if shown else []
        half = (
            delta if delta and plane.is_curve and delta > np.ptp(plane.y_range) / 300 else 0
        )  # wider than a line
        self.band.set([_band(picture.model.lines[0], half)] if half else [])
        self.residuals.set(_drops(plane.points, picture) if picture.options.residuals else [])
        # Least squares keeps its colour when a robust fit is set beside it.
        self.layers.model.set_colour(self.theme.solution if picture.squared is None else self.theme.penalty)
        if picture.squared is not None:
            key = [(layer, tr("Huber fit") if layer is self.layers.model else name) for layer, name in key]
        self.squared.set([] if picture.squared is None else picture.squared.traced.lines)
        one_problem = (
            len({(each.ground.problem.loss, each.ground.problem.standardize) for each in picture.models}) == 1
        )
        differs = picture.options.beside_unpenalised and any(each.fit.alpha for each in picture.models)
        self.layers.unpenalised.set(ground.unpenalised if one_problem and differs else [])
        more = (
            (self.residuals, tr("residual")),
            (self.band, tr("within δ of the fit")),
            (
                self.squared,
                tr("least-squares fit") if not picture.models[0].fit.alpha else tr("squared loss"),
            ),
            (self.layers.unpenalised, tr("unpenalised fit")),
        )
        return key + [entry for entry in more if entry[0].polylines]

    def _draw_scatter(self, picture: FitPicture, delta: float | None) -> list[tuple[Layer, str]]:
        data, chances, alone = picture.ground.data, picture.of_chances, len(picture.models) == 1
        self.scatter.frame(picture.span, (-0.05, 1.05) if chances else picture.span)
        ticks = list(enumerate(data.classes or ())) if chances else None
        self.scatter.set_axis("bottom", tr("actual {target}").format(target=data.target), ticks=ticks)
        self.scatter.set_axis("left", tr("predicted probability") if chances else tr("predicted"))
        diagonal = np.column_stack([picture.span, (0.5, 0.5) if chances else picture.span])
        self.diagonal.set([diagonal])
        self.scatter_band.set([_band(diagonal, delta)] if delta else [])

        clouds = [self.points] if alone else self.clouds[: len(picture.models)]
        for cloud in (self.points, *self.clouds):
            model = picture.models[clouds.index(cloud)] if cloud in clouds else None
            cloud.set([] if model is None else model.points, names=picture.ground.point_names)
            cloud.weigh(None if model is None else model.ground.areas)
        self.test_points.set(picture.models[0].test_points if alone else [])

        key: list[tuple[Layer, str]] = [] if alone else list(zip(clouds, picture.names, strict=True))
        if alone and (len(self.test_points.points) or picture.ground.areas is not None):
            key.append((self.points, tr("training data")))
        if picture.ground.areas is not None:
            key[-1] = key[-1][0], tr("{name} (area shows weight)").format(name=key[-1][1])
        key += [(self.test_points, tr("test data"))] if len(self.test_points.points) else []
        return key + ([(self.scatter_band, "± δ")] if delta else [])

    def _edit_table(self, change: Callable[[Table, DataPlane], Table], *, adding: bool = False) -> None:
        """The scene's table may be a few edits ahead of the one on show, or another altogether."""
        if (
            self.picture is None
            or (plane := self.picture.ground.plane) is None
            or not len(self.handles.points)
        ):
            return
        shown = self.picture.ground.table

        def edit(scene: Scene) -> Scene:
            table = scene.subject.source
            if not isinstance(table, Table) or (table.origin, table.names) != (shown.origin, shown.names):
                return scene
            return (
                scene.with_subject(source=change(table, plane))
                if adding or table.rows == shown.rows
                else scene
            )

        self.edited.emit(edit)

    @staticmethod
    def _cells(plane: DataPlane, point: Floats, part: int | None) -> dict[str, float]:
        """That put one of the points, or a new one, there."""
        data = plane.data
        cells = dict(zip(data.input_names, point.tolist(), strict=False))
        if data.classes is None:
            cells[data.target] = plane.target_at(point[1], part)
        if part is None:
            neutral = {"weights": 1.0, "offset": 0.0}
            cells |= {name: neutral[role] for name, role in data.roles.items() if role in neutral}
        return cells

    def _move(self, part: int, point: Floats) -> None:
        self._holding.start()
        self._touched = part
        self._edit_table(
            lambda table, plane: with_row_set(
                table, plane.data.table_rows[:: plane.stride][part], self._cells(plane, point, part)
            )
        )

    def _add(self, point: Floats) -> None:
        def add(table: Table, plane: DataPlane) -> Table:
            values = shown.columns[shown.names.index(plane.data.target)].values[plane.data.table_rows]
            return with_row_added(
                table,
                {plane.data.target: values.max() if later else values.min()}
                | self._cells(plane, point, None),
            )

        if self.picture is not None and self.picture.can_add:
            shown, later, self._touched = self.picture.ground.table, self.picture.options.add_later_class, -1
            self._edit_table(add, adding=True)

    def _remove_near(self, point: Floats) -> None:
        distances = self.handles.distances(self.plot.to_pixels(point))
        if distances.min(initial=np.inf) < 12 * self.theme.scale:
            self._remove(int(distances.argmin()))

    def _remove(self, part: int) -> None:
        part, self._touched = part if part < len(self.handles.points) else -1, -1
        self._edit_table(
            lambda table, plane: without_row(table, plane.data.table_rows[:: plane.stride][part])
        )

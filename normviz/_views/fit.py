"""The data, with the model on it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QPushButton

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.dataset import Prepared
from normviz._data.edits import with_row_added, with_row_set, without_row
from normviz._data.table import Table
from normviz._engine.losses.logistic import sigmoid
from normviz._engine.problem import Problem
from normviz._engine.solution import Solution
from normviz._engine.unpenalised import Unpenalised
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import FitOptions
from normviz._views.data_plane import MOST_POINTS, DataLayers, DataPlane, Traced
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.marks import Lines, Markers
from normviz._views.kit.plot import Layer, Range, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import View


@dataclass(frozen=True, eq=False)
class _Ground:
    """What stays put while α moves. `probes` are rows of Z: the plane's, or else some of the data's."""

    table: Table
    data: Prepared
    problem: Problem
    plane: DataPlane | None
    probes: Floats
    test: Floats
    truth: list[Floats]
    unpenalised: list[Floats]


@dataclass(frozen=True, eq=False)
class FitPicture:
    ground: _Ground
    options: FitOptions
    can_add: bool
    model: Traced
    # Without a plane: actual and predicted, for training rows and for held-out ones.
    points: Floats
    test_points: Floats
    span: Range
    sentence: str


def _request(queries: Queries) -> Request[FitPicture]:
    ground = request(
        _ground, queries.table, queries.data, queries.problem, queries.unpenalised, priority=Priority.SETUP
    )
    return request(
        _picture,
        ground,
        queries.fit,
        queries.scene.options_of(FitOptions),
        queries.scene.subject.selection.keep is None,
    )


def traced(plane: DataPlane, problem: Problem, predictor: Floats) -> Traced:
    if problem.loss.quadratic:
        return plane.trace(predictor, (problem.y.min() + problem.y.max()) / 2)
    return plane.trace(
        np.interp(sigmoid(predictor), [0, 1], [plane.data.y.min(), plane.data.y.max()])
        if plane.is_curve
        else predictor,
        0,
    )


def _ground(table: Table, data: Prepared, problem: Problem, best: Unpenalised) -> _Ground:
    test = (data.X_test - problem.means) / problem.scales
    if not DataPlane.suits(data):
        return _Ground(
            table, data, problem, None, problem.Z[:: -(-problem.rows // MOST_POINTS)], test, [], []
        )
    plane = DataPlane.of(data)
    probes, fit = (data.expand(plane.probes) - problem.means) / problem.scales, best.solution
    unpenalised = [] if fit is None else traced(plane, problem, probes @ fit.weights + fit.intercept).lines
    return _Ground(table, data, problem, plane, probes, test, plane.truth(), unpenalised)


def _picture(ground: _Ground, fit: Solution, options: FitOptions, can_add: bool) -> FitPicture:
    problem, data, logistic = ground.problem, ground.data, ground.problem.loss.binary
    predictor, test = (rows @ fit.weights + fit.intercept for rows in (ground.probes, ground.test))
    truth = 1.0 * (data.y_test == data.y.max()) if logistic else data.y_test
    if logistic:
        sentences = [tr("The training log-loss is {loss}.").format(loss=number(fit.loss))]
        if len(test):
            sentences.append(
                tr("{share:.0%} of the held-out rows are classed rightly.").format(
                    share=np.mean((test > 0) == truth)
                )
            )
    else:
        sentences = [
            tr("The training error (root mean square) is {error}.").format(
                error=number(np.sqrt(2 * fit.loss))
            )
        ]
        if len(test):
            sentences.append(
                tr("On held-out rows it is {error}.").format(
                    error=number(np.sqrt(np.mean((test - truth) ** 2)))
                )
            )
    if problem.rows > MOST_POINTS:
        sentences.append(tr("One row in {stride:,} is drawn.").format(stride=-(-problem.rows // MOST_POINTS)))
    nothing = np.empty((0, 2))
    if ground.plane is not None:
        model = traced(ground.plane, problem, predictor)
        if ground.plane.is_curve and ground.truth:
            gap = np.sqrt(np.mean((model.lines[0] - ground.truth[0])[16:-16, 1] ** 2))  # within the data
            sentences.append(tr("The curve is {gap} from the truth.").format(gap=number(gap)))
        return FitPicture(ground, options, can_add, model, nothing, nothing, (0, 1), " ".join(sentences))

    def scatter(actual: Floats, predicted: Floats) -> Floats:
        if not logistic:
            return np.column_stack([actual, predicted])
        # Spread sideways, or each class would be one line of points.
        return np.column_stack(
            [actual + 0.3 * (np.arange(len(actual)) * 0.618034 % 1 - 0.5), sigmoid(predicted)]
        )

    points = scatter(problem.y[:: -(-problem.rows // MOST_POINTS)], predictor)
    span = (-0.3, 1.3) if logistic else padded([problem.y.min(), problem.y.max()], 0.1)
    return FitPicture(
        ground,
        options,
        False,
        Traced([], []),
        points,
        scatter(truth, test)[:MOST_POINTS],
        span,
        " ".join(sentences),
    )


class FitView(View[FitPicture]):
    id = "fit"
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("Data and model")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot()
        self.layers = DataLayers(plot)
        self.handles = Handles(plot, theme.loss, ringed=False)
        self.scatter = self.figure.add_plot()
        self.diagonal = Lines(self.scatter, theme.muted, 1, dash="dashed")
        self.points = Markers(self.scatter, faded(theme.loss, 0.6), 5)
        self.test_points = Markers(self.scatter, theme.second, 6, hollow=True)
        self._dragging, self._touched = False, -1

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

    def draw(self, picture: FitPicture) -> None:
        ground, plane, classes = picture.ground, picture.ground.plane, picture.ground.data.classes
        editable = plane is not None and set(ground.data.input_names) <= set(ground.table.names)
        self.controls.offer(self.add_button, editable and picture.can_add)
        self.controls.offer(self.remove_button, editable)
        self.controls.offer(self.class_box, editable and picture.can_add and classes is not None)
        self.class_box.offer(zip((False, True), classes or ("", ""), strict=True))
        self.class_box.show_value(picture.options.add_later_class)
        self.figure.sentence.set(picture.sentence)
        self.figure.line_up([self.scatter if plane is None else self.plot])
        if plane is None:
            self._draw_scatter(picture)
            return
        # Axes that followed a dragged point would run away with it.
        self._dragging &= QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        key = self.layers.draw(plane, ground.truth, picture.model, hold=self._dragging)
        self.layers.unpenalised.set(ground.unpenalised)
        self.handles.set(plane.points if editable else [])
        self.plot.mouse_shape = (
            Qt.CursorShape.CrossCursor if editable and picture.can_add else Qt.CursorShape.ArrowCursor
        )
        self.figure.key.set(
            key + ([(self.layers.unpenalised, tr("unpenalised"))] if ground.unpenalised else [])
        )

    def _draw_scatter(self, picture: FitPicture) -> None:
        data, logistic = picture.ground.data, picture.ground.problem.loss.binary
        self.scatter.frame(picture.span, (-0.05, 1.05) if logistic else picture.span)
        ticks = list(enumerate(data.classes or ())) if logistic else None
        self.scatter.set_axis("bottom", tr("actual {target}").format(target=data.target), ticks=ticks)
        self.scatter.set_axis("left", tr("predicted probability") if logistic else tr("predicted"))
        self.diagonal.set([np.column_stack([picture.span, (0.5, 0.5) if logistic else picture.span])])
        self.points.set(picture.points)
        self.test_points.set(picture.test_points)
        key: list[tuple[Layer, str]] = [(self.points, tr("training")), (self.test_points, tr("held out"))]
        self.figure.key.set(key if len(picture.test_points) else [])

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
    def _cells(plane: DataPlane, point: Floats) -> dict[str, float]:
        names = [*plane.data.input_names, *([] if plane.data.classes else [plane.data.target])]
        return dict(zip(names, point.tolist(), strict=False))

    def _move(self, part: int, point: Floats) -> None:
        self._dragging, self._touched = True, part
        self._edit_table(
            lambda table, plane: with_row_set(
                table, plane.data.table_rows[:: plane.stride][part], self._cells(plane, point)
            )
        )

    def _add(self, point: Floats) -> None:
        def add(table: Table, plane: DataPlane) -> Table:
            values = shown.columns[shown.names.index(plane.data.target)].values[plane.data.table_rows]
            return with_row_added(
                table,
                {plane.data.target: values.max() if later else values.min()} | self._cells(plane, point),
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

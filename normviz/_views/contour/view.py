"""Draws the contour picture."""

import math

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.sandbox import MOST_STRETCH, REACH
from normviz._geometry.balls import onto_ball
from normviz._model.scene import Scene
from normviz._model.view_options import ContourOptions
from normviz._views.contour.layers import layer_names
from normviz._views.contour.overlays import Overlays
from normviz._views.contour.picture import ContourPicture, contour_request
from normviz._views.contour.stage import keeping
from normviz._views.kit.controls import Choice, option
from normviz._views.kit.handles import Edge, Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import View, with_all_columns

_ARM = 0.9  # from the sandbox’s optimum to the handles of a round ellipse
_RAYS = np.array([(x, y) for x in range(-2, 3) for y in range(-2, 3) if math.gcd(x, y) == 1], dtype=float)
# The ball is best gripped on an axis, and there above or below, where the label has room.
_RAY_MERITS = np.select([_RAYS[:, 0] == 0, _RAYS[:, 1] == 0], [1.5, 1], 0.01)


def _grip(picture: ContourPicture, budget: float) -> Floats:
    """A point of the ball's edge that is in sight, and far from the solution."""
    points = onto_ball(picture.penalty, _RAYS, budget)
    low, high = np.transpose([picture.frame.x, picture.frame.y])
    hidden = ((points < 0.95 * low) | (points > 0.95 * high)).any(axis=1)
    merits = np.hypot(*(points - picture.point).T) * _RAY_MERITS
    return np.asarray(points[np.argmax(np.where(hidden, -1, merits))])


class ContourView(View[ContourPicture]):
    id = "contour"
    request = staticmethod(contour_request)

    @staticmethod
    def title() -> str:
        return tr("Loss contours")

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot(square=True)
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.lit_axis = Rules(plot, faded(theme.ink, 0.16), 7)
        self.contours = Lines(plot, faded(theme.loss, 0.38), 1)
        self.ball = Lines(plot, theme.penalty, 2.5, fill=faded(theme.penalty, 0.14))
        self.ball_axes = Rules(plot, theme.penalty, 3)
        self.trail = Lines(plot, theme.muted, 1.6, dash="dashed")
        self.jumps = Lines(plot, theme.muted, 1, dash="dotted")
        self.touching = Lines(plot, theme.loss, 2.5)
        self.overlays = Overlays(plot)
        self.long_axis = Lines(plot, theme.loss, 1, dash="dotted")
        self.centre = Markers(plot, theme.loss, 10, shape="plus")
        self.optimum = Markers(plot, theme.unpenalised, 11, shape="cross")
        self.solution = Markers(plot, theme.solution, 12)
        self.edge = Edge(self.ball, theme.penalty)
        self.sandbox = Handles(plot, theme.loss)
        marks = [self.ball, self.touching, self.trail, self.solution, self.optimum]
        self.labels = Labels(plot, avoid=[*marks, *self.overlays.obstacles])
        self.edge.moved.connect(lambda _, point: self._resize_ball(point))
        self.sandbox.moved.connect(self._reshape)
        plot.pointed.connect(lambda point: self.pointed.emit(self._axis_near(point)))
        plot.clicked.connect(lambda point: self.pick(self._axis_near(point)))

        self.axis_boxes = [self.controls.add(label, Choice()) for label in (tr("Across"), tr("Up"))]
        for axis, box in enumerate(self.axis_boxes):
            box.currentIndexChanged.connect(lambda column, axis=axis: self._choose(axis, column))
        self.narrow_button = self.controls.button(tr("Keep only these two"), self._with_only_the_pair)
        self.widen_button = self.controls.button(tr("Use all columns"), with_all_columns)
        self.controls.offer(self.widen_button, False)
        self.controls.toggle(tr("Close-up"), option(ContourOptions, "close_up")).setToolTip(
            tr("Let the axes follow the ball")
        )
        self.layer_actions = self.controls.menu(
            tr("Layers"), layer_names().items(), option(ContourOptions, "layers")
        )
        second = option(ContourOptions, "compare_p")
        shapes = [(p, "L∞" if p == np.inf else f"L{p:g}") for p in second.allowed.values]
        self.compare_box = self.controls.choice(tr("Second penalty"), shapes, second)
        self.controls.offer(self.compare_box, False)

    def draw(self, picture: ContourPicture) -> None:
        stage, ball = picture.stage, picture.ball
        self._draw_axes(picture)
        self.contours.set(picture.contours)
        self.touching.set(picture.touching)
        everywhere = 50 * picture.frame.size * np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]])
        self.ball.set([everywhere if ball.form == "plane" else ball.outline])
        self.ball_axes.set(*([[0], [0]] if ball.form == "axes" else []))
        self.trail.set([stage.trail])
        self.jumps.set(stage.jumps)
        self.solution.set(picture.point)
        self.optimum.set([] if stage.optimum is None else stage.optimum)
        self.centre.set([] if picture.centre is None else picture.centre)
        self._draw_handles(picture)
        self._draw_words(picture)
        self.controls.offer(self.compare_box, "compare" in picture.layers)
        for box in self.axis_boxes:
            self.controls.offer(box, stage.is_slice)
        self.controls.offer(self.narrow_button, stage.is_slice)
        self.controls.offer(self.widen_button, picture.can_widen)

    def _draw_axes(self, picture: ContourPicture) -> None:
        stage = picture.stage
        self.plot.frame(picture.frame.x, picture.frame.y)
        title = (
            tr("{name} (standardised coefficient)")
            if stage.problem.standardize
            else tr("{name} (coefficient)")
        )
        for side, box, column, name in zip(
            ("bottom", "left"), self.axis_boxes, stage.pair, stage.names, strict=True
        ):
            colour = self.theme.feature(stage.features.leaders.get(column))
            self.plot.set_axis(side, title.format(name=name), colour=colour)
            box.offer_names(stage.features.names)
            box.show_value(name)
        across, up = ([0] if name == self.highlighted else [] for name in stage.names)
        self.lit_axis.set(x=up, y=across)

    def _draw_handles(self, picture: ContourPicture) -> None:
        self.edge.set([] if picture.budget is None else _grip(picture, picture.budget))
        ends = np.empty((0, 2))
        if (sandbox := picture.sandbox) is not None:
            optimum, arm = (
                np.array([sandbox.x, sandbox.y]),
                _ARM * np.sqrt(sandbox.stretch) * sandbox.long_axis,
            )
            ends = np.array([optimum, optimum + arm, optimum - arm])
        self.sandbox.set(ends)
        self.long_axis.set([ends[1:]])

    def _resize_ball(self, point: Floats) -> None:
        if self.picture is not None:
            alpha, slack = self.picture.constrained(float(self.picture.penalty.value(point)))
            self.read_off.emit(
                lambda scene: scene.with_model(alpha=alpha).with_options(ContourOptions, slack=slack)
            )

    def _reshape(self, part: int, point: Floats) -> None:
        arm, (x, y) = point - self.sandbox.points[0], np.clip(point, -REACH, REACH).round(2).tolist()
        angle = round(float(np.degrees(np.arctan2(arm[1], arm[0]))) % 180, 1)
        stretch = round(float(np.clip(arm @ arm / _ARM**2, 1, MOST_STRETCH)), 2)
        changes = {"angle": angle, "stretch": stretch} if part else {"x": x, "y": y}
        self.edited.emit(lambda scene: scene.with_sandbox(**changes))

    def _draw_words(self, picture: ContourPicture) -> None:
        stage, theme = picture.stage, self.theme
        labels = [Label.at(tr("solution"), picture.point, bold=True, gap=10)]
        if stage.optimum is not None:
            name = tr("unpenalised w*") if stage.optimum_is_unique else tr("one of many w*")
            if stage.is_slice:
                name = tr("{point}, projected").format(point=name)
            labels.append(Label.at(name, stage.optimum, colour=theme.unpenalised, gap=9))
        more_labels, more_key = self.overlays.draw(picture)
        if picture.budget is not None:
            budget = tr("t = {budget}, α = {alpha}").format(
                budget=number(picture.budget), alpha=number(picture.fit.alpha)
            )
            more_labels.append(
                Label.at(budget, self.edge.points[0], colour=theme.penalty, sides="s sw nw n se ne", gap=14)
            )
        self.labels.set(labels + more_labels)
        key: list[tuple[Layer, str]] = [
            (self.touching, tr("equal loss")),
            (self.ball, tr("penalty’s ball") if picture.budget is None else tr("penalty’s ball, Ω ≤ t")),
            (
                self.trail,
                tr("solutions for all α, projected") if stage.is_slice else tr("solutions for all α"),
            ),
        ]
        if stage.jumps:
            key.append((self.jumps, tr("jump")))
        if stage.is_slice:
            key.append((self.centre, tr("best with the others held")))
        self.figure.key.set(key + more_key)
        self.figure.sentence.set(picture.sentence)

    def _axis_near(self, point: Floats | None) -> str | None:
        if point is None or self.picture is None:
            return None
        from_up, from_across = np.abs(self.plot.to_pixels(point) - self.plot.to_pixels((0, 0)))
        return self.picture.stage.names[int(from_up < from_across)] if min(from_up, from_across) < 8 else None

    def _choose(self, axis: int, column: int) -> None:
        if self.picture is None:
            return
        old, name = self.picture.stage.names, self.picture.stage.features.names[column]
        other = old[axis] if name == old[1 - axis] else old[1 - axis]  # choosing the other axis's swaps them
        pair = (name, other) if axis == 0 else (other, name)
        self.edited.emit(lambda scene: scene.with_subject(pair=pair))

    def _with_only_the_pair(self, scene: Scene) -> Scene:
        return scene if self.picture is None else keeping(self.picture.stage.names)(scene)

"""Draws the descent picture."""

from collections.abc import Iterable, Sequence

import numpy as np
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication

from normviz._base.arrays import Floats
from normviz._base.text import tr
from normviz._model.scene import Edit, Scene
from normviz._model.view_options import DESCENT_STEPS, DescentOptions
from normviz._views.descent.least_norm import LeastNormPicture
from normviz._views.descent.least_norm_plots import LeastNormPlots
from normviz._views.descent.picture import DescentPicture, Race, descent_request
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Cursor, Handles
from normviz._views.kit.labels import Label, Labels, shortened
from normviz._views.kit.marks import Arrows, Lines, Markers, Rules
from normviz._views.kit.player import Player
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import View

_DECADES = 8
_FEW_STEPS = 20  # coordinate descent seldom needs more


def _stepping(by: int) -> Edit:
    def edit(scene: Scene) -> Scene:
        return scene.with_options(
            DescentOptions, step=min(max(scene.options_of(DescentOptions).step + by, 0), DESCENT_STEPS)
        )

    return edit


def _top(race: Race) -> float:
    return float(np.ceil(np.log10(max(*(float(excess[0]) for excess in race.excess), 1e-290))))


class DescentView(View[DescentPicture | LeastNormPicture]):
    id = "descent"
    request = staticmethod(descent_request)

    @staticmethod
    def title() -> str:
        return tr("Gradient descent")

    @staticmethod
    def run_frames(scene: Scene, picture: DescentPicture | LeastNormPicture) -> Sequence[Scene]:
        steps = [*range(30), *range(30, DESCENT_STEPS + 1, 5)]
        return [scene.with_options(DescentOptions, step=step) for step in steps]

    @staticmethod
    def as_rows(picture: DescentPicture | LeastNormPicture) -> Iterable[Iterable[object]]:
        if isinstance(picture, LeastNormPicture):
            yield from picture.rows()
            return
        race = picture.race
        yield ["method", "step", *race.stage.names, "excess_objective"]
        for run, excess in zip(race.runs, race.excess, strict=True):
            for step, row in enumerate(np.column_stack([run.points, excess]).tolist()):
                yield [run.method, step, *row]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot(square=True)
        self.excess, self.weights = self.figure.add_plot(), self.figure.add_plot()
        styles = (theme.ink, "solid"), (theme.second, "dashed")
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.contours = Lines(plot, faded(theme.loss, 0.38), 1).named(tr("equal loss"))
        self.ridge_path = Lines(plot, theme.penalty, 2.5)
        self.tracks = [Lines(plot, faded(colour, 0.7), 1.5, dash=dash) for colour, dash in styles]
        self.visited = [Markers(plot, colour, 5) for colour, _ in styles]
        self.solution = Markers(plot, theme.truth, 12, shape="diamond", hollow=True).named(tr("solution"))
        self.penalty_moves, self.loss_moves = Arrows(plot, theme.penalty, 2.5), Arrows(plot, theme.loss, 2.5)
        self.first = Markers(plot, theme.unpenalised, 8).named(tr("start"))
        self.start = Handles(plot, theme.unpenalised)
        self.now = Markers(plot, theme.ink, 8).named(tr("this step"))
        self.labels = Labels(plot, avoid=[*self.tracks, self.penalty_moves, self.loss_moves])
        self.excess_lines = [Lines(self.excess, colour, 1.8, dash=dash) for colour, dash in styles]
        self.marks = Rules(self.weights, theme.truth, 1.4, dash="dotted")
        self.weight_lines = [Lines(self.weights, colour, 1.8, dash=dash) for colour, dash in styles]
        self.names = Labels(self.weights, 12, avoid=self.weight_lines)
        self.excess_cursor = Rules(self.excess, theme.muted)
        self.excess_cursor.on_bare = False
        self.cursor = Cursor(self.weights)
        self.excess.set_heading(tr("Objective above the solution’s"))
        self.excess.set_axis("left", log=True)
        self.weights.set_heading(tr("Weights"))
        self.least_norm = LeastNormPlots(self.figure, self.set_options)
        self._drawn: Race | None = None
        self._last_step = DESCENT_STEPS  # on the axis
        # Axes that followed the dragged start would run away with it, so they wait until it is let go.
        self._holding = QTimer(self, interval=100)
        self._holding.timeout.connect(self._let_go)

        self.start.moved.connect(lambda _, point: self._move_start(point))
        self.cursor.moved.connect(lambda _, point: self._move_step(point))
        for each in (self.excess, self.weights):
            each.set_axis("bottom", tr("step"), whole=True)
            each.swept.connect(lambda _, point: self._move_step(point))
        races = {
            "single": tr("One step at a time"),
            "proximal": tr("Subgradient against proximal"),
            "coordinate": tr("Coordinate descent"),
            "adam": tr("Adam with L2 against AdamW"),
            "early": tr("Early stopping against ridge"),
            "least-norm": tr("Fewer rows than columns"),
        }
        self.race_box = self.controls.choice("", races.items(), option(DescentOptions, "race"))
        self.race_box.setAccessibleName(tr("Race"))
        self.back_button = self.controls.button(tr("Back"), _stepping(-1))
        self.step_button = self.controls.button(tr("Step"), _stepping(1))
        self.player = self.add_player(
            Player(tr("▶ Run"), option(DescentOptions, "step"), 1, DESCENT_STEPS, 120)
        )
        self.rate_dial = self.controls.number(
            tr("Relative learning rate"), option(DescentOptions, "rate"), log=True
        )
        self.rate_dial.setToolTip(
            tr("ε times the loss’s greatest curvature. Past 2, plain descent diverges.")
        )

    def draw(self, picture: DescentPicture | LeastNormPicture) -> None:
        self.controls.offer(
            self.rate_dial, isinstance(picture, LeastNormPicture) or picture.race.kind != "coordinate"
        )
        self.shows_model = isinstance(picture, DescentPicture)
        self.figure.sentence.set(picture.sentence)
        self.figure.formulas.set(picture.rules)
        if isinstance(picture, LeastNormPicture):
            self._drawn = None
            self.least_norm.draw(picture)
            return
        race, step = picture.race, picture.step
        self._frame(race, step)
        if race is not self._drawn:
            self._drawn = race
            self._draw_race(race)
        moves: dict[bool, list[Floats]] = {True: [], False: []}  # by whether it is the penalty's
        places = [min(step, len(run.turns)) for run in race.runs]
        for run, at in zip(race.runs, places, strict=True):
            if at:
                shrinks_last = run.method in ("proximal", "coordinate")
                moves[not shrinks_last].append(np.array([run.points[at - 1], run.turns[at - 1]]))
                moves[shrinks_last].append(np.array([run.turns[at - 1], run.points[at]]))
        for arrows, ends in ((self.penalty_moves, moves[True]), (self.loss_moves, moves[False])):
            arrows.set([each[0] for each in ends], [each[1] for each in ends])
        self.now.set(
            [run.points[at] for run, at in zip(race.runs, places, strict=True)],
            [self.theme.ink, self.theme.second],
        )
        self.cursor.set(step, str(step))
        self.excess_cursor.set(x=[step])
        self.figure.feature(self.plot, [self.excess, self.weights])

    def _frame(self, race: Race, step: int) -> None:
        """One exported picture need suit no other α, nor any later step."""
        is_still = self.figure.is_still
        window = race.window(for_any_alpha=not is_still)
        last = min(max(2 * race.settled, step, 10), DESCENT_STEPS) if is_still else DESCENT_STEPS
        if race.kind == "coordinate" and max(race.settled, step) <= _FEW_STEPS:
            last = min(last, _FEW_STEPS)
        self._last_step, top = last, _top(race)
        self.excess.frame((0, last), (top - _DECADES, top + 1))
        if not self._holding.isActive():
            self.plot.frame(window.x, window.y)
            self.weights.frame((0, last), padded([*window.x, *window.y], 0.03))
        self.names.set(
            Label(shortened(self.theme, name, 120, 12), last, end, sides="nw sw")
            for name, end in zip(race.stage.names, race.solution.tolist(), strict=True)
        )

    def _draw_race(self, race: Race) -> None:
        stage, top = race.stage, _top(race)
        for side, name in zip(("bottom", "left"), stage.names, strict=True):
            self.plot.set_axis(
                side, (tr("{name} (others held)") if stage.is_slice else "{name}").format(name=name)
            )
        self.contours.set(race.contours)
        self.ridge_path.set([stage.trail] if race.kind == "early" else [])
        self.solution.set(race.solution)
        self.first.set(race.runs[0].points[0])
        self.start.set([] if race.kind == "early" else race.runs[0].points[0])
        self.labels.set(
            [
                Label.at(tr("solution"), race.solution, colour=self.theme.truth, gap=10),
                Label.at(tr("start"), race.runs[0].points[0], gap=14),
            ]
        )
        self.marks.set(y=race.solution)
        names = {
            "gradient": tr("subgradient steps") if stage.penalty.sparse else tr("gradient steps"),
            "proximal": tr("proximal steps"),
            "coordinate": tr("coordinate steps"),
            "adam": tr("Adam with L2"),
            "adamw": "AdamW",
            "unpenalised": tr("descent with no penalty"),
        }
        for place in range(2):
            used = place < len(race.runs)
            points = race.runs[place].points if used else np.empty((0, 2))
            steps = np.arange(len(points))
            method = names[race.runs[place].method] if used else ""
            self.tracks[place].named(method).set([points])
            self.visited[place].named(method).set(points)
            self.weight_lines[place].set(
                (np.column_stack([steps, each]) for each in points.T),
                names=[f"{name}, {method}" for name in stage.names],
            )
            self.excess_lines[place].set_xy(
                steps, np.log10(np.maximum(race.excess[place], 10 ** (top - _DECADES - 1))) if used else []
            )
        key: list[tuple[Layer, str]] = [
            (lines, names[run.method]) for lines, run in zip(self.excess_lines, race.runs, strict=False)
        ]
        key.append(
            (self.ridge_path, tr("ridge path"))
            if race.kind == "early"
            else (self.penalty_moves, tr("shrink"))
        )
        down = tr("down the loss") if race.kind == "coordinate" else tr("gradient step")
        self.figure.key.set([*key, (self.loss_moves, down), (self.marks, tr("solution"))])

    def _move_start(self, point: Floats) -> None:
        if isinstance(self.picture, DescentPicture):
            self._holding.start()
            low, high = self.picture.race.frame.corners
            self.set_options(
                DescentOptions, start=tuple(np.clip((point - low) / (high - low), 0, 1).tolist())
            )

    def _let_go(self) -> None:
        if QGuiApplication.mouseButtons() == Qt.MouseButton.NoButton:
            self._holding.stop()
            self._redraw()

    def _move_step(self, point: Floats) -> None:
        self.set_options(DescentOptions, step=round(min(max(point[0], 0), self._last_step)))

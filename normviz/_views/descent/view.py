"""Draws the descent picture."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._model.scene import Edit, Scene
from normviz._model.view_options import DESCENT_STEPS, DescentOptions
from normviz._views.descent.curves import FactorsPlot, GapPlot, Key, WeightsPlot, run_styles
from normviz._views.descent.least_norm import LeastNormPicture
from normviz._views.descent.least_norm_plots import LeastNormPlots
from normviz._views.descent.picture import DescentPicture, Race, descent_request
from normviz._views.kit.chosen import chosen, set_key
from normviz._views.kit.controls import Dial, dial_between, option
from normviz._views.kit.handles import Handles
from normviz._views.kit.hold import Hold
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Arrows, Markers, Rules
from normviz._views.kit.player import Player
from normviz._views.kit.plot import padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.view import View

_RATE = option(DescentOptions, "rate")
_LABELLED_ARROW = 45  # pixels: a shorter one has no room for words
_FEW_STEPS = 20  # coordinate descent seldom needs more


def _stepping(by: int) -> Edit:
    def edit(scene: Scene) -> Scene:
        return scene.with_options(
            DescentOptions, step=min(max(scene.options_of(DescentOptions).step + by, 0), DESCENT_STEPS)
        )

    return edit


def _moves(race: Race, step: int) -> tuple[Floats, Floats]:
    """The penalty's arrows and the loss's in that step, each as runs × (tail, head) × 2."""
    penalty, loss = [], []
    for run in race.runs:
        if not (at := min(step, len(run.turns))) or race.kind == "early":
            continue
        start, turn, end = run.points[at - 1], run.turns[at - 1], run.points[at]
        first, second = (start, turn), (turn, end)
        if np.linalg.norm(end - start) < 0.2 * np.linalg.norm(turn - start):
            second = start, start + end - turn  # head to tail, one would hide the other
        shrinks_last = run.method in ("proximal", "coordinate")
        penalty.append(second if shrinks_last else first)
        loss.append(first if shrinks_last else second)
    return np.reshape(penalty, (-1, 2, 2)), np.reshape(loss, (-1, 2, 2))


def _move_names(race: Race) -> tuple[str, str]:
    """Of the penalty's move and the loss's. One that the race lacks has none."""
    is_decay = race.stage.penalty.l1_share == 0 and race.kind in ("single", "adam")
    penalty = tr("weight decay") if is_decay else tr("penalty’s step")
    loss = {"coordinate": tr("loss’s step"), "adam": tr("Adam’s step"), "decay": ""}
    return penalty * (race.alpha > 0), loss.get(race.kind, tr("gradient step"))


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

    @staticmethod
    def named_values(picture: DescentPicture | LeastNormPicture) -> Mapping[str, float]:
        if isinstance(picture, LeastNormPicture):
            zero, other = (run.norms[picture.step] for run in picture.runs)
            return {"learning_rate": picture.rate, "norm": zero, "second_norm": other}
        race, distances = picture.race, picture.race.distances(picture.end)
        return {
            "learning_rate": race.rate,
            "stable_rate": race.stable_rate,
            "distance": distances[0],
            "second_distance": distances[-1],
        }

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot(square=True)
        styles = run_styles(theme)
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.contours = Lines(plot, faded(theme.loss, 0.38), 1)
        self.ridge_path = Lines(plot, theme.penalty, 2.5)
        self.to_origin = Lines(plot, faded(theme.penalty, 0.6), 1.2, dash="dotted")
        self.tracks = [Lines(plot, faded(colour, 0.7), 1.5, dash=dash) for colour, dash in styles]
        self.visited = [Markers(plot, colour, 5) for colour, _ in styles]
        self.solution = Markers(plot, theme.truth, 12, shape="diamond", hollow=True).named(tr("solution"))
        self.optimum = Markers(plot, theme.unpenalised, 9, shape="cross").named("w*")
        self.penalty_moves, self.loss_moves = Arrows(plot, theme.penalty, 2.5), Arrows(plot, theme.loss, 2.5)
        self.first = Markers(plot, theme.unpenalised, 8).named(tr("start"))
        self.start = Handles(plot, theme.unpenalised)
        self.now = Markers(plot, theme.ink, 10).named(tr("this step"))
        self.labels = Labels(plot, avoid=[*self.tracks, self.penalty_moves, self.loss_moves, self.ridge_path])
        self.gap, self.weights = GapPlot(self.figure.add_plot()), WeightsPlot(self.figure.add_plot())
        self.factors = FactorsPlot(self.figure.add_plot())
        self.least_norm = LeastNormPlots(self.figure, self.set_options)
        self._last_step = DESCENT_STEPS  # on the axis
        self._holding = Hold(self, self._redraw)

        self.start.moved.connect(lambda _, point: self._move_start(point))
        self.weights.cursor.moved.connect(lambda _, point: self._move_step(point))
        for each in (self.gap.plot, self.weights.plot):
            each.clicked.connect(self._move_step)
            each.swept.connect(lambda _, point: self._move_step(point))
        races = {
            "single": tr("One step at a time"),
            "decay": tr("L2 against L1, with no loss"),
            "proximal": tr("Subgradient against proximal"),
            "coordinate": tr("Coordinate descent"),
            "adam": tr("Adam with L2 against AdamW"),
            "early": tr("Early stopping against ridge"),
            "least-norm": tr("Fewer rows than columns"),
        }
        self.race_box = self.controls.choice("", races.items(), option(DescentOptions, "race"))
        self.race_box.setAccessibleName(tr("What to compare"))
        self.back_button = self.controls.button(tr("Back"), _stepping(-1), "step")
        self.step_button = self.controls.button(tr("Step"), _stepping(1), "step")
        self.player = self.add_player(
            Player(tr("▶ Run"), option(DescentOptions, "step"), 1, DESCENT_STEPS, 120)
        )
        dial = dial_between(_RATE.allowed.low, _RATE.allowed.high, log=True)
        self.rate_dial: Dial = self.controls.dial(tr("Learning rate ε"), dial, _RATE)
        self.controls.number(tr("Steps drawn"), option(DescentOptions, "steps"))
        panels = {
            "plane": tr("Plane of two weights"),
            "objective": tr("Objective"),
            "weights": tr("Weights"),
            "factors": tr("Shrinkage factors"),
        }
        self.ticks = self.controls.menu(tr("Panels"), panels.items(), option(DescentOptions, "panels"))

    def draw(self, picture: DescentPicture | LeastNormPicture) -> None:
        kind, figure = picture.options.race, self.figure
        self.controls.offer(self.rate_dial, kind != "coordinate")
        self.ticks["factors"].setVisible(kind == "early")
        rate = picture.rate if isinstance(picture, LeastNormPicture) else picture.race.rate
        self.rate_dial.set_unit(rate / picture.options.rate)
        self.shows_model = kind not in ("least-norm", "decay")
        figure.sentence.set(picture.sentence)
        rivals = (
            picture.race.names if isinstance(picture, DescentPicture) and kind in ("proximal", "adam") else ()
        )
        figure.formulas.set(picture.rules, [tr("{method}:").format(method=name) for name in rivals])
        if isinstance(picture, LeastNormPicture):
            self.least_norm.draw(picture)
            return
        race, step = picture.race, picture.step
        plots = {"plane": self.plot, "objective": self.gap.plot, "weights": self.weights.plot}
        main, *others = chosen(
            plots | {"factors": self.factors.plot} if kind == "early" else plots, picture.options.panels
        )
        figure.feature(main, others)
        # One exported picture need suit no other α, nor any later step.
        window, is_held = race.window(for_any_alpha=not figure.is_still), self._holding.isActive()
        self._last_step = last = self._axis_end(picture)
        if not is_held:
            self.plot.frame(window.x, window.y)
        span = None if is_held else padded([*window.x, *window.y], 0.03)
        key = self.weights.draw(race, step, last, span, alone=not others and main is self.weights.plot)
        key += self.gap.draw(race, step, last) + self._draw_plane(picture)
        set_key(figure, key + (self.factors.draw(race, step) if kind == "early" else []))
        figure.lay_out()
        self.weights.write_names()
        self.weights.cursor.setVisible(step < last or not figure.is_still)
        self.labels.set([*self._point_labels(race, step), *self._arrow_labels(race)])

    def _axis_end(self, picture: DescentPicture) -> int:
        race, step = picture.race, picture.step
        if step <= picture.options.steps < DESCENT_STEPS:
            return picture.options.steps
        last = min(max(2 * race.settled, step, 10), DESCENT_STEPS) if self.figure.is_still else DESCENT_STEPS
        is_brief = race.kind == "coordinate" and max(race.settled, step) <= _FEW_STEPS
        return min(last, _FEW_STEPS) if is_brief else last

    def _draw_plane(self, picture: DescentPicture) -> Key:
        race, stage, is_early = picture.race, picture.race.stage, picture.race.kind == "early"
        title = tr("weight of {name} (others held)") if stage.is_slice else tr("weight of {name}")
        for side, name in zip(("bottom", "left"), stage.names, strict=True):
            self.plot.set_axis(side, title.format(name=name))
        is_plain = race.kind == "single" and not race.alpha
        self.plot.set_heading(f"ε = {number(race.rate)}" if is_plain else "")
        self.contours.set(race.contours)
        self.ridge_path.set([stage.trail] if is_early else [])
        self.solution.set(race.solution)
        has_optimum = race.alpha and race.contours and not stage.is_slice and stage.optimum_is_unique
        self.optimum.set(stage.optimum if has_optimum and stage.optimum is not None else [])
        self.first.set(race.runs[0].points[0])
        self.start.set([] if is_early else race.runs[0].points[0])
        for place, (track, visited) in enumerate(zip(self.tracks, self.visited, strict=True)):
            name = "".join(race.names[place : place + 1])
            points = race.runs[place].points[: picture.last + 1] if name else np.empty((0, 2))
            track.named(name).set([points])
            visited.named(name).set(points)
        self.now.set(race.at(picture.step), [self.theme.ink, self.theme.second])
        key: Key = [*zip(self.tracks, race.names, strict=False)]
        key += [(self.ridge_path, tr("ridge path"))] * is_early
        layers = self.penalty_moves, self.loss_moves
        for arrows, ends, name in zip(layers, _moves(race, picture.step), _move_names(race), strict=True):
            arrows.set(ends[:, 0], ends[:, 1])
            key += [(arrows, name)] * bool(name and len(ends))
        decays = race.kind == "single" and race.alpha and stage.penalty.l1_share == 0
        self.to_origin.set([head, (0, 0)] for head in self.penalty_moves.heads if decays)
        key += [(self.to_origin, tr("line to the origin"))] * (not self.to_origin.is_empty())
        return key + [(self.contours, tr("contours of the loss"))] * bool(race.contours)

    def _point_labels(self, race: Race, step: int) -> list[Label]:
        theme, decays = self.theme, race.alpha and race.stage.penalty.l1_share == 0
        is_ridge = race.kind in ("early", "adam") or decays
        solution = tr("ridge solution, α = {alpha}") if is_ridge else tr("solution")
        text = "0" if race.kind == "decay" else solution.format(alpha=number(race.alpha))
        labels = [
            Label.at(text, race.solution, colour=theme.truth, sides="se ne sw nw e w s n", gap=14),
            Label.at(tr("start"), race.runs[0].points[0], gap=16),
            *(
                Label.at(tr("unpenalised fit w*"), at, colour=theme.unpenalised, gap=9)
                for at in self.optimum.points
            ),
        ]
        if race.kind == "adam":
            end = race.runs[1].points[-1]
            labels.append(Label.at(tr("AdamW ends here"), end, colour=theme.second, sides="s se e w", gap=10))
        if race.kind == "early" and step:
            labels.append(Label.at(tr("step {step}").format(step=step), race.at(step)[0], gap=12))
        return labels

    def _arrow_labels(self, race: Race) -> list[Label]:
        if race.kind != "single":
            return []
        formulas = "−εαw" if race.stage.penalty.l1_share == 0 else "", "−ε∇L"
        layers, colours = (self.penalty_moves, self.loss_moves), (self.theme.penalty, self.theme.loss)
        labels, ends = [], [each for arrows in layers for each in arrows.pixels()]
        for (tail, head), name, formula, colour in zip(
            ends, _move_names(race), formulas, colours, strict=False
        ):
            if np.hypot(*(head - tail)) > _LABELLED_ARROW * self.theme.scale:
                at, normal = (tail + head) / 2, (head - tail)[::-1] * [1, -1]
                if len(ends) == 2 and np.array_equal(
                    ends[0][0], ends[1][0]
                ):  # opposed, so named at the heads
                    at, sides = head, "n ne nw" if head[1] < tail[1] else "se s sw"
                else:  # outside the triangle that the two arrows make with the whole step
                    across, down = normal if normal @ (at - np.mean(ends, axis=(0, 1))) > -1 else -normal
                    sides = ("s" if down > 0 else "n") + ("e" if across > 0 else "w")
                text = f"{name} {formula}".strip()
                labels.append(Label.at(text, self.plot.to_data(at), colour=colour, sides=sides, gap=15))
        return labels

    def _move_start(self, point: Floats) -> None:
        if isinstance(self.picture, DescentPicture):
            self._holding.start()
            low, high = self.picture.race.frame.corners
            self.set_options(
                DescentOptions, start=tuple(np.clip((point - low) / (high - low), 0, 1).tolist())
            )

    def _move_step(self, point: Floats) -> None:
        self.set_options(DescentOptions, step=round(min(max(point[0], 0), self._last_step)))

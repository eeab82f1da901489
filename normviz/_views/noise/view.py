"""Draws the noise picture."""

from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from PySide6.QtCore import QLineF
from PySide6.QtGui import QPainter

from normviz._base.arrays import Indices
from normviz._base.text import number, tr
from normviz._engine.penalties import Ridge
from normviz._model.scene import Scene
from normviz._model.view_options import NoiseOptions
from normviz._views.kit.chosen import chosen, set_key
from normviz._views.kit.controls import dial_between, option
from normviz._views.kit.labels import EndLabels, Label, Labels, names_room, shortened
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import Theme, faded
from normviz._views.kit.timeline import Timeline, film
from normviz._views.noise.picture import STOPS, NoisePicture, NoisyRun, noise_request
from normviz._views.view import View

_STEP = option(NoiseOptions, "step")
_CLOUD = 150  # the most steps that the plane shows
_LEAST_DISTANCE = 1e-3


class _Level(Lines):
    """One straight line, whose dots Qt paints far faster than a curve's."""

    def draw(self, painter: QPainter) -> None:
        painter.setPen(self._pen)
        for line in self.polylines:
            painter.drawLine(QLineF(*self.plot.to_pixels(line).ravel()))


class NoiseView(View[NoisePicture]):
    id = "noise"
    shows_fit = shows_model = False
    request = staticmethod(noise_request)

    @staticmethod
    def title() -> str:
        return tr("Dropout and noise")

    @staticmethod
    def run_frames(scene: Scene, picture: NoisePicture) -> Sequence[Scene]:
        return film(scene, _STEP, STOPS)

    @staticmethod
    def as_rows(picture: NoisePicture) -> Iterable[Iterable[object]]:
        run, names = picture.run, picture.run.setting.features.names
        yield ["step", "feature", "weight", "average", "ridge", "distance", "average_distance"]
        for step in range(picture.step + 1):
            for column in run.setting.columns:
                numbers = run.points[step, column], run.averages[step, column], run.ridge.weights[column]
                yield [step, names[column], *map(float, numbers), *run.distances[step].tolist()]

    @staticmethod
    def named_values(picture: NoisePicture) -> Mapping[str, float]:
        run, step = picture.run, picture.step
        norm = float(np.linalg.norm(run.averages[step]))
        return {"level": run.levels[1], "distance": run.distances[step, 1], "l2_norm": norm}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.weights, self.distance = self.figure.add_plot(), self.figure.add_plot()
        self.plane = plane = self.figure.add_plot(square=True)
        self.latest_colour = faded(theme.loss, 0.45)

        Rules(self.weights, theme.faint).set(y=[0])
        self.jitters = [Lines(self.weights, theme.faint, 1) for _ in theme.features]
        self.targets = [_Level(self.weights, theme.ink, 1.4, dash="dotted") for _ in theme.features]
        self.averages = [Lines(self.weights, theme.ink, 2) for _ in theme.features]
        self.samples: list[tuple[Layer, str]] = [  # only for the key
            (Lines(self.weights, faded(theme.ink, 0.35), 1), tr("weights at each step")),
            (Lines(self.weights, theme.ink, 2), tr("running average")),
            (Lines(self.weights, theme.ink, 1.4, dash="dotted"), tr("ridge solution")),
        ]
        self.names = EndLabels(self.weights)
        self.timeline = Timeline(self.weights, _STEP, STOPS, self.edited.emit)

        self.gaps = Lines(self.distance, self.latest_colour, 1), Lines(self.distance, theme.solution, 2)
        self.distance.set_heading(tr("Distance from ridge"))
        self.distance.set_axis("left", tr("relative distance"), log=True)
        self.distance.frame(self.timeline.span, (np.log10(_LEAST_DISTANCE), 0.3))
        for plot in (self.weights, self.distance):
            plot.set_axis("bottom", tr("step"), log=True)

        Rules(plane, theme.faint).set(x=[0], y=[0])
        self.trail = Lines(plane, theme.penalty, 1.5, dash="dashed")
        self.cloud = Markers(plane, self.latest_colour, 5).named(tr("weights at each step"))
        self.ridge = Markers(plane, theme.truth, 15, shape="diamond", hollow=True).named(tr("ridge"))
        self.optimum = Markers(plane, theme.unpenalised, 8, shape="cross").named("w*")
        self.now = Markers(plane, theme.solution, 9).named(tr("running average"))
        self.labels = Labels(plane, avoid=[self.trail, self.cloud])

        kinds = {"dropout": tr("Dropout"), "inputs": tr("Input noise")}
        self.kind_box = self.controls.choice("", kinds.items(), option(NoiseOptions, "method"))
        self.kind_box.setAccessibleName(tr("Kind of noise"))
        self.rate_dial = self.controls.add("q", dial_between(0, 0.9))
        self.size_dial = self.controls.add("s", dial_between(0, 3))
        for dial, name in ((self.rate_dial, tr("Dropout rate")), (self.size_dial, tr("Size of the noise"))):
            dial.slider.setAccessibleName(name)
            dial.setToolTip(
                tr("{name}. It sets the penalty to ridge, at the α that matches.").format(name=name)
            )
        self.rate_dial.changed.connect(lambda rate: self._set_ridge(rate / (1 - rate)))
        self.size_dial.changed.connect(lambda size: self._set_ridge(size**2))
        self.step_button = self.controls.button(tr("Step"), self.timeline.stepping(1, wraps=True), "step")
        self.player = self.add_player(self.timeline.player())
        self.controls.number(tr("Seed"), option(NoiseOptions, "seed"))
        panels = {
            "weights": tr("Weights"),
            "plane": tr("Plane of two weights"),
            "distance": tr("Distance from ridge"),
        }
        self.controls.menu(tr("Panels"), panels.items(), option(NoiseOptions, "panels"))

    def draw(self, picture: NoisePicture) -> None:
        run, step = picture.run, picture.step
        # On a logarithmic axis, more steps than these would only blacken its end.
        steps = np.union1d(np.geomspace(1, len(run.points) - 1, 200).round().astype(int), [max(step, 1)])
        steps = steps[steps <= step]
        self._draw_weights(run, steps)
        for lines, distances in zip(self.gaps, run.distances[steps].T, strict=True):
            lines.set_xy(np.log10(steps), np.log10(np.maximum(distances, 1e-16)))
        self.timeline.set(step, tr("step {step}").format(step=f"{step:,}"), is_still=self.figure.is_still)
        key = [*self.samples, *zip(self.gaps, (text for _, text in self.samples), strict=False)]
        if run.setting.pair:
            self._draw_plane(run, step)
            key += [(layer, layer.name) for layer in (self.cloud, self.now)]
            key.append((self.ridge, tr("ridge solution, α = {alpha}").format(alpha=number(run.ridge.alpha))))
            key.append((self.trail, tr("ridge path")))
        for dial, applies in ((self.rate_dial, run.dropout), (self.size_dial, not run.dropout)):
            self.controls.offer(dial, applies and bool(picture.formula))
            if applies and not dial.slider.isSliderDown():
                dial.show_value(float(f"{run.levels[1]:.12g}"))
        self.figure.sentence.set(picture.sentence)
        is_low = self.figure.height() < 380 * self.theme.scale
        has_formula = picture.formula and not is_low and picture.panels != ("weights",)
        self.figure.formulas.set([picture.formula] if has_formula else [])
        plots = {"weights": self.weights} | ({"plane": self.plane} if run.setting.pair else {})
        main, *others = chosen(plots | {"distance": self.distance}, picture.panels)
        for plot in plots.values():
            plot.set_heading(picture.heading if self.figure.bare and plot is main else "")
        if is_low or len(others) < 2:
            self.figure.line_up([main, *others[:1]], [1.5, 1][: 1 + len(others)])
        elif self.figure.width() > self.figure.height():
            beside = {self.plane: (0.58, 0.0, 1.0, 0.52), self.distance: (0.58, 0.52, 1.0, 1.0)}
            self.figure.place({self.weights: (0.0, 0.0, 0.58, 1.0)} | beside)
        else:
            self.figure.feature(main, others)
        set_key(self.figure, key)

    def _draw_weights(self, run: NoisyRun, steps: Indices) -> None:
        setting, theme, (_, end), x = run.setting, self.theme, self.timeline.span, np.log10(steps)
        features, ridge, named = setting.features, run.ridge.weights, []
        some = (np.arange(len(steps))[::-1] % 3 == 0) | (
            steps < 8
        )  # an average is smooth, and wide lines are slow
        for place, layers in enumerate(zip(self.jitters, self.targets, self.averages, strict=True)):
            if place >= len(setting.columns):
                for lines in layers:
                    lines.set([])
                continue
            column = setting.columns[place]
            name, colour = features.label(column), theme.feature(features.leaders.get(column))
            jitter, target, average = layers
            jitter.named(name).set_xy(x, run.points[steps, column])
            jitter.set_colour(faded(colour, 0.3))
            target.named(tr("{name}, ridge").format(name=name)).set_xy([0, end], [ridge[column]] * 2)
            average.named(tr("{name}, average").format(name=name)).set_xy(
                x[some], run.averages[steps[some], column]
            )
            for lines in (target, average):
                lines.set_colour(colour)
            label = Label(shortened(theme, name, 90 * theme.scale), end, float(ridge[column]), colour, "e")
            named.append((column, label, ridge[[column]]))
        self.names.tie(named)
        span = np.r_[0, ridge[setting.columns]] if self.figure.is_still else run.framed(setting.columns)
        room = names_room(theme, (label.text for _, label, _ in named))
        self.weights.frame(self.timeline.span, padded(span, 0.2 if self.figure.is_still else 0.1), (0, room))
        self.weights.set_axis(
            "left", tr("weight (standardised)") if setting.path.problem.standardize else tr("weight")
        )

    def _draw_plane(self, run: NoisyRun, step: int) -> None:
        setting, pair = run.setting, run.setting.pair
        trail, ridge = setting.path.trace().weights[:, pair], run.ridge.weights[pair]
        held = run.framed(pair)
        if np.abs(trail[-1]).max() < 2 * np.abs(held).max():
            held = np.vstack([held, trail])
        self.plane.frame(padded(held[:, 0], 0.15), padded(held[:, 1], 0.15))
        for side, column in zip(("bottom", "left"), pair, strict=True):
            self.plane.set_axis(side, tr("weight of {name}").format(name=setting.features.names[column]))
        self.trail.set([trail])
        self.cloud.set(run.points[: step + 1 : -(-(step + 1) // _CLOUD), pair])
        self.ridge.set(ridge)
        self.optimum.set(trail[-1])
        self.now.set(run.averages[step, pair])
        text, colour = tr("unpenalised fit w*"), self.theme.unpenalised
        self.labels.set([Label.at(text, trail[-1], colour=colour, sides="ne se e n s nw")])

    def _set_ridge(self, alpha: float) -> None:
        self.edited.emit(lambda scene: scene.with_model(penalty=Ridge(), alpha=float(alpha)))

"""min ‖x‖ₚ subject to Ax = b: a ball that grows to touch a line, and a sparse signal recovered."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from PySide6.QtWidgets import QPushButton

from normviz._base.arrays import Floats, without_rounding_error
from normviz._base.errors import NormvizError
from normviz._base.progress import publish
from normviz._base.text import number, tr
from normviz._engine.min_norm import least_norm, least_on_line
from normviz._engine.penalties import Penalty
from normviz._engine.solvers.exact.subsets.listing import largest_listable, subsets_up_to
from normviz._engine.sparse_recovery import Trial
from normviz._geometry.balls import ball_through
from normviz._geometry.penalty_slice import PILOT, SHAPE_ALPHA, PenaltySlice
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import MOST_MODELS, Scene
from normviz._model.view_options import MinNormOptions, PhaseTransitionOptions
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Boxes, Markers, Rules
from normviz._views.kit.player import Player
from normviz._views.kit.theme import Theme, faded
from normviz._views.side_by_side import Lineup, curve_rows
from normviz._views.view import Inapplicable, View

_POWERS = (0, 1, 2)
_PLAIN_NORMS = ("l0", "lasso", "ridge")
_FAR = 200.0


@dataclass(frozen=True, eq=False)
class LinePicture:
    penalty: Penalty
    ends: Floats
    point: Floats
    touching: bool
    ball: Floats
    earlier: list[Floats]
    lineup: Lineup
    sentence: str
    beside: dict[int, "LinePicture"] = field(default_factory=dict)  # the other models', by their places


@dataclass(frozen=True, eq=False)
class SignalPicture:
    truth: Floats
    found: dict[int, Floats]  # by p
    verdicts: dict[int, str]
    subsets: int
    sentence: str


def _request(queries: Queries) -> Request[LinePicture | SignalPicture]:
    options = queries.scene.options_of(MinNormOptions)
    if options.signal:
        sizes = options.unknowns, options.measurements, options.sparsity, options.seed
        return request(_signal, *sizes, priority=Priority.BACKGROUND)
    lineup, models = Lineup.of(queries), queries.scene.models
    return request(
        _together, lineup.current, *(request(_line, each.penalty, lineup, options) for each in models)
    )


def _together(current: int, *lines: LinePicture) -> LinePicture:
    shown = replace(lines[current], beside={at: line for at, line in enumerate(lines) if at != current})
    if not shown.beside or not all(line.touching and line.penalty.id in _PLAIN_NORMS for line in lines):
        return shown
    text = tr("The least {name} norm is at {point}.")
    told = (text.format(name=_norm_name(line.penalty, ""), point=_coordinates(line.point)) for line in lines)
    return replace(shown, sentence=" ".join(told))


def _line(penalty: Penalty, lineup: Lineup, options: MinNormOptions) -> LinePicture:
    ends = np.array([options.a, options.b], dtype=float)
    normal = (ends[1] - ends[0])[::-1] * [1, -1]
    if not normal.any():
        reset = {"a": MinNormOptions.a, "b": MinNormOptions.b}
        raise Inapplicable(
            tr("A line needs two different points."),
            tr("Reset the line"),
            lambda scene: scene.with_options(MinNormOptions, **reset),
        )
    term = PenaltySlice.without_data(penalty, 2)
    point = least_on_line(term.penalty, normal, float(normal @ ends[0]), term.alpha)
    if not without_rounding_error(point, np.abs(ends).max()).any():  # the line runs through the origin
        point = np.zeros(2)
    counts = penalty.degree == 0  # such a ball does not grow
    touching = options.inflation >= 1 or counts
    shares = (
        [1.0] if counts else [options.inflation, *(at for at in (0.25, 0.5, 0.75) if at < options.inflation)]
    )
    ball, *earlier = (ball_through(term, share * point, _FAR).outline for share in shares)
    if not touching:
        sentence = tr("The ball grows until it first touches the line.")
    elif counts:
        sentence = tr("The sparsest solutions are where the line crosses an axis, such as ({x}, {y}).")
    elif point.all():
        sentence = tr(
            "The ball first touches the line at ({x}, {y}). Neither entry is zero: the solution is dense."
        )
    else:
        sentence = tr("The ball first touches the line at ({x}, {y}), on an axis: the solution is sparse.")
    x, y = map(number, without_rounding_error(point))
    sentence = f"{sentence.format(x=x, y=y)} {_assumed(term)}".strip()
    return LinePicture(penalty, ends, point, touching, ball, earlier, lineup, lineup.about_current(sentence))


def _assumed(term: PenaltySlice) -> str:
    """What the penalty needs that only data could give it."""
    if not term.penalty.proportional:
        return tr("Its shape is that at α = {alpha}.").format(alpha=number(SHAPE_ALPHA))
    if term.penalty.factors:
        return tr("A first fit is taken to have found ({values}).").format(
            values=", ".join(map(number, PILOT[:2]))
        )
    return tr("The two entries are one group.") if term.penalty.sparse and not term.is_sum else ""


def _error(x: Floats, truth: Floats) -> float:
    return float(np.linalg.norm(x - truth) / np.linalg.norm(truth))


def _signal(unknowns: int, measurements: int, sparsity: int, seed: int) -> SignalPicture:
    trial = Trial.seeded(unknowns, seed)
    A, truth, sparsity = trial.A[:measurements], trial.vector(sparsity), min(sparsity, unknowns)

    def verdict(x: Floats) -> str:
        error = _error(x, truth)
        text = (
            tr("recovered exactly") if error < 1e-8 else tr("{count} non-zeros, {error:.0%} relative error")
        )
        return text.format(count=np.count_nonzero(x), error=error)

    found = {p: least_norm(A, A @ truth, p) for p in (1, 2)}
    verdicts = {0: tr("searching…")} | {p: verdict(x) for p, x in found.items()}
    subsets = subsets_up_to(unknowns, min(sparsity, measurements))
    sentence = tr(
        "{measurements} measurements of {unknowns} unknowns, of which {sparsity} are not zero."
    ).format(measurements=measurements, unknowns=unknowns, sparsity=sparsity)
    picture = SignalPicture(truth, found, verdicts, subsets, sentence)
    given_up = replace(picture, verdicts=verdicts | {0: tr("too many subsets to try")})
    if min(sparsity, measurements) - 1 > largest_listable(unknowns):  # the search would take seconds to fail
        return given_up
    publish(picture)
    try:
        sparsest = least_norm(A, A @ truth, 0)
    except NormvizError:
        return given_up
    return replace(picture, found=found | {0: sparsest}, verdicts=verdicts | {0: verdict(sparsest)})


def _heading(picture: SignalPicture, p: int) -> str:
    count = f"{picture.subsets:,}" if picture.subsets < 1e6 else number(float(picture.subsets))
    text = tr("L{p}: {verdict}") if p else tr("L0 ({subsets} possible subsets): {verdict}")
    return text.format(p=p, subsets=count, verdict=picture.verdicts[p])


def _coordinates(point: Floats) -> str:
    return "({}, {})".format(*map(number, without_rounding_error(point)))


def _norm_name(penalty: Penalty, otherwise: str) -> str:
    return f"L{penalty.exponent:g}" if penalty.id in _PLAIN_NORMS else otherwise


class MinNormView(View[LinePicture | SignalPicture]):
    id = "min-norm"
    request = staticmethod(_request)
    needs_data = False

    @staticmethod
    def title() -> str:
        return tr("Least-norm solutions")

    @classmethod
    def suits(cls, scene: Scene) -> bool:
        """Only the line needs a table's penalty."""
        return scene.options_of(MinNormOptions).signal or super().suits(scene)

    @staticmethod
    def run_frames(scene: Scene, picture: LinePicture | SignalPicture) -> Sequence[Scene]:
        shares = np.linspace(0, 1, 31).tolist() if isinstance(picture, LinePicture) else []
        return [scene.with_options(MinNormOptions, inflation=share) for share in shares]

    @staticmethod
    def as_rows(picture: LinePicture | SignalPicture) -> Iterable[Iterable[object]]:
        if isinstance(picture, LinePicture):
            curves = {"solution": [picture.point], "line": [picture.ends], "ball": [picture.ball]}
            return [["curve", "piece", "x1", "x2"], *curve_rows(curves | {"smaller ball": picture.earlier})]
        found = dict(sorted(picture.found.items()))
        table = np.column_stack([picture.truth, *found.values()]).tolist()
        return [
            ["entry", "truth", *(f"l{p}" for p in found)],
            *([at, *row] for at, row in enumerate(table, 1)),
        ]

    @staticmethod
    def named_values(picture: LinePicture | SignalPicture) -> Mapping[str, float]:
        if isinstance(picture, LinePicture):
            return {"x1": picture.point[0], "x2": picture.point[1]}
        values: dict[str, float] = {"subsets": picture.subsets}
        for p, x in picture.found.items():
            values |= {f"l{p}_error": _error(x, picture.truth), f"l{p}_non_zeros": int(np.count_nonzero(x))}
        return values

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plot = plot = self.figure.add_plot(square=True)
        plot.frame((-2.2, 2.6), (-1.6, 2.2))
        plot.set_axis("bottom", "x₁")
        plot.set_axis("left", "x₂")
        Rules(plot, theme.faint).set(x=[0], y=[0])
        self.earlier = Lines(plot, faded(theme.penalty, 0.45), 1).named(tr("smaller ball"))
        colours = map(theme.model, range(MOST_MODELS))
        self.balls = [Lines(plot, colour, 2.5, fill=faded(colour, 0.14)) for colour in colours]
        self.line = Lines(plot, theme.loss, 2.5)
        self.ends = Handles(plot, theme.loss)
        self.solution = Markers(plot, theme.solution, 12).named(tr("solution"))
        self.labels = Labels(plot, 14, avoid=[*self.balls, self.line])
        self.ends.moved.connect(
            lambda end, point: self.set_options(MinNormOptions, **{"ab"[end]: tuple(point.round(2).tolist())})
        )
        plot.swept.connect(self._shift)

        self.panels = [self.figure.add_plot() for _ in _POWERS]
        for panel in self.panels:
            panel.twins = self.panels
            Rules(panel, theme.faint).set(y=[0])
        self.figure.share_axes(self.panels)
        # Among many entries a bar is under a pixel wide, and would fade away.
        self.stems = [Lines(panel, theme.penalty, 1) for panel in self.panels]
        for stems in self.stems:
            stems.decorative = True
        self.bars = [Boxes(panel, theme.penalty).named(tr("solution")) for panel in self.panels]
        self.truths = [
            Markers(panel, theme.truth, 10, shape="diamond").named(tr("truth")) for panel in self.panels
        ]

        controls, inflation = self.controls, option(MinNormOptions, "inflation")
        forms = [(False, tr("a line in the plane")), (True, tr("a sparse signal"))]
        controls.choice(tr("Show"), forms, option(MinNormOptions, "signal"))
        self.player = self.add_player(Player(tr("▶ Inflate"), inflation, 0.02, 1.0, 30))
        self._line_controls = self.player, controls.number(tr("Size"), inflation)
        self._signal_controls = [
            controls.number(label, option(MinNormOptions, name))
            for label, name in (
                (tr("Measurements"), "measurements"),
                (tr("Non-zeros"), "sparsity"),
                (tr("Unknowns"), "unknowns"),
                (tr("Seed"), "seed"),
            )
        ]
        self.how_often_button = controls.add("", QPushButton(tr("How often does L1 succeed?")))
        self.how_often_button.clicked.connect(lambda: self.view_wanted.emit(PhaseTransitionOptions.view))
        self._signal_controls.append(self.how_often_button)

    @classmethod
    def uses_penalty(cls, scene: Scene) -> bool:
        return not scene.options_of(MinNormOptions).signal

    def draw(self, picture: LinePicture | SignalPicture) -> None:
        self.shows_model = isinstance(picture, LinePicture)
        for control in (*self._line_controls, *self._signal_controls):
            self.controls.offer(control, (control in self._line_controls) == isinstance(picture, LinePicture))
        self.figure.sentence.set(picture.sentence)
        if isinstance(picture, LinePicture):
            self._draw_line(picture)
        else:
            self._draw_signal(picture)

    def _draw_line(self, picture: LinePicture) -> None:
        along = picture.ends[1] - picture.ends[0]
        self.line.set([picture.ends[0] + np.outer([-_FAR, _FAR], along / np.hypot(*along))])
        self.ends.set(picture.ends)
        names, current = picture.lineup.names, picture.lineup.current
        every = dict(sorted((picture.beside | {current: picture}).items()))
        for place, ball in enumerate(self.balls):
            ball.set([every[place].ball] if place in every else [])
        self.earlier.set_colour(faded(self.theme.model(current), 0.45))
        self.earlier.set([] if picture.beside else picture.earlier)
        points = {place: each.point for place, each in every.items() if each.touching}
        colours = {place: self.theme.model(place) if picture.beside else self.theme.ink for place in points}
        self.solution.set(list(points.values()), list(colours.values()))
        self.labels.set(
            Label.at(_coordinates(point), point, colour=colours[place], bold=True, gap=12)
            for place, point in points.items()
        )
        balls = [
            (self.balls[place], tr("{name} ball").format(name=_norm_name(each.penalty, names[place])))
            for place, each in every.items()
        ]
        self.figure.key.set([(self.line, tr("all x with Ax = b")), *balls])
        self.figure.line_up([self.plot])

    def _draw_signal(self, picture: SignalPicture) -> None:
        places = np.arange(1.0, len(picture.truth) + 1)
        layers = zip(self.stems, self.bars, self.truths, strict=True)
        for p, panel, (stems, bars, truth) in zip(_POWERS, self.panels, layers, strict=True):
            x = picture.found.get(p, 0 * places)
            stems.set(np.column_stack([places, 0 * x, places, x])[x != 0])
            bars.set(np.column_stack([places - 0.35, 0 * x, places + 0.35, x])[x != 0])
            truth.set(np.column_stack([places, picture.truth])[picture.truth != 0])
            panel.frame((0.2, len(places) + 0.8), (-1.8, 1.8))
            panel.set_axis("bottom", tr("entry i"), whole=True)
            panel.set_axis("left", "xᵢ")
            panel.set_heading(_heading(picture, p))
        self.figure.key.set([(self.bars[0], tr("solution")), (self.truths[0], tr("truth"))])
        self.figure.line_up(self.panels, aspect=2.0)

    def _shift(self, before: Floats, after: Floats) -> None:
        def shifted(scene: Scene) -> Scene:
            now = scene.options_of(MinNormOptions)
            ends = np.array([now.a, now.b]) + after - before
            if np.abs(ends).max() > 2.5:  # the handles must stay within reach
                return scene
            return scene.with_options(MinNormOptions, a=tuple(ends[0].tolist()), b=tuple(ends[1].tolist()))

        self.edited.emit(shifted)

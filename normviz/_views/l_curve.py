"""Misfit against penalty at every α, and the rules that choose α without knowing the truth."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QPushButton

from normviz._base.arrays import Floats
from normviz._base.text import number, tr
from normviz._data.degradation import Observed
from normviz._engine.inverse.sweep import Sweep, corner_alpha, discrepancy_alpha, least_at
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import MOST_MODELS
from normviz._model.subject import SignalSubject
from normviz._views.kit.handles import Cursor, Handles
from normviz._views.kit.marks import Lines, Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import MODEL_DASHES, Theme
from normviz._views.restore.picture import percent
from normviz._views.view import Inapplicable, View


def _rule_names() -> dict[str, str]:
    return {"corner": tr("corner"), "discrepancy": tr("discrepancy"), "gcv": "GCV", "best": tr("best")}


@dataclass(frozen=True, eq=False)
class _Curve:
    swept: Sweep
    points: Floats  # log₁₀ of α, the misfit, the penalty and the error, wherever the first three are finite
    gcv: Floats
    choices: dict[str, float]  # the α of each rule that gives one
    noise_misfit: float
    has_truth: bool

    def at(self, alphas: Iterable[float]) -> Floats:
        """Those four, between the grid's points."""
        logs = np.log10(np.maximum(list(alphas), 1e-300))
        return np.column_stack([np.interp(logs, self.points[:, 0], each) for each in self.points.T])


@dataclass(frozen=True, eq=False)
class LCurvePicture:
    curve: _Curve  # of the current model
    alpha: float
    names: tuple[str, ...]
    current: int
    sweeps: tuple[Sweep, ...]
    sentence: str


def _request(queries: Queries) -> Request[LCurvePicture]:
    scene, curve = queries.scene, request(_curve, queries.observed, queries.sweep, queries.gcv)
    sweeps = (each.sweep for each in queries.of_every_model)
    return request(_picture, curve, scene.alpha, model_names(scene.models), scene.current, *sweeps)


def _curve(observed: Observed, swept: Sweep, gcv: Floats) -> _Curve:
    kept = (swept.misfits > 1e-20 * swept.misfits.max()) & (swept.penalties > 1e-12 * swept.penalties.max())
    if kept.sum() < 3:
        raise Inapplicable(
            tr("Each α fits these data exactly or leaves nothing of them, so there is no curve.")
        )
    columns = swept.alphas, swept.misfits, swept.penalties, np.maximum(swept.errors, 1e-16)
    points = np.log10(np.column_stack(columns)[kept])
    by_gcv, best = least_at(swept.alphas, gcv), least_at(swept.alphas, swept.errors)
    choices = {
        "corner": corner_alpha(swept),
        "discrepancy": discrepancy_alpha(swept, observed.noise),
        "gcv": None if by_gcv is None else by_gcv[0],
        "best": None if best is None else best[0],
    }
    if (
        best is not None and points[0, 0] < (at := math.log10(best[0])) < points[-1, 0]
    ):  # between the grid's αs
        added = [
            at,
            *(np.interp(at, points[:, 0], each) for each in points.T[1:3]),
            math.log10(best[1] or 1e-16),
        ]
        points = np.insert(points, np.searchsorted(points[:, 0], at), added, axis=0)
    return _Curve(
        swept,
        _smoothed(points),
        gcv,
        {rule: float(f"{alpha:.3g}") for rule, alpha in choices.items() if alpha is not None},
        observed.problem.count * observed.noise**2 / 2,
        observed.truth is not None,
    )


def _smoothed(points: Floats) -> Floats:
    """Between its rows, by the first column. It never overshoots, so the least error stays the least."""
    from scipy.interpolate import PchipInterpolator  # slow to import

    logs, rows = np.unique(points[:, 0], return_index=True)
    finer = np.interp(np.arange(4 * len(logs) - 3) / 4, np.arange(len(logs)), logs)
    columns = (
        PchipInterpolator(logs, each)(finer) if np.isfinite(each).all() else finer * np.nan
        for each in points[rows].T
    )
    return np.column_stack([*columns])


def _picture(
    curve: _Curve, alpha: float, names: tuple[str, ...], current: int, *sweeps: Sweep
) -> LCurvePicture:
    titles, choices = _rule_names(), curve.choices
    if curve.has_truth:
        errors = dict(zip(choices, 10 ** curve.at(choices.values())[:, 3], strict=True))
        words = tr("The best α has an error of {best}. Without the truth: {rules}.")
        told = {rule: percent(error) for rule, error in errors.items()}
    else:
        words = tr("There is no truth, so α must be chosen from the data: {rules}.")
        told = {rule: number(at) for rule, at in choices.items()}
    best = told.pop("best", "")
    listed = ", ".join(f"{titles[rule]} {text}" for rule, text in told.items())
    sentence = words.format(best=best, rules=listed or tr("no rule applies"))
    if "corner" not in choices:
        sentence += " " + tr("This curve has no corner.")
    return LCurvePicture(curve, alpha, names, current, sweeps, sentence)


def _scores(swept: Sweep, scores: Floats) -> Floats:
    return np.log10(np.maximum(np.column_stack([swept.alphas, scores]), 1e-300))


class LCurveView(View[LCurvePicture]):
    id = "l-curve"
    subject = SignalSubject
    request = staticmethod(_request)

    @staticmethod
    def title() -> str:
        return tr("L-curve")

    @staticmethod
    def as_rows(picture: LCurvePicture) -> Iterable[Iterable[object]]:
        swept = picture.curve.swept
        table = np.column_stack(
            [swept.alphas, swept.misfits, swept.penalties, picture.curve.gcv, swept.errors]
        )
        rows = ([None if math.isnan(each) else each for each in row] for row in table.tolist())
        return [["alpha", "misfit", "penalty", "gcv", "error"], *rows]

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = curve, scores = self.figure.add_plot(), self.figure.add_plot()
        curve.set_axis("bottom", tr("misfit ½‖Kx − b‖²"), log=True)
        scores.set_axis("bottom", "α", log=True)
        self.noise_line = Rules(curve, theme.muted, 1, dash="dashed")
        self.line = Lines(curve, theme.penalty, 2.5)
        self.scores = [Lines(scores, theme.model(at), 2, dash=MODEL_DASHES[at]) for at in range(MOST_MODELS)]
        looks = {
            "best": (theme.truth, "circle", 19),
            "corner": (theme.features[1], "square", 11),
            "discrepancy": (theme.loss, "diamond", 11),
            "gcv": (theme.features[8 % len(theme.features)], "triangle", 11),
        }
        self.marks = {
            rule: [
                Markers(plot, colour, size, shape=shape, hollow=rule == "best").named(_rule_names()[rule])
                for plot in self.plots
            ]
            for rule, (colour, shape, size) in looks.items()
        }
        self.solution = Markers(curve, theme.solution, 7)
        self.handle, self.cursor = Handles(curve, theme.solution, 7), Cursor(scores)
        self.handle.moved.connect(lambda _, point: self._choose_on_curve(point))
        self.cursor.moved.connect(lambda _, point: self._choose(10 ** float(point[0])))
        curve.clicked.connect(partial(self._click, 0))
        scores.clicked.connect(partial(self._click, 1))

        tips = {
            "corner": (tr("Corner"), tr("Set α where the L-curve bends most")),
            "discrepancy": (tr("Discrepancy"), tr("Set α where the misfit is that of the noise")),
            "gcv": ("GCV", tr("Set α by generalised cross-validation")),
            "best": (tr("Best"), tr("Set α where the error is least, which takes knowing the truth")),
        }
        self.buttons = {rule: self.controls.add("", QPushButton(text)) for rule, (text, _) in tips.items()}
        for rule, button in self.buttons.items():
            button.setToolTip(tips[rule][1])
            button.clicked.connect(lambda _=False, rule=rule: self._choose_by(rule))

    def draw(self, picture: LCurvePicture) -> None:
        curve, (plot, scores), titles = picture.curve, self.plots, _rule_names()
        points, swept = curve.points, curve.swept
        marked = curve.at(curve.choices.values())
        # The penalty soars at one end and plunges at the other, which says nothing of the choice.
        about = marked[:, 2] if len(marked) else points[:, 2]
        seen = points[(about.min() - 1.2 <= points[:, 2]) & (points[:, 2] <= about.max() + 2)]
        seen = seen if len(seen) > 2 else points
        plot.frame(padded([*seen[:, 1], *marked[:, 1]]), padded([*seen[:, 2], *marked[:, 2]]))
        plot.set_axis(
            "left", tr("penalty Ω(x)") if swept.regulariser.is_penalty else tr("size ½‖x‖²"), log=True
        )
        self.line.set([points[:, 1:3]], names=[picture.names[picture.current]])
        self.line.set_colour(self.theme.model(picture.current))
        self.noise_line.set(x=[math.log10(curve.noise_misfit)] if curve.noise_misfit else [])
        here = curve.at([picture.alpha])[:, 1:3]
        self.solution.set(here)
        self.handle.set(np.clip(here, seen[:, 1:3].min(axis=0), seen[:, 1:3].max(axis=0)))

        lines = [
            _scores(each, each.errors) if curve.has_truth else np.empty((0, 2)) for each in picture.sweeps
        ]
        own = lines[picture.current] = points[:, ::3] if curve.has_truth else _scores(swept, curve.gcv)
        heights = np.interp(marked[:, 0], *own.T)
        low, high = padded(np.vstack(lines)[:, 1], 0)
        high = min(high, max(low + 0.8, np.nanmax(heights, initial=low)))
        across = padded(np.vstack(lines)[:, 0], 0)
        scores.frame(across, (low - 0.12 * (high - low), high + 0.25 * (high - low)))
        scores.set_axis("left", tr("relative error") if curve.has_truth else "GCV", log=True)
        for place, line in enumerate(self.scores):
            line.set(lines[place : place + 1], names=picture.names[place : place + 1])
        self.cursor.set(
            math.log10(max(picture.alpha, 1e-300)), swept.regulariser.setting(picture.alpha), across
        )
        for rule, (on_curve, on_scores) in self.marks.items():
            ours = np.array([each == rule for each in curve.choices], dtype=bool)
            on_curve.set(marked[ours, 1:3])
            on_scores.set(np.column_stack([marked[ours, 0], heights[ours]]))
            self.buttons[rule].setEnabled(rule in curve.choices)

        self.figure.sentence.set(picture.sentence)
        key: list[tuple[Layer, str]] = [(self.marks[rule][0], titles[rule]) for rule in curve.choices]
        key += [(self.noise_line, tr("noise"))] * bool(curve.noise_misfit)
        if len(lines) > 1:
            key += [(self.scores[at], name) for at, name in enumerate(picture.names) if len(lines[at])]
        self.figure.key.set(key)
        self.figure.line_up(self.plots, [1.3, 1])

    def _choose(self, alpha: float) -> None:
        self.read_off.emit(lambda scene: scene.with_model(alpha=alpha))

    def _choose_by(self, rule: str) -> None:
        if self.picture is not None and rule in self.picture.curve.choices:
            self._choose(self.picture.curve.choices[rule])

    def _choose_on_curve(self, point: Floats) -> None:
        if self.picture is not None:
            curve, plot = self.picture.curve, self.plots[0]
            fine = curve.at(10 ** np.linspace(curve.points[0, 0], curve.points[-1, 0], 500))
            nearest = np.hypot(*(plot.to_pixels(fine[:, 1:3]) - plot.to_pixels(point)).T).argmin()
            self._choose(float(10 ** fine[nearest, 0]))

    def _click(self, place: int, point: Floats) -> None:
        pixel = self.plots[place].to_pixels(point)
        hits = {rule: marks[place].hit(pixel, 10 * self.theme.scale) for rule, marks in self.marks.items()}
        if near := [(hit.distance, rule) for rule, hit in hits.items() if hit is not None]:
            self._choose_by(min(near)[1])
        elif place == 0:
            self._choose_on_curve(point)
        else:
            self._choose(10 ** float(point[0]))

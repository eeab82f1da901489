"""Misfit against penalty at every α, and the rules that choose α without knowing the truth."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np
from PySide6.QtWidgets import QPushButton

from normviz._base.arrays import Floats
from normviz._base.text import number, percent, tr
from normviz._data.degradation import Observed
from normviz._engine.inverse.sweep import Sweep, corner_alpha, discrepancy_alpha, least_at, least_error
from normviz._model.model_names import model_names
from normviz._model.queries import Queries
from normviz._model.request import Request, request
from normviz._model.scene import MOST_MODELS
from normviz._model.subject import SignalSubject
from normviz._model.view_options import LCurveOptions
from normviz._views.kit.controls import option
from normviz._views.kit.handles import Cursor, Handles
from normviz._views.kit.labels import Label, Labels
from normviz._views.kit.lines import Lines
from normviz._views.kit.marks import Markers, Rules
from normviz._views.kit.plot import Layer, padded
from normviz._views.kit.theme import MODEL_DASHES, Theme
from normviz._views.view import Inapplicable, View


def _rule_names() -> dict[str, str]:
    names = tr("L-curve corner"), tr("discrepancy principle"), "GCV", tr("least error")
    return dict(zip(LCurveOptions.rules, names, strict=True))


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

    @property
    def errors(self) -> dict[str, float]:
        """Of each rule's choice. NaN without a truth."""
        return dict(zip(self.choices, (10 ** self.at(self.choices.values())[:, 3]).tolist(), strict=True))


@dataclass(frozen=True, eq=False)
class LCurvePicture:
    curve: _Curve  # of the current model
    alpha: float
    names: tuple[str, ...]
    current: int
    sweeps: tuple[Sweep, ...]
    marked: dict[str, float]  # those of the curve's choices that are on show
    shows_errors: bool  # or else GCV
    shows_noise: bool
    sentence: str

    @property
    def counts_steps(self) -> bool:
        """Whether the scores are drawn against the number of steps, which is 1/α."""
        return all(each.regulariser.counts_steps for each in self.sweeps)


def _request(queries: Queries) -> Request[LCurvePicture]:
    scene, curve = queries.scene, request(_curve, queries.observed, queries.sweep, queries.gcv)
    sweeps = (each.sweep for each in queries.of_every_model)
    about = scene.alpha, model_names(scene.models), scene.current, scene.options_of(LCurveOptions)
    return request(_picture, curve, *about, *sweeps)


def _curve(observed: Observed, swept: Sweep, gcv: Floats) -> _Curve:
    kept = (swept.misfits > 1e-20 * swept.misfits.max()) & (swept.penalties > 1e-12 * swept.penalties.max())
    if kept.sum() < 3:
        raise Inapplicable(
            tr("Each α fits these data exactly or leaves nothing of them, so there is no curve.")
        )
    alphas = 1 / (1 / swept.alphas).round() if swept.regulariser.counts_steps else swept.alphas
    columns = alphas, swept.misfits, swept.penalties, np.maximum(swept.errors, 1e-16)
    points = np.log10(np.column_stack(columns)[kept])
    by_gcv, best = least_at(swept.alphas, gcv), least_error(swept, observed.truth)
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
    curve: _Curve, alpha: float, names: tuple[str, ...], current: int, options: LCurveOptions, *sweeps: Sweep
) -> LCurvePicture:
    marked = {rule: at for rule, at in curve.choices.items() if rule in options.rules}
    sentence = _sentence(curve, marked, alpha)
    if "corner" in options.rules and "corner" not in marked:
        sentence += " " + tr("This curve has no corner.")
    shows_errors = curve.has_truth and not options.gcv
    shows_noise = curve.noise_misfit > 0 and "discrepancy" in options.rules
    return LCurvePicture(curve, alpha, names, current, sweeps, marked, shows_errors, shows_noise, sentence)


def _sentence(curve: _Curve, marked: dict[str, float], alpha: float) -> str:
    titles, setting = _rule_names(), curve.swept.regulariser.setting
    rules = [rule for rule in marked if rule != "best"]
    if not rules:
        misfit, _, error = (10 ** curve.at([alpha])[0, 1:]).tolist()
        by_error = marked or (curve.has_truth and curve.swept.regulariser.counts_steps)
        words = (
            tr("At {setting} the error is {error}.")
            if by_error
            else tr("At {setting} the misfit is {misfit}.")
        )
        return words.format(setting=setting(alpha), misfit=number(misfit), error=percent(error))
    if "best" not in marked:
        listed = tr(", ").join(f"{titles[rule]} ({setting(marked[rule])})" for rule in rules)
        return tr("Chosen without the truth: {rules}.").format(rules=listed)
    errors = curve.errors
    listed = tr(", ").join(f"{titles[rule]} {percent(errors[rule])}" for rule in rules)
    words = tr("The best α has an error of {best}. Without the truth: {rules}.")
    return words.format(best=percent(errors["best"]), rules=listed)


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

    @staticmethod
    def named_values(picture: LCurvePicture) -> Mapping[str, float]:
        curve = picture.curve
        values = {f"alpha_{rule}": alpha for rule, alpha in curve.choices.items()}
        values |= {f"error_{rule}": error for rule, error in curve.errors.items() if curve.has_truth}
        if curve.swept.regulariser.counts_steps:
            values |= {f"steps_{rule}": round(1 / alpha) for rule, alpha in curve.choices.items()}
        return values | {"noise_misfit": curve.noise_misfit}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = curve, scores = self.figure.add_plot(), self.figure.add_plot()
        curve.set_axis("bottom", tr("misfit ½‖Kx − b‖²"), log=True)
        self.noise_line = Rules(curve, theme.muted, 1, dash="dashed")
        self.line = Lines(curve, theme.penalty, 2.5)
        self.scores = [Lines(scores, theme.model(at), 2, dash=MODEL_DASHES[at]) for at in range(MOST_MODELS)]
        self.misfit = Lines(scores, theme.loss, 2, dash="dashed").named(tr("misfit ‖Kx − b‖/‖b‖"))
        looks = {
            "best": (theme.truth, "circle", 19),
            "corner": (theme.features[1], "square", 11),
            "discrepancy": (theme.loss, "diamond", 11),
            "gcv": (theme.features[8 % len(theme.features)], "triangle", 11),
        }
        self._colours = {rule: colour for rule, (colour, _, _) in looks.items()}
        self.marks = {
            rule: [
                Markers(plot, colour, size, shape=shape, hollow=rule == "best").named(_rule_names()[rule])
                for plot in self.plots
            ]
            for rule, (colour, shape, size) in looks.items()
        }
        self.labels = [
            Labels(plot, avoid=[*lines, *(marks[place] for marks in self.marks.values())])
            for place, (plot, lines) in enumerate(
                ((curve, [self.line]), (scores, [*self.scores, self.misfit]))
            )
        ]
        self.solution = Markers(curve, theme.solution, 7)
        self.handle, self.cursor = Handles(curve, theme.solution, 7), Cursor(scores)
        self.handle.moved.connect(lambda _, point: self._choose_on_curve(point))
        self.cursor.moved.connect(lambda _, point: self._choose_on_scores(point))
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
        self.controls.menu(tr("Show"), _rule_names().items(), option(LCurveOptions, "rules"))
        self.gcv_box = self.controls.toggle(tr("GCV score"), option(LCurveOptions, "gcv"))

    def draw(self, picture: LCurvePicture) -> None:
        curve, titles = picture.curve, _rule_names()
        places = self._draw_curve(picture), self._draw_scores(picture)
        for rule, marks in self.marks.items():
            for mark, points in zip(marks, places, strict=True):
                mark.set(points[[each == rule for each in picture.marked]] if len(points) else [])
            self.buttons[rule].setEnabled(rule in curve.choices)
        self.controls.offer(self.gcv_box, curve.has_truth)
        self.figure.sentence.set(picture.sentence)
        is_alone = self.figure.options.panel is not None  # so it has room to name its marks where they are
        key: list[tuple[Layer, str]] = []
        if not is_alone:
            key += [(self.marks[rule][0], titles[rule]) for rule in picture.marked]
        if not self.noise_line.is_empty():
            key.append((self.noise_line, tr("misfit expected from the noise")))
        if len(picture.names) > 1:
            key += [each for each in zip(self.scores, picture.names, strict=False) if picture.shows_errors]
        self.figure.key.set(key)
        self.figure.line_up(self.plots, [1.3, 1])
        for labels, names in zip(
            self.labels, self._names(picture, *places) if is_alone else ([], []), strict=True
        ):
            labels.set(names)

    def _names(
        self, picture: LCurvePicture, on_curve: Floats, on_scores: Floats
    ) -> tuple[list[Label], list[Label]]:
        """From left to right, and on the side away from the noise's line."""
        titles, first, second = _rule_names(), [], []
        marks = zip(picture.marked, on_curve, on_scores, strict=True)
        for rule, one, other in sorted(marks, key=lambda mark: mark[2][0]):
            is_left = picture.shows_noise and one[0] < self.noise_line.at_x[0] - 0.01
            named = partial(Label.at, titles[rule], colour=self._colours[rule], bold=True, gap=16)
            first.append(named(one, sides="sw w" if is_left else "ne e sw w"))
            second.append(named(other, sides="sw se s nw ne n e w"))
        for line in self.misfit.polylines:
            error, at = self.scores[picture.current].polylines[0], np.abs(line[:, 0] - 1).argmin()  # step 10
            named = partial(Label.at, sides="ne n", gap=10)
            second += [
                named(tr("error of the restoration"), error[at], colour=self.theme.model(picture.current)),
                named(self.misfit.name, line[at], colour=self.theme.loss),
            ]
        setting = picture.curve.swept.regulariser.setting(picture.alpha)
        first += [Label.at(setting, here, sides="e w ne", gap=16) for here in self.solution.points]
        return first + ([] if picture.counts_steps else self._arm_names(picture.curve.points[:, 1:3])), second

    def _draw_curve(self, picture: LCurvePicture) -> Floats:
        """Gives the places of the marks."""
        curve, plot = picture.curve, self.plots[0]
        points, chosen = curve.points, curve.at(curve.choices.values())
        # The penalty soars at one end and plunges at the other, which says nothing of the choice.
        about = chosen[:, 2] if len(chosen) else points[:, 2]
        seen = points[(about.min() - 1.2 <= points[:, 2]) & (points[:, 2] <= about.max() + 2)]
        seen = seen if len(seen) > 2 else points
        plot.frame(padded([*seen[:, 1], *chosen[:, 1]]), padded([*seen[:, 2], *chosen[:, 2]]))
        is_penalty = curve.swept.regulariser.is_penalty
        plot.set_axis("left", tr("penalty Ω(x)") if is_penalty else tr("size ½‖x‖²"), log=True)
        self.line.set([points[:, 1:3]], names=[picture.names[picture.current]])
        self.line.set_colour(self.theme.model(picture.current))
        self.noise_line.set(x=[math.log10(curve.noise_misfit)] if picture.shows_noise else [])
        here = curve.at([picture.alpha])[:, 1:3]
        self.solution.set(here)
        self.handle.set(np.clip(here, seen[:, 1:3].min(axis=0), seen[:, 1:3].max(axis=0)))
        return curve.at(picture.marked.values())[:, 1:3]

    def _arm_names(self, points: Floats) -> list[Label]:
        """Near the two ends of what is in sight."""
        self.figure.lay_out()
        (left, right), (low, high) = self.plots[0].window
        x, y = points.T
        seen = points[
            (left < x) & (x < right - 0.15 * (right - left)) & (low < y) & (y < high - 0.1 * (high - low))
        ]
        if len(seen) < 2:
            return []
        return [
            Label.at(tr("small α"), seen[0], colour=self.theme.muted, sides="e w", gap=10),
            Label.at(tr("large α"), seen[-1], colour=self.theme.muted, sides="ne sw", gap=10),
        ]

    def _draw_scores(self, picture: LCurvePicture) -> Floats:
        """Gives the places of the marks."""
        curve, plot, flip = picture.curve, self.plots[1], np.array([-1 if picture.counts_steps else 1, 1])
        lines = [
            _scores(each, 100 * each.errors)[: None if picture.shows_errors else 0] for each in picture.sweeps
        ]
        own = curve.points[:, ::3] + (0, 2) if picture.shows_errors else _scores(curve.swept, curve.gcv)
        logs = curve.at(picture.marked.values())[:, 0]
        marks = np.column_stack([logs, np.interp(logs, *own.T)]) * flip
        lines[picture.current] = own
        lines = [line * flip for line in lines]
        low, high = padded(np.vstack(lines)[:, 1], 0)
        high = min(high, max(low + 0.8, np.nanmax(marks[:, 1], initial=low)))
        across = padded(np.vstack(lines)[:, 0], 0)
        self.misfit.set([])
        # With no L-curve beside it, nothing else shows that each step fits the data better.
        if picture.counts_steps and picture.shows_errors and self.figure.options.panel is not None:
            shares = np.sqrt(2 * 10 ** curve.points[:, 1]) / np.linalg.norm(curve.swept.problem.data)
            self.misfit.set_xy(-curve.points[:, 0], np.log10(100 * shares))
            low = min(low, math.log10(100 * shares.min()))
        errors = tr("error (%)") if self.misfit.is_empty() else tr("error and misfit (%)")
        plot.frame(across, (low - 0.12 * (high - low), high + 0.25 * (high - low)))
        plot.set_axis("bottom", tr("steps of gradient descent") if picture.counts_steps else "α", log=True)
        plot.set_axis("left", errors if picture.shows_errors else tr("GCV score"), log=True)
        for place, line in enumerate(self.scores):
            line.set(lines[place : place + 1], names=picture.names[place : place + 1])
        at = flip[0] * math.log10(max(picture.alpha, 1e-300))
        self.cursor.set(at, curve.swept.regulariser.setting(picture.alpha), across)
        # In a still figure it would only hide the mark that it stands on.
        self.cursor.setVisible(not (self.figure.is_still and (np.abs(marks[:, 0] - at) < 0.01).any()))
        return np.asarray(marks)

    def _choose(self, alpha: float) -> None:
        self.read_off.emit(lambda scene: scene.with_model(alpha=alpha))

    def _choose_by(self, rule: str) -> None:
        if self.picture is not None and rule in self.picture.curve.choices:
            self._choose(self.picture.curve.choices[rule])

    def _choose_on_scores(self, point: Floats) -> None:
        if self.picture is not None:
            self._choose(10 ** float(-point[0] if self.picture.counts_steps else point[0]))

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
            self._choose_on_scores(point)

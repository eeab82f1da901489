"""Compressed sensing: the phantom from a few lines of its Fourier transform."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice

import numpy as np

from normviz._base.arrays import Floats
from normviz._base.progress import checkpoint, publish
from normviz._base.text import number, tr
from normviz._data.phantom import phantom
from normviz._engine.fourier_lines import Singles, least_l2, least_tv, radial_mask
from normviz._model.queries import Queries
from normviz._model.request import Priority, Request, request
from normviz._model.scene import Scene
from normviz._model.view_options import SensingOptions
from normviz._views.kit.controls import Dial, configured, option
from normviz._views.kit.player import Player
from normviz._views.kit.plot import Plot
from normviz._views.kit.raster import Raster
from normviz._views.kit.theme import Theme
from normviz._views.view import View

_DRAFT_STEPS, _MOST_STEPS, _TOLERANCE = 8, 4000, 2e-5
_RECOVERED = 0.01  # the relative error below which the eye sees no difference
# The steps that are kept for the replay: ever fewer, since ever less changes.
_KEPT = frozenset(np.geomspace(1, _MOST_STEPS, 48).round().astype(int).tolist())


@dataclass(frozen=True, eq=False)
class Measured:
    lines: int
    truth: Floats
    mask: Floats  # 1 where it is measured, with the zero frequency in the middle
    l2: Floats

    def error(self, picture: Floats) -> float:
        return float(np.linalg.norm(picture - self.truth) / np.linalg.norm(self.truth))


@dataclass(frozen=True, eq=False)
class Run:
    measured: Measured
    iterates: dict[int, Singles]  # by step
    converged: bool = False


@dataclass(frozen=True, eq=False)
class SensingPicture:
    measured: Measured
    tv: Floats
    step: int
    errors: dict[str, float]  # relative, by method
    show: str
    sentence: str


def _request(queries: Queries) -> Request[SensingPicture]:
    options = queries.scene.options_of(SensingOptions)
    measured = request(_measured, request(phantom, priority=Priority.SETUP), options.lines)
    if options.show == "measurements":
        run = request(_run, measured, 0)
    elif queries.draft and options.progress == 1:
        run = request(_run, measured, _DRAFT_STEPS)
    else:
        run = request(_run, measured, _MOST_STEPS, priority=Priority.WATCHED)
    return request(_picture, run, options.progress, options.show)


def _measured(truth: Floats, lines: int) -> Measured:
    mask = radial_mask(len(truth), lines)
    return Measured(lines, truth, np.fft.fftshift(mask).astype(float), least_l2(truth, mask))


def _run(measured: Measured, most: int) -> Run:
    run = Run(measured, {0: measured.l2.astype(np.float32)})
    steps = least_tv(measured.l2, np.fft.ifftshift(measured.mask) > 0)
    for step, (x, residual) in enumerate(islice(steps, most), 1):
        checkpoint()
        if step in _KEPT or step == most or residual < _TOLERANCE:
            run = replace(run, iterates=run.iterates | {step: x}, converged=residual < _TOLERANCE)
            if run.converged:
                break
            if step > _DRAFT_STEPS:  # else it would go back on the draft
                publish(run)
    return run


def _percent(share: float) -> str:
    return f"{number(100 * share, 2)}%" if share >= 1e-4 else "< 0.01%"


def _picture(run: Run, progress: float, show: str) -> SensingPicture:
    measured, steps = run.measured, list(run.iterates)
    step = steps[round(progress * (len(steps) - 1))]
    tv = run.iterates[step].astype(float)
    errors = {"l2": measured.error(measured.l2), "tv": measured.error(tv)}
    if show == "measurements":
        verdict, errors = "", {"l2": errors["l2"]}
    elif not (run.converged and step == steps[-1]):
        verdict = tr("This is step {step} of the search for the one with the least total variation.")
    elif errors["tv"] < _RECOVERED:
        verdict = tr("The one with the least total variation is the phantom itself.")
    else:
        verdict = tr("Some have less total variation than the phantom, so it takes more lines.")
    sentence = tr(
        "{lines} lines hold {share} of the Fourier coefficients, and many pictures fit them."
    ).format(lines=measured.lines, share=_percent(float(measured.mask.mean())))
    return SensingPicture(measured, tv, step, errors, show, f"{sentence} {verdict.format(step=step)}".strip())


class _WholeDial(Dial):
    """With a step for each whole number."""

    def __init__(self, low: int, high: int) -> None:
        self.STEPS = span = high - low
        super().__init__(lambda value: (value - low) / span, lambda share: round(low + share * span))
        configured(self.slider, singleStep=1, pageStep=4, minimumWidth=160)


class SensingView(View[SensingPicture]):
    id = "sensing"
    subject = None
    request = staticmethod(_request)
    needs_data = shows_fit = shows_model = False

    @staticmethod
    def title() -> str:
        return tr("Compressed sensing")

    @staticmethod
    def run_frames(scene: Scene, picture: SensingPicture) -> Sequence[Scene]:
        return [
            scene.with_options(SensingOptions, progress=share) for share in np.linspace(0, 1, 31).tolist()
        ]

    @staticmethod
    def as_rows(picture: SensingPicture) -> Iterable[Iterable[object]]:
        sizes = picture.measured.lines, int(picture.measured.mask.sum())
        rows = ([method, error, *sizes] for method, error in picture.errors.items())
        return [["method", "error", "lines", "coefficients"], *rows]

    @staticmethod
    def named_values(picture: SensingPicture) -> Mapping[str, float]:
        errors = {f"error_{method}": error for method, error in picture.errors.items()}
        return errors | {"share": float(picture.measured.mask.mean())}

    def __init__(self, theme: Theme) -> None:
        super().__init__(theme)
        self.plots = [self.figure.add_plot(square=True, axes=False) for _ in range(4)]
        self.rasters = self.truth, self.mask, self.l2, self.tv = [Raster(plot) for plot in self.plots]
        self.figure.share_axes([self.truth.plot, self.l2.plot, self.tv.plot])
        lines, progress = option(SensingOptions, "lines"), option(SensingOptions, "progress")
        self.dial = self.controls.dial(
            tr("Lines"),
            _WholeDial(lines.allowed.low, lines.allowed.high),
            replace(
                lines,
                write=lambda scene, value: scene.with_options(
                    SensingOptions, lines=round(value), progress=1.0
                ),
            ),
        )
        self.player = self.add_player(Player(tr("▶ Replay slowly"), progress, 0.025, 1.0, 100))
        parts = [
            ("all", tr("everything")),
            ("measurements", tr("the measurements")),
            ("reconstructions", tr("the reconstructions")),
        ]
        self.controls.choice(tr("Show"), parts, option(SensingOptions, "show"))

    def draw(self, picture: SensingPicture) -> None:
        measured, errors = picture.measured, {name: _percent(each) for name, each in picture.errors.items()}
        panels = {
            tr("Phantom"): measured.truth,
            tr("{lines} Fourier lines").format(lines=measured.lines): measured.mask,
            tr("Least L2 norm: error {error}").format(error=errors["l2"]): measured.l2,
            tr("Least total variation: error {error}").format(error=errors.get("tv")): picture.tv,
        }
        for raster, (heading, values) in zip(self.rasters, panels.items(), strict=True):
            raster.set(values)
            raster.frame()
            raster.plot.set_heading(heading)
        self.figure.sentence.set(picture.sentence)
        self.controls.offer(self.player, picture.show != "measurements")
        halves = {"measurements": self.plots[:2], "reconstructions": self.plots[2:]}
        self._arrange(halves.get(picture.show, self.plots))

    def _arrange(self, plots: list[Plot]) -> None:
        """As large as they can be, and close together, since the eye goes back and forth between them."""
        room, gap, heading = self.figure.room(), 10 * self.theme.scale, 30 * self.theme.scale

        def side(across: int) -> float:
            return max(min(room.width() / across - gap, room.height() * across / len(plots) - heading), 10)

        across = max((2, len(plots), 1), key=side)
        wide, high = (
            (side(across) + gap) / max(room.width(), 1),
            (side(across) + heading) / max(room.height(), 1),
        )
        places = {}
        for place, plot in enumerate(plots):
            row, column = divmod(place, across)
            left, top = 0.5 + (column - across / 2) * wide, 0.5 + (row - len(plots) / 2 / across) * high
            places[plot] = left, top, left + wide, top + high
        self.figure.place(places)
